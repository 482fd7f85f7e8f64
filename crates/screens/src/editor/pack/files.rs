//! Changing a pack's files.
//!
//! Each change reads its file from the disk again, so that nothing saved meanwhile is lost. A
//! built-in file is first copied into the data folder, where the copy hides it. A new file never
//! takes the place of another.

use std::path::{Path, PathBuf};

use gridfall_content::{
    Data, Diagnostic, File, LevelId, Pack, check_writable, is_level_name, is_litter, natural_order,
    write_new, write_together,
};
use gridfall_draft::{Content, Document, blank_level_text, new_id};

use super::order::{Listed, reordered};

const MANIFEST: &str = "pack.toml";
const NEW_MANIFEST: &str = "format = 1\n";
const MOST_NAME_BYTES: usize = 120;

/// One pack of a snapshot of the data.
pub(super) struct PackFiles<'a> {
    pub(super) data: &'a Data,
    pub(super) pack: &'a Pack,
}

impl PackFiles<'_> {
    /// Sets a key of `pack.toml`, or with an empty text leaves it out.
    pub(super) fn set(&self, key: &str, text: &str) -> Result<(), Diagnostic> {
        self.edit_manifest(|old| edited(old, |document| set_text(document, key, text)))
    }

    pub(super) fn set_level_name(&self, level: &LevelId, name: &str) -> Result<(), Diagnostic> {
        let source = self.read(&self.key_of(level)?)?;
        source.write(&edited(source.text(), |document| {
            set_text(document, "name", name)
        })?)
    }

    /// Lists the levels in `pack.toml` in this order, unless their files' names already give it.
    /// `renamed` is a file's old name and its new one.
    pub(super) fn arrange(
        &self,
        order: &[LevelId],
        renamed: Option<(&str, &str)>,
    ) -> Result<(), Diagnostic> {
        let identities = self.data.level_identities();
        let listed = |level: &LevelId| Listed {
            file: stem(level),
            id: identities
                .iter()
                .find(|it| it.level == *level)
                .and_then(|it| it.id.clone()),
        };
        let wanted: Vec<_> = order.iter().map(listed).collect();
        let is_natural = wanted.is_sorted_by(|a, b| natural_order(&a.file, &b.file).is_le());
        self.edit_manifest(
            |old| match is_natural && Document::new(old).get("levels").is_none() {
                true => Ok(old.to_owned()),
                false => reordered(old, &wanted, renamed).ok_or_else(not_toml),
            },
        )
    }

    pub(super) fn add_level(&self, mode: &str) -> Result<LevelId, Diagnostic> {
        let stems = (self.pack.levels.len() + 1..).map(|number| format!("level-{number}"));
        self.create(stems, |stem| {
            Ok(blank_level_text(self.data, mode, stem)?.into_bytes())
        })
    }

    /// Copies a level of any pack into this one. The copy has an id of its own, and so starts without stars.
    pub(super) fn copy_level(&self, level: &LevelId, name: &str) -> Result<LevelId, Diagnostic> {
        let (source, old) = (self.read(&self.key_of(level)?)?, stem(level));
        let numbered = (2..).map(|number| format!("{old}-{number}"));
        let stems = [old.clone()].into_iter().chain(numbered);
        self.create(stems, |stem| {
            let text = edited(source.text(), |document| {
                document.set("id", new_id(stem));
                document.set("name", name);
            });
            let text = text.map_err(|fault| fault.in_file(source.name()))?;
            Ok(source.content.encode(&text))
        })
    }

    /// Whether a built-in file has this level's place. It would come back if this one left.
    pub(super) fn is_built_in(&self, level: &LevelId) -> bool {
        self.key_of(level)
            .is_ok_and(|key| Data::stock().file(&key).is_some())
    }

    /// A level without an `id` is known by its path, so it is given its old path as one.
    pub(super) fn rename_file(&self, level: &LevelId, typed: &str) -> Result<LevelId, Diagnostic> {
        let (new, key) = (typed.trim().trim_end_matches(".toml"), self.key_of(level)?);
        check_file_name(new)?;
        if self.is_built_in(level) {
            let fault = Diagnostic::error("a built-in level keeps its file's name");
            return Err(fault.with_help("copy it, and rename the copy"));
        }
        let source = self.read(&key)?;
        let (target, renamed) = (
            source.path.with_file_name(format!("{new}.toml")),
            self.level_called(new),
        );
        let is_same = new.eq_ignore_ascii_case(&stem(level));
        if target.symlink_metadata().is_ok() || !is_same && self.data.file_to_edit(&renamed).is_ok()
        {
            return Err(Diagnostic::error(format!(
                "this pack already has a file `{new}.toml`"
            )));
        }
        let pinned = edited(source.text(), |document| {
            if document.get("id").is_none() {
                document.set("id", level.to_string().replace(':', "-"));
            }
        })?;
        check_writable(&source.path).map_err(|error| cannot_write(&source.path, &error))?;
        let order = self
            .pack
            .levels
            .iter()
            .map(|it| if it.id == *level { &renamed } else { &it.id });
        let order: Vec<_> = order.cloned().collect();
        write_together(|| {
            source.write(&pinned)?;
            std::fs::rename(&source.path, &target)
                .map_err(|error| cannot_write(&target, &error))?;
            self.arrange(&order, Some((&stem(level), new)))
                .inspect_err(|_| {
                    // Left out of the list, it would lose its place.
                    _ = std::fs::rename(&target, &source.path);
                })
        })?;
        Ok(renamed)
    }

    /// Writes a level under the first of `stems` that is free.
    fn create(
        &self,
        stems: impl Iterator<Item = String>,
        bytes: impl Fn(&str) -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<LevelId, Diagnostic> {
        let folder = in_data_folder(self.data, &self.folder())?;
        let mut places = stems.map(|stem| (folder.join(format!("{stem}.toml")), stem));
        let is_free = |(path, stem): &(PathBuf, String)| {
            path.symlink_metadata().is_err()
                && self.data.file_to_edit(&self.level_called(stem)).is_err()
        };
        let (path, stem) = places.find(is_free).unwrap_or_default();
        write_new(&path, &bytes(&stem)?).map_err(|error| cannot_write(&path, &error))?;
        Ok(self.level_called(&stem))
    }

    fn edit_manifest(
        &self,
        edit: impl FnOnce(&str) -> Result<String, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let pack = &self.pack.id;
        let (owner, inside) = pack.split_once('/').unwrap_or((pack, ""));
        let places = [
            joined(&["levels", pack, MANIFEST]),
            joined(&["scripts", owner, "levels", inside, MANIFEST]),
        ];
        let key = places.into_iter().find(|key| self.data.file(key).is_some());
        let source = self.read(&key.unwrap_or_else(|| joined(&[&self.folder(), MANIFEST])))?;
        source.write(&edit(source.text()).map_err(|fault| fault.in_file(source.name()))?)
    }

    /// The folder of its first level, which for a mod's pack is in the mod.
    fn folder(&self) -> String {
        let first = self
            .pack
            .levels
            .first()
            .and_then(|level| self.key_of(&level.id).ok());
        let folder = first.as_deref().and_then(|key| key.rsplit_once('/'));
        folder.map_or_else(
            || joined(&["levels", &self.pack.id]),
            |(folder, _)| folder.to_owned(),
        )
    }

    fn level_called(&self, stem: &str) -> LevelId {
        LevelId::Named(joined(&[&self.pack.id, stem]))
    }

    fn key_of(&self, level: &LevelId) -> Result<String, Diagnostic> {
        let key = self.data.file_to_edit(level)?.key;
        key.ok_or_else(|| Diagnostic::error("this level is in no pack").in_file(level))
    }

    /// The file at `key` as it is now: on the disk, or else built in, or else a new manifest.
    fn read(&self, key: &str) -> Result<OpenFile, Diagnostic> {
        let known = self.data.file(key);
        let path = known.as_ref().and_then(File::path).map(Path::to_owned);
        let path = path.map_or_else(|| in_data_folder(self.data, key), Ok)?;
        let is_on_disk = path.symlink_metadata().is_ok();
        let content_of = |file: File| Content::decode(file.name(), file.bytes()?);
        let content = match known.filter(File::is_stock) {
            _ if is_on_disk => content_of(File::open(&path))?,
            Some(stock) => content_of(stock)?,
            None if is_level_name(key) => {
                return Err(Diagnostic::error("this file has gone").in_file(key));
            }
            None => Content::decode(key, NEW_MANIFEST.as_bytes().into())?,
        };
        Ok(OpenFile {
            path,
            content,
            is_on_disk,
        })
    }
}

