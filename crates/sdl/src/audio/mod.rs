//! Sound effects and music.

mod device;
mod formats;
mod mixer;
mod sounds;

use std::sync::Arc;
use std::time::Instant;

pub(crate) use device::DeviceNews;
pub use sounds::Sounds;

use device::SoundDevice;

/// A request for a sound.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    /// The sound's name, such as `match`.
    pub name: String,
    /// The speed to play it at: 2 is an octave higher.
    pub pitch: f32,
    /// The loudness, from 0 to 1.
    pub volume: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
}

impl Cue {
    /// The sound as it was recorded.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            pitch: 1.0,
            volume: 1.0,
            pan: 0.0,
        }
    }

    /// Higher by this many semitones.
    pub fn raised(self, semitones: f32) -> Self {
        Self {
            pitch: self.pitch * (semitones / 12.0).exp2(),
            ..self
        }
    }

    /// Quieter by this factor.
    pub fn at_volume(self, volume: f32) -> Self {
        Self {
            volume: self.volume * volume,
            ..self
        }
    }
}

/// The sound device. The default has none, and stays silent.
#[derive(Default)]
pub struct Audio {
    device: Option<SoundDevice>,
    sounds: Sounds,
    music: Option<String>,
}

impl Audio {
    /// It is silent until its device is opened.
    pub(crate) fn new(sdl: &sdl2::Sdl, news: Arc<DeviceNews>) -> Self {
        Self {
            device: Some(SoundDevice::new(sdl, news)),
            ..Self::default()
        }
    }

    pub(crate) fn open(mut self) -> Result<Self, String> {
        self.device.as_mut().map_or(Ok(()), SoundDevice::reopen)?;
        Ok(self)
    }

    /// Opens the default device: at first, when a device comes or goes, and when it is lost. Call
    /// it in every frame. It returns what to tell the player, once for each spell of silence.
    #[doc(hidden)]
    pub fn keep_open(&mut self) -> Option<String> {
        self.device.as_mut()?.keep_open(Instant::now())
    }

    /// Whether there is a device to play on.
    #[doc(hidden)]
    pub fn is_open(&self) -> bool {
        self.device.as_ref().is_some_and(SoundDevice::is_open)
    }

    /// Changes the sounds. The music carries on unless its file changed.
    pub fn set_sounds(&mut self, sounds: &Sounds) {
        self.sounds = sounds.clone();
        self.follow_music();
    }

    /// Plays a sound over whatever is playing. An unknown name is silent.
    pub fn play(&mut self, cue: &Cue) {
        if let (Some(device), Some(clip)) = (&self.device, self.sounds.clip(&cue.name))
            && device.is_open()
        {
            device.mixer().play(clip, cue);
        }
    }

    /// Fades in the sound `name` as a loop, or fades the music out.
    pub fn set_music(&mut self, name: Option<&str>) {
        self.music = name.map(str::to_owned);
        self.follow_music();
    }

    /// Sets the loudness of effects and of music, each from 0 to 1 as on a slider.
    pub fn set_volumes(&mut self, effects: f32, music: f32) {
        if let Some(device) = &self.device {
            device.mixer().set_volumes(effects, music);
        }
    }

    fn follow_music(&mut self) {
        if let Some(device) = &self.device {
            device.mixer().set_music(
                self.music
                    .as_deref()
                    .and_then(|name| self.sounds.clip(name)),
            );
        }
    }
}
