//! A move's events and the remembered values, as lines for the inspector.

use gridfall_core::{Catalog, Event, Game, Spot};
use gridfall_ui::{Lang, shorten};

/// A value can be far longer than anyone would scroll through.
const LONGEST_VALUE: usize = 1000;

/// A line for each remembered value.
pub(super) fn remembered(game: &Game, lang: &Lang) -> Vec<String> {
    let secrets = &game.catalog().secrets;
    let lines = game.state().memory().map(|(key, value)| {
        let is_secret = secrets.iter().any(|secret| **secret == *key);
        let form = if is_secret {
            "tools.secret"
        } else {
            "tools.value"
        };
        let value = value.to_string();
        lang.fill(
            form,
            &[("key", &key), ("value", &shorten(&value, LONGEST_VALUE))],
        )
    });
    lines.collect()
}

/// A line for each of `events` that says something, and one for a run of the same.
pub(super) fn events(events: &[Event], catalog: &Catalog) -> Vec<String> {
    let lines: Vec<_> = events
        .iter()
        .filter_map(|event| describe(event, catalog))
        .collect();
    let runs = lines.chunk_by(|a, b| a == b || is_motion(a) && is_motion(b));
    runs.map(|run| match run {
        [line] => line.clone(),
        _ if is_motion(&run[0]) => {
            let fell = run.iter().filter(|line| *line == FELL).count();
            format!("{FELL} ×{fell}, {} ×{}", SPAWNED.trim(), run.len() - fell)
        }
        _ => format!("{} ×{}", run[0], run.len()),
    })
    .collect()
}

const FELL: &str = " fell";
const SPAWNED: &str = " spawned";

fn is_motion(line: &str) -> bool {
    line == FELL || line == SPAWNED
}

/// An event in the words of `gridfall run --json`, which are names and so are not translated.
fn describe(event: &Event, catalog: &Catalog) -> Option<String> {
    let token = |piece| catalog.piece_token(piece);
    Some(match event {
        Event::Swapped { from, to } => format!("swapped {from}-{to}"),
        Event::Moved { moves } => format!(" moved ×{}", moves.len()),
        Event::Wave { combo } => format!("wave {combo}"),
        Event::Matched { cells, color, cell } => {
            format!(" matched {} {} at {cell}", cells.len(), color.name())
        }
        Event::Blasted {
            from,
            cells,
            effect,
        } => format!(" blasted {} from {from}, {effect}", cells.len()),
        Event::Damaged { cell, piece } => format!(" damaged {} at {cell}", token(*piece)),
        Event::LayerChanged { cell, layer, .. } => {
            format!(
                " layer {} at {cell}",
                layer.map_or(".".into(), |layer| catalog.layer_token(layer))
            )
        }
        Event::Cleared { .. } => " cleared".into(),
        Event::Created { cell, piece } => format!(" created {} at {cell}", token(*piece)),
        Event::Changed { cell, piece } => {
            format!(" changed {cell} to {}", piece.map_or(".".into(), token))
        }
        Event::Fell { .. } => FELL.into(),
        Event::Spawned { .. } => SPAWNED.into(),
        Event::Scored { points, .. } => format!(" scored {points}"),
        Event::Shuffled { .. } => "shuffled".into(),
        Event::Said { text } => format!(" said {text:?}"),
        Event::Sound { name } => format!(" sound {name}"),
        Event::Countdown { start, .. } => format!("countdown from {start}"),
        Event::Beat { milliseconds: 0 } => "beat".into(),
        Event::Beat { milliseconds } => format!("beat, {milliseconds} ms"),
        Event::Flew { sprites, from, to } => {
            format!(
                " flew {} from {} to {}",
                sprites.join("+"),
                spot(from),
                spot(to)
            )
        }
        Event::Turn { opponent: true } => "turn: opponent".into(),
        Event::Turn { opponent: false } => "turn: player".into(),
        Event::Ended { status } => format!("ended, {}", status.name()),
        _ => return None,
    })
}

fn spot(spot: &Spot) -> String {
    match spot {
        Spot::Cell(cell) => cell.to_string(),
        Spot::Widget(name) => name.to_string(),
        Spot::Goal(index) => format!("goal {index}"),
        other => format!("{other:?}"),
    }
}
