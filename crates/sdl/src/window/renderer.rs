//! Chooses a renderer and puts frames on the screen.

use sdl2::pixels::PixelFormatEnum;
use sdl2::render::BlendMode;
use sdl2::surface::Surface;
use sdl2::{EventPump, VideoSubsystem};

use super::WindowOptions;
use crate::canvas::Canvas;
use crate::geometry::Region;
use crate::render::Gpu;

pub(super) enum Renderer {
    Gpu(Gpu),
    Software {
        window: sdl2::video::Window,
        /// The window may not hold the last frame, so all of the next must be sent.
        stale: bool,
    },
}

impl Renderer {
    /// Uses the GPU if there is a real one. `GRIDFALL_RENDERER` may say `gpu` or `software`.
    pub(super) fn open(video: &VideoSubsystem, options: &WindowOptions) -> Result<Self, String> {
        let create = || {
            let (mut width, mut height) = options.size;
            if let Ok(desktop) = video.display_usable_bounds(0) {
                (width, height) = (width.min(desktop.width()), height.min(desktop.height()));
            }
            let mut builder = video.window(&super::plain_title(&options.title), width, height);
            builder
                .resizable()
                .allow_highdpi()
                .position_centered()
                .hidden();
            builder.build().map_err(|error| error.to_string())
        };
        match std::env::var("GRIDFALL_RENDERER")
            .unwrap_or_default()
            .as_str()
        {
            "gpu" => return Gpu::new(create()?).map(Self::Gpu),
            "" if may_have_gpu(video) => {
                if let Some(gpu) = Gpu::new(create()?).ok().filter(|gpu| !gpu.is_emulated()) {
                    return Ok(Self::Gpu(gpu));
                }
            }
            "" | "software" => {}
            other => {
                return Err(format!(
                    "GRIDFALL_RENDERER is `{other}`, but must be `gpu` or `software`"
                ));
            }
        }
        if video.current_video_driver() == "x11" {
            // Left to itself, SDL would load OpenGL just to copy our pixels.
            sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
        }
        Ok(Self::Software {
            window: create()?,
            stale: true,
        })
    }

    pub(super) fn window(&self) -> &sdl2::video::Window {
        match self {
            Self::Gpu(gpu) => gpu.canvas.window(),
            Self::Software { window, .. } => window,
        }
    }

    pub(super) fn window_mut(&mut self) -> &mut sdl2::video::Window {
        match self {
            Self::Gpu(gpu) => gpu.canvas.window_mut(),
            Self::Software { window, .. } => window,
        }
    }

    pub(super) fn pixel_size(&self, pump: &EventPump) -> (u32, u32) {
        let size = match self {
            Self::Gpu(gpu) => gpu.canvas.output_size(),
            Self::Software { window, .. } => window.surface(pump).map(|surface| surface.size()),
        };
        size.unwrap_or_else(|_| self.window().size())
    }

    /// Notes that what the window showed is gone.
    pub(super) fn invalidate(&mut self) {
        if let Self::Software { stale, .. } = self {
            *stale = true;
        }
    }

    /// With `partly`, a frame is shown even if some of it fails.
    pub(super) fn present(
        &mut self,
        canvas: &mut Canvas,
        pump: &EventPump,
        partly: bool,
    ) -> Result<(), String> {
        let (window, stale) = match self {
            Self::Gpu(gpu) => return gpu.render(canvas.quads(), partly),
            Self::Software { window, stale } => (window, stale),
        };
        let whole = Region::of(canvas.bounds());
        let (pixels, mut changed) = canvas.composite();
        // It stays stale unless this frame gets through.
        if std::mem::replace(stale, true) {
            changed = vec![whole];
        }
        let (width, height) = (whole.width() as u32, whole.height() as u32);
        let bytes = bytemuck::cast_slice_mut(pixels);
        let mut frame =
            Surface::from_data(bytes, width, height, width * 4, PixelFormatEnum::RGB888)?;
        frame.set_blend_mode(BlendMode::NONE)?;
        let mut surface = window.surface(pump)?;
        // The window can shrink before the canvas hears of it, and X11 ends the program when it
        // is sent a rectangle that starts outside the window.
        let inside = |region: Region| surface.rect().intersection(region.into());
        let changed: Vec<sdl2::rect::Rect> = changed.into_iter().filter_map(inside).collect();
        for &rect in &changed {
            frame.blit(rect, &mut surface, rect)?;
        }
        if !changed.is_empty() {
            surface.update_window_rects(&changed)?;
        }
        *stale = false;
        Ok(())
    }
}

/// Counts the frames in a row that could not be shown.
#[derive(Default)]
pub(super) struct SkippedFrames {
    count: u32,
    pub(super) warning: Option<String>,
}

impl SkippedFrames {
    /// After this many, the failure is taken to be lasting.
    const MOST: u32 = 3;

    pub(super) fn has_given_up(&self) -> bool {
        self.count >= Self::MOST
    }

    /// Notes how a frame went, and returns whether to draw another at once.
    pub(super) fn note(&mut self, shown: Result<(), String>) -> bool {
        let Err(cause) = shown else {
            self.count = 0;
            return false;
        };
        self.count = self.count.saturating_add(1);
        if self.count == Self::MOST {
            self.warning = Some(format!("parts of the window cannot be drawn: {cause}"));
        }
        self.count <= Self::MOST
    }
}

/// Spares a machine without a GPU the time and memory of loading a software OpenGL to find that out.
fn may_have_gpu(video: &VideoSubsystem) -> bool {
    let devices = ["/dev/dri", "/dev/nvidia0", "/dev/dxg"];
    let has_device = !cfg!(target_os = "linux")
        || devices
            .iter()
            .any(|path| std::path::Path::new(path).exists());
    has_device && !super::is_invisible(video)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lasting_failure_is_told_once_and_not_retried_for_ever() {
        let mut skipped = SkippedFrames::default();
        assert!(skipped.note(Err("full".into())) && !skipped.note(Ok(())));
        assert_eq!(skipped.warning, None);
        let seen = [(); 5].map(|()| {
            (
                skipped.note(Err("full".into())),
                skipped.warning.take().is_some(),
            )
        });
        assert_eq!(
            seen,
            [
                (true, false),
                (true, false),
                (true, true),
                (false, false),
                (false, false)
            ]
        );
        assert!(skipped.has_given_up());
    }
}
