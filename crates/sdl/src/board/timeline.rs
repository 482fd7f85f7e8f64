//! A move as a timeline. Where each piece is depends on the time alone, never on the frames drawn.

mod reactions;

use std::collections::VecDeque;
use std::f32::consts::PI;
use std::ops::Range;
use std::sync::Arc;

use gridfall_core::{Cell, Layer, Piece, Progress, Scene, Side};

use super::Notice;
use super::effects::Effect;
use super::layout::cell_center;
use super::looks::{Looks, ScriptedLook};
use super::shown_scene::Landing;
use crate::ease;
use crate::geometry::Vec2;
pub(super) use reactions::{Departure, GROW, MERGE, Reaction, SWELL};
use reactions::{REACTION, SINK};

/// A fall starts at this speed, in cells a second, and gains speed up to a limit.
const FIRST_SPEED: f32 = 2.5;
const GRAVITY: f32 = 52.0;
const TOP_SPEED: f32 = 21.0;
const TO_TOP_SPEED: f32 = (TOP_SPEED - FIRST_SPEED) / GRAVITY;

/// The size of a piece in a pipe.
const PIPED: f32 = 0.6;

/// The cells fallen after `seconds`.
pub(super) fn fall_distance(seconds: f32) -> f32 {
    let gaining = seconds.min(TO_TOP_SPEED);
    gaining * (FIRST_SPEED + GRAVITY * gaining / 2.0) + (seconds - gaining) * TOP_SPEED
}

/// The seconds that it takes to fall `cells`.
pub(super) fn fall_time(cells: f32) -> f32 {
    let gaining = cells.min(fall_distance(TO_TOP_SPEED));
    ((FIRST_SPEED * FIRST_SPEED + 2.0 * GRAVITY * gaining).sqrt() - FIRST_SPEED) / GRAVITY
        + (cells - gaining) / TOP_SPEED
}

#[derive(Default)]
pub(super) struct Timeline {
    pub(super) tracks: Vec<PieceTrack>,
    /// What is still to happen, soonest first.
    pub(super) entries: VecDeque<(f32, TimelineEntry)>,
    /// The times during which the belts move.
    pub(super) belt_steps: Vec<Range<f32>>,
    pub(super) clock: f32,
    /// When the next move may be made. Bounces and particles may go on after it.
    pub(super) end: f32,
    /// It only edits the board, so the next move need not wait.
    pub(super) interruptible: bool,
}

impl Timeline {
    pub(super) fn is_running(&self) -> bool {
        self.clock < self.end || !self.entries.is_empty()
    }

    pub(super) fn blocks_next_move(&self) -> bool {
        self.is_running() && !self.interruptible
    }

    /// The first entry, if its time has come.
    pub(super) fn next_due(&self) -> Option<&(f32, TimelineEntry)> {
        self.entries.front().filter(|(time, _)| *time <= self.clock)
    }

    pub(super) fn belt_travel(&self) -> f32 {
        let step = self.belt_steps.iter().find(|it| it.contains(&self.clock));
        step.map_or(0.0, |step| {
            ease::in_out((self.clock - step.start) / (step.end - step.start))
        })
    }

    pub(super) fn is_still(&self) -> bool {
        self.clock >= self.end + REACTION && self.entries.is_empty()
    }

    pub(super) fn finish(&mut self) {
        self.clock = self.end + REACTION;
    }

    /// Gives the pieces that stay these looks from now on.
    pub(super) fn set_looks(&mut self, looks: &Looks) {
        for track in self.tracks.iter_mut().filter(|it| it.departure.is_none()) {
            track.set_look(self.clock, looks.get(track.cell, None));
        }
    }
}

/// Something that happens once.
pub(super) enum TimelineEntry {
    /// A wave is about to begin. Stepping stops here.
    Wave,
    Notice(Notice),
    Effect(Effect),
    Score(i64),
    /// A goal's new standing, and the pieces that will carry it to the counter.
    Goal(usize, Progress, Vec<Effect>),
    MovesLeft(Option<u32>),
    Layer(Side, Cell, Option<Layer>, ScriptedLook),
    /// All the layers on one side of a cell.
    Stack(Side, Cell, Vec<Layer>),
    /// A scene, and the sprites on their way to its widgets.
    Scene(Arc<Scene>, Vec<Landing>),
    /// The bonus that is counting down, or nothing once it is paid.
    Bonus(Option<i64>),
    /// The board shakes by this share of a cell.
    Shake(f32),
    /// The whole picture shows.
    Reveal,
}

