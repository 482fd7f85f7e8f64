//! Buttons.

use gridfall_sdl::{Align, Panel, Rect, Rgba, ease, vec2};

use super::{SHADOW, Ui};
use crate::action::Action;
use crate::focus::{Device, Role, Widget};
use crate::lang::shorten;
use crate::layout::Cut;

/// How much a button stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// What the player most likely wants, or a switch that is on.
    Accent,
    /// In a colour of its own, such as a gem's.
    Tinted(Rgba),
    /// It cannot be pressed now.
    Off,
}

/// A button, as a screen asks for it.
#[derive(Clone, Debug)]
pub struct Button {
    pub(super) action: Action,
    pub(super) icon: &'static str,
    /// A key in the language file, or else the text itself.
    pub(super) label: String,
    pub(super) tone: Tone,
    pub(super) role: Role,
}

impl Button {
    pub fn new(action: impl Into<Action>, icon: &'static str, label: impl Into<String>) -> Self {
        Self {
            action: action.into(),
            icon,
            label: label.into(),
            tone: Tone::Plain,
            role: Role::Button,
        }
    }

    pub fn accent(self) -> Self {
        self.accent_if(true)
    }

    pub fn accent_if(mut self, wanted: bool) -> Self {
        if wanted {
            self.tone = Tone::Accent;
        }
        self
    }

    pub fn tinted(self, color: Rgba) -> Self {
        Self {
            tone: Tone::Tinted(color),
            ..self
        }
    }

    pub fn enabled(mut self, enabled: bool) -> Self {
        if !enabled {
            self.tone = Tone::Off;
        }
        self
    }

    /// Keeps the focus away, where keys have their own way to the action.
    pub fn pointer_only(self) -> Self {
        Self {
            role: Role::PointerOnly,
            ..self
        }
    }

    pub fn action(&self) -> &Action {
        &self.action
    }
}

