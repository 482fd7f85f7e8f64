//! Trying the hooks of a whole game, for `check`.
//!
//! Many of them rely on a position that play has built, so they are met in a short random game,
//! where any fault is a real one. Those that it may not reach are also called out of turn. There
//! only a fault that no position could mend counts, such as an unknown name.

use gridfall_core::{
    Catalog, Cell, CellSet, Fault, Game, Gesture, Input, Layer, Move, MoveError, Rng, Rules, State,
    Status, Table,
};

use crate::{
    sample_shown::Shown,
    sandbox::budget::{self, Budget},
};

const MOVES: usize = 12;
/// The ticks that pass after each move.
const TICKS: usize = 8;
/// The game stops once it has used as much as this many of the slowest moves.
const MAX_BUDGETS: u64 = 10;

/// What a short random game came across.
pub(crate) struct SampleGame {
    pub(crate) faults: Vec<Fault>,
    pub(crate) shown: Shown,
    /// The last position that was still in play.
    pub(crate) position: State,
    used_before: Budget,
}

/// Whether the rules have hooks that the samples of matches, waves and pieces do not reach.
fn has_game_hooks(game: &Game) -> bool {
    let catalog = game.catalog();
    let answers = &catalog.answers;
    game.mode().is_some()
        || !(catalog.actions.is_empty() && catalog.timers.is_empty() && catalog.secrets.is_empty())
        || answers.forbids
        || answers.after_wave
        || answers.opponent
        || answers.position_aim
        || answers.scene
}

impl SampleGame {
    pub(crate) fn play(game: &Game) -> Self {
        let mut sample = Self {
            faults: Vec::new(),
            shown: Shown::default(),
            position: game.state().clone(),
            used_before: budget::used_by_finished_runs(),
        };
        if has_game_hooks(game) {
            sample.play_on(&mut game.fork());
        }
        sample
    }

    fn may_go_on(&self) -> bool {
        let used = budget::used_by_finished_runs() - self.used_before;
        (used.operations / budget::OPERATIONS).max(used.work / budget::WORK) < MAX_BUDGETS
    }

    fn play_on(&mut self, game: &mut Game) {
        let mut rng = Rng::new(1);
        let mut tried = Vec::new();
        self.shown.scene(&game.scene());
        for _ in 0..MOVES {
            if game.state().status() != Status::Playing || !self.may_go_on() {
                return;
            }
            self.position.clone_from(game.state());
            self.ask_about_position(game);
            let (actions, gestures): (Vec<_>, Vec<_>) =
                (game.state().legal_moves().iter()).partition(|made| made.action().is_some());
            for made in &actions {
                if !tried.contains(&made.action().map(str::to_owned)) {
                    tried.push(made.action().map(str::to_owned));
                    self.apply(game, &Input::Move(made.clone()));
                    game.restore(&self.position);
                }
            }
            let choices = if gestures.is_empty() {
                actions
            } else {
                gestures
            };
            if !choices.is_empty() {
                let made = choices[rng.below(choices.len())].clone();
                self.apply(game, &Input::Move(made));
            }
            for _ in 0..TICKS {
                if let Some(quiet) = game
                    .quiet_time()
                    .filter(|_| !game.catalog().timers.is_empty())
                {
                    self.apply(game, &Input::Wait(quiet as u32));
                }
            }
        }
    }

    fn ask_about_position(&mut self, game: &mut Game) {
        self.shown.actions(game);
        self.faults.extend(game.position_aim().err());
        self.faults.extend(game.moves_needed().err());
        self.faults.extend(game.imagine(1).err());
        game.restore(&self.position);
    }

    fn apply(&mut self, game: &mut Game, input: &Input) {
        if !self.may_go_on() {
            return;
        }
        if let Input::Move(made) = input {
            self.shown.ghosts(game, made);
        }
        match game.apply(input) {
            Ok(events) => self.shown.events(&events),
            Err(MoveError::Fault(fault)) => self.faults.push(fault),
            Err(_) => {}
        }
    }
}

/// Whether `fault` would be one in any position.
pub(crate) fn is_certain(fault: &Fault) -> bool {
    let says = |words| fault.message().contains(words);
    says("there is no ") && says(" called `")
        || [
            "has no property",
            "cannot be assigned",
            "unknown key",
            "is not a colour",
            "can only look",
        ]
        .into_iter()
        .any(says)
}

/// The certain faults of the hooks of actions, timers, secrets, looks and the opponent.
pub(crate) fn call_out_of_turn(game: &mut Game) -> Vec<Fault> {
    let (catalog, cells) = (game.catalog().clone(), game.state().board().cells());
    let Some(middle) = cells.nth(cells.len() / 2).filter(|_| has_game_hooks(game)) else {
        return Vec::new();
    };
    let beside = (CellSet::of(middle).neighbors() & cells).first();
    let mut faults = Vec::new();
    let mut call = |hook: &dyn Fn(&mut Table, &mut dyn Rules) -> Result<(), Fault>| {
        faults.extend(game.try_out(hook).err().filter(is_certain));
    };
    for (index, action) in catalog.actions.iter().enumerate() {
        let made: Move = match action.gesture {
            None => action.on(&[]),
            Some(Gesture::Tap) => action.on(&[middle]),
            Some(_) => action.on(&[middle, beside.unwrap_or(middle)]),
        };
        call(&|table, rules| rules.play_action(table, index, &made));
        call(&|table, rules| rules.ghosts(table, &made).map(drop));
    }
    (0..catalog.timers.len()).for_each(|index| call(&|table, rules| rules.tick(table, index)));
    for index in 0..catalog.secrets.len() {
        call(&|table, rules| rules.guess(table, index).map(drop));
    }
    call(&|table, rules| rules.opponent(table, 0).map(drop));
    if catalog.answers.scene {
        faults.extend(show_each_thing(game, &catalog, middle));
    }
    faults
}

fn show_each_thing(game: &mut Game, catalog: &Catalog, cell: Cell) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut show = |place: &dyn Fn(&mut Table)| {
        faults.extend(game.try_out(|table, rules| {
            table
                .board()
                .cells()
                .iter()
                .for_each(|at| table.put(at, None));
            place(table);
            rules.scene(table).faults
        }));
    };
    for (kind, _) in catalog.pieces() {
        show(&|table| table.put(cell, Some(catalog.new_piece(kind, None))));
    }
    for (kind, of) in catalog.layers() {
        show(&|table| table.set_layer(of.side, cell, Some(Layer { kind, hp: of.hp })));
    }
    faults.retain(is_certain);
    faults
}
