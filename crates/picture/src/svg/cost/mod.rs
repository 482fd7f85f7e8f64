//! Estimates how long an SVG would take, without taking that long.
//!
//! The renderer cannot be interrupted, so a slow file has to be refused before it starts. The
//! estimate walks the file as the renderer would and adds up a price for each piece of work, and it
//! stops as soon as the limit is passed. Prices are in nanoseconds of a slow processor. No clock is
//! read, so a file is accepted on every machine or on none.

pub(crate) mod drawing;
pub(crate) mod reading;
pub(crate) mod selectors;

/// The kinds of work, so that a refusal can name the one that weighs most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Work {
    Shapes,
    Copies,
    Styles,
    Dashes,
    Patterns,
    Layers,
    Filters,
    Text,
    Pictures,
}

impl Work {
    const ALL: [Self; 9] = [
        Self::Shapes,
        Self::Copies,
        Self::Styles,
        Self::Dashes,
        Self::Patterns,
        Self::Layers,
        Self::Filters,
        Self::Text,
        Self::Pictures,
    ];

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::Shapes => "shapes",
            Self::Copies => "shapes that are used again and again",
            Self::Styles => "style rules",
            Self::Dashes => "dashed lines",
            Self::Patterns => "patterns",
            Self::Layers => "masks, clip paths and translucent groups",
            Self::Filters => "filters",
            Self::Text => "text",
            Self::Pictures => "embedded pictures",
        }
    }
}

/// Adds up prices until they pass a limit.
pub(crate) struct TimeBudget {
    left: f64,
    spent: [f64; Work::ALL.len()],
}

impl TimeBudget {
    pub(crate) fn new(seconds: f64) -> Self {
        Self {
            left: seconds * 1e9,
            spent: Default::default(),
        }
    }

    /// Past the limit, fails with the kind of work that has cost most.
    pub(crate) fn spend(&mut self, work: Work, nanoseconds: f64) -> Result<(), Work> {
        // `max` also turns a NaN, from a shape that cannot be drawn, into 0.
        let price = nanoseconds.max(0.0);
        self.left -= price;
        self.spent[work as usize] += price;
        if self.left >= 0.0 {
            return Ok(());
        }
        let by_price =
            |a: &Work, b: &Work| self.spent[*a as usize].total_cmp(&self.spent[*b as usize]);
        Err(Work::ALL.into_iter().max_by(by_price).unwrap_or(work))
    }
}
