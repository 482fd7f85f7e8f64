//! The goals, each with the keys that its kind declares.

use gridfall_content::{limits, title};
use gridfall_core::{Color, Kind, Layer};
use gridfall_draft::toml_edit::InlineTable;
use gridfall_draft::{Draft, GoalKey, KeyPath, Value};
use gridfall_ui::{Entry, ROW};

use super::form::{Form, Offered, Row};
use super::pieces::{piece_sprites, require_pieces};

impl Form<'_, '_> {
    pub(super) fn goals(&mut self) {
        let list = KeyPath::from("goals");
        let count = self.draft().count(&list);
        if count == 0 {
            self.note("forms.goals.note");
        }
        for index in 0..count {
            let name = self
                .ui
                .lang
                .fill("forms.goals.entry", &[("number", &(index + 1))]);
            self.card(&list, index, name, |form, head| {
                let goal = list.at(index);
                let row = form.row_named(goal.key("kind"), "kind");
                let kinds = form.kinds(&goal);
                form.drop_down(head, &row, kinds);
                form.faults(&row.path);
                form.goal_keys(&goal);
            });
        }
        if count < limits::GOALS {
            let rect = self.line(ROW);
            self.add_menu(rect, &list, "forms.goals.add", |form| {
                form.kinds(&list.at(count))
            });
        }
    }

    /// Each kind that `goal` can be. Choosing one keeps the keys that it also has, and fills in
    /// those that it needs. A count that it can do without goes, so that it asks for all.
    fn kinds(&self, goal: &KeyPath) -> Vec<Offered> {
        let written = self.written(&goal.key("kind")).trim().to_lowercase();
        let kinds = &self.work.checked.offer.goal_kinds;
        let offer = |(kind, keys): &(String, Vec<GoalKey>)| {
            let needed = keys.iter().filter(|key| !key.optional);
            let needed: Vec<_> = needed
                .map(|key| (key.name.clone(), self.first_value(key)))
                .collect();
            let owner = self.mod_to_add(|declares| declares.goals.contains(kind));
            let entry = Entry::new(title(kind)).note(owner.clone().unwrap_or_default());
            let (goal, kind, keys, is_chosen) =
                (goal.clone(), kind.clone(), keys.clone(), *kind == written);
            let choose = move |draft: &mut Draft| {
                if draft.get(&goal).is_none() {
                    draft.push("goals", InlineTable::from_iter([("kind", &*kind)]));
                }
                draft.set(goal.key("kind"), &*kind);
                let is_kept = |name: &str| {
                    keys.iter()
                        .filter(|key| is_chosen || !(key.optional && key.of == "count"))
                        .map(|key| &*key.name)
                        .chain(["kind"])
                        .any(|it| it.eq_ignore_ascii_case(name))
                };
                for name in draft.keys(&goal).into_iter().filter(|name| !is_kept(name)) {
                    draft.remove(goal.key(name));
                }
                for (name, value) in &needed {
                    if alternatives(&keys, name).all(|key| draft.get(goal.key(&key.name)).is_none())
                    {
                        draft.set(goal.key(name), value);
                    }
                }
                owner.iter().for_each(|owner| draft.require_mod(owner));
            };
            Offered::new(entry, choose).chosen_if(is_chosen)
        };
        let mut offered: Vec<_> = kinds.iter().map(offer).collect();
        if !written.is_empty() && kinds.iter().all(|(kind, _)| *kind != written) {
            offered.push(Offered::new(Entry::new(written), |_| {}).chosen_if(true));
        }
        offered
    }

    /// What a key starts with: a colour or a thing is the first that no goal names yet.
    fn first_value(&self, key: &GoalKey) -> Value {
        let goals = &self.draft().setup().goals;
        let is_free = |name: &String| {
            let named = gridfall_core::Value::Text(name.clone());
            goals
                .iter()
                .all(|goal| goal.keys.get(&key.name) != Some(&named))
        };
        let names: Vec<_> = self
            .things(key.of)
            .into_iter()
            .map(|(name, _)| name)
            .collect();
        match key.of {
            "count" => 20.into(),
            "number" => 0.into(),
            _ => names
                .iter()
                .find(|it| is_free(it))
                .or(names.first())
                .map_or("", |it| it)
                .into(),
        }
    }

