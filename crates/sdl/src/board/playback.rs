//! Plays moves back: runs each one's timeline, and keeps the board and numbers as far as it has got.

use std::collections::VecDeque;
use std::sync::Arc;

use gridfall_core::{Appearance, BoardData, Cell, Event, Game, Gesture, Scene, State, Status};

use super::effects::RunningEffects;
use super::layout::cell_center;
use super::looks::Looks;
use super::shown_scene::ShownScene;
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

/// The game after a move or a wait.
struct Outcome {
    state: State,
    scene: Arc<Scene>,
}

pub(super) struct Playback {
    /// The pieces as the timeline began, and the layers as they show now.
    data: BoardData,
    /// The looks of those pieces and layers.
    looks: Looks,
    gesture: Gesture,
    shown: Shown,
    timeline: Timeline,
    /// The timeline is the deal, which a move cuts short with every piece in its place.
    dealing: bool,
    /// The position once the timeline has run.
    after: Option<Outcome>,
    /// The moves still to be played, each with the position after it.
    waiting: VecDeque<(Vec<Event>, Outcome)>,
    step_allowed: bool,
    /// The seconds since the picture was completed.
    revealed: Option<f32>,
    scene: ShownScene,
    /// The scene once all that is waiting has played.
    last_scene: Arc<Scene>,
    pub(super) effects: RunningEffects,
    pub(super) notices: Vec<Notice>,
}

impl Playback {
    /// It has no pieces until [`show`](Self::show).
    pub(super) fn new(game: &Game) -> Self {
        let scene = Arc::new(game.fork().scene());
        Self {
            data: BoardData::of_game(game),
            looks: Looks::of(&scene),
            gesture: game.gesture(),
            shown: Shown::default(),
            timeline: Timeline::default(),
            dealing: false,
            after: None,
            waiting: VecDeque::new(),
            step_allowed: false,
            revealed: None,
            scene: ShownScene::new(Arc::clone(&scene)),
            last_scene: scene,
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
        let after = self.outcome(events, after);
        if events.iter().all(|event| matches!(event, Event::Scene(_))) {
            return self.follow(after);
        }
        self.waiting.push_back((events.to_vec(), after));
        self.start_waiting(pulled, settings);
    }

    /// Takes a position that has nothing to play, as after most of a timer's ticks. Whatever is
    /// playing goes on, and ends in it.
    fn follow(&mut self, after: Outcome) {
        match self.waiting.back_mut() {
            Some((_, last)) => *last = after,
            None => self.after = Some(after),
        }
        if !self.timeline.is_running() {
            self.catch_up();
        }
    }

    fn outcome(&mut self, events: &[Event], state: &State) -> Outcome {
        for event in events {
            if let Event::Scene(scene) = event {
                self.last_scene = Arc::clone(scene);
            }
        }
        Outcome {
            state: state.clone(),
            scene: Arc::clone(&self.last_scene),
        }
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
        self.scene.update(played);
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
            || self.scene.is_waiting()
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
        self.scene.update(f32::INFINITY);
        self.revealed = self.revealed.map(|_| REVEAL_SECONDS);
    }

    pub(super) fn data(&self) -> &BoardData {
        &self.data
    }

    pub(super) fn looks(&self) -> &Looks {
        &self.looks
    }

    pub(super) fn scene(&self) -> &Scene {
        self.scene.get()
    }

    /// The sprites of the scripts' looks, up to the end of all that is waiting.
    pub(super) fn coming_sprites(&self) -> impl Iterator<Item = &String> {
        let forms = self.timeline.tracks.iter().flat_map(|track| &track.forms);
        let looks = self.last_scene.looks.iter().map(|(_, _, look)| look);
        let ghosts = self.last_scene.ghosts.iter().map(|ghost| &ghost.look);
        (forms
            .filter_map(|form| form.look.as_deref())
            .chain(looks)
            .chain(ghosts))
        .flat_map(|look| &look.sprites)
    }

    pub(super) fn seconds_left(&self) -> f32 {
        (self.timeline.end - self.timeline.clock).max(0.0)
    }

    /// How far the belts are through their step, from 0 to 1.
    pub(super) fn belt_travel(&self) -> f32 {
        self.timeline.belt_travel()
    }

    pub(super) fn revealed(&self) -> Option<f32> {
        self.revealed
    }

    /// How each piece looks now, with the cell that it will end in.
    pub(super) fn poses(
        &self,
        reduced_motion: bool,
    ) -> impl Iterator<Item = (Cell, Pose, Option<&Appearance>)> {
        let Timeline { tracks, clock, .. } = &self.timeline;
        tracks.iter().filter_map(move |track| {
            let look = track.form(*clock)?.look.as_deref();
            Some((track.cell, track.pose(*clock, reduced_motion)?, look))
        })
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
            terrain: &self.data.terrain,
            looks: &self.looks,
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
        let cost = after
            .state
            .moves_used()
            .saturating_sub(self.shown.moves_used);
        self.shown.moves_used = after.state.moves_used();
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
        if let Some(Outcome { state, scene }) = self.after.take() {
            self.looks = Looks::of(&scene);
            self.timeline.set_looks(&self.looks);
            self.scene.reach(&scene, &[]);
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
                if !options.reduced_motion && index < self.effects.spots.goals.len() {
                    for flight in flights {
                        self.effects.start(flight, late);
                    }
                } else if !flights.is_empty() {
                    self.collected(index);
                }
            }
            TimelineEntry::MovesLeft(left) => self.shown.moves_left = left,
            TimelineEntry::Layer(side, cell, layer, look) => {
                self.data.board.set_layer(side, cell, layer);
                self.looks.set(cell, Some(side), look);
            }
            TimelineEntry::Stack(side, cell, layers) => {
                self.data.board.set_layers(side, cell, &layers)
            }
            TimelineEntry::Scene(scene, mut landings) => {
                landings
                    .iter_mut()
                    .for_each(|(_, seconds)| *seconds -= late);
                self.scene.reach(&scene, &landings);
                self.scene.update(0.0);
            }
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
