//! Why a level is hard: `playtest`'s heat maps, lost games, skills and comparisons.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// The bot lines up the reds, and loses. Only the first of the three gaps has a spawner.
const SHORT_OF_JELLY: &str = r#"
moves = 1
spawners = ["0,0"]
exits = ["1,2"]
goals = [{ kind = "collect", color = "red", count = 3 }, { kind = "jelly" }, { kind = "acorns" }]
board = """
R       R G acorn
B       Y R G
G+jelly B Y B
"""
"#;

/// The reds clear, and the green that falls makes a second wave.
const CASCADE: &str = r#"
moves = 1
refill = false
goals = [{ kind = "collect", color = "red", count = 30 }]
board = """
G Y B
R B Y
Y R B
R G G
"""
"#;

/// Four reds make a special.
const FOUR: &str = r#"
moves = 1
refill = false
goals = [{ kind = "collect", color = "red", count = 30 }]
board = """
R R G R
B Y R G
G B Y B
"""
"#;

const OPEN: &str = "moves = 6\ngoals = [{ kind = 'collect', color = 'red', count = 24 }]\n";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn playtest(level: &str, flags: &str) -> Value {
    let sandbox = Sandbox::with(&[("levels/a.toml", level)]);
    sandbox.json(&words(&format!("playtest a --json {flags}")))
}

#[test]
fn the_heat_maps_of_a_forced_game_are_exact() {
    let line = playtest(SHORT_OF_JELLY, "--games 5 --heat");
    let none = [0.0; 4];
    let expected = json!({
        "cleared": [[1.0, 1.0, 1.0, 0.0], none, none],
        "left": [[0.0, 0.0, 0.0, 1.0], none, [1.0, 0.0, 0.0, 0.0]],
        "stuck": [[0.0, 0.0, 0.0, 1.0], none, none],
        "empty": [[0.0, 1.0, 1.0, 0.0], none, none],
    });
    assert_eq!(line["heat"], expected);
    assert_eq!(line["never_refilled"], json!(["1,0", "2,0"]));
    assert_eq!(line["left_if_lost"], json!({ "acorn": 1.0, "jelly": 1.0 }));
    assert_eq!(
        (&line["cascades"], &line["specials"]),
        (&json!(0.0), &json!({}))
    );

    let sandbox = Sandbox::with(&[("levels/a.toml", SHORT_OF_JELLY)]);
    let out = sandbox.ok(&words("playtest a --games 5 --heat"));
    for text in [
        "never refill  1,0 2,0",
        "  1.0  1.0  1.0    .\n",
        "acorn 1.0, jelly 1.0",
    ] {
        assert!(out.contains(text), "{text} in {out}");
    }
}

#[test]
fn cascades_and_specials_are_counted() {
    let line = playtest(CASCADE, "--games 3 --heat");
    assert_eq!(
        (&line["cascades"], &line["waves"]["counts"]),
        (&json!(1.0), &json!([[2, 3]]))
    );
    assert_eq!(line["heat"]["cleared"][3], json!([2.0, 1.0, 1.0]));
    // Nothing refills, so every gem that is left counts, and no gap is a fault.
    assert_eq!(line["heat"]["left"][3], json!([0.0, 1.0, 1.0]));
    assert_eq!(line["never_refilled"], json!([]));
    let specials = playtest(FOUR, "--games 3 --heat")["specials"].take();
    let counts: Vec<_> = specials.as_object().unwrap().values().collect();
    assert_eq!(counts, [&json!({ "made": 1.0, "fired": 0.0 })]);
}

#[test]
fn observing_changes_no_result_and_does_not_depend_on_the_threads() {
    let play = |flags: &str| {
        let mut line = playtest(OPEN, &format!("--games 30 --extra-moves 3 {flags}"));
        line["seconds"].take();
        line
    };
    let (plain, observed) = (play("--threads 1"), play("--threads 1 --heat"));
    assert_eq!(observed, play("--threads 3 --heat"));
    assert_eq!((plain.get("heat"), &plain["skill"]), (None, &Value::Null));
    for (key, value) in plain.as_object().unwrap() {
        assert_eq!(&observed[key], value, "{key}");
    }
}

