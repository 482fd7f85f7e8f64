//! Running a mod's own tests: Rhai functions that set a board, move and assert.

use std::sync::Arc;

use gridfall_core::{
    Event, Fault, Game, Goal, Input, Mechanics, MoveError, Params, Place, Scene, Setup, Status,
    Table, Value,
};
use rhai::Dynamic;

use crate::{
    Achievements, Mod, Monitor, Script, Scripts, Tally,
    call::{self, Phase},
    convert,
    errors::{unknown, unplaced_fault},
    failure::Started,
    load::Loader,
    program::HookFunction,
    sandbox::{
        self,
        budget::{self, Budget},
        with_deep_stack,
    },
};

/// The keys of `level` that tests have short forms for, read here. Never add to them: any other key
/// or form goes to the reader of level files.
const LEVEL_KEYS: [&str; 17] = [
    "mode",
    "rules",
    "size",
    "colors",
    "moves",
    "time",
    "seed",
    "refill",
    "shuffle",
    "diagonals",
    "board",
    "spawners",
    "portals",
    "exits",
    "goals",
    "stars",
    "params",
];
/// Levels and moves in one test, so that one which loops for ever ends soon.
const MAX_STEPS: u32 = 2_000;
/// The events that are kept of one input.
const MAX_EVENTS: usize = 500_000;
/// Its games together may use as much as this many of the slowest moves.
pub(crate) const MAX_BUDGETS: u64 = 50;

/// Gives the named mods and their dependencies in load order, or says why not.
type Resolve<'a> = &'a dyn Fn(&[String]) -> Result<Vec<Mod>, String>;

/// A level, and its `rules` and its `seed` if it gives them.
type TestLevel = (Setup, Option<Vec<String>>, Option<u64>);

/// Reads keys as a level file's.
type ReadLevel<'a> = &'a dyn Fn(&Params) -> Result<TestLevel, Fault>;

/// How one test went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestResult {
    /// The function's name.
    pub name: String,
    /// Why it failed, if it did.
    pub fault: Option<Fault>,
    /// What it and the mods printed.
    pub output: Vec<String>,
}

/// What a running test has set up.
pub(crate) struct TestGame<'a> {
    subject: &'a str,
    mechanics: &'a Mechanics,
    resolve: Resolve<'a>,
    read_as_file: Option<ReadLevel<'a>>,
    game: Option<Game>,
    /// What the game shows of its position.
    scene: Scene,
    pub(crate) widget_names: Vec<Arc<str>>,
    steps: u32,
    /// What scripts had used on this thread before the test began.
    used_before: Budget,
    pub(crate) events: Vec<Event>,
    pub(crate) monitor: Monitor,
    /// Those of the mod under test.
    pub(crate) achievements: Option<&'a Achievements>,
    pub(crate) tally: Tally,
}

/// Runs each function of `script` whose name starts with `test_`, in order, as tests of the
/// mod `subject`. `resolve` gives named mods, with their dependencies, in load order. The
/// error is for a script that does not load or holds no test.
pub fn run_tests(
    script: &Script,
    subject: &str,
    mechanics: &Mechanics,
    resolve: Resolve,
) -> Result<Vec<TestResult>, Fault> {
    run_tests_reading(script, subject, mechanics, resolve, None, None)
}

/// Like [`run_tests`]. A level that is not in the tests' short forms is given to `read_as_file`.
#[doc(hidden)]
pub fn run_tests_reading(
    script: &Script,
    subject: &str,
    mechanics: &Mechanics,
    resolve: Resolve,
    read_as_file: Option<ReadLevel>,
    achievements: Option<&Achievements>,
) -> Result<Vec<TestResult>, Fault> {
    let mut loader = Loader::default();
    loader.load_mod(0, &Mod::new(subject, script.clone()))?;
    let program = loader.program;
    let file = &program.files[0];
    let mut tests: Vec<_> = file
        .ast
        .iter_fn_def()
        .filter(|found| found.name.starts_with("test_"))
        .collect();
    tests.sort_by_key(|found| found.body.start_position());
    if tests.is_empty() {
        let fault = Fault::new(
            Place::Script {
                file: script.path.clone(),
                line: 1,
                column: 1,
            },
            "this file holds no test",
        );
        return Err(
            fault.with_help("a test is a function such as `fn test_bomb() { ... }`".to_owned())
        );
    }
    let results = tests.into_iter().map(|found| {
        let function = HookFunction {
            file: 0,
            name: found.name.clone(),
            captured: Vec::new(),
            takes_argument: false,
            position: found.body.start_position(),
        };
        let monitor = Monitor::default();
        let mut test = TestGame {
            subject,
            mechanics,
            resolve,
            read_as_file,
            game: None,
            scene: Scene::default(),
            widget_names: Vec::new(),
            steps: 0,
            used_before: budget::used_by_finished_runs(),
            events: Vec::new(),
            monitor: monitor.clone(),
            achievements,
            tally: Tally::default(),
        };
        let fault = with_deep_stack(|| {
            let result = sandbox::run(&program.loaded, &mut Budget::default(), || {
                call::enter(Phase::Test(&mut test), || {
                    function.invoke(Arc::clone(&file.module), 0, None)
                })
            });
            let title = format!("`{}`", function.name);
            let started = Started::Function(&title, function.position);
            result
                .err()
                .map(|failure| failure.into_fault(&program.sources, started))
        });
        TestResult {
            name: found.name.to_string(),
            fault,
            output: monitor.take_output(),
        }
    });
    Ok(results.collect())
}

