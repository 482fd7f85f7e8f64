//! Draws pictures at the sizes asked for, on other threads.
//!
//! An SVG can take any time to draw, so a frame waits only so long. Until the exact size is ready,
//! the last size drawn stands in for it, which also keeps resizing the window smooth.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::cache::{BitmapCache, key};
use crate::art::Picture;
use crate::bitmap::Bitmap;
use crate::window::Waker;

/// How long one frame may wait for pictures that have no stand-in, in a window and without one.
const WAIT_IN_WINDOW: Duration = Duration::from_millis(150);
const WAIT_WITHOUT_WINDOW: Duration = Duration::from_secs(30);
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
}

struct PictureJob {
    size: Size,
    result: Receiver<Bitmap>,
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
            self.prepare(cache, picture, size);
            self.collect(cache, digest, true);
            return cache.get(exact);
        }
        self.collect(cache, digest, false);
        if self.stand_in(digest).is_none() {
            let large = size.0 * size.1 > DRAFT_ABOVE;
            self.prepare(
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
        self.prepare(cache, picture, size);
        cache.get(exact).or_else(|| self.stand_in(digest))
    }

    /// Starts drawing `picture`, unless it is ready or being drawn.
    pub(super) fn prepare(&mut self, cache: &mut BitmapCache, picture: &Picture, size: Size) {
        if self.jobs.contains_key(&picture.digest)
            || cache.get(key((picture.digest, size))).is_some()
        {
            return;
        }
        let (sender, result) = mpsc::channel();
        self.jobs.insert(
            picture.digest,
            PictureJob {
                size,
                result,
                overdue: false,
            },
        );
        let (picture, waker) = (picture.clone(), self.waker.clone());
        // A thread that cannot start drops the sender, which reads as a failed drawing.
        let _ = std::thread::Builder::new()
            .name("sprite".into())
            .spawn(move || {
                let _ = sender.send(picture.rasterize(size.0, size.1));
                waker.inspect(Waker::wake);
            });
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    pub(super) fn start_frame(&mut self, cache: &mut BitmapCache) {
        self.waited = Duration::ZERO;
        for digest in self.jobs.keys().copied().collect::<Vec<_>>() {
            self.collect(cache, digest, false);
        }
        self.stand_ins.retain(|_, bitmap| bitmap.strong_count() > 0);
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
            None => WAIT_WITHOUT_WINDOW,
        };
        let start = Instant::now();
        let outcome = job.result.recv_timeout(longest_wait);
        self.waited += start.elapsed();
        let bitmap = match outcome {
            Ok(bitmap) => bitmap,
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
