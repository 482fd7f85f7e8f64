//! Short ways for the usual cases of the functions that scripts call most. Each does what its
//! namesake in `api/` or in Rhai does. If it gives `None`, it has changed nothing, and the namesake
//! is borrowed. So a function needs no entry here in order to work.

use std::sync::Arc;

use gridfall_core::{Cell, CellSet, Piece, Table};

use super::{
    machine::{Arguments, Machine},
    value::{ARRAY, BOOL, CELLS, INT, MAP, TEXT, UNIT, Value},
};
use crate::{
    api::{self, clamp_offset},
    args::{Args, Field, PackedPiece, PieceField, WhichPiece},
    convert::{self, Thing},
    hooks::Access,
    request::{Change, Query, Target},
};

pub(super) type Native = fn(&mut Machine, &Arguments) -> Option<Value>;

/// The functions whose answers seldom come twice, or are more than the cache can hold.
pub(super) fn defeats_the_cache(name: &str) -> bool {
    "areas buried cells_of clearing color_at elapsed empty_cells get$cells get$hit_by get$pieces group \
     groups layer_at legal_swaps matches_after_rotate matches_after_swap matching_rotations movable \
     occupied piece_at score specials targeted time_left underlaid"
        .split(' ')
        .any(|other| other == name)
}

/// Names that no script can write, for `number in a..b` and `number in a..=b`.
pub(super) const IN_RANGE: [&str; 2] = ["in ..", "in ..="];

/// Another, for the [`case_value`] that the subject of a `switch` selects.
pub(super) const CASE_OF: &str = "case of";

/// Rhai keeps only the hash of each case of a `switch`.
pub(super) fn case_value(hash: u64) -> Value {
    Value(hash << 4)
}

fn case_of(machine: &mut Machine, arguments: &Arguments) -> Option<Value> {
    let subject = arguments[0];
    if !matches!(subject.tag(), INT | UNIT | BOOL | TEXT) {
        return (subject.tag() < ARRAY).then_some(Value::UNIT);
    }
    let [a, b, c, d] = rhai::config::hashing::get_hashing_seed().filter(|&seed| seed != [0; 4])?;
    let hasher = ahash::RandomState::with_seeds(a, b, c, d);
    Some(case_value(hasher.hash_one(machine.heap.export(subject)?)))
}

pub(super) fn find(name: &str, arguments: usize) -> Option<Native> {
    (of_values(name, arguments))
        .or_else(|| of_cells(name, arguments))
        .or_else(|| of_the_game(name, arguments))
        .or_else(|| of_changes(name, arguments))
}

fn of_values(name: &str, arguments: usize) -> Option<Native> {
    Some(match (name, arguments) {
        ("!", 1) => |_, a| Some(Value::bool(!a[0].as_bool()?)),
        ("-", 1) => |_, a| Value::int(-a[0].as_int()?),
        ("abs", 1) => |_, a| Value::int(a[0].as_int()?.abs()),
        ("min", 2) => |_, a| Value::int(a[0].as_int()?.min(a[1].as_int()?)),
        ("max", 2) => |_, a| Value::int(a[0].as_int()?.max(a[1].as_int()?)),
        (CASE_OF, 1) => case_of,
        ("in ..", 3) => |_, a| {
            let range = a[0].as_int()?..a[1].as_int()?;
            Some(Value::bool(range.contains(&a[2].as_int()?)))
        },
        ("in ..=", 3) => |_, a| {
            let range = a[0].as_int()?..=a[1].as_int()?;
            Some(Value::bool(range.contains(&a[2].as_int()?)))
        },
        ("len" | "get$len", 1) => |m, a| match a[0].tag() {
            ARRAY => Value::int(a[0].len() as i64),
            _ => Value::int(m.heap.set(a[0])?.len() as i64),
        },
        ("is_empty" | "get$is_empty", 1) => |m, a| match a[0].tag() {
            ARRAY => Some(Value::bool(a[0].len() == 0)),
            _ => Some(Value::bool(m.heap.set(a[0])?.is_empty())),
        },
        ("index_of", 2) => |m, a| {
            (a[1].tag() < TEXT).then_some(())?;
            m.heap.made += m.heap.array(a[0])?.len() / 4;
            let found = m.heap.array(a[0])?.iter().position(|&item| item == a[1]);
            Value::int(found.map_or(-1, |index| index as i64))
        },
        ("contains", 2) => |m, a| m.contains(a[0], a[1]).map(Value::bool),
        _ => return None,
    })
}

