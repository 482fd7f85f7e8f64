//! The difficulty panel: how hard a level is for a bot, and why. It serves F4 and the editor.

mod headline;
mod heat;
mod losses;
mod moves;
mod parts;
mod skill;
mod stars;

use std::time::Duration;

use gridfall_core::{Cell, Game};
use gridfall_draft::Value;
use gridfall_sdl::Rect;
use gridfall_session::{Bot, Difficulty, Heat, Insight, LivePlaytest, Skill, Stats, Subject};
use gridfall_ui::{Action, Choice, Cut, Ui, Use};

use crate::launch::Launch;
use crate::shared::Shared;

/// The room that it needs beside a board.
pub(crate) const WIDTH: f32 = 300.0;
/// The room that it needs under a board, where it has two columns.
pub(crate) const HEIGHT: f32 = 230.0;

/// The time between looks at a playtest that is running.
const FRAME: Duration = Duration::from_millis(200);
const BOTS: [Bot; 4] = [
    Bot::Random,
    Bot::Greedy,
    Bot::Search,
    Bot::player(Skill::MIDDLE),
];

pub(crate) struct DifficultyPanel {
    live: LivePlaytest,
    heat: Option<Heat>,
    /// In percent, the games that should be won, and the wins that should earn three stars.
    wanted_wins: i64,
    wanted_stars: i64,
    /// The findings' height when they were last drawn. It is kept while a level is measured anew,
    /// so that their column does not scroll from under the pointer.
    height: std::cell::Cell<f32>,
}

/// What the panel cannot do by itself.
pub(crate) enum Asked {
    /// Sets a key of the level.
    Set(&'static str, Value),
    /// Shows a lost game.
    Watch(Launch),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Control {
    Bot,
    Skill,
    Findings,
    WantedWins,
    /// Sets the move limit that gives the wanted win rate.
    FitMoves,
    Moves(u32),
    WantedStars,
    FitStars,
    Watch,
    Heat(Heat),
}

impl Choice for Control {}

/// What has been found out about the level as it now is.
#[derive(Clone, Copy)]
struct Findings<'a> {
    game: &'a Game,
    reading: Option<&'a Difficulty>,
}

impl<'a> Findings<'a> {
    fn stats(self) -> Option<&'a Stats> {
        Some(&self.reading?.details.as_ref()?.0)
    }

    fn insight(self) -> Option<&'a Insight> {
        Some(&self.reading?.details.as_ref()?.1)
    }

    /// The results, once there are enough to change the level by.
    fn settled_stats(self) -> Option<&'a Stats> {
        self.stats().filter(|stats| stats.rate.games >= 100)
    }

    /// If it cannot be won, only the score means anything.
    fn can_be_won(self) -> bool {
        !self.game.state().goals().is_empty() || self.reading.is_some_and(|it| it.now.rate.wins > 0)
    }
}

impl DifficultyPanel {
    pub(crate) fn new(shared: &Shared) -> Self {
        Self {
            live: LivePlaytest::new(shared.wake.clone()),
            heat: None,
            wanted_wins: 60,
            wanted_stars: 15,
            height: Default::default(),
        }
    }

    /// Turns to `subject`, unless that plays as the level in hand does.
    pub(crate) fn measure(&mut self, subject: Subject) {
        self.live.measure(subject);
    }

    /// Stops, because the level has changed and cannot be measured yet.
    pub(crate) fn outdate(&mut self) {
        self.live.outdate();
    }

    /// Takes in the games that have ended.
    pub(crate) fn update(&mut self) {
        self.live.poll();
    }

    pub(crate) fn frame_timeout(&self) -> Option<Duration> {
        self.live.is_running().then_some(FRAME)
    }

    /// Whether it shows a win rate of the level in hand, within ten points.
    pub(crate) fn has_close_rate(&self) -> bool {
        let reading = self.findings().and_then(|found| found.reading);
        reading.is_some_and(|it| it.now.is_close())
    }

    fn findings(&self) -> Option<Findings<'_>> {
        let reading = self.live.reading().filter(|_| self.live.is_current());
        Some(Findings {
            game: self.live.game()?,
            reading: reading.and_then(|reading| reading.as_ref().ok()),
        })
    }

    /// Fills `rect`: the rate above the findings, or beside them if there is the width.
    pub(crate) fn draw(&self, ui: &mut Ui, mut rect: Rect) {
        let head = if rect.w > 2.0 * rect.h {
            let width = (rect.w * 0.4).min(WIDTH);
            rect.cut_left(width + 16.0).cut_left(width)
        } else {
            rect.cut_top(headline::HEIGHT)
        };
        self.draw_headline(ui, head);
        let Some(found) = self.findings() else { return };
        ui.scroll(rect, Control::Findings, |ui, column: &mut Rect| {
            let top = column.y;
            moves::draw(ui, column, found, self.wanted_wins);
            losses::draw(ui, column, found);
            heat::draw_choices(ui, column, found, self.heat);
            skill::draw(ui, column, found);
            stars::draw(ui, column, found, self.wanted_stars);
            losses::draw_counts(ui, column, found);
            if self.live.is_running() || !self.live.is_current() {
                column.cut_top((self.height.get() - (column.y - top)).max(0.0));
            }
            self.height.set(column.y - top);
        });
    }

    /// Lays the chosen heat map over a board whose cells are at `place`, in pixels.
    pub(crate) fn draw_heat(&self, ui: &mut Ui, place: impl Fn(Cell) -> Rect) {
        if let Some((map, insight)) = self.heat.zip(self.findings().and_then(Findings::insight)) {
            heat::draw_map(ui, insight, map, place);
        }
    }

    /// Takes `action` if it is one of the panel's.
    pub(crate) fn act(&mut self, action: &Action) -> Option<Asked> {
        let set_moves = |moves: u32| Asked::Set("moves", i64::from(moves).into());
        match (*action.get::<Control>()?, action.how) {
            (Control::Bot, Use::Pick(index)) => {
                let bot = *BOTS.get(index)?;
                if self.live.bot().is_none_or(|old| old.name() != bot.name()) {
                    self.live.set_bot(bot);
                }
            }
            (Control::Skill, Use::Pick(tenths)) => {
                self.live
                    .set_bot(Bot::player(Skill::new(tenths as f64 / 10.0)?));
            }
            (Control::WantedWins, Use::Number(Some(percent))) => self.wanted_wins = percent,
            (Control::WantedStars, Use::Number(Some(percent))) => self.wanted_stars = percent,
            (Control::Heat(map), _) => self.heat = Some(map).filter(|_| self.heat != Some(map)),
            (Control::Moves(moves), _) => return Some(set_moves(moves)),
            (Control::FitMoves, _) => {
                let (moves, _) = moves::fitted(self.findings()?, self.wanted_wins)?;
                return Some(set_moves(moves));
            }
            (Control::FitStars, _) => {
                let stars = stars::fitted(self.findings()?, self.wanted_stars)?;
                return Some(Asked::Set("stars", Value::from_iter(stars)));
            }
            (Control::Watch, _) => {
                return Some(Asked::Watch(Launch::Loss(Box::new(
                    self.live.typical_loss()?,
                ))));
            }
            _ => {}
        }
        None
    }
}
