//! The rules' actions as the player meets them: a bar of buttons by the board, or cards over it.

mod bar;
mod cards;
mod held;
mod input;
mod parts;
mod room;

use gridfall_core::{ActionView, Catalog, Control, Game};
use gridfall_sdl::PadButton;

use crate::shared::{action_keys, has_button};

pub(super) use held::HeldKeys;
pub(super) use room::{BarRoom, height_beside, width_beside};

/// The most buttons that show at once. More than that take turns, a page at a time.
const MAX_BUTTONS: usize = 12;

/// One button or card.
struct Offer {
    view: ActionView,
    control: Control,
    /// Its own key, or else a digit if one is left.
    key: Option<String>,
}

/// The actions that were on offer when the board last came to rest.
#[derive(Default)]
pub(super) struct Offers {
    buttons: Vec<Offer>,
    /// Empty unless one must be chosen.
    cards: Vec<Offer>,
    /// The place of the card, or else the button, that arrows and Enter work on.
    selected: Option<usize>,
    page: usize,
    /// Seconds for which the cards have shown.
    cards_age: f32,
}

/// How many buttons the bar keeps room for, whichever are on offer, so that the board never moves.
/// A booster that the level does not give is never on offer.
pub(super) fn button_slots(game: &Game) -> usize {
    let is_given = |name: &str| {
        let mut given = game.setup().boosters.iter();
        given.any(|(booster, &uses)| uses > 0 && booster.eq_ignore_ascii_case(name))
    };
    let actions = game.catalog().actions.iter();
    let buttons =
        actions.filter(|action| has_button(action) && (!action.booster || is_given(&action.name)));
    buttons.count().min(MAX_BUTTONS)
}

/// Whether a note must always say which action a click or a right-click makes.
pub(super) fn has_clicks(catalog: &Catalog) -> bool {
    let mut actions = catalog.actions.iter();
    actions.any(|action| matches!(action.control, Control::Click | Control::RightClick))
}

/// The controller's way into the bar. Y peeks where there is a picture.
fn bar_button(has_picture: bool) -> (PadButton, &'static str) {
    if has_picture {
        (PadButton::RightTrigger, "RT")
    } else {
        (PadButton::Y, "Y")
    }
}

impl Offers {
    pub(super) fn set(&mut self, views: Vec<ActionView>, catalog: &Catalog) {
        let (mut cards, mut buttons): (Vec<_>, Vec<_>) = views
            .into_iter()
            .partition(|view| catalog.actions[view.index].control == Control::Card);
        if !cards.iter().any(|card| card.is_legal) {
            cards.clear();
        }
        buttons.retain(|view| has_button(&catalog.actions[view.index]));
        let offers = |views: Vec<ActionView>| -> Vec<Offer> {
            let keys = action_keys(catalog, &views);
            let offers = views.into_iter().zip(keys).map(|(view, key)| Offer {
                control: catalog.actions[view.index].control,
                key,
                view,
            });
            offers.collect()
        };
        let (cards, mut buttons) = (offers(cards), offers(buttons));
        if !cards.is_empty() {
            // The digits are the cards' for now.
            for button in &mut buttons {
                button
                    .key
                    .clone_from(&catalog.actions[button.view.index].key);
            }
        }
        if cards.is_empty() {
            self.close_cards();
        } else if self.cards.is_empty() {
            self.selected = cards.iter().position(|card| card.view.is_legal);
            self.cards_age = 0.0;
        }
        (self.cards, self.buttons) = (cards, buttons);
        let last = self.in_reach().len().checked_sub(1);
        self.selected = self.selected.zip(last).map(|(place, last)| place.min(last));
    }

    pub(super) fn update(&mut self, seconds: f32) {
        self.cards_age += seconds;
    }

    pub(super) fn has_cards(&self) -> bool {
        !self.cards.is_empty()
    }

    pub(super) fn close_cards(&mut self) {
        if self.has_cards() {
            self.cards.clear();
            self.selected = None;
        }
    }

    pub(super) fn turn_page(&mut self) {
        self.page = (self.page + 1) % self.buttons.len().div_ceil(self.page_size());
    }

    /// When there are pages, the last place is for the button that turns them.
    fn page_size(&self) -> usize {
        MAX_BUTTONS - usize::from(self.buttons.len() > MAX_BUTTONS)
    }

    /// The cards, or without any the buttons.
    fn in_reach(&self) -> &[Offer] {
        if self.has_cards() {
            &self.cards
        } else {
            &self.buttons
        }
    }

    /// Selects the next one or the one before, round the ends.
    fn steer(&mut self, onward: bool) {
        let count = self.in_reach().len();
        let step = if onward { 1 } else { count.saturating_sub(1) };
        self.selected = self
            .selected
            .map_or(0, |place| place + step)
            .checked_rem(count);
        if let Some(place) = self.selected.filter(|_| !self.has_cards()) {
            self.page = place / self.page_size();
        }
    }

    fn selected(&self) -> Option<&Offer> {
        self.in_reach().get(self.selected?)
    }

    fn first_right_click(&self) -> Option<&Offer> {
        (self.buttons.iter()).find(|offer| offer.control == Control::RightClick)
    }
}
