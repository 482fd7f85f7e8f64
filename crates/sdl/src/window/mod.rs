//! The window and its input.

mod controllers;
mod input;
mod keyboard;
mod pad;
mod renderer;
mod text;
mod waker;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use sdl2::event::{Event, WindowEvent};
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;
use sdl2::video::FullscreenType;
use sdl2::{EventPump, Sdl, VideoSubsystem};

pub use input::{InputEvent, Key, Modifiers, MouseButton, PadButton};
pub use text::{Clipboard, TextEvent};
pub use waker::Waker;

use crate::art::{Picture, Theme};
use crate::audio::{Audio, DeviceNews};
use crate::canvas::Canvas;
use crate::geometry::{Vec2, vec2};
use renderer::{Renderer, SkippedFrames};

/// How to open a [`Window`].
#[derive(Clone, Debug)]
pub struct WindowOptions {
    /// The title.
    pub title: String,
    /// The size, in the desktop's units. It shrinks to fit the desktop.
    pub size: (u32, u32),
    /// The smallest size that the player can drag it to.
    pub min_size: (u32, u32),
    /// Whether to fill the screen.
    pub fullscreen: bool,
    /// What other threads will wake it with.
    pub waker: Waker,
}

impl Default for WindowOptions {
    fn default() -> Self {
        Self {
            title: "Gridfall".into(),
            size: (1280, 720),
            min_size: (400, 400),
            fullscreen: false,
            waker: Waker::default(),
        }
    }
}

/// Why a window cannot be opened or drawn.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no desktop to show it on.
    #[error(
        "there is no display to open a window on; run this in a desktop session, or set DISPLAY or WAYLAND_DISPLAY"
    )]
    NoDisplay,
    /// SDL refused.
    #[error("the window failed: {0}")]
    Failed(String),
}

impl From<String> for WindowError {
    fn from(cause: String) -> Self {
        Self::Failed(cause)
    }
}

/// The game's window. There can be one, on the main thread.
pub struct Window {
    canvas: Canvas,
    renderer: Renderer,
    queue: VecDeque<InputEvent>,
    waker: Waker,
    keyboard: keyboard::Keyboard,
    text: text::TextInput,
    controllers: controllers::Controllers,
    sound_news: Arc<DeviceNews>,
    /// The arguments that macOS may yet send again as dropped files.
    arguments: Vec<PathBuf>,
    skipped: SkippedFrames,
    presented: bool,
    pump: EventPump,
    sdl: Sdl,
}

impl Window {
    /// Opens the window, with the default theme on its canvas.
    pub fn open(options: &WindowOptions) -> Result<Self, WindowError> {
        sdl2::hint::set("SDL_APP_NAME", &plain_title(&options.title));
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        sdl2::hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
        // A designer clicks straight from the editor onto a gem.
        sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
        // SDL otherwise hides an input method's list of candidates on Windows.
        sdl2::hint::set("SDL_IME_SHOW_UI", "1");
        let sdl = sdl2::init()?;
        let asked = std::env::var_os("SDL_VIDEODRIVER").is_some_and(|driver| !driver.is_empty());
        let video = match sdl.video() {
            Ok(video) if asked || !is_invisible(&video) => video,
            Err(cause) if asked => return Err(cause.into()),
            _ => return Err(WindowError::NoDisplay),
        };
        // An input method would swallow the letter keys.
        video.text_input().stop();
        let pump = sdl.event_pump()?;
        let mut renderer = Renderer::open(&video, options)?;
        let (min_width, min_height) = options.min_size;
        renderer
            .window_mut()
            .set_minimum_size(min_width.max(1), min_height.max(1))
            .map_err(|error| error.to_string())?;
        renderer.window_mut().show();
        let (width, height) = renderer.pixel_size(&pump);
        options.waker.connect(Some(sdl.event()?.event_sender()));
        let mut window = Self {
            canvas: Canvas::with_waker(
                width,
                height,
                &Theme::default(),
                Some(options.waker.clone()),
            ),
            renderer,
            queue: VecDeque::new(),
            waker: options.waker.clone(),
            keyboard: Default::default(),
            text: Default::default(),
            controllers: Default::default(),
            sound_news: Arc::default(),
            arguments: std::env::args_os()
                .skip(1)
                .filter(|_| cfg!(target_os = "macos"))
                .filter_map(|argument| std::fs::canonicalize(argument).ok())
                .collect(),
            skipped: SkippedFrames::default(),
            presented: false,
            pump,
            sdl,
        };
        window.set_fullscreen(options.fullscreen);
        Ok(window)
    }

