//! Bots, hints and the solver in games with secrets, free actions, cards and timers.

use std::time::Duration;

use gridfall_content::{Data, LevelId};
use gridfall_core::{Game, Input, Move, Status};
use gridfall_solve::{
    Bot, Hinter, Monitor, Options, Player, Playtest, Skill, Stats, solve, why_unwinnable,
};

use crate::sandbox::Sandbox;

const THINKERS: [Bot; 2] = [Bot::Greedy, Bot::Search];

/// A level of the mod `m`, which has a mode of taps or directions with `keys`, and `script`.
fn game(keys: &str, script: &str, level: &str) -> Game {
    let script = format!(
        r#"mode("m", #{{ matches: false, gravity: false, shuffles: false, size: [4, 2], fill: ".", {keys} }});
        goal("points", #{{ keys: #{{ count: "count" }}, have: || score() }});
        {script}"#
    );
    let level = format!("mode = 'm'\n{level}");
    let sandbox = Sandbox::with(&[("scripts/m.rhai", &script), ("levels/a.toml", &level)]);
    let level = Data::open(sandbox.path("")).level(&LevelId::Named("a".into()));
    (level.and_then(|level| level.game(0))).unwrap_or_else(|faults| panic!("{faults}"))
}

fn options() -> Options {
    Options {
        time: Duration::from_secs(600),
        effort: Some(3000),
        ..Options::default()
    }
}

fn playtest(bot: Bot, games: u64, game: &Game) -> Stats {
    let playtest = Playtest {
        games,
        move_time: Playtest::usual_move_time(game),
        ..Playtest::new(bot)
    };
    playtest.run(game, &Monitor::default()).unwrap()
}

/// What each bot, and then a hint, would do.
fn choices(game: &mut Game) -> Vec<Move> {
    let hint = Hinter::default().hint(game, &options());
    let bots = Bot::ALL.into_iter().chain(Skill::SHOWN.map(Bot::player));
    bots.map(|bot| Player::new(bot, game).choose(game).unwrap())
        .chain([hint])
        .map(Option::unwrap)
        .collect()
}

/// The games that each thinking bot, the hints and the solver play, as text.
fn lines(game: &Game) -> Vec<String> {
    let play = |choose: &mut dyn FnMut(&mut Game) -> Option<Move>| {
        let (mut game, mut line) = (game.fork(), Vec::new());
        while let Some(made) = choose(&mut game) {
            game.play(&made).unwrap();
            line.push(Input::Move(made));
            assert!(line.len() < 100, "{line:?}");
        }
        Input::join(&line)
    };
    let mut all = Vec::new();
    for bot in THINKERS {
        let mut player = Player::new(bot, game);
        all.push(play(&mut |game| player.choose(game).unwrap()));
    }
    let mut hinter = Hinter::default();
    all.push(play(&mut |game| hinter.hint(game, &options())));
    all.push(solve(game, &options()).unwrap().to_string());
    all
}

/// One tap, to find a hidden cell. Even its `aim` tries to give that away.
fn hidden_prize() -> Game {
    game(
        r#"gesture: "tap", play: |cells| { remember("tapped", cells[0]); if cells[0] == prize() { add_score(1) } }"#,
        r#"secret("prize", #{ guess: || pick(all_cells()) });
        bots(#{ aim: || -distance(prize(), recall("tapped", all_cells().first())) });
        fn prize() { recall("prize", ()) }
        fn start() { remember("prize", pick(all_cells())); }"#,
        "moves = 1\ngoals = [{ kind = 'points', count = 1 }]",
    )
}

#[test]
fn no_choice_depends_on_a_secret() {
    let mut game = hidden_prize();
    let (first, mut secrets) = (choices(&mut game), Vec::new());
    for seed in 1..12 {
        game.restart(seed).unwrap();
        let before = game.state().clone();
        assert_eq!(choices(&mut game), first);
        assert_eq!(*game.state(), before);
        secrets.extend(before.recall("prize").cloned());
        assert_eq!(solve(&game, &options()).unwrap().status, Status::Won);
    }
    assert!(secrets.iter().any(|secret| *secret != secrets[0]));
    for bot in THINKERS {
        let wins = playtest(bot, 80, &game).rate.wins;
        assert!((2..=22).contains(&wins), "one in eight is 10, not {wins}");
    }
}

#[test]
fn no_choice_in_a_stock_game_depends_on_what_is_hidden_or_to_come() {
    for text in ["moves = 9", "mode = 'merge'", "mode = 'mines'"] {
        let level = Data::stock().level_from_text("a.toml", text).unwrap();
        let mut game = level.game(3).unwrap();
        game.play(&game.state().legal_moves().get(0).unwrap())
            .unwrap();
        let (real, first) = (game.state().clone(), choices(&mut game));
        game.imagine(99).unwrap();
        assert_ne!(*game.state(), real);
        assert_eq!(choices(&mut game), first, "{text}");
    }
}

const FIRE: &str = r#"gesture: "direction", moves: || ["up"],
    play: || { add_score(if recall("angle", 0) == 2 { 10 } else { 1 }); remember("angle", ()); random(2); }"#;
const FLAG: &str = r#"action("flag", #{ gesture: "tap", free: true,
    play: |cells| if cells[0] in occupied() { erase(cells) } else { put(cells, "red") } });"#;

