//! The pointing hand that shows a tutorial's move.

use gridfall_core::Move;
use gridfall_sdl::{Paint, Rect, Vec2, ease, vec2};
use gridfall_ui::Ui;

use super::Play;
use super::command::Command;

/// Where the sprite's fingertip is, as a share of its side.
const FINGERTIP: Vec2 = vec2(40.0 / 128.0, 10.0 / 128.0);
/// The seconds of one showing: it comes down, travels from cell to cell, and lifts away.
const PRESS: f32 = 0.5;
const STEP: f32 = 0.55;
const LIFT: f32 = 0.75;

/// The hand at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HandPose {
    /// The fingertip, in design units.
    pub(crate) at: Vec2,
    /// From 0 on the board to 1 above it.
    height: f32,
    opacity: f32,
}

/// The hand `seconds` after it began to trace `path`, over and over.
fn pose(path: &[Vec2], seconds: f32) -> Option<HandPose> {
    let steps = path.len().checked_sub(1)?;
    let travel = STEP * (steps as f32).sqrt();
    let time = seconds % (PRESS + travel + LIFT);
    let along = ease::in_out((time - PRESS) / travel.max(0.01)) * steps as f32;
    let index = (along as usize).min(steps);
    let lifting = time - PRESS - travel - 0.2;
    Some(HandPose {
        at: path[index].lerp(path[(index + 1).min(steps)], along - index as f32),
        height: (1.0 - ease::out((time - 0.15) / 0.25)).max(ease::out(lifting / 0.25)),
        // One that only taps stays in view.
        opacity: match steps {
            0 => ease::out(seconds / 0.2),
            _ => ease::out(time / 0.2) * (1.0 - ease::out((lifting - 0.15) / 0.3)),
        },
    })
}

impl Play {
    /// Where the hand is, if it shows. It waits for the board, and makes way for the player's own.
    fn hand_pose(&self, ui: &Ui, board: Rect) -> Option<HandPose> {
        let is_wanted = self.introduction.is_none()
            && !(self.automatic || self.is_replay() || self.peeking)
            && !(self.view.is_busy() || self.view.is_holding());
        let made = self.session.game().taught_move().filter(|_| is_wanted)?;
        let seconds = if ui.motion.reduced {
            PRESS
        } else {
            self.idle.max(0.0)
        };
        pose(&self.hand_path(ui, made, board), seconds)
    }

    /// The places that a finger passes to make `made`, or to arm it if it is an action.
    fn hand_path(&self, ui: &Ui, made: &Move, board: Rect) -> Vec<Vec2> {
        if let Some(direction) = made.direction() {
            let (x, y) = direction.delta();
            let way = vec2(x as f32, y as f32) * (board.w.min(board.h) * 0.2);
            return vec![board.center() - way, board.center() + way];
        }
        let catalog = self.session.game().catalog();
        let is_armed = (self.view.armed()).is_some_and(|armed| made.action() == Some(&*armed.name));
        let action = made.action().and_then(|name| catalog.find_action(name));
        let button = action.filter(|_| !is_armed).and_then(|index| {
            let mut widgets = ui.focus.widgets().iter();
            widgets.find(|widget| widget.action.get() == Some(&Command::Action(index)))
        });
        let center = |&cell| ui.metrics.to_units(self.view.cell_rect(cell)).center();
        match button {
            Some(button) => vec![button.rect.center()],
            None => made.cells().iter().map(center).collect(),
        }
    }

    pub(super) fn draw_hand(&mut self, ui: &mut Ui, board: Rect) {
        self.hand = self.hand_pose(ui, board);
        let Some(HandPose {
            at,
            height,
            opacity,
        }) = self.hand
        else {
            return;
        };
        let cell = board.w / f32::from(self.session.state().board().width());
        let (side, scale) = ((cell * 1.5).clamp(84.0, 128.0).round(), 1.0 + 0.16 * height);
        let touch = Paint::tinted(ui.colors.accent.lighten(0.5)).alpha(opacity * (1.0 - height));
        ui.sprite_at("fx-ring", at, side * 0.6, touch.scale(1.0 + 0.5 * height));
        let tip = at + vec2(5.0, 9.0) * height;
        let center = tip + (Vec2::splat(0.5) - FINGERTIP) * (side * scale);
        ui.sprite_at(
            "hand",
            center,
            side,
            Paint::PLAIN.scale(scale).alpha(opacity),
        );
    }
}
