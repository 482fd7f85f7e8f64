//! `--bot player`, `--like` and a level's `move_time`, under real scripts.

use gridfall_content::{Data, LevelId};
use gridfall_core::{Game, Input};
use gridfall_session::Session;
use gridfall_solve::{Bot, Monitor, Player, Playtest, Skill, SkillEvidence, keeps_time, pass_time};
use gridfall_store::Deal;
use serde_json::Value;

use crate::format_1::FROZEN;
use crate::sandbox::Sandbox;

const LEVEL: &str = "size = [6, 6]\nmoves = 15\nboosters = { hammer = 1 }
goals = [{ kind = 'collect', color = 'red', count = 99 }]";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// A folder with the level `mine`, and in `games` some replays of it by the bot at low skill.
fn with_replays(games: u64, moves: usize) -> Sandbox {
    let sandbox = Sandbox::with(&[("levels/mine.toml", LEVEL)]);
    let level = Data::open(sandbox.path("")).level(&LevelId::Named("mine".into()));
    for seed in 0..games {
        let mut session = Session::new(
            level.clone().unwrap(),
            Deal {
                seed,
                ..Deal::default()
            },
        )
        .unwrap();
        let mut player = Player::new(Bot::player(Skill::LOW), session.game());
        player.begin(seed);
        for _ in 0..moves {
            let mut game = session.game().fork();
            game.withhold_boosters().unwrap();
            session
                .play(&player.choose(&mut game).unwrap().unwrap())
                .unwrap();
        }
        let file = format!("games/{seed}.replay");
        sandbox.write(&file, serde_json::to_string(&session.to_replay()).unwrap());
    }
    sandbox
}

#[test]
fn a_skill_chooses_the_player_bot_which_is_said_to_be_a_model() {
    let sandbox = Sandbox::with(&[("levels/mine.toml", LEVEL)]);
    for (flags, bot, skill) in [
        ("--bot player", "player", Some(0.5)),
        ("--skill 0.25", "player", Some(0.25)),
        ("--bot greedy", "greedy", None),
    ] {
        let line = sandbox.json(&words(&format!("playtest mine --games 2 --json {flags}")));
        assert_eq!(
            (line["bot"].as_str(), line["skill"].as_f64()),
            (Some(bot), skill)
        );
    }
    for command in [
        "playtest mine --games 2",
        "tune mine --games 20 --adjust goals",
    ] {
        let out = sandbox.ok(&words(&format!("{command} --skill 0.3")));
        assert!(
            out.contains("skill 0.3") && out.contains("no people's data"),
            "{out}"
        );
    }
    for flags in [
        "--skill 1.1",
        "--skill -1",
        "--skill NaN",
        "--bot greedy --skill 1",
        "--skill 1 --like a",
    ] {
        sandbox.fails(2, &words(&format!("playtest mine {flags}")));
    }
}

#[test]
fn like_plays_at_the_skill_that_fits_whatever_the_threads_or_copies() {
    let sandbox = with_replays(4, 15);
    let like = |flags: &str| {
        let ran = sandbox.run(&words(&format!("playtest mine --games 2 --json {flags}")));
        let line: Value = serde_json::from_str(&ran.out).expect(&ran.err);
        let numbers = [
            &line["skill_ci95"][0],
            &line["skill"],
            &line["skill_ci95"][1],
        ];
        (numbers.map(|number| number.as_f64().unwrap()), ran.err)
    };
    let ([low, skill, high], said) = like("--threads 1 --like games");
    assert!(low <= 0.2 && 0.2 <= high && high - low < 0.3, "{said}");
    assert!(
        said.contains(&format!("skill {skill} (95% interval {low} to {high})")),
        "{said}"
    );
    assert!(
        said.contains("in 4 replays") && said.contains("no people's data"),
        "{said}"
    );
    let (again, said) = like("--threads 3 --like games games/1.replay");
    assert!(
        again == [low, skill, high] && said.contains("counts once"),
        "{said}"
    );
}

