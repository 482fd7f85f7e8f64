//! A stranger's mod cannot hang, crash or leave the game.

use gridfall_core::MoveError;
use gridfall_rules::{Mod, Monitor, Script, Scripts};

use crate::support::*;

#[test]
fn endless_loops_are_stopped_at_their_line() {
    assert_fails(&in_score("loop { }"), 4, SPENT);
    assert_fails(&in_score("while n >= 0 { n += 1; }"), 4, SPENT);
    assert_fails(
        "fn spin() {\n loop { }\n}\nfn score(wave) { spin() }",
        2,
        SPENT,
    );
    assert_fails("let a = 1;\nloop { }", 2, "while loading");
}

#[test]
fn work_inside_closures_is_counted() {
    let body = "let a = []; a.pad(2000, 0); a.map(|x| { for i in 0..2000 { x += i; } 0 });";
    assert_fails(&in_score(body), 4, SPENT);
}

#[test]
fn a_swallowed_limit_still_fails_the_move() {
    assert_fails(
        &in_score("try { [1].map(|x| { loop { } }); } catch { }"),
        4,
        SPENT,
    );
    assert_fails(&in_score("[2, 1, 3].sort(|a, b| { loop { } });"), 4, SPENT);
}

#[test]
fn the_budget_is_for_each_move() {
    let source = "fn after_move() { let n = random(1000000); for i in 0..100000 { n += 1; } }";
    let mut game = start(&over_classic(source), &level("swap", None), 1);
    for _ in 0..8 {
        let made = game.state().legal_moves().get(0).unwrap();
        game.play(&made).unwrap();
    }
    assert_eq!(game.state().moves_used(), 8);
}

