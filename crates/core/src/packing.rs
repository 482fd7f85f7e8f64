//! Positions as a few bytes each, for a solver that must hold millions.
//!
//! A position is written as its differences from a first one. Nothing is hashed: the bytes can be
//! turned back into the position, so equal bytes mean equal positions. Only two things are left
//! out, and come back as they were at first: the keys that the rules tell bots to ignore, and the
//! [`Counts`] that were not asked for.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use smallvec::SmallVec;

use crate::{
    Board, Catalog, Cell, Color, Counts, Game, Kind, Layer, LayerKind, Move, Moves, Piece,
    Progress, Rng, Side, State, Value,
    state::{Collected, Counters},
};

/// One difference on the board: a cell, what of it differs, and two bytes for what is there now.
pub type CellChange = [u8; 4];

/// A change's second byte is below this for a piece, whose colour it is. For a layer it is this
/// plus twice its place in the stack, plus its side.
const LAYER: u8 = 16;

/// After the board come entries that each start with a number, which is one of these, or else one
/// of these plus an index.
const RNG: usize = 0;
const COUNTER: usize = 1;
const COLLECTED: usize = COUNTER + 8;
const MEMORY: usize = COLLECTED + size_of::<Collected>() / size_of::<u32>();

/// The goals' progress and the legal moves, which many positions share.
type Verdict = (Vec<Progress>, Moves);

/// Packs and unpacks the positions of one game that are still in play.
#[derive(Debug)]
pub struct Packer {
    first: State,
    catalog: Arc<Catalog>,
    kept: Counts,
    verdicts: Vec<Arc<Verdict>>,
    verdict_numbers: HashMap<Arc<Verdict>, usize>,
    /// The verdict that is being looked up, kept for its memory.
    verdict: Verdict,
    keys: Vec<Arc<str>>,
    key_numbers: BTreeMap<Arc<str>, usize>,
    rngs: Vec<Rng>,
    /// By the next four numbers that each would draw.
    rng_numbers: HashMap<[u64; 4], usize>,
    bytes: usize,
}

impl Packer {
    /// A packer for the positions that follow that of `game`, which keeps the counts `kept`.
    pub fn new(game: &Game, kept: Counts) -> Self {
        Self {
            first: game.state().clone(),
            catalog: Arc::clone(game.catalog()),
            kept,
            verdicts: Vec::new(),
            verdict_numbers: HashMap::new(),
            verdict: Verdict::default(),
            keys: Vec::new(),
            key_numbers: BTreeMap::new(),
            rngs: Vec::new(),
            rng_numbers: HashMap::new(),
            bytes: 0,
        }
    }

    /// About how much memory its tables take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether a random number was drawn on the way to `state`.
    pub fn has_drawn(&self, state: &State) -> bool {
        state.rng != self.first.rng
    }

    /// Whether the rules have changed the move limit on the way to `state`.
    pub fn has_new_limit(&self, state: &State) -> bool {
        state.counters.extra_moves != self.first.counters.extra_moves
    }

    /// How the board of a `packed` position differs from the first.
    pub fn cell_changes(packed: &[u8]) -> &[CellChange] {
        split_board(packed).0
    }

    /// Replaces the contents of `out` with `state`.
    pub fn pack(&mut self, state: &State, out: &mut Vec<u8>) {
        let State {
            board,
            rng,
            counters,
            tally,
            goals,
            legal,
            memory: _,
            // These are the same in every position of a game that goes on.
            move_limit: _,
            time_limit: _,
            status: _,
            ending: _,
            reads: _,
        } = state;
        out.clear();
        out.extend([0, 0]);
        write_board(board, &self.first.board, out);
        let changes = ((out.len() - 2) / size_of::<CellChange>()) as u16;
        out[..2].copy_from_slice(&changes.to_le_bytes());
        write_index(self.verdict_number(goals, legal), out);
        if *rng != self.first.rng {
            write_index(RNG, out);
            write_index(self.rng_number(rng), out);
        }
        let at_first = counter_list(&self.first.counters);
        for (index, (count, number)) in counter_list(counters).into_iter().enumerate() {
            if number != at_first[index].1 && self.kept.contains(count) {
                write_index(COUNTER + index, out);
                write_signed(number, out);
            }
        }
        if *tally != self.first.tally {
            let pairs = tally_list(tally).zip(tally_list(&self.first.tally));
            for (index, (&number, _)) in pairs.enumerate().filter(|(_, (a, b))| a != b) {
                write_index(COLLECTED + index, out);
                write_number(number.into(), out);
            }
        }
        self.write_memory(state, out);
    }

