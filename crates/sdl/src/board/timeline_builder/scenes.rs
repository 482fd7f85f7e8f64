//! Gives pieces and layers their looks, and times each scene.
//!
//! A scene comes after the events that led to it. So what has entered or changed since the scene
//! before takes its look from this one, back to the moment when it first showed.

use std::sync::Arc;

use gridfall_core::{Appearance, Cell, Layer, Piece, Scene, Side};

use super::TimelineBuilder;
use crate::board::looks::{Looks, ScriptedLook, look_or};
use crate::board::shown_scene::Landing;
use crate::board::surface::EffectColor;
use crate::board::timeline::TimelineEntry;

/// What is kept from one scene to the next.
#[derive(Default)]
pub(super) struct SceneTiming {
    /// When the last scene shows.
    time: f32,
    /// The looks in the last scene.
    pub(super) looks: Looks,
    /// The entries that have set a layer since then.
    laid: Vec<usize>,
    /// The sprites sent to widgets since then, and when each lands.
    pub(super) landings: Vec<Landing>,
    /// A look for each piece that a scene has had.
    examples: Vec<(Piece, ScriptedLook)>,
}

impl TimelineBuilder<'_> {
    pub(super) fn scene(&mut self, scene: &Arc<Scene>) {
        let time = self.outcome_time().max(self.scenes.time);
        let looks = Looks::of(scene);
        for cell in self.board.occupied() {
            // Half-way suits both a piece that turns to go and one that lights up on arriving.
            let since = self.half_way(cell).unwrap_or(time);
            if let Some(track) = self.track(cell) {
                track.set_look(since, looks.get(cell, None));
            }
        }
        self.set_layer_looks(time, &looks);
        let landings = self.scenes.landings.drain(..);
        let landings = landings.map(|(name, lands)| (name, lands - time)).collect();
        self.entries
            .push((time, TimelineEntry::Scene(Arc::clone(scene), landings)));
        (self.scenes.time, self.scenes.looks) = (time, looks);
        self.note_examples();
    }

    fn set_layer_looks(&mut self, time: f32, looks: &Looks) {
        for index in self.scenes.laid.drain(..) {
            if let (_, TimelineEntry::Layer(side, cell, layer, look)) = &mut self.entries[index]
                && *layer == self.board.layer(*side, *cell)
            {
                *look = looks.get(*cell, Some(*side));
                self.scenes.looks.set(*cell, Some(*side), look.clone());
            }
        }
        for side in Side::ALL {
            for cell in self.board.layered(side) {
                let look = looks.get(cell, Some(side));
                if look != self.scenes.looks.get(cell, Some(side)) {
                    let entry =
                        TimelineEntry::Layer(side, cell, self.board.layer(side, cell), look);
                    self.entries.push((time, entry));
                }
            }
        }
    }

    /// Until the next scene, a layer that has only been worn keeps its look.
    pub(super) fn set_layer(&mut self, time: f32, side: Side, cell: Cell, layer: Option<Layer>) {
        let kind = |layer: Option<Layer>| layer.map(|layer| layer.kind);
        let is_same = kind(layer) == kind(self.board.layer(side, cell));
        let look = self.scenes.looks.get(cell, Some(side)).filter(|_| is_same);
        self.scenes.laid.push(self.entries.len());
        self.entries
            .push((time, TimelineEntry::Layer(side, cell, layer, look)));
    }

    pub(super) fn note_examples(&mut self) {
        for cell in self.board.occupied() {
            if let Some(piece) = self.board.piece(cell)
                && self.scenes.examples.iter().all(|(it, _)| *it != piece)
            {
                let look = self.scenes.looks.get(cell, None);
                self.scenes.examples.push((piece, look));
            }
        }
    }

    /// A piece that came and went between two scenes looks like the nearest to it in any scene.
    pub(super) fn guess_missing_looks(&mut self) {
        let examples = &self.scenes.examples;
        let forms = self.tracks.iter_mut().flat_map(|track| &mut track.forms);
        for form in forms.filter(|form| !form.is_look_known) {
            let alike = examples.iter().filter(|(it, _)| it.kind == form.piece.kind);
            let nearest =
                alike.max_by_key(|(it, _)| (*it == form.piece, it.color == form.piece.color));
            form.look = nearest.and_then(|(_, look)| look.clone());
        }
    }

    fn scripted_look(&self, cell: Cell) -> ScriptedLook {
        let track = &self.tracks[self.track_in[cell.index()]?];
        track.forms.last()?.look.clone()
    }

    /// How `piece`, which is in `cell`, is drawn.
    pub(super) fn look_of(&self, cell: Cell, piece: Piece) -> Arc<Appearance> {
        look_or(self.scripted_look(cell), || {
            self.position.catalog.sprites(piece)
        })
    }

    /// The colour of the effects of `piece`, which is in `cell`.
    pub(super) fn color_of(&self, cell: Cell, piece: Piece) -> EffectColor {
        let look = self.look_of(cell, piece);
        match piece.color {
            Some(color) if look.tint.is_none() => EffectColor::Gem(color),
            _ => EffectColor::of(&look),
        }
    }
}