    fn goal_keys(&mut self, goal: &KeyPath) {
        let kind = self.written(&goal.key("kind")).trim().to_lowercase();
        let kinds = self.work.checked.offer.goal_kinds.iter();
        let keys = kinds
            .filter(|(name, _)| *name == kind)
            .flat_map(|(_, keys)| keys);
        let keys: Vec<_> = keys.cloned().collect();
        let is_listed = |key: &GoalKey| matches!(key.of, "color" | "piece" | "layer" | "thing");
        for key in &keys {
            let mut row = self.row_named(goal.key(&key.name), &key.name);
            if key.optional {
                row.hint = if key.of == "count" {
                    "forms.goals.all"
                } else {
                    "forms.default"
                }
                .into();
            }
            // A key that takes another's place shares that one's drop-down.
            let replaced = keys
                .iter()
                .find(|other| key.instead_of.as_ref() == Some(&other.name));
            match key.of {
                _ if is_listed(key) && replaced.is_some_and(is_listed) => {}
                _ if is_listed(key) => {
                    let shared = alternatives(&keys, &key.name).filter(|it| is_listed(it));
                    self.thing(goal, row.clone(), shared.collect());
                }
                "count" | "number" => {
                    let (least, start) = if key.of == "count" {
                        (1, 10)
                    } else {
                        (i64::MIN, 0)
                    };
                    let rect = self.beside_label(&row);
                    self.whole(rect, &row, least..=i64::MAX, key.optional.then_some(start));
                }
                _ => self.text(&row),
            }
            self.faults(&row.path);
        }
        let declared = || keys.iter().map(|key| &*key.name).chain(["kind"]);
        for name in self.draft().keys(goal) {
            if !declared().any(|it| it.eq_ignore_ascii_case(&name)) {
                let row = self.row_labelled(goal.key(&name), name);
                let mut rect = self.beside_label(&row);
                self.clear_button(&mut rect, &row);
                self.toml(rect, &row);
                self.faults(&row.path);
            }
        }
    }

    /// One drop-down for all that `keys` can name. Only one of those keys is ever written.
    fn thing(&mut self, goal: &KeyPath, mut row: Row, keys: Vec<&GoalKey>) {
        let paths: Vec<_> = keys.iter().map(|key| goal.key(&key.name)).collect();
        let choose = |chosen: Option<(KeyPath, String)>| {
            let paths = paths.clone();
            move |draft: &mut Draft| {
                if let Some((path, name)) = &chosen {
                    draft.set(path, &**name);
                    require_pieces(draft, name);
                }
                let others = paths
                    .iter()
                    .filter(|it| chosen.as_ref().is_none_or(|(path, _)| path != *it));
                others.for_each(|other| draft.remove(other));
            }
        };
        let written = paths.iter().find(|path| self.draft().get(*path).is_some());
        let mut offered = Vec::new();
        if keys.iter().all(|key| key.optional) {
            offered.push(
                Offered::new(Entry::new("forms.goals.any"), choose(None))
                    .chosen_if(written.is_none()),
            );
        }
        let mut is_known = false;
        for (key, path) in keys.iter().zip(&paths) {
            let text = self.written(path).trim().to_lowercase();
            let text = Color::parse(&text).map_or(&*text, |color| color.name());
            for (name, sprites) in self.things(key.of) {
                let entry = sprites
                    .into_iter()
                    .fold(Entry::new(title(&name)), Entry::sprite);
                let is_chosen = name == text;
                is_known |= is_chosen;
                offered.push(
                    Offered::new(entry, choose(Some((path.clone(), name)))).chosen_if(is_chosen),
                );
            }
        }
        if let Some(path) = written.filter(|_| !is_known) {
            offered.push(Offered::new(Entry::new(self.written(path)), |_| {}).chosen_if(true));
        }
        if keys.len() > 1 {
            row = self.row_named(written.unwrap_or(&row.path).clone(), "thing");
        }
        let rect = self.beside_label(&row);
        self.drop_down(rect, &row, offered);
    }

    /// The names that a key of the type `of` can hold, each with its sprites.
    fn things(&self, of: &str) -> Vec<(String, Vec<String>)> {
        let catalog = &self.work.checked.offer.catalog;
        let mut things = Vec::new();
        if matches!(of, "color" | "thing") {
            let own = self.level_colors();
            let others = Color::ALL.into_iter().filter(|color| !own.contains(color));
            let gem = |color: Color| {
                (
                    color.name().to_owned(),
                    vec![format!("gem-{}", color.name())],
                )
            };
            things.extend(own.iter().copied().chain(others).map(gem));
        }
        if matches!(of, "piece" | "thing") {
            let pieces = catalog.pieces().filter(|(kind, _)| *kind != Kind::TILE);
            things.extend(pieces.map(|(kind, of)| {
                (
                    of.name.clone(),
                    piece_sprites(catalog, catalog.new_piece(kind, None)),
                )
            }));
        }
        if matches!(of, "layer" | "thing") {
            things.extend(catalog.layers().map(|(kind, of)| {
                (
                    of.name.clone(),
                    catalog.layer_sprites(Layer { kind, hp: of.hp }),
                )
            }));
        }
        things
    }
}

/// The key `name`, and those that can take its place.
fn alternatives<'k>(keys: &'k [GoalKey], name: &'k str) -> impl Iterator<Item = &'k GoalKey> {
    let own = keys.iter().filter(move |key| key.name == name);
    own.chain(
        keys.iter()
            .filter(move |key| key.instead_of.as_deref() == Some(name)),
    )
}
