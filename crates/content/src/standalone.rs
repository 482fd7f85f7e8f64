//! What makes a data folder a game of its own, as `gridfall export` writes it.

use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::document::{Document, FORMAT, Item};
use crate::{Diagnostic, Diagnostics, File, title, why_unportable};

/// The manifest of a game that stands alone. Its data has no stock levels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standalone {
    /// Names the folder of its settings and saves.
    pub id: String,
    /// What its window is called.
    pub title: String,
    /// The line under its logo.
    pub tagline: String,
    /// Its only theme. Without one, the player chooses.
    pub theme: Option<String>,
    /// The mods that its levels use. Its menus have their art, text and help.
    pub mods: Vec<String>,
    /// What is wrong with the manifest.
    pub faults: Diagnostics,
}

impl Standalone {
    /// The file at the top of the data folder.
    pub const MANIFEST: &str = "standalone.toml";
    /// The data folder's name, beside the program.
    pub const FOLDER: &str = "data";

    /// Bytes that every program of this version holds, and that an exported one also ends in.
    pub fn mark() -> &'static [u8] {
        let mark = concat!("\nGridfall ", env!("CARGO_PKG_VERSION"), " stands alone\n");
        // They must stay in one piece in the program's file.
        std::hint::black_box(mark.as_bytes())
    }

    /// The game that this program is, if it was exported, and its data folder.
    pub fn running() -> Option<&'static (Standalone, PathBuf)> {
        static RUNNING: LazyLock<Option<(Standalone, PathBuf)>> = LazyLock::new(|| {
            let program = std::env::current_exe().ok()?;
            let dir = program.with_file_name(Standalone::FOLDER);
            let without_data = || ends_in_mark(&program).then(|| Standalone::missing(&dir));
            Some((Standalone::read(&dir).or_else(without_data)?, dir))
        });
        RUNNING.as_ref()
    }

    /// The game in the data folder `dir`, if that has a manifest.
    pub fn read(dir: &Path) -> Option<Self> {
        let path = Some(dir.join(Self::MANIFEST)).filter(|path| path.exists())?;
        let mut game = Self::default();
        if let Some(source) = game.faults.take(File::open(&path).text()) {
            let document = Document::parse(&source);
            game.read_keys(&document);
            game.faults = document.into_faults();
        }
        Some(game)
    }

    /// The text of its manifest.
    pub fn to_toml(&self) -> String {
        let mods: Vec<_> = self.mods.iter().map(|name| quoted(name)).collect();
        let theme = (self.theme.as_deref()).map(|name| format!("theme = {}\n", quoted(name)));
        format!(
            "# This file makes its folder a game of its own.\nformat = {FORMAT}\n\
             id = {}  # saved games follow this\ntitle = {}\ntagline = {}\n{}mods = [{}]\n",
            quoted(&self.id),
            quoted(&self.title),
            quoted(&self.tagline),
            theme.unwrap_or_default(),
            mods.join(", ")
        )
    }

    /// The lines of the interface that are its own, as a language file.
    pub(crate) fn language_file(&self) -> File {
        let (title, tagline) = (quoted(&self.title), quoted(&self.tagline));
        let mut text = format!("menu.tagline = {tagline}\nhelp.games = {title}\n");
        text += &format!("game.{}.name = {title}\n", quoted(&self.id));
        File::from_bytes(Self::MANIFEST, text.into_bytes())
    }

    fn read_keys(&mut self, document: &Document) {
        let mut table = document.root();
        if !table.version("format", FORMAT) {
            return;
        }
        let [id, name, tagline, theme, mods] =
            ["id", "title", "tagline", "theme", "mods"].map(|key| table.get(key));
        table.refuse_rest();
        let text = |item: &Item| item.text().map(String::from);
        self.id = id.as_ref().and_then(text).unwrap_or_default();
        if self.id.is_empty() || why_unportable(&self.id).is_some() {
            let (place, help) = (id.map_or(0..0, |it| it.span()), "write id = \"my-game\"");
            let message = "the game needs an `id` that can be a folder's name";
            document.fault(place, message, Some(help.into()));
        }
        self.title = (name.as_ref().and_then(text)).unwrap_or_else(|| title(&self.id));
        self.tagline = tagline.as_ref().and_then(text).unwrap_or_default();
        self.theme = theme.as_ref().and_then(text);
        let mods = mods.map(|item| item.one_or_many()).unwrap_or_default();
        self.mods = mods.iter().filter_map(text).collect();
    }

    fn missing(dir: &Path) -> Self {
        let fault = Diagnostic::error("the game's levels are missing")
            .in_file(dir.display())
            .with_help("unpack the whole folder, and leave the program in it");
        Self {
            faults: fault.into(),
            ..Self::default()
        }
    }
}

fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

fn ends_in_mark(program: &Path) -> bool {
    let (mark, mut end) = (Standalone::mark(), Vec::new());
    let read = std::fs::File::open(program).and_then(|mut file| {
        file.seek(SeekFrom::End(-(mark.len() as i64)))?;
        file.read_to_end(&mut end)
    });
    read.is_ok() && end == mark
}
