//! Plays the sounds that the screens ask for.

use gridfall_sdl::{Audio, Sounds, Window};
use gridfall_session::Task;

use crate::shared::{FaultSource, Shared, SoundFiles};

/// The sound device, and the decoding of what it plays.
#[derive(Default)]
pub(crate) struct Speaker {
    audio: Audio,
    files: SoundFiles,
    sounds: Sounds,
    decoding: Option<Task<Result<Sounds, gridfall_content::Diagnostics>>>,
}

impl Speaker {
    pub(crate) fn new(window: &Window) -> Self {
        Self {
            audio: window.audio(),
            ..Self::default()
        }
    }

    pub(crate) fn follow(&mut self, shared: &mut Shared, has_focus: bool) {
        if let Some(news) = self.audio.keep_open() {
            shared.log(news);
        }
        for cue in shared.cues.drain(..) {
            self.audio.play(&cue);
        }
        if !self.audio.is_open() {
            return;
        }
        if let Some(decoded) = self.decoding.as_ref().and_then(Task::poll) {
            let decoded = decoded.map_err(Into::into).flatten();
            self.decoding = None;
            shared.set_faults(
                FaultSource::Sounds,
                decoded.as_ref().err().cloned().unwrap_or_default(),
            );
            self.sounds = decoded.unwrap_or(self.sounds.clone());
            self.audio.set_sounds(&self.sounds);
            (shared.wake)();
        }
        if self.decoding.is_none() && !self.files.is_same(&shared.assets.sounds) {
            self.files = shared.assets.sounds.clone();
            let (files, previous) = (self.files.clone(), self.sounds.clone());
            self.decoding = Some(Task::spawn(&shared.wake, move |_| files.decode(&previous)));
        }
        let settings = shared.store.settings();
        let share = |volume: u8| f32::from(volume) / 100.0;
        self.audio
            .set_volumes(share(settings.sound_volume), share(settings.music_volume));
        self.audio
            .set_music((has_focus && settings.music_volume > 0).then_some("music"));
    }
}
