//! Hands events and time to the screens, and does what they ask.

mod loading;
mod reloader;
mod stack;

use std::time::Duration;

use gridfall_content::Diagnostics;
use gridfall_sdl::{Canvas, Cue, InputEvent, Key, Modifiers, MouseButton, TextEvent};
use gridfall_share::Bundle;
use gridfall_store::StoreNotice;
use gridfall_ui::{Action, Back, Toolkit};

use crate::dialogs::{CannotOpen, Help, Installing, Message};
use crate::editor::Editor;
use crate::launch::{Launch, Loaded, Opened, OpenedDraft};
use crate::menus::{NewLevel, Title};
use crate::play::Play;
use crate::screen::{Request, SLOW_FRAME, Screen, Showing};
use crate::shared::{FaultSource, LoadedAssets, LogEntry, Shared, game_title};
use loading::Loading;
use reloader::Reloader;
use stack::Stack;

pub(crate) struct App {
    pub(crate) shared: Shared,
    /// Empty until the level that the command line names has loaded.
    pub(crate) screens: Stack,
    pub(crate) loading: Option<Loading>,
    pub(crate) reloader: Reloader,
    pub(crate) toolkit: Toolkit,
    pub(crate) has_focus: bool,
    /// The screens have changed since the last frame. They must be drawn before the next event,
    /// so that it meets the widgets that now exist.
    pub(crate) is_stale: bool,
    /// Set when the program is to end.
    pub(crate) exit: Option<Result<(), Diagnostics>>,
}

impl App {
    /// Opens on `launch`, or else on the title.
    pub(crate) fn new(shared: Shared, launch: Option<Launch>) -> Self {
        Self {
            loading: launch.map(|launch| Loading::start(launch, &shared)),
            reloader: Reloader::new(&shared),
            shared,
            screens: Stack::default(),
            toolkit: Toolkit::default(),
            has_focus: true,
            is_stale: true,
            exit: None,
        }
    }

    /// Lets time pass, and takes in what other threads have finished.
    pub(crate) fn update(&mut self, passed: Duration) {
        // Decoration costs processor time, so it stops when nobody is looking.
        let decoration_moves = self.has_focus
            && !self.screens.has_dialog()
            && !self.shared.store.settings().reduced_motion;
        self.toolkit.update(passed, decoration_moves);
        self.shared.toasts.update(passed.as_secs_f32());
        let showing = self.showing();
        self.screens.update(passed, &mut self.shared, showing);
        self.poll_loading(passed);
        self.poll_files();
        if self.screens.page().is_some() {
            // An achievement must not give a move away before it has been shown.
            let is_busy = self.screens.find().is_some_and(Play::is_showing_move);
            self.shared.follow_achievements(!is_busy);
            for notice in self.shared.store.take_notices() {
                self.tell(&notice);
            }
        }
    }

    /// Takes one event.
    pub(crate) fn handle(&mut self, event: &InputEvent) {
        // What was typed reaches its screen before that is left or saved.
        let worked = self.toolkit.work(event);
        if let Some(action) = &worked.action {
            self.act(action, false);
        }
        match event {
            InputEvent::Resized => self.is_stale = true,
            InputEvent::Focus(false) => {
                self.has_focus = false;
                self.screens.suspend(&mut self.shared);
            }
            // Without a window manager, nothing else says that the player is back.
            InputEvent::Focus(true)
            | InputEvent::PointerDown(..)
            | InputEvent::KeyDown { .. }
            | InputEvent::PadDown { .. } => self.has_focus = true,
            _ => {}
        }
        let is_motion = matches!(event, InputEvent::PointerMoved(_));
        if worked.is_taken {
            self.is_stale |= !is_motion;
            return;
        }
        if let Some(action) = self.toolkit.point(event) {
            return self.act(&action, matches!(event, InputEvent::PointerUp(..)));
        }
        if let Some(request) = self.shortcut(event) {
            self.is_stale = true;
            return self.carry_out(request);
        }
        let is_on_widget = matches!(event, InputEvent::PointerDown(_, MouseButton::Left))
            && self.toolkit.focus.hovered().is_some();
        let front = self
            .screens
            .front()
            .filter(|_| self.loading.is_none() && !is_on_widget);
        if let Some(request) = front.and_then(|front| front.event(event, &mut self.shared)) {
            self.carry_out(request);
        } else if let Some(action) = self.toolkit.navigate(event) {
            self.act(&action, !matches!(event, InputEvent::Wheel(_)));
        }
        self.is_stale |= !is_motion && self.toolkit.has_control_in_use();
    }