#[test]
fn like_says_what_is_wrong_with_each_replay() {
    let sandbox = with_replays(1, 0);
    let foreign = std::fs::read(format!("{FROZEN}/replays/plain.replay")).unwrap();
    sandbox.write("foreign.replay", foreign);
    sandbox.write("empty.replay", "");
    let mut altered: Value = serde_json::from_str(&sandbox.read("games/0.replay")).unwrap();
    altered["game"]["inputs"] = "0,0-5,5".into();
    sandbox.write("altered.replay", altered.to_string());
    let files =
        "games foreign.replay empty.replay altered.replay gone.replay levels levels/mine.toml";
    let said = sandbox.fails(1, &words(&format!("playtest mine --like {files}")));
    for cause in [
        "0.replay: error: this replay has no moves",
        "foreign.replay: error: this replay cannot be played",
        "empty.replay: error: this is not a replay",
        "altered.replay: error: this replay does not verify: move 1 is illegal",
        "gone.replay: error: cannot read",
        "levels: error: there are no replays",
        "name the levels first",
    ] {
        assert!(said.contains(cause), "{cause} in {said}");
    }
}

/// Up to `moves` moves of `bot`, with the waits between them.
fn line(bot: Bot, mut game: Game, moves: usize) -> Vec<Input> {
    let (mut player, mut line) = (Player::new(bot, &game), Vec::new());
    for _ in 0..moves {
        if keeps_time(&game) {
            let pace = Playtest::usual_move_time(&game);
            line.push(Input::Wait(pass_time(&mut game, pace).unwrap() as u32));
        }
        let Some(made) = player.choose(&mut game).unwrap() else {
            break;
        };
        game.play(&made).unwrap();
        line.push(Input::Move(made));
    }
    line
}

#[test]
fn it_plays_and_is_fitted_in_games_with_secrets_cards_timers_and_plans() {
    for name in [
        "mines/02-meadow",
        "perks/03-sprint",
        "stack/01-first-drop",
        "boxes/01-first-push",
    ] {
        let level = Data::stock().level(&LevelId::Named(name.into())).unwrap();
        let game = level.game(1).unwrap();
        let line = line(Bot::player(Skill::HIGH), game.fork(), 3);
        let fit = SkillEvidence::of(&game, &line).unwrap().fit().expect(name);
        assert!(fit.interval.1 >= 0.8, "{name}: {fit:?}");
    }
}

#[test]
fn bots_take_the_seconds_that_the_level_states_unless_a_flag_says_otherwise() {
    let text = "time = 20\nmove_time = 3.5";
    let sandbox = Sandbox::with(&[("levels/timed.toml", text)]);
    for (flags, seconds, moves) in [("", 3.5, 5), (" --move-time 9", 9.0, 2)] {
        let line = sandbox.json(&words(&format!("playtest timed --games 1 --json{flags}")));
        assert_eq!(
            (&line["move_time"], &line["moves_played"]),
            (&seconds.into(), &moves.into())
        );
    }
    let game = Data::stock()
        .level_from_text("a", text)
        .unwrap()
        .game(0)
        .unwrap();
    let playtest = Playtest {
        games: 1,
        move_time: Playtest::usual_move_time(&game),
        ..Playtest::new(Bot::Random)
    };
    assert_eq!(
        playtest
            .run(&game, &Monitor::default())
            .unwrap()
            .moves_played,
        5
    );
    for (value, cause) in [
        ("0", "must be from 0.001 to 3600"),
        ("-2", "must be from 0.001 to 3600"),
        ("nan", "must be from 0.001 to 3600"),
        ("'3'", "must be a number of seconds"),
        ("3", "does nothing in a level without `time`"),
    ] {
        sandbox.write("levels/odd.toml", format!("moves = 3\nmove_time = {value}"));
        let ran = sandbox.run(&words("check levels/odd.toml --strict"));
        assert!(
            ran.err.contains("odd.toml:2:") && ran.err.contains(cause),
            "{ran:?}"
        );
    }
}
