//! Rhai's errors, retold as faults with a place, a cause and advice.

use gridfall_core::{Fault, Place, did_you_mean};
use rhai::{Dynamic, EvalAltResult as Error, LexError, ParseError, ParseErrorType, Position};

use crate::{
    api::API,
    sandbox::{
        Absence, MAX_ARRAY, MAX_CALL_DEPTH, MAX_MAP, MAX_TEXT, MAX_VALUE_BYTES, budget,
        without_captures,
    },
    source::SourceMap,
};

pub(crate) type ScriptResult<T> = Result<T, Box<Error>>;

/// Stops the script with `fault`. One placed at the level as a whole takes the call's place.
pub(crate) fn raise(fault: Fault) -> Box<Error> {
    // A script may catch it and try again, and finding a near name for the advice is slow.
    let _ = budget::charge_work(if fault.help().is_some() {
        50_000
    } else {
        5_000
    });
    Error::ErrorRuntime(Dynamic::from(fault), Position::NONE).into()
}

/// A fault that is still to be placed.
pub(crate) fn unplaced_fault(message: impl Into<String>) -> Fault {
    Fault::new(Place::Level, message)
}

pub(crate) fn fail<T>(message: impl Into<String>) -> ScriptResult<T> {
    Err(raise(unplaced_fault(message)))
}

/// The fault for a `name` that is none of the `known` ones.
pub(crate) fn unknown<S: AsRef<str>>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> Fault {
    unplaced_fault(format!("there is no {what} called `{name}`"))
        .with_help(did_you_mean(name, known))
}

/// Places `fault` at `place`, unless it has a place already.
pub(crate) fn placed(fault: Fault, place: Place) -> Fault {
    if *fault.place() == Place::Level {
        fault.at(place)
    } else {
        fault
    }
}

pub(crate) fn syntax_fault(error: &ParseError, sources: &SourceMap) -> Fault {
    let line = sources.line(error.position());
    let fault = match error.err_type() {
        ParseErrorType::VariableUndefined(name) => undefined(name, sources),
        ParseErrorType::AssignmentToConstant(name) if !name.is_empty() => changed_constant(name),
        ParseErrorType::BadInput(LexError::UnterminatedString) => {
            unplaced_fault("this text has no closing quote").with_help(
                "close it on the same line, or put a text of several lines between `backticks`"
                    .to_owned(),
            )
        }
        other @ ParseErrorType::BadInput(LexError::UnexpectedInput(text))
            if [")", "]", "}"].contains(&text.as_str()) =>
        {
            unplaced_fault(sentence(&other.to_string())).with_help(
                "look for a bracket before this one that was not closed, or not opened".to_owned(),
            )
        }
        other @ ParseErrorType::AssignmentToInvalidLHS(_) => match assigned_property(line) {
            Some((owner, name)) => unassignable(owner, name),
            None => unplaced_fault(sentence(&other.to_string())),
        },
        other => unplaced_fault(sentence(&other.to_string())),
    };
    let quotes = line.contains(['\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}']);
    fault
        .with_help(quotes.then(|| "replace the curly quotes with straight ones: \"".to_owned()))
        .at(sources.place(error.position()))
}

fn undefined(name: &str, sources: &SourceMap) -> Fault {
    let bare = name.trim_start_matches("global::");
    let help = if sources.declare("let", bare) {
        format!(
            "a function cannot see a `let` at the top of the file: if it never changes, write \
             `const {bare}` there and `global::{bare}` here; if it does, keep it with \
             `remember(\"{bare}\", value)` and read it with `recall(\"{bare}\", 0)`"
        )
    } else if sources.contain(&format!("const {name}")) {
        format!("inside a function, write `global::{name}`")
    } else {
        "check its spelling; a function sees only its own arguments and variables".to_owned()
    };
    unplaced_fault(format!("there is no variable called `{name}`")).with_help(help)
}

/// Rhai gives no `name` when a method changes the constant as `this`.
fn changed_constant(name: &str) -> Fault {
    match name {
        "" => constant_fault("this changes the value that the function was called on"),
        _ => constant_fault(&format!("this changes `{name}`")),
    }
}

fn constant_fault(change: &str) -> Fault {
    unplaced_fault(format!("{change}, but a constant cannot change")).with_help(
        "to keep a value between calls, store it with `remember` and read it with `recall`; to \
         change a copy, make one with `let`"
            .to_owned(),
    )
}

/// The error inside all the calls that passed it on, and the innermost known position.
pub(crate) fn innermost(mut error: &Error) -> (&Error, Position) {
    let mut position = error.position();
    while let Error::ErrorInFunctionCall(.., inner, _) | Error::ErrorInModule(_, inner, _) = error {
        error = inner;
        position = error.position().or_else(position);
    }
    (error, position)
}

