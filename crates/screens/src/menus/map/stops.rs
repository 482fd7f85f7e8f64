//! One level on a map.

use gridfall_content::LevelEntry;
use gridfall_sdl::{Paint, Panel, Rect, Rgba, Vec2, vec2};
use gridfall_store::Store;
use gridfall_ui::{Action, Cut, Role, SHADOW, Tone, Ui, Widget, shorten};

use super::super::parts::{PlayLevel, best, kind_of_best};
use crate::shared::Standing;

const LOCKED: Rgba = Rgba::new(128, 132, 150, 255);
/// Below this many pixels to a unit, names would be too small to read.
const LEAST_SCALE_FOR_NAMES: f32 = 0.6;

pub(super) struct Stop<'a> {
    pub(super) standing: Standing<'a>,
    pub(super) store: &'a Store,
    /// Its place in the pack.
    pub(super) index: usize,
    pub(super) at: Vec2,
    /// It is the one to play next.
    pub(super) is_current: bool,
}

impl Stop<'_> {
    fn level(&self) -> &LevelEntry {
        &self.standing.pack.levels[self.index]
    }

    fn action(&self) -> Action {
        PlayLevel(self.level().id.clone()).into()
    }

    fn is_hard(&self) -> bool {
        self.standing.route.journey.hard.contains(&self.level().id)
    }

    fn is_unfinished(&self) -> bool {
        (self.store.saved_games()).any(|saved| *saved.level() == self.level().id)
    }

    fn rect(&self) -> Rect {
        let side = match self.standing.is_open(self.index) {
            true if self.is_current => 92.0,
            true => 76.0,
            false => 66.0,
        };
        Rect::around(self.at, Vec2::splat(side))
    }

    pub(super) fn draw(&self, ui: &mut Ui) {
        let (rect, is_open) = (self.rect(), self.standing.is_open(self.index));
        let record = self.store.record(&self.level().id);
        let name = shorten(ui.lang.get(&self.level().name), 22);
        if self.is_current {
            self.glow(ui);
        }
        let color = match (is_open, self.is_hard()) {
            (false, false) => LOCKED,
            (false, true) => LOCKED.mix(ui.gem_color(0), 0.35),
            (true, true) => ui.gem_color(0),
            (true, false) if self.is_current => ui.gem_color(2),
            (true, false) => ui.gem_color(4),
        };
        let rim = match is_open {
            true if record.won => ui.colors.accent,
            true => Rgba::WHITE,
            false => LOCKED.lighten(0.3),
        };
        let widget = Widget {
            action: self.action(),
            rect,
            label: name.to_string(),
            role: Role::Button,
        };
        ui.widget(widget, rect.w / 2.0, |ui, lit| {
            let frame = Panel::new(rim.lighten(0.4), ui.px(rect.w)).gradient(rim.darken(0.35));
            ui.panel(rect, frame.shadow(ui.px(8.0), SHADOW));
            let ink = ui.button_body(rect.inset(6.0), rect.w, Tone::Tinted(color), lit);
            let style = ui.font_in(rect.w * 0.42, ink).bold().centered();
            let face = rect.pad(13.0, 0.0).offset(vec2(0.0, -2.0));
            ui.text(&(self.index + 1).to_string(), face, style.shadow(SHADOW));
            let corner = |side: f32| self.at + vec2(side * 0.42, 0.26) * rect.w;
            if !is_open {
                badge(ui, corner(1.0), "lock", ui.colors.panel);
            } else if self.is_unfinished() {
                badge(ui, corner(1.0), "pause", ui.colors.panel);
            }
            if self.is_hard() {
                badge(ui, corner(-1.0), "flame", ui.gem_color(0).darken(0.25));
            }
        });
        if record.won || record.stars > 0 {
            ui.stars(vec2(self.at.x, rect.y - 4.0), 32.0, record.stars);
        } else if self.is_current {
            self.flag(ui);
        }
        if is_open && ui.metrics.scale >= LEAST_SCALE_FOR_NAMES && !ui.is_portrait() {
            let style = ui.font(16.0).bold().centered();
            let width = (ui.measure(&name, style, 0.0).x + 22.0).min(150.0);
            let plaque = Rect::around(vec2(self.at.x, rect.bottom() + 16.0), vec2(width, 26.0));
            ui.plate(plaque, 13.0, ui.colors.panel.darken(0.3).fade(0.9));
            ui.text(&name, plaque.pad(8.0, 0.0), style);
        }
    }

    fn glow(&self, ui: &mut Ui) {
        let (pulse, color) = ((ui.decoration_time() * 3.0).sin(), ui.colors.accent);
        let glow = Paint::tinted(color).alpha(0.8 + 0.2 * pulse).additive();
        ui.sprite_at("fx-glow", self.at, 220.0, glow);
        let ring = Paint::tinted(color.lighten(0.5)).scale(1.0 + 0.06 * pulse);
        ui.sprite_at("fx-ring", self.at, 150.0, ring);
    }

    /// A sign that bobs over the level to play next.
    fn flag(&self, ui: &mut Ui) {
        let bob = (ui.decoration_time() * 3.0).sin() * 4.0;
        let (key, color) = match self.is_hard() {
            true => ("map.hard", Tone::Tinted(ui.gem_color(0))),
            false => ("map.play", Tone::Accent),
        };
        let sign = Rect::around(vec2(self.at.x, self.rect().y - 22.0), vec2(96.0, 40.0));
        ui.shifted(vec2(0.0, bob), |ui| {
            let ink = ui.button_body(sign, 20.0, color, false);
            let line = sign.pad(10.0, 0.0).offset(vec2(0.0, -2.0));
            ui.label(key, line, ui.font_in(22.0, ink).bold().centered());
        });
    }

    /// Says more of it, while it has the pointer or the focus: below it, if that is in `room`.
    pub(super) fn draw_details(&self, ui: &mut Ui, room: Rect) {
        if !ui.focus.is_lit(&self.action()) {
            return;
        }
        let (lang, number) = (ui.lang, self.index + 1);
        let name = shorten(lang.get(&self.level().name), 40);
        let title = lang.fill("map.level", &[("number", &number), ("name", &name)]);
        let note = match self.standing.is_open(self.index) {
            true => best(lang, self.store, self.level()),
            false => Some(lang.fill("map.locked", &[("number", &self.index)])),
        };
        let hard = self.is_hard().then(|| lang.get("map.hard").to_owned());
        let kind = kind_of_best(lang, self.store, self.level());
        let unfinished = (self.is_unfinished()).then(|| lang.get("status.playing").to_owned());
        let notes = [hard, unfinished, note, kind];
        let note = Vec::from_iter(notes.into_iter().flatten()).join(" · ");
        let bold = ui.font(24.0).bold().centered();
        let plain = ui.font_in(21.0, ui.colors.accent).centered();
        let width = (ui.measure(&title, bold, 0.0).x).max(ui.measure(&note, plain, 0.0).x);
        let height = if note.is_empty() { 46.0 } else { 74.0 };
        let center = vec2(self.at.x, self.rect().bottom() + 4.0 + height / 2.0);
        let mut card = Rect::around(center, vec2((width + 36.0).clamp(150.0, 480.0), height));
        if card.bottom() > room.bottom() {
            card.y = self.rect().y - 30.0 - card.h - if self.is_current { 20.0 } else { 0.0 };
        }
        card.x = card.x.min(ui.screen().w - card.w - 8.0).max(8.0);
        ui.plate(
            card.inset(1.0),
            16.0,
            Rgba {
                a: 255,
                ..ui.colors.panel
            },
        );
        ui.card(card, 16.0);
        let mut room = card.pad(14.0, 7.0);
        ui.text(&title, room.cut_top(32.0), bold);
        ui.text(&note, room, plain);
    }
}

fn badge(ui: &mut Ui, at: Vec2, icon: &str, color: Rgba) {
    let disc = Panel::new(Rgba { a: 255, ..color }, ui.px(16.0)).edge(ui.px(2.0), Rgba::WHITE);
    ui.panel(Rect::around(at, Vec2::splat(32.0)), disc);
    ui.icon(icon, at, 20.0, Rgba::WHITE);
}
