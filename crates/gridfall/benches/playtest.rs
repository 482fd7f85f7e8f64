//! The playtest's speed and memory, on a bare board and on real levels.
//!
//! Flags choose parts: `--speed`, `--large`, `--greedy`, `--levels`, `--memory`.
//! `--profile BOT GAMES [SIDE]` plays once, for a profiler. `GRIDFALL_YARDSTICK` names a program
//! that prints the moves a second of a bare bitboard match-3 on this machine.

use std::process::Command;
use std::time::Instant;

use gridfall_content::{Data, LevelId};
use gridfall_core::Game;
use gridfall_solve::{Bot, Monitor, Playtest, Stats};

const RUNS: usize = 5;

/// Goals that are checked after every move, and too high to cut a game short.
const OUT_OF_REACH: (u32, u32) = (100_000, 100_000);

fn game(side: u32, (red, blue): (u32, u32)) -> Game {
    let text = format!(
        "size = [{side}, {side}]\ncolors = 5\nmoves = 20\ngoals = [\n\
         {{ kind = 'collect', color = 'red', count = {red} }},\n\
         {{ kind = 'collect', color = 'blue', count = {blue} }}]"
    );
    let level = Data::stock().level_from_text("bench.toml", &text);
    level
        .and_then(|level| level.game(0))
        .expect("the level is sound")
}

/// One playtest, and its seconds.
fn play(game: &Game, bot: Bot, games: u64, threads: usize) -> (Stats, f64) {
    let playtest = Playtest {
        games,
        threads,
        ..Playtest::new(bot)
    };
    let started = Instant::now();
    let stats = playtest
        .run(game, &Monitor::default())
        .expect("the rules are sound");
    (stats, started.elapsed().as_secs_f64())
}

fn median(mut measure: impl FnMut() -> f64) -> f64 {
    let mut figures = [(); RUNS].map(|()| measure());
    figures.sort_by(f64::total_cmp);
    figures[RUNS / 2]
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

fn yardstick() -> Option<f64> {
    let output = Command::new(std::env::var_os("GRIDFALL_YARDSTICK")?)
        .output()
        .ok()?;
    String::from_utf8(output.stdout).ok()?.trim().parse().ok()
}

fn speed() {
    let rate = |game: &Game, games, threads| {
        median(|| {
            let (stats, seconds) = play(game, Bot::Random, games, threads);
            stats.moves_played as f64 / seconds
        })
    };
    let full = game(8, OUT_OF_REACH);
    let (one, two) = (rate(&full, 40_000, 1), rate(&full, 80_000, 2));
    match yardstick() {
        Some(yardstick) => {
            let (ratio, met) = (yardstick / one, verdict(one * 8.0 >= yardstick));
            println!("yardstick: {yardstick:.0} moves/s");
            println!(
                "random 8x8, one thread: {one:.0} moves/s, 1/{ratio:.1} of the yardstick (target 1/8: {met})"
            );
        }
        None => {
            println!("random 8x8, one thread: {one:.0} moves/s (set GRIDFALL_YARDSTICK to compare)")
        }
    }
    let (gain, met) = (two / one, verdict(two >= 1.8 * one));
    println!("random 8x8, two threads: {two:.0} moves/s, {gain:.2}x (target 1.8x: {met})");
    let short = rate(&game(8, (10, 8)), 40_000, 1);
    println!("random 8x8, won after 10 red and 8 blue: {short:.0} moves/s");
}

fn large() {
    let [small, large] = [(8, 20_000), (16, 3000)].map(|(side, games)| {
        let game = game(side, OUT_OF_REACH);
        median(|| {
            let (stats, seconds) = play(&game, Bot::Random, games, 1);
            seconds * 1e9 / stats.gems_cleared as f64
        })
    });
    let (ratio, met) = (large / small, verdict(large <= 3.0 * small));
    println!(
        "a cleared gem: {small:.0} ns at 8x8, {large:.0} ns at 16x16, {ratio:.2}x (target 3x: {met})"
    );
}

fn greedy() {
    for (name, goals) in [
        ("all 20 moves", OUT_OF_REACH),
        ("10 red and 8 blue", (10, 8)),
    ] {
        let game = game(8, goals);
        let seconds = median(|| play(&game, Bot::Greedy, 1000, 1).1);
        println!(
            "1,000 greedy games, {name}: {seconds:.3} s (target 1 s: {})",
            verdict(seconds < 1.0)
        );
    }
}

/// The random bot's moves a second, in playtests of about a fifth of a second.
fn random_rate(game: &Game) -> f64 {
    let games = (500.0 * 0.2 / play(game, Bot::Random, 500, 1).1).ceil() as u64;
    median(|| {
        let (stats, seconds) = play(game, Bot::Random, games, 1);
        stats.moves_played as f64 / seconds
    })
}

fn levels() {
    // The targets were set on the levels as they were first released.
    let released = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/format-1-stock/data"
    );
    let (data, yardstick) = (Data::open(released), yardstick());
    let named = |id: &LevelId| {
        let game = data.level(id).and_then(|level| level.game(0));
        (id.to_string(), game.expect("the level is sound"))
    };
    let report = |name: &str, rate: f64, target: f64| {
        let share = yardstick.map(|yardstick| {
            let (ratio, met) = (yardstick / rate, verdict(rate * target >= yardstick));
            format!(", 1/{ratio:.1} of the yardstick (target 1/{target}: {met})")
        });
        println!(
            "random, {name}: {rate:.0} moves/s{}",
            share.unwrap_or_default()
        );
    };
    let greedy_seconds = |game: &Game| play(game, Bot::Greedy, 1000, 1).1;

    let ids = data.level_identities().into_iter().map(|it| it.level);
    let classic = ids.filter(|id| id.to_string().starts_with("classic/"));
    let mut rows: Vec<_> = (classic.take(40).map(|id| named(&id)))
        .map(|(name, game)| (name, random_rate(&game), greedy_seconds(&game)))
        .collect();
    rows.sort_by(|a, b| a.1.total_cmp(&b.1));
    let middle = (rows[19].1 + rows[20].1) / 2.0;
    report("the median of the first 40 classic levels", middle, 10.0);
    for (index, (name, rate, _)) in rows.iter().enumerate() {
        if index == 0 || name.ends_with("last-light") {
            report(name, *rate, 25.0);
        }
    }
    rows.sort_by(|a, b| b.2.total_cmp(&a.2));
    let ((slowest, _, most), middle) = (&rows[0], (rows[19].2 + rows[20].2) / 2.0);
    println!("1,000 greedy games: {middle:.2} s at the median, {most:.2} s on {slowest}");

    for (id, target) in [("shift/slipway", 150.0), ("chain/daisy-chain", 400.0)] {
        let (name, game) = named(&id.to_owned().into());
        report(&name, random_rate(&game), target);
        println!("1,000 greedy games, {name}: {:.2} s", greedy_seconds(&game));
    }
    let boxes = data.level_from_text("boxes.toml", include_str!("boxes-10x10.toml"));
    let boxes = boxes.and_then(|level| level.game(0));
    let rate = random_rate(&boxes.expect("the level is sound"));
    report("boxes on a 10x10 board", rate, 40.0);
    let (name, game) = named(&"merge/01-endless".to_owned().into());
    report(&name, random_rate(&game), 80.0);
}

