//! Cells as text: `R`, `G:bomb`, `crate:2`, `?+jelly:2+lock`, `7`, `.`, `#` and `=`.

use crate::{
    Board, Catalog, Cell, Color, Fault, Kind, Layer, Piece, Place, Side, board::MAX_STACK,
    did_you_mean,
};

/// The token of a hole that is a pipe.
pub(crate) const PIPE: &str = "=";

/// What one token of a written board puts in its cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// There is no cell here.
    pub hole: bool,
    /// The piece. One of a coloured kind without a colour is still to be dealt.
    pub piece: Option<Piece>,
    /// The top layer under it.
    pub under: Option<Layer>,
    /// The top layer over it.
    pub over: Option<Layer>,
    /// On each side, the layers beneath that one, bottom first.
    buried: [[Option<Layer>; MAX_STACK - 1]; 2],
}

impl Token {
    /// The token that holds only `piece`.
    pub(crate) fn of(piece: Piece) -> Self {
        Self {
            piece: Some(piece),
            ..Self::default()
        }
    }

    /// Sets `cell` to what the token holds.
    pub(crate) fn write(self, board: &mut Board, cell: Cell) {
        board.set_piece(cell, self.piece);
        for side in Side::ALL {
            board.set_layers(side, cell, &self.layers(side).collect::<Vec<_>>());
        }
    }

    /// The layers on one side, bottom first.
    pub fn layers(&self, side: Side) -> impl Iterator<Item = Layer> + use<> {
        let top = [self.under, self.over][side as usize];
        self.buried[side as usize]
            .into_iter()
            .chain([top])
            .flatten()
    }

    /// Lays `layer` on those on its side, and says whether there was room.
    pub(crate) fn stack(&mut self, side: Side, layer: Layer) -> bool {
        let Some(free) = self.buried[side as usize]
            .iter_mut()
            .find(|slot| slot.is_none())
        else {
            return false;
        };
        *free = [&mut self.under, &mut self.over][side as usize].replace(layer);
        true
    }
}

fn fault(message: String) -> Fault {
    Fault::new(Place::Level, message)
}

fn number(text: &str, least: u8) -> Result<u8, Fault> {
    let value = text.parse().ok().filter(|&value| value >= least);
    value.ok_or_else(|| fault(format!("`{text}` is not a number from {least} to 255")))
}

impl Catalog {
    /// Reads a token, in either case: a piece, then any layers after `+`, each on top of the
    /// last. A layer named alone goes with a random gem. The fault is placed at the level as a whole.
    pub fn parse_token(&self, text: &str) -> Result<Token, Fault> {
        if text == "#" || text == PIPE {
            return Ok(Token {
                hole: true,
                ..Token::default()
            });
        }
        let mut token = Token::of(self.new_piece(Kind::GEM, None));
        for (index, part) in text.split('+').enumerate() {
            let (name, hp) = part
                .split_once(':')
                .map_or((part, None), |(name, hp)| (name, Some(hp)));
            let Some(kind) = self.find_layer(name) else {
                if index > 0 {
                    return Err(unknown(
                        "layer",
                        name,
                        self.layers().map(|(_, of)| of.name.as_str()),
                    ));
                }
                token.piece = (part != ".").then(|| self.parse_piece(part)).transpose()?;
                continue;
            };
            let of = self.layer(kind);
            let hp = hp.map_or(Ok(of.hp), |hp| number(hp, 1))?;
            if token.layers(of.side).any(|other| other.kind == kind) {
                return Err(fault(format!("`{text}` has two layers of `{}`", of.name))
                    .with_help(format!("write `{}:2` for one that takes two hits", of.name)));
            }
            if !token.stack(of.side, Layer { kind, hp }) {
                return Err(fault(format!(
                    "`{text}` has more than {MAX_STACK} layers on one side of the piece"
                )));
            }
        }
        Ok(token)
    }

