//! What a mod's tests call to try its statistics and achievements.

use gridfall_core::{Fault, Status};

use super::{Api, testing::with_test_game};
use crate::{
    Achievements, GameFacts, LevelFacts, LevelKind, Statistic,
    achievements::game_argument,
    errors::{unknown, unplaced_fault},
    sandbox::budget::Budget,
    testing::TestGame,
};

fn script<'a>(test: &TestGame<'a>) -> Result<&'a Achievements, Fault> {
    test.achievements.ok_or_else(|| {
        unplaced_fault("this mod has no achievements script")
            .with_help("name it in mod.toml, as `achievements`".to_owned())
    })
}

fn name_in(key: &str) -> &str {
    key.rsplit('/').next().unwrap_or(key)
}

/// The statistic of a player who has played only the test's game, as a level of its pack.
fn value(test: &mut TestGame, statistic: &Statistic) -> Result<i64, Fault> {
    let (script, tally) = (script(test)?, test.tally.clone());
    let game = test.game_mut()?;
    let level = LevelKind {
        id: format!("{}/test", statistic.pack.as_deref().unwrap_or("tests")),
        mode: game.setup().mode.clone(),
        daily: statistic.daily,
    };
    if !statistic.counts(&level) {
        return Ok(0);
    }
    let (stars, unaided) = (game.stars()?, game.boosters_used() == 0);
    if statistic.is_of_levels {
        let facts = LevelFacts {
            won: game.state().status() == Status::Won,
            stars,
            unaided_stars: if unaided { stars } else { 0 },
            score: game.state().score(),
            days: level.daily.into(),
            streak: level.daily.into(),
            level,
        };
        return script.call_for_level(statistic, &facts);
    }
    let facts = GameFacts {
        level: &level,
        tally: &tally,
        stars,
        unaided,
    };
    let argument = game_argument(game, facts);
    game.try_out(|table, _| script.call(statistic, Some(table), &argument, &mut Budget::default()))
}

fn counted(test: &mut TestGame, name: &str) -> Result<i64, Fault> {
    let script = script(test)?;
    let (all, key) = (script.statistics(), script.key(name));
    match all.iter().find(|it| it.key == key) {
        Some(statistic) => value(test, statistic),
        None => Err(unknown(
            "statistic",
            name,
            all.iter().map(|it| name_in(&it.key)),
        )),
    }
}

fn is_earned(test: &mut TestGame, name: &str) -> Result<bool, Fault> {
    let script = script(test)?;
    let (all, key) = (script.achievements(), script.key(name));
    match all.iter().find(|it| it.key == key) {
        Some(it) => Ok(value(test, &script.statistics()[it.statistic])? >= it.at),
        None => Err(unknown(
            "achievement",
            name,
            all.iter().map(|it| name_in(&it.key)),
        )),
    }
}

pub(super) fn register(api: &mut Api) {
    api.add(
        "statistic_value(name: string) -> int",
        "One of the mod's statistics, for a player who has played only this game.",
        |name: &str| with_test_game(|test| counted(test, name)),
    );
    api.add(
        "has_achievement(name: string) -> bool",
        "Whether that player has earned one of the mod's achievements.",
        |name: &str| with_test_game(|test| is_earned(test, name)),
    );
}
