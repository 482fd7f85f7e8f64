//! Opens game controllers as they are plugged in, and listens to them while the window has focus.

use std::collections::VecDeque;
use std::time::Instant;

use sdl2::controller::GameController;
use sdl2::event::Event;
use sdl2::{GameControllerSubsystem, JoystickSubsystem, Sdl};

use super::InputEvent;
use super::pad::Pad;

#[derive(Default)]
pub(super) struct Controllers {
    pub(super) pad: Pad,
    open: Vec<GameController>,
    systems: Option<Result<(GameControllerSubsystem, JoystickSubsystem), String>>,
}

impl Controllers {
    /// Looks for controllers, the first time. That is slow, so it waits until a frame is up.
    pub(super) fn start(&mut self, sdl: &Sdl) {
        self.systems
            .get_or_insert_with(|| Ok((sdl.game_controller()?, sdl.joystick()?)));
    }

    /// While it listens to a controller, SDL wakes every millisecond to poll it.
    pub(super) fn set_focus(&mut self, focused: bool, out: &mut VecDeque<InputEvent>) {
        if let Some(Ok((_, joysticks))) = &self.systems {
            joysticks.set_event_state(focused);
        }
        if focused {
            // Switching the events off drops any news of a controller that was still queued.
            self.open_new(out);
        } else {
            self.pad.release(out);
        }
    }

    pub(super) fn handle(&mut self, event: Event, out: &mut VecDeque<InputEvent>) {
        let now = Instant::now();
        match event {
            Event::ControllerButtonDown { button, .. } => self.pad.button(button, true, now, out),
            Event::ControllerButtonUp { button, .. } => self.pad.button(button, false, now, out),
            Event::ControllerAxisMotion { axis, value, .. } => self.pad.axis(axis, value, now, out),
            Event::ControllerDeviceAdded { .. } => self.open_new(out),
            Event::ControllerDeviceRemoved { which, .. } => {
                self.open
                    .retain(|controller| controller.instance_id() != which);
                self.pad.release(out);
                out.push_back(InputEvent::PadConnected(false));
            }
            _ => {}
        }
    }

    fn open_new(&mut self, out: &mut VecDeque<InputEvent>) {
        let Some(Ok((system, _))) = &self.systems else {
            return;
        };
        let count = system.num_joysticks().unwrap_or(0);
        for controller in (0..count).filter_map(|index| system.open(index).ok()) {
            if self
                .open
                .iter()
                .all(|known| known.instance_id() != controller.instance_id())
            {
                self.open.push(controller);
                out.push_back(InputEvent::PadConnected(true));
            }
        }
    }
}
