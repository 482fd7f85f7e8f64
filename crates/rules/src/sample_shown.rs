//! What the rules showed in the sample game: the art that they named, and their faults.

use std::collections::BTreeSet;

use gridfall_core::{Event, Fault, Game, Ghost, Icon, Move, Scene, WidgetValue};

#[derive(Default)]
pub(crate) struct Shown {
    pub(crate) sprites: BTreeSet<String>,
    /// The first fault at each place.
    pub(crate) faults: Vec<Fault>,
}

/// The faults in what `game` shows as it stands, and the sprites that it shows.
#[doc(hidden)]
pub fn shown_at_rest(game: &mut Game) -> (Vec<Fault>, BTreeSet<String>) {
    let mut shown = Shown::default();
    shown.scene(&game.scene());
    shown.actions(game);
    (shown.faults, shown.sprites)
}

impl Shown {
    pub(crate) fn actions(&mut self, game: &mut Game) {
        let (views, faults) = game.action_views();
        self.add_faults(&faults);
        for view in &views {
            self.add_icons(&view.icon);
        }
    }

    pub(crate) fn ghosts(&mut self, game: &mut Game, made: &Move) {
        // The ghosts of a direction are a part of the scene.
        if made.direction().is_none() {
            match game.ghosts(made) {
                Ok(ghosts) => self.add_ghosts(&ghosts),
                Err(fault) => self.add_faults(&[fault]),
            }
        }
    }

    pub(crate) fn events(&mut self, events: &[Event]) {
        for event in events {
            match event {
                Event::Scene(scene) => self.scene(scene),
                Event::Flew { sprites, .. } => self.sprites.extend(sprites.iter().cloned()),
                _ => {}
            }
        }
    }

    pub(crate) fn scene(&mut self, scene: &Scene) {
        self.add_faults(&scene.faults);
        self.add_ghosts(&scene.ghosts);
        for (_, _, look) in &scene.looks {
            self.sprites.extend(look.sprites.iter().cloned());
        }
        for widget in &scene.widgets {
            self.add_icons(&widget.icon);
            if let WidgetValue::Icons(icons) = &widget.value {
                self.add_icons(icons);
            }
        }
    }

    fn add_ghosts(&mut self, ghosts: &[Ghost]) {
        let sprites = ghosts.iter().flat_map(|ghost| &ghost.look.sprites);
        self.sprites.extend(sprites.cloned());
    }

    fn add_icons<'a>(&mut self, icons: impl IntoIterator<Item = &'a Icon>) {
        let sprites = icons.into_iter().flat_map(|icon| &icon.sprites);
        self.sprites.extend(sprites.cloned());
    }

    fn add_faults(&mut self, faults: &[Fault]) {
        for fault in faults {
            if self
                .faults
                .iter()
                .all(|known| known.place() != fault.place())
            {
                self.faults.push(fault.clone());
            }
        }
    }
}
