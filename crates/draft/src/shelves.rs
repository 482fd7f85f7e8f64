//! The brushes for all that is on offer.

use gridfall_core::{Color, Direction, Kind, Layer, Piece};

use crate::layout::{HOLE, PIPE};
use crate::{Brush, Offer};

/// A group of brushes on the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    /// The plain gems, or the tiles.
    Plain,
    /// The shape of the board, and its terrain.
    Board,
    /// Pieces that the mods declare.
    Pieces,
    /// Layers that the mods declare.
    Layers,
}

impl Offer {
    /// The token of each gem and of each kind of piece.
    pub fn piece_tokens(&self) -> Vec<String> {
        let brushes = [Shelf::Plain, Shelf::Pieces].map(|shelf| self.brushes(shelf, 0));
        let pieces = brushes
            .into_iter()
            .flatten()
            .filter_map(|brush| match brush {
                Brush::Piece(token) => Some(token),
                _ => None,
            });
        pieces.collect()
    }

    /// The brushes on `shelf` for a board of `cells`: the mode's own, and then each add-on's.
    pub fn brushes(&self, shelf: Shelf, cells: usize) -> Vec<Brush> {
        let catalog = &self.catalog;
        let piece = |piece| Brush::Piece(catalog.piece_token(piece));
        let place = |name: &str| self.owner(name).map(|it| it.name.clone());
        let filler = catalog.parse_token(&self.fill).ok().and_then(|it| it.piece);
        let mut placed: Vec<(Option<String>, Brush)> = match shelf {
            Shelf::Plain if self.has_tiles => {
                let tiles = (1..cells).map(|number| Piece::tile(number as u8));
                let tiles = tiles
                    .map(|tile| catalog.piece_token(tile))
                    .chain([".".into()]);
                return tiles.map(Brush::Tile).collect();
            }
            _ if self.has_tiles => Vec::new(),
            Shelf::Plain if filler.is_some_and(|it| it.kind == Kind::GEM) => {
                let colors = [None].into_iter().chain(Color::ALL.map(Some));
                return colors
                    .map(|color| piece(catalog.new_piece(Kind::GEM, color)))
                    .collect();
            }
            Shelf::Plain => Vec::new(),
            Shelf::Board => {
                let mut brushes = vec![Brush::Whole(HOLE.into()), Brush::Piece(".".into())];
                if self.has_gravity() {
                    let flow = Brush::Flow(Direction::Down);
                    brushes.extend([Brush::Wall, flow, Brush::Whole(PIPE.into()), Brush::Belt]);
                    brushes.extend([Brush::Portal, Brush::Spawner, Brush::Exit]);
                }
                return brushes;
            }
            Shelf::Pieces => (catalog.pieces())
                .filter(|(kind, _)| ![Kind::GEM, Kind::TILE].contains(kind))
                .map(|(kind, of)| {
                    let mut first = catalog.new_piece(kind, None);
                    first.value = first.value.max(1);
                    (place(&of.name), piece(first))
                })
                .collect(),
            Shelf::Layers => (catalog.layers())
                .map(|(kind, of)| {
                    let token = catalog.layer_token(Layer { kind, hp: of.hp });
                    (place(&of.name), Brush::Layer(token))
                })
                .collect(),
        };
        // The order must not change when the level takes up an add-on.
        placed.sort_by(|a, b| a.0.cmp(&b.0));
        placed.into_iter().map(|(_, brush)| brush).collect()
    }
}
