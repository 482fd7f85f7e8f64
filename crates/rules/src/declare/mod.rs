//! Reading the maps that declare things: here pieces, layers, shapes and goals.
//!
//! Declaring a name again changes only the keys given, and puts its hooks in front of the
//! earlier ones.

mod achievements;
mod hud;
mod moves;

use gridfall_core::{
    Fault, LayerType, Look, PieceType, Shape, Side, Trigger, Triggers, did_you_mean,
};
use rhai::{Array, Dynamic, FnPtr, Map, Position};

use crate::{
    convert::{self, boolean, int_in},
    errors::{unknown, unplaced_fault},
    goals::{GoalKey, GoalKind},
    hooks::Access,
    keys::{
        EFFECTS, GOAL_HOOKS, GOAL_KEYS, GoalHook, Key, LAYER_KEYS, LOOK_KEYS, PIECE_KEYS, TRIGGERS,
    },
    load::Loader,
    program::{Given, HookFunction, HookIds, ThingHooks},
    sandbox::memory,
};

/// The most kinds of goal, and the most modes.
const MAX_DECLARED: usize = 1_024;

/// Refuses a new name when `count` are declared already.
fn check_room(known: Option<usize>, count: usize, what: &str) -> Result<(), Fault> {
    if known.is_none() && count >= MAX_DECLARED {
        return Err(unplaced_fault(format!(
            "a level's mods can declare at most {MAX_DECLARED} {what}"
        )));
    }
    Ok(())
}

/// Calls `read` on each entry of `map`, whose keys must be among `known`.
pub(crate) fn each_key(
    owner: &str,
    map: &Map,
    known: &[&[Key]],
    mut read: impl FnMut(&str, &Dynamic) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let names = || {
        known
            .iter()
            .flat_map(|keys| keys.iter().map(|&(name, _)| name))
    };
    map.iter().try_for_each(|(key, value)| {
        if !names().any(|name| name == key) {
            return Err(
                unplaced_fault(format!("`{owner}` has an unknown key, `{key}`"))
                    .with_help(did_you_mean(key, names())),
            );
        }
        read(key, &value.flatten_clone()).map_err(|fault| {
            unplaced_fault(format!("in `{key}` of `{owner}`: {}", fault.message()))
                .with_help(fault.help().map(str::to_owned))
        })
    })
}

pub(crate) fn effect(name: &str) -> Result<std::sync::Arc<str>, Fault> {
    if EFFECTS.contains(&name) {
        Ok(name.into())
    } else {
        Err(unknown("effect", name, EFFECTS))
    }
}

/// A sprite or a sound is named, never given as a path.
pub(crate) fn asset_name(name: &str) -> Result<String, Fault> {
    if name.is_empty() || name.len() > 64 || name.contains(['/', '\\', '.', ':']) {
        let help =
            "give the name of a file in the mod's `art` or `sounds` folder, without its ending"
                .to_owned();
        let help = if name.contains("${") {
            "only a text between backticks fills in `${...}`".to_owned()
        } else {
            help
        };
        return Err(
            unplaced_fault(format!("`{name}` is not the name of a sprite or a sound"))
                .with_help(help),
        );
    }
    Ok(name.to_owned())
}

fn read_look(look: &mut Look, key: &str, value: &Dynamic) -> Result<(), Fault> {
    let text = convert::optional(value, convert::text)?;
    let name = || text.as_deref().map(asset_name).transpose();
    match key {
        "art" => look.art = name()?,
        "badge" => look.badge = name()?.filter(|name| name != "none"),
        "sound" => look.sound = name()?,
        _ => look.effect = text.as_deref().map(effect).transpose()?,
    }
    Ok(())
}

/// A copy of a captured value that shares nothing with the original.
fn detach(value: &Dynamic) -> Result<Dynamic, Fault> {
    let mut value = value.flatten_clone();
    let mut shares = false;
    value.deep_scan(|part| shares |= part.is_shared());
    if shares {
        return Err(
            unplaced_fault("this closure captures another that has captured variables")
                .with_help("use `fn` for the inner one".to_owned()),
        );
    }
    Ok(value)
}

impl Loader {
    fn function(&self, value: &Dynamic) -> Result<HookFunction, Fault> {
        let pointer = convert::cast::<FnPtr>(value, "a function, as in `|it| ...`")?;
        let captured = pointer
            .curry()
            .iter()
            .map(detach)
            .collect::<Result<Vec<_>, _>>()?;
        let files = &self.program.files;
        let mut found = [self.running_file()]
            .into_iter()
            .chain((0..files.len()).rev())
            .filter_map(|file| {
                let fitting = files[file].ast.iter_fn_def().filter(|found| {
                    found.name == pointer.fn_name()
                        && found.access.is_public()
                        && (captured.len()..=captured.len() + 1).contains(&found.params.len())
                });
                Some((file, fitting.max_by_key(|found| found.params.len())?))
            });
        let (file, found) = found.next().ok_or_else(|| unplaced_fault("expected a function of this mod that takes one argument, or none, and is not private"))?;
        let takes_argument = found.params.len() > captured.len();
        Ok(HookFunction {
            file,
            name: found.name.clone(),
            captured,
            takes_argument,
            position: found.body.start_position(),
        })
    }

