//! What a script adds to the show of a move. None of it changes the game.

use gridfall_core::{Cell, Event, Fault, Spot};
use rhai::{Array, Dynamic};

use super::{Api, changes::short_text};
use crate::{
    call::{self, change_game},
    convert, declare,
    errors::{ScriptResult, fail, raise, unknown},
    program::Program,
    request::Change,
    shown,
};

const LONGEST_BEAT: i64 = 2_000;

fn spot(value: &Dynamic, program: &Program) -> Result<Spot, Fault> {
    if let Some(cell) = value.read_lock::<Cell>() {
        return Ok(Spot::Cell(*cell));
    }
    if value.is_int() {
        let last = program.catalog.goals.len() as i64 - 1;
        return convert::int_in(value, 0, last).map(|index| Spot::Goal(index as usize));
    }
    let wanted = "a cell, a widget's name or a goal's number";
    let name = convert::text(value).map_err(|_| convert::mismatch(wanted, value))?;
    let names = || program.widgets.iter().map(|widget| &widget.name);
    let found = names().find(|other| ***other == *name);
    found
        .cloned()
        .map(Spot::Widget)
        .ok_or_else(|| unknown("widget", &name, names()))
}

fn fly(icon: &str, from: Dynamic, to: Dynamic) -> ScriptResult<()> {
    let flight = call::with(|phase| {
        let program = phase.program()?;
        Ok(Event::Flew {
            sprites: shown::sprites(icon, &program.catalog)?,
            from: spot(&from, program)?,
            to: spot(&to, program)?,
        })
    })?;
    change_game(Change::Show(flight))
}

pub(super) fn register(api: &mut Api) {
    api.section("Showing a move");
    api.add("beat()", "A script's edits are shown together. This ends a group of them: it is shown to its end before the next begins.", || change_game(Change::Beat(0)));
    api.add(
        "beat(milliseconds: int)",
        "The same, with a pause of up to 2000 between the two.",
        |milliseconds: i64| {
            let milliseconds =
                convert::int_in(&milliseconds.into(), 0, LONGEST_BEAT).map_err(raise)?;
            change_game(Change::Beat(milliseconds as u32))
        },
    );
    api.add("fly(icon: string, from: any, to: any)", "Sends a board token or a sprite flying. Each end is a cell, a widget's name, or the number of a goal, from 0. A widget changes when it lands.", fly);
    api.add(
        "say(text: string)",
        "Shows a call-out. Like a loss's reason, it is first looked up in the language file.",
        |text: &str| {
            change_game(Change::Show(Event::Said {
                text: short_text(text)?,
            }))
        },
    );
    api.add("sound(name: string)", "Plays a sound.", |name: &str| {
        change_game(Change::Show(Event::Sound {
            name: declare::asset_name(name).map_err(raise)?.into(),
        }))
    });
    api.add(
        "show_countdown(bonus: array)",
        "Bursts the leftover pieces one by one, only for show. `bonus[n]` is shown after `n` of them, and the last after any more.",
        |bonus: Array| {
            let bonus = bonus.iter().map(convert::int).collect::<Result<Vec<_>, _>>().map_err(raise)?;
            let (Some(&start), Some(&end)) = (bonus.first(), bonus.last()) else { return fail("`show_countdown` needs at least one number") };
            let steps = call::read_uncached(|table, _| {
                let leftovers = table.board().reading_order().filter(|&cell| table.board().piece(cell).is_some());
                leftovers.zip(1..).map(|(cell, burst)| (cell, bonus.get(burst).copied().unwrap_or(end))).collect()
            })?;
            change_game(Change::Show(Event::Countdown { start, steps }))
        },
    );
}
