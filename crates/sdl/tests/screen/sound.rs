//! SDL's `disk` driver stands for the device: it plays into a file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gridfall_sdl::{ArtFile, Audio, Cue, Sounds, Window, WindowOptions};

use crate::rig::assets;
use crate::window::in_child;

/// In the child, a window and the file that its sound goes to. The file's folder exists.
fn window_and_file() -> Option<(Window, PathBuf)> {
    let folder = std::env::var_os("SDL_DISKAUDIOFILE")
        .is_none()
        .then(|| tempfile::tempdir().unwrap());
    let path = match &folder {
        Some(folder) => folder.path().join("heard.raw"),
        None => std::env::var_os("SDL_DISKAUDIOFILE")?.into(),
    };
    in_child(&[
        ("SDL_VIDEODRIVER", "dummy"),
        ("SDL_AUDIODRIVER", "disk"),
        ("SDL_DISKAUDIOFILE", path.to_str().unwrap()),
    ])
    .then(|| (Window::open(&WindowOptions::default()).unwrap(), path))
}

fn load_sounds(audio: &mut Audio) {
    let sounds = assets("sounds");
    let (path, bytes) = sounds.iter().find(|(name, _)| name == "match").unwrap();
    audio.set_sounds(&Sounds::load(&[("match", ArtFile { path, bytes })].into(), None).unwrap());
}

/// Runs frames, as the program would, until `done`. Returns what the player was told.
fn run_until(window: &mut Window, audio: &mut Audio, done: impl Fn(&Audio) -> bool) -> Vec<String> {
    let mut told = Vec::new();
    for _ in 0..3000 {
        while window.wait(Duration::from_millis(20)).is_some() {}
        told.extend(audio.keep_open());
        if done(audio) {
            return told;
        }
    }
    panic!("it never happened: {told:?}");
}

fn is_audible(path: &Path) -> bool {
    let bytes = std::fs::read(path).unwrap_or_default();
    bytes
        .as_chunks()
        .0
        .iter()
        .any(|&sample| f32::from_ne_bytes(sample) > 0.05)
}

#[test]
fn a_cue_reaches_the_sound_device() {
    let Some((mut window, path)) = window_and_file() else {
        return;
    };
    let mut audio = window.open_audio().unwrap();
    load_sounds(&mut audio);
    audio.play(&Cue::new("match"));
    assert!(run_until(&mut window, &mut audio, |_| is_audible(&path)).is_empty());
}

#[test]
#[allow(unsafe_code)]
fn the_music_starts_when_a_device_is_plugged_in() {
    let Some((mut window, path)) = window_and_file() else {
        return;
    };
    std::fs::create_dir(&path).unwrap();
    let mut audio = window.audio();
    load_sounds(&mut audio);
    audio.set_music(Some("match"));
    assert!(
        audio
            .keep_open()
            .unwrap()
            .starts_with("there will be no sound until")
    );
    assert!(audio.keep_open().is_none() && !audio.is_open());

    std::fs::remove_dir(&path).unwrap();
    // SAFETY: an event is plain data, and SDL copies it. The bindings cannot push this kind.
    unsafe {
        let mut added: sdl2::sys::SDL_Event = std::mem::zeroed();
        added.type_ = sdl2::event::EventType::AudioDeviceAdded as u32;
        sdl2::sys::SDL_PushEvent(&mut added);
    }
    assert!(run_until(&mut window, &mut audio, |_| is_audible(&path)).is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn the_music_comes_back_after_the_device_is_lost() {
    let Some((mut window, path)) = window_and_file() else {
        return;
    };
    // A pipe, which breaks when its other end is closed.
    assert!(
        std::process::Command::new("mkfifo")
            .arg(&path)
            .status()
            .unwrap()
            .success()
    );
    let other_end = std::fs::File::options()
        .read(true)
        .write(true)
        .open(&path)
        .unwrap();
    let mut audio = window.open_audio().unwrap();
    load_sounds(&mut audio);
    audio.set_music(Some("match"));
    drop(other_end);
    std::fs::remove_file(&path).unwrap();
    std::fs::create_dir(&path).unwrap();
    assert_eq!(
        run_until(&mut window, &mut audio, |audio| !audio.is_open()).len(),
        1
    );

    std::fs::remove_dir(&path).unwrap();
    assert!(run_until(&mut window, &mut audio, |_| is_audible(&path)).is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn the_default_device_opens_though_none_is_listed() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("alsa.conf");
    std::fs::write(&config, "pcm.default { type null\n hint.show off }").unwrap();
    if in_child(&[
        ("SDL_VIDEODRIVER", "dummy"),
        ("SDL_AUDIODRIVER", "alsa"),
        ("ALSA_CONFIG_PATH", config.to_str().unwrap()),
    ]) {
        let window = Window::open(&WindowOptions::default()).unwrap();
        let listed = sdl2::init()
            .unwrap()
            .audio()
            .unwrap()
            .num_audio_playback_devices();
        assert_eq!(listed, Some(0));
        assert!(window.open_audio().unwrap().is_open());
    }
}
