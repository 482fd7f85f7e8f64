//! Art and sounds: whether their files are sound, and whether the rules' are all there.

use std::collections::{BTreeMap, BTreeSet};

use gridfall_content::{Assets, Diagnostics, File, closest};
use gridfall_core::{Cell, Fault, Game, Layer, Piece, Place, Side};
use gridfall_rules::Scripts;
use gridfall_sdl::{Sounds, Theme};

use gridfall_screens::{load_sounds, load_theme, theme_warnings};

/// What has been decoded, so that the next level decodes only what is new.
#[derive(Default)]
pub(super) struct Art {
    pub(super) theme: Theme,
    sounds: Sounds,
    seen: BTreeSet<u64>,
}

impl Art {
    /// Decodes `assets` as the game would.
    pub(super) fn load(&mut self, assets: &Assets) -> Diagnostics {
        let mut faults = assets.warnings.clone();
        if self.seen.insert(assets.hash()) {
            match load_theme(assets, &self.theme) {
                Ok(theme) => {
                    faults.extend(theme_warnings(&theme, assets));
                    self.theme = theme;
                }
                Err(found) => faults.extend(found),
            }
            // The stock sounds have their own test, and the music is slow to decode.
            let mut own = assets.sounds.clone();
            own.retain(|_, file| !file.is_stock());
            match load_sounds(&own, &self.sounds) {
                Ok(sounds) => self.sounds = sounds,
                Err(found) => faults.extend(found),
            }
        }
        faults
    }

    pub(super) fn load_sound(&self, name: String, file: File) -> Diagnostics {
        load_sounds(&BTreeMap::from([(name, file)]), &self.sounds)
            .err()
            .unwrap_or_default()
    }
}

/// An error for each sprite and sound that `assets` lacks, of those that the scripts name, that
/// the dealt board of `game` needs, and that sample games have `shown`.
pub(super) fn missing(
    scripts: &Scripts,
    game: &mut Game,
    shown: BTreeSet<String>,
    assets: &Assets,
) -> Vec<Fault> {
    let mut sprites = scripts.sprites();
    let shown = shown.into_iter().map(|name| (name, Place::Key("rules")));
    let (mut faults, mut needed, mut beyond) = (Vec::new(), Vec::new(), BTreeSet::<String>::new());
    let has = |name: &String| assets.sprites.contains_key(&name.to_lowercase());
    for (thing, cell, by_hits) in on_board(game) {
        let drawn = by_hits.iter().take_while(|names| names.iter().all(has));
        let most = drawn.count();
        let mut lacking: Vec<String> = by_hits.concat();
        lacking.retain(|name| !has(name));
        if most == 0 {
            needed.extend(lacking.into_iter().map(|name| (name, Place::Cell(cell))));
            continue;
        }
        if let Some(name) = lacking.first().filter(|&name| !beyond.contains(name)) {
            let message =
                format!("there is no art called `{name}`, so `{thing}:{most}` is the strongest");
            let help = format!(
                "lower the number, or add art/{name}.svg or .png to the mod's folder, or to assets/"
            );
            faults.push(Fault::new(Place::Cell(cell), message).with_help(help));
        }
        beyond.extend(lacking);
    }
    for (name, place) in needed.into_iter().chain(shown) {
        if sprites.iter().all(|(known, _)| *known != name) {
            sprites.push((name, place));
        }
    }
    sprites.retain(|(name, _)| !beyond.contains(name));
    let kinds = [
        ("art", "art", "svg or .png", sprites, &assets.sprites),
        (
            "sound",
            "sounds",
            "wav or .ogg",
            scripts.sounds(),
            &assets.sounds,
        ),
    ];
    for (noun, folder, extensions, mut wanted, present) in kinds {
        wanted.retain(|(name, _)| !present.contains_key(&name.to_lowercase()));
        for (name, place) in wanted {
            let add =
                format!("add {folder}/{name}.{extensions} to the mod's folder, or to assets/");
            let help = match closest(&name, present.keys().map(String::as_str)) {
                Some(near) => format!("did you mean `{near}`? Otherwise {add}"),
                None => add,
            };
            faults.push(
                Fault::new(place, format!("there is no {noun} called `{name}`")).with_help(help),
            );
        }
    }
    faults
}

/// The name and cell of each thing on the board, with its sprites for one hit left, for two, and so
/// on. What has a look of its own needs only that.
fn on_board(game: &mut Game) -> Vec<(String, Cell, Vec<Vec<String>>)> {
    let looks = game.scene().looks;
    let is_plain = |cell, side| looks.iter().all(|look| (look.0, look.1) != (cell, side));
    let (catalog, board) = (game.catalog(), game.state().board());
    let mut found = Vec::new();
    for cell in board.cells() {
        if let Some(piece) = board.piece(cell).filter(|_| is_plain(cell, None)) {
            let of = catalog.piece(piece.kind);
            let least = if of.numbered { piece.value } else { 1 };
            let sprites =
                (least..=piece.value).map(|value| catalog.sprites(Piece { value, ..piece }));
            found.push((of.name.clone(), cell, sprites.collect()));
        }
        for layer in Side::ALL
            .into_iter()
            .filter(|&side| is_plain(cell, Some(side)))
            .filter_map(|side| board.layer(side, cell))
        {
            let sprites = (1..=layer.hp).map(|hp| catalog.layer_sprites(Layer { hp, ..layer }));
            found.push((
                catalog.layer(layer.kind).name.clone(),
                cell,
                sprites.collect(),
            ));
        }
    }
    found
}

/// A warning for each cell with extra hit points that its art does not show.
pub(super) fn hidden_hit_points(game: &mut Game) -> Vec<Fault> {
    let looks = game.scene().looks;
    let (catalog, board) = (game.catalog(), game.state().board());
    let in_piece = |piece: Piece| {
        let declared = catalog.piece(piece.kind);
        !declared.numbered
            && piece.value > declared.value
            && catalog.sprites(piece)
                == catalog.sprites(Piece {
                    value: declared.value,
                    ..piece
                })
    };
    let in_layer = |layer: Layer| {
        let hp = catalog.layer(layer.kind).hp;
        layer.hp > hp
            && catalog.layer_sprites(layer) == catalog.layer_sprites(Layer { hp, ..layer })
    };
    let hides = |&cell: &Cell| {
        board.piece(cell).is_some_and(in_piece)
            || Side::ALL
                .into_iter()
                .filter_map(|side| board.layer(side, cell))
                .any(in_layer)
    };
    let warn = |cell| {
        let message = format!(
            "`{}` takes extra hits, but looks no different",
            catalog.token(board, cell)
        );
        Fault::new(Place::Cell(cell), message)
            .with_help("leave the number out, or give it art with {hp} in its name".to_owned())
    };
    board
        .reading_order()
        .filter(hides)
        .filter(|&cell| looks.iter().all(|look| look.0 != cell))
        .map(warn)
        .collect()
}
