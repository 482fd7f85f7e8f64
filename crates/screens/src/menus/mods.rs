//! The mods, packs and themes that the data folder adds, with their faults.

use std::time::Duration;

use gridfall_content::{Data, Diagnostics};
use gridfall_sdl::vec2;
use gridfall_session::Task;
use gridfall_share::{Entry, Kind, inventory};
use gridfall_ui::{
    Action, Button, Choice, Cut, Lang, Paging, Ui, draw_faults, faults_height, quoted, shorten,
};

use super::parts::header;
use super::rows::{self, Row};
use crate::dialogs::form::{BUTTON, FRAME, buttons, cancel};
use crate::dialogs::{Installing, choose_level};
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

#[derive(Default)]
pub(super) struct Mods {
    paging: Paging,
    /// The files that `entries` were listed from.
    listed: Option<Data>,
    entries: Vec<Entry>,
    /// The faults of the first entries. The task is finding those of the next.
    faults: Vec<Diagnostics>,
    checking: Option<Task<Diagnostics>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wish {
    Open(usize),
    Paste,
    Play,
    Uninstall,
}

impl Choice for Wish {}

impl Mods {
    fn check_next(&mut self, shared: &Shared) {
        self.checking = self.entries.get(self.faults.len()).map(|entry| {
            let (check, data, keys) = (shared.check, shared.data.clone(), entry.subjects.clone());
            Task::spawn(&shared.wake, move |_| check(&data, &keys))
        });
    }

