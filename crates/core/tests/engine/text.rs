//! Moves and tokens as text.

use gridfall_core::{Input, Rules};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::*;

#[test]
fn inputs_read_back_as_written() {
    let text = "3,4 3,4-4,4 +1500ms 0,0-0,1-15,15 left down shuffle fire_ball@3,4 trade@0,0-1,0";
    assert_eq!(Input::join(&Input::parse_all(text).unwrap()), text);
    for wrong in [
        "3",
        "3,4-",
        "-1,0",
        "16,0",
        "a,b",
        "+5",
        "+99999999999ms",
        "1,2,3",
        "",
        "left@1,1",
        "zap@",
        "@1,1",
        "zap@1,1@2,2",
    ] {
        assert!(wrong.parse::<Input>().is_err(), "{wrong}");
    }
}

#[test]
fn tokens_have_one_spelling() {
    let game = start(&still(
        "r green:BOMB Crate:2 / .+jelly:2 B+lock+JELLY crate:1 / # . stone",
    ));
    assert_eq!(
        board(&game),
        "R G:bomb crate:2 / .+jelly:2 B+jelly+lock crate / # . stone"
    );
    for wrong in [
        "",
        "R:crate",
        "crate:0",
        "R+jelly+jelly",
        "R+bomb",
        "R:bomb:1:1",
        "#+jelly",
        "256",
        "jelly:x",
        "R:",
    ] {
        assert!(game.catalog().parse_token(wrong).is_err(), "{wrong}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn a_move_that_is_read_is_written_the_same(text in "(left|UP|zap|Z_9|9|é| |)(@|)(0,0|3,15|16,0|)(-1,1|-|){0,2}") {
        if let Ok(input) = text.parse::<Input>() {
            prop_assert_eq!(Input::parse_all(&input.to_string()), Ok(vec![input]));
        }
    }

    #[test]
    fn a_piece_that_is_read_is_written_the_same(text in "(R|g|\\?|bomb|crate|tile|gem|0|7|255|é)(:(bomb|crate|gem|0|1|2|))?(:(0|3))?") {
        let catalog = Toy::default().catalog();
        if let Ok(piece) = catalog.parse_piece(&text) {
            prop_assert_eq!(catalog.parse_piece(&catalog.piece_token(piece)), Ok(piece));
        }
    }
}
