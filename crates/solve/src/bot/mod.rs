//! Bots that play any mechanic through the real game, without seeing refills or secrets.

mod appraisal;
mod cards;
mod expectimax;
mod fit;
mod game_kind;
mod glance;
mod greedy;
mod history;
mod kinds;
mod lookahead;
mod plan;
mod preparation;
mod skill;
mod skilled;
mod trial;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use gridfall_core::{Fault, Game, Move, Rng};

use crate::pace::{is_real_time, move_time};
pub use fit::{SkillEvidence, SkillFit};
pub(crate) use game_kind::{has_chance, only_rearranges};
pub(crate) use history::History;
pub use kinds::Bot;
use lookahead::Lookahead;
use plan::Plan;
use preparation::Preparation;
pub(crate) use preparation::{MOST_FREE_IN_A_ROW, PATIENCE};
pub use skill::Skill;
use skilled::Skilled;
use trial::Trials;
pub(crate) use trial::{is_free, play_listed};

/// The milliseconds that a bot takes over a move, unless the rules say otherwise.
pub(crate) const USUAL_MOVE_TIME: u32 = 2000;

/// Keeps a bot's random numbers apart from those of the game with the same seed.
const BOT_STREAM: u64 = 0x6772_6964_6661_6c6c;

/// A [`Bot`] at play. It keeps its memory from game to game, so that trying moves
/// allocates nothing.
#[derive(Debug)]
pub struct Player {
    rng: Rng,
    method: Method,
}

#[derive(Debug)]
enum Method {
    Random,
    Trying(Box<Thinker>),
    Skilled(Box<Skilled>),
}

/// A bot that tries moves before it makes one.
#[derive(Debug)]
struct Thinker {
    trials: Trials,
    preparation: Preparation,
    /// The search bot has these two.
    plan: Option<Plan>,
    lookahead: Option<Lookahead>,
}

impl Player {
    /// `bot`, ready to play `game` or any other deal of it.
    pub fn new(bot: Bot, game: &Game) -> Self {
        Self::paced(bot, game, move_time(game, USUAL_MOVE_TIME), Arc::default())
    }

    /// A player that expects `move_time` milliseconds between its moves, and cuts its planning
    /// short once `cancel` is set.
    pub(crate) fn paced(bot: Bot, game: &Game, move_time: u32, cancel: Arc<AtomicBool>) -> Self {
        let method = match bot.skill() {
            Some(skill) => Method::Skilled(Skilled::new(skill, game, move_time, cancel).into()),
            None if bot == Bot::Random => Method::Random,
            None => Method::Trying(Thinker::new(bot, game, move_time, cancel).into()),
        };
        Self {
            rng: Rng::new(BOT_STREAM),
            method,
        }
    }

    /// Starts a new game, in which `seed` decides the bot's own choices.
    pub fn begin(&mut self, seed: u64) {
        self.rng = Rng::new(seed ^ BOT_STREAM);
        match &mut self.method {
            Method::Random => {}
            Method::Trying(thinker) => thinker.begin(),
            Method::Skilled(skilled) => skilled.begin(),
        }
    }

    /// The move to make next, or `None` if there is none: the game is over, or waits for a timer.
    /// The bot tries moves on `game` and puts it back as it was, even after a fault.
    #[inline]
    pub fn choose(&mut self, game: &mut Game) -> Result<Option<Move>, Fault> {
        let legal = game.state().legal_moves();
        match &mut self.method {
            _ if legal.is_empty() => Ok(None),
            Method::Random => Ok(legal.get(self.rng.below(legal.len()))),
            Method::Trying(thinker) => thinker.choose(game, &mut self.rng),
            Method::Skilled(skilled) => skilled.choose(game, &mut self.rng),
        }
    }

    /// Whether its last choice came with a proof that no line wins.
    pub(crate) fn knows_no_win(&self) -> bool {
        let plan = match &self.method {
            Method::Random => &None,
            Method::Trying(thinker) => &thinker.plan,
            Method::Skilled(skilled) => &skilled.searcher.plan,
        };
        plan.as_ref().is_some_and(|plan| plan.is_hopeless)
    }
}

impl Thinker {
    fn new(bot: Bot, game: &Game, move_time: u32, cancel: Arc<AtomicBool>) -> Self {
        let searches = bot == Bot::Search;
        Self {
            trials: Trials::new(game, move_time, Arc::clone(&cancel)),
            preparation: Preparation::new(game, searches && is_real_time(game)),
            plan: searches.then(|| Plan::new(cancel)),
            lookahead: searches.then(|| Lookahead::new(game)),
        }
    }

    fn begin(&mut self) {
        self.trials.history.clear();
        self.drop_plans();
    }

    /// Forgets the moves that were to follow, since another was made.
    fn drop_plans(&mut self) {
        self.preparation.forget();
        self.plan.iter_mut().for_each(Plan::forget);
    }

    fn choose(&mut self, game: &mut Game, rng: &mut Rng) -> Result<Option<Move>, Fault> {
        if let Some(plan) = &mut self.plan
            && let Some(planned) = plan.next(game, rng)?
        {
            return Ok(Some(planned));
        }
        self.trials.decide(game, |trials, game| {
            if cards::are_on_offer(game) {
                return cards::choose(trials, game, rng);
            }
            if let Some(made) = self.preparation.choose(trials, game, rng)? {
                return Ok(Some(made));
            }
            match &mut self.lookahead {
                Some(lookahead) => lookahead.choose(trials, game, rng),
                None => greedy::choose(trials, game, rng),
            }
        })
    }
}

/// The search bot's move in a game of chance, for a hint. `history` is of the hints so far.
pub(crate) fn advise(
    game: &mut Game,
    history: &mut History,
    deadline: Option<Instant>,
    cancel: Arc<AtomicBool>,
) -> Result<Option<Move>, Fault> {
    let mut thinker = Thinker::new(Bot::Search, game, move_time(game, USUAL_MOVE_TIME), cancel);
    (thinker.plan, thinker.trials.deadline) = (None, deadline);
    std::mem::swap(history, &mut thinker.trials.history);
    // Hints towards one gain must imagine one future, or each would undo the last.
    let mut rng = Rng::new(BOT_STREAM ^ game.state().score() as u64);
    let chosen = thinker.choose(game, &mut rng);
    *history = thinker.trials.history;
    chosen
}