/// The cause of `error`. Unless it came with a place, it is still to be placed.
pub(crate) fn runtime_fault(error: &Error, sources: &SourceMap, absence: Option<Absence>) -> Fault {
    match innermost(error).0 {
        Error::ErrorRuntime(value, _) => match value.clone().try_cast::<Fault>() {
            Some(fault) => fault,
            None => unplaced_fault(
                without_captures(value)
                    .to_string()
                    .chars()
                    .take(500)
                    .collect::<String>(),
            ),
        },
        Error::ErrorFunctionNotFound(signature, _) => missing_function(signature),
        Error::ErrorVariableNotFound(name, _) => undefined(name, sources),
        Error::ErrorPropertyNotFound(name, _) => {
            unplaced_fault(format!("this map has no key called `{name}`")).with_help(format!(
                "check its spelling, or test for it first: `\"{name}\" in map`"
            ))
        }
        Error::ErrorAssignmentToConstant(name, _) => changed_constant(name),
        Error::ErrorNonPureMethodCallOnConstant(method, _) => constant_fault(&format!(
            "`{method}` changes the value that it is called on"
        )),
        Error::ErrorDotExpr(message, _) => missing_property(message, absence),
        Error::ErrorStackOverflow(_) => unplaced_fault(format!(
            "functions call each other more than {MAX_CALL_DEPTH} deep"
        ))
        .with_help("look for a function that calls itself without end".to_owned()),
        Error::ErrorDataTooLarge(what, _) => too_large(&what.to_lowercase()),
        other => {
            let text = other.to_string();
            unplaced_fault(sentence(
                text.rsplit_once(" (line ")
                    .map_or(&text, |(cause, _)| cause),
            ))
        }
    }
}

pub(crate) fn too_large(what: &str) -> Fault {
    unplaced_fault(format!("a value has grown too large ({what})")).with_help(format!(
        "a text holds {MAX_TEXT} bytes, an array {MAX_ARRAY} items, a map {MAX_MAP}, and any value {} MB",
        MAX_VALUE_BYTES >> 20
    ))
}

pub(crate) fn missing_function(signature: &str) -> Fault {
    let (name, types) = signature
        .split_once(" (")
        .map_or((signature, ""), |(name, types)| {
            (name, types.strip_suffix(')').unwrap_or(types))
        });
    let types = types
        .replace("&str | ImmutableString | String", "string")
        .replace("i64", "int")
        .replace("f64", "float");
    if !API.function_names().any(|known| known == name) && name.starts_with(char::is_alphabetic) {
        return unknown("function", name, API.function_names());
    }
    let forms: Vec<_> = API
        .entries
        .iter()
        .filter(|entry| entry.name() == name)
        .map(|entry| format!("`{}`", entry.signature))
        .collect();
    unplaced_fault(format!("`{name}` cannot take ({types})"))
        .with_help((!forms.is_empty()).then(|| format!("use {}", forms.join(" or "))))
}

/// Rhai words it "Unknown property 'NAME' - a getter is not registered for type 'TYPE'".
fn missing_property(message: &str, absence: Option<Absence>) -> Fault {
    match message.split('\'').collect::<Vec<_>>()[..] {
        [_, name, _, "()", _] => {
            unplaced_fault(format!("cannot read `{name}` of (), which is nothing"))
                .with_help(match absence {
    Some(Absence::OffBoard) => "`cell` or `offset` was last asked for a cell that is off the board or a hole, and gave `()`: compare with `()` first",
    Some(Absence::EmptyCell) => "`piece_at` was last asked about an empty cell, which has no piece: compare with `()` first",
    None => "compare it with `()` first, or write `?.` in place of the dot",
}.to_owned())
        }
        [_, name, middle, owner, ..]
            if middle.contains("setter")
                && API.entries.iter().any(|entry| entry.property_of(owner).is_some()) =>
        {
            unassignable(owner, name)
        }
        [_, name, middle, owner, _] if middle.contains("getter") => {
            let known = API
                .entries
                .iter()
                .filter_map(|entry| entry.property_of(owner));
            let owner = owner.replace("i64", "whole number").replace("f64", "number");
            unplaced_fault(format!("a {owner} has no property called `{name}`"))
                .with_help(did_you_mean(name, known))
        }
        _ => unplaced_fault(sentence(message)),
    }
}

/// The owner and the name of the API's property that `line` assigns to, as in `piece_at(c).hp = 2`.
fn assigned_property(line: &str) -> Option<(&'static str, &'static str)> {
    let is_assigned = |name: &str| {
        line.split(&format!(".{name}")).skip(1).any(|rest| {
            let rest = rest.trim_start().trim_start_matches(['+', '-', '*', '/']);
            rest.starts_with('=') && !rest.starts_with("==")
        })
    };
    ["Piece", "Cell"].into_iter().find_map(|owner| {
        let mut names = API
            .entries
            .iter()
            .filter_map(|entry| entry.property_of(owner));
        Some((owner, names.find(|name| is_assigned(name))?))
    })
}

/// What hooks get only tells about the game. The advice names the function that changes it.
fn unassignable(owner: &str, name: &str) -> Fault {
    let help = match (owner, name) {
        ("Piece", "color") => {
            "put a piece of that colour in its cell: `put(p.cell, \"red\")`, or `put(p.cell, \"red:bomb\")`"
        }
        ("Piece", "name" | "special") => "put another piece in its cell: `put(p.cell, \"bomb\")`",
        ("Piece", "hp") => {
            "write `set_hp(p.cell, 2)`, or for a layer `put_layer(p.cell, \"jelly:2\")`"
        }
        ("Piece", "number") => "write `set_number(p.cell, 2)`",
        ("Piece", "cell") => "write `move_pieces(p.cell, to)`, or `swap(p.cell, to)`",
        ("Piece", _) => "a piece holds nothing else: keep your own values with `remember`",
        ("Cell", _) => "make another cell with `cell(x, y)` or `offset(c, dx, dy)`",
        ("Match", _) => "`special_for` chooses by what it returns: `#{ piece: \"bomb\", cell: c }`",
        _ => {
            "it only tells what has happened: change a copy made with `let`, or change the game with `add_score`, `put` or `blast`"
        }
    };
    unplaced_fault(format!("`{name}` of a {owner} cannot be assigned to"))
        .with_help(help.to_owned())
}

/// Our messages start in lower case.
fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(letters.take(500))
        .collect()
}
