//! Art, sounds and interface text, looked up by name through mods and themes.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3;

use crate::data::{Role, same_name, stem};
use crate::document::Document;
use crate::{Data, Diagnostic, Diagnostics, File, Level, Mod, Standalone};

/// The theme that fills in whatever another one lacks.
pub const DEFAULT_THEME: &str = "jewel";

pub(crate) const MANIFEST: &str = "theme.toml";

/// Everything that draws and sounds one level in one theme.
#[derive(Clone, Debug)]
pub struct Assets {
    /// The theme's `theme.toml`.
    pub theme: File,
    /// The default theme's `theme.toml`, for the colours that `theme` leaves out.
    pub default_theme: File,
    /// The font that the theme names.
    pub font: Option<File>,
    /// Pictures, by name in lower case without the extension.
    pub sprites: BTreeMap<String, File>,
    /// Sounds, named likewise.
    pub sounds: BTreeMap<String, File>,
    /// Why files were passed over. Whatever they would have hidden is used instead.
    pub warnings: Diagnostics,
}

impl Assets {
    /// A hash of all the content, which changes when any of it does.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for (name, file) in self.sprites.iter().chain(&self.sounds) {
            (name, file.hash()).hash(&mut hasher);
        }
        let font = self.font.as_ref().map(File::hash);
        (self.theme.hash(), self.default_theme.hash(), font).hash(&mut hasher);
        hasher.finish()
    }

    /// Lays the files of one folder over what is there.
    pub(crate) fn add<'a>(&mut self, files: impl Iterator<Item = (&'a str, &'a File)>) {
        // A user's `gem.png` hides a stock `gem.svg`, whichever is listed first.
        let mut files: Vec<_> = files.filter(|(path, _)| !path.contains('/')).collect();
        files.sort_by_key(|(path, file)| (!file.is_stock(), precedence(path)));
        for (path, file) in files {
            let named = match Role::of(path) {
                Some(Role::Svg | Role::Raster) => &mut self.sprites,
                Some(Role::Sound) => &mut self.sounds,
                _ => continue,
            };
            match file.refusal() {
                Some(fault) => self.warnings.push(fault.clone()),
                None => _ = named.insert(stem(path).to_lowercase(), file.clone()),
            }
        }
    }
}

/// Of two files with one name, the one for which this is greater is used. Other formats give way to
/// these, since they are likely to be what these were made from.
pub(crate) fn precedence(path: &str) -> impl Ord + use<> {
    let ending = path.rsplit('.').next().unwrap_or_default();
    ["png", "svg", "oga", "ogg", "wav"]
        .iter()
        .position(|known| ending.eq_ignore_ascii_case(known))
}

impl Data {
    /// The name of every theme, the default first. An exported game may have only its own.
    pub fn themes(&self) -> Vec<String> {
        if let Some(own) = self.only_theme() {
            return vec![own.into()];
        }
        let folders = self
            .layers("assets/themes")
            .filter_map(|(path, _)| path.split_once('/'));
        let names: BTreeSet<_> = folders
            .filter(|(_, file)| same_name(file, MANIFEST))
            .map(|(name, _)| name)
            .collect();
        let mut names: Vec<String> = names.into_iter().map(Into::into).collect();
        names.sort_by_key(|name| name != DEFAULT_THEME);
        names
    }

    /// The art and sounds for `level` in `theme`.
    ///
    /// A name is looked for in the level's mods, last first; then in `assets/art/`; then in
    /// the theme, the default theme and `assets/sounds/`.
    pub fn assets(&self, theme: &str, level: Option<&Level>) -> Assets {
        self.assets_with(theme, &self.mods_shown(level))
    }

    fn only_theme(&self) -> Option<&str> {
        self.standalone()?.theme.as_deref()
    }

