//! Times a script's edits. Those between two beats, waves or falls are a group, and show together.
//!
//! All the pieces that a group moves set out at its start and arrive at one moment. An edit of a
//! cell that a piece has moved to waits for that moment, and any other shows at the start.

use gridfall_core::{Cell, CellSet, Event, Gesture, Piece};
use rustc_hash::FxHashMap;

use super::{GLIDE, SWAP, TimelineBuilder};
use crate::audio::Cue;
use crate::board::effects::Effect;
use crate::board::layout::{cell_center, line_period};
use crate::board::timeline::{Departure, GROW, PathSegment, PieceMotion, PieceTrack, Reaction};
use crate::geometry::Vec2;

/// A move in a game of directions. With a `GROW` after it, it is over within 150 ms.
const STEP: f32 = 0.095;
/// How long a new special shows before a wave may set it off.
const BEFORE_FIRING: f32 = 0.2;
/// More changes than this in one group go without sparkles and chips, which would hide them.
const FEW_CHANGES: usize = 12;
/// However many groups a move has, they take no longer than this many would.
const MOST_GROUPS: f32 = 24.0;
/// The seconds that all the pauses of a move may take.
const LONGEST_PAUSES: f32 = 4.0;

/// The group of edits that is being added.
#[derive(Default)]
pub(super) struct EditGroup {
    /// When its pieces arrive, which is its start if none move.
    pub(super) arrival: f32,
    /// It changes too many cells for each to have effects of its own.
    pub(super) is_large: bool,
    /// A piece has landed on another and changed.
    pub(super) has_merged: bool,
    landed_on: CellSet,
    /// For each track that it moves, the first segment of the path.
    paths: FxHashMap<usize, usize>,
}

/// What a move's groups and pauses are shortened to, as shares of their usual time.
pub(super) struct BeatPace {
    groups: f32,
    pauses: f32,
}

impl BeatPace {
    pub(super) fn of(events: &[Event]) -> Self {
        let pause = |event: &Event| match *event {
            Event::Beat { milliseconds } => milliseconds as f32 / 1000.0,
            _ => 0.0,
        };
        let groups = events
            .split(|event| matches!(event, Event::Beat { .. }))
            .filter(|group| group.iter().any(|event| !matches!(event, Event::Scene(_))));
        Self {
            groups: MOST_GROUPS / (groups.count() as f32).max(MOST_GROUPS),
            pauses: LONGEST_PAUSES / events.iter().map(pause).sum::<f32>().max(LONGEST_PAUSES),
        }
    }
}

/// Whether `event` can be part of a group.
pub(super) fn is_in_group(event: &Event) -> bool {
    matches!(
        event,
        Event::Swapped { .. }
            | Event::Moved { .. }
            | Event::Changed { .. }
            | Event::LayerChanged { .. }
            | Event::Stacked { .. }
            | Event::Damaged { .. }
            | Event::Scored { .. }
            | Event::Goals { .. }
            | Event::Limits { .. }
            | Event::Said { .. }
            | Event::Sound { .. }
            | Event::Flew { .. }
            | Event::Scene(_)
    )
}

