//! What the mods offer the generator, in their `generate.toml` files.

use std::ops::Range;

use gridfall_core::Mechanics;
use serde::Deserialize;

/// Each stock mod that has such a file, with its text.
const STOCK: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/blockers.rs"));

/// The mods and blockers that the levels of one mode are made from.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Materials {
    /// The mode's own mods.
    pub(super) rules: Vec<String>,
    pub(super) blockers: Vec<Blocker>,
}

/// A piece or layer that may be laid out on a board, with a goal to be rid of it.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blocker {
    /// The mod that declares it.
    #[serde(skip)]
    pub(super) owner: String,
    /// The modes whose levels may have it.
    pub modes: Vec<String>,
    /// A seed picks blockers by their places in a list, which is sorted by this.
    #[serde(default = "after_stock")]
    order: i64,
    /// The first word of the level's name.
    pub(super) adjective: String,
    pub(super) token: String,
    /// A token for the middle of the pattern.
    pub(super) heavy_token: Option<String>,
    /// The kind of its goal.
    pub goal: String,
    #[serde(default)]
    pub(super) placing: Placing,
    /// The rows at the top that it keeps out of, so that pieces can fall in.
    #[serde(default)]
    pub(super) headroom: u8,
}

/// How a blocker is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Placing {
    /// Over a symmetric pattern of many cells.
    #[default]
    Pattern,
    /// In two cells, high up.
    Pair,
}

fn after_stock() -> i64 {
    1000
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlockersFile {
    format: Option<toml::Spanned<u32>>,
    #[serde(default)]
    blockers: Vec<Blocker>,
}

impl Blocker {
    /// The file in a mod's folder that declares its blockers.
    pub const FILE: &str = "generate.toml";

    /// Reads the file of the mod `owner`. The error is a place in `text`, and its fault.
    pub fn read_all(owner: &str, text: &str) -> Result<Vec<Self>, (Range<usize>, String)> {
        let file: BlockersFile = toml::from_str(text)
            .map_err(|error| (error.span().unwrap_or(0..0), error.message().to_owned()))?;
        if let Some(format) = file.format.filter(|format| *format.get_ref() != 1) {
            return Err((
                format.span(),
                "this version of Gridfall reads only format 1".into(),
            ));
        }
        let owned = |blocker| Self {
            owner: owner.to_owned(),
            ..blocker
        };
        Ok(file.blockers.into_iter().map(owned).collect())
    }

    /// What it writes on a board.
    pub fn tokens(&self) -> impl Iterator<Item = &String> {
        [&self.token].into_iter().chain(&self.heavy_token)
    }
}

impl Materials {
    /// The materials for `mode`, which are those of `blockers` that name it.
    pub fn new(mode: &str, mechanics: &Mechanics, mut blockers: Vec<Blocker>) -> Self {
        blockers.retain(|blocker| {
            blocker
                .modes
                .iter()
                .any(|name| name.eq_ignore_ascii_case(mode))
        });
        blockers.sort_by_key(|blocker| blocker.order);
        let mechanic = mechanics.get(mode);
        let rules = mechanic.map_or_else(|| vec![mode.to_owned()], |found| found.defaults().rules);
        Self { rules, blockers }
    }

    /// The materials for `mode` among the stock mods.
    pub fn stock(mode: &str) -> Self {
        let read = |(owner, text): &(&str, &str)| {
            Blocker::read_all(owner, text).expect("the stock files are sound")
        };
        Self::new(
            mode,
            &Mechanics::stock(),
            STOCK.iter().flat_map(read).collect(),
        )
    }
}
