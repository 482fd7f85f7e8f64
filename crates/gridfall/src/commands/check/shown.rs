//! What the rules showed in the sample games: the art that they named, and their faults.

use std::collections::BTreeSet;

use gridfall_core::{Event, Fault, Game, Ghost, Icon, Move, Scene, WidgetValue};

#[derive(Default)]
pub(super) struct Shown {
    pub(super) sprites: BTreeSet<String>,
    /// The first fault at each place.
    pub(super) faults: Vec<Fault>,
}

impl Shown {
    /// Notes the actions on offer, and the ghosts of `made`.
    pub(super) fn before_move(&mut self, game: &mut Game, made: &Move) {
        let (views, faults) = game.action_views();
        self.add_faults(&faults);
        for view in &views {
            self.add_icons(&view.icon);
        }
        // The ghosts of a direction are a part of the scene.
        if !made.cells().is_empty() {
            match game.ghosts(made) {
                Ok(ghosts) => self.add_ghosts(&ghosts),
                Err(fault) => self.add_faults(&[fault]),
            }
        }
    }

    pub(super) fn events(&mut self, events: &[Event]) {
        for event in events {
            match event {
                Event::Scene(scene) => self.scene(scene),
                Event::Flew { sprites, .. } => self.sprites.extend(sprites.iter().cloned()),
                _ => {}
            }
        }
    }

    pub(super) fn scene(&mut self, scene: &Scene) {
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
