//! Shapes text and turns it into bitmaps, with the built-in fonts, the theme's and the system's.

use std::collections::BTreeSet;

use cosmic_text::{
    Attrs, Buffer, CacheKeyFlags, Command, Family, FontSystem, LayoutRun, Metrics, PhysicalGlyph,
    Shaping, SwashCache, SwashContent, Weight, Wrap, fontdb::FaceInfo,
};
use gridfall_picture::fonts::{MONO, SANS};
use resvg::tiny_skia;
use rustc_hash::FxHashMap;

use super::system_fonts::SystemFonts;
use super::{Cluster, TextLayout, TextStyle, key};
use crate::art::Theme;
use crate::bitmap::{self, Bitmap, MAX_SIDE};
use crate::geometry::{Rect, Vec2, vec2};
use crate::window::Waker;

const LINE_HEIGHT: f32 = 1.3;
/// More than fills a screen. It bounds the cost of a text that came from a script.
const MAX_TEXT_BYTES: usize = 8000;
const MAX_PIXELS: usize = 8 << 20;
const MAX_REMEMBERED: usize = 2000;

pub(super) struct Fonts {
    system: FontSystem,
    glyphs: SwashCache,
    sizes: FxHashMap<u64, Vec2>,
    /// The theme's font, which serves for bold text too.
    own: Option<FaceInfo>,
    others: SystemFonts,
    /// Changes whenever the same text would be drawn differently.
    id: u64,
}

impl Fonts {
    /// With a `waker`, the system's fonts are searched in the background.
    pub(super) fn new(theme: &Theme, waker: Option<Waker>) -> Self {
        let database = theme.fonts();
        let own = theme.font().and(database.faces().next()).cloned();
        Self {
            system: FontSystem::new_with_locale_and_db("en".into(), database),
            glyphs: SwashCache::new(),
            sizes: FxHashMap::default(),
            own,
            others: SystemFonts::new(waker),
            id: key(theme.font()),
        }
    }

    pub(super) fn set_theme(&mut self, theme: &Theme) {
        // Text that was drawn before must be shaped again, to ask anew for the system's fonts.
        let before = self.id;
        *self = Self::new(theme, self.others.waker());
        self.id = key((self.id, before));
    }

    /// Takes up the fonts that have been found since the last frame.
    pub(super) fn start_frame(&mut self) {
        if let Some(faces) = self.others.finished() {
            self.add(faces);
        }
    }

    pub(super) fn is_searching(&self) -> bool {
        self.others.is_searching()
    }

    pub(super) fn take_missing_letters(&mut self) -> BTreeSet<char> {
        std::mem::take(&mut self.others.missing)
    }

    fn add(&mut self, faces: Vec<FaceInfo>) {
        let database = self.system.db_mut();
        for face in faces {
            if database
                .faces()
                .all(|known| known.post_script_name != face.post_script_name)
            {
                database.push_face_info(face);
            }
        }
        self.sizes.clear();
        self.id = key(self.id);
    }

    pub(super) fn id(&self) -> u64 {
        self.id
    }

    pub(super) fn measure(&mut self, text: &str, style: &TextStyle, limit: Option<u32>) -> Vec2 {
        let key = key((text, style.size.to_bits(), style.bold, style.mono, limit));
        if let Some(&size) = self.sizes.get(&key) {
            return size;
        }
        if self.sizes.len() > MAX_REMEMBERED {
            self.sizes.clear();
        }
        let size = extent(&self.shape(text, style, limit));
        self.sizes.insert(key, size);
        size
    }

    pub(super) fn layout(
        &mut self,
        text: &str,
        style: &TextStyle,
        limit: Option<u32>,
    ) -> TextLayout {
        let buffer = self.shape(text, style, limit);
        let size = extent(&buffer);
        let mut clusters: Vec<Cluster> = Vec::new();
        for run in buffer.layout_runs() {
            let shift = line_shift(&run, size.x, style);
            for glyphs in run.glyphs.chunk_by(|a, b| a.start == b.start) {
                let (left, right) = glyphs
                    .iter()
                    .fold((f32::MAX, f32::MIN), |(left, right), glyph| {
                        (left.min(glyph.x), right.max(glyph.x + glyph.w))
                    });
                clusters.push(Cluster {
                    bytes: glyphs[0].start..glyphs[0].end,
                    rect: Rect::new(left + shift, run.line_top, right - left, run.line_height),
                    is_rtl: glyphs[0].level.is_rtl(),
                });
            }
        }
        clusters.sort_by_key(|cluster| cluster.bytes.start);
        let is_rtl = buffer.is_rtl(0).unwrap_or(false);
        TextLayout {
            clusters,
            size,
            is_rtl,
        }
    }

