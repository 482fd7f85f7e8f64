//! One game to the end of the board, with each move drawn by the odds of a learnt policy.
//!
//! One colour is held back so that it gathers into a single group. Finding every group would take
//! most of the time, so a group is offered by its corner: a tile with no link down or to the left.

use super::super::split_mix::SplitMix;
use super::labels::Labels;
use super::mask::{Mask, MaskJob, words};
use super::position::{COLORS, Counts, Links, Position, Spot, TileMasks, first_spot};
use super::scoring::{Scoring, SearchHost, TapLine};

const CODE_BITS: u32 = 14;
const CODES: usize = 1 << CODE_BITS;
/// A move is learnt apart for each stretch of this many tiles, which teaches when to make it.
const PHASE_TILES: usize = 24;
/// The first odds of spending two tiles of the held colour, against 1 for any other group.
const HELD_PAIR_ODDS: f32 = 0.02;
/// The first odds of taking the held colour once it is all in one group.
const GATHERED_ODDS: f32 = 3.0;
/// A colour with fewer tiles than this is not worth holding.
const FEWEST_HELD: u16 = 8;

/// A factor on the odds of each move, by its code.
#[derive(Clone)]
pub(super) struct Policy(Box<[f32; CODES]>);

/// A move on offer.
#[derive(Clone, Copy, Default)]
struct Offer {
    code: u16,
    /// Its odds before anything is learnt.
    odds: f32,
}

/// A line, with the offers that were open at each of its moves.
#[derive(Clone, Default)]
pub(super) struct PlayedLine {
    pub(super) line: TapLine,
    /// The colour held first.
    pub(super) held: usize,
    offers: Vec<Offer>,
    /// For each choice, the offer taken and the end of its offers.
    choices: Vec<(u32, u32)>,
}

impl Policy {
    pub(super) fn new() -> Self {
        Self(Box::new([1.0; CODES]))
    }

    #[inline(always)]
    fn odds(&self, offer: Offer) -> f32 {
        self.0[usize::from(offer.code) % CODES] * offer.odds
    }

    /// Makes the choices of `record` likelier, by a step of gradient ascent on their log odds.
    pub(super) fn adapt(&mut self, record: &PlayedLine, factors: &mut Vec<f32>) {
        const BOUND: f32 = 1e15;
        factors.clear();
        factors.extend(record.offers.iter().map(|&offer| self.odds(offer)));
        let mut start = 0;
        for &(_, end) in &record.choices {
            let chances = &mut factors[start..end as usize];
            let scale = 1.0 / chances.iter().sum::<f32>();
            chances.iter_mut().for_each(|chance| *chance *= scale);
            start = end as usize;
        }
        // A series for exp(-chance): quicker than `exp`, and the same on every machine.
        for x in factors.iter_mut() {
            *x = 1.0 / (1.0 + *x * (1.0 + *x * (0.5 + *x * 0.2183)));
        }
        for (offer, factor) in record.offers.iter().zip(factors.iter()) {
            let weight = &mut self.0[usize::from(offer.code) % CODES];
            *weight = (*weight * factor).max(1.0 / BOUND);
        }
        for &(taken, _) in &record.choices {
            let weight = &mut self.0[usize::from(record.offers[taken as usize].code)];
            *weight = (*weight * std::f32::consts::E).min(BOUND);
        }
    }
}

/// What all playouts from one position share.
pub(super) struct Opening<'a> {
    pub(super) position: &'a Position,
    pub(super) scoring: &'a Scoring,
    counts: Counts,
    /// The first odds of holding each colour.
    holding: [f32; COLORS],
}

impl<'a> Opening<'a> {
    pub(super) fn new(position: &'a Position, scoring: &'a Scoring) -> Self {
        let counts = position.counts();
        let worth = |color: usize| scoring.potential[color][usize::from(counts[color])] + 1.0;
        let richest = (0..COLORS).map(worth).fold(1.0, f32::max);
        let holding = std::array::from_fn(|color| {
            let share = worth(color) / richest;
            let fourth = (share * share) * (share * share);
            (fourth * fourth).max(1e-9)
        });
        Self {
            position,
            scoring,
            counts,
            holding,
        }
    }
}