fn of_cells(name: &str, arguments: usize) -> Option<Native> {
    Some(match (name, arguments) {
        ("cell", 2) => |m, a| m.existing(Cell::at(a[0].as_int()?, a[1].as_int()?)),
        ("get$x", 1) => |_, a| Some(Value::small(a[0].as_cell()?.x())),
        ("get$y", 1) => |_, a| Some(Value::small(a[0].as_cell()?.y())),
        ("offset", 3) => |m, a| m.existing(a[0].as_cell()?.offset(offset(a[1])?, offset(a[2])?)),
        ("neighbor", 2) => |m, a| {
            let direction = m.heap.text(a[1])?.direction?;
            if a[0] == Value::UNIT {
                return Some(Value::UNIT);
            }
            let (cell, terrain) = (a[0].as_cell()?, m.table.terrain());
            m.existing((cell.step(direction)).filter(|&next| !terrain.has_wall(cell, next)))
        },
        ("distance", 2) => |_, a| Some(Value::small(a[0].as_cell()?.distance(a[1].as_cell()?))),
        ("width", 0) => |m, _| Some(Value::small(m.table.board().width())),
        ("height", 0) => |m, _| Some(Value::small(m.table.board().height())),
        ("all_cells", 0) => |m, _| m.set(m.table.board().cells()),
        ("no_cells", 0) => |m, _| m.set(CellSet::EMPTY),
        ("to_cells", 1) => |m, a| m.heap.cells(a[0]).and_then(|cells| m.set(cells)),
        ("row", 1) => |m, a| m.rectangle(0, a[0].as_int()?, 15, a[0].as_int()?),
        ("column", 1) => |m, a| m.rectangle(a[0].as_int()?, 0, a[0].as_int()?, 15),
        ("rectangle", 4) => |m, a| {
            let [left, top, right, bottom] = a.map(Value::as_int);
            m.rectangle(left?, top?, right?, bottom?)
        },
        ("square", 2) => |m, a| {
            let (middle, reach) = (a[0].as_cell()?, i64::from(offset(a[1])?));
            let (x, y) = (i64::from(middle.x()), i64::from(middle.y()));
            m.rectangle(x - reach, y - reach, x + reach, y + reach)
        },
        ("neighbors", 1) => |m, a| m.heap.cells(a[0]).and_then(|it| m.on_board(it.neighbors())),
        ("open_neighbors", 1) => |m, a| {
            let cells = m.heap.cells(a[0])?;
            m.on_board(m.table.terrain().neighbors(cells))
        },
        ("shifted", 3) => |m, a| {
            let cells = m.heap.cells(a[0])?;
            m.on_board(cells.shifted(offset(a[1])?, offset(a[2])?))
        },
        ("first", 1) => |m, a| Some(Value::cell_or_unit(m.heap.set(a[0])?.first())),
        ("to_array", 1) => |m, a| m.cell_array(a[0]),
        _ => return None,
    })
}

fn of_the_game(name: &str, arguments: usize) -> Option<Native> {
    Some(match (name, arguments) {
        ("param", 2) => |m, a| {
            m.heap.made += m.program.params.len();
            let (name, mut given) = (&m.heap.text(a[0])?.letters, m.program.params.keys());
            (!given.any(|key| key.eq_ignore_ascii_case(name))).then_some(a[1])
        },
        ("get$first", 1) => |m, a| m.of_pair(a[0], WhichPiece::First),
        ("get$second", 1) => |m, a| m.of_pair(a[0], WhichPiece::Second),
        ("score", 0) => |m, _| m.ask(Query::Score),
        ("moves_used", 0) => |m, _| m.ask(Query::MovesUsed),
        ("elapsed", 0) => |m, _| m.ask(Query::Elapsed),
        ("seed", 0) => |m, _| m.ask(Query::Seed),
        ("count", 1) => |m, a| m.ask(Query::Count(m.thing(a[0])?)),
        ("collected", 1) => |m, a| m.ask(Query::Collected(m.thing(a[0])?)),
        ("recall", 2) => |m, a| m.recall(a[0], a[1]),
        ("piece_at", 1) => |m, a| match a[0] {
            Value::UNIT => Some(Value::UNIT),
            cell => {
                let cell = cell.as_cell()?;
                let found = |piece| Value::piece(cell, PackedPiece::piece(piece));
                Some(m.table.board().piece(cell).map_or(Value::UNIT, found))
            }
        },
        ("color_at", 1) => |m, a| match m.table.board().color(a[0].as_cell()?) {
            Some(color) => m.program.code.names.colors[color.index()],
            None => Some(Value::UNIT),
        },
        ("get$cell", 1) => |m, a| {
            let index = m.piece_field(a[0], PieceField::Cell)?;
            Some(Value::cell(Cell::from_index(index as u8)))
        },
        ("get$number" | "get$hp", 1) => |m, a| Value::int(m.piece_field(a[0], PieceField::Value)?),
        ("get$name", 1) => |m, a| {
            let kind = m.piece_field(a[0], PieceField::Kind)?;
            *m.program.code.names.pieces.get(kind as usize)?
        },
        ("get$color", 1) => |m, a| match m.piece_field(a[0], PieceField::Color)? {
            ..0 => Some(Value::UNIT),
            color => *m.program.code.names.colors.get(color as usize)?,
        },
        ("cells_of", 1) => |m, a| m.set(m.thing(a[0])?.cells(m.table.board())),
        ("occupied", 0) => |m, _| m.set(m.table.board().occupied()),
        ("empty_cells", 0) => |m, _| m.set(m.table.board().cells() - m.table.board().occupied()),
        ("specials", 0) => |m, _| m.set(m.table.pieces_where(|of| of.special)),
        ("movable", 0) => |m, _| m.set(m.table.movable()),
        ("clearing", 0) => |m, _| m.set(m.table.doomed()),
        ("targeted", 0) => |m, _| m.set(m.table.targeted()),
        ("group", 1) => |m, a| m.set(m.table.board().group(a[0].as_cell()?)),
        ("groups", 0) => |m, _| {
            let groups = m.table.board().groups().map(|it| m.heap.new_set(it));
            let groups: Vec<_> = groups.collect();
            m.heap.new_list(ARRAY, groups)
        },
        ("matches_after_swap", 2) => |m, a| {
            let (a, b) = (a[0].as_cell()?, a[1].as_cell()?);
            m.matches_after(&[(a, b), (b, a)])
        },
        ("matches_after_rotate", 2) => |m, a| {
            let moves = m.rotation(a[0], a[1].as_int()?)?;
            m.matches_after(&moves)
        },
        ("matching_rotations", 1) => |m, a| {
            let [cells, _] = &mut *m.cell_lists;
            m.heap.distinct_cells(a[0], cells)?;
            m.used.operations += (cells.len() * cells.len()) as u64;
            let steps = m.table.matching_rotations(cells);
            m.heap.new_list(ARRAY, steps.into_iter().map(Value::small))
        },
        _ => return None,
    })
}

