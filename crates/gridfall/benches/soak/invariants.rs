//! Random play over everything that ships, checking after each input what must always hold.

use gridfall_content::{Data, Level};
use gridfall_core::{
    Cell, Direction, Event, Game, Input, Move, MoveError, Rng, Snapshot, State, Status,
};

/// A game that has not ended after this many moves makes way for another deal.
const LONGEST_GAME: u64 = 300;

/// Every shipped level, and a plain one for any mod that none of them uses.
pub(crate) fn shipped_levels() -> Vec<Level> {
    let data = Data::stock();
    let entries = data.packs().into_iter().flat_map(|pack| pack.levels);
    let mut levels: Vec<_> = entries
        .map(|entry| data.level(&entry.id).expect("a shipped level loads"))
        .collect();
    for name in data.mod_names() {
        if levels
            .iter()
            .flat_map(Level::mods)
            .any(|used| used.name == name)
        {
            continue;
        }
        let texts =
            [&name, "swap", "collapse"].map(|mode| format!("mode = '{mode}'\nrules = ['{name}']"));
        let mut plain = texts
            .iter()
            .filter_map(|text| data.level_from_text(&name, text).ok());
        levels.push(
            plain
                .find(|level| level.game(0).is_ok())
                .expect("a shipped mod plays in some mode"),
        );
    }
    levels
}

/// Random games of one level, each played twice over.
pub(crate) struct Soak {
    pub(crate) label: String,
    /// Played with events, as the window does.
    played: Game,
    /// Played without, as bots do, and at times loaded from a snapshot, as a saved game is.
    stepped: Game,
    /// One position in this many goes through a snapshot, which takes far longer than a move.
    snapshot_every: usize,
    next_seed: u64,
    pub(crate) games: u64,
    pub(crate) moves: u64,
    pub(crate) snapshots: u64,
}

fn require(holds: bool, broken: &str) -> Result<(), String> {
    if holds {
        Ok(())
    } else {
        Err(broken.to_owned())
    }
}

impl Soak {
    /// The games take the seeds from `seed` on.
    pub(crate) fn new(level: &Level, seed: u64, snapshot_every: usize) -> Result<Self, String> {
        let label = level.label.clone();
        let played = level
            .game(seed)
            .map_err(|faults| format!("{label}: {faults}"))?;
        Ok(Self {
            label,
            stepped: played.fork(),
            played,
            snapshot_every,
            next_seed: seed,
            games: 0,
            moves: 0,
            snapshots: 0,
        })
    }

    /// Plays the next game, for at most `most` moves. An error says what broke, and the `run`
    /// that leads there.
    pub(crate) fn play_game(&mut self, most: u64) -> Result<(), String> {
        let (seed, mut inputs) = (self.next_seed, Vec::new());
        (self.next_seed, self.games) = (seed.wrapping_add(1), self.games + 1);
        self.play(seed, most.min(LONGEST_GAME), &mut inputs)
            .map_err(|broken| {
                let (level, moves) = (&self.label, Input::join(&inputs));
                format!("{broken}: gridfall run {level} --seed {seed} --moves \"{moves}\"")
            })
    }

    fn play(&mut self, seed: u64, most: u64, inputs: &mut Vec<Input>) -> Result<(), String> {
        for game in [&mut self.played, &mut self.stepped] {
            game.restart(seed)
                .map_err(|fault| format!("the deal failed ({fault})"))?;
        }
        let (mut dice, end) = (Rng::new(!seed), self.moves + most);
        let mut before = self.played.state().clone();
        self.check_position(&mut dice)?;
        while self.moves < end && self.played.state().status() == Status::Playing {
            require(
                inputs.len() < 100 * LONGEST_GAME as usize,
                "time brings no move",
            )?;
            let input = self.any_input(&mut dice);
            inputs.push(input.clone());
            if self.apply(&input, &before)? {
                self.moves += u64::from(matches!(input, Input::Move(_)));
                self.check_position(&mut dice)?;
                before.clone_from(self.played.state());
            } else {
                inputs.pop();
            }
        }
        Ok(())
    }

