//! FROZEN. Each enum and struct that code may match or build whole, so that none can grow.
//! These are only compiled. The other files spell out the structs that are not here.

#![allow(dead_code)]

use gridfall_content as content;
use gridfall_core as model;
use gridfall_rules as rules;
use gridfall_sdl as sdl;
use gridfall_solve as solve;

fn core_enums(input: model::Input, value: model::Value, subject: model::Subject) {
    use model::{Input, Subject, Value};
    let (Input::Move(_) | Input::Wait(_)) = input;
    let (Subject::Piece(_, _) | Subject::Layer(_, _)) = subject;
    match value {
        Value::Bool(_) | Value::Int(_) | Value::Float(_) => {}
        Value::Text(_) | Value::List(_) | Value::Map(_) => {}
    }
}

fn core_names(color: model::Color, way: model::Direction, side: model::Side, end: model::Status) {
    use model::{Color::*, Direction::*, Side::*, Status::*};
    let (Red | Green | Blue | Yellow | Purple | Orange | Cyan | White) = color;
    let (Left | Right | Up | Down) = way;
    let (Under | Over) = side;
    let (Playing | Won | Lost | Finished) = end;
}

fn core_structs(kind: model::Kind, layer: model::LayerKind) -> impl Sized {
    let (color, value, hp, name, offsets) = Default::default();
    (
        model::Piece { kind, color, value },
        model::Layer { kind: layer, hp },
        model::Shape { name, offsets },
    )
}

fn rules_structs(name: String, path: String, text: std::sync::Arc<str>) -> rules::Mod {
    let (main, others) = (rules::Script { path, text }, Default::default());
    rules::Mod { name, main, others }
}

fn content_enums(
    id: content::LevelId,
    severity: content::Severity,
    shape: content::TileShape,
    mode: content::WatchMode,
) {
    use content::{LevelId::*, Severity::*, TileShape::*, WatchMode::*};
    let (Named(_) | File(_) | Picture(_)) = id;
    let (Error | Warning) = severity;
    let (Plain | Rounded | Jigsaw) = shape;
    let (Native | Poll) = mode;
}

#[rustfmt::skip]
fn content_structs(
    content::Change { data: _, files: _, forced: _ }: content::Change,
    content::LevelEntry { id: _, name: _, mode: _ }: content::LevelEntry,
    content::Pack { id: _, name: _, description: _, order: _, levels: _, faults: _ }: content::Pack,
    content::Assets { theme: _, default_theme: _, font: _, sprites: _, sounds: _, warnings: _ }: content::Assets,
) {
}

fn solve_enums(
    setting: solve::Setting,
    solving: solve::SolveError,
    tuning: solve::TuneError<()>,
    generating: solve::GenerateError<()>,
) {
    use solve::{GenerateError, Setting, SolveError, TuneError};
    let (Setting::Moves | Setting::Time | Setting::Goal(_, _) | Setting::Param(_)) = setting;
    let (SolveError::Cancelled | SolveError::Fault(_)) = solving;
    match tuning {
        TuneError::NoGoals | TuneError::NoCounts | TuneError::NoLimit => {}
        TuneError::OutOfReach(_) | TuneError::Playtest(_) | TuneError::Build(()) => {}
    }
    match generating {
        GenerateError::Build(()) | GenerateError::NoneInBand | GenerateError::Cancelled => {}
    }
}

#[rustfmt::skip]
fn window_enums(event: sdl::InputEvent, error: sdl::WindowError) {
    use sdl::{InputEvent::*, Modifiers, MouseButton::*, WindowError::*};
    let (NoDisplay | Failed(_)) = error;
    match event {
        Quit | Resized | Wake | Focus(_) | PointerMoved(_) | PointerLeft | Wheel(_) => {}
        PointerDown(_, Left | Middle | Right) | PointerUp(_, _) => {}
        KeyDown { key: _, modifiers: Modifiers { shift: _, ctrl: _, alt: _ }, repeat: _ } => {}
        PadDown { button: _, repeat: _ } => {}
        KeyUp(_) | PadUp(_) | PadConnected(_) | Dropped(_) => {}
    }
}

fn keys(key: sdl::Key) {
    use sdl::Key::*;
    match key {
        Char(_) | F(_) | Left | Right | Up | Down | Enter | Space | Escape | Tab => {}
        Backspace | Delete | Home | End | PageUp | PageDown => {}
    }
}

fn buttons(button: sdl::PadButton) {
    use sdl::PadButton::*;
    match button {
        Left | Right | Up | Down | A | B | X | Y | Back | Start => {}
        LeftShoulder | RightShoulder | LeftTrigger | RightTrigger => {}
    }
}

#[rustfmt::skip]
fn view_enums(input: sdl::BoardInput, notice: sdl::Notice, shape: sdl::TileShape, align: sdl::Align) {
    use sdl::{Align::*, BoardInput::*, Notice::*, TileShape::*};
    let (PointerMoved(_) | PointerDown(_) | PointerUp(_) | PointerLeft | Arrow(_) | Confirm | Cancel) = input;
    let (Sound(_) | Wave { combo: _, cleared: _ } | Said(_) | Shuffling | Collected(_) | Ended(_)) = notice;
    let (Plain | Rounded | Mask(_)) = shape;
    let (Start | Center | End) = align;
}

#[rustfmt::skip]
fn sdl_structs(
    sdl::Vec2 { x: _, y: _ }: sdl::Vec2,
    sdl::Rect { x: _, y: _, w: _, h: _ }: sdl::Rect,
    sdl::Rgba { r: _, g: _, b: _, a: _ }: sdl::Rgba,
    sdl::Cue { name: _, pitch: _, volume: _, pan: _ }: sdl::Cue,
    sdl::ArtError { path: _, position: _, message: _, help: _ }: sdl::ArtError,
) {
}

fn types_cross_threads() {
    fn sent<T: Send + 'static>() {}
    fn shared<T: Clone + Send + Sync + 'static>() {}
    sent::<(model::Game, solve::Player, solve::Hinter, content::Watcher)>();
    shared::<(model::State, model::Setup, model::Event, model::Fault)>();
    shared::<(model::Mechanics, model::Snapshot, model::Move)>();
    shared::<(content::Data, content::Level, content::Diagnostics)>();
    shared::<(rules::Scripts, rules::Monitor, solve::Monitor)>();
    shared::<(sdl::Theme, sdl::Picture, sdl::Sounds, sdl::Waker)>();
}