/// The offers of one choice.
struct OpenOffers {
    offers: [Offer; 256],
    /// The sum of the odds up to and including each offer.
    sums: [f32; 256],
    spots: [Spot; 256],
    len: u8,
    sum: f32,
}

impl OpenOffers {
    #[inline(always)]
    fn add(&mut self, policy: &Policy, key: u64, odds: f32, spot: Spot) {
        let code = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CODE_BITS)) as u16;
        let (offer, index) = (Offer { code, odds }, usize::from(self.len));
        self.sum += policy.odds(offer);
        (self.offers[index], self.sums[index], self.spots[index]) = (offer, self.sum, spot);
        self.len = self.len.wrapping_add(1);
    }

    #[inline(always)]
    fn draw(&self, rng: &mut SplitMix) -> usize {
        let roll = rng.between(0.0, self.sum);
        self.sums[..usize::from(self.len) - 1]
            .iter()
            .filter(|&&sum| sum <= roll)
            .count()
    }

    /// Writes down which offer was taken, if any, and empties the menu.
    #[inline(always)]
    fn close(&mut self, taken: Option<usize>, record: &mut PlayedLine) {
        if let Some(taken) = taken {
            let start = record.offers.len();
            record
                .offers
                .extend_from_slice(&self.offers[..usize::from(self.len)]);
            record
                .choices
                .push(((start + taken) as u32, record.offers.len() as u32));
        }
        (self.len, self.sum) = (0, 0.0);
    }
}

// What a key stands for; the low bits tell offers of one kind apart.
const HOLD: u64 = 1 << 40;
const RELEASE: u64 = 2 << 40;

/// Fills `record` with a random line, or with the `given` line and held colour.
pub(super) struct Playout<'a> {
    pub(super) opening: &'a Opening<'a>,
    pub(super) policy: &'a Policy,
    pub(super) rng: &'a mut SplitMix,
    pub(super) host: &'a mut dyn SearchHost,
    pub(super) given: Option<(&'a TapLine, usize)>,
    pub(super) record: &'a mut PlayedLine,
}

impl MaskJob for Playout<'_> {
    type Output = ();

    #[inline(always)]
    fn run<M: Mask>(self) {
        let Self {
            opening,
            policy,
            rng,
            host,
            given,
            record,
        } = self;
        record.line.taps.clear();
        record.offers.clear();
        record.choices.clear();
        let mut open_offers = OpenOffers {
            offers: [Offer::default(); 256],
            sums: [0.0; 256],
            spots: [Spot::default(); 256],
            len: 0,
            sum: 0.0,
        };
        for (color, &odds) in opening.holding.iter().enumerate() {
            open_offers.add(policy, HOLD | color as u64, odds, Spot::default());
        }
        record.held = given.map_or_else(|| open_offers.draw(rng), |(_, held)| held);
        open_offers.close(Some(record.held), record);

        let mut tiles = TileMasks::<M>::load(opening.position);
        let mut links = tiles.links();
        let mut labels = Labels::START;
        let mut counts = opening.counts;
        let (mut held, mut held_from) = (record.held, counts[record.held]);
        let mut points = 0i64;
        loop {
            let kept = if held_from < FEWEST_HELD {
                M::load(&[0; 16])
            } else {
                tiles.of_color(held)
            };
            let left = tiles.filled.count() as usize;
            let release = offer_moves(&mut open_offers, policy, &labels, &links, kept, left);
            let (taken, spot) = match given {
                Some((line, _)) => {
                    let spot = line.taps[record.line.taps.len()];
                    (offer_of(&open_offers, release, &links, kept, spot), spot)
                }
                None => match open_offers.draw(rng) {
                    taken if Some(taken) == release => (Some(taken), largest(&links, kept)),
                    taken => (Some(taken), open_offers.spots[taken]),
                },
            };
            open_offers.close(taken, record);
            record.line.taps.push(spot);

            let (before, group) = (tiles.store(), links.group_at(spot));
            let (color, size) = (before.color(spot), group.count() as usize);
            counts[color] -= size as u16;
            points = points.saturating_add(opening.scoring.group[color][size]);
            labels.remove(group, tiles.filled);
            tiles = tiles.after(group);
            links = tiles.links();
            if links.is_empty() {
                record.line.points = points.saturating_add(host.ending(&before, spot, &counts));
                return;
            }
            if color == held && 2 * counts[held] < held_from {
                held = (0..COLORS).max_by_key(|&color| counts[color]).unwrap_or(0);
                held_from = counts[held];
            }
        }
    }
}

