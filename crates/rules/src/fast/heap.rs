//! Where sets, arrays, maps and texts are kept. Nothing is freed until a call ends, and then all
//! that it made goes at once.

use std::{ops::Range, sync::Arc};

use gridfall_core::{Catalog, Cell, CellSet, Color, Direction, Piece};
use rhai::{Array, Dynamic, ImmutableString, Map};
use rustc_hash::FxHashMap;

use super::value::{ARRAY, BOOL, CELL, CELLS, INT, MAP, OWN_PIECE, PIECE, TEXT, UNIT, Value};
use crate::{args::PieceHandle, convert::Thing};

const LONGEST_TEXT: usize = 200;
/// Values that go to Rhai or come from it are nested no deeper.
const DEEPEST: usize = 8;

/// A text, with what it may name. Each is kept once, so equal texts are equal words.
#[derive(Clone, Debug)]
pub(super) struct Text {
    pub(super) letters: Arc<str>,
    pub(super) direction: Option<Direction>,
    pub(super) thing: Option<Thing>,
    pub(super) is_secret: bool,
    /// The piece that it is a token for, once that has been asked.
    pub(super) piece: Option<Piece>,
    /// What was last recalled under it as a key: as remembered, as a value, and what making it counted.
    pub(super) recalled: Option<(Arc<gridfall_core::Value>, Value, usize)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Heap {
    sets: Vec<CellSet>,
    items: Vec<Value>,
    texts: Vec<Text>,
    by_letters: FxHashMap<Arc<str>, Value>,
    /// How many of the sets and of the items outlast a call.
    kept: (usize, usize),
    /// The bytes that `texts` own.
    pub(super) text_bytes: usize,
    /// Counts the sets and items that the call in progress has made, whether they were new or not.
    pub(super) made: usize,
}

impl Heap {
    /// A copy that shares no counter with this one, so that threads do not write to the same.
    pub(super) fn unshared(&self) -> Self {
        let mut copy = self.clone();
        for text in &mut copy.texts {
            text.letters = Arc::from(&*text.letters);
        }
        copy
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.sets[..]) + size_of_val(&self.items[..]) + self.text_bytes
    }

    /// Has all that there is so far outlast the call.
    pub(super) fn keep(&mut self) {
        self.kept = (self.sets.len(), self.items.len());
    }

    #[inline]
    pub(super) fn begin_call(&mut self) {
        self.sets.truncate(self.kept.0);
        self.items.truncate(self.kept.1);
        self.made = 0;
    }

    #[inline]
    pub(super) fn new_set(&mut self, cells: CellSet) -> Value {
        self.made += 1;
        self.sets.push(cells);
        Value::new(CELLS, self.sets.len() - 1)
    }

    #[inline(always)]
    pub(super) fn set(&self, value: Value) -> Option<CellSet> {
        self.sets.get(value.contents_of(CELLS)?).copied()
    }

    #[inline(always)]
    pub(super) fn cell_or_set(&self, value: Value) -> Option<CellSet> {
        self.set(value).or_else(|| value.as_cell().map(CellSet::of))
    }

    #[inline(always)]
    fn part_of_cells(&self, value: Value) -> Option<CellSet> {
        (self.cell_or_set(value)).or((value == Value::UNIT).then_some(CellSet::EMPTY))
    }

    /// A cell, a set or an array of either, as a set. `()` is no cell.
    #[inline]
    pub(super) fn cells(&mut self, value: Value) -> Option<CellSet> {
        if value.tag() != ARRAY {
            return self.part_of_cells(value);
        }
        self.made += value.len() / 4;
        let mut parts = self.array(value)?.iter();
        parts.try_fold(CellSet::EMPTY, |all, &part| {
            Some(all | self.part_of_cells(part)?)
        })
    }

    /// The same in order, if no cell comes twice.
    #[inline]
    pub(super) fn distinct_cells(&mut self, value: Value, list: &mut Vec<Cell>) -> Option<()> {
        list.clear();
        if let Some(cell) = value.as_cell() {
            list.push(cell);
            return Some(());
        }
        let (one, mut seen) = ([value], CellSet::EMPTY);
        for &part in self.array(value).unwrap_or(&one) {
            let cells = self.part_of_cells(part)?;
            (seen & cells).is_empty().then_some(())?;
            seen |= cells;
            match part.as_cell() {
                Some(cell) => list.push(cell),
                None => list.extend(cells),
            }
        }
        self.made += value.weight() / 4;
        Some(())
    }

