//! Turns a move's events into a [`Timeline`]: decides when each thing happens, and what goes with it.

mod belts;
mod edits;
mod fall;
mod flights;
mod goals;
mod scenes;
mod wave;

use std::ops::Range;

use gridfall_core::{
    Board, Catalog, Cell, CellSet, Event, Gesture, Piece, Progress, Status, Terrain,
};

use super::Notice;
use super::effects::Effect;
use super::layout::{board_size, cell_center, line_period};
use super::looks::Looks;
use super::surface::EffectColor;
use super::timeline::{
    Departure, PathSegment, PieceMotion, PieceTrack, Reaction, SWELL, Timeline, TimelineEntry,
};
use crate::audio::Cue;
use crate::geometry::Vec2;

const SWAP: f32 = 0.17;
const GLIDE: f32 = 0.15;
/// When a piece that is pushed at a wall hits it.
const BUMP: f32 = 0.06;
const SHUFFLE: f32 = 1.0;
/// The pause before the opponent's turn, and how long its swap is marked before it is made.
const BEFORE_OPPONENT: f32 = 0.25;
const OPPONENTS_AIM: f32 = 0.45;
/// A beat with a longer pause than this, in milliseconds, is meant to be watched.
const SHORT_PAUSE: u32 = 50;

/// The position that a timeline starts from.
pub(super) struct StartingPosition<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) board: &'a Board,
    pub(super) terrain: &'a Terrain,
    pub(super) looks: &'a Looks,
    pub(super) goals: &'a [Progress],
    pub(super) gesture: Gesture,
    /// The pieces that show away from their cells, as when dragged, and by how much.
    pub(super) displaced: Vec<(Cell, Vec2)>,
    /// The sound of pieces sliding.
    pub(super) slide_sound: &'a str,
    /// There is a picture to show on a win.
    pub(super) pictured: bool,
}

pub(super) struct TimelineBuilder<'a> {
    position: &'a StartingPosition<'a>,
    /// The board after the events so far.
    board: Board,
    goals: Vec<Progress>,
    tracks: Vec<PieceTrack>,
    /// The track of the piece in each cell, by the cell's index.
    track_in: [Option<usize>; 256],
    entries: Vec<(f32, TimelineEntry)>,
    belt_steps: Vec<Range<f32>>,
    /// When the current step starts.
    now: f32,
    /// When all that has been set going lets the next step start.
    next_start: f32,
    /// When the specials that a script has put have been seen.
    earliest_wave: f32,
    /// When the last piece reaches its goal counter, and the last sprite lands.
    delivered: f32,
    waves: u32,
    is_opponents: bool,
    wave: wave::WaveTiming,
    group: Option<edits::EditGroup>,
    pace: edits::BeatPace,
    flights: flights::FlightTiming,
    scenes: scenes::SceneTiming,
}

impl<'a> TimelineBuilder<'a> {
    pub(super) fn new(position: &'a StartingPosition<'a>) -> Self {
        let mut builder = Self {
            position,
            board: position.board.clone(),
            goals: position.goals.to_vec(),
            tracks: Vec::new(),
            track_in: [None; 256],
            entries: Vec::new(),
            belt_steps: Vec::new(),
            now: 0.0,
            next_start: 0.0,
            delivered: 0.0,
            waves: 0,
            earliest_wave: 0.0,
            is_opponents: false,
            wave: wave::WaveTiming::default(),
            group: None,
            pace: edits::BeatPace::of(&[]),
            flights: flights::FlightTiming::default(),
            scenes: scenes::SceneTiming::default(),
        };
        // Lowest first, which is the order that a deal drops them in.
        for cell in position
            .board
            .occupied()
            .iter()
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
        {
            if let Some(piece) = position.board.piece(cell) {
                let track = builder.enter(cell, piece, f32::NEG_INFINITY);
                track.set_look(0.0, position.looks.get(cell, None));
            }
        }
        builder.scenes.looks = position.looks.clone();
        builder.note_examples();
        for &(cell, offset) in &position.displaced {
            let motion = match position.gesture {
                Gesture::Line => PieceMotion::Wrap(line_period(position.board, offset)),
                _ => PieceMotion::Glide,
            };
            if let Some(track) = builder.track(cell) {
                track.segments.push(PathSegment {
                    start: 0.0,
                    end: GLIDE,
                    from: cell_center(cell) + offset,
                    to: cell_center(cell),
                    motion,
                });
            }
        }
        builder
    }

    /// The pieces go back to their cells, and stay.
    pub(super) fn rest(self) -> Timeline {
        self.finish(true)
    }

    /// A swap that is not allowed goes there and back, or as far as the wall in its way.
    pub(super) fn swap_back(mut self, first: Cell, second: Cell) -> Timeline {
        if self.position.terrain.has_wall(first, second) {
            let way = cell_center(second) - cell_center(first);
            self.react(first, 0.0, Reaction::Bump(way));
            self.react(second, 0.0, Reaction::Bump(-way));
            self.sound_at(BUMP, first, Cue::new("wall"));
            let dust = EffectColor::Sprite("board-wall".into());
            self.effect(BUMP, Effect::chips(cell_center(first) + way / 2.0, dust));
            return self.finish(true);
        }
        self.sound(0.0, Cue::new("swap"));
        self.open_timed_group(SWAP);
        self.swap(first, second);
        self.next_start += 0.04;
        self.sound(self.next_start, Cue::new("invalid"));
        self.open_timed_group(SWAP);
        self.swap(second, first);
        self.finish(true)
    }

