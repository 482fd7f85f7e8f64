//! Nested rollout policy adaptation, with beam searches to finish its lines.
//!
//! A playout is one game of random moves, and a policy is the table of odds that it draws them by.
//! The lowest level of the search is one playout. Each higher level runs the one below it many times,
//! and after each run raises the odds of the moves in the best line so far. So the playouts gather
//! around good lines, and go on trying changes to them.
//!
//! Playouts judge an opening by where it really leads, which a beam search cannot. A beam search plays
//! the last hundred tiles far better than playouts do. So each takes the half that it is good at.

use super::super::split_mix::SplitMix;
use super::beam;
use super::mask::run_fastest;
use super::playout::{Opening, PlayedLine, Playout, Policy};
use super::position::Position;
use super::scoring::{Scoring, SearchHost, TapLine};

/// A level whose runs keep equalling its best has learnt all that it will.
const REPEATS: usize = 4;
/// The top level starts afresh after this many runs without a better line.
const PATIENCE: usize = 30;
/// The bounds on the runs in each of the two lower levels.
const FEWEST_RUNS: usize = 8;
const MOST_RUNS: usize = 160;

/// The search of one thread.
pub(super) struct Nested<'a> {
    opening: Opening<'a>,
    host: &'a mut dyn SearchHost,
    rng: SplitMix,
    /// Runs in each of the two lower levels.
    runs: usize,
    going: bool,
    playouts: u64,
    factors: Vec<f32>,
}

impl<'a> Nested<'a> {
    /// `position` must have a move.
    pub(super) fn new(
        position: &'a Position,
        scoring: &'a Scoring,
        host: &'a mut dyn SearchHost,
        seed: u64,
    ) -> Self {
        Self {
            opening: Opening::new(position, scoring),
            host,
            rng: SplitMix::new(seed),
            runs: FEWEST_RUNS,
            going: true,
            playouts: 0,
            factors: Vec::new(),
        }
    }

    /// Searches until the share `until` of the budget is spent, starting afresh when it stalls.
    pub(super) fn search(&mut self, until: f64) {
        let started = self.host.used();
        // A short trial tells how much of the budget one playout takes.
        let trial = self.level(2, &Policy::new());
        self.host.found(&trial.line);
        while self.going && self.host.used() < until {
            let used = self.host.used();
            let playouts = self.playouts as f64 * (until - used) / (used - started).max(1e-9);
            // The top level should have room for twice as many runs as those below it.
            let fits = |runs: &usize| (2 * runs.pow(3)) as f64 <= playouts;
            self.runs = (FEWEST_RUNS..=MOST_RUNS).rfind(fits).unwrap_or(FEWEST_RUNS);
            self.top_level(until);
        }
    }

    fn top_level(&mut self, until: f64) {
        let mut policy = Policy::new();
        let mut best: Option<PlayedLine> = None;
        let mut stalled = 0;
        while self.going && stalled < PATIENCE && self.host.used() < until {
            let mut record = self.level(2, &policy);
            // A beam this wide takes about a quarter of the time that the run did.
            let width = self.runs * self.runs / 80;
            let share = self.rng.between(0.3, 0.65);
            if let Some(line) = beam::refinish(
                self.opening.position,
                self.opening.scoring,
                &record.line,
                share,
                width,
                self.host,
            ) {
                self.play(&policy, Some((&line, record.held)), &mut record);
            }
            stalled += 1;
            if best
                .as_ref()
                .is_none_or(|best| record.line.points > best.line.points)
            {
                self.host.found(&record.line);
                stalled = 0;
            }
            let best = match best.take() {
                Some(old) if old.line.points > record.line.points => best.insert(old),
                _ => best.insert(record),
            };
            policy.adapt(best, &mut self.factors);
        }
    }

    fn level(&mut self, level: u32, inherited: &Policy) -> PlayedLine {
        let mut policy = inherited.clone();
        let (mut best, mut latest) = (PlayedLine::default(), PlayedLine::default());
        let mut repeats = 0;
        for run in 0..self.runs {
            match level {
                1 => self.play(&policy, None, &mut latest),
                _ => latest = self.level(level - 1, &policy),
            }
            if run == 0 || latest.line.points >= best.line.points {
                repeats = if run > 0 && latest.line.points == best.line.points {
                    repeats + 1
                } else {
                    0
                };
                std::mem::swap(&mut best, &mut latest);
            }
            if !self.going || repeats == REPEATS {
                break;
            }
            policy.adapt(&best, &mut self.factors);
        }
        best
    }

    fn play(&mut self, policy: &Policy, given: Option<(&TapLine, usize)>, record: &mut PlayedLine) {
        let Self {
            opening, rng, host, ..
        } = self;
        run_fastest(Playout {
            opening,
            policy,
            rng,
            host: *host,
            given,
            record,
        });
        self.playouts += 1;
        self.going &= self.host.proceed(record.line.taps.len() as u64);
    }
}

/// Lines played by the first odds alone.
pub(super) fn samples(
    position: &Position,
    scoring: &Scoring,
    host: &mut dyn SearchHost,
    count: usize,
) -> Vec<TapLine> {
    let (mut nested, policy) = (
        Nested::new(position, scoring, host, u64::MAX),
        Policy::new(),
    );
    let sample = |_| {
        let mut record = PlayedLine::default();
        nested.play(&policy, None, &mut record);
        record.line
    };
    (0..count).map(sample).collect()
}
