//! One frame being drawn: text, sprites, panels and dialogs, in design units.

mod buttons;
mod compact;
mod fields;
mod lists;
mod rows;

use gridfall_sdl::{Canvas, Paint, Palette, Panel, Rect, Rgba, TextStyle, Vec2, ease, vec2};

pub use buttons::{Button, Tone};
pub use compact::{ROW, SMALL};
pub use fields::{NumberField, TextField};
pub use rows::StepIcons;

use crate::action::Action;
use crate::focus::Focus;
use crate::lang::{Lang, shorten};
use crate::layout::{Cut, Metrics};

/// The shadow under panels and text.
pub const SHADOW: Rgba = Rgba::new(0, 0, 0, 130);

/// Files can hold text of any length, and shaping it all would stall the frame.
const MAX_LETTERS: usize = 400;

/// Text shrinks to fit its room, down to this size. What still does not fit is cut off.
const LEAST_SIZE: f32 = 11.0;

/// What a frame leaves behind besides its picture.
#[derive(Debug, Default)]
pub struct FrameReport {
    /// Something is on its way, so another frame must follow.
    pub moving: bool,
    /// Something moves for decoration, and would for ever.
    pub drifting: bool,
    /// The seconds until something changes by itself, as a caret does.
    pub next_change: Option<f32>,
    /// Where toasts may stand, if the screen has something that they must not cover.
    pub toast_room: Option<Rect>,
    /// Every text drawn, if the list was there to begin with.
    pub texts: Option<Vec<String>>,
    /// Beside that list, as much of each text as fitted, and the room that it took.
    pub fitted: Vec<(String, Rect)>,
}

/// How much may move.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    /// The player asked for reduced motion.
    pub reduced: bool,
    /// The seconds that drive decoration.
    pub decoration_time: f32,
    /// Whether those seconds are passing.
    pub decoration_moves: bool,
}

/// One frame being drawn.
pub struct Ui<'a> {
    pub canvas: &'a mut Canvas,
    pub lang: &'a Lang,
    pub focus: &'a mut Focus,
    pub report: &'a mut FrameReport,
    pub colors: Palette,
    pub metrics: Metrics,
    pub motion: Motion,
}

/// Runs `$draw` inside one of the canvas's scopes.
macro_rules! scoped {
    ($ui:ident.$scope:ident($($argument:expr),*), $draw:ident) => {
        $ui.canvas.$scope($($argument,)* |canvas| {
            $draw(&mut Ui {
                canvas,
                lang: $ui.lang,
                focus: $ui.focus,
                report: $ui.report,
                colors: $ui.colors,
                metrics: $ui.metrics,
                motion: $ui.motion,
            })
        })
    };
}