    /// Makes `value` the newest definition of a hook, or removes the hook if it is `()`.
    fn hook(
        &mut self,
        slot: &mut Option<usize>,
        owner: &str,
        key: &str,
        access: Access,
        value: &Dynamic,
    ) -> Result<(), Fault> {
        let function = convert::optional(value, |value| self.function(value))?;
        *slot =
            function.map(|function| self.define(*slot, format!("{owner}.{key}"), access, function));
        Ok(())
    }

    /// Reads a key that is a value, or a function that returns one. `check` tries a value at once.
    fn given<T>(
        &mut self,
        slot: &mut Given,
        owner: &str,
        key: &str,
        access: Access,
        value: &Dynamic,
        check: impl FnOnce(&Dynamic) -> Result<T, Fault>,
    ) -> Result<(), Fault> {
        *slot = if value.is::<FnPtr>() {
            let mut hook = slot.hook();
            self.hook(&mut hook, owner, key, access, value)?;
            hook.map_or(Given::Nothing, Given::Hook)
        } else if value.is_unit() {
            Given::Nothing
        } else {
            check(value)?;
            let value = convert::to_value(value)?;
            let _ = memory::keep(convert::stored_bytes(&value));
            Given::Value(value)
        };
        Ok(())
    }

    /// Reads a key that pieces and layers share.
    fn shared_key(
        &mut self,
        owner: &str,
        look: &mut Look,
        slots: &mut ThingHooks,
        key: &str,
        value: &Dynamic,
    ) -> Result<(), Fault> {
        match TRIGGERS.iter().find(|(_, (name, _))| *name == key) {
            Some(&(trigger, _)) => self.hook(
                &mut slots.triggers[trigger as usize],
                owner,
                key,
                Access::Act,
                value,
            ),
            None if key == "look" => self.hook(&mut slots.look, owner, key, Access::Read, value),
            None => read_look(look, key, value),
        }
    }

    pub(crate) fn declare_piece(
        &mut self,
        name: &str,
        map: &Map,
        position: Position,
    ) -> Result<(), Fault> {
        let name = &name.to_lowercase();
        let known = self.program.catalog.find_piece(name);
        let mut piece = known.map_or_else(
            || PieceType::new(name),
            |kind| self.program.catalog.piece(kind).clone(),
        );
        let mut slots = known
            .and_then(|kind| self.program.piece_hooks.get(kind.index()).copied())
            .unwrap_or_default();
        if map.contains_key("hp") && map.contains_key("number") {
            return Err(unplaced_fault(format!(
                "`{name}` has both `hp` and `number`; a piece keeps only one of them"
            )));
        }
        // A map's keys come in order, so `gem` is read after `colored`.
        each_key(
            name,
            map,
            &[&PIECE_KEYS, &LOOK_KEYS, &TRIGGERS.map(|(_, key)| key)],
            |key, value| {
                match key {
                    "colored" => (piece.colored, piece.gem) = (boolean(value)?, boolean(value)?),
                    "gem" => piece.gem = boolean(value)?,
                    "movable" => piece.movable = boolean(value)?,
                    "falls" => piece.falls = boolean(value)?,
                    "special" => piece.special = boolean(value)?,
                    "wild" => piece.wild = boolean(value)?,
                    "blastable" => piece.blastable = boolean(value)?,
                    "brittle" => piece.brittle = boolean(value)?,
                    "indestructible" => piece.indestructible = boolean(value)?,
                    "joker" => piece.joker = boolean(value)?,
                    "size" => piece.size = convert::size(value, 1)?,
                    "exits" => piece.exits = boolean(value)?,
                    "hp" => (piece.numbered, piece.value) = (false, int_in(value, 1, 255)? as u8),
                    "number" => {
                        (piece.numbered, piece.value) = (true, int_in(value, 0, 255)? as u8)
                    }
                    _ => self.shared_key(name, &mut piece.look, &mut slots, key, value)?,
                }
                Ok(())
            },
        )?;
        piece.triggers = triggers(&slots.triggers);
        let kind = self
            .program
            .catalog
            .declare_piece(piece)
            .map_err(unplaced_fault)?;
        store(&mut self.program.piece_hooks, kind.index(), slots);
        self.note_place(name, position);
        Ok(())
    }

