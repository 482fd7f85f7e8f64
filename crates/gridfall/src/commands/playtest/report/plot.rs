//! Inline SVG charts: axes, and marks placed by their values. The style sheet colours them.

use super::html::EscapedText;
use crate::commands::bots::grouped;

/// The room around the plotted area: top, right, bottom and left.
const MARGIN: [f64; 4] = [20.0, 14.0, 24.0, 40.0];

/// A chart being drawn, whose upward axis is a share from 0.
pub(super) struct Plot {
    size: (f64, f64),
    across: (f64, f64),
    top: f64,
    svg: String,
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub(super) fn round_step(least: f64) -> f64 {
    let least = least.max(1.0);
    let power = 10_f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|step| step * power);
    steps
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}

/// A number short enough for an axis.
fn short(number: f64) -> String {
    match number.abs() {
        1e12.. => format!("{number:.2e}"),
        1e6.. => format!("{}M", number / 1e6),
        1e4.. => format!("{}k", number / 1e3),
        _ => grouped(number as i64),
    }
}

impl Plot {
    /// A chart of `size` pixels over the values `across`, for shares up to `highest`.
    pub(super) fn new(size: (f64, f64), across: (f64, f64), highest: f64) -> Self {
        let step = if highest > 0.8 {
            25.0
        } else {
            round_step(highest * 100.0 / 4.0)
        };
        let lines = (highest * 100.0 / step).ceil().max(1.0);
        let mut plot = Self {
            size,
            across,
            top: lines * step / 100.0,
            svg: String::new(),
        };
        for percent in (0..=lines as u32).map(|line| f64::from(line) * step) {
            let (left, right, y) = (MARGIN[3], size.0 - MARGIN[1], plot.y(percent / 100.0));
            plot.svg += &format!(r#"<path class="grid" d="M{left} {y:.1}H{right}"/>"#);
            plot.svg += &format!(
                r#"<text x="{}" y="{:.1}" text-anchor="end">{percent}%</text>"#,
                left - 6.0,
                y + 4.0
            );
        }
        plot
    }

    fn x(&self, value: f64) -> f64 {
        let (least, most) = self.across;
        MARGIN[3]
            + (value - least) / (most - least).max(1.0) * (self.size.0 - MARGIN[1] - MARGIN[3])
    }

    fn y(&self, share: f64) -> f64 {
        MARGIN[0] + (1.0 - share / self.top) * (self.size.1 - MARGIN[0] - MARGIN[2])
    }

    fn points(&self, points: impl Iterator<Item = (f64, f64)>) -> String {
        points
            .map(|(x, y)| format!("{:.1},{:.1} ", self.x(x), self.y(y)))
            .collect()
    }

    /// Numbers the lower axis with at most about `count` round values.
    pub(super) fn ticks(&mut self, count: u32) {
        let (least, most) = self.across;
        let step = round_step((most - least) / f64::from(count));
        let values = (0..=count).map(|nth| ((least / step).ceil() + f64::from(nth)) * step);
        for value in values.filter(|&value| value <= most) {
            let (x, y) = (self.x(value), self.size.1 - 7.0);
            self.svg += &format!(
                r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{}</text>"#,
                short(value)
            );
        }
    }

    /// A line through `(x, share, interval)` points, in a band that shows the intervals.
    pub(super) fn curve(&mut self, points: &[(f64, f64, (f64, f64))]) {
        let upper = points.iter().map(|&(x, _, (_, high))| (x, high));
        let lower = points.iter().rev().map(|&(x, _, (low, _))| (x, low));
        let (band, line) = (
            self.points(upper.chain(lower)),
            self.points(points.iter().map(|&(x, y, _)| (x, y))),
        );
        self.svg += &format!(
            r#"<polygon class="band" points="{band}"/><polyline class="line" points="{line}"/>"#
        );
    }

    /// A rectangle between two values and two shares, which shows `tip` when pointed at.
    pub(super) fn bar(
        &mut self,
        class: &str,
        (from, to): (f64, f64),
        (low, high): (f64, f64),
        tip: &str,
    ) {
        let (x, y) = (self.x(from), self.y(high));
        let (width, height) = (self.x(to) - x, self.y(low) - y);
        self.svg += &format!(
            r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"><title>{}</title></rect>"#,
            EscapedText(tip)
        );
    }

    /// A dot, which leads to the element with the id `target` if there is one.
    pub(super) fn dot(&mut self, (x, y): (f64, f64), tip: &str, target: Option<&str>) {
        let dot = format!(
            r#"<circle class="dot" cx="{:.1}" cy="{:.1}" r="4.5"><title>{}</title></circle>"#,
            self.x(x),
            self.y(y),
            EscapedText(tip)
        );
        self.svg += &match target {
            Some(id) => format!(r##"<a href="#{}">{dot}</a>"##, EscapedText(id)),
            None => dot,
        };
    }

    /// An upright line at `value` with `label` over it, if the chart reaches that far.
    pub(super) fn mark(&mut self, value: f64, label: &str) {
        if (self.across.0..=self.across.1).contains(&value) {
            let (x, top, bottom) = (self.x(value), MARGIN[0] - 4.0, self.y(0.0));
            let anchor = if x > self.size.0 - 36.0 {
                "end"
            } else {
                "middle"
            };
            self.svg += &format!(r#"<path class="mark" d="M{x:.1} {top}V{bottom}"/>"#);
            self.svg += &format!(
                r#"<text class="note" x="{x:.1}" y="{}" text-anchor="{anchor}">{}</text>"#,
                top - 4.0,
                EscapedText(label)
            );
        }
    }

    /// The chart as a figure. `caption` is markup that follows the title.
    pub(super) fn figure(self, title: &str, caption: &str) -> String {
        let ((width, height), title) = (self.size, EscapedText(title));
        format!(
            r#"<figure><figcaption><b>{title}</b><span>{caption}</span></figcaption><svg viewBox="0 0 {width} {height}" role="img" aria-label="{title}">{}</svg></figure>"#,
            self.svg
        )
    }
}
