//! A level that arrives as text.

use gridfall_content::{Data, Diagnostic, why_unportable};
use toml_edit::DocumentMut;

use crate::Bundle;
use crate::bundle::loose_level;

const LONGEST_STEM: usize = 40;

impl Bundle {
    /// The level in `text`, under a name and an id that no other level of `data` has.
    pub fn of_pasted(data: &Data, label: &str, text: &str) -> Result<Self, Diagnostic> {
        let mut text = format!("{}\n", unfenced(text).trim());
        let mut document: DocumentMut = text.parse().unwrap_or_default();
        let value = |key| document.get(key).and_then(|item| item.as_str());
        let stem = file_stem(value("name").unwrap_or_default());
        let has_it = |name: &str, text: &str| {
            let file = data.file(&format!("levels/{name}.toml"));
            file.map(|file| file.text().is_ok_and(|source| source.text() == text))
        };
        let mut ids = data.level_identities().into_iter().filter_map(|it| it.id);
        let is_taken = value("id").is_some_and(|id| ids.any(|other| other == id));
        if is_taken && has_it(&stem, &text) != Some(true) {
            document.remove("id");
            text = document.to_string();
        }
        let numbered = (2_u32..).map(|number| format!("{stem}-{number}"));
        let mut names = [stem.clone()].into_iter().chain(numbered);
        let name = names.find(|name| has_it(name, &text) != Some(false));
        Self::of(
            label,
            vec![loose_level(&name.unwrap_or_default(), text.as_bytes())],
        )
    }
}

/// `text` without the marks that a forum or a chat puts round code.
fn unfenced(text: &str) -> &str {
    let inside = || {
        text.split_once("```")?
            .1
            .split_once('\n')?
            .1
            .rsplit_once("```")
    };
    let is_level = text.parse::<DocumentMut>().is_ok();
    inside()
        .filter(|_| !is_level)
        .map_or(text, |(code, _)| code)
}

fn file_stem(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(LONGEST_STEM).collect();
    let words = name.split(|it: char| !it.is_alphanumeric());
    let stem = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    match stem.is_empty() || stem == "pack" || why_unportable(&stem).is_some() {
        true => "pasted".into(),
        false => stem,
    }
}
