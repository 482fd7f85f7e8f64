//! Random moves over all shipped levels and mods, on every core, with the invariants on.
//!
//! Each level gets the same time, so a slow one gets fewer moves. The flags are `--moves=N`
//! (a million by default), `--seed=N` and `--threads=N`.

mod invariants;

use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use gridfall_core::SCRIPT_STACK;
use invariants::Soak;

const SNAPSHOT_EVERY: usize = 64;

/// How long a thread stays with one level. It always finishes its game.
const TURN: Duration = Duration::from_millis(20);

/// The levels that no thread has in hand, each with the time that it has had, and the totals.
#[derive(Default)]
struct Queue {
    waiting: Vec<(Duration, Soak)>,
    moves: u64,
    broken: usize,
}

impl Queue {
    /// The level that has had the least time, until the moves are made and each has had a turn.
    fn next(&mut self, wanted: u64) -> Option<(Duration, Soak)> {
        let index = (0..self.waiting.len()).min_by_key(|&index| self.waiting[index].0)?;
        let is_due = self.moves < wanted || self.waiting[index].1.games == 0;
        is_due.then(|| self.waiting.swap_remove(index))
    }

    fn fail(&mut self, broken: &str) {
        println!("{broken}");
        self.broken += 1;
    }
}

fn work(queue: &Mutex<Queue>, wanted: u64) {
    let lock = || queue.lock().expect("no thread panics with the lock");
    loop {
        let Some((spent, mut soak)) = lock().next(wanted) else {
            return;
        };
        let (started, before, mut played) = (Instant::now(), soak.moves, Ok(()));
        while played.is_ok() && started.elapsed() < TURN {
            played = soak.play_game(u64::MAX);
        }
        let mut queue = lock();
        queue.moves += soak.moves - before;
        match played {
            Ok(()) => queue.waiting.push((spent + started.elapsed(), soak)),
            Err(broken) => queue.fail(&broken),
        }
    }
}

fn flag(name: &str, usual: u64) -> u64 {
    let given = std::env::args().find_map(|word| Some(word.strip_prefix(name)?.parse()));
    given.map_or(usual, |number| {
        number.unwrap_or_else(|_| panic!("{name} takes a whole number"))
    })
}

fn main() -> ExitCode {
    let cores = thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    let (wanted, threads) = (flag("--moves=", 1_000_000), flag("--threads=", cores));
    let (started, mut queue) = (Instant::now(), Queue::default());
    for level in invariants::shipped_levels() {
        match Soak::new(&level, flag("--seed=", 0), SNAPSHOT_EVERY) {
            Ok(soak) => queue.waiting.push((Duration::ZERO, soak)),
            Err(broken) => queue.fail(&broken),
        }
    }
    let queue = Mutex::new(queue);
    thread::scope(|scope| {
        for _ in 0..threads.max(1) {
            (thread::Builder::new().stack_size(SCRIPT_STACK))
                .spawn_scoped(scope, || work(&queue, wanted))
                .expect("the system has a thread to give");
        }
    });
    let mut queue = queue.into_inner().expect("no thread panicked");
    queue.waiting.sort_by_key(|(_, soak)| soak.moves);
    let (mut games, mut snapshots) = (0, 0);
    for (_, soak) in &queue.waiting {
        println!("{:>11} moves of {}", soak.moves, soak.label);
        (games, snapshots) = (games + soak.games, snapshots + soak.snapshots);
    }
    println!(
        "soak: {} moves and {snapshots} snapshots in {games} games of {} levels, {:.0} s on \
         {threads} threads; {} levels broke an invariant",
        queue.moves,
        queue.waiting.len(),
        started.elapsed().as_secs_f64(),
        queue.broken,
    );
    ExitCode::from(u8::from(queue.broken > 0))
}
