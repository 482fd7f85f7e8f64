//! Watching a bot's game for what happens on the board.
//!
//! A bot plays without events. Its inputs are noted, and once the game is over they are played
//! again with events, from the same start. So watching cannot change a result.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridfall_core::{
    CellSet, Event, Fault, Game, Input, MoveError, PieceType, Place, Progress, State, Status,
    Trigger,
};

use super::insight::{Insight, LostGame, MOST_LOSSES};

/// One game, as a bot played it.
pub(super) struct PlayedGame {
    pub(super) number: u64,
    pub(super) seed: u64,
    pub(super) kept_deal: Option<u64>,
    pub(super) start: State,
    pub(super) inputs: Vec<Input>,
}

impl Insight {
    /// Plays `played` again on `game`, which stands at its end, and will do so afterwards.
    pub(super) fn observe(&mut self, game: &mut Game, played: PlayedGame) -> Result<(), Fault> {
        let end = game.state().clone();
        game.restore(&played.start);
        let mut emptied = CellSet::EMPTY;
        for input in &played.inputs {
            let events = events_of(game, input)?;
            self.count_clears(&events);
            self.count_specials(game, own_part(&events));
            if matches!(input, Input::Move(_)) {
                self.note_position(game, &mut emptied);
                let waves = own_part(&events).iter().filter_map(combo).max();
                waves.inspect(|&waves| self.waves.add(waves.into()));
            }
        }
        game.restore(&end);
        self.games += 1;
        let is_stopped_short = end.status() == Status::Playing && !end.goals().is_empty();
        if end.status() == Status::Lost || is_stopped_short {
            self.note_loss(game, played);
        }
        Ok(())
    }

    fn count_clears(&mut self, events: &[Event]) {
        for event in events {
            match event {
                Event::Cleared { cell, .. } => self.cleared.count(CellSet::of(*cell)),
                Event::Spawned { .. } => self.refills = true,
                _ => {}
            }
        }
    }

    fn count_specials(&mut self, game: &Game, events: &[Event]) {
        for event in events {
            let (Event::Created { piece, .. } | Event::Cleared { piece, .. }) = event else {
                continue;
            };
            let of = game.catalog().piece(piece.kind);
            if is_special(of) {
                let count = self.specials.entry(of.name.clone()).or_default();
                match event {
                    Event::Created { .. } => count.made += 1,
                    _ => count.fired += 1,
                }
            }
        }
    }

    /// Counts the board as a move left it. `emptied` are the cells that this game has seen empty.
    fn note_position(&mut self, game: &Game, emptied: &mut CellSet) {
        let board = game.state().board();
        let empty = board.cells() - board.occupied();
        self.moves += 1;
        self.empty.count(empty);
        self.stuck.count(game.table().pieces_where(|of| of.exits));
        self.refilled |= *emptied & board.occupied();
        *emptied |= empty;
    }

    fn note_loss(&mut self, game: &Game, played: PlayedGame) {
        let (state, catalog) = (game.state(), game.catalog());
        let board = state.board();
        let pieces = (catalog.pieces())
            .filter(|(_, of)| !of.gem && !is_special(of) && (of.exits || !of.indestructible))
            .map(|(kind, of)| (&of.name, board.of_kind(kind)));
        let layers = (catalog.layers())
            .filter(|(_, of)| !of.indestructible)
            .map(|(kind, of)| (&of.name, board.of_layer(kind)));
        let mut blockers = CellSet::EMPTY;
        for (name, cells) in pieces.chain(layers).filter(|(_, cells)| !cells.is_empty()) {
            add(&mut self.left_by_name, name, cells.len());
            blockers |= cells;
        }
        self.lost += 1;
        self.blockers_left.count(blockers);
        let gems = game.table().pieces_where(|of| of.gem);
        self.anything_left.count(blockers | gems);
        if self.losses.len() < MOST_LOSSES {
            self.losses.push(Arc::new(LostGame {
                seed: played.seed,
                deal: played.kept_deal.unwrap_or(played.seed),
                from: played.kept_deal.map(|_| game.snapshot_of(&played.start)),
                inputs: played.inputs,
                score: state.score(),
                number: played.number,
                missing: state.goals().iter().map(missing).collect(),
            }));
        }
    }
}

fn add(counts: &mut BTreeMap<String, u64>, name: &str, more: usize) {
    *counts.entry(name.to_owned()).or_default() += more as u64;
}

fn is_special(of: &PieceType) -> bool {
    of.special || of.wild || of.triggers.contains(Trigger::Fire)
}

/// The share of `goal` that is still to do. It is above 0 for any that is unmet.
fn missing(goal: &Progress) -> f64 {
    let whole = goal.need.unsigned_abs().max(goal.have.unsigned_abs());
    let short = goal.need.abs_diff(goal.have).max(1);
    f64::from(!goal.met) * short as f64 / whole.max(1) as f64
}

fn events_of(game: &mut Game, input: &Input) -> Result<Vec<Event>, Fault> {
    let events = match (game.apply(input), input) {
        // It has more events than can be kept.
        (Err(MoveError::Illegal(_)), &Input::Wait(time)) => {
            game.wait_without_rollback(time).map(|()| Vec::new())
        }
        (outcome, _) => outcome,
    };
    events.map_err(|error| match error {
        MoveError::Fault(fault) => fault,
        refusal => Fault::new(
            Place::Level,
            format!("the bot's move `{input}` could not be made a second time: {refusal}"),
        ),
    })
}

fn combo(event: &Event) -> Option<u32> {
    match event {
        Event::Wave { combo } => Some(*combo),
        _ => None,
    }
}

/// The events of the player's own cascade. An opponent's turn and a finale are not the player's
/// doing, and each of them counts its waves from 1 again.
fn own_part(events: &[Event]) -> &[Event] {
    let mut last = 0;
    let end = events.iter().position(|event| match combo(event) {
        Some(combo) => std::mem::replace(&mut last, combo) >= combo,
        None => matches!(event, Event::Turn { .. }),
    });
    &events[..end.unwrap_or(events.len())]
}
