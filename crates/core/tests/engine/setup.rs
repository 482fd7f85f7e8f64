//! Faulty levels are refused, with all of their faults.

use gridfall_core::{Cell, Place, Setup};

use crate::support::*;

fn faults(setup: &Setup) -> Vec<(Place, String)> {
    try_start(setup, Toy::default(), 1)
        .unwrap_err()
        .iter()
        .map(|fault| (fault.place().clone(), fault.to_string()))
        .collect()
}

#[test]
fn one_pass_reports_every_fault() {
    let mut setup = level("swap", "R G B / R G / R Q bmob");
    (setup.colors, setup.moves, setup.size) = (Some(9), Some(0), Some((3, 4)));
    setup.spawners = Some(vec![Cell::new(5, 5)]);
    let found = faults(&setup);
    let places: Vec<_> = found.iter().map(|(place, _)| place.clone()).collect();
    let (key, cell) = (Place::Key, |x| Place::Cell(Cell::new(x, 2)));
    assert_eq!(
        places,
        [
            key("colors"),
            key("moves"),
            Place::Row(1),
            key("size"),
            cell(1),
            cell(2),
            key("spawners")
        ]
    );
    assert!(found[5].1.contains("did you mean `bomb`?"));
}

#[test]
fn a_written_match_names_its_cells() {
    let found = faults(&level("swap", "? ? ? / G G G / ? ? ?"));
    assert!(found[0].0 == Place::Cell(Cell::new(0, 1)) && found[0].1.contains("0,1 1,1 2,1"));
}

#[test]
fn impossible_shapes_and_modes() {
    assert!(faults(&sized("swap", 17, 8))[0].1.contains("17 by 8"));
    assert!(faults(&level("swap", "R G B"))[0].1.contains("3 by 1"));
    assert!(
        faults(&level("swap", "# # / # #"))[0]
            .1
            .contains("no cells")
    );
    assert!(
        faults(&sized("colapse", 8, 8))[0]
            .1
            .contains("did you mean `collapse`?")
    );
}

#[test]
fn portals_cannot_loop_or_share_an_end() {
    let mut setup = sized("swap", 5, 5);
    setup.portals = vec![(Cell::new(1, 4), Cell::new(1, 0))];
    assert!(faults(&setup)[0].1.contains("loop"));
    setup.portals = vec![
        (Cell::new(0, 4), Cell::new(2, 0)),
        (Cell::new(1, 4), Cell::new(2, 0)),
    ];
    assert!(faults(&setup)[0].1.contains("shares an end"));
}

#[test]
fn another_fault_does_not_hide_a_faulty_board() {
    let says = |setup: &Setup, words: &str| faults(setup).iter().any(|f| f.1.contains(words));
    let mut setup = level("swap", "? ? ? / B B B / ? ? ?");
    setup.exits = Some(vec![Cell::new(7, 7)]);
    assert!(says(&setup, "`exits` names 7,7") && says(&setup, "starts with a match"));
    let setup = level("swap", "? bmob ? / B B B / ? ? ?");
    assert!(says(&setup, "`bmob`") && says(&setup, "starts with a match"));
    let mut setup = level("slide", "2 1 / 3 .");
    setup.moves = Some(0);
    assert!(says(&setup, "at least 1") && says(&setup, "cannot be solved"));
}

#[test]
fn a_piece_is_cut_off_from_the_exits_only_if_no_step_leads_to_one() {
    let cut_off = |board: &str, portals: &[(Cell, Cell)]| {
        let mut setup = level("swap", board);
        setup.exits = Some(vec![Cell::new(0, 2)]);
        setup.portals = portals.to_vec();
        let game = try_start(&setup, Toy::default(), 1).unwrap();
        game.table().cut_off_from_exits().len()
    };
    let parted = |by: &str| format!("? ? ? {by} acorn / ? ? ? {by} ? / ? ? ? {by} ?");
    assert_eq!(cut_off(&parted("#"), &[]), 1);
    assert_eq!(cut_off(&parted("stone"), &[]), 1);
    assert_eq!(cut_off(&parted("crate"), &[]), 0);
    assert_eq!(
        cut_off(&parted("#"), &[(Cell::new(4, 2), Cell::new(1, 0))]),
        0
    );
}
