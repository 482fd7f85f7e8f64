//! Big pieces, stacks of layers, jokers, a level's own spawns, boosters and tutorials.

use gridfall_core::{Color, Event, Game, MoveError, Setup, SpawnRule, Status, TutorialStep};

use crate::support::{level, over_classic, start, try_start};
use crate::terrain::{PLUCK, cells, play, rows, still};

const THINGS: &str = r#"
    piece("chest", #{ colored: false, movable: false, falls: false, brittle: true, size: [2, 2], hp: 3 });
    piece("joker", #{ colored: false, gem: true, joker: true });
    layer("sand", #{});
    layer("coin", #{});
    layer("idol", #{ size: [2, 1] });
    action("hammer", #{ booster: true, gesture: "tap", play: |cells| blast(cells) });
    action("sweep", #{ gesture: "tap", play: |cells| blast(row(cells[0].y) + row(cells[0].y + 1)) });
"#;

fn begin(setup: &Setup) -> Game {
    start(&over_classic(&format!("{PLUCK}{THINGS}")), setup, 1)
}

fn refusal(game: &mut Game, made: &str) -> &'static str {
    match game.check(&made.parse().unwrap()) {
        Err(MoveError::Illegal(reason)) => reason,
        other => panic!("{made} gave {other:?}"),
    }
}

#[test]
fn a_big_piece_takes_one_hit_from_each_match_or_blast_and_counts_once() {
    let mut game = begin(&still(
        "swap",
        "chest chest R B / chest chest R Y / G B Y R",
    ));
    play(&mut game, "3,2-2,2");
    assert!(
        rows(&game).starts_with("chest:2 chest:2 . B / chest:2 chest:2 . Y"),
        "{game:?}"
    );
    play(&mut game, "sweep@0,0");
    assert!(
        rows(&game).starts_with("chest:1 chest:1 . . / chest:1 chest:1"),
        "{game:?}"
    );
    play(&mut game, "sweep@0,0");
    let chest = game.catalog().find_piece("chest").unwrap();
    assert!(game.state().board().of_kind(chest).is_empty());
    assert_eq!(game.state().collected_pieces(chest), 1);
}

#[test]
fn a_big_piece_that_is_not_written_whole_is_refused() {
    let setup = still("swap", "chest chest R / chest G B");
    let faults = try_start(&over_classic(THINGS), &setup, 1).unwrap_err();
    assert!(
        faults[0].message().contains("covers 2 by 2 cells"),
        "{faults:?}"
    );
}

#[test]
fn a_hit_takes_the_top_layer_and_a_big_one_only_once_it_is_bare() {
    let mut game = begin(&still("pluck", ".+coin+sand:2 . / .+idol+sand .+idol"));
    play(&mut game, "0,0 1,1");
    assert_eq!(rows(&game), ".+coin+sand . / .+idol+sand .+idol");
    let mut resumed = game.fork();
    resumed.resume(&game.snapshot()).unwrap();
    assert!(resumed.state() == game.state());
    play(&mut game, "0,0 0,1");
    assert_eq!(rows(&game), ".+coin . / .+idol .+idol");
    play(&mut game, "0,0 1,1");
    assert_eq!(rows(&game), ". . / . .");
}

#[test]
fn a_joker_joins_runs_of_any_colour_and_they_make_their_specials() {
    let mut game = begin(&still("swap", "Y P Y joker P O / B R R G G B"));
    play(&mut game, "3,0-3,1");
    assert_eq!(game.state().collected_color(Color::Red), 2);
    let mut game = begin(&still("swap", "Y P joker O Y / R R B R G"));
    play(&mut game, "2,0-2,1");
    assert!(rows(&game).contains("R:column"), "{game:?}");
    let mut game = begin(&still("swap", "Y P joker O Y / R R B G G"));
    play(&mut game, "2,0-2,1");
    assert_eq!(rows(&game), ". . . . . / Y P B O Y");
}

#[test]
fn a_deal_with_jokers_has_no_match_and_only_the_chosen_colours() {
    let mut setup = level(
        "swap",
        Some("? ? ? ? ?\n? joker ? ? ?\n? ? ? ? ?\n? ? joker ? ?"),
    );
    setup.chosen_colors = vec![Color::White, Color::Blue, Color::Orange, Color::Cyan];
    let mut game = begin(&setup);
    for seed in 0..20 {
        game.restart(seed).unwrap();
        assert_eq!(game.state().score(), 0);
        assert!(game.table().matched_on(game.state().board()).is_empty());
        play(&mut game, "sweep@0,0");
        assert!(!rows(&game).contains(['R', 'G', 'Y', 'P']), "{game:?}");
    }
}

fn entered(events: &[Event], game: &Game) -> Vec<String> {
    let token = |event: &Event| match event {
        Event::Spawned { piece, .. } => Some(game.catalog().piece_token(*piece)),
        _ => None,
    };
    events.iter().filter_map(token).collect()
}

#[test]
fn a_spawner_gives_its_queue_and_then_its_table_and_limits_hold() {
    let mut setup = level("pluck", Some("R G\nB Y"));
    let (mut first, mut limited) = (SpawnRule::default(), SpawnRule::default());
    (first.at, first.queue, first.weights) = (
        Some(cells("0,0")),
        vec!["P".into(), "O".into()],
        vec![("C".into(), 1)],
    );
    (limited.at, limited.piece) = (Some(cells("1,0")), Some("prism".into()));
    (limited.every, limited.most) = (Some(2), Some(1));
    setup.spawns = vec![first, limited];
    let mut game = begin(&setup);
    let events = play(&mut game, "0,0 0,0 0,0 0,0");
    assert_eq!(entered(&events, &game), ["P", "O", "C", "C"]);
    game.restart(1).unwrap();
    let events = play(&mut game, "1,0 1,0 1,1 1,0 1,0");
    let prisms = entered(&events, &game)
        .into_iter()
        .map(|token| token == "prism");
    assert_eq!(
        prisms.collect::<Vec<_>>(),
        [false, true, false, false, false]
    );
}

#[test]
fn a_booster_is_free_has_its_uses_and_does_not_move_a_belt() {
    let mut setup = still("pluck", "R G / B Y");
    assert_eq!(
        refusal(&mut begin(&setup), "hammer@0,0"),
        "there is no such booster left"
    );
    setup.boosters.insert("hammer".into(), 1);
    setup.conveyors = vec![cells("0,1-1,1")];
    let mut game = begin(&setup);
    let mut for_bots = game.fork();
    for_bots.withhold_boosters().unwrap();
    assert!(
        for_bots
            .state()
            .legal_moves()
            .iter()
            .all(|made| made.action() != Some("hammer"))
    );
    play(&mut game, "hammer@0,0");
    assert_eq!(
        (
            rows(&game).as_str(),
            game.state().moves_used(),
            game.boosters_used()
        ),
        (". G / B Y", 0, 1)
    );
    assert_eq!(
        refusal(&mut game, "hammer@1,0"),
        "there is no such booster left"
    );
}

#[test]
fn a_tutorial_allows_only_the_move_that_it_teaches_unless_that_is_illegal() {
    let step = |made: &str| {
        let mut step = TutorialStep::default();
        (step.text, step.only_move) = (format!("Play {made}"), made.parse().ok());
        step
    };
    let mut setup = still("swap", "R R G R / B Y R G / G B Y Y / Y G G B / G Y B B");
    setup.tutorial = vec![step("2,1-2,0"), step("3,0-3,1")];
    let mut game = begin(&setup);
    assert_eq!(game.state().legal_moves().len(), 1);
    assert_eq!(game.scene().lesson.as_deref(), Some("Play 2,1-2,0"));
    assert_eq!(
        refusal(&mut game, "0,3-0,4"),
        "the tutorial asks for another move"
    );
    play(&mut game, "2,0-2,1");
    assert!(game.tutorial_step().is_some() && game.taught_move().is_none());
    play(&mut game, "0,3-0,4");
    assert!(game.tutorial_step().is_none() && game.state().status() == Status::Playing);
}

#[test]
fn a_script_moves_a_big_piece_whole_or_not_at_all() {
    let source = r#"
        action("shove", #{ play: || move_pieces(cells_of("chest"), shifted(cells_of("chest"), 1, 0)) });
        action("tear", #{ play: || swap(cell(1, 0), cell(0, 0)) });
    "#;
    let mods = over_classic(&format!("{PLUCK}{THINGS}{source}"));
    let mut game = start(&mods, &still("pluck", "chest chest . / chest chest ."), 1);
    play(&mut game, "shove");
    assert_eq!(rows(&game), ". chest chest / . chest chest");
    let fault = game.play(&"tear".parse().unwrap()).unwrap_err();
    assert!(fault.to_string().contains("only be moved whole"), "{fault}");
}

#[test]
fn a_layer_put_on_a_big_one_replaces_only_that() {
    let source = r#"action("pay", #{ play: || put_layer(cell(0, 0), "coin") });"#;
    let mods = over_classic(&format!("{PLUCK}{THINGS}{source}"));
    let mut game = start(&mods, &still("pluck", ".+sand+idol .+idol / . ."), 1);
    play(&mut game, "pay");
    assert_eq!(rows(&game), ".+sand+coin . / . .");
}

#[test]
fn a_least_number_alone_only_tops_the_board_up() {
    let (mut setup, mut rule) = (level("pluck", Some("R G\nB Y")), SpawnRule::default());
    (rule.piece, rule.least) = (Some("prism".into()), Some(1));
    setup.spawns = vec![rule];
    let mut game = begin(&setup);
    play(&mut game, "0,0 1,0 1,0");
    assert_eq!(rows(&game).matches("prism").count(), 1);
}
