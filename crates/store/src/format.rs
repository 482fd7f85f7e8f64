//! What the stored files share: a version, a size limit, and a way to set a bad one aside.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::StoreNotice;

/// The version of every file that this release writes, and the newest that it reads.
pub(crate) const FORMAT: u64 = 1;
/// Bytes in a stored file, which is as much as a mod can hold in memory.
pub(crate) const MAX_BYTES: u64 = 256 << 20;
/// A file up to this size is laid out for people to read.
const PRETTY_BYTES: usize = 256 << 10;

/// Why bytes are not the file that they should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it has format {0}, and this version of Gridfall reads format {FORMAT}")]
    Newer(u64),
    #[error("{0}")]
    Damaged(String),
}

impl Unreadable {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub(crate) fn check_format(format: u64) -> Result<(), Self> {
        match format {
            FORMAT => Ok(()),
            0 => Err(Self::damaged("there is no format 0")),
            newer => Err(Self::Newer(newer)),
        }
    }
}

/// A kind of stored file.
pub trait Stored: Sized {
    fn decode(bytes: &[u8]) -> Result<Self, Unreadable>;
}

/// Reads a JSON object with a `format`. Unknown keys are passed over, so that a later release
/// can add some without a new format.
pub(crate) fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // The version comes first: a newer file need not have our shape.
    let header: Header = serde_json::from_slice(bytes).map_err(Unreadable::damaged)?;
    Unreadable::check_format(header.format)?;
    serde_json::from_slice(bytes).map_err(Unreadable::damaged)
}

/// The bytes of a JSON file. What `read` would refuse is an error, and so never written.
pub fn to_json<T: Serialize + Stored>(value: &T) -> io::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(value)?;
    if bytes.len() <= PRETTY_BYTES {
        bytes = serde_json::to_vec_pretty(value)?;
    }
    bytes.push(b'\n');
    let read_back = check_size(bytes.len() as u64).and_then(|()| T::decode(&bytes));
    read_back.map_err(io::Error::other)?;
    Ok(bytes)
}

fn check_size(bytes: u64) -> Result<(), Unreadable> {
    if bytes > MAX_BYTES {
        let limit = MAX_BYTES >> 20;
        return Err(Unreadable::damaged(format!(
            "it is larger than {limit} MiB"
        )));
    }
    Ok(())
}

/// Reads and decodes a file.
pub(crate) fn read<T: Stored>(path: &Path) -> io::Result<Result<T, Unreadable>> {
    let file = fs::metadata(path)?;
    // Opening a pipe would wait for ever.
    if !file.is_file() {
        return Ok(Err(Unreadable::damaged("it is not a plain file")));
    }
    if let Err(too_large) = check_size(file.len()) {
        return Ok(Err(too_large));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(T::decode(&bytes))
}

/// Reads one of the player's files, if there is one. A damaged or newer one is moved aside.
/// After `Ok`, whatever is at `path` has been read, and so may be replaced.
pub(crate) fn load<T: Stored>(path: &Path, tell: &dyn Fn(StoreNotice)) -> io::Result<Option<T>> {
    let unreadable = match read(path) {
        Ok(Ok(value)) => return Ok(Some(value)),
        Ok(Err(unreadable)) => unreadable,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(error),
    };
    tell(match unreadable {
        Unreadable::Newer(_) => StoreNotice::Newer {
            kept: set_aside(path, "newer")?,
        },
        Unreadable::Damaged(_) => StoreNotice::Damaged {
            kept: set_aside(path, "damaged")?,
        },
    });
    Ok(None)
}

/// Renames `progress.json` to `progress.json.damaged`, or `.damaged-2` if that is taken.
fn set_aside(path: &Path, label: &str) -> io::Result<PathBuf> {
    let mut kept = path.with_added_extension(label);
    for number in 2.. {
        if kept.symlink_metadata().is_err() {
            break;
        }
        kept = path.with_added_extension(format!("{label}-{number}"));
    }
    fs::rename(path, &kept)?;
    Ok(kept)
}

/// Keeps other copies of the game from a file or folder, until it is dropped. The system lets
/// go of it when a copy is killed.
#[derive(Debug)]
pub(crate) struct Lock(File);

impl Lock {
    /// Takes the lock that is the file `path`, waiting up to a second for another copy.
    pub(crate) fn take(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let file = File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(path)?;
        for _ in 0..200 {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
                // Where the file system has no locks, saving without one beats not saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Self(file)),
            }
        }
        Err(io::Error::new(
            io::ErrorKind::WouldBlock,
            "another copy of the game is holding it",
        ))
    }

    /// Takes the lock that guards the files in `path`'s folder.
    pub(crate) fn beside(path: &Path) -> io::Result<Self> {
        Self::take(&path.with_file_name(".lock"))
    }

    /// Whether a running copy has the lock that is the file `path`.
    pub(crate) fn is_held(path: &Path) -> bool {
        File::open(path)
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child process shares the descriptor.
        let _ = self.0.unlock();
    }
}
