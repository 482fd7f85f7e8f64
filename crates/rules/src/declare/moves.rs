//! Declaring what can be done, and when: modes, actions, the turn, timers, secrets and bots.

use std::sync::Arc;

use gridfall_core::{ActionType, Control, Direction, Fault, Gesture, ModeType};
use rhai::{Array, Dynamic, Map};

use super::{check_room, each_key, required, store};
use crate::{
    convert::{self, boolean, int_in},
    errors::{unknown, unplaced_fault},
    hooks::Access,
    keys::{
        ACTION_KEYS, ACTION_SHOWN_KEYS, BOTS_KEYS, Key, MODE_KEYS, MOVE_HOOKS, MoveHook,
        SECRET_KEYS, TIMER_KEYS, TURN_HOOKS,
    },
    load::Loader,
    program::MoveHooks,
    shown,
};

/// The most timers, and the most secrets.
const MAX_FEW: usize = 16;
const MAX_IGNORED: usize = 64;
const HOUR: i64 = 3_600_000;

const CONTROLS: [(&str, Control); 4] = [
    ("button", Control::Button),
    ("card", Control::Card),
    ("click", Control::Click),
    ("right_click", Control::RightClick),
];

fn one_of<T: Copy>(what: &str, value: &Dynamic, choices: &[(&str, T)]) -> Result<T, Fault> {
    let word = convert::text(value)?;
    let found = choices.iter().find(|(name, _)| *name == word);
    found
        .map(|&(_, choice)| choice)
        .ok_or_else(|| unknown(what, &word, choices.iter().map(|(name, _)| name)))
}

fn gesture(value: &Dynamic, more: Option<Gesture>) -> Result<Gesture, Fault> {
    let choices = Gesture::ALL.into_iter().chain(more);
    one_of(
        "gesture",
        value,
        &choices.map(|it| (it.name(), it)).collect::<Vec<_>>(),
    )
}

fn directions(value: &Dynamic) -> Result<Vec<Direction>, Fault> {
    if let Ok(all) = value.as_bool() {
        return Ok(Direction::ALL.into_iter().filter(|_| all).collect());
    }
    let listed = convert::cast::<Array>(value, "true, false or an array of directions")?;
    listed.iter().map(convert::direction).collect()
}

fn key_name(value: &Dynamic) -> Result<String, Fault> {
    let key = convert::text(value)?.to_lowercase();
    let is_one = key.chars().count() == 1 && key.chars().all(char::is_alphanumeric);
    (is_one || key == "space")
        .then(|| key.clone())
        .ok_or_else(|| {
            unplaced_fault(format!(
                "expected one letter, one digit or `space`, but got `{key}`"
            ))
        })
}

fn slot_of(keys: &[Key], key: &str) -> Option<usize> {
    keys.iter().position(|&(name, _)| name == key)
}

fn check_few(count: usize, what: &str) -> Result<(), Fault> {
    (count <= MAX_FEW).then_some(()).ok_or_else(|| {
        unplaced_fault(format!(
            "a level's mods can declare at most {MAX_FEW} {what}"
        ))
    })
}

/// Each mod adds its own keys to those that bots ignore.
fn add_ignored(ignored: &mut Vec<Arc<str>>, value: &Dynamic) -> Result<(), Fault> {
    for item in convert::cast::<Array>(value, "an array of remembered keys")? {
        let key = Arc::from(&*convert::text(&item)?);
        if ignored.contains(&key) {
            continue;
        }
        if ignored.len() == MAX_IGNORED {
            let message = format!("bots can ignore at most {MAX_IGNORED} keys");
            return Err(unplaced_fault(message));
        }
        ignored.push(key);
    }
    Ok(())
}

/// Refuses hooks with which no move could be listed or made.
fn check_move_hooks(name: &str, gesture: Option<Gesture>, hooks: &MoveHooks) -> Result<(), Fault> {
    let has = |hook: MoveHook| hooks[hook as usize].is_some();
    let can_try_all = !matches!(gesture, Some(Gesture::Line | Gesture::Path));
    required(name, "moves", has(MoveHook::Moves) || can_try_all)?;
    required(name, "play", has(MoveHook::Play))
}

