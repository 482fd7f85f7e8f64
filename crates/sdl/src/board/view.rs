//! [`BoardView`], which passes each call on to the painter, the playback and the input.

mod moves;

use std::sync::Arc;
use std::time::Duration;

use gridfall_core::{Cell, CellSet, Event, Game, Ghost, Move, Scene};

use super::effects::DrawPass;
use super::input::MoveInput;
use super::painter::{BoardFrame, BoardPainter};
use super::playback::{Playback, PlaybackSettings};
use super::surface::BoardSurface;
use super::tiles::Tiles;
use super::timeline::Timeline;
use super::timeline_builder::TimelineBuilder;
use super::{Notice, Shown, ViewOptions};
use crate::canvas::Canvas;
use crate::geometry::{Rect, Vec2};

const PEEK_FADE_SECONDS: f32 = 0.14;

/// Shows a game. It never changes the game: it offers moves, and is told what came of them.
///
/// In each frame: pass [`input`](Self::input) on, make the move that it returns and hand the events
/// to [`play`](Self::play); then [`update`](Self::update), [`take_notices`](Self::take_notices),
/// [`lay_out`](Self::lay_out) and [`draw`](Self::draw).
pub struct BoardView {
    /// Change these at any time.
    pub options: ViewOptions,
    painter: BoardPainter,
    playback: Playback,
    input: MoveInput,
    /// What the move under the cursor would do.
    ghosts: Vec<Ghost>,
    peek: Peek,
    /// What sets a number's thousands apart.
    thousands: String,
    /// Real time, for what shimmers.
    seconds: f64,
}

/// The whole picture, shown over its tiles on request.
#[derive(Default)]
struct Peek {
    wanted: bool,
    opacity: f32,
}

impl Peek {
    fn update(&mut self, seconds: f32) {
        let change = if self.wanted { seconds } else { -seconds };
        self.opacity = (self.opacity + change / PEEK_FADE_SECONDS).clamp(0.0, 1.0);
    }
}

impl BoardView {
    /// A view of `game` as it stands.
    pub fn new(game: &Game) -> Self {
        let mut view = Self {
            options: ViewOptions::default(),
            painter: BoardPainter::default(),
            playback: Playback::new(game),
            input: MoveInput::new(game),
            ghosts: Vec::new(),
            peek: Peek::default(),
            thousands: String::new(),
            seconds: 0.0,
        };
        view.show(game);
        view
    }

    /// Drops whatever is playing and shows `game` as it stands: after an undo, a restart or a
    /// reload. It may be a game of another level, or under other rules.
    pub fn show(&mut self, game: &Game) {
        self.input.show(game);
        self.ghosts.clear();
        let (playback, settings) = self.playback();
        playback.show(game, settings);
        self.skip();
    }

    /// Has the pieces drop in, as at the start of a level. The player need not wait for it.
    pub fn deal(&mut self) {
        self.skip();
        if !self.options.reduced_motion {
            let pulled = self.input.let_go();
            let (playback, settings) = self.playback();
            playback.deal(&pulled, settings);
        }
    }

    /// Sets how numbered tiles look. Lay the board out again afterwards.
    pub fn set_tiles(&mut self, tiles: Tiles) {
        self.painter.tiles = tiles;
    }

    /// Sets what stands between the thousands of the scores on the board.
    #[doc(hidden)]
    pub fn set_thousands(&mut self, thousands: &str) {
        thousands.clone_into(&mut self.thousands);
    }

    /// The board's width divided by its height.
    pub fn aspect(&self) -> f32 {
        self.painter.aspect(&self.playback.data().board)
    }

    /// Makes the board as large as fits in `area`, and returns the outside of its frame and of
    /// any portals, spawners and exits that stand on it.
    pub fn lay_out(&mut self, area: Rect) -> Rect {
        self.painter.lay_out_with_marks(self.playback.data(), area)
    }

