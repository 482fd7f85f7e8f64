//! The tab that shows a puzzle's shortest solution, on a small board of its own.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use gridfall_core::{Direction, Game, Move, State};
use gridfall_sdl::{BoardView, Paint, Rect, Rgba};
use gridfall_session::{Finding, SolutionSearch};
use gridfall_ui::{Action, Button, Choice, Cut, ROW, SMALL, Ui, quoted};

use super::tab::{Tab, Work};
use crate::screen::Request;
use crate::shared::Shared;

/// A stroke makes many drafts, and only the last is worth a search.
const DELAY: Duration = Duration::from_millis(200);
const TIME: Duration = Duration::from_secs(5);
const LONG_TIME: Duration = Duration::from_secs(60);
/// The least time for each move while the solution plays by itself.
const PACE: Duration = Duration::from_millis(220);
const GAP: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Control {
    /// A move of the list. It shows the position after that many.
    Move(usize),
    Start,
    Back,
    Forward,
    Play,
    SearchLonger,
    List,
}

impl Choice for Control {}

#[derive(Default)]
pub(super) struct Solution {
    /// The check that all this is about, and the time since it came.
    checks: Option<u64>,
    age: Duration,
    search: Option<SolutionSearch>,
    has_searched_long: bool,
    finding: Option<Finding>,
    viewer: Option<Viewer>,
}

/// One position of the solution.
struct Viewer {
    game: Game,
    start: State,
    view: BoardView,
    made: usize,
    /// While it plays by itself, the time since the last move.
    playing: Option<Duration>,
    /// The list is to be scrolled to the last move made.
    has_moved: bool,
}

impl Viewer {
    fn new(game: &Game) -> Self {
        Self {
            start: game.state().clone(),
            view: BoardView::new(game),
            game: game.fork(),
            made: 0,
            playing: None,
            has_moved: true,
        }
    }

    /// Shows the position after `made` of the `steps`. One step on is played out.
    fn go_to(&mut self, made: usize, steps: &[(Move, State)]) {
        let made = made.min(steps.len());
        let next = steps.get(self.made).filter(|_| made == self.made + 1);
        let events = next.and_then(|(next, _)| self.game.play(next).ok());
        let last = made.checked_sub(1).map(|last| &steps[last].1);
        self.game.restore(last.unwrap_or(&self.start));
        self.view.skip();
        match events {
            Some(events) => self.view.play(&events, &self.game),
            None => self.view.show(&self.game),
        }
        (self.made, self.has_moved) = (made, true);
    }

    fn update(&mut self, passed: Duration, steps: &[(Move, State)]) {
        self.view.update(passed);
        self.view.take_notices();
        self.playing = self.playing.map(|since| since + passed);
        if self.playing.is_some_and(|since| since >= PACE) && !self.view.is_busy() {
            self.go_to(self.made + 1, steps);
            self.playing = (self.made < steps.len()).then_some(Duration::ZERO);
        }
    }

    fn draw(&mut self, ui: &mut Ui, mut room: Rect, steps: &[(Move, State)]) {
        let height = (room.w / self.view.aspect()).min(room.h * 0.55);
        // A panel that is wide and low has the board beside the list.
        let board = match room.w > 1.6 * room.h {
            true => (room.cut_left(room.w * 0.4), room.cut_left(2.0 * GAP)).0,
            false => (room.cut_top(height), room.cut_top(2.0 * GAP)).0,
        };
        self.view.lay_out(ui.metrics.to_pixels(board));
        ui.clipped(board, |ui| self.view.draw(ui.canvas));
        self.draw_controls(ui, room.cut_top(ROW), steps.len());
        room.cut_top(2.0 * GAP);
        let (made, has_moved) = (self.made, std::mem::take(&mut self.has_moved));
        ui.scroll(room, Control::List, |ui, column| {
            draw_moves(ui, column, steps, made, has_moved);
        });
    }

    fn draw_controls(&self, ui: &mut Ui, mut row: Rect, count: usize) {
        let (icon, play) = match self.playing {
            Some(_) => ("pause", "editor.solution.pause"),
            None => ("play", "editor.solution.play"),
        };
        let buttons = [
            (
                Control::Start,
                "restart",
                "editor.solution.start",
                self.made > 0,
            ),
            (Control::Back, "undo", "editor.solution.back", self.made > 0),
            (Control::Play, icon, play, true),
            (
                Control::Forward,
                "redo",
                "editor.solution.forward",
                self.made < count,
            ),
        ];
        for (control, icon, label, is_enabled) in buttons {
            let button = Button::new(control, icon, label).enabled(is_enabled);
            ui.small_icon_button(row.cut_left(46.0), button);
            row.cut_left(GAP);
        }
        let place = [("have", &self.made as _), ("need", &count as _)];
        let place = ui.lang.fill("menu.out_of", &place);
        ui.text(&place, row, ui.font(SMALL).centered());
    }
}

