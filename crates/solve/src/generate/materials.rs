//! What the mods offer the generator, in their `generate.toml` files.

use std::collections::BTreeMap;
use std::ops::Range;

use gridfall_core::{Fault, Goal, MAX_SIDE, Mechanics, Place, Value, suggest_or_list};
use serde::Deserialize;

use super::terrain::Feature;

/// Each stock mod that has such a file, with its text.
const STOCK: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/blockers.rs"));

/// The mods and blockers that the levels of one mode are made from.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct Materials {
    /// The mode's own mods.
    pub(super) rules: Vec<String>,
    blockers: Vec<Blocker>,
    /// The blockers that every level must have. If there are none, chance picks.
    pub(super) wanted: Vec<Blocker>,
    /// The terrain that every level must have.
    pub(super) features: Vec<Feature>,
}

/// A piece or layer that may be laid out on a board, with its goal; or a booster.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blocker {
    /// The mod that declares it.
    #[serde(skip)]
    pub(super) owner: String,
    /// The modes whose levels may have it.
    pub modes: Vec<String>,
    /// What it is asked for by. By default, its mod's name.
    #[serde(default)]
    name: String,
    /// Chance never picks it.
    #[serde(default)]
    on_request: bool,
    /// A seed picks blockers by their places in a list, which is sorted by this.
    #[serde(default = "after_stock")]
    order: i64,
    /// The first word of the level's name.
    pub(super) adjective: String,
    pub(super) token: String,
    /// A token for the middle of the pattern.
    pub(super) heavy_token: Option<String>,
    /// The kind of its goal.
    goal: Option<String>,
    #[serde(default)]
    goal_keys: BTreeMap<String, Value>,
    /// The columns and rows that one of them covers.
    #[serde(default = "one_cell", deserialize_with = "size")]
    pub(super) size: (u8, u8),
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
    /// As a pair, and more fall in.
    Falling,
    /// Not on the board: the token names a booster.
    Booster,
}

fn one_cell() -> (u8, u8) {
    (1, 1)
}

fn size<'de, D: serde::Deserializer<'de>>(written: D) -> Result<(u8, u8), D::Error> {
    match <(u8, u8)>::deserialize(written)? {
        size @ (1..=MAX_SIDE, 1..=MAX_SIDE) => Ok(size),
        _ => Err(serde::de::Error::custom("give 1 to 16 columns and rows")),
    }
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
        let owned = |mut blocker: Self| {
            owner.clone_into(&mut blocker.owner);
            if blocker.name.is_empty() {
                owner.clone_into(&mut blocker.name);
            }
            blocker
        };
        Ok(file.blockers.into_iter().map(owned).collect())
    }

    /// What it writes on a board.
    pub fn tokens(&self) -> impl Iterator<Item = &String> {
        let tokens = [&self.token].into_iter().chain(&self.heavy_token);
        tokens.filter(|_| self.placing != Placing::Booster)
    }

    /// The booster that it gives.
    pub fn booster(&self) -> Option<&String> {
        (self.placing == Placing::Booster).then_some(&self.token)
    }

    /// Its goal on a board that has `placed` of it. A `count` of "all" stands for that number.
    pub fn goal(&self, placed: usize) -> Option<Goal> {
        let mut keys = self.goal_keys.clone();
        if let Some(count) = keys.get_mut("count")
            && *count == Value::Text("all".into())
        {
            *count = Value::Int(placed as i64);
        }
        let kind = self.goal.clone()?;
        Some(Goal { kind, keys })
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
        Self {
            rules,
            blockers,
            wanted: Vec::new(),
            features: Vec::new(),
        }
    }

    /// Has every level of `mode` hold the blocker or the terrain called `name`, or else all the
    /// blockers of the mod of that name.
    pub fn require(&mut self, mode: &str, name: &str) -> Result<(), Fault> {
        if !super::takes_elements(mode) {
            let message = format!("levels of the mode `{mode}` are made without elements");
            return Err(Fault::new(Place::Level, message));
        }
        let is_meant = |known: &str| known.eq_ignore_ascii_case(name.trim());
        let mut named: Vec<_> = (self.blockers.iter().filter(|it| is_meant(&it.name))).collect();
        if named.is_empty() {
            named.extend(self.blockers.iter().filter(|it| is_meant(&it.owner)));
        }
        let feature = Feature::ALL.iter().find(|(known, _)| is_meant(known));
        match (&named[..], feature) {
            ([], None) => {
                let names = self.names();
                let message = format!("there is no element called `{name}` for the mode `{mode}`");
                let help = suggest_or_list(name, &names, "elements");
                return Err(Fault::new(Place::Level, message).with_help(help));
            }
            ([], Some(&(_, feature))) => self.features.push(feature),
            (named, _) => {
                for &blocker in named {
                    if !self.wanted.contains(blocker) {
                        self.wanted.push(blocker.clone());
                    }
                }
            }
        }
        Ok(())
    }

    /// All that can be required, in alphabetical order.
    pub fn names(&self) -> Vec<&str> {
        let blockers = (self.blockers.iter()).flat_map(|it| [it.name.as_str(), it.owner.as_str()]);
        let mut names: Vec<_> = blockers.chain(Feature::ALL.map(|(name, _)| name)).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The blockers that chance may pick.
    pub(super) fn usual(&self) -> impl Iterator<Item = &Blocker> {
        self.blockers.iter().filter(|it| !it.on_request)
    }

    /// Whether there is nothing to put on a board.
    pub(super) fn is_bare(&self) -> bool {
        self.usual().next().is_none() && self.wanted.is_empty() && self.features.is_empty()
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
