//! Exact cases of match-3.

use gridfall_core::{Color, Ending, Event, MoveError, Status};

use crate::support::*;

const THREE: &str = "R R G B / B Y R G / Y B B P / B Y Y P";

#[test]
fn a_failed_swap_costs_nothing_and_says_why() {
    let mut game = start(&still("R R G . / B Y R G / Y B+lock B P / B # Y P"));
    let before = game.state().clone();
    for (made, why) in [
        ("0,0-0,1", "no match"),
        ("2,0-3,0", "empty cell"),
        ("1,2-0,2", "cannot move"),
        ("0,3-1,3", "not on the board"),
        ("3,3-4,3", "not on the board"),
        ("0,0-1,1", "neighbouring"),
        ("0,0", "neighbouring"),
    ] {
        let refusal = game.play(&made.parse().unwrap()).unwrap_err().to_string();
        assert!(refusal.contains(why), "{made}: {refusal}");
        assert!(*game.state() == before);
    }
}

#[test]
fn a_win_on_the_last_move_is_a_win() {
    let mut setup = still(THREE);
    setup.moves = Some(1);
    for (target, status, ending) in [
        (Some(3), Status::Won, Ending::Goals),
        (Some(4), Status::Lost, Ending::OutOfMoves),
        (None, Status::Finished, Ending::OutOfMoves),
    ] {
        let mut game = try_start(
            &setup,
            Toy {
                target,
                ..Toy::default()
            },
            1,
        )
        .unwrap();
        assert_eq!(
            play(&mut game, "2,0-2,1").last(),
            Some(&Event::Ended { status })
        );
        assert_eq!(
            (game.state().ending(), game.state().moves_left()),
            (Some(&ending), Some(0))
        );
        assert_eq!(game.play(&"0,2-0,3".parse().unwrap()), Err(MoveError::Over));
    }
}

#[test]
fn time_is_an_input() {
    let mut setup = still(THREE);
    setup.time = Some(2);
    let mut game = try_start(
        &setup,
        Toy {
            target: Some(99),
            ..Toy::default()
        },
        1,
    )
    .unwrap();
    assert_eq!(
        (game.wait(1999).unwrap(), game.state().time_left()),
        (Vec::new(), Some(1))
    );
    assert_eq!(
        game.wait(500).unwrap(),
        [Event::Ended {
            status: Status::Lost
        }]
    );
    assert_eq!(
        (game.state().elapsed(), game.state().ending()),
        (2000, Some(&Ending::OutOfTime))
    );
}

#[test]
fn runs_that_only_touch_are_separate_matches() {
    let mut game = start(&still("R R G R G G / B Y B Y B Y"));
    let events = play(&mut game, "2,0-3,0");
    assert_eq!(
        events
            .iter()
            .filter(|event| matches!(event, Event::Matched { .. }))
            .count(),
        2
    );
    assert_eq!(board(&game), ". . . . . . / B Y B Y B Y");
}

#[test]
fn a_square_matches_only_where_it_is_declared() {
    let setup = still("R R B / R G R / B Y G");
    assert!(start(&setup).check(&"2,1-1,1".parse().unwrap()).is_err());
    let mut game = try_start(
        &setup,
        Toy {
            squares: true,
            ..Toy::default()
        },
        1,
    )
    .unwrap();
    play(&mut game, "2,1-1,1");
    assert_eq!(board(&game), ". . B / . R:bomb G / B Y G");
}

#[test]
fn a_lock_takes_the_hit_and_the_special_moves_aside() {
    let mut game = start(&still(
        "R R+lock G R+jelly:2 / B Y R+jelly G / crate:2 B B P",
    ));
    play(&mut game, "2,1-2,0");
    assert_eq!(
        board(&game),
        ". R R:bomb .+jelly / B Y G+jelly G / crate:2 B B P"
    );
    assert_eq!(
        (
            game.state().score(),
            game.state().collected_color(Color::Red)
        ),
        (3, 3)
    );
}

#[test]
fn a_gem_with_hit_points_outlasts_a_match() {
    let mut game = start(&still("R:2 R G / B Y R"));
    play(&mut game, "2,1-2,0");
    assert_eq!(board(&game), "R . . / B Y G");
}