#[test]
fn a_free_action_is_taken_to_open_a_better_move_and_not_otherwise() {
    let turn = r#"action("turn", #{ free: true, play: || remember("angle", (recall("angle", 0) + 1) % 4) });"#;
    for line in lines(&game(FIRE, turn, "moves = 2")) {
        assert_eq!(line, "turn turn up turn turn up");
    }
    for line in lines(&game(FIRE, FLAG, "moves = 3")) {
        assert_eq!(line, "up up up");
    }
}

#[test]
fn flags_are_no_way_to_put_off_a_move_that_costs_points() {
    let keys = r#"gesture: "direction", moves: || ["up"], play: || { add_score(-1); random(2); }"#;
    for line in lines(&game(keys, FLAG, "moves = 2")) {
        assert_eq!(line.matches("up").count(), 2, "{line}");
    }
}

#[test]
fn a_free_action_is_taken_if_it_gains_or_there_is_nothing_else() {
    let once = |play| {
        format!(
            r#"action("go", #{{ free: true, when: || !recall("gone", false), play: || {{ remember("gone", true); {play} }} }});"#
        )
    };
    for line in lines(&game(FIRE, &once("add_score(5)"), "moves = 1")) {
        assert_eq!(line, "go up");
    }
    let gated = r#"gesture: "direction", allows: |way| way == "up" && recall("gone", false), play: || add_score(1)"#;
    for line in lines(&game(gated, &once(""), "moves = 1")) {
        assert_eq!(line, "go up");
    }
}

#[test]
fn a_card_is_chosen_for_what_it_brings_later() {
    let keys = r#"gesture: "direction", moves: || ["up"], play: || add_score(recall("rate", 0) + random(3))"#;
    let cards = r#"for rate in [1, 9, 4] {
        action(`rate${rate}`, #{ control: "card", free: true, when: || recall("rate", 0) == 0,
            play: || { remember("rate", rate); add_score(10 - rate); } });
    }"#;
    for line in lines(&game(keys, cards, "moves = 3")) {
        assert_eq!(line, "rate9 up up up");
    }
}

#[test]
fn the_rules_aim_steers_where_nothing_else_tells_moves_apart() {
    let keys = r#"gesture: "direction",
        play: |way| { if way == "left" { remember("far", recall("far", 0) + 1); } if recall("far", 0) == 12 { add_score(1); } random(2); }"#;
    let aim = r#"bots(#{ aim: || recall("far", 0) });"#;
    for level in [
        "moves = 12",
        "moves = 12\ngoals = [{ kind = 'points', count = 1 }]",
    ] {
        for line in lines(&game(keys, aim, level)) {
            assert_eq!(line, ["left"; 12].join(" "));
        }
    }
}

/// A gem turns up every second, and only then is there a move.
fn moles(tick: &str) -> Game {
    game(
        r#"gesture: "tap", moves: || occupied(), allows: || false, play: |cells| { erase(cells); add_score(1); }"#,
        &format!(
            r#"timer("t", #{{ every: 1000, tick: || {{ {tick} }} }}); bots(#{{ move_time: 300 }});"#
        ),
        "goals = [{ kind = 'points', count = 3 }]",
    )
}

