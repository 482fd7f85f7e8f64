//! Changing the game.

use std::sync::Arc;

use gridfall_core::{Cell, CellSet, Layer, Renewal, Table, Value};
use rhai::Dynamic;

use super::{
    Api,
    cells::read_cells,
    game::{layer_kind, thing},
};
use crate::{
    call::{self, change_game, read_catalog},
    convert, declare,
    errors::{ScriptResult, fail, raise, unplaced_fault},
    request::{Change, MAX_KEYS},
    sandbox::{budget::charge_work, memory::REMEMBERED},
};

const MAX_SHORT_TEXT: usize = 200;

pub(super) fn short_text(text: &str) -> ScriptResult<Arc<str>> {
    if text.chars().count() > MAX_SHORT_TEXT {
        fail(format!("this text can have {MAX_SHORT_TEXT} characters"))
    } else {
        Ok(text.into())
    }
}

pub(super) fn cells_to_rotate(cells: &Dynamic) -> ScriptResult<Vec<Cell>> {
    let cells = convert::cell_list(cells).map_err(raise)?;
    if cells.iter().copied().collect::<CellSet>().len() != cells.len() {
        return fail("a cell can be in a rotation only once");
    }
    Ok(cells)
}

pub(super) fn rotation(cells: &Dynamic, steps: i64) -> ScriptResult<Vec<(Cell, Cell)>> {
    Ok(rotation_of(&cells_to_rotate(cells)?, steps))
}

/// Each cell's piece goes `steps` further along the list, wrapping round.
pub(crate) fn rotation_of(cells: &[Cell], steps: i64) -> Vec<(Cell, Cell)> {
    let steps = steps.rem_euclid(cells.len().max(1) as i64) as usize;
    let cells = cells.iter().copied();
    cells.clone().zip(cells.cycle().skip(steps)).collect()
}

fn blast(from: Option<Cell>, cells: &Dynamic, effect: Option<&str>) -> ScriptResult<()> {
    change_game(Change::Blast {
        from,
        target: read_catalog(|catalog| convert::target(cells, catalog))?,
        effect: effect.map(declare::effect).transpose().map_err(raise)?,
    })
}

fn set_value(cell: Cell, value: i64, least: i64) -> ScriptResult<()> {
    let value = convert::int_in(&value.into(), least, 255).map_err(raise)?;
    change_game(Change::SetValue(cell, value as u8))
}

fn move_whole(change: Change) -> ScriptResult<()> {
    match call::try_change(change)? {
        true => Ok(()),
        false => fail("a piece of several cells can only be moved whole"),
    }
}

fn move_pieces(from: Dynamic, to: Dynamic) -> ScriptResult<()> {
    let [from, to] = [from, to].map(|cells| convert::cell_list(&cells).map_err(raise));
    let (from, to) = (from?, to?);
    if from.len() != to.len() {
        let message = format!(
            "there are {} cells to move from, but {} to move to",
            from.len(),
            to.len()
        );
        let help = "a cell that is off the board is `()`, and does not count".to_owned();
        return Err(raise(unplaced_fault(message).with_help(help)));
    }
    if from.iter().copied().collect::<CellSet>().len() != from.len() {
        return fail("a piece can be moved only to one cell");
    }
    let moves: Vec<_> = from
        .into_iter()
        .zip(to)
        .filter(|(from, to)| from != to)
        .collect();
    if moves.is_empty() {
        Ok(())
    } else {
        move_whole(Change::Rearrange(moves))
    }
}

fn read_layer(token: &str) -> ScriptResult<Layer> {
    layer_kind(token.split(':').next().unwrap_or_default())?;
    read_catalog(|catalog| {
        let read = catalog.parse_token(token)?;
        (read.under.or(read.over)).ok_or_else(|| unplaced_fault("expected a layer"))
    })
}

