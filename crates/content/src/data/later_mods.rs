//! Stock mods that came after the first release.
//!
//! Users had their own mods, packs and levels by then, under any names. So a later stock mod must
//! neither mix with what has its name, nor take that name away.

use super::{Data, STOCK_FILES, mod_of, same_name, under};
use crate::mods::MAIN;

/// The stock mods of the first release, over which a user's folder is laid file by file.
/// This list never grows.
const FIRST_MODS: [&str; 16] = [
    "acorns",
    "blaze",
    "chain",
    "classic",
    "countdown",
    "crates",
    "finale",
    "homing",
    "jelly",
    "locks",
    "moss",
    "popstar",
    "samegame",
    "shift",
    "slide",
    "tiles",
];

/// Whether `name` is that of a stock mod which a user's own hides whole.
#[doc(hidden)]
pub fn is_later_mod(name: &str) -> bool {
    !FIRST_MODS.contains(&name.to_lowercase().as_str()) && is_stock_mod(name)
}

/// Whether a mod called `name` is built in, whatever the user has put in its place.
pub(crate) fn is_stock_mod(name: &str) -> bool {
    let folder = format!("scripts/{}", name.to_lowercase());
    under(&STOCK_FILES, &folder).next().is_some()
}

impl Data {
    /// The later stock mods for which the user has a main script.
    pub(super) fn hidden_mods(&self) -> Vec<&str> {
        let own = under(&self.user, "scripts").filter_map(|(key, _)| {
            let name = mod_of(key)?;
            let inside = key["scripts/".len()..].split_once('/');
            inside
                .is_none_or(|(_, path)| same_name(path, MAIN))
                .then_some(name)
        });
        own.filter(|name| is_later_mod(name)).collect()
    }

    /// Whether the stock file `key` is part of a mod that the user's own hides whole.
    #[doc(hidden)]
    pub fn hides_mod_of(&self, key: &str) -> bool {
        mod_of(key).is_some() && is_in_any(key, &self.hidden_mods())
    }

    /// Whether the level called `name` is a later stock mod's own.
    pub(crate) fn is_later_level(&self, name: &str) -> bool {
        self.named_level(name)
            .is_some_and(|(key, file)| file.is_stock() && mod_of(&key).is_some_and(is_later_mod))
    }
}

pub(super) fn is_in_any(key: &str, mods: &[&str]) -> bool {
    !mods.is_empty()
        && mod_of(key).is_some_and(|owner| mods.iter().any(|name| same_name(name, owner)))
}
