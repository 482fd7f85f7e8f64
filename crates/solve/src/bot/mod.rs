//! Bots that play any mechanic through the real game, without seeing future refills.

mod appraisal;
mod game_kind;
mod greedy;
mod lookahead;
mod plan;
mod trial;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gridfall_core::{Fault, Game, Move, Rng};

pub(crate) use game_kind::only_rearranges;
use greedy::Greedy;
use lookahead::Lookahead;
use plan::Plan;
pub(crate) use trial::play_listed;

/// Keeps a bot's random numbers apart from those of the game with the same seed.
const BOT_STREAM: u64 = 0x6772_6964_6661_6c6c;

/// A way of choosing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bot {
    /// Any legal move, each as likely as the next.
    Random,
    /// The move that does most for the goals, or else for the score, in one imagined future.
    Greedy,
    /// Looks two moves ahead in several imagined futures. Where nothing is left to chance,
    /// it plans the whole game with a solver.
    Search,
}

impl Bot {
    /// Every bot, weakest first.
    pub const ALL: [Self; 3] = [Self::Random, Self::Greedy, Self::Search];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Search => "search",
        }
    }

    /// The quickest bot whose win rate says something about `game`'s level: greedy, except
    /// in a puzzle of rearranging, which one move of foresight does not solve.
    pub fn suited_to(game: &Game) -> Self {
        if only_rearranges(game) {
            Self::Search
        } else {
            Self::Greedy
        }
    }
}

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
    Greedy(Box<Greedy>),
    Search(Box<(Plan, Lookahead)>),
}

impl Player {
    /// `bot`, ready to play `game` or any other deal of it.
    pub fn new(bot: Bot, game: &Game) -> Self {
        Self::cancellable(bot, game, Arc::default())
    }

    /// A player that cuts its planning short once `cancel` is set.
    pub(crate) fn cancellable(bot: Bot, game: &Game, cancel: Arc<AtomicBool>) -> Self {
        let method = match bot {
            Bot::Random => Method::Random,
            Bot::Greedy => Method::Greedy(Box::new(Greedy::new(game))),
            Bot::Search => Method::Search(Box::new((Plan::new(cancel), Lookahead::new(game)))),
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
            Method::Greedy(greedy) => greedy.forget(),
            Method::Search(search) => {
                search.0.forget();
                search.1.forget();
            }
        }
    }

    /// The move to make next, or `None` if the game is over. The bot tries moves on `game`
    /// and puts it back as it was, even after a fault.
    #[inline]
    pub fn choose(&mut self, game: &mut Game) -> Result<Option<Move>, Fault> {
        let legal = game.state().legal_moves();
        match &mut self.method {
            _ if legal.is_empty() => Ok(None),
            Method::Random => Ok(legal.get(self.rng.below(legal.len()))),
            Method::Greedy(greedy) => greedy.choose(game, &mut self.rng),
            Method::Search(search) => match search.0.next(game, &mut self.rng)? {
                Some(planned) => Ok(Some(planned)),
                None => search.1.choose(game, &mut self.rng),
            },
        }
    }
}
