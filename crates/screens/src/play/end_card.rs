//! The card at the end of a game.

use std::time::Duration;

use gridfall_core::{ActionView, Ending, Status};
use gridfall_sdl::{Confetti, Cue, Paint, Picture, Rect, Vec2, ease, vec2};

use super::command::Command;
use super::{aids, hud};
use gridfall_session::Session;
use gridfall_ui::{Button, Cut, Ui, sparks};
use gridfall_ui::{Lang, clock};

const FIRST_STAR: f32 = 0.45;
const STAR_GAP: f32 = 0.35;
/// The seconds for which a solved picture is left whole, with nothing over it.
const PICTURE_SECONDS: f32 = 2.8;

/// What the card needs to know besides the game.
#[derive(Clone, Copy)]
pub(super) struct Circumstances<'a> {
    pub(super) picture: Option<&'a Picture>,
    pub(super) has_next_level: bool,
    pub(super) is_replay: bool,
    pub(super) is_interlude: bool,
    pub(super) is_best: bool,
    pub(super) best_score: Option<i64>,
}

#[derive(Debug)]
pub(super) struct EndCard {
    /// Seconds since the game was seen to end.
    age: f32,
    /// Seconds for which the board is left in view before the card opens.
    delay: f32,
    /// The stars to award, if the card has any to show.
    stars: Option<u8>,
    /// The booster that would let the game go on.
    extension: Option<ActionView>,
    /// What its stars have earned, in words.
    reward: Option<String>,
    /// The card comes before the confetti.
    has_picture: bool,
    confetti: Confetti,
}