    /// Puts `game` in the position that this packer has written as `packed`.
    pub fn unpack(&self, packed: &[u8], game: &mut Game) {
        game.restore(&self.first);
        let (changes, mut rest) = split_board(packed);
        let (table, rest) = (&mut game.table, &mut rest);
        read_board(changes, &mut table.state.board);
        let (goals, legal) = &*self.verdicts[read_index(rest)];
        table.state.goals.clone_from(goals);
        table.state.legal.clone_from(legal);
        while !rest.is_empty() {
            let state = &mut table.state;
            match read_index(rest) {
                RNG => state.rng.clone_from(&self.rngs[read_index(rest)]),
                entry @ COUNTER..COLLECTED => {
                    set_counter(&mut state.counters, entry - COUNTER, read_signed(rest));
                }
                entry @ COLLECTED..MEMORY => {
                    let (tally, number) = (&mut state.tally, read_number(rest) as u32);
                    let all = tally.colors.iter_mut().chain(&mut tally.pieces);
                    if let Some(count) = all.chain(&mut tally.layers).nth(entry - COLLECTED) {
                        *count = number;
                    }
                }
                entry => table.remember(&self.keys[entry - MEMORY], read_value(rest)),
            }
        }
    }

    /// Writes each key whose value differs from the first position's, then each that is gone.
    fn write_memory(&mut self, state: &State, out: &mut Vec<u8>) {
        let (ignored, first) = (&self.catalog.ignored_by_bots, &self.first);
        let changed = (state.memory())
            .filter(|&(key, value)| first.recall(key) != Some(value))
            .map(|(key, value)| (key, Some(value)));
        let gone = (first.memory())
            .filter(|(key, _)| state.recall(key).is_none())
            .map(|(key, _)| (key, None));
        for (key, value) in changed.chain(gone) {
            if ignored.iter().any(|other| **other == *key) {
                continue;
            }
            let number = self.key_numbers.get(key).copied().unwrap_or_else(|| {
                let key: Arc<str> = key.into();
                self.bytes += 96 + key.len();
                self.keys.push(Arc::clone(&key));
                self.key_numbers.insert(key, self.keys.len() - 1);
                self.keys.len() - 1
            });
            write_index(MEMORY + number, out);
            write_value(value, out);
        }
    }

    fn verdict_number(&mut self, goals: &[Progress], legal: &Moves) -> usize {
        goals.clone_into(&mut self.verdict.0);
        self.verdict.1.clone_from(legal);
        if let Some(&number) = self.verdict_numbers.get(&self.verdict) {
            return number;
        }
        self.bytes += 128 + size_of::<Verdict>() + size_of_val(goals);
        self.bytes += legal.len() * size_of::<Move>();
        let verdict = Arc::new(self.verdict.clone());
        self.verdicts.push(Arc::clone(&verdict));
        (self.verdict_numbers).insert(verdict, self.verdicts.len() - 1);
        self.verdicts.len() - 1
    }

    fn rng_number(&mut self, rng: &Rng) -> usize {
        let mut copy = rng.clone();
        let draws = [(); 4].map(|()| copy.next_u64());
        *self.rng_numbers.entry(draws).or_insert_with(|| {
            self.bytes += 128;
            self.rngs.push(rng.clone());
            self.rngs.len() - 1
        })
    }
}

fn split_board(packed: &[u8]) -> (&[CellChange], &[u8]) {
    let count = usize::from(u16::from_le_bytes([packed[0], packed[1]]));
    let (changes, rest) = packed[2..].split_at(count * size_of::<CellChange>());
    (changes.as_chunks().0, rest)
}

fn write_board(board: &Board, first: &Board, out: &mut Vec<u8>) {
    for cell in board.pieces_unlike(first) {
        let (color, kind, value) = board.piece(cell).map_or((0, 0, 0), |piece| {
            (Color::to_byte(piece.color), piece.kind.0, piece.value)
        });
        out.extend([cell.index() as u8, color, kind, value]);
    }
    if board.has_layers_of(first) {
        return;
    }
    for side in Side::ALL {
        for cell in board.layered(side) | first.layered(side) {
            if board.layers(side, cell).eq(first.layers(side, cell)) {
                continue;
            }
            let (index, bottom) = (cell.index() as u8, LAYER + side as u8);
            if board.layer(side, cell).is_none() {
                out.extend([index, bottom, 0, 0]);
            }
            for (place, layer) in (0..).zip(board.layers(side, cell)) {
                out.extend([index, bottom + 2 * place, layer.kind.0, layer.hp]);
            }
        }
    }
}

