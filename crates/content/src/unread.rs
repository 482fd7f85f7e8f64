//! The files of a mod or a theme that nothing will read.

use std::collections::BTreeMap;
use std::path::Path;

use crate::assets::{MANIFEST, precedence};
use crate::data::{Role, same_name, stem};
use crate::{
    DEFAULT_THEME, Data, Diagnostic, Diagnostics, File, folder_entries, is_litter, limits,
};

/// Files for people: those whose names start with one of these, or end with one.
const NOTE_STARTS: [&str; 10] = [
    "authors",
    "changelog",
    "copying",
    "credits",
    "licence",
    "license",
    "notice",
    "preview",
    "readme",
    "screenshot",
];
const NOTE_ENDS: [&str; 5] = [".md", ".txt", ".gridfall", "thumbs.db", "desktop.ini"];

/// Why a file is not read, and what would mend that.
type Cause = (String, String);

fn cause(message: impl Into<String>, help: impl Into<String>) -> Option<Cause> {
    Some((message.into(), help.into()))
}

impl Data {
    /// A warning for each of the user's files in the folder of the mod `name` that nothing reads.
    #[doc(hidden)]
    pub fn unread_in_mod(&self, name: &str) -> Diagnostics {
        let files = self.mod_files(name).unwrap_or_default();
        let settings = files
            .iter()
            .filter(|(path, _)| Role::of(path) == Some(Role::Toml));
        let written = texts(settings.map(|(_, file)| file));
        // A level may leave a file's ending out.
        let is_named = |name: &str| {
            let is_before = |quote| {
                [quote, '/']
                    .iter()
                    .any(|start| written.contains(&format!("{start}{}{quote}", stem(name))))
            };
            written.contains(name) || is_before('"') || is_before('\'')
        };
        let misplaced = |path: &str, role| {
            let (folder, inside) = path.split_once('/').unwrap_or(("", path));
            let is_direct = !inside.contains('/');
            let file_name = path.rsplit('/').next().unwrap_or(path);
            match (role, folder) {
                (Role::Script, _) | (_, "tests") | (Role::Toml, "" | "levels") => None,
                (Role::Toml, "lang") if is_direct => None,
                (Role::Toml, _) => cause(
                    "it is in the wrong folder",
                    "levels go in levels/, and languages in lang/",
                ),
                (Role::Font, _) => cause(
                    "a mod cannot have a font",
                    "name it in a theme's theme.toml",
                ),
                (_, "art" | "sounds") if is_direct => None,
                _ if is_named(&file_name.to_lowercase()) => None,
                (Role::Sound, _) => cause(
                    "no level names it",
                    "a mod's sounds go directly in its sounds/",
                ),
                _ => cause(
                    "no level names it",
                    "a mod's sprites go directly in its art/",
                ),
            }
        };
        let files = files.iter().map(|(path, file)| (path.as_str(), file));
        unread(files.collect(), misplaced)
    }

    /// A warning for each of the user's files in the folder of the theme `name` that nothing reads.
    #[doc(hidden)]
    pub fn unread_in_theme(&self, name: &str) -> Diagnostics {
        let folder = format!("assets/themes/{name}");
        let files: BTreeMap<_, _> = self.layers(&folder).collect();
        if files.values().all(|file| file.is_stock()) {
            return Diagnostics::default();
        }
        let manifest = texts(self.file(&format!("{folder}/{MANIFEST}")).iter());
        // A theme replaces sprites and sounds, or brings those that a script or a level names.
        let stock = Data::stock().assets(DEFAULT_THEME, None);
        let mut known: Vec<_> = stock
            .sprites
            .into_keys()
            .chain(stock.sounds.into_keys())
            .collect();
        let mut written = String::new();
        for (path, file) in self.layers("scripts").chain(self.layers("levels")) {
            match Role::of(path) {
                Some(Role::Toml | Role::Script) => written += &texts([file]),
                _ => known.extend(path.rsplit('/').next().map(|it| stem(it).to_lowercase())),
            }
        }
        let misplaced = |path: &str, role| {
            let path = path.to_lowercase();
            let name = stem(path.strip_prefix("sounds/").unwrap_or(&path));
            match role {
                Role::Toml if path == MANIFEST => None,
                Role::Font if manifest.contains(&path) => None,
                Role::Font => cause(
                    format!("{MANIFEST} does not name it"),
                    format!("add `font = \"{path}\"` there"),
                ),
                Role::Toml | Role::Script => {
                    cause("a theme has no such file", "remove it, or move it to a mod")
                }
                _ if name.contains('/') => cause(
                    "it is in the wrong folder",
                    format!("sprites go beside {MANIFEST}, and sounds in sounds/"),
                ),
                _ if is_wanted(name, &known, &written) => None,
                _ => cause(
                    format!("nothing is called `{name}`"),
                    gridfall_core::suggest(name, known.iter().map(String::as_str))
                        .unwrap_or("give it the name of what it replaces".into()),
                ),
            }
        };
        unread(files, misplaced)
    }
}

