//! Finding the mod that declares a name.
//!
//! Only running a mod's top level tells what it declares, since it may work its names out. That
//! takes a few milliseconds, so the answer is remembered by the scripts' text, and the mods that
//! mention a wanted name are asked first.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use gridfall_core::{Color, Params, Setup, Value};
use gridfall_rules::Scripts;
use xxhash_rust::xxh3::xxh3_64;

use super::{Mod, scripts_hash};
use crate::Data;
use crate::data::is_stock_mod;

/// A stock mod with this file is a whole game, which no token brings in.
const TEMPLATE: &str = "template.toml";
/// The lists of mods whose declarations are remembered at once.
const MOST_REMEMBERED: usize = 1024;

/// Names that mods declare, or that a level uses, in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Declarations {
    /// Pieces and layers.
    pub things: BTreeSet<String>,
    /// Kinds of goal.
    pub goals: BTreeSet<String>,
    /// Boosters.
    pub boosters: BTreeSet<String>,
    modes: BTreeSet<String>,
}

/// A mod that can join a level, with what it adds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AddOn {
    /// The mod's name.
    pub name: String,
    /// A level without `rules` gets it by using one of its names.
    pub is_stock: bool,
    /// What it declares, and neither the level's other mods nor its dependencies do.
    pub declares: Arc<Declarations>,
}

impl Declarations {
    /// The names that `setup` uses.
    pub(crate) fn used_by(setup: &Setup) -> Self {
        let in_spawns = setup.spawns.iter().flat_map(|rule| {
            let weighted = rule.weights.iter().map(|(token, _)| token);
            rule.queue.iter().chain(weighted).chain(&rule.piece)
        });
        let in_goals = setup.goals.iter().flat_map(|goal| {
            let named = goal.keys.iter().filter_map(|(key, value)| match value {
                Value::Text(name) => Some((key, name)),
                _ => None,
            });
            let is_thing = |key: &str| {
                ["piece", "layer"]
                    .iter()
                    .any(|it| key.eq_ignore_ascii_case(it))
            };
            named.filter_map(move |(key, name)| is_thing(key).then_some(name))
        });
        let tokens = setup.board.iter().flatten().flatten();
        let mut used = Self::default();
        used.add_tokens(tokens.chain(in_spawns).chain(in_goals));
        used.goals = lower_case(setup.goals.iter().map(|goal| goal.kind.as_str()));
        used.boosters = lower_case(setup.boosters.keys().map(String::as_str));
        used
    }

    /// Adds the pieces and layers in `tokens`.
    pub(crate) fn add_tokens<'a>(&mut self, tokens: impl Iterator<Item = &'a String>) {
        let parts = tokens.flat_map(|token| token.trim().split([':', '+']));
        let is_name =
            |part: &&str| part.starts_with(char::is_alphabetic) && Color::parse(part).is_none();
        self.things.extend(lower_case(parts.filter(is_name)));
    }

    /// What `mods` declare for a level with `params`, or `None` if they do not load.
    pub(crate) fn of(mods: &[Mod], params: &Params) -> Option<Arc<Self>> {
        type Known = BTreeMap<(u64, u64), Option<Arc<Declarations>>>;
        static KNOWN: Mutex<Known> = Mutex::new(BTreeMap::new());
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (
            scripts_hash(mods),
            xxh3_64(format!("{params:?}").as_bytes()),
        );
        if let Some(declared) = known().get(&key) {
            return declared.clone();
        }
        let mut setup = Setup::default();
        setup.params.clone_from(params);
        let mods: Vec<_> = mods.iter().map(Mod::for_rules).collect();
        let declared = Scripts::load(&mods, &setup).ok();
        let declared = declared.map(|scripts| Arc::new(Self::in_scripts(&scripts)));
        let mut known = known();
        if known.len() >= MOST_REMEMBERED {
            known.clear();
        }
        known.insert(key, declared.clone());
        declared
    }

    fn in_scripts(scripts: &Scripts) -> Self {
        let catalog = scripts.catalog();
        let pieces = catalog.pieces().map(|(_, of)| of.name.as_str());
        let layers = catalog.layers().map(|(_, of)| of.name.as_str());
        let boosters = catalog.actions.iter().filter(|action| action.booster);
        Self {
            things: lower_case(pieces.chain(layers)),
            goals: lower_case(scripts.goal_kinds().map(|(kind, _)| kind)),
            boosters: lower_case(boosters.map(|action| &*action.name)),
            modes: lower_case(catalog.modes.iter().map(|mode| mode.name.as_str())),
        }
    }

    /// Those of these names that are not in `other`.
    pub(crate) fn without(&self, other: &Self) -> Self {
        Self {
            things: &self.things - &other.things,
            goals: &self.goals - &other.goals,
            boosters: &self.boosters - &other.boosters,
            modes: &self.modes - &other.modes,
        }
    }

    /// Those of these names that are in `other` too.
    fn shared_with(&self, other: &Self) -> Self {
        self.without(&self.without(other))
    }

    /// Every name of a piece, a layer, a goal or a booster.
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        self.things.iter().chain(&self.goals).chain(&self.boosters)
    }

    /// Those of these names that stand in quotes in a script of `owner`.
    fn mentioned_in(&self, owner: &Mod) -> Self {
        let keep = |names: &BTreeSet<String>| {
            let is_mentioned = |name: &&String| {
                let quoted = format!("\"{name}\"");
                (owner.scripts.values()).any(|script| script.text().contains(&quoted))
            };
            names.iter().filter(is_mentioned).cloned().collect()
        };
        Self {
            things: keep(&self.things),
            goals: keep(&self.goals),
            boosters: keep(&self.boosters),
            modes: BTreeSet::new(),
        }
    }
}

