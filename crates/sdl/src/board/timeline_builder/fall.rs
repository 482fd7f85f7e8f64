//! Times falls so that no two pieces overlap, whatever their routes.
//!
//! All the pieces of a fall share one speed curve, so time is counted in cells fallen. A piece may
//! start into a cell once the one before it has started out.

use std::cmp::Reverse;

use gridfall_core::{Cell, Event, Kind, Route};

use super::TimelineBuilder;
use crate::audio::Cue;
use crate::board::layout::{cell_center, step_toward};
use crate::board::routes::direction_between;
use crate::board::timeline::{
    Opening, PathSegment, PieceMotion, PieceTrack, Reaction, Timeline, fall_time,
};
use crate::geometry::Vec2;

/// The gap, in cells, that opens between a piece and the one behind it.
const FALL_GAP: f32 = 0.1;
/// A fall that would take longer than this many seconds is played faster.
const LONGEST: f32 = 1.5;
/// The least seconds between two sounds of pieces landing, and two of a pipe or of a portal.
const BETWEEN_LANDINGS: f32 = 0.07;
const BETWEEN_PASSAGES: f32 = 0.3;

/// One piece's move into the next cell.
struct FallStep {
    track: usize,
    from: Cell,
    to: Cell,
    opening: Option<Opening>,
    start: f32,
}

struct FallSchedule {
    steps: Vec<FallStep>,
    /// The steps that go into a pipe or a portal, by their index, each with its sound.
    passages: Vec<(usize, &'static str)>,
    /// For each cell, when a piece may start into it.
    open: [f32; 256],
    /// For each cell, when the piece in it has arrived.
    arrived: [f32; 256],
}

impl FallSchedule {
    fn new() -> Self {
        Self {
            steps: Vec::new(),
            passages: Vec::new(),
            open: [0.0; 256],
            arrived: [0.0; 256],
        }
    }

    fn step(&mut self, track: usize, from: Cell, to: Cell, opening: Option<Opening>) {
        let mut start = self.open[to.index()];
        if !is_spawner(opening) {
            start = start.max(self.arrived[from.index()]);
            self.open[from.index()] = start + FALL_GAP;
        }
        self.arrived[to.index()] = start + 1.0;
        self.steps.push(FallStep {
            track,
            from,
            to,
            opening,
            start,
        });
    }
}

fn is_spawner(opening: Option<Opening>) -> bool {
    opening.is_some_and(|opening| opening.outward.is_none())
}

impl TimelineBuilder<'_> {
    /// The step that a piece falls out of `cell` by.
    pub(super) fn down_at(&self, cell: Cell) -> Vec2 {
        step_toward(self.position.terrain.direction(cell))
    }

    /// The way into `to` from a spawner, or else unseen from the cell `from`.
    fn opening(&self, from: Option<Cell>, to: Cell) -> Option<Opening> {
        Some(Opening {
            inward: self.down_at(to),
            outward: from.map(|from| self.down_at(from)),
        })
    }

    /// Plays a run of `Fell` and `Spawned` events.
    pub(super) fn fall(&mut self, events: &[Event]) {
        self.next_step();
        let mut schedule = FallSchedule::new();
        for event in events {
            match *event {
                Event::Fell { from, to, route } => self.carry(&mut schedule, from, to, route),
                Event::Spawned { entry, cell, piece } => {
                    schedule.step(self.tracks.len(), entry, entry, self.opening(None, entry));
                    self.enter(entry, piece, self.now);
                    self.carry(&mut schedule, entry, cell, Route::Drop);
                }
                _ => {}
            }
        }
        self.add_falls(&schedule);
    }

    /// The furthest cell from which a piece falls straight to `cell`.
    fn head_of_run(&self, cell: Cell) -> Cell {
        let terrain = self.position.terrain;
        let back = terrain.direction(cell).opposite();
        let step = |at: &Cell| at.step(back).filter(|&next| !terrain.has_wall(*at, next));
        let upstream = std::iter::successors(Some(cell), step)
            .filter(|&at| self.board.cells().contains(at))
            .take_while(|&at| terrain.direction(at) == back.opposite());
        upstream.last().unwrap_or(cell)
    }

