//! Which moves are legal: listing them after each move, and checking one that is tried.

use crate::{
    ActionType, Control, Fault, Game, Gesture, Mechanic, Move, MoveError, Moves, Rules, Status,
    Table,
};

const NOT_ALLOWED: &str = "the rules do not allow it";
const THROUGH_WALL: &str = "a wall stands between the two";

impl Table {
    /// Whether `made` swaps through a wall, in a mode whose own gesture is `gesture`.
    fn is_through_wall(&self, gesture: Gesture, made: &Move) -> bool {
        let gesture = self
            .catalog()
            .action_of(made)
            .map_or(Some(gesture), |it| it.gesture);
        gesture == Some(Gesture::Swap)
            && made.cells().len() == 2
            && self.terrain().has_wall(made.first(), made.last())
    }

    /// Takes the swaps through walls out of the legal moves, whoever listed them.
    #[inline]
    fn drop_swaps_through_walls(&self, gesture: impl Fn() -> Gesture, moves: &mut Moves) {
        if self.terrain().has_walls() {
            moves.retain_others(|made| !self.is_through_wall(gesture(), made));
            moves.remove_swaps(self.terrain().walls_right, self.terrain().walls_below);
        }
    }

    /// Lists the legal moves anew, and says whether the game can go on. Cards on offer are the only
    /// moves. Otherwise a dead board is shuffled if it may be, whatever actions there are. Boosters
    /// alone do not keep a game going.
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
            self.list_actions(rules, |it| it.control == Control::Card)?;
            if !self.state.legal.is_empty() {
                self.state.legal.is_choice = true;
                return Ok(true);
            }
        }
        if !self.find_moves(mechanic, rules)?
            && mechanic.shuffles()
            && self.setup().shuffle
            && !self.turn.skips_shuffle
        {
            self.shuffle(mechanic, rules)?;
        }
        if has_actions {
            self.list_actions(rules, |it| it.control != Control::Card && !it.booster)?;
        }
        let goes_on = !self.state.legal.is_empty() || !self.catalog().timers.is_empty();
        if has_actions && goes_on {
            self.list_actions(rules, |it| it.control != Control::Card && it.booster)?;
        }
        Ok(goes_on)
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
        self.drop_swaps_through_walls(|| mechanic.gesture(), &mut moves);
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

    /// Adds the moves of the actions that are `wanted`.
    #[inline(never)]
    fn list_actions(
        &mut self,
        rules: &mut dyn Rules,
        wanted: fn(&ActionType) -> bool,
    ) -> Result<(), Fault> {
        let mut moves = std::mem::take(&mut self.state.legal);
        let listed = (0..self.catalog().actions.len()).try_for_each(|index| {
            if wanted(&self.catalog().actions[index]) && self.boosters_left(index) != Some(0) {
                rules.list_action(self, index, &mut moves)?;
            }
            Ok(())
        });
        self.drop_swaps_through_walls(|| Gesture::Tap, &mut moves);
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
        if self.table.is_through_wall(self.gesture(), made) {
            return illegal(THROUGH_WALL);
        }
        if self.state().legal.is_taught {
            return match self.is_like_taught_move(made) {
                true => self.check_without_tutorial(made),
                false => illegal("the tutorial asks for another move"),
            };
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
        if self.table.boosters_left(index) == Some(0) {
            return Err(MoveError::Illegal("there is no such booster left"));
        }
        let refusal = self.rules.refuse_action(&mut self.table, index, made)?;
        refusal.map_or(Ok(()), |reason| Err(MoveError::Illegal(reason)))
    }
}