    fn row(&self, lang: &Lang, index: usize) -> Row {
        let (entry, faults) = (&self.entries[index], self.faults.get(index));
        let icon = match entry.kind {
            _ if faults.is_some_and(Diagnostics::has_errors) => "icon-warning",
            Kind::Mod => "icon-settings",
            Kind::Pack | Kind::Files => "icon-grid",
            Kind::Theme => "icon-brush",
        };
        Row {
            action: Wish::Open(index).into(),
            sprite: icon.into(),
            title: entry.name.clone(),
            detail: format!("{}\n{}", origin(lang, entry), verdict(lang, faults)),
            stars: None,
        }
    }
}

/// Its kind, version and author, in a line.
fn origin(lang: &Lang, entry: &Entry) -> String {
    let fill = |key, text: &Option<String>| {
        let text = shorten(text.as_ref()?, 30).to_string();
        Some(lang.fill(key, &[("text", &text)]))
    };
    let parts = [
        Some(lang.get(&format!("mods.{}", entry.kind)).to_owned()),
        fill("mods.version", &entry.version),
        fill("mods.author", &entry.author),
        (!entry.is_installed).then(|| lang.get("mods.own").to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn verdict(lang: &Lang, faults: Option<&Diagnostics>) -> String {
    let Some(faults) = faults else {
        return lang.get("mods.checking").into();
    };
    match faults.iter().filter(|it| it.is_error()).count() {
        0 if faults.is_empty() => lang.get("mods.sound").into(),
        0 => lang.fill("mods.warnings", &[("count", &faults.len())]),
        errors => lang.fill("mods.errors", &[("count", &errors)]),
    }
}

impl Screen for Mods {
    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        let mut room = header(ui, ui.lang.get("mods.title"));
        let paste = room.cut_bottom(56.0).middle(320.0, 56.0);
        let rows = (0..self.entries.len()).map(|index| self.row(ui.lang, index));
        match &rows.collect::<Vec<_>>()[..] {
            [] => rows::nothing(ui, room, "mods.none"),
            rows => rows::draw(ui, room, rows, &mut self.paging, age),
        }
        ui.button(paste, Button::new(Wish::Paste, "paste", "mods.paste"));
    }

    fn update(&mut self, _: Duration, shared: &mut Shared, _: Showing) {
        if !self
            .listed
            .as_ref()
            .is_some_and(|it| it.is_same_snapshot(&shared.data))
        {
            self.listed = Some(shared.data.clone());
            (self.entries, self.faults) = (inventory(&shared.data), Vec::new());
            self.check_next(shared);
        } else if let Some(found) = self.checking.as_ref().and_then(Task::poll) {
            self.faults.push(found.unwrap_or_else(Into::into));
            self.check_next(shared);
        }
    }

    fn enter(&mut self, shared: &Shared) {
        (shared.wake)();
    }

    fn act(&mut self, action: &Action, _: &mut Shared) -> Request {
        self.paging.take(action);
        match action.get() {
            Some(&Wish::Open(index)) if index < self.entries.len() => Request::open(Details {
                entry: self.entries[index].clone(),
                faults: self.faults.get(index).cloned().unwrap_or_default(),
            }),
            Some(Wish::Paste) => Request::PasteLevel,
            _ => Request::Nothing,
        }
    }
}

/// One entry, and what can be done with it.
struct Details {
    entry: Entry,
    faults: Diagnostics,
}

impl Screen for Details {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        let (entry, mut closing) = (&self.entry, vec![cancel()]);
        if entry.is_installed {
            closing.push(Button::new(Wish::Uninstall, "cross", "mods.uninstall"));
        }
        if entry.first_level.is_some() {
            closing.push(Button::new(Wish::Play, "play", "menu.play").accent());
        }
        let faults: Vec<_> = self.faults.iter().filter(|it| it.is_error()).collect();
        let warning = self.faults.first().filter(|_| faults.is_empty());
        let height = warning.map_or_else(|| faults_height(&faults), |_| 140.0);
        let size = vec2(820.0, FRAME + 130.0 + height + 20.0 + BUTTON);
        ui.dialog(age, size, &shorten(&entry.name, 30), |ui, mut room| {
            buttons(ui, room.cut_bottom(BUTTON), closing);
            let dim = ui.font_in(19.0, ui.colors.text_dim).centered();
            ui.text(&origin(ui.lang, entry), room.cut_top(40.0), dim);
            let about = shorten(entry.description.as_deref().unwrap_or_default(), 200);
            ui.text(&about, room.cut_top(90.0), ui.font(21.0).centered().wrap());
            ui.prefer(Wish::Play);
            let Some(warning) = warning else {
                return draw_faults(ui, room.cut_top(height), &faults);
            };
            let count = verdict(ui.lang, Some(&self.faults));
            ui.text(&count, room.cut_top(30.0), ui.font(20.0).bold().centered());
            let file = warning.file.as_deref().unwrap_or_default();
            let file = file.rsplit(['/', '\\']).next().unwrap_or_default();
            ui.text(&shorten(file, 60), room.cut_top(26.0), dim);
            let message = quoted(&shorten(&warning.message, 200));
            ui.text(
                &message,
                room.cut_top(84.0),
                ui.font(19.0).centered().wrap(),
            );
        });
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        match (action.get(), &self.entry.first_level) {
            (Some(Wish::Play), Some(level)) => choose_level(level, shared),
            (Some(Wish::Uninstall), _) => Request::open(AskFirst(self.entry.name.clone())),
            _ => Request::Nothing,
        }
    }
}

/// Asks whether to uninstall what has this name.
struct AskFirst(String);

impl Screen for AskFirst {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        let yes = Button::new(Wish::Uninstall, "cross", "mods.uninstall");
        let text = ui.lang.fill("mods.ask", &[("name", &shorten(&self.0, 40))]);
        let title = ui.lang.get("mods.title");
        ui.dialog(age, vec2(640.0, 260.0), title, |ui, mut room| {
            buttons(ui, room.cut_bottom(BUTTON), vec![cancel(), yes]);
            ui.text(&text, room.pad(0.0, 10.0), ui.font(22.0).centered().wrap());
        });
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        match action.get() {
            Some(Wish::Uninstall) => Request::open(Installing::undone(self.0.clone(), shared)),
            _ => Request::Nothing,
        }
    }
}