fn lower_case<'a>(names: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    names.map(|name| name.trim().to_lowercase()).collect()
}

/// A mod that might join the mods of a level.
struct Candidate {
    /// The level's mods, and then this one after its dependencies.
    mods: Vec<Mod>,
}

impl Candidate {
    fn owner(&self) -> &Mod {
        self.mods.last().expect("it ends with the mod itself")
    }

    /// What it adds, or `None` if it does not load. A whole game adds nothing.
    fn declares(&self, params: &Params) -> Option<Declarations> {
        let before = Declarations::of(&self.mods[..self.mods.len() - 1], params)?;
        let added = Declarations::of(&self.mods, params)?.without(&before);
        Some(match added.modes.is_empty() {
            true => added,
            false => Declarations::default(),
        })
    }

    fn add_on(&self, declares: Declarations) -> AddOn {
        let name = self.owner().name.clone();
        AddOn {
            is_stock: is_stock_mod(&name),
            name,
            declares: declares.into(),
        }
    }
}

impl Data {
    /// Every mod that adds a piece, a layer, a goal or a booster to a level of `mode`.
    #[doc(hidden)]
    pub fn add_on_mods(&self, mode: &str) -> Vec<AddOn> {
        let own = self.mods(&self.own_mods(mode)).unwrap_or_default();
        let add_on = |it: Candidate| Some(it.add_on(it.declares(&Params::new())?));
        let all = self.candidates(&own, |_| true).filter_map(add_on);
        all.filter(|it| it.declares.names().next().is_some())
            .collect()
    }

    /// The mods that declare what is `used` and `mods` do not declare, by name, each with its share
    /// of those names. Only the mods that `may_join` are looked at.
    pub(crate) fn mods_declaring(
        &self,
        used: &Declarations,
        mods: &[Mod],
        params: &Params,
        may_join: fn(&str) -> bool,
    ) -> Vec<AddOn> {
        let mut missing = match used
            .names()
            .next()
            .and_then(|_| Declarations::of(mods, params))
        {
            Some(declared) => used.without(&declared),
            None => return Vec::new(),
        };
        if missing.names().next().is_none() {
            return Vec::new();
        }
        let mut candidates: Vec<_> = self.candidates(mods, may_join).collect();
        candidates.sort_by_cached_key(|it| {
            let is_unlikely = missing.mentioned_in(it.owner()).names().next().is_none();
            (!is_stock_mod(&it.owner().name), is_unlikely)
        });
        let mut found = Vec::new();
        for candidate in candidates {
            // One that does not load is taken at its word, so that its own fault is reported.
            let share = match candidate.declares(params) {
                Some(declared) => missing.shared_with(&declared),
                None => missing.mentioned_in(candidate.owner()),
            };
            missing = missing.without(&share);
            if share.names().next().is_some() {
                found.push(candidate.add_on(share));
            }
            if missing.names().next().is_none() {
                break;
            }
        }
        found.sort_by(|a, b| a.name.cmp(&b.name));
        found
    }

    /// The mods that `may_join`, but for those among `mods` and those that belong to another game.
    fn candidates(
        &self,
        mods: &[Mod],
        may_join: fn(&str) -> bool,
    ) -> impl Iterator<Item = Candidate> {
        let is_new = |name: &str| mods.iter().all(|known| known.name != name);
        let of_modes = self.mechanics().names().map(|mode| self.own_mods(mode));
        let of_modes = of_modes.flat_map(|names| self.mods(&names).unwrap_or_default());
        let foreign: Vec<_> = of_modes.filter(|it| is_new(&it.name)).collect();
        let is_of_another_game = move |it: &Mod| {
            foreign.iter().any(|other| other.name == it.name)
                || is_stock_mod(&it.name) && it.files.contains_key(TEMPLATE)
        };
        let names = self.mod_names().into_iter();
        names.filter_map(move |name| {
            let mut added = (may_join(&name) && is_new(&name))
                .then(|| self.mods(&[&name]))?
                .ok()?;
            added.retain(|it| is_new(&it.name));
            (!added.iter().any(&is_of_another_game)).then(|| Candidate {
                mods: [mods, &added].concat(),
            })
        })
    }
}
