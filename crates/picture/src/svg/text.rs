//! The fonts of an SVG's text.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fontdb::{Database, FaceInfo, Family, ID, Query, Source, Stretch, Style, Weight};
use resvg::usvg::{
    Font, FontData, FontFamily, FontKey, FontResolver, FontStretch, FontStyle, Group, Node,
};

use super::Warnings;
use crate::{Fault, fonts};

const SERIFS: [&str; 4] = ["Noto Serif", "DejaVu Serif", "Times New Roman", "Times"];
/// Each search opens every font of the system, so a file gets only so many.
const MOST_SEARCHES: usize = 32;

/// Gives text the family that it names if the system has it, and else the built-in one.
pub(super) struct TextFonts<'a> {
    chosen: Mutex<Chosen>,
    warnings: &'a Warnings,
}

#[derive(Default)]
struct Chosen {
    /// The built-in faces, and those of the system's that have been wanted.
    database: Database,
    /// By their keys.
    faces: Vec<ID>,
    /// Whether the system has each family that has been named.
    families: HashMap<String, bool>,
    searched: BTreeSet<char>,
}

impl<'a> TextFonts<'a> {
    pub(super) fn new(warnings: &'a Warnings) -> Self {
        Self {
            chosen: Mutex::default(),
            warnings,
        }
    }

    fn chosen(&self) -> MutexGuard<'_, Chosen> {
        let mut chosen = self.chosen.lock().unwrap_or_else(PoisonError::into_inner);
        if chosen.database.is_empty() {
            fonts::add_built_in(&mut chosen.database);
            for bytes in [notosans::ITALIC_TTF, notosans::BOLD_ITALIC_TTF] {
                (chosen.database).load_font_source(Source::Binary(Arc::new(bytes)));
            }
        }
        chosen
    }
}

impl Chosen {
    fn key(&mut self, id: ID) -> FontKey {
        let known = self.faces.iter().position(|&other| other == id);
        FontKey(known.unwrap_or_else(|| {
            self.faces.push(id);
            self.faces.len() - 1
        }) as u64)
    }

    /// The face of `family` that is nearest to `font`.
    fn face(&mut self, family: &str, font: &Font) -> Option<ID> {
        if ![fonts::SANS, fonts::MONO].contains(&family) && !self.families.contains_key(family) {
            // Adobe's programs name the face, such as `Roboto-Bold`, in place of its family.
            let is_named = |face: &&FaceInfo| {
                face.post_script_name == family
                    || (face.families.iter()).any(|(name, _)| name.eq_ignore_ascii_case(family))
            };
            let faces: Vec<_> = fonts::system().faces().filter(is_named).cloned().collect();
            self.families.insert(family.into(), !faces.is_empty());
            for mut face in faces {
                face.families
                    .iter_mut()
                    .for_each(|(name, _)| family.clone_into(name));
                self.database.push_face_info(face);
            }
        }
        self.query(family, font)
    }

    fn query(&self, family: &str, font: &Font) -> Option<ID> {
        self.database.query(&Query {
            families: &[Family::Name(family)],
            weight: Weight(font.weight()),
            stretch: stretch(font.stretch()),
            style: match font.style() {
                FontStyle::Normal => Style::Normal,
                FontStyle::Italic => Style::Italic,
                FontStyle::Oblique => Style::Oblique,
            },
        })
    }

    /// A face that has `letter` and is not among `used`, as near to the weight of `font` as may be.
    fn covering(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<ID> {
        let is_used = |id| {
            used.iter()
                .any(|key| self.faces.get(key.0 as usize) == Some(&id))
        };
        let has_it =
            |face: &&FaceInfo| fonts::remove_covered(&self.database, face, &mut [letter].into());
        let faces = self.database.faces().filter(|face| !is_used(face.id));
        let nearest = faces
            .filter(has_it)
            .min_by_key(|face| face.weight.0.abs_diff(font.weight()));
        nearest.map(|face| face.id)
    }
}

impl FontResolver for TextFonts<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let mut chosen = self.chosen();
        let found = font.families().iter().find_map(|family| match family {
            FontFamily::Named(name) => chosen.face(name, font),
            FontFamily::Monospace => chosen.face(fonts::MONO, font),
            FontFamily::Serif => {
                (SERIFS.iter().chain(&[fonts::SANS])).find_map(|name| chosen.face(name, font))
            }
            _ => chosen.face(fonts::SANS, font),
        });
        if let (None, Some(FontFamily::Named(name))) = (found, font.families().first()) {
            let message = format!(
                "the font `{name:.100}` is not on this computer, so its text is drawn in {}",
                fonts::SANS
            );
            (self.warnings).add(Fault::new(
                message,
                "convert the text to paths, to look the same everywhere",
            ));
        }
        let id = found.or_else(|| chosen.face(fonts::SANS, font))?;
        Some(chosen.key(id))
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let mut chosen = self.chosen();
        if chosen.covering(letter, font, &[]).is_none()
            && chosen.searched.len() < MOST_SEARCHES
            && chosen.searched.insert(letter)
        {
            for face in fonts::find_in_system(&mut [letter].into()) {
                chosen.database.push_face_info(face);
            }
        }
        let id = chosen.covering(letter, font, used)?;
        Some(chosen.key(id))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let chosen = self.chosen();
        let id = *chosen.faces.get(key.0 as usize)?;
        match chosen.database.face_source(id)? {
            (Source::Binary(data), index) => Some(FontData { data, index }),
            _ => (chosen.database)
                .with_face_data(id, |data, index| FontData::new(data.to_vec(), index)),
        }
    }
}

fn stretch(stretch: FontStretch) -> Stretch {
    match stretch {
        FontStretch::UltraCondensed => Stretch::UltraCondensed,
        FontStretch::ExtraCondensed => Stretch::ExtraCondensed,
        FontStretch::Condensed => Stretch::Condensed,
        FontStretch::SemiCondensed => Stretch::SemiCondensed,
        FontStretch::Normal => Stretch::Normal,
        FontStretch::SemiExpanded => Stretch::SemiExpanded,
        FontStretch::Expanded => Stretch::Expanded,
        FontStretch::ExtraExpanded => Stretch::ExtraExpanded,
        FontStretch::UltraExpanded => Stretch::UltraExpanded,
    }
}

/// The warning for the letters in `root` that are drawn as boxes, if there are any.
pub(super) fn missing_letters(root: &Group) -> Option<Fault> {
    fn gather(group: &Group, letters: &mut BTreeSet<char>) {
        for node in group.children() {
            node.subroots(|root| gather(root, letters));
            match node {
                Node::Group(inner) => gather(inner, letters),
                Node::Text(text) => {
                    let spans = text.layouted().iter().filter(|span| span.visible);
                    let glyphs = spans.flat_map(|span| &span.positioned_glyphs);
                    let boxes = glyphs.filter(|glyph| glyph.id.0 == 0);
                    letters.extend(boxes.flat_map(|glyph| glyph.text.chars()));
                }
                _ => {}
            }
        }
    }
    let mut letters = BTreeSet::new();
    gather(root, &mut letters);
    letters.retain(|&letter| fonts::needs_glyph(letter));
    let (first, mut nowhere) = (*letters.first()?, letters);
    fonts::find_in_system(&mut nowhere);
    Some(if nowhere.is_empty() {
        // The renderer cannot shape one line with several fonts that join letters differently.
        let message = format!("the text with `{first}` in it mixes scripts, and shows boxes");
        Fault::new(
            message,
            "give each script a text of its own, or convert it to paths",
        )
    } else {
        let (message, help) = fonts::describe_missing(&nowhere);
        Fault::new(message, help)
    })
}
