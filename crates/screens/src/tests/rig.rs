//! A game with folders of its own, and a player to work it.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gridfall_content::{Data, LevelId};
use gridfall_core::{Cell, Direction, State};
use gridfall_sdl::{Canvas, InputEvent, Key, Modifiers, MouseButton, PadButton, Vec2, vec2};
use gridfall_session::{Start, Wake};
use gridfall_store::{Folders, Store};
use gridfall_ui::{Action, Role, Widget};
use tempfile::TempDir;

use crate::app::App;
use crate::editor::{Editor, PackView};
use crate::launch::Launch;
use crate::menus::{FileList, Pictures, Records, WholePicture};
use crate::play::Play;
use crate::screen::Request;
use crate::shared::Shared;

const FRAME: Duration = Duration::from_millis(100);

/// The painted one would take most of the tests' time.
const BACKGROUND: (&str, &str) = (
    "assets/art/background.svg",
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 9'><path d='M0 0h16v9H0z' fill='#888'/></svg>",
);

/// The only device that a player has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hand {
    Mouse,
    Keyboard,
    Controller,
}

impl Hand {
    pub(super) const ALL: [Self; 3] = [Self::Mouse, Self::Keyboard, Self::Controller];
}

pub(super) struct Rig {
    pub(super) app: App,
    pub(super) canvas: Canvas,
    pub(super) hand: Hand,
    /// Unless this is set, a level's opening card is put away as soon as it comes.
    pub(super) reads_cards: bool,
    folder: TempDir,
}

impl Rig {
    /// Opens on the title, with `files` in the data folder.
    pub(super) fn new(hand: Hand, files: &[(&str, &str)]) -> Self {
        Self::opening(hand, files, None)
    }

    /// Opens on `level`, which is saved as `levels/test.toml`.
    pub(super) fn playing(hand: Hand, level: &str, files: &[(&str, &str)]) -> Self {
        let files = [&[("levels/test.toml", level)], files].concat();
        Self::opening(
            hand,
            &files,
            Some(Launch::New(Start::new(LevelId::Named("test".into())))),
        )
    }

    pub(super) fn opening(hand: Hand, files: &[(&str, &str)], launch: Option<Launch>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        [BACKGROUND]
            .iter()
            .chain(files)
            .for_each(|(path, text)| write(folder.path().join("data").join(path), text));
        let app = open(&folder, launch);
        let canvas = Canvas::new(640, 480, &app.shared.assets.theme);
        let mut rig = Self {
            app,
            canvas,
            hand,
            reads_cards: false,
            folder,
        };
        rig.settle();
        rig
    }

    /// Closes the game, does `meanwhile`, and opens it again on the title.
    pub(super) fn reopened(self, meanwhile: impl FnOnce(&std::path::Path)) -> Self {
        let Self {
            mut app,
            canvas,
            hand,
            reads_cards,
            folder,
        } = self;
        app.handle(&InputEvent::Quit);
        drop(app);
        meanwhile(folder.path());
        let mut rig = Self {
            app: open(&folder, None),
            canvas,
            hand,
            reads_cards,
            folder,
        };
        rig.settle();
        rig
    }

