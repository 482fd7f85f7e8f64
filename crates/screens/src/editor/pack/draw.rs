//! Drawing the pack view.

use gridfall_content::{Diagnostic, LevelEntry, Pack};
use gridfall_sdl::{Align, Panel, Rect, Rgba, vec2};
use gridfall_session::LevelRate;
use gridfall_ui::{Back, Button, Cut, Entry, Lang, ROW, Role, TextField, Ui, Widget, quoted};

use super::curve::{percent, rate_color};
use super::files::stem;
use super::{Control, PackView};

const GAP: f32 = 10.0;
const TILE_WIDTH: f32 = 132.0;
/// Under a thumbnail, for its name.
const TILE_FOOT: f32 = 26.0;

impl PackView {
    pub(super) fn draw_all(&mut self, ui: &mut Ui, age: f32) {
        let mut room = ui.screen().inset(GAP);
        let bar = card(ui, room.cut_top(50.0)).pad(0.0, -2.0);
        room.cut_top(GAP);
        self.draw_bar(ui, bar);
        let details = match ui.is_portrait() {
            true => room.cut_bottom(290.0 + GAP).cut_bottom(290.0),
            false => room.cut_right(320.0 + GAP).cut_right(320.0),
        };
        let curve = card(ui, room.cut_top(164.0));
        room.cut_top(GAP);
        let (grid, details) = (card(ui, room), card(ui, details));
        let Some((pack, index)) = self.place() else {
            ui.label("menu.loading", grid, ui.caption(18.0));
            return;
        };

        let mut levels: Vec<_> = pack.levels.iter().collect();
        let mut dragged_to = None;
        ui.scroll(grid, Control::Grid, |ui, column| {
            let places = tile_places(column, levels.len() + 1);
            let held = ui
                .focus
                .dragged()
                .and_then(|(action, at)| Some((action.get::<Control>()?, at)));
            if let Some((Control::Level(level), at)) = held
                && let Some(from) = levels.iter().position(|it| it.id == *level)
                && let Some(to) = places[..levels.len()]
                    .iter()
                    .position(|it| it.inset(-GAP / 2.0).contains(at))
            {
                let moved = levels.remove(from);
                levels.insert(to, moved);
                dragged_to = (to != from).then_some(to);
            }
            for (number, (level, &rect)) in (1..).zip(levels.iter().zip(&places)) {
                self.draw_tile(ui, rect, number, level);
            }
            draw_add_tile(ui, places[levels.len()]);
            if self.must_scroll {
                ui.reveal(places[index].inset(-4.0));
            }
        });
        self.draw_curve(ui, curve, &levels);
        ui.scroll(details, Control::Details, |ui, column| {
            self.draw_details(ui, column, pack, index)
        });
        (self.dragged_to, self.must_scroll) = (dragged_to, false);
        self.draw_new_pack(ui, age);
    }

    fn draw_bar(&self, ui: &mut Ui, mut bar: Rect) {
        ui.small_icon_button(bar.cut_left(40.0), Button::new(Back, "back", "menu.back"));
        bar.cut_left(GAP);
        let (Some(listing), Some((shown, _))) = (&self.listing, self.place()) else {
            return;
        };
        let count = |pack: &Pack| ui.lang.fill("pack.count", &[("count", &pack.levels.len())]);
        let entries = listing
            .packs
            .iter()
            .map(|pack| Entry::new(pack_name(ui.lang, pack)).note(count(pack)));
        let (entries, chosen): (Vec<_>, _) = (
            entries.collect(),
            listing.packs.iter().position(|it| it.id == shown.id),
        );
        ui.drop_down(
            bar.cut_left(260.0),
            "pack.packs",
            Control::Packs,
            &entries,
            chosen,
        );
        bar.cut_left(GAP);
        ui.small_button(
            bar.cut_left(124.0),
            Button::new(Control::NewPack, "plus", "pack.new"),
        );
        if !ui.is_portrait() {
            ui.label(
                "pack.help",
                bar.pad(6.0, 0.0),
                ui.font_in(14.0, ui.colors.text_dim).align(Align::End),
            );
        }
    }

