//! The sprites, colours and font in use.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cosmic_text::fontdb;
use gridfall_picture::fonts;
use rustc_hash::FxHashMap;

use super::manifest::Manifest;
use super::{ArtError, ArtFile, Palette, Picture};

const MAX_FONT_MEBIBYTES: usize = 32;
const MAX_PIXEL_MEBIBYTES: usize = 256;

/// The files that make a [`Theme`].
#[derive(Clone, Debug, Default)]
pub struct ThemeFiles<'a> {
    /// Each `theme.toml`, the default theme's first. A later one overrides the colours it names.
    pub manifests: Vec<ArtFile<'a>>,
    /// The picture for each sprite name, such as `gem-red`.
    pub sprites: BTreeMap<&'a str, ArtFile<'a>>,
    /// The file that [`Theme::font_file`] names.
    pub font: Option<ArtFile<'a>>,
}

/// Checked art, ready for a canvas. It is cheap to clone and can be built on any thread.
///
/// The default has plain colours and no sprites.
#[derive(Clone, Debug, Default)]
pub struct Theme(Arc<ThemeParts>);

#[derive(Debug, Default)]
struct ThemeParts {
    name: Option<String>,
    palette: Palette,
    sprites: FxHashMap<String, Picture>,
    font: Option<Arc<Vec<u8>>>,
    warnings: Vec<ArtError>,
}

impl Theme {
    /// Reads `files` and reports all their faults. Sprites that `previous` holds are not read again.
    pub fn load(files: &ThemeFiles<'_>, previous: Option<&Theme>) -> Result<Self, Vec<ArtError>> {
        let mut parts = ThemeParts::default();
        let mut errors = Vec::new();
        for &file in &files.manifests {
            match Manifest::read(file, &mut parts.palette) {
                Ok(manifest) => parts.name = manifest.name,
                Err(faults) => errors.extend(faults),
            }
        }
        let mut pixel_bytes = 0;
        for (&name, &file) in &files.sprites {
            let known = previous
                .and_then(|theme| theme.sprite(name))
                .filter(|old| old.digest == file.digest());
            match known.cloned().map_or_else(|| Picture::load(file), Ok) {
                Ok(picture) => {
                    pixel_bytes += picture.pixels().map_or(0, |image| image.len());
                    // The same content may have been read before under another name.
                    let renamed = |it: &ArtError| ArtError {
                        path: file.path.into(),
                        ..it.clone()
                    };
                    parts.warnings.extend(picture.warnings.iter().map(renamed));
                    parts.sprites.insert(name.to_owned(), picture);
                }
                Err(error) => errors.push(error),
            }
            if pixel_bytes > MAX_PIXEL_MEBIBYTES << 20 {
                let help =
                    format!("together they may take {MAX_PIXEL_MEBIBYTES} MiB, at 4 bytes a pixel");
                errors.push(file.error("the sprites up to this one are too large", help));
                break;
            }
        }
        match files.font.map(read_font).transpose() {
            Ok(font) => parts.font = font,
            Err(error) => errors.push(error),
        }
        if errors.is_empty() {
            Ok(Self(Arc::new(parts)))
        } else {
            Err(errors)
        }
    }

    /// The `font` key of a `theme.toml`: a file in the theme's folder.
    pub fn font_file(manifest: ArtFile<'_>) -> Option<String> {
        Manifest::read(manifest, &mut Palette::default()).ok()?.font
    }

    /// The `name` key of a `theme.toml`, for a menu of themes.
    pub fn name_in(manifest: ArtFile<'_>) -> Option<String> {
        Manifest::read(manifest, &mut Palette::default()).ok()?.name
    }

    /// The name that the last manifest gives.
    pub fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// The colours.
    pub fn colors(&self) -> &Palette {
        &self.0.palette
    }

    /// The sprite called `name`.
    pub fn sprite(&self, name: &str) -> Option<&Picture> {
        self.0.sprites.get(name)
    }

    /// What of the sprites' files is not drawn as it should be.
    #[doc(hidden)]
    pub fn warnings(&self) -> &[ArtError] {
        &self.0.warnings
    }

    /// The letters of `text` that no font has: not the theme's, the built-in ones or the system's.
    /// Looking through the system's is too slow for the frame loop.
    #[doc(hidden)]
    pub fn missing_letters(&self, text: &str) -> BTreeSet<char> {
        let letters = text
            .chars()
            .filter(|&it| !it.is_ascii() && fonts::needs_glyph(it));
        let mut letters: BTreeSet<_> = letters.collect();
        if !letters.is_empty() {
            let database = self.fonts();
            for face in database.faces() {
                fonts::remove_covered(&database, face, &mut letters);
            }
            fonts::find_in_system(&mut letters);
        }
        letters
    }

    /// The message and the help of a warning about `letters` that no font has, if there are any.
    #[doc(hidden)]
    pub fn describe_missing(letters: &BTreeSet<char>) -> Option<(String, &'static str)> {
        (!letters.is_empty()).then(|| fonts::describe_missing(letters))
    }

    /// The theme's font, if it has one, and then the built-in fonts.
    pub(crate) fn fonts(&self) -> fontdb::Database {
        let mut database = fontdb::Database::new();
        if let Some(bytes) = self.font() {
            database.load_font_source(fontdb::Source::Binary(bytes.clone()));
        }
        fonts::add_built_in(&mut database);
        database
    }

    pub(crate) fn font(&self) -> Option<&Arc<Vec<u8>>> {
        self.0.font.as_ref()
    }
}

fn read_font(file: ArtFile<'_>) -> Result<Arc<Vec<u8>>, ArtError> {
    file.check_size("a font", MAX_FONT_MEBIBYTES)?;
    let bytes = Arc::new(file.bytes.to_vec());
    if fontdb::Database::new()
        .load_font_source(fontdb::Source::Binary(bytes.clone()))
        .is_empty()
    {
        return Err(file.error(
            "this is not a font",
            "use a TrueType (.ttf) or OpenType (.otf) file",
        ));
    }
    Ok(bytes)
}
