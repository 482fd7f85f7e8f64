//! Declaring what the HUD shows.

use gridfall_core::{Fault, StarMeasure};
use rhai::{Dynamic, Map};

use super::{each_key, store};
use crate::{
    convert::{self, boolean, int_in},
    errors::{unknown, unplaced_fault},
    hooks::Access,
    keys::{HUD_KEYS, WIDGET_KEYS},
    load::Loader,
    program::WidgetHooks,
    shown,
};

const MAX_WIDGETS: usize = 32;

impl Loader {
    pub(crate) fn declare_hud(&mut self, map: &Map) -> Result<(), Fault> {
        let (mut hud, mut lesson) = (
            self.program.catalog.hud.clone(),
            self.program.lesson.clone(),
        );
        each_key("hud", map, &[&HUD_KEYS], |key, value| {
            match key {
                // A map's keys come in order, so `stars` is read after this.
                "score" => (hud.score, hud.stars) = (boolean(value)?, None),
                "stars" => hud.stars = convert::optional(value, star_measure)?,
                "clock" => hud.clock = boolean(value)?,
                "moves" => hud.moves = boolean(value)?,
                "undo" => hud.undo = boolean(value)?,
                "hints" => hud.hints = boolean(value)?,
                "restart" => hud.restart = boolean(value)?,
                "lesson" => {
                    hud.lesson = !value.is_unit();
                    self.given(&mut lesson, "hud", key, Access::Read, value, shown::line)?
                }
                _ => {
                    hud.stage = convert::optional(value, |value| int_in(value, 1, 1_000_000))?
                        .map(|stage| stage as u32)
                }
            }
            Ok(())
        })?;
        (self.program.catalog.hud, self.program.lesson) = (hud, lesson);
        Ok(())
    }

    pub(crate) fn declare_widget(&mut self, name: &str, map: &Map) -> Result<(), Fault> {
        let widgets = &self.program.widgets;
        let known = widgets.iter().position(|widget| *widget.name == *name);
        let index = known.unwrap_or(widgets.len());
        if index == MAX_WIDGETS {
            return Err(unplaced_fault(format!(
                "a level's mods can declare at most {MAX_WIDGETS} widgets"
            )));
        }
        if name.is_empty() || name.len() > 64 {
            return Err(unplaced_fault("a widget's name has 1 to 64 letters"));
        }
        let mut shown = known
            .map(|index| widgets[index].shown.clone())
            .unwrap_or_default();
        each_key(name, map, &[&WIDGET_KEYS], |key, value| {
            let slot = WIDGET_KEYS.iter().position(|&(other, _)| other == key);
            let check = |value: &Dynamic| shown::check_constant(key, value);
            self.given(
                &mut shown[slot.unwrap_or_default()],
                name,
                key,
                Access::Read,
                value,
                check,
            )
        })?;
        let name = name.into();
        store(
            &mut self.program.widgets,
            index,
            WidgetHooks { name, shown },
        );
        self.program.catalog.hud.widgets = self.program.widgets.len();
        Ok(())
    }
}

fn star_measure(value: &Dynamic) -> Result<StarMeasure, Fault> {
    match &*convert::text(value)? {
        "score" => Ok(StarMeasure::Score),
        "moves" => Ok(StarMeasure::Moves),
        "other" => Ok(StarMeasure::Other),
        word => Err(unknown(
            "measure of stars",
            word,
            ["score", "moves", "other"],
        )),
    }
}
