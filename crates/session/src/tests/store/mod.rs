//! Tests of the store on real folders.

mod boosters;
mod faults;
mod following;
mod frozen;
mod keeping;
mod long_games;
mod records;
mod released_levels;
mod reloads;

use tempfile::TempDir;

use crate::tests::{EASY, LONG, Workshop, named, no_wake, play};
use gridfall_store::{Folders, Record, Settings, Store, StoreNotice};

/// The stock levels of the first release, whose `arcade/endless` cannot be lost.
const RELEASED: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../tests/format-1-stock/data"
);

/// One player's folders.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::with_prefix("é home").unwrap())
    }

    fn folders(&self) -> Folders {
        Folders::under(self.0.path())
    }

    fn open(&self) -> Store {
        Store::open_in(self.folders(), no_wake())
    }
}

/// Waits for the writer to catch up, and gives what it has to say.
fn flush(store: &mut Store) -> Vec<StoreNotice> {
    store.flush();
    store.take_notices()
}

fn win(store: &mut Store, level: &str) -> bool {
    let workshop = Workshop::with("colors = 5");
    workshop.write(&format!("levels/{level}.toml"), EASY);
    let mut session = workshop.start(&crate::tests::seeded(level, 7));
    play(&mut session, 1);
    session.save(store)
}

fn leave_a_game(store: &mut Store, moves: usize) {
    let mut session = Workshop::with(LONG).session();
    play(&mut session, moves);
    session.save(store);
}

fn moves_saved(store: &Store) -> Vec<u32> {
    store
        .saved_games()
        .map(|saved| saved.game.moves_used)
        .collect()
}

fn change(store: &mut Store, edit: impl FnOnce(&mut Settings)) {
    let mut settings = store.settings().clone();
    edit(&mut settings);
    store.set_settings(settings);
}
