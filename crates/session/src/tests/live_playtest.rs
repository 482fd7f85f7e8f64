//! The live playtest, and the rates of a list of levels.

use gridfall_solve::{Bot, Monitor, Playtest, WinRate};

use super::*;
use crate::{Difficulty, LevelRate, LevelRates, LivePlaytest, Subject};

/// A random bot wins some games of it, and soon.
fn level(moves: u32) -> String {
    format!(
        "rules = ['classic', 'plain']\nsize = [5, 5]\nmoves = {moves}\n\
         goals = [{{ kind = 'collect', color = 'red', count = 4 }}]"
    )
}

fn subject(workshop: &Workshop, text: &str) -> Subject {
    workshop.level(text);
    Subject::of_session(&workshop.session())
}

fn read(live: &mut LivePlaytest, done: impl Fn(&Difficulty) -> bool) -> Difficulty {
    eventually(|| {
        live.poll();
        let reading = live.reading().filter(|_| live.is_current())?;
        Some(reading.clone().unwrap()).filter(&done)
    })
}

fn rate_of(workshop: &Workshop, playtest: Playtest) -> WinRate {
    let stats = playtest.run(workshop.session().game(), &Monitor::default());
    stats.unwrap().rate
}

fn random_live() -> LivePlaytest {
    let mut live = LivePlaytest::new(no_wake());
    live.set_bot(Bot::Random);
    live
}

#[test]
fn before_and_after_are_the_playtests_of_the_same_seeds() {
    let (workshop, mut live) = (Workshop::with(""), random_live());
    live.measure(subject(&workshop, &level(2)));
    assert_eq!(read(&mut live, |it| it.now.is_close()).before, None);
    // The first level is left part of the way, so that its other games must be played later.
    live.outdate();
    assert!(!live.is_running() && !live.is_current());
    let first = rate_of(&workshop, Playtest::new(Bot::Random));
    live.measure(subject(&workshop, &level(4)));
    assert!(!live.is_current() && live.typical_loss().is_none());
    let reading = read(&mut live, |it| {
        assert_eq!(it.before.unwrap().rate.games, it.now.rate.games);
        it.now.rate.games == 1000
    });
    let second = rate_of(&workshop, Playtest::new(Bot::Random));
    assert!(first.wins > 0 && second.differs_from(first));
    assert_eq!(
        (reading.before.unwrap().rate, reading.now.rate),
        (first, second)
    );

    let (stats, _) = read(&mut live, |it| {
        it.details.as_ref().is_some_and(|it| it.1.games == 1000)
    })
    .details
    .unwrap();
    assert_eq!(stats.limit_for(first.share(), 1), Some((2, first)));
    assert_eq!(stats.limit_for(first.share(), 4), Some((4, second)));
    let (longer, promised) = stats.limit_for(0.9, 1).unwrap();
    let loss = live.typical_loss().unwrap().to_replay().unwrap();
    assert_eq!(
        (
            loss.status(),
            verify(&workshop.data(), &loss).unwrap().mismatch
        ),
        (Status::Lost, None)
    );

    // A new name is no new level.
    live.measure(subject(&workshop, &format!("name = 'New'\n{}", level(4))));
    assert!(live.is_current());
    workshop.level(&level(longer));
    assert!(longer > 4);
    assert_eq!(rate_of(&workshop, Playtest::new(Bot::Random)), promised);
}

#[test]
fn a_fault_is_reported_and_a_mended_script_is_measured() {
    let (workshop, mut live) = (Workshop::with(""), random_live());
    workshop.script("fn score(wave) { throw \"broken\" }");
    live.measure(subject(&workshop, &level(2)));
    let fault = eventually(|| {
        live.poll();
        live.reading()?.clone().err()
    });
    assert!(fault.message.contains("broken") && !live.is_running());
    workshop.script("fn score(wave) { 1 }");
    live.measure(subject(&workshop, &level(2)));
    assert_eq!(read(&mut live, |_| true).before, None);
}

#[test]
fn each_level_of_a_list_gets_its_rate_and_follows_its_file() {
    let workshop = Workshop::with(&level(1));
    workshop.write("levels/free.toml", "moves = 3");
    workshop.write("levels/broken.toml", "moves = 'many'");
    let mut rates = LevelRates::new(no_wake());
    let mut measure = || {
        let levels = ["a", "free", "broken"].map(named);
        rates.measure(&workshop.data(), levels.to_vec());
        eventually(|| (!rates.is_running()).then_some(()));
        levels.map(|level| rates.get(&level).unwrap())
    };
    let won = |rate: WinRate| LevelRate::Won {
        share: rate.share(),
        interval: rate.interval(),
    };
    for moves in [1, 2] {
        workshop.level(&level(moves));
        let playtest = Playtest {
            games: 200,
            ..Playtest::new(Bot::Greedy)
        };
        let expected = won(rate_of(&workshop, playtest));
        assert_eq!(measure(), [expected, LevelRate::NoGoals, LevelRate::Faulty]);
    }
}
