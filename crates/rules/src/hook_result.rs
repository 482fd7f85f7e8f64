//! What a cached hook can return, and the checks that read it.

use gridfall_core::{Catalog, Cell, Fault, Piece};
use rhai::{Dynamic, Map};

use crate::{
    convert::{self, optional},
    errors::unplaced_fault,
    request::Target,
};

/// What a hook returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HookResult {
    Nothing,
    Number(i64),
    Target(Target),
    Piece(Piece, Option<Cell>),
}

/// Checks what a hook returned.
pub(crate) type ResultReader = fn(&Dynamic, &Catalog) -> Result<HookResult, Fault>;

pub(crate) fn ignored(_: &Dynamic, _: &Catalog) -> Result<HookResult, Fault> {
    Ok(HookResult::Nothing)
}

pub(crate) fn number(value: &Dynamic, _: &Catalog) -> Result<HookResult, Fault> {
    convert::int(value).map(HookResult::Number)
}

pub(crate) fn number_or_nothing(value: &Dynamic, catalog: &Catalog) -> Result<HookResult, Fault> {
    if value.is_unit() {
        Ok(HookResult::Nothing)
    } else {
        number(value, catalog)
    }
}

pub(crate) fn stars(value: &Dynamic, _: &Catalog) -> Result<HookResult, Fault> {
    let stars = optional(value, |value| convert::int_in(value, 0, 3))?;
    Ok(stars.map_or(HookResult::Nothing, HookResult::Number))
}

pub(crate) fn truth(value: &Dynamic, _: &Catalog) -> Result<HookResult, Fault> {
    Ok(HookResult::Number(convert::boolean(value)?.into()))
}

pub(crate) fn truth_or_nothing(value: &Dynamic, catalog: &Catalog) -> Result<HookResult, Fault> {
    if value.is_unit() {
        Ok(HookResult::Nothing)
    } else {
        truth(value, catalog)
    }
}

pub(crate) fn target(value: &Dynamic, catalog: &Catalog) -> Result<HookResult, Fault> {
    Ok(optional(value, |value| convert::target(value, catalog))?
        .map_or(HookResult::Nothing, HookResult::Target))
}

pub(crate) fn piece(value: &Dynamic, catalog: &Catalog) -> Result<HookResult, Fault> {
    let name = optional(value, |value| {
        convert::text(value).map_err(|_| convert::mismatch("the name of a piece, or ()", value))
    })?;
    name.map_or(Ok(HookResult::Nothing), |name| {
        Ok(HookResult::Piece(convert::refill(&name, catalog)?, None))
    })
}

pub(crate) fn special(value: &Dynamic, catalog: &Catalog) -> Result<HookResult, Fault> {
    let Some(map) = value.read_lock::<Map>() else {
        return piece(value, catalog);
    };
    let (Some(name), Some(cell), 2) = (map.get("piece"), map.get("cell"), map.len()) else {
        return Err(unplaced_fault(
            "expected a map with the keys `piece` and `cell`",
        ));
    };
    Ok(HookResult::Piece(
        catalog.parse_piece(&convert::text(name)?)?,
        Some(convert::cast(cell, "a cell")?),
    ))
}
