//! The modder's overlay.

use gridfall_core::Event;
use gridfall_sdl::{Align, InputEvent, Key, PadButton, Rect, TextStyle, Vec2};
use gridfall_session::Session;
use gridfall_ui::{Button, Cut, Ui};

use super::command::Command;
use super::describe;
use crate::shared::Shared;

const LINE: f32 = 18.0;
/// A pane's height without its lines.
const HEADING: f32 = 30.0;
const GAP: f32 = 6.0;
const KEPT_PRINTS: usize = 100;
const LINES_PER_NOTCH: f32 = 3.0;
const TITLES: [&str; 4] = [
    "tools.remembered",
    "tools.events",
    "tools.hooks",
    "tools.prints",
];
const PRINTS: usize = 3;

/// What the scripts remember and what the last move did, as a modder wants to see them.
#[derive(Debug, Default)]
pub(super) struct Inspector {
    events: Vec<String>,
    prints: Vec<String>,
    hooks: Vec<String>,
    /// One for each of the titles.
    panes: [Pane; 4],
    pointer: Option<Vec2>,
}

/// A list that scrolls, as it was last drawn.
#[derive(Debug, Default)]
struct Pane {
    /// In pixels.
    rect: Rect,
    /// The first line in view, and the last that can be the first.
    top: f32,
    last_top: f32,
    lines_in_view: f32,
}

impl Inspector {
    /// Takes what the scripts have printed, and passes it on to standard error.
    pub(super) fn listen(&mut self, session: &Session, shared: &mut Shared) {
        for line in session.monitor().take_output() {
            shared.log(format!("print: {line}"));
            self.prints.push(line);
        }
        self.prints
            .drain(..self.prints.len().saturating_sub(KEPT_PRINTS));
    }

    /// Takes in a move that has just been made, or has failed.
    pub(super) fn follow(&mut self, events: &[Event], session: &Session) {
        let timings = session.monitor().timings().into_iter();
        self.hooks = timings
            .map(|timing| {
                format!(
                    "{:<16} {:>4} {:>6} µs{}",
                    timing.hook,
                    timing.calls,
                    timing.time.as_micros(),
                    if timing.slow_calls > 0 { " Rhai" } else { "" }
                )
            })
            .collect();
        let lines = describe::events(events, session.game().catalog());
        // A timer's tick that did nothing must not wipe out the move before it.
        if events.is_empty() || !lines.is_empty() {
            self.events = lines;
        }
    }

    /// Scrolls, if that is what `event` does. The wheel turns the pane under the pointer, and
    /// otherwise all turn together.
    pub(super) fn scroll(&mut self, event: &InputEvent) -> bool {
        let is_under = |pane: &Pane| self.pointer.is_some_and(|at| pane.rect.contains(at));
        let pointed = self.panes.iter().position(is_under);
        let is_at_end = self.panes.iter().all(|pane| pane.top >= pane.last_top);
        let can_scroll = self.panes.iter().any(|pane| pane.last_top > 0.0);
        if let InputEvent::PointerMoved(at) = *event {
            self.pointer = Some(at);
        }
        for (index, pane) in self.panes.iter_mut().enumerate() {
            let page = (pane.lines_in_view - 1.0).max(1.0);
            let by = match *event {
                InputEvent::Wheel(_) if pointed.is_some_and(|pointed| pointed != index) => 0.0,
                InputEvent::Wheel(by) => by.y * LINES_PER_NOTCH,
                InputEvent::KeyDown { key, .. } => match key {
                    Key::PageUp => -page,
                    Key::PageDown => page,
                    Key::Home => f32::MIN,
                    Key::End => f32::MAX,
                    _ => return false,
                },
                // A controller has one button to spare, so its pages go round.
                InputEvent::PadDown {
                    button: PadButton::LeftTrigger,
                    ..
                } if can_scroll => {
                    if is_at_end {
                        f32::MIN
                    } else {
                        page
                    }
                }
                _ => return false,
            };
            pane.top = (pane.top + by).clamp(0.0, pane.last_top);
        }
        true
    }

