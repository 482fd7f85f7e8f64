//! Placing text on the canvas.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::{Canvas, Paint, key};
use crate::color::Rgba;
use crate::geometry::{Rect, Vec2, vec2};

/// Where text sits along one axis of its rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Align {
    /// At the left, or the top.
    Start,
    /// In the middle.
    Center,
    /// At the right, or the bottom.
    End,
}

impl Align {
    pub(super) fn share(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Center => 0.5,
            Self::End => 1.0,
        }
    }
}

/// The look of a text. Lines are 1.3 times the size apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub(super) size: f32,
    pub(super) color: Rgba,
    pub(super) bottom: Option<Rgba>,
    pub(super) bold: bool,
    pub(super) mono: bool,
    pub(super) outline: Option<(f32, Rgba)>,
    pub(super) shadow: Option<Rgba>,
    pub(super) align: Align,
    valign: Align,
    wrap: bool,
    fit: bool,
}

impl TextStyle {
    /// Text `size` pixels high, at the left of its rectangle and half-way down.
    pub fn new(size: f32, color: Rgba) -> Self {
        Self {
            size: if size >= 1.0 { size.min(1024.0) } else { 1.0 },
            color,
            bottom: None,
            bold: false,
            mono: false,
            outline: None,
            shadow: None,
            align: Align::Start,
            valign: Align::Center,
            wrap: false,
            fit: false,
        }
    }

    /// In the bold face.
    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// In the fixed-width face, for source code.
    pub fn mono(self) -> Self {
        Self { mono: true, ..self }
    }

    /// Placed across the rectangle by `align`.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Placed down the rectangle by `valign`.
    pub fn valign(self, valign: Align) -> Self {
        Self { valign, ..self }
    }

    /// In the middle of the rectangle.
    pub fn centered(self) -> Self {
        self.align(Align::Center).valign(Align::Center)
    }

    /// Shades each line down to `bottom`.
    pub fn gradient(self, bottom: Rgba) -> Self {
        Self {
            bottom: Some(bottom),
            ..self
        }
    }

    /// Adds a line `width` pixels wide around the letters.
    pub fn outline(self, width: f32, color: Rgba) -> Self {
        Self {
            outline: (width > 0.0).then_some((width.min(64.0), color)),
            ..self
        }
    }

    /// Adds a soft shadow below the letters.
    pub fn shadow(self, color: Rgba) -> Self {
        Self {
            shadow: Some(color),
            ..self
        }
    }

    /// Breaks lines at the rectangle's width.
    pub fn wrap(self) -> Self {
        Self { wrap: true, ..self }
    }

    /// Shrinks the text until it fits the rectangle: its width and, when wrapping, its height.
    pub fn fit(self) -> Self {
        Self { fit: true, ..self }
    }

    /// The room that the outline and shadow need around the lines.
    pub(super) fn margin(&self) -> f32 {
        (self.size * 0.25 + self.outline.map_or(0.0, |(width, _)| width)).ceil() + 1.0
    }

    fn limit(&self, width: f32) -> Option<u32> {
        self.wrap.then_some(width.max(1.0) as u32)
    }
}

/// Where the parts of one paragraph are drawn, from the corner of the rectangle that it takes.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct TextLayout {
    /// In the order of the text. A space at which a line breaks has none.
    pub clusters: Vec<Cluster>,
    /// The size of that rectangle.
    pub size: Vec2,
    /// Whether the paragraph runs from right to left.
    pub is_rtl: bool,
}

/// Letters that were shaped as one, such as a ligature.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Cluster {
    /// Its place in the text.
    pub bytes: Range<usize>,
    /// As high as its line.
    pub rect: Rect,
    /// Whether it runs from right to left.
    pub is_rtl: bool,
}

/// Hashes what decides the pixels, which leaves out the placing.
struct StyleKey<'a>(&'a TextStyle);

impl Hash for StyleKey<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let style = self.0;
        let outline = style.outline.map(|(width, color)| (width.to_bits(), color));
        (
            style.size.to_bits(),
            style.color,
            style.bottom,
            style.bold,
            style.mono,
        )
            .hash(state);
        (outline, style.shadow, style.align).hash(state);
    }
}

