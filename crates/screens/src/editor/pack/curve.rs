//! The difficulty curve: each level's win rate, in the pack's order.

use gridfall_content::LevelEntry;
use gridfall_sdl::{Align, Rect, Rgba, Vec2, vec2};
use gridfall_session::LevelRate;
use gridfall_ui::{Cut, Lang, Role, Ui, Widget};

use super::{Control, PackView};

impl PackView {
    pub(super) fn draw_curve(&self, ui: &mut Ui, mut rect: Rect, levels: &[&LevelEntry]) {
        let mut head = rect.cut_top(22.0);
        let title = ui.label(
            "pack.curve",
            head,
            ui.font_in(15.0, ui.colors.accent).bold(),
        );
        head.cut_left(title.w + 12.0);
        let measured = levels
            .iter()
            .filter(|level| self.rates.get(&level.id).is_some())
            .count();
        let note = match measured < levels.len() {
            true => ui.lang.fill(
                "pack.measuring",
                &[("done", &measured), ("all", &levels.len())],
            ),
            false => ui.lang.get("pack.curve_note").to_owned(),
        };
        ui.text(&note, head, ui.font_in(13.0, ui.colors.text_dim));

        let (axis, numbers) = (rect.cut_left(42.0), rect.cut_bottom(16.0));
        let plot = rect.pad(0.0, 9.0);
        let height_of = |share: f64| plot.bottom() - plot.h * share as f32;
        for share in [0.0, 0.5, 1.0] {
            let y = height_of(share);
            ui.plate(
                Rect::new(plot.x, y, plot.w, 1.0),
                0.0,
                Rgba::WHITE.fade(0.12),
            );
            let style = ui.font_in(12.0, ui.colors.text_dim).align(Align::End);
            ui.text(
                &percent(ui.lang, share),
                Rect::new(axis.x, y - 8.0, axis.w - 6.0, 16.0),
                style,
            );
        }
        let step = plot.w / levels.len() as f32;
        let numbered = (30.0 / step).ceil() as usize;
        let (mut points, mut last) = (Vec::new(), None::<Vec2>);
        for (index, level) in levels.iter().enumerate() {
            let strip = Rect::new(
                plot.x + step * index as f32,
                rect.y,
                step,
                rect.h + numbers.h,
            );
            let label = ui
                .lang
                .fill("pack.point", &[("name", &ui.lang.get(&level.name))]);
            let widget = Widget {
                action: Control::Point(level.id.clone()).into(),
                rect: strip,
                label,
                role: Role::PointerOnly,
            };
            let (is_lit, is_selected) = (ui.compact_widget(widget), level.id == self.selected);
            if is_lit || is_selected {
                let color = if is_selected {
                    ui.colors.accent.fade(0.18)
                } else {
                    Rgba::WHITE.fade(0.08)
                };
                ui.plate(strip.middle(36.0, strip.h), 6.0, color);
            }
            if is_lit {
                ui.tip(
                    strip,
                    &format!(
                        "{}. {}\n{}",
                        index + 1,
                        ui.lang.get(&level.name),
                        self.rate_text(ui.lang, level)
                    ),
                );
            }
            let x = strip.center().x;
            if (index + 1) % numbered == 0 {
                ui.text(
                    &(index + 1).to_string(),
                    Rect::new(x - 20.0, numbers.y, 40.0, 16.0),
                    ui.font_in(12.0, ui.colors.text_dim).centered(),
                );
            }
            let Some(LevelRate::Won {
                share,
                interval: (low, high),
            }) = self.rates.get(&level.id)
            else {
                last = None;
                continue;
            };
            let (point, scale) = (vec2(x, height_of(share)), ui.metrics.scale);
            let [low, high] = [low, high].map(|share| vec2(x, height_of(share)) * scale);
            ui.canvas.line(
                low,
                high,
                ui.px(step.min(8.0) / 2.0),
                Rgba::WHITE.fade(0.22),
            );
            if let Some(from) = last.replace(point) {
                ui.canvas
                    .line(from * scale, point * scale, ui.px(2.0), ui.colors.text_dim);
            }
            points.push((point, share));
        }
        for (point, share) in points {
            let side = step.clamp(3.0, 9.0).round();
            ui.plate(
                Rect::around(point, Vec2::splat(side)),
                side,
                rate_color(ui, share),
            );
        }
    }

    /// What is known of how often `level` is won.
    pub(super) fn rate_text(&self, lang: &Lang, level: &LevelEntry) -> String {
        match self.rates.get(&level.id) {
            Some(LevelRate::Won {
                share,
                interval: (low, high),
            }) => {
                let [rate, low, high] = [share, low, high].map(|share| percent(lang, share));
                lang.fill(
                    "pack.won",
                    &[("rate", &rate), ("low", &low), ("high", &high)],
                )
            }
            Some(LevelRate::NoGoals) => lang.get("pack.no_goals").into(),
            Some(LevelRate::Faulty) => lang.get("pack.faulty").into(),
            None => lang.get("pack.not_measured").into(),
        }
    }
}

pub(super) fn percent(lang: &Lang, share: f64) -> String {
    lang.fill("number.percent", &[("number", &(share * 100.0).round())])
}

/// From the colour of danger for a level that is never won, to that of success.
pub(super) fn rate_color(ui: &Ui, share: f64) -> Rgba {
    let (colors, twice) = (ui.colors, 2.0 * share as f32);
    match twice < 1.0 {
        true => colors.bad.mix(colors.accent, twice),
        false => colors.accent.mix(colors.good, twice - 1.0),
    }
}