struct OpenFile {
    path: PathBuf,
    content: Content,
    is_on_disk: bool,
}

impl OpenFile {
    fn text(&self) -> &str {
        self.content.source().text()
    }

    fn name(&self) -> &str {
        self.content.source().name()
    }

    fn write(&self, text: &str) -> Result<(), Diagnostic> {
        if text == self.text() {
            return Ok(());
        }
        let bytes = self.content.encode(text);
        let written = match self.is_on_disk {
            true => self.content.replace(&self.path, &bytes),
            false => write_new(&self.path, &bytes).map(|()| true),
        };
        if written.map_err(|error| cannot_write(&self.path, &error))? {
            return Ok(());
        }
        let fault = Diagnostic::error("another program has just saved this file");
        Err(fault.in_file(self.name()).with_help("try again"))
    }
}

/// Makes a folder for the pack `name`, with a first level of `mode`, since an empty pack is not listed.
pub(super) fn new_pack(data: &Data, name: &str, mode: &str) -> Result<LevelId, Diagnostic> {
    let words = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let words = words.collect::<Vec<_>>().join("-").to_lowercase();
    let words = &words[..words.floor_char_boundary(MOST_NAME_BYTES - 10)];
    let base = if check_file_name(words).is_ok() {
        words
    } else {
        "my-pack"
    };
    let (folder, packs, mods) = (
        in_data_folder(data, "levels")?,
        data.packs(),
        data.mod_names(),
    );
    let is_free = |id: &String| {
        let mut taken = packs.iter().map(|pack| &pack.id).chain(&mods);
        folder.join(id).symlink_metadata().is_err() && !taken.any(|it| it.eq_ignore_ascii_case(id))
    };
    let mut ids = [base.to_owned()]
        .into_iter()
        .chain((2..).map(|number| format!("{base}-{number}")));
    let pack = &Pack {
        id: ids.find(is_free).unwrap_or_default(),
        name: name.into(),
        description: None,
        order: 0,
        levels: Vec::new(),
        faults: Default::default(),
    };
    let files = PackFiles { data, pack };
    let level = files.add_level(mode)?;
    files.set("name", name)?;
    Ok(level)
}

