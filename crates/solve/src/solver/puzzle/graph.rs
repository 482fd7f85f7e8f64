//! Every position that has been met, and for those that have been expanded, where each move leads.

use std::ops::Range;

use gridfall_core::{CellChange, Counts, Fault, Game, Move, Packer, State, Status};
use hashbrown::HashTable;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::every_move::EveryMove;
use super::{may_win_by_ending, place_on};
use crate::bot::play_listed;
use crate::solver::search::Search;

/// The one position that stands for every won game.
pub(super) const WIN: u32 = 0;
pub(super) const START: u32 = 1;

/// The memory at which the graph is full.
const MOST_BYTES: usize = 512 << 20;
/// What the three searches and the index keep for each position, at most.
const BYTES_BESIDE: usize = 112;
/// The moves needed where the rules say that there is no win.
const STUCK: u32 = u32::MAX;

/// Why the work on a graph cannot go on.
pub(super) enum Halt {
    OutOfBudget,
    Full,
    /// The rules depend on these counts, which its positions leave out.
    Read(Counts),
    /// A goal's `stuck` or `moves_needed` is wrong, as the text says.
    FalsePromise(String),
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// A move that neither loses nor gets stuck.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    /// The moves that it uses up.
    pub(super) cost: u32,
    made: u32,
}

#[derive(Default)]
struct Position {
    packed: Range<u32>,
    edges: Range<u32>,
    is_expanded: bool,
    needed: u32,
    /// How far it seems to be from the goals. This is only worked out until there is a win.
    distance: i64,
}

pub(super) struct Graph<'a> {
    game: &'a mut Game,
    search: &'a Search<'a>,
    packer: Packer,
    kept: Counts,
    trusts_rules: bool,
    every_move: EveryMove,
    /// For each goal, what makes its whole way as long as the longest goal's.
    goal_scales: Vec<i64>,
    positions: Vec<Position>,
    packed: Vec<u8>,
    /// Each position's hash and number. The hash only finds candidates: the bytes decide.
    index: HashTable<(u32, u32)>,
    edges: Vec<Edge>,
    moves: Vec<Move>,
    move_numbers: FxHashMap<Move, u32>,
    tried: u64,
    has_win: bool,
    nearest: u32,
    /// Chance or the clock has a say in the game.
    is_uncertain: bool,
    /// These three are kept for their memory alone.
    parent: State,
    legal: Vec<Move>,
    child: Vec<u8>,
}

fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl<'a> Graph<'a> {
    /// An empty graph for the position of `game`. Unless it `trusts_rules`, it does not ask them
    /// what is stuck or how many moves are needed.
    pub(super) fn new(
        game: &'a mut Game,
        search: &'a Search<'a>,
        kept: Counts,
        trusts_rules: bool,
    ) -> Self {
        let way = |goal: &gridfall_core::Progress| goal.need.abs_diff(goal.have).clamp(1, 1 << 20);
        let ways = game.state().goals().iter().map(way);
        let longest = ways.clone().max().unwrap_or(1);
        Self {
            packer: Packer::new(game, kept),
            every_move: EveryMove::new(game),
            goal_scales: ways.map(|way| (longest / way) as i64).collect(),
            is_uncertain: game.state().time_left().is_some() && may_win_by_ending(game),
            parent: game.state().clone(),
            game,
            search,
            kept,
            trusts_rules,
            positions: vec![Position {
                is_expanded: true,
                ..Position::default()
            }],
            packed: Vec::new(),
            index: HashTable::new(),
            edges: Vec::new(),
            moves: Vec::new(),
            move_numbers: FxHashMap::default(),
            tried: 0,
            has_win: false,
            nearest: START,
            legal: Vec::new(),
            child: Vec::new(),
        }
    }

    pub(super) fn add_start(&mut self) -> Result<(), Halt> {
        // Any other position is judged as it is reached, which shows what the rules look at there.
        let start = &self.search.start;
        self.game.state().take_reads();
        self.game.set_board(start.board())?;
        self.heed_reads()?;
        self.game.restore(start);
        self.number_of_position().map(drop)
    }

    /// The game, in no position that can be counted on.
    pub(super) fn game(&mut self) -> &mut Game {
        self.game
    }

    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    /// How many moves have been made in the engine.
    pub(super) fn tried(&self) -> u64 {
        self.tried
    }

    /// Whether some edge leads to [`WIN`], though perhaps only by more moves than the level allows.
    pub(super) fn has_win(&self) -> bool {
        self.has_win
    }

    /// The position, other than the start if there is one, that seems nearest to the goals.
    pub(super) fn nearest(&self) -> u32 {
        self.nearest
    }

    /// Whether what holds for the graph so far holds for the game, whatever the player does.
    pub(super) fn is_exact(&self) -> bool {
        !self.is_uncertain && self.every_move.is_complete()
    }

    /// The level's move limit, if the positions know nothing of it.
    pub(super) fn move_limit(&self) -> Option<u32> {
        (self.search.start.moves_left()).filter(|_| !self.kept.contains(Counts::MOVES))
    }

    /// A number of moves that no win from `position` can take less than.
    pub(super) fn needed(&self, position: u32) -> u32 {
        self.positions[position as usize].needed
    }

    pub(super) fn distance(&self, position: u32) -> i64 {
        self.positions[position as usize].distance
    }

    pub(super) fn cell_changes(&self, position: u32) -> &[CellChange] {
        Packer::cell_changes(&self.packed[span(&self.positions[position as usize].packed)])
    }

    /// The moves from `position`. There are none until it is expanded.
    pub(super) fn edges(&self, position: u32) -> &[Edge] {
        &self.edges[span(&self.positions[position as usize].edges)]
    }

    /// The cheapest edge from each position of `route` to the next.
    pub(super) fn edges_along(&self, route: &[u32]) -> Vec<Edge> {
        let cheapest = |pair: &[u32]| {
            let edges = self.edges(pair[0]).iter().filter(|edge| edge.to == pair[1]);
            edges.min_by_key(|edge| edge.cost).copied()
        };
        route.windows(2).filter_map(cheapest).collect()
    }

    pub(super) fn made(&self, edge: &Edge) -> &Move {
        &self.moves[edge.made as usize]
    }

    /// Expands each position on `line`, which is known to win.
    pub(super) fn follow(&mut self, line: &[Move]) -> Result<(), Halt> {
        let mut position = START;
        for (count, made) in line.iter().enumerate() {
            self.expand(position)?;
            let mut edges = self.edges(position).iter();
            match edges.find(|edge| self.made(edge) == made) {
                Some(edge) => position = edge.to,
                None if self.trusts_rules && self.is_exact() => {
                    let is_start_stuck = self.needed(position) == STUCK;
                    let place = place_on(&line[..count + usize::from(!is_start_stuck)]);
                    let reason = format!("`stuck` was true {place}, where there is a win");
                    return Err(Halt::FalsePromise(reason));
                }
                None => {
                    self.is_uncertain = true;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Makes every move from `position`, unless that has been done.
    #[inline]
    pub(super) fn expand(&mut self, position: u32) -> Result<(), Halt> {
        if self.positions[position as usize].is_expanded {
            return Ok(());
        }
        let first = self.edges.len() as u32;
        let outcome = match self.add_edges(position) {
            Err(Halt::Fault(fault)) => Err(self.halt_for(fault)),
            outcome => outcome,
        };
        // The edges so far may hold a win, and after a halt nothing is concluded from them.
        let position = &mut self.positions[position as usize];
        (position.edges, position.is_expanded) = (first..self.edges.len() as u32, true);
        outcome
    }

    fn add_edges(&mut self, position: u32) -> Result<(), Halt> {
        let packed = &self.packed[span(&self.positions[position as usize].packed)];
        self.packer.unpack(packed, self.game);
        self.parent.clone_from(self.game.state());
        self.game.state().take_reads();
        if !(self.every_move).list(self.game, &mut self.legal, &self.search.budget) {
            return Err(Halt::OutOfBudget);
        }
        self.heed_reads()?;
        for choice in 0..self.legal.len() {
            if !self.search.budget.spend(1) {
                return Err(Halt::OutOfBudget);
            }
            if self.bytes() > MOST_BYTES {
                return Err(Halt::Full);
            }
            self.tried += 1;
            self.game.restore(&self.parent);
            self.game.state().take_reads();
            play_listed(self.game, &self.legal[choice])?;
            self.heed_reads()?;
            let cost = (self.game.state().moves_used()).saturating_sub(self.parent.moves_used());
            let to = match self.game.state().status() {
                Status::Playing => self.number_of_position()?,
                Status::Won => WIN,
                Status::Lost | Status::Finished => continue,
            };
            if self.needed(to) != STUCK {
                self.has_win |= to == WIN;
                let made = self.number_of_move(choice);
                self.edges.push(Edge { to, cost, made });
            }
        }
        Ok(())
    }

    /// A `fault` stands only if a player could meet it. The rules may instead have read a count that
    /// was left out, and so was wrong, or have been taken beyond the move limit.
    fn halt_for(&mut self, fault: Fault) -> Halt {
        match self.heed_reads() {
            Err(halt) => halt,
            Ok(()) if self.move_limit().is_some() => Halt::Read(Counts::MOVES),
            Ok(()) => Halt::Fault(fault),
        }
    }

    /// Takes note of what the rules have just looked at, beside what a position holds.
    fn heed_reads(&mut self) -> Result<(), Halt> {
        let state = self.game.state();
        let mut read = state.take_reads();
        if self.packer.has_new_limit(state) && self.search.start.moves_left().is_some() {
            read = read | Counts::MOVES;
        }
        // No time passes here, but a player may wait for as long as they like.
        self.is_uncertain |= read.contains(Counts::TIME) || self.packer.has_drawn(state);
        if (self.kept | Counts::TIME).contains(read) {
            Ok(())
        } else {
            Err(Halt::Read(read))
        }
    }

    /// The number of the game's position, which is added if it is new.
    fn number_of_position(&mut self) -> Result<u32, Halt> {
        self.packer.pack(self.game.state(), &mut self.child);
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let hash = xxh3_64(&self.child) as u32;
        let is_same = |&(other, number): &(u32, u32)| {
            other == hash
                && self.packed[span(&self.positions[number as usize].packed)] == self.child
        };
        if let Some(&(_, number)) = self.index.find(spread(hash), is_same) {
            return Ok(number);
        }
        let mut needed = 0;
        if self.trusts_rules {
            self.game.state().take_reads();
            needed = (self.game.moves_needed()?).map_or(STUCK, |moves| moves.min(STUCK / 2));
            self.heed_reads()?;
        }
        let (number, start) = (self.positions.len() as u32, self.packed.len() as u32);
        let is_sought = !self.has_win && needed != STUCK;
        let distance = if is_sought {
            self.distance_to_goals()?
        } else {
            0
        };
        if is_sought && (self.nearest == START || distance < self.distance(self.nearest)) {
            self.nearest = number;
        }
        self.packed.extend_from_slice(&self.child);
        self.positions.push(Position {
            packed: start..self.packed.len() as u32,
            edges: 0..0,
            is_expanded: needed == STUCK,
            needed,
            distance,
        });
        (self.index).insert_unique(spread(hash), (hash, number), |&(hash, _)| spread(hash));
        Ok(number)
    }

    /// What the goals lack, less what the rules' `aim`s give, in hundredths of a count.
    fn distance_to_goals(&mut self) -> Result<i64, Fault> {
        let largest_scale = self.goal_scales.iter().copied().max().unwrap_or(1);
        let mut distance = self.game.position_aim()?.saturating_mul(-largest_scale);
        for (index, &scale) in self.goal_scales.iter().enumerate() {
            let goal = self.game.state().goals()[index];
            if !goal.met {
                let lacking = 100 * goal.need.abs_diff(goal.have).clamp(1, 1 << 40) as i64;
                let left = lacking.saturating_sub(self.game.aim(index)?);
                distance = distance.saturating_add(left.saturating_mul(scale));
            }
        }
        Ok(distance)
    }

    fn number_of_move(&mut self, choice: usize) -> u32 {
        let made = &self.legal[choice];
        self.move_numbers.get(made).copied().unwrap_or_else(|| {
            let number = self.moves.len() as u32;
            self.moves.push(made.clone());
            self.move_numbers.insert(made.clone(), number);
            number
        })
    }

    fn bytes(&self) -> usize {
        self.positions.len() * (size_of::<Position>() + BYTES_BESIDE)
            + self.packed.len()
            + size_of_val(&self.edges[..])
            + 4 * size_of_val(&self.moves[..])
            + self.packer.bytes()
    }
}
