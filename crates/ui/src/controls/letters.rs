//! Where each letter of a field is, for placing its caret and finding what the pointer is on.

use std::ops::Range;

use gridfall_sdl::{Cluster, Rect, TextLayout, Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

/// `text` with each control code and line break as a space of as many bytes, so that it is one
/// paragraph and places in it stay the same.
pub(crate) fn displayed(text: &str) -> String {
    let shown = |c: char| match c {
        '\u{2028}' | '\u{2029}' => '\u{2002}',
        _ if c.is_ascii_control() => ' ',
        _ if c.is_control() => '\u{a0}',
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// The graphemes of a text, in its order. Positions are pixels from the corner of its lines.
#[derive(Debug, Default)]
pub(crate) struct Letters {
    letters: Vec<Cluster>,
    pub(crate) size: Vec2,
    pub(crate) is_rtl: bool,
}

impl Letters {
    /// A letter takes the room of all its clusters, or an equal share of a ligature's.
    pub(crate) fn new(text: &str, layout: &TextLayout) -> Self {
        let mut letters: Vec<Cluster> = Vec::new();
        for (start, letter) in text.grapheme_indices(true) {
            let bytes = start..start + letter.len();
            let first = layout.clusters.partition_point(|it| it.bytes.end <= start);
            let own = layout.clusters[first..]
                .iter()
                .take_while(|it| it.bytes.start < bytes.end);
            let shares = own.map(|cluster| (share(text, cluster, start), cluster.is_rtl));
            let joined = shares.reduce(|(a, is_rtl), (b, _)| (joined(a, b), is_rtl));
            let unseen = || {
                let before = letters.last()?;
                let rect = Rect {
                    x: edge(before, true),
                    w: 0.0,
                    ..before.rect
                };
                Some((rect, before.is_rtl))
            };
            if let Some((rect, is_rtl)) = joined.or_else(unseen) {
                letters.push(Cluster {
                    bytes,
                    rect,
                    is_rtl,
                });
            }
        }
        Self {
            letters,
            size: layout.size,
            is_rtl: layout.is_rtl,
        }
    }

    /// The top of a caret at `place`. It keeps to the letter before it, unless a line starts there.
    pub(crate) fn caret(&self, place: usize) -> Vec2 {
        let (before, after) = self
            .letters
            .split_at(self.letters.partition_point(|it| it.bytes.end <= place));
        match (before.last(), after.first()) {
            (Some(before), after) if after.is_none_or(|it| it.rect.y == before.rect.y) => {
                vec2(edge(before, true), before.rect.y)
            }
            (_, Some(after)) => vec2(edge(after, false), after.rect.y),
            _ => Vec2::ZERO,
        }
    }

    /// The start of the letter nearest to `at`, and the place on the nearer side of it.
    pub(crate) fn hit(&self, at: Vec2) -> (usize, usize) {
        let distance = |letter: &Cluster| {
            let rect = letter.rect;
            let outside = |at: f32, from: f32, to: f32| (from - at).max(at - to).max(0.0);
            (
                outside(at.y, rect.y, rect.bottom() - 0.01),
                outside(at.x, rect.x, rect.right()),
            )
        };
        let nearest = self.letters.iter().min_by(|a, b| {
            distance(a)
                .partial_cmp(&distance(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        nearest.map_or((0, 0), |letter| {
            let is_after = (at.x > letter.rect.center().x) != letter.is_rtl;
            let Range { start, end } = letter.bytes;
            (start, if is_after { end } else { start })
        })
    }

    /// The place a line below or above `place`, if there is such a line.
    pub(crate) fn beside(&self, place: usize, is_below: bool) -> Option<usize> {
        let lines = if is_below { 1.5 } else { -0.5 };
        let at = self.caret(place) + vec2(0.0, lines * self.letters.first()?.rect.h);
        (0.0..self.size.y).contains(&at.y).then(|| self.hit(at).1)
    }

    /// The first and the last place of the line that `place` is on.
    pub(crate) fn line(&self, place: usize) -> Range<usize> {
        let top = self.caret(place).y;
        let start = self.letters.iter().find(|letter| letter.rect.y == top);
        let end = match self.letters.iter().rposition(|letter| letter.rect.y == top) {
            // The place after a broken line's last letter is on the next line.
            Some(last) if last + 1 < self.letters.len() => self.letters[last].bytes.start,
            _ => usize::MAX,
        };
        start.map_or(0, |letter| letter.bytes.start)..end
    }

    /// The boxes around `bytes`. A line has several where the direction changes.
    pub(crate) fn boxes(&self, bytes: Range<usize>) -> Vec<Rect> {
        let inside = self
            .letters
            .iter()
            .filter(|it| it.bytes.start < bytes.end && it.bytes.end > bytes.start);
        let mut boxes: Vec<Rect> = Vec::new();
        for &Cluster { rect, .. } in inside.filter(|_| !bytes.is_empty()) {
            match boxes.last_mut() {
                Some(last)
                    if last.y == rect.y && joined(*last, rect).w <= last.w + rect.w + 1.0 =>
                {
                    *last = joined(*last, rect);
                }
                _ => boxes.push(rect),
            }
        }
        boxes
    }
}

/// The part of `cluster` that belongs to the letter at `start`.
fn share(text: &str, cluster: &Cluster, start: usize) -> Rect {
    let count = |bytes: Range<usize>| {
        text.get(bytes)
            .map_or(0, |part| part.graphemes(true).count())
    };
    let all = count(cluster.bytes.clone()).max(1);
    let before = count(cluster.bytes.start..start).min(all - 1);
    let to_the_left = if cluster.is_rtl {
        all - 1 - before
    } else {
        before
    };
    let w = cluster.rect.w / all as f32;
    Rect {
        x: cluster.rect.x + w * to_the_left as f32,
        w,
        ..cluster.rect
    }
}

fn joined(a: Rect, b: Rect) -> Rect {
    let x = a.x.min(b.x);
    Rect {
        x,
        w: a.right().max(b.right()) - x,
        ..a
    }
}

/// The side of a letter at which it ends, or starts.
fn edge(letter: &Cluster, is_end: bool) -> f32 {
    if is_end == letter.is_rtl {
        letter.rect.x
    } else {
        letter.rect.right()
    }
}