impl TimelineBuilder<'_> {
    /// Starts a group at the first of `events`, unless one is open.
    pub(super) fn open_group(&mut self, events: &[Event]) {
        if self.group.is_some() {
            return;
        }
        self.next_step();
        let events = &events[..events.iter().take_while(|it| is_in_group(it)).count()];
        let is_change =
            |event: &&Event| matches!(event, Event::Changed { .. } | Event::LayerChanged { .. });
        self.open_timed_group(self.travel_seconds(events) * self.pace.groups);
        if let Some(group) = &mut self.group {
            group.is_large = events.iter().filter(is_change).count() > FEW_CHANGES;
        }
    }

    /// Starts a group whose pieces travel for `seconds`.
    pub(super) fn open_timed_group(&mut self, seconds: f32) {
        self.next_step();
        self.next_start += seconds;
        self.group = Some(EditGroup {
            arrival: self.next_start,
            ..EditGroup::default()
        });
    }

    /// Shares the group's time out along each path.
    pub(super) fn close_group(&mut self) {
        let Some(group) = self.group.take() else {
            return;
        };
        let length = |segment: &PathSegment| (segment.to - segment.from).length();
        for (track, first) in group.paths {
            let path = &mut self.tracks[track].segments[first..];
            if path.len() < 2 {
                continue;
            }
            let pace = (group.arrival - self.now) / path.iter().map(length).sum::<f32>().max(0.01);
            let mut time = self.now;
            for segment in path {
                segment.start = time;
                time += length(segment) * pace;
                segment.end = time;
                if !matches!(segment.motion, PieceMotion::Wrap(_)) {
                    segment.motion = PieceMotion::Steady;
                }
            }
        }
    }

    pub(super) fn beat(&mut self, milliseconds: u32) {
        let flying = (self.flights.landed - self.next_start).max(0.0);
        self.next_start += flying * self.pace.groups.powi(2);
        self.flights.landed = self.next_start;
        self.next_start += milliseconds as f32 / 1000.0 * self.pace.pauses;
        self.next_step();
    }

    /// How long the moves among `events` take, which depends on the longest path.
    fn travel_seconds(&self, events: &[Event]) -> f32 {
        let (mut seconds, mut furthest, mut gone) = (0.0f32, 0.0f32, [0.0f32; 256]);
        for event in events {
            match event {
                Event::Swapped { .. } if self.position.gesture == Gesture::Direction => {
                    seconds = seconds.max(STEP)
                }
                Event::Swapped { .. } => seconds = seconds.max(SWAP),
                Event::Moved { moves } => {
                    if let Some((_, shift)) = self.line_shift(moves) {
                        seconds = seconds.max(GLIDE + 0.03 * shift.length());
                        continue;
                    }
                    let before = gone;
                    moves.iter().for_each(|(from, _)| gone[from.index()] = 0.0);
                    for &(from, to) in moves {
                        gone[to.index()] = before[from.index()] + f32::from(from.distance(to));
                        furthest = furthest.max(gone[to.index()]);
                    }
                }
                _ => {}
            }
        }
        let furthest = furthest.min(32.0);
        seconds.max(match self.position.gesture {
            Gesture::Direction if furthest > 0.0 => STEP + 0.015 * (furthest - 5.0).max(0.0),
            _ => GLIDE * furthest.sqrt(),
        })
    }

    /// When the piece in `cell` is half-way there, if the open group has moved it.
    pub(super) fn half_way(&self, cell: Cell) -> Option<f32> {
        let group = self.group.as_ref()?;
        let has_moved = group.paths.contains_key(&self.track_in[cell.index()]?);
        has_moved.then_some(f32::midpoint(self.now, group.arrival))
    }

    /// Sends pieces to other cells, as part of the open group.
    pub(super) fn travel(&mut self, moves: &[(Cell, Cell)], motion: impl Fn(Cell) -> PieceMotion) {
        let Some(mut group) = self.group.take() else {
            return;
        };
        let (before, shift) = (self.track_in, self.line_shift(moves));
        let mut moving = Vec::new();
        for &(from, to) in moves {
            let Some((mut track, piece)) = before[from.index()].zip(self.board.piece(from)) else {
                continue;
            };
            // A piece that is sent to two cells is in both.
            if self.track_in[from.index()].take().is_none() {
                let mut twin = PieceTrack::new(from, piece, self.now);
                twin.set_look(self.now, self.scenes.looks.get(from, None));
                track = self.tracks.len();
                self.tracks.push(twin);
            }
            moving.push((track, from, to));
        }
        for (track, from, to) in moving {
            let (mut start, mut motion) = (cell_center(from), motion(from));
            if self.track_in[to.index()].is_some() {
                self.leave(to, group.arrival, Departure::Vanish);
                group.landed_on.insert(to);
                motion = PieceMotion::Steady;
            }
            self.track_in[to.index()] = Some(track);
            if from == to && !matches!(motion, PieceMotion::Whirl(_)) {
                continue;
            }
            let segment = self.tracks[track].segments.len();
            if *group.paths.entry(track).or_insert(segment) == segment {
                start = self.start_of(from);
            }
            if let (PieceMotion::Wrap(_), Some((_, shift))) = (motion, shift) {
                start = cell_center(to) - shift;
            }
            self.wave.reached.insert(to, group.arrival);
            self.tracks[track].cell = to;
            self.tracks[track].segments.push(PathSegment {
                start: self.now,
                end: group.arrival,
                from: start,
                to: cell_center(to),
                motion,
            });
        }
        self.group = Some(group);
    }

    /// Whether the open group has yet to move a piece, and so to make its sound.
    fn is_first_move(&self) -> bool {
        (self.group.as_ref()).is_some_and(|group| group.paths.is_empty())
    }

    pub(super) fn swap(&mut self, first: Cell, second: Cell) {
        self.travel(&[(first, second), (second, first)], |from| {
            PieceMotion::Pass {
                front: from == first,
            }
        });
    }

    /// `events` start with the swap.
    pub(super) fn swapped(&mut self, first: Cell, second: Cell, events: &[Event]) {
        // The move itself is seen to its end before what it leads to.
        let is_the_move = self.is_opponents
            || self.next_start == 0.0
                && self.position.gesture == Gesture::Swap
                && !matches!(events.get(1), Some(Event::Swapped { .. }));
        if self.is_opponents {
            self.mark_opponents_swap(first, second);
        }
        self.open_group(if is_the_move { &events[..1] } else { events });
        if self.is_first_move() {
            self.sound(self.now, Cue::new("swap"));
        }
        self.swap(first, second);
        if is_the_move {
            self.next_step();
        }
    }

    pub(super) fn slide(&mut self, moves: &[(Cell, Cell)]) {
        let is_step = self.position.gesture == Gesture::Direction;
        if self.is_first_move() && moves.iter().any(|(from, to)| from != to) {
            let volume = if is_step { 0.5 } else { 1.0 };
            self.sound(
                self.now,
                Cue::new(self.position.slide_sound).at_volume(volume),
            );
        }
        let motion = match self.line_shift(moves) {
            Some((period, _)) => PieceMotion::Wrap(period),
            // Without slowing down, one step runs into the next while a key is held.
            None if is_step => PieceMotion::Steady,
            None => PieceMotion::Glide,
        };
        self.travel(moves, |_| motion);
    }

    /// If `moves` turn one line round by the same amount: its length, and the way left to go.
    fn line_shift(&self, moves: &[(Cell, Cell)]) -> Option<(Vec2, Vec2)> {
        let &(first, target) = moves
            .first()
            .filter(|_| self.position.gesture == Gesture::Line)?;
        let period = line_period(&self.board, cell_center(target) - cell_center(first));
        let length = period.length();
        let shortest = |way: Vec2| {
            way - period * ((way.x * period.x + way.y * period.y) / (length * length)).round()
        };
        let step = cell_center(target) - cell_center(first);
        let alike = moves.iter().all(|&(from, to)| {
            shortest(cell_center(to) - cell_center(from) - step).length() < 0.01
        });
        alike.then(|| (period, shortest(cell_center(target) - self.start_of(first))))
    }

    /// A script's change, in a wave or in a group.
    pub(super) fn changed(&mut self, cell: Cell, piece: Option<Piece>) {
        let (old, time) = (self.board.piece(cell), self.reached(cell));
        match (old, piece) {
            _ if old == piece => return,
            (Some(old), Some(new)) if self.stays_itself(cell, old, new) => {
                self.change_form(cell, time, new);
                let is_gem = |piece: Piece| self.position.catalog.piece(piece.kind).gem;
                let wobbles = is_gem(old) && is_gem(new);
                self.react(
                    cell,
                    time,
                    if wobbles {
                        Reaction::Hit
                    } else {
                        Reaction::Pop
                    },
                );
            }
            (_, Some(new)) => self.replace(cell, time, old, new),
            (_, None) => self.leave(cell, time, Departure::Shrink),
        }
        if let Some(group) = &mut self.group {
            group.has_merged |= group.landed_on.contains(cell);
        }
        self.wait_for_change();
    }

    /// Has the next step wait until a change at the start of this one has been seen.
    pub(super) fn wait_for_change(&mut self) {
        self.wait_until(self.now + GROW * self.pace.groups);
    }

    /// Whether `new` shows as `old` altered, rather than as another piece in its place.
    fn stays_itself(&self, cell: Cell, old: Piece, new: Piece) -> bool {
        let catalog = self.position.catalog;
        let of = catalog.piece(new.kind);
        let same_art = || self.look_of(cell, old).sprites.first() == catalog.sprites(new).first();
        (old.kind, old.color) == (new.kind, new.color)
            || self.half_way(cell).is_some()
            || of.gem && !of.special && same_art()
    }

    /// Gems come and go with a flourish. Other pieces may fill their cells, and simply grow.
    fn replace(&mut self, cell: Cell, time: f32, old: Option<Piece>, new: Piece) {
        let catalog = self.position.catalog;
        let is_special = catalog.piece(new.kind).special;
        let is_gem = |piece: Piece| catalog.piece(piece.kind).gem;
        let is_showy = is_special || is_gem(new) || old.is_some_and(is_gem);
        let reaction = if is_showy {
            Reaction::Appear
        } else {
            Reaction::Grow
        };
        self.leave(
            cell,
            time,
            if is_showy {
                Departure::Fade
            } else {
                Departure::Shrink
            },
        );
        self.enter(cell, new, time).reactions.push((time, reaction));
        if is_showy && !self.group.as_ref().is_some_and(|group| group.is_large) {
            let color = self.color_of(cell, new);
            self.effect(time, Effect::sparkle(cell_center(cell), color));
            if is_special {
                self.sound_at(time, cell, Cue::new("special").at_volume(0.5));
            }
        }
        // The player sees what it became before it goes off.
        let seen = time + BEFORE_FIRING / self.speed_up();
        if self.group.is_none() {
            self.wave.reached.insert(cell, time + 0.3 / self.speed_up());
            self.wait_until(seen);
        } else if is_showy {
            self.earliest_wave = self.earliest_wave.max(seen);
        }
    }
}
