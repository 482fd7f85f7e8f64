//! Scripts of statistics and achievements.

use std::collections::BTreeSet;

use gridfall_content::{
    AchievementScript, DEFAULT_THEME, Data, Diagnostic, Diagnostics, Level, LevelId, Mod, closest,
};
use gridfall_core::{Fault, Rng};
use gridfall_rules::{GameFacts, Tally};

/// Random moves in each sample game.
const MOVES: usize = 40;

/// What is wrong with the script of the last of `mods`, or without any, with the common one.
pub(super) fn faults(data: &Data, mods: &[Mod]) -> Diagnostics {
    let loaded = (mods.last()).map_or_else(|| data.common_achievements(), Mod::achievements);
    let script = match loaded {
        Some(Ok(script)) => script,
        Some(Err(fault)) => return fault.into(),
        None => return Diagnostics::default(),
    };
    let findings = script.declared.check();
    let errors = (findings.errors.into_iter())
        .chain(missing_sprites(&script, data, mods))
        .chain(faults_in_play(&script, data));
    let errors = errors.map(|fault| script.explain(&fault));
    let warnings = findings.warnings.iter().map(|it| script.explain(it));
    let warnings = warnings.chain(counting_nothing(&script, data));
    errors.chain(warnings.map(Diagnostic::warning)).collect()
}

fn missing_sprites(script: &AchievementScript, data: &Data, mods: &[Mod]) -> Vec<Fault> {
    let (sprites, it) = (
        data.assets_with(DEFAULT_THEME, mods).sprites,
        &script.declared,
    );
    let icons = it.statistics().iter().map(|it| (&it.icon, &it.place));
    let icons = icons.chain(it.achievements().iter().map(|it| (&it.icon, &it.place)));
    let (mut faults, mut seen) = (Vec::new(), BTreeSet::new());
    for (names, place) in icons {
        for name in names
            .iter()
            .filter(|&name| !sprites.contains_key(name) && seen.insert(name))
        {
            let near = closest(name, sprites.keys().map(String::as_str));
            let fault = Fault::new(place.clone(), format!("there is no art called `{name}`"));
            faults.push(fault.with_help(near.map(|near| format!("did you mean `{near}`?"))));
        }
    }
    faults
}

/// A misspelt `mode` or `pack` hides a statistic from the player.
fn counting_nothing(script: &AchievementScript, data: &Data) -> Vec<Diagnostic> {
    let (levels, statistics) = (data.level_kinds(), script.declared.statistics().iter());
    let idle = statistics
        .filter(|it| !script.is_stock() && !levels.iter().any(|(level, _)| it.counts(level)));
    idle.map(|it| {
        let message = format!("no level counts for `{}`, so it is not shown", it.key);
        let fault = Fault::new(it.place.clone(), message);
        script.explain(&fault.with_help("check its `mode`, `pack` and `daily`".to_owned()))
    })
    .collect()
}

/// Asks each `game` hook about a short game of the first level that it counts.
fn faults_in_play(script: &AchievementScript, data: &Data) -> Vec<Fault> {
    let statistics = script.declared.statistics().iter();
    let mut untried: Vec<_> = statistics.filter(|it| !it.is_of_levels).collect();
    let mut faults = Vec::new();
    for (kind, _) in data.level_kinds() {
        if !untried.iter().any(|it| it.counts(&kind)) {
            continue;
        }
        let level = data.level(&LevelId::Named(kind.id.clone()));
        if let Some(level) = level.ok().filter(|level| script.watches(level)) {
            untried.retain(|it| !it.counts(&kind));
            faults.extend(fault_in_game(script, &level));
        }
    }
    if let Some(owner) = script.declared.owner().filter(|_| !untried.is_empty()) {
        let level = data.level_for_mod(owner).ok();
        faults.extend(level.and_then(|level| fault_in_game(script, &level)));
    }
    faults
}

/// The level's own faults are reported elsewhere.
fn fault_in_game(script: &AchievementScript, level: &Level) -> Option<Fault> {
    let (mut game, kind) = (level.game(1).ok()?, level.kind());
    let (mut tally, mut dice) = (Tally::default(), Rng::new(1));
    for _ in 0..MOVES {
        let moves = game.state().legal_moves();
        let made = moves.get(dice.below(moves.len().max(1)))?;
        tally.add(&game.play(&made).ok()?, game.catalog());
        let facts = GameFacts {
            level: &kind,
            tally: &tally,
            stars: game.stars().ok()?,
            unaided: true,
        };
        if let (_, Some(fault)) = script.declared.measure_game(&mut game, facts) {
            return Some(fault);
        }
    }
    None
}
