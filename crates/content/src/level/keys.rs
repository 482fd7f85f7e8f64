//! Every key of a level file, in one table.
//!
//! The reader, the printer, the JSON Schema, the editor's forms and the table in `docs/levels.md`
//! all follow from [`KEYS`].
//! An entry gives the key's name, the [`Form`] of its value, the field of [`LevelFile`]
//! that holds it, its meaning and its default.

use std::sync::LazyLock;

use gridfall_core::{Mechanics, Setup};
use serde_json::Value as Json;

use super::TileShape;
use super::board::{Legend, Rows};
use super::colors::Colors;
use super::described::ValueShape;
use super::forms::{
    CellPosition, Choice, Flag, Form, FormatVersion, Id, List, ModNames, Optional, Portal, Seconds,
    Seed, SeedForm, Size, Text, Whole,
};
use super::params::{FreeValues, Goals};
use super::read::Reading;
use super::tables::{Counts, spawn_rules, tutorial_steps};
use super::terrain::{Belt, GravityForm, Wall};
use crate::document::{FORMAT, Item};

/// All that a level file says, with the files and mods that it names still to be found.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct LevelFile {
    pub(super) format: Option<u32>,
    pub id: Option<String>,
    pub name: Option<String>,
    pub(super) lesson: Option<String>,
    pub(super) hard: bool,
    /// As written. [`mode_played`] gives the one that is played.
    pub(super) mode: Option<String>,
    pub rules: Option<Vec<String>>,
    pub image: Option<String>,
    pub(super) caption: Option<String>,
    pub(super) move_sound: Option<String>,
    pub(super) tile_shape: Option<TileShape>,
    pub(super) tile_mask: Option<String>,
    pub(super) seed: Option<Seed>,
    /// In milliseconds.
    pub(super) move_time: Option<u32>,
    pub(super) legend: Vec<(String, String)>,
    /// The keys that decide how it plays.
    pub(super) setup: Setup,
}