impl Loader {
    fn move_hook(
        &mut self,
        hooks: &mut MoveHooks,
        owner: &str,
        key: &str,
        value: &Dynamic,
    ) -> Result<(), Fault> {
        let slot = slot_of(&MOVE_HOOKS, key).unwrap_or_default();
        let access = [Access::Public, Access::Public, Access::Act, Access::Read][slot];
        self.hook(&mut hooks[slot], owner, key, access, value)
    }

    pub(crate) fn declare_mode(&mut self, name: &str, map: &Map) -> Result<(), Fault> {
        let name = &name.to_lowercase();
        let modes = &self.program.catalog.modes;
        let known = modes.iter().position(|mode| mode.name == *name);
        check_room(known, modes.len(), "modes")?;
        let mut mode = known.map_or_else(
            || ModeType::new(name, Gesture::Tap),
            |index| modes[index].clone(),
        );
        let mut hooks = known.map(|index| self.modes[index]).unwrap_or_default();
        each_key(name, map, &[&MODE_KEYS, &MOVE_HOOKS], |key, value| {
            match key {
                "gesture" => mode.gesture = gesture(value, Some(Gesture::Direction))?,
                "matches" => mode.matches = boolean(value)?,
                "gravity" => mode.gravity = boolean(value)?,
                "shuffles" => mode.shuffles = boolean(value)?,
                "repeat" => mode.repeat = directions(value)?,
                "size" => mode.defaults.size = convert::size(value, 2)?,
                "colors" => mode.defaults.colors = int_in(value, 2, 8)? as u8,
                "fill" => {
                    let token = convert::text(value)?;
                    let help = "declare its piece above the mode".to_owned();
                    let read = self.program.catalog.parse_token(&token);
                    if read.map_err(|fault| fault.with_help(help))?.hole {
                        return Err(unplaced_fault("a board cannot be all holes"));
                    }
                    mode.defaults.fill = Some(token.into());
                }
                _ => self.move_hook(&mut hooks, name, key, value)?,
            }
            Ok(())
        })?;
        required(
            name,
            "gesture",
            known.is_some() || map.contains_key("gesture"),
        )?;
        check_move_hooks(name, Some(mode.gesture), &hooks)?;
        let modes = &mut self.program.catalog.modes;
        match known {
            Some(index) => (modes[index], self.modes[index]) = (mode, hooks),
            None => {
                modes.push(mode);
                self.modes.push(hooks);
            }
        }
        Ok(())
    }

    pub(crate) fn declare_action(&mut self, name: &str, map: &Map) -> Result<(), Fault> {
        let name = &name.to_lowercase();
        let (catalog, all_hooks) = (&self.program.catalog, &self.program.actions);
        let known = catalog.find_action(name);
        let mut action = known.map_or_else(
            || ActionType::new(name),
            |index| catalog.actions[index].clone(),
        );
        let mut hooks = known
            .map(|index| all_hooks[index].clone())
            .unwrap_or_default();
        each_key(
            name,
            map,
            &[&ACTION_KEYS, &ACTION_SHOWN_KEYS, &MOVE_HOOKS],
            |key, value| {
                match key {
                    "gesture" => action.gesture = convert::optional(value, |it| gesture(it, None))?,
                    "booster" => action.booster = boolean(value)?,
                    "free" => action.free = boolean(value)?,
                    "control" => action.control = one_of("control", value, &CONTROLS)?,
                    "key" => action.key = convert::optional(value, key_name)?,
                    "repeat" => action.repeat = boolean(value)?,
                    "when" => self.hook(&mut hooks.when, name, key, Access::Public, value)?,
                    "price" => self.given(
                        &mut hooks.price,
                        name,
                        key,
                        Access::Public,
                        value,
                        convert::price,
                    )?,
                    _ => match slot_of(&ACTION_SHOWN_KEYS, key) {
                        Some(slot) => {
                            let check = |value: &Dynamic| shown::check_constant(key, value);
                            self.given(
                                &mut hooks.shown[slot],
                                name,
                                key,
                                Access::Read,
                                value,
                                check,
                            )?;
                        }
                        None => self.move_hook(&mut hooks.moves, name, key, value)?,
                    },
                }
                Ok(())
            },
        )?;
        check_move_hooks(name, action.gesture, &hooks.moves)?;
        match (action.control, action.gesture) {
            (Control::Card, Some(_)) => Err("is a card, which cannot have a `gesture`"),
            (Control::Click | Control::RightClick, gesture) if gesture != Some(Gesture::Tap) => {
                Err("is a click, which needs `gesture: \"tap\"`")
            }
            _ => Ok(()),
        }
        .map_err(|cause| unplaced_fault(format!("`{name}` {cause}")))?;
        let index = (self.program.catalog.declare_action(action)).map_err(unplaced_fault)?;
        store(&mut self.program.actions, index, hooks);
        Ok(())
    }