impl Ui<'_> {
    pub fn screen(&self) -> Rect {
        self.metrics.screen
    }

    pub fn is_portrait(&self) -> bool {
        self.metrics.portrait
    }

    /// A length in pixels.
    pub fn px(&self, units: f32) -> f32 {
        units * self.metrics.scale
    }

    /// How far, from 0 to 1, a transition has come at `age`. With reduced motion it is over.
    pub fn progress(&mut self, age: f32, start: f32, length: f32) -> f32 {
        if self.motion.reduced {
            return 1.0;
        }
        let progress = ((age - start) / length).clamp(0.0, 1.0);
        self.report.moving |= progress < 1.0;
        progress
    }

    /// The seconds that drive decoration.
    pub fn decoration_time(&mut self) -> f32 {
        self.report.drifting |= self.motion.decoration_moves;
        self.motion.decoration_time
    }

    pub fn faded<T>(&mut self, opacity: f32, draw: impl FnOnce(&mut Ui) -> T) -> T {
        scoped!(self.faded(opacity), draw)
    }

    pub fn zoomed<T>(&mut self, about: Vec2, by: f32, draw: impl FnOnce(&mut Ui) -> T) -> T {
        scoped!(self.zoomed(about * self.metrics.scale, by), draw)
    }

    pub fn shifted<T>(&mut self, by: Vec2, draw: impl FnOnce(&mut Ui) -> T) -> T {
        scoped!(self.shifted(by * self.metrics.scale), draw)
    }

    pub fn clipped<T>(&mut self, rect: Rect, draw: impl FnOnce(&mut Ui) -> T) -> T {
        scoped!(self.clipped(self.metrics.to_pixels(rect)), draw)
    }

    /// Draws something that rises into place, starting when `age` reaches `start`.
    pub fn rising<T>(&mut self, age: f32, start: f32, draw: impl FnOnce(&mut Ui) -> T) -> T {
        let arrived = ease::out(self.progress(age, start, 0.3));
        self.shifted(vec2(0.0, 28.0 * (1.0 - arrived)), |ui| {
            ui.faded(arrived, draw)
        })
    }

    /// Ordinary text of `size` units.
    pub fn font(&self, size: f32) -> TextStyle {
        self.font_in(size, self.colors.text)
    }

    pub fn font_in(&self, size: f32, color: Rgba) -> TextStyle {
        TextStyle::new(self.px(size).round(), color).fit()
    }

    /// Small centred text that names something.
    pub fn caption(&self, size: f32) -> TextStyle {
        self.font_in(size, self.colors.text_dim).bold().centered()
    }

    /// Large lettering in the accent colour, which can stand on any background.
    pub fn headline(&self, size: f32) -> TextStyle {
        self.headline_in(size, self.colors.accent)
    }

    pub fn headline_in(&self, size: f32, color: Rgba) -> TextStyle {
        let rim = Rgba {
            a: 255,
            ..self.colors.panel.darken(0.45)
        };
        self.font_in(size, color.lighten(0.8))
            .gradient(color)
            .outline(self.px(size * 0.07).max(1.5), rim)
            .shadow(SHADOW)
            .bold()
            .centered()
    }

    /// Draws `text`, and returns the room that it took.
    pub fn text(&mut self, text: &str, rect: Rect, style: TextStyle) -> Rect {
        let text = &*shorten(text, MAX_LETTERS);
        if let Some(texts) = &mut self.report.texts {
            texts.push(text.to_owned());
        }
        let rect = self.metrics.to_pixels(rect);
        // A number that is cut says something else, so it shrinks as far as it must.
        let least = if text.contains(char::is_alphabetic) {
            self.px(LEAST_SIZE).round()
        } else {
            0.0
        };
        let fitting = self.canvas.cut_to_fit(text, rect, &style, least);
        let taken = self.canvas.text(&fitting, rect, &style);
        let taken = self.metrics.to_units(taken);
        if self.report.texts.is_some() {
            self.report.fitted.push((fitting.into_owned(), taken));
        }
        taken
    }

    /// Draws the language's text for `key`.
    pub fn label(&mut self, key: &str, rect: Rect, style: TextStyle) -> Rect {
        self.text(self.lang.get(key), rect, style)
    }

    pub fn measure(&mut self, text: &str, style: TextStyle, width: f32) -> Vec2 {
        self.canvas
            .measure(&shorten(text, MAX_LETTERS), &style, self.px(width))
            / self.metrics.scale
    }

    pub fn sprite(&mut self, name: &str, rect: Rect, paint: Paint) {
        self.canvas
            .sprite_with(name, self.metrics.to_pixels(rect), paint);
    }

    /// Draws a sprite in a square of `side` units around `center`.
    pub fn sprite_at(&mut self, name: &str, center: Vec2, side: f32, paint: Paint) {
        self.sprite(name, Rect::around(center, Vec2::splat(side)), paint);
    }

    pub fn icon(&mut self, name: &str, center: Vec2, side: f32, color: Rgba) {
        self.sprite_at(&format!("icon-{name}"), center, side, Paint::tinted(color));
    }

    pub fn has_sprite(&self, name: &str) -> bool {
        self.canvas.theme().sprite(name).is_some()
    }

    pub fn panel(&mut self, rect: Rect, panel: Panel) {
        self.canvas.panel(self.metrics.to_pixels(rect), &panel);
    }

    /// The colour of the `index`th of the gems that white text can stand on.
    pub fn gem_color(&self, index: usize) -> Rgba {
        const NAMES: [&str; 6] = ["red", "orange", "green", "cyan", "blue", "purple"];
        self.colors
            .gem(NAMES[index % NAMES.len()])
            .unwrap_or(self.colors.button)
    }

    /// A flat rounded shape.
    pub fn plate(&mut self, rect: Rect, radius: f32, color: Rgba) {
        self.panel(rect, Panel::new(color, self.px(radius)));
    }

    /// A framed panel that stands off the background.
    pub fn card(&mut self, rect: Rect, radius: f32) {
        let Palette {
            panel,
            panel_edge,
            button,
            ..
        } = self.colors;
        let look = Panel::new(panel.mix(button, 0.25), self.px(radius))
            .gradient(panel.darken(0.15))
            .edge(self.px(2.5), panel_edge)
            .shadow(self.px(14.0), SHADOW);
        self.panel(rect, look);
    }

    /// A hollow in a card.
    pub fn well(&mut self, rect: Rect, radius: f32) {
        let look = Panel::new(Rgba::BLACK.fade(0.42), self.px(radius))
            .gradient(Rgba::BLACK.fade(0.24))
            .edge(self.px(1.0), Rgba::WHITE.fade(0.1));
        self.panel(rect, look);
    }

    /// A bar that is filled to `share`.
    pub fn meter(&mut self, rect: Rect, share: f32, color: Rgba) {
        self.well(rect, rect.h);
        self.plate(rect.inset(1.0), rect.h, Rgba::WHITE.fade(0.12));
        let mut filled = rect.inset(2.0);
        if share > 0.0 {
            filled.w = filled.h + (filled.w - filled.h) * share.min(1.0);
            let look = Panel::new(color.lighten(0.25), self.px(rect.h)).gradient(color.darken(0.2));
            self.panel(filled, look.gloss(0.6));
        }
    }

    /// A row of three stars, `earned` of them lit.
    pub fn stars(&mut self, center: Vec2, side: f32, earned: u8) {
        for (index, across) in (0..).zip([-1.0_f32, 0.0, 1.0]) {
            let name = if index < earned {
                "star-full"
            } else {
                "star-empty"
            };
            let at = center + vec2(across * 0.92, across.abs() * 0.22 - 0.11) * side;
            self.sprite_at(name, at, side, Paint::PLAIN);
        }
    }

    /// Dims all that has been drawn, and puts its widgets out of reach.
    pub fn dim(&mut self, age: f32) {
        let shade = self.colors.shade.fade(self.progress(age, 0.0, 0.2));
        self.canvas.fill(self.canvas.bounds(), shade);
        self.focus.clear();
    }

    /// A card in the middle of the screen, under a banner. `draw` is given the room inside.
    pub fn dialog(&mut self, age: f32, size: Vec2, title: &str, draw: impl FnOnce(&mut Ui, Rect)) {
        let card = self
            .screen()
            .pad(16.0, 0.0)
            .middle(size.x, size.y)
            .offset(vec2(0.0, 16.0));
        self.report.toast_room = Some(toast_room(self.screen(), card));
        let arrived = self.progress(age, 0.0, 0.3);
        self.zoomed(card.center(), 0.85 + 0.15 * ease::out_back(arrived), |ui| {
            ui.faded(arrived * 2.5, |ui| {
                // What is behind must not show through its text.
                ui.plate(
                    card.inset(1.0),
                    30.0,
                    Rgba {
                        a: 255,
                        ..ui.colors.panel
                    },
                );
                ui.card(card, 30.0);
                ui.banner(vec2(card.center().x, card.y), card.w - 90.0, title);
                let mut inside = card.inset(28.0);
                inside.cut_top(26.0);
                draw(ui, inside);
            });
        });
    }

    /// A title on a plaque, at most `width` wide.
    pub fn banner(&mut self, center: Vec2, width: f32, title: &str) {
        let (title, style) = (&*shorten(title, 40), self.headline(36.0));
        let wanted = self.measure(title, style, width).x + 96.0;
        let plaque = Rect::around(center, vec2(wanted.max(260.0).min(width), 68.0));
        let look = Panel::new(self.colors.button_hover, self.px(34.0))
            .gradient(self.colors.button.darken(0.3))
            .edge(self.px(3.5), self.colors.board_edge)
            .gloss(0.25)
            .shadow(self.px(10.0), SHADOW);
        self.panel(plaque, look);
        self.text(title, plaque.pad(28.0, 0.0), style);
    }

    /// Makes `action`'s widget the first to have the focus.
    pub fn prefer(&mut self, action: impl Into<Action>) {
        self.focus.prefer(action.into());
    }
}

/// Where toasts keep off a dialog's title: beside its `card`, or above it, or else under the title.
fn toast_room(screen: Rect, card: Rect) -> Rect {
    let mut room = screen.inset(10.0);
    let (beside, above) = (card.x - 10.0 - room.x, card.y - 34.0 - room.y);
    if beside >= 180.0 {
        room.cut_left(beside.min(400.0))
    } else if above >= 46.0 {
        room.cut_top(above)
    } else {
        room.cut_top(card.y + 40.0 - room.y);
        room
    }
}
