//! How to play.

use gridfall_content::{HelpLine, HelpPage};
use gridfall_core::{BoardData, Control, Gesture};
use gridfall_sdl::{Align, Paint, Rect, vec2};
use gridfall_session::Session;
use gridfall_ui::{Action, Back, Button, Cut, Lang, Page, Paging, Ui, Use};

use crate::screen::{Request, Screen, Showing};
use crate::shared::{Keys, Shared, action_keys};

/// Keys under `controls.`. Each text has three columns, apart by `|`.
const CONTROLS: [&str; 12] = [
    "heading", "move", "pick", "actions", "undo", "hint", "auto", "peek", "pause", "restart",
    "pages", "tools",
];

const LINES_PER_PAGE: usize = 6;

/// The pages that the mechanics and the mods declare, and then the controls.
pub(crate) struct Help {
    pages: Vec<HelpPage>,
    controls: Vec<&'static str>,
    paging: Paging,
}

impl Help {
    /// The help for the menus, or for the game in play.
    pub(crate) fn new(shared: &Shared, session: Option<&Session>) -> Self {
        let mut help = Self {
            pages: shared.data.help_pages(session.map(Session::level)),
            controls: CONTROLS.into(),
            paging: Paging::default(),
        };
        help.controls
            .retain(|&row| row != "tools" || shared.has_tools());
        if let Some(session) = session {
            help.fit_to(session, shared);
        }
        help
    }

    /// Names the game's own page after it, adds its actions and what its board has, and drops the
    /// controls that it lacks.
    fn fit_to(&mut self, session: &Session, shared: &Shared) {
        let lang = &shared.assets.lang;
        let game = shared.data.game_of(session.level());
        let name = game.map(|game| match shared.library.pack(&game.name) {
            Some(pack) => pack.name.clone(),
            None => session.level().name.clone(),
        });
        let first_title = self.pages.first().map(|page| page.title.clone());
        let is_first = |page: &&HelpPage| Some(&page.title) == first_title.as_ref();
        let first_pages = self.pages.iter().take_while(is_first).count();
        if let Some(name) = name {
            let general = self
                .pages
                .iter_mut()
                .filter(|page| page.title == "help.games");
            general.for_each(|page| page.title.clone_from(&name));
        }
        let data = BoardData::of_game(session.game());
        let own = [
            ("help.actions", action_lines(session, lang)),
            ("help.board", board_lines(&data)),
        ];
        let own = own.iter().flat_map(|(title, lines)| {
            lines.chunks(LINES_PER_PAGE).map(move |lines| HelpPage {
                title: (*title).into(),
                lines: lines.into(),
            })
        });
        self.pages.splice(first_pages..first_pages, own);
        let hud = &session.game().catalog().hud;
        self.controls.retain(|&row| match row {
            "undo" => hud.undo,
            "hint" => hud.hints,
            "restart" => hud.restart,
            _ => true,
        });
    }
}

/// A line for each thing that the level has built into its board.
fn board_lines(data: &BoardData) -> Vec<HelpLine> {
    let terrain = &data.terrain;
    let has_spawners = !data.spawners.is_empty() || !data.drops.is_empty();
    let elements = [
        ("flow", data.has_flows()),
        ("wall", terrain.has_walls()),
        ("belt", !terrain.conveyors.is_empty()),
        ("pipe", !terrain.pipes.is_empty()),
        ("portal", !data.portals.is_empty()),
        ("spawner", has_spawners),
        ("exit", !data.exits.is_empty()),
    ];
    let present = elements.into_iter().filter(|&(_, is_there)| is_there);
    let line = |(name, _)| HelpLine {
        sprites: vec![format!("help-{name}")],
        text: format!("help.board_{name}"),
    };
    present.map(line).collect()
}

/// A line for each action on offer, with what works it. Cards explain themselves.
fn action_lines(session: &Session, lang: &Lang) -> Vec<HelpLine> {
    let game = session.game();
    let (mut views, _) = game.fork().action_views();
    let actions = &game.catalog().actions;
    views.retain(|view| actions[view.index].control != Control::Card);
    let keys = action_keys(game.catalog(), &views);
    let lines = views.into_iter().zip(keys).map(|(view, key)| {
        let mut text = lang.get(&view.label).to_owned();
        if let Some(how) = how_to_use(actions[view.index].control, key.as_deref(), lang) {
            text = lang.fill("help.action", &[("name", &text), ("how", &how)]);
        }
        if let Some(more) = &view.text {
            text = lang.fill(
                "help.action_text",
                &[("name", &text), ("text", &lang.get(more))],
            );
        }
        let sprites = view
            .icon
            .map_or(vec!["icon-play".into()], |icon| icon.sprites);
        HelpLine { sprites, text }
    });
    let mut lines: Vec<_> = lines.collect();
    let has_directions = game.mechanic().gesture() == Gesture::Direction;
    if has_directions && !lines.is_empty() {
        let (sprites, text) = (vec!["icon-moves".into()], "help.directions".into());
        lines.insert(0, HelpLine { sprites, text });
    }
    lines
}

fn how_to_use(control: Control, key: Option<&str>, lang: &Lang) -> Option<String> {
    let click = match control {
        Control::Click => Some(lang.get("help.click").to_owned()),
        Control::RightClick => Some(lang.get("help.right_click").to_owned()),
        Control::Button | Control::Card => None,
    };
    let key = key.map(|key| match key {
        "space" => lang.get("help.space").to_owned(),
        _ => lang.fill("help.key", &[("key", &key.to_uppercase())]),
    });
    let ways: Vec<_> = click.into_iter().chain(key).collect();
    (!ways.is_empty()).then(|| ways.join(lang.get("help.or")))
}

impl Screen for Help {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        let keys = Keys::of(shared.store.settings());
        let row = |row| keys.fill(ui.lang, &format!("controls.{row}"));
        let rows: Vec<_> = self.controls.iter().map(row).collect();
        draw(ui, age, &self.pages, &rows, &mut self.paging);
    }

    fn act(&mut self, action: &Action, _: &mut Shared) -> Request {
        self.paging.take(action);
        Request::Nothing
    }
}

fn draw(ui: &mut Ui, age: f32, pages: &[HelpPage], rows: &[String], paging: &mut Paging) {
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
                return controls(ui, room, rows);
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

fn controls(ui: &mut Ui, room: Rect, rows: &[String]) {
    for (index, (rect, row)) in room.grid(1, rows.len(), 2.0).zip(rows).enumerate() {
        if index % 2 == 1 {
            ui.well(rect, 10.0);
        }
        let style = if index == 0 {
            ui.font_in(19.0, ui.colors.accent).bold()
        } else {
            ui.font(19.0)
        };
        for (cell, text) in rect.pad(14.0, 0.0).grid(3, 1, 10.0).zip(row.split('|')) {
            ui.text(text.trim(), cell, style.align(Align::Start));
        }
    }
}
