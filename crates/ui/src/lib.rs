//! The widget toolkit. It knows no screen.
//!
//! A screen draws itself afresh each frame through a [`Ui`], in design units. Each widget that it
//! draws names an [`Action`], and the [`Toolkit`] turns input on the last frame's widgets into
//! those actions.
//!
//! This crate is internal. It is public only for the rest of the program, and promises nothing.
#![doc(hidden)]

mod action;
mod controls;
mod faults;
mod focus;
mod lang;
mod layout;
mod paging;
pub mod sparks;
mod toasts;
mod toolkit;
mod ui;

pub use action::{Action, Back, Choice, Page, Use};
pub use controls::Entry;
pub use faults::{draw_faults, faults_height, quoted};
pub use focus::{Device, Focus, Role, Widget};
pub use lang::{Lang, clock, shorten};
pub use layout::{Cut, Metrics};
pub use paging::Paging;
pub use toasts::Toasts;
pub use toolkit::{Toolkit, Worked};
pub use ui::{
    Button, FrameReport, NumberField, ROW, SHADOW, SMALL, StepIcons, TextField, Tone, Ui,
};