    /// Takes typed text.
    pub(crate) fn type_text(&mut self, event: &TextEvent) {
        self.toolkit.type_text(event);
        self.is_stale = true;
    }

    /// Notes the keys that are held, which the pointer's events do not tell.
    pub(crate) fn hold(&mut self, held: Modifiers) {
        (self.toolkit.held, self.shared.held) = (held, held);
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas) {
        let (shared, showing) = (&self.shared, self.showing());
        let reduced_motion = shared.store.settings().reduced_motion;
        canvas.set_theme(&shared.assets.theme);
        self.toolkit.allows_square = self.screens.find::<Play>().is_some();
        self.toolkit
            .frame(canvas, &shared.assets.lang, reduced_motion, |ui| {
                self.screens.draw(ui, shared, showing);
                if let Some(loading) = &self.loading {
                    loading.draw(ui);
                }
                shared.toasts.draw(ui);
            });
        self.is_stale = false;
    }

    /// How long the next frame can wait, if no event comes. `None` is for ever.
    pub(crate) fn frame_timeout(&self) -> Option<Duration> {
        let report = &self.toolkit.report;
        let timeouts = [
            report.moving.then_some(Duration::ZERO),
            report.drifting.then_some(SLOW_FRAME),
            report.next_change.map(Duration::from_secs_f32),
            self.screens.frame_timeout(self.showing()),
            self.shared
                .toasts
                .next_change()
                .map(Duration::from_secs_f32),
        ];
        timeouts.into_iter().flatten().min()
    }

    /// What the window is called.
    pub(crate) fn title(&self) -> String {
        let game = game_title(&self.shared.data);
        match self.screens.page().and_then(Screen::level) {
            Some(level) => format!("{} - {game}", self.shared.assets.lang.get(&level.name)),
            None => game.to_owned(),
        }
    }

    pub(crate) fn carry_out(&mut self, request: Request) {
        self.is_stale |= !matches!(request, Request::Nothing);
        let (shared, focus) = (&mut self.shared, &mut self.toolkit.focus);
        match request {
            Request::Nothing => {}
            Request::Open(screen) => self.screens.open(screen, shared, focus),
            Request::ReplacePage(screen) => {
                self.screens.close_page(shared, focus);
                self.screens.open(screen, shared, focus);
            }
            Request::Close => self.screens.close(shared, focus),
            Request::ClosePage => self.screens.close_page(shared, focus),
            Request::CloseDialogs => self.screens.close_dialogs(),
            Request::PassToPage(action) => {
                if let Some(request) = self
                    .screens
                    .page_mut()
                    .map(|page| page.act(&action, shared))
                {
                    self.carry_out(request);
                }
            }
            Request::Launch(mut launch) => {
                self.screens.suspend(shared);
                // A designer tries a level as it is written.
                if let Launch::New(start) = &mut launch
                    && self.screens.find_page::<Editor>().is_none()
                    && let Some((standing, _)) = shared.standing_at(&start.level)
                {
                    start.earned_boosters = standing.stock();
                }
                self.screens.remember_focus(focus);
                self.loading = Some(Loading::start(launch, shared));
            }
            Request::Edit(id) if self.screens.find_page().map(Editor::id) == Some(&id) => {
                self.screens.suspend(shared);
                shared.log(format!("editing {id}"));
                self.screens.return_to::<Editor>(shared, focus);
            }
            Request::Edit(_) | Request::Quit if !self.screens.may_close(shared) => {}
            Request::Edit(id) => self.carry_out(Request::Launch(Launch::Edit(id))),
            Request::CopyLevel => {
                if let Some(level) = self.screens.page().and_then(Screen::level) {
                    self.toolkit.clipboard.set_text(&level.standalone_text());
                    match &level.picture {
                        Some(picture) if !picture.image.is_stock() => {
                            shared.toast("copy", "mods.copied_bare");
                        }
                        _ => shared.toast("copy", "mods.copied"),
                    }
                }
            }
            Request::PasteLevel => {
                let dialog = Installing::pasted(self.toolkit.clipboard.text(), shared);
                self.screens.open(Box::new(dialog), shared, focus);
            }
            Request::Reload => self.reloader.force(shared),
            Request::Quit => {
                self.screens.suspend(shared);
                self.exit = Some(Ok(()));
            }
        }
    }

