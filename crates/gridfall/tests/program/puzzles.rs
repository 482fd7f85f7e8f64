//! The solver for puzzles, against brute force and against rules that could mislead it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridfall_content::{Data, LevelId};
use gridfall_core::{Counts, Direction, Game, Move, Packer, Rng, State, Status};
use gridfall_solve::{Bot, Hinter, Options, Player, Progress, Solution, has_shortest_win, solve};

use crate::sandbox::Sandbox;

fn effort(moves: u64) -> Options {
    Options {
        time: Duration::from_secs(600),
        effort: Some(moves),
        ..Options::default()
    }
}

fn stock(level: &str, seed: u64) -> Game {
    let level = Data::stock().level(&LevelId::Named(level.into()));
    level.unwrap().game(seed).unwrap()
}

fn from_text(data: &Data, text: &str) -> Game {
    let level = data.level_from_text("a.toml", text);
    (level.and_then(|level| level.game(0))).unwrap_or_else(|faults| panic!("{faults}"))
}

/// Solves, and checks that the line leads where the solution says.
fn solved(game: &Game, options: &Options) -> Solution {
    let (solution, mut game) = (solve(game, options).unwrap(), game.fork());
    for input in &solution.inputs {
        game.apply(input).unwrap();
    }
    let end = (game.state().status(), game.state().moves_used());
    assert_eq!(end, (solution.status, solution.moves_used));
    solution
}

/// The fewest moves to win, or `None` if there is no win. Either must be proven.
fn proven(game: &Game) -> Option<u32> {
    let solution = solved(game, &effort(100_000));
    let is_won = solution.status == Status::Won;
    assert_eq!((solution.optimal, solution.unwinnable), (is_won, !is_won));
    is_won.then_some(solution.moves_used)
}

fn assert_unproven(game: &Game) {
    let solution = solved(game, &effort(3000));
    assert!(!solution.optimal && !solution.unwinnable, "{solution:?}");
}

/// Breadth first through the engine, in every direction, among the positions that are `new`.
fn brute_force(game: &Game, mut is_new: impl FnMut(&State) -> bool) -> Option<u32> {
    let (mut game, mut layer) = (game.fork(), vec![game.state().clone()]);
    while !layer.is_empty() {
        for before in std::mem::take(&mut layer) {
            for way in Direction::ALL {
                game.restore(&before);
                let is_legal = game.step(&Move::toward(way)).is_ok();
                match game.state().status() {
                    Status::Won => return Some(game.state().moves_used()),
                    Status::Playing if is_legal && is_new(game.state()) => {
                        layer.push(game.state().clone());
                    }
                    _ => {}
                }
            }
        }
    }
    None
}

/// Two boxes on twelve cells. Where it can be won, that takes up to about 15 moves.
fn small_boxes(rng: &mut Rng) -> String {
    let mut cells = ["."; 12];
    let things = ["keeper", ".+spot", ".+spot", "box", "box"];
    let mut places: Vec<_> = (0..12).collect();
    rng.shuffle(&mut places);
    // No box starts in a corner.
    places.sort_by_key(|place| [0, 3, 8, 11].contains(place));
    places.rotate_right(2);
    for (thing, place) in things.into_iter().zip(places) {
        cells[place] = thing;
    }
    let rows: Vec<_> = cells.chunks(4).map(|row| row.join(" ")).collect();
    format!("mode = 'boxes'\nboard = '''\n{}\n'''\n", rows.join("\n"))
}

#[test]
fn small_puzzles_of_boxes_come_out_as_by_brute_force() {
    let (data, mut rng, mut won) = (Data::stock(), Rng::new(1), 0);
    for _ in 0..24 {
        let text = small_boxes(&mut rng);
        let (game, mut seen) = (from_text(&data, &text), HashSet::new());
        let fewest = brute_force(&game, |state| seen.insert(state.board().clone()));
        assert_eq!(proven(&game), fewest, "{text}");
        let Some(fewest) = fewest else { continue };
        won += 1;
        let within = |moves: u32| proven(&from_text(&data, &format!("moves = {moves}\n{text}")));
        assert_eq!(within(fewest), Some(fewest), "{text}");
        assert_eq!(within(fewest - 1), None, "{text}");
    }
    assert!((4..=20).contains(&won), "{won}");
}

