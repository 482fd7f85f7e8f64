//! Times a wave. The core reports it all at once; here a piece goes when the blast reaches it.

use gridfall_core::{Cause, Cell, CellSet, Event, Layer, Look, Piece, Side};
use rustc_hash::FxHashMap;

use super::TimelineBuilder;
use super::goals::Removal;
use crate::audio::Cue;
use crate::board::Notice;
use crate::board::effects::{Blast, Effect};
use crate::board::layout::{board_size, cell_center};
use crate::board::looks::look_or;
use crate::board::surface::EffectColor;
use crate::board::timeline::{Departure, MERGE, PieceForm, Reaction, SWELL, TimelineEntry};
use crate::geometry::Vec2;

/// Waves and pops climb this pentatonic scale, in semitones, which stays in tune with the music.
const SCALE: [f32; 9] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0, 19.0];
/// The opponent's waves sound this many semitones lower.
const OPPONENT_LOWER: f32 = 5.0;
/// From a piece's going to the fall of those above it.
const BEFORE_FALL: f32 = 0.2;
/// From the last piece's going to the word for the wave.
const BEFORE_PRAISE: f32 = 0.05;
/// From one special to the next, when they are set off together.
const BETWEEN_SPECIALS: f32 = 0.11;
/// However many blasts set each other off, none starts later than this into the wave.
const LONGEST_CHAIN: f32 = 2.2;

/// What is known of the current wave.
#[derive(Default)]
pub(super) struct WaveTiming {
    /// 0 between waves.
    combo: u32,
    /// The pieces that it will clear, and the cells where it will make specials.
    size: usize,
    makes: CellSet,
    /// When each cell is reached.
    pub(super) reached: FxHashMap<Cell, f32>,
    /// When each piece that fires has done so, which is when it may go.
    spent: FxHashMap<Cell, f32>,
    merges: FxHashMap<Cell, Cell>,
    /// The pieces popped in turn, rather than by a match or a blast.
    popped: usize,
    /// The points already shown piece by piece.
    itemized: i64,
    /// Its pieces have gone, so the next score is its own.
    cleared: bool,
    pub(super) removals: Vec<Removal>,
}

impl WaveTiming {
    pub(super) fn is_running(&self) -> bool {
        self.combo > 0
    }
}

