//! The player bot's skill, and the habits that follow from it.

use std::fmt;

use gridfall_core::Rng;

/// How well the [player](crate::Bot::player) bot plays, from 0 to 1 in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Skill(u8);

impl Skill {
    /// 0.2: overlooks most moves.
    pub const LOW: Self = Self(20);
    /// 0.5: the most that never looks beyond one move.
    pub const MIDDLE: Self = Self(50);
    /// 0.8: sees most moves, and often looks ahead.
    pub const HIGH: Self = Self(80);
    /// The skills that reports show side by side.
    pub const SHOWN: [Self; 3] = [Self::LOW, Self::MIDDLE, Self::HIGH];

    /// How many skills there are.
    pub(super) const COUNT: usize = 101;

    /// The skill nearest to `skill`, if that is from 0 to 1.
    pub fn new(skill: f64) -> Option<Self> {
        ((0.0..=1.0).contains(&skill)).then(|| Self((skill * 100.0).round() as u8))
    }

    /// The skill as a number from 0 to 1.
    pub fn get(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    pub(super) fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub(super) fn at(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u8))
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The curves are chosen to spread the win rates of match-3 levels evenly along the dial.
    /// They use plain arithmetic only, which gives the same numbers on every machine.
    pub(super) fn habits(self) -> Habits {
        let (skill, lack) = (self.get(), 1.0 - self.get());
        let above_middle = (2.0 * skill - 1.0).max(0.0);
        let foresight = above_middle * (0.5 + 0.5 * above_middle);
        Habits {
            glances: skill * (0.5 + 24.0 * skill * skill),
            goes_for_points: 0.5 * lack * lack * lack,
            heeds_danger: 0.995 * (1.0 - lack * lack * lack * lack * lack),
            prepares: 1.0 - lack * lack,
            // On its own, the search bot can put off a big move until the clock runs out.
            searches: 0.9 * foresight,
            makes_plan: foresight,
            keeps_to_plan: 1.0 - 0.5 * lack * lack,
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// What a skill comes to. All but the first are chances, drawn anew for every move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Habits {
    /// The mean number of glances for each legal move, after the first glance.
    pub(super) glances: f64,
    /// That it judges the moves by their points, and forgets the goals.
    pub(super) goes_for_points: f64,
    /// That it passes over a move that loses, and looks again.
    pub(super) heeds_danger: f64,
    /// That it weighs free actions and cards as the greedy bot does.
    pub(super) prepares: f64,
    /// That it thinks as the search bot does, in a game of chance.
    searches: f64,
    /// The same in a game that can be planned: when it has no plan, and when it has one.
    makes_plan: f64,
    keeps_to_plan: f64,
}

impl Habits {
    /// The chance that the next move is the search bot's, given the chance that the last one was.
    pub(super) fn searches(&self, can_plan: bool, has_searched: f64) -> f64 {
        if can_plan {
            has_searched * self.keeps_to_plan + (1.0 - has_searched) * self.makes_plan
        } else {
            self.searches
        }
    }

    /// Whether any move is the search bot's.
    pub(super) fn ever_searches(&self) -> bool {
        self.searches > 0.0
    }
}

/// A random number from 0 up to 1.
pub(super) fn fraction(rng: &mut Rng) -> f64 {
    (rng.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
}

/// True with the given `chance`.
pub(super) fn happens(chance: f64, rng: &mut Rng) -> bool {
    fraction(rng) < chance
}
