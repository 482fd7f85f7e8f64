//! Adds the sounds together, without ever clipping.

use std::sync::Arc;

use super::Cue;
use super::sounds::Clip;

const MAX_VOICES: usize = 24;
/// The same sound started twice within this time would only be louder.
const ECHO_SECONDS: f32 = 0.025;
const MUSIC_FADE_SECONDS: f32 = 0.6;
/// The limiter holds peaks to this, and recovers over that time.
const CEILING: f32 = 0.95;
const RECOVERY_SECONDS: f32 = 0.25;
/// Recovering between the peaks of one note would flatten each of them.
const HOLD_SECONDS: f32 = 0.04;

pub(super) struct Mixer {
    rate: f32,
    voices: Vec<Voice>,
    music: Option<Voice>,
    /// The music that should be playing. What is playing fades out first.
    wanted: Option<Arc<Clip>>,
    effects_gain: f32,
    music_gain: f32,
    music_level: f32,
    limiter_gain: f32,
    /// The frames left before the limiter starts to recover.
    holding: u32,
}

struct Voice {
    clip: Arc<Clip>,
    position: f64,
    step: f64,
    gains: [f32; 2],
}

impl Voice {
    fn new(clip: &Arc<Clip>, pitch: f32, gains: [f32; 2], rate: f32) -> Self {
        Self {
            clip: clip.clone(),
            position: 0.0,
            step: f64::from(clip.rate as f32 * pitch / rate),
            gains,
        }
    }

    fn is_over(&self) -> bool {
        self.position >= self.clip.frames.len() as f64
    }

    /// Adds the next frame to `out`. `after` is what follows the clip's last frame.
    fn add_to(&mut self, out: &mut [f32; 2], gain: f32, after: [i16; 2]) {
        let index = self.position as usize;
        let Some(here) = self.clip.frames.get(index) else {
            return;
        };
        let next = self.clip.frames.get(index + 1).unwrap_or(&after);
        let between = (self.position - index as f64) as f32;
        for side in 0..2 {
            let sample = f32::from(here[side]) * (1.0 - between) + f32::from(next[side]) * between;
            out[side] += sample * self.gains[side] * gain / 32768.0;
        }
        self.position += self.step;
    }
}

impl Mixer {
    pub(super) fn new(rate: f32) -> Self {
        Self {
            rate,
            voices: Vec::with_capacity(MAX_VOICES),
            music: None,
            wanted: None,
            effects_gain: 1.0,
            music_gain: 1.0,
            music_level: 0.0,
            limiter_gain: 1.0,
            holding: 0,
        }
    }

    pub(super) fn play(&mut self, clip: &Arc<Clip>, cue: &Cue) {
        if !(cue.pitch + cue.volume + cue.pan).is_finite() {
            return;
        }
        let (volume, pan) = (cue.volume.clamp(0.0, 1.0), cue.pan.clamp(-1.0, 1.0));
        let gains = [volume * (1.0 - pan).min(1.0), volume * (1.0 + pan).min(1.0)];
        let voice = Voice::new(clip, cue.pitch.clamp(0.25, 4.0), gains, self.rate);
        let just_begun = f64::from(ECHO_SECONDS * self.rate) * voice.step;
        let echoes = |other: &Voice| {
            other.clip.digest == clip.digest
                && other.step == voice.step
                && other.position < just_begun
        };
        if self.voices.iter().any(echoes) {
            return;
        }
        if self.voices.len() == MAX_VOICES {
            // The one nearest its end is the quietest, and will be missed least.
            let progress = |index: &usize| {
                (self.voices[*index].position * 1e3) as usize
                    / self.voices[*index].clip.frames.len()
            };
            self.voices
                .swap_remove((0..MAX_VOICES).max_by_key(progress).unwrap_or(0));
        }
        self.voices.push(voice);
    }

    pub(super) fn set_music(&mut self, clip: Option<&Arc<Clip>>) {
        self.wanted = clip.cloned();
    }

    /// Drops every sound at once, the music too.
    pub(super) fn stop(&mut self) {
        self.voices.clear();
        (self.music, self.wanted, self.music_level) = (None, None, 0.0);
    }

    pub(super) fn set_volumes(&mut self, effects: f32, music: f32) {
        // Squaring makes equal steps of a slider sound about equal.
        let gain = |volume: f32| {
            if volume > 0.0 {
                volume.min(1.0).powi(2)
            } else {
                0.0
            }
        };
        (self.effects_gain, self.music_gain) = (gain(effects), gain(music));
    }

    pub(super) fn mix(&mut self, out: &mut [[f32; 2]]) {
        out.fill([0.0; 2]);
        for voice in &mut self.voices {
            out.iter_mut()
                .for_each(|frame| voice.add_to(frame, self.effects_gain, [0; 2]));
        }
        self.voices.retain(|voice| !voice.is_over());
        self.add_music(out);
        let recovery = 1.0 / (RECOVERY_SECONDS * self.rate);
        for frame in out {
            let peak = frame[0].abs().max(frame[1].abs());
            if peak * self.limiter_gain > 0.98 * CEILING {
                self.limiter_gain = self.limiter_gain.min(CEILING / peak);
                self.holding = (HOLD_SECONDS * self.rate) as u32;
            } else if self.holding > 0 {
                self.holding -= 1;
            } else {
                self.limiter_gain += (1.0 - self.limiter_gain) * recovery;
            }
            *frame = frame.map(|sample| sample * self.limiter_gain);
        }
    }