    pub(super) fn draw(&mut self, ui: &mut Ui, rect: Rect, session: &Session, is_held: bool) {
        ui.card(rect, 18.0);
        let mut room = rect.inset(10.0);
        let mut footer = room.cut_bottom(40.0);
        room.cut_bottom(6.0);
        let step = Button::new(Command::Step, "next", "tools.step")
            .accent()
            .enabled(is_held);
        ui.button(footer.cut_right(136.0), step.pointer_only());
        let seed = ui.lang.fill("tools.seed", &[("seed", &session.seed())]);
        ui.text(
            &seed,
            footer.pad(4.0, 0.0),
            ui.font_in(15.0, ui.colors.text_dim).wrap(),
        );

        let style = TextStyle::new(ui.px(13.0).round(), ui.colors.text).mono();
        let is_wide = rect.w > rect.h;
        let width = if is_wide { room.w / 2.0 } else { room.w } - 26.0;
        let letters = (width * 10.0 / ui.measure("0123456789", style, 0.0).x) as usize;
        let remembered = describe::remembered(session.game(), ui.lang);
        let lists = [&remembered, &self.events, &self.hooks, &self.prints]
            .map(|lines| wrapped(lines, letters));
        let rects = if is_wide {
            room.grid(2, 2, GAP).collect()
        } else {
            stacked(room, lists.each_ref().map(Vec::len))
        };
        for (index, (rect, lines)) in rects.into_iter().zip(&lists).enumerate() {
            let pane = &mut self.panes[index];
            // The newest print stays in view, unless the list has been scrolled back.
            if index == PRINTS && pane.top >= pane.last_top {
                pane.top = f32::MAX;
            }
            pane.draw(ui, rect, TITLES[index], lines, style);
        }
    }
}

/// `lines`, broken to at most `letters` each. What runs on is indented.
fn wrapped(lines: &[String], letters: usize) -> Vec<String> {
    let mut broken = Vec::new();
    for line in lines.iter().flat_map(|text| text.lines()) {
        let (mut rest, mut indent) = (line, "");
        while let Some((limit, _)) = rest.char_indices().nth(letters.max(8) - indent.len()) {
            let space = rest[..limit].rfind(' ').filter(|&at| at > limit / 2);
            let (start, end) = rest.split_at(space.unwrap_or(limit));
            broken.push(format!("{indent}{start}"));
            (rest, indent) = (end.trim_start(), "   ");
        }
        broken.push(format!("{indent}{rest}"));
    }
    broken
}

/// Panes one under another. Short lists take what they need, and long ones share the rest.
fn stacked(mut room: Rect, lengths: [usize; 4]) -> Vec<Rect> {
    let (mut heights, mut shortest_first) = ([0.0; 4], [0, 1, 2, 3]);
    shortest_first.sort_by_key(|&index| lengths[index]);
    let mut left = room.h - 3.0 * GAP;
    for (index, sharers) in shortest_first.into_iter().zip([4.0, 3.0, 2.0, 1.0]) {
        let wanted = HEADING + 1.0 + LINE * lengths[index].max(1) as f32;
        heights[index] = if sharers > 1.0 {
            wanted.min(left / sharers)
        } else {
            left
        };
        left -= heights[index];
    }
    let cut = |height: f32| room.cut_top(height + GAP).cut_top(height);
    heights.map(cut).into()
}

impl Pane {
    fn draw(&mut self, ui: &mut Ui, rect: Rect, title: &str, lines: &[String], style: TextStyle) {
        let in_view = (((rect.h - HEADING) / LINE) as usize).max(1);
        self.rect = ui.metrics.to_pixels(rect);
        self.lines_in_view = in_view as f32;
        self.last_top = lines.len().saturating_sub(in_view) as f32;
        self.top = self.top.min(self.last_top);
        let first = self.top as usize;

        ui.well(rect, 10.0);
        let mut room = rect.pad(8.0, 4.0);
        let mut heading = room.cut_top(22.0);
        if self.last_top > 0.0 {
            let (from, to, count) = (first + 1, first + in_view, lines.len());
            let values: [(_, &dyn std::fmt::Display); 3] =
                [("from", &from), ("to", &to), ("count", &count)];
            let style = ui.font_in(13.0, ui.colors.text_dim).align(Align::End);
            ui.text(
                &ui.lang.fill("tools.lines", &values),
                heading.cut_right(96.0),
                style,
            );
            let track = room.cut_right(4.0);
            let thumb = (track.h * in_view as f32 / count as f32).max(10.0);
            let y = track.y + (track.h - thumb) * self.top / self.last_top;
            ui.plate(
                Rect {
                    y,
                    h: thumb,
                    ..track
                },
                2.0,
                ui.colors.text_dim,
            );
        }
        ui.label(title, heading, ui.font_in(15.0, ui.colors.accent).bold());
        if lines.is_empty() {
            let style = ui.font_in(14.0, ui.colors.text_dim);
            ui.label("tools.nothing", room.cut_top(LINE), style);
        }
        ui.clipped(room, |ui| {
            for line in lines.iter().skip(first).take(in_view) {
                ui.text(line, room.cut_top(LINE), style);
            }
        });
    }
}
