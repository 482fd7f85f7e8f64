//! A level's tutorial: steps that each allow only the move that they teach.

use crate::{Board, Fault, Game, Gesture, Move, MoveError, Place, Setup, Status, TutorialStep};

/// A fault for each step that names a cell which is not on the board.
pub(crate) fn check_steps(setup: &Setup, board: &Board) -> Vec<Fault> {
    let check = |(index, step): (usize, &TutorialStep)| {
        let mut cells = step
            .cells
            .iter()
            .chain(step.only_move.iter().flat_map(Move::cells));
        let cell = cells.find(|&&cell| !board.cells().contains(cell))?;
        let message = format!("this step names {cell}, which is not a cell of the board");
        let help = "cells are x,y, counted from 0 at the top left".to_owned();
        Some(Fault::new(Place::Entry("tutorial", index), message).with_help(help))
    };
    setup
        .tutorial
        .iter()
        .enumerate()
        .filter_map(check)
        .collect()
}

impl Game {
    /// The step of the tutorial that the game is at, if any.
    pub fn tutorial_step(&self) -> Option<&TutorialStep> {
        let step = self
            .setup()
            .tutorial
            .get(self.state().counters.tutorial_step as usize);
        step.filter(|_| self.state().status() == Status::Playing)
    }

    /// The move that the tutorial holds the player to just now.
    pub fn taught_move(&self) -> Option<&Move> {
        let step = self
            .tutorial_step()
            .filter(|_| self.state().legal.is_taught);
        step?.only_move.as_ref()
    }

    #[inline]
    pub(crate) fn advance_tutorial(&mut self) {
        let step = &mut self.table.state.counters.tutorial_step;
        *step += u32::from((*step as usize) < self.table.spec.setup.tutorial.len());
    }

    /// Narrows the legal moves to the one that the step teaches. If that is not legal, they stay
    /// as they are, so that a faulty step cannot trap the player.
    #[inline]
    pub(crate) fn hold_to_tutorial(&mut self) -> Result<(), Fault> {
        let Some(taught) = self.tutorial_step().and_then(|step| step.only_move.clone()) else {
            return Ok(());
        };
        match self.check(&taught) {
            Ok(()) => {
                let legal = &mut self.table.state.legal;
                legal.clear();
                legal.push(taught);
                legal.is_taught = true;
                Ok(())
            }
            Err(MoveError::Fault(fault)) => Err(fault),
            Err(_) => Ok(()),
        }
    }

    /// Whether `made` is the taught move in another form: the swap from its other cell, or a tap
    /// elsewhere on the same group. Then it is checked as if there were no tutorial.
    pub(crate) fn is_like_taught_move(&self, made: &Move) -> bool {
        let Some(taught) = self.taught_move() else {
            return false;
        };
        match self
            .catalog()
            .action_of(taught)
            .map_or(Some(self.gesture()), |action| action.gesture)
        {
            Some(Gesture::Swap) => *made == taught.reversed(),
            Some(Gesture::Tap) if made.action().is_none() && taught.action().is_none() => {
                let group = self.state().board().group(taught.first());
                !self.mechanic.finds_matches()
                    && made.cells().len() == 1
                    && group.contains(made.first())
            }
            _ => false,
        }
    }

    /// Checks `made` against all the moves that there would be without the tutorial.
    #[cold]
    pub(crate) fn check_without_tutorial(&mut self, made: &Move) -> Result<(), MoveError> {
        let before = self.state().clone();
        self.begin();
        let listed = self.table.find_all_moves(&*self.mechanic, &mut *self.rules);
        let checked = listed
            .map_err(MoveError::from)
            .and_then(|_| self.check(made));
        self.restore(&before);
        checked
    }
}
