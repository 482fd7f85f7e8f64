//! Games made of a test's own script, and ways to look at their pictures.

use gridfall_content::Data;

use crate::rig::Rig;

/// A mode `t` of directions, whose every move runs `play`. `more` is the rest of the script.
pub(crate) fn directions(board: &str, play: &str, more: &str) -> Rig {
    let mode = r#"gesture: "direction", matches: false, gravity: false, allows: |way| true"#;
    let script = format!("{more}\nmode(\"t\", #{{ {mode}, play: |way| {{ {play} }} }});");
    scripted(
        &format!("mode = 't'\nboard = '''\n{}'''", board.replace('/', "\n")),
        &script,
    )
}

/// A game of `level`, with `script` as the mod `t`.
pub(crate) fn scripted(level: &str, script: &str) -> Rig {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("scripts")).unwrap();
    std::fs::write(folder.path().join("scripts/t.rhai"), script).unwrap();
    let level = Data::open(folder.path()).level_from_text("t", level);
    Rig::new(level.unwrap().game(1).unwrap())
}

impl Rig {
    pub(crate) fn pass(&mut self, milliseconds: u64) {
        (self.view).update(std::time::Duration::from_millis(milliseconds));
    }

    /// The colour at a place counted in cells from the middle of the cell `0,0`.
    pub(crate) fn color_at(&mut self, x: f32, y: f32) -> [u8; 3] {
        let point = self.point(x, y);
        let at = 4 * (point.y as usize * 320 + point.x as usize);
        self.frame()[at..at + 3].try_into().unwrap()
    }

    /// Whether the picture is that of the game as it stands.
    pub(crate) fn shows_the_game(&mut self) -> bool {
        let mut fresh = Rig::new(self.game.fork());
        fresh.view.options.reduced_motion = true;
        let was_reduced = std::mem::replace(&mut self.view.options.reduced_motion, true);
        let is_same = self.frame() == fresh.frame();
        self.view.options.reduced_motion = was_reduced;
        is_same
    }
}

/// Which of red, green and blue far outweighs the other two, if one does.
pub(crate) fn hue([r, g, b]: [u8; 3]) -> Option<char> {
    let parts = [('r', r, g.max(b)), ('g', g, r.max(b)), ('b', b, r.max(g))];
    let strong = parts
        .iter()
        .find(|(_, own, rest)| own.saturating_sub(*rest) > 90);
    strong.map(|part| part.0)
}

/// A piece `block` that is red, green or blue by its number, and has no sprite without its look.
pub(crate) const BLOCK: &str = r##"
piece("block", #{
    colored: false, number: 1, art: "no-such-sprite",
    look: |it| #{ art: "gem-white", tint: ["#f00", "#0f0", "#00f"][it.number % 3] },
});"##;
