//! FROZEN. Drawing, through `gridfall_sdl`.

use std::collections::BTreeMap;
use std::time::Duration;

use gridfall_core::{Cell, Game, Status};
use gridfall_sdl::{
    Align, ArtFile, BoardInput, BoardView, Canvas, Cue, InputEvent, Notice, Paint, Panel, Picture,
    Rect, Rgba, Shown, Sounds, TextStyle, Theme, ThemeFiles, TileShape, Tiles, Vec2, ViewOptions,
    Waker, Window, WindowError, WindowOptions, ease, vec2,
};

use super::rules::{game, setup};

const GREEN_SQUARE: &[u8] = b"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'>\
    <rect width='8' height='8' fill='#00ff00'/></svg>";

#[test]
fn a_canvas_draws_shapes_sprites_and_text() {
    let square = ArtFile {
        path: "square.svg",
        bytes: GREEN_SQUARE,
    };
    let files = ThemeFiles {
        manifests: Vec::new(),
        sprites: BTreeMap::from([("square", square)]),
        font: None,
    };
    let theme = Theme::load(&files, Some(&Theme::default())).unwrap();
    let mut canvas = Canvas::new(160, 80, &theme);
    let at = |column: f32| Rect::new(40.0 * column, 0.0, 40.0, 40.0);
    canvas.clear(Rgba::BLACK);
    canvas.clipped(at(0.0), |it| it.fill(it.bounds(), Rgba::rgb(255, 0, 0)));
    canvas.sprite("square", at(1.0));
    canvas.panel(at(2.0), &Panel::new(Rgba::rgb(0, 0, 255), 4.0));
    let white = Picture::from_rgba(1, 1, vec![255; 4]).unwrap();
    canvas.picture(&white, at(3.0), Paint::PLAIN.alpha(ease::out(1.0)));
    let style = TextStyle::new(24.0, Rgba::WHITE).bold().align(Align::Start);
    let below = Rect::around(vec2(80.0, 60.0), vec2(160.0, 40.0));
    assert!(canvas.text("Frozen", below, &style).w > 0.0);

    let rgba = canvas.to_rgba();
    let middles = [20, 60, 100, 140].map(|x| &rgba[(20 * 160 + x) * 4..][..3]);
    assert_eq!(middles, [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3]]);
    assert!(rgba[40 * 160 * 4..].chunks(4).any(|pixel| pixel[0] > 128));
}

#[test]
fn a_board_view_turns_clicks_into_moves_and_plays_them_back() {
    let mut game = game(&setup(), 2).unwrap();
    let mut canvas = Canvas::new(120, 150, &Theme::default());
    let mut view = BoardView::new(&game);
    view.options = ViewOptions {
        speed: 4.0,
        reduced_motion: true,
        numbers: false,
        coordinates: false,
        stepping: false,
        bonus_label: "Bonus".to_owned(),
    };
    view.set_tiles(Tiles {
        picture: None,
        shape: TileShape::Rounded,
        sound: None,
    });
    view.lay_out(canvas.bounds());
    let mut notices = Vec::new();
    for _ in 0..3 {
        let point: Vec2 = view.cell_rect(Cell::new(0, 4)).center();
        let click = [BoardInput::PointerDown(point), BoardInput::PointerUp(point)];
        let made = click.map(|input| view.input(input)).into_iter().flatten();
        let events = game.play(&made.last().unwrap()).unwrap();
        view.play(&events, &game);
        for _ in 0..200 {
            view.update(Duration::from_millis(50));
        }
        notices.extend(view.take_notices());
    }
    let Shown {
        score,
        goals,
        moves_used,
        moves_left,
    } = view.shown();
    assert_eq!((score, moves_used, moves_left), (120, 3, Some(3)));
    assert!(goals[0].met && notices.contains(&Notice::Ended(Status::Won)));

    canvas.clear(Rgba::BLACK);
    let empty = canvas.to_rgba();
    view.draw(&mut canvas);
    view.draw_over(&mut canvas);
    assert_ne!(canvas.to_rgba(), empty);
}

/// Only compiled, since it needs a display and a player.
#[allow(dead_code)]
fn play_in_a_window(mut game: Game) -> Result<(), WindowError> {
    let mut window = Window::open(&WindowOptions {
        title: "Sweep".to_owned(),
        size: (640, 480),
        min_size: (320, 240),
        fullscreen: false,
        waker: Waker::default(),
    })?;
    if let Ok(mut audio) = window.open_audio() {
        audio.set_sounds(&Sounds::default());
        audio.set_volumes(1.0, 0.5);
        audio.play(&Cue::new("start").raised(2.0).at_volume(0.5));
    }
    let mut view = BoardView::new(&game);
    loop {
        let event = window.wait(window.frame_interval());
        if matches!(event, Some(InputEvent::Quit)) {
            return Ok(());
        }
        let input = event.as_ref().and_then(BoardInput::from_event);
        if let Some(made) = input.and_then(|input| view.input(input))
            && let Ok(events) = game.play(&made)
        {
            view.play(&events, &game);
        }
        view.update(window.frame_interval());
        view.lay_out(window.canvas().bounds().fit(view.aspect()));
        view.draw(window.canvas());
        window.present()?;
    }
}
