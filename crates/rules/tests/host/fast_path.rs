//! The fast path does what Rhai does, and is charged no more.

use gridfall_core::{Game, Mechanics, Rng, Rules, Setup, Status};
use gridfall_rules::{Mod, Monitor, Script, Scripts, operations_used};

use crate::{
    generator::{self, compare_games},
    ordinary_scripts,
    support::*,
};

/// The operations of a few moves in Rhai alone and with the fast path, unless they meet a fault.
fn operations(scripts: &Scripts, setup: &Setup) -> Option<[u64; 2]> {
    let count = |rules: Box<dyn Rules>| {
        let before = operations_used();
        let mut game = Game::new(setup, rules, &Mechanics::stock(), 0).ok()?;
        for _ in 0..3 {
            game.position_aim().ok()?;
            if game.state().status() == Status::Playing {
                let moves = game.state().legal_moves();
                game.step(&moves.get(moves.len() - 1)?).ok()?;
            }
        }
        Some(operations_used() - before)
    };
    let fast = count(scripts.monitored_rules(&Monitor::default()))?;
    Some([count(scripts.interpreted_rules())?, fast])
}

/// `GRIDFALL_SCRIPT_SEEDS=1000..9000` tries other scripts, and more of them.
#[test]
fn under_ordinary_generated_scripts() {
    let (seeds, setup) = (script_seeds(0..600), generator::small_level());
    let mut quick = 0;
    let mut check = |text: &str| {
        let mut mine = Mod::new("mine", Script::new("mine.rhai", text));
        let other = Script::new("other.rhai", ordinary_scripts::OTHER);
        mine.others.insert("other.rhai".to_owned(), other);
        let earlier = Script::new("earlier.rhai", ordinary_scripts::EARLIER);
        let Ok(scripts) = Scripts::load(&[Mod::new("earlier", earlier), mine], &setup) else {
            return;
        };
        compare_games(&scripts, &setup, 0..2, 3);
        if let Some([slow, fast]) = operations(&scripts, &setup) {
            assert!(fast <= slow, "{fast} operations, but {slow} in Rhai");
            quick += u64::from(4 * fast < 3 * slow);
        }
    };
    gridfall_rules::with_deep_stack(|| {
        for seed in seeds.clone() {
            let text = ordinary_scripts::script(seed);
            let checked = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&text)));
            checked.unwrap_or_else(|_| panic!("seed {seed}:\n{text}"));
        }
    });
    let all = seeds.end - seeds.start;
    assert!(quick > all / 2, "only {quick} of {all} took the fast path");
}

#[test]
fn under_single_calls_with_awkward_values() {
    gridfall_rules::with_deep_stack(|| {
        for seed in script_seeds(0..1_500) {
            let mut rng = Rng::new(seed);
            let text = generator::single_call(&mut |bound| rng.below(bound));
            let checked = std::panic::catch_unwind(|| generator::check(&text));
            checked.unwrap_or_else(|_| panic!("seed {seed}:\n{text}"));
        }
    });
}

#[test]
fn the_stock_games_take_it() {
    let boxes = "wall . . . .\n. keeper box . .+spot\n. . . . .";
    for (mods, mode, board) in [
        (&["boxes"][..], "boxes", Some(boxes)),
        (&["merge"], "merge", None),
        (&["classic", "shift"], "shift", None),
        (&["classic", "chain"], "chain", None),
    ] {
        let mods: Vec<_> = mods.iter().map(|name| stock(name)).collect();
        let setup = level(mode, board);
        let scripts = Scripts::load(&mods, &setup).unwrap();
        let [slow, fast] = operations(&scripts, &setup).unwrap();
        assert!(3 * fast < 2 * slow, "{mode}: {fast}, and {slow} in Rhai");
    }
}