    pub(super) fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("data").join(file)
    }

    /// Saves a file in the data folder, and has it reloaded.
    pub(super) fn save(&mut self, file: &str, text: &str) {
        write(self.path(file), text);
        self.key(Key::F(5));
    }

    pub(super) fn resize(&mut self, width: u32, height: u32) {
        self.canvas.resize(width, height);
        self.send(InputEvent::Resized);
    }

    /// Sends one event, as the frame loop does, and lets no time pass.
    pub(super) fn send(&mut self, event: InputEvent) {
        self.app.handle(&event);
        self.pass(Duration::ZERO);
    }

    /// Draws a frame `passed` later, once other threads have done their work.
    pub(super) fn pass(&mut self, passed: Duration) {
        self.app.update(passed);
        let deadline = Instant::now() + Duration::from_secs(120);
        while self.is_working() {
            assert!(Instant::now() < deadline, "the background work never ends");
            std::thread::sleep(Duration::from_millis(1));
            self.app.update(Duration::ZERO);
        }
        let play = self.app.screens.find::<Play>();
        if !self.reads_cards && play.is_some_and(|play| play.introduction.is_some()) {
            self.app.carry_out(Request::PassToPage(Play::beginning()));
        }
        self.app.draw(&mut self.canvas);
    }

    fn is_working(&self) -> bool {
        let app = &self.app;
        let is_running = !app.screens.has_dialog() && app.exit.is_none();
        app.loading.is_some()
            || app.reloader.is_working()
            || app.shared.tracker.is_working()
            || app.screens.find().is_some_and(Records::is_loading)
            || app.screens.find().is_some_and(WholePicture::is_loading)
            || app.screens.find().is_some_and(Editor::is_working)
            || app.screens.find().is_some_and(PackView::is_reading)
            || app.screens.find().is_some_and(FileList::is_reading)
            || app.screens.find().is_some_and(Pictures::is_reading)
            || is_running && app.screens.find::<Play>().is_some_and(Play::is_searching)
    }

    pub(super) fn wait(&mut self, seconds: u32) {
        (0..seconds * 2).for_each(|_| self.pass(Duration::from_millis(500)));
    }

    /// Lets time pass until the board and the cards have come to rest.
    pub(super) fn settle(&mut self) {
        self.pass(Duration::ZERO);
        for _ in 0..2000 {
            let is_busy = !self.app.screens.has_dialog()
                && self
                    .app
                    .screens
                    .find::<Play>()
                    .is_some_and(Play::is_unsettled);
            if !is_busy && !self.app.toolkit.report.moving {
                return;
            }
            self.pass(FRAME);
        }
        panic!("the screen never comes to rest");
    }

    /// Draws frames, with no time passing, until `done`.
    pub(super) fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !done(self) {
            assert!(
                Instant::now() < deadline,
                "it never happened: {:#?}",
                self.texts()
            );
            std::thread::sleep(Duration::from_millis(10));
            self.pass(Duration::ZERO);
        }
    }

    pub(super) fn key(&mut self, key: Key) {
        self.send(key_down(key));
        self.send(InputEvent::KeyUp(key));
        self.settle();
    }

    pub(super) fn pad(&mut self, button: PadButton) {
        self.send(InputEvent::PadDown {
            button,
            repeat: false,
        });
        self.send(InputEvent::PadUp(button));
        self.settle();
    }

    pub(super) fn drag(&mut self, from: Vec2, to: Vec2) {
        self.send(InputEvent::PointerMoved(from));
        self.send(InputEvent::PointerDown(from, MouseButton::Left));
        self.send(InputEvent::PointerMoved(to));
        self.send(InputEvent::PointerUp(to, MouseButton::Left));
        self.settle();
    }

    fn either(&mut self, key: Key, button: PadButton) {
        self.send(match self.hand {
            Hand::Controller => InputEvent::PadDown {
                button,
                repeat: false,
            },
            _ => key_down(key),
        });
    }

    fn arrow(&mut self, direction: Direction) {
        match direction {
            Direction::Left => self.either(Key::Left, PadButton::Left),
            Direction::Right => self.either(Key::Right, PadButton::Right),
            Direction::Up => self.either(Key::Up, PadButton::Up),
            Direction::Down => self.either(Key::Down, PadButton::Down),
        }
    }

    /// Presses the widget called `label`, with the rig's one device.
    pub(super) fn press(&mut self, label: &str) {
        if self.hand == Hand::Mouse {
            self.scroll_to(label);
            let at = self.spot(label, 0.5);
            return self.drag(at, at);
        }
        self.steer_to(label);
        self.either(Key::Enter, PadButton::A);
        self.settle();
    }

    /// Turns the dial called `label` one step on or back.
    pub(super) fn turn(&mut self, label: &str, on: bool) {
        if self.hand == Hand::Mouse {
            return self.press(&format!(
                "{label}: {}",
                if on { "next" } else { "previous" }
            ));
        }
        self.steer_to(label);
        self.arrow(if on {
            Direction::Right
        } else {
            Direction::Left
        });
        self.settle();
    }

    /// Works one of the game's own buttons: by its name, its key or its controller button.
    pub(super) fn tool(&mut self, label: &str, key: char, button: PadButton) {
        match self.hand {
            Hand::Mouse => self.press(label),
            Hand::Keyboard => self.key(Key::Char(key)),
            Hand::Controller => self.pad(button),
        }
    }

    pub(super) fn pause(&mut self) {
        self.tool("Pause", 'p', PadButton::Start);
    }

    /// Swaps two neighbours, or taps a cell that is given twice.
    pub(super) fn make(&mut self, from: (u8, u8), to: (u8, u8)) {
        let (from, to) = (Cell::new(from.0, from.1), Cell::new(to.0, to.1));
        if self.hand == Hand::Mouse {
            return self.drag(self.play().cell_center(from), self.play().cell_center(to));
        }
        for (direction, steps) in [
            (Direction::Left, 16),
            (Direction::Up, 16),
            (Direction::Right, from.x()),
            (Direction::Down, from.y()),
        ] {
            (0..steps).for_each(|_| self.arrow(direction));
        }
        self.either(Key::Enter, PadButton::A);
        if let Some(direction) = Direction::ALL
            .into_iter()
            .find(|&way| from.step(way) == Some(to))
        {
            self.arrow(direction);
        }
        self.settle();
    }

    pub(super) fn make_any(&mut self) {
        let made = self.state().legal_moves().get(0).unwrap();
        self.make(
            (made.first().x(), made.first().y()),
            (made.last().x(), made.last().y()),
        );
    }

    /// The pixel that is `share` of the way across the widget called `label`.
    pub(super) fn spot(&self, label: &str, share: f32) -> Vec2 {
        let rect = self.widget(label).rect;
        vec2(rect.x + rect.w * share, rect.center().y) * self.app.toolkit.metrics.scale
    }

    pub(super) fn widget(&self, label: &str) -> &Widget {
        let widgets = self.app.toolkit.focus.widgets();
        widgets
            .iter()
            .find(|widget| widget.label == label)
            .unwrap_or_else(|| panic!("no `{label}` among {:?}", self.labels()))
    }

    fn steer_to(&mut self, label: &str) {
        let wanted = self.widget(label).action.clone();
        let routes = self.routes();
        let (_, route) = routes
            .iter()
            .find(|(action, _)| *action == wanted)
            .unwrap_or_else(|| panic!("arrows cannot reach `{label}`"));
        route.iter().for_each(|&direction| self.arrow(direction));
    }

    /// The arrows that lead from the focus to each widget that they can reach.
    pub(super) fn routes(&mut self) -> Vec<(Action, Vec<Direction>)> {
        let focus = &mut self.app.toolkit.focus;
        let start = focus
            .current()
            .expect("something has the focus")
            .action
            .clone();
        let (mut routes, mut open) = (Vec::new(), VecDeque::from([(start.clone(), Vec::new())]));
        while let Some((from, route)) = open.pop_front() {
            if routes.iter().any(|(known, _)| *known == from) {
                continue;
            }
            for direction in Direction::ALL {
                focus.set(Some(from.clone()));
                focus.steer(direction);
                open.push_back((
                    focus.current().unwrap().action.clone(),
                    [&route[..], &[direction]].concat(),
                ));
            }
            routes.push((from, route));
        }
        focus.set(Some(start));
        routes
    }

    /// Checks that every widget is on the screen, and that arrows reach all that take the focus.
    pub(super) fn assert_workable(&mut self) {
        let (screen, widgets) = (
            self.app.toolkit.metrics.screen.inset(-0.5),
            self.app.toolkit.focus.widgets().to_vec(),
        );
        for Widget {
            rect,
            label,
            action,
            role,
        } in widgets
        {
            assert!(
                screen.contains(rect.origin()) && screen.contains(rect.origin() + rect.size()),
                "`{label}` is off the screen"
            );
            if matches!(role, Role::Button | Role::Value) {
                assert!(
                    self.routes().iter().any(|(reached, _)| *reached == action),
                    "arrows cannot reach `{label}`"
                );
            }
        }
    }

    pub(super) fn labels(&self) -> Vec<&str> {
        self.app
            .toolkit
            .focus
            .widgets()
            .iter()
            .map(|widget| widget.label.as_str())
            .collect()
    }

    pub(super) fn texts(&self) -> &[String] {
        self.app.toolkit.report.texts.as_deref().unwrap_or_default()
    }

    pub(super) fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    #[track_caller]
    pub(super) fn assert_shows(&self, part: &str) {
        assert!(
            self.shows(part),
            "{:?}: no `{part}` in {:#?}",
            self.hand,
            self.texts()
        );
    }

    pub(super) fn play(&self) -> &Play {
        self.app.screens.find::<Play>().expect("a game is in hand")
    }

    pub(super) fn state(&self) -> &State {
        self.play().session.state()
    }
}

fn open(folder: &TempDir, launch: Option<Launch>) -> App {
    let wake: Wake = Arc::new(|| {});
    let store = Store::open_in(Folders::under(&folder.path().join("home")), wake.clone());
    let mut shared = Shared::new(Data::open(folder.path().join("data")), store, wake);
    shared.picture_folders = vec![folder.path().join("data")];
    shared.may_lead_in = false;
    let mut app = App::new(shared, launch);
    app.toolkit.report.texts = Some(Vec::new());
    app
}

fn write(path: PathBuf, text: &str) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

fn key_down(key: Key) -> InputEvent {
    InputEvent::KeyDown {
        key,
        modifiers: Modifiers::default(),
        repeat: false,
    }
}
