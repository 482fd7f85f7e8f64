//! The widgets of the last frame, and how a pointer, keys or a controller work them.

use gridfall_core::Direction;
use gridfall_sdl::{Rect, Vec2, vec2};

use crate::action::{Action, Use};
use crate::controls::Controls;

/// What the player last used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Pointer,
    Keys,
    Pad,
}

/// Something on the screen that can be worked. Its action is also its identity.
#[derive(Clone, Debug)]
pub struct Widget {
    pub action: Action,
    pub rect: Rect,
    pub label: String,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Takes the focus.
    Button,
    /// Takes the focus, and left and right step its value.
    Value,
    /// Keys have another way to its action.
    PointerOnly,
    /// Dragging along it sets a value.
    Track,
}

impl Widget {
    fn takes_focus(&self) -> bool {
        matches!(self.role, Role::Button | Role::Value)
    }

    fn slide(&self, to: Vec2) -> Option<Action> {
        let share = ((to.x - self.rect.x) / self.rect.w).clamp(0.0, 1.0);
        (self.role == Role::Track).then(|| self.action.with(Use::Slide(share)))
    }
}

#[derive(Debug, Default)]
pub struct Focus {
    pub device: Device,
    widgets: Vec<Widget>,
    /// Beside each widget, the window of the scrolling column that it is in.
    windows: Vec<Option<Rect>>,
    /// That window, for the widgets being drawn now.
    pub(crate) window: Option<Rect>,
    /// Keys have moved the focus since the last frame, so a column must scroll to it.
    pub(crate) has_moved: bool,
    pub(crate) controls: Controls,
    focused: Option<Action>,
    preferred: Option<Action>,
    pressed: Option<Widget>,
    pub(crate) pointer: Option<Vec2>,
    lit: Option<Action>,
    /// Seconds for which the same widget has been lit.
    pub(crate) lit_for: f32,
}

impl Focus {
    /// Forgets the widgets so far: a frame begins, or a dialog covers them.
    pub fn clear(&mut self) {
        self.widgets.clear();
        self.windows.clear();
        self.controls.clear();
        self.preferred = None;
    }

    pub(crate) fn add(&mut self, widget: Widget) {
        self.widgets.push(widget);
        self.windows.push(self.window);
    }

    /// Names the widget to focus when the focused one is gone.
    pub(crate) fn prefer(&mut self, action: Action) {
        self.preferred = Some(action);
    }

    /// Ends a frame, and says whether it lit the wrong widget and so must be drawn again.
    pub fn finish(&mut self) -> bool {
        if self.current().is_none() {
            let preferred = self.preferred.as_ref().and_then(|action| self.find(action));
            let first = preferred.or(self.widgets.iter().find(|widget| widget.takes_focus()));
            self.focused = first.map(|widget| widget.action.clone());
        }
        let lit = match self.device {
            Device::Pointer => self.hovered().map(|widget| widget.action.clone()),
            _ => self.focused.clone(),
        };
        let changed = lit != self.lit;
        if changed {
            (self.lit, self.lit_for) = (lit, 0.0);
        }
        self.has_moved = false;
        self.controls.finish() || changed
    }

    pub fn update(&mut self, seconds: f32) {
        self.lit_for += seconds;
        self.controls.update(seconds);
    }

    /// The widgets of the last frame, in drawing order.
    pub fn widgets(&self) -> &[Widget] {
        &self.widgets
    }

    /// The widget that Enter would press.
    pub fn current(&self) -> Option<&Widget> {
        self.find(self.focused.as_ref()?)
    }

    /// Moves the focus to `action`'s widget, or with `None` to the screen's own choice.
    pub fn set(&mut self, action: Option<Action>) {
        self.focused = action;
    }

    pub fn is_lit(&self, action: &Action) -> bool {
        self.lit.as_ref() == Some(action)
    }

    pub(crate) fn is_pressed(&self, action: &Action) -> bool {
        self.is_lit(action)
            && self
                .pressed
                .as_ref()
                .is_some_and(|held| held.action == *action)
    }

