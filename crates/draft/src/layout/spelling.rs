//! Choosing the word that stands for a token on a written board.

use gridfall_core::Color;

use super::{Layout, Spot};
use crate::Offer;

/// A board's words, row by row, and the names that the legend must gain for them.
pub(super) struct Spelt {
    pub(super) rows: Vec<Vec<String>>,
    pub(super) new_names: Vec<(String, String)>,
}

/// A cell keeps its word until it is painted over. A new token is written by the legend's name
/// for it, or else in full. The legend grows only where it has taken a word that is needed, as one
/// does that makes `#` a wall.
pub(super) fn spell(layout: &Layout, legend: &[(String, String)], offer: &Offer) -> Spelt {
    let mut names = legend.to_vec();
    // A board may tell `b` from `B` only while it has both.
    let is_used = |name: &str| {
        let mut words = layout.spots.iter().filter_map(|spot| spot.word.as_deref());
        words.any(|word| word.split('+').any(|part| part == name))
    };
    let is_unclear = |part: &str| {
        let mut alike = legend.iter().filter(|(name, _)| is_alike(name, part));
        Color::parse(part).is_some() && alike.any(|(name, _)| name != part && !is_used(name))
    };
    let mut word = |spot: &Spot| {
        if let Some(word) = spot
            .word
            .as_ref()
            .filter(|it| !it.split('+').any(is_unclear))
        {
            return word.clone();
        }
        let named = |(_, token): &&(String, String)| offer.is_same_token(token, &spot.token);
        match names.iter().find(named) {
            Some((name, _)) => name.clone(),
            None => {
                let parts = spot.token.split('+').map(|part| in_full(part, &mut names));
                parts.collect::<Vec<_>>().join("+")
            }
        }
    };
    let rows = layout.spots.chunks(layout.width.into());
    Spelt {
        rows: rows
            .map(|row| row.iter().map(&mut word).collect())
            .collect(),
        new_names: names.split_off(legend.len()),
    }
}

fn is_alike(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

/// A word that means `part` although the legend has `names`, to which it may add one.
fn in_full(part: &str, names: &mut Vec<(String, String)>) -> String {
    let is_free = |word: &str| names.iter().all(|(name, _)| !is_alike(name, word));
    let spellings = [Some(part), Color::parse(part).map(Color::name)];
    if let Some(word) = spellings.into_iter().flatten().find(|word| is_free(word)) {
        return word.to_owned();
    }
    if let Some((name, _)) = names.iter().find(|(_, token)| token == part) {
        return name.clone();
    }
    let mut name = "_".to_owned();
    while !is_free(&name) {
        name.push('_');
    }
    names.push((name.clone(), part.to_owned()));
    name
}
