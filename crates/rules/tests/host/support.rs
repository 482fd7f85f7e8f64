//! Loading mods and setting up games.

use std::{env, fs, ops::Range, path::PathBuf};

use gridfall_core::{Event, Fault, Game, Goal, Input, Mechanics, MoveError, Place, Setup, Value};
use gridfall_rules::{Mod, Script, Scripts, run_tests};

pub(crate) fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The seeds of the generated scripts to try: `usual`, unless `GRIDFALL_SCRIPT_SEEDS` names others.
pub(crate) fn script_seeds(usual: Range<u64>) -> Range<u64> {
    env::var("GRIDFALL_SCRIPT_SEEDS").map_or(usual, |wanted| {
        let (first, last) = wanted.split_once("..").unwrap();
        first.parse().unwrap()..last.parse().unwrap()
    })
}

pub(crate) fn stock(name: &str) -> Mod {
    let mut found = Mod::new(name, Script::new("", ""));
    for entry in fs::read_dir(root().join("scripts").join(name)).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        if file.ends_with(".rhai") {
            let path = format!("scripts/{name}/{file}");
            let text = fs::read_to_string(root().join(&path)).unwrap();
            found.others.insert(file, Script::new(path, text));
        }
    }
    found.main = found.others.remove("main.rhai").unwrap();
    found
}

/// `classic`, and over it `source` as `mine.rhai`.
pub(crate) fn over_classic(source: &str) -> [Mod; 2] {
    [
        stock("classic"),
        Mod::new("mine", Script::new("mine.rhai", source)),
    ]
}

pub(crate) fn goal(kind: &str, keys: &[(&str, Value)]) -> Goal {
    Goal {
        kind: kind.to_owned(),
        keys: keys
            .iter()
            .map(|(key, value)| ((*key).to_owned(), value.clone()))
            .collect(),
    }
}

pub(crate) fn collect(color: &str, count: i64) -> Goal {
    goal(
        "collect",
        &[
            ("color", Value::Text(color.to_owned())),
            ("count", Value::Int(count)),
        ],
    )
}

pub(crate) fn level(mode: &str, board: Option<&str>) -> Setup {
    let mut setup = Setup::default();
    setup.mode = mode.to_owned();
    if let Some(board) = board {
        setup.set_board(board);
    }
    setup
}

/// A board without refills on which `2,0-2,1` clears three reds and nothing else.
pub(crate) fn one_match() -> Setup {
    let mut setup = level("swap", Some("R R G B\n B Y R G\n Y B B P\n B Y Y P"));
    setup.refill = false;
    setup
}

pub(crate) const THE_MOVE: &str = "2,0-2,1";

pub(crate) fn try_start(mods: &[Mod], setup: &Setup, seed: u64) -> Result<Game, Vec<Fault>> {
    Game::new(
        setup,
        Scripts::load(mods, setup)?.rules(),
        &Mechanics::stock(),
        seed,
    )
}

pub(crate) fn start(mods: &[Mod], setup: &Setup, seed: u64) -> Game {
    try_start(mods, setup, seed).unwrap()
}

/// The game after [`THE_MOVE`] under `source`.
pub(crate) fn after_the_move(source: &str) -> Game {
    let mut game = start(&over_classic(source), &one_match(), 1);
    game.play(&THE_MOVE.parse().unwrap()).unwrap();
    game
}

/// The fault that `source` meets in loading or in [`THE_MOVE`], which must be rolled back.
pub(crate) fn fault_of(source: &str) -> Fault {
    let mut game = match try_start(&over_classic(source), &one_match(), 1) {
        Ok(game) => game,
        Err(mut faults) => return faults.remove(0),
    };
    let before = game.state().clone();
    let outcome = game.play(&THE_MOVE.parse().unwrap());
    assert!(*game.state() == before, "{source} gave {outcome:?}");
    match outcome {
        Err(MoveError::Fault(fault)) => fault,
        other => panic!("{source} gave {other:?}"),
    }
}

#[track_caller]
pub(crate) fn assert_fault(fault: &Fault, wanted_file: &str, wanted_line: usize, words: &str) {
    let at = matches!(fault.place(), Place::Script { file, line, .. } if file == wanted_file && *line == wanted_line);
    assert!(
        at && fault.to_string().contains(words),
        "wanted `{words}` at {wanted_file}:{wanted_line}, got: {fault}"
    );
}

/// Checks that `source` fails at `line` of `mine.rhai` with a message that holds `words`.
#[track_caller]
pub(crate) fn assert_fails(source: &str, line: usize, words: &str) {
    assert_fault(&fault_of(source), "mine.rhai", line, words);
}

/// Running out of operations and running out of work both start this way.
pub(crate) const SPENT: &str = "the scripts ran for more than";

/// A mod whose `score` hook has `body` as its line 4, and returns the variable `n`.
pub(crate) fn in_score(body: &str) -> String {
    format!("// A mod.\nfn score(wave) {{\n    let n = 0;\n    {body}\n    n\n}}")
}

/// What `body` leaves in `n`.
pub(crate) fn value_of(body: &str) -> i64 {
    after_the_move(&in_score(body)).state().score()
}

/// Runs the `test_` functions of `tests` on the mod `source`, which is loaded over `classic` and
/// `tiles`. Gives the faults.
pub(crate) fn failures(source: &str, tests: &str) -> Vec<Fault> {
    let resolve = |names: &[String]| {
        let mut mods = vec![stock("classic")];
        if names.iter().any(|name| name == "popstar") {
            mods = vec![stock("tiles"), stock("popstar")];
        } else if names.iter().any(|name| name == "slide") {
            mods = vec![stock("slide")];
        }
        mods.push(Mod::new("mine", Script::new("mine.rhai", source)));
        Ok(mods)
    };
    let tests = Script::new("tests.rhai", tests);
    let results = run_tests(&tests, "mine", &Mechanics::stock(), &resolve).unwrap();
    results.into_iter().filter_map(|it| it.fault).collect()
}

/// Runs `body` as a test of the mod `source`. `still()` there sets up [`one_match`].
#[track_caller]
pub(crate) fn assert_passes(source: &str, body: &str) {
    let tests = format!(
        "fn test_it() {{ {body} }}
        fn still() {{ level(#{{ refill: false, board: \"R R G B\\n B Y R G\\n Y B B P\\n B Y Y P\" }}); }}"
    );
    if let Some(fault) = failures(source, &tests).first() {
        panic!("{fault}\n{}", fault.help().unwrap_or_default());
    }
}

/// The events of `inputs`.
pub(crate) fn apply(game: &mut Game, inputs: &str) -> Vec<Event> {
    let inputs = Input::parse_all(inputs).unwrap();
    inputs
        .iter()
        .flat_map(|input| game.apply(input).unwrap())
        .collect()
}