    /// The pieces of a new board drop in along their flows, one line after another. Those that
    /// cannot fall appear, as do all on a board without gems, whose walls and blocks should not bounce.
    pub(in crate::board) fn deal(mut self) -> Timeline {
        let mut schedule = FallSchedule::new();
        let is_gem =
            |track: &PieceTrack| self.position.catalog.piece(track.forms[0].piece.kind).gem;
        let has_gems = self.tracks.iter().any(is_gem);
        let mut furthest_first: Vec<_> = (0..self.tracks.len()).collect();
        furthest_first.sort_by_cached_key(|&track| {
            let cell = self.tracks[track].cell;
            Reverse(cell.distance(self.head_of_run(cell)))
        });
        for track in furthest_first {
            let (cell, piece) = (self.tracks[track].cell, self.tracks[track].forms[0].piece);
            if has_gems
                && self.position.catalog.piece(piece.kind).falls
                && !self.position.catalog.sprites(piece).is_empty()
            {
                let top = self.head_of_run(cell);
                let is_upright = self.down_at(top).x == 0.0;
                let line = if is_upright { top.x() } else { top.y() };
                schedule.open[top.index()] = schedule.open[top.index()].max(f32::from(line) * 0.45);
                schedule.step(track, top, top, self.opening(None, top));
                self.drop(&mut schedule, track, top, cell);
            } else {
                let time = 0.45 * f32::from(cell.x() + cell.y())
                    / f32::from(self.board.width() + self.board.height());
                let is_block = !has_gems && piece.kind != Kind::TILE;
                let reaction = if is_block {
                    Reaction::Grow
                } else {
                    Reaction::Appear
                };
                self.tracks[track].forms[0].since = time;
                self.tracks[track].reactions.push((time, reaction));
                self.wait_until(time);
            }
        }
        self.add_falls(&schedule);
        self.finish(true)
    }

    fn carry(&mut self, schedule: &mut FallSchedule, from: Cell, to: Cell, route: Route) {
        let Some(track) = self.track_in[from.index()].take() else {
            return;
        };
        self.track_in[to.index()] = Some(track);
        self.tracks[track].cell = to;
        match route {
            Route::Drop => self.drop(schedule, track, from, to),
            Route::Portal => {
                schedule.passages.push((schedule.steps.len(), "portal"));
                schedule.step(track, from, to, self.opening(Some(from), to));
            }
            Route::Pipe => {
                schedule.passages.push((schedule.steps.len(), "pipe"));
                self.pipe(schedule, track, from, to);
            }
            _ => schedule.step(track, from, to, None),
        }
    }

    /// Takes a piece through each length of pipe in turn. It is out of sight over a bare hole.
    fn pipe(&self, schedule: &mut FallSchedule, track: usize, mut from: Cell, to: Cell) {
        let terrain = self.position.terrain;
        let through = terrain.passage(from).through.into_iter();
        for next in (through.filter(|&it| terrain.pipes.contains(it))).chain([to]) {
            let inward = step_toward(direction_between(from, next));
            let opening = (from.distance(next) > 1).then_some(Opening {
                inward,
                outward: Some(inward),
            });
            schedule.step(track, from, next, opening);
            from = next;
        }
    }

    fn drop(&self, schedule: &mut FallSchedule, track: usize, mut from: Cell, to: Cell) {
        let way = self.position.terrain.direction(from);
        let below = std::iter::successors(from.step(way), |cell| cell.step(way));
        let below = below.take(from.distance(to).into());
        for next in below.filter(|&cell| self.board.cells().contains(cell)) {
            schedule.step(
                track,
                from,
                next,
                self.opening(Some(from), next)
                    .filter(|_| from.distance(next) > 1),
            );
            from = next;
        }
    }

