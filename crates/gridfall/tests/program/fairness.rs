//! The stock match-3 games are fair to the `player` bot, and their stars follow its skill.
//! Every playtest here is seeded.

use gridfall_content::{Data, Level, LevelId};
use gridfall_core::Status;
use gridfall_solve::{Bot, Player, Skill};
use serde_json::Value;

use crate::sandbox::Sandbox;

/// One report for each level that `line` names.
fn playtest(sandbox: &Sandbox, line: &str) -> Vec<Value> {
    let line = format!("playtest {line} --json");
    let out = sandbox.ok(&line.split(' ').collect::<Vec<_>>());
    let reports = out.lines().map(|it| serde_json::from_str(it).unwrap());
    reports.collect()
}

fn level(data: &Data, name: &str) -> Level {
    data.level(&LevelId::Named(name.into())).unwrap()
}

fn number(report: &Value, path: &str) -> f64 {
    report.pointer(path).and_then(Value::as_f64).unwrap()
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

#[test]
fn classic_begins_gently_and_then_rises_in_waves() {
    let reports = playtest(&Sandbox::with(&[]), "classic --skill 0.25 --games 200");
    let rates: Vec<_> = reports.iter().map(|it| number(it, "/win_rate")).collect();
    let data = Data::stock();
    for (index, (report, &rate)) in reports.iter().zip(&rates).enumerate() {
        let name = report["level"].as_str().unwrap();
        let floor = [0.8, 0.5].get(index / 5).unwrap_or(&0.2);
        assert!(rate >= *floor, "{name}: {rate}");
        let is_peak = index >= 9 && index % 5 == 4;
        assert_eq!(level(&data, name).hard, is_peak, "{name}");
        if let Some(breather) = rates.get(index + 1).filter(|_| is_peak) {
            assert!(*breather > rate + 0.1, "after {name}: {rates:?}");
        }
    }
    let chapters: Vec<_> = rates.chunks(10).map(mean).collect();
    assert!(chapters.is_sorted_by(|a, b| a > b), "{chapters:?}");
}

#[test]
fn the_lessons_are_gentle_on_any_deal() {
    let levels = "first-light four-in-a-row crossroads prism better-together";
    let line = format!("{levels} --skill 0.25 --games 100 --seed 0");
    for report in playtest(&Sandbox::with(&[]), &line) {
        assert!(number(&report, "/win_rate") >= 0.8, "{}", report["level"]);
    }
}

#[test]
fn quicker_wins_earn_more_stars_in_stock_new_and_generated_levels() {
    let sandbox = Sandbox::with(&[("levels/empty.toml", "")]);
    sandbox.ok(&["new", "level", "mine"]);
    let generate = "generate --mode swap --win-rate 60-90% --seed 1 --games 100";
    sandbox.ok(&generate.split(' ').collect::<Vec<_>>());
    let data = Data::open(sandbox.path(""));
    for name in ["classic/01-first-light", "mine", "generated/swap-001"] {
        let mut game = level(&data, name).game(0).unwrap();
        let mut player = Player::new(Bot::player(Skill::LOW), &game);
        let mut wins = Vec::new();
        for number in 0..100 {
            game.restart(number).unwrap();
            player.begin(number);
            while game.state().status() == Status::Playing {
                let made = player.choose(&mut game).unwrap().unwrap();
                game.step(&made).unwrap();
            }
            if game.state().status() == Status::Won {
                wins.push((game.state().moves_used(), game.stars().unwrap()));
            }
        }
        wins.sort_by_key(|&(moves, _)| moves);
        let stars: Vec<_> = wins.iter().map(|&(_, stars)| f64::from(stars)).collect();
        let (quick, slow) = (mean(&stars[..10]), mean(&stars[stars.len() - 10..]));
        assert!(quick >= 2.0 && quick > slow + 0.5, "{name}: {wins:?}");
    }
}

#[test]
fn every_twist_of_the_daily_board_fits_its_stars() {
    let sandbox = Sandbox::with(&[]);
    let daily = level(&Data::stock(), "arcade/daily");
    let twists =
        "favourite gifts cascades jelly bombs spotlight drought armoury overtime jokers crosses";
    for twist in twists.split(' ') {
        let text = format!("{}\n[params]\ntwist = '{twist}'", daily.text());
        sandbox.write(&format!("levels/days/{twist}.toml"), text);
    }
    for report in playtest(&sandbox, "days --skill 0.5 --games 40") {
        let (score, stars) = (number(&report, "/score/median") as i64, &daily.setup.stars);
        assert!(
            (stars[1]..stars[2]).contains(&score),
            "{}: {score}",
            report["level"]
        );
    }
}
