//! Decides which of a wave's pieces fly to which goal counter.

use std::sync::Arc;

use gridfall_core::{Appearance, Catalog, Cell, Color, Layer, Piece, Progress, Spot};

use super::TimelineBuilder;
use crate::board::effects::{Effect, FLIGHT};
use crate::board::timeline::TimelineEntry;

/// More than this at once is a swarm that hides the board.
const MOST_FLYING: usize = 12;
const SPACING: f32 = 0.055;

/// A piece or a layer that has left the board.
pub(super) struct Removal {
    pub(super) cell: Cell,
    pub(super) time: f32,
    pub(super) color: Option<Color>,
    kind: String,
    /// Its usual sprites, and how it was drawn.
    sprites: Vec<String>,
    look: Arc<Appearance>,
}

impl Removal {
    pub(super) fn of_piece(
        catalog: &Catalog,
        cell: Cell,
        piece: Piece,
        look: Arc<Appearance>,
        time: f32,
    ) -> Self {
        Self {
            cell,
            time,
            color: piece.color,
            kind: catalog.piece(piece.kind).name.clone(),
            sprites: catalog.sprites(piece),
            look,
        }
    }

    pub(super) fn of_layer(
        catalog: &Catalog,
        cell: Cell,
        layer: Layer,
        look: Arc<Appearance>,
        time: f32,
    ) -> Self {
        Self {
            cell,
            time,
            color: None,
            kind: catalog.layer(layer.kind).name.clone(),
            sprites: catalog.layer_sprites(layer),
            look,
        }
    }

    /// Whether a goal's icon, a board token such as `R`, `R:bomb` or `jelly:2`, or a sprite, shows it.
    fn is_shown_by(&self, icon: &str) -> bool {
        let mut words = icon.split([':', '+']);
        self.sprites
            .iter()
            .chain(&self.look.sprites)
            .any(|sprite| sprite == icon)
            || Color::parse(icon).is_some_and(|color| self.color == Some(color))
            || words.any(|word| word.eq_ignore_ascii_case(&self.kind))
    }
}

impl TimelineBuilder<'_> {
    pub(super) fn goals_changed(&mut self, progress: &[Progress]) {
        let before = std::mem::replace(&mut self.goals, progress.to_vec());
        for (index, (old, &new)) in before
            .iter()
            .zip(progress)
            .enumerate()
            .filter(|(_, (old, new))| old != new)
        {
            let icon = self
                .position
                .catalog
                .goals
                .get(index)
                .and_then(|goal| goal.icon.as_deref())
                .filter(|_| !self.is_opponents);
            let gained = new.have.min(new.need).saturating_sub(old.have).max(0);
            let mut sources: Vec<_> = self
                .wave
                .removals
                .iter()
                .filter(|removal| icon.is_some_and(|icon| removal.is_shown_by(icon)))
                .collect();
            sources.sort_by(|a, b| a.time.total_cmp(&b.time));
            sources.truncate(gained.min(MOST_FLYING as i64) as usize);
            // With nothing of its own to fly, a goal keeps step with the widgets that sprites fly to.
            let landed = self.outcome_time().max(self.flights.landed);
            let time = sources.first().map_or(landed, |first| first.time);
            let (mut flights, mut start) = (Vec::new(), time - SPACING);
            for (turn, source) in (0..).zip(&sources) {
                start = source.time.max(start + SPACING);
                let count = sources.len() as i64;
                let share = gained / count + i64::from(turn < gained % count);
                flights.push(
                    Effect::flight(
                        source.look.clone(),
                        Spot::Cell(source.cell),
                        Spot::Goal(index),
                        Some(share),
                    )
                    .after(start - time),
                );
                self.delivered = self.delivered.max(start + FLIGHT);
            }
            self.entries
                .push((time, TimelineEntry::Goal(index, new, flights)));
        }
    }
}
