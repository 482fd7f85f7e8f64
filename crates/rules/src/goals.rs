//! Checking a level's goals against the kinds that its mods declare.

use gridfall_core::{Catalog, Fault, Goal, GoalInfo, Params, Place, Value, did_you_mean};
use rhai::{Array, Dynamic, Map};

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
    pub(crate) keys: Vec<GoalKey>,
    pub(crate) hooks: HookIds<{ GOAL_HOOKS.len() }>,
    pub(crate) at_end: bool,
}

/// A key that a kind of goal takes from a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalKey {
    /// Its name, in lower case.
    pub name: String,
    /// Its type: `count`, `number`, `color`, `piece`, `layer`, `thing` or `text`.
    pub of: &'static str,
    /// A level may leave it out.
    pub optional: bool,
    /// The key whose place it takes, if it is given.
    pub instead_of: Option<String>,
}

impl GoalKey {
    /// Reads the `keys` of a goal's declaration.
    pub(crate) fn parse_all(declared: &Map) -> Result<Vec<Self>, Fault> {
        let parse = |(name, of): (&rhai::Identifier, _)| Self::parse(name, &convert::text(of)?);
        let keys: Vec<_> = declared.iter().map(parse).collect::<Result<_, _>>()?;
        for key in &keys {
            let others = keys.iter().filter(|other| other.name != key.name);
            let others = others.map(|other| &other.name);
            if let Some(replaced) = &key.instead_of
                && !others.clone().any(|other| other == replaced)
            {
                return Err(unknown("key", replaced, others));
            }
        }
        Ok(keys)
    }

    fn parse(name: &str, text: &str) -> Result<Self, Fault> {
        let (text, instead_of) = match text.split_once(" instead of ") {
            Some((text, other)) => (text, Some(other.to_lowercase())),
            None => (text, None),
        };
        let bare = text.trim_end_matches('?');
        let of = TYPES
            .into_iter()
            .find(|&name| name == bare)
            .ok_or_else(|| unknown("type of key", bare, TYPES))?;
        Ok(Self {
            name: name.to_lowercase(),
            of,
            optional: bare != text || instead_of.is_some(),
            instead_of,
        })
    }

    /// `value` in the one spelling that scripts see.
    fn read(&self, catalog: &Catalog, value: &Value) -> Result<Value, Fault> {
        let key = &self.name;
        let wrong =
            |wanted: &str| unplaced_fault(format!("`{key}` must be {wanted}, not `{value}`"));
        match (self.of, value) {
            ("count", Value::Int(1..)) | ("number", Value::Int(_)) | ("text", Value::Text(_)) => {
                Ok(value.clone())
            }
            ("count", _) => Err(wrong("a whole number from 1 up, without quotes")),
            ("number", _) => Err(wrong("a whole number, without quotes")),
            ("color", Value::Text(name)) => {
                Ok(Value::Text(convert::color(name.trim())?.name().to_owned()))
            }
            ("piece", Value::Text(token))
                if token.contains(':') && self.instead_of.as_deref() == Some("color") =>
            {
                let piece = catalog.parse_piece(token.trim())?;
                let of = catalog.piece(piece.kind);
                match piece.color {
                    _ if piece.value != of.value => Err(wrong("a piece without a number")),
                    Some(color) => Ok(Value::Text(format!("{}:{}", color.name(), of.name))),
                    None => Ok(Value::Text(of.name.clone())),
                }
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
    let names = || kind.keys.iter().map(|key| &key.name);
    let (mut keys, mut faults) = (Params::new(), Vec::new());
    let mut misspelt = false;
    for (key, value) in written {
        let Some(declared) = kind
            .keys
            .iter()
            .find(|declared| declared.name.eq_ignore_ascii_case(key))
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
        match declared.read(catalog, value) {
            Ok(value) => drop(keys.insert(declared.name.clone(), value)),
            Err(fault) => faults.push((Some(key.as_str()), fault)),
        }
    }
    if !misspelt {
        let absent = kind
            .keys
            .iter()
            .map(|key| presence_fault(kind, key, written));
        faults.extend(absent.flatten());
    }
    if faults.is_empty() {
        Ok(keys)
    } else {
        Err(faults)
    }
}

/// The fault, if `key` is needed and missing, or is given along with one that takes its place.
fn presence_fault<'a>(
    kind: &GoalKind,
    key: &GoalKey,
    written: &'a Params,
) -> Option<(Option<&'a str>, Fault)> {
    let given = |key: &GoalKey| (written.keys()).find(|it| it.eq_ignore_ascii_case(&key.name));
    let (goal, name) = (&kind.name, &key.name);
    let stand_ins = (kind.keys.iter()).filter(|other| other.instead_of.as_ref() == Some(name));
    match (given(key), stand_ins.clone().find_map(given)) {
        (Some(_), Some(other)) => {
            let message = format!("a `{goal}` goal takes `{name}` or `{other}`, not both");
            let help = "remove one, or write a goal for each".to_owned();
            Some((Some(other), unplaced_fault(message).with_help(help)))
        }
        (None, None) if !key.optional => {
            let example = |key: &GoalKey| match key.of {
                "count" | "number" => format!("`{} = 10`", key.name),
                "color" => format!("`{} = \"red\"`", key.name),
                _ => format!("`{} = \"...\"`", key.name),
            };
            let examples: Vec<_> = std::iter::once(key).chain(stand_ins).map(example).collect();
            let fault = unplaced_fault(format!("a `{goal}` goal needs `{name}`"));
            Some((
                None,
                fault.with_help(format!("add {}", examples.join(", or "))),
            ))
        }
        _ => None,
    }
}

fn add(
    program: &mut Program,
    kind: &GoalKind,
    keys: Params,
    budget: &mut Budget,
) -> Result<(), Fault> {
    let mut map = convert::to_map(&keys);
    for key in &kind.keys {
        map.entry(key.name.as_str().into()).or_default();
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
