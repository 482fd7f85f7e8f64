//! The mods, the parameters that they read, and the boosters.

use std::collections::BTreeSet;

use gridfall_content::{Declarations, Parameter, title};
use gridfall_draft::{Draft, KeyPath, Value};
use gridfall_ui::{Cut, Entry, NumberField, ROW, Use};

use super::form::{Form, Offered, Row};
use super::values::{entries, plain, put};

const MOST_USES: i64 = 1_000_000;

impl Form<'_, '_> {
    /// The add-on that the level must take up for what `declares` looks for, if it must.
    pub(super) fn mod_to_add(&self, declares: impl Fn(&Declarations) -> bool) -> Option<String> {
        let checked = &self.work.checked;
        let owners = || {
            checked
                .offer
                .add_ons
                .iter()
                .filter(|it| declares(&it.declares))
        };
        let is_running =
            owners().any(|owner| checked.level.mods().iter().any(|it| it.name == owner.name));
        let owner = owners().find(|it| it.is_stock).or(owners().next());
        owner.filter(|_| !is_running).map(|it| it.name.clone())
    }

    pub(super) fn mods(&mut self) {
        let (list, mods) = (KeyPath::from("rules"), self.work.checked.level.mods());
        let running: Vec<_> = mods.iter().map(|it| it.name.clone()).collect();
        let is_automatic = self.draft().get(&list).is_none();
        let written = Value::from_iter(&running);
        let part = self.on(&list, "automatic", move |_, draft| {
            put(
                draft,
                &"rules".into(),
                is_automatic.then(|| written.clone()),
            );
        });
        let rect = self.line(ROW - 4.0);
        self.ui
            .check_box(rect, "forms.rules.automatic", part, is_automatic);
        self.ui.tip(rect, "forms.rules.about");

        let names = match is_automatic {
            true => running,
            false => self.entries(&list).iter().map(plain).collect(),
        };
        for (index, name) in names.iter().enumerate() {
            let mut line = self.column.cut_top(ROW + 2.0).pad(0.0, 1.0);
            self.ui.plate(line, 7.0, self.ui.colors.button.fade(0.3));
            if !is_automatic {
                let buttons = line.cut_right(86.0).cut_left(82.0);
                self.as_card(name, |form| form.entry_buttons(buttons, &list, index));
            }
            self.ui.text(name, line.pad(10.0, 0.0), self.ui.font(15.0));
            let found = mods.iter().find(|it| it.name.eq_ignore_ascii_case(name));
            self.ui.tip(
                line,
                found
                    .and_then(|it| it.description.as_deref())
                    .unwrap_or_default(),
            );
            self.faults(&list.at(index));
        }
        self.column.cut_top(4.0);
        let rect = self.line(ROW);
        self.add_menu(rect, &list, "forms.rules.add", |form| {
            let offer = |name: String| {
                let found = form
                    .shared
                    .data
                    .mods(&[&name])
                    .ok()
                    .and_then(|mut mods| mods.pop());
                let about = found.and_then(|it| it.description).unwrap_or_default();
                let (entry, names) = (Entry::new(&name).note(about), names.clone());
                Offered::new(entry, move |draft| {
                    if entries(draft, &"rules".into()).is_empty() {
                        draft.set("rules", Value::from_iter(&names));
                    }
                    draft.push("rules", &*name);
                })
            };
            let games = form.mods_of_other_games();
            let mut all = form.shared.data.mod_names();
            all.sort_by_key(|name| games.contains(name));
            let all = all.into_iter();
            all.filter(|name| !names.iter().any(|it| it.eq_ignore_ascii_case(name)))
                .map(offer)
                .collect()
        });
    }

    /// The mods that are the rules of another mode than the level's. They are seldom wanted.
    fn mods_of_other_games(&self) -> Vec<String> {
        let (data, groups) = (&self.shared.data, &self.shared.library.groups);
        let packs = groups.iter().flat_map(|group| &group.packs);
        let modes: BTreeSet<_> = (packs.flat_map(|pack| &pack.levels))
            .map(|level| &*level.mode)
            .filter(|mode| *mode != self.draft().setup().mode)
            .collect();
        let own = |mode| Some(data.mods_of_mode(mode).pop()?.name);
        modes.into_iter().filter_map(own).collect()
    }

