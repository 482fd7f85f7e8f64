//! What lasts from one frame to the next, and turns input into actions.

mod events;

use std::time::Duration;

use gridfall_sdl::{
    BoardInput, Canvas, Clipboard, InputEvent, Key, Modifiers, MouseButton, PadButton, Rgba, vec2,
};

pub use events::Worked;

use crate::action::{Action, Back, Page, Use};
use crate::focus::{Device, Focus};
use crate::lang::Lang;
use crate::layout::Metrics;
use crate::ui::{FrameReport, Motion, Ui};

/// The widgets of the last frame, and the state of the devices that work them.
#[derive(Debug)]
pub struct Toolkit {
    pub focus: Focus,
    pub metrics: Metrics,
    /// The screen that is drawn next has a layout for square windows.
    pub allows_square: bool,
    pub report: FrameReport,
    pub clipboard: Clipboard,
    /// The keys that are held now.
    pub held: Modifiers,
    /// Seconds for which decoration has moved.
    pub decoration_time: f64,
    decoration_moves: bool,
    /// Turns of the wheel that do not yet make a notch.
    wheel: f32,
}

impl Default for Toolkit {
    fn default() -> Self {
        Self {
            focus: Focus::default(),
            metrics: Metrics::new(vec2(1280.0, 720.0)),
            allows_square: false,
            report: FrameReport::default(),
            clipboard: Clipboard::default(),
            held: Modifiers::default(),
            decoration_time: 0.0,
            decoration_moves: false,
            wheel: 0.0,
        }
    }
}

impl Toolkit {
    /// Lets time pass, for decoration too if `decoration_moves`.
    pub fn update(&mut self, passed: Duration, decoration_moves: bool) {
        self.focus.update(passed.as_secs_f32());
        self.decoration_moves = decoration_moves;
        if decoration_moves {
            self.decoration_time += passed.as_secs_f64();
        }
    }

    /// Draws a frame with `draw`, over the theme's background.
    pub fn frame(
        &mut self,
        canvas: &mut Canvas,
        lang: &Lang,
        reduced_motion: bool,
        mut draw: impl FnMut(&mut Ui),
    ) {
        self.metrics = match self.allows_square {
            true => Metrics::allowing_square(canvas.bounds().size()),
            false => Metrics::new(canvas.bounds().size()),
        };
        let motion = Motion {
            reduced: reduced_motion,
            decoration_time: (self.decoration_time % 36_000.0) as f32,
            decoration_moves: self.decoration_moves,
        };
        let mut draw_once = |toolkit: &mut Self| {
            toolkit.report = FrameReport {
                texts: toolkit.report.texts.as_ref().map(|_| Vec::new()),
                ..FrameReport::default()
            };
            toolkit.focus.clear();
            canvas.clear(Rgba::BLACK);
            canvas.backdrop("background");
            let ui = &mut Ui {
                colors: canvas.colors(),
                canvas,
                lang,
                focus: &mut toolkit.focus,
                report: &mut toolkit.report,
                metrics: toolkit.metrics,
                motion,
            };
            draw(ui);
            ui.draw_open_list();
            ui.draw_tip();
        };
        draw_once(self);
        // Which widget is lit is known only once all of them have been drawn.
        if self.focus.finish() {
            draw_once(self);
        }
    }

    /// Takes every event first. It notes the device in use, and works the field that is being
    /// typed in, the open drop-down and the scrolling columns.
    pub fn work(&mut self, event: &InputEvent) -> Worked {
        self.focus.device = match event {
            InputEvent::PointerMoved(_) | InputEvent::PointerDown(..) => Device::Pointer,
            InputEvent::KeyDown { .. } => Device::Keys,
            InputEvent::PadDown { .. } => Device::Pad,
            _ => self.focus.device,
        };
        self.work_controls(event)
    }

    /// Takes the events that [`work`](Self::work) has left, and lets the pointer work the widgets.
    pub fn point(&mut self, event: &InputEvent) -> Option<Action> {
        let scale = self.metrics.scale;
        match *event {
            InputEvent::PointerMoved(at) => self.focus.point(Some(at / scale)),
            InputEvent::PointerLeft => self.focus.point(None),
            InputEvent::PointerDown(at, MouseButton::Left) => self.focus.press(at / scale),
            InputEvent::PointerUp(at, MouseButton::Left) => {
                let released = self.focus.release(at / scale)?;
                self.focus.controls.press(released)
            }
            _ => None,
        }
    }

    /// Takes an event that the screen has no use for. Keys and the controller move the focus,
    /// press, go back and turn pages, as the wheel does too.
    pub fn navigate(&mut self, event: &InputEvent) -> Option<Action> {
        let turn = |how| Some(Action::new(Page, how));
        let focused = self.focus.current().map(|widget| widget.action.clone());
        match (event, BoardInput::from_event(event)) {
            (InputEvent::Wheel(by), _) => {
                // A touchpad sends many small turns.
                self.wheel += by.y;
                let notches = self.wheel.trunc();
                self.wheel -= notches;
                turn(Use::Step(notches.signum() as i32)).filter(|_| notches != 0.0)
            }
            (_, Some(BoardInput::Arrow(direction))) => self.focus.steer(direction),
            (_, Some(BoardInput::Confirm)) => self.focus.controls.press(focused?),
            (
                InputEvent::KeyDown {
                    key,
                    modifiers,
                    repeat,
                },
                _,
            ) => match key {
                Key::Tab => {
                    self.tab(modifiers.shift);
                    None
                }
                Key::Escape | Key::Backspace if !repeat => Some(Back.into()),
                Key::PageUp => turn(Use::Step(-1)),
                Key::PageDown => turn(Use::Step(1)),
                Key::Home => turn(Use::Slide(0.0)),
                Key::End => turn(Use::Slide(1.0)),
                _ => None,
            },
            (InputEvent::PadDown { button, .. }, _) => match button {
                PadButton::Start => self.focus.controls.press(focused?),
                PadButton::B => Some(Back.into()),
                PadButton::LeftShoulder => turn(Use::Step(-1)),
                PadButton::RightShoulder => turn(Use::Step(1)),
                PadButton::LeftTrigger => turn(Use::Step(-10)),
                PadButton::RightTrigger => turn(Use::Step(10)),
                _ => None,
            },
            _ => None,
        }
    }
}
