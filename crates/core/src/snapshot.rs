//! A position with everything called by name, for saved games and reloads.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Catalog, Cell, CellSet, Color, Ending, Fault, Game, Kind, Params, Place, Rng, State, Token,
    state::Counters,
};

/// A position that survives changes to the rules, since it names pieces and layers.
///
/// It holds 64-bit numbers, so store it in a format that has them, such as JSON. The file
/// around it carries the version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    board: Vec<String>,
    seed: u64,
    rng: Rng,
    #[serde(flatten)]
    counters: Counters,
    /// What has been cleared, by the name of its colour, piece or layer.
    collected: BTreeMap<String, u32>,
    memory: Params,
    /// A win, or a loss that the rules called. Other endings follow from the limits.
    verdict: Option<Ending>,
}

impl Game {
    /// The position, by name.
    pub fn snapshot(&self) -> Snapshot {
        self.snapshot_of(self.state())
    }

    /// Another position of this game, by name.
    pub fn snapshot_of(&self, state: &State) -> Snapshot {
        let catalog = self.catalog();
        let collected = (Color::ALL
            .into_iter()
            .map(|color| (color.name(), state.collected_color(color))))
        .chain(
            catalog
                .pieces()
                .map(|(kind, of)| (of.name.as_str(), state.collected_pieces(kind))),
        )
        .chain(
            catalog
                .layers()
                .map(|(kind, of)| (of.name.as_str(), state.collected_layers(kind))),
        );
        let by_goals = !state.goals.is_empty() && state.goals.iter().all(|goal| goal.met);
        Snapshot {
            board: catalog.write_rows(&state.board, true),
            seed: self.table.seed,
            rng: state.rng.clone(),
            counters: state.counters,
            collected: collected
                .filter(|&(_, count)| count > 0)
                .map(|(name, count)| (name.to_owned(), count))
                .collect(),
            memory: state
                .memory()
                .map(|(key, value)| (key.to_owned(), value.clone()))
                .collect(),
            verdict: state.ending.clone().filter(|ending| match ending {
                Ending::Goals => !by_goals,
                other => matches!(other, Ending::Rules(_)),
            }),
        }
    }

    /// Goes to the position in `snapshot`, and judges it by this game's goals and limits.
    ///
    /// A piece that the rules no longer declare becomes a plain gem, and such a layer goes;
    /// their tokens are returned. A board of another shape is a fault, and on any fault the
    /// position stays as it was.
    pub fn resume(&mut self, snapshot: &Snapshot) -> Result<Vec<String>, Fault> {
        let before = self.state().clone();
        let outcome = self.load(snapshot);
        match outcome {
            Ok(_) => self.table.seed = snapshot.seed,
            Err(_) => self.restore(&before),
        }
        outcome
    }

    fn load(&mut self, snapshot: &Snapshot) -> Result<Vec<String>, Fault> {
        let spec = &*self.table.spec;
        let catalog = &*spec.catalog;
        let mut state = State::new(spec, 0);
        let misfit = || {
            Fault::new(
                Place::Key("board"),
                "the saved position does not have the shape of this level's board",
            )
        };
        if snapshot.board.len() != usize::from(state.board.height()) {
            return Err(misfit());
        }
        // An all-zero generator gives zeros for ever, and only a damaged file can hold one.
        let mut probe = snapshot.rng.clone();
        if (0..4).all(|_| probe.next_u64() == 0) {
            return Err(Fault::new(
                Place::Level,
                "the saved position's random numbers are damaged",
            ));
        }
        let mut lost = Vec::new();
        let mut open = CellSet::EMPTY;
        for (y, row) in (0..).zip(&snapshot.board) {
            if row.split(' ').count() != usize::from(state.board.width()) {
                return Err(misfit());
            }
            for (x, text) in (0..).zip(row.split(' ')) {
                let (cell, token) = (Cell::new(x, y), salvage(catalog, text, &mut lost));
                if token.hole == state.board.cells().contains(cell) {
                    return Err(misfit());
                }
                if token
                    .piece
                    .is_some_and(|piece| piece.color.is_none() && catalog.piece(piece.kind).colored)
                {
                    open.insert(cell);
                }
                token.write(&mut state.board, cell);
            }
        }
        for (name, &count) in &snapshot.collected {
            if let Some(tally) = state.tally.count_of(catalog, name) {
                *tally = count;
            }
        }
        state.rng = snapshot.rng.clone();
        state.counters = snapshot.counters;
        if state.counters.tutorial_step == 0 && state.counters.moves_used > 0 {
            // The game was begun before the level had a tutorial.
            state.counters.tutorial_step = spec.setup.tutorial.len() as u32;
        }
        state.ending.clone_from(&snapshot.verdict);
        state.memory = snapshot
            .memory
            .iter()
            .map(|(key, value)| (key.as_str().into(), value.clone().into()))
            .collect();
        self.table.state = state;
        self.begin();
        if !self.table.color_randomly(open, None, true) {
            self.table.color_randomly(open, None, false);
        }
        self.judge()?;
        lost.sort_unstable();
        lost.dedup();
        Ok(lost)
    }
}

/// Reads as much of a token as `catalog` still knows, and adds the rest to `lost`.
fn salvage(catalog: &Catalog, text: &str, lost: &mut Vec<String>) -> Token {
    let mut parts = text.split('+');
    let piece = parts.next().unwrap_or_default();
    let mut token = catalog.parse_token(piece).unwrap_or_else(|_| {
        lost.push(piece.to_owned());
        Token::of(catalog.new_piece(Kind::GEM, piece.split(':').next().and_then(Color::parse)))
    });
    for part in parts {
        match catalog
            .parse_token(part)
            .ok()
            .and_then(|read| read.under.or(read.over))
        {
            Some(layer) if token.stack(catalog.layer(layer.kind).side, layer) => {}
            _ => lost.push(part.to_owned()),
        }
    }
    token
}
