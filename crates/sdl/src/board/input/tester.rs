//! Asks the rules about moves that the player has not made yet, on a copy of the game.

use gridfall_core::{Cell, CellSet, Event, Game, Move, MoveError, State};

/// What a move would do before anything falls.
#[derive(Clone, Default)]
pub(super) struct MovePreview {
    pub(super) cleared: CellSet,
    pub(super) points: i64,
    /// The pieces that it would push, each with its old and new cell.
    pub(super) pushes: Vec<(Cell, Cell)>,
}

pub(super) struct MoveTester {
    game: Game,
    last: Option<(Move, Option<MovePreview>)>,
    /// A script failed here. It may have run for a second, so it is not asked again until a move is made.
    faulty: bool,
}

impl MoveTester {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            game: game.fork(),
            last: None,
            faulty: false,
        }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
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
        let before = self.game.state().clone();
        let events = self.game.play(made);
        self.game.restore(&before);
        self.faulty |= events.is_err();
        let mut preview = MovePreview::default();
        for (index, event) in events.ok()?.into_iter().enumerate() {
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
