//! How many threads a command may really use.

use std::num::NonZeroUsize;
use std::sync::RwLock;
use std::{io, thread};

use gridfall_content::Diagnostic;
use gridfall_core::SCRIPT_STACK;

use super::{CommandResult, report};

/// As many as a playtest or a solver ever starts.
const MOST_THREADS: usize = 256;

/// The address space that a thread needs: its stack, and as much again for its allocations.
const ROOM_PER_THREAD: usize = 2 * SCRIPT_STACK;

/// The threads to work on, when `--threads` gave `asked`. Warns if they are fewer than that.
pub(crate) fn usable_threads(asked: Option<NonZeroUsize>) -> CommandResult<usize> {
    let wanted = asked.or_else(|| thread::available_parallelism().ok());
    let wanted = wanted.map_or(1, NonZeroUsize::get);
    // One is spare, for the progress line and whatever else the command needs.
    let (started, refusal) = try_threads(wanted.min(MOST_THREADS) + 1);
    let usable = started.saturating_sub(1).max(1);
    let help = "see the limits on processes and memory in `ulimit -u -v`";
    let warning = match refusal {
        Some(error) if started == 0 && !has_room_for_a_stack() => {
            let fault = format!("there is not enough memory to start a thread: {error}");
            return Err(Diagnostic::error(fault).with_help(help).into());
        }
        Some(error) if usable < wanted => Diagnostic::error(format!(
            "using {usable} of {wanted} threads, since the system refuses more: {error}"
        ))
        .with_help(help),
        None if usable < wanted && asked.is_some() => Diagnostic::error(format!(
            "using {usable} of {wanted} threads, which is the most that Gridfall uses"
        )),
        _ => return Ok(usable),
    };
    report(&[warning.warning()]);
    Ok(usable)
}

/// The threads for work that can do without any: one for each core, as far as the system allows.
pub(crate) fn spare_threads() -> usize {
    let wanted = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    try_threads(wanted.min(MOST_THREADS) + 1)
        .0
        .saturating_sub(1)
}

/// Starts up to `count` threads that all live at once, and tells how many did, and why no more.
///
/// The bots would start threads until the system refused one, and then have no memory to play in.
fn try_threads(count: usize) -> (usize, Option<io::Error>) {
    let gate = RwLock::new(());
    let closed = gate.write();
    thread::scope(|scope| {
        let (mut started, mut refusal) = (Vec::new(), None);
        while started.len() < count && refusal.is_none() {
            let builder = thread::Builder::new().stack_size(ROOM_PER_THREAD);
            match builder.spawn_scoped(scope, || drop(gate.read())) {
                Ok(thread) => started.push(thread),
                Err(error) => refusal = Some(error),
            }
        }
        drop(closed);
        // Only joining waits until a thread's stack is free again.
        let joined = started.into_iter().flat_map(|thread| thread.join());
        (joined.count(), refusal)
    })
}

/// Without any thread, scripts still need a stack of their own on the main one.
fn has_room_for_a_stack() -> bool {
    let mut room = Vec::<u8>::new();
    let has_room = room.try_reserve_exact(ROOM_PER_THREAD).is_ok();
    std::hint::black_box(room);
    has_room
}