    fn add_falls(&mut self, schedule: &FallSchedule) {
        let began = self.now;
        let whole = fall_time(schedule.arrived.into_iter().fold(0.0, f32::max));
        let speed_up = self.speed_up().max(whole / LONGEST);
        let time = |cells: f32| began + fall_time(cells) / speed_up;
        let mut landing_sounds: Vec<f32> = Vec::new();
        for step in &schedule.steps {
            let (start, end) = (time(step.start), time(step.start + 1.0));
            let down = match step.opening {
                Some(opening) => opening.inward,
                None if step.from.distance(step.to) == 1 => {
                    cell_center(step.to) - cell_center(step.from)
                }
                None => self.down_at(step.to),
            };
            let pipes = self.position.terrain.pipes;
            let track = &mut self.tracks[step.track];
            if is_spawner(step.opening) {
                track.forms[0].since = start;
            }
            let motion = PieceMotion::Fall {
                began,
                speed_up,
                before: step.start,
                opening: step.opening,
                piped: (pipes.contains(step.from), pipes.contains(step.to)),
            };
            track.segments.push(PathSegment {
                start,
                end,
                from: cell_center(step.from),
                to: cell_center(step.to),
                motion,
            });
            if step.to == track.cell {
                track.reactions.push((
                    end,
                    Reaction::Land((0.55 + 0.15 * step.start).min(1.0), down),
                ));
                if landing_sounds
                    .iter()
                    .all(|sound| (sound - end).abs() > BETWEEN_LANDINGS)
                {
                    self.sound_at(
                        end,
                        step.to,
                        Cue::new("land")
                            .at_volume(0.55)
                            .raised((landing_sounds.len() % 3) as f32),
                    );
                    landing_sounds.push(end);
                }
            }
            self.wait_until(end + 0.07 / speed_up);
        }
        let mut heard: Vec<(&str, f32)> = Vec::new();
        for &(index, name) in &schedule.passages {
            let step = &schedule.steps[index];
            let start = time(step.start);
            if (heard.iter())
                .all(|&(other, at)| other != name || (at - start).abs() > BETWEEN_PASSAGES)
            {
                self.sound_at(start, step.from, Cue::new(name));
                heard.push((name, start));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use gridfall_core::{Catalog, Game, Mechanics, PieceType, Rules, Setup};

    use super::*;
    use crate::board::timeline_builder::StartingPosition;

    struct Stones;

    impl Rules for Stones {
        fn fork(&self) -> Box<dyn Rules> {
            Box::new(Self)
        }

        fn catalog(&self) -> Arc<Catalog> {
            let (mut catalog, mut stone) = (Catalog::default(), PieceType::new("stone"));
            (stone.colored, stone.movable, stone.falls) = (false, false, false);
            catalog.declare_piece(stone).unwrap();
            Arc::new(catalog)
        }
    }

    #[test]
    fn falling_pieces_keep_apart_through_holes_portals_and_slides() {
        let mut setup = Setup::default();
        setup.set_board(
            "? ? ? ? ? ?\n? ? ? ? # ?\n? stone stone ? ? ?\n? ? ? ? ? #\n? ? ? ? ? ?\n? ? ? ? ? ?",
        );
        (setup.colors, setup.portals) = (Some(4), vec![(Cell::new(0, 5), Cell::new(5, 4))]);
        let mut game = Game::new(&setup, Box::new(Stones), &Mechanics::stock(), 1).unwrap();
        let catalog = game.catalog().clone();
        for turn in 0..40 {
            let (board, moves) = (game.state().board().clone(), game.state().legal_moves());
            let events = game.play(&moves.get(turn % moves.len()).unwrap()).unwrap();
            let position = StartingPosition {
                catalog: &catalog,
                board: &board,
                terrain: game.table().terrain(),
                looks: &Default::default(),
                goals: &[],
                gesture: game.gesture(),
                displaced: Vec::new(),
                slide_sound: "",
                pictured: false,
            };
            let timeline = TimelineBuilder::new(&position).play(&events);
            let shuffled = events
                .iter()
                .any(|event| matches!(event, Event::Shuffled { .. }));
            // The swap itself, which is over by then, does overlap.
            for time in (10..)
                .map(|frame| frame as f32 / 50.0)
                .take_while(|&time| time < timeline.end && !shuffled)
            {
                let staying = timeline.tracks.iter().filter(|track| {
                    track
                        .departure
                        .is_none_or(|(departure, _)| time < departure)
                });
                let places: Vec<_> = staying
                    .filter_map(|track| track.pose(time, true))
                    .map(|pose| pose.at)
                    .collect();
                for (index, &at) in places.iter().enumerate() {
                    assert!(
                        places[..index]
                            .iter()
                            .all(|&other| (other - at).length() > 0.4),
                        "move {turn} at {time}"
                    );
                }
            }
        }
    }
}