/// One piece, from when it enters to when it goes.
pub(super) struct PieceTrack {
    /// The cell that it ends in.
    pub(super) cell: Cell,
    /// In order of time. It is not there before the first.
    pub(super) forms: Vec<PieceForm>,
    pub(super) segments: Vec<PathSegment>,
    pub(super) reactions: Vec<(f32, Reaction)>,
    pub(super) departure: Option<(f32, Departure)>,
}

/// What a piece is from one time on.
#[derive(Clone)]
pub(super) struct PieceForm {
    pub(super) since: f32,
    pub(super) piece: Piece,
    pub(super) look: ScriptedLook,
    /// A scene has said what `look` is.
    pub(super) is_look_known: bool,
}

/// A part of a piece's path.
#[derive(Clone, Copy)]
pub(super) struct PathSegment {
    pub(super) start: f32,
    pub(super) end: f32,
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    pub(super) motion: PieceMotion,
}

#[derive(Clone, Copy)]
pub(super) enum PieceMotion {
    Glide,
    /// At one speed, over the other pieces.
    Steady,
    /// Passing another piece, in front of it or behind.
    Pass {
        front: bool,
    },
    /// Along a line whose ends, this far apart, are joined.
    Wrap(Vec2),
    /// Whirling round this point.
    Whirl(Vec2),
    /// Carried one cell by a belt, or round from its end to its start.
    Belt(Option<Opening>),
    /// One cell of a fall that began at `began`, and that had gone `before` cells by this one.
    Fall {
        began: f32,
        speed_up: f32,
        before: f32,
        opening: Option<Opening>,
        /// Whether it starts in a pipe, and whether it ends in one. It is small there.
        piped: (bool, bool),
    },
}

/// A way into a cell through one of its edges, with nothing to be seen on the other side.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Opening {
    /// The step that the piece comes in by.
    pub(super) inward: Vec2,
    /// The step that it leaves another cell by, for a portal, a hole or the end of a belt.
    /// At a spawner there is none.
    pub(super) outward: Option<Vec2>,
}

impl Opening {
    /// Shows a piece that is `share` of the way from the cell `from` into the cell `to`.
    fn place(self, pose: &mut Pose, from: Vec2, to: Vec2, share: f32) {
        pose.at = to + self.inward * (share - 1.0);
        let from = self.outward.map(|step| (from, from + step * share));
        pose.clip = PieceClip::Opening { from, to };
    }
}

/// How a piece looks at one moment.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) piece: Piece,
    pub(super) at: Vec2,
    pub(super) scale: Vec2,
    pub(super) angle: f32,
    pub(super) alpha: f32,
    /// Extra brightness, from 0 to 1.
    pub(super) flash: f32,
    /// Drawn over the other pieces.
    pub(super) raised: bool,
    pub(super) clip: PieceClip,
}

/// The ways in which a piece shows only in part.
#[derive(Clone, Copy)]
pub(super) enum PieceClip {
    None,
    /// Only inside the cell `to`; and what has not yet got there, inside the first of `from`, at
    /// the second.
    Opening {
        from: Option<(Vec2, Vec2)>,
        to: Vec2,
    },
    /// Only inside the board, and again this far to either side.
    Wrap(Vec2),
}

impl Pose {
    pub(super) fn at_rest(piece: Piece, at: Vec2) -> Self {
        Self {
            piece,
            at,
            scale: Vec2::splat(1.0),
            angle: 0.0,
            alpha: 1.0,
            flash: 0.0,
            raised: false,
            clip: PieceClip::None,
        }
    }
}

impl PieceTrack {
    pub(super) fn new(cell: Cell, piece: Piece, since: f32) -> Self {
        Self {
            cell,
            forms: vec![PieceForm {
                since,
                piece,
                look: None,
                is_look_known: false,
            }],
            segments: Vec::new(),
            reactions: Vec::new(),
            departure: None,
        }
    }

