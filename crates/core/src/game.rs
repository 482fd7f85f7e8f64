//! A level, its rules and a position: the one way to make a move.

use std::{fmt, sync::Arc};

use crate::{
    Board, Catalog, CellSet, Color, Ending, Event, Fault, Finale, Gesture, Input, Mechanic,
    Mechanics, Moment, Move, MoveError, Params, Place, Rng, Rules, Setup, StarMeasure, State,
    Status, Table, did_you_mean, mechanics::Declared, spec::Spec,
};

const MAX_FINALE_ROUNDS: u32 = 300;

/// A game of one level under one set of rules.
///
/// The level, the rules, the seed and the inputs decide all that happens.
pub struct Game {
    pub(crate) table: Table,
    pub(crate) rules: Box<dyn Rules>,
    mechanic: Arc<dyn Mechanic>,
    /// The position before the deal.
    undealt: Arc<State>,
    pub(crate) seed: u64,
}

impl Game {
    /// Checks `setup` against `rules` and deals it, or reports all of its faults.
    pub fn new(
        setup: &Setup,
        rules: Box<dyn Rules>,
        mechanics: &Mechanics,
        seed: u64,
    ) -> Result<Self, Vec<Fault>> {
        let catalog = rules.catalog();
        let declared = catalog
            .modes
            .iter()
            .rfind(|mode| mode.name.eq_ignore_ascii_case(&setup.mode));
        let declared = declared.map(|mode| Arc::new(Declared(mode.clone())) as Arc<dyn Mechanic>);
        let Some(mechanic) = declared.or_else(|| mechanics.get(&setup.mode).cloned()) else {
            let known = mechanics
                .names()
                .chain(catalog.modes.iter().map(|mode| mode.name.as_str()));
            let fault = Fault::new(
                Place::Key("mode"),
                format!("there is no mode called `{}`", setup.mode),
            );
            return Err(vec![fault.with_help(did_you_mean(&setup.mode, known))]);
        };
        let mut faults = Vec::new();
        let Some(spec) = Spec::new(setup, catalog, &mechanic.defaults(), &mut faults) else {
            return Err(faults);
        };
        let spec = Arc::new(spec);
        let undealt = State::new(&spec, seed);
        let mut game = Self {
            table: Table::new(spec, undealt.clone()),
            rules,
            mechanic,
            undealt: Arc::new(undealt),
            seed,
        };
        if faults.is_empty() {
            game.restart(seed).map_err(|fault| vec![fault])?;
            return Ok(game);
        }
        faults.extend(game.check_written_board(&faults).err());
        Err(faults)
    }

    /// What the mechanic has against the board of a level that has the faults `known` already.
    fn check_written_board(&mut self, known: &[Fault]) -> Result<(), Fault> {
        let any_at = |is: fn(&Place) -> bool| known.iter().any(|fault| is(fault.place()));
        if any_at(|place| matches!(place, Place::Row(_) | Place::Key("board"))) {
            // The cells may not be where they were meant to be.
            Ok(())
        } else if !any_at(|place| matches!(place, Place::Cell(_))) {
            self.begin();
            let open = self.table.spec.open;
            self.mechanic.deal(&mut self.table, &mut *self.rules, open)
        } else if self.mechanic.finds_matches() {
            // A token that was not understood has left a gap, which cannot make a false match.
            self.table.refuse_starting_match()
        } else {
            Ok(())
        }
    }

    /// Deals the level again from `seed`. After a fault the position is of no use, until the
    /// next `restart` or [`restore`](Self::restore).
    pub fn restart(&mut self, seed: u64) -> Result<(), Fault> {
        self.seed = seed;
        self.table.state.clone_from(&self.undealt);
        self.table.state.rng = Rng::new(seed);
        self.begin();
        let open = self.table.spec.open;
        self.mechanic
            .deal(&mut self.table, &mut *self.rules, open)?;
        self.rules.act(&mut self.table, Moment::Start)?;
        self.settle_if_needed()?;
        self.judge()
    }

    /// A copy of the game that another thread can play.
    pub fn fork(&self) -> Self {
        Self {
            table: Table::new(Arc::clone(&self.table.spec), self.state().clone()),
            rules: self.rules.fork(),
            mechanic: Arc::clone(&self.mechanic),
            undealt: Arc::clone(&self.undealt),
            seed: self.seed,
        }
    }

    /// The position.
    #[inline]
    pub fn state(&self) -> &State {
        &self.table.state
    }

    /// The game as mechanics and rules see it.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Lends the table and the rules to `trial`, and then puts the position back.
    pub fn try_out<T>(&mut self, trial: impl FnOnce(&mut Table, &mut dyn Rules) -> T) -> T {
        let before = self.state().clone();
        self.begin();
        let outcome = trial(&mut self.table, &mut *self.rules);
        self.table.state = before;
        outcome
    }

