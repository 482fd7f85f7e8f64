//! Draws pictures at the sizes asked for, on other threads.
//!
//! An SVG can take seconds to draw, so a frame waits only so long. Until the exact size is ready,
//! the last size drawn stands in for it, which also keeps resizing the window smooth.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::cache::{BitmapCache, key};
use crate::art::{ArtError, Picture};
use crate::bitmap::Bitmap;
use crate::window::Waker;

/// How long one frame may wait for pictures that have no stand-in. Without a window there is no
/// later frame, so it waits for as long as they take.
const WAIT_IN_WINDOW: Duration = Duration::from_millis(150);
/// How many pictures are drawn at once: ahead of their use, and in all. The rest wait for a later
/// frame, so saving a slow sprite again and again cannot pile up threads.
const MOST_AHEAD: usize = 16;
const MOST_AT_ONCE: usize = 32;
/// Faults kept for a caller that never takes them.
const MOST_FAULTS: usize = 16;
/// In a window, a picture with more pixels than this is first drawn at a quarter of its size.
const DRAFT_ABOVE: usize = 400_000;

type Size = (usize, usize);

pub(super) struct PictureJobs {
    /// Present when there is a window to wake, and so a later frame to improve on this one.
    waker: Option<Waker>,
    /// At most one for each picture, by its digest.
    jobs: FxHashMap<u64, PictureJob>,
    stand_ins: FxHashMap<u64, Weak<Bitmap>>,
    waited: Duration,
    faults: Vec<ArtError>,
}

struct PictureJob {
    size: Size,
    result: Receiver<Result<Bitmap, ArtError>>,
    /// A frame has given up on it, so later ones do not wait again.
    overdue: bool,
}

impl PictureJobs {
    pub(super) fn new(waker: Option<Waker>) -> Self {
        Self {
            waker,
            jobs: FxHashMap::default(),
            stand_ins: FxHashMap::default(),
            waited: Duration::ZERO,
            faults: Vec::new(),
        }
    }

    /// `picture` at `size` if that can be had in time, else at another size, else nothing.
    pub(super) fn bitmap(
        &mut self,
        cache: &mut BitmapCache,
        picture: &Picture,
        size: Size,
    ) -> Option<Arc<Bitmap>> {
        let digest = picture.digest;
        let exact = key((digest, size));
        if let Some(bitmap) = cache.get(exact) {
            return Some(bitmap);
        }
        if self.waker.is_none() {
            self.collect(cache, digest, true);
            self.start(cache, picture, size);
            self.collect(cache, digest, true);
            return cache.get(exact);
        }
        self.collect_finished(cache);
        if self.jobs.len() >= MOST_AT_ONCE && !self.jobs.contains_key(&digest) {
            return cache.get(exact).or_else(|| self.stand_in(digest));
        }
        if self.stand_in(digest).is_none() {
            let large = size.0 * size.1 > DRAFT_ABOVE;
            self.start(
                cache,
                picture,
                if large {
                    (size.0.div_ceil(4), size.1.div_ceil(4))
                } else {
                    size
                },
            );
            self.collect(cache, digest, true);
        }
        self.start(cache, picture, size);
        cache.get(exact).or_else(|| self.stand_in(digest))
    }

    /// Starts drawing `picture` ahead of its use, if there is room.
    pub(super) fn prepare(&mut self, cache: &mut BitmapCache, picture: &Picture, size: Size) {
        if self.jobs.len() < MOST_AHEAD {
            self.start(cache, picture, size);
        }
    }

    /// Starts drawing `picture`, unless it is ready or being drawn.
    fn start(&mut self, cache: &mut BitmapCache, picture: &Picture, size: Size) {
        if !self.jobs.contains_key(&picture.digest)
            && cache.get(key((picture.digest, size))).is_none()
        {
            self.spawn(picture, size, move |picture| {
                picture.rasterize(size.0, size.1)
            });
        }
    }

    fn spawn(
        &mut self,
        picture: &Picture,
        size: Size,
        draw: impl FnOnce(&Picture) -> Result<Bitmap, ArtError> + Send + 'static,
    ) {
        let (sender, result) = mpsc::channel();
        self.jobs.insert(
            picture.digest,
            PictureJob {
                size,
                result,
                overdue: false,
            },
        );
        let (copy, waker, report) = (picture.clone(), self.waker.clone(), sender.clone());
        let job = move || {
            let crashed =
                |_| Err(copy.error("the renderer crashed on this picture", "export it again"));
            let _ =
                sender.send(catch_unwind(AssertUnwindSafe(|| draw(&copy))).unwrap_or_else(crashed));
            waker.inspect(Waker::wake);
        };
        if let Err(error) = std::thread::Builder::new().name("sprite".into()).spawn(job) {
            let message = format!("no thread could be started to draw this picture: {error}");
            let _ = report.send(Err(
                picture.error(message, "close some programs and try again")
            ));
        }
    }