    fn showing(&self) -> Showing {
        Showing {
            age: 0.0,
            is_in_front: self.loading.is_none(),
            has_focus: self.has_focus,
        }
    }

    /// Hands what a widget stands for to the screen in front.
    fn act(&mut self, action: &Action, clicks: bool) {
        self.is_stale = true;
        self.shared.cues.extend(clicks.then(|| Cue::new("click")));
        let is_back = action.get::<Back>().is_some();
        if self.loading.is_some() {
            self.loading.take_if(|_| is_back);
        } else if let Some(front) = self.screens.front() {
            let request = if is_back {
                front.back(&mut self.shared)
            } else {
                front.act(action, &mut self.shared)
            };
            self.carry_out(request);
        }
    }

    /// Takes the events that mean the same on every screen.
    fn shortcut(&mut self, event: &InputEvent) -> Option<Request> {
        let (key, modifiers) = match event {
            InputEvent::Quit => return Some(Request::Quit),
            InputEvent::Dropped(_) if !self.shared.has_tools() => return None,
            InputEvent::Dropped(path) if Bundle::is_meant_by(path) => {
                return Some(Request::open(Installing::file(path.clone(), &self.shared)));
            }
            InputEvent::Dropped(path) => return Some(Request::Launch(Launch::File(path.clone()))),
            InputEvent::KeyDown {
                key,
                modifiers,
                repeat: false,
            } => (*key, modifiers),
            _ => return None,
        };
        if self.screens.front().is_some_and(|it| it.takes_every_key()) {
            return None;
        }
        // In the editor, the plain shortcuts copy and paste cells.
        let is_of_levels =
            modifiers.ctrl && (modifiers.shift || self.screens.find::<Editor>().is_none());
        let shared = &mut self.shared;
        match key {
            Key::Char('c' | 'v') | Key::F(3..=6) if !shared.has_tools() => return None,
            Key::Char('c') if is_of_levels => return Some(Request::CopyLevel),
            Key::Char('v') if is_of_levels => return Some(Request::PasteLevel),
            Key::Char('q') if modifiers.ctrl => return Some(Request::Quit),
            Key::F(1) if self.screens.find::<Help>().is_none() => {
                let session = self.screens.page().and_then(Screen::session);
                return Some(Request::open(Help::new(shared, session)));
            }
            Key::F(3) => shared.tools.inspector ^= true,
            Key::F(4) => shared.tools.difficulty ^= true,
            Key::F(5) => return Some(Request::Reload),
            Key::F(6) => shared.tools.toggle_stepping(),
            Key::F(11) | Key::Enter if key != Key::Enter || modifiers.alt => {
                shared.change_settings(|settings| settings.full_screen ^= true);
            }
            _ => return None,
        }
        Some(Request::Nothing)
    }

    fn poll_loading(&mut self, passed: Duration) {
        if let Some((launch, loaded)) = Loading::poll(&mut self.loading, passed) {
            self.toolkit.focus.clear();
            match loaded {
                Ok(Opened::Game(loaded)) => self.begin(*loaded),
                Ok(Opened::Draft(opened, assets)) => self.begin_editing(*opened, *assets),
                // A level named on the command line fails as it would for any command.
                Err(faults) if self.screens.page().is_none() => self.exit = Some(Err(faults)),
                Err(faults) => {
                    self.shared
                        .log
                        .extend(faults.iter().cloned().map(LogEntry::Fault));
                    if let Launch::Saved(saved) = &launch {
                        self.shared.store.set_game_aside(&saved.file);
                    }
                    self.screens.close_dialog::<CannotOpen>();
                    self.carry_out(Request::open(CannotOpen::new(launch, faults)));
                }
            }
        }
        if self.screens.page().is_none() && self.loading.is_none() && self.exit.is_none() {
            self.shared.log("playing the title screen");
            self.carry_out(Request::open(Title));
        }
    }

