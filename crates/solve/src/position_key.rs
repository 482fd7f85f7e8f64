//! Telling positions apart.

use std::hash::{BuildHasher, Hash, Hasher};

use gridfall_core::{Game, Value};
use rustc_hash::{FxBuildHasher, FxHasher};

use crate::pace::is_real_time;

/// A hash of what the player can know of the position, apart from its counts: the board, what is
/// remembered and no secret, and the time if there are timers.
pub(crate) fn visible_key(game: &Game) -> u64 {
    let (state, secrets) = (game.state(), &game.catalog().secrets);
    let mut hasher = FxHasher::default();
    state.board().hash(&mut hasher);
    for (name, value) in heeded_memory(game) {
        if secrets.iter().all(|secret| **secret != *name) {
            hash_entry(name, value, &mut hasher);
        }
    }
    if is_real_time(game) {
        state.elapsed().hash(&mut hasher);
    }
    hasher.finish()
}

/// A hash of the board alone. Where nothing is remembered, it is the [`visible_key`].
pub(crate) fn board_key(game: &Game) -> u64 {
    FxBuildHasher.hash_one(game.state().board())
}

/// The same for positions that have the same future, or as near as can be told.
pub(crate) fn full_key(game: &Game, with_memory: bool) -> u64 {
    let state = game.state();
    let mut hasher = FxHasher::default();
    (state.board(), state.moves_left()).hash(&mut hasher);
    for goal in state.goals() {
        goal.have.hash(&mut hasher);
    }
    for (name, value) in heeded_memory(game).take_while(|_| with_memory) {
        hash_entry(name, value, &mut hasher);
    }
    if is_real_time(game) {
        state.elapsed().hash(&mut hasher);
    }
    hasher.finish()
}

/// What is remembered, but for the keys that the rules tell bots to ignore.
fn heeded_memory(game: &Game) -> impl Iterator<Item = (&str, &Value)> {
    let ignored = &game.catalog().ignored_by_bots;
    (game.state().memory()).filter(move |(name, _)| ignored.iter().all(|key| **key != **name))
}

fn hash_entry(name: &str, value: &Value, hasher: &mut FxHasher) {
    name.hash(hasher);
    hash_value(value, hasher);
}

fn hash_value(value: &Value, hasher: &mut FxHasher) {
    match value {
        Value::Bool(flag) => flag.hash(hasher),
        Value::Int(number) => number.hash(hasher),
        Value::Float(number) => number.to_bits().hash(hasher),
        Value::Text(text) => text.hash(hasher),
        Value::List(items) => {
            items.len().hash(hasher);
            items.iter().for_each(|item| hash_value(item, hasher));
        }
        Value::Map(entries) => {
            for (name, value) in entries {
                hash_entry(name, value, hasher);
            }
        }
    }
}