    pub(crate) fn declare_layer(
        &mut self,
        name: &str,
        map: &Map,
        position: Position,
    ) -> Result<(), Fault> {
        let name = &name.to_lowercase();
        let known = self.program.catalog.find_layer(name);
        let mut layer = known.map_or_else(
            || LayerType::new(name),
            |kind| self.program.catalog.layer(kind).clone(),
        );
        let mut slots = known
            .map(|kind| self.program.layer_hooks[kind.index()])
            .unwrap_or_default();
        let hooks: Vec<_> = TRIGGERS
            .iter()
            .filter(|(trigger, _)| *trigger != Trigger::Fire)
            .map(|&(_, key)| key)
            .collect();
        each_key(
            name,
            map,
            &[&LAYER_KEYS, &LOOK_KEYS, &hooks],
            |key, value| {
                match key {
                    "over" => {
                        layer.side = if boolean(value)? {
                            Side::Over
                        } else {
                            Side::Under
                        }
                    }
                    "hp" => layer.hp = int_in(value, 1, 255)? as u8,
                    "size" => layer.size = convert::size(value, 1)?,
                    "indestructible" => layer.indestructible = boolean(value)?,
                    "holds" => layer.holds = boolean(value)?,
                    "shields" => layer.shields = boolean(value)?,
                    "brittle" => layer.brittle = boolean(value)?,
                    _ => self.shared_key(name, &mut layer.look, &mut slots, key, value)?,
                }
                Ok(())
            },
        )?;
        layer.triggers = triggers(&slots.triggers);
        let kind = self
            .program
            .catalog
            .declare_layer(layer)
            .map_err(unplaced_fault)?;
        store(&mut self.program.layer_hooks, kind.index(), slots);
        self.note_place(name, position);
        Ok(())
    }

    fn note_place(&mut self, name: &str, position: Position) {
        self.program.declared_at.retain(|(other, _)| other != name);
        self.program.declared_at.push((name.to_owned(), position));
    }

    /// Declares the pattern in `rows` in each of its rotations.
    pub(crate) fn declare_shape(&mut self, name: &str, rows: &Array) -> Result<(), Fault> {
        let mut offsets = Vec::new();
        for (y, row) in (0..).zip(rows) {
            for (x, mark) in (0..).zip(
                convert::text(row)?
                    .chars()
                    .filter(|mark| !mark.is_whitespace()),
            ) {
                match mark {
                    'X' | 'x' => offsets.push((x, y)),
                    '.' => {}
                    other => {
                        return Err(unplaced_fault(format!(
                            "a shape is drawn with `X` and `.`, not `{other}`"
                        )));
                    }
                }
            }
        }
        for _ in 0..4 {
            let (left, top) = offsets
                .iter()
                .fold((i32::MAX, i32::MAX), |(left, top), &(x, y)| {
                    (left.min(x), top.min(y))
                });
            offsets = offsets.iter().map(|&(x, y)| (x - left, y - top)).collect();
            offsets.sort_unstable();
            let shape = Shape {
                name: name.to_lowercase(),
                offsets: offsets.clone(),
            };
            if !self.program.catalog.shapes().contains(&shape) {
                self.program
                    .catalog
                    .declare_shape(shape)
                    .map_err(unplaced_fault)?;
            }
            offsets = offsets.iter().map(|&(x, y)| (-y, x)).collect();
        }
        Ok(())
    }

    pub(crate) fn declare_goal(&mut self, name: &str, map: &Map) -> Result<(), Fault> {
        let name = &name.to_lowercase();
        let known = self.goal_kinds.iter().position(|kind| kind.name == *name);
        check_room(known, self.goal_kinds.len(), "kinds of goal")?;
        let mut kind = known.map_or_else(
            || GoalKind {
                name: name.clone(),
                ..GoalKind::default()
            },
            |index| self.goal_kinds[index].clone(),
        );
        each_key(name, map, &[&GOAL_KEYS, &GOAL_HOOKS], |key, value| {
            match GOAL_HOOKS.iter().position(|&(hook, _)| hook == key) {
                Some(slot) => self.hook(&mut kind.hooks[slot], name, key, Access::Read, value)?,
                None if key == "at_end" => kind.at_end = boolean(value)?,
                None => {
                    let keys = convert::cast::<Map>(value, "a map of keys to their types")?;
                    kind.keys = GoalKey::parse_all(&keys)?;
                }
            }
            Ok(())
        })?;
        required(name, "have", kind.hooks[GoalHook::Have as usize].is_some())?;
        let index = known.unwrap_or(self.goal_kinds.len());
        store(&mut self.goal_kinds, index, kind);
        Ok(())
    }
}

fn required(owner: &str, key: &str, given: bool) -> Result<(), Fault> {
    if given {
        Ok(())
    } else {
        Err(unplaced_fault(format!("`{owner}` needs the key `{key}`")))
    }
}

fn triggers(slots: &HookIds<{ TRIGGERS.len() }>) -> Triggers {
    let mut triggers = Triggers::default();
    for (trigger, _) in TRIGGERS
        .iter()
        .filter(|&&(trigger, _)| slots[trigger as usize].is_some())
    {
        triggers.insert(*trigger);
    }
    triggers
}

fn store<T: Default>(list: &mut Vec<T>, index: usize, item: T) {
    list.resize_with(list.len().max(index + 1), T::default);
    list[index] = item;
}
