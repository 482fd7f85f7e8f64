//! The player bot's dial on the classic levels, and how well `--like` finds a known skill.
//!
//! `--dial` and `--fit` choose a part. `--games N` is for each level and bot (300), and `--fits N`
//! for each skill (40). Any other word keeps only the levels whose name holds it.

use std::time::Instant;

use gridfall_content::{Data, Level};
use gridfall_core::{Game, Input};
use gridfall_solve::{Bot, Monitor, Player, Playtest, Skill, SkillEvidence, WinRate};

/// The games that one fit rests on.
const GAMES_IN_A_FIT: u64 = 5;

fn player(tenths: u32) -> Bot {
    Bot::player(Skill::new(f64::from(tenths) / 10.0).expect("it is at most 1"))
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

fn first_game(level: &Level) -> Game {
    (level.game(level.seed.unwrap_or_default())).expect("the level is sound")
}

fn dial(levels: &[Level], games: u64) {
    let bots: Vec<_> = Bot::ALL.into_iter().chain((0..=10).map(player)).collect();
    let row = |name: &str, cells: Vec<String>| {
        let cells = cells.iter().map(|cell| format!("{cell:>7}"));
        println!("{name:<20}{}", cells.collect::<String>());
    };
    let heading = |bot: &Bot| (bot.skill()).map_or(bot.name().into(), |skill| skill.to_string());
    println!("win rates in percent, of {games} games each");
    row("", bots.iter().map(heading).collect());
    // For each bot: the sum of its rates, its seconds and its moves.
    let mut totals = vec![(0.0, 0.0, 0); bots.len()];
    let mut falls = 0;
    for level in levels {
        let (game, mut rates) = (first_game(level), Vec::<WinRate>::new());
        for (&bot, total) in bots.iter().zip(&mut totals) {
            let playtest = Playtest {
                games,
                deal: level.seed,
                move_time: Playtest::usual_move_time(&game),
                ..Playtest::new(bot)
            };
            let started = Instant::now();
            let stats = (playtest.run(&game, &Monitor::default())).expect("the rules are sound");
            total.0 += stats.rate.share();
            total.1 += started.elapsed().as_secs_f64();
            total.2 += stats.moves_played;
            rates.push(stats.rate);
        }
        let by_skill = &rates[Bot::ALL.len()..];
        let falls_from = |(nth, rate): (usize, &WinRate)| {
            (by_skill[nth..].iter()).any(|later| later.interval().1 < rate.interval().0)
        };
        falls += u32::from(by_skill.iter().enumerate().any(falls_from));
        let percent = |rate: &WinRate| format!("{:.0}", 100.0 * rate.share());
        row(&level.name, rates.iter().map(percent).collect());
    }
    let means = totals.iter().map(|it| 100.0 * it.0 / levels.len() as f64);
    row("mean", means.map(|mean| format!("{mean:.0}")).collect());
    let cost = |total: &(f64, f64, u64)| total.1 / total.2 as f64;
    let costs = totals.iter().map(|total| cost(total) / cost(&totals[1]));
    row(
        "cost against greedy",
        costs.map(|cost| format!("{cost:.1}")).collect(),
    );
    let met = verdict(falls == 0);
    println!("levels on which a higher skill clearly wins less: {falls} (target 0: {met})");
}

/// What one game of `bot` says about its skill.
fn evidence(bot: Bot, game: &mut Game, seed: u64) -> SkillEvidence {
    game.restart(seed).expect("the level is sound");
    let (start, mut line) = (game.fork(), Vec::new());
    let mut player = Player::new(bot, game);
    player.begin(seed);
    while let Some(made) = player.choose(game).expect("the rules are sound") {
        game.step(&made).expect("the move is legal");
        line.push(Input::Move(made));
    }
    SkillEvidence::of(&start, &line).expect("the moves are legal")
}

fn fit(levels: &[Level], fits: u64) {
    let limited = levels.iter().filter(|level| level.setup.moves.is_some());
    let mut games: Vec<_> = limited.map(first_game).collect();
    games
        .iter_mut()
        .for_each(|game| _ = game.withhold_boosters());
    let count = games.len().max(1);
    let (mut all_covered, mut all, mut seed) = (0, 0, 0);
    println!("{fits} fits for each skill, each of {GAMES_IN_A_FIT} games");
    for tenths in [1, 3, 5, 7, 9] {
        let skill = f64::from(tenths) / 10.0;
        let (mut covered, mut sum, mut width, mut moves) = (0, 0.0, 0.0, 0);
        for _ in 0..fits {
            let mut together = SkillEvidence::default();
            for _ in 0..GAMES_IN_A_FIT {
                seed += 1;
                let Some(game) = games.get_mut(seed as usize * 7 % count) else {
                    return;
                };
                together.merge(&evidence(player(tenths), game, seed));
            }
            let fit = together.fit().expect("there were choices");
            let (low, high) = fit.interval;
            covered += u64::from((low..=high).contains(&skill));
            (sum, width, moves) = (sum + fit.skill.get(), width + high - low, moves + fit.moves);
        }
        let (mean, width, moves) = (sum / fits as f64, width / fits as f64, moves / fits);
        println!(
            "skill {skill}: mean fit {mean:.2} from {moves} moves, interval {width:.2} wide, covered in {covered}"
        );
        (all_covered, all) = (all_covered + covered, all + fits);
    }
    let met = verdict(all_covered * 10 >= all * 9);
    println!("the 95% interval covered the skill in {all_covered} of {all} (target 90%: {met})");
}

fn main() {
    let (mut games, mut fits, mut parts, mut names) = (300, 40, Vec::new(), Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(word) = arguments.next() {
        let mut number = || {
            let number = arguments.next().and_then(|text| text.parse().ok());
            number
                .filter(|&number| number > 0)
                .expect("a number from 1 follows")
        };
        match word.as_str() {
            "--games" => games = number(),
            "--fits" => fits = number(),
            "--dial" | "--fit" => parts.push(word),
            flag if flag.starts_with('-') => {}
            _ => names.push(word),
        }
    }
    let data = Data::stock();
    let ids = data.level_identities().into_iter().map(|it| it.level);
    let is_wanted = |id: &str| {
        id.starts_with("classic/") && (names.is_empty() || names.iter().any(|it| id.contains(it)))
    };
    let levels: Vec<_> = (ids.filter(|id| is_wanted(&id.to_string())))
        .map(|id| data.level(&id).expect("the level is sound"))
        .collect();
    let is_chosen = |part: &str| parts.is_empty() || parts.iter().any(|it| it == part);
    if is_chosen("--dial") {
        dial(&levels, games);
    }
    if is_chosen("--fit") {
        fit(&levels, fits);
    }
}
