//! A game that is being loaded, off the frame loop.

use std::time::Duration;

use gridfall_content::Diagnostics;
use gridfall_sdl::{Paint, Vec2, vec2};
use gridfall_session::Task;
use gridfall_ui::{Back, Button, Cut, Ui};

use crate::launch::{Launch, Opened};
use crate::shared::Shared;

/// Seconds before a load is slow enough to say so.
const SLOW: f32 = 0.25;

pub(crate) struct Loading {
    launch: Launch,
    task: Task<Result<Opened, Diagnostics>>,
    age: f32,
}

impl Loading {
    pub(super) fn start(launch: Launch, shared: &Shared) -> Self {
        let (data, settings) = (shared.data.clone(), shared.store.settings().clone());
        let (wanted, assets) = (launch.clone(), shared.assets.clone());
        let task = Task::spawn(&shared.wake, move |cancel| {
            wanted.load(&data, &settings, &assets, cancel)
        });
        Self {
            launch,
            task,
            age: 0.0,
        }
    }

    /// Lets time pass. Once the load has ended, takes it out of `slot` and gives its result.
    pub(super) fn poll(
        slot: &mut Option<Self>,
        passed: Duration,
    ) -> Option<(Launch, Result<Opened, Diagnostics>)> {
        let loading = slot.as_mut()?;
        loading.age += passed.as_secs_f32();
        let loaded = loading.task.poll()?.map_err(Into::into).flatten();
        Some((slot.take()?.launch, loaded))
    }

    pub(super) fn draw(&self, ui: &mut Ui) {
        ui.focus.clear();
        ui.report.drifting = true;
        if self.age < SLOW {
            return;
        }
        ui.dim(self.age - SLOW);
        let mut card = ui.screen().middle(320.0, 240.0);
        ui.card(card, 26.0);
        card = card.inset(20.0);
        let center = card.cut_top(100.0).center();
        let turn = if ui.motion.reduced {
            0.0
        } else {
            self.age * 3.0
        };
        for (index, color) in ["red", "yellow", "green", "blue"].into_iter().enumerate() {
            let at =
                center + Vec2::from_angle(turn + index as f32 * std::f32::consts::FRAC_PI_2) * 30.0;
            ui.sprite_at(&format!("gem-{color}"), at, 42.0, Paint::PLAIN);
        }
        ui.button(
            card.cut_bottom(50.0).middle(170.0, 50.0),
            Button::new(Back, "back", "menu.back"),
        );
        ui.label(
            "menu.loading",
            card.offset(vec2(0.0, -2.0)),
            ui.font(24.0).bold().centered(),
        );
    }
}
