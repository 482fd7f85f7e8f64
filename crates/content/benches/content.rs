//! Opening and reloading large packs, decoding large photos, and refusing oversized files.

use std::path::Path;
use std::process::Command;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fs};

use gridfall_content::{Data, File, LevelId, Picture, WatchMode, Watcher};
use heifer::heifer_isobmff::HeifFile;
use heifer::heifer_isobmff::writer::{HeifWriter, ImageSpec};
use image::{ImageFormat, Rgb, RgbImage};

fn main() {
    // Peak memory belongs to a process, so each photo is decoded in one of its own.
    if let Some(path) = env::var_os("GRIDFALL_BENCH_PHOTO") {
        return decode_photo(path.as_ref());
    }
    let small = pack(10);
    let large = pack(1000);
    println!(
        "reload in a pack of 1,000 over one of 10: {:.2}x (target: about 1)",
        large / small
    );
    photos();
    refusals();
}

fn level(number: usize) -> String {
    let rows = "? ? ? ? ? ? ? ?\n".repeat(8);
    format!(
        "name = \"Level {number}\"\nmoves = 20\nboard = \"\"\"\n{rows}\"\"\"\n\n[[goals]]\nkind = \"score\"\ncount = {}\n",
        number + 1
    )
}

fn median_ms(runs: usize, run: impl FnMut(usize) -> Duration) -> f64 {
    let mut times: Vec<_> = (0..runs).map(run).collect();
    times.sort();
    times[runs / 2].as_secs_f64() * 1000.0
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

/// Prints the figures for a pack of `size` levels, and gives its time to reload.
fn pack(size: usize) -> f64 {
    let dir = tempfile::tempdir().unwrap();
    let path = |number: usize| dir.path().join(format!("levels/big/{number}.toml"));
    fs::create_dir_all(dir.path().join("levels/big")).unwrap();
    (0..size).for_each(|number| fs::write(path(number), level(number)).unwrap());
    let open = median_ms(15, |_| timed(|| Data::open(dir.path()).packs()));
    println!("pack of {size}: read and listed in {open:.1} ms");

    let (sender, changes) = mpsc::channel();
    let watcher = Watcher::start(Data::open(dir.path()), WatchMode::Native, move |change| {
        _ = sender.send(change)
    });
    watcher.force();
    changes.recv().unwrap().data.packs();
    let reload = median_ms(41, |edit| {
        timed(|| {
            fs::write(path(5), level(size + edit)).unwrap();
            let data = changes.recv().unwrap().data;
            (
                data.level(&LevelId::Named("big/5".into()))
                    .unwrap()
                    .game(1)
                    .unwrap(),
                data.packs(),
            )
        })
    });
    println!("pack of {size}: from a save to a dealt game and a new menu in {reload:.1} ms");
    reload
}

fn photos() {
    let dir = tempfile::tempdir().unwrap();
    // A phone's usual photo, and the largest two that phones take.
    for (width, height) in [(4032, 3024), (8160, 6120), (16320, 12240)] {
        let photo = RgbImage::from_fn(width, height, |x, y| {
            Rgb([x * 255 / width, y * 255 / height, (x ^ y) / 4 % 256].map(|value| value as u8))
        });
        for name in ["photo.jpg", "photo.png", "photo.heic"] {
            let path = dir.path().join(name);
            match ImageFormat::from_path(name) {
                Ok(format) => photo.save_with_format(&path, format).unwrap(),
                Err(_) => fs::write(&path, heic(&photo)).unwrap(),
            }
            let mut child = Command::new(env::current_exe().unwrap());
            child.env("GRIDFALL_BENCH_PHOTO", path);
            assert!(child.status().unwrap().success());
        }
    }
}

/// A grid of 512-pixel tiles, as phones write. Encoding is slow, so each is a copy of the first.
fn heic(photo: &RgbImage) -> Vec<u8> {
    const TILE: u32 = 512;
    let corner = image::imageops::crop_imm(photo, 0, 0, TILE, TILE).to_image();
    let small = heifer::encode_rgb8(TILE, TILE, &corner, &Default::default()).unwrap();
    let file = HeifFile::parse(&small).unwrap();
    let config = file.hevc_config(file.primary_id).unwrap().unwrap().clone();
    // One slice, after the four bytes of its length.
    let slices = [file.item_data(file.primary_id).unwrap()[4..].to_vec()];
    let mut tile = ImageSpec::new(TILE, TILE, config, &slices);
    tile.hidden = true;
    let (columns, rows) = (photo.width().div_ceil(TILE), photo.height().div_ceil(TILE));
    let mut writer = HeifWriter::new();
    let tiles: Vec<_> = (0..columns * rows)
        .map(|_| writer.add_image(&tile))
        .collect();
    let grid = writer.add_grid(
        rows as u16,
        columns as u16,
        photo.width(),
        photo.height(),
        &tiles,
        None,
        None,
    );
    writer.set_primary(grid);
    writer.finish()
}

fn decode_photo(path: &Path) {
    let start = Instant::now();
    let (width, height) = Picture::decode(&File::open(path)).unwrap().original_size;
    let seconds = start.elapsed().as_secs_f64();
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .split_whitespace()
            .next()?
            .parse::<u64>()
            .ok()
    });
    let peak = peak.map_or("unknown".into(), |kib| {
        format!("{} MB", kib * 1024 / 1_000_000)
    });
    let name = path.file_name().unwrap().display();
    println!(
        "{name}, {width}x{height}: decoded in {seconds:.2} s, peak memory {peak} (target: under 500 MB)"
    );
}

fn refusals() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("level.toml");
    let refuse = |what: &str| {
        let time = timed(|| {
            Data::stock()
                .level(&LevelId::File(path.clone()))
                .unwrap_err()
        });
        println!("{what}: refused in {:.1} ms", time.as_secs_f64() * 1000.0);
    };
    fs::File::create(&path).unwrap().set_len(1 << 30).unwrap();
    refuse("a level of 1 GiB");
    fs::write(&path, format!("x = {}", "[".repeat(1_000_000))).unwrap();
    refuse("a level nested a million deep");
    fs::write(&path, "= =\n".repeat(250_000)).unwrap();
    refuse("a level of 250,000 faulty lines");
}
