//! Finding the skill at which the player bot would most likely have made someone's moves.
//!
//! For each move, and each skill, this works out the chance that the bot makes that move. The chance
//! at a glance is exact within one imagined future, and is averaged over several. The chance that
//! the search bot makes it is found by asking that bot several times. The product over all moves is
//! a skill's likelihood. The fit is the likeliest skill, and its interval holds every skill that a
//! likelihood-ratio test at 95% does not reject.

use std::sync::Arc;

use gridfall_core::{Fault, Game, Input, Move, MoveError, Rng};

use super::USUAL_MOVE_TIME;
use super::skill::{Habits, Skill};
use super::skilled::{Skilled, prepare};
use super::trial::play_listed;
use crate::pace::move_time;
use crate::panics::catch_panic;

/// The imagined futures that a glance is averaged over. With few, middle skills are fitted too low.
const FUTURES: usize = 60;
/// How often the bot is asked for a card or a free move.
const PREPARATIONS: usize = 6;
/// How often the search bot is asked.
const SEARCHES: usize = 20;
/// So few answers miss moves that it does make at times, the more so the more they differ. Each
/// distinct answer therefore gives up this much of one count, to be spread over all the moves as
/// glances at high skill are. Without that, high skills would be fitted too low.
const DISCOUNT: f64 = 0.7;
/// A move that no skill makes with this chance tells nothing: a flag, say, or a booster.
const NEVER: f64 = 1e-12;
/// Half of the 95% point of chi-squared with one degree of freedom.
const REJECTED: f64 = 1.920_729;

/// What some games say about the skill of whoever played them.
#[derive(Clone, Debug)]
pub struct SkillEvidence {
    /// For each skill, the logarithm of the chance of all the moves.
    likelihoods: [f64; Skill::COUNT],
    moves: u64,
}

/// The skill at which the [player](crate::Bot::player) bot is most like someone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkillFit {
    /// The likeliest skill.
    pub skill: Skill,
    /// The 95% interval. It holds only as far as the person plays like the model.
    pub interval: (f64, f64),
    /// The moves that it rests on: those at which there was a choice.
    pub moves: u64,
}

impl Default for SkillEvidence {
    fn default() -> Self {
        Self {
            likelihoods: [0.0; Skill::COUNT],
            moves: 0,
        }
    }
}

impl SkillEvidence {
    /// Of a longer game, only this many moves are weighed.
    pub const MOST_MOVES: usize = 200;

    /// The evidence of `inputs`, made from the position of `game`.
    pub fn of(game: &Game, inputs: &[Input]) -> Result<Self, MoveError> {
        catch_panic(|| Self::weigh_all(game.fork(), inputs)).map_err(MoveError::Fault)?
    }

    /// Adds the evidence of another game, which may be of any level.
    pub fn merge(&mut self, other: &Self) {
        for (sum, more) in self.likelihoods.iter_mut().zip(other.likelihoods) {
            *sum += more;
        }
        self.moves += other.moves;
    }

    /// The skill that fits best, or `None` if no move was a choice.
    pub fn fit(&self) -> Option<SkillFit> {
        let of = |skill: &Skill| self.likelihoods[skill.index()];
        let skill = Skill::all().max_by(|a, b| of(a).total_cmp(&of(b)))?;
        let stands = |other: &Skill| of(other) >= of(&skill) - REJECTED;
        let (low, high) = (Skill::all().find(stands)?, Skill::all().rfind(stands)?);
        (self.moves > 0).then_some(SkillFit {
            skill,
            interval: (low.get(), high.get()),
            moves: self.moves,
        })
    }

    fn weigh_all(mut game: Game, inputs: &[Input]) -> Result<Self, MoveError> {
        let pace = move_time(&game, USUAL_MOVE_TIME);
        let mut watcher = Watcher {
            bot: Skilled::new(Skill::MIDDLE, &game, pace, Arc::default()),
            rng: Rng::new(game.seed()),
            searched: [0.0; Skill::COUNT],
            evidence: Self::default(),
        };
        let mut moves = 0;
        for input in inputs {
            if let Input::Move(made) = input {
                moves += 1;
                if moves > Self::MOST_MOVES {
                    break;
                }
                game.check(made)?;
                watcher.watch(&mut game, made).map_err(MoveError::Fault)?;
            }
            game.apply(input)?;
        }
        Ok(watcher.evidence)
    }
}

/// The player bot, looking over someone's shoulder.
struct Watcher {
    bot: Skilled,
    rng: Rng,
    /// For each skill, the chance that the last move was searched for, given the moves so far.
    searched: [f64; Skill::COUNT],
    evidence: SkillEvidence,
}

impl Watcher {
    /// Weighs `made`, which is about to be made in `game`.
    fn watch(&mut self, game: &mut Game, made: &Move) -> Result<(), Fault> {
        if game.setup().boosters.is_empty() {
            self.weigh(game, made)?;
        } else {
            let mut without = game.fork();
            without.withhold_boosters()?;
            self.weigh(&mut without, made)?;
        }
        self.bot.glances.follow(made);
        Ok(())
    }

