//! What the store has to tell the player.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Called, on any thread, when background work has something for the frame loop.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Something about their files that the player should be told.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreNotice {
    #[error("a saved file was damaged, and has been kept as {}", kept.display())]
    Damaged { kept: PathBuf },
    #[error("a saved file is from a newer Gridfall, and has been kept as {}", kept.display())]
    Newer { kept: PathBuf },
    /// Told once, until a save succeeds again.
    #[error("cannot save to {}: {cause}", path.display())]
    CannotSave { path: PathBuf, cause: String },
    #[error("saved the replay as {}", path.display())]
    ReplaySaved { path: PathBuf },
}

impl StoreNotice {
    pub(crate) fn cannot_save(path: &Path, cause: &io::Error) -> Self {
        Self::CannotSave {
            path: path.into(),
            cause: cause.to_string(),
        }
    }

    /// A file that cannot be read is never replaced, so to the player it cannot be saved to.
    pub(crate) fn cannot_read(path: &Path, cause: &io::Error) -> Self {
        Self::CannotSave {
            path: path.into(),
            cause: format!("it cannot be read: {cause}"),
        }
    }
}
