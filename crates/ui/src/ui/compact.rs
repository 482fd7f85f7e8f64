//! Small flat widgets, for screens that hold many: buttons, check boxes, notes and tooltips.

use gridfall_sdl::{Align, Panel, Rect, Rgba, TextStyle, vec2};

use super::{Button, SHADOW, Tone, Ui};
use crate::action::Choice;
use crate::focus::{Device, Role, Widget};
use crate::layout::Cut;

/// The height of a compact widget.
pub const ROW: f32 = 30.0;
/// The size of its text.
pub const SMALL: f32 = 15.0;
pub(super) const CORNER: f32 = 7.0;

/// Seconds for which the pointer must rest before a tooltip shows.
const TIP_DELAY: f32 = 0.5;
const TIP_WIDTH: f32 = 300.0;

impl Ui<'_> {
    /// A flat button whose face `draw` fills in. Its label is its tooltip.
    pub fn flat_button(
        &mut self,
        rect: Rect,
        button: Button,
        draw: impl FnOnce(&mut Ui, Rect, Rgba),
    ) {
        self.tip(rect, &button.label);
        let ink = self.flat_body(rect, button);
        draw(self, rect, ink);
    }

    /// A flat button that shows only its icon.
    pub fn small_icon_button(&mut self, rect: Rect, button: Button) {
        let icon = button.icon;
        self.flat_button(rect, button, |ui, rect, ink| {
            ui.icon(
                icon,
                rect.center(),
                (rect.h.min(rect.w) * 0.56).round(),
                ink,
            );
        });
    }

    /// A flat button with its label, after its icon unless that is `""`.
    pub fn small_button(&mut self, rect: Rect, button: Button) {
        let (icon, label) = (button.icon, self.lang.get(&button.label).to_owned());
        let ink = self.flat_body(rect, button);
        self.icon_and_label(rect.pad(8.0, 0.0), icon, &label, ink);
    }

    /// A box that is ticked or not, and its label.
    pub fn check_box(&mut self, rect: Rect, label: &str, choice: impl Choice, on: bool) {
        let (action, role) = (choice.into(), Role::Button);
        let label = self.lang.get(label).to_owned();
        let is_lit = self.compact_widget(Widget {
            action,
            rect,
            label: label.clone(),
            role,
        });
        let mut line = rect;
        let mark = line
            .cut_left(26.0)
            .middle(20.0, 20.0)
            .offset(vec2(-2.0, 0.0));
        if on {
            let fill = self.colors.accent.lighten(if is_lit { 0.25 } else { 0.0 });
            self.plate(mark, 5.0, fill);
            self.icon("check", mark.center(), 14.0, self.colors.accent_text);
        } else {
            let edge = self.colors.text_dim.fade(if is_lit { 1.0 } else { 0.6 });
            self.panel(
                mark,
                Panel::new(Rgba::BLACK.fade(0.35), self.px(5.0)).edge(self.px(1.5), edge),
            );
        }
        line.cut_left(2.0);
        self.text(&label, line, self.font(SMALL));
    }

    /// Small wrapped text, cut off the top of `column`.
    pub fn note(&mut self, column: &mut Rect, text: &str, color: Rgba) {
        let style = TextStyle::new(self.px(13.0).round(), color)
            .wrap()
            .valign(Align::Start);
        let height = self.measure(text, style, column.w).y;
        let rect = column.cut_top(height + 4.0);
        self.text(text, rect.pad(0.0, 2.0), style);
    }

    /// Shows `text`, or the language's text for it, when the pointer rests on `rect`.
    pub fn tip(&mut self, rect: Rect, text: &str) {
        let focus = &mut *self.focus;
        let is_on = |at| rect.contains(at) && focus.window.is_none_or(|window| window.contains(at));
        if focus.device == Device::Pointer && focus.pointer.is_some_and(is_on) && !text.is_empty() {
            focus.controls.tip = Some((rect, self.lang.get(text).to_owned()));
        }
    }

    pub(crate) fn draw_tip(&mut self) {
        let controls = &mut self.focus.controls;
        let is_busy = controls.list.is_some() || controls.stepping.is_some();
        let Some((anchor, text)) = controls.tip.take().filter(|_| !is_busy) else {
            controls.rested = None;
            return;
        };
        let rested = controls
            .rested
            .filter(|(rect, _)| *rect == anchor)
            .map_or(0.0, |(_, it)| it);
        controls.rested = Some((anchor, rested));
        if rested < TIP_DELAY {
            return self.change_in(TIP_DELAY - rested);
        }
        let style = TextStyle::new(self.px(14.0).round(), self.colors.text).wrap();
        let size = self.measure(&text, style, TIP_WIDTH) + vec2(20.0, 14.0);
        let rect = self.beside(anchor, anchor.center().x - size.x / 2.0, size);
        self.popup(rect);
        self.text(
            &text,
            Rect {
                w: TIP_WIDTH,
                ..rect.pad(10.0, 7.0)
            },
            style,
        );
    }

    /// Room of `size` on the screen, under `anchor` or else over it, as near to `left` as can be.
    pub(super) fn beside(&self, anchor: Rect, left: f32, size: gridfall_sdl::Vec2) -> Rect {
        let screen = self.screen().inset(6.0);
        let fits_below = anchor.bottom() + 4.0 + size.y <= screen.bottom();
        let top = if fits_below {
            anchor.bottom() + 4.0
        } else {
            anchor.y - 4.0 - size.y
        };
        Rect::new(
            left.min(screen.right() - size.x).max(screen.x),
            top.max(screen.y),
            size.x,
            size.y,
        )
    }

    /// The ground of something that floats over the screen.
    pub(super) fn popup(&mut self, rect: Rect) {
        let fill = Rgba {
            a: 255,
            ..self.colors.panel.darken(0.3)
        };
        let look = Panel::new(fill, self.px(CORNER)).edge(self.px(1.0), self.colors.panel_edge);
        self.panel(rect, look.shadow(self.px(10.0), SHADOW));
    }

    /// Asks for a frame in `seconds`.
    pub(super) fn change_in(&mut self, seconds: f32) {
        let next = &mut self.report.next_change;
        *next = Some(next.map_or(seconds, |other| other.min(seconds)));
    }

    /// Makes `widget` answer to input, rings it if keys have come to it, and says whether it is lit.
    pub fn compact_widget(&mut self, widget: Widget) -> bool {
        let is_lit = self.focus.is_lit(&widget.action);
        if is_lit && self.focus.device != Device::Pointer && !self.focus.is_typing() {
            let ring =
                Panel::new(Rgba::CLEAR, self.px(CORNER + 2.0)).edge(self.px(2.0), Rgba::WHITE);
            self.panel(widget.rect.inset(-2.0), ring);
        }
        self.focus.add(widget);
        is_lit
    }

    /// Draws the ground of a flat button, and returns the colour to write on it in.
    pub(super) fn flat_body(&mut self, rect: Rect, button: Button) -> Rgba {
        let Button {
            action,
            label,
            tone,
            role,
            ..
        } = button;
        let is_pressed = self.focus.is_pressed(&action);
        let label = self.lang.get(&label).to_owned();
        let is_lit = tone != Tone::Off
            && self.compact_widget(Widget {
                action,
                rect,
                label,
                role,
            });
        let colors = self.colors;
        let (fill, ink) = match tone {
            Tone::Accent => (colors.accent, colors.accent_text),
            Tone::Tinted(color) => (color.darken(0.25), Rgba::WHITE),
            Tone::Plain => (colors.button, colors.text),
            Tone::Off => (colors.button.fade(0.3), colors.text_dim.fade(0.45)),
        };
        let fill = match (is_pressed, is_lit) {
            (true, _) => fill.darken(0.15),
            (false, true) => fill.lighten(0.18),
            (false, false) => fill,
        };
        let look = Panel::new(fill, self.px(CORNER)).gradient(fill.darken(0.12));
        self.panel(rect, look.edge(self.px(1.0), fill.lighten(0.5).fade(0.35)));
        ink
    }

    /// In the middle of `room`.
    pub(super) fn icon_and_label(&mut self, room: Rect, icon: &str, label: &str, ink: Rgba) {
        let style = self.font_in(SMALL, ink).bold();
        let icon_room = if icon.is_empty() { 0.0 } else { 22.0 };
        let width = self.measure(label, style, room.w).x + icon_room + 1.0;
        let mut line = room.middle(width, room.h);
        if !icon.is_empty() {
            self.icon(
                icon,
                line.cut_left(icon_room).center() - vec2(3.0, 0.0),
                16.0,
                ink,
            );
        }
        self.text(label, line, style);
    }
}
