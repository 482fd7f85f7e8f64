//! Plays moves back: runs each one's timeline, and keeps the board and numbers as far as it has got.

use std::collections::VecDeque;
use std::sync::Arc;

use gridfall_core::{BoardData, Cell, Event, Game, Gesture, Ghost, Scene, State, Status};

use super::effects::RunningEffects;
use super::layout::cell_center;
use super::tiles::Tiles;
use super::timeline::{Pose, Timeline, TimelineEntry};
use super::timeline_builder::{StartingPosition, TimelineBuilder};
use super::{Notice, Shown, ViewOptions};
use crate::audio::Cue;
use crate::geometry::Vec2;

/// When the last tile of a completed picture has filled in and the shine has passed.
const REVEAL_SECONDS: f32 = 1.3;

/// What the playback must know of the view around it.
#[derive(Clone, Copy)]
pub(super) struct PlaybackSettings<'a> {
    pub(super) options: &'a ViewOptions,
    pub(super) tiles: &'a Tiles,
}

pub(super) struct Playback {
    /// The pieces as the timeline began, and the layers as they show now.
    data: BoardData,
    gesture: Gesture,
    shown: Shown,
    timeline: Timeline,
    /// The timeline is the deal, which a move cuts short with every piece in its place.
    dealing: bool,
    /// The position once the timeline has run.
    after: Option<State>,
    /// The moves still to be played, each with the position after it.
    waiting: VecDeque<(Vec<Event>, State)>,
    step_allowed: bool,
    /// The seconds since the picture was completed.
    revealed: Option<f32>,
    pub(super) scene: Arc<Scene>,
    /// What the move under the cursor would do.
    pub(super) cursor_ghosts: Vec<Ghost>,
    pub(super) widget_spots: Vec<(Arc<str>, Vec2)>,
    pub(super) effects: RunningEffects,
    pub(super) notices: Vec<Notice>,
}

impl Playback {
    /// It has no pieces until [`show`](Self::show).
    pub(super) fn new(game: &Game) -> Self {
        Self {
            data: BoardData::of_game(game),
            gesture: game.gesture(),
            shown: Shown::default(),
            timeline: Timeline::default(),
            dealing: false,
            after: None,
            waiting: VecDeque::new(),
            step_allowed: false,
            revealed: None,
            scene: game.fork().scene().into(),
            cursor_ghosts: Vec::new(),
            widget_spots: Vec::new(),
            effects: RunningEffects::default(),
            notices: Vec::new(),
        }
    }

    /// Drops whatever is playing, and shows `game` as it stands.
    pub(super) fn show(&mut self, game: &Game, settings: PlaybackSettings<'_>) {
        let mut effects = std::mem::take(&mut self.effects);
        effects.bonus = None;
        *self = Self {
            shown: Shown::of(game.state()),
            revealed: (game.state().status() == Status::Won).then_some(REVEAL_SECONDS),
            effects,
            ..Self::new(game)
        };
        self.replace_timeline(&[], settings, |builder| builder.rest());
    }

    pub(super) fn deal(&mut self, pulled: &[(Cell, Vec2)], settings: PlaybackSettings<'_>) {
        self.replace_timeline(pulled, settings, |builder| builder.deal());
        self.dealing = true;
    }

    /// Plays `events`, once the moves before them have played.
    pub(super) fn play(
        &mut self,
        events: &[Event],
        after: &State,
        pulled: &[(Cell, Vec2)],
        settings: PlaybackSettings<'_>,
    ) {
        for event in events {
            if let Event::Scene(scene) = event {
                self.scene = Arc::clone(scene);
            }
        }
        self.waiting.push_back((events.to_vec(), after.clone()));
        self.start_waiting(pulled, settings);
    }

