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

/// A level whose board has `token` among random gems.
fn with_token(token: &str) -> String {
    format!("moves = 9\nboard = ['? ? ? ? ?', '? ? ? ? ?', '? {token} ? ? ?', '? ? ? ? ?']\n")
}

#[test]
fn check_explains_a_designer_s_slips() {
    let spawn = |rule: &str, goal: &str| {
        format!("moves = 9\nspawns = [{{ {rule} }}]\ngoals = [{{ {goal} }}]")
    };
    let (three, score) = ("piece = 'barrel', total = 3", "kind = 'score', count = 500");
    let cases = [
        (
            spawn(three, "kind = 'barrels', count = 5"),
            "too few barrels (0), and 3 more fall in",
        ),
        (
            spawn(three, "kind = 'collect', piece = 'barrel', count = 5"),
            "barrel spawns only 3 times",
        ),
        (
            spawn("piece = 'barrel', every = 2", "kind = 'barrels'"),
            "they never stop falling in",
        ),
        (spawn("piece = 'barrel'", score), "`barrel` has no limit"),
        (
            spawn("piece = 'barrel', least = 4, most = 2", score),
            "`least` (4) is more than `most` (2)",
        ),
        (
            spawn("piece = 'lock', every = 2", score),
            "`lock` is a layer, not a piece",
        ),
        (
            spawn("weights = { '?+lock' = 1 }", score),
            "`lock` is a layer, not a piece",
        ),
        (
            with_token("sand+coin"),
            "this `coin` is collected before the first move",
        ),
        (
            with_token("jelly+water"),
            "from the bottom up: `water+jelly`",
        ),
        (
            with_token("hive+jelly") + "goals = [{ kind = 'jelly' }]",
            "there is jelly under a hive",
        ),
        (with_token("barel"), "did you mean `barrel`?"),
        (with_token("?+watr"), "did you mean `water`?"),
        (with_token("jam"), ": acorn, barrel, "),
        (
            "goals = [{ kind = 'barels' }]".into(),
            "did you mean `barrels`?",
        ),
        ("boosters = { hamer = 1 }".into(), "did you mean `hammer`?"),
        (
            "conveyors = ['0,2-3,2']\nwalls = ['1,2-2,2']".into(),
            "take that wall out",
        ),
        (
            "size = [3, 2]\ngravity = ['vvv', '^^^']".into(),
            "0,0 and 0,1 meet head on",
        ),
    ];
    for (level, words) in cases {
        let err = check(&level);
        assert!(err.contains(words), "{level}\n{err}");
    }
    let err = check(&with_token("barrel:9"));
    assert!(err.contains("`barrel:3` is the strongest"), "{err}");
    assert_eq!(err.matches("error: ").count(), 1, "{err}");
    let pack = [
        ("levels/p/pack.toml", "boosters = { hamer = 1 }"),
        ("levels/p/a.toml", "moves = 5"),
    ];
    let err = Sandbox::with(&pack).run(&["check", "p/a"]).err;
    assert!(err.contains("did you mean `hammer`?"), "{err}");
}

#[test]
fn a_goal_s_pieces_may_all_come_from_spawns() {
    for (piece, kind) in [
        ("?:countdown:30", "countdown"),
        ("crate", "crates"),
        ("red_crate", "color_crates"),
        ("acorn", "acorns"),
    ] {
        let err = check(&format!(
            "moves = 25\nspawns = [{{ piece = '{piece}', total = 1 }}]\ngoals = [{{ kind = '{kind}' }}]"
        ));
        assert!(
            !err.contains("cannot be met") && !err.contains("error"),
            "{err}"
        );
    }
}

#[test]
fn what_lies_under_a_stone_is_within_reach_on_a_belt() {
    for (layers, kind) in [
        ("jelly", "jelly"),
        ("sand", "sand"),
        ("coin+sand", "prizes"),
    ] {
        let level = with_token(&format!("stone+{layers}"))
            + format!("goals = [{{ kind = '{kind}' }}]").as_str();
        assert!(check(&level).contains("under a stone"), "{level}");
        let err = check(&format!("{level}\nconveyors = ['0,2-4,2']"));
        assert!(
            !err.contains("cannot be met") && !err.contains("error"),
            "{err}"
        );
    }
}

#[test]
fn a_level_s_short_forms_stand_for_the_long_ones() {
    let setup = |text: &str| {
        let level = gridfall_content::Data::stock().level_from_text("a.toml", text);
        level.unwrap().setup
    };
    let long = setup("conveyors = ['2,0-1,0-0,0-0,1-1,1-2,1']").conveyors;
    for short in ["2,0-0,0-0,1-2,1", "2,0-0,0-0,1-2,1-2,0"] {
        assert_eq!(setup(&format!("conveyors = ['{short}']")).conveyors, long);
    }
    let named = setup("legend = { b = 'barrel:2' }\nspawns = [{ piece = 'b', most = 1 }]");
    assert_eq!(named.spawns[0].piece.as_deref(), Some("barrel:2"));
}

#[test]
fn acorns_are_brought_down_only_where_they_fall_down() {
    for (gravity, label) in [
        ("down", "Bring down 2 acorns"),
        ("up", "Bring home 2 acorns"),
    ] {
        let text = format!("gravity = '{gravity}'\ngoals = [{{ kind = 'acorns', count = 2 }}]");
        let level = gridfall_content::Data::stock().level_from_text("a.toml", &text);
        assert_eq!(
            level.unwrap().game(0).unwrap().catalog().goals[0].label,
            label
        );
    }
}

#[test]
fn generate_takes_a_mod_s_name_for_all_that_it_offers() {
    let level = generate("boosters,hammer");
    assert!(
        level.contains("hammer = 2") && level.contains("column = 2"),
        "{level}"
    );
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
