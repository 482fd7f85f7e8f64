//! Keeps up with what the rules only show: the actions on offer, ghosts, and the faults in them.

use gridfall_content::Diagnostics;
use gridfall_core::{Event, Fault, Move, Place};
use gridfall_sdl::{Cue, Notice};

use super::Play;
use crate::shared::{FaultSource, Shared};

/// What the rules have been asked since they were loaded, so that they are not asked again.
#[derive(Default)]
pub(super) struct Asked {
    /// The revision that the actions on offer are from.
    offers: Option<u64>,
    /// The revision and the move that the ghosts are for.
    ghosts: Option<(u64, Move)>,
    /// A ghost failed after this revision. It may have run for a second, so no other is asked for
    /// until a move is made.
    ghosts_failed: Option<u64>,
    faults: Diagnostics,
    /// Where each of those lies.
    places: Vec<Place>,
    /// How many of them have been reported, once any number has.
    reported: Option<usize>,
}

impl Asked {
    /// For when the view has started afresh.
    pub(super) fn forget_answers(&mut self) {
        (self.offers, self.ghosts) = (None, None);
    }
}

impl Play {
    /// Asks for the actions on offer once the board is at rest, and for the ghosts of the move that
    /// the player points at, or else of a hinted action with a target.
    pub(super) fn follow_rules(&mut self) {
        let revision = self.session.revision();
        if self.asked.offers != Some(revision) {
            if self.view.is_busy() {
                self.offers.close_cards();
            } else {
                self.asked.offers = Some(revision);
                let (views, faults) = self.session.action_views();
                let catalog = self.session.game().catalog();
                let is_usable = |action| {
                    views
                        .iter()
                        .any(|view| view.is_legal && catalog.actions[view.index] == action)
                };
                if self
                    .view
                    .armed()
                    .cloned()
                    .is_some_and(|armed| !is_usable(armed))
                {
                    self.view.arm(None);
                }
                self.offers.set(views, catalog);
                self.note_faults(&faults);
            }
        }
        self.follow_aim();
    }

    fn follow_aim(&mut self) {
        let since = Some(self.session.revision_before_ticks());
        let hinted = self.view.hint().filter(|made| {
            made.action().is_some() && !made.cells().is_empty() && !self.view.is_busy()
        });
        let aimed = self
            .view
            .aimed_move()
            .or(hinted)
            .filter(|_| self.asked.ghosts_failed != since && !self.is_replay());
        let aimed = aimed.map(|made| (self.session.revision(), made.clone()));
        if aimed == self.asked.ghosts {
            return;
        }
        let ghosts = aimed
            .as_ref()
            .map_or(Ok(Vec::new()), |(_, made)| self.session.ghosts(made));
        let ghosts = ghosts.unwrap_or_else(|fault| {
            self.asked.ghosts_failed = since;
            self.note_faults(&[fault]);
            Vec::new()
        });
        self.view.set_ghosts(ghosts);
        self.asked.ghosts = aimed;
    }

    /// Notes the faults of the scenes among `events`, which may flash by between two frames.
    pub(super) fn note_scene_faults(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Scene(scene) = event {
                self.note_faults(&scene.faults);
            }
        }
    }

    /// Shows and prints the faults in what is shown: the first at each place, until a reload.
    pub(super) fn report_shown_faults(&mut self, shared: &mut Shared) {
        self.note_faults(&self.view.scene().faults.clone());
        let count = Some(self.asked.places.len());
        if std::mem::replace(&mut self.asked.reported, count) != count {
            shared.set_faults(FaultSource::Shown, self.asked.faults.clone());
        }
    }

    fn note_faults(&mut self, faults: &[Fault]) {
        for fault in faults {
            if !self.asked.places.contains(fault.place()) {
                self.asked.places.push(fault.place().clone());
                self.asked.faults.push(self.session.level().explain(fault));
            }
        }
    }

    /// Gives the call-outs and sounds of the rules' `start`, if the game has just been dealt.
    pub(super) fn open(&mut self, shared: &mut Shared) {
        if !self.session.is_at_deal() || self.session.state().elapsed() > 0 {
            return;
        }
        let events = self.session.game().opening_events();
        self.announce(&events, shared);
    }

    /// Gives the call-outs and sounds among `events`, which are not played back.
    pub(super) fn announce(&mut self, events: &[Event], shared: &mut Shared) {
        for event in events {
            match event {
                Event::Said { text } => self.take_notice(Notice::Said(text.to_string()), shared),
                Event::Sound { name } => shared.cues.push(Cue::new(&**name)),
                _ => {}
            }
        }
    }
}
