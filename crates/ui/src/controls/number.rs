//! What a number field allows.

use std::ops::RangeInclusive;

const MOST_STEPS: i64 = 2000;

#[derive(Clone, Debug)]
pub(crate) struct NumberRule {
    pub(crate) range: RangeInclusive<i64>,
    pub(crate) step: i64,
    /// For a field that may be empty, the value that its first step gives.
    pub(crate) start: Option<i64>,
}

impl NumberRule {
    /// The value of `text`, brought into the range, or `None` if it is no value for this field.
    pub(crate) fn read(&self, text: &str) -> Option<Option<i64>> {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '_');
        let digits: String = text.chars().filter(|&c| !is_gap(c)).map(ascii).collect();
        if digits.is_empty() {
            return self.start.map(|_| None);
        }
        Some(Some(self.clamp(digits.parse().ok()?)))
    }

    /// Each step goes to the next round number. A step down from the least value empties a field that may be empty.
    pub(crate) fn stepped(&self, value: Option<i64>, steps: i64) -> Option<i64> {
        let least = *self.range.start();
        let (from, steps) = match value {
            Some(value) if value <= least && steps < 0 && self.start.is_some() => return None,
            Some(value) => (value, steps),
            None => (self.start.unwrap_or(least), steps - steps.signum()),
        };
        let mut value = self.clamp(from.into());
        for _ in 0..steps.abs().min(MOST_STEPS) {
            // Going down is going up from the value's opposite.
            let way = i128::from(steps.signum());
            let step = i128::from(
                self.step
                    .max(stride(value.saturating_sub((steps < 0).into()))),
            );
            value = self.clamp(way * ((way * i128::from(value)).div_euclid(step) + 1) * step);
        }
        Some(value)
    }

    fn clamp(&self, value: i128) -> i64 {
        let (least, most) = (*self.range.start(), *self.range.end());
        value.min(most.into()).max(least.into()) as i64
    }
}

/// Steps grow with the value, so that a score is as soon reached as a count of moves.
fn stride(value: i64) -> i64 {
    match value {
        ..100 => 1,
        100..300 => 5,
        300..1000 => 50,
        1000..10_000 => 100,
        10_000..100_000 => 500,
        _ => 10_000,
    }
}

/// The steps that a button has made when it has been held this long: one, a pause, and then
/// more and more.
pub(super) fn steps_after(seconds: f32) -> i64 {
    let (running, hurrying) = ((seconds - 0.4).max(0.0), (seconds - 1.5).max(0.0));
    (1.0 + running * 10.0 + hurrying * hurrying * 15.0) as i64
}

/// Full-width, Arabic, Persian, Devanagari, Bengali and Thai digits, as their keyboards type them.
fn ascii(c: char) -> char {
    let zeros = [0xff10, 0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
    let digit = |zero| char::from_digit(u32::from(c).checked_sub(zero)?, 10);
    zeros.into_iter().find_map(digit).unwrap_or(c)
}