fn of_changes(name: &str, arguments: usize) -> Option<Native> {
    Some(match (name, arguments) {
        ("random", 1) => |m, a| {
            let bound = usize::try_from(a[0].as_int()?).ok()?;
            Value::int(m.random(bound)? as i64)
        },
        ("pick", 1) => |m, a| {
            let count = match a[0].tag() {
                ARRAY => a[0].len(),
                _ => m.heap.set(a[0])?.len(),
            };
            if count == 0 {
                return Some(Value::UNIT);
            }
            let index = m.random(count)?;
            m.index(a[0], Value::int(index as i64)?)
        },
        ("beat", 0) => |m, _| m.change(Change::Beat(0)),
        ("remember", 2) => |m, a| m.remember(a[0], a[1]),
        ("add_score", 1) => |m, a| m.change(Change::AddScore(a[0].as_int()?, None)),
        ("add_score", 2) => {
            |m, a| m.change(Change::AddScore(a[0].as_int()?, Some(a[1].as_cell()?)))
        }
        ("hit", 1) => |m, a| m.heap.cells(a[0]).and_then(|it| m.change(Change::Hit(it))),
        ("blast", 1) => |m, a| {
            let target = Target::Cells(m.heap.cells(a[0])?);
            m.change(Change::Blast {
                from: None,
                target,
                effect: None,
            })
        },
        ("put", 2) => |m, a| {
            let change = Change::Put(m.heap.cells(a[0])?, Some(m.piece(a[1])?));
            m.change(change)
        },
        ("erase", 1) => |m, a| {
            let change = Change::Put(m.heap.cells(a[0])?, None);
            m.change(change)
        },
        ("set_number", 2) => |m, a| {
            let number = u8::try_from(a[1].as_int()?).ok()?;
            m.change(Change::SetValue(a[0].as_cell()?, number))
        },
        ("rotate", 2) => |m, a| {
            let moves = m.rotation(a[0], a[1].as_int()?)?;
            m.change(Change::Rearrange(moves))
        },
        ("move_pieces", 2) => |m, a| {
            let [from, to] = &mut *m.cell_lists;
            m.heap.distinct_cells(a[0], from)?;
            m.heap.distinct_cells(a[1], to)?;
            (from.len() == to.len()).then_some(())?;
            let moves = from.iter().copied().zip(to.iter().copied());
            let moves: Vec<_> = moves.filter(|(from, to)| from != to).collect();
            match moves.is_empty() {
                true => Some(Value::UNIT),
                false => m.change(Change::Rearrange(moves)),
            }
        },
        _ => return None,
    })
}

fn offset(value: Value) -> Option<i32> {
    value.as_int().map(clamp_offset)
}