#[test]
fn built_ins_that_hang_or_balloon_are_replaced() {
    assert_fails(
        &in_score(r#"let s = ""; s.pad(10, "");"#),
        4,
        "something to pad with",
    );
    assert_fails(
        &in_score(r#"let s = ""; s.pad(30000, "a"); let t = s; s.replace("a", t);"#),
        4,
        "can hold",
    );
    let sane = r#"let s = "a"; s.pad(4, "bc"); s.replace("b", "xx"); let a = [3, 1, 2]; a.sort(|p, q| q - p); n = s.len() * 100 + a[0];"#;
    assert_eq!(after_the_move(&in_score(sane)).state().score(), 603);
    let contrary =
        "let a = []; for i in 0..100 { a.push(i); } a.sort(|p, q| random(3) - 1); n = a.len();";
    assert_eq!(after_the_move(&in_score(contrary)).state().score(), 100);
}

#[test]
fn there_is_no_clock_no_sleep_and_no_eval() {
    assert_fails(&in_score("sleep(100);"), 4, "cannot sleep");
    assert_fails(&in_score("sleep(100.0);"), 4, "cannot sleep");
    assert_fails(&in_score(r#"Fn("sleep").call(100);"#), 4, "cannot sleep");
    assert_fails(
        &in_score("timestamp();"),
        4,
        "no function called `timestamp`",
    );
    assert_fails(&in_score(r#"eval("1");"#), 4, "eval");
}

#[test]
fn runaway_recursion_is_stopped_on_a_small_stack() {
    let deep = "fn down(n) {\n 1 + down(n + 1)\n}\nfn score(wave) { down(0) }";
    let mutual = "fn score(wave) { [1].map(|x| score(wave))[0] }";
    let run = move || (fault_of(deep), fault_of(mutual));
    let (deep, mutual) = std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(run)
        .unwrap()
        .join()
        .unwrap();
    assert_fault(&deep, "mine.rhai", 2, "more than 48 deep");
    assert_fault(&mutual, "mine.rhai", 1, "more than 48 deep");
}

#[test]
fn deep_expressions_are_refused() {
    assert_fails(
        &format!("let a = {}1{};", "(".repeat(5000), ")".repeat(5000)),
        1,
        "complexity",
    );
}

#[test]
fn growing_values_are_stopped() {
    assert_fails(
        &in_score(r#"let s = "x"; loop { s += s; }"#),
        4,
        "too large",
    );
    assert_fails(&in_score("let a = [0]; loop { a += a; }"), 4, "too large");
}

#[test]
fn what_is_remembered_is_bounded() {
    let big_map = r#"let m = #{}; for i in 0..3000 { m["key" + i] = i; } remember("m", m);"#;
    assert_fails(&in_score(big_map), 4, "too large");
    assert_fails(
        &in_score(r#"for i in 0..300 { remember("key" + i, i); }"#),
        4,
        "remember 256 keys",
    );
    assert_fails(&in_score(r#"remember("f", || 1);"#), 4, "a function");
    assert_fails(&in_score(r#"remember("f", 0.0 / 0.0);"#), 4, "finite");
}

#[test]
fn printing_is_capped() {
    let setup = one_match();
    let source = in_score(r#"let s = "\x1b"; s.pad(9000, "x"); for i in 0..5000 { print(s); }"#);
    let monitor = Monitor::default();
    let rules = Scripts::load(&over_classic(&source), &setup)
        .unwrap()
        .monitored_rules(&monitor);
    let mut game =
        gridfall_core::Game::new(&setup, rules, &gridfall_core::Mechanics::stock(), 1).unwrap();
    game.play(&THE_MOVE.parse().unwrap()).unwrap();
    let output = monitor.take_output();
    assert_eq!((output.len(), output[0].len()), (200, 500));
    assert!(output[0].starts_with(" x"));
}

#[test]
fn endless_cascades_name_the_hook_that_feeds_them() {
    assert_fails(
        "\nfn score(wave) { put(row(3), \"R\"); 0 }",
        2,
        "not come to rest",
    );
    let mut game = start(
        &over_classic("\n\nfn spawn_at(cell) { \"R\" }"),
        &level("swap", Some("R R G\n B Y R\n Y B P")),
        1,
    );
    let Err(MoveError::Fault(fault)) = game.play(&THE_MOVE.parse().unwrap()) else {
        panic!("it came to rest")
    };
    assert_fault(&fault, "mine.rhai", 3, "not come to rest");
    assert_fails(
        "fn after_move() { win(); }\nfn finale(end) { true }",
        2,
        "finale has not ended",
    );
}

fn with_files(
    main: &str,
    others: &[(&str, &str)],
) -> Result<gridfall_core::Game, Vec<gridfall_core::Fault>> {
    let mut mine = Mod::new("mine", Script::new("main.rhai", main));
    mine.others = others
        .iter()
        .map(|&(name, text)| (name.to_owned(), Script::new(name, text)))
        .collect();
    try_start(&[mine], &one_match(), 1)
}

#[test]
fn imports_stay_inside_the_mod_and_end() {
    for path in [
        "../classic/main",
        "/etc/passwd",
        "C:\\\\secrets",
        "a/../../b",
    ] {
        let fault = &with_files(&format!("\nimport \"{path}\";"), &[]).unwrap_err()[0];
        assert_fault(fault, "main.rhai", 2, "outside this mod");
    }
    let circle = with_files(
        "import \"a\";",
        &[("a.rhai", "import \"b\";"), ("b.rhai", "\nimport \"a\";")],
    );
    assert_fault(
        &circle.unwrap_err()[0],
        "b.rhai",
        2,
        "a.rhai -> b.rhai -> a.rhai",
    );
    let missing = with_files("import \"goal\";", &[("goals.rhai", "")]);
    assert_fault(
        &missing.unwrap_err()[0],
        "main.rhai",
        1,
        "did you mean `goals.rhai`?",
    );
    let chain: Vec<_> = (0..20)
        .map(|n| (format!("f{n}.rhai"), format!("import \"f{}\";", n + 1)))
        .collect();
    let chain: Vec<_> = chain
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_str()))
        .collect();
    assert!(
        with_files("import \"f0\";", &chain).unwrap_err()[0]
            .message()
            .contains("nested more than")
    );
    assert_fails(&in_score("import \"x\" as x;"), 4, "top level");
}

#[test]
fn hooks_keep_their_constants_and_imports_and_the_top_level_runs_once() {
    let main = "import \"lib\" as lib;\nconst BASE = 5;\nprint(\"loaded\");\nfn score(wave) { global::BASE + lib::triple(wave.cleared) }";
    let mut mine = Mod::new("mine", Script::new("main.rhai", main));
    mine.others.insert(
        "lib.rhai".into(),
        Script::new(
            "lib.rhai",
            "const BY = 3;\nfn triple(n) { [n].map(|x| x * global::BY)[0] }",
        ),
    );
    let (setup, monitor) = (one_match(), Monitor::default());
    let rules = Scripts::load(&[mine], &setup)
        .unwrap()
        .monitored_rules(&monitor);
    let mut game =
        gridfall_core::Game::new(&setup, rules, &gridfall_core::Mechanics::stock(), 1).unwrap();
    game.play(&THE_MOVE.parse().unwrap()).unwrap();
    assert_eq!(game.state().score(), 14);
    assert_eq!(monitor.take_output(), ["loaded"]);
    assert_eq!(
        monitor
            .timings()
            .iter()
            .map(|timing| (timing.hook.as_str(), timing.calls))
            .collect::<Vec<_>>(),
        [("score", 1)]
    );
}

#[test]
fn a_hook_that_leaves_the_fast_path_is_marked() {
    for (points, slow_calls) in [("3 * n / 2", 0), ("(1.5 * n).to_int()", 1)] {
        let text = format!(
            "fn score(wave) {{ let n = all_cells().len() + cells_of(\"red\").len(); {points} }}"
        );
        let (setup, monitor) = (one_match(), Monitor::default());
        let scripts = Scripts::load(
            &[Mod::new("mine", Script::new("main.rhai", &*text))],
            &setup,
        )
        .unwrap();
        let (rules, mechanics) = (
            scripts.monitored_rules(&monitor),
            gridfall_core::Mechanics::stock(),
        );
        let mut game = gridfall_core::Game::new(&setup, rules, &mechanics, 1).unwrap();
        game.play(&THE_MOVE.parse().unwrap()).unwrap();
        assert_eq!(monitor.timings()[0].slow_calls, slow_calls, "{points}");
    }
}

#[test]
fn a_fault_is_placed_in_the_innermost_file() {
    let mut game = with_files(
        "import \"lib\" as lib;\nfn score(wave) {\n lib::half(0)\n}",
        &[("lib.rhai", "\n\nfn half(n) {\n 1 / n\n}")],
    )
    .unwrap();
    let Err(MoveError::Fault(fault)) = game.play(&THE_MOVE.parse().unwrap()) else {
        panic!("it divided by zero")
    };
    assert_fault(&fault, "lib.rhai", 4, "ivision by zero");
}

#[test]
fn slips_are_named() {
    assert_eq!(
        after_the_move("\u{feff}fn score(wave) { 7 }")
            .state()
            .score(),
        7
    );
    assert_fails(
        "fn score(wave) {\n wave.claered\n}",
        2,
        "did you mean `cleared`?",
    );
    assert_fails(
        "fn score(wave) {\n let m = #{ a: 1 };\n m.b\n}",
        3,
        "no key called `b`",
    );
    assert_fails(
        "fn score(wave) {\n wav.cleared\n}",
        2,
        "no variable called `wav`",
    );
    assert_fails("const TEN = 10;\nfn score(wave) { TEN }", 2, "global::TEN");
    assert_fails(
        "fn score(wave) {\n colected(\"red\")\n}",
        2,
        "did you mean `collected`?",
    );
    assert_fails("fn score(wave) {\n row(\"top\"); 0\n}", 2, "row(y: int)");
    assert_fails(
        "\nfn special_for(m) { \u{201c}bomb\u{201d} }",
        2,
        "curly quotes",
    );
    assert_fails("\nfn score() { 1 }", 2, "fn score(wave)");
    assert_fails(
        "\npiece(\"egg\", #{ fals: false });",
        2,
        "did you mean `falls`?",
    );
    assert_fails(
        "\npiece(\"egg\", #{ art: \"../../secret.svg\" });",
        2,
        "not the name of a sprite",
    );
    assert_fails(
        "fn score(wave) {\n piece(\"egg\", #{}); 0\n}",
        2,
        "top level",
    );
    assert_fails("\nblast(row(0));", 2, "no game yet");
}

#[test]
fn wrong_results_are_named() {
    assert_fails(
        "\nfn score(wave) { \"ten\" }",
        2,
        "expected a whole number, but got a text",
    );
    assert_fails("\nfn score(wave) { 1.5 }", 2, "to_int()");
    assert_fails("\nfn score(wave) { let a = 1; }", 2, "got nothing");
    assert_fails(
        "\nfn special_for(m) { \"bmob\" }",
        2,
        "did you mean `bomb`?",
    );
    assert_fails("\nfn special_for(m) { 3 }", 2, "the name of a piece");
    assert_fails(
        "\nfn deal_counts(n) { [1] }\nfn score(wave) { throw \"no\" }",
        3,
        "no",
    );
}

#[test]
fn huge_numbers_do_not_panic() {
    let source = "fn score(wave) {
        let big = 9223372036854775807;
        for n in [big, -big - 1] {
            add_moves(n); add_moves(n); add_time(n); add_score(n); add_score(n);
            let c = cell(0, 3);
            blast(row(n) + column(n) + (square(c, n) - all_cells()) + shifted(c, n, n) + (rectangle(n, n, n, n)) , \"none\");
            c.offset(n, n); cell(n, n); rotate([], n); try { set_hp(c, n); } catch {}
        }
        win(); 0
    }";
    let mut game = start(
        &over_classic(&source.replace("fn score(wave)", "fn after_move()")),
        &one_match(),
        1,
    );
    game.play(&THE_MOVE.parse().unwrap()).unwrap();
    assert_eq!(game.state().score(), i64::MIN);
}