    /// A row for each parameter that a mod reads or the level writes, and a field to name another.
    pub(super) fn parameters(&mut self) {
        let table = KeyPath::from("params");
        let mut all: Vec<Parameter> = Vec::new();
        let read = self
            .work
            .checked
            .level
            .mods()
            .iter()
            .flat_map(|it| it.parameters());
        let written = self.draft().keys(&table).into_iter();
        let written = written.map(|name| Parameter {
            name,
            default: None,
            meaning: String::new(),
        });
        for parameter in read.chain(written) {
            if all.iter().all(|it| it.name != parameter.name) {
                all.push(parameter);
            }
        }
        if all.is_empty() {
            self.note("forms.params.note");
        }
        for Parameter {
            name,
            default,
            meaning,
        } in all
        {
            let default: Option<Value> = default.and_then(|text| text.parse().ok());
            let row = Row {
                about: if meaning.is_empty() {
                    name.clone()
                } else {
                    format!("{name}: {meaning}")
                },
                hint: default.as_ref().map(plain).unwrap_or_default(),
                ..self.row_labelled(table.key(&name), title(&name))
            };
            match (self.draft().get(&row.path).or(default.clone()), default) {
                (Some(Value::Boolean(_)), Some(Value::Boolean(default))) => {
                    self.flag(&row, *default.value())
                }
                (Some(Value::Integer(number)), _) => {
                    let rect = self.beside_label(&row);
                    self.whole(rect, &row, i64::MIN..=i64::MAX, Some(*number.value()));
                }
                _ => {
                    let mut rect = self.beside_label(&row);
                    self.clear_button(&mut rect, &row);
                    self.toml(rect, &row);
                }
            }
            self.faults(&row.path);
        }
        self.new_name(&table, "forms.params.new", "");
    }

    /// A number for each booster on offer. The first change to those of the pack writes them all.
    pub(super) fn boosters(&mut self) {
        let (table, checked) = (KeyPath::from("boosters"), &self.work.checked);
        let is_inherited = self.draft().get(&table).is_none();
        let uses = if is_inherited {
            &checked.level.setup
        } else {
            self.draft().setup()
        }
        .boosters
        .clone();
        let actions = checked
            .offer
            .catalog
            .actions
            .iter()
            .filter(|action| action.booster);
        let mut names: Vec<String> = actions.map(|action| action.name.to_string()).collect();
        let unknown: Vec<_> = uses
            .keys()
            .filter(|name| !names.contains(name))
            .cloned()
            .collect();
        names.extend(unknown);
        if names.is_empty() {
            self.note("forms.boosters.none");
        } else if is_inherited && !uses.is_empty() {
            self.note("forms.boosters.inherited");
        }
        let owner = |name: &String| self.mod_to_add(|declares| declares.boosters.contains(name));
        let owners: Vec<_> = names.iter().map(owner).collect();
        for (name, owner) in names.iter().zip(owners) {
            let row = self.row_labelled(table.key(name), title(name));
            let mut rect = self.beside_label(&row);
            self.clear_button(&mut rect, &row);
            let (path, inherited) = (row.path.clone(), is_inherited.then(|| uses.clone()));
            let answer = move |number: Option<i64>, draft: &mut Draft| {
                for (name, &uses) in inherited.iter().flatten() {
                    draft.set(KeyPath::from("boosters").key(name), i64::from(uses));
                }
                // With no key at all, the level would have the pack's again.
                let had_inherited = inherited.as_ref().is_some_and(|it| !it.is_empty());
                put(draft, &path, number.or(had_inherited.then_some(0)));
                owner
                    .iter()
                    .filter(|_| number.is_some())
                    .for_each(|owner| draft.require_mod(owner));
            };
            let part = self.on(&row.path, "number", move |action, draft| {
                if let Use::Number(number) = action.how {
                    answer(number, draft);
                }
            });
            let field = NumberField::new(
                part,
                &row.name,
                uses.get(name).map(|&it| it.into()),
                0..=MOST_USES,
            );
            self.ui.number_field(
                rect,
                field
                    .optional(1)
                    .hint("forms.none")
                    .faulty(self.is_faulty(&row.path)),
            );
            self.faults(&row.path);
        }
    }
}