impl Machine<'_> {
    #[inline(always)]
    fn set(&mut self, cells: CellSet) -> Option<Value> {
        Some(self.heap.new_set(cells))
    }

    #[inline(always)]
    fn on_board(&mut self, cells: CellSet) -> Option<Value> {
        self.set(cells & self.table.board().cells())
    }

    fn rectangle(&mut self, left: i64, top: i64, right: i64, bottom: i64) -> Option<Value> {
        self.on_board(CellSet::rectangle(left, top, right, bottom))
    }

    #[inline(always)]
    fn existing(&self, cell: Option<Cell>) -> Option<Value> {
        let board = self.table.board().cells();
        Some(Value::cell_or_unit(cell.filter(|&it| board.contains(it))))
    }

    #[inline(always)]
    fn thing(&self, name: Value) -> Option<Thing> {
        self.heap.text(name)?.thing
    }

    #[inline(always)]
    fn ask(&self, query: Query) -> Option<Value> {
        Value::int(query.answer(self.table))
    }

    fn contains(&mut self, all: Value, one: Value) -> Option<bool> {
        match all.tag() {
            CELLS if one == Value::UNIT => Some(false),
            CELLS => Some(self.heap.set(all)?.contains(one.as_cell()?)),
            ARRAY if one.tag() <= TEXT => {
                self.heap.made += all.len() / 4;
                Some(self.heap.array(all)?.contains(&one))
            }
            MAP if one.tag() == TEXT => Some(self.heap.place(all, one).is_some()),
            _ => None,
        }
    }

    #[inline(always)]
    fn piece_field(&self, piece: Value, field: PieceField) -> Option<i64> {
        if let Some((cell, packed)) = piece.as_piece() {
            return Some(packed.field(cell, field));
        }
        let field = Field::of_piece(piece.as_own_piece()?, field);
        Some(self.args.fields()[field as usize].into())
    }

    fn of_pair(&self, pair: Value, which: WhichPiece) -> Option<Value> {
        (pair == Value::ARGUMENT && matches!(self.args, Args::Pair(_)))
            .then(|| Value::own_piece(which))
    }

    fn piece(&mut self, token: Value) -> Option<Piece> {
        let text = self.heap.text_mut(token)?;
        if text.piece.is_none() {
            text.piece = self.program.catalog.parse_piece(&text.letters).ok();
        }
        text.piece
    }

    fn random(&mut self, bound: usize) -> Option<usize> {
        (bound > 0).then_some(())?;
        self.prepare_to_change(Access::Remember)?;
        Some(self.table.rng().below(bound))
    }

    fn rotation(&mut self, cells: Value, steps: i64) -> Option<Vec<(Cell, Cell)>> {
        let [list, _] = &mut *self.cell_lists;
        self.heap.distinct_cells(cells, list)?;
        Some(api::rotation_of(list, steps))
    }

    fn matches_after(&mut self, moves: &[(Cell, Cell)]) -> Option<Value> {
        self.used.operations += 8;
        self.set(api::matched_after(self.table, moves))
    }

    fn recall(&mut self, key: Value, fallback: Value) -> Option<Value> {
        let (table, text): (&Table, _) = (self.table, self.heap.text(key)?);
        (!text.is_secret || self.access() > Access::Public).then_some(())?;
        let Some(kept) = table.state().recall_shared(&text.letters) else {
            return Some(fallback);
        };
        if let Some(number) = kept.as_int() {
            return Value::int(number);
        }
        let (value, made) = match &text.recalled {
            Some((last, value, made)) if Arc::ptr_eq(last, kept) => (*value, *made),
            _ => {
                let before = std::mem::take(&mut self.heap.made);
                let value = (self.heap).import(&convert::to_dynamic(kept), &self.program.catalog);
                let made = std::mem::replace(&mut self.heap.made, before);
                self.heap.text_mut(key)?.recalled = Some((Arc::clone(kept), value?, made));
                self.heap.text_bytes += convert::stored_bytes(kept) as usize;
                self.heap.keep();
                (value?, made)
            }
        };
        self.heap.made += made;
        Some(value)
    }

    fn remember(&mut self, key: Value, value: Value) -> Option<Value> {
        let key = Arc::clone(&self.heap.text(key)?.letters);
        self.heap.made += value.weight();
        let value = convert::optional(&self.heap.export(value)?, convert::to_value).ok()?;
        if let Some(bytes) = value
            .as_ref()
            .map(convert::stored_bytes)
            .filter(|&it| it > 0)
        {
            let (work, fits) = api::room_to_remember(self.table, &key, bytes);
            fits.then_some(())?;
            self.used.work += work;
            self.heap.made += (work / 64) as usize;
        }
        self.change(Change::Remember(key, value))
    }
}