    /// The mods whose art and text apply: those of `level`, or in an exported game's menus, all
    /// of that game's.
    pub(crate) fn mods_shown<'a>(&self, level: Option<&'a Level>) -> Cow<'a, [Mod]> {
        match (level, self.standalone()) {
            (Some(level), _) => level.mods().into(),
            (None, Some(game)) => self.mods(&game.mods).unwrap_or_default().into(),
            (None, None) => Cow::default(),
        }
    }

    /// Like [`assets`](Self::assets), for mods without a level.
    pub fn assets_with(&self, theme: &str, mods: &[Mod]) -> Assets {
        let manifest = |theme: &str| {
            let key = format!("assets/themes/{theme}/{MANIFEST}");
            self.file(&key)
                .unwrap_or_else(|| File::from_bytes(&key, []))
        };
        let mut faults = Diagnostics::default();
        let (themes, theme) = (self.themes(), self.only_theme().unwrap_or(theme));
        let theme = themes
            .iter()
            .find(|name| same_name(name, theme))
            .map_or_else(
                || {
                    let help = gridfall_core::suggest_or_list(theme, &themes, "themes");
                    faults.push(
                        Diagnostic::error(format!("unknown theme `{theme}`")).maybe_help(help),
                    );
                    DEFAULT_THEME
                },
                String::as_str,
            );
        let mut assets = Assets {
            theme: manifest(theme),
            default_theme: manifest(DEFAULT_THEME),
            font: faults.take(self.font(theme, &manifest(theme))).flatten(),
            sprites: BTreeMap::new(),
            sounds: BTreeMap::new(),
            warnings: faults,
        };
        assets.add(self.layers("assets/sounds"));
        for theme in [DEFAULT_THEME, theme] {
            assets.add(self.layers(&format!("assets/themes/{theme}")));
            assets.add(self.layers(&format!("assets/themes/{theme}/sounds")));
        }
        assets.add(self.layers("assets/art"));
        for owner in mods {
            assets.add(owner.files_in("art").chain(owner.files_in("sounds")));
        }
        assets
    }

    /// The mods that are games of their own, each with its picture for the menu: `art/card-NAME`.
    #[doc(hidden)]
    pub fn game_cards(&self) -> BTreeMap<String, File> {
        let cards = self.layers("scripts").filter_map(|(key, _)| {
            let (owner, path) = key.split_once('/')?;
            let is_card = same_name(stem(path), &format!("art/card-{owner}"))
                && matches!(Role::of(path), Some(Role::Svg | Role::Raster));
            // Only the mod knows whether a user's script hides this stock file.
            let file = is_card.then(|| self.mod_file(owner, path))??;
            Some((owner.to_lowercase(), file))
        });
        cards.collect()
    }

    fn font(&self, theme: &str, manifest: &File) -> Result<Option<File>, Diagnostic> {
        let source = manifest.text()?;
        let document = Document::parse(&source);
        let Some(item) = document.root().get("font") else {
            return Ok(None);
        };
        let Some(name) = item.raw().as_str() else {
            return Ok(None);
        };
        let font = self
            .file(&format!("assets/themes/{theme}/{name}"))
            .ok_or_else(|| {
                source
                    .error(
                        item.span(),
                        format!("there is no font `{name}` in this theme"),
                    )
                    .with_help(format!("put a .ttf or .otf file beside {MANIFEST}"))
            })?;
        font.refusal().cloned().map_or(Ok(Some(font)), Err)
    }

    /// The code of every language that has a file in `assets/lang/`.
    pub fn languages(&self) -> Vec<String> {
        let files = self
            .layers("assets/lang")
            .filter(|(path, _)| Role::of(path) == Some(Role::Toml));
        let codes: BTreeSet<_> = files.map(|(path, _)| stem(path).to_lowercase()).collect();
        codes.into_iter().collect()
    }

    /// The files of interface text in the language `code`. Each overrides those before it:
    /// English and then `code`, each from the stock files, the user's and the level's mods.
    pub fn language(&self, code: &str, level: Option<&Level>) -> Vec<File> {
        let mods = self.mods_shown(level);
        let mut codes = vec!["en", code];
        codes.dedup();
        let mut files = Vec::new();
        for name in codes.into_iter().map(|code| format!("{code}.toml")) {
            let named = |(path, file): (&str, &File)| same_name(path, &name).then(|| file.clone());
            files.extend(self.layers("assets/lang").filter_map(named));
            files.extend(self.standalone().map(Standalone::language_file));
            let of_mods = mods.iter().flat_map(|owner| owner.files_in("lang"));
            files.extend(of_mods.filter_map(named));
        }
        files
    }
}
