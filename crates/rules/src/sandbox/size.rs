//! How large a script's value is, and so what it costs to keep, copy or look through.

use gridfall_core::{Cell, CellSet, Fault};
use rhai::{Array, Blob, Dynamic, FnPtr, Identifier, ImmutableString, Map};

use super::{Stop, memory, stop};
use crate::errors::ScriptResult;

/// Rhai copies, compares, prints and drops values by recursion, so their depth is limited.
pub(crate) const MAX_NESTING: usize = 2_000;
/// More than any value within Rhai's own limits. Those miss curried arguments and map keys.
pub(crate) const MAX_VALUE_BYTES: u64 = 8 << 20;

// Bytes, rounded up from what a 64-bit machine takes, and the same on every machine.
const ITEM: u64 = 16;
const BLOCK: u64 = 48;
const MAP_ENTRY: u64 = 88;
/// A map sets aside room for eleven entries with its first.
pub(super) const MAP_NODE: u64 = 480;

/// The size of a value, without the variables that its closures have captured.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    /// Array items, map entries and curried arguments, at every depth.
    pub(super) items: u64,
    /// Separate allocations.
    blocks: u64,
    /// The bytes of its texts, keys and blobs.
    pub(super) text: u64,
    pub(crate) bytes: u64,
    /// It holds a function pointer that has captured variables or curried arguments.
    pub(super) has_captures: bool,
}

/// Whether `value` owns no memory. Asking a captured variable for its type would lock it.
#[inline(always)]
pub(super) fn is_scalar(value: &Dynamic) -> bool {
    !value.is_shared()
        && (value.is_int()
            || value.is_unit()
            || value.is_bool()
            || value.is_float()
            || value.is_char())
}

impl Size {
    /// Measures `value`. If it is a captured variable, nobody may be holding its lock.
    #[inline]
    pub(crate) fn of(value: &Dynamic) -> ScriptResult<Self> {
        let mut size = Self::default();
        if !value.is_shared() {
            size.add(value)?;
        } else if let Some(inner) = value.read_lock::<Dynamic>() {
            size.add(&inner)?;
        }
        Ok(size)
    }

    /// Adds `value`, unless it is a captured variable.
    #[inline]
    pub(super) fn add(&mut self, value: &Dynamic) -> ScriptResult<()> {
        self.add_at(value, 0)
    }

    #[inline(always)]
    fn add_at(&mut self, value: &Dynamic, depth: usize) -> ScriptResult<()> {
        if is_scalar(value) || value.is_shared() {
            Ok(())
        } else if value.is_variant() {
            self.add_rust_value(value);
            Ok(())
        } else {
            self.add_collection(value, depth)
        }
    }

    fn add_rust_value(&mut self, value: &Dynamic) {
        self.add_blocks(2);
        let id = value.type_id();
        if id == std::any::TypeId::of::<Cell>() || id == std::any::TypeId::of::<CellSet>() {
            return;
        }
        if let Some(fault) = value.read_lock::<Fault>() {
            self.add_blocks(4);
            self.add_text(fault.message().len() + fault.help().map_or(0, str::len));
        } else if value.type_name().ends_with("CharsStream") {
            // What `chars` gives is opaque, but no longer than the text that it came from.
            self.add_text(size_of::<char>() * memory::longest_text() as usize);
        }
    }

    fn add_collection(&mut self, value: &Dynamic, depth: usize) -> ScriptResult<()> {
        if depth > MAX_NESTING {
            return Err(stop(Stop::NestedTooDeep));
        }
        if let Some(text) = value.read_lock::<ImmutableString>() {
            memory::note_text(text.len());
            self.add_text(text.len());
            let capacity = AsRef::<Identifier>::as_ref(&*text).capacity();
            self.bytes += BLOCK + capacity.saturating_sub(text.len()) as u64;
        } else if let Some(array) = value.read_lock::<Array>() {
            self.add_items(array.len(), array.capacity() as u64 * ITEM);
            for item in array.iter() {
                self.add_at(item, depth + 1)?;
            }
        } else if let Some(map) = value.read_lock::<Map>() {
            self.add_items(map.len(), MAP_NODE + map.len() as u64 * MAP_ENTRY);
            // Walking or copying a tree is slower than the same for an array.
            self.items += 2 * map.len() as u64;
            for (key, item) in map.iter() {
                self.add_text(key.len());
                self.add_at(item, depth + 1)?;
            }
        } else if let Some(pointer) = value.read_lock::<FnPtr>() {
            let curried = pointer.curry();
            self.has_captures |= !curried.is_empty();
            self.add_items(curried.len(), BLOCK + 2 * curried.len() as u64 * ITEM);
            self.add_text(pointer.fn_name().len());
            for item in curried {
                self.add_at(item, depth + 1)?;
            }
        } else if let Some(blob) = value.read_lock::<Blob>() {
            self.add_blocks(2);
            self.text += blob.len() as u64;
            self.bytes += blob.capacity() as u64;
        }
        Ok(())
    }

    fn add_blocks(&mut self, blocks: u64) {
        self.blocks += blocks;
        self.bytes += blocks * BLOCK;
    }

    fn add_items(&mut self, items: usize, bytes: u64) {
        self.add_blocks(2);
        self.items += items as u64;
        self.bytes += bytes;
    }

    fn add_text(&mut self, bytes: usize) {
        self.text += bytes as u64;
        self.bytes += bytes as u64;
    }

    /// The work of looking through it: once to measure it, and once for Rhai's own size check.
    #[inline]
    pub(super) fn work_to_scan(self) -> u64 {
        3 * self.items + 2 * self.blocks + self.text / 16
    }

    /// The work of copying it, measuring the copy and dropping it again.
    #[inline]
    pub(super) fn work_to_copy(self) -> u64 {
        12 * self.items + 32 * self.blocks + self.text / 8
    }
}