    /// Goes to a position of this game or of a [`fork`](Self::fork) of it.
    #[inline]
    pub fn restore(&mut self, state: &State) {
        self.table.state.clone_from(state);
    }

    /// Puts `board`, which must have this level's cells, in place of the present one, and judges
    /// the game anew. Solvers use it to ask what the rules pay.
    pub fn set_board(&mut self, board: &Board) -> Result<(), Fault> {
        let shape = |board: &Board| (board.width(), board.height(), board.cells());
        if shape(board) != shape(self.state().board()) {
            let message = "the board does not have the shape of this level's";
            return Err(Fault::new(Place::Key("board"), message));
        }
        self.table.state.board.clone_from(board);
        self.begin();
        self.judge()
    }

    /// Replaces the random numbers still to come, so that a bot cannot see future refills.
    #[inline]
    pub fn reseed(&mut self, seed: u64) {
        self.table.state.rng = Rng::new(seed);
    }

    /// For playtests: raises the move limit, and reopens a game lost for want of moves.
    pub fn grant_moves(&mut self, moves: u32) -> Result<(), Fault> {
        let state = &mut self.table.state;
        state.counters.extra_moves = state.counters.extra_moves.saturating_add(moves.into());
        if state.status != Status::Lost || state.ending != Some(Ending::OutOfMoves) {
            return Ok(());
        }
        (state.status, state.ending, state.counters.closed) = (Status::Playing, None, false);
        self.begin();
        self.judge()
    }

    /// The seed that the level was dealt from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The level.
    pub fn setup(&self) -> &Setup {
        self.table.setup()
    }

