//! How the HUD shares out its room.
//!
//! Each part has a roomy height and a compact one, and all shrink between the two in step until
//! the card fits. A plan goes by the widgets that are declared, not by those that show just now,
//! so the board stays where it is when they come and go.

use gridfall_ui::Metrics;

use super::flow::{self, COMPACT_ROW, Group, ROOMY_ROW};

pub(in crate::play) const WIDTH: f32 = 256.0;
/// The width of the widgets' own card.
pub(in crate::play) const SIDE_WIDTH: f32 = 224.0;
pub(super) const PADDING: f32 = 14.0;
pub(super) const STRIP_PADDING: f32 = 8.0;
/// The most goals in one row of the strip.
pub(super) const STRIP_GOALS: usize = 3;
/// What stands beside the board and the cards: the tools, and the gaps between all of them.
const BESIDE: f32 = 132.0;
/// What stands over and under a card.
const MARGINS: f32 = 28.0;

/// A board is tall below this width over height, its buttons included.
const TALL_BOARD: f32 = 0.7;

/// What there is to show.
pub(super) struct Contents<'a> {
    pub(super) goals: &'a [Group],
    pub(super) widgets: &'a [Group],
    pub(super) has_counters: bool,
    pub(super) has_score: bool,
    /// The score has stars or a best under it.
    pub(super) has_score_line: bool,
    pub(super) picture_aspect: Option<f32>,
    pub(super) board_aspect: f32,
}

/// The heights of the main card's parts. Those that it lacks are 0.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::play) struct Plan {
    pub(super) name: f32,
    pub(super) goals: f32,
    /// In portrait, this row also holds the score or the picture.
    pub(super) counters: f32,
    pub(super) score: f32,
    pub(super) picture: f32,
    pub(super) widgets: f32,
    pub(super) gap: f32,
    /// The height of the widgets' own card across the board, or 0 if they have none.
    pub(in crate::play) side_height: f32,
    /// The least width of that card.
    pub(in crate::play) side_width: f32,
    /// In a square window the main card is one strip of this height, and otherwise this is 0.
    pub(super) strip: f32,
}

/// The fewest columns for goals, and for widgets.
pub(super) fn columns(is_portrait: bool) -> (usize, usize) {
    if is_portrait { (3, 4) } else { (1, 1) }
}

impl Plan {
    pub(super) fn new(metrics: Metrics, contents: &Contents) -> Self {
        if metrics.square {
            return Self::for_square(contents);
        }
        let screen = metrics.screen;
        let [mut compact, mut roomy] =
            [false, true].map(|is_roomy| Self::wanted(contents, metrics.portrait, is_roomy));
        if metrics.portrait {
            // A tall board has more use for the height than the card has.
            let least = if contents.board_aspect < TALL_BOARD {
                0.2
            } else {
                0.36
            };
            let height = compact.height().clamp(screen.h * least, screen.h * 0.56);
            return compact.grown_towards(roomy, height);
        }
        let height = screen.h - MARGINS;
        let count: usize = (contents.widgets.iter().map(|group| group.heights.len())).sum();
        let spare = screen.w - WIDTH - BESIDE - height * contents.board_aspect;
        if count > 0 && compact.height() > height || count > 1 && spare >= SIDE_WIDTH {
            compact.side_height = (roomy.widgets + 2.0 * PADDING).min(height);
            (compact.widgets, roomy.widgets) = (0.0, 0.0);
        }
        compact.grown_towards(roomy, height)
    }

    fn for_square(contents: &Contents) -> Self {
        let count: usize = (contents.widgets.iter().map(|group| group.heights.len())).sum();
        let goals = flow::height(contents.goals, STRIP_GOALS, COMPACT_ROW);
        let row = if count > 4 {
            COMPACT_ROW + 8.0
        } else {
            ROOMY_ROW
        };
        let widgets = flow::height(contents.widgets, 1, row) + 2.0 * STRIP_PADDING;
        Self {
            strip: goals.clamp(72.0, 200.0) + 2.0 * STRIP_PADDING,
            side_height: if count > 0 { widgets } else { 0.0 },
            // So many need two columns.
            side_width: if count > 9 { SIDE_WIDTH + 16.0 } else { 0.0 },
            ..Self::default()
        }
    }

    /// The height of the main card.
    pub(in crate::play) fn height(mut self) -> f32 {
        if self.strip > 0.0 {
            return self.strip;
        }
        let gap = self.gap;
        let parts = self.parts().into_iter().filter(|part| **part > 0.0);
        parts.map(|part| *part + gap).sum::<f32>() - gap + 2.0 * PADDING
    }

    fn parts(&mut self) -> [&mut f32; 6] {
        [
            &mut self.name,
            &mut self.goals,
            &mut self.counters,
            &mut self.score,
            &mut self.picture,
            &mut self.widgets,
        ]
    }

    fn wanted(contents: &Contents, is_portrait: bool, is_roomy: bool) -> Self {
        let pick = |compact, roomy| if is_roomy { roomy } else { compact };
        let part = |is_shown: bool, height: f32| if is_shown { height } else { 0.0 };
        let (row, (goals, widgets)) = (pick(COMPACT_ROW, ROOMY_ROW), columns(is_portrait));
        let tiles = Self {
            goals: flow::height(contents.goals, goals, row),
            widgets: flow::height(contents.widgets, widgets, row),
            gap: pick(6.0, 10.0),
            ..Self::default()
        };
        let score = match contents.has_score_line {
            true => pick(72.0, 122.0),
            false => pick(56.0, 88.0),
        };
        if is_portrait {
            let has_picture = contents.picture_aspect.is_some();
            let has_row = contents.has_counters || contents.has_score || has_picture;
            let height = if has_picture {
                pick(72.0, 120.0)
            } else {
                score
            };
            return Self {
                name: pick(28.0, 38.0),
                counters: part(has_row, height),
                ..tiles
            };
        }
        let picture =
            |aspect: f32| ((WIDTH - 2.0 * PADDING) / aspect).clamp(40.0, pick(90.0, 190.0));
        Self {
            name: pick(36.0, 54.0),
            counters: part(contents.has_counters, pick(56.0, 100.0)),
            score: part(contents.has_score, score),
            picture: contents.picture_aspect.map_or(0.0, picture),
            ..tiles
        }
    }

    /// The plan between this compact one and `roomy` that is at most `height` high.
    fn grown_towards(mut self, mut roomy: Self, height: f32) -> Self {
        let spare = height - self.height();
        if spare < 0.0 {
            // The tiles make do with less, each kind giving up the same share.
            let share = (1.0 + spare / (self.goals + self.widgets).max(1.0)).max(0.0);
            (self.goals, self.widgets) = (self.goals * share, self.widgets * share);
            return self;
        }
        let share = (spare / (roomy.height() - self.height()).max(1.0)).min(1.0);
        self.gap += (roomy.gap - self.gap) * share;
        for (part, most) in self.parts().into_iter().zip(roomy.parts()) {
            *part += (*most - *part) * share;
        }
        self
    }
}
