//! What a mod's top level calls, and `previous`.

use gridfall_core::{Fault, Place};
use rhai::{Array, Dynamic, Map, NativeCallContext};

use super::Api;
use crate::{call, convert, errors::ScriptResult, load::with_loader, program::previous, sandbox};

pub(super) fn register(api: &mut Api) {
    api.section("Declarations");
    api.add(
        "piece(name: string, keys: map)",
        "Declares a kind of piece. Declaring any name again changes only the keys given; `gem` is the plain gem.",
        |context: NativeCallContext, name: &str, keys: Map| with_loader("piece", |loader| loader.declare_piece(name, &keys, context.call_position())),
    );
    api.add(
        "layer(name: string, keys: map)",
        "Declares a kind of layer, which stays with its cell.",
        |context: NativeCallContext, name: &str, keys: Map| {
            with_loader("layer", |loader| {
                loader.declare_layer(name, &keys, context.call_position())
            })
        },
    );
    api.add(
        "shape(name: string, rows: array)",
        "Declares a pattern of one colour that matches in every rotation, such as `[\"XX\", \"XX\"]`; `.` is any cell.",
        |name: &str, rows: Array| with_loader("shape", |loader| loader.declare_shape(name, &rows)),
    );
    api.add(
        "goal(kind: string, keys: map)",
        "Declares a kind of goal.",
        |name: &str, keys: Map| with_loader("goal", |loader| loader.declare_goal(name, &keys)),
    );
    api.add(
        "mode(name: string, keys: map)",
        "Declares a whole game, which levels choose with `mode`.",
        |name: &str, keys: Map| with_loader("mode", |loader| loader.declare_mode(name, &keys)),
    );
    api.add(
        "action(name: string, keys: map)",
        "Declares a named move beside the mode's own, such as a spell, a flag or a card.",
        |name: &str, keys: Map| with_loader("action", |loader| loader.declare_action(name, &keys)),
    );
    api.add(
        "turn(keys: map)",
        "Adds hooks to the course of a turn, in any mode.",
        |keys: Map| with_loader("turn", |loader| loader.declare_turn(&keys)),
    );
    api.add("timer(name: string, keys: map)", "Declares a hook that runs at a fixed interval of game time. A game with a timer goes on while it has no move.",
        |name: &str, keys: Map| with_loader("timer", |loader| loader.declare_timer(name, &keys)));
    api.add("secret(key: string, keys: map)", "Hides what is remembered as `key` from bots and hints. The hooks that say which moves are legal cannot recall it.",
        |key: &str, keys: Map| with_loader("secret", |loader| loader.declare_secret(key, &keys)));
    api.add(
        "bots(keys: map)",
        "Tells bots and hints what the goals and the score do not.",
        |keys: Map| with_loader("bots", |loader| loader.declare_bots(&keys)),
    );
    api.add(
        "widget(name: string, keys: map)",
        "Declares a counter, a meter, a line of text or a row of icons in the HUD.",
        |name: &str, keys: Map| with_loader("widget", |loader| loader.declare_widget(name, &keys)),
    );
    api.add(
        "hud(keys: map)",
        "Says what the HUD shows besides goals and widgets, and what the player may do.",
        |keys: Map| with_loader("hud", |loader| loader.declare_hud(&keys)),
    );

    api.section("In an achievements script");
    api.add(
        "statistic(name: string, keys: map)",
        "Declares a number that is kept about the player.",
        |context: NativeCallContext, name: &str, keys: Map| {
            with_loader("statistic", |loader| {
                loader.declare_statistic(name, &keys, context.call_position())
            })
        },
    );
    api.add(
        "achievement(name: string, keys: map)",
        "Declares what the player earns, for good, once a statistic is high enough.",
        |context: NativeCallContext, name: &str, keys: Map| {
            with_loader("achievement", |loader| {
                loader.declare_achievement(name, &keys, context.call_position())
            })
        },
    );

    api.section("Other mods and the level");
    api.add(
        "previous() -> any",
        "Calls the definition that the running hook replaced, with the same argument. It gives `()` if there is none.",
        |context: NativeCallContext| previous(&context, None),
    );
    api.add(
        "previous(argument: any) -> any",
        "The same, with an argument of your own.",
        |context: NativeCallContext, argument: Dynamic| previous(&context, Some(argument)),
    );
    api.add(
        "param(name: string, fallback: any) -> any",
        "A value from the level's `[params]`, or `fallback`. It must have the type of `fallback`, unless that is `()`.",
        param,
    );
    api.add(
        "declared(name: string) -> bool",
        "Whether a mod has declared a piece or layer of this name.",
        |name: &str| {
            call::read_catalog(|catalog| {
                Ok(catalog.find_piece(name).is_some() || catalog.find_layer(name).is_some())
            })
        },
    );
    api.add(
        "is_special(name: string) -> bool",
        "Whether a piece of this name is declared as `special`.",
        |name: &str| {
            call::read_catalog(|catalog| {
                let kind = catalog.find_piece(name);
                Ok(kind.is_some_and(|kind| catalog.piece(kind).special))
            })
        },
    );
    api.add(
        "written_goals() -> array",
        "The goals that the level wrote, each as a map.",
        || call::with(|phase| Ok(phase.program()?.written_goals.clone())),
    );
    api.add(
        "level_gravity() -> string or ()",
        "The level's `gravity`, or `()` if it is given cell by cell.",
        || {
            call::with(|phase| {
                let gravity = match phase.program() {
                    Ok(program) => &program.gravity,
                    Err(_) => &phase.table()?.setup().gravity,
                };
                Ok(match gravity {
                    gridfall_core::Gravity::Board(way) => {
                        rhai::Dynamic::from(way.name().to_owned())
                    }
                    _ => rhai::Dynamic::UNIT,
                })
            })
        },
    );
    api.add(
        "star_marks() -> array",
        "The level's `stars` thresholds.",
        || {
            call::with(|phase| {
                let marks = match phase.program() {
                    Ok(program) => &program.star_marks,
                    Err(_) => &phase.table()?.setup().stars,
                };
                Ok(marks.iter().map(|&mark| mark.into()).collect::<Array>())
            })
        },
    );
}

fn param(name: &str, fallback: Dynamic) -> ScriptResult<Dynamic> {
    call::with(|phase| {
        let Some((key, value)) = phase
            .program()?
            .params
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
        else {
            return Ok(fallback);
        };
        let value = convert::to_dynamic(value);
        match value.as_int() {
            Ok(number) if fallback.is_float() => Ok((number as f64).into()),
            _ if fallback.is_unit() || fallback.type_id() == value.type_id() => Ok(value),
            _ => {
                let fallback = sandbox::without_captures(&fallback);
                let cause = convert::mismatch(&format!("a value like `{fallback}`"), &value);
                Err(Fault::new(
                    Place::Param(key.clone()),
                    format!("in the parameter `{key}`: {}", cause.message()),
                ))
            }
        }
    })
}