    fn draw_tile(&self, ui: &mut Ui, rect: Rect, number: usize, level: &LevelEntry) {
        let (action, name) = (
            Control::Level(level.id.clone()).into(),
            ui.lang.get(&level.name),
        );
        let is_held = ui.focus.dragged().is_some_and(|(held, _)| *held == action);
        let is_lit = ui.compact_widget(Widget {
            action,
            rect,
            label: name.to_owned(),
            role: Role::Button,
        });
        if !ui.is_visible(rect) {
            return;
        }
        let colors = ui.colors;
        let fill = if is_lit {
            colors.button.fade(0.75)
        } else {
            Rgba::BLACK.fade(0.28)
        };
        let (width, edge) = match (is_held, level.id == self.selected) {
            (true, _) => (2.5, Rgba::WHITE),
            (false, true) => (2.5, colors.accent),
            (false, false) => (1.0, Rgba::WHITE.fade(0.1)),
        };
        ui.panel(rect, Panel::new(fill, ui.px(10.0)).edge(ui.px(width), edge));
        let mut inside = rect.inset(6.0);
        let mut foot = inside.cut_bottom(TILE_FOOT - 6.0).pad(2.0, 0.0);
        self.thumbnails.draw(ui, inside, &level.id);
        if let Some(LevelRate::Won { share, .. }) = self.rates.get(&level.id) {
            let style = ui
                .font_in(12.0, rate_color(ui, share))
                .bold()
                .align(Align::End);
            let taken = ui.text(&percent(ui.lang, share), foot, style);
            foot.cut_right(taken.w + 3.0);
        }
        let taken = ui.text(
            &number.to_string(),
            foot,
            ui.font_in(12.0, colors.text_dim).bold(),
        );
        foot.cut_left(taken.w + 4.0);
        ui.text(name, foot, ui.font(12.0));
    }

    fn draw_details(&self, ui: &mut Ui, column: &mut Rect, pack: &Pack, index: usize) {
        let (level, lang) = (&pack.levels[index], ui.lang);
        heading(
            ui,
            column,
            &lang.fill(
                "pack.level",
                &[("number", &(index + 1)), ("count", &pack.levels.len())],
            ),
        );
        if !ui.is_portrait() {
            self.thumbnails.draw(ui, line(column, 170.0), &level.id);
        }
        ui.text(
            &self.rate_text(lang, level),
            line(column, 20.0),
            ui.font_in(14.0, ui.colors.text_dim).centered(),
        );
        let name = TextField::new(Control::LevelName, "pack.level_name", lang.get(&level.name));
        let rect = beside_label(ui, column, "pack.name");
        ui.text_field(rect, name);
        let (rect, file) = (beside_label(ui, column, "pack.file"), stem(&level.id));
        if self
            .files()
            .is_some_and(|(files, _)| files.is_built_in(&level.id))
        {
            ui.text(
                &file,
                rect.pad(8.0, 0.0),
                ui.font_in(15.0, ui.colors.text_dim),
            );
            ui.tip(rect, "pack.built_in");
        } else {
            ui.text_field(rect, TextField::new(Control::FileName, "pack.file", &file));
            ui.tip(rect, "pack.file_note");
        }
        self.fault
            .iter()
            .for_each(|fault| draw_fault(ui, column, fault));
        let first = [
            Button::new(Control::Edit, "edit", "pack.edit").accent(),
            Button::new(Control::Play, "play", "pack.play"),
        ];
        let second = [
            Button::new(Control::Earlier, "back", "pack.earlier").enabled(index > 0),
            Button::new(Control::Later, "next", "pack.later")
                .enabled(index + 1 < pack.levels.len()),
            Button::new(Control::Copy, "copy", "pack.copy"),
        ];
        for buttons in [first.to_vec(), second.to_vec()] {
            let places = line(column, ROW + 2.0).grid(buttons.len(), 1, 6.0);
            places
                .zip(buttons)
                .for_each(|(rect, button)| ui.small_button(rect, button));
        }
        let packs = self.listing.iter().flat_map(|listing| &listing.packs);
        let entries: Vec<_> = packs.map(|it| Entry::new(pack_name(lang, it))).collect();
        ui.drop_down(
            line(column, ROW),
            "pack.copy_to",
            Control::CopyTo,
            &entries,
            None,
        );

        column.cut_top(GAP);
        heading(ui, column, lang.get("pack.pack"));
        let rect = beside_label(ui, column, "pack.name");
        ui.text_field(
            rect,
            TextField::new(
                Control::PackKey("name"),
                "pack.pack_name",
                pack_name(lang, pack),
            ),
        );
        let about = lang.get(pack.description.as_deref().unwrap_or_default());
        let about = TextField::new(Control::PackKey("description"), "pack.description", about);
        ui.text_field(line(column, 70.0), about.wrapped().hint("pack.description"));
        pack.faults
            .iter()
            .take(5)
            .for_each(|fault| draw_fault(ui, column, fault));
    }

