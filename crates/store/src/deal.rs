//! How a game was dealt.

use std::collections::BTreeMap;

use gridfall_content::Level;
use gridfall_core::{Gravity, Params, Setup};
use serde::{Deserialize, Serialize};

/// All that decides a game besides the level, its rules and the inputs. Saves and replays
/// store it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    /// The seed that was dealt.
    pub seed: u64,
    /// The seed that the player asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen_seed: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<(u32, u32)>,
    /// The parameters that the player asked for.
    #[serde(default, skip_serializing_if = "Params::is_empty")]
    pub params: Params,
    /// In a later stage of a run, the parameters that the stages before handed on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carried: Option<Params>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<String>,
    /// It was played as bots play, without the level's boosters.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub without_boosters: bool,
    /// The boosters that the player brought along, on top of the level's own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub earned_boosters: BTreeMap<String, u32>,
}

impl Deal {
    pub fn is_later_stage(&self) -> bool {
        self.carried.is_some()
    }

    /// The level as this deals it.
    pub fn setup(&self, level: &Level) -> Setup {
        let mut setup = level.setup.clone();
        if self.size.is_some() {
            // What was written for the level's own board does not fit another.
            setup.size = self.size;
            (setup.board, setup.spawners, setup.exits) = (None, None, None);
            (setup.moves, setup.time) = (None, None);
            setup.portals.clear();
            setup.walls.clear();
            setup.conveyors.clear();
            setup.tutorial.clear();
            setup.spawns.retain(|rule| rule.at.is_none());
            if matches!(setup.gravity, Gravity::Cells(_)) {
                setup.gravity = Gravity::default();
            }
            setup.stars.clear();
        }
        for (name, &earned) in &self.earned_boosters {
            let uses = setup.boosters.entry(name.clone()).or_default();
            *uses = uses.saturating_add(earned);
        }
        setup.params.extend(self.params.clone());
        setup
            .params
            .extend(self.carried.clone().unwrap_or_default());
        setup
    }
}
