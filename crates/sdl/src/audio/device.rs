//! Keeps the default sound device open, as devices come and go.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};
use sdl2::event::EventType;

use super::mixer::Mixer;

/// SDL converts from this rate to the device's own.
const RATE: i32 = 48_000;
/// A sound server that restarts tells nobody when it is back. So a lost device is tried again this
/// many times, after 1, 2, 4... seconds.
const RETRIES: u32 = 6;

/// What the window and the device tell each other.
#[derive(Default)]
pub(crate) struct DeviceNews {
    /// A device came or went, so the default may be another one.
    pub(crate) changed: AtomicBool,
    /// The player is back from another window, where they may have mended the sound.
    pub(crate) refocused: AtomicBool,
    /// When the window should wake the program, for the next try.
    wake_at: Mutex<Option<Instant>>,
}

impl DeviceNews {
    pub(crate) fn wake_at(&self) -> MutexGuard<'_, Option<Instant>> {
        self.wake_at.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct SoundDevice {
    open: Option<AudioDevice<MixerFeed>>,
    /// Kept while no device is open, since only then does SDL report new ones.
    system: Option<sdl2::AudioSubsystem>,
    feed: MixerFeed,
    news: Arc<DeviceNews>,
    /// When to try again, and how many tries there have been.
    retry: Option<(Instant, u32)>,
    /// The player has been told of the present silence.
    told: bool,
    sdl: Sdl,
}

/// The mixer outlives each device, so the music and the volumes carry over to the next.
#[derive(Clone)]
struct MixerFeed {
    mixer: Arc<Mutex<Mixer>>,
    crashed: Arc<AtomicBool>,
}

impl MixerFeed {
    fn new() -> Self {
        Self {
            mixer: Arc::new(Mutex::new(Mixer::new(RATE as f32))),
            crashed: Arc::default(),
        }
    }

    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AudioCallback for MixerFeed {
    type Channel = f32;

    fn callback(&mut self, out: &mut [f32]) {
        let mut mixer = self.mixer();
        // A panic cannot unwind through SDL's thread, and would end the program.
        if catch_unwind(AssertUnwindSafe(|| mixer.mix(out.as_chunks_mut().0))).is_err() {
            out.fill(0.0);
            mixer.stop();
            self.crashed.store(true, Ordering::Relaxed);
        }
    }
}

impl SoundDevice {
    /// It is closed until [`reopen`](Self::reopen) or [`keep_open`](Self::keep_open).
    pub(super) fn new(sdl: &Sdl, news: Arc<DeviceNews>) -> Self {
        news.changed.store(true, Ordering::Relaxed);
        Self {
            open: None,
            system: None,
            feed: MixerFeed::new(),
            news,
            retry: None,
            told: false,
            sdl: sdl.clone(),
        }
    }

    pub(super) fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.feed.mixer()
    }

    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Opens the device again if there is reason to. Returns what to tell the player, once.
    pub(super) fn keep_open(&mut self, now: Instant) -> Option<String> {
        if self.feed.crashed.swap(false, Ordering::Relaxed)
            && !std::mem::replace(&mut self.told, true)
        {
            return Some("the mixer crashed, and dropped the sounds that were playing".into());
        }
        if !self.should_reopen(now) {
            return None;
        }
        if !self.is_open() {
            // The connection to the sound server may be what is broken.
            self.system = None;
        }
        match self.reopen() {
            Ok(()) => {
                self.told = false;
                None
            }
            Err(cause) => (!std::mem::replace(&mut self.told, true))
                .then(|| format!("there will be no sound until a device can be opened: {cause}")),
        }
    }

    fn should_reopen(&mut self, now: Instant) -> bool {
        let changed = self.news.changed.swap(false, Ordering::Relaxed);
        let refocused = self.news.refocused.swap(false, Ordering::Relaxed);
        let lost = self
            .open
            .take_if(|device| device.status() == AudioStatus::Stopped);
        if lost.is_some() {
            // A device that is lost again and again waits its turn, or it would open in every frame.
            if self.retry.is_some() {
                return false;
            }
            self.retry = Some((now, 0));
        }
        let due = self.retry.take_if(|(time, _)| *time <= now);
        if let Some((_, tries)) = due.filter(|&(_, tries)| !self.is_open() && tries < RETRIES) {
            let next = now + Duration::from_secs(1 << tries);
            (self.retry, *self.news.wake_at()) = (Some((next, tries + 1)), Some(next));
        }
        changed || !self.is_open() && (refocused || due.is_some())
    }

    pub(super) fn reopen(&mut self) -> Result<(), String> {
        // Some devices can be open only once at a time.
        self.open = None;
        self.news.changed.store(false, Ordering::Relaxed);
        #[cfg(target_os = "linux")]
        silence_alsa();
        let system = match &self.system {
            Some(system) => system,
            None => self.system.insert(self.sdl.audio()?),
        };
        // Starting up reports every device as new, and this opening answers all earlier news.
        let events = self.sdl.event()?;
        events.flush_event(EventType::AudioDeviceAdded);
        events.flush_event(EventType::AudioDeviceRemoved);
        let wanted = AudioSpecDesired {
            freq: Some(RATE),
            channels: Some(2),
            samples: Some(1024),
        };
        // The default device may open even when SDL lists no device at all.
        let device = system.open_playback(None, &wanted, |_| self.feed.clone())?;
        device.resume();
        self.open = Some(device);
        Ok(())
    }
}

/// Asked for a device that is not there, ALSA prints a page of complaints. SDL gives the cause anyway.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn silence_alsa() {
    extern "C" fn ignore() {}
    type SetHandler = unsafe extern "C" fn(extern "C" fn()) -> std::ffi::c_int;
    static ONCE: std::sync::Once = std::sync::Once::new();
    // SAFETY: the function takes one function pointer. The handler is called with arguments that
    // it does not read, which C's calling conventions allow. The library is never unloaded.
    ONCE.call_once(|| unsafe {
        let library = sdl2::sys::SDL_LoadObject(c"libasound.so.2".as_ptr());
        if library.is_null() {
            return;
        }
        let address = sdl2::sys::SDL_LoadFunction(library, c"snd_lib_error_set_handler".as_ptr());
        if !address.is_null() {
            std::mem::transmute::<*mut std::ffi::c_void, SetHandler>(address)(ignore);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::sounds::Clip;

    #[test]
    fn a_panic_in_the_mixer_gives_silence_and_is_noted() {
        let mut feed = MixerFeed::new();
        // No file gives music without a frame, and the mixer counts on that.
        let empty = Clip {
            digest: 1,
            rate: 8000,
            frames: Vec::new(),
        };
        feed.mixer().set_music(Some(&Arc::new(empty)));
        let mut out = [1.0; 64];
        (0..2).for_each(|_| feed.callback(&mut out));
        assert_eq!(out, [0.0; 64]);
        assert!(feed.crashed.swap(false, Ordering::Relaxed));
        (0..2).for_each(|_| feed.callback(&mut out));
        assert!(!feed.crashed.load(Ordering::Relaxed));
    }
}
