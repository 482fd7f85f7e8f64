//! What a widget stands for.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

/// A screen's own word for what one of its widgets does: usually an enum, with a variant for each.
pub trait Choice: Any + Debug + PartialEq + Send + Sync {}

/// Closes the dialog, or leaves the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Back;

/// Turns the pages of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page;

impl Choice for Back {}
impl Choice for Page {}

/// What the player did with a widget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Press,
    /// Stepped its value up or down.
    Step(i32),
    /// Dragged its value to this share of its range.
    Slide(f32),
    /// Chose this entry of a drop-down, or this tab.
    Pick(usize),
    /// Gave a number field this value, or emptied it.
    Number(Option<i64>),
    /// Finished typing [`Action::text`] in a text field.
    Type,
}

/// A [`Choice`] of any screen, and how it was used. It is also a widget's identity from one
/// frame to the next.
#[derive(Clone, Debug)]
pub struct Action {
    choice: Arc<dyn AnyChoice>,
    pub how: Use,
    text: Option<Arc<str>>,
}

impl Action {
    pub fn new(choice: impl Choice, how: Use) -> Self {
        let choice = Arc::new(choice);
        Self {
            choice,
            how,
            text: None,
        }
    }

    /// The choice, if it is a `T`.
    pub fn get<T: Choice>(&self) -> Option<&T> {
        (&*self.choice as &dyn Any).downcast_ref()
    }

    /// The same choice, used in another way.
    pub(crate) fn with(&self, how: Use) -> Self {
        let choice = Arc::clone(&self.choice);
        Self {
            choice,
            how,
            text: None,
        }
    }

    /// What was typed, with [`Use::Type`].
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub(crate) fn with_text(&self, text: &str) -> Self {
        Self {
            text: Some(text.into()),
            ..self.with(Use::Type)
        }
    }
}

impl<T: Choice> From<T> for Action {
    fn from(choice: T) -> Self {
        Self::new(choice, Use::Press)
    }
}

impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        self.how == other.how && self.choice.is_in(other)
    }
}

trait AnyChoice: Any + Debug + Send + Sync {
    fn is_in(&self, action: &Action) -> bool;
}

impl<T: Choice> AnyChoice for T {
    fn is_in(&self, action: &Action) -> bool {
        action.get() == Some(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn actions_are_equal_only_in_type_value_and_use() {
        #[derive(Debug, PartialEq)]
        struct Number(u8);
        impl Choice for Number {}
        let one = Action::from(Number(1));
        assert_eq!(one, Number(1).into());
        assert_eq!((one.get(), one.get::<Back>()), (Some(&Number(1)), None));
        for other in [Number(2).into(), Back.into(), one.with(Use::Step(1))] {
            assert_ne!(one, other);
        }
    }
}
