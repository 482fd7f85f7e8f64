//! The head of the panel: who plays, and how often it wins.

use gridfall_sdl::{Align, Rect, Rgba};
use gridfall_session::{Difficulty, Tally};
use gridfall_ui::{Cut, Entry, Lang, ROW, SMALL, Ui, quoted};

use super::parts::{LINE, percent, rectangle};
use super::{BOTS, Control, DifficultyPanel};

pub(super) const HEIGHT: f32 = 124.0;

/// A reading, in words.
struct Figures {
    /// The earlier figure and the word that leads on from it: `41% to`.
    before: Option<String>,
    now: String,
    /// What the figure is of.
    unit: String,
    /// How sure it is.
    detail: String,
    is_win_rate: bool,
    is_firm: bool,
}

impl DifficultyPanel {
    fn figures(&self, lang: &Lang, reading: &Difficulty) -> Figures {
        let has_goals = (self.live.game()).is_some_and(|game| !game.state().goals().is_empty());
        let (rate, games) = (reading.now.rate, lang.number(reading.now.rate.games as i64));
        let is_win_rate = has_goals || rate.wins > 0;
        let figure = |tally: Tally| match is_win_rate {
            true => percent(tally.rate.share()),
            false => lang.number(tally.mean_score().round() as i64),
        };
        let before = reading
            .before
            .filter(|&before| figure(before) != figure(reading.now));
        let (low, high) = rate.interval();
        let points = ((rate.share() - low).max(high - rate.share()) * 100.0)
            .round()
            .max(1.0);
        let unit_of_points = if points == 1.0 {
            "difficulty.one_point"
        } else {
            "difficulty.points"
        };
        let points = lang.fill(unit_of_points, &[("count", &points)]);
        let detail = match before {
            _ if !self.live.is_current() && self.live.is_running() => "difficulty.measuring",
            _ if !self.live.is_current() => "difficulty.outdated",
            _ if !is_win_rate => "difficulty.games",
            Some(before) if !rate.differs_from(before.rate) => "difficulty.within_chance",
            _ => "difficulty.within",
        };
        let unit = if is_win_rate {
            "difficulty.won"
        } else {
            "difficulty.mean_score"
        };
        Figures {
            before: before.map(|it| lang.fill("difficulty.from", &[("before", &figure(it))])),
            now: figure(reading.now),
            unit: lang.get(unit).to_owned(),
            detail: lang.fill(detail, &[("points", &points), ("games", &games)]),
            is_win_rate,
            is_firm: self.live.is_current() && (reading.now.is_close() || !is_win_rate),
        }
    }

    pub(super) fn draw_headline(&self, ui: &mut Ui, mut room: Rect) {
        self.draw_bot(ui, room.cut_top(ROW));
        let Some(reading) = self.reading_or_why_not(ui, room.pad(0.0, 4.0)) else {
            return;
        };
        let figures = self.figures(ui.lang, reading);
        ui.faded(if figures.is_firm { 1.0 } else { 0.45 }, |ui| {
            draw_figures(ui, room.cut_top(56.0), &figures, 42.0);
            if figures.is_win_rate {
                draw_meter(ui, room.cut_top(14.0), reading);
            }
        });
        let style = ui.font_in(SMALL - 1.0, ui.colors.text_dim);
        ui.text(&figures.detail, room.cut_top(LINE + 2.0), style);
    }

    /// The rate alone, on one line.
    pub(crate) fn draw_line(&self, ui: &mut Ui, line: Rect) {
        ui.card(line, 12.0);
        let mut line = line.middle(600.0, line.h).pad(14.0, 0.0);
        let Some(reading) = self.reading_or_why_not(ui, line) else {
            return;
        };
        let figures = self.figures(ui.lang, reading);
        let mut right = line.cut_right(line.w * 0.54).middle(line.w * 2.0, 36.0);
        let detail = right.cut_bottom(if figures.is_win_rate { 20.0 } else { right.h });
        ui.text(
            &figures.detail,
            detail,
            ui.font_in(SMALL - 2.0, ui.colors.text_dim),
        );
        ui.faded(if figures.is_firm { 1.0 } else { 0.45 }, |ui| {
            draw_figures(ui, line, &figures, 28.0);
            if figures.is_win_rate {
                draw_meter(ui, right.middle(right.w, 12.0), reading);
            }
        });
    }