    /// What the rules declared.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.table.spec.catalog
    }

    /// The level's mechanic.
    pub fn mechanic(&self) -> &dyn Mechanic {
        &*self.mechanic
    }

    /// How the player makes a move.
    pub fn gesture(&self) -> Gesture {
        self.mechanic.gesture()
    }

    /// The colours that are dealt.
    pub fn colors(&self) -> impl Iterator<Item = Color> + use<> {
        self.table.colors()
    }

    /// The cells where new pieces enter.
    pub fn spawners(&self) -> CellSet {
        self.table.spawners()
    }

    /// The cells where pieces that seek an exit leave.
    pub fn exits(&self) -> CellSet {
        self.table.exits()
    }

    /// The cells whose piece the player may move.
    pub fn movable(&self) -> CellSet {
        self.table.movable()
    }

    /// Whether `made` is legal: the one check for the mouse, the keyboard, hints and bots.
    #[inline]
    pub fn check(&mut self, made: &Move) -> Result<(), MoveError> {
        if self.state().status != Status::Playing {
            return Err(MoveError::Over);
        }
        if self.state().legal.contains(made) {
            return Ok(());
        }
        if !made
            .cells()
            .iter()
            .all(|&cell| self.state().board.cells().contains(cell))
        {
            return Err(MoveError::Illegal(
                "it names a cell that is not on the board",
            ));
        }
        self.gesture()
            .fits(made.cells())
            .map_err(MoveError::Illegal)?;
        self.begin();
        if self
            .mechanic
            .allows(&mut self.table, &mut *self.rules, made)?
        {
            return Ok(());
        }
        Err(MoveError::Illegal(self.mechanic.refusal(&self.table, made)))
    }

    /// Makes a move and returns what happened. On any error the position stays as it was.
    pub fn play(&mut self, made: &Move) -> Result<Vec<Event>, MoveError> {
        self.with_events_and_rollback(|game| game.play_without_rollback(made))
    }

    /// Lets `milliseconds` pass, which may end a timed game. Once it is over, time stands
    /// still. On an error the position stays as it was.
    pub fn wait(&mut self, milliseconds: u32) -> Result<Vec<Event>, MoveError> {
        let state = &mut self.table.state;
        if state.status != Status::Playing {
            return Ok(Vec::new());
        }
        let pass = |state: &mut State, ms: u64| {
            state.counters.elapsed_ms = state.counters.elapsed_ms.saturating_add(ms)
        };
        match state
            .time_left()
            .filter(|&left| left <= milliseconds.into())
        {
            None => {
                pass(state, milliseconds.into());
                Ok(Vec::new())
            }
            Some(left) => self.with_events_and_rollback(|game| {
                pass(&mut game.table.state, left);
                game.begin();
                Ok(game.judge()?)
            }),
        }
    }

    /// Makes a move or waits.
    pub fn apply(&mut self, input: &Input) -> Result<Vec<Event>, MoveError> {
        match input {
            Input::Move(made) => self.play(made),
            Input::Wait(milliseconds) => self.wait(*milliseconds),
        }
    }

    /// A shorter name for [`play_without_rollback`](Self::play_without_rollback).
    #[inline]
    pub fn step(&mut self, made: &Move) -> Result<(), MoveError> {
        self.play_without_rollback(made)
    }

    /// Makes a move as [`play`](Self::play) does, but faster: it makes no events, and keeps no
    /// copy of the position. So after a fault the position is of no use, until a
    /// [`restore`](Self::restore).
    pub fn play_without_rollback(&mut self, made: &Move) -> Result<(), MoveError> {
        self.check(made)?;
        self.begin();
        let (table, rules, mechanic) = (&mut self.table, &mut *self.rules, &*self.mechanic);
        let cost = mechanic.cost(table.board(), made);
        table.state.counters.moves_used = table.state.counters.moves_used.saturating_add(cost);
        mechanic.play(table, rules, made)?;
        table.settle(mechanic, rules)?;
        table.turn.needs_settling = false;
        if table.spec.features.after_move {
            table.run_after_move_hooks(rules)?;
        }
        rules.act(table, Moment::AfterMove)?;
        self.settle_if_needed()?;
        Ok(self.judge()?)
    }

    /// The stars, 0 to 3, that the game has earned so far. Rules that give no rating give
    /// three for a win.
    pub fn stars(&mut self) -> Result<u8, Fault> {
        self.begin();
        let rated = self.rules.stars(&mut self.table)?;
        Ok(rated.unwrap_or(if self.state().status == Status::Won {
            3
        } else {
            0
        }))
    }

    /// The scores that earn one, two and three stars, for a meter to show. There are none
    /// unless the level's `stars` measure the score, and rise to a number above 0.
    #[doc(hidden)]
    pub fn star_scores(&self) -> &[i64] {
        let stars = &self.setup().stars[..];
        let are_scores = self.catalog().hud.star_measure() == StarMeasure::Score;
        if are_scores && stars.is_sorted() && stars.last().is_some_and(|&top| top > 0) {
            stars
        } else {
            &[]
        }
    }

    /// The level parameters to change for the next stage, if this game leads to one.
    pub fn next_stage(&mut self) -> Result<Option<Params>, Fault> {
        self.begin();
        self.rules.next_stage(&mut self.table)
    }

    /// For bots: progress on goal `index` that its count does not show, such as a crate's
    /// first crack, in hundredths of one count. Only differences mean anything.
    #[inline]
    pub fn aim(&mut self, index: usize) -> Result<i64, Fault> {
        self.rules.begin();
        self.rules.aim(&mut self.table, index)
    }

    /// A warning for each goal that the rules can tell will never be met.
    pub fn hopeless_goals(&mut self) -> Result<Vec<Fault>, Fault> {
        self.begin();
        let mut warnings = Vec::new();
        for index in 0..self.state().goals.len() {
            if let Some(reason) = self.rules.hopeless(&mut self.table, index)? {
                warnings.push(Fault::new(
                    Place::Goal { index, key: None },
                    format!("this goal cannot be met: {reason}"),
                ));
            }
        }
        Ok(warnings)
    }

    #[inline]
    pub(crate) fn begin(&mut self) {
        self.table.begin();
        self.rules.begin();
    }

    fn with_events_and_rollback(
        &mut self,
        act: impl FnOnce(&mut Self) -> Result<(), MoveError>,
    ) -> Result<Vec<Event>, MoveError> {
        let before = self.state().clone();
        self.table.events = Some(Vec::new());
        let outcome = act(self);
        let events = self.table.events.take().unwrap_or_default();
        self.table.shown_goals = None;
        if outcome.is_err() {
            self.table.state = before;
        }
        outcome.map(|()| events)
    }

    #[inline]
    fn settle_if_needed(&mut self) -> Result<(), Fault> {
        if self.table.turn.needs_settling || !self.table.hits.is_empty() {
            self.table.settle(&*self.mechanic, &mut *self.rules)?;
        }
        Ok(())
    }

    /// Decides, on a settled board, whether the game goes on. A win comes before a loss.
    pub(crate) fn judge(&mut self) -> Result<(), Fault> {
        let (table, rules, mechanic) = (&mut self.table, &mut *self.rules, &*self.mechanic);
        table.update_goals(rules)?;
        let state = &table.state;
        let ending = if all_met(state) && !table.catalog().goals.iter().any(|goal| goal.at_end) {
            Ending::Goals
        } else if let Some(ending) = &state.ending {
            ending.clone()
        } else if state.moves_left() == Some(0) {
            Ending::OutOfMoves
        } else if state.time_left() == Some(0) {
            Ending::OutOfTime
        } else if table.find_moves(mechanic, rules)?
            || mechanic.shuffles() && table.setup().shuffle && table.shuffle(mechanic, rules)?
        {
            return Ok(());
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

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("mode", &self.mechanic.name())
            .field("seed", &self.seed)
            .field("board", &self.catalog().rows(self.state().board()))
            .field("score", &self.state().score())
            .field("status", &self.state().status())
            .finish_non_exhaustive()
    }
}
