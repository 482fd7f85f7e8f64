//! Bitmaps kept from frame to frame, within a budget.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::bitmap::Bitmap;

/// The digest of everything that a bitmap's pixels depend on.
pub(crate) fn key(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

#[derive(Default)]
pub(super) struct BitmapCache {
    entries: FxHashMap<u64, CachedBitmap>,
    bytes: usize,
    frame: u64,
}

struct CachedBitmap {
    bitmap: Arc<Bitmap>,
    last_used: u64,
}

impl BitmapCache {
    pub(super) fn get(&mut self, key: u64) -> Option<Arc<Bitmap>> {
        let entry = self.entries.get_mut(&key)?;
        entry.last_used = self.frame;
        Some(entry.bitmap.clone())
    }

    pub(super) fn insert(&mut self, key: u64, bitmap: Bitmap) -> Arc<Bitmap> {
        let bitmap = Arc::new(bitmap);
        self.bytes += bitmap.bytes();
        let entry = CachedBitmap {
            bitmap: bitmap.clone(),
            last_used: self.frame,
        };
        if let Some(old) = self.entries.insert(key, entry) {
            self.bytes -= old.bitmap.bytes();
        }
        bitmap
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Ends a frame. Over `budget`, drops what has gone unused longest, but nothing in that frame.
    pub(super) fn end_frame(&mut self, budget: usize) {
        if self.bytes > budget {
            let unused = self
                .entries
                .iter()
                .filter(|(_, entry)| entry.last_used < self.frame);
            let mut oldest: Vec<_> = unused.map(|(&key, entry)| (entry.last_used, key)).collect();
            oldest.sort_unstable();
            // Going well under the budget spares the next frames this sort.
            for (_, key) in oldest {
                if self.bytes <= budget / 8 * 7 {
                    break;
                }
                self.bytes -= self
                    .entries
                    .remove(&key)
                    .map_or(0, |entry| entry.bitmap.bytes());
            }
        }
        self.frame += 1;
    }
}
