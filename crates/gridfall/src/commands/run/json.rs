//! What `run --json` prints. Keys may be added here, but never changed or taken away.

use gridfall_content::Level;
use gridfall_core::{
    Catalog, Cell, CellSet, Event, Game, Progress, Route, Side, Spot, Widget, WidgetValue,
};
use serde_json::{Value, json};

/// The position, and the events of each move that led to it.
pub(super) fn position(
    level: &Level,
    game: &Game,
    moves: &[Vec<Event>],
    stars: u8,
    widgets: &[Widget],
) -> Value {
    let (state, catalog) = (game.state(), game.catalog());
    let goals = catalog
        .goals
        .iter()
        .zip(state.goals())
        .map(|(goal, counts)| {
            let mut entry = progress(counts);
            entry["kind"] = json!(goal.kind);
            entry["label"] = json!(goal.label);
            entry
        });
    let events = (1..).zip(moves).flat_map(|(number, events): (u32, _)| {
        events.iter().filter_map(move |happened| {
            let (kind, mut entry) = event(catalog, happened)?;
            entry["type"] = json!(kind);
            entry["move"] = json!(number);
            Some(entry)
        })
    });
    json!({
        "format": 1,
        "level": level.label,
        "seed": game.seed(),
        "board": catalog.rows(state.board()),
        "score": state.score(),
        "moves_used": state.moves_used(),
        "moves_left": state.moves_left(),
        "time_left_ms": state.time_left(),
        "status": state.status().name(),
        "goals": goals.collect::<Value>(),
        "stars": stars,
        "widgets": widgets.iter().map(|widget| (&*widget.name, shown(&widget.value))).collect::<Value>(),
        "legal_moves": state.legal_moves().iter().map(|made| made.to_string()).collect::<Value>(),
        "events": events.collect::<Value>(),
    })
}

fn shown(value: &WidgetValue) -> Value {
    match value {
        WidgetValue::Counter(number) | WidgetValue::Meter(number, _) => json!(number),
        WidgetValue::Text(text) => json!(text),
        WidgetValue::Icons(icons) => icons.iter().map(|icon| icon.name.as_str()).collect(),
    }
}

fn spot(spot: &Spot) -> Value {
    match spot {
        Spot::Cell(cell) => json!({ "cell": at(cell) }),
        Spot::Widget(name) => json!({ "widget": name }),
        Spot::Goal(index) => json!({ "goal": index }),
        _ => Value::Null,
    }
}

fn progress(progress: &Progress) -> Value {
    json!({ "have": progress.have, "need": progress.need, "met": progress.met })
}

fn at(cell: &Cell) -> String {
    cell.to_string()
}

fn side_name(side: Side) -> &'static str {
    if side == Side::Under { "under" } else { "over" }
}

fn all(cells: &CellSet) -> Value {
    cells.iter().map(|cell| at(&cell)).collect()
}

fn pairs(moves: &[(Cell, Cell)]) -> Value {
    moves
        .iter()
        .map(|(from, to)| json!({ "from": at(from), "to": at(to) }))
        .collect()
}

/// An event's type and its other keys.
fn event(catalog: &Catalog, event: &Event) -> Option<(&'static str, Value)> {
    let token = |piece| catalog.piece_token(piece);
    Some(match event {
        Event::Swapped { from, to } => ("swapped", json!({ "from": at(from), "to": at(to) })),
        Event::Moved { moves } => ("moved", json!({ "moves": pairs(moves) })),
        Event::Conveyed { moves } => ("conveyed", json!({ "moves": pairs(moves) })),
        Event::Wave { combo } => ("wave", json!({ "combo": combo })),
        Event::Matched { cells, color, cell } => (
            "matched",
            json!({ "cells": all(cells), "color": color.name(), "cell": at(cell) }),
        ),
        Event::Blasted {
            from,
            cells,
            effect,
        } => (
            "blasted",
            json!({ "from": at(from), "cells": all(cells), "effect": effect }),
        ),
        Event::Damaged { cell, piece } => (
            "damaged",
            json!({ "cell": at(cell), "piece": token(*piece) }),
        ),
        Event::LayerChanged { cell, side, layer } => {
            let layer = layer.map(|layer| catalog.layer_token(layer));
            (
                "layer_changed",
                json!({ "cell": at(cell), "side": side_name(*side), "layer": layer }),
            )
        }
        Event::Stacked { cell, side, layers } => {
            let layers: Value = layers
                .iter()
                .map(|&layer| catalog.layer_token(layer))
                .collect();
            (
                "stacked",
                json!({ "cell": at(cell), "side": side_name(*side), "layers": layers }),
            )
        }
        Event::Cleared {
            cell,
            piece,
            cause,
            points,
        } => (
            "cleared",
            json!({ "cell": at(cell), "piece": token(*piece), "cause": cause.name(), "points": points }),
        ),
        Event::Created { cell, piece } => (
            "created",
            json!({ "cell": at(cell), "piece": token(*piece) }),
        ),
        Event::Changed { cell, piece } => (
            "changed",
            json!({ "cell": at(cell), "piece": piece.map(token) }),
        ),
        Event::Fell { from, to, route } => {
            let route = match route {
                Route::Slide => "slide",
                Route::Portal => "portal",
                Route::Pipe => "pipe",
                _ => "drop",
            };
            (
                "fell",
                json!({ "from": at(from), "to": at(to), "route": route }),
            )
        }
        Event::Spawned { entry, cell, piece } => (
            "spawned",
            json!({ "entry": at(entry), "cell": at(cell), "piece": token(*piece) }),
        ),
        Event::Scored { points, cell } => (
            "scored",
            json!({ "points": points, "cell": cell.as_ref().map(at) }),
        ),
        Event::Goals { progress: goals } => (
            "goals",
            json!({ "goals": goals.iter().map(progress).collect::<Value>() }),
        ),
        Event::Limits {
            moves_left,
            time_left,
        } => (
            "limits",
            json!({ "moves_left": moves_left, "time_left_ms": time_left }),
        ),
        Event::Shuffled { moves } => ("shuffled", json!({ "moves": pairs(moves) })),
        Event::Said { text } => ("said", json!({ "text": text })),
        Event::Sound { name } => ("sound", json!({ "name": name })),
        Event::Countdown { start, steps } => {
            let steps = steps
                .iter()
                .map(|(cell, left)| json!({ "cell": at(cell), "left": left }));
            (
                "countdown",
                json!({ "start": start, "steps": steps.collect::<Value>() }),
            )
        }
        Event::Beat { milliseconds } => ("beat", json!({ "pause_ms": milliseconds })),
        Event::Flew { sprites, from, to } => (
            "flew",
            json!({ "sprites": sprites, "from": spot(from), "to": spot(to) }),
        ),
        Event::Turn { opponent } => ("turn", json!({ "opponent": opponent })),
        Event::Ended { status } => ("ended", json!({ "status": status.name() })),
        _ => return None,
    })
}
