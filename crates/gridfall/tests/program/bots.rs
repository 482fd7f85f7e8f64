//! `playtest`, its report, `tune` and `generate`, under real scripts.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const LEVEL: &str = r#"# Mine.
name = "Mine"
moves = 8  # tight

[[goals]]
kind = "collect"
color = "blue"
count = 10

[[goals]]
kind = "collect"
color = "red"
count = 30  # the hard one
"#;

fn sandbox() -> Sandbox {
    Sandbox::with(&[("levels/mine.toml", LEVEL)])
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn playtest_prints_the_contracts_keys_whatever_the_threads() {
    let sandbox = sandbox();
    let play = |flags: &str| {
        let mut line = sandbox.json(&words(&format!("playtest levels/mine.toml --json {flags}")));
        assert!(number(&line["seconds"].take()) > 0.0);
        line
    };
    let line = play("--games 60 --threads 1");
    assert_eq!(line, play("--games 60 --threads 3"));
    assert_eq!(
        (&line["level"], &line["games"]),
        (&json!("levels/mine.toml"), &json!(60))
    );
    let (rate, interval) = (number(&line["win_rate"]), &line["win_rate_ci95"]);
    assert!((rate - number(&line["wins"]) / 60.0).abs() < 1e-12);
    assert!(
        0.0 < number(&interval[0]) && number(&interval[0]) < rate && rate < number(&interval[1])
    );
    assert_eq!(line["hardest_goal"], 1);
    assert_eq!(line["win_rate_by_move_limit"][7]["wins"], line["wins"]);
    let parts = [play("--games 25"), play("--games 35 --seed 25")];
    for key in ["wins", "moves_played"] {
        assert_eq!(
            number(&parts[0][key]) + number(&parts[1][key]),
            number(&line[key])
        );
    }
}

#[test]
fn playtest_says_in_words_whose_rates_these_are() {
    let out = sandbox().ok(&words("playtest mine --games 40"));
    for text in [
        "40 games by the greedy bot",
        "[8: ",
        "Collect 30 red: unmet",
        "not people's",
    ] {
        assert!(out.contains(text), "{text} in {out}");
    }
}

#[test]
fn bots_play_by_the_levels_mods() {
    let sandbox = Sandbox::with(&[
        (
            "scripts/flat.rhai",
            "fn score(wave) { if wave.combo == 1 { 7 } else { 0 } }",
        ),
        ("levels/flat.toml", "rules = ['classic', 'flat']\nmoves = 3"),
    ]);
    for bot in ["random", "greedy", "search"] {
        let line = sandbox.json(&["playtest", "flat", "--games", "5", "--json", "--bot", bot]);
        assert_eq!(line["score"]["counts"], json!([[21, 5]]));
    }
}

#[test]
fn a_levels_seed_keeps_its_deal_unless_overridden() {
    let sandbox = Sandbox::with(&[("levels/one.toml", "mode = 'slide'\nsize = [3, 3]\nseed = 4")]);
    let lengths = |flags: &str| {
        let line = sandbox.json(&words(&format!("playtest one --games 8 --json{flags}")));
        assert_eq!((&line["bot"], &line["wins"]), (&json!("search"), &json!(8)));
        line["moves_to_win"]["counts"].as_array().unwrap().len()
    };
    assert_eq!([lengths(""), lengths(" --seed 9 --same-deal")], [1, 1]);
    assert!(lengths(" --seed 9") > 1);
}

#[test]
fn a_failing_script_is_named_and_the_other_levels_still_run() {
    let sandbox = sandbox();
    sandbox.write(
        "scripts/rare.rhai",
        "fn score(wave) {\n    if wave.combo == 4 { throw \"too far\"; }\n    1\n}",
    );
    sandbox.write("levels/rare.toml", "rules = ['classic', 'rare']\nmoves = 2");
    let ran = sandbox.run(&words("playtest rare mine --games 300 --bot random --json"));
    assert_eq!((ran.status, ran.out.lines().count()), (Some(1), 1));
    assert!(ran.err.contains("rare.rhai:2:"), "{}", ran.err);
    let repeat = format!("{} rare", ran.err.split('`').nth(1).unwrap());
    assert_eq!(sandbox.fails(1, &words(&repeat)), ran.err);
}

#[test]
fn wrong_flags_are_wrong_usage() {
    let sandbox = sandbox();
    for line in [
        "playtest",
        "playtest mine --games 0",
        "playtest mine --threads 0",
        "playtest mine --bot clever",
        "playtest mine --move-time NaN",
        "playtest mine --report levels",
        "tune mine --win-rate 150%",
        "generate --win-rate 60-40%",
        "generate --size 1x20",
    ] {
        sandbox.fails(2, &words(line));
    }
}

#[test]
fn the_report_stands_alone_and_keeps_text_as_text() {
    let sandbox = Sandbox::with(&[
        (
            "levels/a & b/1.toml",
            &LEVEL.replace("\"Mine\"", "'<script>\"Ωx\"</script>'"),
        ),
        (
            "levels/a & b/2.toml",
            "rules = ['classic', 'odd']\nmoves = 2\ngoals = [{ kind = 'odd' }]",
        ),
        (
            "levels/a & b/3.toml",
            "mode = 'collapse'\nrules = ['samegame']\nsize = [4, 4]",
        ),
        (
            "scripts/odd.rhai",
            r#"goal("odd", #{ have: || 0, need: || 1, label: || "<script>" });"#,
        ),
    ]);
    sandbox.ok(&[
        "playtest",
        "levels/a & b",
        "--games",
        "30",
        "--report",
        "out/page.html",
    ]);
    let page = sandbox.read("out/page.html");
    for text in [
        "&lt;script&gt;&quot;Ωx&quot;",
        "a &amp; b",
        "Difficulty curve",
        "Win rate by move limit",
        "not people's",
    ] {
        assert!(page.contains(text), "{text}");
    }
    assert_eq!(page.matches("src=\"data:image/jpeg;base64,/9j/").count(), 3);
    assert_eq!(page.matches("src=").count(), 3);
    let markup: String = page
        .split("base64,")
        .map(|part| part.split_once('"').unwrap().1)
        .collect();
    for text in ["<script", "://", "url(", "NaN"] {
        assert!(!markup.contains(text), "{text}");
    }
}

#[test]
fn tune_writes_only_on_request_and_keeps_comments() {
    let sandbox = sandbox();
    let tune = "tune mine --win-rate 80% --games 150 --bot random --json";
    let moves = sandbox.json(&words(tune))["changes"][0]["to"].clone();
    assert_eq!(sandbox.read("levels/mine.toml"), LEVEL);
    let tuned = sandbox.json(&words(&format!("{tune} --write")));
    assert_eq!(
        sandbox.read("levels/mine.toml"),
        LEVEL.replace("moves = 8", &format!("moves = {moves}"))
    );
    let fresh = sandbox.json(&words(
        "playtest mine --games 150 --seed 150 --bot random --json",
    ));
    assert_eq!(fresh["wins"], tuned["wins"]);
    assert!((number(&fresh["win_rate"]) - 0.8).abs() < 0.12);
}

#[test]
fn tune_sets_goal_counts_and_stars() {
    let sandbox = sandbox();
    let tuned = sandbox.json(&words(
        "tune mine --adjust goals --stars --games 150 --bot random --write --json",
    ));
    let (text, red) = (sandbox.read("levels/mine.toml"), &tuned["changes"][1]["to"]);
    assert!(
        number(red) < 30.0 && text.contains(&format!("count = {red}  # the hard one")),
        "{text}"
    );
    let played = sandbox.json(&words(
        "playtest mine --games 150 --seed 150 --bot random --json",
    ));
    let stars = [1, 2, 3].map(|stars| number(&played["stars"][stars]) / number(&played["wins"]));
    assert!(
        stars
            .iter()
            .zip([0.45, 0.4, 0.15])
            .all(|(share, meant)| (share - meant).abs() < 0.06),
        "{stars:?}"
    );
}

#[test]
fn tune_leaves_a_level_that_it_cannot_tune() {
    let hopeless =
        "moves = 3\nrefill = false\ngoals = [{ kind = 'collect', color = 'red', count = 99 }]";
    let sandbox = Sandbox::with(&[("levels/no.toml", hopeless)]);
    let err = sandbox.fails(1, &words("tune no --bot random --write"));
    assert!(err.contains("the nearest that it comes is 0.0%"), "{err}");
    assert_eq!(sandbox.read("levels/no.toml"), hopeless);
}

#[test]
fn generated_levels_are_sound_in_their_band_and_won() {
    let sandbox = sandbox();
    for mode in ["swap", "collapse --size 6x6", "slide --size 3x3"] {
        let made = sandbox.json(&words(&format!(
            "generate --win-rate 30-70% --games 40 --out new --json --mode {mode}"
        )));
        let level = made["level"].as_str().unwrap();
        assert!(!sandbox.run(&["check", level]).err.contains("warning"));
        let replayed = sandbox.json(&[
            "run",
            level,
            "--json",
            "--moves",
            made["moves"].as_str().unwrap(),
        ]);
        assert_eq!(replayed["status"], "won");
        let played = sandbox.json(&[
            "playtest", level, "--games", "40", "--bot", "greedy", "--json",
        ]);
        assert!(
            (0.3..=0.7).contains(&number(&played["win_rate"])),
            "{mode}: {played}"
        );
    }
}

#[test]
fn generate_repeats_from_its_seed_and_never_overwrites() {
    let sandbox = Sandbox::with(&[("levels/generated/collapse-007.toml", "# Mine.")]);
    let generate = |flags: &str| {
        sandbox.ok(&words(&format!(
            "generate --mode collapse --size 5x5 --games 40 --win-rate 20-80%{flags}"
        )))
    };
    for flags in [" --seed 7 --threads 1", " --seed 7 --threads 2", ""] {
        generate(flags);
    }
    let [mine, first, second, next] = ["007", "007-2", "007-3", "008"]
        .map(|name| sandbox.read(&format!("levels/generated/collapse-{name}.toml")));
    assert_eq!(mine, "# Mine.");
    assert!(first == second && first != next);
}

#[test]
fn generate_names_an_unknown_mode() {
    assert!(
        sandbox()
            .fails(1, &words("generate --mode swop"))
            .contains("did you mean `swap`")
    );
}

#[test]
fn generate_lays_out_a_user_s_blocker_and_reports_a_fault_in_the_rules() {
    let blocker =
        "[[blockers]]\nmodes = ['swap']\nadjective = 'Icy'\ntoken = 'jelly:2'\ngoal = 'jelly'";
    let sandbox = Sandbox::with(&[
        ("scripts/ice/mod.toml", "depends = ['jelly']"),
        ("scripts/ice/main.rhai", ""),
        ("scripts/ice/generate.toml", blocker),
    ]);
    for stock in ["jelly", "crates", "locks", "moss", "acorns", "countdown"] {
        sandbox.write(&format!("scripts/{stock}/generate.toml"), "");
    }
    let flags = "--size 7x7 --colors 5 --games 20 --win-rate 10-100% --seed 1";
    sandbox.ok(&words(&format!("generate --count 3 {flags}")));
    // Some levels have no blocker.
    let levels = (1..=3).map(|seed| sandbox.read(&format!("levels/generated/swap-00{seed}.toml")));
    let level = levels.max_by_key(|level| level.contains("Icy")).unwrap();
    for part in [
        "id = \"swap-00",
        "name = \"Icy ",
        "[\"classic\", \"ice\", \"finale\"]",
        "jelly:2",
    ] {
        assert!(level.contains(part), "{level}");
    }
    sandbox.write(
        "scripts/popstar/main.rhai",
        "fn score(wave) {\n throw \"no points\" }",
    );
    let err = sandbox.fails(1, &words(&format!("generate --mode collapse {flags}")));
    assert!(
        err.contains("main.rhai:2:") && err.contains("no points"),
        "{err}"
    );
}

#[test]
fn tune_follows_a_curve_over_a_pack() {
    let sandbox = Sandbox::with(
        &["levels/p/1.toml", "levels/p/2.toml", "levels/p/3.toml"].map(|name| (name, LEVEL)),
    );
    let out = sandbox.ok(&words(
        "tune p --curve 90%,30% --games 100 --bot random --write --json",
    ));
    let mut limits = Vec::new();
    for (nth, (line, wanted)) in out.lines().zip([0.9, 0.6, 0.3]).enumerate() {
        let line: Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            (&line["wanted"], &line["written"]),
            (&json!(wanted), &json!(true))
        );
        let moves = &line["changes"][0]["to"];
        let text = sandbox.read(&format!("levels/p/{}.toml", nth + 1));
        assert!(text.contains(&format!("moves = {moves} ")), "{text}");
        limits.push(number(moves));
    }
    assert!(limits[0] > limits[1] && limits[1] > limits[2], "{limits:?}");
    for flags in [
        "--curve 9%,8%,7%,6%",
        "--curve 90%,x",
        "--curve 9% --win-rate 9%",
        "--within 9-3",
        "--within 0-3",
    ] {
        sandbox.fails(2, &words(&format!("tune p {flags}")));
    }
}

