//! Actions: named moves beside a mode's gesture, such as spells, flags and cards.

use std::sync::Arc;

use crate::{
    Catalog, Cell, Direction, Gesture, Move,
    catalog::{is_name, not_a_name, store},
};

const MAX_ACTIONS: usize = 64;

/// What all moves of one action have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActionType {
    /// Its name in moves and scripts.
    pub name: Arc<str>,
    /// How its cells are chosen, if it has a target.
    pub gesture: Option<Gesture>,
    /// It counts as no move, and nothing that follows a move happens after it.
    pub free: bool,
    /// It is on offer only in a level that lists it in `boosters`, and as many times as that says.
    pub booster: bool,
    /// How the player finds it.
    pub control: Control,
    /// The key that chooses it: a small letter, a digit, or `space`.
    pub key: Option<String>,
    /// It repeats while its key is held.
    pub repeat: bool,
}

/// How an action is put before the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// A button beside the board.
    Button,
    /// A card over the board. While one is legal, only cards are.
    Card,
    /// A click on the board, in a game of directions.
    Click,
    /// The second mouse button, on the board.
    RightClick,
}

impl ActionType {
    /// A button without a target, which costs a turn.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            gesture: None,
            free: false,
            booster: false,
            control: Control::Button,
            key: None,
            repeat: false,
        }
    }

    /// Whether it costs no turn. A booster never does.
    pub fn is_free(&self) -> bool {
        self.free || self.booster
    }

    /// Its move on `cells`.
    pub fn on(&self, cells: &[Cell]) -> Move {
        Move::named(Arc::clone(&self.name), cells)
    }

    /// Whether `cells` are its kind of target. The error says what it takes.
    pub fn fits(&self, cells: &[Cell]) -> Result<(), &'static str> {
        let wanted = match self.gesture {
            None if cells.is_empty() => return Ok(()),
            Some(gesture) if gesture.fits(cells).is_ok() => return Ok(()),
            None | Some(Gesture::Direction) => "this action takes no cells",
            Some(Gesture::Tap) => "this action takes one cell, as in NAME@3,4",
            Some(Gesture::Swap) => "this action takes two neighbouring cells, as in NAME@3,4-4,4",
            Some(Gesture::Line) => {
                "this action takes two cells of one row or column, as in NAME@1,4-5,4"
            }
            Some(Gesture::Path) => {
                "this action takes a trail of touching cells, as in NAME@0,0-0,1-1,1"
            }
        };
        Err(wanted)
    }
}

impl Catalog {
    /// Adds an action, or replaces the one with its name, and gives its index. The error says why not.
    #[doc(hidden)]
    pub fn declare_action(&mut self, action: ActionType) -> Result<usize, String> {
        if !is_name(&action.name) {
            return Err(not_a_name(&action.name));
        }
        if Direction::parse(&action.name).is_some() {
            return Err(format!("`{}` is the name of a direction", action.name));
        }
        let known = self.find_action(&action.name);
        store(&mut self.actions, known, action, MAX_ACTIONS, "action")
            .map(|place| usize::from(place) - 1)
    }

    /// The index of the action called `name`.
    #[doc(hidden)]
    pub fn find_action(&self, name: &str) -> Option<usize> {
        self.actions.iter().position(|action| *action.name == *name)
    }

    /// The action that `made` is a move of.
    #[doc(hidden)]
    pub fn action_of(&self, made: &Move) -> Option<&ActionType> {
        self.actions.get(self.find_action(made.action()?)?)
    }
}