#[test]
fn bots_and_the_solver_wait_for_a_timer_to_bring_a_move() {
    let mut game = moles(r#"put(pick(all_cells()), "red")"#);
    for bot in Bot::ALL {
        assert_eq!(playtest(bot, 3, &game).rate.wins, 3);
    }
    assert_eq!(why_unwinnable(&game, None), Ok(Vec::new()));
    assert_eq!(Hinter::default().hint(&game, &options()), None);
    let solution = solve(&game, &options()).unwrap();
    for input in Input::parse_all(&solution.to_string()).unwrap() {
        game.apply(&input).unwrap();
    }
    assert_eq!(
        (game.state().status(), game.state().elapsed()),
        (Status::Won, 3000)
    );
}

#[test]
fn waiting_for_a_move_that_never_comes_has_an_end() {
    let game = moles("");
    assert_eq!(playtest(Bot::Greedy, 2, &game).unfinished, 2);
    assert_eq!(solve(&game, &options()).unwrap().status, Status::Playing);
}

#[test]
fn the_search_bot_steers_several_moves_before_it_drops() {
    let game = game(
        r#"gesture: "direction", allows: |way| neighbor(at(), way) != (), play: |way| move_pieces(at(), neighbor(at(), way))"#,
        r#"action("drop", #{ play: || if at().x == 3 && at().y == 1 { add_score(1) } else { lose("Missed") } });
        timer("t", #{ every: 100, tick: || () });
        fn at() { occupied().first() }
        fn start() { put(all_cells().first(), "red"); }"#,
        "goals = [{ kind = 'points', count = 1 }]",
    );
    assert_eq!(
        playtest(Bot::Search, 4, &game).moves_to_win.range(),
        Some((5, 5))
    );
}

#[test]
fn a_count_that_is_only_remembered_does_not_widen_the_solvers_search() {
    let walk = |play: &str| {
        game(
            &format!(
                r#"gesture: "direction", allows: |way| neighbor(at(), way) != (),
            play: |way| {{ move_pieces(at(), neighbor(at(), way)); {play} }}"#
            ),
            r#"fn at() { occupied().first() }
        fn start() { put(all_cells().first(), "red"); }"#,
            "goals = [{ kind = 'points', count = 1 }]",
        )
    };
    let log = r#"remember("log", recall("log", "") + way);"#;
    let far = walk(&format!(
        "{log} if at().x == 3 && at().y == 1 {{ add_score(1); }}"
    ));
    let few = Options {
        effort: Some(100),
        ..options()
    };
    assert_eq!(solve(&far, &few).unwrap().status, Status::Won);
    // Where what is remembered does matter, the solver finds that out.
    let code = walk(&format!(
        r#"{log} if recall("log", "") == "rightleftdownup" {{ add_score(1); }}"#
    ));
    let many = Options {
        effort: Some(100_000),
        ..options()
    };
    assert_eq!(solve(&code, &many).unwrap().status, Status::Won);
}

#[test]
fn what_bots_are_told_to_ignore_changes_none_of_their_choices() {
    let walk = |play: &str| {
        game(
            &format!(
                r#"gesture: "direction", allows: |way| neighbor(at(), way) != (),
                play: |way| {{
                    move_pieces(at(), neighbor(at(), way)); {play}
                    if at() == cell(3, 1) {{ add_score(1); }}
                }}"#
            ),
            r#"fn at() { occupied().first() }
            fn start() { put(cell(0, 0), "red"); }
            bots(#{ ignore: ["log"], aim: || -100 * at().x });
            bots(#{ ignore: ["another"] });"#,
            "moves = 40\ngoals = [{ kind = 'points', count = 1 }]",
        )
    };
    let logged = walk(r#"remember("log", recall("log", "") + way);"#);
    assert_eq!(lines(&logged), lines(&walk("")));
}

#[test]
fn a_hint_in_a_puzzle_searches_on_until_it_finds_a_win() {
    let id = LevelId::Named("boxes/03-back-door".into());
    let mut game = Data::stock().level(&id).unwrap().game(0).unwrap();
    let hurried = Options {
        time: Duration::ZERO,
        ..Options::default()
    };
    let mut hinter = Hinter::seeking_win_for(Duration::from_secs(600));
    for _ in 0..200 {
        if let Some(made) = hinter.hint(&game, &hurried) {
            game.play(&made).unwrap();
        }
    }
    assert_eq!(game.state().status(), Status::Won);
}
