//! A fault shows the calls that led to it, and the loop that was running.

use crate::support::*;

fn help_of(source: &str) -> Vec<String> {
    let fault = fault_of(source);
    fault.help().unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn the_calls_are_listed_from_the_hook_down() {
    let source = "fn color_beside(c) { piece_at(offset(c, 9, 0)).color }
        fn all() {
            for c in row(0) {
                [c].map(|c| color_beside(c));
            }
        }
        fn score(wave) { try { all(); } catch {}
            all(); 0 }";
    let help = help_of(source);
    assert!(help[0].contains("off the board"), "{help:?}");
    assert_eq!(
        help[1..],
        [
            "`score` calls `all` at mine.rhai:8",
            "`all` is in the loop at mine.rhai:3",
            "`all` calls a closure at mine.rhai:4",
            "a closure calls `color_beside` at mine.rhai:4",
        ]
    );
    assert_fails(source, 1, "cannot read `color`");
    assert_fails(
        "fn score(wave) { piece_at(cell(0, 0)).name }",
        1,
        "empty cell",
    );
}

#[test]
fn the_loop_that_ran_away_is_the_place() {
    let source = "fn short() { for i in 0..50 { } }
        fn score(wave) {
            while false { }
            for round in 0..2 {
                while true {
                    short();
                }
            }
        }";
    assert_fails(source, 5, "million operations");
    assert!(help_of(source).contains(&"`score` is in the loop at mine.rhai:4".to_owned()));
}

#[test]
fn long_traces_are_shortened() {
    let help = help_of("fn down() {\n down() }\nfn score(wave) { down() }");
    assert_eq!(help[1], "`score` calls `down` at mine.rhai:3");
    assert!(help[2].starts_with("`down` calls `down` at mine.rhai:2, 4") && help.len() == 3);
    let mutual = help_of("fn a() { b() }\nfn b() { a() }\nfn score(wave) { a() }");
    assert_eq!(mutual.len(), 11);
}

#[test]
fn a_top_level_has_a_trace_too() {
    let help = help_of("fn half(n) { 1 / n }\nfor n in 0..2 {\n half(n);\n}");
    assert_eq!(
        help,
        [
            "the top level is in the loop at mine.rhai:2",
            "the top level calls `half` at mine.rhai:3"
        ]
    );
}

#[test]
fn assigning_to_what_a_hook_gets_names_the_mend() {
    for (line, mend) in [
        (
            "let p = piece_at(cell(3, 3)); p.color = \"red\";",
            "put(p.cell, \"red\")",
        ),
        ("let p = piece_at(cell(3, 3)); p.hp += 1;", "set_hp("),
        ("let p = piece_at(cell(3, 3)); p.mine = 1;", "remember"),
        ("piece_at(cell(3, 3)).number = 4;", "set_number("),
        ("let c = cell(0, 0); c.x = 1;", "offset("),
        ("wave.combo = 2;", "add_score"),
    ] {
        assert_fails(&in_score(line), 4, "cannot be assigned to");
        assert!(help_of(&in_score(line))[0].contains(mend), "{line}");
    }
    let help = help_of("fn special_for(m) { m.cell = cell(0, 0); }");
    assert!(help[0].contains("cell: c"), "{help:?}");
}

#[test]
fn a_top_level_let_in_a_hook_names_the_mend() {
    for used in ["total += 1; 0", "global::total"] {
        let help = help_of(&format!("let total = 0;\nfn score(wave) {{ {used} }}"));
        assert!(
            help[0].contains("`const total`") && help[0].contains("remember(\"total\""),
            "{help:?}"
        );
    }
    assert!(help_of("let totals = 0;\nfn score(wave) { total }")[0].contains("spelling"));
}
