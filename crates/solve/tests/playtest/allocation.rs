//! A bot's step allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use gridfall_core::Game;
use gridfall_solve::{Bot, Player, Skill};

use crate::rules::{collapsing, collecting, sliding};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps `alloc`'s contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps `dealloc`'s contract, and `System` made the block.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The allocations in a game after its first move, when the search bot makes its plan.
fn allocations(player: &mut Player, game: &mut Game) -> u64 {
    game.restart(1).unwrap();
    player.begin(1);
    let mut before = None;
    for _ in 0..50 {
        let Some(made) = player.choose(game).unwrap() else {
            break;
        };
        game.step(&made).unwrap();
        before.get_or_insert(ALLOCATIONS.get());
    }
    assert!(game.state().moves_used() > 2);
    ALLOCATIONS.get() - before.unwrap()
}

#[test]
fn a_warm_bot_allocates_nothing() {
    for mut game in [collecting(10), collapsing(100), sliding(3)] {
        for bot in Bot::ALL.into_iter().chain([Bot::player(Skill::MIDDLE)]) {
            let mut player = Player::new(bot, &game);
            allocations(&mut player, &mut game);
            assert_eq!(
                allocations(&mut player, &mut game),
                0,
                "{bot:?} in {game:?}"
            );
        }
    }
}
