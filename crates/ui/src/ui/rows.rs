//! Rows that hold a value: sliders, steppers and switches.

use gridfall_sdl::{Panel, Rect, Rgba, Vec2, vec2};

use super::{Button, SHADOW, Ui};
use crate::action::{Action, Choice, Page, Use};
use crate::focus::{Role, Widget};
use crate::layout::Cut;

const CONTROL_WIDTH: f32 = 250.0;

/// What the two buttons of a stepper show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepIcons {
    /// For a number.
    MinusPlus,
    /// For a choice among names.
    Arrows,
}

impl Ui<'_> {
    /// A row whose value, from 0 to 1, is dragged along a track.
    pub fn slider(&mut self, rect: Rect, key: &str, choice: impl Choice, share: f32) {
        let action = choice.into();
        let control = self.value_row(rect, key, &action);
        self.track(control.pad(14.0, 0.0), key, &action, share);
    }

    /// A row whose value is stepped up and down.
    pub fn stepper(
        &mut self,
        rect: Rect,
        key: &str,
        choice: impl Choice,
        icons: StepIcons,
        value: &str,
    ) {
        let action = choice.into();
        let mut control = self
            .value_row(rect, key, &action)
            .middle(CONTROL_WIDTH, 42.0);
        let name = self.lang.get(key);
        let (less, more) = (control.cut_left(42.0), control.cut_right(42.0));
        let icons = match icons {
            StepIcons::MinusPlus => ["minus", "plus"],
            StepIcons::Arrows => ["back", "next"],
        };
        for (rect, by, icon, key) in [
            (less, -1, icons[0], "menu.less"),
            (more, 1, icons[1], "menu.more"),
        ] {
            let label = self.lang.fill(key, &[("name", &name)]);
            self.icon_button(
                rect,
                Button::new(action.with(Use::Step(by)), icon, label).pointer_only(),
            );
        }
        let style = self.font_in(22.0, self.colors.accent).bold().centered();
        self.text(value, control.pad(6.0, 0.0), style);
    }

    /// A row that is on or off.
    pub fn switch(&mut self, rect: Rect, key: &str, choice: impl Choice, on: bool) {
        let groove = self
            .value_row(rect, key, &choice.into())
            .cut_right(76.0)
            .middle(76.0, 36.0);
        self.meter(groove, f32::from(on), self.colors.good.darken(0.15));
        let across = if on { 20.0 } else { -20.0 };
        let knob = groove.center() + vec2(across, 0.0);
        self.knob(knob, 30.0);
        self.icon(
            if on { "check" } else { "cross" },
            knob,
            16.0,
            self.colors.panel,
        );
    }

    /// Arrows and a track that turn pages, if there are several.
    pub(crate) fn pager(&mut self, rect: Rect, page: usize, pages: usize) {
        if pages < 2 {
            return;
        }
        let mut bar = rect.middle(440.0, 60.0);
        self.card(bar, 30.0);
        bar = bar.inset(7.0);
        let turn = |by, icon, key| Button::new(Action::new(Page, Use::Step(by)), icon, key);
        self.icon_button(bar.cut_left(46.0), turn(-1, "back", "menu.previous_page"));
        self.icon_button(bar.cut_right(46.0), turn(1, "next", "menu.next_page"));
        let count = self
            .lang
            .fill("menu.out_of", &[("have", &(page + 1)), ("need", &pages)]);
        self.text(
            &count,
            bar.cut_right(96.0),
            self.font(20.0).bold().centered(),
        );
        let share = page as f32 / (pages - 1) as f32;
        self.track(
            bar.pad(20.0, 0.0).offset(vec2(10.0, 0.0)),
            "menu.page",
            &Page.into(),
            share,
        );
    }

    /// Draws a row's name, and returns the room for its control.
    fn value_row(&mut self, rect: Rect, key: &str, action: &Action) -> Rect {
        let label = self.lang.get(key).to_owned();
        let mut name = rect.pad(16.0, 0.0);
        let control = name.cut_right(CONTROL_WIDTH.min(rect.w * 0.46));
        let widget = Widget {
            action: action.clone(),
            rect,
            label,
            role: Role::Value,
        };
        self.widget(widget, 16.0, |ui, lit| {
            ui.well(rect, 16.0);
            if lit {
                ui.plate(rect, 16.0, ui.colors.button_hover.fade(0.4));
            }
            ui.label(key, name, ui.font(22.0).bold());
        });
        control
    }

    fn track(&mut self, rect: Rect, key: &str, action: &Action, share: f32) {
        let label = self
            .lang
            .fill("menu.track", &[("name", &self.lang.get(key))]);
        self.focus.add(Widget {
            action: action.with(Use::Slide(0.0)),
            rect,
            label,
            role: Role::Track,
        });
        self.meter(
            rect.middle(rect.w, 16.0).pad(-8.0, 0.0),
            share,
            self.colors.accent,
        );
        self.knob(vec2(rect.x + rect.w * share, rect.center().y), 28.0);
    }

    fn knob(&mut self, center: Vec2, side: f32) {
        let look = Panel::new(Rgba::WHITE, self.px(side))
            .gradient(self.colors.text_dim)
            .shadow(self.px(4.0), SHADOW);
        self.panel(Rect::around(center, Vec2::splat(side)), look);
    }
}
