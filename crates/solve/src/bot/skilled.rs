//! The player bot.
//!
//! Most of its moves are made [at a glance](super::glance). Above middle skill, more and more are
//! the search bot's. Where a whole game can be planned, those come in runs: once it has a plan it
//! keeps to it until it slips, and must then make another.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gridfall_core::{Fault, Game, Move, Rng};

use super::game_kind::GameKind;
use super::glance::Glances;
use super::preparation::Preparation;
use super::skill::{Habits, Skill, happens};
use super::trial::Trials;
use super::{Bot, Thinker, cards};

#[derive(Debug)]
pub(super) struct Skilled {
    habits: Habits,
    pub(super) searcher: Thinker,
    pub(super) glances: Glances,
    /// Unlike the searcher's, this one never steers.
    pub(super) preparation: Preparation,
    /// Whether this game can be planned, once that has mattered.
    can_plan: Option<bool>,
    /// Whether the last move was the searcher's.
    has_searched: bool,
}

impl Skilled {
    pub(super) fn new(skill: Skill, game: &Game, move_time: u32, cancel: Arc<AtomicBool>) -> Self {
        Self {
            habits: skill.habits(),
            searcher: Thinker::new(Bot::Search, game, move_time, cancel),
            glances: Glances::default(),
            preparation: Preparation::new(game, false),
            can_plan: None,
            has_searched: false,
        }
    }

    pub(super) fn begin(&mut self) {
        self.searcher.begin();
        self.glances.begin();
        (self.can_plan, self.has_searched) = (None, false);
    }

    pub(super) fn choose(&mut self, game: &mut Game, rng: &mut Rng) -> Result<Option<Move>, Fault> {
        let can_plan = self.habits.ever_searches() && self.can_plan(game)?;
        let searches = self.habits.searches(can_plan, self.has_searched.into());
        self.has_searched = happens(searches, rng);
        let chosen = if self.has_searched {
            self.searcher.choose(game, rng)?
        } else {
            self.searcher.drop_plans();
            self.searcher.trials.decide(game, |trials, game| {
                if happens(self.habits.prepares, rng)
                    && let Some(made) = prepare(&mut self.preparation, trials, game, rng)?
                {
                    return Ok(Some(made));
                }
                self.glances.choose(&self.habits, trials, game, rng)
            })?
        };
        chosen.iter().for_each(|made| self.glances.follow(made));
        Ok(chosen)
    }

    /// Whether nothing in the game is left to chance.
    pub(super) fn can_plan(&mut self, game: &mut Game) -> Result<bool, Fault> {
        if let Some(known) = self.can_plan {
            return Ok(known);
        }
        let position = game.state().clone();
        let kind = GameKind::of(game, &mut Rng::new(0));
        game.restore(&position);
        Ok(*self.can_plan.insert(!kind?.chance))
    }
}

/// The card or the free move that the greedy bot would take, if it would take one.
pub(super) fn prepare(
    preparation: &mut Preparation,
    trials: &mut Trials,
    game: &mut Game,
    rng: &mut Rng,
) -> Result<Option<Move>, Fault> {
    if cards::are_on_offer(game) {
        cards::choose(trials, game, rng)
    } else {
        preparation.choose(trials, game, rng)
    }
}
