//! The GPU renderer: each bitmap becomes a texture and each quad two triangles.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::FPoint;
use sdl2::render::{
    BlendFactor, BlendMode, BlendOperation, CustomBlendMode, ScaleMode, Texture, TextureCreator,
    Vertex, WindowCanvas,
};
use sdl2::video::WindowContext;

use super::Quad;
use crate::bitmap::Bitmap;
use crate::geometry::{Rect, Region, vec2};

pub(crate) struct Gpu {
    textures: Textures,
    pub(crate) canvas: WindowCanvas,
    blend: BlendMode,
}

/// By bitmap id. A texture goes when its bitmap has gone.
type Uploaded<'a> = FxHashMap<u64, (Weak<Bitmap>, Texture<'a>)>;

self_cell::self_cell!(
    struct Textures {
        owner: TextureCreator<WindowContext>,
        #[not_covariant]
        dependent: Uploaded,
    }
);

impl Gpu {
    /// Fails where there is no accelerated renderer that blends premultiplied colours.
    pub(crate) fn new(window: sdl2::video::Window) -> Result<Self, String> {
        let builder = window.into_canvas().accelerated().present_vsync();
        let canvas = builder.build().map_err(|error| error.to_string())?;
        let name = canvas.info().name;
        if ["software", "opengles"].contains(&name) {
            return Err(format!(
                "SDL's {name} renderer cannot blend premultiplied colours"
            ));
        }
        let blend = CustomBlendMode {
            src_color_factor: BlendFactor::One,
            dst_color_factor: BlendFactor::OneMinusSrcAlpha,
            color_operation: BlendOperation::Add,
            src_alpha_factor: BlendFactor::One,
            dst_alpha_factor: BlendFactor::OneMinusSrcAlpha,
            alpha_operation: BlendOperation::Add,
        };
        Ok(Self {
            textures: Textures::new(canvas.texture_creator(), |_| Uploaded::default()),
            canvas,
            blend: blend.compose(),
        })
    }

    /// Whether OpenGL is being emulated on the processor, which our own compositor beats.
    #[allow(unsafe_code)]
    pub(crate) fn is_emulated(&self) -> bool {
        const GL_RENDERER: u32 = 0x1f01;
        type GetString = unsafe extern "system" fn(u32) -> *const std::ffi::c_char;
        if !self.canvas.info().name.starts_with("opengl") {
            return false;
        }
        let address = self
            .canvas
            .window()
            .subsystem()
            .gl_get_proc_address("glGetString");
        if address.is_null() {
            return false;
        }
        // SAFETY: this is glGetString's signature, the renderer's context is current on this
        // thread, and the answer is null or a static C string.
        let name = unsafe {
            let name = std::mem::transmute::<*const (), GetString>(address)(GL_RENDERER);
            if name.is_null() {
                return false;
            }
            std::ffi::CStr::from_ptr(name).to_string_lossy()
        };
        ["llvmpipe", "softpipe", "Software"]
            .iter()
            .any(|word| name.contains(word))
    }

    /// If a quad fails, the screen keeps its last frame and every texture is freed, to make room
    /// for the next try. With `partly`, the frame is shown without that quad.
    pub(crate) fn render(&mut self, quads: &[Quad], partly: bool) -> Result<(), String> {
        let (canvas, blend) = (&mut self.canvas, self.blend);
        let largest = match canvas.info().max_texture_width {
            0 => usize::MAX,
            side => side as usize,
        };
        canvas.set_clip_rect(None);
        canvas.set_draw_color(Color::BLACK);
        canvas.clear();
        self.textures.with_dependent_mut(|creator, uploaded| {
            let (mut clip, mut result) = (None, Ok(()));
            // An old GPU goes without a bitmap that it cannot hold, such as the background at 4K.
            for quad in quads
                .iter()
                .filter(|quad| quad.bitmap.width.max(quad.bitmap.height) <= largest)
            {
                // A clip ends a batch of triangles, so only quads that are cut get one.
                let extent = Region::of(Quad::extent(quad.center, quad.size, quad.angle));
                let wanted = (extent != quad.bounds).then_some(quad.bounds);
                if wanted != clip {
                    clip = wanted;
                    canvas.set_clip_rect(clip.map(sdl2::rect::Rect::from));
                }
                let texture = match uploaded.entry(quad.bitmap.id) {
                    Entry::Occupied(known) => Ok(known.into_mut()),
                    Entry::Vacant(new) => upload(creator, &quad.bitmap, blend)
                        .map(|texture| new.insert((Arc::downgrade(&quad.bitmap), texture))),
                };
                result = result.and(texture.and_then(|(_, texture)| {
                    canvas.render_geometry(&corners(quad), Some(texture), &[0u16, 1, 2, 0, 2, 3])
                }));
                if result.is_err() && !partly {
                    uploaded.clear();
                    return result;
                }
            }
            canvas.present();
            uploaded.retain(|_, (bitmap, _)| bitmap.strong_count() > 0);
            result
        })
    }