#[test]
fn a_crate_is_hit_once_a_wave() {
    // The lower crate is both next to the match and inside the blast.
    let mut game = start(&still("R crate / R crate:3 / B R:bomb"));
    play(&mut game, "1,2-0,2");
    assert_eq!(board(&game), ". . / . crate:2 / . .");
    assert_eq!(
        game.state()
            .collected_pieces(game.catalog().find_piece("crate").unwrap()),
        1
    );
}

#[test]
fn a_dead_board_is_shuffled_for_free_with_its_pieces() {
    let dead = "R G B Y / B Y R G / R G B Y / B Y R:bomb G+lock";
    assert_eq!(start(&still(dead)).state().ending(), Some(&Ending::NoMoves));
    let game = start(&level("swap", dead));
    let sorted = |text: &str| {
        let mut tokens: Vec<_> = text.split(' ').map(str::to_owned).collect();
        tokens.sort();
        tokens
    };
    assert_eq!(sorted(&board(&game)), sorted(dead));
    assert!(board(&game).ends_with("G+lock"));
    assert_eq!(
        (
            game.state().status(),
            game.state().shuffles(),
            game.state().moves_used()
        ),
        (Status::Playing, 1, 0)
    );
}

#[test]
fn a_board_that_no_shuffle_helps_ends() {
    let game = start(&level("swap", "R G B / Y P R"));
    assert_eq!(
        (board(&game).as_str(), game.state().status()),
        ("R G B / Y P R", Status::Finished)
    );
    assert_eq!(game.state().legal_moves().get(0), None);
}

#[test]
fn a_board_that_is_called_beyond_shuffling_has_no_move_in_any_order() {
    let tokens = [
        ".", ".", "crate", "crate", "R", "R", "G", "B", "R:bomb", "R+lock",
    ];
    let (mut rng, mut beyond) = (gridfall_core::Rng::new(3), 0);
    for _ in 0..300 {
        let row = |_| [(); 4].map(|()| tokens[rng.below(tokens.len())]).join(" ");
        let setup = still(&[(); 3].map(row).join(" / "));
        let stock = gridfall_core::Mechanics::stock();
        let Ok(mut game) = gridfall_core::Game::new(&setup, Box::new(Toy::default()), &stock, 0)
        else {
            continue;
        };
        if !game.mechanic().is_beyond_shuffling(game.table()) {
            continue;
        }
        beyond += 1;
        let cells: Vec<_> = (game.movable() & game.state().board().colored())
            .iter()
            .collect();
        let (mut board, mut places) = (game.state().board().clone(), cells.clone());
        for _ in 0..50 {
            rng.shuffle(&mut places);
            board.rearrange(
                &cells
                    .iter()
                    .copied()
                    .zip(places.clone())
                    .collect::<Vec<_>>(),
            );
            game.set_board(&board).unwrap();
            let mut swaps = gridfall_core::Moves::default();
            game.table().list_swaps(&mut swaps);
            assert!(swaps.is_empty(), "{game:?}");
        }
    }
    assert!((30..270).contains(&beyond), "{beyond}");
}

#[test]
fn a_position_carries_over_by_name_to_other_rules_and_limits() {
    struct Bare;
    impl gridfall_core::Rules for Bare {
        fn fork(&self) -> Box<dyn gridfall_core::Rules> {
            Box::new(Self)
        }
    }
    let mut setup = still("R R G B / B Y R G:bomb / Y B B P+jelly / B Y Y P");
    setup.moves = Some(1);
    let mut game = start(&setup);
    play(&mut game, "2,0-2,1");
    let mut setup = still(THREE);
    setup.moves = Some(5);
    let mut other = gridfall_core::Game::new(
        &setup,
        Box::new(Bare),
        &gridfall_core::Mechanics::stock(),
        9,
    )
    .unwrap();
    assert_eq!(
        other.resume(&game.snapshot()).unwrap(),
        ["G:bomb:1", "jelly:1"]
    );
    assert_eq!(board(&other), ". . . B / B Y G G / Y B B P / B Y Y P");
    assert_eq!(
        (
            other.state().score(),
            other.state().moves_left(),
            other.state().status(),
            other.seed()
        ),
        (3, Some(4), Status::Playing, 1)
    );
    let mut narrow = start(&still("R G / G R"));
    assert!(narrow.resume(&game.snapshot()).is_err());
    assert_eq!(board(&narrow), "R G / G R");
}
