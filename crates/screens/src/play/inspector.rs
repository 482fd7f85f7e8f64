//! The overlays of the modder and of the level designer.

use gridfall_content::Diagnostic;
use gridfall_core::{Catalog, Event};
use gridfall_sdl::{Align, Rect, Rgba, TextStyle};
use gridfall_session::{Difficulty, Session};
use gridfall_ui::{Button, Cut, Ui, quoted};

use super::command::Command;
use crate::shared::Shared;

pub(super) const DIFFICULTY_HEIGHT: f32 = 62.0;
const LINE: f32 = 18.0;
const KEPT_PRINTS: usize = 100;

/// What the last move did, as a modder wants to see it.
#[derive(Debug, Default)]
pub(super) struct Inspector {
    events: Vec<String>,
    prints: Vec<String>,
    hooks: Vec<String>,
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
                    "{:<16} {:>4} {:>6} µs",
                    timing.hook,
                    timing.calls,
                    timing.time.as_micros()
                )
            })
            .collect();
        let catalog = session.game().catalog();
        let lines: Vec<_> = events
            .iter()
            .filter_map(|event| describe(event, catalog))
            .collect();
        let runs = lines.chunk_by(|a, b| a == b || is_motion(a) && is_motion(b));
        self.events = runs
            .map(|run| match run {
                [line] => line.clone(),
                _ if is_motion(&run[0]) => {
                    let fell = run.iter().filter(|line| *line == FELL).count();
                    format!("{FELL} ×{fell}, {} ×{}", SPAWNED.trim(), run.len() - fell)
                }
                _ => format!("{} ×{}", run[0], run.len()),
            })
            .collect();
    }

    pub(super) fn draw(&self, ui: &mut Ui, rect: Rect, session: &Session, is_held: bool) {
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

        let parts: Vec<_> = if rect.w > rect.h {
            let events = room.cut_left(room.w / 2.0 - 3.0);
            room.cut_left(6.0);
            [events].into_iter().chain(room.grid(1, 2, 6.0)).collect()
        } else {
            // The events have whatever room the others leave.
            let [prints, hooks] = [&self.prints, &self.hooks].map(|lines| {
                let height = 32.0 + LINE * lines.len().clamp(1, 8) as f32;
                room.cut_bottom(height + 6.0).cut_bottom(height)
            });
            vec![room, hooks, prints]
        };
        section(ui, parts[0], "tools.events", &self.events, false);
        section(ui, parts[1], "tools.hooks", &self.hooks, false);
        section(ui, parts[2], "tools.prints", &self.prints, true);
    }
}

/// Draws as many of `lines` as fit: the first, or with `newest` the last.
fn section(ui: &mut Ui, rect: Rect, key: &str, lines: &[String], newest: bool) {
    ui.well(rect, 10.0);
    let mut room = rect.pad(8.0, 4.0);
    let mut heading = room.cut_top(22.0);
    let hidden = lines.len().saturating_sub((room.h / LINE) as usize);
    if hidden > 0 {
        let more = ui.lang.fill("fault.more", &[("count", &hidden)]);
        ui.text(
            &more,
            heading.cut_right(84.0),
            ui.font_in(13.0, ui.colors.text_dim).align(Align::End),
        );
    }
    ui.label(key, heading, ui.font_in(15.0, ui.colors.accent).bold());
    if lines.is_empty() {
        ui.label(
            "tools.nothing",
            room.cut_top(LINE),
            ui.font_in(14.0, ui.colors.text_dim),
        );
    }
    let shown = if newest {
        &lines[hidden..]
    } else {
        &lines[..lines.len() - hidden]
    };
    let style = TextStyle::new(ui.px(13.0).round(), ui.colors.text).mono();
    ui.clipped(room, |ui| {
        for line in shown {
            let start: String = line.chars().take(60).collect();
            ui.text(&start, room.cut_top(LINE), style);
        }
    });
}

const FELL: &str = " fell";
const SPAWNED: &str = " spawned";

fn is_motion(line: &str) -> bool {
    line == FELL || line == SPAWNED
}