impl EndCard {
    pub(super) fn new(
        session: &Session,
        is_replay: bool,
        reward: Option<String>,
        cues: &mut Vec<Cue>,
    ) -> Self {
        let has_picture = session.level().picture.is_some();
        let (sound, delay) = match session.state().status() {
            Status::Lost if !session.has_run_its_course() => ("lose", 0.4),
            _ if has_picture => ("fanfare", PICTURE_SECONDS),
            _ => ("win", 0.5),
        };
        cues.push(Cue::new(sound));
        Self {
            age: 0.0,
            delay,
            stars: stars(session, is_replay),
            extension: session.extension(),
            reward,
            has_picture,
            confetti: Confetti::default(),
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.age >= self.delay
    }

    /// Opens the card without more delay.
    pub(super) fn hurry(&mut self) {
        self.delay = self.delay.min(self.age);
    }

    fn has_confetti(&self) -> bool {
        self.is_open() || !self.has_picture
    }

    pub(super) fn update(&mut self, passed: Duration, cues: &mut Vec<Cue>) {
        let (open_for, seconds) = (self.age - self.delay, passed.as_secs_f32());
        if self.has_confetti() {
            self.confetti.update(passed);
        }
        self.age += seconds;
        for star in (0..self.stars.unwrap_or(0)).map(f32::from) {
            if (open_for..open_for + seconds).contains(&(FIRST_STAR + STAR_GAP * star)) {
                cues.push(Cue::new("star").raised(star * 3.5));
            }
        }
    }

    pub(super) fn draw(&self, ui: &mut Ui, session: &Session, around: Circumstances) {
        let (age, state) = (self.age - self.delay, session.state());
        let has_earned = around.is_best || self.stars.is_some_and(|stars| stars > 0);
        let is_happy = !session.is_assisted()
            && (state.status() == Status::Won || has_earned && session.has_run_its_course());
        if self.is_open() {
            ui.dim(age);
            card(ui, age, self, session, around);
        } else {
            ui.report.moving = true;
        }
        if is_happy && self.has_confetti() && !ui.motion.reduced && !self.confetti.is_over() {
            self.confetti.draw(ui.canvas);
            ui.report.moving = true;
        }
    }
}

/// Only stars that are kept are shown. A replay shows those that its game earned.
fn stars(session: &Session, is_replay: bool) -> Option<u8> {
    let stars = if is_replay {
        session.stars()
    } else {
        session.to_record().stars
    };
    let is_won = session.state().status() == Status::Won;
    let fell_short = session.state().status() == Status::Finished
        && session.sets_records()
        && !session.game().star_scores().is_empty();
    let has_any =
        stars > 0 || fell_short || is_won && session.stars() == 0 && !session.is_assisted();
    (session.stage().is_none() && has_any).then_some(stars)
}

fn title(lang: &Lang, session: &Session) -> String {
    let state = session.state();
    let key = match (state.status(), session.stage(), state.ending()) {
        (Status::Won, Some(stage), _) => {
            return lang.fill("outcome.stage_clear", &[("stage", &stage)]);
        }
        (Status::Won, ..) if session.is_assisted() => "outcome.auto_won",
        (Status::Won, ..) if session.level().picture.is_some() => "outcome.solved",
        (Status::Won, ..) => "outcome.won",
        _ if session.has_run_its_course() && state.score() > 0 => "outcome.well_played",
        (_, None, Some(Ending::OutOfMoves)) => "outcome.out_of_moves",
        (_, None, Some(Ending::OutOfTime)) => "outcome.out_of_time",
        (_, None, Some(Ending::NoMoves)) => "outcome.no_moves",
        _ => "outcome.game_over",
    };
    lang.get(key).to_owned()
}

fn card(ui: &mut Ui, age: f32, end: &EndCard, session: &Session, around: Circumstances) {
    let (state, catalog) = (session.state(), session.game().catalog());
    let reason = match state.ending() {
        Some(Ending::Rules(reason)) if state.status() == Status::Lost => Some(&**reason),
        _ if !session.has_run_its_course() || state.score() <= 0 => None,
        Some(Ending::NoMoves) => Some("outcome.no_moves"),
        Some(Ending::OutOfMoves) => Some("outcome.all_played"),
        Some(Ending::OutOfTime) => Some("outcome.out_of_time"),
        _ => None,
    };
    let mut goals: Vec<_> = catalog
        .goals
        .iter()
        .zip(state.goals())
        .filter(|_| state.status() == Status::Lost)
        .collect();
    // There is room for four, and those that were missed say why the game was lost.
    goals.sort_by_key(|(_, progress)| progress.met);
    goals.truncate(4);
    let to_beat =
        (around.best_score).filter(|&best| session.has_run_its_course() && best > state.score());
    let has_failed = state.status() == Status::Lost && !session.has_run_its_course();
    let unrecorded = match state.status() {
        _ if around.is_replay || has_failed => None,
        _ if session.is_assisted() => Some("outcome.assisted"),
        Status::Won if end.stars.is_none() && session.stage().is_none() => Some("outcome.resized"),
        _ => None,
    };
    let next_star = (end.stars.filter(|&stars| stars < 3))
        .and_then(|stars| session.game().star_scores().get(usize::from(stars)))
        .filter(|&&score| score > state.score());
    let part = |shown: bool, height: f32| if shown { height } else { 0.0 };
    let mut heights = [
        part(
            end.stars.is_some(),
            if around.picture.is_some() {
                112.0
            } else {
                160.0
            },
        ),
        part(around.picture.is_some(), 170.0),
        part(session.has_next_stage(), 130.0),
        part(reason.is_some(), 60.0),
        goals.len().div_ceil(2) as f32 * 74.0,
        if catalog.hud.score { 120.0 } else { 62.0 },
        part(next_star.is_some(), 30.0),
        aids::height(session),
        part(
            around.is_best || unrecorded.is_some() || to_beat.is_some(),
            40.0,
        ),
        part(end.reward.is_some(), 58.0),
        part(end.extension.is_some(), 76.0),
    ];
    // The stars and the picture shrink, by up to half, until the card and its banner fit.
    let rest = heights[2..].iter().sum::<f32>() + 82.0 + 160.0;
    let art = heights[0] + heights[1];
    let shrink = ((ui.screen().h - 56.0 - rest) / art.max(1.0)).clamp(0.5, 1.0);
    heights[..2].iter_mut().for_each(|height| *height *= shrink);
    let size = vec2(540.0, rest + art * shrink);
    ui.dialog(age, size, &title(ui.lang, session), |ui, mut room| {
        let [
            stars,
            picture,
            trophy,
            why,
            missed,
            result,
            target,
            help,
            best,
            reward,
            offer,
        ] = heights.map(|height| room.cut_top(height));
        if let Some(earned) = end.stars {
            award(ui, age, stars, earned);
        }
        if trophy.h > 0.0 {
            shine(ui, age, trophy.center(), 250.0);
            let grown = ease::out_back(ui.progress(age, 0.2, 0.4));
            ui.sprite_at(
                "icon-trophy",
                trophy.center(),
                116.0,
                Paint::tinted(ui.colors.accent).scale(grown),
            );
        }
        if let Some(shown) = around.picture {
            hud::framed(ui, shown, picture.pad(0.0, 4.0).offset(vec2(0.0, 4.0)));
        }
        let ink = match session.has_run_its_course() {
            true => ui.colors.text_dim,
            false => ui.colors.bad.lighten(0.3),
        };
        ui.label(
            reason.unwrap_or_default(),
            why,
            ui.font_in(22.0, ink).bold().centered().wrap(),
        );
        let columns = goals.len().clamp(1, 2);
        let cells = missed.middle(columns as f32 * 260.0, missed.h - 8.0).grid(
            columns,
            goals.len().div_ceil(2),
            8.0,
        );
        for (cell, (info, progress)) in cells.zip(&goals) {
            hud::missed_goal(ui, cell, catalog, info, **progress);
        }
        summary(ui, age, result, session);
        if let Some(&score) = next_star {
            let score = ui.lang.number(score);
            let line = ui.lang.fill("outcome.next_star", &[("score", &score)]);
            ui.text(&line, target, ui.caption(20.0));
        }
        aids::draw(ui, help, session);
        if around.is_best {
            ui.rising(age, 1.0, |ui| {
                ui.label("outcome.best", best, ui.headline_in(26.0, ui.colors.good))
            });
        }
        if let Some(key) = unrecorded.filter(|_| !around.is_best) {
            ui.label(key, best, ui.caption(19.0));
        } else if let Some(score) = to_beat {
            let line = ui
                .lang
                .fill("menu.best_score", &[("score", &ui.lang.number(score))]);
            ui.text(&line, best, ui.caption(20.0));
        }
        if let Some(line) = &end.reward {
            reward_line(ui, reward.pad(0.0, 3.0), line);
        }
        if let Some(booster) = &end.extension {
            extension_button(ui, offer.middle(420.0, 62.0), booster);
        }
        buttons(ui, room, session, around);
    });
}

fn reward_line(ui: &mut Ui, rect: Rect, line: &str) {
    ui.well(rect, 16.0);
    let mut room = rect.pad(10.0, 1.0);
    ui.icon("gift", room.cut_left(36.0).center(), 30.0, ui.colors.accent);
    ui.text(line, room, ui.font(19.0).bold().centered().wrap());
}

/// It never has the focus first, so that a hasty Enter spends nothing.
fn extension_button(ui: &mut Ui, rect: Rect, booster: &ActionView) {
    let (name, count) = (
        ui.lang.get(&booster.label),
        ui.lang.number(booster.count.unwrap_or(1)),
    );
    let label = ui
        .lang
        .fill("outcome.extend", &[("name", &name), ("count", &count)]);
    let button = Button::new(Command::Extend, "plus", label);
    ui.button(rect, button.tinted(ui.colors.good.darken(0.25)));
}

/// Three stars, of which those earned stamp down one by one.
fn award(ui: &mut Ui, age: f32, rect: Rect, earned: u8) {
    if earned > 0 {
        shine(ui, age, rect.center(), rect.h * 2.0);
    }
    for (index, across) in (0..).zip([-1.0_f32, 0.0, 1.0]) {
        let side = rect.h * (0.92 - 0.2 * across.abs());
        let at = rect.center() + vec2(across * 0.82, across.abs() * 0.12) * rect.h;
        let tilt = Paint::PLAIN.rotate(across * 0.22);
        ui.sprite_at("star-empty", at, side, tilt);
        if index < earned {
            let lands = FIRST_STAR + STAR_GAP * f32::from(index);
            let fallen = ease::accelerate(ui.progress(age, lands - 0.2, 0.2));
            ui.sprite_at(
                "star-full",
                at,
                side,
                tilt.scale(2.4 - 1.4 * fallen).alpha(fallen),
            );
            let sparks = ui.progress(age, lands, 0.6);
            sparks::burst(ui, at, side, sparks, ui.colors.accent);
        }
    }
}

/// A glow, with rays that wheel round and come to rest.
fn shine(ui: &mut Ui, age: f32, at: Vec2, side: f32) {
    let turn = ease::out(ui.progress(age, 0.0, 4.0));
    for ray in 0..6 {
        let light = Paint::tinted(ui.colors.accent.lighten(0.3))
            .alpha(0.5)
            .additive();
        let angle = (ray as f32 / 6.0 + turn * 0.4) * std::f32::consts::PI;
        ui.sprite_at(
            "fx-glow",
            at,
            side,
            light.stretch(vec2(1.25, 0.1)).rotate(angle),
        );
    }
    ui.sprite_at(
        "fx-glow",
        at,
        side,
        Paint::tinted(ui.colors.accent)
            .stretch(vec2(1.6, 0.8))
            .alpha(0.55)
            .additive(),
    );
}

fn summary(ui: &mut Ui, age: f32, mut rect: Rect, session: &Session) {
    let state = session.state();
    let hud = &session.game().catalog().hud;
    if !hud.score {
        let counts_moves = hud.moves || state.moves_left().is_some();
        let line = ui.lang.fill(
            if counts_moves {
                "outcome.effort"
            } else {
                "outcome.time"
            },
            &[
                ("moves", &ui.lang.number(state.moves_used().into())),
                ("time", &clock(state.elapsed() / 1000)),
            ],
        );
        ui.text(&line, rect, ui.font(25.0).bold().centered());
        return;
    }
    rect.cut_top(8.0);
    ui.label("hud.score", rect.cut_top(28.0), ui.caption(20.0));
    let left = 1.0 - ease::out(ui.progress(age, 0.1, 1.0));
    let counted = state.score() - (state.score() as f64 * f64::from(left)) as i64;
    ui.text(&ui.lang.number(counted), rect, ui.headline(58.0));
}

fn buttons(ui: &mut Ui, mut room: Rect, session: &Session, around: Circumstances) {
    let is_won = session.state().status() != Status::Lost;
    let retry = Button::new(
        Command::Retry,
        "restart",
        if is_won || session.has_run_its_course() {
            "outcome.again"
        } else {
            "outcome.retry"
        },
    );
    let leave = if around.is_interlude {
        Button::new(Command::Leave, "back", "menu.back")
    } else {
        Button::new(Command::Leave, "home", "outcome.menu")
    };
    let save = Button::new(Command::SaveReplay, "replay", "pause.save_replay");
    let (main, others) = if around.is_replay {
        (
            Button::new(Command::Restart, "restart", "replay.again"),
            vec![leave],
        )
    } else if session.has_next_stage() {
        (
            Button::new(Command::Next, "next", "outcome.next_stage"),
            vec![leave, save],
        )
    } else if is_won && around.has_next_level {
        (
            Button::new(Command::Next, "next", "outcome.next"),
            vec![leave, retry, save],
        )
    } else {
        let undo = (session.can_undo()).then(|| Button::new(Command::Undo, "undo", "game.undo"));
        (
            retry,
            [Some(leave), undo, Some(save)]
                .into_iter()
                .flatten()
                .collect(),
        )
    };
    let row = room.cut_bottom(54.0);
    room.cut_bottom(16.0);
    ui.prefer(main.action().clone());
    ui.button(room.cut_bottom(74.0).middle(340.0, 74.0), main.accent());
    for (cell, button) in row
        .middle(others.len() as f32 * 200.0, row.h)
        .grid(others.len(), 1, 10.0)
        .zip(others)
    {
        ui.button(cell, button);
    }
}
