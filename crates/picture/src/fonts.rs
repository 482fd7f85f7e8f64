//! The built-in fonts, and the system's.
//!
//! The system's are listed only when a letter or a family is asked for that is not built in. That
//! is too slow for the frame loop, and they differ between machines.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use fontdb::{Database, FaceInfo, Query, Source, Stretch, Style, Weight};
use skrifa::MetadataProvider;

/// The family of ordinary text.
pub const SANS: &str = "Noto Sans";
/// The family of fixed-width text.
pub const MONO: &str = "DejaVu Sans Mono";

/// The most letters that a warning lists.
const MOST_LISTED: usize = 8;

static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});

/// Adds the fonts that every machine has to `database`.
pub fn add_built_in(database: &mut Database) {
    for bytes in [
        notosans::REGULAR_TTF,
        notosans::BOLD_TTF,
        dejavu::sans::regular(),
        dejavu::sans_mono::regular(),
    ] {
        database.load_font_source(Source::Binary(Arc::new(bytes)));
    }
}

/// The system's fonts.
pub(crate) fn system() -> &'static Database {
    &SYSTEM
}

/// Whether `letter` needs a glyph. Spaces, joiners, direction marks and the like do not.
pub fn needs_glyph(letter: char) -> bool {
    let is_invisible = matches!(letter,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}');
    !(is_invisible || letter.is_control() || letter.is_whitespace())
}

/// Takes out of `letters` those that `face` has. Says whether there were any.
pub fn remove_covered(database: &Database, face: &FaceInfo, letters: &mut BTreeSet<char>) -> bool {
    let before = letters.len();
    database.with_face_data(face.id, |bytes, index| {
        if let Ok(font) = skrifa::FontRef::from_index(bytes, index) {
            let glyphs = font.charmap();
            letters.retain(|&letter| glyphs.map(letter).is_none_or(|glyph| glyph.to_u32() == 0));
        }
    });
    letters.len() < before
}

/// The system's faces, plain and bold, that draw `letters`. Leaves the letters that none has.
pub fn find_in_system(letters: &mut BTreeSet<char>) -> Vec<FaceInfo> {
    if letters.is_empty() {
        return Vec::new();
    }
    find_in(system(), letters)
}

fn find_in(database: &Database, letters: &mut BTreeSet<char>) -> Vec<FaceInfo> {
    // Apple's font of last resort has a box for every letter.
    let is_real = |face: &&FaceInfo| !face.post_script_name.contains("LastResort");
    let mut faces: Vec<_> = database.faces().filter(is_real).collect();
    let region = han_region(letters);
    faces.sort_by_cached_key(|&face| rank(face, region));
    let mut found = Vec::new();
    for face in faces {
        if letters.is_empty() {
            break;
        }
        if remove_covered(database, face, letters) {
            let bold = database.query(&Query {
                families: &[fontdb::Family::Name(family(face))],
                weight: Weight::BOLD,
                ..Query::default()
            });
            let bold = bold.filter(|&id| id != face.id);
            found.push(face.clone());
            found.extend(bold.and_then(|id| database.face(id)).cloned());
        }
    }
    found
}

fn family(face: &FaceInfo) -> &str {
    face.families.first().map_or("", |(name, _)| name)
}

/// Parts of the names of families that draw Han characters as the reader expects. Japan, Korea
/// and Taiwan each write some of them in their own way.
fn han_region(letters: &BTreeSet<char>) -> [&'static str; 3] {
    let language = std::env::var("LANG").unwrap_or_default();
    let has = |range| letters.range(range).next().is_some();
    if language.starts_with("ja") || has('\u{3040}'..'\u{3100}') {
        [" JP", "Yu Gothic", "Hiragino Sans"]
    } else if language.starts_with("ko") || has('\u{ac00}'..'\u{d7b0}') {
        [" KR", "Malgun Gothic", "Apple SD Gothic"]
    } else if language.starts_with("zh_TW") || language.starts_with("zh_HK") {
        [" TC", "JhengHei", "PingFang TC"]
    } else {
        [" SC", "YaHei", "PingFang SC"]
    }
}

/// Puts first the faces that look most like the built-in one.
fn rank<'a>(face: &'a FaceInfo, region: [&str; 3]) -> impl Ord + use<'a> {
    let name = family(face);
    let has_any = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    (
        face.style != Style::Normal,
        face.stretch != Stretch::Normal,
        // A coloured glyph is drawn as its outline filled in.
        name.contains("Color"),
        face.weight.0.abs_diff(Weight::NORMAL.0),
        !has_any(&["Sans", " UI", "Gothic", "Hei", "PingFang"]),
        name.contains("Mono"),
        !has_any(&region),
        name,
    )
}

/// The message and the help of a warning about `letters`, which no font has.
pub fn describe_missing(letters: &BTreeSet<char>) -> (String, &'static str) {
    let listed = letters.iter().take(MOST_LISTED);
    let mut listed: Vec<_> = listed
        .map(|&letter| format!("{letter} (U+{:04X})", u32::from(letter)))
        .collect();
    if letters.len() > MOST_LISTED {
        listed.push(format!("and {} more", letters.len() - MOST_LISTED));
    }
    (
        format!("no font on this computer has {}", listed.join(", ")),
        "such a letter shows as a box; install a font that has it, such as one of the Noto fonts",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_finds_the_plainest_face_that_has_it_and_its_bold() {
        let mut database = Database::new();
        for bytes in [
            dejavu::sans::oblique(),
            dejavu::sans::bold(),
            dejavu::sans::regular(),
            notosans::REGULAR_TTF,
        ] {
            database.load_font_source(Source::Binary(Arc::new(bytes)));
        }
        let mut letters = BTreeSet::from(['א', '星']);
        let found = find_in(&database, &mut letters);
        let names: Vec<_> = found.iter().map(|face| &face.post_script_name).collect();
        assert_eq!(names, ["DejaVuSans", "DejaVuSans-Bold"]);
        assert_eq!(
            describe_missing(&letters).0,
            "no font on this computer has 星 (U+661F)"
        );
    }
}