    pub fn hovered(&self) -> Option<&Widget> {
        let pointer = self.pointer?;
        let reachable = self
            .widgets
            .iter()
            .zip(&self.windows)
            .skip(self.controls.covered());
        let under = reachable.filter(|(_, window)| window.is_none_or(|it| it.contains(pointer)));
        under
            .map(|(widget, _)| widget)
            .rfind(|widget| widget.rect.contains(pointer))
    }

    /// Where the pointer is, while it is the device in use.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer.filter(|_| self.device == Device::Pointer)
    }

    /// The window of the scrolling column that `action`'s widget is in.
    pub fn window_of(&self, action: &Action) -> Option<Rect> {
        self.windows[self
            .widgets
            .iter()
            .position(|widget| widget.action == *action)?]
    }

    /// The widget that the pointer went down on and still holds, and where the pointer now is.
    pub fn dragged(&self) -> Option<(&Action, Vec2)> {
        Some((&self.pressed.as_ref()?.action, self.pointer?))
    }

    /// Whether a text field or a number field has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.controls.typing.is_some()
    }

    /// The pointer moved, or left the window.
    pub fn point(&mut self, at: Option<Vec2>) -> Option<Action> {
        self.pointer = at;
        self.pressed.as_ref()?.slide(at?)
    }

    pub fn press(&mut self, at: Vec2) -> Option<Action> {
        self.pointer = Some(at);
        self.pressed = self.hovered().cloned();
        if let Some(widget) = self.pressed.as_ref().filter(|widget| widget.takes_focus()) {
            self.focused = Some(widget.action.clone());
        }
        self.pressed.as_ref()?.slide(at)
    }

    /// A click counts if it ends on the widget where it began.
    pub fn release(&mut self, at: Vec2) -> Option<Action> {
        self.pointer = Some(at);
        let pressed = self.pressed.take()?;
        let same = self.hovered()?.action == pressed.action;
        (same && pressed.role != Role::Track).then_some(pressed.action)
    }

    /// Moves the focus, or steps the focused value.
    pub fn steer(&mut self, direction: Direction) -> Option<Action> {
        let from = self.current()?;
        let (dx, dy) = direction.delta();
        if from.role == Role::Value && dx != 0 {
            return Some(from.action.with(Use::Step(dx)));
        }
        let along = vec2(dx as f32, dy as f32);
        let others = self.widgets.iter().filter(|to| to.takes_focus());
        let costs = others.filter_map(|to| Some((cost(from.rect, to.rect, along)?, to)));
        let (_, nearest) = costs.min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.focused = Some(nearest.action.clone());
        self.has_moved = true;
        None
    }

    /// Moves the focus to the next widget in drawing order, or the one before.
    pub fn cycle(&mut self, backwards: bool) {
        let order: Vec<_> = self.widgets.iter().filter(|to| to.takes_focus()).collect();
        let at = order
            .iter()
            .position(|widget| Some(&widget.action) == self.focused.as_ref());
        if let Some(at) = at {
            let step = if backwards { order.len() - 1 } else { 1 };
            self.focused = Some(order[(at + step) % order.len()].action.clone());
            self.has_moved = true;
        }
    }

    fn find(&self, action: &Action) -> Option<&Widget> {
        self.widgets
            .iter()
            .find(|widget| widget.takes_focus() && widget.action == *action)
    }
}

/// How far `to` is from `from` for a step `along` an axis, or `None` if it does not lie that way.
fn cost(from: Rect, to: Rect, along: Vec2) -> Option<f32> {
    let apart = to.center() - from.center();
    let reach = (from.size() + to.size()) / 2.0;
    let (ahead, aside, reach_ahead, reach_aside) = if along.x == 0.0 {
        (apart.y * along.y, apart.x.abs(), reach.y, reach.x)
    } else {
        (apart.x * along.x, apart.y.abs(), reach.x, reach.y)
    };
    let gap = ahead - reach_ahead;
    // Being out of line counts for more than being far, so that rows and columns are followed.
    (gap > -reach_ahead / 4.0).then(|| gap + 4.0 * (aside - reach_aside).max(0.0) + aside / 8.0)
}
