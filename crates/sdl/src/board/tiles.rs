//! How a picture puzzle's tiles look and sound.

use crate::art::Picture;

/// How a board's numbered tiles look and sound.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tiles {
    /// What they show when in order. The board takes its shape. Without it they show numbers.
    pub picture: Option<Picture>,
    /// Their outline.
    pub shape: TileShape,
    /// The sound of a move, if not `slide`.
    pub sound: Option<String>,
}

/// The outline of a picture tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum TileShape {
    /// A rectangle.
    #[default]
    Plain,
    /// With rounded corners.
    Rounded,
    /// The opaque part of this picture, whose middle five eighths each way are the cell. Along the
    /// picture's border, tiles are cut straight.
    Mask(Picture),
}
