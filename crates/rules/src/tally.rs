//! What has happened in a game so far, which its position does not show.

use std::collections::BTreeMap;

use gridfall_core::{Catalog, Event};
use rhai::{Dynamic, Map};

const CLEARED: &str = "cleared";
const COMBO: &str = "combo";
const LARGEST_WAVE: &str = "largest_wave";

/// Counts of the player's own waves, by name. Saved games store these names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub BTreeMap<String, i64>);

impl Tally {
    /// Takes in the events of one move or wait.
    pub fn add(&mut self, events: &[Event], catalog: &Catalog) {
        let (mut is_opponents, mut in_wave) = (false, 0);
        for event in events {
            match event {
                Event::Turn { opponent } => is_opponents = *opponent,
                _ if is_opponents => {}
                Event::Wave { combo } => {
                    in_wave = 0;
                    self.raise(COMBO, (*combo).into());
                }
                Event::Cleared { .. } => {
                    in_wave += 1;
                    self.raise(CLEARED, self.get(CLEARED).saturating_add(1));
                    self.raise(LARGEST_WAVE, in_wave);
                }
                Event::Created { piece, .. } => {
                    let key = made(&catalog.piece(piece.kind).name);
                    self.raise(&key, self.get(&key).saturating_add(1));
                }
                _ => {}
            }
        }
    }

    fn get(&self, key: &str) -> i64 {
        self.0.get(key).copied().unwrap_or_default()
    }

    fn raise(&mut self, key: &str, to: i64) {
        if to > self.get(key) {
            self.0.insert(key.to_owned(), to);
        }
    }

    /// The counts as scripts see them.
    pub(crate) fn to_map(&self, catalog: &Catalog) -> Map {
        let of_piece = |name: &str| (name.into(), self.get(&made(name)).into());
        let pieces: Map = catalog.pieces().map(|(_, of)| of_piece(&of.name)).collect();
        let counts = [CLEARED, COMBO, LARGEST_WAVE].map(|key| (key.into(), self.get(key).into()));
        let pieces = ("made".into(), Dynamic::from(pieces));
        counts.into_iter().chain([pieces]).collect()
    }
}

fn made(piece: &str) -> String {
    format!("made.{piece}")
}
