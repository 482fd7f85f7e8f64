//! What a mod's tests call to read what the player is shown.

use gridfall_core::{Appearance, Cell, Fault, Ghost, Icon, Move, Side, Tint, Widget, WidgetValue};
use rhai::{Array, Dynamic, Map};

use super::{Api, game::layer_kind, testing::with_test_game};
use crate::{
    convert::or_unit,
    errors::{ScriptResult, unknown, unplaced_fault},
    testing::TestGame,
};

fn map<const N: usize>(entries: [(&str, Dynamic); N]) -> Map {
    entries.map(|(key, value)| (key.into(), value)).into()
}

fn icon(icon: Option<Icon>) -> Dynamic {
    or_unit(icon.map(|icon| icon.name))
}

fn tint(tint: Option<Tint>) -> Dynamic {
    or_unit(tint.map(|tint| match tint {
        Tint::Gem(color) => color.name().to_owned(),
        Tint::Rgba([r, g, b, 255]) => format!("#{r:02x}{g:02x}{b:02x}"),
        Tint::Rgba([r, g, b, a]) => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
    }))
}

fn look(look: Appearance) -> Map {
    let sprites: Array = look.sprites.into_iter().map(Dynamic::from).collect();
    map([
        ("sprites", sprites.into()),
        ("tint", tint(look.tint)),
        ("text", or_unit(look.text)),
        ("text_color", tint(look.text_color)),
    ])
}

fn ghosts(ghosts: Vec<Ghost>) -> Array {
    let one = |ghost: Ghost| {
        let mut keys = look(ghost.look);
        keys.insert("cells".into(), Dynamic::from(ghost.cells));
        keys.into()
    };
    ghosts.into_iter().map(one).collect()
}

fn widget(widget: Widget) -> Map {
    let (value, max) = match widget.value {
        WidgetValue::Counter(number) => (number.into(), None),
        WidgetValue::Meter(number, max) => (number.into(), Some(max)),
        WidgetValue::Text(text) => (text.into(), None),
        WidgetValue::Icons(icons) => (icons.into_iter().map(|it| it.name).collect(), None),
    };
    map([
        ("value", value),
        ("max", or_unit(max)),
        ("label", or_unit(widget.label)),
        ("icon", icon(widget.icon)),
        ("color", tint(widget.color)),
        ("group", or_unit(widget.group)),
    ])
}

fn shown_widget(test: &mut TestGame, name: &str) -> Result<Dynamic, Fault> {
    let mut shown = test.scene()?.widgets.iter();
    if let Some(found) = shown.find(|widget| *widget.name == *name) {
        return Ok(widget(found.clone()).into());
    }
    match test.widget_names.iter().any(|other| **other == *name) {
        true => Ok(Dynamic::UNIT),
        false => Err(unknown("widget", name, &test.widget_names)),
    }
}

/// The look of the piece in `cell`, or of its layer on `side`: the usual one unless a hook gives another.
fn shown_look(test: &mut TestGame, cell: Cell, side: Option<Side>) -> Result<Dynamic, Fault> {
    let mut looks = test.scene()?.looks.iter();
    let given = looks.find(|(at, on, _)| (*at, *on) == (cell, side));
    let usual = test.game().and_then(|game| {
        let (board, catalog) = (game.state().board(), game.catalog());
        let sprites = match side {
            None => catalog.sprites(board.piece(cell)?),
            Some(side) => catalog.layer_sprites(board.layer(side, cell)?),
        };
        Some(Appearance {
            sprites,
            ..Appearance::default()
        })
    });
    let found = given.map(|(.., look)| look.clone()).or(usual);
    Ok(or_unit(found.map(look)))
}

fn shown_layer_look(cell: Cell, name: &str) -> ScriptResult<Dynamic> {
    let kind = layer_kind(name)?;
    with_test_game(|test| {
        let side = test.game().and_then(|game| {
            let side = game.catalog().layer(kind).side;
            (game.state().board().layer(side, cell)?.kind == kind).then_some(side)
        });
        side.map_or(Ok(Dynamic::UNIT), |_| shown_look(test, cell, side))
    })
}

fn shown_actions(test: &mut TestGame) -> Result<Map, Fault> {
    let game = test.game_mut()?;
    let entry = |view: gridfall_core::ActionView| {
        let price: Array = view
            .price
            .iter()
            .map(|(amount, _)| (*amount).into())
            .collect();
        let keys = map([
            ("label", view.label.into()),
            ("text", or_unit(view.text)),
            ("icon", icon(view.icon)),
            ("count", or_unit(view.count)),
            ("price", price.into()),
            ("legal", view.is_legal.into()),
        ]);
        (view.index, keys)
    };
    let views = game.action_views().0.into_iter().map(entry);
    let name = |index: usize| (*game.catalog().actions[index].name).into();
    Ok(views
        .map(|(index, keys)| (name(index), keys.into()))
        .collect())
}

fn shown_ghosts(test: &mut TestGame, text: &str) -> Result<Array, Fault> {
    let made = (text.parse::<Move>()).map_err(|error| unplaced_fault(error.to_string()))?;
    test.game_mut()?.ghosts(&made).map(ghosts)
}

pub(super) fn register(api: &mut Api) {
    api.add(
        "shown_widget(name: string) -> map or ()",
        "A widget's `value`, `max`, `label`, `icon`, `color` and `group`, or `()` while it is hidden.",
        |name: &str| with_test_game(|test| shown_widget(test, name)),
    );
    api.add(
        "shown_look(cell: Cell) -> map or ()",
        "How the piece in a cell is drawn: its `sprites`, bottom first, and its `tint`, `text` and `text_color`. A text is never a number, and a colour is a gem's or `#rrggbb`, with `aa` if it has one.",
        |cell: Cell| with_test_game(|test| shown_look(test, cell, None)),
    );
    api.add(
        "shown_look(cell: Cell, layer: string) -> map or ()",
        "The same for a layer.",
        shown_layer_look,
    );
    api.add(
        "shown_ghosts(one_move: string) -> array",
        "The ghosts while the player points at a move: looks, each with its `cells`. An illegal move has none.",
        |text: &str| with_test_game(|test| shown_ghosts(test, text)),
    );
    api.add(
        "shown_ghosts() -> array",
        "The ghosts of a game of directions.",
        || with_test_game(|test| Ok(ghosts(test.scene()?.ghosts.clone()))),
    );
    api.add(
        "shown_actions() -> map",
        "The actions on offer, by name: each one's `label`, `text`, `icon` and `count`, the amounts of its `price`, and whether it is `legal`.",
        || with_test_game(shown_actions),
    );
    api.add(
        "shown_lesson() -> string or ()",
        "The line that the `lesson` of `hud` gives.",
        || with_test_game(|test| Ok(or_unit(test.scene()?.lesson.clone()))),
    );
}