    /// Reads a piece: a tile's number, or a colour, a kind and a value joined by `:`, of
    /// which any may be left out. The fault is placed at the level as a whole.
    pub fn parse_piece(&self, text: &str) -> Result<Piece, Fault> {
        let is_number = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
        if is_number(text) {
            return Ok(Piece::tile(number(text, 1)?));
        }
        let mut parts = text.split(':').peekable();
        let color = parts.next_if(|&part| part == "?" || Color::parse(part).is_some());
        let kind = match parts.next_if(|part| !is_number(part)) {
            None => Kind::GEM,
            Some(name) => self
                .find_piece(name)
                .ok_or_else(|| self.unknown_piece(name, color.is_none()))?,
        };
        let of = self.piece(kind);
        if color.is_some() && !of.colored {
            return Err(fault(format!("`{}` has no colour", of.name))
                .with_help(format!("write `{}` alone", of.name)));
        }
        let mut piece = self.new_piece(kind, color.and_then(Color::parse));
        if let Some(value) = parts.next() {
            piece.value = number(value, u8::from(!of.numbered))?;
        }
        match parts.next() {
            None => Ok(piece),
            Some(_) => Err(fault(format!("`{text}` has too many parts")).with_help(
                "a piece is colour:kind:number, as in `R:bomb` or `crate:2`".to_owned(),
            )),
        }
    }

    fn unknown_piece(&self, name: &str, leads: bool) -> Fault {
        if let Some(kind) = name.split('+').find_map(|part| self.find_layer(part)) {
            let layer = &self.layer(kind).name;
            return fault(format!("`{layer}` is a layer, not a piece")).with_help(format!(
                "a layer stays with its cell, and cannot fall in; on a board, write it as in `?+{layer}`"
            ));
        }
        let pieces = self.pieces().map(|(_, of)| of.name.as_str());
        if leads && name.chars().count() <= 1 {
            return fault(format!("`{name}` is not a colour or a piece"))
                .with_help("the colours are R G B Y P O C W; `?` is a random gem, `.` an empty cell and `#` no cell".to_owned());
        }
        let others = self
            .layers()
            .map(|(_, of)| of.name.as_str())
            .chain(Color::ALL.map(Color::name));
        unknown("piece", name, pieces.chain(others.filter(|_| leads)))
    }

    /// The token for `piece`.
    pub fn piece_token(&self, piece: Piece) -> String {
        self.write_piece(piece, false)
    }

    /// The token for `layer`.
    pub fn layer_token(&self, layer: Layer) -> String {
        self.write_layer(layer, false)
    }

    /// The token for all that is in `cell`.
    pub fn token(&self, board: &Board, cell: Cell) -> String {
        self.write_cell(board, cell, false)
    }

    /// The board as rows of tokens, top row first, with single spaces between them.
    pub fn rows(&self, board: &Board) -> Vec<String> {
        self.write_rows(board, false)
    }

    /// With `exact`, values are spelt out even where they are the kind's default, which an
    /// edit to the scripts could change.
    pub(crate) fn write_rows(&self, board: &Board, exact: bool) -> Vec<String> {
        let row =
            |y| (0..board.width()).map(move |x| self.write_cell(board, Cell::new(x, y), exact));
        (0..board.height())
            .map(|y| row(y).collect::<Vec<_>>().join(" "))
            .collect()
    }

    fn write_cell(&self, board: &Board, cell: Cell, exact: bool) -> String {
        if !board.cells().contains(cell) {
            return "#".to_owned();
        }
        let piece = board
            .piece(cell)
            .map_or(".".to_owned(), |piece| self.write_piece(piece, exact));
        let layers = Side::ALL
            .into_iter()
            .flat_map(|side| board.layers(side, cell));
        layers.fold(piece, |text, layer| {
            text + "+" + &self.write_layer(layer, exact)
        })
    }

    fn write_piece(&self, piece: Piece, exact: bool) -> String {
        if piece.kind == Kind::TILE && piece.value > 0 {
            return piece.value.to_string();
        }
        let of = self.piece(piece.kind);
        let plain = piece.kind == Kind::GEM;
        let parts = [
            of.colored
                .then(|| piece.color.map_or('?', Color::letter).to_string()),
            (!plain).then(|| of.name.clone()),
            (piece.value != of.value || exact && !plain).then(|| piece.value.to_string()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(":")
    }

    fn write_layer(&self, layer: Layer, exact: bool) -> String {
        let of = self.layer(layer.kind);
        if layer.hp == of.hp && !exact {
            of.name.clone()
        } else {
            format!("{}:{}", of.name, layer.hp)
        }
    }
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Fault {
    let add = format!("add the mod that declares this {what} to `rules`");
    let help = match did_you_mean(name, known) {
        Some(near) if near.ends_with('?') => near,
        Some(list) => format!("{add}, or {list}"),
        None => add,
    };
    fault(format!("there is no {what} called `{name}`")).with_help(help)
}