/// The name of a level's file, without its folder and its ending.
pub(super) fn stem(level: &LevelId) -> String {
    level
        .to_string()
        .rsplit('/')
        .next()
        .unwrap_or_default()
        .to_owned()
}

/// Refuses a name that some system cannot hold, or that would not be listed as a level.
fn check_file_name(name: &str) -> Result<(), Diagnostic> {
    let file = format!("{name}.toml");
    if name.len() > MOST_NAME_BYTES
        || gridfall_content::why_unportable(&file).is_some()
        || is_litter(&file)
        || !is_level_name(&file)
    {
        let fault = Diagnostic::error("a level's file cannot have that name");
        return Err(fault.with_help("use letters, digits and dashes, as in 03-stone-bridge"));
    }
    Ok(())
}

fn edited(text: &str, edit: impl FnOnce(&mut Document)) -> Result<String, Diagnostic> {
    let mut document = Document::new(text);
    edit(&mut document);
    document
        .is_readable()
        .then(|| document.text().to_owned())
        .ok_or_else(not_toml)
}

fn set_text(document: &mut Document, key: &str, text: &str) {
    match text.trim() {
        "" => document.remove(key),
        text => document.set(key, text),
    }
}

fn joined(parts: &[&str]) -> String {
    let parts: Vec<_> = parts
        .iter()
        .copied()
        .filter(|part| !part.is_empty())
        .collect();
    parts.join("/")
}

fn in_data_folder(data: &Data, key: &str) -> Result<PathBuf, Diagnostic> {
    let missing = || {
        Diagnostic::error("there is no data folder to write to").with_help("name one with --data")
    };
    Ok(gridfall_content::join_path(
        data.dir().ok_or_else(missing)?,
        key,
    ))
}

fn not_toml() -> Diagnostic {
    Diagnostic::error("this file is not TOML, so it is left as it is")
        .with_help("mend it in a text editor")
}

fn cannot_write(path: &Path, error: &std::io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write this file: {error}")).in_file(path.display())
}