fn read_board(changes: &[CellChange], board: &mut Board) {
    let mut stack = SmallVec::<[Layer; 4]>::new();
    for &[index, what, kind, number] in changes {
        let cell = Cell::from_index(index);
        let Some(layer) = what.checked_sub(LAYER) else {
            let piece = Piece {
                kind: Kind(kind),
                color: Color::from_byte(what),
                value: number,
            };
            board.set_piece(cell, (kind != 0).then_some(piece));
            continue;
        };
        stack.truncate(usize::from(layer / 2));
        stack.push(Layer {
            kind: LayerKind(kind),
            hp: number,
        });
        board.set_layers(Side::ALL[usize::from(layer % 2)], cell, &stack);
    }
}

/// Each number, with the count that must be kept for it to be written.
fn counter_list(counters: &Counters) -> [(Counts, i64); COLLECTED - COUNTER] {
    let Counters {
        score,
        opponent_score,
        moves_used,
        extra_moves,
        elapsed_ms,
        extra_ms,
        shuffles,
        tutorial_step,
        closed: _,
    } = *counters;
    [
        (Counts::SCORE, score),
        (Counts::SCORE, opponent_score),
        (Counts::MOVES, moves_used.into()),
        (Counts::MOVES, extra_moves),
        (Counts::TIME, elapsed_ms as i64),
        (Counts::TIME, extra_ms),
        (Counts::NONE, shuffles.into()),
        (Counts::NONE, tutorial_step.into()),
    ]
}

fn set_counter(counters: &mut Counters, index: usize, number: i64) {
    match index {
        0 => counters.score = number,
        1 => counters.opponent_score = number,
        2 => counters.moves_used = number as u32,
        3 => counters.extra_moves = number,
        4 => counters.elapsed_ms = number as u64,
        5 => counters.extra_ms = number,
        6 => counters.shuffles = number as u32,
        _ => counters.tutorial_step = number as u32,
    }
}

fn tally_list(tally: &Collected) -> impl Iterator<Item = &u32> {
    let Collected {
        colors,
        pieces,
        layers,
    } = tally;
    colors.iter().chain(pieces).chain(layers)
}

fn write_value(value: Option<&Value>, out: &mut Vec<u8>) {
    match value {
        None => out.push(0),
        Some(&Value::Bool(flag)) => out.push(1 + u8::from(flag)),
        Some(&Value::Int(number)) => {
            out.push(3);
            write_signed(number, out);
        }
        Some(Value::Float(number)) => {
            out.push(4);
            write_number(number.to_bits(), out);
        }
        Some(Value::Text(text)) => {
            out.push(5);
            write_text(text, out);
        }
        Some(Value::List(items)) => {
            out.push(6);
            items.iter().for_each(|item| write_value(Some(item), out));
            write_value(None, out);
        }
        Some(Value::Map(entries)) => {
            out.push(7);
            for (name, item) in entries {
                write_value(Some(item), out);
                write_text(name, out);
            }
            write_value(None, out);
        }
    }
}

fn read_value(bytes: &mut &[u8]) -> Option<Value> {
    let entry = |bytes: &mut &[u8]| read_value(bytes).map(|item| (read_text(bytes), item));
    Some(match read_number(bytes) {
        0 => return None,
        flag @ 1..=2 => Value::Bool(flag == 2),
        3 => Value::Int(read_signed(bytes)),
        4 => Value::Float(f64::from_bits(read_number(bytes))),
        5 => Value::Text(read_text(bytes)),
        6 => Value::List(std::iter::from_fn(|| read_value(bytes)).collect()),
        _ => Value::Map(std::iter::from_fn(|| entry(bytes)).collect()),
    })
}

fn write_text(text: &str, out: &mut Vec<u8>) {
    write_index(text.len(), out);
    out.extend(text.as_bytes());
}

fn read_text(bytes: &mut &[u8]) -> String {
    let length = read_index(bytes);
    String::from_utf8_lossy(bytes.split_off(..length).unwrap_or_default()).into_owned()
}

/// Seven bits to a byte, lowest first. The eighth says that more follow.
fn write_number(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn read_number(bytes: &mut &[u8]) -> u64 {
    let (mut number, mut shift) = (0, 0);
    while let Some(&byte) = bytes.split_off_first() {
        number |= u64::from(byte & 0x7f) << shift;
        shift += 7;
        if byte < 0x80 {
            break;
        }
    }
    number
}

fn write_index(index: usize, out: &mut Vec<u8>) {
    write_number(index as u64, out);
}

fn read_index(bytes: &mut &[u8]) -> usize {
    read_number(bytes) as usize
}

/// With the sign in the lowest bit, so that small numbers of either sign are short.
fn write_signed(number: i64, out: &mut Vec<u8>) {
    write_number((number << 1 ^ number >> 63) as u64, out);
}

fn read_signed(bytes: &mut &[u8]) -> i64 {
    let number = read_number(bytes);
    (number >> 1) as i64 ^ -((number & 1) as i64)
}