    fn draw_new_pack(&mut self, ui: &mut Ui, age: f32) {
        let (Some(new), Some(listing)) = (&mut self.new_pack, &self.listing) else {
            return;
        };
        let age = age.max(1.0);
        ui.dim(age);
        ui.dialog(
            age,
            vec2(440.0, 240.0),
            ui.lang.get("pack.new"),
            |ui, mut room| {
                let rect = beside_label(ui, &mut room, "pack.name");
                ui.text_field(
                    rect,
                    TextField::new(Control::NewPackName, "pack.pack_name", &new.name)
                        .hint("pack.new_name"),
                );
                let game = |mode: &String| {
                    ui.lang
                        .find(&format!("game.{mode}.name"))
                        .unwrap_or_default()
                };
                let modes: Vec<_> = listing
                    .modes
                    .iter()
                    .map(|mode| Entry::new(mode).note(game(mode)))
                    .collect();
                let rect = beside_label(ui, &mut room, "pack.mode");
                ui.drop_down(
                    rect,
                    "pack.mode",
                    Control::NewPackMode,
                    &modes,
                    Some(new.mode),
                );
                let buttons = [
                    Button::new(Back, "cross", "pack.cancel"),
                    Button::new(Control::Create, "check", "pack.create").accent(),
                ];
                let places = room.cut_bottom(52.0).grid(2, 1, 12.0);
                places
                    .zip(buttons)
                    .for_each(|(rect, button)| ui.button(rect, button));
            },
        );
        if !std::mem::replace(&mut new.has_been_drawn, true) {
            ui.edit(Control::NewPackName);
        }
        // After the name, a second Enter makes the pack.
        let focused = ui.focus.current().and_then(|it| it.action.get::<Control>());
        if focused == Some(&Control::NewPackName) && !ui.focus.is_typing() {
            ui.focus.set(Some(Control::Create.into()));
            ui.report.moving = true;
        }
    }
}

/// Cuts the rows of a grid of `count` tiles off `column`.
fn tile_places(column: &mut Rect, count: usize) -> Vec<Rect> {
    let across = (((column.w + GAP) / (TILE_WIDTH + GAP)) as usize).max(1);
    let width = (column.w + GAP) / across as f32 - GAP;
    let rows = count.div_ceil(across);
    let height = (width * 0.84 + TILE_FOOT).round() + GAP;
    column
        .cut_top(rows as f32 * height - GAP)
        .grid(across, rows, GAP)
        .collect()
}

fn draw_add_tile(ui: &mut Ui, rect: Rect) {
    let label = ui.lang.get("pack.add");
    let widget = Widget {
        action: Control::Add.into(),
        rect,
        label: label.to_owned(),
        role: Role::Button,
    };
    let (fill, ink) = match ui.compact_widget(widget) {
        true => (ui.colors.button.fade(0.75), ui.colors.text),
        false => (Rgba::CLEAR, ui.colors.text_dim),
    };
    ui.panel(
        rect,
        Panel::new(fill, ui.px(10.0)).edge(ui.px(1.5), ink.fade(0.4)),
    );
    ui.icon("plus", rect.center() - vec2(0.0, 12.0), 30.0, ink);
    ui.text(
        label,
        rect.offset(vec2(0.0, 24.0)),
        ui.font_in(14.0, ink).bold().centered(),
    );
}

fn draw_fault(ui: &mut Ui, column: &mut Rect, fault: &Diagnostic) {
    let color = if fault.is_error() {
        ui.colors.bad
    } else {
        ui.colors.accent
    };
    ui.note(column, &quoted(&fault.message), color.lighten(0.3));
    for more in fault.place().iter().chain(&fault.help) {
        ui.note(column, &quoted(more), ui.colors.text_dim);
    }
    column.cut_top(6.0);
}

fn pack_name<'a>(lang: &'a Lang, pack: &'a Pack) -> &'a str {
    lang.get(if pack.id.is_empty() {
        "menu.loose_levels"
    } else {
        &pack.name
    })
}

/// Draws a card, and returns the room in it.
fn card(ui: &mut Ui, rect: Rect) -> Rect {
    crate::editor::bars::backing(ui, rect);
    rect.inset(12.0)
}

fn line(column: &mut Rect, height: f32) -> Rect {
    column.cut_top(height + 6.0).cut_top(height)
}

fn heading(ui: &mut Ui, column: &mut Rect, text: &str) {
    ui.text(
        text,
        line(column, 22.0),
        ui.font_in(15.0, ui.colors.accent).bold(),
    );
}

fn beside_label(ui: &mut Ui, column: &mut Rect, key: &str) -> Rect {
    let mut rect = line(column, ROW);
    ui.label(key, rect.cut_left(56.0), ui.font(14.0));
    rect
}
