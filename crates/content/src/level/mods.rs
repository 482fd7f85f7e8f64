//! Which mods a level runs, and what it inherits from its pack.

use std::collections::{BTreeMap, BTreeSet};

use gridfall_core::{Setup, Value};

use super::files::{LevelFolder, open_text};
use super::read::LevelSpans;
use super::{Edit, Level, LevelFile, edit_level};
use crate::data::is_stock_mod;
use crate::mods::{Declarations, WantedMod};
use crate::pack::{MANIFEST, PackBoosters};
use crate::text::Span;
use crate::{Data, Diagnostic, Diagnostics, Mod, Source};

/// Picks the names of one sort, such as the goals.
type Sort = fn(&Declarations) -> &BTreeSet<String>;

impl Data {
    /// The mods that a level lists; or else its mode's own, and the stock ones whose names it uses.
    pub(super) fn mods_of(
        &self,
        written: &LevelFile,
        spans: &LevelSpans,
        source: &Source,
    ) -> Result<Vec<Mod>, Diagnostics> {
        if let Some(names) = &written.rules {
            return self.listed_mods(names, written, spans, source);
        }
        let (mode, span) = (&written.setup.mode, spans.key("mode").unwrap_or(0..0));
        if self.mechanics().get(mode).is_none() && !self.mod_names().contains(mode) {
            return Err(self.unknown_mode(mode, span, source));
        }
        let request = |name: &String| WantedMod::new(name, Some((source.clone(), span.clone())));
        let own =
            self.resolve_mods(&self.own_mods(mode).iter().map(request).collect::<Vec<_>>())?;
        self.with_stock_mods(own, &names_used(&written.setup, spans), &written.setup)
    }

    /// `mods`, and after them the stock mods that declare what is `used`.
    fn with_stock_mods(
        &self,
        mods: Vec<Mod>,
        used: &Declarations,
        setup: &Setup,
    ) -> Result<Vec<Mod>, Diagnostics> {
        let found = self.mods_declaring(used, &mods, &setup.params, is_stock_mod);
        if found.is_empty() {
            return Ok(mods);
        }
        let names = mods.iter().map(|it| &it.name);
        self.mods(
            &names
                .chain(found.iter().map(|it| &it.name))
                .collect::<Vec<_>>(),
        )
    }

    fn listed_mods(
        &self,
        names: &[String],
        written: &LevelFile,
        spans: &LevelSpans,
        source: &Source,
    ) -> Result<Vec<Mod>, Diagnostics> {
        let request = |(name, span): (&String, &Span)| {
            WantedMod::new(name, Some((source.clone(), span.clone())))
        };
        let requests = names.iter().zip(&spans.rules).map(request);
        let mods = self.resolve_mods(&requests.collect::<Vec<_>>())?;
        let implied = spans.key("mode").is_none().then(|| self.mode_of(&mods));
        match implied.flatten().filter(|mode| *mode != written.setup.mode) {
            // Another mode's mods would run in the default one, and make nonsense of it.
            Some(mode) => {
                let message =
                    format!("these mods are for the mode `{mode}`, but the level names no mode");
                let fault = source.error(spans.key("rules").unwrap_or(0..0), message);
                Err(fault.with_help(format!("add mode = \"{mode}\"")).into())
            }
            None => Ok(mods),
        }
    }

    fn unknown_mode(&self, mode: &str, span: Span, source: &Source) -> Diagnostics {
        let modes: Vec<_> = self.mechanics().names().collect();
        let mods = self.mod_names();
        let known = modes.iter().copied().chain(mods.iter().map(String::as_str));
        let help = gridfall_core::suggest(mode, known).unwrap_or(format!(
            "use {}, or list the mod that defines it in `rules`",
            modes.join(", ")
        ));
        let fault = source.error(span, format!("there is no mode called `{mode}`"));
        fault.with_help(help).into()
    }

    /// Gives a level without `boosters` those of its pack, and the stock mods that declare them.
    /// One that its mods cannot have is left out, with a warning.
    pub(super) fn inherit_boosters(&self, level: &mut Level, folder: &LevelFolder) {
        let manifest = match folder {
            _ if level.spans.key("boosters").is_some() => None,
            LevelFolder::Data(folder) => self.file(&format!("{folder}/{MANIFEST}")),
            LevelFolder::Disk(folder) => Some(folder.join(MANIFEST))
                .filter(|path| path.is_file())
                .map(|path| open_text(&path)),
            LevelFolder::None => None,
        };
        let Some(mut given) = manifest.and_then(|file| PackBoosters::of(&file)) else {
            return;
        };
        let mut used = Declarations::default();
        used.boosters.extend(given.uses.keys().cloned());
        if let Ok(mods) = self.with_stock_mods(level.mods.to_vec(), &used, &level.setup) {
            level.mods = mods.into();
        }
        // Mods that do not load are reported when the level is dealt.
        if let Some(declared) = Declarations::of(&level.mods, &level.setup.params) {
            for name in used.without(&declared).boosters {
                given.uses.remove(&name);
                let message = format!("`{}` has no booster called `{name}`", level.label);
                let known = level.known_names(|it| &it.boosters);
                let others = known.iter().map(String::as_str);
                let help = gridfall_core::suggest(&name, others)
                    .filter(|_| !known.contains(&name))
                    .unwrap_or(
                        "give that level `boosters` of its own, or the mod in `rules`".into(),
                    );
                let fault = given.source.error(given.span.clone(), message);
                level.warnings.push(fault.with_help(help).warning());
            }
        }
        level.setup.boosters = given.uses;
    }
}