    /// Shows a game that has loaded.
    fn begin(&mut self, mut loaded: Loaded) {
        let (shared, level) = (&mut self.shared, loaded.session.level());
        shared.log(format!(
            "playing {} with seed {}",
            level.id,
            loaded.session.seed()
        ));
        shared.faults.clear(FaultSource::Move);
        shared.set_faults(FaultSource::Reload, level.warnings.clone());
        shared.set_assets(loaded.assets);
        if let Some(key) = loaded.notice {
            shared.toast("help", key);
        }
        if let Some(file) = &loaded.outdated_save {
            shared.store.set_game_aside(file);
        }
        self.reloader.follow(&level.id, shared);
        shared.note_rewards(&level.id);
        // A continued game becomes this copy's own at once, and not at its next move.
        loaded.session.save(&mut shared.store);
        let mut play = Play::new(loaded.session, loaded.replay, shared);
        play.is_trial = self.screens.find_page::<Editor>().is_some();
        let before = self
            .screens
            .find::<Play>()
            .map(|last| &last.session.level().id);
        if !play.is_trial && before != Some(&play.session.level().id) {
            play.introduction = loaded.introduction;
        }
        if self.screens.page().is_none() {
            self.carry_out(Request::open(Title));
        }
        self.carry_out(Request::open(play));
    }

    /// Shows a level in the editor, in place of any game or other level that led to it.
    fn begin_editing(&mut self, opened: OpenedDraft, assets: LoadedAssets) {
        let shared = &mut self.shared;
        shared.log(format!("editing {}", opened.draft.id()));
        shared.faults.clear(FaultSource::Reload);
        shared.set_assets(assets);
        self.reloader.follow(opened.draft.id(), shared);
        let editor = Editor::new(opened, shared);
        self.screens.drop_from::<Editor>();
        self.screens.drop_from::<Play>();
        self.screens.drop_from::<NewLevel>();
        if self.screens.page().is_none() {
            self.carry_out(Request::open(Title));
        }
        self.carry_out(Request::open(editor));
    }

    /// Opens on the choice of game for a new level.
    pub(crate) fn offer_new_level(&mut self) {
        self.shared.log("editing a new level");
        self.carry_out(Request::open(Title));
        self.carry_out(Request::open(NewLevel::default()));
    }

    fn poll_files(&mut self) {
        if !self.screens.page().is_some_and(Screen::is_interlude)
            && self
                .reloader
                .take_changes(self.screens.page_mut(), &mut self.shared)
            && let Some(request) = self.screens.front().map(Screen::files_changed)
        {
            self.carry_out(request);
        }
        let (page, may_start) = (self.screens.page_mut(), self.loading.is_none());
        self.is_stale |= self.reloader.poll(page, &mut self.shared, may_start);
    }

    fn tell(&mut self, notice: &StoreNotice) {
        self.shared.log(notice.to_string());
        let (key, path, cause) = match notice {
            StoreNotice::Damaged { kept } => ("notice.damaged", kept, ""),
            StoreNotice::Newer { kept } => ("notice.newer", kept, ""),
            StoreNotice::CannotSave { path, cause } => ("notice.cannot_save", path, cause.as_str()),
            StoreNotice::ReplaySaved { path } => ("notice.replay_saved", path, ""),
        };
        let lang = &self.shared.assets.lang;
        let text = lang.fill(key, &[("path", &path.display()), ("cause", &cause)]);
        let is_in_game = self.screens.page().and_then(Screen::level).is_some();
        match notice {
            StoreNotice::ReplaySaved { .. } => self.shared.toasts.push("replay", text),
            _ if is_in_game => self.shared.toasts.push("folder", text),
            _ => self.carry_out(Request::open(Message(text))),
        }
    }
}