/// In the order in which they are read and printed. `legend` must come before `board` and `spawns`.
#[rustfmt::skip]
pub(super) static KEYS: LazyLock<Vec<LevelKey>> = LazyLock::new(|| vec![
    key("format", Optional(FormatVersion), |file| &mut file.format)
        .means("The version of the file's format.")
        .by_default("`1`"),
    key("id", Optional(Id), |file| &mut file.id)
        .means("What progress and saves follow, so that the file can be renamed or moved. No two levels may share one.")
        .by_default("`PACK/FILE`"),
    key("name", Optional(Text), |file| &mut file.name)
        .means("The name in menus.")
        .by_default("from the file's name"),
    key("lesson", Optional(Text), |file| &mut file.lesson)
        .means("One line that teaches what is new in this level."),
    key("hard", Flag, |file| &mut file.hard)
        .means("`true` marks it as a hard level on the map.")
        .by_default("`false`"),
    key("mode", Optional(Text), |file| &mut file.mode)
        .means("The kind of game: `swap`, `collapse`, `slide`, or one that a mod defines.")
        .by_default("`slide` with an `image`, else `swap`"),
    key("rules", Optional(ModNames), |file| &mut file.rules)
        .means("The mods, in order, or just one. A later one overrides an earlier.")
        .by_default("the mode's own, and [those that the level uses](#mods)"),
    key("image", Optional(Text), |file| &mut file.image)
        .means("The picture to cut into tiles: a JPEG, PNG, HEIC, AVIF, WebP, TIFF, GIF, BMP or SVG file."),
    key("caption", Optional(Text), |file| &mut file.caption)
        .means("A line shown with the picture."),
    key("move_sound", Optional(Text), |file| &mut file.move_sound)
        .means("The sound of a picture's tile sliding: a WAV, Ogg, MP3, FLAC or AIFF file, or a stock sound's name such as `\"pop\"`.")
        .by_default("the theme's"),
    key("tile_shape", Optional(Choice(&TileShape::NAMED)), |file| &mut file.tile_shape)
        .means("The outline of a picture's tiles: `plain`, `rounded` or `jigsaw`.")
        .by_default("`jigsaw` with a `tile_mask`, else `rounded`"),
    key("tile_mask", Optional(Text), |file| &mut file.tile_mask)
        .means("A picture whose opaque part is the outline of a jigsaw tile.")
        .by_default("`assets/masks/jigsaw.svg`"),
    key("size", Optional(Size), |file| &mut file.setup.size)
        .means("`[columns, rows]`, 2 to 16 each.")
        .by_default("the board's, else 8x8, 10x10 or 4x4 by mode"),
    Key::filled_by("colors", Colors)
        .means("The colours, such as `[\"red\", \"blue\", \"orange\"]`; or their number, 2 to 8, taken in the order `R G B Y P O C W`.")
        .by_default("`5`"),
    key("moves", Optional(Whole(1..=u32::MAX)), |file| &mut file.setup.moves)
        .means("The move limit."),
    key("time", Optional(Whole(1..=u32::MAX)), |file| &mut file.setup.time)
        .means("The time limit, in seconds."),
    key("move_time", Optional(Seconds), |file| &mut file.move_time)
        .means("The seconds that a bot takes over each move, where time matters, such as `3.5`. It does not bind the player.")
        .by_default("what the mods say, else `2`"),
    key("seed", Optional(SeedForm), |file| &mut file.seed)
        .means("The number that decides the deal and the refills; `--seed` overrides it. With `\"daily\"` the window uses the local date, and other commands use 0.")
        .by_default("a fresh one in the window, 0 elsewhere"),
    key("stars", List::of(Whole(i64::MIN..=i64::MAX), "[1000, 2000, 3000]").at_most(3), |file| &mut file.setup.stars)
        .means("The thresholds for one, two and three stars: scores such as `[1000, 2500, 4000]`, or in a sliding puzzle the most moves allowed.")
        .by_default("three stars for a win"),
    key("refill", Flag, |file| &mut file.setup.refill)
        .means("`false` leaves the gaps empty.")
        .by_default("`true`"),
    key("shuffle", Flag, |file| &mut file.setup.shuffle)
        .means("`false` ends the game when no move is left, in place of a shuffle.")
        .by_default("`true`"),
    key("diagonals", Flag, |file| &mut file.setup.diagonals)
        .means("`false` stops pieces from sliding diagonally under blockers.")
        .by_default("`true`"),
    key("gravity", GravityForm, |file| &mut file.setup.gravity)
        .means("The way that pieces fall: `down`, `up`, `left` or `right`; or rows with one of `v ^ < >` for each cell.")
        .by_default("`down`"),
    key("walls", List::of(Wall, "[\"2,3-3,3\"]"), |file| &mut file.setup.walls)
        .means("`[\"2,3-3,3\"]`: each stands between two neighbours."),
    key("conveyors", List::of(Belt, "[\"0,4-1,4-2,4\"]"), |file| &mut file.setup.conveyors)
        .means("`[\"0,4-1,4-2,4\"]`: the cells of each belt, in the order of travel."),
    key("spawners", Optional(List::of(CellPosition, CELLS)), |file| &mut file.setup.spawners)
        .means("The cells where new pieces enter: `[\"0,0\", \"1,0\"]`.")
        .by_default("where each flow starts"),
    key("exits", Optional(List::of(CellPosition, CELLS)), |file| &mut file.setup.exits)
        .means("The cells where ingredients, such as acorns, leave.")
        .by_default("where each flow ends"),
    key("portals", List::of(Portal, "[{ from = \"2,3\", to = \"5,4\" }]"), |file| &mut file.setup.portals)
        .means("`[{ from = \"2,3\", to = \"5,4\" }]`: pieces fall out of the bottom of one cell and into the top of the other."),
    key("boosters", Counts, |file| &mut file.setup.boosters)
        .means("The boosters that the player has, and how many of each: `{ hammer = 2, shuffle = 1 }`.")
        .by_default("the pack's"),
    key("legend", Legend, |file| &mut file.legend)
        .means("A table of short names for tokens of the board, such as `J = \"?+jelly:2\"`."),
    key("board", Optional(Rows), |file| &mut file.setup.board)
        .means("Rows of tokens, top row first: `R G B Y P O C W` for gems, `?` for a random gem, `.` for an empty cell, `#` for no cell and `=` for a pipe.")
        .by_default("all random"),
    key("spawns", spawn_rules(), |file| &mut file.setup.spawns)
        .means("What falls in: one `[[spawns]]` table for each queue, table of weights, or piece with limits.")
        .by_default("what the mods say"),
    key("tutorial", tutorial_steps(), |file| &mut file.setup.tutorial)
        .means("One `[[tutorial]]` table for each of the first moves that the player is led through."),
    key("goals", Goals, |file| &mut file.setup.goals)
        .means("What the player must do: one `[[goals]]` table for each goal."),
    key("params", FreeValues, |file| &mut file.setup.params)
        .means("A table of values for the level's scripts, such as `stage = 3` for PopStar."),
]);

