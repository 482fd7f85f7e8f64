//! The player's statistics and achievements, kept up with the files and the records.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridfall_content::{AchievementScript, Data, Diagnostic, Diagnostics, LevelId};
use gridfall_rules::{Achievement, LevelFacts, LevelKind, Statistic};
use gridfall_store::{Record, Store, Wake};

use crate::Task;

/// What the files declare.
#[derive(Debug, Default)]
struct Declared {
    scripts: Vec<AchievementScript>,
    /// By id, each with whether it has a picture.
    levels: BTreeMap<LevelId, (LevelKind, bool)>,
    faults: Diagnostics,
}

impl Declared {
    fn read(data: &Data) -> Self {
        let (scripts, faults) = data.achievement_scripts();
        let levels = data.level_kinds().into_iter();
        let by_id = |level: (LevelKind, bool)| (LevelId::Named(level.0.id.clone()), level);
        Self {
            scripts,
            levels: levels.map(by_id).collect(),
            faults,
        }
    }
}

/// A level's record, its days and its longest streak.
type Played = (LevelId, Record, usize, usize);

#[derive(Debug, Default)]
struct Measured {
    declared: Arc<Declared>,
    /// The statistics that are worked out from records.
    values: BTreeMap<String, i64>,
    faults: Diagnostics,
}

impl Measured {
    fn of(declared: Arc<Declared>, played: Vec<Played>, data: &Data) -> Self {
        let facts = |(id, record, days, streak): Played| {
            let level = match declared.levels.get(&id) {
                Some((kind, _)) => kind.clone(),
                None => data.level(&id).ok()?.kind(),
            };
            Some(LevelFacts {
                level,
                // Auto-play sets no time.
                won: record.best_time_ms.is_some(),
                stars: record.stars,
                unaided_stars: record.unaided.map_or(0, |it| it.stars),
                score: record.best_score.unwrap_or_default(),
                days,
                streak,
            })
        };
        let levels: Vec<_> = played.into_iter().filter_map(facts).collect();
        let (mut values, mut faults) = (BTreeMap::new(), declared.faults.clone());
        for script in &declared.scripts {
            let (found, fault) = script.declared.measure_levels(&levels);
            values.extend(found.into_iter().map(|(it, value)| (it.key.clone(), value)));
            faults.extend(fault.map(|fault| script.explain(&fault)));
        }
        Self {
            declared,
            values,
            faults,
        }
    }
}

/// The achievements scripts, and how far the player has come with each. Another thread reads and
/// measures them, so at first there are none.
#[derive(Default)]
pub struct AchievementTracker {
    measured: Measured,
    /// The files, and the version of the records, that were last measured.
    seen: Option<(Data, u64)>,
    task: Option<Task<Measured>>,
}

impl AchievementTracker {
    /// Measures again if the files or the records have changed. When that is done, it gives the
    /// scripts' faults.
    pub fn follow(&mut self, data: &Data, store: &Store, wake: &Wake) -> Option<Diagnostics> {
        let done = self.task.as_ref().and_then(Task::poll);
        self.task.take_if(|_| done.is_some());
        let faults = done.map(|done| self.take(done));
        let version = store.records_version();
        let seen = self.seen.as_ref().filter(|it| it.0.is_same_snapshot(data));
        if self.task.is_none() && seen.is_none_or(|it| it.1 != version) {
            let known = seen.map(|_| Arc::clone(&self.measured.declared));
            let played = store.records().map(|(id, record)| {
                let days = store.days(id);
                (
                    id.clone(),
                    record.clone(),
                    days.0.len(),
                    days.longest_streak(),
                )
            });
            let (played, data) = (played.collect(), data.clone());
            self.seen = Some((data.clone(), version));
            self.task = Some(Task::spawn(wake, move |_| {
                let declared = known.unwrap_or_else(|| Declared::read(&data).into());
                Measured::of(declared, played, &data)
            }));
        }
        faults
    }

    fn take(&mut self, done: Result<Measured, Diagnostic>) -> Diagnostics {
        done.map_or_else(Into::into, |measured| {
            self.measured = measured;
            self.measured.faults.clone()
        })
    }

    pub fn is_working(&self) -> bool {
        self.task.is_some()
    }

    pub fn scripts(&self) -> &[AchievementScript] {
        &self.measured.declared.scripts
    }

    /// Whether `level` is dealt anew each day.
    pub fn is_daily(&self, level: &LevelId) -> bool {
        (self.measured.declared.levels.get(level)).is_some_and(|(kind, _)| kind.daily)
    }

    pub fn has_picture(&self, level: &LevelId) -> bool {
        (self.measured.declared.levels.get(level)).is_some_and(|&(_, has)| has)
    }

    /// Whether there is a level that `statistic` counts. A game that stands alone lacks most.
    pub fn is_in_reach(&self, statistic: &Statistic) -> bool {
        let mut levels = self.measured.declared.levels.values();
        levels.any(|(kind, _)| statistic.counts(kind))
    }

    pub fn value(&self, statistic: &Statistic, store: &Store) -> i64 {
        match statistic.is_of_levels {
            true => (self.measured.values.get(&statistic.key)).map_or(0, |&value| value),
            false => store.statistic(&statistic.key),
        }
    }

    /// Stores the achievements that have been reached since the last call, and gives them.
    pub fn award(&self, store: &mut Store) -> Vec<&Achievement> {
        let mut earned = Vec::new();
        for script in self.scripts().iter().map(|it| &it.declared) {
            for it in script.achievements() {
                let value = self.value(&script.statistics()[it.statistic], store);
                if value >= it.at && store.achievement(&it.key).is_none() {
                    store.earn(&it.key);
                    earned.push(it);
                }
            }
        }
        earned
    }
}
