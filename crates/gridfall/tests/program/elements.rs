//! What `check` and `generate` know of a board's elements.

use crate::sandbox::Sandbox;

fn check(level: &str) -> String {
    let sandbox = Sandbox::with(&[("levels/a.toml", level)]);
    sandbox.run(&["check", "a"]).err
}

#[test]
fn check_warns_of_a_goal_that_an_element_makes_hopeless() {
    let cases = [
        (
            "colors = ['red', 'blue', 'white']\ngoals = [{ kind = 'collect', color = 'green', count = 9 }]",
            "green never spawns",
        ),
        (
            "spawns = [{ weights = { R = 1, B = 1, Y = 1, P = 1 } }]\ngoals = [{ kind = 'collect', color = 'green', count = 90 }]",
            "green never spawns",
        ),
        (
            "goals = [{ kind = 'collect', piece = 'crate', count = 2 }]\nboard = ['? ? ? ?', '? ? ? ?', '? ? ? ?', '? crate ? ?']",
            "crate never spawns, and the board starts with 1",
        ),
        (
            "moves = 9\ngoals = [{ kind = 'acorns', count = 1 }]\nwalls = ['0,0-1,0', '0,0-0,1']\nboard = ['acorn ? ? ? ?', '? ? ? ? ?', '? ? ? ? ?', '? ? ? ? ?']",
            "the acorn at 0,0 cannot reach an exit",
        ),
        (
            "refill = false\nspawns = [{ queue = 'R R' }]",
            "`spawns` does nothing while `refill` is false",
        ),
    ];
    for (level, warning) in cases {
        let err = check(level);
        assert!(err.contains(warning), "{level}\n{err}");
    }
}

#[test]
fn collect_takes_a_colour_or_a_piece_but_not_both_or_neither() {
    for keys in ["", "color = 'red'\npiece = 'bomb'"] {
        let err = check(&format!("[[goals]]\nkind = 'collect'\ncount = 1\n{keys}"));
        assert!(
            err.starts_with("levels/a.toml:") && err.contains(": error: "),
            "{err}"
        );
        assert!(err.contains("`color`") && err.contains("`piece"), "{err}");
    }
}

#[test]
fn check_follows_the_tutorial() {
    let level = |top: &str, second: &str| {
        let board = format!("board = ['{top} ? ?', 'R R Y ? ?', '? ? ? ? ?', '? ? ? ? ?']");
        let step = |made| format!("[[tutorial]]\ntext = 'Go'\nmove = '{made}'\n");
        let steps = ["2,0-2,1", second].into_iter().filter(|it| !it.is_empty());
        check(&format!("{board}\n{}", steps.map(step).collect::<String>()))
    };
    assert_eq!(level("G B R", ""), "");
    let never = level("G B Y", "");
    assert!(
        never.contains("a.toml:2:")
            && never.contains("warning: this step's move cannot be made: it makes no match"),
        "{never}"
    );
    let by_luck = level("G B R", "3,3-4,3");
    assert!(
        by_luck.contains("a.toml:5:")
            && by_luck.contains(" of 24 trials, ")
            && by_luck.contains("`seed`"),
        "{by_luck}"
    );
}

/// The text of a level made with the elements `names`, which passes its check.
fn generate(names: &str) -> String {
    let sandbox = Sandbox::with(&[]);
    let flags = "generate --size 9x8 --colors 5 --games 12 --win-rate 10-100% --seed 1 --with";
    sandbox.ok(&flags.split(' ').chain([names]).collect::<Vec<_>>());
    sandbox.ok(&["check", "--strict", "generated/swap-001"]);
    sandbox.read("levels/generated/swap-001.toml")
}

#[test]
fn generate_builds_all_the_terrain_that_it_is_asked_for() {
    let level = generate("gravity,flows,walls,conveyors,pipes,portals,Jelly");
    for part in [
        "gravity = ",
        "walls = ",
        "conveyors = ",
        "portals = ",
        "? = ?",
        "kind = \"jelly\"",
    ] {
        assert!(level.contains(part), "{part}\n{level}");
    }
}

#[test]
fn generate_lists_the_elements_when_it_does_not_know_one() {
    let sandbox = Sandbox::with(&[]);
    let err = sandbox.fails(1, &["generate", "--with", "xyzzy"]);
    assert!(err.contains("acorns, ") && err.contains(", walls"), "{err}");
    let err = sandbox.fails(1, &["generate", "--with", "walls", "--mode", "slide"]);
    assert!(err.contains("made without elements"), "{err}");
}