    fn add_music(&mut self, out: &mut [[f32; 2]]) {
        let playing = self.music.as_ref().map(|voice| voice.clip.digest);
        let right_tune = playing == self.wanted.as_ref().map(|clip| clip.digest);
        if !right_tune && self.music_level == 0.0 {
            self.music = self
                .wanted
                .as_ref()
                .map(|clip| Voice::new(clip, 1.0, [1.0; 2], self.rate));
            return;
        }
        let target = if right_tune { self.music_gain } else { 0.0 };
        let Some(voice) = self
            .music
            .as_mut()
            .filter(|_| target + self.music_level > 0.0)
        else {
            return;
        };
        // A fade takes as long at any volume, so that quiet music is not cut off.
        let loudest = self.music_gain.max(self.music_level).max(0.01);
        let fade = loudest / (MUSIC_FADE_SECONDS * self.rate);
        let first = voice.clip.frames[0];
        for frame in out {
            self.music_level += (target - self.music_level).clamp(-fade, fade);
            voice.add_to(frame, self.music_level, first);
            if voice.is_over() {
                voice.position %= voice.clip.frames.len() as f64;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: usize = 8000;

    fn tone(digest: u64, level: f32) -> Arc<Clip> {
        let sample =
            |i: usize| ((i as f32 * std::f32::consts::TAU / 40.0).sin() * level * 32767.0) as i16;
        Arc::new(Clip {
            digest,
            rate: RATE as u32,
            frames: (0..RATE).map(|i| [sample(i); 2]).collect(),
        })
    }

    fn listen(mixer: &mut Mixer, seconds: usize) -> Vec<f32> {
        let mut out = vec![[0.0; 2]; seconds * RATE];
        out.chunks_mut(200).for_each(|block| mixer.mix(block));
        out.iter().map(|frame| frame[0]).collect()
    }

    fn peak(samples: &[f32]) -> f32 {
        samples
            .iter()
            .fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    #[test]
    fn many_loud_sounds_at_once_keep_their_shape_under_the_ceiling() {
        let mut mixer = Mixer::new(RATE as f32);
        (0..100).for_each(|digest| mixer.play(&tone(digest, 1.0), &Cue::new("loud")));
        let heard = listen(&mut mixer, 1);
        assert!((0.9..=CEILING + 1e-4).contains(&peak(&heard)));
        // Two samples in each period of 40 are true peaks.
        let on_ceiling = heard
            .iter()
            .filter(|sample| sample.abs() > CEILING - 1e-3)
            .count();
        assert!(
            on_ceiling < RATE / 18,
            "{on_ceiling} samples sit on the ceiling"
        );
    }

    #[test]
    fn a_quiet_sound_passes_unchanged_and_an_octave_up_takes_half_the_time() {
        let mut mixer = Mixer::new(RATE as f32);
        mixer.play(&tone(1, 0.5), &Cue::new("soft").raised(12.0));
        let heard = listen(&mut mixer, 1);
        assert!((peak(&heard[RATE / 2 - 100..RATE / 2]) - 0.5).abs() < 0.01);
        assert_eq!(peak(&heard[RATE / 2..]), 0.0);
    }

    #[test]
    fn music_loops_obeys_its_volume_and_stops() {
        let mut mixer = Mixer::new(RATE as f32);
        mixer.set_music(Some(&tone(1, 0.8)));
        mixer.set_volumes(0.0, 0.5);
        assert!((peak(&listen(&mut mixer, 3)[2 * RATE..]) - 0.2).abs() < 0.01);
        mixer.set_music(None);
        assert_eq!(peak(&listen(&mut mixer, 2)[RATE..]), 0.0);
    }

    #[test]
    fn one_tune_fades_into_another_without_a_click() {
        let mut mixer = Mixer::new(RATE as f32);
        mixer.set_volumes(0.0, 0.5);
        mixer.set_music(Some(&tone(1, 0.8)));
        let mut heard = listen(&mut mixer, 1);
        mixer.set_music(Some(&tone(2, 0.4)));
        heard.extend(listen(&mut mixer, 2));
        // The louder tone's own steepest step is 0.2 * TAU / 40.
        assert!(
            heard
                .windows(2)
                .all(|pair| (pair[0] - pair[1]).abs() < 0.033)
        );
        let halfway = RATE + RATE * 3 / 10;
        assert!((peak(&heard[halfway..halfway + 40]) - 0.1).abs() < 0.01);
        assert!((peak(&heard[RATE * 5 / 2..]) - 0.1).abs() < 0.01);
    }
}
