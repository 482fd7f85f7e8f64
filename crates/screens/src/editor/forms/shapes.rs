//! The widgets for each shape of value.

use std::ops::RangeInclusive;

use gridfall_content::{KeyInfo, ValueShape, title};
use gridfall_draft::toml_edit::InlineTable;
use gridfall_draft::{KeyPath, Value};
use gridfall_sdl::Rect;
use gridfall_ui::{Button, Cut, Entry, NumberField, ROW, TextField, Use};

use super::form::{Form, Offered, Row};
use super::values::put;

const LONG_TEXT: f32 = 70.0;

impl Form<'_, '_> {
    /// Draws the widgets that suit `key`.
    pub(super) fn value(&mut self, row: &Row, key: &KeyInfo) {
        match &key.shape {
            ValueShape::Text => self.text(row),
            ValueShape::Flag => self.flag(row, key.default == "`true`"),
            ValueShape::Whole(range) => {
                let start = self.ui.lang.find(&format!("forms.start.{}", key.name));
                let start = start.and_then(|number| number.parse().ok()).unwrap_or(1);
                let rect = self.beside_label(row);
                self.whole(rect, row, range.clone(), Some(start));
            }
            ValueShape::Number(range) => self.number(row, range),
            ValueShape::Choice(words) => self.choice(row, words),
            ValueShape::Move => self.picked_move(row),
            ValueShape::List(item) if **item == ValueShape::Cell => self.picked_cells(row),
            ValueShape::Token => self.token(row),
            ValueShape::Tokens => self.queue(row),
            ValueShape::Weights => self.weights(row),
            ValueShape::Tables(keys) => self.tables(key.name, keys),
            ValueShape::Cell | ValueShape::List(_) | ValueShape::Other => {
                let rect = self.beside_label(row);
                self.toml(rect, row);
            }
        }
    }

    pub(super) fn text(&mut self, row: &Row) {
        let rect = if row.is_long {
            let label = self.column.cut_top(22.0);
            self.label(row, label);
            self.line(LONG_TEXT)
        } else {
            self.beside_label(row)
        };
        self.field(rect, row, |text| text.into());
    }

    /// A field for any value, written as TOML. What is not TOML is taken as a text.
    pub(super) fn toml(&mut self, rect: Rect, row: &Row) {
        let written = self
            .draft()
            .get(&row.path)
            .map(|value| match value.as_str() {
                Some(text) if !text.is_empty() && text.parse::<Value>().is_err() => text.to_owned(),
                _ => value.to_string(),
            });
        self.field_with(rect, row, &written.unwrap_or_default(), |text| {
            text.parse().unwrap_or_else(|_| text.into())
        });
    }

    /// A field whose text `read` turns into the key's value. An empty one leaves the key out.
    pub(super) fn field(&mut self, rect: Rect, row: &Row, read: fn(&str) -> Value) {
        self.field_with(rect, row, &self.written(&row.path), read);
    }

    fn field_with(&mut self, rect: Rect, row: &Row, text: &str, read: fn(&str) -> Value) {
        let path = row.path.clone();
        let part = self.on(&row.path, "text", move |action, draft| {
            let text = action.text().map(str::trim).filter(|text| !text.is_empty());
            put(draft, &path, text.map(read));
        });
        let field = TextField::new(part, &row.name, text)
            .hint(&row.hint)
            .faulty(self.is_faulty(&row.path));
        self.ui
            .text_field(rect, if row.is_long { field.wrapped() } else { field });
    }

    /// A field that adds the name typed in it to `table`, with the text `first`.
    pub(super) fn new_name(&mut self, table: &KeyPath, label: &str, first: &'static str) {
        let grown = table.clone();
        let part = self.on(table, "new", move |action, draft| {
            let name = action.text().map(str::trim).filter(|name| !name.is_empty());
            if let Some(path) = name
                .map(|name| grown.key(name))
                .filter(|it| draft.get(it).is_none())
            {
                draft.set(path, first);
            }
        });
        let (rect, hint) = (self.line(ROW), format!("{label}_hint"));
        self.ui
            .text_field(rect, TextField::new(part, label, "").hint(&hint));
    }

