//! What the rules show of a position: widgets, looks, ghosts, the lesson and the actions on offer.
//!
//! None of it can change the game. While a move is recorded, the table only keeps copies of the
//! positions that it passes through. The rules are asked about them once the move is complete, so
//! neither their cost nor a fault in them can touch it.

use std::sync::Arc;

use crate::{Cell, CellSet, Color, Event, Fault, Game, Move, Side, State, Table};

/// The most positions in the middle of one move that are shown.
const MAX_POSITIONS: usize = 96;
/// The most that their remembered values may weigh together.
const MAX_WEIGHT: usize = 200_000;
/// The most beats, flights and milliseconds of pause that are shown of one move.
const MAX_BEATS: usize = 500;
const MAX_FLIGHTS: usize = 1_000;
const MAX_PAUSE: u32 = 20_000;

/// What the rules show of one position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// The widgets that show now, in the order of their declaration.
    pub widgets: Vec<Widget>,
    /// A line that takes the place of the level's lesson.
    pub lesson: Option<String>,
    /// The pieces (without a side) and the layers that do not have their usual look.
    pub looks: Vec<(Cell, Option<Side>, Appearance)>,
    /// The cells that a tutorial lights, and the ghosts of a game of directions, which has no cursor.
    pub ghosts: Vec<Ghost>,
    /// What could not be shown, and why.
    pub faults: Vec<Fault>,
}

/// How one piece, layer or ghost is drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Appearance {
    /// Its sprites, bottom first.
    pub sprites: Vec<String>,
    /// A colour that the first sprite is multiplied by.
    pub tint: Option<Tint>,
    /// The degrees that the first sprite is turned clockwise.
    pub angle: i16,
    /// Text on top, in place of any number.
    pub text: Option<String>,
    /// The colour of that text.
    pub text_color: Option<Tint>,
}

/// A colour that a script has named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    /// The theme's colour for a gem.
    Gem(Color),
    /// Red, green, blue and opacity.
    Rgba([u8; 4]),
}

/// Something faint on the board that shows what a move would do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ghost {
    /// Where.
    pub cells: CellSet,
    /// What is drawn in each. Without sprites the cell is lit, in the tint if there is one.
    pub look: Appearance,
}

/// A small picture in the HUD.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Icon {
    /// The board token or sprite that the script named.
    pub name: String,
    /// Its sprites, bottom first.
    pub sprites: Vec<String>,
}

/// One part of the HUD that a script has declared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Widget {
    /// Its name in scripts and JSON.
    pub name: Arc<str>,
    /// Widgets of one group stand together, under this title.
    pub group: Option<String>,
    /// A few words on what it is.
    pub label: Option<String>,
    /// Its picture.
    pub icon: Option<Icon>,
    /// The colour of its bar or its text.
    pub color: Option<Tint>,
    /// What it shows.
    pub value: WidgetValue,
}

/// What a widget shows, which decides how it is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WidgetValue {
    /// A number.
    Counter(i64),
    /// A number, and the one that fills the bar.
    Meter(i64, i64),
    /// A key in the language file, or else the text itself.
    Text(String),
    /// A row of pictures.
    Icons(Vec<Icon>),
}

/// An action that is on offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActionView {
    /// Its place in the catalog's actions.
    pub index: usize,
    /// Its name for the player.
    pub label: String,
    /// A line on what it does.
    pub text: Option<String>,
    /// Its picture.
    pub icon: Option<Icon>,
    /// A number in its corner, such as the uses that are left.
    pub count: Option<i64>,
    /// What it costs: amounts, each with the icon of the widget that holds it.
    pub price: Vec<(i64, Option<Icon>)>,
    /// Whether it has a legal move now.
    pub is_legal: bool,
}

/// The positions that the `Scene` events of the move in progress stand for.
#[derive(Debug, Default)]
pub(crate) struct PositionsToShow {
    positions: Vec<State>,
    weight: usize,
}

impl PositionsToShow {
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.positions.len(), self.weight)
    }

    pub(crate) fn shrink_to(&mut self, (positions, weight): (usize, usize)) {
        self.positions.truncate(positions);
        self.weight = weight;
    }
}

impl Table {
    /// Has the screen follow the position as it now is.
    #[inline]
    pub(crate) fn show_position(&mut self) {
        if self.events.is_some() && self.spec.features.answers.scene {
            self.keep_position();
        }
    }

