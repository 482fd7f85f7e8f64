//! How to play.

use gridfall_sdl::{Align, Paint, Rect, vec2};
use gridfall_ui::{Action, Back, Button, Cut, Page, Paging, Ui, Use};

use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

/// A line of help: the sprites beside it, bottom first, and its key under `help.`.
type Line = (&'static [&'static str], &'static str);

const PAGES: [(&str, &[Line]); 4] = [
    (
        "games",
        &[
            (&["card-swap"], "swap"),
            (&["card-collapse"], "collapse"),
            (&["card-slide"], "slide"),
        ],
    ),
    (
        "specials",
        &[
            (&["gem-blue", "row"], "line"),
            (&["gem-red", "bomb"], "bomb"),
            (&["prism"], "prism"),
            (&["gem-yellow", "column"], "pair"),
        ],
    ),
    (
        "blockers",
        &[
            (&["jelly-2", "gem-green"], "jelly"),
            (&["crate-2"], "crate"),
            (&["gem-purple", "lock"], "lock"),
            (&["moss"], "moss"),
            (&["gem-orange", "countdown"], "countdown"),
            (&["acorn"], "acorn"),
        ],
    ),
    ("controls", &[]),
];

/// Keys under `controls.`. Each text has three columns, apart by `|`.
const CONTROLS: [&str; 11] = [
    "heading", "move", "pick", "undo", "hint", "auto", "peek", "pause", "restart", "pages", "tools",
];

#[derive(Default)]
pub(crate) struct Help(Paging);

impl Screen for Help {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        draw(ui, age, &mut self.0);
    }

    fn act(&mut self, action: &Action, _: &mut Shared) -> Request {
        self.0.take(action);
        Request::Nothing
    }
}

fn draw(ui: &mut Ui, age: f32, paging: &mut Paging) {
    let (name, lines) = PAGES[paging.fit(PAGES.len(), 1, 0).start];
    let (title, height) = (
        format!("help.{name}"),
        if ui.is_portrait() { 780.0 } else { 630.0 },
    );
    ui.dialog(
        age,
        vec2(860.0, height),
        ui.lang.get(&title),
        |ui, mut room| {
            let mut footer = room.cut_bottom(60.0);
            paging.draw(ui, footer.cut_left((footer.w - 170.0).min(440.0)));
            ui.button(
                footer.cut_right(156.0),
                Button::new(Back, "check", "menu.done").accent(),
            );
            ui.prefer(Action::new(Page, Use::Step(1)));
            room.cut_bottom(14.0);
            if lines.is_empty() {
                return controls(ui, room);
            }
            for (rect, line) in room.grid(1, lines.len(), 8.0).zip(lines) {
                draw_line(ui, rect, line);
            }
        },
    );
}

fn draw_line(ui: &mut Ui, rect: Rect, (sprites, key): &Line) {
    ui.well(rect, 16.0);
    let mut room = rect.inset(7.0);
    let art = room.cut_left((room.h * 4.0 / 3.0).min(room.w * 0.3));
    for sprite in *sprites {
        ui.sprite(sprite, art, Paint::PLAIN);
    }
    let size = if rect.h > 90.0 { 21.0 } else { 19.0 };
    ui.label(
        &format!("help.{key}"),
        room.pad(14.0, 0.0),
        ui.font(size).wrap(),
    );
}

fn controls(ui: &mut Ui, room: Rect) {
    for (index, (rect, key)) in room.grid(1, CONTROLS.len(), 2.0).zip(CONTROLS).enumerate() {
        if index % 2 == 1 {
            ui.well(rect, 10.0);
        }
        let key = format!("controls.{key}");
        let style = if index == 0 {
            ui.font_in(19.0, ui.colors.accent).bold()
        } else {
            ui.font(19.0)
        };
        for (cell, text) in rect
            .pad(14.0, 0.0)
            .grid(3, 1, 10.0)
            .zip(ui.lang.get(&key).split('|'))
        {
            ui.text(text.trim(), cell, style.align(Align::Start));
        }
    }
}
