//! What all pieces, or all layers, of one kind have in common.

use std::sync::Arc;

use crate::Side;

/// An occasion on which a piece or a layer can run a hook of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// The piece is being cleared and has not been defused: its blast goes off.
    Fire,
    /// It is in a match.
    Match,
    /// A blast has reached it.
    Blast,
    /// It is next to a match.
    Near,
    /// It has lost a hit point, its last included.
    Hit,
    /// It is leaving the board, for any cause.
    Clear,
    /// The piece has reached an exit.
    Exit,
    /// A move has settled.
    AfterMove,
}

/// A set of [`Trigger`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Triggers(u16);

impl Triggers {
    /// Adds `trigger`.
    pub fn insert(&mut self, trigger: Trigger) {
        self.0 |= 1 << trigger as u16;
    }

    /// Whether `trigger` is in the set.
    #[inline]
    pub fn contains(self, trigger: Trigger) -> bool {
        self.0 >> trigger as u16 & 1 == 1
    }
}

/// How a piece or a layer looks and sounds. Sprite names may hold `{color}` and `{hp}`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// Its sprite. By default a coloured piece has the gem's, and others their own name.
    pub art: Option<String>,
    /// A sprite drawn on top.
    pub badge: Option<String>,
    /// The sound of it being hit or cleared.
    pub sound: Option<String>,
    /// The visual effect of its blast.
    pub effect: Option<Arc<str>>,
}

/// What all pieces of one [`Kind`](crate::Kind) have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceType {
    /// Its name in levels and scripts.
    pub name: String,
    /// It has a colour, and matches by it.
    pub colored: bool,
    /// It counts as a cleared gem, not as a broken blocker.
    pub gem: bool,
    /// The player can move it, and a shuffle may.
    pub movable: bool,
    /// Gravity moves it. Other pieces rest on one that does not fall.
    pub falls: bool,
    /// It can be swapped with another special without making a match.
    pub special: bool,
    /// It can be swapped with any gem without making a match.
    pub wild: bool,
    /// Blasts hit it.
    pub blastable: bool,
    /// A match next to it hits it.
    pub brittle: bool,
    /// No hit harms it.
    pub indestructible: bool,
    /// It joins a run of any colour.
    pub joker: bool,
    /// The columns and rows that it covers. The board holds it in each of those cells.
    pub size: (u8, u8),
    /// It leaves the board at an exit.
    pub exits: bool,
    /// Its value is a number to show, not hit points.
    pub numbered: bool,
    /// The value that it starts with.
    pub value: u8,
    /// The occasions for which it has a hook.
    pub triggers: Triggers,
    /// How it looks and sounds.
    pub look: Look,
}

impl PieceType {
    /// Whether it can be swapped with `other` for their own sake, without a match.
    #[inline]
    pub fn pairs_with(&self, other: &Self) -> bool {
        self.special && other.special || self.wild && other.gem || other.wild && self.gem
    }

    /// Whether it covers several cells.
    #[inline]
    pub fn is_big(&self) -> bool {
        self.size.0 > 1 || self.size.1 > 1
    }

    /// A piece called `name` that acts as a plain gem does.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            colored: true,
            gem: true,
            movable: true,
            falls: true,
            special: false,
            wild: false,
            blastable: true,
            brittle: false,
            indestructible: false,
            joker: false,
            size: (1, 1),
            exits: false,
            numbered: false,
            value: 1,
            triggers: Triggers::default(),
            look: Look::default(),
        }
    }
}

/// What all layers of one [`LayerKind`](crate::LayerKind) have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerType {
    /// Its name in levels and scripts.
    pub name: String,
    /// Where it lies. A layer under a piece is hit when the piece is cleared; one over a
    /// piece is hit whenever its cell is.
    pub side: Side,
    /// The hit points that it starts with.
    pub hp: u8,
    /// The piece in its cell can neither be moved nor fall.
    pub holds: bool,
    /// Lying over a piece, it takes hits in the piece's place.
    pub shields: bool,
    /// A match next to it hits it.
    pub brittle: bool,
    /// No hit wears it down, nor reaches a layer beneath it.
    pub indestructible: bool,
    /// The columns and rows that it covers, where that is more than one cell.
    pub size: (u8, u8),
    /// The occasions for which it has a hook.
    pub triggers: Triggers,
    /// How it looks and sounds.
    pub look: Look,
}

impl LayerType {
    /// Whether it covers several cells.
    #[inline]
    pub fn is_big(&self) -> bool {
        self.size.0 > 1 || self.size.1 > 1
    }

    /// A layer called `name` that lies under the piece and takes one hit.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            hp: 1,
            size: (1, 1),
            ..Self::default()
        }
    }
}
