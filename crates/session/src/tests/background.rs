//! Tasks and hints.

use std::sync::mpsc;

use gridfall_core::Status;

use super::*;
use crate::{HintSearch, Task};

#[test]
fn a_task_wakes_once_its_result_is_there_and_is_cancelled_by_a_drop() {
    let (woken, wakes) = mpsc::channel();
    let wake: Wake = Arc::new(move || woken.send(()).unwrap());
    let task = Task::spawn(&wake, |_| 42);
    wakes.recv().unwrap();
    assert_eq!((task.poll(), task.poll()), (Some(Ok(42)), None));

    let (stopped, stops) = mpsc::channel();
    drop(Task::spawn(&no_wake(), move |cancel| {
        eventually(|| cancel.is_set().then_some(()));
        stopped.send(())
    }));
    stops.recv().unwrap();
}

#[test]
fn following_the_advice_solves_a_puzzle_while_the_clock_runs() {
    let mut session = Workshop::with("mode = \"slide\"\nsize = [3, 3]").session();
    let mut adviser = HintSearch::new(no_wake());
    for _ in 0..200 {
        adviser.ask(&session);
        if !adviser.is_searching() {
            break;
        }
        session.tick(Duration::from_millis(16)).unwrap();
        let made = eventually(|| adviser.poll(&session)).unwrap();
        session.auto_play(&made).unwrap();
    }
    assert_eq!(session.state().status(), Status::Won);
}

#[test]
fn advice_for_an_earlier_position_is_never_given() {
    let mut session = Workshop::with(LONG).session();
    let mut adviser = HintSearch::new(no_wake());
    adviser.ask(&session);
    play(&mut session, 1);
    assert_eq!(adviser.poll(&session), None);
    assert!(!adviser.is_searching());
    adviser.ask(&session);
    let made = eventually(|| adviser.poll(&session)).unwrap();
    session.play(&made).unwrap();
}

#[test]
fn a_task_that_panics_wakes_and_gives_a_fault() {
    let (woken, wakes) = mpsc::channel();
    let wake: Wake = Arc::new(move || woken.send(()).unwrap());
    let task = Task::<()>::spawn(&wake, |_| panic!("on purpose"));
    wakes.recv().unwrap();
    let fault = task.poll().unwrap().unwrap_err();
    assert!(fault.message.ends_with("crashed: on purpose"), "{fault}");
}
