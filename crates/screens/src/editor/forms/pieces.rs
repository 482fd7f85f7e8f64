//! The values that are made of pieces: one piece, a queue of them, and a table of their weights.

use gridfall_content::title;
use gridfall_core::{Catalog, Color, Kind, Piece};
use gridfall_draft::{Draft, KeyPath};
use gridfall_sdl::{Paint, Rect};
use gridfall_ui::{Button, Cut, Entry, ROW, Ui};

use super::form::{Form, Offered, Row};
use super::values::{plain, put};

const MOST_WEIGHT: i64 = 1_000_000;
/// As many as a level may have.
const MOST_PIECES: usize = 256;

impl Form<'_, '_> {
    pub(super) fn token(&mut self, row: &Row) {
        let mut rect = self.beside_label(row);
        self.suggest(&mut rect, row, |form| {
            let path = row.path.clone();
            let pieces = form.offer_pieces(move |draft, token| draft.set(&path, token));
            [Offered::nothing("forms.none", &row.path)]
                .into_iter()
                .chain(pieces)
                .collect()
        });
        let sprites = self.token_sprites(&self.written(&row.path));
        if !sprites.is_empty() {
            draw_sprites(self.ui, rect.cut_left(ROW + 2.0), &sprites);
        }
        self.field(rect, row, |text| text.into());
    }

    /// The pieces in order. A click takes one out.
    pub(super) fn queue(&mut self, row: &Row) {
        let texts: Vec<_> = self.entries(&row.path).iter().map(plain).collect();
        let words = texts.iter().flat_map(|text| text.split_whitespace());
        let words: Vec<_> = words.map(str::to_owned).collect();
        let rect = self.beside_label(row);
        self.add_menu(rect, &row.path, "forms.spawns.add_to_queue", |form| {
            let (path, words) = (row.path.clone(), words.clone());
            form.offer_pieces(move |draft, token| {
                write_queue(draft, &path, &[&words[..], &[token.into()]].concat())
            })
        });
        let across = ((self.column.w / (ROW + 3.0)) as usize).max(1);
        for (line, some) in words
            .chunks(across)
            .take(MOST_PIECES / across + 1)
            .enumerate()
        {
            let places = self.line(ROW).grid(across, 1, 3.0);
            for ((index, word), rect) in (line * across..).zip(some).zip(places) {
                let (path, mut rest) = (row.path.clone(), words.clone());
                rest.remove(index);
                let part = self.on(&row.path.at(index), "remove", move |_, draft| {
                    write_queue(draft, &path, &rest)
                });
                let name = self.ui.lang.fill(
                    "forms.spawns.queued",
                    &[("number", &(index + 1)), ("piece", word)],
                );
                let sprites = self.token_sprites(word);
                self.ui.flat_button(
                    rect,
                    Button::new(part, "", name),
                    |ui, rect, ink| match sprites.is_empty() {
                        true => {
                            _ = ui.text(
                                word,
                                rect.pad(2.0, 0.0),
                                ui.font_in(15.0, ink).bold().centered(),
                            )
                        }
                        false => draw_sprites(ui, rect, &sprites),
                    },
                );
            }
        }
    }

    pub(super) fn weights(&mut self, row: &Row) {
        let tokens = self.draft().keys(&row.path);
        let rect = self.beside_label(row);
        self.add_menu(rect, &row.path, "forms.spawns.add_weight", |form| {
            let path = row.path.clone();
            form.offer_pieces(move |draft, token| {
                if draft.get(path.key(token)).is_none() {
                    draft.set(path.key(token), 1);
                }
            })
        });
        let weight = |token: &String| {
            self.draft()
                .get(row.path.key(token))
                .and_then(|it| it.as_integer())
        };
        let weights: Vec<_> = tokens
            .iter()
            .map(|token| weight(token).unwrap_or(0).max(0) as f64)
            .collect();
        let total = weights.iter().sum::<f64>().max(1.0);
        for (token, weight) in tokens.iter().zip(weights).take(MOST_PIECES) {
            let own = self.row_labelled(row.path.key(token), token.clone());
            let mut line = self.line(ROW);
            let mut label = line.cut_left(132.0);
            let sprites = self.token_sprites(token);
            draw_sprites(self.ui, label.cut_left(ROW), &sprites);
            let share = self.ui.lang.fill(
                "number.percent",
                &[("number", &(100.0 * weight / total).round())],
            );
            self.ui
                .text(&share, label.cut_right(38.0), self.ui.caption(13.0));
            self.label(&own, label);
            self.whole(line, &own, 0..=MOST_WEIGHT, Some(1));
            self.faults(&own.path);
        }
    }

    /// Each piece that can fall in: those of no colour or a random one, and then each in every
    /// colour of the level.
    fn offer_pieces(&self, choose: impl Fn(&mut Draft, &str) + Clone + 'static) -> Vec<Offered> {
        let catalog = &self.work.checked.offer.catalog;
        let kinds = || {
            catalog
                .pieces()
                .filter(|(kind, of)| *kind != Kind::TILE && !of.is_big())
        };
        let colors = self.level_colors();
        let in_colors = |kind| {
            colors
                .iter()
                .map(move |&color| catalog.new_piece(kind, Some(color)))
        };
        let plain = kinds().map(|(kind, _)| catalog.new_piece(kind, None));
        let colored = kinds()
            .filter(|(_, of)| of.colored)
            .flat_map(|(kind, _)| in_colors(kind));
        let mut pieces: Vec<_> = plain.chain(colored).collect();
        pieces.sort_by_key(|piece| piece.kind != Kind::GEM);
        let offer = |piece: Piece| {
            let (token, choose) = (catalog.piece_token(piece), choose.clone());
            let name = &catalog.piece(piece.kind).name;
            let name = piece
                .color
                .map_or(name.clone(), |color| format!("{} {name}", color.name()));
            let entry = Entry::new(title(&name)).note(&token);
            Offered::new(
                piece_sprites(catalog, piece)
                    .into_iter()
                    .fold(entry, Entry::sprite),
                move |draft| {
                    choose(draft, &token);
                    require_pieces(draft, &token);
                },
            )
        };
        pieces.into_iter().map(offer).collect()
    }

    fn token_sprites(&self, token: &str) -> Vec<String> {
        let catalog = &self.work.checked.offer.catalog;
        let mut sprites = catalog
            .parse_piece(token)
            .map_or(Vec::new(), |piece| piece_sprites(catalog, piece));
        sprites.retain(|sprite| self.ui.has_sprite(sprite));
        sprites
    }
}

/// The sprites of `piece`, bottom first. One whose colour is left to chance is white.
pub(super) fn piece_sprites(catalog: &Catalog, piece: Piece) -> Vec<String> {
    catalog.sprites(Piece {
        color: piece.color.or(Some(Color::White)),
        value: piece.value.max(1),
        ..piece
    })
}

/// Sees to it that the level runs the mods that declare what is in `token`.
pub(super) fn require_pieces(draft: &mut Draft, token: &str) {
    for name in token.split([':', '+']) {
        if let Some(owner) = draft.offer().owner(name).map(|it| it.name.clone()) {
            draft.require_mod(&owner);
        }
    }
}

fn write_queue(draft: &mut Draft, path: &KeyPath, words: &[String]) {
    put(draft, path, (!words.is_empty()).then(|| words.join(" ")));
}

fn draw_sprites(ui: &mut Ui, rect: Rect, sprites: &[String]) {
    for sprite in sprites {
        ui.sprite_at(sprite, rect.center(), 24.0, Paint::PLAIN);
    }
}
