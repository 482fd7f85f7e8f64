//! The order of a turn: the move, what follows it, the opponent, and the verdict.

use crate::{Ending, Event, Fault, Finale, Game, Moment, Move, MoveError, State, Status};

const MAX_FINALE_ROUNDS: u32 = 300;
const MAX_OPPONENT_ROUNDS: u32 = 100;

impl Game {
    /// Makes a move as [`play`](Self::play) does, but faster: it makes no events, and keeps no
    /// copy of the position. So after a fault the position is of no use, until a
    /// [`restore`](Self::restore).
    pub fn play_without_rollback(&mut self, made: &Move) -> Result<(), MoveError> {
        self.check(made)?;
        self.begin();
        let (table, rules, mechanic) = (&mut self.table, &mut *self.rules, &*self.mechanic);
        let action = made
            .action()
            .and_then(|name| table.catalog().find_action(name));
        let is_free = action.is_some_and(|index| table.catalog().actions[index].is_free());
        let cost = match action {
            None => mechanic.cost(table.board(), made),
            Some(_) => u32::from(!is_free),
        };
        table.state.counters.moves_used = table.state.counters.moves_used.saturating_add(cost);
        if let Some(index) = action {
            table.begin_at(made);
            table.use_booster(index);
            rules.play_action(table, index, made)?;
        } else {
            mechanic.play(table, rules, made)?;
        }
        table.settle(mechanic, rules)?;
        table.turn.needs_settling = false;
        if !is_free {
            self.end_turn()?;
        }
        self.advance_tutorial();
        Ok(self.judge()?)
    }

    #[inline]
    fn end_turn(&mut self) -> Result<(), Fault> {
        if !self.table.terrain().conveyors.is_empty() {
            self.table.run_conveyors();
            self.settle_if_needed()?;
            self.table.turn.needs_settling = false;
        }
        let (table, rules) = (&mut self.table, &mut *self.rules);
        if table.spec.features.after_move {
            table.run_after_move_hooks(rules)?;
        }
        rules.act(table, Moment::AfterMove)?;
        self.settle_if_needed()?;
        if self.table.spec.features.answers.opponent {
            self.opponents_turn()?;
        }
        Ok(())
    }

    /// The opponent plays round after round, each with a combo of its own, unless the game is decided.
    #[inline(never)]
    fn opponents_turn(&mut self) -> Result<(), Fault> {
        for round in 0..MAX_OPPONENT_ROUNDS {
            self.table.update_goals(&mut *self.rules)?;
            if self.has_won() || self.state().ending.is_some() {
                return Ok(());
            }
            self.table.begin();
            self.table.turn.is_opponents = true;
            self.table.show_position();
            self.table.emit(|| Event::Turn { opponent: true });
            let again = self.rules.opponent(&mut self.table, round)?;
            self.settle_if_needed()?;
            self.table.turn.is_opponents = false;
            if let Some(events) = &mut self.table.events
                && events
                    .pop_if(|last| matches!(last, Event::Turn { .. }))
                    .is_none()
            {
                events.push(Event::Turn { opponent: false });
            }
            if !again {
                return Ok(());
            }
        }
        let message =
            format!("the opponent's turn has not ended after {MAX_OPPONENT_ROUNDS} rounds");
        Err(Fault::new(self.rules.culprit(), message)
            .with_help("return `true` from `opponent` only when it plays again".to_owned()))
    }

    #[inline]
    fn has_won(&self) -> bool {
        all_met(self.state()) && !self.catalog().goals.iter().any(|goal| goal.at_end)
    }

    #[inline]
    pub(crate) fn settle_if_needed(&mut self) -> Result<(), Fault> {
        if self.table.turn.needs_settling || !self.table.hits.is_empty() {
            self.table.settle(&*self.mechanic, &mut *self.rules)?;
        }
        Ok(())
    }

    /// Decides, on a settled board, whether the game goes on. A win comes before a loss.
    pub(crate) fn judge(&mut self) -> Result<(), Fault> {
        self.table.update_goals(&mut *self.rules)?;
        let state = self.state();
        let ending = if self.has_won() {
            Ending::Goals
        } else if let Some(ending) = &state.ending {
            ending.clone()
        } else if state.moves_to_limit() == Some(0) {
            Ending::OutOfMoves
        } else if state.time_to_limit() == Some(0) {
            Ending::OutOfTime
        } else if self
            .table
            .find_all_moves(&*self.mechanic, &mut *self.rules)?
        {
            return self.hold_to_tutorial();
        } else {
            Ending::NoMoves
        };
        self.conclude(ending)
    }

    fn conclude(&mut self, ending: Ending) -> Result<(), Fault> {
        self.table.state.ending = Some(ending);
        if !std::mem::replace(&mut self.table.state.counters.closed, true) {
            self.finale()?;
            self.table.update_goals(&mut *self.rules)?;
        }
        let state = &mut self.table.state;
        let status = match state.ending {
            Some(Ending::Goals) => Status::Won,
            _ if all_met(state) => Status::Won,
            Some(Ending::Rules(_)) => Status::Lost,
            _ if state.goals.is_empty() => Status::Finished,
            _ => Status::Lost,
        };
        state.status = status;
        state.legal.clear();
        self.table.emit(|| Event::Ended { status });
        Ok(())
    }

    fn finale(&mut self) -> Result<(), Fault> {
        let won = self.state().ending == Some(Ending::Goals);
        for round in 0..MAX_FINALE_ROUNDS {
            self.table.begin();
            let again = self.rules.finale(&mut self.table, Finale { won, round })?;
            self.settle_if_needed()?;
            if !again {
                return Ok(());
            }
        }
        let fault = Fault::new(
            self.rules.culprit(),
            format!("the finale has not ended after {MAX_FINALE_ROUNDS} rounds"),
        );
        Err(fault
            .with_help("return `false` from `finale` when there is nothing left to do".to_owned()))
    }
}

#[inline]
fn all_met(state: &State) -> bool {
    !state.goals.is_empty() && state.goals.iter().all(|goal| goal.met)
}
