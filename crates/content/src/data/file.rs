//! One file of a snapshot.

use std::any::Any;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::{Diagnostic, Source, limits};

/// What a file is for, told by its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Toml,
    Script,
    Svg,
    Raster,
    Sound,
    Font,
}

impl Role {
    pub(crate) fn of(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "toml" => Self::Toml,
            "rhai" => Self::Script,
            "svg" | "svgz" => Self::Svg,
            other if gridfall_picture::EXTENSIONS.contains(&other) => Self::Raster,
            "wav" | "ogg" | "oga" | "mp3" | "flac" | "aif" | "aiff" => Self::Sound,
            "ttf" | "otf" | "ttc" => Self::Font,
            _ => return None,
        })
    }

    fn limit(self) -> u64 {
        match self {
            Self::Toml | Self::Script => limits::TEXT_BYTES,
            Self::Svg => limits::SVG_BYTES,
            Self::Raster => limits::PICTURE_BYTES,
            Self::Sound | Self::Font => limits::MEDIA_BYTES,
        }
    }
}

/// Whether the game reads files with this name's extension.
pub fn is_data_file(name: &str) -> bool {
    Role::of(name).is_some()
}

/// Whether this is the name of a sound file.
#[doc(hidden)]
pub fn is_sound_file(name: &str) -> bool {
    Role::of(name) == Some(Role::Sound)
}

/// A file's size and time, which tell cheaply that it has probably not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    pub(crate) length: u64,
    pub(crate) modified: Option<SystemTime>,
}

impl From<&fs::Metadata> for Stamp {
    fn from(metadata: &fs::Metadata) -> Self {
        Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
        }
    }
}

/// A file as it was when its snapshot was taken. Cheap to clone.
///
/// Large pictures and sounds are the exception: they stay on the disk until they are used.
#[derive(Clone)]
pub struct File(Arc<Inner>);

struct Inner {
    name: String,
    disk: Option<(PathBuf, Stamp)>,
    content: Content,
    hash: OnceLock<u64>,
    memo: OnceLock<Box<dyn Any + Send + Sync>>,
}

enum Content {
    BuiltIn(&'static [u8]),
    Held(Arc<[u8]>),
    OnDisk { limit: u64 },
    Refused(Diagnostic),
}

/// What picture decoders read from.
pub(crate) trait Reader: io::BufRead + io::Seek {}

impl<T: io::BufRead + io::Seek> Reader for T {}

impl File {
    /// Reads the picture, sound or other file at `path`.
    ///
    /// A failure is kept, and reported when the content is asked for.
    pub fn open(path: &Path) -> Self {
        Self::read(path.display().to_string(), path, Role::Raster, true)
    }

    /// A file that is already in memory.
    pub fn from_bytes(name: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self::new(name.into(), None, Content::Held(bytes.into()))
    }

    pub(crate) fn built_in(key: &str, bytes: &'static [u8]) -> Self {
        Self::new(format!("<stock>/{key}"), None, Content::BuiltIn(bytes))
    }

    pub(crate) fn refused(name: String, fault: Diagnostic) -> Self {
        let fault = fault.in_file(&name);
        Self::new(name, None, Content::Refused(fault))
    }

    /// Reads the file now if it is small and `hold` is set, and otherwise on each use.
    pub(crate) fn read(name: String, path: &Path, role: Role, hold: bool) -> Self {
        let metadata = match fs::metadata(path) {
            Ok(metadata) if metadata.is_file() => metadata,
            // Reading a pipe or a device could block, or never end.
            Ok(_) => return Self::refused(name, Diagnostic::error("this is not an ordinary file")),
            // A save or a replay holds the nearest spelling of a name that is not UTF-8.
            Err(error) if name.contains(char::REPLACEMENT_CHARACTER) => {
                let help = "a name that is not UTF-8 cannot be stored: rename the file";
                return Self::refused(name, unreadable(&error).with_help(help));
            }
            Err(error) => return Self::refused(name, unreadable(&error)),
        };
        let stamp = Stamp::from(&metadata);
        let content = if stamp.length > role.limit() {
            Content::Refused(too_large(stamp.length, role.limit()).in_file(&name))
        } else if hold && stamp.length <= limits::TEXT_BYTES {
            match read_up_to(path, role.limit()) {
                Ok(bytes) => Content::Held(bytes),
                Err(fault) => return Self::refused(name, fault),
            }
        } else {
            Content::OnDisk {
                limit: role.limit(),
            }
        };
        Self::new(name, Some((path.to_owned(), stamp)), content)
    }

    /// Itself, unless it is larger than a file of `role` may be.
    pub(crate) fn limited_as(self, role: Role) -> Self {
        match self.held() {
            length if length > role.limit() => {
                Self::refused(self.name().into(), too_large(length, role.limit()))
            }
            _ => self,
        }
    }

    fn new(name: String, disk: Option<(PathBuf, Stamp)>, content: Content) -> Self {
        Self(Arc::new(Inner {
            name,
            disk,
            content,
            hash: OnceLock::new(),
            memo: OnceLock::new(),
        }))
    }

    /// The file's name in diagnostics: its path, or `<stock>/...` for a built-in one.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Where the file is on the disk. A built-in file is nowhere.
    pub fn path(&self) -> Option<&Path> {
        self.0.disk.as_ref().map(|(path, _)| path.as_path())
    }