    /// The canvas that [`present`](Self::present) shows.
    pub fn canvas(&mut self) -> &mut Canvas {
        &mut self.canvas
    }

    /// Shows what was drawn since [`Canvas::clear`]. On a GPU this waits for the display.
    ///
    /// A frame that cannot be shown, as when the GPU is out of memory, is skipped, and
    /// [`InputEvent::Wake`] asks for another. That is not an error.
    pub fn present(&mut self) -> Result<(), WindowError> {
        self.presented = true;
        let shown =
            self.renderer
                .present(&mut self.canvas, &self.pump, self.skipped.has_given_up());
        if self.skipped.note(shown) {
            self.waker.wake();
        }
        Ok(())
    }

    /// Why frames keep failing, if they do. It is given once for each run of failures.
    #[doc(hidden)]
    pub fn take_warning(&mut self) -> Option<String> {
        self.skipped.warning.take()
    }

    /// The next event, or `None` once `timeout` has passed. A timeout of zero only polls.
    pub fn wait(&mut self, timeout: Duration) -> Option<InputEvent> {
        if self.presented {
            self.controllers.start(&self.sdl);
        }
        let deadline = Instant::now() + timeout.min(Duration::from_secs(3600));
        loop {
            while self.queue.is_empty() {
                let Some(event) = self.pump.poll_event() else {
                    break;
                };
                self.translate(event);
            }
            let now = Instant::now();
            let event = self
                .queue
                .pop_front()
                .or_else(|| self.controllers.pad.repeat(now));
            if self
                .sound_news
                .wake_at()
                .take_if(|time| *time <= now)
                .is_some()
            {
                self.waker.wake();
            }
            let event = event.or_else(|| self.waker.take().then_some(InputEvent::Wake));
            if event.is_some() || now >= deadline {
                return event;
            }
            let timers = [
                self.controllers.pad.next_repeat(),
                *self.sound_news.wake_at(),
            ];
            let until = timers.into_iter().flatten().fold(deadline, Instant::min);
            let left = until.saturating_duration_since(now);
            // SDL counts whole milliseconds, which is too coarse to pace frames by.
            if left.as_millis() == 0 {
                std::thread::sleep(left);
            } else if let Some(event) = self.pump.wait_event_timeout(left.as_millis() as u32) {
                self.translate(event);
            }
        }
    }

    /// The time between the display's frames.
    pub fn frame_interval(&self) -> Duration {
        let window = self.renderer.window();
        let mode = window
            .display_index()
            .and_then(|index| window.subsystem().current_display_mode(index));
        let rate = mode.map_or(0, |mode| mode.refresh_rate);
        Duration::from_secs(1) / if rate >= 24 { rate as u32 } else { 60 }
    }

    /// Pixels for each of the desktop's units: 2 on a typical dense screen.
    pub fn density(&self) -> f32 {
        self.canvas.bounds().w / self.renderer.window().size().0.max(1) as f32
    }

