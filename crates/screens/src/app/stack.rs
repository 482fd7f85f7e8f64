//! The screens that are open.

use std::any::Any;
use std::time::Duration;

use gridfall_ui::{Action, Cut, Focus, Ui, draw_faults, faults_height};

use crate::screen::{Screen, Showing};
use crate::shared::Shared;

/// The pages that Back returns through, and the dialogs over the last. That page shows, and the
/// last dialog.
#[derive(Default)]
pub(crate) struct Stack {
    pages: Vec<OpenScreen>,
    dialogs: Vec<OpenScreen>,
}

struct OpenScreen {
    screen: Box<dyn Screen>,
    age: f32,
    /// What had the focus when another screen opened over it.
    focus: Option<Action>,
}

impl OpenScreen {
    fn screen(&self) -> &dyn Any {
        &*self.screen
    }

    fn showing(&self, is_in_front: bool, window: Showing) -> Showing {
        Showing {
            age: self.age,
            is_in_front: is_in_front && window.is_in_front,
            ..window
        }
    }
}

impl Stack {
    pub(crate) fn page(&self) -> Option<&dyn Screen> {
        self.pages.last().map(|open| &*open.screen)
    }

    pub(super) fn page_mut(&mut self) -> Option<&mut (dyn Screen + 'static)> {
        self.pages.last_mut().map(|open| &mut *open.screen)
    }

    /// The screen that takes input.
    pub(super) fn front(&mut self) -> Option<&mut (dyn Screen + 'static)> {
        self.front_entry().map(|open| &mut *open.screen)
    }

    pub(crate) fn has_dialog(&self) -> bool {
        !self.dialogs.is_empty()
    }

    /// The page or the dialog of type `T`, if that is open.
    pub(crate) fn find<T: Screen>(&self) -> Option<&T> {
        let mut open = self.pages.last().into_iter().chain(&self.dialogs);
        open.find_map(|open| open.screen().downcast_ref())
    }

    pub(super) fn open(&mut self, screen: Box<dyn Screen>, shared: &mut Shared, focus: &mut Focus) {
        self.remember_focus(focus);
        let open = OpenScreen {
            screen,
            age: 0.0,
            focus: None,
        };
        if open.screen.is_dialog() {
            self.suspend(shared);
            self.dialogs.push(open);
            focus.set(None);
        } else {
            let kind = |it: &OpenScreen| (it.screen().type_id(), it.screen.is_interlude());
            if !open.screen.is_interlude() {
                self.pages.pop_if(|last| last.screen.is_interlude());
            }
            self.pages.pop_if(|last| kind(last) == kind(&open));
            self.pages.push(open);
            self.enter_page(shared, focus);
        }
    }

    /// Notes what has the focus on the screen in front, for when the player comes back to it.
    pub(super) fn remember_focus(&mut self, focus: &Focus) {
        if let Some((front, widget)) = self.front_entry().zip(focus.current()) {
            front.focus = Some(widget.action.clone());
        }
    }

    /// Closes the screen in front.
    pub(super) fn close(&mut self, shared: &Shared, focus: &mut Focus) {
        if self.dialogs.pop().is_none() {
            return self.close_page(shared, focus);
        }
        focus.set(self.front_entry().and_then(|front| front.focus.take()));
    }

    /// Closes the page and its dialogs. The first page stays.
    pub(super) fn close_page(&mut self, shared: &Shared, focus: &mut Focus) {
        if self.pages.len() > 1 {
            self.pages.pop();
            self.enter_page(shared, focus);
        }
    }

    /// The page of type `T`, in front or not.
    pub(super) fn find_page<T: Screen>(&self) -> Option<&T> {
        self.pages
            .iter()
            .find_map(|open| open.screen().downcast_ref())
    }

    /// Closes the pages over the one of type `T`.
    pub(super) fn return_to<T: Screen>(&mut self, shared: &Shared, focus: &mut Focus) {
        if let Some(index) = self.pages.iter().position(|open| open.screen().is::<T>()) {
            self.pages.truncate(index + 1);
            self.enter_page(shared, focus);
        }
    }

    /// Drops the page of type `T` and those over it. Another page must be opened next.
    pub(super) fn drop_from<T: Screen>(&mut self) {
        if let Some(index) = self.pages.iter().position(|open| open.screen().is::<T>()) {
            self.pages.truncate(index);
        }
    }

    pub(super) fn close_dialogs(&mut self) {
        self.dialogs.clear();
    }

    /// Closes any dialog of type `T`.
    pub(super) fn close_dialog<T: Screen>(&mut self) {
        self.dialogs.retain(|open| !open.screen().is::<T>());
    }

    pub(super) fn suspend(&mut self, shared: &mut Shared) {
        if let Some(page) = self.page_mut() {
            page.suspend(shared);
        }
    }

    /// Asks each page, in front or not.
    pub(super) fn may_close(&mut self, shared: &mut Shared) -> bool {
        (self.pages.iter_mut()).all(|page| page.screen.may_close(shared))
    }

    pub(super) fn update(&mut self, passed: Duration, shared: &mut Shared, window: Showing) {
        let last = self.dialogs.len();
        let open = self.pages.last_mut().into_iter().chain(&mut self.dialogs);
        for (index, open) in open.enumerate() {
            open.age += passed.as_secs_f32();
            let showing = open.showing(index == last, window);
            open.screen.update(passed, shared, showing);
        }
    }

    pub(super) fn draw(&mut self, ui: &mut Ui, shared: &Shared, window: Showing) {
        if let Some(page) = self.pages.last_mut() {
            let showing = page.showing(self.dialogs.is_empty(), window);
            page.screen.draw(ui, shared, showing);
            if page.screen.level().is_none() {
                let faults = shared.faults.errors();
                let rect = ui.screen().inset(14.0).cut_bottom(faults_height(&faults));
                draw_faults(ui, rect.middle(760.0, rect.h), &faults);
            }
        }
        if let Some(first) = self.dialogs.first() {
            ui.dim(first.age);
        }
        if let Some(last) = self.dialogs.last_mut() {
            let showing = last.showing(true, window);
            last.screen.draw(ui, shared, showing);
        }
    }

    pub(super) fn frame_timeout(&self, window: Showing) -> Option<Duration> {
        let page = self
            .pages
            .last()
            .map(|page| (page, self.dialogs.is_empty()));
        let shown = page
            .into_iter()
            .chain(self.dialogs.last().map(|dialog| (dialog, true)));
        shown
            .filter_map(|(open, is_last)| open.screen.frame_timeout(open.showing(is_last, window)))
            .min()
    }

    fn front_entry(&mut self) -> Option<&mut OpenScreen> {
        self.dialogs.last_mut().or(self.pages.last_mut())
    }

    fn enter_page(&mut self, shared: &Shared, focus: &mut Focus) {
        self.dialogs.clear();
        if let Some(page) = self.pages.last_mut() {
            page.age = 0.0;
            page.screen.enter(shared);
            focus.clear();
            focus.set(page.focus.clone());
        }
    }
}
