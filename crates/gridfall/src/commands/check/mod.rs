//! `gridfall check`.

mod achievements;
mod art;
mod declarations;
mod letters;
mod paths;
mod trial;
mod tutorial;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use gridfall_content::{
    DEFAULT_THEME, Data, Diagnostic, Diagnostics, File, Level, LevelId, Picture,
};

use crate::cli::{CommandResult, Context, Failure, report, spare_threads};
use art::Art;
use gridfall_ui::Lang;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Levels, packs, mods, themes, pictures or folders of them, by path or name
    /// [default: everything]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    let mut checker = Checker::default();
    if args.paths.is_empty() {
        checker.everything(&context.data);
    }
    for path in &args.paths {
        checker.argument(&context.data, path);
    }
    let errors = checker
        .faults
        .iter()
        .filter(|fault| fault.is_error())
        .count();
    let warnings = checker.faults.len() - errors;
    let found = listed([("error", errors), ("warning", warnings)]).unwrap_or("no faults".into());
    let count = |kind| {
        (
            kind,
            checker
                .checked
                .iter()
                .filter(|(other, _)| *other == kind)
                .count(),
        )
    };
    let checked = listed(["level", "mod", "theme", "file"].map(count)).unwrap_or("nothing".into());
    out!("checked {checked}: {found}");
    if errors > 0 || args.strict && warnings > 0 {
        Err(Failure::Reported)
    } else {
        Ok(())
    }
}

/// The faults of the mods, packs, themes and levels with these `keys`. It prints nothing.
pub(crate) fn faults_of(data: &Data, keys: &[String]) -> Diagnostics {
    let mut checker = Checker {
        is_quiet: true,
        ..Checker::default()
    };
    keys.iter().for_each(|key| checker.name(data, key.as_ref()));
    checker.faults
}

/// Counts in words, such as "2 levels, 1 mod", unless they are all zero.
fn listed<const N: usize>(counts: [(&str, usize); N]) -> Option<String> {
    let words = |(noun, count)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let all: Vec<_> = counts
        .into_iter()
        .filter(|&(_, count)| count > 0)
        .map(words)
        .collect();
    (!all.is_empty()).then(|| all.join(", "))
}

fn full_name(data: &Data, name: &str) -> String {
    format!("{:?} {name}", data.dir())
}

/// Checks each thing once, and prints each fault once, as it is found.
#[derive(Default)]
struct Checker {
    faults: Diagnostics,
    is_quiet: bool,
    /// The kind and the file of all that has been checked.
    checked: BTreeSet<(&'static str, String)>,
    decoded_pictures: BTreeSet<u64>,
    /// For each data folder, its levels that share an id.
    shared_ids: BTreeMap<Option<PathBuf>, Vec<(LevelId, Diagnostic)>>,
    art: Art,
    /// What playing has turned up in the levels of the pack in hand.
    tried: Vec<(LevelId, Vec<Diagnostic>)>,
}

impl Checker {
    fn add(&mut self, faults: impl IntoIterator<Item = Diagnostic>) {
        let known = self.faults.len();
        self.faults.extend(faults);
        if !self.is_quiet {
            report(&self.faults[known..]);
        }
    }

    fn take<T>(&mut self, result: Result<T, impl Into<Diagnostics>>) -> Option<T> {
        result.map_err(|faults| self.add(faults.into())).ok()
    }

    /// Whether this is the first time that it comes up.
    fn is_new(&mut self, kind: &'static str, data: &Data, name: &str) -> bool {
        self.checked.insert((kind, full_name(data, name)))
    }

    fn everything(&mut self, data: &Data) {
        for folder in ["levels", "scripts", "assets"] {
            self.part(data, folder);
        }
    }

    /// Checks all that is in one of the data's three folders.
    fn part(&mut self, data: &Data, folder: &str) {
        self.add(data.faults().clone());
        match folder {
            "levels" => data.packs().iter().for_each(|pack| self.pack(data, pack)),
            "scripts" => data
                .mod_names()
                .iter()
                .for_each(|name| self.one_mod(data, name)),
            _ => {
                self.add(achievements::faults(data, &[]));
                data.themes().iter().for_each(|name| self.theme(data, name));
                data.languages()
                    .iter()
                    .for_each(|code| self.language(&data.language(code, None)));
            }
        }
    }

