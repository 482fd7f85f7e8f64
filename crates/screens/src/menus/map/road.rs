//! The road on a map, and where its stops stand.

use std::f32::consts::{PI, TAU};

use gridfall_sdl::{Panel, Rect, Rgba, Vec2, vec2};
use gridfall_ui::{Cut, Ui};

/// The length of each straight piece that it is drawn from.
const STEP: f32 = 12.0;
const WIDTH: f32 = 34.0;
const SAND: Rgba = Rgba::new(244, 222, 170, 255);
const VERGE: Rgba = Rgba::new(140, 98, 56, 255);

/// It starts at the bottom left and climbs to and fro, in waving lanes joined by half circles.
pub(super) struct Road {
    /// One [`STEP`] apart.
    points: Vec<Vec2>,
    /// Equally far apart along it, with one at each end.
    pub(super) stops: Vec<Vec2>,
}

impl Road {
    pub(super) fn new(room: Rect, count: usize, is_portrait: bool) -> Self {
        let lanes = match is_portrait {
            true => count.div_ceil(3),
            false => count.div_ceil(4).min(3),
        };
        let lanes = lanes.max(1) as f32;
        // A stop needs room for its stars and its flag above, and for its name below.
        let mut room = room.pad(56.0, 0.0);
        room.cut_top(if is_portrait { 80.0 } else { 122.0 });
        room.cut_bottom(72.0);
        let width = (count.saturating_sub(1) as f32 * 240.0).min(900.0);
        let area = room.middle(width, (lanes - 1.0) * 230.0);
        let points = evenly(&outline(area, lanes as usize));
        let gaps = count.saturating_sub(1).max(1);
        let stops = (0..count).map(|index| points[index * (points.len() - 1) / gaps]);
        Self {
            stops: stops.collect(),
            points,
        }
    }

    /// Its stones are gold for the first `walked` stretches between stops.
    pub(super) fn draw(&self, ui: &mut Ui, walked: usize) {
        let scale = ui.metrics.scale;
        let layers = [
            (WIDTH + 8.0, 4.0, VERGE.darken(0.3)),
            (WIDTH + 8.0, 0.0, VERGE),
            (WIDTH, 0.0, SAND),
        ];
        for (width, drop, color) in layers {
            for pair in self.points.windows(2) {
                // The pieces overlap, or a bend would show cracks.
                let ends = [-0.25, 1.25].map(|t| pair[0].lerp(pair[1], t) + vec2(0.0, drop));
                (ui.canvas).line(ends[0] * scale, ends[1] * scale, width * scale, color);
            }
        }
        let gaps = self.stops.len().saturating_sub(1).max(1);
        let reached = walked * self.points.len() / gaps;
        let stone = Panel::new(SAND.mix(VERGE, 0.35), ui.px(8.0));
        let gold = Panel::new(ui.colors.accent.lighten(0.2), ui.px(8.0))
            .gradient(ui.colors.accent.darken(0.15))
            .edge(ui.px(2.0), VERGE);
        for (index, &at) in self.points.iter().enumerate().step_by(2) {
            let (side, look) = if index < reached {
                (16.0, gold)
            } else {
                (9.0, stone)
            };
            ui.panel(Rect::around(at, Vec2::splat(side)), look);
        }
    }
}

/// Points along the road, close together but not evenly so.
fn outline(area: Rect, lanes: usize) -> Vec<Vec2> {
    const PARTS: u8 = 40;
    let rise = area.h / (lanes - 1).max(1) as f32;
    let bend = (rise / 2.0).min(area.w / 3.0);
    let wave = if lanes == 1 {
        40.0
    } else {
        (rise - 130.0).clamp(0.0, 100.0) * 0.35
    };
    let wave = wave.min(area.w / 30.0);
    let shares = || (0..=PARTS).map(|part| f32::from(part) / f32::from(PARTS));
    let mut points = Vec::new();
    for lane in 0..lanes {
        let (y, is_last) = (area.bottom() - rise * lane as f32, lane + 1 == lanes);
        let way = if lane % 2 == 0 { 1.0 } else { -1.0 };
        let place = |along: f32, y: f32| vec2(area.center().x + way * along, y);
        let from = -area.w / 2.0 + if lane == 0 { 0.0 } else { bend };
        let to = area.w / 2.0 - if is_last { 0.0 } else { bend };
        // The wave dies away at each end, where the lane meets a bend.
        let swing = |t: f32| way * wave * (t * TAU).sin() * (t * PI).sin() * 1.3;
        points.extend(shares().map(|t| place(from + (to - from) * t, y + swing(t))));
        if !is_last {
            let turn = |t: f32| place(to + bend * t.sin(), y - rise * (1.0 - t.cos()) / 2.0);
            points.extend(shares().map(|t| turn(t * PI)));
        }
    }
    points
}

/// Points one [`STEP`] apart along the line through `outline`, which is not empty.
fn evenly(outline: &[Vec2]) -> Vec<Vec2> {
    let (mut points, mut due) = (vec![outline[0]], STEP);
    for pair in outline.windows(2) {
        let length = (pair[1] - pair[0]).length();
        while due <= length {
            points.push(pair[0].lerp(pair[1], due / length));
            due += STEP;
        }
        due -= length;
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_stay_in_their_room_and_clear_of_each_other() {
        for (width, height) in [
            (920.0, 520.0),
            (1240.0, 520.0),
            (920.0, 760.0),
            (560.0, 548.0),
        ] {
            let room = Rect::new(0.0, 0.0, width, height);
            for count in 1..=super::super::PER_PAGE {
                let stops = Road::new(room, count, width < 600.0).stops;
                assert_eq!(stops.len(), count);
                for (index, &at) in stops.iter().enumerate() {
                    assert!(room.inset(50.0).contains(at));
                    let is_clear = |other: &Vec2| (*other - at).length() > 90.0;
                    assert!(
                        stops[..index].iter().all(is_clear),
                        "{count} in {width}x{height}"
                    );
                }
            }
        }
    }
}
