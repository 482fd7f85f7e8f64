//! The widgets that keep a state of their own: the field being typed in, the open drop-down, the
//! scrolling columns and the tooltip. `toolkit` works them, and `ui` draws them.

mod edited_text;
mod entry;
mod letters;
mod number;
mod typing;

use gridfall_sdl::Rect;

pub use entry::Entry;
pub(crate) use letters::{Letters, displayed};
pub(crate) use number::NumberRule;
pub(crate) use typing::Typing;

use crate::action::{Action, Use};

/// The width of a column's scroll bar, with the gap beside it.
pub(crate) const BAR: f32 = 12.0;

/// What a widget of the last frame is, if it is more than a button.
#[derive(Clone, Debug)]
pub(crate) enum Control {
    Field {
        value: String,
        number: Option<NumberRule>,
    },
    /// The minus or the plus of a number field.
    Stepper {
        value: Option<i64>,
        rule: NumberRule,
    },
    DropDown,
}

/// The list of the drop-down that is open.
#[derive(Debug)]
pub(crate) struct OpenList {
    pub(crate) owner: Action,
    pub(crate) label: String,
    pub(crate) anchor: Rect,
    pub(crate) entries: Vec<Entry>,
    pub(crate) chosen: Option<usize>,
    /// What Enter would choose. It is `None` until the list has been drawn.
    pub(crate) lit: Option<usize>,
    pub(crate) must_scroll: bool,
    /// The widgets before this one lie under the list.
    pub(crate) first_widget: usize,
}

/// A scrolling column. It is remembered while it is not drawn.
#[derive(Debug)]
pub(crate) struct Column {
    pub(crate) name: Action,
    pub(crate) window: Rect,
    pub(crate) height: f32,
    pub(crate) offset: f32,
    pub(crate) is_drawn: bool,
    /// How far below its top the bar's thumb is held.
    pub(crate) grip: Option<f32>,
}

impl Column {
    pub(crate) fn range(&self) -> f32 {
        (self.height - self.window.h).max(0.0)
    }

    pub(crate) fn scroll_to(&mut self, offset: f32) {
        self.offset = offset.clamp(0.0, self.range());
    }

    pub(crate) fn thumb(&self) -> Option<Rect> {
        let window = self.window;
        (self.range() > 0.5).then(|| {
            let length = (window.h * window.h / self.height).max(28.0).min(window.h);
            let top = window.y + (window.h - length) * self.offset / self.range();
            Rect::new(window.right() - BAR, top, BAR, length)
        })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Controls {
    pub(crate) drawn: Vec<(Action, Control)>,
    pub(crate) typing: Option<Typing>,
    pub(crate) list: Option<OpenList>,
    /// In drawing order.
    pub(crate) columns: Vec<Column>,
    /// The minus or plus that is held down, and for how many seconds.
    pub(crate) stepping: Option<(Action, f32)>,
    /// The tooltip that the pointer is on in this frame.
    pub(crate) tip: Option<(Rect, String)>,
    /// The one that it was on in the last, and for how many seconds.
    pub(crate) rested: Option<(Rect, f32)>,
    /// What the column being drawn is to scroll to.
    pub(crate) revealed: Option<Rect>,
    /// A column has scrolled while it was drawn.
    pub(crate) must_redraw: bool,
    /// A field was left in mid-composition, which the input method has yet to be told.
    pub(crate) ended_composition: bool,
}

impl Controls {
    pub(crate) fn clear(&mut self) {
        self.drawn.clear();
        (self.tip, self.revealed) = (None, None);
        for column in &mut self.columns {
            column.is_drawn = false;
        }
        if let Some(list) = &mut self.list {
            list.first_widget = usize::MAX;
        }
    }

    /// Ends a frame, and says whether it must be drawn again.
    pub(crate) fn finish(&mut self) -> bool {
        let is_gone = |owner: &Action| self.drawn.iter().all(|(action, _)| action != owner);
        self.typing.take_if(|typing| is_gone(&typing.owner));
        self.list.take_if(|list| is_gone(&list.owner));
        self.stepping.take_if(|(owner, _)| is_gone(owner));
        std::mem::take(&mut self.must_redraw)
    }

    pub(crate) fn update(&mut self, seconds: f32) {
        let clocks = [
            self.typing.as_mut().map(|typing| &mut typing.still_for),
            self.stepping.as_mut().map(|(_, held)| held),
            self.rested.as_mut().map(|(_, rested)| rested),
        ];
        clocks
            .into_iter()
            .flatten()
            .for_each(|clock| *clock += seconds);
    }

    /// How many of the frame's first widgets the pointer cannot reach.
    pub(crate) fn covered(&self) -> usize {
        self.list.as_ref().map_or(0, |list| list.first_widget)
    }

    pub(crate) fn find(&self, action: &Action) -> Option<&Control> {
        let found = self.drawn.iter().find(|(drawn, _)| drawn == action);
        found.map(|(_, control)| control)
    }

    /// Opens `action`'s field or drop-down. Any other widget's action is handed back.
    pub(crate) fn press(&mut self, action: Action) -> Option<Action> {
        match self.find(&action).cloned() {
            Some(Control::Field { value, number }) => {
                self.typing = Some(Typing::new(action, value, number));
            }
            Some(Control::DropDown) => {
                self.list = Some(OpenList {
                    owner: action,
                    label: String::new(),
                    anchor: Rect::new(0.0, 0.0, 0.0, 0.0),
                    entries: Vec::new(),
                    chosen: None,
                    lit: None,
                    must_scroll: true,
                    first_widget: usize::MAX,
                });
            }
            _ => return Some(action),
        }
        None
    }

    /// The minus or plus that is held, with the value that it has run to.
    pub(crate) fn stepped(&self) -> Option<Action> {
        let (action, seconds) = self.stepping.as_ref()?;
        let (Control::Stepper { value, rule }, Use::Step(way)) = (self.find(action)?, action.how)
        else {
            return None;
        };
        let steps = i64::from(way) * number::steps_after(*seconds);
        Some(action.with(Use::Number(rule.stepped(*value, steps))))
    }

    /// Takes the keyboard from its field, and gives what was typed there, if that is new.
    pub(crate) fn stop_typing(&mut self) -> Option<Action> {
        let action = self.commit();
        self.typing = None;
        action
    }

    pub(crate) fn commit(&mut self) -> Option<Action> {
        let typing = self.typing.as_mut()?;
        self.ended_composition |= typing.accept_composition();
        typing.commit()
    }
}