    /// The pieces in `cells` shake from side to side.
    pub(super) fn refuse(mut self, cells: CellSet) -> Timeline {
        self.sound(0.0, Cue::new("invalid").at_volume(0.6));
        cells
            .iter()
            .for_each(|cell| self.react(cell, 0.0, Reaction::Refuse));
        self.finish(true)
    }

    pub(super) fn play(mut self, events: &[Event]) -> Timeline {
        self.pace = edits::BeatPace::of(events);
        let mut rest = events;
        while let [event, ..] = rest {
            let falls = rest
                .iter()
                .take_while(|event| matches!(event, Event::Fell { .. } | Event::Spawned { .. }));
            let (taken, left) = rest.split_at(falls.count().max(1));
            match event {
                Event::Fell { .. } | Event::Spawned { .. } => self.fall(taken),
                _ => self.add_event(event, rest),
            }
            taken.iter().for_each(|event| self.board.apply(event));
            rest = left;
        }
        self.finish(events.iter().all(|event| match *event {
            Event::Beat { milliseconds } => milliseconds <= SHORT_PAUSE,
            _ => edits::is_in_group(event),
        }))
    }

    /// `events` are `event` and all after it.
    fn add_event(&mut self, event: &Event, events: &[Event]) {
        match event {
            Event::Moved { .. } => self.open_group(events),
            Event::Changed { .. }
            | Event::LayerChanged { .. }
            | Event::Stacked { .. }
            | Event::Damaged { .. }
                if !self.wave.is_running() =>
            {
                self.open_group(events)
            }
            _ => {}
        }
        match *event {
            Event::Swapped { from, to } => self.swapped(from, to, events),
            Event::Moved { ref moves } => self.slide(moves),
            Event::Shuffled { ref moves } => self.shuffle(moves),
            Event::Conveyed { ref moves } => self.conveyed(moves),
            Event::Stacked {
                cell,
                side,
                ref layers,
            } => {
                self.entries.push((
                    self.reached(cell) + SWELL,
                    TimelineEntry::Stack(side, cell, layers.clone()),
                ));
                self.wait_until(self.reached(cell) + SWELL);
            }
            Event::Wave { combo } => self.begin_wave(combo, &events[1..]),
            Event::Matched { cells, .. } => self.matched(cells),
            Event::Blasted {
                from,
                cells,
                ref effect,
            } => self.blasted(from, cells, effect),
            Event::Damaged { cell, piece } => self.damaged(cell, piece),
            Event::LayerChanged { cell, side, layer } => self.layer_changed(cell, side, layer),
            Event::Cleared {
                cell,
                piece,
                cause,
                points,
            } => self.cleared(cell, piece, cause, points),
            Event::Created { cell, piece } => self.created(cell, piece),
            Event::Changed { cell, piece } => self.changed(cell, piece),
            Event::Scored { points, cell } => self.scored(points, cell),
            Event::Goals { ref progress } => self.goals_changed(progress),
            Event::Limits { moves_left, .. } => self
                .entries
                .push((self.script_time(), TimelineEntry::MovesLeft(moves_left))),
            Event::Said { ref text } => {
                self.notice(self.script_time(), Notice::Said(text.to_string()))
            }
            Event::Sound { ref name } => self.sound(self.script_time(), Cue::new(&**name)),
            Event::Countdown { start, ref steps } => self.countdown(start, steps),
            Event::Beat { milliseconds } => self.beat(milliseconds),
            Event::Flew {
                ref sprites,
                ref from,
                ref to,
            } => self.flew(sprites, from, to),
            Event::Turn { opponent } => self.pass_turn(opponent),
            Event::Scene(ref scene) => self.scene(scene),
            Event::Ended { status } => self.end(status),
            _ => {}
        }
    }

    fn finish(mut self, interruptible: bool) -> Timeline {
        self.close_group();
        self.end_wave();
        self.guess_missing_looks();
        self.entries.sort_by(|a, b| a.0.total_cmp(&b.0));
        let end = self
            .entries
            .last()
            .map_or(0.0, |(time, _)| *time)
            .max(self.next_start);
        Timeline {
            tracks: self.tracks,
            entries: self.entries.into(),
            belt_steps: self.belt_steps,
            clock: 0.0,
            end,
            interruptible,
        }
    }

    /// Starts a step that waits for everything before it.
    fn next_step(&mut self) {
        self.close_group();
        self.flights.targets.clear();
        self.end_wave();
        self.now = self.next_start;
    }

    fn wait_until(&mut self, time: f32) {
        self.next_start = self.next_start.max(time);
    }

