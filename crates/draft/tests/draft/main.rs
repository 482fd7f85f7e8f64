//! Drafts of real files in a folder of their own.

mod files;
mod keys;
mod painting;
mod random_edits;

use std::path::PathBuf;

use gridfall_content::{Data, LevelId};
use gridfall_core::Cell;
use gridfall_draft::{Brush, Draft, Stroke, Symmetry};
use tempfile::TempDir;

/// The level `test`, open.
struct Desk {
    draft: Draft,
    folder: TempDir,
}

impl Desk {
    /// With no script run, which is enough for keys and terrain.
    fn unchecked(content: impl AsRef<[u8]>) -> Self {
        Self::with(content.as_ref(), &[])
    }

    fn new(text: &str) -> Self {
        let mut desk = Self::unchecked(text);
        desk.draft.check();
        desk
    }

    fn with(content: &[u8], scripts: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for name in ["levels", "scripts"] {
            std::fs::create_dir(folder.path().join(name)).unwrap();
        }
        std::fs::write(folder.path().join("levels/test.toml"), content).unwrap();
        for (name, text) in scripts {
            std::fs::write(folder.path().join("scripts").join(name), text).unwrap();
        }
        let draft = Draft::open(&Data::open(folder.path()), &LevelId::Named("test".into()));
        Self {
            draft: draft.unwrap(),
            folder,
        }
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("levels/test.toml")
    }

    fn file(&self) -> String {
        std::fs::read_to_string(self.path()).unwrap()
    }

    fn paint(&mut self, brush: Brush, cells: &str) {
        self.stroke(brush, Stroke::Path(path(cells)), Symmetry::default(), false);
    }

    fn stroke(&mut self, brush: Brush, stroke: Stroke, symmetry: Symmetry, removes: bool) {
        let offer = self.draft.offer().clone();
        self.draft
            .change(|layout| brush.paint(layout, &stroke, symmetry, removes, &offer));
    }

    /// Checks that the text is `original` but for each of `changes`.
    #[track_caller]
    fn assert_changed(&self, original: &str, changes: &[(&str, &str)]) {
        let wanted = changes
            .iter()
            .fold(original.to_owned(), |text, (old, new)| {
                assert!(text.contains(old), "no `{old}` in {text}");
                text.replacen(old, new, 1)
            });
        assert!(
            self.draft.text() == wanted,
            "it is:\n{}\nand not:\n{wanted}",
            self.draft.text()
        );
    }
}

fn path(cells: &str) -> Vec<Cell> {
    cells.split(' ').map(|cell| cell.parse().unwrap()).collect()
}

fn piece(token: &str) -> Brush {
    Brush::Piece(token.into())
}
