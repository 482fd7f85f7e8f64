//! Writes that leave the old file or the new one, never half of either.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// The writes in progress, which a program that is told to end waits for.
static WRITES: Mutex<Writes> = Mutex::new(Writes {
    running: 0,
    stopped: false,
});
static WRITE_ENDED: Condvar = Condvar::new();

struct Writes {
    running: usize,
    stopped: bool,
}

fn writes() -> MutexGuard<'static, Writes> {
    WRITES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`, which writes files that belong together. [`stop_writing`] waits for all of them.
#[doc(hidden)]
pub fn write_together<T>(work: impl FnOnce() -> T) -> T {
    struct Running;
    impl Drop for Running {
        fn drop(&mut self) {
            writes().running -= 1;
            WRITE_ENDED.notify_all();
        }
    }
    // While one write runs, another may be a part of it, and so must be let in.
    let admitted = WRITE_ENDED.wait_while(writes(), |it| it.stopped && it.running == 0);
    admitted.unwrap_or_else(PoisonError::into_inner).running += 1;
    let _running = Running;
    work()
}

/// Waits for the writes in progress. Any later one blocks for ever, so the process must end next.
#[doc(hidden)]
pub fn stop_writing() {
    let mut writes = writes();
    writes.stopped = true;
    drop(WRITE_ENDED.wait_while(writes, |writes| writes.running > 0));
}

/// Fails if there is a file at `path` that its owner has protected, or that is not ours to change.
///
/// A rename asks only for the folder's permission, and would replace such a file all the same.
#[doc(hidden)]
pub fn check_writable(path: &Path) -> io::Result<()> {
    let Some(file) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else {
        return Ok(());
    };
    let denied = io::ErrorKind::PermissionDenied;
    // This also holds for an administrator, whom the system would let through.
    if file.permissions().readonly() {
        return Err(io::Error::new(denied, "it is read-only"));
    }
    match fs::File::options().write(true).open(path) {
        Err(error) if error.kind() == denied => Err(error),
        _ => Ok(()),
    }
}

/// Replaces the file at `path`, or creates it and its folders.
///
/// An existing file keeps its permissions, and a link keeps pointing at it. A read-only file
/// is left alone, with [`io::ErrorKind::PermissionDenied`].
pub fn write_atomic(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        // A rename would replace a device or pipe, such as /dev/stdout, instead of filling it.
        return fs::write(path, bytes);
    }
    check_writable(&path)?;
    write_together(|| {
        let staged = stage(&path, bytes)?;
        if let Some(existing) = existing {
            staged.as_file().set_permissions(existing.permissions())?;
        }
        staged.persist(&path)?;
        Ok(())
    })
}

/// Creates the file at `path` and its folders, or fails with
/// [`io::ErrorKind::AlreadyExists`].
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_together(|| {
        stage(path, bytes)?.persist_noclobber(path)?;
        Ok(())
    })
}

/// Puts `bytes` on the disk beside `path`, under a name that the watcher ignores.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made like any other file: a temporary one would be private to its owner.
    let create = |path: &Path| fs::File::create_new(path);
    let mut staged = tempfile::Builder::new()
        .prefix(".gridfall-")
        .make_in(folder, create)?;
    staged.write_all(bytes)?;
    staged.as_file().sync_all()?;
    Ok(staged)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_write_atomic_replaces_a_file_and_neither_leaves_litter() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("new folder/file");
        write_new(&path, b"first").unwrap();
        assert_eq!(
            write_new(&path, b"x").unwrap_err().kind(),
            io::ErrorKind::AlreadyExists
        );
        assert_eq!(fs::read(&path).unwrap(), b"first");
        write_atomic(&path, b"second").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"second");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_and_its_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let dir = tempfile::tempdir().unwrap();
        let (file, link) = (dir.path().join("file"), dir.path().join("link"));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write_atomic(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(
            fs::metadata(&file).unwrap().permissions().mode() & 0o777,
            0o640
        );
    }
}
