//! The frame loop: runs the [`App`] in a window, with sound.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use gridfall_content::{Data, Diagnostic, Diagnostics, WatchMode};
use gridfall_sdl::{InputEvent, Waker, Window, WindowOptions};
use gridfall_session::{Task, Wake};
use gridfall_store::Store;

use crate::app::App;
use crate::editor::Editor;
use crate::launch::Launch;
use crate::shared::{self, LogEntry, Shared};
use crate::speaker::Speaker;

/// How long the first frame waits for a level, so as not to flash an empty screen.
const OPENING: Duration = Duration::from_millis(200);
const FOR_EVER: Duration = Duration::from_secs(3600);

/// What the window shows first.
pub enum Opening {
    Title,
    Launch(Launch),
    /// The choice of game for a new level.
    NewLevel,
    /// The title, while this archive is installed.
    Install(PathBuf),
}

/// What the command line asks of the window.
pub struct PlayOptions {
    pub opening: Opening,
    /// Judges what is to be installed, and what has been.
    pub check: gridfall_share::Check,
    pub size: Option<(u32, u32)>,
    pub watch: WatchMode,
    /// Gets a line for each frame: microseconds in our own update and drawing, and in all. The
    /// editor adds the presses of mouse buttons so far, the microseconds since the last, and its note.
    pub frame_log: Option<File>,
}

/// Plays until the window is closed. What is for standard error goes to `print`.
pub fn run(data: &Data, options: PlayOptions, print: &dyn Fn(LogEntry)) -> Result<(), Diagnostics> {
    let waker = Waker::default();
    let wake: Wake = {
        let waker = waker.clone();
        Arc::new(move || waker.wake())
    };
    let mut asked = WindowOptions {
        waker,
        title: shared::game_title(data).into(),
        ..WindowOptions::default()
    };
    asked.size = options.size.unwrap_or(asked.size);
    let store = Store::open(wake.clone());
    asked.fullscreen = store.settings().full_screen;

    // The theme is read while the window opens.
    let (sender, opened) = mpsc::channel();
    let files = data.clone();
    let _reading = Task::spawn(&wake.clone(), move |_| {
        drop(sender.send(Shared::new(files, store, wake)))
    });
    let mut window = Window::open(&asked).map_err(failure)?;
    let shared = opened
        .recv()
        .map_err(|_| failure("the theme could not be read"))?;
    let launch = match &options.opening {
        Opening::Launch(launch) => Some(launch.clone()),
        _ => None,
    };
    let mut app = App::new(shared, launch);
    (app.toolkit.clipboard, app.shared.check) = (window.clipboard(), options.check);
    if let Opening::NewLevel = options.opening {
        app.offer_new_level();
    }
    app.reloader.watch(options.watch, &app.shared);
    await_first_screen(&mut app, &mut window);
    if let Opening::Install(path) = options.opening {
        app.handle(&InputEvent::Dropped(path));
    }
    let ended = FrameLoop {
        print,
        window,
        speaker: None,
        title: String::new(),
        full_screen: asked.fullscreen,
        frame_log: options.frame_log,
        presses: (0, Instant::now()),
    }
    .run(&mut app);
    app.shared.log.drain(..).for_each(print);
    // The window has gone, so a last failure to save can only be printed.
    app.shared.store.flush();
    for notice in app.shared.store.take_notices() {
        print(LogEntry::Line(notice.to_string()));
    }
    ended
}

fn failure(cause: impl ToString) -> Diagnostics {
    Diagnostic::error(cause.to_string()).into()
}

fn await_first_screen(app: &mut App, window: &mut Window) {
    let deadline = Instant::now() + OPENING;
    app.update(Duration::ZERO);
    // This starts on the background, which is the slowest thing to draw.
    app.draw(window.canvas());
    while app.loading.is_some() && app.exit.is_none() {
        match window.wait(deadline.saturating_duration_since(Instant::now())) {
            Some(event) => app.handle(&event),
            None => break,
        }
        app.update(Duration::ZERO);
    }
}

