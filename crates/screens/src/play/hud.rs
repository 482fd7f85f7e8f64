//! The card beside or above the board: name, counters, score and goals.

use gridfall_core::{Catalog, Color, GoalInfo, Progress, Status};
use gridfall_sdl::{Align, Paint, Panel, Picture, Rect, Vec2, ease, vec2};

use super::counts::ShownCounts;
use gridfall_session::Session;
use gridfall_ui::{Cut, SHADOW, Ui};
use gridfall_ui::{Lang, clock, shorten};

pub(super) const WIDTH: f32 = 256.0;
const PADDING: f32 = 14.0;
const NAME: f32 = 54.0;
const COUNTERS: f32 = 100.0;
const GOAL: f32 = 66.0;
/// A goal with a longer label than this is given more lines for it.
const LABEL_LETTERS: usize = 27;
/// With more goals than this, each shows only its icon and its count.
const ROOMY_GOALS: usize = 4;
const LOW_MOVES: u32 = 5;
pub(super) const LOW_SECONDS: u64 = 10;

/// A number with its name over it.
struct Counter {
    key: &'static str,
    value: String,
    urgent: bool,
}

pub(super) struct Hud<'a> {
    pub(super) session: &'a Session,
    pub(super) counts: &'a ShownCounts,
    pub(super) picture: Option<&'a Picture>,
    pub(super) best: Option<i64>,
}

