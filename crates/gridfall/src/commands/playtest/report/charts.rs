//! The charts of one level.

use std::collections::BTreeMap;

use gridfall_solve::{Histogram, Stats, WinRate};

use super::plot::{Plot, round_step};
use crate::commands::bots::{grouped, percent};

const SIZE: (f64, f64) = (340.0, 210.0);
const MOST_BARS: f64 = 40.0;
const MOST_POINTS: usize = 120;

/// The win rate at each move limit, if any game was won.
pub(super) fn by_limit(stats: &Stats) -> Option<String> {
    let curve: Vec<_> = stats.win_rate_by_limit().collect();
    let &(last, _) = curve.last().filter(|(_, rate)| rate.wins > 0)?;
    let stride = curve.len().div_ceil(MOST_POINTS);
    let shown: Vec<_> = curve
        .iter()
        .skip((curve.len() - 1) % stride)
        .step_by(stride)
        .collect();
    let mut plot = Plot::new(SIZE, (0.0, f64::from(last)), 1.0);
    plot.ticks(7);
    let points: Vec<_> = shown
        .iter()
        .map(|(limit, rate)| (f64::from(*limit), rate.share(), rate.interval()))
        .collect();
    plot.curve(&points);
    if let Some(limit) = stats.move_limit {
        plot.mark(limit.into(), &format!("limit {limit}"));
    }
    if let Some((limit, rate)) = curve
        .iter()
        .find(|(limit, _)| Some(*limit) == stats.move_limit)
    {
        plot.dot((f64::from(*limit), rate.share()), &rate.to_string(), None);
    }
    for (limit, rate) in shown {
        let (middle, half) = (f64::from(*limit), stride as f64 / 2.0);
        plot.bar(
            "probe",
            (middle - half, middle + half),
            (0.0, 1.0),
            &format!("{limit} moves: {rate}"),
        );
    }
    Some(plot.figure("Win rate by move limit", "with its 95% interval"))
}

/// How many moves the wins took.
pub(super) fn moves_to_win(stats: &Stats) -> Option<String> {
    let wins = &stats.moves_to_win;
    let mut plot = histogram(wins, wins, "moves", ["won"; 2])?;
    let median = wins.quantile(0.5)?;
    plot.mark(median as f64, &format!("median {}", grouped(median)));
    Some(plot.figure("Moves to win", "share of wins"))
}

/// The final scores, with the thresholds in `stars` marked.
pub(super) fn scores(stats: &Stats, stars: &[i64]) -> Option<String> {
    let (classes, key) = if stats.goals.is_empty() {
        (["won"; 2], "share of games")
    } else {
        (
            ["won", "lost"],
            r#"<i class="won"></i>won <i class="lost"></i>not won"#,
        )
    };
    let mut plot = histogram(&stats.scores, &stats.winning_scores, "points", classes)?;
    for (count, &threshold) in (1..).zip(stars) {
        plot.mark(threshold as f64, &format!("{count}★"));
    }
    Some(plot.figure("Final score", key))
}

/// Bars for `all`, in which `part` has the first class and the rest the second.
fn histogram(all: &Histogram, part: &Histogram, unit: &str, classes: [&str; 2]) -> Option<Plot> {
    // One freak game must not squeeze the rest into a corner: the last bar takes it in.
    let (least, most) = (all.quantile(0.0)?, all.quantile(0.995)?);
    let finest = most
        .unsigned_abs()
        .max(least.unsigned_abs())
        .checked_ilog10()
        .unwrap_or(0)
        .saturating_sub(2);
    let width =
        round_step((most.abs_diff(least) as f64 / MOST_BARS).max(10_f64.powi(finest as i32)));
    let bin = |value: i64| (value.min(most) as f64 / width).floor() as i64;
    let mut bins: BTreeMap<i64, [f64; 2]> = BTreeMap::new();
    for (slot, values) in [part, all].into_iter().enumerate() {
        for (value, count) in values.counts() {
            bins.entry(bin(value.max(least))).or_default()[slot] += count as f64 / all.len() as f64;
        }
    }
    // A bar for one whole number stands centred on it.
    let edge = |bin: i64| bin as f64 * width - if width == 1.0 { 0.5 } else { 0.0 };
    let spare = (8 - (bin(most) - bin(least))).max(0) / 2;
    let highest = bins.values().map(|shares| shares[1]).fold(0.0, f64::max);
    let mut plot = Plot::new(
        SIZE,
        (edge(bin(least) - spare), edge(bin(most) + 1 + spare)),
        highest.min(1.0),
    );
    plot.ticks(6);
    for (&index, &[partly, wholly]) in &bins {
        let from = (index as f64 * width) as i64;
        let values = match (index == bin(most) && all.range()?.1 > most, width == 1.0) {
            (true, _) => format!("{} or more", grouped(from)),
            (false, true) => grouped(from),
            (false, false) => format!(
                "{} to {}",
                grouped(from),
                grouped(from.saturating_add(width as i64 - 1))
            ),
        };
        let tip = format!("{values} {unit}: {}", percent(wholly));
        let across = (edge(index) + width * 0.07, edge(index + 1) - width * 0.07);
        for (class, (low, high)) in classes.into_iter().zip([(0.0, partly), (partly, wholly)]) {
            if high > low {
                plot.bar(class, across, (low, high), &tip);
            }
        }
    }
    Some(plot)
}

/// A bar filled to the win rate, with its interval marked.
pub(super) fn meter(rate: WinRate) -> String {
    let (low, high) = rate.interval();
    let [share, left, width] = [rate.share(), low, high - low].map(percent);
    format!(
        r#"<span class="meter" title="{rate}"><span style="width:{share}"></span><i style="left:{left};width:{width}"></i></span>"#
    )
}
