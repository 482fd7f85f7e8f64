//! The choice of game for a new level.

use std::time::Duration;

use gridfall_content::title;
use gridfall_sdl::{Paint, Rect};
use gridfall_session::Task;
use gridfall_ui::{Action, Choice, Cut, Paging, Role, Ui, Widget};

use super::parts::header;
use crate::dialogs::Message;
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

/// The pack that new levels go into.
const PACK: &str = "my-levels";
const PER_PAGE: usize = 15;

#[derive(Default)]
pub(crate) struct NewLevel {
    /// Every mode, once the mods have been asked.
    modes: Option<Vec<String>>,
    asking: Option<Task<Vec<String>>>,
    paging: Paging,
}

#[derive(Clone, Debug, PartialEq)]
struct Mode(String);

impl Choice for Mode {}

impl Screen for NewLevel {
    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        let mut room = header(ui, ui.lang.get("editor.new_level"));
        ui.label(
            "editor.new_level_note",
            room.cut_bottom(44.0),
            ui.headline_in(18.0, ui.colors.text).wrap(),
        );
        let modes = self.modes.as_deref().unwrap_or_default();
        let shown = &modes[self.paging.fit(modes.len(), PER_PAGE, 0)];
        let pager = room.cut_bottom(if modes.len() > PER_PAGE { 60.0 } else { 6.0 });
        let columns = if ui.is_portrait() { 3 } else { 5 };
        let cards =
            room.pad(0.0, 8.0)
                .middle(1100.0, 1000.0)
                .grid(columns, PER_PAGE / columns, 12.0);
        for (rect, mode) in cards.zip(shown) {
            ui.rising(age, 0.0, |ui| card(ui, rect, mode, shared));
        }
        self.paging.draw(ui, pager);
        if let Some(first) = shown.first() {
            ui.prefer(Mode(first.clone()));
        }
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        self.paging.take(action);
        let Some(Mode(mode)) = action.get() else {
            return Request::Nothing;
        };
        match gridfall_draft::new_level(&shared.data, mode, PACK) {
            Ok(id) => {
                shared.data = shared.data.reread(&format!("levels/{id}.toml"));
                Request::Edit(id)
            }
            Err(fault) => Request::open(Message(fault.to_string())),
        }
    }

    fn update(&mut self, _: Duration, shared: &mut Shared, _: Showing) {
        if let Some(modes) = self.asking.as_ref().and_then(Task::poll) {
            (self.modes, self.asking) = (Some(modes.unwrap_or_default()), None);
        } else if self.modes.is_none() && self.asking.is_none() {
            let data = shared.data.clone();
            self.asking = Some(Task::spawn(&shared.wake, move |_| {
                gridfall_draft::modes(&data)
            }));
        }
    }
}

fn card(ui: &mut Ui, rect: Rect, mode: &str, shared: &Shared) {
    let group = shared.library.group(&Some(mode.to_owned()));
    let name = group.map_or(title(mode), |group| group.name(ui.lang).to_owned());
    let widget = Widget {
        action: Mode(mode.to_owned()).into(),
        rect,
        label: name.clone(),
        role: Role::Button,
    };
    ui.widget(widget, 20.0, |ui, lit| {
        ui.card(rect, 20.0);
        if lit {
            ui.plate(rect.inset(2.5), 18.0, ui.colors.button_hover.fade(0.55));
        }
        let mut room = rect.inset(9.0);
        ui.text(&name, room.cut_bottom(32.0), ui.headline(22.0));
        match format!("card-{mode}") {
            art if ui.has_sprite(&art) => ui.sprite(&art, room.fit(4.0 / 3.0), Paint::PLAIN),
            _ => ui.icon("grid", room.center(), room.h * 0.5, ui.colors.text_dim),
        }
    });
}
