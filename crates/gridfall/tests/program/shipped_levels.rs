//! The levels that ship: each can be won, and the packs hold what the menus promise.

use std::collections::BTreeSet;
use std::time::Duration;

use gridfall_content::{Data, Level, LevelId, is_later_mod};
use gridfall_core::{Game, Status};
use gridfall_solve::{Options, Solution, solve};

/// The seeds tried on a level that deals a fresh one for each game.
const SEEDS: [u64; 3] = [0, 1, 2];

fn levels(wanted: impl Fn(&str) -> bool) -> Vec<Level> {
    let data = Data::stock();
    let packs = data.packs().into_iter().filter(|pack| wanted(&pack.id));
    let load = |id: &LevelId| data.level(id).unwrap_or_else(|faults| panic!("{faults}"));
    packs
        .flat_map(|pack| pack.levels)
        .map(|entry| load(&entry.id))
        .collect()
}

/// The search is bounded by positions, not by time, so it finds the same on every machine.
fn search(game: &Game, effort: u64, stop_when_won: bool) -> Solution {
    let options = Options {
        time: Duration::from_secs(3600),
        effort: Some(effort),
        stop_when_won,
        ..Options::default()
    };
    solve(game, &options).unwrap()
}

/// Plays the solver's line through the ordinary engine.
fn follow(game: &mut Game, line: &Solution) {
    for input in &line.inputs {
        game.apply(input).unwrap();
    }
}

fn assert_winnable(levels: &[Level], seeds: &[u64]) {
    let mut unwon = Vec::new();
    for level in levels {
        for seed in level.seed.map_or(seeds.to_vec(), |own| vec![own]) {
            let mut game = level.game(seed).unwrap_or_else(|faults| panic!("{faults}"));
            assert_eq!(
                game.state().status(),
                Status::Playing,
                "{} is over at once",
                level.id
            );
            let has_goals = !game.state().goals().is_empty();
            let line = search(&game, if has_goals { 2_000_000 } else { 2000 }, true);
            follow(&mut game, &line);
            // A game without goals has nothing to win, but must be playable for points.
            let is_good = if has_goals {
                game.state().status() == Status::Won
            } else {
                game.state().score() > 0
            };
            if !is_good {
                unwon.push(format!("{} with seed {seed}", level.id));
            }
        }
    }
    assert!(unwon.is_empty(), "the solver did not win {unwon:#?}");
}

#[test]
fn every_classic_level_can_be_won() {
    assert_winnable(&levels(|pack| pack == "classic"), &SEEDS);
}

#[test]
fn every_voyage_level_can_be_won() {
    assert_winnable(&levels(|pack| pack == "voyage"), &SEEDS[..1]);
}

#[test]
fn every_other_level_can_be_won() {
    assert_winnable(
        &levels(|pack| pack != "classic" && !is_later_mod(pack)),
        &SEEDS,
    );
}

#[test]
fn each_game_in_script_has_a_first_level_that_can_be_won() {
    let data = Data::stock();
    let packs = data
        .packs()
        .into_iter()
        .filter(|pack| is_later_mod(&pack.id));
    let firsts = packs.map(|pack| data.level(&pack.levels[0].id).unwrap());
    assert_winnable(&firsts.collect::<Vec<_>>(), &SEEDS[..1]);
}

#[test]
#[ignore = "takes minutes: run it after a change to these games or their levels"]
fn every_level_of_the_games_in_script_can_be_won() {
    assert_winnable(&levels(is_later_mod), &SEEDS[..1]);
}

#[test]
fn three_stars_can_be_had_on_every_collapse_puzzle() {
    for level in levels(|pack| pack == "collapse") {
        let mut game = level.game(0).unwrap();
        let line = search(&game, 60_000, false);
        follow(&mut game, &line);
        assert_eq!(
            (game.state().status(), game.stars()),
            (Status::Won, Ok(3)),
            "{}",
            level.id
        );
    }
}

#[test]
fn the_packs_are_full_and_no_level_repeats_another() {
    for (pack, count) in [
        ("classic", 40),
        ("collapse", 10),
        ("pictures", 10),
        ("voyage", 20),
    ] {
        let levels = levels(|id| id == pack);
        assert!(levels.len() >= count, "{pack}");
        let layouts: BTreeSet<_> = levels
            .iter()
            .map(|level| (&level.setup.board, level.setup.size))
            .collect();
        assert_eq!(layouts.len(), levels.len(), "{pack}");
        for level in &levels {
            assert_eq!(level.setup.stars.len(), 3, "{}", level.id);
            assert!(level.warnings.is_empty(), "{}", level.warnings);
            assert!(
                level
                    .lesson
                    .as_ref()
                    .is_none_or(|line| line.chars().count() <= 80),
                "{}",
                level.id
            );
        }
    }
}

#[test]
fn each_mod_of_the_classic_pack_comes_in_with_a_lesson() {
    let mut known = BTreeSet::from(["finale".to_owned()]);
    for level in levels(|pack| pack == "classic") {
        let new = level
            .mods()
            .iter()
            .filter(|used| known.insert(used.name.clone()))
            .count();
        assert!(
            new == 0 || new == 1 && level.lesson.is_some(),
            "{}",
            level.id
        );
    }
}

#[test]
fn each_voyage_level_finds_the_mods_that_it_lists_without_being_told() {
    let names = |level: &Level| -> BTreeSet<String> {
        let names = level.mods().iter().map(|used| used.name.clone());
        names.filter(|name| name != "finale").collect()
    };
    for level in levels(|pack| pack == "voyage") {
        let text = level.standalone_text();
        let lines = text.lines().filter(|line| !line.starts_with("rules = "));
        let text = lines.collect::<Vec<_>>().join("\n");
        let bare = Data::stock().level_from_text("bare", &text).unwrap();
        assert_eq!(names(&bare), names(&level), "{}", level.id);
    }
}

#[test]
fn every_match_3_level_with_goals_and_moves_pays_for_those_left_over() {
    for level in levels(|pack| ["classic", "voyage"].contains(&pack)) {
        let has_finale = level.mods().iter().any(|used| used.name == "finale");
        let has_bonus = level.setup.params.contains_key("finale_bonus");
        assert!(
            has_finale && has_bonus || level.setup.moves.is_none(),
            "{}",
            level.id
        );
    }
}

#[test]
fn the_first_five_levels_lead_the_player_through_each_special() {
    let levels = levels(|pack| pack == "classic");
    let taught: [&[&str]; 5] = [
        &["red", "blue"],
        &["column"],
        &["bomb"],
        &["prism"],
        &["bomb", "row", "prism"],
    ];
    for (level, things) in levels.iter().zip(taught) {
        let mut game = level.game(level.seed.unwrap()).unwrap();
        while let Some(made) = game.taught_move().cloned() {
            game.step(&made).unwrap();
        }
        let steps = level
            .setup
            .tutorial
            .iter()
            .filter(|it| it.only_move.is_some());
        assert_eq!(
            game.state().moves_used() as usize,
            steps.count(),
            "{}",
            level.id
        );
        assert_eq!(game.state().status(), Status::Playing, "{}", level.id);
        let cleared = &serde_json::to_value(game.snapshot()).unwrap()["collected"];
        assert!(
            things.iter().all(|&thing| cleared.get(thing).is_some()),
            "{cleared}"
        );
    }
}
