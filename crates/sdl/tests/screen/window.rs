//! SDL reads its drivers from the environment and starts once, so each test runs in a child process.

use std::process::Command;
use std::time::Duration;

use gridfall_sdl::{InputEvent, PadButton, Waker, Window, WindowError, WindowOptions};
use sdl2::sys;

use crate::rig::JEWEL;

pub(crate) const TIMEOUT: Duration = Duration::from_secs(60);

/// In the parent, runs the calling test again with `variables` and no display, and returns `false`.
pub(crate) fn in_child(variables: &[(&str, &str)]) -> bool {
    if std::env::var_os("GRIDFALL_TEST_CHILD").is_some() {
        return true;
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    child
        .args(["--exact", std::thread::current().name().unwrap()])
        .env("GRIDFALL_TEST_CHILD", "1");
    for name in [
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "XDG_RUNTIME_DIR",
        "SDL_VIDEODRIVER",
        "GRIDFALL_RENDERER",
    ] {
        child.env_remove(name);
    }
    let output = child.envs(variables.iter().copied()).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        report.contains("1 passed"),
        "{report}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    false
}

pub(crate) fn expect(window: &mut Window, wanted: &InputEvent) {
    while window
        .wait(TIMEOUT)
        .unwrap_or_else(|| panic!("{wanted:?} never came"))
        != *wanted
    {}
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_no_window_opens() {
    if in_child(&[]) {
        assert!(matches!(
            Window::open(&WindowOptions::default()),
            Err(WindowError::NoDisplay)
        ));
    }
}

#[test]
fn a_window_that_was_asked_for_draws_is_woken_and_does_without_sound() {
    if !in_child(&[("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "absent")]) {
        return;
    }
    let waker = Waker::default();
    let mut window = Window::open(&WindowOptions {
        waker: waker.clone(),
        ..Default::default()
    })
    .unwrap();
    assert!(window.open_audio().is_err());
    while window.wait(Duration::from_millis(20)).is_some() {}
    std::thread::scope(|scope| {
        scope.spawn(|| waker.wake());
        expect(&mut window, &InputEvent::Wake);
    });
    window.canvas().set_theme(&JEWEL);
    loop {
        window.canvas().clear(gridfall_sdl::Rgba::BLACK);
        window.canvas().backdrop("background");
        window.present().unwrap();
        if !window.canvas().is_draft() {
            break;
        }
        expect(&mut window, &InputEvent::Wake);
    }
    let size = window.canvas().bounds();
    let mut headless = gridfall_sdl::Canvas::new(size.w as u32, size.h as u32, &JEWEL);
    headless.backdrop("background");
    assert!(window.canvas().to_rgba() == headless.to_rgba());
    drop(window);
    waker.wake();
}

#[test]
#[allow(unsafe_code)]
fn a_controller_can_be_plugged_in_used_and_pulled_out() {
    if !in_child(&[
        ("SDL_VIDEODRIVER", "dummy"),
        ("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1"),
    ]) {
        return;
    }
    let mut window = Window::open(&WindowOptions::default()).unwrap();
    window.present().unwrap();
    window.wait(Duration::ZERO);
    // SAFETY: SDL's joystick system is running on this thread, and the handle is used only while
    // its device is attached. The bindings have no safe way to make a virtual controller.
    unsafe {
        let index = sys::SDL_JoystickAttachVirtual(
            sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER,
            6,
            15,
            0,
        );
        expect(&mut window, &InputEvent::PadConnected(true));
        let stick = sys::SDL_JoystickOpen(index);
        sys::SDL_JoystickSetVirtualButton(stick, 0, 1);
        expect(
            &mut window,
            &InputEvent::PadDown {
                button: PadButton::A,
                repeat: false,
            },
        );
        sys::SDL_JoystickSetVirtualAxis(stick, 1, 30_000);
        for repeat in [false, true] {
            expect(
                &mut window,
                &InputEvent::PadDown {
                    button: PadButton::Down,
                    repeat,
                },
            );
        }
        // Without focus it is not polled, and so must not stay held.
        for (focused, event) in [
            (false, sys::SDL_WindowEventID::SDL_WINDOWEVENT_FOCUS_LOST),
            (true, sys::SDL_WindowEventID::SDL_WINDOWEVENT_FOCUS_GAINED),
        ] {
            let mut pushed: sys::SDL_Event = std::mem::zeroed();
            (pushed.window.type_, pushed.window.event) =
                (sys::SDL_EventType::SDL_WINDOWEVENT as u32, event as u8);
            sys::SDL_PushEvent(&mut pushed);
            if !focused {
                expect(&mut window, &InputEvent::PadUp(PadButton::Down));
            }
            expect(&mut window, &InputEvent::Focus(focused));
            assert_eq!(
                sys::SDL_JoystickEventState(sys::SDL_QUERY),
                i32::from(focused)
            );
        }
        sys::SDL_JoystickDetachVirtual(index);
    }
    expect(&mut window, &InputEvent::PadConnected(false));
}
