//! Which actions have a button, and the keys that choose them. The bar and the help must agree.

use gridfall_core::{ActionType, ActionView, Catalog, Control};

/// A click stands in for the arrows, so it has a button only if the rules give it a key.
pub(crate) fn has_button(action: &ActionType) -> bool {
    match action.control {
        Control::Button | Control::RightClick => true,
        Control::Click => action.key.is_some(),
        Control::Card => false,
    }
}

/// The key of each of `views`. Buttons and cards without one of their own get the digits that no
/// action has taken, in order.
pub(crate) fn action_keys(catalog: &Catalog, views: &[ActionView]) -> Vec<Option<String>> {
    let is_free = |digit: &String| {
        let mut actions = catalog.actions.iter();
        actions.all(|action| action.key.as_ref() != Some(digit))
    };
    let mut digits = "1234567890".chars().map(String::from).filter(is_free);
    let key_of = |view: &ActionView| match &catalog.actions[view.index] {
        ActionType { key: Some(key), .. } => Some(key.clone()),
        action if has_button(action) || action.control == Control::Card => digits.next(),
        _ => None,
    };
    views.iter().map(key_of).collect()
}
