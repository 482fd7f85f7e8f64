//! Levels: loading one with its mods and files, and starting games of it.

mod board;
mod colors;
mod described;
mod edit;
mod editing;
mod files;
mod forms;
mod id;
mod identity;
mod idle;
mod keys;
mod mods;
mod params;
mod read;
mod schema;
mod start;
mod tables;
mod terrain;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridfall_core::{Fault, Place, Setup};
use xxhash_rust::xxh3::xxh3_64;

pub use described::{KeyInfo, ValueShape, described_level_keys, is_file_key};
pub use edit::{Edit, edit_level, level_toml};
pub use editing::{FileToEdit, Written, level_keys};
pub use id::{LevelId, is_level_name};
pub use identity::LevelIdentity;
pub(crate) use identity::LevelSummary;
pub use keys::LevelFile;
pub(crate) use read::read_keys;
pub use schema::{level_keys_table, level_schema};
pub(crate) use tables::Counts;

use crate::data::{Role, stem};
use crate::{Data, Diagnostic, Diagnostics, File, Mod, Source, title};
use files::{FileFinder, LevelFolder};
use forms::Seed;
use read::{LevelSpans, MOVE_UP};

/// A level file, read, with its mods and files found. Cheap to clone.
///
/// Its board and goals are checked against its rules when a [game](Level::game) starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// Which level this is.
    pub id: LevelId,
    /// What reports call it: by default, its id.
    pub label: String,
    /// The name to show.
    pub name: String,
    /// One line that teaches what is new in it.
    pub lesson: Option<String>,
    /// Whether the player is told that it is a hard one.
    pub hard: bool,
    /// The seed that it asks for.
    pub seed: Option<u64>,
    /// Whether it asks for the date as its seed, with `seed = "daily"`.
    pub daily: bool,
    /// The milliseconds that a bot takes over each move, if the level says. Its games know this too.
    pub move_time: Option<u32>,
    /// The board, limits and goals.
    pub setup: Setup,
    /// The picture on its tiles.
    pub picture: Option<PictureSpec>,
    /// What is odd about the file, but not wrong.
    pub warnings: Diagnostics,
    identity: LevelIdentity,
    mods: Arc<[Mod]>,
    data: Data,
    source: Source,
    path: Option<PathBuf>,
    spans: Arc<LevelSpans>,
}

/// A level's picture, and how its tiles look and sound.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PictureSpec {
    /// The picture, for [`Picture::decode`](crate::Picture::decode).
    pub image: File,
    /// A line to show with it.
    pub caption: Option<String>,
    /// The sound of a tile sliding, in place of the theme's.
    pub move_sound: Option<File>,
    /// The outline of each tile.
    pub tile_shape: TileShape,
    /// The outline of a jigsaw tile: the level's own, or else the stock one.
    pub tile_mask: Option<File>,
}

/// The outline of a picture's tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, schemars::JsonSchema)]
#[schemars(rename_all = "lowercase")]
pub enum TileShape {
    /// Square corners.
    Plain,
    /// Round corners.
    #[default]
    Rounded,
    /// Cut out by a mask.
    Jigsaw,
}

impl TileShape {
    const NAMED: [(&str, Self); 3] = [
        ("plain", Self::Plain),
        ("rounded", Self::Rounded),
        ("jigsaw", Self::Jigsaw),
    ];
}

impl Level {
    /// The text of its file.
    #[doc(hidden)]
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The level's mods, in load order.
    pub fn mods(&self) -> &[Mod] {
        &self.mods
    }

    /// The text of its file.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// Where its file is on the disk. A built-in level or a bare picture has none.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// A hash of its mods' scripts and their order, however the files were encoded.
    pub fn rules_hash(&self) -> u64 {
        crate::mods::scripts_hash(self.mods())
    }

    /// A hash of [`setup`](Self::setup), which comments, layout and the name do not change.
    /// A level has the same one in every release.
    pub fn setup_hash(&self) -> u64 {
        xxh3_64(self.setup.fingerprint_text().as_bytes())
    }

    /// A hash of the part of [`setup`](Self::setup) that a position depends on.
    #[doc(hidden)]
    pub fn board_hash(&self) -> u64 {
        xxh3_64(self.setup.board_fingerprint_text().as_bytes())
    }

    /// What a player's records can know it by, as its file has it.
    #[doc(hidden)]
    pub fn identity(&self) -> LevelIdentity {
        LevelIdentity {
            level: self.id.clone(),
            ..self.identity.clone()
        }
    }

    /// Finds the file and line of a fault from a game of this level.
    pub fn explain(&self, fault: &Fault) -> Diagnostic {
        let diagnostic = match fault.place() {
            Place::Script { .. } => {
                return crate::mods::explain(
                    self.mods().iter().flat_map(|owner| owner.scripts.values()),
                    fault,
                );
            }
            _ if matches!(self.id, LevelId::Picture(_)) => {
                Diagnostic::error(fault.message()).in_file(&self.id)
            }
            place => self.source.error(self.spans.of(place), fault.message()),
        };
        match fault.place() {
            Place::Goal { key: Some(key), .. } if self.spans.strayed.contains(key) => {
                diagnostic.with_help(MOVE_UP)
            }
            _ => diagnostic.maybe_help(fault.help()),
        }
    }
}

