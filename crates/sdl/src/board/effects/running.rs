//! The effects that are on screen now.

use std::sync::Arc;

use gridfall_core::Spot;

use super::lettering::CallOut;
use super::{BoardSurface, DrawPass, Effect, outlined_text};
use crate::board::layout::{BoardLayout, cell_center};
use crate::canvas::{Paint, Panel, TextStyle};
use crate::color::Rgba;
use crate::ease;
use crate::geometry::{Rect, Vec2, vec2};

const MOST_EFFECTS: usize = 600;
/// The total [`Effect::brightness`] past which new effects are kept plain.
const CROWDED_ABOVE: usize = 36;
/// How fast a shake dies away, for each second.
const SHAKE_DECAY: f32 = 9.0;

/// Where the parts of the HUD are, in pixels.
#[derive(Default)]
pub(in crate::board) struct HudSpots {
    pub(in crate::board) goals: Vec<Vec2>,
    pub(in crate::board) widgets: Vec<(Arc<str>, Vec2)>,
}

impl HudSpots {
    /// Where `spot` is, if it shows.
    pub(super) fn point(&self, spot: &Spot, layout: &BoardLayout) -> Option<Vec2> {
        match spot {
            Spot::Cell(cell) => Some(layout.point(cell_center(*cell))),
            Spot::Goal(index) => self.goals.get(*index).copied(),
            Spot::Widget(name) => Some(self.widgets.iter().find(|(it, _)| it == name)?.1),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(in crate::board) struct RunningEffects {
    pub(in crate::board) spots: HudSpots,
    /// The bonus that is counting down, and the seconds since it changed.
    pub(in crate::board) bonus: Option<(i64, f32)>,
    list: Vec<Effect>,
    /// How many have started, which seeds each one differently.
    started: u32,
    call_out: Option<CallOut>,
    /// How far the board shakes, as a share of a cell.
    shake: f32,
}

impl RunningEffects {
    /// `late` is how many seconds ago it should have started.
    pub(in crate::board) fn start(&mut self, mut effect: Effect, late: f32) {
        self.started = self.started.wrapping_add(1);
        effect.seed = self.started;
        effect.crowded = self.list.iter().map(Effect::brightness).sum::<usize>() > CROWDED_ABOVE;
        if self.list.len() < MOST_EFFECTS {
            self.list.push(effect.after(-late));
        }
    }

    pub(in crate::board) fn shake(&mut self, force: f32, late: f32) {
        self.shake = self.shake.max(force * (-SHAKE_DECAY * late).exp());
    }

    pub(in crate::board) fn call_out(&mut self, text: &str, strength: f32) {
        self.call_out = Some(CallOut {
            text: text.to_owned(),
            strength: strength.clamp(0.0, 1.0),
            age: 0.0,
            score_rows: self.list.iter().filter_map(Effect::score_row).collect(),
        });
    }

    /// Lets `real` seconds pass, which are `played` seconds at the player's chosen speed.
    pub(in crate::board) fn update(&mut self, real: f32, played: f32) {
        self.shake *= (-SHAKE_DECAY * played).exp();
        // Words are for reading, so the speed does not shorten them.
        if let Some(call_out) = &mut self.call_out {
            call_out.age += real;
        }
        self.call_out.take_if(|call_out| call_out.is_over());
        let ages = self.list.iter_mut().map(|effect| &mut effect.age);
        ages.chain(self.bonus.iter_mut().map(|(_, age)| age))
            .for_each(|age| *age += played);
    }

    /// Removes the effects that are over, and returns the goal of each piece that has arrived.
    pub(in crate::board) fn remove_finished(&mut self) -> Vec<usize> {
        self.list
            .extract_if(.., |effect| effect.is_over())
            .filter_map(|effect| Some(effect.goal_share()?.0))
            .collect()
    }

    /// For each piece on its way to a counter, the goal and the progress that it carries.
    pub(in crate::board) fn goal_shares(&self) -> impl Iterator<Item = (usize, i64)> {
        self.list.iter().filter_map(Effect::goal_share)
    }

    pub(in crate::board) fn is_animating(&self) -> bool {
        !self.list.is_empty() || self.call_out.is_some()
    }

    pub(in crate::board) fn stop(&mut self) {
        self.list.clear();
        (self.call_out, self.shake) = (None, 0.0);
    }

    /// How far the shaking has moved the board at the real time `seconds`, given a cell's size.
    pub(in crate::board) fn shake_offset(&self, seconds: f64, cell: f32) -> Vec2 {
        let seconds = (seconds % 60.0) as f32;
        vec2((seconds * 71.0).sin(), (seconds * 53.0).cos()) * (self.shake * cell)
    }

    pub(in crate::board) fn draw(&self, surface: &mut BoardSurface<'_>, pass: DrawPass) {
        for effect in self.list.iter().filter(|effect| effect.pass() == pass) {
            effect.draw(surface, &self.spots);
        }
    }

    /// Draws the call-out, and over it the scores and the bonus, which do not shake with the board.
    pub(in crate::board) fn draw_lettering(
        &self,
        surface: &mut BoardSurface<'_>,
        bonus_label: &str,
    ) {
        if let Some(call_out) = &self.call_out {
            call_out.draw(surface);
        }
        self.draw(surface, DrawPass::Lettering);
        self.draw_bonus(surface, bonus_label);
    }

    fn draw_bonus(&self, surface: &mut BoardSurface<'_>, label: &str) {
        let Some((bonus, age)) = self.bonus else {
            return;
        };
        let (grid, unit, colors) = (
            surface.layout.grid,
            surface.layout.unit,
            surface.canvas.colors(),
        );
        let card = Rect::around(
            vec2(grid.center().x, grid.y + unit * 1.2),
            vec2(unit * 3.8, unit * 1.9),
        );
        let panel = Panel::new(colors.panel, unit * 0.3)
            .edge(unit * 0.04, colors.accent)
            .shadow(unit * 0.3, Rgba::BLACK.fade(0.6));
        surface.canvas.panel(card, &panel);
        let label_style = TextStyle::new((unit * 0.36).round(), colors.text)
            .bold()
            .centered()
            .fit();
        surface.canvas.text(
            label,
            Rect {
                h: unit * 0.8,
                ..card
            }
            .inset(unit * 0.1),
            &label_style,
        );
        let bump = if surface.reduced_motion {
            1.0
        } else {
            1.0 + 0.14 * ease::arch(age / 0.14)
        };
        let figure = Rect {
            y: card.y + unit * 0.55,
            h: unit * 1.2,
            ..card
        };
        surface.canvas.text_with(
            &surface.number(bonus),
            figure,
            &outlined_text(unit * 0.9, colors.accent).fit(),
            Paint::PLAIN.scale(bump),
        );
    }
}
