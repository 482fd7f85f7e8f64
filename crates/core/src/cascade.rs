//! The cascade: waves and falls in turn, until the board rests.

use crate::{Cause, CellSet, Event, Fault, Match, Mechanic, Rules, Table};

/// After this many waves chance is taken to be the cause, as on a large board of two colours,
/// and the gems are recoloured so that no match stands, unless the rules are placing them.
const RECOLOR_AFTER: u32 = 100;
/// Only rules can keep a cascade going this long, and that is a fault.
const MAX_WAVES: u32 = 200;

impl Table {
    /// Runs waves until there is no match, no hit waiting and nothing left to fall.
    pub(crate) fn settle(
        &mut self,
        mechanic: &dyn Mechanic,
        rules: &mut dyn Rules,
    ) -> Result<(), Fault> {
        let mut found = std::mem::take(&mut self.matches);
        let settled = self.cascade(mechanic, rules, &mut found);
        self.matches = found;
        settled
    }

    fn cascade(
        &mut self,
        mechanic: &dyn Mechanic,
        rules: &mut dyn Rules,
        found: &mut Vec<Match>,
    ) -> Result<(), Fault> {
        let finds_matches = mechanic.finds_matches();
        found.clear();
        for round in 0..MAX_WAVES {
            if !self.pairs.is_empty() {
                self.combine_waiting_pairs(rules)?;
            }
            let mut matched = CellSet::EMPTY;
            if finds_matches {
                if round >= RECOLOR_AFTER && !self.turn.rules_chose_pieces {
                    self.recolor_without_matches(self.board().colored());
                }
                matched = self.spec.find_matches(self.board(), found);
            }
            if self.spec.features.exits {
                let leaving = self.board().of_kinds(&self.spec.kinds.exiting) & self.exits();
                if !leaving.is_empty() {
                    self.hits.insert(0, (leaving, Cause::Exit));
                }
            }
            let mut wave = None;
            if !(found.is_empty() && self.hits.is_empty()) {
                wave = Some(self.run_wave(rules, found, matched)?);
            } else if !self.turn.needs_falling {
                let Some(renewal) = self.turn.renewal.take() else {
                    return Ok(());
                };
                self.make_new(renewal, mechanic, rules)?;
            }
            self.turn.needs_falling = false;
            mechanic.fall(self, rules)?;
            if self.spec.features.answers.after_wave
                && let Some(wave) = wave
            {
                rules.after_wave(self, &wave)?;
            }
        }
        let fault = Fault::new(
            rules.culprit(),
            format!("the board has not come to rest after {MAX_WAVES} waves"),
        );
        Err(fault.with_help(
            "make sure that this does not make a new match or blast in every wave".to_owned(),
        ))
    }

    /// Asks the rules how each goal stands.
    #[inline]
    pub(crate) fn update_goals(&mut self, rules: &mut dyn Rules) -> Result<(), Fault> {
        let mut changed = false;
        for index in 0..self.state.goals.len() {
            let progress = rules.goal(self, index)?;
            changed |= std::mem::replace(&mut self.state.goals[index], progress) != progress;
        }
        if self.events.is_some() {
            let shown = self.shown_goals.take();
            if shown.map_or(changed, |shown| shown != self.state.goals) {
                let progress = self.state.goals.clone();
                self.emit(|| Event::Goals { progress });
            }
        }
        Ok(())
    }

    /// Asks the rules something whose answer is only shown. Bots skip such questions, so neither
    /// their cost nor a fault in them may touch the move.
    pub(crate) fn ask_for_show<T>(
        &mut self,
        rules: &mut dyn Rules,
        ask: impl FnOnce(&mut Self, &mut dyn Rules) -> Result<T, Fault>,
    ) -> Option<T> {
        rules.begin_show();
        let answer = ask(self, rules);
        rules.end_show(answer.as_ref().err());
        answer.ok()
    }

    /// Lets the HUD follow the goals from wave to wave. They are judged once the board rests.
    pub(crate) fn show_goals(&mut self, rules: &mut dyn Rules) {
        let shown = self
            .shown_goals
            .take()
            .unwrap_or_else(|| self.state.goals.clone());
        let mut progress = shown.clone();
        for (index, goal) in progress.iter_mut().enumerate() {
            let asked = self.ask_for_show(rules, |table, rules| rules.goal(table, index));
            *goal = asked.unwrap_or(*goal);
        }
        if progress != shown {
            self.emit(|| Event::Goals {
                progress: progress.clone(),
            });
        }
        self.shown_goals = Some(progress);
    }
}