/// The work of remembering a large value as `key`, and whether there is room for it.
pub(crate) fn room_to_remember(table: &Table, key: &str, bytes: u64) -> (u64, bool) {
    let others = table.state().memory().filter(|&(other, _)| other != key);
    let others: u64 = others.map(|(_, value)| convert::stored_bytes(value)).sum();
    (others / 16 + 2 * bytes, others + bytes <= REMEMBERED)
}

fn remember(key: &str, value: Dynamic) -> ScriptResult<()> {
    let value = convert::optional(&value, convert::to_value).map_err(raise)?;
    if let Some(large @ (Value::Text(_) | Value::List(_) | Value::Map(_))) = &value {
        // This also keeps the call out of the cache, which would hold a copy of every such value.
        let bytes = convert::stored_bytes(large);
        let (work, fits) = call::read_uncached(|table, _| room_to_remember(table, key, bytes))?;
        charge_work(work)?;
        if !fits {
            return fail(format!(
                "scripts can remember {} MB in all",
                REMEMBERED >> 20
            ));
        }
    }
    if !call::try_change(Change::Remember(short_text(key)?, value))? {
        return fail(format!("scripts can remember {MAX_KEYS} keys"));
    }
    Ok(())
}

pub(super) fn register(api: &mut Api) {
    api.add(
        "remember(key: string, value: any)",
        "Keeps numbers, text, cells, arrays and maps in the game's state, or forgets `key` if `value` is `()`. Undo, saves and bots respect it.",
        remember,
    );

    api.section("Changing the game");
    register_board(api);
    api.add(
        "add_score(points: int)",
        "Adds points, which may be negative.",
        |points: i64| change_game(Change::AddScore(points, None)),
    );
    api.add(
        "add_score(points: int, cell: Cell)",
        "Adds points, and shows them at a cell.",
        |points: i64, cell: Cell| change_game(Change::AddScore(points, Some(cell))),
    );
    api.add(
        "add_collected(thing: string, number: int)",
        "Counts more of a thing as `collected`, though none was cleared.",
        |name: &str, number: i64| {
            thing(name)?;
            let number = convert::int_in(&number.into(), 0, u32::MAX.into()).map_err(raise)?;
            change_game(Change::AddCollected(name.into(), number as u32))
        },
    );
    api.add(
        "add_moves(moves: int)",
        "Raises or lowers the move limit, if there is one.",
        |moves: i64| {
            change_game(Change::AddLimits {
                moves,
                milliseconds: 0,
            })
        },
    );
    api.add(
        "add_time(milliseconds: int)",
        "Raises or lowers the time limit, if there is one.",
        |milliseconds: i64| {
            change_game(Change::AddLimits {
                moves: 0,
                milliseconds,
            })
        },
    );
    api.add(
        "win()",
        "Ends the game as won once the move has settled.",
        || change_game(Change::Win),
    );
    api.add(
        "lose(reason: string)",
        "Ends the game as lost once the move has settled, unless the move also wins it.",
        |reason: &str| change_game(Change::Lose(short_text(reason)?)),
    );
}