impl TimelineBuilder<'_> {
    pub(super) fn begin_wave(&mut self, combo: u32, after: &[Event]) {
        self.wait_until(self.earliest_wave);
        self.next_step();
        self.waves += 1;
        self.wave.combo = combo.max(1);
        for event in after
            .iter()
            .take_while(|event| !matches!(event, Event::Wave { .. }))
        {
            match *event {
                Event::Cleared { .. } => self.wave.size += 1,
                Event::Created { cell, .. } => self.wave.makes.insert(cell),
                _ => {}
            }
        }
        self.entries.push((self.now, TimelineEntry::Wave));
    }

    /// Tells of the wave once its last blast has struck, so that no praise comes before its cause.
    pub(super) fn end_wave(&mut self) {
        if self.wave.is_running() && !self.is_opponents {
            let (combo, cleared) = (self.wave.combo, self.wave.size as u32);
            let removals = self.wave.removals.iter().map(|removal| removal.time);
            let struck = removals.fold(self.now, f32::max);
            self.notice(struck + BEFORE_PRAISE, Notice::Wave { combo, cleared });
        }
        self.wave = WaveTiming::default();
    }

    /// When something that a script adds happens: with its wave or group, or after all that came before.
    pub(super) fn script_time(&self) -> f32 {
        if self.wave.is_running() || self.group.is_some() {
            self.now
        } else {
            self.next_start
        }
    }

    /// When what the step has done so far has been seen: its pieces have gone, or have arrived.
    pub(super) fn outcome_time(&self) -> f32 {
        let start = self
            .group
            .as_ref()
            .map_or(self.script_time(), |group| group.arrival);
        let removals = self.wave.removals.iter().map(|removal| removal.time);
        removals.fold(start, f32::max)
    }

    pub(super) fn reached(&self, cell: Cell) -> f32 {
        self.wave
            .reached
            .get(&cell)
            .copied()
            .unwrap_or_else(|| self.script_time())
    }

    fn pitch(&self) -> f32 {
        SCALE[(self.wave.combo.max(1) as usize - 1).min(SCALE.len() - 1)]
            - OPPONENT_LOWER * f32::from(self.is_opponents)
    }

    pub(super) fn matched(&mut self, cells: CellSet) {
        if self.wave.reached.is_empty() {
            self.sound(
                self.now + SWELL / 2.0,
                Cue::new("match").raised(self.pitch()),
            );
        }
        self.wave
            .reached
            .extend(cells.iter().map(|cell| (cell, self.now)));
        if let Some(special) = (cells & self.wave.makes).first() {
            self.wave
                .merges
                .extend(cells.iter().map(|cell| (cell, special)));
        }
    }

    pub(super) fn blasted(&mut self, from: Cell, cells: CellSet, effect: &str) {
        let Some(blast) = Blast::new(effect, from, cells) else {
            return self.blasted_without_effect(from, cells);
        };
        let piece = self.board.piece(from);
        let lit = self.reached(from).min(self.now + LONGEST_CHAIN);
        let start = lit + blast.wind_up() / self.speed_up();
        let spent = start + blast.holds_source();
        self.react(from, lit, Reaction::Charge(spent - lit));
        let known = self.wave.spent.entry(from).or_insert(spent);
        *known = known.max(spent);
        for cell in cells.iter().filter(|&cell| cell != from) {
            let arrival = start + blast.arrival(cell);
            let known = self.wave.reached.entry(cell).or_insert(arrival);
            *known = known.min(arrival);
            self.wait_until(arrival);
        }
        let own = piece.and_then(|piece| {
            self.position
                .catalog
                .piece(piece.kind)
                .look
                .sound
                .as_deref()
        });
        self.sound_at(start, from, Cue::new(own.unwrap_or(blast.sound())));
        self.entries
            .push((start + blast.impact(), TimelineEntry::Shake(blast.force())));
        let tint = piece
            .and_then(|piece| piece.color)
            .map_or(EffectColor::Light, EffectColor::Gem);
        self.effect(start, Effect::blast(blast, tint));
    }

    /// A blast without an effect. The specials that it sets off go one after another.
    fn blasted_without_effect(&mut self, from: Cell, cells: CellSet) {
        let (start, mut turn) = (self.reached(from), 0.0f32);
        for cell in cells {
            let special = self
                .board
                .piece(cell)
                .is_some_and(|piece| self.position.catalog.piece(piece.kind).special);
            let delay = if special {
                (turn * BETWEEN_SPECIALS).min(LONGEST_CHAIN / 2.0)
            } else {
                0.0
            };
            self.wave.reached.entry(cell).or_insert(start + delay);
            turn += f32::from(special);
        }
    }

    pub(super) fn damaged(&mut self, cell: Cell, piece: Piece) {
        let time = self.reached(cell) + SWELL / 2.0;
        let color = self.color_of(cell, piece);
        self.change_form(cell, time, piece);
        self.react(cell, time, Reaction::Hit);
        self.effect(time, Effect::chips(cell_center(cell), color));
        self.sound_of(
            &self.position.catalog.piece(piece.kind).look,
            time,
            cell,
            Some("break"),
        );
        self.wait_until(time + BEFORE_FALL);
    }

    pub(super) fn layer_changed(&mut self, cell: Cell, side: Side, layer: Option<Layer>) {
        let mut time = self.reached(cell);
        if self.wave.is_running() {
            time += SWELL;
            self.wait_until(time + BEFORE_FALL / 2.0);
        } else {
            self.wait_for_change();
        }
        self.set_layer(time, side, cell, layer);
        let (at, catalog) = (cell_center(cell), self.position.catalog);
        let is_one_of_few = !self.group.as_ref().is_some_and(|group| group.is_large);
        let worn = |old: &Layer| layer.is_none_or(|new| new.kind == old.kind && new.hp < old.hp);
        let Some(old) = self.board.layer(side, cell).filter(worn) else {
            if is_one_of_few {
                self.effect(time, Effect::sparkle(at, EffectColor::Light));
            }
            return;
        };
        let look = look_or(self.scenes.looks.get(cell, Some(side)), || {
            catalog.layer_sprites(old)
        });
        if is_one_of_few {
            self.effect(time, Effect::chips(at, EffectColor::of(&look)));
        }
        if is_one_of_few || self.wave.removals.is_empty() {
            self.sound_of(&catalog.layer(old.kind).look, time, cell, Some("break"));
        }
        // Each cell of a big layer would peel off a small copy of the whole.
        if !catalog.layer(old.kind).is_big() {
            self.effect(time, Effect::peel(at, look.clone()));
        }
        if layer.is_none() {
            self.wave
                .removals
                .push(Removal::of_layer(catalog, cell, old, look, time));
        }
    }

    pub(super) fn cleared(&mut self, cell: Cell, piece: Piece, cause: Cause, points: Option<i64>) {
        let catalog = self.position.catalog;
        let (of, tint, at) = (
            catalog.piece(piece.kind),
            self.color_of(cell, piece),
            cell_center(cell),
        );
        let look = self.look_of(cell, piece);
        let fired = self.wave.spent.get(&cell).copied();
        self.wave.cleared = true;
        let mut time = fired.unwrap_or_else(|| self.reached(cell));
        if cause == Cause::Match && fired.is_none() && !self.wave.reached.contains_key(&cell) {
            let (turn, size) = (self.wave.popped as f32, self.wave.size.max(1) as f32);
            time += turn
                * if points.is_some() {
                    (1.1 / size).min(0.06)
                } else {
                    (0.45 / size).min(0.035)
                };
            let step = self.wave.popped * SCALE.len() / self.wave.size.max(SCALE.len());
            self.sound_at(
                time + SWELL / 2.0,
                cell,
                Cue::new("pop").raised(SCALE[step.min(SCALE.len() - 1)]),
            );
            self.wave.popped += 1;
        }
        if fired.is_none() {
            self.sound_of(
                &of.look,
                time,
                cell,
                (!of.gem && cause != Cause::Exit).then_some("break"),
            );
        }
        match self.wave.merges.get(&cell).filter(|_| fired.is_none()) {
            _ if cause == Cause::Exit => {
                self.leave(cell, time, Departure::Sink(self.down_at(cell)));
                self.effect(time + SWELL, Effect::sparkle(at, EffectColor::Light));
                self.wait_until(time + 0.3);
            }
            Some(&special) => self.leave(cell, time, Departure::Merge(cell_center(special))),
            None => {
                // A blast leaves no time to swell.
                let lead = if cause == Cause::Blast || fired.is_some() {
                    SWELL * 0.6
                } else {
                    0.0
                };
                time = (time - lead).max(self.now);
                self.leave(cell, time, Departure::Burst);
                self.effect(
                    time + SWELL,
                    Effect::burst(at, tint.clone(), (320 / self.wave.size.max(1)).clamp(3, 9)),
                );
            }
        }
        if let Some(points) = points.filter(|_| !self.is_opponents) {
            self.wave.itemized = self.wave.itemized.saturating_add(points);
            self.entries
                .push((time + SWELL, TimelineEntry::Score(points)));
            self.effect(time + SWELL, Effect::piece_points(at, points, tint));
        }
        self.wave
            .removals
            .push(Removal::of_piece(catalog, cell, piece, look, time + SWELL));
        self.wait_until(time + BEFORE_FALL);
    }

    pub(super) fn created(&mut self, cell: Cell, piece: Piece) {
        let left = self
            .wave
            .removals
            .iter()
            .filter(|removal| removal.cell == cell)
            .map(|removal| removal.time);
        let time = left.fold(self.reached(cell) + MERGE, f32::max);
        self.leave(cell, time, Departure::Fade);
        self.enter(cell, piece, time)
            .reactions
            .push((time, Reaction::Appear));
        self.effect(
            time,
            Effect::sparkle(
                cell_center(cell),
                piece.color.map_or(EffectColor::Light, EffectColor::Gem),
            ),
        );
        self.sound_at(time, cell, Cue::new("special"));
        self.wait_until(time + BEFORE_FALL);
    }

    /// Points that a script pays for one cell show there, small, as the cell is hit or filled.
    fn scored_at_cell(&mut self, points: i64, cell: Cell) {
        let since = self
            .track(cell)
            .map_or(f32::NEG_INFINITY, |track| track.forms[0].since);
        let time = if since >= self.now {
            since
        } else if self.group.is_some() {
            self.reached(cell)
        } else {
            self.reached(cell) + SWELL
        };
        self.entries.push((time, TimelineEntry::Score(points)));
        self.effect(
            time,
            Effect::piece_points(cell_center(cell), points, EffectColor::Light),
        );
    }

    pub(super) fn scored(&mut self, points: i64, cell: Option<Cell>) {
        if let Some(cell) = cell.filter(|_| !self.wave.cleared) {
            return self.scored_at_cell(points, cell);
        }
        let time = self.outcome_time();
        // Lettering would hide what merged pieces have become.
        if self.group.as_ref().is_some_and(|group| group.has_merged) {
            return self.entries.push((time, TimelineEntry::Score(points)));
        }
        let removals = &self.wave.removals;
        let middle = match removals.len() {
            0 => (board_size(&self.board) - Vec2::splat(1.0)) / 2.0,
            count => {
                removals
                    .iter()
                    .fold(Vec2::ZERO, |sum, removal| sum + cell_center(removal.cell))
                    / count as f32
            }
        };
        // Two matches far apart have nothing at their middle.
        let off_middle = |at: &Vec2| (*at - middle).length();
        let nearest = removals
            .iter()
            .map(|removal| cell_center(removal.cell))
            .min_by(|a, b| off_middle(a).total_cmp(&off_middle(b)));
        let at = cell
            .map(cell_center)
            .or(nearest.filter(|at| off_middle(at) > 0.8))
            .unwrap_or(middle);
        let tint = removals
            .first()
            .and_then(|removal| removal.color)
            .map_or(EffectColor::Light, EffectColor::Gem);
        let weight = if removals.is_empty() {
            1.0
        } else {
            (removals.len() as f32 + 2.0 * self.wave.combo as f32 - 5.0) / 16.0
        };
        let itemized = std::mem::take(&mut self.wave.itemized);
        self.entries
            .push((time, TimelineEntry::Score(points.saturating_sub(itemized))));
        if itemized == 0 || self.wave.size > 4 {
            let delay = if itemized == 0 { 0.0 } else { 0.12 };
            self.effect(time, Effect::points(at, points, tint, weight).after(delay));
        }
    }

    /// The piece in `cell` becomes `piece`. The next scene has its look.
    pub(super) fn change_form(&mut self, cell: Cell, time: f32, piece: Piece) {
        if let Some(track) = self.track(cell)
            && let Some(last) = track.forms.last()
        {
            let form = PieceForm {
                since: last.since.max(time),
                piece,
                look: last.look.clone(),
                is_look_known: false,
            };
            track.forms.push(form);
        }
    }

    fn sound_of(&mut self, look: &Look, time: f32, cell: Cell, otherwise: Option<&str>) {
        if let Some(name) = look.sound.as_deref().or(otherwise) {
            self.sound_at(time, cell, Cue::new(name));
        }
    }
}
