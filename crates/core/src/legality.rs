//! Which moves are legal: listing them after each move, and checking one that is tried.

use crate::{
    Control, Fault, Game, Gesture, Mechanic, Move, MoveError, Moves, Rules, Status, Table,
};

const NOT_ALLOWED: &str = "the rules do not allow it";

impl Table {
    /// Lists the legal moves anew, and says whether the game can go on. Cards on offer are the only
    /// moves. Otherwise a dead board is shuffled if it may be, whatever actions there are.
    #[inline]
    pub(crate) fn find_all_moves(
        &mut self,
        mechanic: &dyn Mechanic,
        rules: &mut dyn Rules,
    ) -> Result<bool, Fault> {
        let has_actions = !self.catalog().actions.is_empty();
        if has_actions || self.spec.features.answers.forbids {
            // They are asked again when a move is tried, and must see the same then.
            self.turn.combo = 0;
        }
        if has_actions {
            self.state.legal.clear();
            self.list_actions(rules, true)?;
            if !self.state.legal.is_empty() {
                self.state.legal.is_choice = true;
                return Ok(true);
            }
        }
        if !self.find_moves(mechanic, rules)? && mechanic.shuffles() && self.setup().shuffle {
            self.shuffle(mechanic, rules)?;
        }
        if has_actions {
            self.list_actions(rules, false)?;
        }
        Ok(!self.state.legal.is_empty() || !self.catalog().timers.is_empty())
    }

    /// Lists the mechanic's own moves anew, and says whether there is one.
    #[inline]
    pub(crate) fn find_moves<M: Mechanic + ?Sized>(
        &mut self,
        mechanic: &M,
        rules: &mut dyn Rules,
    ) -> Result<bool, Fault> {
        let mut moves = std::mem::take(&mut self.state.legal);
        moves.clear();
        let mut listed = mechanic.list_moves(self, rules, &mut moves);
        if self.spec.features.answers.forbids && listed.is_ok() {
            listed = self.drop_forbidden(mechanic.gesture(), rules, &mut moves);
        }
        self.state.legal = moves;
        listed.map(|()| !self.state.legal.is_empty())
    }

    /// A swap that is forbidden stays, turned round, if it is allowed that way.
    #[inline(never)]
    fn drop_forbidden(
        &mut self,
        gesture: Gesture,
        rules: &mut dyn Rules,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        let listed = std::mem::take(moves);
        let is_two_way = gesture == Gesture::Swap && listed.has_two_way_swaps();
        for made in listed.iter() {
            let reverse = made.reversed();
            for made in std::iter::once(made).chain(is_two_way.then_some(reverse)) {
                if !rules.forbids(self, &made)? {
                    if is_two_way {
                        moves.add_as_given(gesture, made)
                    } else {
                        moves.push(made)
                    }
                    break;
                }
            }
        }
        Ok(())
    }

    /// Adds the moves of the actions that are cards, or of those that are not.
    #[inline(never)]
    fn list_actions(&mut self, rules: &mut dyn Rules, cards: bool) -> Result<(), Fault> {
        let mut moves = std::mem::take(&mut self.state.legal);
        let listed = (0..self.catalog().actions.len()).try_for_each(|index| {
            if (self.catalog().actions[index].control == Control::Card) == cards {
                rules.list_action(self, index, &mut moves)?;
            }
            Ok(())
        });
        self.state.legal = moves;
        listed
    }
}

impl Game {
    /// Whether `made` is legal: the one check for the mouse, the keyboard, hints and bots.
    #[inline]
    pub fn check(&mut self, made: &Move) -> Result<(), MoveError> {
        if self.state().status != Status::Playing {
            return Err(MoveError::Over);
        }
        if !self.state().legal.contains(made) {
            self.check_unlisted(made)?;
        }
        // What is listed stays legal, even if the veto looks at a clock that has since moved on.
        if self.table.spec.features.answers.forbids
            && made.action().is_none()
            && !self.state().legal.iter().any(|listed| listed == *made)
        {
            self.begin();
            if self.rules.forbids(&mut self.table, made)? {
                return Err(MoveError::Illegal(NOT_ALLOWED));
            }
        }
        Ok(())
    }

    fn check_unlisted(&mut self, made: &Move) -> Result<(), MoveError> {
        let illegal = |reason| Err(MoveError::Illegal(reason));
        let board = self.state().board.cells();
        if !made.cells().iter().all(|&cell| board.contains(cell)) {
            return illegal("it names a cell that is not on the board");
        }
        let action = made.action().map(|name| self.catalog().find_action(name));
        if action == Some(None) {
            return illegal("the game has no action of that name");
        }
        if self.state().legal.is_choice {
            return illegal("one of the cards on offer must be chosen first");
        }
        self.begin();
        if let Some(index) = action.flatten() {
            return self.check_action(index, made);
        }
        if self.gesture() != Gesture::Direction || made.direction().is_none() {
            (self.gesture().fits(made.cells())).map_err(MoveError::Illegal)?;
        }
        if self
            .mechanic
            .allows(&mut self.table, &mut *self.rules, made)?
        {
            return Ok(());
        }
        illegal(self.mechanic.refusal(&self.table, made))
    }

    fn check_action(&mut self, index: usize, made: &Move) -> Result<(), MoveError> {
        let action = &self.catalog().actions[index];
        action.fits(made.cells()).map_err(MoveError::Illegal)?;
        let refusal = self.rules.refuse_action(&mut self.table, index, made)?;
        refusal.map_or(Ok(()), |reason| Err(MoveError::Illegal(reason)))
    }
}