    fn pack(&mut self, data: &Data, pack: &gridfall_content::Pack) {
        self.add(pack.faults.clone());
        if let Some(manifest) = data.file(&format!("levels/{}/pack.toml", pack.id)) {
            self.letters(&manifest);
        }
        self.add(data.journey_faults(&pack.id));
        let is_due = |id: &&LevelId| {
            let entry = ("level", full_name(data, &id.to_string()));
            !self.checked.contains(&entry)
        };
        let ids: Vec<_> = (pack.levels.iter().map(|level| &level.id))
            .filter(is_due)
            .collect();
        // Playing is the slow part, so it is done for all at once. Faults still come in order.
        if ids.len() > 1 {
            self.tried = trial::faults_of_each(data, &ids, spare_threads());
        }
        ids.iter().for_each(|id| self.level(data, id));
        self.tried.clear();
    }

    fn level(&mut self, data: &Data, id: &LevelId) {
        if !self.is_new("level", data, &id.to_string()) {
            return;
        }
        let shared = self.shared_ids.entry(data.dir().map(Into::into));
        let shared = shared.or_insert_with(|| data.levels_sharing_an_id()).iter();
        let faults = shared
            .filter(|(level, _)| level == id)
            .map(|(_, fault)| fault.clone());
        let faults: Vec<_> = faults.collect();
        self.add(faults);
        if let Some(level) = self.take(data.level(id)) {
            self.loaded_level(data, &level, true);
        }
    }

    fn loaded_level(&mut self, data: &Data, level: &Level, is_written: bool) {
        self.add(level.warnings.clone());
        let mut assets = data.assets(DEFAULT_THEME, Some(level));
        if let Some(picture) = &level.picture {
            for file in [&picture.image].into_iter().chain(&picture.tile_mask) {
                self.picture(file);
            }
            assets.sounds.extend(
                picture
                    .move_sound
                    .clone()
                    .map(|file| ("move_sound".into(), file)),
            );
        }
        let faults = self.art.load(&assets);
        self.add(faults);
        self.add(letters::in_level(level, &self.art.theme));
        self.language(&data.language("en", Some(level)));
        let faults = match self.tried.iter().position(|(id, _)| *id == level.id) {
            Some(place) => self.tried.swap_remove(place).1,
            None => {
                trial::faults(level, &assets, is_written).unwrap_or_else(|faults| faults.to_vec())
            }
        };
        self.add(faults);
    }

    fn picture(&mut self, file: &File) {
        if self.decoded_pictures.insert(file.hash()) {
            let decoded = self.take(Picture::decode_for_board(file));
            self.add(decoded.into_iter().flat_map(|(_, warnings)| warnings));
        }
    }

    fn language(&mut self, files: &[File]) {
        self.add(Lang::load(files).1);
        files.iter().for_each(|file| self.letters(file));
    }

    fn letters(&mut self, file: &File) {
        self.add(letters::in_file(file, &self.art.theme));
    }

    fn theme(&mut self, data: &Data, name: &str) {
        if self.is_new("theme", data, name) {
            let faults = self.art.load(&data.assets(name, None));
            self.add(faults);
            self.add(data.unread_in_theme(name));
        }
    }

    /// A mod's hooks run only in a level, so this checks the levels that use it, or else
    /// a plain level made for it.
    fn one_mod(&mut self, data: &Data, name: &str) {
        if !self.is_new("mod", data, name) {
            return;
        }
        self.add(declarations::faults(data, name));
        self.add(data.unread_in_mod(name));
        let Some(mods) = self.take(data.mods(&[name])) else {
            return;
        };
        let files = mods.last().into_iter().flat_map(|it| it.text_files());
        files.for_each(|file| self.letters(file));
        self.add(achievements::faults(data, &mods));
        let mut is_used = false;
        for pack in data.packs() {
            if pack.id == name {
                self.pack(data, &pack);
            }
            for entry in &pack.levels {
                let uses_it = |level: Level| level.mods().iter().any(|other| other.name == name);
                if data.level(&entry.id).is_ok_and(uses_it) {
                    is_used = true;
                    self.level(data, &entry.id);
                }
            }
        }
        if !is_used && let Some(level) = self.take(data.level_for_mod(name)) {
            self.loaded_level(data, &level, false);
        }
    }
}
