//! The key `colors`, which is a number or a list, and so fills one of two fields.

use gridfall_core::Color;
use serde_json::{Value as Json, json};
use toml_edit::Item as Toml;

use super::forms::{Form, Whole};
use super::keys::{KeyField, LevelFile};
use super::read::Reading;
use super::schema::in_any_case;
use crate::document::Item;

const COUNT: Whole<u32> = Whole(2..=8);

pub(super) struct Colors;

impl KeyField<LevelFile> for Colors {
    fn read(&self, item: &Item, reading: &mut Reading, file: &mut LevelFile) {
        if !item.raw().is_array() {
            file.setup.colors = COUNT.read(item, reading);
            return;
        }
        let read = |item: &Item| {
            let name = item.text()?.trim();
            Color::parse(name).or_else(|| {
                let help =
                    gridfall_core::suggest_or_list(name, &Color::ALL.map(Color::name), "colours");
                item.fault(format!("unknown colour `{name}`"), help);
                None
            })
        };
        let items = item.one_or_many();
        if !(2..=8).contains(&items.len()) {
            return item.fault(
                "a level has 2 to 8 colours",
                Some("write it like [\"red\", \"blue\", \"orange\"]".into()),
            );
        }
        let read: Vec<_> = items.iter().map(read).collect();
        file.setup.chosen_colors = read.into_iter().collect::<Option<_>>().unwrap_or_default();
    }

    fn schema(&self) -> Json {
        let names = Color::ALL.map(Color::name);
        let spellings =
            names.map(|name| format!("{}|{}", in_any_case(name), in_any_case(&name[..1])));
        let pattern = format!(r"^\s*({})\s*$", spellings.join("|"));
        let color =
            json!({ "anyOf": [{ "enum": names }, { "type": "string", "pattern": pattern }] });
        json!({ "anyOf": [COUNT.schema(), { "type": "array", "items": color, "minItems": 2, "maxItems": 8 }] })
    }

    fn print(&self, file: &mut LevelFile) -> Option<Toml> {
        match &file.setup.chosen_colors[..] {
            [] => file.setup.colors.map(|count| COUNT.print(&count)),
            chosen => Some(Toml::Value(
                chosen.iter().map(|color| color.name()).collect(),
            )),
        }
    }
}