impl Hud<'_> {
    /// Its height beside the board, or above it in portrait.
    pub(super) fn height(&self, portrait: bool) -> f32 {
        let goals = self.goals_height(portrait);
        if portrait {
            return 2.0 * PADDING + 44.0 + 120.0 + if goals > 0.0 { goals + 8.0 } else { 0.0 };
        }
        let parts = [
            NAME,
            COUNTERS,
            self.score_height(),
            self.picture_height(),
            goals,
        ];
        parts
            .iter()
            .filter(|&&part| part > 0.0)
            .map(|part| part + 10.0)
            .sum::<f32>()
            + 2.0 * PADDING
            - 10.0
    }

    /// Draws it, and returns where each goal's icon is.
    pub(super) fn draw(&self, ui: &mut Ui, rect: Rect) -> Vec<Vec2> {
        ui.card(rect, 26.0);
        let mut room = rect.inset(PADDING);
        if ui.is_portrait() {
            self.name(ui, room.cut_top(44.0).offset(vec2(0.0, -4.0)));
            let mut row = room.cut_top(120.0);
            room.cut_top(8.0);
            if self.catalog().hud.score {
                self.score(ui, row.cut_right(row.w * 0.55));
            } else if self.picture.is_some() {
                self.picture(ui, row.cut_right(row.w * 0.36));
            }
            self.counters(ui, row.cut_left(row.w - 8.0));
        } else {
            let mut part = |height: f32| {
                room.cut_top(if height > 0.0 { height + 10.0 } else { 0.0 })
                    .cut_top(height)
            };
            self.name(ui, part(NAME));
            self.counters(ui, part(COUNTERS));
            self.score(ui, part(self.score_height()));
            self.picture(ui, part(self.picture_height()));
        }
        self.goals(ui, room)
    }

    fn catalog(&self) -> &Catalog {
        self.session.game().catalog()
    }

    fn score_height(&self) -> f32 {
        match (
            self.catalog().hud.score,
            self.session.game().star_scores().is_empty() && self.best.is_none(),
        ) {
            (false, _) => 0.0,
            (true, true) => 88.0,
            (true, false) => 122.0,
        }
    }

    fn picture_height(&self) -> f32 {
        self.picture.map_or(0.0, |picture| {
            ((WIDTH - 2.0 * PADDING) / picture.aspect()).clamp(40.0, 190.0)
        })
    }

    fn goal_grid(&self, portrait: bool) -> (usize, usize) {
        let count = self.catalog().goals.len();
        let columns = match (portrait, count > ROOMY_GOALS) {
            (true, _) => count.clamp(1, 6),
            (false, true) => 2.max(count.div_ceil(5)),
            (false, false) => 1,
        };
        (columns, count.div_ceil(columns))
    }

    fn goals_height(&self, portrait: bool) -> f32 {
        let (_, rows) = self.goal_grid(portrait);
        let most = if portrait {
            130.0
        } else {
            330.0 - self.picture_height()
        };
        let labels = self
            .catalog()
            .goals
            .iter()
            .map(|goal| goal.label.chars().count());
        let extra_lines = labels
            .max()
            .unwrap_or(0)
            .saturating_sub(LABEL_LETTERS)
            .div_ceil(22);
        let row = GOAL + 17.0 * extra_lines.min(5) as f32;
        (rows as f32 * (row + 6.0) - 6.0).clamp(0.0, most)
    }

    fn name(&self, ui: &mut Ui, mut rect: Rect) {
        if let Some(day) = self.session.day() {
            ui.text(day, rect.cut_bottom(16.0), ui.caption(15.0));
        }
        ui.text(
            &shorten(ui.lang.get(&self.session.level().name), 48),
            rect.pad(4.0, 0.0),
            ui.headline(27.0).wrap(),
        );
    }

    fn counters(&self, ui: &mut Ui, rect: Rect) {
        let (state, needs) = (self.session.state(), &self.catalog().hud);
        // A finale may use up what is left, which is no cause for alarm.
        let is_open = state.status() != Status::Won;
        let counter = |key, value, urgent| Counter { key, value, urgent };
        let stage = needs
            .stage
            .map(|stage| counter("hud.stage", stage.to_string(), false));
        let time = match state.time_left().map(|left| left.div_ceil(1000)) {
            Some(left) => Some(counter(
                "hud.time",
                clock(left),
                left <= LOW_SECONDS && is_open,
            )),
            None => needs
                .clock
                .then(|| counter("hud.time", clock(state.elapsed() / 1000), false)),
        };
        let moves = match self.counts.shown.moves_left {
            Some(left) => Some(counter(
                "hud.moves_left",
                left.to_string(),
                left <= LOW_MOVES.min(self.counts.shown.moves_used) && is_open,
            )),
            None if stage.is_some() || state.time_left().is_some() => None,
            None => Some(counter(
                "hud.moves",
                self.counts.shown.moves_used.to_string(),
                false,
            )),
        };
        let counters: Vec<_> = [stage, moves, time].into_iter().flatten().collect();
        let size = if counters.len() == 1 { 56.0 } else { 38.0 };
        for (cell, counter) in rect.grid(counters.len(), 1, 8.0).zip(counters) {
            let fill = if counter.urgent {
                ui.colors.bad.darken(0.3)
            } else {
                ui.colors.button_hover
            };
            let look = Panel::new(fill, ui.px(20.0))
                .gradient(fill.darken(0.45))
                .gloss(0.2);
            ui.panel(
                cell,
                look.edge(ui.px(2.5), ui.colors.board_edge)
                    .shadow(ui.px(6.0), SHADOW),
            );
            let mut room = cell.pad(8.0, 8.0);
            ui.label(
                counter.key,
                room.cut_top(24.0),
                ui.font(17.0).bold().centered(),
            );
            ui.text(&counter.value, room, ui.headline_in(size, ui.colors.text));
        }
    }

    fn score(&self, ui: &mut Ui, rect: Rect) {
        if !self.catalog().hud.score {
            return;
        }
        ui.well(rect, 18.0);
        let (mut room, score) = (rect.pad(12.0, 6.0), self.counts.score());
        ui.label("hud.score", room.cut_top(24.0), ui.caption(17.0));
        let thresholds = self.session.game().star_scores();
        if !thresholds.is_empty() {
            let bar = room
                .cut_bottom(36.0)
                .middle(room.w - 14.0, 18.0)
                .offset(vec2(-7.0, 0.0));

            ui.meter(bar, star_share(score, thresholds), ui.colors.good);
            for (number, &threshold) in (1..).zip(thresholds) {
                let share = number as f32 / thresholds.len() as f32;
                let at = vec2(bar.x + 8.0 + (bar.w - 12.0) * share, bar.center().y - 1.0);
                ui.sprite_at(
                    if score >= threshold {
                        "star-full"
                    } else {
                        "star-empty"
                    },
                    at,
                    36.0,
                    Paint::PLAIN,
                );
            }
        } else if let Some(best) = self.best {
            let best = ui
                .lang
                .fill("menu.best_score", &[("score", &ui.lang.number(best))]);
            ui.text(&best, room.cut_bottom(30.0), ui.caption(17.0));
        }
        ui.text(&ui.lang.number(score), room, ui.headline(38.0));
    }

    fn picture(&self, ui: &mut Ui, rect: Rect) {
        if let Some(picture) = self.picture {
            framed(ui, picture, rect);
        }
    }

    fn goals(&self, ui: &mut Ui, rect: Rect) -> Vec<Vec2> {
        let (columns, rows) = self.goal_grid(ui.is_portrait());
        let goals = rect
            .grid(columns, rows, 6.0)
            .zip(&self.catalog().goals)
            .enumerate();
        let draw = |(index, (cell, info)): (usize, (Rect, &GoalInfo))| {
            let since = self.counts.since_collected(index);
            let bump = ease::arch(ui.progress(since, 0.0, 0.22));
            goal(
                ui,
                cell,
                self.catalog(),
                info,
                self.counts
                    .shown
                    .goals
                    .get(index)
                    .copied()
                    .unwrap_or_default(),
                bump,
            )
        };
        goals.map(draw).collect()
    }
}

