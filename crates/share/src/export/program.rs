//! The copy of the program in an exported game, for this system or another.

use std::path::Path;

use gridfall_content::{Diagnostic, Standalone, why_unportable};

use crate::listing::Files;
use crate::{Bundle, archive, folder};

const OWN_LICENSE: &str = "licenses/gridfall.txt";
const LICENSES: [(&str, &[u8]); 2] = [
    (OWN_LICENSE, include_bytes!("../../../../LICENSE")),
    (
        "licenses/third-party.txt",
        include_bytes!("../../../../THIRD-PARTY.txt"),
    ),
];

/// What the program is called in its packages.
const NAMES: [&str; 2] = ["gridfall.exe", "gridfall"];

/// The sides of the icons in the Windows program, as `tools/windows/icon.py` writes them.
const ICON_SIDES: [u32; 6] = [16, 24, 32, 48, 64, 256];

/// A Gridfall program of this version, and the licences that go with it.
pub struct Program {
    bytes: Vec<u8>,
    licenses: Files,
}

impl Program {
    /// Reads the program at `path`, or the one in that package, which is a zip or is unpacked.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let read = match Bundle::is_archive(path) && path.is_file() {
            true => Self::in_zip(path),
            false => Self::on_disk(path),
        };
        let mut program = read.map_err(|fault| fault.in_file(path.display()))?;
        if find(&program.bytes, Standalone::mark()).is_none() {
            return Err(not_gridfall().in_file(path.display()));
        }
        // A package's own texts also cover the tools that built it.
        if !program.licenses.contains_key(OWN_LICENSE) {
            program.licenses = LICENSES.map(|(key, text)| (key.into(), text.into())).into();
        }
        Ok(program)
    }

    fn in_zip(path: &Path) -> Result<Self, Diagnostic> {
        let files = archive::read(path)?.into_iter();
        let below_top = files.filter_map(|(key, it)| Some((key.split_once('/')?.1.to_owned(), it)));
        let mut files: Files = below_top.collect();
        let bytes = NAMES.iter().find_map(|name| files.get(*name));
        let bytes = bytes.ok_or_else(not_gridfall)?.to_vec();
        files.retain(|key, _| key.starts_with("licenses/"));
        Ok(Self {
            bytes,
            licenses: files,
        })
    }

    fn on_disk(path: &Path) -> Result<Self, Diagnostic> {
        let inside = NAMES.map(|name| path.join(name));
        let path = inside.iter().find(|it| it.is_file()).map_or(path, |it| it);
        if path.exists() && !path.is_file() {
            return Err(not_gridfall());
        }
        Ok(Self {
            bytes: std::fs::read(path).map_err(|error| folder::unreadable(path, &error))?,
            licenses: folder::read(&path.with_file_name("licenses"), "licenses")
                .unwrap_or_default(),
        })
    }

    fn is_for_windows(&self) -> bool {
        self.bytes.starts_with(b"MZ")
    }

    /// Paints a Windows program's icons over. `draw` gives the one of a side, as rows of red,
    /// green, blue and alpha bytes.
    ///
    /// Each is an uncompressed bitmap, which is found by its header, so nothing else in the file
    /// moves. Its rows go upwards, and its height counts a mask too.
    pub fn set_icon(&mut self, draw: impl Fn(u32) -> Vec<u8>) {
        if !self.is_for_windows() {
            return;
        }
        for side in ICON_SIDES {
            let words = [40, side, 2 * side, 1 | 32 << 16, 0, 0, 0, 0, 0, 0];
            let header = words.map(u32::to_le_bytes).concat();
            let Some(start) = find(&self.bytes, &header) else {
                continue;
            };
            let rgba = draw(side);
            let pixels = rgba
                .rchunks(4 * side as usize)
                .flat_map(|row| row.chunks(4));
            let bgra = pixels.flat_map(|it| [it[2], it[1], it[0], it[3]]);
            let old = self.bytes[start + header.len()..].iter_mut();
            old.zip(bgra).for_each(|(old, new)| *old = new);
        }
    }

    /// What its file is called as the program of `game`.
    pub(super) fn name_for(&self, game: &Standalone) -> String {
        let by_title = format!("{}.exe", game.title);
        let is_sound =
            why_unportable(&by_title).is_none() && !gridfall_content::is_litter(&by_title);
        match (self.is_for_windows(), &*game.id.to_lowercase()) {
            (true, _) if is_sound => by_title,
            (true, id) => format!("{id}.exe"),
            (false, id @ (Standalone::FOLDER | "licenses")) => format!("play-{id}"),
            (false, id) => id.into(),
        }
    }

    /// Itself under `name`, and its licences.
    pub(super) fn into_files(mut self, name: &str) -> Files {
        // The mark lets it say so if it is started without its data. On macOS it would break the
        // program's signature.
        let takes_mark = self.is_for_windows() || self.bytes.starts_with(b"\x7fELF");
        if takes_mark && !self.bytes.ends_with(Standalone::mark()) {
            self.bytes.extend(Standalone::mark());
        }
        self.licenses.insert(name.into(), self.bytes.into());
        self.licenses
    }
}

fn find(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    memchr::memmem::find(bytes, wanted)
}

fn not_gridfall() -> Diagnostic {
    let version = env!("CARGO_PKG_VERSION");
    Diagnostic::error(format!("this is not the program of Gridfall {version}"))
        .with_help("name the Windows zip of this version, or the gridfall.exe in it")
}