/// A red gem walks from the top left of three cells by two. The goal is `met` as `goal` says, and
/// each step ends with `after`.
fn walk(after: &str, goal: &str, more: &str, level: &str) -> Game {
    let script = format!(
        r#"mode("m", #{{
            gesture: "direction", matches: false, gravity: false, shuffles: false, size: [3, 2], fill: ".",
            allows: |way| neighbor(at(), way) != (),
            play: |way| {{ move_pieces(at(), neighbor(at(), way)); {after} }},
        }});
        fn at() {{ cells_of("red").first() }}
        fn home() {{ at() == cell(2, 1) }}
        fn start() {{ put(cell(0, 0), "red"); }}
        goal("g", #{{ have: || 0, {goal} }});
        fn goals(written) {{ [#{{ kind: "g" }}] }}
        {more}"#
    );
    let sandbox = Sandbox::with(&[("scripts/m.rhai", &script)]);
    from_text(
        &Data::open(sandbox.path("")),
        &format!("mode = 'm'\n{level}"),
    )
}

const HOME: &str = "met: || home()";

#[test]
fn all_that_the_rules_look_at_tells_positions_apart() {
    let keys = r#"if at() == cell(0, 1) { remember("keys", recall("keys", []) + [#{ at: at(), worth: 0.5 }]) }"#;
    let paint = r#"if layer_at(at(), "paint") < 2 { put_layer(at(), `paint:${layer_at(at(), "paint") + 1}`) }"#;
    let rest = r#"if at() == cell(1, 0) && way == "left" { add_moves(3) }"#;
    let finale = "fn finale(it) { if home() { remember(\"done\", true); } false }";
    let cases = [
        ("", HOME, "", "", Some(3)),
        ("", "met: || home() && moves_used() > 6", "", "", Some(7)),
        (
            "",
            "met: || home() && moves_left() < 2",
            "",
            "moves = 8",
            Some(7),
        ),
        (
            "add_score(1)",
            "met: || home() && score() > 4",
            "",
            "",
            Some(5),
        ),
        (
            keys,
            r#"met: || home() && recall("keys", []).len() == 2"#,
            "",
            "",
            Some(5),
        ),
        (
            paint,
            r#"met: || layer_at(cell(0, 0), "paint") == 2"#,
            r#"layer("paint", #{ hp: 2 });"#,
            "",
            Some(4),
        ),
        (
            r#"add_collected("blue", 1)"#,
            r#"met: || home() && collected("blue") > 3"#,
            "",
            "",
            Some(5),
        ),
        ("", "met: || home(), at_end: true", "", "moves = 7", Some(7)),
        ("", "met: || home(), at_end: true", "", "moves = 6", None),
        (
            "",
            r#"met: || recall("done", false)"#,
            finale,
            "moves = 5",
            Some(5),
        ),
        ("", HOME, "", "moves = 2", None),
        (
            rest,
            r#"met: || at() == cell(0, 1) && way_round()"#,
            "fn way_round() { moves_used() > 4 }",
            "moves = 4",
            Some(5),
        ),
        (r#"if at().x == 1 { lose("Fell") }"#, HOME, "", "", None),
    ];
    for (after, goal, more, level, fewest) in cases {
        let (game, mut seen) = (walk(after, goal, more, level), Vec::new());
        let is_new = |state: &State| {
            let is_new = state.moves_used() < 8 && !seen.contains(state);
            seen.extend(is_new.then(|| state.clone()));
            is_new
        };
        assert_eq!(brute_force(&game, is_new), fewest, "{goal}");
        assert_eq!(proven(&game), fewest, "{goal}");
    }
}

#[test]
fn moves_that_the_rules_grant_may_lie_off_the_shortest_way() {
    let game = walk(
        "if at() == cell(0, 1) { add_moves(2) }",
        "met: || at() == cell(2, 0) && recall(\"low\", false), moves_needed: || distance(at(), cell(2, 0))",
        "fn after_move() { if at().y == 1 { remember(\"low\", true); } }",
        "moves = 2",
    );
    assert_eq!(proven(&game), Some(4));
}

#[test]
fn what_nothing_looks_at_does_not_keep_a_proof_from_ending() {
    let after = r#"add_score(1); remember("steps", recall("steps", 0) + 1)"#;
    let game = walk(
        after,
        "met: || false",
        r#"bots(#{ ignore: ["steps"] });"#,
        "",
    );
    assert!(solved(&game, &effort(30)).unwinnable);
}

#[test]
fn free_actions_cost_nothing_and_boosters_are_left_out() {
    let jump = |keys: &str| {
        format!(r#"action("jump", #{{ {keys}, play: || move_pieces(at(), cell(2, 0)) }});"#)
    };
    assert_eq!(proven(&walk("", HOME, &jump("free: false"), "")), Some(2));
    assert_eq!(proven(&walk("", HOME, &jump("free: true"), "")), Some(1));
    let boosted = walk("", HOME, &jump("booster: true"), "boosters = { jump = 1 }");
    assert_eq!(proven(&boosted), Some(3));
}

#[test]
fn a_booster_that_draws_does_not_make_a_game_of_chance() {
    let dice = r#"action("dice", #{ booster: true, play: || random(6) });"#;
    let game = walk("", "met: || false", dice, "boosters = { dice = 1 }");
    assert!(has_shortest_win(&game));
}

#[test]
fn only_a_fault_that_a_player_could_meet_ends_the_search() {
    let queue =
        r#"let next = recall("next", 0); add_score([1, 2, 3][next]); remember("next", next + 1)"#;
    assert_eq!(proven(&walk(queue, "met: || false", "", "moves = 3")), None);
    let share = "if home() { 100 / score(); } add_score(1)";
    assert_eq!(proven(&walk(share, HOME, "", "")), Some(3));
    let rare = after_six_steps(r#"throw "found""#);
    let within = |moves| walk(&rare, "met: || false", "", &format!("moves = {moves}"));
    assert_eq!(proven(&within(5)), None);
    assert!(solve(&within(6), &effort(1000)).is_err());
}

#[test]
fn the_time_runs_out_among_the_unlisted_moves_too() {
    // Asking about all 7,680 lines takes minutes, and shows that the level cannot be won.
    let slow = r#"mode("m", #{ gesture: "line", size: [16, 16], moves: || [[at(), cell(1, 0)]],
        allows: || { for i in 0..100000 { 0.5; } false }, play: || lose("Fell") });"#;
    let options = Options {
        time: Duration::from_millis(200),
        ..Options::default()
    };
    assert!(!solved(&walk("", HOME, slow, ""), &options).unwinnable);
}

#[test]
fn a_move_that_is_allowed_but_not_listed_counts() {
    let unlisted = r#"mode("m", #{ moves: || if at().y == 0 { ["down"] } else { ["up"] } });"#;
    assert_eq!(proven(&walk("", HOME, unlisted, "")), Some(3));
    let paths =
        r#"action("leap", #{ gesture: "path", moves: || [], allows: || true, play: || win() });"#;
    assert_unproven(&walk("", HOME, paths, ""));
}

/// Does `then` after six steps in one order, which a few random moves will hardly find.
fn after_six_steps(then: &str) -> String {
    format!(
        r#"let run = recall("run", 0);
        let is_next = way == ["down", "right", "up", "right", "down", "left"][run];
        if is_next && run == 5 {{ {then}; }}
        remember("run", if is_next {{ (run + 1) % 6 }} else {{ 0 }})"#
    )
}

#[test]
fn nothing_is_proven_beside_chance_secrets_or_the_clock() {
    let rare = after_six_steps("if random(1000) == 0 { win(); }");
    assert_unproven(&walk(&rare, "met: || false", "", ""));
    assert_unproven(&walk("", "met: || elapsed() > 5000", "", ""));
    // A door that opens late, and is out of sight after the first step.
    let door = r#"mode("m", #{ allows: |way| at() == cell(0, 0) && (way == "down" || way == "right" && elapsed() > 5000) });"#;
    assert_unproven(&walk("", "met: || at() == cell(1, 0)", door, ""));
    assert_unproven(&walk("", HOME, r#"secret("s", #{ guess: || 0 });"#, ""));
    // The solver takes a second over each move, but a player may be quicker.
    assert_unproven(&walk("", HOME, "", "time = 1"));
    assert_eq!(proven(&walk("", HOME, "", "time = 9")), Some(3));
}

#[test]
fn a_puzzle_without_goals_is_shortened_too() {
    let script = r#"mode("m", #{ gesture: "tap", matches: false, gravity: false, size: [3, 2], fill: ".",
        play: |cells| { put(cells[0], "red"); if count("red") == 3 { win(); } } });"#;
    let sandbox = Sandbox::with(&[("scripts/m.rhai", script)]);
    let game = from_text(&Data::open(sandbox.path("")), "mode = 'm'");
    assert_eq!(proven(&game), Some(3));
}

#[test]
fn a_bound_that_is_too_high_is_reported_and_left_out() {
    let goal = format!("{HOME}, moves_needed: || 10 * distance(at(), cell(2, 1))");
    let reasons = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&reasons);
    let options = Options {
        progress: Some(Arc::new(move |news| {
            if let Progress::FalsePromise { reason } = news {
                heard.lock().unwrap().push(reason);
            }
        })),
        ..effort(1000)
    };
    let solution = solved(&walk("", &goal, "", ""), &options);
    assert_eq!((solution.moves_used, solution.optimal), (3, true));
    let said = "`moves_needed` gave 30 at the start, where 3 will do";
    assert_eq!(*reasons.lock().unwrap(), [said]);
}

#[test]
fn a_stuck_box_is_not_trusted_where_something_else_may_move_it() {
    let level = "mode = 'boxes'\nboard = '''\nbox .+spot .\n. . keeper\n'''\n";
    let magnet = r#"action("pull", #{ play: || move_pieces(cell(0, 0), cell(1, 0)) });"#;
    let sandbox = Sandbox::with(&[("scripts/magnet.rhai", magnet)]);
    let data = Data::open(sandbox.path(""));
    let with = |key: &str| proven(&from_text(&data, &format!("{key}\n{level}")));
    assert_eq!(with(""), None);
    assert_eq!(with("conveyors = ['0,0-1,0']"), Some(1));
    assert_eq!(with("rules = ['boxes', 'magnet']"), Some(1));
    assert_eq!(with("rules = ['magnet', 'boxes']"), Some(1));
}

#[test]
fn more_effort_gives_a_shorter_line_and_at_last_a_proof() {
    let game = stock("boxes/09-long-way-round", 0);
    let first = Options {
        stop_when_won: true,
        ..effort(100_000)
    };
    let first = solved(&game, &first);
    assert!(first.status == Status::Won && first.moves_used > 67);
    assert_eq!(proven(&game), Some(67));
}

#[test]
fn hints_take_the_shortest_way_and_know_when_there_is_none() {
    let (mut game, mut hinter) = (stock("boxes/03-back-door", 0), Hinter::default());
    let fewest = proven(&game);
    while let Some(made) = hinter.hint(&game, &effort(100_000)) {
        assert!(!hinter.found_unwinnable());
        game.play(&made).unwrap();
    }
    assert_eq!(Some(game.state().moves_used()), fewest);
    let stuck = from_text(
        &Data::stock(),
        "mode = 'boxes'\nboard = '''\n.+spot keeper box .\n# # # #\n'''",
    );
    assert!(hinter.hint(&stuck, &effort(100)).is_some() && hinter.found_unwinnable());
}

#[test]
fn solve_says_when_a_level_cannot_be_won() {
    let level = "mode = 'boxes'\nboard = '''\nkeeper box . . .+spot\n# # # # #\n'''\n";
    let short = format!("moves = 2\n{level}");
    let aided = format!("rules = ['boxes', 'boosters']\nboosters = {{ more_moves = 1 }}\n{short}");
    let sandbox = Sandbox::with(&[("a.toml", level), ("b.toml", &short), ("c.toml", &aided)]);
    let text = sandbox.ok(&["solve", "a.toml", "b.toml", "c.toml"]);
    assert!(text.contains("c.toml, seed 0: cannot be won within its moves without boosters, "));
    assert!(text.contains("a.toml, seed 0: won after 3 moves, score 0, optimal ("));
    assert!(text.contains("b.toml, seed 0: cannot be won within its moves, proven ("));
    assert_eq!(
        sandbox.json(&["solve", "b.toml", "--json"])["unwinnable"],
        true
    );
}

#[test]
fn a_packed_position_of_any_stock_game_comes_back_whole() {
    let data = Data::stock();
    let levels = data.packs().into_iter().flat_map(|pack| pack.levels);
    let (mut packed, mut other) = (Vec::new(), Vec::new());
    for entry in levels.step_by(3) {
        let mut game = data.level(&entry.id).unwrap().game(2).unwrap();
        let mut packer = Packer::new(&game, Counts::SCORE | Counts::MOVES | Counts::TIME);
        let (mut player, mut copy) = (Player::new(Bot::Random, &game), game.fork());
        for _ in 0..12 {
            let Some(made) = player.choose(&mut game).unwrap() else {
                break;
            };
            game.step(&made).unwrap();
            if game.state().status() != Status::Playing {
                break;
            }
            packer.pack(game.state(), &mut packed);
            packer.unpack(&packed, &mut copy);
            packer.pack(copy.state(), &mut other);
            assert_eq!(packed, other, "{}", entry.id);
            assert_eq!(copy.state().board(), game.state().board(), "{}", entry.id);
            if game.catalog().ignored_by_bots.is_empty() {
                assert_eq!(copy.state(), game.state(), "{}", entry.id);
            }
        }
    }
}

#[test]
fn the_search_bot_looks_three_moves_ahead_in_a_game_of_directions() {
    // Going down pays at once, but only right, right and left wins.
    let after = r#"random(2); if way == "down" { add_score(5); }
        remember("log", recall("log", "") + way);"#;
    let goal = r#"met: || recall("log", "") == "rightrightleft""#;
    let mut game = walk(
        after,
        goal,
        r#"bots(#{ aim: || 10 * at().x });"#,
        "moves = 3",
    );
    let mut player = Player::new(Bot::Search, &game);
    while let Some(made) = player.choose(&mut game).unwrap() {
        game.play(&made).unwrap();
    }
    assert_eq!(game.state().status(), Status::Won);
}

#[test]
fn the_search_bot_passes_up_points_that_would_end_an_endless_game() {
    let script = r#"mode("m", #{ gesture: "direction", matches: false, gravity: false, shuffles: false,
        size: [2, 2], fill: ".", allows: || count("red") == 0,
        play: |way| if way == "up" { add_score(100); put(cell(0, 0), "red"); } else { add_score(random(2)); } });"#;
    let sandbox = Sandbox::with(&[("scripts/m.rhai", script)]);
    let mut game = from_text(&Data::open(sandbox.path("")), "mode = 'm'");
    let mut player = Player::new(Bot::Search, &game);
    for _ in 0..5 {
        let made = player.choose(&mut game).unwrap().unwrap();
        game.play(&made).unwrap();
        assert_eq!(game.state().status(), Status::Playing);
    }
}

#[test]
fn a_puzzle_without_a_win_is_given_up_and_called_so() {
    let script = r#"mode("m", #{ gesture: "direction", matches: false, gravity: false, shuffles: false,
        size: [2, 2], fill: ".", allows: || param("moves", true), play: |way| {} });
        goal("g", #{ have: || 0, need: || 1 });"#;
    let level = "mode = 'm'\ngoals = [{ kind = 'g' }]\n";
    let sandbox = Sandbox::with(&[
        ("scripts/m.rhai", script),
        ("levels/a.toml", level),
        ("levels/b.toml", &format!("{level}params.moves = false")),
    ]);
    let flags = ["playtest", "a", "--bot", "search", "--games", "3"];
    assert!(sandbox.ok(&flags).contains("a proof that no line wins 100"));
    assert_eq!(
        sandbox.json(&[&flags[..], &["--json"]].concat())["moves_played"],
        0
    );
    let warning = sandbox.run(&["check", "a"]).err;
    assert!(warning.contains("cannot be won"), "{warning}");
    let stuck = sandbox.run(&["solve", "b", "--json"]).out;
    assert!(stuck.contains(r#""unwinnable":true"#), "{stuck}");
}
