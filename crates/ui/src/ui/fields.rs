//! Text fields and number fields.

use std::ops::RangeInclusive;

use gridfall_sdl::{Align, Panel, Rect, Rgba, TextStyle, Vec2, vec2};

use super::Ui;
use super::compact::{CORNER, ROW, SMALL};
use crate::action::{Action, Choice, Use};
use crate::controls::{Control, Letters, NumberRule, Typing, displayed};
use crate::focus::{Role, Widget};
use crate::layout::Cut;

const PADDING: Vec2 = vec2(8.0, 5.0);
const STEPPER: f32 = 24.0;
/// The caret is on, and then off, for this many seconds. It stops when it has been left alone.
const BLINK: f32 = 0.55;
const BLINKS: f32 = 18.0;

/// A field for one paragraph of text. It answers with [`Use::Type`] when the typing is done.
#[derive(Clone, Debug)]
pub struct TextField<'a> {
    action: Action,
    label: &'a str,
    value: &'a str,
    hint: &'a str,
    wraps: bool,
    is_faulty: bool,
}

impl<'a> TextField<'a> {
    pub fn new(choice: impl Choice, label: &'a str, value: &'a str) -> Self {
        let action = choice.into();
        Self {
            action,
            label,
            value,
            hint: "",
            wraps: false,
            is_faulty: false,
        }
    }

    /// Shown dimly while it is empty.
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    /// Breaks its lines, for a field that is higher than a row.
    pub fn wrapped(self) -> Self {
        Self {
            wraps: true,
            ..self
        }
    }

    pub fn faulty(self, is_faulty: bool) -> Self {
        Self { is_faulty, ..self }
    }
}

/// A field for a whole number, between a minus and a plus. It answers with [`Use::Number`].
#[derive(Clone, Debug)]
pub struct NumberField<'a> {
    field: TextField<'a>,
    value: Option<i64>,
    rule: NumberRule,
}

impl<'a> NumberField<'a> {
    pub fn new(
        choice: impl Choice,
        label: &'a str,
        value: Option<i64>,
        range: RangeInclusive<i64>,
    ) -> Self {
        let rule = NumberRule {
            range,
            step: 1,
            start: None,
        };
        Self {
            field: TextField::new(choice, label, ""),
            value,
            rule,
        }
    }

    pub fn step(mut self, step: i64) -> Self {
        self.rule.step = step;
        self
    }

    /// Lets it be empty. The first step then gives `start`.
    pub fn optional(mut self, start: i64) -> Self {
        self.rule.start = Some(start);
        self
    }

    /// Shown dimly while it is empty.
    pub fn hint(mut self, hint: &'a str) -> Self {
        self.field.hint = hint;
        self
    }

    pub fn faulty(mut self, is_faulty: bool) -> Self {
        self.field.is_faulty = is_faulty;
        self
    }
}