/// Offers every move, and returns the index of the offer to take the largest held group.
#[inline(always)]
fn offer_moves<M: Mask>(
    open_offers: &mut OpenOffers,
    policy: &Policy,
    labels: &Labels,
    links: &Links<M>,
    held: M,
    left: usize,
) -> Option<usize> {
    let (up, down, right, leftward) = (
        links.above,
        links.above.up(),
        links.beside,
        links.beside.right(),
    );
    let corners = (up | right).without(down | leftward);
    let twice_linked = (up & down) | (right & leftward) | ((up | down) & (right | leftward));
    let past_a_pair = twice_linked | (twice_linked.down() & up) | (twice_linked.left() & right);
    let phase = ((left / PHASE_TILES) as u64) << 32;

    let offered = words(&corners.without(held & past_a_pair).columns());
    let (upright, held_cells) = (words(&up.columns()), words(&held.columns()));
    let larger = words(&past_a_pair.columns());
    for (word, mut bits) in offered.into_iter().enumerate() {
        while bits != 0 {
            let bit = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            let spot = Spot::from_index(word * 64 + bit);
            let pair = labels.pair(spot, upright[word] >> bit & 1 == 1);
            let odds = [1.0, HELD_PAIR_ODDS][(held_cells[word] >> bit & 1) as usize];
            open_offers.add(
                policy,
                phase | pair | (larger[word] >> bit & 1) << 16,
                odds,
                spot,
            );
        }
    }

    if (held & past_a_pair).is_empty() {
        return None;
    }
    let parts = held
        .without(up)
        .count()
        .saturating_sub((held & links.joins()).count())
        .max(1);
    let odds = if parts == 1 {
        GATHERED_ODDS
    } else {
        1.0 / (parts * parts * parts * parts) as f32
    };
    open_offers.add(
        policy,
        RELEASE | (left as u64) << 8 | u64::from(parts),
        odds,
        Spot::default(),
    );
    Some(usize::from(open_offers.len) - 1)
}

/// A spot in the largest group among `cells`.
#[inline(always)]
fn largest<M: Mask>(links: &Links<M>, cells: M) -> Spot {
    let mut untried = cells & links.grouped();
    let (mut best, mut best_size) = (Spot::default(), 0);
    while let Some(spot) = first_spot(untried) {
        let group = links.group_at(spot);
        untried = untried.without(group);
        if group.count() > best_size {
            (best, best_size) = (spot, group.count());
        }
    }
    best
}

/// The offer that takes the group at `spot`. A middling group of the held colour has none.
#[inline(always)]
fn offer_of<M: Mask>(
    open_offers: &OpenOffers,
    release: Option<usize>,
    links: &Links<M>,
    held: M,
    spot: Spot,
) -> Option<usize> {
    let group = links.group_at(spot).columns();
    let within = |spot: Spot| group[spot.column()] >> spot.height() & 1 == 1;
    if release.is_some() && within(largest(links, held)) {
        return release;
    }
    open_offers.spots[..release.unwrap_or(open_offers.len.into())]
        .iter()
        .position(|&spot| within(spot))
}