    #[inline(never)]
    fn keep_position(&mut self) {
        let kept = &mut self.to_show;
        if kept.positions.len() == MAX_POSITIONS || kept.weight > MAX_WEIGHT {
            return;
        }
        kept.weight += self
            .state
            .memory()
            .map(|(_, value)| value.weight())
            .sum::<usize>();
        if kept.weight <= MAX_WEIGHT {
            // Nothing that is shown reads the legal moves, and there may be thousands.
            let legal = std::mem::take(&mut self.state.legal);
            kept.positions.push(self.state.clone());
            self.state.legal = legal;
            self.emit(|| Event::Scene(Arc::default()));
        }
    }
}

/// Drops the beats and flights beyond what anybody would watch.
fn shorten_show(events: &mut Vec<Event>) {
    let (mut beats, mut flights, mut pause_left) = (0, 0, MAX_PAUSE);
    events.retain_mut(|event| match event {
        Event::Beat { milliseconds } => {
            *milliseconds = pause_left.min(*milliseconds);
            pause_left -= *milliseconds;
            beats += 1;
            beats <= MAX_BEATS
        }
        Event::Flew { .. } => {
            flights += 1;
            flights <= MAX_FLIGHTS
        }
        _ => true,
    });
}

impl Game {
    /// What the rules and the tutorial show of the position.
    #[doc(hidden)]
    pub fn scene(&mut self) -> Scene {
        self.begin();
        let mut scene = self.rules.scene(&mut self.table);
        if let Some(step) = self.tutorial_step() {
            let lit = step
                .cells
                .iter()
                .chain(self.taught_move().iter().flat_map(|made| made.cells()))
                .copied()
                .collect();
            scene.ghosts.push(Ghost {
                cells: lit,
                look: Appearance::default(),
            });
            scene.lesson = Some(step.text.clone())
                .filter(|text| !text.is_empty())
                .or(scene.lesson);
        }
        scene
    }

    /// The actions on offer, and the faults of those that cannot be shown.
    #[doc(hidden)]
    pub fn action_views(&mut self) -> (Vec<ActionView>, Vec<Fault>) {
        self.begin();
        let (mut views, mut faults) = (Vec::new(), Vec::new());
        for index in 0..self.catalog().actions.len() {
            if self.table.is_withheld(index) {
                continue;
            }
            let left = self.table.boosters_left(index).map(i64::from);
            let name = Arc::clone(&self.catalog().actions[index].name);
            let is_legal = (self.state().legal.iter()).any(|made| made.action() == Some(&name));
            let view = self
                .rules
                .action_view(&mut self.table, index)
                .unwrap_or_else(|fault| {
                    faults.push(fault);
                    // A card that cannot be drawn must still be there to choose.
                    is_legal.then(|| ActionView {
                        index,
                        label: name.to_string(),
                        text: None,
                        icon: None,
                        count: None,
                        price: Vec::new(),
                        is_legal,
                    })
                });
            views.extend(view.map(|view| ActionView {
                is_legal,
                count: left.or(view.count),
                ..view
            }));
        }
        (views, faults)
    }

    /// What to show while the player points at `made`: nothing, unless it is legal.
    #[doc(hidden)]
    pub fn ghosts(&mut self, made: &Move) -> Result<Vec<Ghost>, Fault> {
        if self.check(made).is_err() {
            return Ok(Vec::new());
        }
        self.begin();
        self.rules.ghosts(&mut self.table, made)
    }

    /// The call-outs and sounds of the rules' start, which dealing does not record.
    #[doc(hidden)]
    pub fn opening_events(&self) -> Vec<Event> {
        let mut fork = self.fork();
        fork.table.events = Some(Vec::new());
        let dealt = fork.restart(self.table.seed);
        let mut events = fork
            .table
            .events
            .take()
            .filter(|_| dealt.is_ok())
            .unwrap_or_default();
        events.retain(|event| matches!(event, Event::Said { .. } | Event::Sound { .. }));
        events
    }

    /// Fills in the scenes among the `events` of a move that is complete, and adds the last.
    pub(crate) fn fill_scenes(&mut self, events: &mut Vec<Event>, kept: PositionsToShow) {
        shorten_show(events);
        if !self.table.spec.features.answers.scene {
            return;
        }
        // These share one budget, and the last scene has its own.
        self.begin();
        let blanks = events
            .iter_mut()
            .filter(|event| matches!(event, Event::Scene(_)));
        for (blank, mut position) in blanks.zip(kept.positions) {
            std::mem::swap(&mut self.table.state, &mut position);
            *blank = Event::Scene(self.rules.scene(&mut self.table).into());
            self.table.state = position;
        }
        let ended = usize::from(matches!(events.last(), Some(Event::Ended { .. })));
        events.insert(events.len() - ended, Event::Scene(self.scene().into()));
    }
}
