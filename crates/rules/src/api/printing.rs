//! How the arguments of hooks read in `print`, in `debug` and in a text.

use super::{Api, arguments::cell};
use crate::{
    args::{
        Field, FinaleHandle, LAYERS, MatchHandle, PairHandle, PieceField, PieceHandle, WaveHandle,
        WhichPiece, color_of,
    },
    call::{field, read_catalog},
    errors::ScriptResult,
};

fn color_before(code: i64) -> String {
    color_of(code).map_or_else(String::new, |color| format!("{} ", color.name()))
}

/// Such as `red bomb at 3,4`, or `crate (hp 2) at 0,0`.
fn piece(piece: PieceHandle) -> ScriptResult<String> {
    let (kind, value) = (
        piece.field(PieceField::Kind)?,
        piece.field(PieceField::Value)?,
    );
    let is_numbered = kind < LAYERS
        && read_catalog(|catalog| {
            Ok((catalog.pieces().nth(kind as usize)).is_some_and(|(_, of)| of.numbered))
        })?;
    let value = match value {
        _ if is_numbered => format!(" (number {value})"),
        1 => String::new(),
        _ => format!(" (hp {value})"),
    };
    Ok(format!(
        "{}{}{value} at {}",
        color_before(piece.field(PieceField::Color)?),
        piece.name()?,
        cell(piece.field(PieceField::Cell)?)
    ))
}

fn found_match(_: MatchHandle) -> ScriptResult<String> {
    Ok(format!(
        "{}match of {} at {} (longest {}, {}{})",
        color_before(field(Field::Color)?),
        field(Field::Size)?,
        cell(field(Field::Cell)?),
        field(Field::Longest)?,
        if field(Field::Horizontal)? == 1 {
            "horizontal"
        } else {
            "vertical"
        },
        if field(Field::Crossed)? == 1 {
            ", crossed"
        } else {
            ""
        },
    ))
}

fn wave(_: WaveHandle) -> ScriptResult<String> {
    Ok(format!(
        "{}wave (combo {}, matches {}, cleared {}, broken {}, exited {}, layers {})",
        color_before(field(Field::Color)?),
        field(Field::Combo)?,
        field(Field::Matches)?,
        field(Field::Cleared)?,
        field(Field::Broken)?,
        field(Field::Exited)?,
        field(Field::Layers)?,
    ))
}

fn pair(_: PairHandle) -> ScriptResult<String> {
    Ok(format!(
        "pair of {} and {}",
        piece(PieceHandle::Argument(WhichPiece::First))?,
        piece(PieceHandle::Argument(WhichPiece::Second))?
    ))
}

fn end(_: FinaleHandle) -> ScriptResult<String> {
    let (won, round) = (field(Field::Won)? == 1, field(Field::Round)?);
    Ok(format!("end (won {won}, round {round})"))
}

fn add<T: Copy + Send + Sync + 'static>(api: &mut Api, text: fn(T) -> ScriptResult<String>) {
    for name in ["to_string", "to_debug"] {
        api.engine
            .register_fn(name, move |value: &mut T| text(*value));
    }
}

pub(super) fn register(api: &mut Api) {
    add(api, piece);
    add(api, found_match);
    add(api, wave);
    add(api, pair);
    add(api, end);
    // Rhai would print an empty line.
    api.engine.register_fn("print", |(): ()| "()");
}