#[test]
fn tune_writes_no_value_that_misses_and_goes_below_five_moves_only_on_request() {
    let easy = "moves = 20\ngoals = [{ kind = 'collect', color = 'red', count = 5 }]";
    let sandbox = Sandbox::with(&[("levels/easy.toml", easy)]);
    let tune = |flags: &str| {
        let ran = sandbox.run(&words(&format!("tune easy --games 200 --json {flags}")));
        let line: Value = serde_json::from_str(&ran.out).unwrap();
        let facts = [
            &line["changes"][0]["to"],
            &line["confirmed"],
            &line["written"],
        ];
        (ran.status.unwrap(), json!(facts))
    };
    assert_eq!(tune("--win-rate 60%"), (0, json!([5, false, false])));
    assert_eq!(
        tune("--win-rate 60% --write"),
        (1, json!([5, false, false]))
    );
    // One move wins far less often than this, and two far more often.
    let between = "--win-rate 60% --within 1-9 --write";
    assert_eq!(tune(between).0, 1);
    assert_eq!(sandbox.read("levels/easy.toml"), easy);
    let (status, facts) = tune(&format!("{between} --tolerance 40%"));
    assert!(
        status == 0 && number(&facts[0]) < 3.0 && facts[2] == true,
        "{facts}"
    );
    assert_ne!(sandbox.read("levels/easy.toml"), easy);
}

#[test]
fn tune_does_not_take_a_few_games_for_a_confirmation() {
    let sandbox = sandbox();
    // No share of two games is near this, though the interval of most holds it.
    let tune = "tune mine --win-rate 75% --games 2 --bot random --write";
    let err = sandbox.fails(1, &words(tune));
    assert!(err.contains("more --games"), "{err}");
    assert_eq!(sandbox.read("levels/mine.toml"), LEVEL);
}
