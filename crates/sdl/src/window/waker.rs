//! Ends the window's wait from another thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sdl2::event::{Event, EventSender, EventType};

/// Makes [`Window::wait`](crate::Window::wait) return [`InputEvent::Wake`](crate::InputEvent::Wake).
///
/// It may be made before the window opens and used after it closes. Wakes that pile up count as one.
#[derive(Clone, Default)]
pub struct Waker(Arc<Mutex<WakerState>>);

#[derive(Default)]
struct WakerState {
    sender: Option<EventSender>,
    pending: bool,
}

impl Waker {
    /// Wakes the window.
    pub fn wake(&self) {
        let mut state = self.state();
        if let (false, Some(sender)) = (state.pending, &state.sender) {
            // The flag carries the news; this event only ends SDL's wait. A full queue ends it too.
            let _ = sender.push_event(Event::User {
                timestamp: 0,
                window_id: 0,
                type_: EventType::User as u32,
                code: 0,
                data1: std::ptr::null_mut(),
                data2: std::ptr::null_mut(),
            });
        }
        state.pending = true;
    }

    pub(super) fn connect(&self, sender: Option<EventSender>) {
        self.state().sender = sender;
    }

    pub(super) fn take(&self) -> bool {
        std::mem::take(&mut self.state().pending)
    }

    fn state(&self) -> MutexGuard<'_, WakerState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Waker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Waker")
    }
}
