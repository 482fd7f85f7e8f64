//! Mods: finding their files, reading `mod.toml`, and putting them in load order.

mod downloads;
mod finding;
mod parameters;
mod trial;

use std::collections::{BTreeMap, BTreeSet};

use gridfall_core::{Fault, Place};
use xxhash_rust::xxh3::Xxh3;

pub use downloads::{mod_around, name_without_download_marks};
pub use finding::{AddOn, Declarations};
pub use parameters::Parameter;
pub use trial::ModTest;

use crate::data::{Role, mod_of, same_name, stem};
use crate::document::{Document, FORMAT};
use crate::text::Span;
use crate::{Data, Diagnostic, Diagnostics, File, Source, limits};

/// The script that a mod starts from.
pub(crate) const MAIN: &str = "main.rhai";
pub(crate) const MANIFEST: &str = "mod.toml";

/// A mod, read but not compiled.
#[derive(Clone, Debug)]
pub struct Mod {
    /// The name of its folder or script, in lower case.
    pub name: String,
    /// What its `mod.toml` says it does.
    pub description: Option<String>,
    /// Who made it.
    #[doc(hidden)]
    pub author: Option<String>,
    /// Its version, as its author writes it.
    #[doc(hidden)]
    pub version: Option<String>,
    depends: Vec<WantedMod>,
    /// The path of its achievements script, which is no part of its rules.
    pub(crate) achievements: Option<String>,
    /// By their paths in the mod's folder. A one-file mod has only `main.rhai`.
    pub(crate) files: BTreeMap<String, File>,
    /// Every script but the tests and the achievements.
    pub(crate) scripts: BTreeMap<String, Source>,
}

/// A mod's name, and where it was asked for.
#[derive(Clone, Debug)]
pub(crate) struct WantedMod {
    pub(crate) name: String,
    pub(crate) place: Option<(Source, Span)>,
}

impl WantedMod {
    pub(crate) fn new(name: &str, place: Option<(Source, Span)>) -> Self {
        let name = name.trim().to_lowercase();
        Self {
            name: name.strip_suffix(".rhai").unwrap_or(&name).into(),
            place,
        }
    }

    fn error(&self, message: String) -> Diagnostic {
        match &self.place {
            Some((source, span)) => source.error(span.clone(), message),
            None => Diagnostic::error(message),
        }
    }
}

impl Mod {
    /// The files in one of the mod's folders, by their paths from there.
    pub(crate) fn files_in(&self, folder: &'static str) -> impl Iterator<Item = (&str, &File)> {
        files_in(&self.files, folder)
    }

    /// Its scripts and TOML files, which may hold words for the player, but for its levels and tests.
    #[doc(hidden)]
    pub fn text_files(&self) -> impl Iterator<Item = &File> {
        let is_text = |path: &str| {
            matches!(Role::of(path), Some(Role::Toml | Role::Script))
                && !path.starts_with("levels/")
                && !path.starts_with("tests/")
        };
        (self.files.iter()).filter_map(move |(path, file)| is_text(path).then_some(file))
    }

    pub(crate) fn depends_on(&self, name: &str) -> bool {
        self.depends.iter().any(|wanted| wanted.name == name)
    }

    /// The scripts, as the Rhai host takes them.
    pub(crate) fn for_rules(&self) -> gridfall_rules::Mod {
        let mut others: BTreeMap<_, _> = self
            .scripts
            .iter()
            .map(|(path, source)| (path.clone(), script(source)))
            .collect();
        let main = others
            .remove(MAIN)
            .expect("a mod that was read has its main script");
        gridfall_rules::Mod {
            name: self.name.clone(),
            main,
            others,
        }
    }

    /// Reads all that it can, so that a faulty mod's dependencies are checked too.
    fn read(name: &str, files: BTreeMap<String, File>, faults: &mut Diagnostics) -> Self {
        let mut found = Self {
            name: name.into(),
            description: None,
            author: None,
            version: None,
            depends: Vec::new(),
            achievements: None,
            files: BTreeMap::new(),
            scripts: BTreeMap::new(),
        };
        if let Some(source) = files
            .get(MANIFEST)
            .and_then(|file| faults.take(file.text()))
        {
            faults.extend(found.read_manifest(&source, &files));
        }
        let mut bytes = 0;
        for (path, file) in &files {
            if Role::of(path) != Some(Role::Script)
                || path.starts_with("tests/")
                || found.achievements.as_ref() == Some(path)
            {
                continue;
            }
            let Some(source) = faults.take(file.text()) else {
                continue;
            };
            bytes += source.text().len() as u64;
            if bytes > limits::MOD_SCRIPT_BYTES {
                let limit = limits::size(limits::MOD_SCRIPT_BYTES);
                let message = format!("the scripts of one mod may be at most {limit} in all");
                faults.push(Diagnostic::error(message).in_file(file.name()));
                break;
            }
            found.scripts.insert(path.clone(), source);
        }
        if !files.contains_key(MAIN) {
            let mut fault = Diagnostic::error(format!("the mod `{name}` has no {MAIN}"))
                .with_help(format!("a mod's folder holds {MANIFEST} and {MAIN}"));
            fault.file = files
                .get(MANIFEST)
                .or(files.values().next())
                .map(|file| file.name().into());
            faults.push(fault);
        }
        Self { files, ..found }
    }

