//! A level's mods, loaded and ready to be played by.

use std::{fmt, sync::Arc};

use gridfall_core::{Catalog, Fault, Rules, Setup};

use crate::{GoalKey, Mod, Monitor, host::Host, load, program::Program};

/// The compiled mods of one level. Clones share them.
#[derive(Clone)]
pub struct Scripts {
    pub(crate) program: Arc<Program>,
    catalog: Arc<Catalog>,
}

impl Scripts {
    /// Compiles `mods`, runs their top levels in order, and checks `setup`'s goals against
    /// them. The result serves only levels with that mode, those goals and those parameters.
    pub fn load(mods: &[Mod], setup: &Setup) -> Result<Self, Vec<Fault>> {
        let program = load::load(mods, setup)?;
        Ok(Self {
            catalog: Arc::new(program.catalog.clone()),
            program: Arc::new(program),
        })
    }

    /// The same mods, with a level's own `milliseconds` for a bot's move in place of theirs.
    #[doc(hidden)]
    pub fn with_move_time(mut self, milliseconds: Option<u32>) -> Self {
        if milliseconds.is_some() {
            Arc::make_mut(&mut self.catalog).move_time = milliseconds;
        }
        self
    }

    /// What the mods declared.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// Each kind of goal that the mods declared, with its keys.
    #[doc(hidden)]
    pub fn goal_kinds(&self) -> impl Iterator<Item = (&str, &[GoalKey])> {
        let kinds = self.program.goal_kinds.iter();
        kinds.map(|kind| (&*kind.name, &*kind.keys))
    }

    /// Rules for one game. They cache their hooks, and what those print is dropped.
    pub fn rules(&self) -> Box<dyn Rules> {
        Box::new(Host::new(
            Arc::clone(&self.program),
            Arc::clone(&self.catalog),
            None,
        ))
    }

    /// Rules that run every hook afresh and report to `monitor`. A game plays the same under
    /// both kinds. Their forks are of the cached kind.
    pub fn monitored_rules(&self, monitor: &Monitor) -> Box<dyn Rules> {
        monitor.repeat(&self.program.load_output);
        Box::new(Host::new(
            Arc::clone(&self.program),
            Arc::clone(&self.catalog),
            Some(monitor.clone()),
        ))
    }

    /// For tests to compare with: rules that leave every call to Rhai.
    #[doc(hidden)]
    pub fn interpreted_rules(&self) -> Box<dyn Rules> {
        let (program, catalog) = (Arc::clone(&self.program), Arc::clone(&self.catalog));
        Box::new(Host::new(program, catalog, Some(Monitor::default())).without_fast_path())
    }
}

impl fmt::Debug for Scripts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.program.hooks.iter().map(|hook| &hook.name))
            .finish()
    }
}