/// How full the star meter is. Its stars stand evenly, however close their scores are.
fn star_share(score: i64, thresholds: &[i64]) -> f32 {
    let starts = [0].iter().chain(thresholds);
    let stretch = |(&from, &to): (&i64, &i64)| {
        if score >= to {
            1.0
        } else {
            ((score as f32 - from as f32) / (to as f32 - from as f32).max(1.0)).max(0.0)
        }
    };
    starts.zip(thresholds).map(stretch).sum::<f32>() / thresholds.len() as f32
}

/// A picture in a thin frame, as large as fits in `rect`.
pub(super) fn framed(ui: &mut Ui, picture: &Picture, rect: Rect) {
    let inner = rect.inset(4.0).fit(picture.aspect());
    ui.plate(inner.inset(-4.0), 6.0, ui.colors.board_edge);
    ui.canvas
        .picture(picture, ui.metrics.to_pixels(inner), Paint::PLAIN);
}

/// Draws one goal, and returns where its icon is.
pub(super) fn goal(
    ui: &mut Ui,
    rect: Rect,
    catalog: &Catalog,
    info: &GoalInfo,
    progress: Progress,
    bump: f32,
) -> Vec2 {
    ui.well(rect, 16.0);
    let mut room = rect.inset(7.0);
    let usual = room.h.min(GOAL - 14.0);
    let side = usual.min(room.w * 0.42);
    let at = room.cut_left(side + 6.0).center() - vec2(3.0, 0.0);
    goal_icon(
        ui,
        catalog,
        info,
        at,
        side,
        Paint::PLAIN.scale(1.0 + 0.3 * bump),
    );
    if progress.met {
        let badge = Rect::around(at + Vec2::splat(side * 0.3), Vec2::splat(24.0));
        ui.panel(
            badge,
            Panel::new(ui.colors.good, ui.px(12.0)).shadow(ui.px(3.0), SHADOW),
        );
        ui.icon("check", badge.center(), 17.0, ui.colors.good.darken(0.8));
    }
    let color = if progress.met {
        ui.colors.good
    } else {
        ui.colors.text
    };
    let counted = progress.need > 1 || progress.have > 1;
    if room.w > 96.0 {
        let line = if counted {
            room.cut_top(room.h - usual * 0.66)
        } else {
            room
        };
        let style = if counted && line.h > 30.0 {
            ui.font_in(15.0, ui.colors.text_dim).wrap()
        } else if counted {
            ui.font_in(15.0, ui.colors.text_dim)
        } else {
            ui.font_in(17.0, color).wrap()
        };
        ui.label(&info.label, line, style.bold());
        if !counted {
            return at;
        }
        let share = progress.have as f32 / progress.need.max(1) as f32;
        let bar = room.cut_bottom(11.0).cut_left(room.w - 4.0);
        ui.meter(
            bar,
            share,
            if progress.met {
                color
            } else {
                ui.colors.accent
            },
        );
    }
    ui.text(
        &count(ui.lang, progress),
        room,
        ui.font_in(21.0, color).bold().align(Align::Start),
    );
    at
}

fn count(lang: &Lang, progress: Progress) -> String {
    let have = if progress.met {
        progress.have.min(progress.need)
    } else {
        progress.have
    };
    lang.fill(
        "menu.out_of",
        &[
            ("have", &lang.number(have)),
            ("need", &lang.number(progress.need)),
        ],
    )
}

/// Draws the token or sprite that stands for a goal.
fn goal_icon(ui: &mut Ui, catalog: &Catalog, info: &GoalInfo, at: Vec2, side: f32, paint: Paint) {
    let icon = info.icon.as_deref().unwrap_or("star-full");
    let mut sprites = match catalog.parse_token(icon) {
        Ok(token) => match (token.under.or(token.over), token.piece) {
            (Some(layer), _) => catalog.layer_sprites(layer),
            (None, Some(piece)) => catalog.sprites(gridfall_core::Piece {
                color: piece.color.or(Some(Color::White)),
                ..piece
            }),
            (None, None) => Vec::new(),
        },
        Err(_) => vec![icon.to_owned()],
    };
    if !sprites.iter().any(|name| ui.has_sprite(name)) {
        sprites = vec!["star-full".to_owned()];
    }
    for name in sprites {
        // Icons fill their square, where pieces leave a margin.
        let side = if name.starts_with("icon-") {
            side * 0.72
        } else {
            side
        };
        ui.sprite_at(&name, at, side, paint);
    }
}

#[cfg(test)]
mod tests {
    use super::star_share;

    #[test]
    fn the_meter_reaches_each_star_at_its_score() {
        let shares = [-5, 50, 100, 105, 110, 999].map(|score| star_share(score, &[100, 110]));
        assert_eq!(shares, [0.0, 0.25, 0.5, 0.75, 1.0, 1.0]);
    }
}