    /// Forgets every texture, after the driver has lost them.
    pub(crate) fn reset(&mut self) {
        self.textures
            .with_dependent_mut(|_, uploaded| uploaded.clear());
    }
}

fn upload<'a>(
    creator: &'a TextureCreator<WindowContext>,
    bitmap: &Bitmap,
    blend: BlendMode,
) -> Result<Texture<'a>, String> {
    let mut texture = creator
        .create_texture_static(
            PixelFormatEnum::ARGB8888,
            bitmap.width as u32,
            bitmap.height as u32,
        )
        .map_err(|error| error.to_string())?;
    texture.set_blend_mode(blend);
    texture.set_scale_mode(ScaleMode::Linear);
    let bytes = bytemuck::cast_slice(&bitmap.pixels);
    texture
        .update(None, bytes, bitmap.width * 4)
        .map_err(|error| error.to_string())?;
    Ok(texture)
}

fn corners(quad: &Quad) -> [Vertex; 4] {
    let [a, r, g, b] = quad.tint.to_be_bytes();
    let mut source = quad.source.rect();
    if quad.source.width() == 1 {
        // Stretching one column must not pull in the columns beside it.
        source = Rect {
            x: source.x + 0.5,
            w: 0.0,
            ..source
        };
    }
    let bitmap_size = vec2(quad.bitmap.width as f32, quad.bitmap.height as f32);
    [
        vec2(-0.5, -0.5),
        vec2(0.5, -0.5),
        vec2(0.5, 0.5),
        vec2(-0.5, 0.5),
    ]
    .map(|corner| {
        let position = quad.center + (corner * quad.size).rotated(quad.angle);
        let texel = (source.center() + corner * source.size()) / bitmap_size;
        Vertex {
            position: FPoint::new(position.x, position.y),
            color: Color::RGBA(r, g, b, a),
            tex_coord: FPoint::new(texel.x, texel.y),
        }
    })
}

impl From<Region> for sdl2::rect::Rect {
    fn from(region: Region) -> Self {
        Self::new(
            region.left,
            region.top,
            region.width() as u32,
            region.height() as u32,
        )
    }
}

#[cfg(test)]
mod tests {
    use sdl2::hint::{Hint, set_with_priority};

    use super::*;
    use crate::{Canvas, Rgba, Theme};

    #[test]
    fn a_failed_upload_skips_the_frame_and_later_ones_are_drawn() {
        set_with_priority("SDL_VIDEODRIVER", "dummy", &Hint::Override);
        let window = sdl2::init()
            .unwrap()
            .video()
            .unwrap()
            .window("", 4, 4)
            .build()
            .unwrap();
        let canvas = window.into_canvas().software().build().unwrap();
        let mut gpu = Gpu {
            textures: Textures::new(canvas.texture_creator(), |_| Uploaded::default()),
            canvas,
            blend: BlendMode::BLEND,
        };
        let mut frame = Canvas::new(4, 4, &Theme::default());
        frame.clear(Rgba::WHITE);
        let good = frame.quads()[0].clone();
        // No texture can be made without pixels.
        let bad = Quad {
            bitmap: Arc::new(Bitmap::new(0, 0, Vec::new())),
            ..good.clone()
        };
        let textures = |gpu: &Gpu| gpu.textures.with_dependent(|_, uploaded| uploaded.len());
        let is_white = |gpu: &Gpu| {
            gpu.canvas
                .read_pixels(None, PixelFormatEnum::RGB24)
                .unwrap()[..3]
                == [255; 3]
        };

        assert!(gpu.render(&[good.clone(), bad.clone()], false).is_err());
        assert_eq!(textures(&gpu), 0);
        assert!(gpu.render(&[bad, good.clone()], true).is_err() && is_white(&gpu));
        assert!(gpu.render(&[good], false).is_ok() && is_white(&gpu));
    }
}
