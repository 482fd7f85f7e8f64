#!/usr/bin/env python3
"""Tries the comparison on a small crate, changed in one way at a time."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from compare import compare

RELEASED = """
pub fn gone() {}
pub const fn area(width: u8) -> u32 { width as u32 }
pub fn first<T: Clone>(items: &[T], _: Spot) -> T { items[0].clone() }
pub enum Side { Over, Under }
#[non_exhaustive] pub enum Event { Fell { rows: u8 } }
#[derive(Clone)] pub struct Spot { pub x: u8 }
pub struct Game { moves: u8 }
impl Game { pub fn fork(&self) -> Self { Self { moves: self.moves } } }
pub trait Rules { fn score(&self) -> u8; fn name(&self) {} }
"""
SPOT = "#[derive(Clone)] pub struct Spot { pub x: u8 }"

# What is replaced, by what, and what the report must say.
BREAKS = [
    ("pub fn gone() {}", "", "game::gone: removed"),
    ("pub fn gone", "#[doc(hidden)] pub fn gone", "game::gone: removed"),
    ("width: u8", "width: u16", "game::area: lost `fn(u8) -> u32`"),
    ("const fn", "fn", "game::area: lost `can be called in a constant`"),
    ("T: Clone", "T: Clone + Send", "game::first: lost"),
    ("fork(&self)", "fork(&mut self)", "game::Game::fork: lost"),
    ("Under }", "Under, Beside }", "game::Side: new variant `Beside`"),
    ("Over, Under", "Under, Over", "game::Side::Over: lost `variant 0`"),
    ("pub enum Side", "#[non_exhaustive] pub enum Side", "game::Side: lost `can be matched"),
    ("rows: u8", "rows: u8, far: bool", "game::Event::Fell: new field `far`"),
    ("pub x: u8", "pub x: u8, pub y: u8", "game::Spot: new field `y`"),
    ("pub x: u8", "pub x: u8, #[doc(hidden)] pub y: u8", "game::Spot: new field `y`"),
    ("pub x: u8", "pub x: u8, y: u8", "game::Spot: lost `can be built"),
    ("pub x: u8", "pub x: i8", "game::Spot.x: lost `u8`"),
    ("#[derive(Clone)]", "", "game::Spot: lost `impl core::clone::Clone"),
    ("moves: u8", "moves: std::rc::Rc<u8>", "game::Game: lost `impl core::marker::Send"),
    ("-> u8;", "-> u8; fn more(&self);", "game::Rules: new required item `more`"),
    ("fn name(&self) {}", "fn name(&self);", "game::Rules: new required item `name`"),
    ("trait Rules", "trait Rules: Send", "game::Rules: new supertrait"),
    ("-> u8;", "-> u8; fn any<T>(&self) {}", "game::Rules: lost `can be used as `dyn``"),
]

# What is replaced, by what, and the start of an addition that must be listed, if any.
HARMLESS = [
    ("moves: u8", "moves: u16", None),
    ("<T: Clone>(items: &[T], _: Spot) -> T", "<U>(items: &[U], _: Spot) -> U where U: Clone", None),
    ("-> Self", "-> Game", None),
    ("pub fn gone", "#[doc(hidden)] pub fn ours() {} pub fn gone", None),
    ("pub fn gone", "pub fn fresh() {} pub fn gone", "game::fresh: fn()"),
    ("rows: u8 }", "rows: u8 }, Rose", "game::Event::Rose: variant"),
    ("-> u8;", "-> u8; fn more(&self) {}", "game::Rules::more: fn"),
    (SPOT, SPOT.replace("Spot", "Place") + " pub use Place as Spot;", "game::Place: struct"),
]


class Comparison(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(cls.scratch.cleanup)
        cls.released = cls.document(RELEASED)

    @classmethod
    def document(cls, source, lower=None):
        """Documents the crate `game`, and the crate `lower` that it uses."""
        folder = Path(tempfile.mkdtemp(dir=cls.scratch.name))

        def run(program, name, text, *flags):
            flags = ["--edition=2024", "--crate-type=lib", "--cap-lints=allow", *flags]
            command = [program, "-", "--crate-name", name, "--out-dir", folder, *flags]
            subprocess.run(command, input=text, text=True, check=True)

        rustdoc, flags = Path(__file__).with_name("rustdoc").resolve(), []
        if lower:
            run("rustc", "lower", lower, "--emit=metadata")
            run(rustdoc, "lower", lower)
            flags = ["--extern", f"lower={folder}/liblower.rmeta"]
        run(rustdoc, "game", source, *flags)
        return folder

    def changed(self, old, new, lower=None):
        self.assertEqual(RELEASED.count(old), 1)
        return compare(self.released, self.document(RELEASED.replace(old, new), lower))[:2]

    def assert_listed(self, start, lines):
        self.assertTrue(any(line.startswith(start) for line in lines), lines)

    def test_each_kind_of_break_is_found(self):
        for old, new, said in BREAKS:
            with self.subTest(said):
                self.assert_listed(said, self.changed(old, new)[0])

    def test_other_changes_pass_and_additions_are_listed(self):
        for old, new, added in HARMLESS:
            with self.subTest(new):
                breaks, additions = self.changed(old, new)
                self.assertEqual(breaks, [])
                self.assert_listed(added, additions) if added else self.assertEqual(additions, [])

    def test_a_re_export_is_followed_into_another_crate(self):
        lower = f"#![doc(hidden)] mod inner {{ {SPOT} }} pub use inner::Spot;"
        self.assertEqual(self.changed(SPOT, "pub use lower::Spot;", lower), ([], []))
        grown = lower.replace("pub x: u8", "pub x: u8, pub y: u8")
        breaks, _ = self.changed(SPOT, "pub use lower::Spot;", grown)
        self.assertEqual(breaks, ["game::Spot: new field `y`"])


if __name__ == "__main__":
    unittest.main()
