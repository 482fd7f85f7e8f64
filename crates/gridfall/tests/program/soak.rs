//! A short, seeded run of the soak benchmark.

#[path = "../../benches/soak/invariants.rs"]
mod invariants;

use gridfall_content::{Level, is_later_mod};

/// Makes `moves` moves, with a snapshot of every position.
fn soak(level: &Level, seed: u64, moves: u64) -> Result<(), String> {
    let mut soak = invariants::Soak::new(level, seed, 1)?;
    while soak.moves < moves {
        assert!(soak.games < 2 * moves, "{} has no moves", soak.label);
        soak.play_game(moves - soak.moves)?;
    }
    assert!(soak.snapshots > moves);
    Ok(())
}

#[test]
fn random_play_keeps_the_invariants_on_every_shipped_level_and_mod() {
    let levels = invariants::shipped_levels();
    // A move that is all script takes far longer, and the levels of such a game are much alike.
    let moves = |level: &Level| {
        if level.mods().iter().any(|used| is_later_mod(&used.name)) {
            16
        } else {
            120
        }
    };
    let results = levels.iter().map(|level| soak(level, 7, moves(level)));
    let broken: Vec<_> = results.filter_map(Result::err).collect();
    assert!(levels.len() >= 10 && broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_game_that_no_shuffle_could_save_resumes_as_it_ended() {
    let text = "size = [5, 5]\ncolors = 4\nrefill = false";
    let level = gridfall_content::Data::stock().level_from_text("draining.toml", text);
    assert_eq!(soak(&level.unwrap(), 0, 150), Ok(()));
}