#[test]
fn giving_up_undoes_every_change() {
    let source = r#"
        widget("meter", #{});
        fn after_move() {
            let c = pick(occupied());
            remember("meter", recall("meter", 0) + 1);
            add_score(7); add_moves(1); add_collected("red", 2); beat(5); say("once");
            put(c, "bomb"); put_layer(c, "film"); leave_behind(c, "row"); defuse(c); hit(cell(0, 0));
            put(cell(3, 3), "row"); put(cell(3, 4), "bomb"); play_swap(cell(3, 3), cell(3, 4));
            if moves_used() == 4 { shuffle_board(); lose("enough"); }
            add_score((2.5).to_int());
        }
        layer("film", #{});"#;
    let mut setup = Setup::default();
    setup.moves = Some(5);
    let scripts = Scripts::load(&over_classic(source), &setup).unwrap();
    assert_eq!(compare_games(&scripts, &setup, 0..5, 5), []);
}

#[test]
fn across_starting_afresh() {
    let source = r#"
        fn score(wave) {
            let sum = 0;
            for i in 0..200 { sum += `${random(1000000)}`.len(); }
            remember("z", recall("z", no_cells()) + pick(occupied()));
            sum + lines("left")[1].len()
        }"#;
    let mut setup = Setup::default();
    setup.moves = Some(20);
    let scripts = Scripts::load(&over_classic(source), &setup).unwrap();
    assert_eq!(compare_games(&scripts, &setup, 0..2, 20), []);
}

#[test]
fn a_constant_is_refused_where_rhai_refuses_it() {
    let mut refusals = 0;
    for body in [
        "let a = []; a.push(global::LIST); a[0] = 1;",
        "global::LIST.extract(1);",
        "grow(if true { global::LIST } else { [] });",
        "for row in global::LIST { row.push(1); }",
    ] {
        let source = format!(
            "const LIST = [[1], [2]]; fn grow(list) {{ list.push(1); }}
            fn after_move() {{ occupied(); {body} }}"
        );
        let scripts = Scripts::load(&over_classic(&source), &one_match()).unwrap();
        refusals += compare_games(&scripts, &one_match(), 0..1, 1).len();
    }
    assert!(refusals >= 2, "{refusals}");
}

#[test]
fn the_limits_hold() {
    for (body, words) in [
        ("loop { occupied(); }", "million operations"),
        (
            "loop { add_score(occupied().len()); }",
            "million operations",
        ),
        ("let a = [occupied()]; loop { a = [a, a]; }", "large"),
        ("let a = []; loop { a.push(occupied()); }", ""),
        ("let s = `${occupied()}`; loop { s += s; }", ""),
        ("let n = occupied().len(); loop { n *= 2; }", "overflow"),
    ] {
        let fault = fault_of(&format!("fn after_move() {{\n{body}\n}}"));
        assert_fault(&fault, "mine.rhai", 2, words);
    }
}

#[test]
fn many_short_calls_use_up_the_budget() {
    let source = "layer(\"slow\", #{ after_move: || {\n for i in 0..9000 { occupied(); }\n} });";
    let mut setup = Setup::default();
    setup.set_board(&format!("{}\n", "?+slow:9 ".repeat(12)).repeat(12));
    let mut game = start(&over_classic(source), &setup, 1);
    let made = game.state().legal_moves().get(0).unwrap();
    let Err(gridfall_core::MoveError::Fault(fault)) = game.play(&made) else {
        panic!("the move was made");
    };
    assert_fault(&fault, "mine.rhai", 2, "million operations");
}

#[test]
fn a_hook_that_is_too_large_to_compile_still_runs() {
    let calls = (0..10).map(|depth| {
        let inner = format!("f{}(n)", depth + 1);
        format!(
            "fn f{depth}(n) {{ if n < 0 {{ {} }} else {{ {inner} }} }}",
            [&*inner; 9].join("+")
        )
    });
    let source =
        calls.collect::<String>() + "fn f10(n) { n } fn score(wave) { f0(occupied().len()) }";
    assert_eq!(after_the_move(&source).state().score(), 13);
}