    #[inline(always)]
    pub(super) fn item(&self, place: usize) -> Option<Value> {
        self.items.get(place).copied()
    }

    #[inline(always)]
    fn places(value: Value) -> Range<usize> {
        value.contents()..value.contents() + value.len()
    }

    #[inline(always)]
    pub(super) fn array(&self, value: Value) -> Option<&[Value]> {
        value.contents_of(ARRAY)?;
        self.items.get(Self::places(value))
    }

    /// An array or a map of `items`.
    #[inline]
    pub(super) fn new_list(
        &mut self,
        tag: u64,
        items: impl IntoIterator<Item = Value>,
    ) -> Option<Value> {
        let (start, mut weight) = (self.items.len(), 0);
        for item in items {
            weight += 1 + item.weight();
            self.items.push(item.shared());
        }
        let len = self.items.len() - start;
        self.made += len;
        Value::stored(tag, start, len, weight)
    }

    /// The place of an array's item, or of a map's value.
    #[inline(always)]
    pub(super) fn place(&mut self, list: Value, key: Value) -> Option<usize> {
        if list.tag() == ARRAY {
            let (index, len) = (key.as_int()?, list.len() as i64);
            let index = if index < 0 { index + len } else { index };
            return (0..len)
                .contains(&index)
                .then(|| list.contents() + index as usize);
        }
        list.contents_of(MAP)?;
        self.made += list.len() / 16;
        let mut keys = Self::places(list).step_by(2);
        Some(keys.find(|&place| self.items[place] == key)? + 1)
    }

    /// Makes `list` the only one that refers to its items, with room for `more`.
    #[inline]
    fn own(&mut self, list: Value, more: usize) -> usize {
        let room = |len: usize| len.next_power_of_two().max(4);
        if list.is_owned() && list.len() + more <= room(list.len()) {
            return list.contents();
        }
        let (start, room) = (self.items.len(), room(list.len() + more));
        self.items.extend_from_within(Self::places(list));
        self.items.resize(start + room, Value::UNIT);
        self.made += room;
        start
    }

    #[inline]
    fn edited(list: Value, start: usize, len: usize, weight: usize) -> Option<Value> {
        let edited = Value::stored(list.tag(), start, len, weight)?;
        Some(if list.tag() == ARRAY {
            edited.owned()
        } else {
            edited
        })
    }

    /// `list`, which must be an array or a map, with `items` at its end.
    #[inline]
    pub(super) fn with_more(&mut self, list: Value, items: &[Value]) -> Option<Value> {
        let start = self.own(list, items.len());
        let mut weight = list.weight();
        for (place, item) in (start + list.len()..).zip(items) {
            self.items[place] = item.shared();
            weight += 1 + item.weight();
        }
        Self::edited(list, start, list.len() + items.len(), weight)
    }

    /// An array or a map with `item` at `key`.
    pub(super) fn with_item(&mut self, list: Value, key: Value, item: Value) -> Option<Value> {
        let Some(place) = self.place(list, key) else {
            (list.tag() == MAP && key.tag() == TEXT).then_some(())?;
            return self.with_more(list, &[key, item]);
        };
        let start = self.own(list, 0);
        let slot = &mut self.items[place - list.contents() + start];
        let weight = list.weight() + item.weight() - slot.weight();
        *slot = item.shared();
        Self::edited(list, start, list.len(), weight)
    }

    /// An array without its last item, and that item.
    pub(super) fn popped(&mut self, array: Value) -> Option<(Value, Value)> {
        let Some(&last) = self.array(array)?.last() else {
            return Some((array, Value::UNIT));
        };
        let weight = array.weight() - 1 - last.weight();
        let rest = Value::stored(ARRAY, array.contents(), array.len() - 1, weight)?;
        Some((if array.is_owned() { rest.owned() } else { rest }, last))
    }

    pub(super) fn reversed(&mut self, array: Value) -> Option<Value> {
        array.contents_of(ARRAY)?;
        let start = self.own(array, 0);
        self.made += array.len() / 4;
        self.items[start..start + array.len()].reverse();
        Self::edited(array, start, array.len(), array.weight())
    }

    #[inline(always)]
    pub(super) fn text(&self, value: Value) -> Option<&Text> {
        self.texts.get(value.contents_of(TEXT)?)
    }

    #[inline(always)]
    pub(super) fn text_mut(&mut self, value: Value) -> Option<&mut Text> {
        self.texts.get_mut(value.contents_of(TEXT)?)
    }