    /// The content.
    pub fn bytes(&self) -> Result<Arc<[u8]>, Diagnostic> {
        let bytes = match &self.0.content {
            Content::BuiltIn(bytes) => Arc::from(*bytes),
            Content::Held(bytes) => bytes.clone(),
            Content::Refused(fault) => return Err(fault.clone()),
            Content::OnDisk { limit } => {
                let path = self.path().expect("a file left on the disk has a path");
                read_up_to(path, *limit).map_err(|fault| fault.in_file(self.name()))?
            }
        };
        self.0.hash.get_or_init(|| xxh3_64(&bytes));
        Ok(bytes)
    }

    /// The content as text, however it was saved.
    pub fn text(&self) -> Result<Source, Diagnostic> {
        Source::decode(self.name(), &self.bytes()?)
    }

    /// A hash of the content, the same on every machine.
    pub fn hash(&self) -> u64 {
        if let Some(&known) = self.0.hash.get() {
            return known;
        }
        match self.read_hash() {
            Ok(hash) => *self.0.hash.get_or_init(|| hash),
            Err(fault) => xxh3_64(fault.message.as_bytes()),
        }
    }

    /// Hashes a piece at a time, so that a large picture is not held whole.
    fn read_hash(&self) -> Result<u64, Diagnostic> {
        let (mut reader, mut hasher) = (self.reader()?, Xxh3::new());
        loop {
            let piece = reader.fill_buf().map_err(|error| unreadable(&error))?;
            if piece.is_empty() {
                return Ok(hasher.digest());
            }
            hasher.update(piece);
            let length = piece.len();
            reader.consume(length);
        }
    }

    /// A reader of the content, which spares memory when the file is large.
    pub(crate) fn reader(&self) -> Result<Box<dyn Reader>, Diagnostic> {
        let (Content::OnDisk { .. }, Some(path)) = (&self.0.content, self.path()) else {
            return Ok(Box::new(io::Cursor::new(self.bytes()?)));
        };
        let file = fs::File::open(path).map_err(|error| unreadable(&error).in_file(self.name()))?;
        Ok(Box::new(io::BufReader::new(file)))
    }

    /// An error at a line and column of the file, shown with that line if the file is plain text.
    #[doc(hidden)]
    pub fn error_at(&self, position: Option<(usize, usize)>, message: &str) -> Diagnostic {
        let placed = position
            .and_then(|(line, column)| Some(self.text().ok()?.error_at(line, column, message)));
        placed.unwrap_or_else(|| Diagnostic::error(message).in_file(self.name()))
    }

    /// What `derive` makes of the file, worked out once for all the snapshots that share it.
    pub(crate) fn memo<T: Any + Clone + Send + Sync>(&self, derive: fn(&Self) -> T) -> T {
        let kept = self.0.memo.get_or_init(|| Box::new(derive(self)));
        kept.downcast_ref().cloned().unwrap_or_else(|| derive(self))
    }

    /// Whether the file is built into the program.
    pub fn is_stock(&self) -> bool {
        matches!(self.0.content, Content::BuiltIn(_))
    }

    /// Why the file cannot be read, when that is known without reading it.
    pub(crate) fn refusal(&self) -> Option<&Diagnostic> {
        match &self.0.content {
            Content::Refused(fault) => Some(fault),
            _ => None,
        }
    }

    pub(crate) fn stamp(&self) -> Option<Stamp> {
        self.0.disk.as_ref().map(|&(_, stamp)| stamp)
    }

    /// Bytes of memory that the snapshot spends on the content.
    pub(crate) fn held(&self) -> u64 {
        match &self.0.content {
            Content::Held(bytes) => bytes.len() as u64,
            _ => 0,
        }
    }

    /// Whether `newer`, a later look at this file, found the same content.
    pub(crate) fn same_content(&self, newer: &Self) -> bool {
        if Arc::ptr_eq(&self.0, &newer.0) {
            return true;
        }
        // A large file that nobody has read has no old content to compare.
        let unread =
            matches!(self.0.content, Content::OnDisk { .. }) && self.0.hash.get().is_none();
        if unread {
            self.stamp() == newer.stamp()
        } else {
            self.hash() == newer.hash()
        }
    }
}

impl std::fmt::Debug for File {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "File({:?})", self.name())
    }
}

/// Files are equal when their content is.
impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
    }
}

fn read_up_to(path: &Path, limit: u64) -> Result<Arc<[u8]>, Diagnostic> {
    let read = || {
        let file = fs::File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize + 1);
        // The file may have grown since it was measured.
        file.take(limit + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    match read() {
        Ok(bytes) if bytes.len() as u64 > limit => Err(too_large(bytes.len() as u64, limit)),
        Ok(bytes) => Ok(bytes.into()),
        Err(error) => Err(unreadable(&error)),
    }
}

fn too_large(length: u64, limit: u64) -> Diagnostic {
    let (length, limit) = (limits::size(length), limits::size(limit));
    Diagnostic::error(format!(
        "this file is too large: {length}, and the limit is {limit}"
    ))
}

pub(crate) fn unreadable(error: &io::Error) -> Diagnostic {
    /// `EMFILE`, for which `ErrorKind` has no name.
    const TOO_MANY_OPEN_FILES: i32 = 24;
    let is_at_limit = cfg!(unix) && error.raw_os_error() == Some(TOO_MANY_OPEN_FILES);
    Diagnostic::error(match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".into(),
        _ => format!("cannot read this: {error}"),
    })
    .maybe_help(is_at_limit.then_some("raise the limit on open files, with `ulimit -n`"))
}

/// The warning for a path that works now, but cannot be written into a save or a script.
pub(crate) fn not_utf8(name: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error("this name is not UTF-8, so saved games and scripts cannot spell it")
        .in_file(name)
        .with_help("rename it; `\u{fffd}` stands for the bytes at fault")
        .warning()
}