    /// A box that writes its key only while that differs from `default`.
    pub(super) fn flag(&mut self, row: &Row, default: bool) {
        let on = self
            .draft()
            .get(&row.path)
            .and_then(|value| value.as_bool())
            .unwrap_or(default);
        let path = row.path.clone();
        let part = self.on(&row.path, "flag", move |_, draft| {
            put(draft, &path, (on == default).then_some(!on))
        });
        let rect = self.column.cut_top(ROW - 2.0);
        self.ui.check_box(rect, &row.label, part, on);
        self.ui.tip(rect, &row.about);
    }

    /// A number field. With a `start` for its first step, the key can be left out.
    pub(super) fn whole(
        &mut self,
        mut rect: Rect,
        row: &Row,
        range: RangeInclusive<i64>,
        start: Option<i64>,
    ) {
        if start.is_some() {
            self.clear_button(&mut rect, row);
        }
        let written = self.draft().get(&row.path);
        if written.as_ref().is_some_and(|value| !value.is_integer()) {
            return self.toml(rect, row);
        }
        let path = row.path.clone();
        let part = self.on(&row.path, "number", move |action, draft| {
            if let Use::Number(number) = action.how {
                put(draft, &path, number);
            }
        });
        let field = NumberField::new(
            part,
            &row.name,
            written.and_then(|it| it.as_integer()),
            range,
        );
        let field = field.hint(&row.hint).faulty(self.is_faulty(&row.path));
        self.ui
            .number_field(rect, start.into_iter().fold(field, NumberField::optional));
    }

    /// A number with a fraction, typed or taken from a list of round ones.
    fn number(&mut self, row: &Row, range: &RangeInclusive<f64>) {
        let mut rect = self.beside_label(row);
        self.clear_button(&mut rect, row);
        self.suggest(&mut rect, row, |_| {
            let round = [
                0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 7.5, 10.0,
            ];
            let offer = |number: f64| {
                let path = row.path.clone();
                Offered::new(Entry::new(number.to_string()), move |draft| {
                    draft.set(&path, number)
                })
            };
            round
                .into_iter()
                .filter(|it| range.contains(it))
                .map(offer)
                .collect()
        });
        self.toml(rect, row);
    }

    fn choice(&mut self, row: &Row, words: &[String]) {
        let written = self.written(&row.path);
        let offer = |word: &String| {
            Offered::text(Entry::new(title(word)), &row.path, word)
                .chosen_if(word.eq_ignore_ascii_case(written.trim()))
        };
        let default = Offered::nothing("forms.default", &row.path).chosen_if(written.is_empty());
        let offered = [default]
            .into_iter()
            .chain(words.iter().map(offer))
            .collect();
        let rect = self.beside_label(row);
        self.drop_down(rect, row, offered);
    }

    /// A card for each table of the list `name`, and a button that adds one.
    fn tables(&mut self, name: &str, keys: &[KeyInfo]) {
        let (list, lang) = (KeyPath::from(name), self.ui.lang);
        let text = |part: &str| lang.find(&format!("forms.{name}.{part}"));
        let count = self.draft().count(&list);
        if let Some(note) = text("note").filter(|_| count == 0) {
            self.note(note);
        }
        for index in 0..count {
            let card = format!(
                "{} {}",
                text("entry").map_or_else(|| title(name), Into::into),
                index + 1
            );
            self.card(&list, index, card.clone(), |form, head| {
                form.ui.text(&card, head, form.ui.font(15.0).bold());
                let table = list.at(index);
                for key in keys {
                    if form.is_of_use(&table, key.name) {
                        let row = form.row_of(&table, key);
                        form.value(&row, key);
                        form.faults(&row.path);
                    }
                }
            });
        }
        let grown = list.clone();
        let part = self.on(&list, "add", move |_, draft| {
            draft.push(&grown, InlineTable::new())
        });
        let rect = self.line(ROW);
        self.ui.small_button(
            rect,
            Button::new(part, "plus", text("add").unwrap_or("forms.add")),
        );
    }
}