    pub(super) fn take_faults(&mut self) -> Vec<ArtError> {
        std::mem::take(&mut self.faults)
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    pub(super) fn start_frame(&mut self, cache: &mut BitmapCache) {
        self.waited = Duration::ZERO;
        self.collect_finished(cache);
        self.stand_ins.retain(|_, bitmap| bitmap.strong_count() > 0);
    }

    fn collect_finished(&mut self, cache: &mut BitmapCache) {
        for digest in self.jobs.keys().copied().collect::<Vec<_>>() {
            self.collect(cache, digest, false);
        }
    }

    fn stand_in(&self, digest: u64) -> Option<Arc<Bitmap>> {
        self.stand_ins.get(&digest)?.upgrade()
    }

    /// Moves a picture's finished job into the cache.
    fn collect(&mut self, cache: &mut BitmapCache, digest: u64, wait: bool) {
        let Some(job) = self.jobs.get_mut(&digest) else {
            return;
        };
        let longest_wait = match self.waker {
            _ if !wait || job.overdue => Duration::ZERO,
            Some(_) => WAIT_IN_WINDOW.saturating_sub(self.waited),
            None => Duration::MAX,
        };
        let start = Instant::now();
        let outcome = job.result.recv_timeout(longest_wait);
        self.waited += start.elapsed();
        let bitmap = match outcome {
            Ok(Ok(bitmap)) => bitmap,
            Ok(Err(fault)) => {
                if self.faults.len() < MOST_FAULTS && !self.faults.contains(&fault) {
                    self.faults.push(fault);
                }
                missing(job.size)
            }
            Err(RecvTimeoutError::Disconnected) => missing(job.size),
            Err(RecvTimeoutError::Timeout) => {
                job.overdue |= wait;
                return;
            }
        };
        let bitmap = cache.insert(key((digest, job.size)), bitmap);
        self.stand_ins.insert(digest, Arc::downgrade(&bitmap));
        self.jobs.remove(&digest);
    }
}

/// The chequered square that marks a sprite which is absent or could not be drawn.
pub(super) fn missing((width, height): Size) -> Bitmap {
    Bitmap::from_fn(width + 2, height + 2, |x, y| {
        let (column, row) = (x * 10 / (width + 2), y * 10 / (height + 2));
        match (column, row) {
            (1..=8, 1..=8) if (column.div_ceil(2) + row.div_ceil(2)) % 2 == 0 => 0xffff_00ff,
            (1..=8, 1..=8) => 0xff20_0020,
            _ => 0,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dot(shade: u8) -> Picture {
        Picture::from_rgba(1, 1, vec![shade; 4]).unwrap()
    }

    #[test]
    fn a_drawing_that_panics_is_reported_and_shows_as_the_chequer() {
        let (mut jobs, mut cache) = (PictureJobs::new(None), BitmapCache::default());
        jobs.spawn(&dot(1), (20, 20), |_| panic!("on purpose"));
        let bitmap = jobs.bitmap(&mut cache, &dot(1), (20, 20)).unwrap();
        assert_eq!(bitmap.pixels, missing((20, 20)).pixels);
        assert_eq!(
            jobs.take_faults()[0].message,
            "the renderer crashed on this picture"
        );
        assert!(!jobs.is_busy());
    }

    #[test]
    fn slow_drawings_do_not_pile_up() {
        let (mut jobs, mut cache) = (
            PictureJobs::new(Some(Waker::default())),
            BitmapCache::default(),
        );
        let done = Arc::new(std::sync::Barrier::new(MOST_AT_ONCE + 1));
        for shade in 0..MOST_AT_ONCE as u8 {
            let done = done.clone();
            jobs.spawn(&dot(shade), (1, 1), move |picture| {
                done.wait();
                picture.rasterize(1, 1)
            });
        }
        jobs.prepare(&mut cache, &dot(200), (1, 1));
        assert!(jobs.bitmap(&mut cache, &dot(201), (1, 1)).is_none());
        assert_eq!(jobs.jobs.len(), MOST_AT_ONCE);
        done.wait();
        let is_drawn = |_| {
            std::thread::sleep(Duration::from_millis(5));
            jobs.bitmap(&mut cache, &dot(201), (1, 1)).is_some()
        };
        assert!((0..12_000).any(is_drawn));
    }
}