    fn read_manifest(&mut self, source: &Source, files: &BTreeMap<String, File>) -> Diagnostics {
        let mut missing = None;
        let document = Document::parse(source);
        let mut table = document.root();
        if table.version("api", gridfall_rules::API_VERSION) && table.version("format", FORMAT) {
            let mut text = |key| table.get(key).and_then(|item| item.text()).map(Into::into);
            [self.description, self.author, self.version] =
                ["description", "author", "version"].map(&mut text);
            for item in table
                .get("depends")
                .iter()
                .flat_map(|item| item.one_or_many())
            {
                let place = Some((source.clone(), item.span()));
                self.depends
                    .extend(item.text().map(|name| WantedMod::new(name, place)));
            }
            if let Some(item) = table.get("achievements")
                && let Some(name) = item.text()
            {
                let is_it = |path: &&String| {
                    same_name(path, name) && *path != MAIN && Role::of(path) == Some(Role::Script)
                };
                self.achievements = files.keys().find(is_it).cloned();
                missing = self.achievements.is_none().then(|| {
                    let message = format!("this mod has no achievements script `{name}`");
                    (source.error(item.span(), message))
                        .with_help("name a script of its own, such as \"achievements.rhai\"")
                });
            }
            // These are for people who read the file.
            for key in ["name", "license"] {
                table.get(key).and_then(|item| item.text());
            }
            table.refuse_rest();
        }
        let mut faults = document.into_faults();
        faults.extend(missing);
        faults
    }
}

/// A hash of the scripts of `mods` and their order, however the files were encoded.
pub(crate) fn scripts_hash(mods: &[Mod]) -> u64 {
    let mut hasher = Xxh3::new();
    for owner in mods {
        for (path, script) in &owner.scripts {
            for text in [&owner.name, path, script.text()] {
                hasher.update(text.as_bytes());
                hasher.update(&[0]);
            }
        }
    }
    hasher.digest()
}

fn script(source: &Source) -> gridfall_rules::Script {
    gridfall_rules::Script::new(source.name(), source.text())
}

/// Finds the line of a fault in one of `scripts`.
pub(crate) fn explain<'a>(
    mut scripts: impl Iterator<Item = &'a Source>,
    fault: &Fault,
) -> Diagnostic {
    let diagnostic = match fault.place() {
        Place::Script { file, line, column } => {
            match scripts.find(|script| script.name() == file) {
                Some(script) => script.error_at(*line, *column, fault.message()),
                None => {
                    Diagnostic::error(fault.message()).in_file(format!("{file}:{line}:{column}"))
                }
            }
        }
        _ => Diagnostic::error(fault.message()),
    };
    diagnostic.maybe_help(fault.help())
}

pub(crate) fn files_in<'a>(
    files: &'a BTreeMap<String, File>,
    folder: &'static str,
) -> impl Iterator<Item = (&'a str, &'a File)> {
    files
        .iter()
        .filter_map(move |(path, file)| Some((path.strip_prefix(folder)?.strip_prefix('/')?, file)))
}