    pub(super) fn new_text(&mut self, letters: &str, catalog: &Catalog) -> Option<Value> {
        (letters.len() <= LONGEST_TEXT).then_some(())?;
        self.made += 8;
        if let Some(&known) = self.by_letters.get(letters) {
            return Some(known);
        }
        let value = Value::stored(TEXT, self.texts.len(), 0, letters.len() / 4)?;
        let letters = Arc::<str>::from(letters);
        self.text_bytes += 160 + 2 * letters.len();
        self.by_letters.insert(Arc::clone(&letters), value);
        self.texts.push(Text {
            direction: Direction::parse(&letters),
            thing: Thing::find(catalog, &letters),
            is_secret: catalog.secrets.contains(&letters),
            piece: None,
            recalled: None,
            letters,
        });
        Some(value)
    }

    /// One of Rhai's values, unless it has no form here.
    pub(super) fn import(&mut self, value: &Dynamic, catalog: &Catalog) -> Option<Value> {
        self.import_at(value, catalog, 0)
    }

    fn import_at(&mut self, value: &Dynamic, catalog: &Catalog, depth: usize) -> Option<Value> {
        self.made += 1;
        if value.is_shared() || depth > DEEPEST || self.made > super::MAX_MADE {
            None
        } else if let Ok(number) = value.as_int() {
            Value::int(number)
        } else if let Ok(is_true) = value.as_bool() {
            Some(Value::bool(is_true))
        } else if value.is_unit() {
            Some(Value::UNIT)
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            self.new_text(&text, catalog)
        } else if let Some(cell) = value.read_lock::<Cell>() {
            Some(Value::cell(*cell))
        } else if let Some(cells) = value.read_lock::<CellSet>() {
            Some(self.new_set(*cells))
        } else if let Some(piece) = value.read_lock::<PieceHandle>() {
            Some(match *piece {
                PieceHandle::Argument(which) => Value::own_piece(which),
                PieceHandle::Found(cell, packed) => Value::piece(cell, packed),
            })
        } else if let Some(array) = value.read_lock::<Array>() {
            let items = array
                .iter()
                .map(|it| self.import_at(it, catalog, depth + 1));
            let items = items.collect::<Option<Vec<_>>>()?;
            self.new_list(ARRAY, items)
        } else {
            let mut items = Vec::new();
            for (key, item) in value.read_lock::<Map>()?.iter() {
                items.push(self.new_text(key, catalog)?);
                items.push(self.import_at(item, catalog, depth + 1)?);
            }
            self.new_list(MAP, items)
        }
    }

    /// `value` as Rhai has it.
    #[inline]
    pub(super) fn export(&self, value: Value) -> Option<Dynamic> {
        self.export_at(value, 0)
    }

    fn export_at(&self, value: Value, depth: usize) -> Option<Dynamic> {
        Some(match value.tag() {
            INT => value.as_int()?.into(),
            UNIT => Dynamic::UNIT,
            BOOL => value.as_bool()?.into(),
            CELL => Dynamic::from(value.as_cell()?),
            TEXT => (&*self.text(value)?.letters).into(),
            CELLS => Dynamic::from(self.set(value)?),
            OWN_PIECE => Dynamic::from(PieceHandle::Argument(value.as_own_piece()?)),
            PIECE => {
                let (cell, packed) = value.as_piece()?;
                Dynamic::from(PieceHandle::Found(cell, packed))
            }
            ARRAY if depth < DEEPEST => {
                let mut array = Array::with_capacity(value.len());
                for &item in self.array(value)? {
                    array.push(self.export_at(item, depth + 1)?);
                }
                Dynamic::from_array(array)
            }
            MAP if depth < DEEPEST => {
                let entries = self.items[Self::places(value)].chunks(2).map(|entry| {
                    let key = &*self.text(entry[0])?.letters;
                    Some((key.into(), self.export_at(entry[1], depth + 1)?))
                });
                Dynamic::from_map(entries.collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }
}

/// The texts that the game answers with.
#[derive(Debug, Default)]
pub(super) struct Names {
    pub(super) directions: Vec<Option<Value>>,
    pub(super) colors: Vec<Option<Value>>,
    pub(super) pieces: Vec<Option<Value>>,
}

impl Names {
    pub(super) fn new(heap: &mut Heap, catalog: &Catalog) -> Self {
        let mut text = |name: &str| heap.new_text(name, catalog);
        Self {
            directions: Direction::ALL.map(|it| text(it.name())).into(),
            colors: Color::ALL.map(|it| text(it.name())).into(),
            pieces: catalog.pieces().map(|(_, of)| text(&of.name)).collect(),
        }
    }
}