    fn weigh(&mut self, game: &mut Game, made: &Move) -> Result<(), Fault> {
        let Some(made) = as_listed(game, made)? else {
            self.bot.searcher.drop_plans();
            return Ok(());
        };
        let can_plan = self.bot.can_plan(game)?;
        let answers = self.ask_search(game, &made, can_plan)?;
        let by_glance = self.chances_by_glance(game, &made)?;
        if game.state().legal_moves().len() < 2 || by_glance.iter().all(|&chance| chance < NEVER) {
            return Ok(());
        }
        let by_search = chance_among(answers, &made, by_glance[Skill::HIGH.index()]);
        for skill in Skill::all() {
            let (habits, nth) = (skill.habits(), skill.index());
            let searches = habits.searches(can_plan, self.searched[nth]);
            let searched = searches * by_search;
            // Skill 0 never prepares, and one such move must not rule out all else that speaks for it.
            let chance = (searched + (1.0 - searches) * by_glance[nth]).max(1e-6);
            self.searched[nth] = searched / chance;
            self.evidence.likelihoods[nth] += chance.ln();
        }
        self.evidence.moves += 1;
        Ok(())
    }

    /// What the search bot would do, several times over.
    fn ask_search(
        &mut self,
        game: &mut Game,
        made: &Move,
        can_plan: bool,
    ) -> Result<Vec<Option<Move>>, Fault> {
        let searcher = &mut self.bot.searcher;
        let history = searcher.trials.history.clone();
        let mut answers = Vec::new();
        while answers.len() < SEARCHES {
            let answer = searcher.choose(game, &mut self.rng)?;
            searcher.trials.history.clone_from(&history);
            // A plan is asked once, and stands for as long as the moves follow it.
            if !can_plan || answer.as_ref() != Some(made) {
                searcher.drop_plans();
            }
            answers.resize(
                if can_plan {
                    SEARCHES
                } else {
                    answers.len() + 1
                },
                answer,
            );
        }
        Ok(answers)
    }

    /// For each skill, the chance of `made` when the bot does not search.
    fn chances_by_glance(
        &mut self,
        game: &mut Game,
        made: &Move,
    ) -> Result<[f64; Skill::COUNT], Fault> {
        let (bot, rng) = (&mut self.bot, &mut self.rng);
        let habits: Vec<Habits> = Skill::all().map(Skill::habits).collect();
        let mut chances = [0.0; Skill::COUNT];
        bot.searcher.trials.decide(game, |trials, game| {
            // The shares of the times that it prepares, and that it does so with `made`.
            let (mut with_any, mut with_made) = (0.0, 0.0);
            for _ in 0..PREPARATIONS {
                game.restore(&trials.root);
                let prepared = prepare(&mut bot.preparation, trials, game, rng)?;
                with_any += f64::from(prepared.is_some()) / PREPARATIONS as f64;
                with_made += f64::from(prepared.as_ref() == Some(made)) / PREPARATIONS as f64;
            }
            for _ in 0..FUTURES {
                let rankings = bot.glances.rank(made, trials, game, rng)?;
                for (sum, habits) in chances.iter_mut().zip(&habits) {
                    let glances = (1.0 - habits.prepares * with_any).max(0.0);
                    let chance = habits.prepares * with_made + glances * rankings.chance(habits);
                    *sum += chance / FUTURES as f64;
                }
            }
            Ok(None)
        })?;
        Ok(chances)
    }
}

/// The chance that the next of such `answers` is `made`, whose chance at a glance is `usual`.
fn chance_among(mut answers: Vec<Option<Move>>, made: &Move, usual: f64) -> f64 {
    let named = answers.iter().flatten().filter(|it| *it == made).count();
    answers.sort();
    answers.dedup();
    let spread = DISCOUNT * answers.len() as f64 * usual;
    ((named as f64 - DISCOUNT).max(0.0) + spread) / SEARCHES as f64
}

/// The listed move that `made` stands for. A swap is listed one way round, and a group by one of
/// its cells, but a person may make them otherwise.
fn as_listed(game: &mut Game, made: &Move) -> Result<Option<Move>, Fault> {
    let position = game.state().clone();
    let alike = || (position.legal_moves().iter()).filter(|it| it.action() == made.action());
    let is_reverse =
        |it: &Move| it.cells().len() > 1 && it.cells().iter().rev().eq(made.cells().iter());
    let same = alike().find(|listed| listed == made);
    if let Some(listed) = same.or_else(|| alike().find(is_reverse)) {
        return Ok(Some(listed));
    }
    if alike().next().is_none() {
        return Ok(None);
    }
    let mut outcome = |made: &Move| {
        let played = game.imagine(0).and_then(|()| play_listed(game, made));
        let outcome = (game.state().board().clone(), game.state().score());
        game.restore(&position);
        played.map(|()| outcome)
    };
    let wanted = outcome(made)?;
    for listed in alike() {
        if outcome(&listed)? == wanted {
            return Ok(Some(listed));
        }
    }
    Ok(None)
}
