//! Checking a level's goals against the kinds that its mods declare.

use gridfall_core::{Catalog, Fault, Goal, GoalInfo, Params, Place, Value, did_you_mean};
use rhai::{Array, Dynamic};

use crate::{
    args::Args,
    convert::{self, Thing},
    errors::{unknown, unplaced_fault},
    hooks::GlobalHook,
    keys::{GOAL_HOOKS, GoalHook},
    program::{HookIds, LevelGoal, Program},
    sandbox::budget::Budget,
};

const MAX_GOALS: usize = 16;
const TYPES: [&str; 7] = [
    "count", "number", "color", "piece", "layer", "thing", "text",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct GoalKind {
    pub(crate) name: String,
    pub(crate) keys: Vec<(String, KeyType)>,
    pub(crate) hooks: HookIds<{ GOAL_HOOKS.len() }>,
    pub(crate) at_end: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyType {
    name: &'static str,
    optional: bool,
}

impl KeyType {
    pub(crate) fn parse(text: &str) -> Result<Self, Fault> {
        let bare = text.trim_end_matches('?');
        let name = TYPES
            .into_iter()
            .find(|&name| name == bare)
            .ok_or_else(|| unknown("type of key", bare, TYPES))?;
        Ok(Self {
            name,
            optional: bare != text,
        })
    }

    /// `value` in the one spelling that scripts see.
    fn read(self, catalog: &Catalog, key: &str, value: &Value) -> Result<Value, Fault> {
        let wrong =
            |wanted: &str| unplaced_fault(format!("`{key}` must be {wanted}, not `{value}`"));
        match (self.name, value) {
            ("count", Value::Int(1..)) | ("number", Value::Int(_)) | ("text", Value::Text(_)) => {
                Ok(value.clone())
            }
            ("count", _) => Err(wrong("a whole number from 1 up, without quotes")),
            ("number", _) => Err(wrong("a whole number, without quotes")),
            ("color", Value::Text(name)) => {
                Ok(Value::Text(convert::color(name.trim())?.name().to_owned()))
            }
            (wanted, Value::Text(name)) => match (wanted, Thing::named(catalog, name.trim())?) {
                ("thing", Thing::Color(color)) => Ok(Value::Text(color.name().to_owned())),
                ("thing" | "piece", Thing::Piece(kind)) => {
                    Ok(Value::Text(catalog.piece(kind).name.clone()))
                }
                ("thing" | "layer", Thing::Layer(kind)) => {
                    Ok(Value::Text(catalog.layer(kind).name.clone()))
                }
                _ => Err(wrong(&format!("a {wanted}"))),
            },
            _ => Err(wrong("a text in quotes")),
        }
    }
}

/// Gives `program` its goals, and returns all of their faults.
pub(crate) fn attach(program: &mut Program, kinds: &[GoalKind], written: &[Goal]) -> Vec<Fault> {
    let mut budget = Budget::default();
    let goals = match goals_after_hook(program, written, &mut budget) {
        Ok(goals) => goals,
        Err(fault) => return vec![fault],
    };
    if goals.len() > MAX_GOALS {
        return vec![Fault::new(
            Place::Key("goals"),
            format!("a level can have {MAX_GOALS} goals"),
        )];
    }
    let mut faults = Vec::new();
    for (index, goal) in goals.iter().enumerate() {
        // A goal that the level did not write is the fault of the hook that added it.
        let place = |key: Option<&str>| match (
            written.get(index) == Some(goal),
            written.iter().position(|other| other == goal),
            program.global(GlobalHook::Goals),
        ) {
            (false, None, Some(hook)) => program.place(hook),
            (same, found, _) => Place::Goal {
                index: found.filter(|_| !same).unwrap_or(index),
                key: key.map(str::to_owned),
            },
        };
        let Some(kind) = kinds
            .iter()
            .find(|kind| kind.name.eq_ignore_ascii_case(goal.kind.trim()))
        else {
            let fault = unknown(
                "kind of goal",
                &goal.kind,
                kinds.iter().map(|kind| &kind.name),
            );
            let add = "add the mod that declares it to `rules`";
            let help = match fault.help() {
                Some(near) if near.ends_with('?') => near.to_owned(),
                Some(list) => format!("{add}, or {list}"),
                None => add.to_owned(),
            };
            faults.push(fault.with_help(help).at(place(Some("kind"))));
            continue;
        };
        match read_keys(&program.catalog, kind, &goal.keys) {
            Ok(keys) => faults.extend(add(program, kind, keys, &mut budget).err()),
            Err(found) => faults.extend(found.into_iter().map(|(key, fault)| fault.at(place(key)))),
        }
    }
    faults
}

pub(crate) fn to_dynamic(goal: &Goal) -> Dynamic {
    let mut map = convert::to_map(&goal.keys);
    map.insert("kind".into(), goal.kind.clone().into());
    Dynamic::from_map(map)
}

/// The written goals, as the `goals` hook changes them.
fn goals_after_hook(
    program: &Program,
    written: &[Goal],
    budget: &mut Budget,
) -> Result<Vec<Goal>, Fault> {
    let Some(hook) = program.global(GlobalHook::Goals) else {
        return Ok(written.to_vec());
    };
    let as_goal = |value: &Dynamic| {
        let mut keys = convert::to_params(value)?;
        match keys.remove("kind") {
            Some(Value::Text(kind)) => Ok(Goal { kind, keys }),
            _ => Err(unplaced_fault("each goal needs a `kind`")),
        }
    };
    let argument = Dynamic::from_array(program.written_goals.clone());
    program.run_before_game(hook, Args::Value(&argument), budget, |value| {
        convert::cast::<Array>(value, "an array of goals")?
            .iter()
            .map(as_goal)
            .collect()
    })
}

/// The goal's keys in their one spelling, or each fault with its key.
fn read_keys<'a>(
    catalog: &Catalog,
    kind: &GoalKind,
    written: &'a Params,
) -> Result<Params, Vec<(Option<&'a str>, Fault)>> {
    let names = || kind.keys.iter().map(|(name, _)| name);
    let (mut keys, mut faults) = (Params::new(), Vec::new());
    let mut misspelt = false;
    for (key, value) in written {
        let Some((name, of)) = kind
            .keys
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(key))
        else {
            let help = did_you_mean(key, names()).unwrap_or_else(|| "remove it".to_owned());
            misspelt |= help.ends_with('?');
            faults.push((
                Some(key.as_str()),
                unplaced_fault(format!("a `{}` goal has no key called `{key}`", kind.name))
                    .with_help(help),
            ));
            continue;
        };
        match of.read(catalog, name, value) {
            Ok(value) => drop(keys.insert(name.clone(), value)),
            Err(fault) => faults.push((Some(key.as_str()), fault)),
        }
    }
    for (name, of) in kind.keys.iter().filter(|(_, of)| !of.optional && !misspelt) {
        if !written.keys().any(|key| key.eq_ignore_ascii_case(name)) {
            let example = match of.name {
                "count" | "number" => "10",
                "color" => "\"red\"",
                _ => "\"...\"",
            };
            faults.push((
                None,
                unplaced_fault(format!("a `{}` goal needs `{name}`", kind.name))
                    .with_help(format!("add `{name} = {example}`")),
            ));
        }
    }
    if faults.is_empty() {
        Ok(keys)
    } else {
        Err(faults)
    }
}

fn add(
    program: &mut Program,
    kind: &GoalKind,
    keys: Params,
    budget: &mut Budget,
) -> Result<(), Fault> {
    let mut map = convert::to_map(&keys);
    for (name, _) in &kind.keys {
        map.entry(name.into()).or_default();
    }
    map.insert("kind".into(), kind.name.clone().into());
    let args = Args::Goal(program.goals.len());
    program.goals.push(LevelGoal {
        keys: map,
        hooks: kind.hooks,
        count: keys.get("count").and_then(Value::as_int).unwrap_or(1),
    });
    let mut ask = |hook: GoalHook| {
        let text = |id| {
            program.run_before_game(id, args, budget, |value| {
                convert::optional(value, convert::text)
            })
        };
        let text = kind.hooks[hook as usize].map(text).transpose()?.flatten();
        Ok::<_, Fault>(text.map(|text| text.chars().take(200).collect::<String>()))
    };
    let mut info = GoalInfo::default();
    info.label = ask(GoalHook::Label)?.unwrap_or_else(|| kind.name.clone());
    info.icon = ask(GoalHook::Icon)?;
    (info.kind, info.keys, info.at_end) = (kind.name.clone(), keys, kind.at_end);
    program.catalog.goals.push(info);
    Ok(())
}