    /// The last reading. If there is none, says why in `room`.
    fn reading_or_why_not(&self, ui: &mut Ui, room: Rect) -> Option<&Difficulty> {
        match self.live.reading() {
            Some(Ok(reading)) => return Some(reading),
            Some(Err(fault)) if self.live.is_current() => {
                let line = format!("{} {}", fault.place().unwrap_or_default(), fault.message);
                ui.text(
                    &quoted(&line),
                    room,
                    ui.font_in(SMALL, ui.colors.bad).wrap(),
                )
            }
            _ if self.live.is_running() => ui.label("difficulty.measuring", room, ui.caption(18.0)),
            _ => ui.label("difficulty.waiting", room, ui.caption(SMALL).wrap()),
        };
        None
    }

    fn draw_bot(&self, ui: &mut Ui, mut row: Rect) {
        let bot = self.live.bot();
        if let Some(skill) = bot.and_then(|bot| bot.skill()) {
            let entry = |tenths: u8| {
                let skill = f64::from(tenths) / 10.0;
                Entry::new(ui.lang.fill("difficulty.skill", &[("skill", &skill)]))
            };
            let entries: Vec<_> = (0..=10).map(entry).collect();
            let (rect, tenths) = (row.cut_right(row.w * 0.44), (skill.get() * 10.0).round());
            ui.drop_down(
                rect,
                "difficulty.choose_skill",
                Control::Skill,
                &entries,
                Some(tenths as usize),
            );
            row.cut_right(6.0);
        }
        let entries = BOTS.map(|bot| Entry::new(format!("difficulty.{}", bot.name())));
        let chosen = bot.and_then(|bot| BOTS.iter().position(|it| it.name() == bot.name()));
        ui.drop_down(row, "difficulty.choose_bot", Control::Bot, &entries, chosen);
    }
}

/// `41% to 64% won`, with the new figure `size` high.
fn draw_figures(ui: &mut Ui, mut line: Rect, figures: &Figures, size: f32) {
    let dim = |ui: &Ui, size| ui.font_in(size, ui.colors.text_dim).bold();
    let mut write = |ui: &mut Ui, text: &str, style, most: f32| {
        let taken = ui.text(
            text,
            Rect {
                w: line.w * most,
                ..line
            },
            style,
        );
        line.cut_left(taken.w + size * 0.18);
    };
    if let Some(before) = &figures.before {
        write(ui, before, dim(ui, size * 0.58), 0.4);
    }
    let style = ui
        .font_in(size, ui.colors.accent)
        .bold()
        .align(Align::Start);
    write(ui, &figures.now, style, 0.7);
    write(ui, &figures.unit, dim(ui, SMALL), 1.0);
}

/// The win rate, with its interval as a pale band and its last value as a tick.
fn draw_meter(ui: &mut Ui, bar: Rect, reading: &Difficulty) {
    let inside = bar.inset(2.0);
    let span = |from: f64, to: f64| Rect {
        x: inside.x + inside.w * from as f32,
        w: inside.w * (to - from) as f32,
        ..inside
    };
    let (share, (low, high)) = (reading.now.rate.share(), reading.now.rate.interval());
    ui.well(bar, 4.0);
    rectangle(ui, span(0.0, share), ui.colors.good);
    rectangle(ui, span(low, high), Rgba::WHITE.fade(0.45));
    if let Some(before) = reading.before.map(|before| before.rate.share()) {
        rectangle(ui, span(before, before).pad(-1.0, -5.0), ui.colors.text);
    }
}
