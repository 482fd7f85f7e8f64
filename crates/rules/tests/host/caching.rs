//! Cached and uncached hooks play the same game.

use std::fs;

use gridfall_core::{Event, Mechanics, MoveError, Place, Rng, Setup};
use gridfall_rules::{Mod, Monitor, Scripts};

use crate::{generator, support::*};

/// Plays random games in every way, and expects no fault.
fn assert_same_games(mods: &[Mod], setup: &Setup) {
    let scripts = Scripts::load(mods, setup).unwrap();
    assert_eq!(generator::compare_games(&scripts, setup, 0..25, 60), []);
}

fn twenty_moves(colors: u32) -> Setup {
    let mut setup = Setup::default();
    (setup.moves, setup.colors, setup.goals) = (Some(20), Some(colors), vec![collect("red", 200)]);
    setup
}

#[test]
fn under_the_stock_rules() {
    assert_same_games(&[stock("classic")], &twenty_moves(5));
    assert_same_games(&[stock("classic")], &twenty_moves(4));
    assert_same_games(
        &[stock("tiles"), stock("popstar")],
        &level("collapse", None),
    );
}

#[test]
fn under_a_random_mod() {
    let source = r#"
        fn special_for(m) { if random(4) == 0 { pick(["row", "bomb", "prism"]) } else { previous() } }
        fn score(wave) { random(3) * wave.cleared + random(1000) }
        fn spawn_at(cell) { if cell.x == 3 && random(20) == 0 { "column" } }
        piece("row", #{ blast: |gem| { add_score(random(5)); previous() + pick(cells_of("gem")) } });"#;
    assert_same_games(&over_classic(source), &twenty_moves(5));
}

#[test]
fn under_a_mod_with_memory() {
    let source = r#"
        fn score(wave) {
            remember("streak", if wave.combo > 1 { recall("streak", 0) + 1 } else { 0 });
            recall("streak", 0) * 100 + previous()
        }
        fn after_move() {
            let seen = recall("seen", []);
            seen.push(color_at(cell(0, 7)) ?? "none");
            remember("seen", seen);
            if moves_used() % 3 == 0 { put(cell(random(8), 7), "bomb"); add_score(count("bomb")); }
            if seen.len() == 5 { blast(row(random(8))); remember("seen", ()); }
            for c in all_cells() { if piece_at(c)?.name == "prism" { add_score(1, c); } }
        }"#;
    assert_same_games(&over_classic(source), &twenty_moves(5));
}

#[test]
fn under_a_mod_with_actions_time_and_an_opponent() {
    let source = r#"
        widget("mana", #{ max: 20 });
        action("zap", #{ gesture: "tap", price: || #{ mana: 4 + count("bomb") },
            allows: |cells| color_at(cells[0]) == "red", play: |cells| blast(square(cells[0], 1)) });
        action("stir", #{ control: "card", free: true, when: || recall("mana", 0) > 15,
            play: || { remember("mana", 0); shuffle_board(); } });
        turn(#{
            forbids: |cells| cells[0].x == moves_used() % 8,
            after_wave: |wave| { remember("mana", recall("mana", 0) + wave.count("blue")); beat(10); },
            opponent: |round| { play_swap(cell(random(7), 7), cell(7, 7)); round == 0 && random(3) == 0 },
        });
        timer("drip", #{ every: 300, tick: || { hit(cell(random(8), 0)); fly("R", cell(0, 0), "mana"); } });
        fn start() { remember("hid", cell(1, 1)); }
        secret("hid", #{ guess: || pick(all_cells()) });
        bots(#{ aim: || recall("mana", 0) + opponent_score() });"#;
    let setup = twenty_moves(5);
    let scripts = Scripts::load(&over_classic(source), &setup).unwrap();
    assert_eq!(generator::compare_games(&scripts, &setup, 0..3, 30), []);
}

#[test]
fn across_the_cache_being_emptied() {
    let source = "fn score(wave) { let sum = 0; for i in 0..40 { sum += random(1000); } sum + recall(\"none\", 0) }";
    let mut setup = twenty_moves(5);
    (setup.moves, setup.goals) = (Some(60), Vec::new());
    assert_same_games(&over_classic(source), &setup);
}

/// The stock mod `name`, after those that it depends on.
fn with_dependencies(name: &str) -> Vec<Mod> {
    let manifest = fs::read_to_string(root().join("scripts").join(name).join("mod.toml")).unwrap();
    let line = manifest.lines().find(|line| line.starts_with("depends"));
    let depends = line.unwrap_or_default().split('"').skip(1).step_by(2);
    let mut mods: Vec<_> = depends.flat_map(with_dependencies).collect();
    mods.push(stock(name));
    mods
}

#[test]
fn under_every_shipped_mod() {
    let mut played = 0;
    for entry in fs::read_dir(root().join("scripts")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let mut mods = with_dependencies(&name);
        let mut setup = twenty_moves(5);
        setup.goals.clear();
        let alone = Scripts::load(&mods, &setup).unwrap();
        let mechanics = Mechanics::stock();
        let stock_mode = mechanics.names().find(|mode| {
            let rules = mechanics.get(mode).unwrap().defaults().rules;
            let needs = |one: &Mod| one.name == mods[0].name;
            rules
                .iter()
                .any(|own| with_dependencies(own).iter().any(needs))
        });
        let declared = alone.catalog().modes.first().map(|mode| mode.name.as_str());
        setup.mode = declared.or(stock_mode).unwrap_or("swap").to_owned();
        if setup.mode == "swap" && mods[0].name != "classic" {
            mods.insert(0, stock("classic"));
        }
        let own_level = fs::read_dir(root().join("scripts").join(&name).join("levels"));
        let is_whole_game = alone
            .catalog()
            .modes
            .iter()
            .any(|mode| !mode.matches || !mode.gravity || mode.defaults.fill.is_some());
        if setup.mode == "slide" {
            setup.colors = None;
        } else if is_whole_game {
            // Its pieces mean something only as its own levels lay them out.
            let first = own_level
                .unwrap()
                .map(|it| it.unwrap().path())
                .min()
                .unwrap();
            let text = fs::read_to_string(first).unwrap();
            let board = text
                .split("board = \"\"\"")
                .nth(1)
                .and_then(|it| it.split('"').next());
            let is_plain = |board: &&str| {
                board
                    .split_whitespace()
                    .all(|token| alone.catalog().parse_token(token).is_ok())
            };
            board
                .filter(is_plain)
                .into_iter()
                .for_each(|board| setup.set_board(board));
        } else {
            setup.set_board(&board_with_all_of(alone.catalog()));
        }
        let scripts = Scripts::load(&mods, &setup).unwrap();
        let faults = generator::compare_games(&scripts, &setup, 0..4, 20);
        assert_eq!(faults, [], "{name}");
        let game = gridfall_core::Game::new(&setup, scripts.rules(), &mechanics, 1);
        let mut found = scripts.check(&mut game.unwrap());
        // This made-up level may well draw a warning.
        let in_script = |place: &Place| matches!(place, Place::Script { .. });
        found.warnings.retain(|it| in_script(it.place()));
        assert_eq!((found.errors, found.warnings), (vec![], vec![]), "{name}");
        played += 1;
    }
    assert!(played >= 16);
}

/// Random gems, with each kind of piece and layer here and there among them. Those of several
/// cells stand side by side at the bottom.
fn board_with_all_of(catalog: &gridfall_core::Catalog) -> String {
    let pieces = catalog.pieces().filter(|(_, of)| of.name != "tile");
    let (small, big): (Vec<_>, Vec<_>) = (pieces.map(|(_, of)| (of.name.clone(), of.size)))
        .chain(
            catalog
                .layers()
                .map(|(_, of)| (format!("?+{}", of.name), of.size)),
        )
        .partition(|&(_, (width, height))| width <= 1 && height <= 1);
    let mut rows = [["?"; 8]; 8];
    for index in (0..64).step_by(7) {
        rows[index / 8][index % 8] = &small[index / 7 % small.len()].0;
    }
    let mut left = 0;
    for (token, (width, height)) in &big {
        let right = left + usize::from(*width);
        for row in &mut rows[8 - usize::from(*height)..] {
            row[left..right].fill(token);
        }
        left = right;
    }
    rows.map(|row| row.join(" ")).join("\n")
}

/// `GRIDFALL_SCRIPT_SEEDS=1000..9000` tries other scripts, and more of them.
#[test]
fn under_generated_scripts() {
    let seeds = script_seeds(0..160);
    let mut sound = 0;
    // On a small stack each call would map a new one.
    stacker::grow(gridfall_core::SCRIPT_STACK, || {
        for seed in seeds.clone() {
            let mut rng = Rng::new(seed);
            let script = generator::script(&mut |bound| rng.below(bound));
            let checked = std::panic::catch_unwind(|| generator::check(&script));
            sound += u64::from(checked.unwrap_or_else(|_| panic!("seed {seed}:\n{script}")));
        }
    });
    assert!(
        sound > (seeds.end - seeds.start) / 3,
        "only {sound} played to the end"
    );
}

#[test]
fn a_budget_that_cached_calls_use_up_fails_at_the_same_line() {
    let hooks = [
        "for i in 0..3000 { n += i; }",
        "let s = `x`; s.pad(32000, 'x'); for i in 0..60 { s.to_upper(); }",
    ];
    for body in hooks {
        let source =
            format!("layer(\"slow\", #{{ after_move: || {{\n let n = 0;\n {body}\n }} }});");
        let mut setup = twenty_moves(5);
        setup.set_board(&format!("{}\n", "?+slow:9 ".repeat(12)).repeat(12));
        let scripts = Scripts::load(&over_classic(&source), &setup).unwrap();
        let faults = generator::compare_games(&scripts, &setup, 0..1, 1);
        assert_fault(&faults[0], "mine.rhai", 3, SPENT);
    }
}

#[test]
fn what_is_only_shown_cannot_fail_a_move() {
    let source = r#"
        goal("share", #{ have: || 90 / (count("gem") / 64), need: || 500 });
        fn piece_points(index) { 12 / index }"#;
    let mut setup = twenty_moves(5);
    setup.goals = vec![goal("share", &[]), collect("red", 200)];
    let source = format!("{source} fn special_for(m) {{}}");
    let scripts = Scripts::load(&over_classic(&source), &setup).unwrap();
    assert_eq!(generator::compare_games(&scripts, &setup, 0..2, 10), []);

    let monitor = Monitor::default();
    let rules = scripts.monitored_rules(&monitor);
    let mut game = gridfall_core::Game::new(&setup, rules, &Mechanics::stock(), 1).unwrap();
    let made = game.state().legal_moves().get(0).unwrap();
    let points: Vec<_> = (game.play(&made).unwrap().iter())
        .filter_map(|event| match event {
            Event::Cleared { points, .. } => Some(*points),
            _ => None,
        })
        .collect();
    assert_eq!(points[..3], [None, Some(12), Some(6)]);
    let output = monitor.take_output();
    assert!(
        output[0].starts_with("not shown: mine.rhai:3"),
        "{output:?}"
    );
    let about_the_goal = |line: &&String| line.starts_with("not shown: mine.rhai:2");
    assert_eq!(
        output.iter().filter(about_the_goal).count(),
        1,
        "{output:?}"
    );
}

#[test]
fn what_is_only_shown_has_its_own_budget() {
    let source = "fn piece_points(index) { loop {} }\nfn score(wave) { for i in 0..300000 {} 4 }";
    assert_eq!(after_the_move(source).state().score(), 4);
}

#[test]
fn threads_share_constants_without_getting_in_each_others_way() {
    let source = "let table = [3, 4]; const LOOK = |i| table[i];
        fn score(wave) {
            let sum = occupied().len();
            for i in 0..300 { sum += global::LOOK.call(i % 2); }
            sum
        }";
    let game = start(&over_classic(source), &one_match(), 1);
    let play = |mut game: gridfall_core::Game| {
        (0..30).try_for_each(|_| {
            game.restart(1)?;
            game.step(&THE_MOVE.parse().unwrap())?;
            assert_eq!(game.state().score(), 13 + 150 * 7);
            Ok::<_, MoveError>(())
        })
    };
    std::thread::scope(|scope| {
        for fork in [(); 4].map(|()| game.fork()) {
            scope.spawn(move || play(fork).unwrap());
        }
    });
}