    /// Where `cell` is on the canvas.
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        self.painter.cell_rect(cell)
    }

    /// Says where each goal's counter is, for collected pieces to fly to.
    pub fn set_goal_counters(&mut self, counters: &[Vec2]) {
        counters.clone_into(&mut self.playback.effects.spots.goals);
    }

    /// Says where each widget is, for sprites to fly to and from.
    #[doc(hidden)]
    pub fn set_widget_spots(&mut self, spots: Vec<(Arc<str>, Vec2)>) {
        self.playback.effects.spots.widgets = spots;
    }

    /// Shows what the move under the cursor would do.
    #[doc(hidden)]
    pub fn set_ghosts(&mut self, ghosts: Vec<Ghost>) {
        self.ghosts = ghosts;
    }

    /// The widgets, the lesson and the looks, as far as the playback has got.
    #[doc(hidden)]
    pub fn scene(&self) -> &Scene {
        self.playback.scene()
    }

    /// Points a move out until the next one is made, or stops doing so.
    pub fn set_hint(&mut self, hint: Option<&Move>) {
        self.input.set_hint(hint);
    }

    /// The move being pointed out.
    pub fn hint(&self) -> Option<&Move> {
        self.input.hint()
    }

    /// The pieces that the hint, or else the tutorial's move, would line up, where they are now.
    #[doc(hidden)]
    pub fn hinted_match(&self) -> CellSet {
        self.input.hinted_match()
    }

    /// Shows the whole picture over the tiles, or stops.
    pub fn set_peek(&mut self, peeking: bool) {
        self.peek.wanted = peeking;
    }

    /// Shows a few words across the board. `strength` runs from 0 for a remark to 1 for a triumph.
    pub fn call_out(&mut self, text: &str, strength: f32) {
        self.playback.effects.call_out(text, strength);
    }

    /// Whether the player is part-way through a gesture, so that Escape should only cancel it.
    pub fn is_holding(&self) -> bool {
        self.input.is_holding()
    }

    /// Plays back the events of a move or a wait. `game` is the game after them.
    ///
    /// If an earlier move is still playing, this one follows it.
    pub fn play(&mut self, events: &[Event], game: &Game) {
        if events.is_empty() && game.state().moves_used() == self.input.game().state().moves_used()
        {
            return self.play_wait(events, game);
        }
        let pulled = self.input.let_go();
        self.input.follow(game.state());
        let (playback, settings) = self.playback();
        playback.play(events, game.state(), &pulled, settings);
        self.input.refresh_preview(self.is_locked());
    }

    /// Lets time pass.
    pub fn update(&mut self, elapsed: Duration) {
        let seconds = elapsed.as_secs_f32();
        self.seconds += elapsed.as_secs_f64();
        self.peek.update(seconds);
        self.input.update(seconds, self.options.reduced_motion);
        let (playback, settings) = self.playback();
        playback.update(seconds, settings);
        self.input.refresh_preview(self.is_locked());
    }

    /// Whether a move is being played back, during which the board takes no input. Tiles that
    /// are only sliding do not count, nor do a script's edits that have no pause.
    pub fn is_busy(&self) -> bool {
        self.playback.is_busy()
    }

    /// How long the move that is playing still takes at normal speed, without its last bounces.
    #[doc(hidden)]
    pub fn seconds_left(&self) -> f32 {
        self.playback.seconds_left()
    }

    /// Whether anything is moving that calls for every frame. Gems also glint and guides breathe
    /// all the time, unless motion is reduced, but those look right at any frame rate.
    pub fn is_animating(&self) -> bool {
        self.playback.is_animating(&self.options)
            || self.input.is_animating(self.options.reduced_motion)
            || self.peek.opacity != f32::from(self.peek.wanted)
    }

    /// Whether [`ViewOptions::stepping`] has stopped before a wave.
    pub fn is_held(&self) -> bool {
        self.playback.is_held(&self.options)
    }

    /// Lets the next wave play, when stepping.
    pub fn step(&mut self) {
        self.playback.step();
    }

    /// Jumps to the end of everything. Of the notices passed over, only `Ended` is given.
    pub fn skip(&mut self) {
        let (playback, settings) = self.playback();
        playback.skip(settings);
        self.peek.opacity = f32::from(self.peek.wanted);
        self.input.skip();
        self.input.refresh_preview(self.is_locked());
    }

    /// The score, goals and moves as far as the playback has got.
    pub fn shown(&self) -> Shown {
        self.playback.shown()
    }

    /// Takes what has happened since the last call: sounds to play and things to react to.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.playback.notices)
    }

    /// Draws the board and all that happens on it.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (layout, effects) = (self.painter.layout(), &self.playback.effects);
        if layout.is_empty() {
            return;
        }
        let nudge = self.input.nudge(self.options.reduced_motion) * layout.unit;
        canvas.shifted(
            effects.shake_offset(self.seconds, layout.unit) + nudge,
            |canvas| {
                let surface = &mut self.surface(canvas);
                self.draw_board(surface);
                effects.draw(surface, DrawPass::Light);
            },
        );
        effects.draw_lettering(&mut self.surface(canvas), &self.options.bonus_label);
    }

    /// Draws the pieces that are flying to their goal counters. Call it after drawing the HUD.
    pub fn draw_over(&self, canvas: &mut Canvas) {
        self.playback
            .effects
            .draw(&mut self.surface(canvas), DrawPass::Flying);
    }

    /// Starts on the sprites that a move may call for, so that none holds up a frame. Call it once
    /// the board has been laid out and shown; it costs little to call again.
    pub fn prepare(&self, canvas: &mut Canvas) {
        let colors: Vec<_> = self.input.game().colors().collect();
        self.painter.prepare(canvas, self.playback.data(), &colors);
        for name in self.playback.coming_sprites() {
            canvas.prepare(name, self.painter.layout().cell);
        }
    }

    /// The board as the playback has it, with the input's guides under and over the pieces.
    fn draw_board(&self, surface: &mut BoardSurface<'_>) {
        let (busy, locked) = (self.is_busy(), self.is_locked());
        let mut poses: Vec<_> = self.playback.poses(self.options.reduced_motion).collect();
        if !busy {
            for (cell, pose, _) in &mut poses {
                *pose = self.input.adjust_pose(surface, *cell, *pose);
            }
        }
        let frame = BoardFrame {
            data: self.playback.data(),
            poses,
            looks: self.playback.looks(),
            peek: self.peek.opacity,
            revealed: self.playback.revealed(),
            numbers: self.options.numbers,
            belt_travel: self.playback.belt_travel(),
            pointed: self.input.pointed().filter(|_| !locked),
            is_draft: false,
        };
        // Where a piece will land must not show through it. A light would be lost under a wall,
        // unless a tutorial's shade picks it out.
        let has_tutorial = !self.input.game().setup().tutorial.is_empty();
        let (lights, shapes): (Vec<_>, Vec<_>) = (self.scene().ghosts.iter())
            .partition(|ghost| ghost.look.sprites.is_empty() && !has_tutorial);
        self.painter.draw_frame(surface, &frame, |surface| {
            shapes.iter().for_each(|ghost| surface.ghost(ghost));
            if !locked {
                self.input
                    .draw_guides_under(surface, self.painter.tiles.picture.is_some());
            }
        });
        lights.iter().for_each(|ghost| surface.ghost(ghost));
        if !locked && self.peek.opacity == 0.0 {
            self.ghosts.iter().for_each(|ghost| surface.ghost(ghost));
            self.input.draw_guides_over(surface);
        }
        if !locked || busy {
            self.input.draw_cursor(surface);
        }
        if self.options.coordinates {
            self.painter
                .draw_coordinates(surface.canvas, &frame.data.board);
        }
    }

    /// Whether no move can be made just now.
    fn is_locked(&self) -> bool {
        self.is_busy() || !self.input.is_playing()
    }

    /// Lets go of the pieces that the player holds, and has `build` say what they do next.
    fn end_gesture(&mut self, build: impl FnOnce(TimelineBuilder<'_>) -> Timeline) {
        let pulled = self.input.let_go();
        let (playback, settings) = self.playback();
        playback.replace_timeline(&pulled, settings, build);
    }

    fn playback(&mut self) -> (&mut Playback, PlaybackSettings<'_>) {
        let settings = PlaybackSettings {
            options: &self.options,
            tiles: &self.painter.tiles,
        };
        (&mut self.playback, settings)
    }

    fn surface<'a>(&'a self, canvas: &'a mut Canvas) -> BoardSurface<'a> {
        BoardSurface {
            thousands: &self.thousands,
            ..BoardSurface::new(canvas, self.painter.layout(), &self.options, self.seconds)
        }
    }
}
