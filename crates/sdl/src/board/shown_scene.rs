//! The scene as far as the playback has got. A widget waits for the sprites that fly to it.

use std::sync::Arc;

use gridfall_core::{Scene, Widget, WidgetValue};

/// A widget's name, and the seconds until a sprite lands on it.
pub(super) type Landing = (Arc<str>, f32);

pub(super) struct ShownScene {
    /// The last scene reached, but with the widgets that are waiting as they were.
    shown: Scene,
    reached: Arc<Scene>,
    /// What widgets are still to show, each after so many seconds. Those of one widget are in order.
    changes: Vec<(f32, Widget)>,
}

impl ShownScene {
    pub(super) fn new(scene: Arc<Scene>) -> Self {
        Self {
            shown: Scene::clone(&scene),
            reached: scene,
            changes: Vec::new(),
        }
    }

    pub(super) fn get(&self) -> &Scene {
        &self.shown
    }

    /// Goes on to `scene`. A number that several `landings` bring changes by a share with each.
    pub(super) fn reach(&mut self, scene: &Arc<Scene>, landings: &[Landing]) {
        if self.reached == *scene {
            return;
        }
        let mut shown = Scene::clone(scene);
        for widget in &mut shown.widgets {
            let name = Arc::clone(&widget.name);
            let (Some(old), Some(showing)) = (find(&self.reached, &name), find(&self.shown, &name))
            else {
                self.changes.retain(|(_, change)| change.name != name);
                continue;
            };
            let last = self.changes.iter().rfind(|(_, it)| it.name == name);
            let waiting = last.map(|(seconds, _)| *seconds);
            let own = landings.iter().filter(|(target, _)| *target == name);
            let mut times: Vec<_> = own.map(|(_, seconds)| *seconds).collect();
            times.sort_by(f32::total_cmp);
            if times.is_empty() {
                let Some(seconds) = waiting else { continue };
                times.push(seconds);
            }
            for (landed, seconds) in (1..).zip(&times).filter(|_| old != widget) {
                let change = part_way(old, widget, landed, times.len());
                self.changes
                    .push((seconds.max(waiting.unwrap_or(0.0)), change));
            }
            widget.clone_from(showing);
        }
        (self.shown, self.reached) = (shown, Arc::clone(scene));
    }

    pub(super) fn update(&mut self, seconds: f32) {
        (self.changes.iter_mut()).for_each(|(left, _)| *left -= seconds);
        for (_, change) in self.changes.extract_if(.., |(left, _)| *left <= 0.0) {
            let mut widgets = self.shown.widgets.iter_mut();
            if let Some(widget) = widgets.find(|widget| widget.name == change.name) {
                *widget = change;
            }
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        !self.changes.is_empty()
    }
}

fn find<'a>(scene: &'a Scene, name: &str) -> Option<&'a Widget> {
    scene.widgets.iter().find(|widget| *widget.name == *name)
}

/// The widget once `landed` of `all` sprites have reached it.
fn part_way(old: &Widget, new: &Widget, landed: usize, all: usize) -> Widget {
    let between = |from: i64, to: i64| {
        let change = (i128::from(to) - i128::from(from)) * landed as i128 / all as i128;
        (i128::from(from) + change) as i64
    };
    let value = match (&old.value, &new.value) {
        _ if landed == all => return new.clone(),
        (&WidgetValue::Counter(from), &WidgetValue::Counter(to)) => {
            WidgetValue::Counter(between(from, to))
        }
        (&WidgetValue::Meter(from, _), &WidgetValue::Meter(to, most)) => {
            WidgetValue::Meter(between(from, to), most)
        }
        _ => return old.clone(),
    };
    Widget {
        value,
        ..new.clone()
    }
}
