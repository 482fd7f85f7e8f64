//! How to play.

use gridfall_content::{HelpLine, HelpPage, Level};
use gridfall_sdl::{Align, Paint, Rect, vec2};
use gridfall_ui::{Action, Back, Button, Cut, Page, Paging, Ui, Use};

use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

/// Keys under `controls.`. Each text has three columns, apart by `|`.
const CONTROLS: [&str; 12] = [
    "heading", "move", "pick", "actions", "undo", "hint", "auto", "peek", "pause", "restart",
    "pages", "tools",
];

/// The pages that the mechanics and the mods declare, and then the controls.
pub(crate) struct Help {
    pages: Vec<HelpPage>,
    paging: Paging,
}

impl Help {
    /// The help for the menus, or for the `level` in play.
    pub(crate) fn new(shared: &Shared, level: Option<&Level>) -> Self {
        Self {
            pages: shared.data.help_pages(level),
            paging: Paging::default(),
        }
    }
}

impl Screen for Help {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        draw(ui, age, &self.pages, &mut self.paging);
    }

    fn act(&mut self, action: &Action, _: &mut Shared) -> Request {
        self.paging.take(action);
        Request::Nothing
    }
}

fn draw(ui: &mut Ui, age: f32, pages: &[HelpPage], paging: &mut Paging) {
    let page = pages.get(paging.fit(pages.len() + 1, 1, 0).start);
    let title = page.map_or("help.controls", |page| &page.title);
    let height = if ui.is_portrait() { 780.0 } else { 630.0 };
    ui.dialog(
        age,
        vec2(860.0, height),
        ui.lang.get(title),
        |ui, mut room| {
            let mut footer = room.cut_bottom(60.0);
            paging.draw(ui, footer.cut_left((footer.w - 170.0).min(440.0)));
            ui.button(
                footer.cut_right(156.0),
                Button::new(Back, "check", "menu.done").accent(),
            );
            ui.prefer(Action::new(Page, Use::Step(1)));
            room.cut_bottom(14.0);
            let Some(HelpPage { lines, .. }) = page else {
                return controls(ui, room);
            };
            // A lone line must not swell to fill the page.
            let room = room.cut_top(room.h * lines.len().min(3) as f32 / 3.0);
            for (rect, line) in room.grid(1, lines.len(), 8.0).zip(lines) {
                draw_line(ui, rect, line);
            }
        },
    );
}

fn draw_line(ui: &mut Ui, rect: Rect, line: &HelpLine) {
    ui.well(rect, 16.0);
    let mut room = rect.inset(7.0);
    let art = room.cut_left((room.h * 4.0 / 3.0).min(room.w * 0.3));
    for sprite in &line.sprites {
        ui.sprite(sprite, art, Paint::PLAIN);
    }
    let size = if rect.h > 90.0 { 21.0 } else { 19.0 };
    ui.label(&line.text, room.pad(14.0, 0.0), ui.font(size).wrap());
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
