//! What tells one level from another, whatever its file is called.

use std::collections::BTreeMap;

use gridfall_core::Mechanics;
use gridfall_rules::LevelKind;
use xxhash_rust::xxh3::xxh3_64;

use super::forms::Seed;
use super::keys::{LevelFile, mode_played};
use super::read::read;
use super::{LevelId, is_level_name};
use crate::data::stem;
use crate::text::Span;
use crate::{Data, Diagnostic, File};

/// What a player's records can know a level by. Finding it loads no mods.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelIdentity {
    /// Its file.
    pub level: LevelId,
    /// Its `id` key.
    pub id: Option<String>,
    /// Its `name` key.
    pub name: Option<String>,
    /// A hash of its setup, its seed, its `rules` and its picture's name, which no release may
    /// change. It is `None` if the file cannot be read without an error.
    pub content: Option<u64>,
}

/// What menus and records need of a level file. It is worked out once for each file.
#[derive(Clone, Debug, Default)]
pub(crate) struct LevelSummary {
    pub(crate) id: Option<String>,
    id_span: Span,
    pub(crate) name: Option<String>,
    pub(crate) hard: bool,
    mode: Option<String>,
    rules: Vec<String>,
    has_image: bool,
    is_daily: bool,
    content: Option<u64>,
}

impl LevelSummary {
    pub(crate) fn of(file: &File) -> Self {
        file.memo(|file| {
            let Ok(source) = file.text() else {
                return Self::default();
            };
            let (written, reading, faults) = read(&source, &Mechanics::stock());
            Self {
                content: (!faults.has_errors()).then(|| content_hash(&written)),
                id: written.id,
                id_span: reading.spans.key("id").unwrap_or(0..0),
                name: written.name,
                hard: written.hard,
                mode: written.mode,
                rules: written.rules.unwrap_or_default(),
                has_image: written.image.is_some(),
                is_daily: written.seed == Some(Seed::Daily),
            }
        })
    }

    /// Whether its `mode` or its `rules` name the mod `name`.
    pub(crate) fn names_mod(&self, name: &str) -> bool {
        let mut named = self.mode.iter().chain(&self.rules);
        named.any(|other| other.trim().eq_ignore_ascii_case(name))
    }

    pub(crate) fn mode(&self, mechanics: &Mechanics) -> String {
        mode_played(self.mode.as_deref(), self.has_image, mechanics)
    }
}

fn content_hash(file: &LevelFile) -> u64 {
    // Every field is named, so that a new key has to be counted or passed over. To keep the
    // hashes of older levels, one that is counted must add nothing while it is absent.
    let LevelFile {
        setup,
        seed,
        image,
        rules,
        // These are already in `setup`.
        mode: _,
        legend: _,
        // These do not change the game.
        format: _,
        id: _,
        name: _,
        lesson: _,
        hard: _,
        caption: _,
        move_sound: _,
        move_time: _,
        tile_shape: _,
        tile_mask: _,
    } = file;
    let mut text = setup.fingerprint_text();
    match seed {
        Some(Seed::Number(seed)) => text += &format!("\0seed {seed}"),
        Some(Seed::Daily) => text += "\0seed daily",
        None => {}
    }
    text.extend(image.iter().map(|image| format!("\0image {image}")));
    text.extend(
        rules
            .iter()
            .map(|names| format!("\0rules {}", names.join(" "))),
    );
    xxh3_64(text.as_bytes())
}

impl LevelIdentity {
    pub(super) fn of(level: &LevelId, file: &LevelFile) -> Self {
        Self {
            level: level.clone(),
            id: file.id.clone(),
            name: file.name.clone(),
            content: Some(content_hash(file)),
        }
    }
}

impl Data {
    /// The identity of every level in every pack.
    #[doc(hidden)]
    pub fn level_identities(&self) -> Vec<LevelIdentity> {
        let identity = |(name, _, summary): (String, File, LevelSummary)| LevelIdentity {
            level: LevelId::Named(name),
            id: summary.id,
            name: summary.name,
            content: summary.content,
        };
        self.level_summaries().map(identity).collect()
    }

    /// The kind of every level in every pack, and whether it has a picture.
    #[doc(hidden)]
    pub fn level_kinds(&self) -> Vec<(LevelKind, bool)> {
        let kind = |(id, _, summary): (String, File, LevelSummary)| {
            let (mode, daily) = (summary.mode(self.mechanics()), summary.is_daily);
            (LevelKind { id, mode, daily }, summary.has_image)
        };
        self.level_summaries().map(kind).collect()
    }

    /// Each level whose id is also another's, with a fault that names both files. The id of a
    /// level without that key is its `PACK/FILE`.
    #[doc(hidden)]
    pub fn levels_sharing_an_id(&self) -> Vec<(LevelId, Diagnostic)> {
        let mut by_id: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (name, file, summary) in self.level_summaries() {
            let id = summary.id.clone().unwrap_or_else(|| name.clone());
            by_id.entry(id).or_default().push((name, file, summary));
        }
        let mut found = Vec::new();
        for (id, mut levels) in by_id {
            // The fault goes where an `id` is written, and at most one level has none.
            levels.sort_by_key(|(_, _, summary)| summary.id.is_some());
            let (first_name, first, _) = &levels[0];
            for (name, file, summary) in &levels[1..] {
                let message = format!(
                    "two levels have the id `{id}`: {} and {}",
                    first.name(),
                    file.name()
                );
                let fault = match file.text() {
                    Ok(source) => source.error(summary.id_span.clone(), message),
                    Err(fault) => fault,
                };
                let fault = fault
                    .with_help("progress and saves follow the id, so give the newer level another");
                for name in [first_name, name] {
                    found.push((LevelId::Named(name.clone()), fault.clone()));
                }
            }
        }
        found
    }

    fn level_summaries(&self) -> impl Iterator<Item = (String, File, LevelSummary)> {
        let files = self.level_files().into_iter();
        files
            .filter(|(path, _)| is_level_name(path))
            .map(|(path, file)| {
                let summary = LevelSummary::of(&file);
                (stem(&path).to_owned(), file, summary)
            })
    }
}