struct FrameLoop<'a> {
    print: &'a dyn Fn(LogEntry),
    window: Window,
    /// Opened after the first frame, since that can be slow.
    speaker: Option<Speaker>,
    title: String,
    full_screen: bool,
    frame_log: Option<File>,
    /// How often a mouse button has gone down, and when it last did.
    presses: (u64, Instant),
}

impl FrameLoop<'_> {
    fn run(&mut self, app: &mut App) -> Result<(), Diagnostics> {
        let mut updated = Instant::now();
        loop {
            let began = Instant::now();
            app.update(began - std::mem::replace(&mut updated, began));
            if let Some(exit) = app.exit.take() {
                return exit;
            }
            self.show(app, began)?;

            let earliest = began + self.interval();
            let mut deadline = earliest.max(began + app.frame_timeout().unwrap_or(FOR_EVER));
            while let Some(event) = self
                .window
                .wait(deadline.saturating_duration_since(Instant::now()))
            {
                // The time before an event belongs to the screen as it was: a pause, perhaps.
                let now = Instant::now();
                if matches!(event, InputEvent::PointerDown(..)) {
                    self.presses = (self.presses.0 + 1, now);
                }
                app.update(now - std::mem::replace(&mut updated, now));
                if app.is_stale {
                    app.draw(self.window.canvas());
                }
                app.hold(self.window.modifiers());
                app.handle(&event);
                self.follow_typing(app);
                deadline = earliest;
                if app.exit.is_some() || now > earliest + self.interval() {
                    break;
                }
            }
        }
    }

    /// Hands over typed text, and asks for more while a field has the keyboard.
    fn follow_typing(&mut self, app: &mut App) {
        for text in self.window.take_text() {
            app.type_text(&text);
        }
        if app.toolkit.take_ended_composition() {
            self.window.set_text_input(None);
        }
        self.window.set_text_input(app.toolkit.caret());
    }

    /// A display that makes us wait for it sets the pace itself, and must not be missed.
    fn interval(&self) -> Duration {
        let share = if self.window.renderer() == "software" {
            1.0
        } else {
            0.8
        };
        self.window.frame_interval().mul_f32(share)
    }

    fn show(&mut self, app: &mut App, began: Instant) -> Result<(), Diagnostics> {
        app.draw(self.window.canvas());
        let own = began.elapsed();
        self.follow_typing(app);
        self.window.present().map_err(failure)?;
        if let Some(warning) = self.window.take_warning() {
            app.shared.log(warning);
        }
        let faults = shared::drawing_faults(self.window.canvas());
        if !faults.is_empty() {
            app.shared.set_faults(shared::FaultSource::Drawing, faults);
            (app.shared.wake)();
        }
        if let Some(log) = &mut self.frame_log {
            let mut line = format!("{} {}", own.as_micros(), began.elapsed().as_micros());
            if let Some(note) = app.screens.find().map(Editor::frame_note) {
                let (presses, last) = self.presses;
                line = format!("{line} {presses} {} {note}", last.elapsed().as_micros());
            }
            let _ = log.write_all(format!("{line}\n").as_bytes());
        }
        let title = app.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        app.shared.log.drain(..).for_each(self.print);

        if let Some(page) = app.screens.page() {
            page.prepare_sprites(self.window.canvas());
        }
        let full_screen = app.shared.store.settings().full_screen;
        if std::mem::replace(&mut self.full_screen, full_screen) != full_screen {
            self.window.set_fullscreen(full_screen);
        }
        if self.speaker.is_none() {
            shared::icon(&app.shared.data)
                .iter()
                .for_each(|icon| self.window.set_icon(icon));
        }
        let speaker = self
            .speaker
            .get_or_insert_with(|| Speaker::new(&self.window));
        speaker.follow(&mut app.shared, app.has_focus);
        app.shared.log.drain(..).for_each(self.print);
        Ok(())
    }
}