impl Data {
    /// Loads a level, or reports all of its faults.
    pub fn level(&self, id: &LevelId) -> Result<Level, Diagnostics> {
        let mut level = self.read_level(id)?;
        if matches!(id, LevelId::File(path) | LevelId::Picture(path) if path.to_str().is_none()) {
            level.warnings.push(crate::data::not_utf8(id));
        }
        Ok(level)
    }

    fn read_level(&self, id: &LevelId) -> Result<Level, Diagnostics> {
        if let LevelId::Picture(path) = id {
            return self.picture_level(id, path);
        }
        let (file, folder) = self.level_file(id)?;
        let is_outside = matches!(id, LevelId::File(_));
        let with_its_mod = is_outside.then(|| self.with_mod_around(&file)).flatten();
        let data = with_its_mod.as_ref().unwrap_or(self);
        let mut level = data.load(id.clone(), file.text()?, &folder)?;
        level.path = file.path().map(Into::into);
        Ok(level)
    }

    /// A level's file, and the folder that it is in.
    fn level_file(&self, id: &LevelId) -> Result<(File, LevelFolder), Diagnostic> {
        match id {
            LevelId::Named(name) => {
                // It may be in a part of the data folder that could not be read.
                let missing = || {
                    let unread = self.faults().iter().find(|fault| fault.is_error());
                    Diagnostic::error(format!("there is no level `{name}`")).maybe_help(
                        unread.and_then(|it| Some(format!("{}: {}", it.place()?, it.message))),
                    )
                };
                let (key, file) = self.named_level(name).ok_or_else(missing)?;
                let folder = key.rsplit_once('/').unwrap_or_default().0;
                Ok((file, LevelFolder::Data(folder.into())))
            }
            LevelId::File(path) | LevelId::Picture(path) => Ok((
                File::read(id.to_string(), path, Role::Toml, true),
                path.parent()
                    .map_or(LevelFolder::None, |folder| LevelFolder::Disk(folder.into())),
            )),
        }
    }

    /// Loads a level that has no file. `name` is its id, and its name in diagnostics.
    pub fn level_from_text(&self, name: &str, text: &str) -> Result<Level, Diagnostics> {
        self.load(
            LevelId::Named(name.into()),
            Source::new(name, text),
            &LevelFolder::None,
        )
    }

    fn picture_level(&self, id: &LevelId, path: &Path) -> Result<Level, Diagnostics> {
        let image = files::open(path);
        image.refusal().cloned().map_or(Ok(()), Err)?;
        let mode = toml_edit::Value::from(keys::mode_played(None, true, self.mechanics()));
        let source = Source::new(&id.to_string(), &format!("mode = {mode}\n"));
        let mut level = self.load(id.clone(), source, &LevelFolder::None)?;
        let tile_shape = TileShape::default();
        level.picture = Some(PictureSpec {
            image,
            caption: None,
            move_sound: None,
            tile_shape,
            tile_mask: None,
        });
        Ok(level)
    }

    fn load(
        &self,
        id: LevelId,
        source: Source,
        folder: &LevelFolder,
    ) -> Result<Level, Diagnostics> {
        let (level, faults) = self.load_despite_faults(id, source, folder);
        faults.map_or(Ok(level), Err)
    }

    /// As much of a level as can be read, with all of its faults if any is an error.
    fn load_despite_faults(
        &self,
        id: LevelId,
        source: Source,
        folder: &LevelFolder,
    ) -> (Level, Option<Diagnostics>) {
        let (written, reading, mut faults) = read::read(&source, self.mechanics());
        let unusable = reading.is_unusable().then(|| faults.clone());
        let spans = reading.spans;
        let mut later = Diagnostics::default();
        let mods = later.take(self.mods_of(&written, &spans, &source));
        let found = mods.as_deref().unwrap_or_default();
        let picture = FileFinder {
            data: self,
            folder,
            mods: found,
            source: &source,
            written: &written,
            spans: &spans,
        }
        .picture(&mut later);
        faults.extend_on_new_lines(later);
        let file_name = source.name().rsplit(['/', '\\']).next().unwrap_or_default();
        let mut level = Level {
            label: id.to_string(),
            identity: LevelIdentity::of(&id, &written),
            id,
            name: written.name.unwrap_or_else(|| title(stem(file_name))),
            lesson: written.lesson,
            hard: written.hard,
            seed: match written.seed {
                Some(Seed::Number(seed)) => Some(seed),
                _ => None,
            },
            daily: written.seed == Some(Seed::Daily),
            move_time: written.move_time,
            setup: written.setup,
            picture,
            warnings: Diagnostics::default(),
            mods: found.into(),
            data: self.clone(),
            source,
            path: None,
            spans: spans.into(),
        };
        if unusable.is_some() {
            return (level, unusable);
        }
        if !faults.has_errors() {
            level.warnings = faults;
            self.inherit_boosters(&mut level, folder);
            return (level, None);
        }
        // The rules can find more, and one pass should report it all.
        faults.extend_on_new_lines(match mods {
            Some(_) => level
                .game(level.seed.unwrap_or_default())
                .err()
                .unwrap_or_default(),
            None => level.layout_faults(&level.setup),
        });
        faults.sort();
        (level, Some(faults))
    }
}
