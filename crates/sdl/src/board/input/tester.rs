//! Asks the rules about moves that the player has not made yet, on a copy of the game.

use gridfall_core::{
    ActionType, Cell, CellSet, Control, Event, Game, Gesture, Move, MoveError, State,
};

/// What a move would do before anything falls.
#[derive(Clone, Default)]
pub(super) struct MovePreview {
    pub(super) cleared: CellSet,
    /// The pieces that it would line up, where they are before it.
    pub(super) matched: CellSet,
    pub(super) points: i64,
    /// The pieces that it would push, each with its old and new cell.
    pub(super) pushes: Vec<(Cell, Cell)>,
}

pub(super) struct MoveTester {
    game: Game,
    /// The action whose gesture has taken the place of the mode's.
    pub(super) armed: Option<ActionType>,
    last: Option<(Move, Option<MovePreview>)>,
    /// A script failed here. It may have run for a second, so it is not asked again until a move is made.
    faulty: bool,
}

impl MoveTester {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            game: game.fork(),
            armed: None,
            last: None,
            faulty: false,
        }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The armed action's gesture, or else the mode's.
    pub(super) fn gesture(&self) -> Gesture {
        let armed = self.armed.as_ref().and_then(|action| action.gesture);
        armed.unwrap_or(self.game.gesture())
    }

    /// The move that a gesture makes: the armed action's, if there is one.
    pub(super) fn meant(&self, drawn: Move) -> Move {
        match &self.armed {
            Some(action) => action.on(drawn.cells()),
            None => drawn,
        }
    }

    /// Whether the rules would take the move that this gesture makes.
    pub(super) fn takes(&mut self, drawn: Move) -> bool {
        !self.refuses(&self.meant(drawn))
    }

    /// The listed moves of the armed action, or else of the mode.
    pub(super) fn listed(&self) -> impl Iterator<Item = Move> {
        let name = self.armed.as_ref().map(|action| &*action.name);
        let moves = self.game.state().legal_moves().iter();
        moves.filter(move |made| made.action() == name)
    }

    /// The cells that the armed action can be used on. Only taps are few enough to try them all.
    pub(super) fn targets(&mut self) -> CellSet {
        if self.armed.is_none() {
            CellSet::EMPTY
        } else if self.gesture() == Gesture::Tap {
            let cells = self.game.state().board().cells().iter();
            cells.filter(|&cell| self.takes(Move::tap(cell))).collect()
        } else {
            self.listed()
                .flat_map(|made| made.cells().to_vec())
                .collect()
        }
    }

    /// The move on `cell` of the first action with this `control` that is legal there, or else of
    /// the first that has it.
    pub(super) fn action_at(&mut self, control: Control, cell: Cell) -> Option<Move> {
        let actions = self.game.catalog().actions.iter();
        let moves: Vec<_> = actions
            .filter(|action| action.control == control)
            .map(|action| action.on(&[cell]))
            .collect();
        let legal = moves.iter().find(|made| !self.refuses(made));
        legal.or(moves.first()).cloned()
    }

    pub(super) fn follow(&mut self, state: &State) {
        self.game.restore(state);
        (self.last, self.faulty) = (None, false);
    }

    /// Whether the rules turn `made` down. A script that fails is for the real game to report.
    pub(super) fn refuses(&mut self, made: &Move) -> bool {
        if self.faulty {
            return false;
        }
        match self.game.check(made) {
            Ok(()) => false,
            Err(MoveError::Illegal(_) | MoveError::Over) => true,
            Err(_) => {
                self.faulty = true;
                false
            }
        }
    }

    /// `None` if the move is not legal.
    pub(super) fn preview(&mut self, made: &Move) -> Option<&MovePreview> {
        if self.last.as_ref().is_none_or(|(last, _)| last != made) {
            self.last = Some((made.clone(), self.try_out(made)));
        }
        self.last.as_ref()?.1.as_ref()
    }

    fn try_out(&mut self, made: &Move) -> Option<MovePreview> {
        if self.refuses(made) || self.faulty {
            return None;
        }
        // What the move would do could give a secret away.
        if !self.game.catalog().secrets.is_empty() {
            return Some(MovePreview::default());
        }
        let before = self.game.state().clone();
        let events = self.game.play(made);
        self.game.restore(&before);
        self.faulty |= events.is_err();
        let events = events.ok()?;
        let mut preview = MovePreview {
            matched: first_matches(&events),
            ..MovePreview::default()
        };
        for (index, event) in events.into_iter().enumerate() {
            match event {
                Event::Moved { moves } if index == 0 => {
                    preview.pushes = moves;
                    break;
                }
                Event::Cleared { cell, .. } => preview.cleared.insert(cell),
                Event::Scored { points, .. } => {
                    preview.points = preview.points.saturating_add(points);
                    // Hooks score before the pieces go, and the wave after. Later points are a bonus.
                    if !preview.cleared.is_empty() {
                        break;
                    }
                }
                Event::Wave { .. } if preview.cleared.is_empty() => {}
                Event::Wave { .. }
                | Event::Fell { .. }
                | Event::Spawned { .. }
                | Event::Countdown { .. } => break,
                _ => {}
            }
        }
        Some(preview)
    }
}

/// Where the pieces of a move's first matches came from. It looks no further than the first fall
/// or the second wave, which depend on what the player cannot see.
fn first_matches(events: &[Event]) -> CellSet {
    let (mut moves, mut matched, mut has_waved) = (Vec::new(), CellSet::EMPTY, false);
    for event in events {
        match *event {
            Event::Swapped { from, to } if !has_waved => moves = vec![(from, to), (to, from)],
            Event::Moved { moves: ref made } if !has_waved => moves.clone_from(made),
            Event::Wave { .. } if !has_waved => has_waved = true,
            Event::Matched { cells, .. } => matched |= cells,
            Event::Wave { .. } | Event::Fell { .. } | Event::Spawned { .. } => break,
            Event::Turn { .. } | Event::Conveyed { .. } | Event::Shuffled { .. } => break,
            _ => {}
        }
    }
    let origin = |cell| (moves.iter().find(|(_, to)| *to == cell)).map_or(cell, |(from, _)| *from);
    matched.iter().map(origin).collect()
}

#[cfg(test)]
mod tests {
    use gridfall_content::Data;

    use super::*;

    #[test]
    fn a_preview_counts_what_hooks_score_and_every_piece() {
        let level = "mode = 'collapse'\nrules = ['popstar', 'jelly']\nboard = '''\nR+jelly R R+jelly\nG G B\n'''";
        let mut game = Data::stock()
            .level_from_text("jellied", level)
            .unwrap()
            .game(1)
            .unwrap();
        let made = Move::tap(Cell::new(0, 0));
        let preview = MoveTester::new(&game).preview(&made).cloned().unwrap();
        game.play(&made).unwrap();
        assert!(game.state().score() > 45);
        assert_eq!(
            (preview.cleared.len(), preview.points),
            (3, game.state().score())
        );
    }
}