impl Ui<'_> {
    pub fn text_field(&mut self, rect: Rect, field: TextField) {
        self.field(rect, rect, &field, None);
    }

    pub fn number_field(&mut self, rect: Rect, number: NumberField) {
        let NumberField { field, value, rule } = number;
        let mut middle = rect;
        let ends = [
            (middle.cut_left(STEPPER), -1, "minus", "menu.less"),
            (middle.cut_right(STEPPER), 1, "plus", "menu.more"),
        ];
        for (_, way, ..) in ends {
            let control = Control::Stepper {
                value,
                rule: rule.clone(),
            };
            self.focus
                .controls
                .drawn
                .push((field.action.with(Use::Step(way)), control));
        }
        let held = self
            .focus
            .controls
            .stepped()
            .filter(|it| it.with(Use::Press) == field.action);
        self.report.moving |= held.is_some();
        let shown = match held.map(|action| action.how) {
            Some(Use::Number(reached)) => reached,
            _ => value,
        };
        let text = shown.map(|number| number.to_string()).unwrap_or_default();
        let field = TextField {
            value: &text,
            ..field
        };
        self.field(rect, middle, &field, Some(rule));
        for (rect, way, icon, key) in ends {
            let action = field.action.with(Use::Step(way));
            let label = self
                .lang
                .fill(key, &[("name", &self.lang.get(field.label))]);
            let is_lit = self.compact_widget(Widget {
                action,
                rect,
                label,
                role: Role::PointerOnly,
            });
            let (fill, ink) = match is_lit {
                true => (self.colors.button_hover, self.colors.text),
                false => (self.colors.button.fade(0.6), self.colors.text_dim),
            };
            self.plate(rect.inset(3.0), CORNER - 2.0, fill);
            self.icon(icon, rect.center(), 11.0, ink);
        }
    }

    /// Gives the keyboard to `choice`'s field, which has been drawn in this frame.
    pub fn edit(&mut self, choice: impl Choice) {
        let action: Action = choice.into();
        self.focus.controls.press(action.clone());
        self.focus.controls.must_redraw = true;
        self.focus.set(Some(action));
    }

    /// The hollow that a field or a drop-down lies in.
    pub(super) fn hollow(&mut self, rect: Rect, is_lit: bool, ring: Option<Rgba>) {
        let quiet = self.colors.text_dim.fade(if is_lit { 0.6 } else { 0.22 });
        let (width, edge) = ring.map_or((1.0, quiet), |color| (1.5, color));
        self.panel(
            rect,
            Panel::new(Rgba::BLACK.fade(0.4), self.px(CORNER)).edge(self.px(width), edge),
        );
    }

    /// Draws a field in `frame`, with its text in `rect`.
    fn field(&mut self, frame: Rect, rect: Rect, field: &TextField, number: Option<NumberRule>) {
        let (action, label) = (field.action.clone(), self.lang.get(field.label).to_owned());
        let is_lit = self.compact_widget(Widget {
            action,
            rect,
            label,
            role: Role::Button,
        });
        let is_number = number.is_some();
        let control = Control::Field {
            value: field.value.to_owned(),
            number,
        };
        let controls = &mut self.focus.controls;
        controls.drawn.push((field.action.clone(), control));
        let mut typing = controls
            .typing
            .take_if(|typing| typing.owner == field.action);
        let ring = match &mut typing {
            Some(typing) => {
                typing.follow(field.value);
                Some(if typing.is_faulty() {
                    self.colors.bad
                } else {
                    self.colors.accent
                })
            }
            None => field.is_faulty.then_some(self.colors.bad),
        };
        self.hollow(frame, is_lit, ring);

        let inside = rect.pad(if is_number { 2.0 } else { PADDING.x }, 0.0);
        let lines = match field.wraps {
            true => inside.pad(0.0, PADDING.y),
            false => inside.middle(inside.w, ROW - 2.0 * PADDING.y),
        };
        let text = typing
            .as_ref()
            .map_or_else(|| displayed(field.value), |it| it.shown().0);
        let align = if is_number {
            Align::Center
        } else {
            Align::Start
        };
        if text.is_empty() {
            let style = self
                .font_in(14.0, self.colors.text_dim.fade(0.6))
                .align(align);
            self.label(
                field.hint,
                lines,
                if field.wraps {
                    style.wrap().valign(Align::Start)
                } else {
                    style
                },
            );
        }
        if typing.is_some() || self.is_visible(rect) {
            let style = TextStyle::new(self.px(SMALL).round(), self.colors.text).align(align);
            let style = if field.wraps { style.wrap() } else { style }.valign(Align::Start);
            let window = Rect {
                y: rect.y + 2.0,
                h: rect.h - 4.0,
                ..inside.inset(-2.0)
            };
            self.clipped(window, |ui| {
                ui.field_text(lines, &text, style, align, typing.as_mut())
            });
        }
        if let Some(texts) = &mut self.report.texts {
            texts.push(text);
        }
        if typing.is_some() {
            self.focus.controls.typing = typing;
        }
    }

    /// Draws the text in `lines`, with the selection and the caret if it is being typed in.
    fn field_text(
        &mut self,
        lines: Rect,
        text: &str,
        style: TextStyle,
        align: Align,
        typing: Option<&mut Typing>,
    ) {
        let room = self.metrics.to_pixels(lines);
        let mut layout = self.canvas.layout(text, &style, room.w);
        let mut style = style;
        let mut share = if align == Align::Center { 0.5 } else { 0.0 };
        if layout.is_rtl {
            (style, share) = (style.align(Align::End), 1.0);
            layout = self.canvas.layout(text, &style, room.w);
        }
        let start = room.origin() + vec2((room.w - layout.size.x) * share, 0.0);
        let Some(typing) = typing else {
            self.canvas.text(text, room, &style);
            return;
        };
        typing.letters = Letters::new(text, &layout);
        typing.corner = start - typing.scroll;
        typing.select_to_pointer();

        let (_, caret, composed) = typing.shown();
        let (caret, line) = (typing.letters.caret(caret), self.px(SMALL).round() * 1.3);
        let inset = start - room.origin();
        typing.scroll = vec2(
            scrolled(
                typing.scroll.x,
                inset.x + caret.x,
                0.0,
                inset.x,
                layout.size.x,
                room.w,
            ),
            scrolled(
                typing.scroll.y,
                caret.y,
                line,
                0.0,
                layout.size.y,
                room.h.max(line + 1.0),
            ),
        );
        let corner = start - typing.scroll;
        typing.corner = corner;
        let thin = self.px(1.5).round().max(1.0);
        typing.caret = Rect::new(corner.x + caret.x, corner.y + caret.y, thin, line);

        let selection = typing.edited.selection();
        for rect in typing.letters.boxes(selection.clone()) {
            self.canvas
                .fill(rect.offset(corner), self.colors.accent.fade(0.42));
        }
        self.canvas
            .text(text, room.offset(Vec2::ZERO - typing.scroll), &style);
        for mut rect in typing.letters.boxes(composed) {
            self.canvas
                .fill(rect.cut_bottom(thin).offset(corner), self.colors.text);
        }
        let blinks = typing.still_for / BLINK;
        let is_blinking = blinks < BLINKS && !self.motion.reduced;
        if is_blinking {
            self.change_in((1.0 - blinks.fract()) * BLINK);
        }
        if selection.is_empty() && (!is_blinking || blinks % 2.0 < 1.0) {
            let caret = Rect {
                x: (typing.caret.x - thin / 2.0).round(),
                ..typing.caret
            };
            self.canvas.fill(caret, self.colors.accent);
        }
    }
}

/// Along one axis, the scroll nearest to `scroll` that shows the caret in a window of `room`,
/// and leaves no gap beside a text that is longer than that.
fn scrolled(scroll: f32, caret: f32, caret_size: f32, start: f32, length: f32, room: f32) -> f32 {
    if length <= room {
        return 0.0;
    }
    let showing = scroll.max(caret + caret_size - room).min(caret);
    showing.min(start + length - room).max(start).round()
}