    /// Lets `real` seconds pass.
    pub(super) fn update(&mut self, real: f32, settings: PlaybackSettings<'_>) {
        let options = settings.options;
        let speed = if options.speed > 0.0 {
            options.speed.clamp(0.1, 20.0)
        } else {
            1.0
        };
        let played = real * speed;
        self.effects.update(real, played);
        self.revealed = self.revealed.map(|age| age + played);
        self.timeline.clock += played;
        while let Some((time, entry)) = self.timeline.next_due() {
            if matches!(entry, TimelineEntry::Wave)
                && options.stepping
                && !std::mem::take(&mut self.step_allowed)
            {
                self.timeline.clock = *time;
                break;
            }
            if let Some((time, entry)) = self.timeline.entries.pop_front() {
                self.apply(entry, self.timeline.clock - time, options);
            }
        }
        for goal in self.effects.remove_finished() {
            self.collected(goal);
        }
        if !self.timeline.is_running() {
            self.catch_up();
        }
        self.start_waiting(&[], settings);
    }

    pub(super) fn is_busy(&self) -> bool {
        self.timeline.blocks_next_move() || !self.waiting.is_empty()
    }

    pub(super) fn is_animating(&self, options: &ViewOptions) -> bool {
        !(self.timeline.is_still() || self.is_held(options))
            || self.effects.is_animating()
            || self.revealed.is_some_and(|age| age < REVEAL_SECONDS)
    }

    pub(super) fn is_held(&self, options: &ViewOptions) -> bool {
        options.stepping && matches!(self.timeline.next_due(), Some((_, TimelineEntry::Wave)))
    }

    pub(super) fn step(&mut self) {
        self.step_allowed = self.is_busy();
    }

    /// Jumps to the end of everything. Of the notices passed over, only `Ended` is kept.
    pub(super) fn skip(&mut self, settings: PlaybackSettings<'_>) {
        let given = self.notices.len();
        self.finish_timeline(settings.options);
        while !self.waiting.is_empty() {
            self.start_waiting(&[], settings);
            self.finish_timeline(settings.options);
        }
        let passed = self.notices.split_off(given).into_iter();
        self.notices
            .extend(passed.filter(|notice| matches!(notice, Notice::Ended(_))));
        self.effects.stop();
        self.revealed = self.revealed.map(|_| REVEAL_SECONDS);
    }

    pub(super) fn data(&self) -> &BoardData {
        &self.data
    }

    pub(super) fn revealed(&self) -> Option<f32> {
        self.revealed
    }

    /// How each piece looks now, with the cell that it will end in.
    pub(super) fn poses(&self, reduced_motion: bool) -> impl Iterator<Item = (Cell, Pose)> {
        let Timeline { tracks, clock, .. } = &self.timeline;
        tracks
            .iter()
            .filter_map(move |track| Some((track.cell, track.pose(*clock, reduced_motion)?)))
    }

    /// The numbers for the HUD. A piece counts for its goal only once it has reached the counter.
    pub(super) fn shown(&self) -> Shown {
        let mut shown = self.shown.clone();
        for (goal, _) in self.effects.goal_shares() {
            if let Some(progress) = shown.goals.get_mut(goal) {
                (progress.have, progress.met) = (progress.have.min(progress.need), false);
            }
        }
        for (goal, share) in self.effects.goal_shares() {
            if let Some(progress) = shown.goals.get_mut(goal) {
                progress.have = progress.have.saturating_sub(share);
            }
        }
        shown
    }

