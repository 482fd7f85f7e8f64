//! Makes each board's pattern tables once, and keeps the large ones on disk.
//!
//! They are made on a thread of their own, so a search that cannot wait for them, such as a hint,
//! keeps to its time and still leaves them for the next.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use gridfall_core::Fault;
use xxhash_rust::xxh3::xxh3_64;

use super::super::Progress;
use super::super::search::{Search, lock};
use super::patterns::{PatternSplit, Patterns};
use crate::panics::catch_panic;

/// Smaller tables are built about as fast as they would be read.
const WORTH_KEEPING: usize = 8 << 20;
/// Starts the file, before the tables' checksum and the tables. A new layout needs a new format.
const HEADER: &[u8] = b"Gridfall slide tables, format = 1\n";

/// Tables that are made, or on their way.
#[derive(Default)]
struct TableBuild {
    state: Mutex<TableBuildState>,
    changed: Condvar,
}

#[derive(Default)]
struct TableBuildState {
    /// The tables, or the panic that ended their making.
    patterns: Option<Result<Arc<Patterns>, Fault>>,
    /// What the next search to look should tell its caller.
    news: Option<Progress>,
}

/// A board's columns and rows, and the file for its tables.
type TableKey = (usize, usize, Option<PathBuf>);

static BUILDS: Mutex<Vec<(TableKey, Arc<TableBuild>)>> = Mutex::new(Vec::new());

/// Has the tables for a board made, without waiting, and says whether they are there already.
pub(super) fn ready(width: usize, height: usize, search: &Search) -> bool {
    let build = build(width, height, search.options.cache.as_deref());
    build.is_some_and(|build| lock(&build.state).patterns.is_some())
}

/// The tables for a board, unless the budget runs out first.
pub(super) fn patterns(width: usize, height: usize, search: &Search) -> Option<Arc<Patterns>> {
    let build = build(width, height, search.options.cache.as_deref())?;
    loop {
        let mut state = lock(&build.state);
        if state.patterns.is_none() {
            let waited = build.changed.wait_timeout(state, Duration::from_millis(10));
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        let (patterns, news) = (state.patterns.clone(), state.news.take());
        drop(state);
        if let Some(news) = news {
            search.report(news);
        }
        if patterns.is_some() || !search.budget.remains() {
            return patterns?.map_err(|fault| search.fail(fault.into())).ok();
        }
    }
}

fn build(width: usize, height: usize, folder: Option<&Path>) -> Option<Arc<TableBuild>> {
    let split = PatternSplit::new(width, height);
    let large = split.bytes() >= WORTH_KEEPING;
    let file = folder
        .filter(|_| large)
        .map(|folder| folder.join(format!("slide-{width}x{height}.tables")));
    let key = (width, height, file.clone());
    let mut builds = lock(&BUILDS);
    if let Some((_, build)) = builds.iter().find(|(known, _)| *known == key) {
        return Some(Arc::clone(build));
    }
    let build = Arc::<TableBuild>::default();
    let shared = Arc::clone(&build);
    let make = move || {
        let tell = |news| lock(&shared.state).news = Some(news).filter(|_| large);
        let made = catch_panic(|| {
            let tables = load_or_build(file.as_deref(), &split, tell);
            Arc::new(Patterns::new(&split, tables))
        });
        lock(&shared.state).patterns = Some(made);
        shared.changed.notify_all();
    };
    thread::Builder::new()
        .name("slide tables".into())
        .spawn(make)
        .ok()?;
    builds.push((key, Arc::clone(&build)));
    Some(build)
}

pub(super) fn load_or_build(
    file: Option<&Path>,
    split: &PatternSplit,
    tell: impl Fn(Progress),
) -> Vec<u8> {
    if let Some(tables) = file.and_then(|file| load(file, split.bytes())) {
        return tables;
    }
    let tables = split.build(|done| tell(Progress::Tables { done }));
    if let Some(file) = file
        && let Err(error) = save(file, &tables)
    {
        tell(Progress::CacheFailed {
            reason: format!("cannot write {}: {error}", file.display()),
        });
    }
    tables
}

/// `None` for a file that is missing, damaged or of another format: all are mended by building.
fn load(path: &Path, bytes: usize) -> Option<Vec<u8>> {
    // Looking first also keeps a pipe of that name from being opened.
    if fs::metadata(path).ok()?.len() != (HEADER.len() + 8 + bytes) as u64 {
        return None;
    }
    let mut file = File::open(path).ok()?;
    let (mut header, mut checksum, mut tables) = ([0; HEADER.len()], [0; 8], vec![0; bytes]);
    for part in [&mut header[..], &mut checksum, &mut tables] {
        file.read_exact(part).ok()?;
    }
    (header == HEADER && checksum == xxh3_64(&tables).to_le_bytes()).then_some(tables)
}

/// Held while tables are saved, under a temporary name.
static SAVING: Mutex<()> = Mutex::new(());

/// Waits for tables that a thread is saving, so that a program can end without leaving half a file.
#[doc(hidden)]
pub fn finish_saving_tables() {
    drop(lock(&SAVING));
}

fn save(path: &Path, tables: &[u8]) -> io::Result<()> {
    let _saving = lock(&SAVING);
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    for part in [HEADER, &xxh3_64(tables).to_le_bytes(), tables] {
        file.write_all(part)?;
    }
    file.persist(path)?;
    Ok(())
}
