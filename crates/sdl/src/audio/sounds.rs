//! Decodes WAV, Ogg Vorbis, MP3, FLAC and AIFF files.

use std::collections::BTreeMap;
use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;

use super::formats;
use crate::art::{ArtError, ArtFile};

const MAX_MEBIBYTES: usize = 32;
const MAX_EFFECT_SECONDS: usize = 30;
const MAX_MUSIC_SECONDS: usize = 300;
const MAX_DECODED_MEBIBYTES: usize = 256;
const MOST_BROKEN_PACKETS: usize = 4;
const RATES: std::ops::RangeInclusive<u32> = 4_000..=192_000;

/// A decoded sound, in stereo.
pub(super) struct Clip {
    pub(super) digest: u64,
    pub(super) rate: u32,
    pub(super) frames: Vec<[i16; 2]>,
}

/// Decoded sounds by name. They are cheap to clone and can be loaded on any thread.
#[derive(Clone, Default)]
pub struct Sounds(Arc<BTreeMap<String, Arc<Clip>>>);

impl Sounds {
    /// Decodes the file for each name and reports all faults, reusing what `previous` holds.
    ///
    /// A sound whose name starts with `music` may last five minutes, and any other 30 seconds.
    pub fn load(
        files: &BTreeMap<&str, ArtFile<'_>>,
        previous: Option<&Sounds>,
    ) -> Result<Self, Vec<ArtError>> {
        let (mut clips, mut errors, mut bytes) = (BTreeMap::new(), Vec::new(), 0);
        for (&name, &file) in files {
            let known = previous
                .and_then(|sounds| sounds.clip(name))
                .filter(|clip| clip.digest == file.digest());
            let seconds = if name.starts_with("music") {
                MAX_MUSIC_SECONDS
            } else {
                MAX_EFFECT_SECONDS
            };
            match known
                .cloned()
                .map_or_else(|| decode(file, seconds).map(Arc::new), Ok)
            {
                Ok(clip) => {
                    bytes += size_of_val(&clip.frames[..]);
                    clips.insert(name.to_owned(), clip);
                }
                Err(error) => errors.push(error),
            }
            if bytes > MAX_DECODED_MEBIBYTES << 20 {
                let help =
                    format!("together they may take {MAX_DECODED_MEBIBYTES} MiB when decoded");
                errors.push(file.error("the sounds up to this one are too long", help));
                break;
            }
        }
        if errors.is_empty() {
            Ok(Self(Arc::new(clips)))
        } else {
            Err(errors)
        }
    }

    /// Whether there is a sound called `name`.
    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(super) fn clip(&self, name: &str) -> Option<&Arc<Clip>> {
        self.0.get(name)
    }
}

impl std::fmt::Debug for Sounds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

fn decode(file: ArtFile<'_>, max_seconds: usize) -> Result<Clip, ArtError> {
    file.check_size("a sound", MAX_MEBIBYTES)?;
    if let Some(name) = formats::unsupported(file.bytes) {
        return Err(unreadable(
            file,
            format_args!("it is {name}, which is not supported"),
        ));
    }
    // The decoders panic on some damaged headers.
    std::panic::catch_unwind(|| read_frames(file, max_seconds))
        .unwrap_or_else(|_| Err(unreadable(file, "it is damaged")))
}

fn unreadable(file: ArtFile<'_>, cause: impl std::fmt::Display) -> ArtError {
    file.error(
        format!("this sound cannot be read: {cause}"),
        "save it as Ogg Vorbis, WAV, MP3 or FLAC",
    )
}