/// Whether a sprite or sound called `name` is among the `known`, or is asked for in `written`.
fn is_wanted(name: &str, known: &[String], written: &str) -> bool {
    let is_quoted = |word: &str| {
        let has = |quote| written.contains(&format!("{quote}{word}{quote}"));
        has('"') || has('\'')
    };
    // A name may be put together from a kind and a number, a colour or a scenery.
    let is_built = |(kind, rest): (&str, &str)| {
        let kind = format!("{kind}-");
        let is_kind = written.contains(&kind) || known.iter().any(|it| it.starts_with(&kind));
        is_kind
            && (rest.parse::<u32>().is_ok()
                || is_quoted(rest)
                || known.contains(&format!("gem-{rest}")))
    };
    known.iter().any(|it| it == name)
        || is_quoted(name)
        || name.rsplit_once('-').is_some_and(is_built)
}

/// The text of all `files`, in lower case.
fn texts<'a>(files: impl IntoIterator<Item = &'a File>) -> String {
    let sources = files.into_iter().filter_map(|file| file.text().ok());
    sources.map(|source| source.text().to_lowercase()).collect()
}

/// `files` are those of one folder that the snapshot holds, by their paths in it.
fn unread(
    files: BTreeMap<&str, &File>,
    misplaced: impl Fn(&str, Role) -> Option<Cause>,
) -> Diagnostics {
    let own = files.into_iter().filter(|(_, file)| !file.is_stock());
    let own: Vec<_> = own
        .filter_map(|(path, file)| Some((path, Role::of(path)?, file)))
        .collect();
    let mut found = Vec::new();
    let mut winners: BTreeMap<_, &str> = BTreeMap::new();
    let mut media: Vec<_> = own
        .iter()
        .filter(|(_, role, _)| matches!(role, Role::Raster | Role::Svg | Role::Sound))
        .collect();
    // A level names its picture in full, so two of one name may both be used there.
    media.retain(|(path, ..)| !path.starts_with("levels/"));
    media.sort_by_key(|(path, ..)| precedence(path));
    for &(path, role, file) in media.into_iter().rev() {
        let key = (stem(path).to_lowercase(), role == Role::Sound);
        let winner = *winners.entry(key).or_insert(path);
        if winner != path {
            let hidden = cause(
                format!("`{winner}` has the same name, and is used instead"),
                "remove one of them",
            );
            found.extend(hidden.map(|cause| (file.name().to_owned(), cause)));
        }
    }
    for &(path, role, file) in own.iter().filter(|(path, ..)| !is_note(path)) {
        found.extend(misplaced(path, role).map(|cause| (file.name().to_owned(), cause)));
    }
    // The snapshot leaves out files of other kinds, so those are looked for on the disk.
    let root = own.iter().find_map(|&(path, _, file)| {
        let (on_disk, depth) = (file.path()?, path.split('/').count());
        let file_name = on_disk.file_name()?.to_str()?;
        // A mod of one script has no folder.
        same_name(file_name, path.rsplit('/').next()?).then_some(())?;
        on_disk
            .ancestors()
            .nth(depth)
            .zip(Path::new(file.name()).ancestors().nth(depth))
    });
    if let Some((folder, shown)) = root {
        other_kinds(folder, shown, limits::FOLDER_DEPTH, &mut found);
    }
    found.sort();
    found.dedup_by(|a, b| a.0 == b.0);
    let warn = |(name, (message, help)): (String, Cause)| {
        let fault = Diagnostic::error(format!("nothing reads this file: {message}"));
        fault.in_file(name).with_help(help).warning()
    };
    found.into_iter().take(limits::FAULTS).map(warn).collect()
}

/// Adds the files in `folder` and below it whose kind the game never reads.
fn other_kinds(folder: &Path, shown: &Path, depth: usize, found: &mut Vec<(String, Cause)>) {
    for path in folder_entries(folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if is_litter(&name) || is_note(&name) || found.len() > limits::FAULTS {
            continue;
        } else if path.is_dir() {
            if depth > 0 && !path.is_symlink() {
                other_kinds(&path, &shown.join(&*name), depth - 1, found);
            }
        } else if Role::of(&name).is_none() {
            let message = match name.rsplit_once('.') {
                Some((_, ending)) => format!("the game does not read `.{ending}` files"),
                None => "its name has no ending, such as `.png`".into(),
            };
            let help = "save a picture as PNG, SVG or JPEG, and a sound as Ogg Vorbis, WAV, MP3 or FLAC; or remove it";
            found.push((
                shown.join(&*name).display().to_string(),
                (message, help.into()),
            ));
        }
    }
}

fn is_note(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    // `main.rhai.txt` is what a text editor made of a script.
    let is_misnamed = Role::of(stem(&name)).is_some();
    NOTE_STARTS.iter().any(|start| name.starts_with(start))
        || NOTE_ENDS.iter().any(|end| name.ends_with(end)) && !is_misnamed
}
