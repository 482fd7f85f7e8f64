//! Closures keep nothing from one call to the next, and leave nothing behind.

use gridfall_rules::{Findings, Mod, Script, Scripts};

use crate::support::*;

fn findings(source: &str) -> Findings {
    let (mods, setup) = (over_classic(source), one_match());
    let scripts = Scripts::load(&mods, &setup).unwrap();
    scripts.check(&mut start(&mods, &setup, 1))
}

/// The score of the same move, made three times by one set of scripts, uncached.
fn scores(mods: &[Mod]) -> [i64; 3] {
    let setup = one_match();
    let scripts = Scripts::load(mods, &setup).unwrap();
    [(); 3].map(|()| {
        let mechanics = gridfall_core::Mechanics::stock();
        let mut game = gridfall_core::Game::new(&setup, scripts.rules(), &mechanics, 1).unwrap();
        game.play(&THE_MOVE.parse().unwrap()).unwrap();
        game.state().score()
    })
}

#[test]
fn each_call_starts_from_what_was_captured_at_loading() {
    let source = "let total = 10;
        const ADD = |n| { total += n; };
        const READ = #{ now: || total };
        ADD.call(5);
        fn score(wave) { global::ADD.call(1); global::ADD.call(2); global::READ.now.call() }";
    assert_eq!(scores(&over_classic(source)), [18; 3]);
}

#[test]
fn so_do_the_exports_of_a_file() {
    let main = "import \"lib\" as lib; fn score(wave) { lib::step() + lib::seen.len() }";
    let lib = "export let seen = [1]; const NEXT = || { seen.push(0); 10 * seen.len() };
        fn step() { global::NEXT.call() }";
    let mut mine = Mod::new("mine", Script::new("main.rhai", main));
    (mine.others).insert("lib.rhai".into(), Script::new("lib.rhai", lib));
    assert_eq!(scores(&[mine]), [22; 3]);
}

#[test]
fn check_points_to_remember() {
    for change in [
        "seen += [1]",
        "seen[0] = 2",
        "seen.push(1)",
        "push(seen, 1)",
        "[1].for_each(|| seen.clear())",
        "seen.grow()",
    ] {
        let source = format!(
            "let seen = [0]; fn grow() {{ this.push(1) }} [].grow();\nconst ALL = [|| {{ {change}; }}];"
        );
        assert_fault(
            &findings(&source).errors[0],
            "mine.rhai",
            2,
            "remember(\"seen\"",
        );
    }
    let hook = "let hits = 0;\npiece(\"egg\", #{ on_hit: || { hits += 1; } });";
    assert_fault(
        &findings(hook).warnings[0],
        "mine.rhai",
        2,
        "remember(\"hits\"",
    );
}

#[test]
fn a_closure_that_only_reads_is_fine() {
    let source = "const BASE = 100; let table = [1, 2, 3];
        const LOOK = |i| { let own = table; own.push(BASE); i += 1; own[i] + table.map(|x| x).pop() };
        fn score(wave) { global::LOOK.call(2) }";
    assert_eq!(findings(source), Findings::default());
    assert_eq!(scores(&over_classic(source)), [103; 3]);
}

#[test]
fn a_closure_can_be_stored_in_the_map_that_it_captures() {
    let body = "let bag = #{ items: [4, 5] }; bag.size = || bag.items.len(); let f = bag.size; n = f.call();";
    assert_eq!(value_of(body), 2);
    let constant = "let ring = #{ n: 7 }; ring.own = || ring; const RING = ring;
        fn score(wave) { global::RING.own.call().own.call().n }";
    assert_eq!(scores(&over_classic(constant)), [7; 3]);
}

#[test]
fn a_guess_at_a_change_is_only_a_warning() {
    for call in ["bag.size()", "bag.all.for_each(|| this *= 2)"] {
        let found = findings(&format!(
            "let bag = #{{ all: [1], size: || this.all.len(), empty: || this.all.clear() }};\nconst USE = || {call};"
        ));
        assert!(found.errors.is_empty(), "{found:?}");
        assert_fault(&found.warnings[0], "mine.rhai", 2, "may change `bag`");
    }
}

#[test]
fn a_change_is_followed_through_methods() {
    let source = "fn add() { this.push(1) } fn twice() { this.add(); this.add() } let all = [];\nconst USE = || all.twice();";
    assert_fault(&findings(source).errors[0], "mine.rhai", 2, "changes `all`");
}

#[test]
fn changing_a_constant_points_to_remember() {
    for change in [
        "global::BAG.n += 1",
        "global::ALL.push(1)",
        "global::BAG.grow()",
        "const N = 1; N = 2",
        "const A = [2, 1]; A.sort()",
        "const A = [1, 2]; A.sort_desc()",
        "const A = [1, 1]; A.dedup()",
    ] {
        let source = format!(
            "const BAG = #{{ n: 0 }}; const ALL = []; fn grow() {{ this.n += 1 }} fn score(wave) {{ {change}; 1 }}"
        );
        assert_fails(&source, 1, "a constant cannot change");
        assert_fails(&source, 1, "`remember`");
    }
}