fn read_frames(file: ArtFile<'_>, max_seconds: usize) -> Result<Clip, ArtError> {
    let failed = |error: Error| match error {
        Error::Unsupported(_) => unreadable(file, "its format is not one that the game knows"),
        _ => unreadable(file, format_args!("it is damaged ({error})")),
    };
    let stream = MediaSourceStream::new(
        Box::new(Cursor::new(formats::mended(file.bytes))),
        Default::default(),
    );
    let mut reader = symphonia::default::get_probe()
        .probe(&Hint::new(), stream, Default::default(), Default::default())
        .map_err(failed)?;
    let empty = || unreadable(file, "it holds no audio");
    let track = reader.default_track(TrackType::Audio).ok_or_else(empty)?;
    let parameters = track
        .codec_params
        .as_ref()
        .and_then(|parameters| parameters.audio())
        .ok_or_else(empty)?;
    let (track_id, rate) = (track.id, parameters.sample_rate.unwrap_or(0));
    if !RATES.contains(&rate) {
        let help = format!("use a rate from {} to {} Hz", RATES.start(), RATES.end());
        return Err(file.error(format!("this sound's sample rate is {rate} Hz"), help));
    }
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &Default::default())
        .map_err(failed)?;
    let (mut frames, mut samples) = (Vec::new(), Vec::<i16>::new());
    let mut broken = 0;
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track_id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            // What there is of a file that stops early is played.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(error) => return Err(failed(error)),
        };
        let decoded = match decoder.decode(&packet) {
            Ok(decoded) => decoded,
            // An MP3 that was cut from a longer one starts or ends with a broken frame.
            Err(Error::DecodeError(_) | Error::IoError(_)) if broken < MOST_BROKEN_PACKETS => {
                broken += 1;
                continue;
            }
            Err(error) => return Err(failed(error)),
        };
        let channels = decoded.spec().channels().count().max(1);
        samples.resize(decoded.samples_interleaved(), 0);
        decoded.copy_to_slice_interleaved(&mut samples);
        frames.extend(
            samples
                .chunks_exact(channels)
                .map(|frame| [frame[0], frame[1.min(channels - 1)]]),
        );
        if frames.len() > max_seconds * rate as usize {
            let help = format!(
                "an effect may last {MAX_EFFECT_SECONDS} seconds, and music {MAX_MUSIC_SECONDS}"
            );
            return Err(file.error(
                format!("this sound is longer than {max_seconds} seconds"),
                help,
            ));
        }
    }
    if frames.is_empty() {
        return Err(empty());
    }
    frames.shrink_to_fit();
    Ok(Clip {
        digest: file.digest(),
        rate,
        frames,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A quarter of a second of 440 Hz at an eighth of full volume, as ffmpeg's `sine` makes it.
    fn tone(name: &str) -> Vec<u8> {
        std::fs::read(format!(
            "{}/tests/sounds/{name}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    }

    #[track_caller]
    fn assert_is_the_tone(path: &str, bytes: &[u8]) {
        let clip = decode(ArtFile { path, bytes }, 1).unwrap();
        let seconds = clip.frames.len() as f32 / clip.rate as f32;
        assert!((0.24..0.45).contains(&seconds), "{path}: {seconds} s");
        let tenth = clip.rate as usize / 10;
        let middle = &clip.frames[clip.frames.len() / 2 - tenth / 2..][..tenth];
        let rises = middle
            .windows(2)
            .filter(|it| it[0][1] < 0 && it[1][1] >= 0)
            .count();
        let peak = middle.iter().map(|frame| frame[0]).max().unwrap();
        assert!(
            rises.abs_diff(44) <= 1 && peak.abs_diff(4096) < 700,
            "{path}: {rises}, {peak}"
        );
    }

    #[test]
    fn each_format_gives_the_same_tone() {
        for name in [
            "tone.mp3",
            "tone.flac",
            "tone.aiff",
            "u8.wav",
            "s24.wav",
            "f32.wav",
            "mulaw.wav",
            "ima.wav",
            "ms.wav",
            "mp3.wav",
            "rf64.wav",
        ] {
            assert_is_the_tone(name, &tone(name));
        }
    }

    #[test]
    fn a_wav_that_misstates_its_lengths_plays() {
        let whole = tone("u8.wav");
        let data = whole.windows(4).position(|it| it == b"data").unwrap() + 4;
        for (at, length) in [(4, 0), (4, 100), (data, 0), (data, 2002), (data, u32::MAX)] {
            let mut bytes = whole.clone();
            bytes[at..at + 4].copy_from_slice(&length.to_le_bytes());
            assert_is_the_tone(&format!("{length} at {at}"), &bytes);
        }
    }

    #[test]
    fn a_format_that_cannot_be_played_is_named() {
        for (path, name) in [("opus.ogg", "Opus"), ("gsm.wav", "GSM in a WAV file")] {
            let error = decode(
                ArtFile {
                    path,
                    bytes: &tone(path),
                },
                1,
            )
            .err()
            .unwrap();
            let expected =
                format!("this sound cannot be read: it is {name}, which is not supported");
            assert_eq!(error.message, expected);
        }
    }
}
