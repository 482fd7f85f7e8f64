//! What a brush looks like and is called, and its colours and strengths.

use gridfall_core::{Catalog, Color, Direction, Kind, Layer, Piece, Side};
use gridfall_draft::Brush;
use gridfall_sdl::{Paint, Panel, Rect, Rgba, vec2};
use gridfall_ui::{Lang, Ui};

/// Draws what `token` puts in a cell.
pub(super) fn draw_token(ui: &mut Ui, rect: Rect, catalog: &Catalog, token: &str) {
    let Ok(token) = catalog.parse_token(token) else {
        return ui.icon("warning", rect.center(), rect.h * 0.7, ui.colors.bad);
    };
    let layers = |ui: &mut Ui, side| {
        for name in token
            .layers(side)
            .flat_map(|layer| catalog.layer_sprites(layer))
        {
            ui.sprite(&name, rect, Paint::PLAIN);
        }
    };
    layers(ui, Side::Under);
    if let Some(piece) = token.piece {
        let inset = if token.under.is_some() {
            rect.w * 0.1
        } else {
            0.0
        };
        draw_piece(ui, rect.inset(inset), catalog, piece);
    }
    layers(ui, Side::Over);
}

fn draw_piece(ui: &mut Ui, rect: Rect, catalog: &Catalog, piece: Piece) {
    let of = catalog.piece(piece.kind);
    let is_undealt = of.colored && piece.color.is_none();
    let sprites = catalog.sprites(piece);
    for (index, name) in sprites.iter().enumerate() {
        let shade = Paint::tinted(Rgba::BLACK.fade(0.6));
        ui.sprite(
            name,
            rect,
            if is_undealt && index == 0 {
                shade
            } else {
                Paint::PLAIN
            },
        );
    }
    let text = match sprites.len() {
        _ if of.numbered => piece.value.to_string(),
        0 => of.name.chars().take(4).collect(),
        1 if is_undealt => "?".to_owned(),
        _ => return,
    };
    let style = ui.font_in(rect.h * 0.45, Rgba::WHITE).bold().centered();
    ui.text(
        &text,
        rect,
        style.outline(ui.px(1.0), Rgba::BLACK.fade(0.7)),
    );
}

/// Draws what `brush` lays.
pub(super) fn draw(ui: &mut Ui, rect: Rect, catalog: &Catalog, brush: &Brush, ink: Rgba) {
    let icon = |ui: &mut Ui, name| ui.icon(name, rect.center(), rect.h * 0.76, ink);
    match (brush, plain_name(brush)) {
        (Brush::Flow(way), _) => {
            let turn = vec2(way.delta().0 as f32, way.delta().1 as f32).angle();
            ui.sprite_at(
                "icon-next",
                rect.center(),
                rect.h * 0.76,
                Paint::tinted(ink).rotate(turn),
            );
        }
        (_, Some("empty")) => {
            let look = Panel::new(ui.colors.cell_light, ui.px(5.0)).edge(ui.px(1.5), ink.fade(0.6));
            ui.panel(rect.inset(rect.h * 0.1), look);
        }
        (_, Some(name)) => icon(ui, name),
        (Brush::Layer(token), _) => draw_token(ui, rect, catalog, &format!(".+{token}")),
        (Brush::Piece(token) | Brush::Whole(token) | Brush::Tile(token), _) => {
            draw_token(ui, rect, catalog, token)
        }
        _ => {}
    }
}

/// The name of the icon and the texts of a brush that lays no piece or layer.
pub(super) fn plain_name(brush: &Brush) -> Option<&'static str> {
    Some(match brush {
        Brush::Piece(token) | Brush::Layer(token) | Brush::Whole(token) | Brush::Tile(token) => {
            match token.as_str() {
                "#" => "hole",
                "=" => "pipe",
                "." => "empty",
                _ => return None,
            }
        }
        Brush::Flow(_) => "flow",
        Brush::Wall => "wall",
        Brush::Belt => "belt",
        Brush::Portal => "portal",
        Brush::Spawner => "spawner",
        Brush::Exit => "exit",
        Brush::Eraser => "eraser",
    })
}

/// What `brush` is called: a piece or a layer by its token, as the file has it.
pub(super) fn name(lang: &Lang, brush: &Brush) -> String {
    let key = match (brush, plain_name(brush)) {
        (_, Some(name)) => name,
        (
            Brush::Piece(token) | Brush::Layer(token) | Brush::Whole(token) | Brush::Tile(token),
            _,
        ) => match Color::parse(token) {
            Some(color) => color.name(),
            None if token == "?" => "random",
            None => return token.trim_start_matches("?:").to_owned(),
        },
        _ => return String::new(),
    };
    lang.get(&format!("editor.brush.{key}")).to_owned()
}

/// The one piece or layer that a brush lays.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Thing {
    Piece(Piece),
    Layer(Layer),
}

impl Thing {
    pub(super) fn of(brush: &Brush, catalog: &Catalog) -> Option<Self> {
        match brush {
            Brush::Piece(token) => catalog.parse_token(token).ok()?.piece.map(Self::Piece),
            Brush::Layer(token) => {
                let token = catalog.parse_token(token).ok()?;
                token.under.or(token.over).map(Self::Layer)
            }
            _ => None,
        }
    }

    pub(super) fn brush(self, catalog: &Catalog) -> Brush {
        match self {
            Self::Piece(piece) => Brush::Piece(catalog.piece_token(piece)),
            Self::Layer(layer) => Brush::Layer(catalog.layer_token(layer)),
        }
    }

    /// The name of its kind.
    pub(super) fn kind(self, catalog: &Catalog) -> &str {
        match self {
            Self::Piece(piece) => &catalog.piece(piece.kind).name,
            Self::Layer(layer) => &catalog.layer(layer.kind).name,
        }
    }

    /// Its hit points or its number, with the least that it may have, if those mean anything.
    pub(super) fn strength(self, catalog: &Catalog) -> Option<(u8, u8)> {
        match self {
            Self::Piece(piece) => {
                let of = catalog.piece(piece.kind);
                let takes_hits =
                    !of.gem && !of.indestructible && !of.exits && (of.blastable || of.brittle);
                (of.numbered || takes_hits).then_some((piece.value, (!of.numbered).into()))
            }
            Self::Layer(layer) => {
                (!catalog.layer(layer.kind).indestructible).then_some((layer.hp, 1))
            }
        }
    }

    pub(super) fn with_strength(mut self, strength: u8) -> Self {
        match &mut self {
            Self::Piece(Piece { value, .. }) | Self::Layer(Layer { hp: value, .. }) => {
                *value = strength
            }
        }
        self
    }

    pub(super) fn sprites(self, catalog: &Catalog) -> Vec<String> {
        match self {
            Self::Piece(piece) => catalog.sprites(piece),
            Self::Layer(layer) => catalog.layer_sprites(layer),
        }
    }
}

/// The brushes that differ from `brush` in colour or direction alone. A plain gem has none, since
/// the palette shows all of its colours.
pub(super) fn variants(brush: &Brush, catalog: &Catalog) -> Vec<Brush> {
    match Thing::of(brush, catalog) {
        Some(Thing::Piece(piece))
            if piece.kind != Kind::GEM && catalog.piece(piece.kind).colored =>
        {
            let colors = [None].into_iter().chain(Color::ALL.map(Some));
            colors
                .map(|color| Thing::Piece(Piece { color, ..piece }).brush(catalog))
                .collect()
        }
        _ if matches!(brush, Brush::Flow(_)) => Direction::ALL.map(Brush::Flow).into(),
        _ => Vec::new(),
    }
}
