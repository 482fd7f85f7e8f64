//! When each widget last changed, so that its meter can glide and its number pulse.

use std::sync::Arc;

use gridfall_core::{Widget, WidgetValue};
use gridfall_sdl::ease;
use gridfall_ui::Ui;

const GLIDE: f32 = 0.35;
const PULSE: f32 = 0.25;

#[derive(Debug, Default)]
pub(in crate::play) struct WidgetChanges(Vec<Change>);

#[derive(Debug)]
struct Change {
    name: Arc<str>,
    value: WidgetValue,
    /// How full its meter was drawn when it changed.
    share_before: f32,
    seconds_ago: f32,
}

impl Change {
    fn share_at(&self, progress: f32) -> f32 {
        self.share_before + (share(&self.value) - self.share_before) * ease::out(progress.min(1.0))
    }
}

impl WidgetChanges {
    pub(in crate::play) fn update(&mut self, seconds: f32, widgets: &[Widget]) {
        let follow = |widget: &Widget| {
            let (share_before, seconds_ago) = match self.find(widget) {
                Some(old) if old.value == widget.value => {
                    (old.share_before, old.seconds_ago + seconds)
                }
                Some(old) => (old.share_at((old.seconds_ago + seconds) / GLIDE), 0.0),
                None => (share(&widget.value), f32::MAX),
            };
            Change {
                name: widget.name.clone(),
                value: widget.value.clone(),
                share_before,
                seconds_ago,
            }
        };
        self.0 = widgets.iter().map(follow).collect();
    }

    /// How full to draw the meter of `widget`, and how swollen its icon and its number.
    pub(super) fn share_and_pulse(&self, ui: &mut Ui, widget: &Widget) -> (f32, f32) {
        match self.find(widget) {
            Some(change) => (
                change.share_at(ui.progress(change.seconds_ago, 0.0, GLIDE)),
                ease::arch(ui.progress(change.seconds_ago, 0.0, PULSE)),
            ),
            None => (share(&widget.value), 0.0),
        }
    }

    fn find(&self, widget: &Widget) -> Option<&Change> {
        self.0.iter().find(|change| change.name == widget.name)
    }
}

fn share(value: &WidgetValue) -> f32 {
    match *value {
        WidgetValue::Meter(have, most) => (have as f32 / most.max(1) as f32).clamp(0.0, 1.0),
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_meter_glides_on_from_where_it_was_drawn() {
        let mut changes = WidgetChanges::default();
        let mut drawn = |seconds, have| {
            let meter = Widget {
                name: "mana".into(),
                group: None,
                label: None,
                icon: None,
                color: None,
                value: WidgetValue::Meter(have, 10),
            };
            changes.update(seconds, &[meter]);
            changes.0[0].share_at(changes.0[0].seconds_ago / GLIDE)
        };
        assert_eq!([drawn(0.0, 5), drawn(1.0, 10)], [0.5, 0.5]);
        let midway = drawn(0.1, 10);
        assert!(midway > 0.5 && midway < 1.0);
        assert_eq!([drawn(0.0, 0), drawn(1.0, 0)], [midway, 0.0]);
    }
}