    pub(crate) fn declare_turn(&mut self, map: &Map) -> Result<(), Fault> {
        let mut hooks = self.program.turn_hooks;
        each_key("turn", map, &[&TURN_HOOKS], |key, value| {
            let slot = slot_of(&TURN_HOOKS, key).unwrap_or_default();
            let access = [Access::Public, Access::Act, Access::Act][slot];
            self.hook(&mut hooks[slot], "turn", key, access, value)
        })?;
        self.program.turn_hooks = hooks;
        Ok(())
    }

    pub(crate) fn declare_timer(&mut self, name: &str, map: &Map) -> Result<(), Fault> {
        let timers = &self.program.timers;
        let known = timers.iter().position(|(other, _)| other == name);
        let index = known.unwrap_or(timers.len());
        check_few(index + 1, "timers")?;
        let mut tick = known.and_then(|index| timers[index].1);
        let mut every = known.map(|index| self.program.catalog.timers[index]);
        each_key(name, map, &[&TIMER_KEYS], |key, value| match key {
            "every" => int_in(value, 10, HOUR)
                .map(|ms| every = Some(ms as u32))
                .map_err(|fault| {
                    fault.with_help("it is in milliseconds: write 300 for 0.3 seconds".to_owned())
                }),
            _ => self.hook(&mut tick, name, key, Access::Act, value),
        })?;
        required(name, "every", every.is_some())?;
        required(name, "tick", tick.is_some())?;
        store(&mut self.program.timers, index, (name.to_owned(), tick));
        store(
            &mut self.program.catalog.timers,
            index,
            every.unwrap_or_default(),
        );
        Ok(())
    }

    pub(crate) fn declare_secret(&mut self, key: &str, map: &Map) -> Result<(), Fault> {
        let secrets = &self.program.catalog.secrets;
        let known = secrets.iter().position(|other| **other == *key);
        let index = known.unwrap_or(secrets.len());
        check_few(index + 1, "secrets")?;
        let mut guess = known.and_then(|index| self.program.guesses[index]);
        each_key(key, map, &[&SECRET_KEYS], |hook, value| {
            self.hook(&mut guess, key, hook, Access::Remember, value)
        })?;
        required(key, "guess", guess.is_some())?;
        store(&mut self.program.guesses, index, guess);
        store(&mut self.program.catalog.secrets, index, key.into());
        Ok(())
    }

    pub(crate) fn declare_bots(&mut self, map: &Map) -> Result<(), Fault> {
        let mut aim = self.program.position_aim;
        each_key("bots", map, &[&BOTS_KEYS], |key, value| match key {
            "aim" => self.hook(&mut aim, "bots", key, Access::Read, value),
            "ignore" => add_ignored(&mut self.program.catalog.ignored_by_bots, value),
            _ => convert::optional(value, |value| int_in(value, 1, HOUR))
                .map(|ms| self.program.catalog.move_time = ms.map(|ms| ms as u32)),
        })?;
        self.program.position_aim = aim;
        Ok(())
    }
}