    /// `software`, or the name of the graphics interface in use.
    pub fn renderer(&self) -> &'static str {
        match &self.renderer {
            Renderer::Gpu(gpu) => gpu.canvas.info().name,
            Renderer::Software { .. } => "software",
        }
    }

    /// Changes the title. Control codes are left out.
    pub fn set_title(&mut self, title: &str) {
        // The only failure is a NUL, which is a control code.
        let _ = self.renderer.window_mut().set_title(&plain_title(title));
    }

    /// Changes the icon that the desktop shows.
    pub fn set_icon(&mut self, icon: &Picture) {
        let Ok(bitmap) = icon.rasterize(126, 126) else {
            return;
        };
        let straight = |pixel: &u32| {
            let [a, r, g, b] = pixel.to_be_bytes();
            let part = |value: u8| (u32::from(value) * 255 / u32::from(a.max(1))) as u8;
            u32::from_be_bytes([a, part(r), part(g), part(b)])
        };
        let mut pixels: Vec<u32> = bitmap.pixels.iter().map(straight).collect();
        let side = bitmap.width as u32;
        let bytes = bytemuck::cast_slice_mut(&mut pixels);
        if let Ok(surface) =
            Surface::from_data(bytes, side, side, side * 4, PixelFormatEnum::ARGB8888)
        {
            self.renderer.window_mut().set_icon(surface);
        }
    }

    /// Fills the screen, or stops. A desktop that refuses leaves the window as it was.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if fullscreen != self.is_fullscreen() {
            let kind = if fullscreen {
                FullscreenType::Desktop
            } else {
                FullscreenType::Off
            };
            let _ = self.renderer.window_mut().set_fullscreen(kind);
            self.follow_size();
        }
    }

    /// Whether the window fills the screen.
    pub fn is_fullscreen(&self) -> bool {
        self.renderer.window().fullscreen_state() != FullscreenType::Off
    }

    /// Opens the sound device, which can be slow. On failure, tell the player the reason once and
    /// carry on with [`Audio::default`], which is silent.
    pub fn open_audio(&self) -> Result<Audio, String> {
        self.audio().open()
    }

    /// Sound that opens its device in [`Audio::keep_open`], and is silent while there is none.
    #[doc(hidden)]
    pub fn audio(&self) -> Audio {
        Audio::new(&self.sdl, self.sound_news.clone())
    }

    /// The one place where the desktop's units become pixels.
    fn to_pixels(&self, x: i32, y: i32) -> Vec2 {
        units_to_pixels(
            (x, y),
            self.renderer.window().size(),
            self.canvas.bounds().size(),
        )
    }

    fn follow_size(&mut self) {
        let (width, height) = self.renderer.pixel_size(&self.pump);
        self.renderer.invalidate();
        if vec2(width as f32, height as f32) == self.canvas.bounds().size() {
            self.waker.wake();
        } else {
            self.canvas.resize(width, height);
            self.queue.push_back(InputEvent::Resized);
        }
    }

    fn translate(&mut self, event: Event) {
        let translated = match event {
            Event::Quit { .. } => Some(InputEvent::Quit),
            Event::Window { win_event, .. } => self.window_event(win_event),
            Event::RenderDeviceReset { .. } => {
                if let Renderer::Gpu(gpu) = &mut self.renderer {
                    gpu.reset();
                }
                Some(InputEvent::Wake)
            }
            Event::MouseMotion { x, y, .. } => Some(InputEvent::PointerMoved(self.to_pixels(x, y))),
            Event::MouseButtonDown {
                x, y, mouse_btn, ..
            } => input::mouse_button(mouse_btn)
                .map(|button| InputEvent::PointerDown(self.to_pixels(x, y), button)),
            Event::MouseButtonUp {
                x, y, mouse_btn, ..
            } => input::mouse_button(mouse_btn)
                .map(|button| InputEvent::PointerUp(self.to_pixels(x, y), button)),
            Event::MouseWheel {
                precise_x,
                precise_y,
                ..
            } => Some(InputEvent::Wheel(vec2(precise_x, -precise_y))),
            Event::KeyDown {
                keycode,
                scancode,
                keymod,
                repeat,
                ..
            } => self
                .keyboard
                .press(keycode, scancode, keymod)
                .map(|key| InputEvent::KeyDown {
                    key,
                    modifiers: input::modifiers(keymod),
                    repeat,
                }),
            Event::KeyUp { scancode, .. } => self.keyboard.release(scancode).map(InputEvent::KeyUp),
            Event::TextInput { text, .. } => {
                self.text.typed(text);
                Some(InputEvent::Wake)
            }
            Event::TextEditing {
                text,
                start,
                length,
                ..
            } => {
                self.text.composing(&text, start, length);
                Some(InputEvent::Wake)
            }
            Event::DropFile { filename, .. } => dropped(filename.into(), &mut self.arguments),
            Event::AudioDeviceAdded {
                iscapture: false, ..
            }
            | Event::AudioDeviceRemoved {
                iscapture: false, ..
            } => {
                self.sound_news.changed.store(true, Ordering::Relaxed);
                Some(InputEvent::Wake)
            }
            other => return self.controllers.handle(other, &mut self.queue),
        };
        self.queue.extend(translated);
    }

    fn window_event(&mut self, event: WindowEvent) -> Option<InputEvent> {
        match event {
            WindowEvent::FocusGained => {
                self.sound_news.refocused.store(true, Ordering::Relaxed);
                self.controllers.set_focus(true, &mut self.queue);
                Some(InputEvent::Focus(true))
            }
            WindowEvent::FocusLost | WindowEvent::Minimized => {
                self.controllers.set_focus(false, &mut self.queue);
                Some(InputEvent::Focus(false))
            }
            WindowEvent::Leave => Some(InputEvent::PointerLeft),
            WindowEvent::SizeChanged(..)
            | WindowEvent::Exposed
            | WindowEvent::DisplayChanged(_) => {
                self.follow_size();
                None
            }
            _ => None,
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.waker.connect(None);
        // Under X, a wake travels on a second connection. If the server meets it after the window has
        // gone, Xlib ends the program with an error, so the server gets a moment to take it first.
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

/// With no display SDL falls back on a driver that draws nowhere, and reports success.
fn is_invisible(video: &VideoSubsystem) -> bool {
    matches!(
        video.current_video_driver(),
        "offscreen" | "dummy" | "evdev"
    )
}

/// A title is one line, and may hold a level's name. Terminals and task bars show it too.
fn plain_title(title: &str) -> String {
    let spaced = title.chars().map(|c| {
        if c.is_control() && c.is_whitespace() {
            ' '
        } else {
            c
        }
    });
    spaced.filter(|c| !c.is_control()).collect()
}

/// Each of `arguments` is ignored once: the program has opened it already.
fn dropped(path: PathBuf, arguments: &mut Vec<PathBuf>) -> Option<InputEvent> {
    let real = path.canonicalize().ok();
    match arguments
        .iter()
        .position(|argument| Some(argument) == real.as_ref())
    {
        Some(index) => {
            arguments.remove(index);
            None
        }
        None => Some(InputEvent::Dropped(path)),
    }
}

fn units_to_pixels((x, y): (i32, i32), (width, height): (u32, u32), pixels: Vec2) -> Vec2 {
    vec2(x as f32, y as f32) * pixels / vec2(width.max(1) as f32, height.max(1) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_argument_that_comes_again_as_a_dropped_file_is_ignored_once() {
        let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src/../Cargo.toml");
        let mut arguments = vec![path.canonicalize().unwrap()];
        assert_eq!(dropped(path.clone(), &mut arguments), None);
        assert_eq!(
            dropped(path.clone(), &mut arguments),
            Some(InputEvent::Dropped(path))
        );
    }

    #[test]
    fn the_pointer_lands_on_the_same_spot_at_any_density() {
        assert_eq!(
            units_to_pixels((100, 50), (800, 600), vec2(800.0, 600.0)),
            vec2(100.0, 50.0)
        );
        assert_eq!(
            units_to_pixels((100, 50), (800, 600), vec2(1200.0, 900.0)),
            vec2(150.0, 75.0)
        );
    }
}