/// The moves in rows: a direction as an arrow, and any other as its text.
fn draw_moves(ui: &mut Ui, column: &mut Rect, steps: &[(Move, State)], made: usize, reveal: bool) {
    let are_arrows = steps.iter().all(|(step, _)| step.direction().is_some());
    let columns = ((column.w / if are_arrows { 29.0 } else { 92.0 }) as usize).max(1);
    for (first, row) in (1..).step_by(columns).zip(steps.chunks(columns)) {
        let line = column.cut_top(ROW);
        if reveal && (first..first + columns).contains(&made.max(1)) {
            ui.reveal(line);
        }
        if !ui.is_visible(line) {
            continue;
        }
        let places = (first..).zip(line.pad(0.0, 1.0).grid(columns, 1, 2.0));
        for ((number, rect), (step, _)) in places.zip(row) {
            let label = format!("{number}. {step}");
            let button = Button::new(Control::Move(number), "", label).accent_if(number == made);
            ui.flat_button(rect, button, |ui, rect, ink| draw_move(ui, rect, step, ink));
        }
    }
}

fn draw_move(ui: &mut Ui, rect: Rect, step: &Move, ink: Rgba) {
    let quarter_turns = match step.direction() {
        Some(Direction::Right) => 0.0,
        Some(Direction::Down) => 1.0,
        Some(Direction::Left) => 2.0,
        Some(Direction::Up) => 3.0,
        None => {
            let style = ui.font_in(13.0, ink).centered();
            ui.text(&step.to_string(), rect.pad(3.0, 0.0), style);
            return;
        }
    };
    let paint = Paint::tinted(ink).rotate(quarter_turns * FRAC_PI_2);
    ui.sprite_at("icon-next", rect.center(), 16.0, paint);
}

impl Solution {
    fn is_searching(&self) -> bool {
        self.search
            .as_ref()
            .is_none_or(SolutionSearch::is_searching)
    }

    /// What has been found, in a few words, with its colour and the key of a longer note.
    fn verdict(&self, ui: &Ui) -> (String, Rgba, &'static str) {
        let (colors, text) = (ui.colors, |key| ui.lang.get(key).to_owned());
        let (key, color, note) = match &self.finding {
            Some(Finding::Win {
                moves, is_shortest, ..
            }) => {
                let (key, color, note) = match (is_shortest, self.is_searching()) {
                    (true, _) => (
                        "editor.solution.shortest",
                        colors.good,
                        "editor.solution.proven",
                    ),
                    (_, true) => (
                        "editor.solution.so_far",
                        colors.text,
                        "editor.solution.shortening",
                    ),
                    _ => (
                        "editor.solution.so_far",
                        colors.text,
                        "editor.solution.unproven",
                    ),
                };
                return (ui.lang.fill(key, &[("moves", moves)]), color, note);
            }
            None => ("editor.solution.searching", colors.text_dim, ""),
            Some(Finding::Unknown) if self.is_searching() => {
                ("editor.solution.searching", colors.text_dim, "")
            }
            Some(Finding::Unknown) => (
                "editor.solution.unknown",
                colors.accent,
                "editor.solution.unknown_note",
            ),
            Some(Finding::Unwinnable) => (
                "editor.solution.unwinnable",
                colors.bad,
                "editor.solution.unwinnable_note",
            ),
            Some(Finding::NoPuzzle) => (
                "editor.solution.no_puzzle",
                colors.text,
                "editor.solution.no_puzzle_note",
            ),
            Some(Finding::Fault(_) | Finding::Crash(_)) => {
                ("editor.solution.failed", colors.bad, "")
            }
        };
        (text(key), color, note)
    }
}

impl Tab for Solution {
    fn title(&self) -> (&'static str, &'static str) {
        ("hint", "editor.tab.solution")
    }

