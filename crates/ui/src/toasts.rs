//! What the player is told in passing.

use std::collections::VecDeque;

use gridfall_sdl::{Panel, Rgba, ease, vec2};

use crate::layout::Cut;
use crate::ui::{SHADOW, Ui};

const TOAST_SECONDS: f32 = 3.0;
const MAX_TOASTS: usize = 3;

/// Lines that show at the top of the screen for a few seconds.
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

    pub fn draw(&self, ui: &mut Ui) {
        let mut room = ui.screen().pad(20.0, 10.0).middle(760.0, f32::MAX);
        for toast in &self.0 {
            let style = ui.font(19.0).bold().wrap();
            let size = ui.measure(&toast.text, style, room.w - 80.0) + vec2(82.0, 20.0);
            let mut rect = room.cut_top(size.y.min(120.0)).middle(size.x, size.y);
            room.cut_top(8.0);
            let arrived = ease::out(ui.progress(toast.age, -0.05, 0.2));
            ui.shifted(vec2(0.0, -30.0 * (1.0 - arrived)), |ui| {
                let fill = Rgba {
                    a: 255,
                    ..ui.colors.panel
                };
                let look = Panel::new(fill, ui.px(22.0)).edge(ui.px(2.0), ui.colors.accent);
                ui.panel(rect, look.shadow(ui.px(10.0), SHADOW));
                rect = rect.pad(18.0, 8.0);
                ui.icon(
                    toast.icon,
                    rect.cut_left(28.0).center(),
                    26.0,
                    ui.colors.accent,
                );
                rect.cut_left(10.0);
                ui.text(&toast.text, rect, style);
            });
        }
    }
}
