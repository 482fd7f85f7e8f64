//! Records what a frame shows.

mod cache;
mod fonts;
mod paint;
mod panel;
mod picture_jobs;
mod system_fonts;
mod text;

use std::collections::BTreeSet;
use std::sync::Arc;

use image::{ExtendedColorType, ImageEncoder};

pub(crate) use cache::key;
pub use paint::Paint;
pub use panel::Panel;
pub(crate) use panel::rounded_distance;
pub use text::{Align, Cluster, TextLayout, TextStyle};

use crate::art::{ArtError, Palette, Picture, Theme};
use crate::bitmap::{Bitmap, MAX_SIDE};
use crate::color::Rgba;
use crate::geometry::{Rect, Region, Vec2, vec2};
use crate::render::{Compositor, Quad};
use crate::window::Waker;

/// The cache may hold this many bytes, and three frames' worth more.
const CACHE_BYTES: usize = 12 << 20;

/// A frame being drawn, for a window or for no display at all. Later calls cover earlier ones.
///
/// Sprites, panels and text are drawn once at their exact pixel size and kept. To animate one, keep
/// its size and change its [`Paint`], or use [`zoomed`](Self::zoomed) and [`faded`](Self::faded).
pub struct Canvas {
    width: usize,
    height: usize,
    theme: Theme,
    quads: Vec<Quad>,
    scope: Scope,
    cache: cache::BitmapCache,
    pictures: picture_jobs::PictureJobs,
    fonts: fonts::Fonts,
    white: Arc<Bitmap>,
    compositor: Compositor,
}

/// What applies to everything drawn inside a closure.
#[derive(Clone, Copy)]
struct Scope {
    clip: Region,
    opacity: f32,
    zoom: f32,
    shift: Vec2,
}

impl Scope {
    fn whole(width: usize, height: usize) -> Self {
        Self {
            clip: Region::sized(width, height),
            opacity: 1.0,
            zoom: 1.0,
            shift: Vec2::ZERO,
        }
    }

    fn place(&self, rect: Rect) -> Rect {
        Rect::around(
            rect.center() * self.zoom + self.shift,
            rect.size() * self.zoom,
        )
    }
}

impl Canvas {
    /// A canvas that needs no display. Each side is kept between 1 and 8192 pixels.
    pub fn new(width: u32, height: u32, theme: &Theme) -> Self {
        Self::with_waker(width, height, theme, None)
    }

    pub(crate) fn with_waker(width: u32, height: u32, theme: &Theme, waker: Option<Waker>) -> Self {
        let mut canvas = Self {
            width: 1,
            height: 1,
            theme: theme.clone(),
            quads: Vec::new(),
            scope: Scope::whole(1, 1),
            cache: cache::BitmapCache::default(),
            pictures: picture_jobs::PictureJobs::new(waker.clone()),
            fonts: fonts::Fonts::new(theme, waker),
            white: Arc::new(Bitmap::new(1, 1, vec![u32::MAX])),
            compositor: Compositor::default(),
        };
        canvas.resize(width, height);
        canvas
    }

    /// Changes the size, and forgets what was drawn. A window does this for its own canvas.
    pub fn resize(&mut self, width: u32, height: u32) {
        self.width = (width as usize).clamp(1, MAX_SIDE);
        self.height = (height as usize).clamp(1, MAX_SIDE);
        self.scope = Scope::whole(self.width, self.height);
        self.quads.clear();
    }

    /// The whole canvas.
    pub fn bounds(&self) -> Rect {
        Region::sized(self.width, self.height).rect()
    }

    /// The art in use.
    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// The theme's colours.
    pub fn colors(&self) -> Palette {
        *self.theme.colors()
    }

    /// Changes the art. Sprites whose files are unchanged are not drawn again.
    pub fn set_theme(&mut self, theme: &Theme) {
        if theme.font() != self.theme.font() {
            self.fonts.set_theme(theme);
        }
        self.theme = theme.clone();
    }

    /// Starts a frame, filled with `color`.
    pub fn clear(&mut self, color: Rgba) {
        self.quads.clear();
        self.cache
            .end_frame(CACHE_BYTES + 3 * 4 * self.width * self.height);
        self.pictures.start_frame(&mut self.cache);
        self.fonts.start_frame();
        if color != Rgba::BLACK {
            self.fill(self.bounds(), color);
        }
    }

