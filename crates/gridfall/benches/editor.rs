//! The editor in a 1280x720 window under Xvfb, on each shipped match-3 level: the time from a stroke
//! to its frame and to a win rate within 10 points, and the frames meanwhile.
//!
//! Name a part of the levels' names to run only those: `./dev bench editor --only=classic/3`.

#[allow(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../tests/program/desktop.rs"]
mod desktop;

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use desktop::{Desktop, eventually};
use gridfall_content::Data;

/// Keys that take a gem of each of three colours. Each is painted on the middle of the board.
const GEMS: [char; 3] = ['1', '2', '3'];
const MIDDLE: (u32, u32) = (600, 368);

/// A line of `--frame-log`. Times are in milliseconds.
struct Frame {
    /// The time that it took, and the time from the last press of a mouse button to its end.
    whole: f64,
    since_press: f64,
    presses: usize,
    /// The draft's version, and what is known of its difficulty.
    version: u64,
    state: String,
}

fn frames(folder: &Path) -> Vec<Frame> {
    let log = std::fs::read_to_string(folder.join("frames.log")).unwrap();
    let frame = |line: &str| {
        let [_, whole, presses, since_press, version, state] =
            *line.split_whitespace().collect::<Vec<_>>()
        else {
            return None;
        };
        Some(Frame {
            whole: whole.parse::<f64>().ok()? / 1000.0,
            since_press: since_press.parse::<f64>().ok()? / 1000.0,
            presses: presses.parse().ok()?,
            version: version.parse().ok()?,
            state: state.into(),
        })
    };
    let whole_lines = log.split_inclusive('\n').filter(|it| it.ends_with('\n'));
    whole_lines.filter_map(frame).collect()
}

fn percentile(times: &mut [f64], percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() * percent).div_ceil(100).max(1) - 1]
}

#[derive(Default)]
struct Times {
    to_frame: Vec<f64>,
    /// Strokes that the first frame after them did not show.
    late: usize,
    /// With the level's name.
    to_rate: Vec<(f64, String)>,
    frames: Vec<f64>,
}

fn measure(level: &str, times: &mut Times) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let desktop = Desktop::start("edit", folder, &[level, "--frame-log", "frames.log"]);
    desktop.xdotool(&format!("mousemove {} {}", MIDDLE.0, MIDDLE.1));
    sleep(Duration::from_secs(1));
    for (index, key) in GEMS.into_iter().enumerate() {
        let before = frames(folder).last().unwrap().version;
        desktop.xdotool(&format!("key {key}\nsleep 0.1\nmousedown 1\nmouseup 1"));
        // The pointer goes on moving, as a designer's does, so that frames are drawn meanwhile.
        let wander =
            "mousemove_relative 1 0\nsleep 0.008\nmousemove_relative -- -1 0\nsleep 0.008\n";
        desktop.xdotool(&wander.repeat(40));
        let is_known = |frame: &Frame| frame.state != "waiting";
        let after = eventually(|| {
            let mut after = frames(folder);
            after.retain(|frame| frame.presses > index);
            after.last().is_some_and(is_known).then_some(after)
        });
        // The gem may have been there already.
        let Some(shown) = after.iter().position(|frame| frame.version != before) else {
            continue;
        };
        times.to_frame.push(after[shown].since_press);
        times.late += usize::from(shown > 0);
        times.frames.extend(after.iter().map(|frame| frame.whole));
        // It may have made a match, and then there is no rate to wait for.
        if let Some(rated) = after[shown..].iter().find(|frame| frame.state == "rated") {
            times.to_rate.push((rated.since_press, level.to_owned()));
        }
    }
    desktop.quit();
}

fn main() {
    let only = std::env::args().find_map(|it| it.strip_prefix("--only=").map(str::to_owned));
    let levels = Data::stock()
        .packs()
        .into_iter()
        .flat_map(|pack| pack.levels);
    let mut names: Vec<_> = levels
        .filter(|it| it.mode == "swap")
        .map(|it| it.id.to_string())
        .collect();
    names.retain(|name| name.starts_with("classic/") || name.starts_with("voyage/"));
    names.retain(|name| only.as_ref().is_none_or(|only| name.contains(only)));
    assert!(!names.is_empty(), "no match-3 level has that name");
    let mut times = Times::default();
    names.iter().for_each(|name| measure(name, &mut times));

    println!(
        "stroke to frame, {} strokes on {} levels: median {:.0} ms, worst {:.0}; {} not in the next frame (target: 0)",
        times.to_frame.len(),
        names.len(),
        percentile(&mut times.to_frame, 50),
        percentile(&mut times.to_frame, 100),
        times.late,
    );
    times.to_rate.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (worst, slowest) = times.to_rate.last().expect("a stroke was rated");
    println!(
        "stroke to a rate within 10 points, {} strokes: median {:.0} ms, worst {worst:.0} on {slowest}; {} over (target: at most 500)",
        times.to_rate.len(),
        times.to_rate[times.to_rate.len() / 2].0,
        times.to_rate.iter().filter(|it| it.0 > 500.0).count(),
    );
    println!(
        "{} frames meanwhile: median {:.1} ms, 99th percentile {:.1} (target: under 16)",
        times.frames.len(),
        percentile(&mut times.frames, 50),
        percentile(&mut times.frames, 99),
    );
}
