//! Loading what the game looks and sounds like. All of it is too slow for the frame loop.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridfall_content::{
    Assets, DEFAULT_THEME, Data, Diagnostic, Diagnostics, File, Level, Scenery,
};
use gridfall_core::Board;
use gridfall_sdl::{
    ArtError, ArtFile, Canvas, Picture, Sounds, Theme, ThemeFiles, TileShape, Tiles,
};

use gridfall_store::Settings;
use gridfall_ui::Lang;

/// The sound that a level's `move_sound` replaces.
const MOVE_SOUND: &str = "slide";

/// The art and text in use. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct LoadedAssets {
    pub(crate) theme: Theme,
    pub(crate) lang: Lang,
    pub(crate) picture: Option<Decoded>,
    pub(crate) mask: Option<Decoded>,
    pub(crate) sounds: SoundFiles,
    /// What its background and its music are those of.
    pub(crate) scenery: Scenery,
    /// What was passed over, and why.
    pub(crate) faults: Diagnostics,
}

/// A picture, with the hash of the file that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Decoded {
    pub(crate) picture: Picture,
    hash: u64,
    warnings: Diagnostics,
}

/// Sounds that are still to be decoded, which only a window needs.
#[derive(Clone, Debug, Default)]
pub(crate) struct SoundFiles(Arc<BTreeMap<String, File>>);

impl LoadedAssets {
    /// The assets of a menu.
    pub(crate) fn for_menus(&self, data: &Data, settings: &Settings, scenery: Scenery) -> Self {
        self.in_scenery(data, settings, None, scenery)
    }

    /// The assets of `level`. Only its picture can stop it from being played.
    pub(crate) fn for_level(
        &self,
        data: &Data,
        settings: &Settings,
        level: &Level,
    ) -> Result<Self, Diagnostic> {
        let mut loaded = self.themed(data, settings, level);
        if let Some(spec) = &level.picture {
            loaded.picture = Some(decode(
                &spec.image,
                &self.picture,
                gridfall_content::Picture::on_paper,
            )?);
            let mask = |file| decode(file, &self.mask, std::convert::identity);
            loaded.mask = spec.tile_mask.as_ref().map(mask).transpose()?;
            for decoded in loaded.picture.iter().chain(&loaded.mask) {
                loaded.faults.extend(decoded.warnings.iter().cloned());
            }
        }
        Ok(loaded)
    }

    /// How the tiles of `level` look on `board`.
    pub(crate) fn tiles(&self, level: &Level, board: &Board) -> Tiles {
        use gridfall_content::TileShape as Asked;
        let shape = match (
            level.picture.as_ref().map(|spec| spec.tile_shape),
            &self.mask,
        ) {
            (Some(Asked::Plain), _) => TileShape::Plain,
            (Some(Asked::Jigsaw), Some(mask)) => TileShape::Mask(mask.picture.clone()),
            _ => TileShape::Rounded,
        };
        Tiles {
            picture: self
                .picture
                .as_ref()
                .map(|it| it.picture.cropped_for(board.width(), board.height())),
            shape,
            sound: None,
        }
    }

    /// The assets of `level`, but for its picture.
    pub(crate) fn themed(&self, data: &Data, settings: &Settings, level: &Level) -> Self {
        self.in_scenery(data, settings, Some(level), data.scenery_of(&level.id))
    }

    /// Faulty files leave what `self` has in place, or else the stock theme.
    fn in_scenery(
        &self,
        data: &Data,
        settings: &Settings,
        level: Option<&Level>,
        scenery: Scenery,
    ) -> Self {
        let assets = data.assets_in(&scenery, &settings.theme, level);
        let (mut lang, mut faults) = Lang::load(&data.language(&settings.language, level));
        if faults.has_errors() && !self.lang.is_empty() {
            lang = self.lang.clone();
        }
        faults.extend(assets.warnings.iter().cloned());
        let with_cards = with_game_cards(&assets, data, &self.theme);
        let theme = with_cards.map_or_else(|| load_theme(&assets, &self.theme), Ok);
        let theme = theme.unwrap_or_else(|broken| {
            faults.extend(broken);
            match self.theme.name() {
                Some(_) => self.theme.clone(),
                None => load_theme(
                    &Data::stock().assets_in(&Scenery::default(), DEFAULT_THEME, None),
                    &self.theme,
                )
                .unwrap_or_default(),
            }
        });
        faults.extend(theme_warnings(&theme, &assets));
        let mut sounds = assets.sounds;
        let own = level.and_then(|level| level.picture.as_ref()?.move_sound.clone());
        sounds.extend(own.map(|file| (MOVE_SOUND.to_owned(), file)));
        Self {
            theme,
            lang,
            picture: None,
            mask: None,
            sounds: SoundFiles(sounds.into()),
            scenery,
            faults,
        }
    }
}

impl SoundFiles {
    /// Whether both are one loading of the files.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn decode(&self, previous: &Sounds) -> Result<Sounds, Diagnostics> {
        load_sounds(&self.0, previous)
    }
}