    /// How much faster things go, so that a long cascade or finale does not drag.
    fn speed_up(&self) -> f32 {
        (1.0 + 0.06 * self.waves.saturating_sub(3) as f32).min(1.8)
    }

    fn enter(&mut self, cell: Cell, piece: Piece, time: f32) -> &mut PieceTrack {
        self.track_in[cell.index()] = Some(self.tracks.len());
        self.tracks.push_mut(PieceTrack::new(cell, piece, time))
    }

    fn leave(&mut self, cell: Cell, time: f32, departure: Departure) {
        if let Some(index) = self.track_in[cell.index()].take() {
            let track = &mut self.tracks[index];
            let has_shown = track.forms[0].since < time
                || !matches!(departure, Departure::Fade | Departure::Shrink);
            track.departure = Some((
                time,
                if has_shown {
                    departure
                } else {
                    Departure::Vanish
                },
            ));
        }
    }

    fn track(&mut self, cell: Cell) -> Option<&mut PieceTrack> {
        self.track_in[cell.index()].map(|index| &mut self.tracks[index])
    }

    fn react(&mut self, cell: Cell, time: f32, reaction: Reaction) {
        if let Some(track) = self.track(cell) {
            track.reactions.push((time, reaction));
        }
    }

    fn notice(&mut self, time: f32, notice: Notice) {
        self.entries.push((time, TimelineEntry::Notice(notice)));
    }

    fn sound(&mut self, time: f32, cue: Cue) {
        self.notice(time, Notice::Sound(cue));
    }

    /// A sound from the side of the board that `cell` is on.
    fn sound_at(&mut self, time: f32, cell: Cell, cue: Cue) {
        let across = (f32::from(cell.x()) + 0.5) / f32::from(self.board.width());
        self.sound(
            time,
            Cue {
                pan: (across - 0.5) * 0.7,
                ..cue
            },
        );
    }

    fn effect(&mut self, time: f32, effect: Effect) {
        self.entries.push((time, TimelineEntry::Effect(effect)));
    }

    /// Where the piece in `cell` shows as the step starts.
    fn start_of(&self, cell: Cell) -> Vec2 {
        let displaced = self
            .position
            .displaced
            .iter()
            .find(|(other, _)| *other == cell && self.now == 0.0);
        cell_center(cell) + displaced.map_or(Vec2::ZERO, |(_, offset)| *offset)
    }

    /// The opponent waits for the player's move to be over, flights and all.
    fn pass_turn(&mut self, opponent: bool) {
        if opponent {
            self.wait_until(self.delivered);
            self.next_start += BEFORE_OPPONENT;
        }
        self.next_step();
        (self.is_opponents, self.waves) = (opponent, 0);
    }

    fn mark_opponents_swap(&mut self, first: Cell, second: Cell) {
        let time = self.next_start;
        self.sound(time, Cue::new("select").raised(-5.0));
        for cell in [first, second] {
            self.effect(time, Effect::mark(cell_center(cell), OPPONENTS_AIM + SWAP));
        }
        self.next_start += OPPONENTS_AIM;
        self.next_step();
    }

    fn shuffle(&mut self, moves: &[(Cell, Cell)]) {
        self.notice(self.next_start + 0.15, Notice::Shuffling);
        self.next_start += 0.6;
        self.open_timed_group(SHUFFLE);
        self.sound(self.now, Cue::new("shuffle"));
        let center = (board_size(&self.board) - Vec2::splat(1.0)) / 2.0;
        self.travel(moves, |_| PieceMotion::Whirl(center));
        self.next_step();
    }

    fn countdown(&mut self, start: i64, steps: &[(Cell, i64)]) {
        self.next_start += 0.3;
        self.next_step();
        self.entries
            .push((self.now, TimelineEntry::Bonus(Some(start))));
        steps
            .iter()
            .for_each(|&(cell, _)| self.react(cell, self.now, Reaction::Hit));
        let mut time = self.now + 0.55;
        for (index, &(cell, left)) in steps.iter().enumerate() {
            if let Some(piece) = self.board.piece(cell) {
                let color = self.color_of(cell, piece);
                self.leave(cell, time, Departure::Burst);
                self.effect(time + SWELL, Effect::burst(cell_center(cell), color, 7));
            }
            self.sound_at(
                time + SWELL,
                cell,
                Cue::new("pop").raised([0.0, -3.0, -5.0, -8.0][(index / 3).min(3)]),
            );
            self.entries
                .push((time + SWELL, TimelineEntry::Bonus(Some(left))));
            // Once the bonus is gone there is nothing to wait for.
            time += if left > 0 {
                0.2f32.min(3.0 / steps.len() as f32 + 0.1)
            } else {
                0.02
            };
        }
        self.wait_until(time + 0.65);
        self.entries
            .push((self.next_start, TimelineEntry::Bonus(None)));
    }

    fn end(&mut self, status: Status) {
        self.wait_until(self.delivered);
        if self.position.pictured && status == Status::Won {
            self.entries.push((self.next_start, TimelineEntry::Reveal));
            self.next_start += 0.5;
        }
        self.next_start += 0.3;
        self.notice(self.next_start, Notice::Ended(status));
    }
}
