//! A level, its rules and a position: the one way to make a move.

use std::{fmt, sync::Arc};

use crate::{
    Board, Catalog, CellSet, Color, Ending, Event, Fault, Gesture, Input, Mechanic, Mechanics,
    ModeType, Moment, Move, MoveError, Params, Place, Rng, Rules, Setup, StarMeasure, State,
    Status, Table, did_you_mean, mechanics::Declared, spec::Spec,
};

/// A game of one level under one set of rules.
///
/// The level, the rules, the seed and the inputs decide all that happens.
pub struct Game {
    pub(crate) table: Table,
    pub(crate) rules: Box<dyn Rules>,
    pub(crate) mechanic: Arc<dyn Mechanic>,
    /// The position before the deal.
    undealt: Arc<State>,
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
        let declared = catalog.find_mode(&setup.mode);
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
            table: Table::new(spec, undealt.clone(), seed),
            rules,
            mechanic,
            undealt: Arc::new(undealt),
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
        self.table.seed = seed;
        self.undeal();
        let open = self.table.spec.open;
        match self.mechanic.deal(&mut self.table, &mut *self.rules, open) {
            Ok(()) => self.start(),
            Err(fault) => self.start_without_a_move(fault),
        }
    }

    fn undeal(&mut self) {
        self.table.state.clone_from(&self.undealt);
        self.table.state.rng = Rng::new(self.table.seed);
        self.begin();
    }

    fn start(&mut self) -> Result<(), Fault> {
        self.rules.act(&mut self.table, Moment::Start)?;
        self.settle_if_needed()?;
        self.judge()
    }

    /// No deal has a legal move. But the rules may build the board as they start, so they get any
    /// deal to start from. If the game cannot go on from there either, `fault` stands.
    #[cold]
    fn start_without_a_move(&mut self, fault: Fault) -> Result<(), Fault> {
        let (open, avoid_matches) = (self.table.spec.open, self.mechanic.finds_matches());
        let is_about_moves = matches!(
            fault.place(),
            Place::Key("size" | "board") | Place::Script { .. }
        );
        self.undeal();
        let Ok(bag) = self.rules.deal_counts(&mut self.table, open.len()) else {
            return Err(fault);
        };
        if !is_about_moves
            || !self.is_scripted()
            || !self.table.color_randomly(open, bag, avoid_matches)
        {
            return Err(fault);
        }
        self.start()?;
        (self.state().status == Status::Playing)
            .then_some(())
            .ok_or(fault)
    }

    /// Whether the rules have a say in which moves are legal.
    fn is_scripted(&self) -> bool {
        self.mode().is_some() || self.catalog().answers.forbids
    }

    /// The level's mode, if the rules declare it.
    #[doc(hidden)]
    pub fn mode(&self) -> Option<&ModeType> {
        self.catalog().find_mode(&self.setup().mode)
    }

    /// A copy of the game that another thread can play.
    pub fn fork(&self) -> Self {
        let mut table = Table::new(
            Arc::clone(&self.table.spec),
            self.state().clone(),
            self.seed(),
        );
        table.has_boosters = self.table.has_boosters;
        Self {
            table,
            rules: self.rules.fork(),
            mechanic: Arc::clone(&self.mechanic),
            undealt: Arc::clone(&self.undealt),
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

    /// For mods' tests: lets `edit` change what is remembered, and judges a game in play anew.
    #[doc(hidden)]
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Table) -> T) -> Result<T, Fault> {
        self.begin();
        let outcome = edit(&mut self.table);
        if self.state().status == Status::Playing {
            self.judge()?;
        }
        Ok(outcome)
    }

    /// Replaces the random numbers still to come, so that a bot cannot see future refills.
    #[inline]
    pub fn reseed(&mut self, seed: u64) {
        self.table.state.rng = Rng::new(seed);
    }

    /// Replaces all that the player cannot know, so that a bot cannot use it: the random numbers
    /// still to come, and each secret, for which the rules make a guess. They make it without the
    /// real one. After a fault the position is of no use, until a [`restore`](Self::restore).
    #[inline]
    pub fn imagine(&mut self, seed: u64) -> Result<(), Fault> {
        self.reseed(seed);
        if self.catalog().secrets.is_empty() {
            Ok(())
        } else {
            self.guess_secrets()
        }
    }

    fn guess_secrets(&mut self) -> Result<(), Fault> {
        let catalog = Arc::clone(self.catalog());
        let secrets = catalog.secrets.iter().enumerate();
        let kept: Vec<_> = secrets
            .filter(|(_, key)| self.state().recall(key).is_some())
            .collect();
        for (_, key) in &kept {
            self.table.remember(key, None);
        }
        self.begin();
        for (index, key) in kept {
            let guess = self.rules.guess(&mut self.table, index)?;
            self.table.remember(key, guess);
        }
        Ok(())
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
        self.table.seed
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

    /// Makes a move and returns what happened. On any error the position stays as it was.
    pub fn play(&mut self, made: &Move) -> Result<Vec<Event>, MoveError> {
        self.with_events_and_rollback(|game| game.play_without_rollback(made))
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

    /// For bots: how promising the position is, apart from its score and its goals. Only
    /// differences mean anything.
    #[doc(hidden)]
    #[inline]
    pub fn position_aim(&mut self) -> Result<i64, Fault> {
        if !self.table.spec.features.answers.position_aim {
            return Ok(0);
        }
        self.rules.begin();
        self.rules.position_aim(&mut self.table)
    }

    /// For solvers: a number of moves that no win from here can take less than, or `None` if the
    /// rules say that there can be no win. They cannot know what conveyors will do.
    #[doc(hidden)]
    pub fn moves_needed(&mut self) -> Result<Option<u32>, Fault> {
        if !self.table.terrain().conveyors.is_empty() {
            return Ok(Some(0));
        }
        self.rules.begin();
        self.rules.moves_needed(&mut self.table)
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

    pub(crate) fn with_events_and_rollback(
        &mut self,
        act: impl FnOnce(&mut Self) -> Result<(), MoveError>,
    ) -> Result<Vec<Event>, MoveError> {
        let before = self.state().clone();
        self.table.events = Some(Vec::new());
        let outcome = act(self);
        let mut events = self.table.events.take().unwrap_or_default();
        let to_show = std::mem::take(&mut self.table.to_show);
        self.table.shown_goals = None;
        match outcome {
            Ok(()) => self.fill_scenes(&mut events, to_show),
            Err(_) => self.table.state = before,
        }
        outcome.map(|()| events)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("mode", &self.mechanic.name())
            .field("seed", &self.table.seed)
            .field("board", &self.catalog().rows(self.state().board()))
            .field("score", &self.state().score())
            .field("status", &self.state().status())
            .finish_non_exhaustive()
    }
}
