//! Boosters: free actions of which a level gives the player a few.

use std::sync::Arc;

use crate::{Catalog, Fault, Game, Place, Setup, Status, Table, did_you_mean};

/// For each of the catalog's actions that is a booster, its uses and the key that counts them.
pub(crate) fn read_boosters(
    setup: &Setup,
    catalog: &Catalog,
    faults: &mut Vec<Fault>,
) -> Vec<Option<(u32, Arc<str>)>> {
    let declared = || {
        catalog
            .actions
            .iter()
            .filter(|it| it.booster)
            .map(|it| &*it.name)
    };
    for name in setup
        .boosters
        .keys()
        .filter(|name| !declared().any(|it| it.eq_ignore_ascii_case(name)))
    {
        let help = did_you_mean(name, declared())
            .unwrap_or("add the mod that declares it to `rules`".to_owned());
        faults.push(
            Fault::new(
                Place::Key("boosters"),
                format!("there is no booster called `{name}`"),
            )
            .with_help(help),
        );
    }
    let uses = |name: &str| {
        setup
            .boosters
            .iter()
            .find(|(it, _)| it.eq_ignore_ascii_case(name))
            .map_or(0, |(_, &uses)| uses)
    };
    let actions = catalog.actions.iter();
    actions
        .map(|it| {
            it.booster
                .then(|| (uses(&it.name), format!("boosters.{}", it.name).into()))
        })
        .collect()
}

impl Table {
    /// Even a game without boosters has the one that its tutorial is asking for, since a player
    /// has no other move.
    fn offers_booster(&self, index: usize) -> bool {
        let taught = || {
            let step =
                (self.spec.setup.tutorial).get(self.state.counters.tutorial_step as usize)?;
            self.catalog()
                .find_action(step.only_move.as_ref()?.action()?)
        };
        self.has_boosters || taught() == Some(index)
    }

    /// The uses that are left of action `index`, if it is a booster.
    pub(crate) fn boosters_left(&self, index: usize) -> Option<u32> {
        let (uses, key) = self.spec.boosters.get(index)?.as_ref()?;
        Some(if self.offers_booster(index) {
            uses.saturating_sub(self.counted(key))
        } else {
            0
        })
    }

    /// Whether action `index` is a booster that the player never had.
    pub(crate) fn is_withheld(&self, index: usize) -> bool {
        matches!(self.spec.boosters.get(index), Some(Some((uses, _))) if *uses == 0 || !self.offers_booster(index))
    }

    pub(crate) fn use_booster(&mut self, index: usize) {
        if let Some(Some((_, key))) = self.spec.boosters.get(index) {
            self.count_one_more(&Arc::clone(key));
        }
    }
}

impl Game {
    /// How many boosters the player has used.
    pub fn boosters_used(&self) -> u32 {
        let keys = self.table.spec.boosters.iter().flatten();
        keys.fold(0, |used, (_, key)| {
            used.saturating_add(self.table.counted(key))
        })
    }

    /// Takes the boosters out of this game and its forks, so that bots and hints play without them.
    #[doc(hidden)]
    pub fn withhold_boosters(&mut self) -> Result<(), Fault> {
        let had_any =
            std::mem::take(&mut self.table.has_boosters) && !self.setup().boosters.is_empty();
        if had_any && self.state().status() == Status::Playing {
            self.begin();
            self.judge()?;
        }
        Ok(())
    }
}
