//! Times falls so that no two pieces overlap, whatever their routes.
//!
//! All the pieces of a fall share one speed curve, so time is counted in cells fallen. A piece may
//! start into a cell once the one before it has started out.

use gridfall_core::{Cell, Direction, Event, Kind, Route};

use super::TimelineBuilder;
use crate::audio::Cue;
use crate::board::layout::{cell_center, step_toward};
use crate::board::timeline::{
    Opening, PathSegment, PieceMotion, PieceTrack, Reaction, Timeline, fall_time,
};
use crate::geometry::Vec2;

/// The gap, in cells, that opens between a piece and the one behind it.
const FALL_GAP: f32 = 0.1;
/// A fall that would take longer than this many seconds is played faster.
const LONGEST: f32 = 1.5;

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
    /// For each cell, when a piece may start into it.
    open: [f32; 256],
    /// For each cell, when the piece in it has arrived.
    arrived: [f32; 256],
}

impl FallSchedule {
    fn new() -> Self {
        Self {
            steps: Vec::new(),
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

    /// The pieces of a new board drop in, column after column. Those that cannot fall appear,
    /// as do all on a board that falls another way, and on one without gems, whose walls and blocks
    /// should not bounce.
    pub(in crate::board) fn deal(mut self) -> Timeline {
        let mut schedule = FallSchedule::new();
        let is_gem =
            |track: &PieceTrack| self.position.catalog.piece(track.forms[0].piece.kind).gem;
        let has_gems = self.tracks.iter().any(is_gem);
        let falls_down = self.position.terrain.one_direction() == Some(Direction::Down);
        for track in 0..self.tracks.len() {
            let (cell, piece) = (self.tracks[track].cell, self.tracks[track].forms[0].piece);
            if has_gems
                && falls_down
                && self.position.catalog.piece(piece.kind).falls
                && !self.position.catalog.sprites(piece).is_empty()
            {
                let top = Cell::new(
                    cell.x(),
                    self.board.cells().column_bits(cell.x()).trailing_zeros() as u8,
                );
                schedule.open[top.index()] =
                    schedule.open[top.index()].max(f32::from(cell.x()) * 0.45);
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
            Route::Portal => schedule.step(track, from, to, self.opening(Some(from), to)),
            Route::Pipe => {
                let mouth = self.position.terrain.passage(from).through.last().copied();
                let inward = cell_center(to) - cell_center(mouth.unwrap_or(from));
                let outward = Some(self.down_at(from));
                schedule.step(track, from, to, Some(Opening { inward, outward }));
            }
            _ => schedule.step(track, from, to, None),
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
            let down = self.down_at(step.to);
            let track = &mut self.tracks[step.track];
            if is_spawner(step.opening) {
                track.forms[0].since = start;
            }
            let motion = PieceMotion::Fall {
                began,
                speed_up,
                before: step.start,
                opening: step.opening,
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
                    .all(|sound| (sound - end).abs() > 0.07)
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
