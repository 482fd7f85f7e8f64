//! Compiling a level's rules and dealing it.

use gridfall_core::{Fault, Game, Place, Rules, Setup};
use gridfall_rules::{Monitor, Scripts};

use super::Level;
use crate::{Diagnostics, Mod, limits};

/// Rules that declare nothing, to check what needs no mod.
struct NoRules;

impl Rules for NoRules {
    fn fork(&self) -> Box<dyn Rules> {
        Box::new(Self)
    }
}

impl Level {
    /// Compiles the rules and deals the level, or reports all of its faults.
    ///
    /// For more games of it, [`Game::fork`] and [`Game::restart`] are much cheaper.
    pub fn game(&self, seed: u64) -> Result<Game, Diagnostics> {
        self.game_with(&self.setup, seed)
    }

    /// Like [`game`](Self::game), for a changed copy of the level's setup: another size,
    /// stage or move limit.
    pub fn game_with(&self, setup: &Setup, seed: u64) -> Result<Game, Diagnostics> {
        self.deal(setup, self.scripts(setup)?.rules(), seed)
    }

    /// Like [`game_with`](Self::game_with), but the hooks report what they print and the
    /// time they take to `monitor`. It is slower, though its forks are not.
    pub fn monitored_game(
        &self,
        setup: &Setup,
        seed: u64,
        monitor: &Monitor,
    ) -> Result<Game, Diagnostics> {
        self.deal(setup, self.scripts(setup)?.monitored_rules(monitor), seed)
    }

    /// Compiles the level's mods for `setup`.
    pub fn scripts(&self, setup: &Setup) -> Result<Scripts, Diagnostics> {
        let mods: Vec<_> = self.mods().iter().map(Mod::for_rules).collect();
        let mut faults = match Scripts::load(&mods, setup) {
            Ok(scripts) => return Ok(scripts.with_move_time(self.move_time)),
            Err(faults) => self.explain_all(&faults),
        };
        // A faulty goal should not hide a faulty board.
        let mut bare = setup.clone();
        bare.goals.clear();
        let loaded = (!setup.goals.is_empty()).then(|| Scripts::load(&mods, &bare).ok());
        faults.extend_on_new_lines(match loaded.flatten() {
            Some(scripts) => self
                .deal(&bare, scripts.rules(), 0)
                .err()
                .unwrap_or_default(),
            None => self.layout_faults(setup),
        });
        faults.sort();
        Err(self.name_missing_mods(faults))
    }

    fn deal(&self, setup: &Setup, rules: Box<dyn Rules>, seed: u64) -> Result<Game, Diagnostics> {
        let catalog = rules.catalog();
        let misspelt = self.spans.legend.iter().filter_map(|alias| {
            let fault = catalog.parse_token(&alias.token).err()?;
            Some(
                self.source
                    .error(alias.span.clone(), fault.message())
                    .maybe_help(fault.help()),
            )
        });
        let mut faults: Diagnostics = misspelt.take(limits::FAULTS).collect();
        let mut found = match Game::new(setup, rules, self.data.mechanics(), seed) {
            Ok(game) if faults.is_empty() => return Ok(game),
            Ok(_) => Vec::new(),
            Err(found) => found,
        };
        // A slip in the legend is reported there, not at each cell that uses it.
        found.retain(|fault| match fault.place() {
            Place::Cell(cell) if self.spans.cell(*cell).is_some_and(|cell| cell.from_legend) => {
                faults.iter().all(|known| known.message != fault.message())
            }
            _ => true,
        });
        faults.extend(self.explain_all(&found));
        faults.sort();
        Err(self.name_missing_mods(faults))
    }

    /// The faults in the shape of the board, which show even when the mods cannot be loaded.
    pub(super) fn layout_faults(&self, setup: &Setup) -> Diagnostics {
        let mut setup = setup.clone();
        if self.data.mechanics().get(&setup.mode).is_none() {
            setup.mode = Setup::default().mode;
        }
        let mut faults = Game::new(&setup, Box::new(NoRules), self.data.mechanics(), 0)
            .err()
            .unwrap_or_default();
        faults.retain(|fault| match fault.place() {
            Place::Row(_) | Place::Key("stars" | "spawners" | "portals" | "exits" | "gravity") => {
                true
            }
            Place::Entry("walls" | "conveyors" | "tutorial", _) => true,
            Place::Key("size") => setup.board.is_some(),
            _ => false,
        });
        self.explain_all(&faults)
    }

    fn explain_all(&self, faults: &[Fault]) -> Diagnostics {
        faults
            .iter()
            .take(limits::FAULTS)
            .map(|fault| self.explain(fault))
            .collect()
    }
}