/// The theme with every game's card, since the menus go on with the art of the last level played.
/// A faulty card is left out: it is reported in its own mod's levels, and must not stop others'.
fn with_game_cards(assets: &Assets, data: &Data, previous: &Theme) -> Option<Theme> {
    let load = |cards: &BTreeMap<String, File>| {
        let mut assets = assets.clone();
        for (game, file) in cards {
            let sprite = assets.sprites.entry(format!("card-{game}"));
            sprite.or_insert_with(|| file.clone());
        }
        load_theme(&assets, previous)
    };
    let mut cards = data.game_cards();
    cards.retain(|_, file| file.bytes().is_ok());
    let retried = load(&cards).or_else(|faults| {
        let is_faulty = |file: &File| {
            faults
                .iter()
                .any(|fault| fault.file.as_deref() == Some(file.name()))
        };
        cards.retain(|_, file| !is_faulty(file));
        load(&cards)
    });
    retried.ok()
}

/// Decodes sounds, but for those that `previous` has.
pub fn load_sounds(
    sounds: &BTreeMap<String, File>,
    previous: &Sounds,
) -> Result<Sounds, Diagnostics> {
    let read = read_all(sounds)?;
    let files = read
        .iter()
        .map(|(name, file)| (*name, file.art()))
        .collect();
    Sounds::load(&files, Some(previous)).map_err(|errors| explain(&errors, sounds.values()))
}

/// The name that a theme gives itself.
pub(crate) fn theme_name(data: &Data, theme: &str) -> Option<String> {
    let manifest = data.file(&format!("assets/themes/{theme}/theme.toml"))?;
    Theme::name_in(ReadFile::of(&manifest).ok()?.art())
}

/// The program's icon.
pub(crate) fn icon(data: &Data) -> Option<Picture> {
    let file = (data.file("assets/icon.png")).or_else(|| data.file("assets/icon.svg"))?;
    Picture::load(ReadFile::of(&file).ok()?.art()).ok()
}

fn decode(
    file: &File,
    previous: &Option<Decoded>,
    finish: fn(gridfall_content::Picture) -> gridfall_content::Picture,
) -> Result<Decoded, Diagnostic> {
    let hash = file.hash();
    if let Some(known) = previous.as_ref().filter(|known| known.hash == hash) {
        return Ok(known.clone());
    }
    let (pixels, warnings) = gridfall_content::Picture::decode_for_board(file)?;
    let pixels = finish(pixels);
    let picture = Picture::from_rgba(pixels.width, pixels.height, pixels.rgba)
        .ok_or_else(|| Diagnostic::error("this picture has no pixels").in_file(file.name()))?;
    Ok(Decoded {
        picture,
        hash,
        warnings,
    })
}

/// A file with its content at hand.
struct ReadFile<'a> {
    file: &'a File,
    bytes: Arc<[u8]>,
}

impl<'a> ReadFile<'a> {
    fn of(file: &'a File) -> Result<Self, Diagnostic> {
        Ok(Self {
            file,
            bytes: file.bytes()?,
        })
    }

    fn art(&self) -> ArtFile<'_> {
        ArtFile {
            path: self.file.name(),
            bytes: &self.bytes,
        }
    }
}

fn read_all(files: &BTreeMap<String, File>) -> Result<Vec<(&str, ReadFile<'_>)>, Diagnostic> {
    files
        .iter()
        .map(|(name, file)| Ok((name.as_str(), ReadFile::of(file)?)))
        .collect()
}

/// Reads a theme and its sprites, but for those that `previous` has.
pub fn load_theme(assets: &Assets, previous: &Theme) -> Result<Theme, Diagnostics> {
    let manifests = [
        ReadFile::of(&assets.default_theme)?,
        ReadFile::of(&assets.theme)?,
    ];
    let sprites = read_all(&assets.sprites)?;
    let font = assets.font.as_ref().map(ReadFile::of).transpose()?;
    let files = ThemeFiles {
        manifests: manifests.iter().map(ReadFile::art).collect(),
        sprites: sprites
            .iter()
            .map(|(name, file)| (*name, file.art()))
            .collect(),
        font: font.as_ref().map(ReadFile::art),
    };
    let sources = assets
        .sprites
        .values()
        .chain([&assets.default_theme, &assets.theme]);
    Theme::load(&files, Some(previous)).map_err(|errors| explain(&errors, sources))
}

/// A warning for each part of the sprites of `assets` that `theme` does not draw as it should be.
pub fn theme_warnings(theme: &Theme, assets: &Assets) -> Diagnostics {
    let is_in_use = |it: &&ArtError| assets.sprites.values().any(|file| file.name() == it.path);
    let warnings: Vec<_> = theme.warnings().iter().filter(is_in_use).cloned().collect();
    let explained = explain(&warnings, assets.sprites.values());
    explained.into_iter().map(Diagnostic::warning).collect()
}

/// Takes the reasons why `canvas` could not draw some of its pictures and letters.
pub(crate) fn drawing_faults(canvas: &mut Canvas) -> Diagnostics {
    let mut faults = explain(&canvas.take_faults(), std::iter::empty());
    let letters = Theme::describe_missing(&canvas.take_missing_letters());
    faults.extend(
        letters.map(|(message, help)| Diagnostic::error(message).with_help(help).warning()),
    );
    faults
}

/// Gives each error the source line from its file, where it has one.
fn explain<'a>(errors: &[ArtError], files: impl Iterator<Item = &'a File> + Clone) -> Diagnostics {
    let explain = |error: &ArtError| {
        match files.clone().find(|file| file.name() == error.path) {
            Some(file) => file.error_at(error.position, &error.message),
            None => Diagnostic::error(&error.message).in_file(&error.path),
        }
        .with_help(&error.help)
    };
    errors.iter().map(explain).collect()
}