    fn draw(&mut self, ui: &mut Ui, mut rect: Rect, work: &Work, shared: &Shared) {
        let dim = ui.colors.text_dim;
        if work.checked.game.is_none() {
            let note = ui.lang.get("editor.solution.faulty").to_owned();
            return ui.note(&mut rect, &note, dim);
        }
        let (verdict, color, note) = self.verdict(ui);
        ui.text(&verdict, rect.cut_top(28.0), ui.font_in(19.0, color));
        let note = match &self.finding {
            Some(Finding::Fault(fault)) => quoted(&work.checked.level.explain(fault).to_string()),
            Some(Finding::Crash(crash)) => quoted(&crash.to_string()),
            _ => ui.lang.get(note).to_owned(),
        };
        ui.note(&mut rect, &note, dim);
        rect.cut_top(GAP);
        let is_open = matches!(
            self.finding,
            Some(
                Finding::Unknown
                    | Finding::Win {
                        is_shortest: false,
                        ..
                    }
            )
        );
        if is_open && !self.is_searching() && !self.has_searched_long {
            let button = Button::new(Control::SearchLonger, "clock", "editor.solution.longer");
            ui.small_button(rect.cut_top(ROW), button);
            rect.cut_top(2.0 * GAP);
        }
        if let (Some(viewer), Some(Finding::Win { steps, .. })) = (&mut self.viewer, &self.finding)
        {
            let tiles = (shared.assets).tiles(&work.checked.level, viewer.game.state().board());
            viewer.view.set_tiles(tiles);
            viewer.view.options.reduced_motion = shared.store.settings().reduced_motion;
            viewer.draw(ui, rect, steps);
        }
    }

    fn act(&mut self, action: &Action, work: &mut Work, shared: &mut Shared) -> Option<Request> {
        let control = *action.get::<Control>()?;
        if let (Control::SearchLonger, Some(game)) = (control, &work.checked.game) {
            self.search = Some(SolutionSearch::start(shared.wake.clone(), game, LONG_TIME));
            self.has_searched_long = true;
        }
        if let (Some(viewer), Some(Finding::Win { steps, .. })) = (&mut self.viewer, &self.finding)
        {
            let was_playing = viewer.playing.take().is_some();
            match control {
                Control::Move(made) => viewer.go_to(made, steps),
                Control::Start => viewer.go_to(0, steps),
                Control::Back => viewer.go_to(viewer.made.saturating_sub(1), steps),
                Control::Forward => viewer.go_to(viewer.made + 1, steps),
                Control::Play if !was_playing => {
                    viewer.go_to(viewer.made % steps.len().max(1), steps);
                    viewer.playing = Some(Duration::ZERO);
                }
                Control::Play | Control::SearchLonger | Control::List => {}
            }
        }
        Some(Request::Nothing)
    }

    fn update(&mut self, passed: Duration, work: &mut Work, shared: &mut Shared, is_open: bool) {
        self.age += passed;
        if self.checks != Some(work.checks) {
            *self = Self::default();
            self.checks = Some(work.checks);
        }
        let Some(game) = &work.checked.game else {
            return;
        };
        // A sliding puzzle's tables take a while to build, so it is solved only on request.
        if self.search.is_none() && self.age >= DELAY && (is_open || game.mode().is_some()) {
            self.search = Some(SolutionSearch::start(shared.wake.clone(), game, TIME));
        }
        if let Some(found) = self.search.as_mut().and_then(SolutionSearch::poll)
            && !self
                .finding
                .as_ref()
                .is_some_and(|known| is_better(known, &found))
        {
            (self.finding, self.viewer) = (Some(found), None);
        }
        if let (true, Some(Finding::Win { steps, .. })) = (is_open, &self.finding) {
            let viewer = self.viewer.get_or_insert_with(|| Viewer::new(game));
            viewer.update(passed, steps);
        } else {
            self.viewer = None;
        }
    }

    fn frame_timeout(&self) -> Option<Duration> {
        let moves = |viewer: &Viewer| viewer.playing.is_some() || viewer.view.is_animating();
        match self.viewer.as_ref().is_some_and(moves) {
            true => Some(Duration::ZERO),
            false => DELAY.checked_sub(self.age).filter(|left| !left.is_zero()),
        }
    }

    fn draw_strip(&mut self, ui: &mut Ui, rect: Rect, _: &Work) -> bool {
        let is_news = matches!(
            self.finding,
            Some(Finding::Win { .. } | Finding::Unwinnable)
        );
        if is_news {
            let (verdict, color, _) = self.verdict(ui);
            ui.text(&verdict, rect, ui.font_in(17.0, color).centered());
        }
        is_news
    }
}

/// Whether the `known` win is to stay in place of what a later search has `found`.
fn is_better(known: &Finding, found: &Finding) -> bool {
    match (known, found) {
        (
            Finding::Win { moves: known, .. },
            Finding::Win {
                moves, is_shortest, ..
            },
        ) => !is_shortest && known <= moves,
        (Finding::Win { .. }, Finding::Unknown) => true,
        _ => false,
    }
}