    /// The text, with [`TextStyle::margin`] around it.
    pub(super) fn draw(&mut self, text: &str, style: &TextStyle, limit: Option<u32>) -> Bitmap {
        if self.glyphs.image_cache.len() > MAX_REMEMBERED / 2 {
            self.glyphs = SwashCache::new();
        }
        let buffer = self.shape(text, style, limit);
        let (size, margin) = (extent(&buffer), style.margin());
        let width = ((size.x + 2.0 * margin) as usize).min(MAX_SIDE);
        let height = ((size.y + 2.0 * margin) as usize)
            .min(MAX_SIDE)
            .min(MAX_PIXELS / width);
        let mut glyphs = Vec::new();
        for run in buffer.layout_runs() {
            let x = margin + line_shift(&run, size.x, style);
            glyphs.extend(
                run.glyphs
                    .iter()
                    .filter(|glyph| glyph.glyph_id != 0 || !self.others.is_searching())
                    .map(|glyph| glyph.physical((x, margin + run.line_y.round()), 1.0)),
            );
        }
        glyphs
            .retain(|glyph| glyph.x < width as i32 && glyph.y < height as i32 + style.size as i32);
        let letters = self.letters(&glyphs, width, height);
        let outline = style.outline.and_then(|(thickness, color)| {
            Some((
                self.outline(&glyphs, thickness, width, height)?,
                color.pixel(),
            ))
        });
        let shadow = style.shadow.map(|color| {
            let shape = outline.as_ref().map_or(&letters, |(outline, _)| outline);
            let drop = (style.size * 0.06).ceil() as usize * width;
            let mut plane = vec![0; drop];
            plane.extend(shape.iter().zip(&letters).map(|(a, b)| a.max(b)));
            plane.truncate(letters.len());
            bitmap::blur(&mut plane, width, (style.size * 0.035).round() as usize);
            (plane, color.pixel())
        });
        let fills: Vec<u32> = (0..height)
            .map(|y| {
                let down = ((y as f32 - margin) / (style.size * LINE_HEIGHT)).fract();
                style
                    .color
                    .mix(style.bottom.unwrap_or(style.color), (down - 0.3) / 0.45)
                    .pixel()
            })
            .collect();
        let through = |pixel: u32, coverage: u8| {
            bitmap::scale(pixel, u32::from(coverage) + u32::from(coverage >> 7))
        };
        let mut pixels = Vec::with_capacity(letters.len());
        for (row, &fill) in letters.chunks_exact(width).zip(&fills) {
            pixels.extend(row.iter().map(|&coverage| through(fill, coverage)));
        }
        for (plane, color) in [outline, shadow].into_iter().flatten() {
            for (pixel, coverage) in pixels.iter_mut().zip(plane) {
                *pixel = bitmap::over(*pixel, through(color, coverage));
            }
        }
        Bitmap::new(width, height, pixels)
    }

    fn shape(&mut self, text: &str, style: &TextStyle, limit: Option<u32>) -> Buffer {
        let buffer = self.shape_once(text, style, limit);
        let lacking = buffer.layout_runs().flat_map(|run| {
            let boxes = run.glyphs.iter().filter(|glyph| glyph.glyph_id == 0);
            boxes.flat_map(|glyph| {
                run.text
                    .get(glyph.start..glyph.end)
                    .unwrap_or_default()
                    .chars()
            })
        });
        let faces = self.others.want(lacking);
        if faces.is_empty() {
            return buffer;
        }
        self.add(faces);
        self.shape_once(text, style, limit)
    }