impl TestGame<'_> {
    pub(crate) fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    fn check_budget(&self) -> Result<(), Fault> {
        let used = budget::used_by_finished_runs() - self.used_before;
        if (used.operations / budget::OPERATIONS).max(used.work / budget::WORK) >= MAX_BUDGETS {
            return Err(unplaced_fault(format!(
                "a test's games can take {MAX_BUDGETS} times what one move may"
            )));
        }
        Ok(())
    }

    fn count_step(&mut self) -> Result<(), Fault> {
        self.check_budget()?;
        self.steps += 1;
        if self.steps > MAX_STEPS {
            Err(unplaced_fault(format!(
                "a test can set up levels and make moves {MAX_STEPS} times"
            )))
        } else {
            Ok(())
        }
    }

    pub(crate) fn game_mut(&mut self) -> Result<&mut Game, Fault> {
        self.count_step()?;
        self.game.as_mut().ok_or_else(no_game)
    }

    pub(crate) fn start(&mut self, keys: &Dynamic) -> Result<(), Fault> {
        self.count_step()?;
        let keys = convert::to_params(keys)?;
        let (setup, rules, seed) = read_short_forms(&keys)
            .or_else(|fault| self.read_as_file.map_or(Err(fault), |read| read(&keys)))?;
        let seed = seed.unwrap_or(1);
        let rules = rules.unwrap_or_else(|| {
            let mut rules = self
                .mechanics
                .get(&setup.mode)
                .map(|mechanic| mechanic.defaults().rules)
                .unwrap_or_default();
            rules.retain(|name| name != self.subject);
            rules.push(self.subject.to_owned());
            rules
        });
        let mods = (self.resolve)(&rules).map_err(unplaced_fault)?;
        let game = Scripts::load(&mods, &setup).and_then(|scripts| {
            let widgets = scripts.program.widgets.iter();
            self.widget_names = widgets.map(|widget| Arc::clone(&widget.name)).collect();
            Game::new(
                &setup,
                scripts.monitored_rules(&self.monitor),
                self.mechanics,
                seed,
            )
        });
        self.game = Some(game.map_err(|mut faults| in_test(faults.swap_remove(0)))?);
        self.events.clear();
        self.tally = Tally::default();
        self.look_at_position()
    }

    pub(crate) fn scene(&self) -> Result<&Scene, Fault> {
        self.game.as_ref().map(|_| &self.scene).ok_or_else(no_game)
    }

    /// Asks for all that the window would show. A fault there spares a player, but not a test.
    fn look_at_position(&mut self) -> Result<(), Fault> {
        let game = self.game.as_mut().ok_or_else(no_game)?;
        self.scene = game.scene();
        let mut faults = (self.scene.faults.iter().cloned()).chain(game.action_views().1);
        faults.next().map_or(Ok(()), Err)
    }

    pub(crate) fn edit<T>(&mut self, edit: impl FnOnce(&mut Table) -> T) -> Result<T, Fault> {
        let outcome = self.game_mut()?.edit(edit).map_err(in_test)?;
        self.look_at_position().map(|()| outcome)
    }

    pub(crate) fn apply(&mut self, input: &Input) -> Result<(), Fault> {
        self.events.clear();
        let game = self.game_mut()?;
        match *input {
            // Each tick has a budget of its own, so the test's is checked between them.
            Input::Wait(mut left) if left <= game.longest_wait() => {
                while let Some(game) = &self.game
                    && left > 0
                    && game.state().status() == Status::Playing
                {
                    let part = game.quiet_time().unwrap_or(u64::MAX).min(left.into()) as u32;
                    left -= part;
                    self.check_budget()?;
                    self.record(&Input::Wait(part))?;
                }
            }
            Input::Wait(_) => self.record(input)?,
            Input::Move(ref made) => {
                if made.direction().is_none() {
                    game.ghosts(made)?;
                }
                self.record(input)?;
            }
        }
        self.look_at_position()
    }

    /// Applies `input`, and keeps those of its events that a test can ask about.
    fn record(&mut self, input: &Input) -> Result<(), Fault> {
        let game = self.game.as_mut().ok_or_else(no_game)?;
        let events = game.apply(input).map_err(|error| match error {
            MoveError::Fault(fault) => in_test(fault),
            other => unplaced_fault(format!("cannot play {input}: {other}")),
        })?;
        self.tally.add(&events, game.catalog());
        for event in events {
            match event {
                Event::Scene(scene) => scene.faults.first().cloned().map_or(Ok(()), Err)?,
                Event::Wave { .. } | Event::Cleared { .. } | Event::Created { .. }
                    if self.events.len() < MAX_EVENTS =>
                {
                    self.events.push(event);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn no_game() -> Fault {
    unplaced_fault("there is no game yet").with_help("call `level` first".to_owned())
}

/// A test's level has no file, so its faults belong to the line that set it up.
fn in_test(fault: Fault) -> Fault {
    if matches!(fault.place(), Place::Script { .. }) {
        fault
    } else {
        fault.at(Place::Level)
    }
}

fn read_short_forms(keys: &Params) -> Result<TestLevel, Fault> {
    let (mut setup, mut rules, mut seed) = (Setup::default(), None, None);
    for (key, value) in keys {
        if !LEVEL_KEYS.contains(&key.as_str()) {
            return Err(unknown("level key", key, LEVEL_KEYS));
        }
        let read = match key.as_str() {
            "rules" => list(value, |name| Some(name.as_text()?.to_owned()))
                .map(|names| rules = Some(names)),
            "seed" => value.as_int().map(|number| seed = Some(number as u64)),
            _ => read_key(&mut setup, key, value),
        };
        read.ok_or_else(|| {
            unplaced_fault(format!("`{key}` cannot be `{value}`"))
                .with_help("write it as in a level file".to_owned())
        })?;
    }
    Ok((setup, rules, seed))
}

fn list<T>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    match value {
        Value::List(items) => items.iter().map(read).collect(),
        _ => None,
    }
}

fn read_key(setup: &mut Setup, key: &str, value: &Value) -> Option<()> {
    let count = |value: &Value| u32::try_from(value.as_int()?).ok();
    let cell = |value: &Value| value.as_text()?.parse().ok();
    let portal = |value: &Value| {
        let (from, to) = value.as_text()?.split_once('-')?;
        from.parse().ok().zip(to.parse().ok())
    };
    let goal = |value: &Value| {
        let Value::Map(mut keys) = value.clone() else {
            return None;
        };
        Some(Goal {
            kind: keys.remove("kind")?.as_text()?.to_owned(),
            keys,
        })
    };
    match (key, value) {
        ("mode", Value::Text(mode)) => setup.mode.clone_from(mode),
        ("board", Value::Text(board)) => setup.set_board(board),
        ("refill", &Value::Bool(on)) => setup.refill = on,
        ("shuffle", &Value::Bool(on)) => setup.shuffle = on,
        ("diagonals", &Value::Bool(on)) => setup.diagonals = on,
        ("params", Value::Map(params)) => setup.params.clone_from(params),
        ("size", _) => setup.size = Some(<[u32; 2]>::try_from(list(value, count)?).ok()?.into()),
        ("colors", _) => setup.colors = Some(count(value)?),
        ("moves", _) => setup.moves = Some(count(value)?),
        ("time", _) => setup.time = Some(count(value)?),
        ("spawners", _) => setup.spawners = Some(list(value, cell)?),
        ("exits", _) => setup.exits = Some(list(value, cell)?),
        ("portals", _) => setup.portals = list(value, portal)?,
        ("goals", _) => setup.goals = list(value, goal)?,
        ("stars", _) => setup.stars = list(value, Value::as_int)?,
        _ => return None,
    }
    Some(())
}
