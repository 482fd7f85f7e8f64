//! Frames for the README's animation. `tools/capture` runs this and packs them.

use std::path::PathBuf;
use std::time::Duration;

use gridfall_content::WatchMode;
use gridfall_core::{Event, Move};
use gridfall_sdl::{Canvas, InputEvent, Key, MouseButton, Panel, Rect, Rgba, TextStyle};
use image::{RgbaImage, imageops};

use super::{Hand, Rig};

const FRAME: Duration = Duration::from_millis(70);
const SIZE: (u32, u32) = (800, 450);
const EDITOR_HEIGHT: u32 = 84;
const SCRIPT: &str = "scripts/mine.rhai";
const LEVEL: &str = r#"
name = "First Light"
rules = ["classic", "mine"]
seed = 3
moves = 20
stars = [800, 2500, 5000]
goals = [
    { kind = "collect", color = "red", count = 60 },
    { kind = "collect", color = "blue", count = 45 },
]
"#;

struct Film {
    rig: Rig,
    editor: Canvas,
    typed: String,
    is_saved: bool,
    folder: PathBuf,
    frames: usize,
}

impl Film {
    fn new() -> Self {
        let (width, height) = SIZE;
        let mut rig = Rig::playing(Hand::Mouse, LEVEL, &[(SCRIPT, "")]);
        std::fs::remove_dir_all(rig.path("assets")).unwrap();
        rig.key(Key::F(5));
        rig.resize(width, height);
        rig.wait(4);
        rig.app.reloader.watch(WatchMode::Native, &rig.app.shared);
        let folder = PathBuf::from(std::env::var_os("GRIDFALL_FRAMES").unwrap());
        let editor = Canvas::new(width, EDITOR_HEIGHT, rig.canvas.theme());
        Self {
            rig,
            editor,
            typed: String::new(),
            is_saved: true,
            folder,
            frames: 0,
        }
    }

    fn shoot(&mut self, frames: usize) {
        for _ in 0..frames {
            self.rig.pass(FRAME);
            self.draw_editor();
            let [game, editor] = [&mut self.rig.canvas, &mut self.editor].map(|canvas| {
                let size = canvas.bounds();
                RgbaImage::from_raw(size.w as u32, size.h as u32, canvas.to_rgba()).unwrap()
            });
            let mut frame = RgbaImage::new(game.width(), game.height() + editor.height());
            imageops::replace(&mut frame, &game, 0, 0);
            imageops::replace(&mut frame, &editor, 0, game.height().into());
            frame
                .save(self.folder.join(format!("{:04}.bmp", self.frames)))
                .unwrap();
            self.frames += 1;
        }
    }

    fn draw_editor(&mut self) {
        let (canvas, grey) = (&mut self.editor, Rgba::rgb(150, 154, 170));
        canvas.clear(Rgba::rgb(22, 23, 30));
        let (state, color) = if self.is_saved {
            ("saved", grey)
        } else {
            ("modified", Rgba::rgb(255, 200, 70))
        };
        canvas.panel(
            Rect::new(10.0, 8.0, 270.0, 26.0),
            &Panel::new(Rgba::rgb(44, 46, 60), 6.0),
        );
        canvas.text(
            &format!("{SCRIPT}  {state}"),
            Rect::new(20.0, 8.0, 260.0, 26.0),
            &TextStyle::new(15.0, color).mono(),
        );
        let line = Rect::new(20.0, 40.0, 760.0, 36.0);
        canvas.text(
            &format!("{}▏", self.typed),
            line,
            &TextStyle::new(22.0, Rgba::rgb(140, 225, 255)).mono(),
        );
    }

    /// Makes the move that has the most to show, and films it to its end.
    fn play(&mut self) {
        let game = self.rig.play().session.game();
        let interest = |made: &Move| {
            let events = game.fork().play(made).unwrap();
            let waves = events
                .iter()
                .filter(|event| matches!(event, Event::Wave { .. }))
                .count();
            let blasts = events
                .iter()
                .filter(|event| matches!(event, Event::Blasted { .. }))
                .count();
            (waves <= 3, blasts, waves)
        };
        let made = game
            .state()
            .legal_moves()
            .iter()
            .max_by_key(interest)
            .unwrap();
        for cell in [made.first(), made.last()] {
            let at = self.rig.play().cell_center(cell);
            self.rig
                .send(InputEvent::PointerDown(at, MouseButton::Left));
            self.rig.send(InputEvent::PointerUp(at, MouseButton::Left));
            self.rig.send(InputEvent::PointerLeft);
            self.shoot(3);
        }
        while self.rig.play().is_unsettled() {
            self.shoot(1);
        }
    }

    fn edit(&mut self, script: &str) {
        self.is_saved = false;
        for letters in script.as_bytes().chunks(2) {
            self.typed += str::from_utf8(letters).unwrap();
            self.shoot(1);
        }
        self.shoot(5);
        std::fs::write(self.rig.path(SCRIPT), script).unwrap();
        self.is_saved = true;
        self.rig.until(|rig| rig.shows(SCRIPT));
        self.shoot(10);
    }
}

#[test]
#[ignore = "writes frames to GRIDFALL_FRAMES"]
fn capture_a_live_edit() {
    let mut film = Film::new();
    film.shoot(4);
    film.play();
    film.edit(r#"fn special_for(m) { "bomb" }  // every match makes a bomb"#);
    film.play();
    film.play();
    film.shoot(10);
}