impl Data {
    /// The name of every mod, in alphabetical order.
    pub fn mod_names(&self) -> Vec<String> {
        let names = self
            .layers("scripts")
            .filter_map(|(path, _)| mod_of(&format!("scripts/{path}")).map(str::to_lowercase));
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The mods `names` in load order: as listed, each after the mods it depends on, and
    /// each once.
    pub fn mods(&self, names: &[impl AsRef<str>]) -> Result<Vec<Mod>, Diagnostics> {
        let requests: Vec<_> = names
            .iter()
            .map(|name| WantedMod::new(name.as_ref(), None))
            .collect();
        self.resolve_mods(&requests)
    }

    pub(crate) fn resolve_mods(&self, requests: &[WantedMod]) -> Result<Vec<Mod>, Diagnostics> {
        let mut order = LoadOrder {
            data: self,
            mods: Vec::new(),
            seen: Vec::new(),
            trail: Vec::new(),
            faults: Diagnostics::default(),
        };
        requests.iter().for_each(|request| order.add(request));
        order.faults.or(order.mods)
    }

    /// The file at `path` in the folder of the mod `name`.
    #[doc(hidden)]
    pub fn mod_file(&self, name: &str, path: &str) -> Option<File> {
        let mut files = self.mod_files(name).ok()?.into_iter();
        files
            .rfind(|(other, _)| same_name(other, path))
            .map(|(_, file)| file)
    }

    /// Each mod that has a file at `path` in its folder, by name, with that file.
    #[doc(hidden)]
    pub fn in_each_mod(&self, path: &str) -> Vec<(String, File)> {
        let owners = self.layers("scripts").filter_map(|(key, _)| {
            let (owner, inside) = key.split_once('/')?;
            same_name(inside, path).then(|| owner.to_lowercase())
        });
        let with_file = |owner: String| self.mod_file(&owner, path).map(|file| (owner, file));
        owners
            .collect::<BTreeSet<_>>()
            .into_iter()
            .filter_map(with_file)
            .collect()
    }

    /// The files of the mod `name` by their paths in it. Empty when there is no such mod.
    pub(crate) fn mod_files(&self, name: &str) -> Result<BTreeMap<String, File>, Diagnostic> {
        let mut files = BTreeMap::new();
        let mut scripts = Vec::new();
        for (path, file) in self.layers("scripts") {
            match path.split_once('/') {
                Some((folder, inside)) if same_name(folder, name) => {
                    let known = [MAIN, MANIFEST]
                        .into_iter()
                        .find(|known| same_name(known, inside));
                    files.insert(known.unwrap_or(inside).to_owned(), file.clone());
                }
                None if Role::of(path) == Some(Role::Script) && same_name(stem(path), name) => {
                    scripts.push(file)
                }
                _ => {}
            }
        }
        let Some(script) = scripts.pop() else {
            return match files.is_empty().then(|| self.renamed_mod(name)).flatten() {
                Some(renamed) => self.mod_files(&renamed),
                None => Ok(downloads::unnested(files)),
            };
        };
        let own_main = files.get(MAIN).filter(|main| !main.is_stock());
        if script.is_stock() && own_main.is_some() {
            return Ok(files);
        }
        if let Some(other) = own_main.or(scripts.pop().filter(|other| !other.is_stock())) {
            let message = format!(
                "there are two mods called `{name}`: this and {}",
                other.name()
            );
            return Err(Diagnostic::error(message)
                .in_file(script.name())
                .with_help("rename or remove one of them"));
        }
        files.retain(|_, file| !file.is_stock());
        files.insert(MAIN.into(), script.clone());
        Ok(files)
    }
}

struct LoadOrder<'a> {
    data: &'a Data,
    mods: Vec<Mod>,
    seen: Vec<String>,
    /// The mods whose dependencies are being added.
    trail: Vec<String>,
    faults: Diagnostics,
}

impl LoadOrder<'_> {
    fn add(&mut self, request: &WantedMod) {
        let name = &request.name;
        if let Some(start) = self.trail.iter().position(|other| other == name) {
            let circle = format!("{} -> {name}", self.trail[start..].join(" -> "));
            let fault = request.error(format!(
                "these mods depend on each other in a circle: {circle}"
            ));
            return self
                .faults
                .push(fault.with_help("take one of them out of `depends`"));
        }
        if self.seen.len() > limits::MODS || self.seen.contains(name) {
            return;
        }
        self.seen.push(name.clone());
        if self.seen.len() > limits::MODS {
            let message = format!("a level may load at most {} mods", limits::MODS);
            return self.faults.push(request.error(message));
        }
        let Some(files) = self.faults.take(self.data.mod_files(name)) else {
            return;
        };
        if files.is_empty() {
            let names = self.data.mod_names();
            let help = gridfall_core::suggest(name, names.iter().map(String::as_str)).unwrap_or_else(|| {
                format!("a mod is scripts/{name}.rhai or scripts/{name}/ in the data folder, which --data chooses")
            });
            return self.faults.push(
                request
                    .error(format!("unknown mod `{name}`"))
                    .with_help(help),
            );
        }
        let found = Mod::read(name, files, &mut self.faults);
        self.trail.push(name.clone());
        found
            .depends
            .iter()
            .for_each(|dependency| self.add(dependency));
        self.trail.pop();
        self.mods.push(found);
    }
}