/// An event in the words of `gridfall run --json`, which are names and so are not translated.
fn describe(event: &Event, catalog: &Catalog) -> Option<String> {
    let token = |piece| catalog.piece_token(piece);
    Some(match event {
        Event::Swapped { from, to } => format!("swapped {from}-{to}"),
        Event::Moved { moves } => format!(" moved ×{}", moves.len()),
        Event::Wave { combo } => format!("wave {combo}"),
        Event::Matched { cells, color, cell } => {
            format!(" matched {} {} at {cell}", cells.len(), color.name())
        }
        Event::Blasted {
            from,
            cells,
            effect,
        } => format!(" blasted {} from {from}, {effect}", cells.len()),
        Event::Damaged { cell, piece } => format!(" damaged {} at {cell}", token(*piece)),
        Event::LayerChanged { cell, layer, .. } => {
            format!(
                " layer {} at {cell}",
                layer.map_or(".".into(), |layer| catalog.layer_token(layer))
            )
        }
        Event::Cleared { .. } => " cleared".into(),
        Event::Created { cell, piece } => format!(" created {} at {cell}", token(*piece)),
        Event::Changed { cell, piece } => {
            format!(" changed {cell} to {}", piece.map_or(".".into(), token))
        }
        Event::Fell { .. } => FELL.into(),
        Event::Spawned { .. } => SPAWNED.into(),
        Event::Scored { points, .. } => format!(" scored {points}"),
        Event::Shuffled { .. } => "shuffled".into(),
        Event::Said { text } => format!(" said {text:?}"),
        Event::Sound { name } => format!(" sound {name}"),
        Event::Countdown { start, .. } => format!("countdown from {start}"),
        Event::Ended { status } => format!("ended, {}", status.name()),
        _ => return None,
    })
}

/// Draws the bot's win rate and its interval, or its mean score on a level without goals.
pub(super) fn draw_difficulty(
    ui: &mut Ui,
    rect: Rect,
    reading: Option<Result<Difficulty, Diagnostic>>,
) {
    ui.card(rect, 18.0);
    let mut room = rect.pad(18.0, 6.0);
    let reading = match reading {
        Some(Ok(reading)) if reading.games > 0 => reading,
        Some(Err(fault)) => {
            let line = format!("{} {}", fault.place().unwrap_or_default(), fault.message);
            ui.text(&quoted(&line), room, ui.font_in(17.0, ui.colors.bad).wrap());
            return;
        }
        _ => {
            ui.label("tools.measuring", room, ui.caption(20.0));
            return;
        }
    };
    let percent = |share: f64| format!("{:.0}", share * 100.0);
    let (games, (low, high)) = (ui.lang.number(reading.games as i64), reading.interval);
    let (figure, detail) = if reading.has_goals {
        let bar = room.cut_bottom(18.0).middle(room.w, 12.0);
        let along = |share: f64| bar.x + bar.w * share as f32;
        ui.meter(bar, reading.win_rate as f32, ui.colors.good);
        ui.plate(
            Rect {
                x: along(low) - 1.0,
                w: along(high) - along(low) + 2.0,
                ..bar
            }
            .pad(0.0, -2.0),
            3.0,
            Rgba::WHITE.fade(0.7),
        );
        (
            ui.lang
                .fill("tools.win_rate", &[("rate", &percent(reading.win_rate))]),
            ui.lang.fill(
                "tools.interval",
                &[
                    ("low", &percent(low)),
                    ("high", &percent(high)),
                    ("games", &games),
                ],
            ),
        )
    } else {
        (
            ui.lang.fill(
                "tools.mean_score",
                &[("score", &ui.lang.number(reading.mean_score as i64))],
            ),
            ui.lang.fill("tools.games", &[("games", &games)]),
        )
    };
    ui.text(
        &figure,
        room.cut_left(room.w * 0.45),
        ui.font_in(23.0, ui.colors.accent).bold(),
    );
    ui.text(&detail, room, ui.font(17.0).align(Align::End));
}