const CELLS: &str = "[\"0,0\", \"1,0\"]";

pub(super) type LevelKey = Key<LevelFile>;

pub(super) fn is_key(name: &str) -> bool {
    KEYS.iter().any(|key| key.name.eq_ignore_ascii_case(name))
}

/// One key of a table, which is read into a `T`.
pub(super) struct Key<T> {
    pub(super) name: &'static str,
    /// In Markdown.
    pub(super) meaning: &'static str,
    /// In Markdown. It is empty for a key whose default is to have none.
    pub(super) default: &'static str,
    pub(super) field: Box<dyn KeyField<T>>,
}

/// A form together with the field that it fills, whatever their type.
pub(super) trait KeyField<T>: Send + Sync {
    fn read(&self, item: &Item, reading: &mut Reading, owner: &mut T);
    fn schema(&self) -> Json;
    fn shape(&self) -> ValueShape {
        ValueShape::of(&self.schema())
    }
    /// `None` while the field has its default.
    fn print(&self, owner: &mut T) -> Option<toml_edit::Item>;
}

type FieldOf<T, F> = fn(&mut T) -> &mut <F as Form>::Value;

impl<T: Default, F: Form> KeyField<T> for (F, FieldOf<T, F>) {
    fn read(&self, item: &Item, reading: &mut Reading, owner: &mut T) {
        let (form, field) = self;
        if let Some(value) = form.read(item, reading) {
            *field(owner) = value;
        }
    }

    fn shape(&self) -> ValueShape {
        self.0.shape()
    }

    fn schema(&self) -> Json {
        self.0.schema()
    }

    fn print(&self, owner: &mut T) -> Option<toml_edit::Item> {
        let (form, field) = self;
        let value = field(owner);
        (value != field(&mut T::default())).then(|| form.print(value))
    }
}

pub(super) fn key_of<T: Default + 'static, F: Form>(
    name: &'static str,
    form: F,
    field: FieldOf<T, F>,
) -> Key<T> {
    Key::filled_by(name, (form, field))
}

fn key<F: Form>(name: &'static str, form: F, field: FieldOf<LevelFile, F>) -> LevelKey {
    key_of(name, form, field)
}

impl<T> Key<T> {
    fn filled_by(name: &'static str, field: impl KeyField<T> + 'static) -> Self {
        Self {
            name,
            meaning: "",
            default: "",
            field: Box::new(field),
        }
    }

    pub(super) fn means(self, meaning: &'static str) -> Self {
        Self { meaning, ..self }
    }

    fn by_default(self, default: &'static str) -> Self {
        Self { default, ..self }
    }
}

impl LevelFile {
    /// A file that plays `setup` under its mode's own mods.
    pub fn new(setup: &Setup) -> Self {
        Self {
            format: Some(FORMAT),
            mode: Some(setup.mode.clone()),
            setup: setup.clone(),
            ..Self::default()
        }
    }

    /// The file's text, without the keys that have their default.
    pub fn into_toml(mut self) -> String {
        let mut document = toml_edit::DocumentMut::new();
        for key in KEYS.iter() {
            if let Some(item) = key.field.print(&mut self) {
                document.insert(key.name, item);
            }
        }
        document.to_string()
    }
}

/// The mode of a level that has written `mode`, or not, and has an `image`, or not.
pub(super) fn mode_played(mode: Option<&str>, has_image: bool, mechanics: &Mechanics) -> String {
    let for_pictures = |mechanics: &Mechanics| {
        let found = mechanics.iter().rfind(|one| one.plays_pictures())?;
        Some(found.name().to_owned())
    };
    let implied = || match has_image {
        // A mechanic that has taken the place of the stock one need not say that it plays them.
        true => for_pictures(mechanics).or_else(|| for_pictures(&Mechanics::stock())),
        false => None,
    };
    (mode.map(str::to_lowercase).or_else(implied)).unwrap_or_else(|| Setup::default().mode)
}