    /// Mostly a listed move, but also waits, and any tap, drag, direction or action.
    fn any_input(&self, dice: &mut Rng) -> Input {
        let (board, legal) = (
            self.played.state().board(),
            self.played.state().legal_moves(),
        );
        let mut within = |side: u8| dice.below(side.into()) as u8;
        let [from, to] = [(); 2].map(|()| Cell::new(within(board.width()), within(board.height())));
        let catalog = self.played.catalog();
        let longest = catalog
            .timers
            .iter()
            .min()
            .map_or(10_000, |&every| 20 * every as usize);
        match dice.below(14) {
            0 | 1 => Input::Wait(dice.below(longest) as u32),
            12 => Input::Move(Move::toward(Direction::ALL[dice.below(4)])),
            13 if !catalog.actions.is_empty() => {
                let action = &catalog.actions[dice.below(catalog.actions.len())];
                Input::Move(action.on(&[from, to][..dice.below(3)]))
            }
            2 => Input::Move(Move::tap(from)),
            3 => Input::Move(Move::drag(from, Cell::new(to.x(), from.y()))),
            _ => Input::Move(
                legal
                    .get(dice.below(legal.len()))
                    .unwrap_or(Move::tap(from)),
            ),
        }
    }

    /// Says whether `input` was legal.
    fn apply(&mut self, input: &Input, before: &State) -> Result<bool, String> {
        let events = match (self.played.apply(input), input) {
            (Ok(events), _) => events,
            (Err(MoveError::Illegal(_)), Input::Move(made)) => {
                require(
                    !before.legal_moves().contains(made),
                    "a listed move was refused",
                )?;
                require(
                    self.played.state() == before,
                    "a refused move changed the game",
                )?;
                return Ok(false);
            }
            (Err(error), _) => return Err(format!("the move failed ({error})")),
        };
        check_events(before, &events, self.played.state())?;
        let stepped = match input {
            Input::Move(made) => self.stepped.step(made),
            // However a wait is cut, it must do the same.
            Input::Wait(milliseconds) => [milliseconds / 3, milliseconds - milliseconds / 3]
                .into_iter()
                .try_for_each(|part| self.stepped.wait_without_rollback(part)),
        };
        require(
            stepped.is_ok() && self.stepped.state() == self.played.state(),
            "the game differs without events, or after a snapshot",
        )?;
        Ok(true)
    }

    fn check_position(&mut self, dice: &mut Rng) -> Result<(), String> {
        let (game, state) = (&self.played, self.played.state());
        let matched = state.board().matched(game.catalog().shapes());
        require(
            matched.is_empty() || !game.mechanic().finds_matches(),
            "a settled board has a match",
        )?;
        let goes_on = state.status() == Status::Playing;
        require(
            state.legal_moves().is_empty() != goes_on
                || goes_on && !game.catalog().timers.is_empty(),
            "a game has moves if and only if it goes on, unless it waits for a timer",
        )?;
        if dice.below(self.snapshot_every) > 0 {
            return Ok(());
        }
        self.snapshots += 1;
        let saved = serde_json::to_string(&game.snapshot()).map_err(|error| error.to_string())?;
        let loaded: Snapshot = serde_json::from_str(&saved).map_err(|error| error.to_string())?;
        let dropped = self
            .stepped
            .resume(&loaded)
            .map_err(|fault| format!("a snapshot was refused ({fault})"))?;
        require(
            dropped.is_empty() && self.stepped.state() == state,
            "a snapshot does not round-trip",
        )
    }
}

fn check_events(before: &State, events: &[Event], after: &State) -> Result<(), String> {
    let (mut board, mut score, mut status) =
        (before.board().clone(), before.score(), before.status());
    for event in events {
        match *event {
            Event::Scored { points, .. } => score += points,
            Event::Ended { status: ended } => status = ended,
            Event::Scene(ref scene) => {
                require(scene.faults.is_empty(), "a position cannot be shown")?
            }
            Event::Cleared { cell, .. } => {
                require(board.piece(cell).is_some(), "an empty cell was cleared")?
            }
            Event::Fell { to: cell, .. } | Event::Spawned { cell, .. } => {
                require(board.piece(cell).is_none(), "two pieces share a cell")?;
            }
            _ => {}
        }
        board.apply(event);
    }
    require(
        board == *after.board(),
        "the events do not lead to the new board",
    )?;
    require(
        score == after.score(),
        "the events do not add up to the new score",
    )?;
    require(
        status == after.status(),
        "the events do not tell of the game's end",
    )
}
