//! The art and sounds in `assets/` that scripts and levels ask for by name.
//!
//! A script may put a name together as it runs, so this goes by its text: a file is wanted if its
//! name stands there in quotes, or the start or the end of it does, as `geo` or `geo-{hp}` do for
//! `geo-2`. What only replaces stock art is its owner's taste, and is wanted by nothing.

use std::collections::BTreeMap;

use gridfall_content::{DEFAULT_THEME, Data, File};

const QUOTES: [char; 3] = ['"', '\'', '`'];
/// What stands before a scenery's name in the names of its files.
const SCENERY: [&str; 3] = ["background-", "map-", "music-"];

/// The art and sounds that the user has added for all levels, each with its name, by their keys.
pub(crate) fn added_assets(data: &Data) -> BTreeMap<String, (String, File)> {
    let own = data.assets(DEFAULT_THEME, None);
    let stock = Data::stock().assets(DEFAULT_THEME, None);
    let mut added = BTreeMap::new();
    for (own, stock) in [(own.sprites, stock.sprites), (own.sounds, stock.sounds)] {
        for (name, file) in own.into_iter().filter(|it| !stock.contains_key(&it.0)) {
            if let Some(key) = file.path().and_then(|path| data.key_of(path)) {
                added.insert(key, (name, file));
            }
        }
    }
    added
}

/// The text of the scripts and TOML files among `files`, in lower case.
pub(crate) fn text_of<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> String {
    let is_text = |key: &str| [".rhai", ".toml"].iter().any(|it| key.ends_with(it));
    let texts = files.filter(|(key, _)| is_text(&key.to_lowercase()));
    let texts = texts.filter_map(|(key, bytes)| File::from_bytes(key, bytes).text().ok());
    texts.map(|source| source.text().to_lowercase()).collect()
}

/// Whether `text` asks for the sprite or sound called `name`.
pub(crate) fn is_named(name: &str, text: &str) -> bool {
    let starts = |head: &str| {
        let has = |quote, end| text.contains(&format!("{quote}{head}{end}"));
        !head.is_empty() && (QUOTES.iter()).any(|&it| has(it, it) || has(it, '{') || has(it, '$'))
    };
    let ends = |tail: &str| {
        let has = |start, quote| text.contains(&format!("{start}{tail}{quote}"));
        (QUOTES.iter()).any(|&it| has(it, it) || has('}', it))
    };
    let is_built = |(at, mark): (usize, &str)| {
        starts(&name[..at]) || starts(&name[..at + mark.len()]) || ends(&name[at..])
    };
    let mut sceneries = SCENERY.iter().filter_map(|kind| name.strip_prefix(kind));
    starts(name)
        || starts(name.trim_end_matches(|it: char| it.is_ascii_digit()))
        || sceneries.any(starts)
        || name.match_indices(['-', '_']).any(is_built)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_whole_or_put_together() {
        for (name, text, is_found) in [
            ("wood knock", r#"sound: "wood knock""#, true),
            ("geo-red", r#"piece("geo")"#, true),
            ("geo-2", r#"art: "geo-{hp}""#, true),
            ("geo2", "`geo${n}`", true),
            ("red-geo", r#"art: "{color}-geo""#, true),
            ("music-dusk", "scenery = 'dusk'", true),
            ("geo", r#"piece("geode") // geo"#, false),
            ("7", r#"let a = "";"#, false),
        ] {
            assert_eq!(is_named(name, text), is_found, "{name}");
        }
    }
}
