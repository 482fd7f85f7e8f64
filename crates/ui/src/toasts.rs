//! What the player is told in passing.

use std::collections::VecDeque;

use gridfall_sdl::{Panel, Rect, Rgba, ease, vec2};

use crate::layout::Cut;
use crate::ui::{SHADOW, Ui};

const TOAST_SECONDS: f32 = 3.0;
const MAX_TOASTS: usize = 3;
/// Narrower room than this is a column.
const COLUMN: f32 = 480.0;

/// Lines that show for a few seconds: at the top of the screen, or in the room that it gives them.
#[derive(Debug, Default)]
pub struct Toasts(VecDeque<Toast>);

#[derive(Debug)]
struct Toast {
    icon: &'static str,
    text: String,
    age: f32,
}

impl Toast {
    /// A longer line takes longer to read.
    fn lifetime(&self) -> f32 {
        TOAST_SECONDS.max(self.text.chars().count() as f32 / 16.0)
    }
}

impl Toasts {
    /// Shows `text`, in place of any earlier line with the same icon.
    pub fn push(&mut self, icon: &'static str, text: impl Into<String>) {
        self.dismiss(icon);
        self.0.push_back(Toast {
            icon,
            text: text.into(),
            age: 0.0,
        });
        if self.0.len() > MAX_TOASTS {
            self.0.pop_front();
        }
    }

    /// Takes away the line with this icon, if there is one.
    pub fn dismiss(&mut self, icon: &str) {
        self.0.retain(|toast| toast.icon != icon);
    }

    pub fn update(&mut self, seconds: f32) {
        self.0.retain_mut(|toast| {
            toast.age += seconds;
            toast.age < toast.lifetime()
        });
    }

    /// The seconds until one of them goes.
    pub fn next_change(&self) -> Option<f32> {
        self.0
            .iter()
            .map(|toast| toast.lifetime() - toast.age)
            .reduce(f32::min)
    }

    /// In a column they stand at the foot, and otherwise at the top. The newest comes first, and
    /// older ones show if there is room left.
    pub fn draw(&self, ui: &mut Ui) {
        let top = ui.screen().pad(20.0, 10.0);
        let mut room = ui.report.toast_room.unwrap_or(top).middle(760.0, f32::MAX);
        let is_column = room.w < COLUMN;
        let (size, margin, icon) = if is_column {
            (18.0, 12.0, 22.0)
        } else {
            (19.0, 18.0, 26.0)
        };
        let beside = 2.0 * margin + icon + 10.0;
        for (index, toast) in self.0.iter().rev().enumerate() {
            let style = ui.font(size).bold().wrap();
            let text = ui.measure(&toast.text, style, room.w - beside - 2.0);
            let wanted = text + vec2(beside + 4.0, 20.0);
            if index > 0 && wanted.y > room.h {
                return;
            }
            let rect = if is_column {
                room.cut_bottom(wanted.y + 8.0).pad(0.0, 4.0)
            } else {
                let height = wanted.y.min(120.0);
                room.cut_top(height + 8.0)
                    .cut_top(height)
                    .middle(wanted.x, height)
            };
            let arrived = ease::out(ui.progress(toast.age, -0.05, 0.2));
            let from = if is_column {
                vec2(-30.0, 0.0)
            } else {
                vec2(0.0, -30.0)
            };
            ui.shifted(from * (1.0 - arrived), |ui| {
                plaque(ui, rect);
                let mut inside = rect.pad(margin, 8.0);
                ui.icon(
                    toast.icon,
                    inside.cut_left(icon).center(),
                    icon,
                    ui.colors.accent,
                );
                inside.cut_left(10.0);
                ui.text(&toast.text, inside, style);
            });
        }
    }
}

fn plaque(ui: &mut Ui, rect: Rect) {
    let fill = Rgba {
        a: 255,
        ..ui.colors.panel
    };
    let look = Panel::new(fill, ui.px(22.0)).edge(ui.px(2.0), ui.colors.accent);
    ui.panel(rect, look.shadow(ui.px(10.0), SHADOW));
}