fn register_board(api: &mut Api) {
    api.add("blast(cells: cells)", "Hits cells with a blast, in the wave in progress or else in a new one. Specials there fire. In place of cells, a `thing` means all that hold it: `blast(\"red\")`.", |cells: Dynamic| blast(None, &cells, None));
    api.add(
        "blast(cells: cells, effect: string)",
        "The same, shown as `beam`, `shock`, `arcs`, `missile` or `none`.",
        |cells: Dynamic, effect: &str| blast(None, &cells, Some(effect)),
    );
    api.add(
        "blast(cells: cells, effect: string, from: Cell)",
        "The same, shown as coming from a cell.",
        |cells: Dynamic, effect: &str, from: Cell| blast(Some(from), &cells, Some(effect)),
    );
    api.add(
        "hit(cells: cells)",
        "Hits cells as a match does, so that their neighbours feel it too.",
        |cells: Dynamic| change_game(Change::Hit(read_cells(&cells)?)),
    );
    api.add(
        "damage(cells: cells)",
        "Hits cells as a match next to them hits what is `brittle`. Their neighbours feel nothing.",
        |cells: Dynamic| change_game(Change::Damage(read_cells(&cells)?)),
    );
    api.add(
        "defuse(cells: cells)",
        "Keeps the pieces there from firing if this wave clears them.",
        |cells: Dynamic| change_game(Change::Defuse(read_cells(&cells)?)),
    );
    api.add(
        "put(cells: cells, piece: string)",
        "Replaces pieces, with no hit or score. Unless the token has a colour, each keeps its cell's colour, or else gets a random one.",
        |cells: Dynamic, token: &str| change_game(Change::Put(read_cells(&cells)?, Some(read_catalog(|catalog| catalog.parse_piece(token))?))),
    );
    api.add(
        "leave_behind(cell: Cell, piece: string)",
        "Has a piece appear in a cell if this wave, or else the next, clears it, as a match's special does. Its colour is chosen as for `put`.",
        |cell: Cell, token: &str| change_game(Change::LeaveBehind(cell, read_catalog(|catalog| catalog.parse_piece(token))?)),
    );
    api.add(
        "erase(cells: cells)",
        "Takes pieces away, with no hit or score.",
        |cells: Dynamic| change_game(Change::Put(read_cells(&cells)?, None)),
    );
    api.add(
        "set_hp(cell: Cell, hp: int)",
        "Sets a piece's hit points, 1 to 255.",
        |cell: Cell, hp: i64| set_value(cell, hp, 1),
    );
    api.add(
        "set_number(cell: Cell, number: int)",
        "Sets the number that a piece shows, 0 to 255.",
        |cell: Cell, number: i64| set_value(cell, number, 0),
    );
    api.add(
        "put_layer(cells: cells, layer: string)",
        "Lays a layer, such as `\"jelly:2\"`, in place of the top one on its side.",
        |cells: Dynamic, token: &str| {
            change_game(Change::PutLayer(read_cells(&cells)?, read_layer(token)?))
        },
    );
    api.add("add_layer(cells: cells, layer: string)", "Lays it on top of those on its side, which holds four. If its kind is there already, that gets its hit points.",
        |cells: Dynamic, token: &str| change_game(Change::AddLayer(read_cells(&cells)?, read_layer(token)?)));
    api.add(
        "erase_layer(cells: cells, layer: string)",
        "Takes a layer away, with no hit.",
        |cells: Dynamic, name: &str| {
            change_game(Change::EraseLayer(read_cells(&cells)?, layer_kind(name)?))
        },
    );
    api.add(
        "swap(a: Cell, b: Cell)",
        "Exchanges two pieces.",
        |a: Cell, b: Cell| move_whole(Change::Swap(a, b)),
    );
    api.add("play_swap(a: Cell, b: Cell)", "Drags one piece onto another as match-3 does: a special appears in a swapped cell, and a pair goes to `combine` once the hook has returned.",
        |a: Cell, b: Cell| move_whole(Change::PlaySwap(a, b)));
    api.add("move_pieces(from: cells, to: cells)", "Moves the piece in each cell of `from` to the same place in `to`, all at once. A piece that is landed on, and does not move itself, is erased.", move_pieces);
    api.add(
        "shuffle_board()",
        "Shuffles the board once it rests, as a dead one is shuffled.",
        || change_game(Change::Renew(Renewal::Shuffle)),
    );
    api.add("deal_board()", "Deals the level's board again once this one rests. The score, the limits and the memory stay, and `start` does not run.", || change_game(Change::Renew(Renewal::Deal)));
    api.add(
        "rotate(cells: cells, steps: int)",
        "Moves each piece `steps` further along the cells, wrapping round: `rotate(row(2), 1)`.",
        |cells: Dynamic, steps: i64| move_whole(Change::Rearrange(rotation(&cells, steps)?)),
    );
}