    /// Starts the timeline that `build` makes, with each piece starting from where it shows now.
    /// `pulled` says how far the player had dragged pieces from there.
    pub(super) fn replace_timeline(
        &mut self,
        pulled: &[(Cell, Vec2)],
        settings: PlaybackSettings<'_>,
        build: impl FnOnce(TimelineBuilder<'_>) -> Timeline,
    ) {
        let staying = self
            .timeline
            .tracks
            .iter()
            .filter(|track| track.departure.is_none());
        let displaced = staying.filter_map(|track| {
            let home = cell_center(track.cell);
            let pose = track
                .pose(self.timeline.clock, true)
                .filter(|_| !self.dealing);
            let pull = pulled.iter().find(|(cell, _)| *cell == track.cell);
            let offset =
                pose.map_or(home, |pose| pose.at) + pull.map_or(Vec2::ZERO, |&(_, by)| by) - home;
            (offset != Vec2::ZERO).then_some((track.cell, offset))
        });
        let displaced = displaced.collect();
        self.finish_timeline(settings.options);
        self.dealing = false;
        self.timeline = build(TimelineBuilder::new(&StartingPosition {
            catalog: &self.data.catalog,
            board: &self.data.board,
            goals: &self.shown.goals,
            gesture: self.gesture,
            displaced,
            slide_sound: settings.tiles.sound.as_deref().unwrap_or("slide"),
            pictured: settings.tiles.picture.is_some(),
        }));
    }

    fn start_waiting(&mut self, pulled: &[(Cell, Vec2)], settings: PlaybackSettings<'_>) {
        if self.timeline.blocks_next_move() {
            return;
        }
        let Some((events, after)) = self.waiting.pop_front() else {
            return;
        };
        self.replace_timeline(pulled, settings, |builder| builder.play(&events));
        let cost = after.moves_used().saturating_sub(self.shown.moves_used);
        self.shown.moves_used = after.moves_used();
        self.shown.moves_left = self.shown.moves_left.map(|left| left.saturating_sub(cost));
        self.after = Some(after);
    }

    fn finish_timeline(&mut self, options: &ViewOptions) {
        while let Some((_, entry)) = self.timeline.entries.pop_front() {
            // The sounds of a move that is cut short would come too late.
            if !matches!(entry, TimelineEntry::Notice(Notice::Sound(_)) if self.timeline.clock > 0.0)
            {
                self.apply(entry, 0.0, options);
            }
        }
        self.timeline.finish();
        self.catch_up();
    }

    /// Once a move has played, takes the board and the numbers from the game itself.
    fn catch_up(&mut self) {
        if let Some(state) = self.after.take() {
            self.data.board.clone_from(state.board());
            self.shown = Shown::of(&state);
            self.step_allowed = false;
        }
    }

    /// `late` is how many seconds ago the entry fell due.
    fn apply(&mut self, entry: TimelineEntry, late: f32, options: &ViewOptions) {
        match entry {
            TimelineEntry::Wave => {}
            TimelineEntry::Notice(notice) => self.notices.push(notice),
            TimelineEntry::Effect(effect) => self.effects.start(effect, late),
            TimelineEntry::Score(points) => {
                self.shown.score = self.shown.score.saturating_add(points)
            }
            TimelineEntry::Goal(index, progress, flights) => {
                if let Some(goal) = self.shown.goals.get_mut(index) {
                    *goal = progress;
                }
                if !options.reduced_motion && index < self.effects.counters.len() {
                    for flight in flights {
                        self.effects.start(flight, late);
                    }
                } else if !flights.is_empty() {
                    self.collected(index);
                }
            }
            TimelineEntry::MovesLeft(left) => self.shown.moves_left = left,
            TimelineEntry::Layer(side, cell, layer) => self.data.board.set_layer(side, cell, layer),
            TimelineEntry::Bonus(bonus) => self.effects.bonus = bonus.map(|bonus| (bonus, late)),
            TimelineEntry::Shake(_) if options.reduced_motion => {}
            TimelineEntry::Shake(force) => self.effects.shake(force, late),
            TimelineEntry::Reveal => self.revealed = Some(late),
        }
    }

    fn collected(&mut self, goal: usize) {
        let done = self
            .shown()
            .goals
            .get(goal)
            .map_or(0.0, |goal| goal.have as f32 / goal.need.max(1) as f32);
        self.notices.push(Notice::Sound(
            Cue::new("collect")
                .at_volume(0.6)
                .raised([0.0, 2.0, 4.0, 7.0][((done * 3.0) as usize).min(3)]),
        ));
        self.notices.push(Notice::Collected(goal));
    }
}
