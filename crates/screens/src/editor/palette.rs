//! The palette: a swatch for everything that the mods declare.

use gridfall_draft::{Brush, Offer, Shelf};
use gridfall_sdl::{Align, Rect};
use gridfall_ui::{Button, Choice, Cut, Ui};

use super::command::Command;
use super::hand::Hand;
use super::swatch::{self, Thing};
use super::tab::Work;

const SHELVES: [(Shelf, &str); 4] = [
    (Shelf::Plain, "editor.shelf.plain"),
    (Shelf::Board, "editor.shelf.board"),
    (Shelf::Layers, "editor.shelf.layers"),
    (Shelf::Pieces, "editor.shelf.pieces"),
];
/// The least distance from one swatch to the next, and the gap between them.
const PITCH: f32 = 37.0;
const GAP: f32 = 3.0;
/// The most strengths of one kind that get a swatch each.
const MOST_STRENGTHS: u8 = 5;
/// A mod with more kinds than this gets one swatch for each, or it would fill the palette.
const MOST_GRADED_KINDS: usize = 6;

#[derive(Debug, PartialEq)]
struct PaletteColumn;

impl Choice for PaletteColumn {}

pub(super) fn draw(ui: &mut Ui, rect: Rect, work: &Work, hand: &Hand) {
    let (offer, layout) = (work.draft.offer(), work.draft.layout());
    let game = gridfall_content::title(&work.draft.setup().mode);
    let mut shelves = SHELVES.map(|(shelf, title)| {
        let brushes = offer.brushes(shelf, layout.cells().count()).into_iter();
        (
            title,
            brushes
                .flat_map(|brush| strengths(ui, brush, offer))
                .collect::<Vec<_>>(),
        )
    });
    if offer.has_tiles {
        shelves[0].0 = "editor.shelf.tiles";
    }
    // A game without gems has its own pieces in their place, above those of the add-ons.
    if let [(title, own), _, (_, layers), (_, pieces)] = &mut shelves
        && own.is_empty()
    {
        let is_own = |brush: &mut Brush| {
            let thing = Thing::of(brush, &offer.catalog);
            thing.is_some_and(|it| offer.owner(it.kind(&offer.catalog)).is_none())
        };
        own.extend(
            pieces
                .extract_if(.., is_own)
                .chain(layers.extract_if(.., is_own)),
        );
        *title = &game;
    }
    let all = || shelves.iter().flat_map(|(_, brushes)| brushes);
    let kind = |brush| Thing::of(brush, &offer.catalog).map(|it| it.kind(&offer.catalog));
    let is_akin = |brush: &&Brush| match hand.brush {
        Brush::Flow(_) => matches!(brush, Brush::Flow(_)),
        _ => kind(&hand.brush).is_some_and(|held| {
            held != "gem"
                && Thing::of(brush, &offer.catalog)
                    .is_some_and(|it| it.kind(&offer.catalog) == held)
        }),
    };
    let lit = all()
        .find(|it| **it == hand.brush)
        .or_else(|| all().find(is_akin));
    let lit = lit.filter(|_| hand.tool.paints());
    ui.scroll(rect, PaletteColumn, |ui, column| {
        let columns = (((column.w + GAP) / PITCH) as usize).max(1);
        let pitch = (column.w + GAP) / columns as f32;
        for (title, brushes) in shelves.iter().filter(|(_, brushes)| !brushes.is_empty()) {
            ui.label(
                title,
                column.cut_top(24.0),
                ui.caption(13.0).align(Align::Start),
            );
            let rows = brushes.len().div_ceil(columns);
            let shelf = column.cut_top(rows as f32 * pitch - GAP);
            for (rect, brush) in shelf.grid(columns, rows, GAP).zip(brushes) {
                let button = Button::new(
                    Command::Brush(brush.clone()),
                    "",
                    swatch::name(ui.lang, brush),
                );
                draw_swatch(ui, rect, button.accent_if(lit == Some(brush)), brush, offer);
            }
            column.cut_top(GAP);
        }
    });
}

/// A button that shows `brush`.
pub(super) fn draw_swatch(ui: &mut Ui, rect: Rect, button: Button, brush: &Brush, offer: &Offer) {
    let catalog = &offer.catalog;
    ui.flat_button(rect, button.pointer_only(), |ui, rect, ink| {
        if ui.is_visible(rect) {
            swatch::draw(ui, rect.inset(2.0), catalog, brush, ink);
        }
    });
    let owner = Thing::of(brush, catalog).and_then(|thing| offer.owner(thing.kind(catalog)));
    let owner = owner.and_then(|owner| offer.mods.iter().find(|it| it.name == owner.name));
    if let Some(owner) = owner {
        let (name, about) = (
            swatch::name(ui.lang, brush),
            owner.description.as_deref().unwrap_or(""),
        );
        let tip = ui.lang.fill(
            "editor.from_mod",
            &[("name", &name), ("mod", &owner.name), ("about", &about)],
        );
        ui.tip(rect, tip.trim());
    }
}

/// `brush` at each strength that has a picture of its own, or else as it is.
fn strengths(ui: &Ui, brush: Brush, offer: &Offer) -> Vec<Brush> {
    let catalog = &offer.catalog;
    let is_graded = |thing: &Thing| {
        thing.with_strength(1).sprites(catalog) != thing.with_strength(2).sprites(catalog)
    };
    let is_drawn = |thing: &Thing| {
        thing
            .sprites(catalog)
            .iter()
            .all(|name| ui.has_sprite(name))
    };
    let has_room = |thing: &Thing| {
        let owner = offer.owner(thing.kind(catalog));
        owner.is_none_or(|it| it.declares.things.len() <= MOST_GRADED_KINDS)
    };
    let thing = Thing::of(&brush, catalog)
        .filter(is_graded)
        .filter(has_room);
    let each = thing
        .into_iter()
        .flat_map(|thing| (1..=MOST_STRENGTHS).map(move |it| thing.with_strength(it)));
    let drawn: Vec<_> = each
        .take_while(is_drawn)
        .map(|thing| thing.brush(catalog))
        .collect();
    if drawn.is_empty() { vec![brush] } else { drawn }
}
