//! The keys whose choices come from the data: the mode, the seed, the colours, the stars and files.

use std::collections::BTreeSet;

use gridfall_core::{Color, StarMeasure};
use gridfall_draft::{KeyPath, Value};
use gridfall_sdl::{Paint, Panel, Rgba, vec2};
use gridfall_ui::{Button, Cut, Entry, ROW};

use super::form::{Form, Offered, Row};

impl Form<'_, '_> {
    pub(super) fn mode(&mut self, row: &Row) {
        let mut rect = self.beside_label(row);
        self.suggest(&mut rect, row, |form| {
            let packs = form
                .shared
                .library
                .groups
                .iter()
                .flat_map(|group| &group.packs);
            let in_use = packs
                .flat_map(|pack| &pack.levels)
                .map(|level| &*level.mode);
            let declared = form
                .work
                .checked
                .offer
                .catalog
                .modes
                .iter()
                .map(|mode| &*mode.name);
            let native: Vec<_> = form.shared.data.mechanics().names().collect();
            let others: BTreeSet<_> = in_use
                .chain(declared)
                .filter(|it| !native.contains(it))
                .collect();
            let offer = |mode: &str| {
                let game = form
                    .ui
                    .lang
                    .find(&format!("game.{mode}.name"))
                    .unwrap_or_default();
                Offered::text(Entry::new(mode).note(game), &row.path, mode)
            };
            native.iter().copied().chain(others).map(offer).collect()
        });
        let hint = self.draft().setup().mode.clone();
        self.field(
            rect,
            &Row {
                hint,
                ..row.clone()
            },
            |text| text.into(),
        );
    }

    pub(super) fn file(&mut self, row: &Row, key: &str) {
        let mut rect = self.beside_label(row);
        self.suggest(&mut rect, row, |form| {
            let files = form.work.checked.level.files_for(key);
            let offered = files
                .iter()
                .map(|name| Offered::text(Entry::new(name), &row.path, name));
            [Offered::nothing("forms.none", &row.path)]
                .into_iter()
                .chain(offered)
                .collect()
        });
        self.field(rect, row, |text| text.into());
    }

    pub(super) fn seed(&mut self, row: &Row) {
        let (written, path) = (self.written(&row.path), row.path.clone());
        let is_daily = written.eq_ignore_ascii_case("daily");
        let is_fixed = !written.is_empty() && !is_daily;
        let fix = move |draft: &mut gridfall_draft::Draft| {
            if !is_fixed {
                draft.set(&path, 1);
            }
        };
        let offered = vec![
            Offered::nothing("forms.seed.fresh", &row.path).chosen_if(written.is_empty()),
            Offered::text(Entry::new("forms.seed.daily"), &row.path, "daily").chosen_if(is_daily),
            Offered::new(Entry::new("forms.seed.fixed"), fix).chosen_if(is_fixed),
        ];
        let rect = self.beside_label(row);
        self.drop_down(rect, row, offered);
        if is_fixed {
            let number = self.row_named(row.path.clone(), "seed_number");
            let rect = self.beside_label(&number);
            self.whole(rect, &number, 0..=i64::MAX, None);
        }
    }

    /// The colours that the level plays with.
    pub(super) fn level_colors(&self) -> Vec<Color> {
        let setup = self.draft().setup();
        let by_default = || {
            self.work
                .checked
                .game
                .as_ref()
                .map_or(5, |game| game.colors().count())
        };
        let count = setup.colors.map_or_else(by_default, |count| count as usize);
        match &setup.chosen_colors[..] {
            [] => Color::ALL.into_iter().take(count).collect(),
            chosen => chosen.to_vec(),
        }
    }

    /// A gem for each colour, which a click takes in or out. The first few are written as a number.
    pub(super) fn colors(&mut self) {
        let (path, chosen) = (KeyPath::from("colors"), self.level_colors());
        let width = self.column.w / 8.0;
        for (color, rect) in Color::ALL.into_iter().zip(self.line(width).grid(8, 1, 3.0)) {
            let is_on = chosen.contains(&color);
            let mut next = chosen.clone();
            next.retain(|&other| other != color);
            next.extend((!is_on).then_some(color));
            let part = self.on(&path, color.name(), move |_, draft| match next.len() {
                0 | 1 => {}
                count
                    if Color::ALL[..count.min(8)]
                        .iter()
                        .all(|it| next.contains(it)) =>
                {
                    draft.set("colors", count as i64)
                }
                _ => draft.set("colors", next.iter().map(|it| it.name()).collect::<Value>()),
            });
            let (lang, key) = (self.ui.lang, format!("editor.brush.{}", color.name()));
            let button = Button::new(
                part,
                "",
                lang.fill("forms.color", &[("name", &lang.get(&key))]),
            );
            self.ui.flat_button(rect, button, |ui, rect, _| {
                let ground = match is_on {
                    true => Panel::new(Rgba::CLEAR, ui.px(7.0)).edge(ui.px(2.0), ui.colors.accent),
                    false => Panel::new(Rgba::BLACK.fade(0.6), ui.px(7.0)),
                };
                ui.panel(rect, ground);
                let paint = Paint::PLAIN.alpha(if is_on { 1.0 } else { 0.3 });
                ui.sprite_at(
                    &format!("gem-{}", color.name()),
                    rect.center(),
                    rect.w - 8.0,
                    paint,
                );
            });
        }
    }

    /// Each short name, with the token that it stands for.
    pub(super) fn legend(&mut self) {
        let table = KeyPath::from("legend");
        for name in self.draft().keys(&table) {
            let row = self.row_labelled(table.key(&name), name);
            let mut rect = self.beside_label(&row);
            self.clear_button(&mut rect, &row);
            self.field(rect, &row, |text| text.into());
            self.faults(&row.path);
        }
        self.new_name(&table, "forms.legend.new", "?");
    }

    pub(super) fn stars(&mut self, row: &Row) {
        let written = self.entries(&row.path);
        let Some(stars) = written
            .iter()
            .map(Value::as_integer)
            .collect::<Option<Vec<_>>>()
            .filter(|it| it.len() <= 3)
        else {
            let rect = self.beside_label(row);
            return self.toml(rect, row);
        };
        let measure = self.work.checked.offer.catalog.hud.star_measure();
        let (note, start) = match (measure, stars.last()) {
            (StarMeasure::Moves, last) => ("forms.stars.moves", last.map_or(60, |it| it - it / 4)),
            (StarMeasure::Score, last) => (
                "forms.stars.score",
                last.map_or(1000, |it| it.saturating_add(1000)),
            ),
            (_, last) => ("forms.stars.other", last.copied().unwrap_or(1)),
        };
        self.note(if stars.is_empty() {
            "forms.stars.none"
        } else {
            note
        });
        for index in 0..3.min(written.len() + 1) {
            let name = self
                .ui
                .lang
                .fill("forms.stars.name", &[("number", &(index + 1))]);
            let star = Row {
                about: row.about.clone(),
                hint: "forms.none".into(),
                ..self.row_labelled(row.path.at(index), name)
            };
            let rect = self.beside_label(&Row {
                label: String::new(),
                ..star.clone()
            });
            for place in 0..=index {
                let center = vec2(
                    self.column.x + 11.0 + 22.0 * place as f32,
                    rect.y + ROW / 2.0,
                );
                self.ui.sprite_at("star-full", center, 22.0, Paint::PLAIN);
            }
            self.whole(rect, &star, i64::MIN..=i64::MAX, Some(start));
        }
    }
}