impl Ui<'_> {
    /// Makes `rect` answer to input, and draws it with a nudge when it is lit or pressed.
    /// `draw` is told whether it is lit.
    pub fn widget(&mut self, widget: Widget, radius: f32, draw: impl FnOnce(&mut Ui, bool)) {
        let (rect, lit) = (widget.rect, self.focus.is_lit(&widget.action));
        let sunk = if self.focus.is_pressed(&widget.action) {
            2.0
        } else {
            0.0
        };
        let pop = if lit {
            ease::arch(self.progress(self.focus.lit_for, 0.0, 0.16))
        } else {
            0.0
        };
        self.focus.add(widget);
        self.zoomed(rect.center(), 1.0 + pop * 8.0 / rect.w.max(rect.h), |ui| {
            ui.shifted(vec2(0.0, sunk), |ui| {
                draw(ui, lit);
                if lit && ui.focus.device != Device::Pointer {
                    let ring = Panel::new(Rgba::CLEAR, ui.px(radius + 5.0))
                        .edge(ui.px(3.5), Rgba::WHITE)
                        .glow(ui.px(8.0), ui.colors.accent.fade(0.9));
                    ui.panel(rect.inset(-5.0), ring);
                }
            });
        });
    }

    /// The glossy body of a button. Returns the colour to write on it in.
    pub fn button_body(&mut self, rect: Rect, radius: f32, tone: Tone, lit: bool) -> Rgba {
        let colors = self.colors;
        let (fill, ink) = match (tone, lit) {
            (Tone::Accent, false) => (colors.accent, colors.accent_text),
            (Tone::Accent, true) => (colors.accent.lighten(0.25), colors.accent_text),
            (Tone::Tinted(color), false) => (color.darken(0.2), Rgba::WHITE),
            (Tone::Tinted(color), true) => (color.darken(0.05), Rgba::WHITE),
            (Tone::Plain, false) => (colors.button, colors.text),
            (Tone::Plain, true) => (colors.button_hover.lighten(0.08), colors.text),
            (Tone::Off, _) => (
                colors.button.mix(colors.panel, 0.7),
                colors.text_dim.fade(0.45),
            ),
        };
        let radius = self.px(radius);
        self.panel(
            rect,
            Panel::new(fill.darken(0.5), radius).shadow(self.px(7.0), SHADOW),
        );
        let face = Panel::new(fill.lighten(0.06), radius)
            .gradient(fill.darken(0.14))
            .edge(self.px(1.5), fill.lighten(0.55).fade(0.6))
            .gloss(if tone == Tone::Off { 0.0 } else { 0.42 });
        self.panel(
            Rect {
                h: rect.h - 4.0,
                ..rect
            },
            face,
        );
        ink
    }

    /// A button with an icon and its label side by side.
    pub fn button(&mut self, rect: Rect, button: Button) {
        let label = shorten(self.lang.get(&button.label), 36).into_owned();
        let icon = button.icon;
        self.pressable(rect, rect.h / 2.0, button, |ui, face, ink| {
            let size = (rect.h * 0.4).min(30.0);
            let style = ui.font_in(size, ink).bold().align(Align::Start);
            let room = face.pad(rect.h * 0.28, 0.0);
            let width = ui.measure(&label, style, room.w).x + size * 1.5 + 2.0;
            let mut line = room.middle(width, room.h);
            ui.icon(icon, line.cut_left(size * 1.1).center(), size * 1.1, ink);
            line.cut_left(size * 0.4);
            ui.text(&label, line, style);
        });
    }

    /// A round button that shows only its icon.
    pub fn icon_button(&mut self, rect: Rect, button: Button) {
        let icon = button.icon;
        self.pressable(rect, rect.h / 2.0, button, |ui, face, ink| {
            ui.icon(icon, face.center(), rect.h * 0.52, ink);
        });
    }

    /// A button with its icon above its label, and perhaps a note below.
    pub fn tile_button(&mut self, rect: Rect, button: Button, note: Option<&str>) {
        let label = self.lang.get(&button.label).to_owned();
        let icon = button.icon;
        self.pressable(rect, 20.0, button, |ui, face, ink| {
            let (height, side, line) = match note {
                Some(_) => (80.0, 28.0, 26.0),
                None => (70.0, 36.0, 30.0),
            };
            let mut room = face.pad(10.0, 0.0).middle(face.w, height);
            ui.icon(icon, room.cut_top(side + 4.0).center(), side, ink);
            ui.text(
                &label,
                room.cut_top(line),
                ui.font_in(19.0, ink).bold().centered().shadow(SHADOW),
            );
            if let Some(note) = note {
                ui.text(note, room, ui.font_in(16.0, ink.fade(0.9)).centered());
            }
        });
    }

    /// A button whose face `draw` fills in.
    pub fn pressable(
        &mut self,
        rect: Rect,
        radius: f32,
        button: Button,
        draw: impl FnOnce(&mut Ui, Rect, Rgba),
    ) {
        let Button {
            action,
            label,
            tone,
            role,
            ..
        } = button;
        let whole = |ui: &mut Ui, lit| {
            let ink = ui.button_body(rect, radius, tone, lit);
            draw(
                ui,
                Rect {
                    h: rect.h - 4.0,
                    ..rect
                },
                ink,
            );
        };
        if tone == Tone::Off {
            return whole(self, false);
        }
        let label = self.lang.get(&label).to_owned();
        self.widget(
            Widget {
                action,
                rect,
                label,
                role,
            },
            radius,
            whole,
        );
    }

    /// Names the widget under the pointer, if `names` gives it a name.
    pub fn tooltip(&mut self, names: impl FnOnce(&Widget) -> Option<String>) {
        let hovered = self
            .focus
            .hovered()
            .filter(|_| self.focus.device == Device::Pointer);
        let Some((rect, text)) = hovered.and_then(|widget| Some((widget.rect, names(widget)?)))
        else {
            return;
        };
        let style = self.font(18.0).bold().centered();
        let size = vec2(self.measure(&text, style, 0.0).x + 28.0, 36.0);
        let mut tip = if self.is_portrait() {
            Rect::around(vec2(rect.center().x, rect.y - 26.0), size)
        } else {
            Rect::around(vec2(rect.x - size.x / 2.0 - 10.0, rect.center().y), size)
        };
        tip.x = tip.x.min(self.screen().w - tip.w - 4.0).max(4.0);
        self.card(tip, 12.0);
        self.text(&text, tip, style);
    }
}
