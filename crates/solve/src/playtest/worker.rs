//! One thread's games.

use gridfall_core::{Ending, Fault, Game, Input, Rng, State, Status};

use super::observer::PlayedGame;
use super::{Insight, Monitor, Playtest, Stats};
use crate::bot::{Player, play_listed};
use crate::pace::{keeps_time, pass_time, waits};

/// Keeps the refills of a game with a kept deal apart from the numbers that dealt it.
const REFILL_STREAM: u64 = 0x7265_6669_6c6c_7321;

pub(super) struct PlaytestWorker<'a> {
    plan: &'a Playtest,
    monitor: &'a Monitor,
    pub(super) game: Game,
    player: Player,
    /// The deal that every game starts from, once it has been dealt.
    deal: Option<State>,
    cap: u32,
    /// Goals can be met some moves before the game ends.
    judged_at_end: bool,
    /// The rules have raised the move limit in this game.
    was_given_moves: bool,
    pub(super) stats: Stats,
    /// Present if the games are observed.
    pub(super) insight: Option<Insight>,
    /// The inputs so far, while an observed game is played.
    inputs: Option<Vec<Input>>,
}

impl<'a> PlaytestWorker<'a> {
    pub(super) fn new(plan: &'a Playtest, mut game: Game, monitor: &'a Monitor) -> Self {
        // Each game is dealt afresh, and meets any fault then.
        let _ = game.withhold_boosters();
        Self {
            plan,
            monitor,
            player: Player::paced(plan.bot, &game, plan.move_time, monitor.cancel_flag()),
            deal: None,
            cap: plan.cap_for(&game),
            judged_at_end: game.catalog().goals.iter().any(|goal| goal.at_end),
            was_given_moves: false,
            stats: Stats::new(&game, plan.extra_moves),
            insight: None,
            inputs: None,
            game,
        }
    }

    /// Observes the games from now on.
    pub(super) fn observe(&mut self) {
        self.insight = Some(Insight::new(self.game.state().board()));
    }

    /// Plays and records the game of `seed`. Gives its score, and whether it was won.
    pub(super) fn play(&mut self, seed: u64) -> Result<(i64, bool), Fault> {
        self.start(seed)?;
        self.was_given_moves = false;
        let met = if self.insight.is_some() {
            self.play_observed(seed)?
        } else {
            self.play_on()?
        };
        self.stats.games_given_moves += u64::from(self.was_given_moves);
        let state = self.game.state();
        let (score, won) = (state.score(), state.status() == Status::Won);
        self.stats.record(state);
        if won {
            // Moves that the rules granted do not have to come from the limit.
            let own_limit = self.stats.move_limit.unwrap_or(u32::MAX);
            self.stats.record_win_within(met.min(own_limit));
            self.stats.stars[usize::from(self.game.stars()?.min(3))] += 1;
        } else if self.stats.extra_moves > 0 && state.ending() == Some(&Ending::OutOfMoves) {
            self.overtime()?;
        }
        Ok((score, won))
    }

    fn start(&mut self, seed: u64) -> Result<(), Fault> {
        self.player.begin(seed);
        let Some(kept) = self.plan.deal else {
            return self.game.restart(seed);
        };
        match &self.deal {
            Some(deal) => self.game.restore(deal),
            None => {
                self.game.restart(kept)?;
                self.deal = Some(self.game.state().clone());
            }
        }
        self.game.reseed(Rng::new(seed ^ REFILL_STREAM).next_u64());
        Ok(())
    }

    /// Does as [`play_on`](Self::play_on), and then goes through the game again to observe it.
    fn play_observed(&mut self, seed: u64) -> Result<u32, Fault> {
        let start = self.game.state().clone();
        self.inputs = Some(Vec::new());
        let met = self.play_on();
        let played = PlayedGame {
            number: seed.wrapping_sub(self.plan.seed),
            seed,
            kept_deal: self.plan.deal,
            start,
            inputs: self.inputs.take().unwrap_or_default(),
        };
        match &mut self.insight {
            Some(insight) if met.is_ok() && !self.monitor.is_cancelled() => {
                insight.observe(&mut self.game, played).and(met)
            }
            _ => met,
        }
    }

    /// Plays to the end or to the cap. Gives the moves used when the goals were last reached.
    fn play_on(&mut self) -> Result<u32, Fault> {
        let timed = keeps_time(&self.game);
        let last = self.game.state().moves_used().saturating_add(self.cap);
        let mut met_since = None;
        // One move may count as several, or as none.
        for _ in 0..self.cap {
            if self.game.state().moves_used() >= last {
                break;
            }
            if timed {
                let waited = pass_time(&mut self.game, self.plan.move_time)?;
                if let Some(inputs) = &mut self.inputs {
                    inputs.extend(waits(&self.game, waited).map(Input::Wait));
                }
            }
            if self.monitor.is_cancelled() {
                break;
            }
            let Some(made) = self.player.choose(&mut self.game)? else {
                break;
            };
            // Without a limit, only the cap would end such a game.
            if self.stats.move_limit.is_none() && !timed && self.player.knows_no_win() {
                self.stats.given_up += 1;
                break;
            }
            play_listed(&mut self.game, &made)?;
            if let Some(inputs) = &mut self.inputs {
                inputs.push(Input::Move(made));
            }
            let state = self.game.state();
            if let (Some(left @ 1..), Some(limit)) = (state.moves_left(), self.stats.move_limit) {
                self.was_given_moves |= left.saturating_add(state.moves_used()) > limit;
            }
            if self.judged_at_end {
                let met = state.goals().iter().all(|goal| goal.met);
                met_since = met_since.or(Some(state.moves_used())).filter(|_| met);
            }
        }
        Ok(met_since.unwrap_or(self.game.state().moves_used()))
    }

    /// Plays a lost game on, to see which higher limit would have won it.
    fn overtime(&mut self) -> Result<(), Fault> {
        let (used, extra) = (self.game.state().moves_used(), self.stats.extra_moves);
        self.game.grant_moves(extra)?;
        let more = self.play_on()?.saturating_sub(used).clamp(1, extra);
        if let (Status::Won, Some(limit)) = (self.game.state().status(), self.stats.move_limit) {
            self.stats.record_win_within(limit.saturating_add(more));
        }
        Ok(())
    }
}
