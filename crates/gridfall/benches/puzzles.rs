//! The solver for puzzles on the Boxoban test set, and the search bot on `merge`, on one thread.
//!
//! For a sample, set `BOXOBAN_WINS` (1000) and `BOXOBAN_PROOFS` (100) to the number of puzzles, and
//! `MERGE_GAMES` (30) to the number of games. 0 skips that part.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use gridfall_content::{Data, LevelId};
use gridfall_core::{Game, SCRIPT_STACK, Status};
use gridfall_solve::{Bot, Options, Player, Solution, solve};

fn count(name: &str, default: usize) -> usize {
    let parse = |text: String| (text.parse()).unwrap_or_else(|_| panic!("{name} must be a number"));
    env::var(name).map_or(default, parse)
}

/// The most memory that the process has held, where the system tells.
fn peak_megabytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|it| it.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}

fn main() {
    let data = Data::stock();
    match env::var_os("GRIDFALL_SHARED_DATA") {
        Some(folder) => boxoban(&data, &Path::new(&folder).join("boxoban.txt")),
        None => println!("boxoban: skipped, since GRIDFALL_SHARED_DATA is not set"),
    }
    let playing = thread::Builder::new().stack_size(SCRIPT_STACK);
    let playing = playing
        .spawn(move || merge(&data))
        .expect("a thread starts");
    playing.join().expect("the stock rules do not fail");
}

/// A line of the file as a game, and its fewest moves.
fn puzzle(data: &Data, line: &str) -> (Game, u32) {
    let words: Vec<_> = line.split_whitespace().collect();
    let token = |sign| match sign {
        '#' => "wall ",
        '@' => "keeper ",
        '$' => "box ",
        '.' => ".+spot ",
        '/' => "\n",
        _ => ". ",
    };
    let board: String = words[2].chars().map(token).collect();
    let level = data.level_from_text(
        "bench.toml",
        &format!("mode = 'boxes'\nboard = '''\n{board}\n'''"),
    );
    let game = level.and_then(|level| level.game(0));
    let fewest = words[1]
        .parse()
        .expect("the second word is the fewest moves");
    (game.expect("the level is sound"), fewest)
}

/// Each solution of the first `count` puzzles, with the fewest moves and the seconds taken.
fn solve_all(
    data: &Data,
    text: &str,
    count: usize,
    options: &Options,
) -> Vec<(Solution, u32, f64)> {
    let solve_one = |line| {
        let ((game, fewest), started) = (puzzle(data, line), Instant::now());
        let solution = solve(&game, options).expect("the stock rules do not fail");
        assert!(!solution.unwinnable, "{line}");
        assert!(!solution.optimal || solution.moves_used == fewest, "{line}");
        (solution, fewest, started.elapsed().as_secs_f64())
    };
    let mut all: Vec<_> = text.lines().take(count).map(solve_one).collect();
    all.sort_by(|a, b| a.2.total_cmp(&b.2));
    all
}

fn boxoban(data: &Data, file: &Path) {
    let text = fs::read_to_string(file).expect("boxoban.txt can be read");
    let within = |seconds, stop_when_won| Options {
        time: Duration::from_secs(seconds),
        stop_when_won,
        ..Options::default()
    };
    let wins = solve_all(data, &text, count("BOXOBAN_WINS", 1000), &within(2, true));
    if let Some((.., median)) = wins.get(wins.len() / 2) {
        println!(
            "boxoban: {} of {} won in 2 s each (target: 98%); the median takes {:.0} ms",
            wins.iter().filter(|it| it.0.status == Status::Won).count(),
            wins.len(),
            1000.0 * median
        );
    }
    let proofs = solve_all(data, &text, count("BOXOBAN_PROOFS", 100), &within(4, false));
    if let Some((.., median)) = proofs.get(proofs.len() / 2) {
        let is_shortest =
            |it: &&(Solution, u32, f64)| (it.0.status, it.0.moves_used) == (Status::Won, it.1);
        println!(
            "boxoban: {} of {} proven shortest in 4 s each (target: half), each as long as listed; {} are shortest; the median takes {:.0} ms",
            proofs.iter().filter(|it| it.0.optimal).count(),
            proofs.len(),
            proofs.iter().filter(is_shortest).count(),
            1000.0 * median
        );
    }
    if let Some(peak) = peak_megabytes() {
        println!("boxoban: peak memory {peak} MB (target: under 1,000)");
    }
}

/// Plays the endless level until a block shows 2048, or nothing can slide.
fn merge(data: &Data) {
    let level = data.level(&LevelId::Named("merge/01-endless".into()));
    let mut game = (level.and_then(|level| level.game(0))).expect("the level is sound");
    let has_2048 = |game: &Game| {
        let board = game.state().board();
        let mut blocks = board.occupied().iter().filter_map(|cell| board.piece(cell));
        blocks.any(|block| block.value >= 11)
    };
    let (games, mut player) = (count("MERGE_GAMES", 30), Player::new(Bot::Search, &game));
    let (mut reached, mut times) = (0, Vec::new());
    for seed in 0..games as u64 {
        game.restart(seed).unwrap();
        player.begin(seed);
        while !has_2048(&game) {
            let started = Instant::now();
            let Some(made) = player.choose(&mut game).unwrap() else {
                break;
            };
            times.push(1000.0 * started.elapsed().as_secs_f64());
            game.step(&made).unwrap();
        }
        reached += usize::from(has_2048(&game));
    }
    times.sort_by(f64::total_cmp);
    if let Some(slow) = times.get(times.len() * 99 / 100) {
        println!(
            "merge: 2048 in {reached} of {games} games (target: 90%), at {:.1} ms a move, and {slow:.1} ms at the 99th percentile (target: at most 50)",
            times.iter().sum::<f64>() / times.len() as f64
        );
    }
}
