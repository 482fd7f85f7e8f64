//! Frame times of the biggest cascades, in a real 1280x720 window under Xvfb.
//!
//! Frames are drawn back to back, each a sixtieth of a second on in the animation.

#[path = "../tests/screen/rig.rs"]
#[allow(dead_code)]
mod rig;
#[path = "../../../tests/xvfb.rs"]
mod xvfb;

use std::process::Command;
use std::time::{Duration, Instant};

use gridfall_content::Data;
use gridfall_core::{Game, Move};
use gridfall_sdl::{
    BoardView, Canvas, Notice, Panel, Rect, Rgba, TextStyle, Window, WindowOptions, vec2,
};

const FRAME: Duration = Duration::from_micros(16_667);
const ROUNDS: u64 = 3;

struct Times {
    /// Making the move, updating the view and recording the frame.
    own: Duration,
    /// That, and then rendering it and showing it.
    whole: Duration,
    processor: Duration,
}

fn main() {
    if std::env::var_os("GRIDFALL_BENCH_DISPLAY").is_none() {
        return under_xvfb();
    }
    let mut window = Window::open(&WindowOptions::default()).expect("a window opens");
    window.canvas().set_theme(&rig::JEWEL);
    for (name, level) in cascades() {
        let level = Data::stock()
            .level_from_text(name, &level)
            .expect("the level is sound");
        let game = |seed| level.game(seed).expect("the level can be dealt");
        let made = "3,4-4,4".parse().expect("this is a move");
        let times: Vec<_> = (0..ROUNDS)
            .flat_map(|seed| play(&mut window, game(seed), &made))
            .collect();
        let spread = |part: fn(&Times) -> Duration| spread(times.iter().map(part).collect());

        let name = format!(
            "{name}, {} frames, {} renderer",
            times.len(),
            window.renderer()
        );
        println!(
            "{name}: whole frame {} (target: p99 under 16 ms)",
            spread(|times| times.whole)
        );
        println!(
            "{name}: update and draw calls {} (target: p99 under 2 ms)",
            spread(|times| times.own)
        );
        println!(
            "{name}: processor time, all threads {} (no target)",
            spread(|times| times.processor)
        );
    }
}

/// The stock rules' biggest moves: each one's name, and a level with the pair to swap at 3,4 and 4,4.
fn cascades() -> Vec<(&'static str, String)> {
    let level = |side: usize, pair: [&str; 2], red: u32| {
        let mut rows = vec![vec!["?"; side]; side];
        rows[4][3..5].copy_from_slice(&pair);
        let board: Vec<_> = rows.iter().map(|row| row.join(" ")).collect();
        format!(
            "rules = ['classic', 'finale']\ncolors = 5\nmoves = 30\nboard = '''\n{}\n'''\n\
             goals = [{{ kind = 'collect', color = 'red', count = {red} }}]",
            board.join("\n")
        )
    };
    vec![
        ("8x8, prism and prism", level(8, ["prism", "prism"], 999)),
        (
            "8x8, prism and bomb, then a finale",
            level(8, ["prism", "R:bomb"], 5),
        ),
        ("16x16, prism and bomb", level(16, ["prism", "R:bomb"], 999)),
    ]
}

/// Plays the move, and times each frame.
fn play(window: &mut Window, mut game: Game, made: &Move) -> Vec<Times> {
    let mut view = BoardView::new(&game);
    view.set_goal_counters(&[vec2(150.0, 420.0)]);
    view.lay_out(Rect::new(300.0, 16.0, 964.0, 688.0));
    view.prepare(window.canvas());
    draw(window.canvas(), &view);
    while window.canvas().is_draft() {
        window.wait(FRAME);
        draw(window.canvas(), &view);
    }
    window.present().expect("the frame shows");

    let mut unplayed = Some(made);
    let mut times = Vec::new();
    while unplayed.is_some() || view.is_animating() {
        let (start, processor) = (Instant::now(), cpu_time::ProcessTime::now());
        while window.wait(Duration::ZERO).is_some() {}
        if let Some(made) = unplayed.take() {
            view.play(&game.play(made).expect("the move is legal"), &game);
        }
        view.update(FRAME);
        for notice in view.take_notices() {
            if let Notice::Wave {
                combo: combo @ 2.., ..
            } = notice
            {
                view.call_out(
                    ["Great!", "Splendid!", "Magnificent!"][combo as usize % 3],
                    combo as f32 / 6.0,
                );
            }
        }
        draw(window.canvas(), &view);
        let own = start.elapsed();
        window.present().expect("the frame shows");
        times.push(Times {
            own,
            whole: start.elapsed(),
            processor: processor.elapsed(),
        });
    }
    times
}

/// The board, on the background and beside a counting score, as in the game.
fn draw(canvas: &mut Canvas, view: &BoardView) {
    canvas.clear(Rgba::BLACK);
    canvas.backdrop("background");
    let (colors, shown) = (canvas.colors(), view.shown());
    for (top, number) in [(120.0, shown.score), (360.0, shown.goals[0].have)] {
        let card = Rect::new(30.0, top, 240.0, 200.0);
        canvas.panel(
            card,
            &Panel::new(colors.panel, 20.0)
                .edge(2.0, colors.panel_edge)
                .shadow(16.0, colors.shade),
        );
        canvas.text(
            &number.to_string(),
            card,
            &TextStyle::new(44.0, colors.text).bold().centered(),
        );
    }
    view.draw(canvas);
    view.draw_over(canvas);
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3;
    format!(
        "median {:.2} ms, p99 {:.2} ms, worst {:.2} ms",
        at(50),
        at(99),
        at(100)
    )
}

/// Runs this benchmark again, on a display of its own.
fn under_xvfb() {
    let server = xvfb::Xvfb::start();
    let status = Command::new(std::env::current_exe().expect("the benchmark has a path"))
        .env("GRIDFALL_BENCH_DISPLAY", "1")
        .envs(server.variables())
        .status();
    assert!(status.is_ok_and(|status| status.success()));
}
