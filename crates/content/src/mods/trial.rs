//! Trying a mod apart from any level: by its own tests, or in a level made for it.

use std::cell::RefCell;

use gridfall_core::{Params, Setup, Value};
use gridfall_rules::{Achievements, run_tests_reading};

use super::{Mod, explain, script};
use crate::data::Role;
use crate::level::read_keys;
use crate::{Data, Diagnostic, Diagnostics, Edit, File, Level, edit_level};

/// How one of a mod's tests went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModTest {
    /// The test function's name, or its file's if that could not be loaded.
    pub name: String,
    /// Why it failed, if it did.
    pub fault: Option<Diagnostic>,
    /// What it and the mods printed.
    pub output: Vec<String>,
}

impl Data {
    /// Runs the tests in the mod's `tests/` folder.
    pub fn test_mod(&self, name: &str) -> Result<Vec<ModTest>, Diagnostics> {
        let subject = self
            .mods(&[name])?
            .pop()
            .expect("a mod comes after its dependencies");
        let achievements = subject.achievements().transpose()?;
        let achievements = achievements.as_ref().map(|it| &it.declared);
        let files = subject
            .files_in("tests")
            .filter(|(path, _)| Role::of(path) == Some(Role::Script));
        let results = files.flat_map(|(path, file)| {
            self.test_file(&subject.name, file, achievements)
                .unwrap_or_else(|fault| {
                    vec![ModTest {
                        name: path.into(),
                        fault: Some(fault),
                        output: Vec::new(),
                    }]
                })
        });
        Ok(results.collect())
    }

    fn test_file(
        &self,
        subject: &str,
        file: &File,
        achievements: Option<&Achievements>,
    ) -> Result<Vec<ModTest>, Diagnostic> {
        let source = file.text()?;
        // A test can load any mod, and its fault may lie in any of them.
        let sources = RefCell::new(vec![source.clone()]);
        let resolve = |names: &[String]| {
            let mods = self.mods(names).map_err(|faults| faults.to_string())?;
            sources
                .borrow_mut()
                .extend(mods.iter().flat_map(|used| used.scripts.values().cloned()));
            Ok(mods.iter().map(Mod::for_rules).collect())
        };
        let read = |keys: &Params| read_keys(keys, self.mechanics());
        let results = run_tests_reading(
            &script(&source),
            subject,
            self.mechanics(),
            &resolve,
            Some(&read),
            achievements,
        );
        let explain = |fault| explain(sources.borrow().iter(), &fault);
        let test = |result: gridfall_rules::TestResult| ModTest {
            name: result.name,
            fault: result.fault.map(explain),
            output: result.output,
        };
        Ok(results.map_err(explain)?.into_iter().map(test).collect())
    }

    /// A plain level that runs the mod `name`.
    ///
    /// It has the mode that the mod defines; or else the mode whose own mods it shares one
    /// with; or else the default mode.
    pub fn level_for_mod(&self, name: &str) -> Result<Level, Diagnostics> {
        let mode = self
            .mode_of(&self.mods(&[name])?)
            .map_or(Setup::default().mode, Into::into);
        let rules = self
            .own_mods(&mode)
            .into_iter()
            .chain([name.to_owned()])
            .map(Value::Text);
        let rules = Edit::Key("rules".into(), Value::List(rules.collect()));
        let load = |mode: &str| {
            let edits = [
                Edit::Key("mode".into(), Value::Text(mode.into())),
                rules.clone(),
            ];
            self.level_from_text(
                &format!("<a level for {name}>"),
                &edit_level("moves = 30\n", &edits)?,
            )
        };
        let level = load(&mode)?;
        match level.scripts(&level.setup)?.catalog().modes.last() {
            Some(declared) => load(&declared.name),
            None => Ok(level),
        }
    }

    /// The first native mode whose own mods have one in common with `mods`.
    pub(crate) fn mode_of(&self, mods: &[Mod]) -> Option<&str> {
        self.mechanics().names().find(|mode| {
            let theirs = self.mods(&self.own_mods(mode)).unwrap_or_default();
            theirs
                .iter()
                .any(|other| mods.iter().any(|ours| ours.name == other.name))
        })
    }

    /// The mods that a level of `mode` starts from: a native mode's own, or the mod of that name.
    pub(crate) fn own_mods(&self, mode: &str) -> Vec<String> {
        let native = self.mechanics().get(mode);
        native.map_or_else(|| vec![mode.to_owned()], |found| found.defaults().rules)
    }
}