    /// Fills a sharp rectangle.
    pub fn fill(&mut self, rect: Rect, color: Rgba) {
        self.quad(
            &self.white.clone(),
            Region::sized(1, 1),
            rect,
            Paint::tinted(color),
        );
    }

    /// Draws a smooth straight line.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Rgba) {
        self.line_with(from, to, width, Paint::tinted(color));
    }

    pub(crate) fn line_with(&mut self, from: Vec2, to: Vec2, width: f32, paint: Paint) {
        let rows = (width.ceil() as usize).clamp(1, 256);
        let strip = self.cached(key(("line", rows)), || {
            Bitmap::from_fn(1, rows + 2, |_, y| {
                if (1..=rows).contains(&y) { u32::MAX } else { 0 }
            })
        });
        let size = vec2(
            (to - from).length(),
            width * (rows + 2) as f32 / rows as f32,
        );
        let rect = Rect::around(from.lerp(to, 0.5), size);
        self.quad(
            &strip,
            Region::sized(1, rows + 2),
            rect,
            paint.rotate((to - from).angle()),
        );
    }

    /// Draws the theme's sprite `name` as large as fits in `rect`, keeping its shape.
    ///
    /// A sprite that the theme lacks shows as a magenta chequer.
    pub fn sprite(&mut self, name: &str, rect: Rect) {
        self.sprite_with(name, rect, Paint::PLAIN);
    }

    /// Like [`sprite`](Self::sprite), tinted, faded, scaled or turned.
    pub fn sprite_with(&mut self, name: &str, rect: Rect, paint: Paint) {
        if let Some(picture) = self.theme.sprite(name).cloned() {
            self.picture(&picture, rect.fit(picture.aspect()), paint);
        } else {
            let chequer = self.cached(key("missing"), || picture_jobs::missing((78, 78)));
            self.bitmap(&chequer, rect.fit(1.0), paint);
        }
    }

    /// Covers the canvas with the sprite `name`, cropping what does not fit.
    pub fn backdrop(&mut self, name: &str) {
        if let Some(picture) = self.theme.sprite(name).cloned() {
            self.picture(
                &picture,
                self.bounds().cover(picture.aspect()),
                Paint::PLAIN,
            );
        }
    }

    /// Draws `picture` stretched over `rect`. See [`Rect::fit`] to keep its shape.
    pub fn picture(&mut self, picture: &Picture, rect: Rect, paint: Paint) {
        let Some(bitmap) = self.rasterized(picture, rect.size()) else {
            return;
        };
        let outer = vec2(bitmap.width as f32, bitmap.height as f32);
        let size = rect.size().round() * outer / (outer - Vec2::splat(2.0));
        self.bitmap(&bitmap, Rect::around(rect.center(), size), paint);
    }

    /// Starts drawing a sprite for a rectangle of `size` in the background, ahead of its first use.
    pub fn prepare(&mut self, name: &str, size: Vec2) {
        let Some(picture) = self.theme.sprite(name) else {
            return;
        };
        if let Some(size) = pixel_size(Rect::around(Vec2::ZERO, size).fit(picture.aspect()).size())
        {
            self.pictures.prepare(&mut self.cache, picture, size);
        }
    }

    /// Whether a sprite or a font is still awaited from the background, so this frame may be a draft.
    pub fn is_draft(&self) -> bool {
        self.pictures.is_busy() || self.fonts.is_searching()
    }

    /// Takes the reasons why pictures could not be drawn. Each of those shows as a magenta chequer.
    #[doc(hidden)]
    pub fn take_faults(&mut self) -> Vec<ArtError> {
        self.pictures.take_faults()
    }

    /// Takes the letters that have been drawn as boxes, because no font has them.
    #[doc(hidden)]
    pub fn take_missing_letters(&mut self) -> BTreeSet<char> {
        self.fonts.take_missing_letters()
    }

    /// The memory held by kept bitmaps.
    pub fn cached_bytes(&self) -> usize {
        self.cache.bytes()
    }

    /// Runs `draw` with everything outside `rect` protected.
    pub fn clipped<T>(&mut self, rect: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let clip = self
            .scope
            .clip
            .intersect(Region::of(self.scope.place(rect)));
        self.within(Scope { clip, ..self.scope }, draw)
    }

    /// Runs `draw` with the opacity of each thing multiplied by `opacity`.
    pub fn faded<T>(&mut self, opacity: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.within(
            Scope {
                opacity: self.scope.opacity * opacity.clamp(0.0, 1.0),
                ..self.scope
            },
            draw,
        )
    }

    /// Runs `draw` with everything scaled by `factor` about the point `about`.
    pub fn zoomed<T>(&mut self, about: Vec2, factor: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let Scope { zoom, shift, .. } = self.scope;
        self.within(
            Scope {
                zoom: zoom * factor,
                shift: shift + about * (zoom * (1.0 - factor)),
                ..self.scope
            },
            draw,
        )
    }

    /// Runs `draw` with everything moved by `by`, to the nearest pixel.
    pub fn shifted<T>(&mut self, by: Vec2, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.within(
            Scope {
                shift: self.scope.shift + (by * self.scope.zoom).round(),
                ..self.scope
            },
            draw,
        )
    }

    /// The frame as rows of red, green, blue and alpha bytes. It is always opaque.
    pub fn to_rgba(&mut self) -> Vec<u8> {
        let (pixels, _) = self.composite();
        pixels
            .iter()
            .flat_map(|pixel| (pixel << 8 | 0xff).to_be_bytes())
            .collect()
    }

    /// The frame as a PNG file.
    pub fn to_png(&mut self) -> Vec<u8> {
        let mut png = Vec::new();
        image::codecs::png::PngEncoder::new(&mut png)
            .write_image(
                &self.to_rgba(),
                self.width as u32,
                self.height as u32,
                ExtendedColorType::Rgba8,
            )
            .expect("a frame has a valid size, and writing to memory cannot fail");
        png
    }

    /// Renders in software. Returns the pixels, and the parts that changed since the last call.
    pub(crate) fn composite(&mut self) -> (&mut [u32], Vec<Region>) {
        let changed = self.compositor.render(self.width, self.height, &self.quads);
        (self.compositor.pixels(), changed)
    }

    pub(crate) fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// The bitmap kept under `key`, made now if there is none.
    pub(crate) fn cached(&mut self, key: u64, make: impl FnOnce() -> Bitmap) -> Arc<Bitmap> {
        self.cache
            .get(key)
            .unwrap_or_else(|| self.cache.insert(key, make()))
    }

    /// `picture` with a clear border of one pixel, at `size` or at a size that stands in for it.
    pub(crate) fn rasterized(&mut self, picture: &Picture, size: Vec2) -> Option<Arc<Bitmap>> {
        self.pictures
            .bitmap(&mut self.cache, picture, pixel_size(size)?)
    }

    /// Draws a whole bitmap, on whole pixels if that keeps it sharp.
    pub(crate) fn bitmap(&mut self, bitmap: &Arc<Bitmap>, mut rect: Rect, paint: Paint) {
        let source = Region::sized(bitmap.width, bitmap.height);
        if paint.scale == Vec2::splat(1.0)
            && paint.angle == 0.0
            && rect.size() == source.rect().size()
        {
            Vec2 {
                x: rect.x,
                y: rect.y,
            } = rect.origin().round();
        }
        self.quad(bitmap, source, rect, paint);
    }

    pub(crate) fn quad(&mut self, bitmap: &Arc<Bitmap>, source: Region, rect: Rect, paint: Paint) {
        let placed = self.scope.place(rect);
        let (center, size, angle) = (placed.center(), placed.size() * paint.scale, paint.angle);
        let mut tint = paint.tint.fade(self.scope.opacity).pixel();
        if paint.additive {
            tint &= 0x00ff_ffff;
        }
        let sane =
            size.x > 0.01 && size.y > 0.01 && (center.length() + size.length() + angle.abs()) < 1e6;
        let bounds = Region::of(Quad::extent(center, size, angle)).intersect(self.scope.clip);
        if sane && tint != 0 && !bounds.is_empty() {
            self.quads.push(Quad {
                bitmap: bitmap.clone(),
                source,
                center,
                size,
                angle,
                tint,
                bounds,
            });
        }
    }

    fn within<T>(&mut self, scope: Scope, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = draw(self);
        self.scope = outer;
        result
    }
}

/// The size to draw a picture at, or nothing if it would not show.
fn pixel_size(size: Vec2) -> Option<(usize, usize)> {
    let side = |length: f32| (length >= 1.0).then(|| (length as usize).min(MAX_SIDE - 2));
    side(size.round().x).zip(side(size.round().y))
}