    /// Gives it `look` from `time` on. A form that is waiting for its look has it from its start.
    pub(super) fn set_look(&mut self, time: f32, look: ScriptedLook) {
        let Some(last) = self.forms.last_mut() else {
            return;
        };
        if !last.is_look_known || last.since >= time {
            (last.look, last.is_look_known) = (look, true);
        } else if last.look != look {
            let form = PieceForm {
                since: time,
                look,
                ..last.clone()
            };
            self.forms.push(form);
        }
    }

    pub(super) fn form(&self, time: f32) -> Option<&PieceForm> {
        self.forms.iter().rfind(|form| form.since <= time)
    }

    /// `reduced_motion` leaves out all movement that carries no meaning.
    pub(super) fn pose(&self, time: f32, reduced_motion: bool) -> Option<Pose> {
        if self.departure.is_some_and(|(start, _)| time > start + SINK) {
            return None;
        }
        let piece = self.form(time)?.piece;
        let at = self
            .segments
            .first()
            .map_or(cell_center(self.cell), |segment| segment.from);
        let mut pose = Pose::at_rest(piece, at);
        if let Some(segment) = self.segments.iter().rfind(|segment| segment.start <= time) {
            segment.place(&mut pose, time, reduced_motion);
        }
        for &(start, reaction) in self.reactions.iter().filter(|(start, _)| *start <= time) {
            reaction.apply(&mut pose, time - start, reduced_motion);
        }
        if let Some((start, departure)) = self.departure.filter(|(start, _)| *start <= time) {
            departure.apply(&mut pose, time - start, reduced_motion);
        }
        (pose.alpha > 0.0).then_some(pose)
    }
}

impl PathSegment {
    fn place(&self, pose: &mut Pose, time: f32, reduced_motion: bool) {
        if time >= self.end {
            pose.at = self.to;
            if let PieceMotion::Fall {
                piped: (_, true), ..
            } = self.motion
            {
                pose.scale = Vec2::splat(PIPED);
            }
            return;
        }
        let t = (time - self.start) / (self.end - self.start);
        match self.motion {
            PieceMotion::Glide => pose.at = self.from.lerp(self.to, ease::out(t)),
            PieceMotion::Steady => (pose.at, pose.raised) = (self.from.lerp(self.to, t), true),
            PieceMotion::Belt(None) => pose.at = self.from.lerp(self.to, ease::in_out(t)),
            PieceMotion::Belt(Some(opening)) => {
                opening.place(pose, self.from, self.to, ease::in_out(t))
            }
            PieceMotion::Wrap(period) => {
                pose.at = self.from.lerp(self.to, ease::out(t));
                pose.clip = PieceClip::Wrap(period);
            }
            PieceMotion::Pass { front } => {
                pose.at = self.from.lerp(self.to, ease::in_out(t));
                pose.raised = front;
                if !reduced_motion {
                    pose.scale = Vec2::splat(1.0 + ease::arch(t) * if front { 0.2 } else { -0.16 });
                }
            }
            PieceMotion::Whirl(_) if reduced_motion => {
                pose.at = if t < 0.5 { self.from } else { self.to };
                pose.alpha = 1.0 - ease::arch(t);
            }
            PieceMotion::Whirl(center) => {
                let (eased, height) = (ease::in_out(t), ease::arch(t));
                let drawn_in = (self.from.lerp(self.to, eased) - center) * (1.0 - 0.3 * height);
                pose.at = center + drawn_in.rotated(2.0 * PI * eased);
                pose.scale = Vec2::splat(1.0 - 0.25 * height);
            }
            PieceMotion::Fall {
                began,
                speed_up,
                before,
                opening,
                piped,
            } => {
                let share = (fall_distance((time - began) * speed_up) - before).clamp(0.0, 1.0);
                pose.at = self.from.lerp(self.to, share);
                // It is small by the time that its middle passes the pipe's mouth.
                let inside = match piped {
                    (false, false) => 0.0,
                    (false, true) => ease::in_out(share * 2.5),
                    (true, false) => ease::in_out((1.0 - share) * 2.5),
                    (true, true) => 1.0,
                };
                pose.scale = Vec2::splat(1.0 - (1.0 - PIPED) * inside);
                if let Some(opening) = opening {
                    opening.place(pose, self.from, self.to, share);
                }
            }
        }
    }
}