/// The most memory that this process has had, in megabytes. Only Linux tells.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}

fn memory() {
    let game = game(8, (30, 30));
    let peaks = [10_000, 1_000_000].map(|games| {
        play(&game, Bot::Random, games, 1);
        peak_megabytes()
    });
    let [Some(few), Some(many)] = peaks else {
        return println!("memory: not measured on this system");
    };
    let met = verdict(many < 100.0 && many - few < 2.0);
    println!(
        "peak memory: {few:.1} MB at 10,000 games, {many:.1} MB at 1,000,000 (target flat, under 100 MB: {met})"
    );
}

fn profile(arguments: &[String]) {
    let bot = Bot::ALL
        .into_iter()
        .find(|bot| arguments.first().is_some_and(|name| name == bot.name()));
    let number = |index: usize| {
        arguments
            .get(index)
            .and_then(|text| text.parse::<u32>().ok())
    };
    let game = game(number(2).unwrap_or(8), OUT_OF_REACH);
    let (stats, seconds) = play(
        &game,
        bot.unwrap_or(Bot::Random),
        number(1).unwrap_or(50_000).into(),
        1,
    );
    println!(
        "{} moves and {} gems in {seconds:.3} s",
        stats.moves_played, stats.gems_cleared
    );
}

fn main() {
    let arguments: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .map(|word| word.trim_start_matches('-').to_owned())
        .collect();
    if arguments.first().is_some_and(|word| word == "profile") {
        return profile(&arguments[1..]);
    }
    // Memory comes first, before any other part has raised the peak.
    let parts: [(&str, fn()); 5] = [
        ("memory", memory),
        ("speed", speed),
        ("large", large),
        ("greedy", greedy),
        ("levels", levels),
    ];
    for (name, part) in parts {
        if arguments.is_empty() || arguments.iter().any(|word| word == name) {
            part();
        }
    }
}