/// The names that a level uses, in its legend too.
fn names_used(setup: &Setup, spans: &LevelSpans) -> Declarations {
    let mut used = Declarations::used_by(setup);
    used.add_tokens(spans.legend.iter().map(|alias| &alias.token));
    used
}

impl Level {
    /// This level with the stock mods that declare `boosters`. Those that it cannot have are taken
    /// out of them. Its own setup stays as it is.
    #[doc(hidden)]
    #[must_use]
    pub fn with_boosters(mut self, boosters: &mut BTreeMap<String, u32>) -> Self {
        if boosters.is_empty() {
            return self;
        }
        let mut used = Declarations::default();
        used.boosters.extend(boosters.keys().cloned());
        if let Ok(mods) = (self.data).with_stock_mods(self.mods.to_vec(), &used, &self.setup) {
            self.mods = mods.into();
        }
        // Mods that do not load are reported when the level is dealt.
        if let Some(declared) = Declarations::of(&self.mods, &self.setup.params) {
            boosters.retain(|name, _| declared.boosters.contains(name));
        }
        self
    }

    /// Its text, with what it inherits from its pack written in, so that it plays alike anywhere.
    #[doc(hidden)]
    pub fn standalone_text(&self) -> String {
        let mut edits = Vec::new();
        if self.spans.key("boosters").is_none() && !self.setup.boosters.is_empty() {
            let uses = self.setup.boosters.iter();
            let uses = uses.map(|(name, &uses)| (name.clone(), Value::Int(uses.into())));
            let mods = self.mods.iter().map(|it| Value::Text(it.name.clone()));
            edits.push(Edit::Key("rules".into(), Value::List(mods.collect())));
            edits.push(Edit::Key("boosters".into(), Value::Map(uses.collect())));
        }
        let edited = (!edits.is_empty()).then(|| edit_level(self.text(), &edits).ok());
        edited.flatten().unwrap_or_else(|| self.text().to_owned())
    }

    /// Where one of `faults` is about a name that another mod declares, says which mod that is.
    pub(super) fn name_missing_mods(&self, faults: Diagnostics) -> Diagnostics {
        let used = names_used(&self.setup, &self.spans);
        let missing = (self.data).mods_declaring(&used, &self.mods, &self.setup.params, |_| true);
        let help = |message: &str| {
            let (name, owner) = missing.iter().find_map(|owner| {
                let mut names = owner.declares.names();
                let is_meant = |name: &&String| {
                    message
                        .to_lowercase()
                        .ends_with(&format!("called `{name}`"))
                };
                Some((names.find(is_meant)?, &owner.name))
            })?;
            let all = self.mods.iter().map(|it| &it.name);
            let all = all.chain(missing.iter().map(|it| &it.name));
            let all: Vec<_> = all.map(|name| format!("\"{name}\"")).collect();
            Some(match self.spans.key("rules") {
                Some(_) => {
                    format!("`{name}` comes from the mod `{owner}`: add \"{owner}\" to `rules`")
                }
                None => format!(
                    "`{name}` comes from the mod `{owner}`: add rules = [{}]",
                    all.join(", ")
                ),
            })
        };
        let helped = faults.into_iter().map(|fault| {
            match help(&fault.message).or_else(|| self.help_with_spelling(&fault, &used)) {
                Some(help) => fault.with_help(help),
                None => fault,
            }
        });
        helped.collect()
    }

    /// Advice for a `used` name that no mod declares. The engine knows only the names of the mods
    /// that are loaded, and a misspelt name has not brought its mod in.
    fn help_with_spelling(&self, fault: &Diagnostic, used: &Declarations) -> Option<String> {
        let rest = fault.message.strip_prefix("there is no ")?;
        let (what, name) = rest.strip_suffix('`')?.split_once(" called `")?;
        let sort: Sort = match what {
            "piece" | "layer" | "colour, piece or layer" => |it| &it.things,
            "kind of goal" => |it| &it.goals,
            "booster" => |it| &it.boosters,
            _ => return None,
        };
        let name = name.trim().to_lowercase();
        let is_answered = fault.help.as_ref().is_some_and(|help| help.ends_with('?'));
        if is_answered || !sort(used).contains(&name) {
            return None;
        }
        let known = self.known_names(sort);
        if known.is_empty() || known.contains(&name) {
            return None;
        }
        let names: Vec<_> = known.iter().map(String::as_str).collect();
        gridfall_core::suggest(&name, names.iter().copied()).or_else(|| {
            Some(format!(
                "add the mod that declares it to `rules`, or use one of these: {}",
                names.join(", ")
            ))
        })
    }

    /// The names of one sort that its mods declare, or a mod that could join them.
    fn known_names(&self, sort: Sort) -> BTreeSet<String> {
        let own = Declarations::of(&self.mods, &self.setup.params);
        let add_ons = self.data.add_on_mods(&self.setup.mode).into_iter();
        let all = own.into_iter().chain(add_ons.map(|it| it.declares));
        all.flat_map(|declared| sort(&declared).clone()).collect()
    }
}
