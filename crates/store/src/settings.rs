//! The player's settings: `settings.toml`.

use std::collections::BTreeMap;
use std::io;

use gridfall_content::File;
use serde::{Deserialize, Serialize};

use crate::format::{FORMAT, Stored, Unreadable};

/// What the settings screen sets. A key that the file lacks has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: String,
    pub language: String,
    /// 0 to 100.
    pub sound_volume: u8,
    /// 0 to 100.
    pub music_volume: u8,
    /// In percent of the usual, 25 to 400.
    pub animation_speed: u16,
    pub reduced_motion: bool,
    pub full_screen: bool,
    /// No pack locks a level.
    pub open_all_levels: bool,
    /// The keys that the player has chosen, by what they do. An empty name is no key.
    pub keys: BTreeMap<String, String>,
    pub tile_numbers: bool,
    /// Show a hint unasked, after a while without a move.
    pub idle_hints: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: gridfall_content::DEFAULT_THEME.into(),
            language: "en".into(),
            sound_volume: 80,
            music_volume: 50,
            animation_speed: 100,
            reduced_motion: false,
            full_screen: false,
            open_all_levels: false,
            keys: BTreeMap::new(),
            tile_numbers: false,
            idle_hints: true,
        }
    }
}

impl Settings {
    fn within_range(mut self) -> Self {
        self.sound_volume = self.sound_volume.min(100);
        self.music_volume = self.music_volume.min(100);
        self.animation_speed = self.animation_speed.clamp(25, 400);
        self
    }

    fn keys(&self) -> toml::Table {
        toml::Table::try_from(self).unwrap_or_default()
    }

    /// The keys that differ from `old`. Only these are written, so that two running copies do
    /// not undo each other's changes.
    pub(crate) fn changes_from(&self, old: &Self) -> toml::Table {
        let (old, mut keys) = (old.keys(), self.keys());
        keys.retain(|key, value| old.get(key) != Some(value));
        keys
    }
}

/// The file, with any keys that a later release has added.
#[derive(Debug, Default)]
pub struct SettingsFile {
    pub(crate) settings: Settings,
    keys: toml::Table,
}

impl Stored for SettingsFile {
    fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        // People edit this one, so it is read like a level: in whatever encoding.
        let source = File::from_bytes("settings.toml", bytes)
            .text()
            .map_err(Unreadable::damaged)?;
        let mut keys: toml::Table = source.text().parse().map_err(Unreadable::damaged)?;
        if let Some(format) = keys.remove("format") {
            Unreadable::check_format(format.try_into().map_err(Unreadable::damaged)?)?;
        }
        let settings: Settings = keys.clone().try_into().map_err(Unreadable::damaged)?;
        Ok(Self {
            settings: settings.within_range(),
            keys,
        })
    }
}

impl SettingsFile {
    /// The file's text with `changes` made. It lists every setting, for those who edit it.
    pub fn encode_with(self, changes: &toml::Table) -> io::Result<String> {
        let mut keys = self.settings.keys();
        keys.extend(self.keys);
        keys.extend(changes.clone());
        Ok(format!(
            "format = {FORMAT}\n{}",
            toml::to_string(&keys).map_err(io::Error::other)?
        ))
    }
}
