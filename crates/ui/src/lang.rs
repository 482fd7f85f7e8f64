//! The interface's text, from the language files.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Arc;

use gridfall_content::{Diagnostic, Diagnostics, File, Source};
use gridfall_sdl::group_digits;
use toml::de::{DeTable, DeValue};

const FORMAT: &str = "1";

/// Text by dotted key, such as `menu.play`. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Lang(Arc<HashMap<String, String>>);

impl Lang {
    /// Reads `files`, each over those before it. Whatever is sound in them is used.
    pub fn load(files: &[File]) -> (Self, Diagnostics) {
        let (mut texts, mut faults) = (HashMap::new(), Diagnostics::default());
        for file in files {
            match file.text().and_then(|source| read(&source)) {
                Ok(read) => texts.extend(read),
                Err(fault) => faults.push(fault),
            }
        }
        (Self(Arc::new(texts)), faults)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text for `key`, if a file has one.
    pub fn find(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// The text for `key`, or else `key` itself, so that scripts can pass either.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.find(key).unwrap_or(key)
    }

    /// The text for `key` with each `{name}` replaced. Braces in the values stay as they are.
    pub fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let mut parts = self.get(key).split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let known = part.split_once('}').and_then(|(name, rest)| {
                let (_, value) = values.iter().find(|(known, _)| *known == name)?;
                Some(format!("{value}{rest}"))
            });
            text += &known.unwrap_or_else(|| format!("{{{part}"));
        }
        text
    }

    /// `number` with its thousands set apart.
    pub fn number(&self, number: i64) -> String {
        group_digits(number, self.thousands())
    }

    /// What sets a number's thousands apart.
    pub fn thousands(&self) -> &str {
        self.find("number.thousands").unwrap_or_default()
    }
}

/// Minutes and seconds, as on a clock.
pub fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// `text` cut to `letters` characters, where shrinking it to fit would make it unreadable.
pub fn shorten(text: &str, letters: usize) -> Cow<'_, str> {
    let mut starts = text.char_indices().skip(letters.saturating_sub(1));
    match (starts.next(), starts.next()) {
        (Some((end, _)), Some(_)) => format!("{}…", text[..end].trim_end()).into(),
        _ => text.into(),
    }
}

fn read(source: &Source) -> Result<Vec<(String, String)>, Diagnostic> {
    let mut table = DeTable::parse(source.text())
        .map_err(|error| source.error(error.span().unwrap_or(0..0), error.message()))?
        .into_inner();
    if let Some(format) = table.remove("format")
        && format.get_ref().as_integer().map(|n| n.as_str()) != Some(FORMAT)
    {
        return Err(source
            .error(format.span(), "this version reads only format 1")
            .with_help("update Gridfall, or write `format = 1`"));
    }
    let mut texts = Vec::new();
    flatten(source, "", &table, &mut texts)?;
    Ok(texts)
}

fn flatten(
    source: &Source,
    prefix: &str,
    table: &DeTable<'_>,
    texts: &mut Vec<(String, String)>,
) -> Result<(), Diagnostic> {
    for (key, value) in table {
        let key = format!("{prefix}{}", key.get_ref());
        match value.get_ref() {
            DeValue::String(text) => texts.push((key, text.to_string())),
            DeValue::Table(inner) => flatten(source, &format!("{key}."), inner, texts)?,
            _ => {
                return Err(source
                    .error(value.span(), format!("`{key}` must be text"))
                    .with_help("put it in quotes"));
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(texts: &[&str]) -> (Lang, Diagnostics) {
        let file = |text: &&str| File::from_bytes("en.toml", text.as_bytes());
        Lang::load(&texts.iter().map(file).collect::<Vec<_>>())
    }

    #[test]
    fn a_later_file_replaces_only_what_it_names() {
        let (lang, faults) = load(&["[a]\nb = 'one'\nc = 'two'", "format = 1\na.b = 'ένα'"]);
        assert!(faults.is_empty());
        assert_eq!([lang.get("a.b"), lang.get("a.c")], ["ένα", "two"]);
        assert_eq!(lang.get("Well done!"), "Well done!");
    }

    #[test]
    fn only_text_that_is_too_long_is_cut() {
        assert_eq!(
            ["ένα", "δύο!", "τρία!"].map(|text| shorten(text, 4)),
            ["ένα", "δύο!", "τρί…"]
        );
    }

    #[test]
    fn values_are_filled_in_once() {
        let (lang, _) = load(&["line = '{a} and {b} and {c} {'"]);
        assert_eq!(
            lang.fill("line", &[("a", &"{b}"), ("b", &2)]),
            "{b} and 2 and {c} {"
        );
    }

    #[test]
    fn numbers_are_grouped_as_the_language_says() {
        let (lang, _) = load(&["number.thousands = '.'"]);
        let shown = [0, 999, -1000, 1_234_567].map(|number| lang.number(number));
        assert_eq!(shown, ["0", "999", "-1.000", "1.234.567"]);
    }

    #[test]
    fn a_faulty_file_is_placed_and_passed_over() {
        for (text, place) in [
            ("a = 'new'\nb = 3", "en.toml:2:5"),
            ("a = 'new'\nformat = 2", "en.toml:2:10"),
            ("a = 'new'\na = 'again'", "en.toml:2:1"),
        ] {
            let (lang, faults) = load(&["a = 'old'", text]);
            assert_eq!(lang.get("a"), "old");
            assert_eq!(faults[0].place().as_deref(), Some(place));
        }
    }
}