    fn shape_once(&mut self, text: &str, style: &TextStyle, limit: Option<u32>) -> Buffer {
        let family = |name| Attrs::new().family(Family::Name(name));
        let mut attrs = match &self.own {
            _ if style.mono => family(MONO),
            Some(face) => family(face.families.first().map_or(SANS, |(name, _)| name))
                .weight(face.weight)
                .style(face.style)
                .stretch(face.stretch),
            None if style.bold => family(SANS).weight(Weight::BOLD),
            None => family(SANS),
        };
        if style.outline.is_some() {
            // Hinting would move the letters inside their outline.
            attrs = attrs.cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
        }
        let mut buffer = Buffer::new_empty(Metrics::new(style.size, style.size * LINE_HEIGHT));
        buffer.set_wrap(if limit.is_some() {
            Wrap::WordOrGlyph
        } else {
            Wrap::None
        });
        buffer.set_size(limit.map(|width| width as f32), None);
        let text = printable(&text[..text.floor_char_boundary(MAX_TEXT_BYTES)]);
        buffer.set_text(&text, &attrs, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.system, false);
        buffer
    }

    /// How much of each pixel the letters cover.
    fn letters(&mut self, glyphs: &[PhysicalGlyph], width: usize, height: usize) -> Vec<u8> {
        let mut plane = vec![0u8; width * height];
        for glyph in glyphs {
            let Some(image) = self.glyphs.get_image(&mut self.system, glyph.cache_key) else {
                continue;
            };
            // A coloured glyph gives its alpha.
            let channels = if image.content == SwashContent::Mask {
                1
            } else {
                4
            };
            let (left, top) = (
                glyph.x + image.placement.left,
                glyph.y - image.placement.top,
            );
            let rows = image
                .data
                .chunks_exact((image.placement.width as usize * channels).max(1));
            for (y, row) in (top..).zip(rows).filter(|(y, _)| (*y as usize) < height) {
                for (x, pixel) in (left..)
                    .zip(row.chunks_exact(channels))
                    .filter(|(x, _)| (*x as usize) < width)
                {
                    let covered = &mut plane[y as usize * width + x as usize];
                    *covered = covered.saturating_add(pixel[channels - 1]);
                }
            }
        }
        plane
    }

    /// How much of each pixel a line around the letters covers.
    fn outline(
        &mut self,
        glyphs: &[PhysicalGlyph],
        thickness: f32,
        width: usize,
        height: usize,
    ) -> Option<Vec<u8>> {
        let mut path = tiny_skia::PathBuilder::new();
        for glyph in glyphs {
            let (x, y) = (
                glyph.x as f32 + glyph.cache_key.x_bin.as_float(),
                glyph.y as f32,
            );
            for command in self
                .glyphs
                .get_outline_commands(&mut self.system, glyph.cache_key)
                .unwrap_or(&[])
            {
                match *command {
                    Command::MoveTo(p) => path.move_to(x + p.x, y - p.y),
                    Command::LineTo(p) => path.line_to(x + p.x, y - p.y),
                    Command::QuadTo(a, p) => path.quad_to(x + a.x, y - a.y, x + p.x, y - p.y),
                    Command::CurveTo(a, b, p) => {
                        path.cubic_to(x + a.x, y - a.y, x + b.x, y - b.y, x + p.x, y - p.y)
                    }
                    Command::Close => path.close(),
                }
            }
        }
        let pen = tiny_skia::Stroke {
            width: 2.0 * thickness,
            line_join: tiny_skia::LineJoin::Round,
            ..Default::default()
        };
        let line = path.finish()?.stroke(&pen, 1.0)?;
        let mut mask = tiny_skia::Mask::new(width as u32, height as u32)?;
        mask.fill_path(
            &line,
            tiny_skia::FillRule::Winding,
            true,
            tiny_skia::Transform::identity(),
        );
        Some(mask.data().to_vec())
    }
}

/// `text` without the control codes that a font would draw as boxes.
fn printable(text: &str) -> String {
    let keep = |c: char| match c {
        // The shaper panics on separators that start a paragraph inside a line.
        '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2029}' => Some('\n'),
        '\n' | '\r' | '\t' => Some(c),
        _ => (!c.is_control()).then_some(c),
    };
    text.chars().filter_map(keep).collect()
}

/// What to add to the `x` of a line's glyphs, to align it among lines that are `width` wide.
fn line_shift(run: &LayoutRun, width: f32, style: &TextStyle) -> f32 {
    let left = run
        .glyphs
        .iter()
        .map(|glyph| glyph.x)
        .fold(f32::INFINITY, f32::min);
    ((width - run.line_w) * style.align.share()).floor() - left
}

fn extent(buffer: &Buffer) -> Vec2 {
    buffer.layout_runs().fold(Vec2::ZERO, |size, run| {
        vec2(
            size.x.max(run.line_w.ceil()),
            (run.line_top + run.line_height).ceil(),
        )
    })
}