impl Canvas {
    /// Draws `text` in `rect`, and returns the rectangle that its lines take. It is not clipped.
    pub fn text(&mut self, text: &str, rect: Rect, style: &TextStyle) -> Rect {
        self.text_with(text, rect, style, Paint::PLAIN)
    }

    /// Like [`text`](Self::text), then faded, scaled or turned about the text's own centre.
    pub fn text_with(&mut self, text: &str, rect: Rect, style: &TextStyle, paint: Paint) -> Rect {
        let limit = style.limit(rect.w);
        let mut style = *style;
        let mut size = self.fonts.measure(text, &style, limit);
        // Whole sizes keep the number of bitmaps small while a window is being resized.
        while style.fit
            && style.size > 6.0
            && (size.x > rect.w.ceil() || style.wrap && size.y > rect.h.ceil())
        {
            let factor = if style.wrap { 0.92 } else { rect.w / size.x };
            style.size = (style.size * factor).min(style.size - 1.0).floor().max(6.0);
            size = self.fonts.measure(text, &style, limit);
        }
        let corner =
            rect.origin() + (rect.size() - size) * vec2(style.align.share(), style.valign.share());
        let lines = Rect::new(corner.x, corner.y, size.x, size.y);
        if text.trim().is_empty() {
            return lines;
        }
        // Fading text is one bitmap, whatever its opacity.
        let paint = paint.alpha(f32::from(style.color.a) / 255.0);
        style.color = style.color.opaque();
        let look = key((self.fonts.id(), text, StyleKey(&style), limit));
        let bitmap = match self.cache.get(look) {
            Some(bitmap) => bitmap,
            None => self
                .cache
                .insert(look, self.fonts.draw(text, &style, limit)),
        };
        let corner = corner - Vec2::splat(style.margin());
        self.bitmap(
            &bitmap,
            Rect::new(
                corner.x,
                corner.y,
                bitmap.width as f32,
                bitmap.height as f32,
            ),
            paint,
        );
        lines
    }

    /// As much of `text` as a style that [fits](TextStyle::fit) can draw in `rect` without
    /// shrinking below `least` pixels, with `…` for the rest. Unless it wraps, that is one line.
    #[doc(hidden)]
    pub fn cut_to_fit<'t>(
        &mut self,
        text: &'t str,
        rect: Rect,
        style: &TextStyle,
        least: f32,
    ) -> Cow<'t, str> {
        if !style.fit {
            return text.into();
        }
        let text: Cow<str> = if style.wrap || !text.contains('\n') {
            text.into()
        } else {
            text.lines().collect::<Vec<_>>().join(" ").into()
        };
        let smallest = TextStyle {
            size: least.max(6.0).min(style.size),
            ..*style
        };
        let mut fits = |text: &str, style: &TextStyle| {
            let size = self.measure(text, style, rect.w);
            let is_one_line = size.y < 2.0 * style.size;
            size.x <= rect.w.ceil() && (is_one_line || size.y <= rect.h.ceil())
        };
        if fits(&text, style) || fits(&text, &smallest) {
            return text;
        }
        let cut = |end: usize| format!("{}…", text[..end].trim_end());
        let ends: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
        let fitting = ends.partition_point(|&end| fits(&cut(end), &smallest));
        cut(ends[..fitting].last().copied().unwrap_or(0)).into()
    }

    /// Lays out `text`, which has no control codes, as [`text`](Self::text) draws it unshrunk.
    #[doc(hidden)]
    pub fn layout(&mut self, text: &str, style: &TextStyle, width: f32) -> TextLayout {
        self.fonts.layout(text, style, style.limit(width))
    }

    /// The size that `text` takes before any shrinking. `width` matters only if the style wraps.
    pub fn measure(&mut self, text: &str, style: &TextStyle, width: f32) -> Vec2 {
        self.fonts.measure(text, style, style.limit(width))
    }
}
