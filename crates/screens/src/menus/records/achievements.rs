//! The achievements, each with how near it is.

use gridfall_content::AchievementScript;
use gridfall_sdl::{Align, Paint, Panel, Rect, Rgba};
use gridfall_session::{Achievement, Statistic};
use gridfall_ui::{Cut, Lang, Paging, SHADOW, Ui};

use super::groups::{self, Icons, figure};
use super::sections::{self, Section, zoom};
use crate::shared::Shared;

struct Card<'a> {
    script: &'a AchievementScript,
    achievement: &'a Achievement,
    statistic: &'a Statistic,
    value: i64,
    /// The date on which it was earned.
    earned: Option<&'a str>,
}

fn sections(shared: &Shared) -> Vec<Section<Card<'_>>> {
    let (tracker, mut sections) = (&shared.tracker, Vec::new());
    for script in tracker.scripts() {
        for achievement in script.declared.achievements() {
            let statistic = &script.declared.statistics()[achievement.statistic];
            let card = Card {
                script,
                achievement,
                statistic,
                value: tracker.value(statistic, &shared.store),
                earned: shared.store.achievement(&achievement.key),
            };
            if card.earned.is_some() || tracker.is_in_reach(statistic) {
                groups::add(&mut sections, (script, statistic), card, shared);
            }
        }
    }
    sections
}

fn out_of(lang: &Lang, have: &str, need: &str) -> String {
    lang.fill("menu.out_of", &[("have", &have), ("need", &need)])
}

pub(super) fn draw(
    ui: &mut Ui,
    mut room: Rect,
    shared: &Shared,
    icons: &Icons,
    paging: &mut Paging,
) {
    let (mut sections, zoom) = (sections(shared), zoom(ui));
    let (mut have, mut need) = (0, 0);
    for section in &mut sections {
        let cards = section.items.iter();
        let (all, earned) = (cards.len(), cards.filter(|it| it.earned.is_some()).count());
        section.note = out_of(ui.lang, &earned.to_string(), &all.to_string());
        (have, need) = (have + earned, need + all);
    }
    let mut top = room.cut_top(34.0 * zoom).pad(8.0, 0.0);
    let total = (ui.lang).fill("records.total", &[("have", &have), ("need", &need)]);
    ui.text(
        &total,
        top.cut_left(190.0 * zoom),
        ui.font(20.0 * zoom).bold(),
    );
    let share = have as f32 / need.max(1) as f32;
    ui.meter(top.middle(top.w, 16.0 * zoom), share, ui.colors.accent);
    sections::draw(
        ui,
        room,
        &sections,
        (315.0, 90.0),
        paging,
        |ui, rect, it| {
            card(ui, rect, it, icons);
        },
    );
}

fn card(ui: &mut Ui, rect: Rect, card: &Card, icons: &Icons) {
    let (it, zoom, colors) = (card.achievement, zoom(ui), ui.colors);
    let is_earned = card.earned.is_some();
    ui.well(rect, 16.0);
    if is_earned {
        let gilt = Panel::new(colors.accent.fade(0.2), ui.px(16.0))
            .gradient(colors.accent.fade(0.04))
            .edge(ui.px(1.5), colors.accent.fade(0.8));
        ui.panel(rect, gilt);
    }
    let mut room = rect.pad(10.0, 6.0);
    let side = room.h - 8.0;
    let badge = room.cut_left(side).middle(side, side);
    medal(ui, badge, is_earned);
    icons.draw(
        ui,
        badge.inset(side * 0.18),
        (card.script, &it.icon),
        is_earned,
    );

    room.cut_left(12.0);
    let ink = if is_earned {
        colors.accent
    } else {
        colors.text
    };
    ui.label(
        &it.label,
        room.cut_top(25.0 * zoom),
        ui.font_in(20.0 * zoom, ink).bold(),
    );
    let mut foot = room.cut_bottom(18.0 * zoom);
    ui.label(
        &it.text,
        room,
        ui.font_in(15.0 * zoom, colors.text_dim).wrap(),
    );
    let small = ui.font(14.0 * zoom).bold();
    if let Some(date) = card.earned {
        ui.icon(
            "check",
            foot.cut_left(18.0 * zoom).center(),
            15.0 * zoom,
            colors.good,
        );
        let line = ui.lang.fill("records.earned_on", &[("date", &date)]);
        ui.text(&line, foot.pad(4.0, 0.0), small);
    } else {
        let [have, need] =
            [card.value.min(it.at), it.at].map(|it| figure(ui.lang, card.statistic, it));
        let count = out_of(ui.lang, &have, &need);
        let width = ui.measure(&count, small, 0.0).x + 12.0;
        ui.text(
            &count,
            foot.cut_right(width.min(foot.w * 0.6)),
            small.align(Align::End),
        );
        let share = card.value as f32 / it.at as f32;
        ui.meter(foot.middle(foot.w, 12.0 * zoom), share, colors.good);
    }
}

/// The disc under an achievement's icon, with a rim of gold once it is earned.
fn medal(ui: &mut Ui, rect: Rect, is_earned: bool) {
    let (colors, radius) = (ui.colors, ui.px(rect.w));
    let rim = match is_earned {
        true => colors.accent,
        false => colors.panel.mix(Rgba::WHITE, 0.18),
    };
    if is_earned {
        let glow = Paint::tinted(rim).alpha(0.5).additive();
        ui.sprite_at("fx-glow", rect.center(), rect.w * 1.7, glow);
    }
    let ring = Panel::new(rim.lighten(0.25), radius).gradient(rim.darken(0.4));
    ui.panel(rect, ring.shadow(ui.px(4.0), SHADOW));
    let face = Panel::new(colors.panel.darken(0.45), radius).gradient(colors.panel.darken(0.1));
    ui.panel(rect.inset(rect.w * 0.07), face);
}