#[test]
fn saved_losses_replay_as_the_bot_played_them() {
    let timed = "time = 9\ngoals = [{ kind = 'score', count = 90000 }]";
    // A bot has no boosters, so this lesson does not hold it.
    let lesson = "boosters = { hammer = 1 }\ntutorial = [{ text = 'Hit', move = 'hammer@1,1' }]";
    for (level, flags) in [
        (format!("{lesson}\n{OPEN}"), ""),
        (OPEN.to_owned(), ""),
        (
            format!("seed = 5\nboosters = {{ hammer = 1 }}\n{OPEN}"),
            " --bot player --skill 0.3",
        ),
        (timed.to_owned(), ""),
        (
            "mode = 'collapse'\nsize = [4, 4]".to_owned(),
            " --stage 9 --bot random",
        ),
    ] {
        let sandbox = Sandbox::with(&[("levels/a.toml", &level)]);
        let command = format!("playtest a --json --games 6 --save-losses out/lost{flags}");
        let line = sandbox.json(&words(&command));
        let losses = line["losses"].as_array().unwrap();
        assert_eq!(
            losses.len() as u64,
            6 - line["wins"].as_u64().unwrap(),
            "{level}"
        );
        assert!(losses.contains(&line["typical_loss"]), "{line}");
        let scores = line["score"]["counts"].as_array().unwrap();
        for path in losses.iter().map(|path| path.as_str().unwrap()) {
            sandbox.ok(&["replay", path]);
            let game = serde_json::from_str::<Value>(&sandbox.read(path)).unwrap()["game"].take();
            assert_eq!(game["status"], "lost");
            let score = game["score"].as_i64().unwrap();
            assert!(
                scores
                    .iter()
                    .any(|it| (0..10).contains(&(score - it[0].as_i64().unwrap())))
            );
        }
        // The same games again are not written twice.
        assert_eq!(sandbox.json(&words(&command))["losses"], line["losses"]);
    }
}

#[test]
fn a_saved_loss_replaces_no_file() {
    let sandbox = Sandbox::with(&[("levels/a.toml", CASCADE), ("lost/a-seed-0.replay", "mine")]);
    let out = sandbox.ok(&words("playtest a --games 1 --save-losses lost"));
    assert!(out.contains("a-seed-0-2.replay"), "{out}");
    assert_eq!(sandbox.read("lost/a-seed-0.replay"), "mine");
    sandbox.fails(2, &words("playtest a --save-losses levels/a.toml"));
}

#[test]
fn the_three_skills_are_the_player_bots_own_results() {
    let line = playtest(OPEN, "--games 20 --seed 7 --skills");
    let skills = line["skills"].as_array().unwrap();
    assert_eq!(skills.len(), 3);
    for result in skills {
        let flags = format!(
            "--games 20 --seed 7 --bot player --skill {}",
            result["skill"]
        );
        let alone = playtest(OPEN, &flags);
        assert_eq!(
            (&alone["skill"], &alone["wins"]),
            (&result["skill"], &result["wins"])
        );
    }
    assert!((0.0..1.0).contains(&line["skill_share"].as_f64().unwrap()));
    assert_eq!(
        playtest(CASCADE, "--games 5 --skills")["skill_share"],
        Value::Null
    );
}

#[test]
fn a_result_is_compared_with_an_earlier_one_on_the_same_seeds() {
    let sandbox = Sandbox::with(&[("levels/a.toml", CASCADE)]);
    sandbox.write(
        "old.json",
        sandbox.ok(&words("playtest a --games 20 --json")),
    );
    sandbox.write("levels/a.toml", CASCADE.replace("30", "3"));
    let out = sandbox.ok(&words(
        "playtest a --games 20 --before old.json --report page.html",
    ));
    assert!(
        out.contains("0.0% to 100.0%, on the same seeds: more than chance"),
        "{out}"
    );
    let page = sandbox.read("page.html");
    for text in [
        "0.0% to </small>100.0%",
        "Where pieces clear",
        "Skill 0.8",
        "no people's data",
    ] {
        assert!(page.contains(text), "{text}");
    }
    let line = sandbox.json(&words("playtest a --games 20 --before old.json --json"));
    assert_eq!(
        (&line["before"]["wins"], &line["wins"]),
        (&json!(0), &json!(20))
    );

    let error = sandbox.fails(
        1,
        &words("playtest a --games 20 --seed 3 --before old.json"),
    );
    assert!(
        error.contains("`--bot greedy --games 20 --seed 0`"),
        "{error}"
    );
    let kept = "playtest a --games 20 --same-deal --before old.json";
    let error = sandbox.fails(1, &words(kept));
    assert!(error.contains("a fresh deal for each"), "{error}");
    let error = sandbox.fails(1, &words("playtest a --before levels/a.toml"));
    assert!(
        error.contains("line 2 is not the result of a playtest"),
        "{error}"
    );
}
