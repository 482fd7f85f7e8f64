#!/usr/bin/env python3
"""Tests the Windows package under Wine: test.py ZIP [-k WORD]. It needs no build."""

import json
import os
import pty
import shutil
import struct
import subprocess
import sys
import unittest
import zipfile
from pathlib import Path

from wine import PATIENCE, Window, Wine, eventually

ROOT = Path(__file__).resolve().parents[2]

# The reds and the blues each match by one swap, and neither disturbs the other.
TWO_SWAPS = """rules = ["classic", "plain"]
refill = false
board = '''
R R G B B
Y P R Y P
G O Y G O
P Y O P Y
B B Y B G
'''
""".replace("\n", "\r\n")


def script(points):
    """As Notepad once saved it."""
    return f"\ufefffn special_for(m) {{ () }}\r\nfn score(wave) {{ {points} * wave.cleared }}\r\n"


def setUpModule():
    global wine, package, work
    wine = Wine(Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "wine")
    unittest.addModuleCleanup(wine.close)
    work = wine.drive / "Zoë's 遊び"
    for old in [work, *wine.drive.glob("users/*/AppData/*/gridfall*")]:
        shutil.rmtree(old, ignore_errors=True)
    with zipfile.ZipFile(ZIP) as archive:
        archive.extractall(work)
    [package] = work.iterdir()


class Case(unittest.TestCase):
    """Each test has a current folder, which is its data folder, and a home in that."""

    def setUp(self):
        self.folder = work / self._testMethodName[5:45]
        (self.folder / "levels").mkdir(parents=True)
        self.variables = {"GRIDFALL_HOME": wine.path(self.folder / "home")}
        self.program = wine.path(package / "gridfall.exe")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def gridfall(self, *arguments, status=0):
        """All that a command prints. It must end with `status`."""
        ran = wine.run(self.program, *arguments, cwd=self.folder, **self.variables)
        self.assertEqual(ran.returncode, status, ran.stdout + ran.stderr)
        self.printed = ran.stdout
        return ran.stdout + ran.stderr

    def window(self, *arguments, doing="playing ", title="Gridfall"):
        window = Window(wine, [self.program, *arguments], self.folder, self.variables, doing, title)
        self.addCleanup(window.kill)
        return window

    def frozen(self, name):
        return shutil.copytree(ROOT / "tests" / name, self.folder / name)

    def saved_games(self, home=None):
        def read(path):
            try:
                return [json.loads(path.read_bytes())["game"]]
            except FileNotFoundError:
                return []

        files = ((home or self.folder / "home") / "saves/games").glob("*.json")
        return [game for path in files for game in read(path)]

    def wait_for_score(self, moves, score, home=None):
        eventually(lambda: any((it["moves_used"], it["score"]) == (moves, score) for it in self.saved_games(home)))


class Package(Case):
    def test_the_program_has_no_console_and_a_deep_stack(self):
        def header(name, place, form):
            program = (package / name).read_bytes()
            return struct.unpack_from(form, program, struct.unpack_from("<I", program, 60)[0] + 24 + place)[0]

        windows, console = 2, 3
        self.assertEqual([header(f"gridfall.{it}", 68, "<H") for it in ["exe", "com"]], [windows, console])
        reserved, committed = header("gridfall.exe", 72, "<Q"), header("gridfall.exe", 80, "<Q")
        self.assertTrue(reserved >= 64 << 20 and committed <= 1 << 20)

    def test_the_program_holds_its_icon(self):
        icons = (ROOT / "crates/gridfall/windows/icon.ico").read_bytes()
        self.assertTrue(icons[-200_000:] in (package / "gridfall.exe").read_bytes())

    def test_the_stock_files_pass_their_checks_and_tests(self):
        self.assertIn("no faults", self.gridfall("check", "--data", wine.path(package)))
        self.gridfall("test")


class Terminal(Case):
    def test_a_prompt_shows_the_output_and_gets_the_status(self):
        lines = ["gridfall run first-light --seed 7", "gridfall run nowhere", "gridfall run --nonsense"]
        lines = [f"{line}\r\necho status %errorlevel%\r\n" for line in lines]
        self.write("try.bat", "@echo off\r\n" + "".join(lines) + "gridfall --version >version.txt\r\n")
        ours, theirs = pty.openpty()
        variables = wine.variables | self.variables | {"WINEPATH": wine.path(package)}
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        prompt = subprocess.Popen(["wine", "cmd", "/c", "try.bat"], cwd=self.folder, env=variables, **streams)
        os.close(theirs)
        shown = b""
        with open(ours, "rb", buffering=0) as terminal:
            try:
                while piece := terminal.read(4096):
                    shown += piece
            except OSError:
                pass
        prompt.wait(PATIENCE)
        self.assertRegex(shown.decode(), "(?s)score.*status.*0.*nowhere.*status.*1.*nonsense.*status.*2")
        self.assertRegex((self.folder / "version.txt").read_text(), r"^gridfall \d")

    def test_a_double_click_opens_the_game_and_no_other_window(self):
        wine.double_click(package / "gridfall.exe")
        game = wine.xdotool("search --sync --onlyvisible --name ^Gridfall$").split()
        self.assertEqual(wine.xdotool("search --onlyvisible --name .").split(), game)
        wine.stop()
        wine.start()

    def test_an_exported_game_without_its_data_says_so_in_a_box(self):
        self.gridfall("export", "boxes", "-o", "out", "--title", "Alone")
        shutil.rmtree(self.folder / "out/data")
        wine.double_click(self.folder / "out/Alone.exe")
        shape = wine.xdotool("search --sync --onlyvisible --name ^Alone$\ngetwindowgeometry %1")
        self.assertLess(int(shape.split("x")[-1]), 300, "the game's window is higher than a message box")
        wine.stop()
        wine.start()


class Commands(Case):
    def test_every_command_runs(self):
        self.gridfall("new", "mod", "sparks")
        self.gridfall("test", r"scripts\sparks")
        self.gridfall("render", "sparks/try-it", "-o", r"out\a.png")
        self.assertEqual((self.folder / "out/a.png").read_bytes()[1:4], b"PNG")
        self.gridfall("playtest", "first-light", "--games", "20", "--report", r"out\a.html")
        self.gridfall("new", "level", "mine/one")
        self.gridfall("tune", r"levels\mine\one.toml", "--win-rate", "0.5", "--games", "20")
        self.gridfall("solve", "first-light", "--time", "1")
        self.gridfall("generate", "--count", "1", "--games", "20", "--out", "made")
        self.assertIn("Register-ArgumentCompleter", self.gridfall("completions", "powershell"))
        self.assertIn(".TH", self.gridfall("man"))

    def test_paths_are_printed_with_one_separator(self):
        def assert_paths(text, *paths):
            for path in paths:
                self.assertIn(path, text)
            self.assertNotRegex(text, r"\\[^\s]*/|/[^\s]*\\|\\\\\?")

        assert_paths(self.gridfall("new", "level", "a/sky", "--data", "d"), r"d\levels\a\sky.toml")
        assert_paths(self.gridfall("new", "level", r"a\sea", "--data", "d/e"), r"d\e\levels\a\sea.toml")
        assert_paths(self.gridfall("new", "mod", "glint"), r"scripts\glint\art\spark.svg")
        assert_paths(self.gridfall("new", "stock", r"scripts\moss"), r"scripts\moss\main.rhai")
        self.write("levels/a/bad.toml", "movs = 3")
        for typed in ["a/bad", r"a\bad", "levels/a", "levels", wine.path(self.folder / "levels/a/bad.toml")]:
            assert_paths(self.gridfall("check", typed, status=1), r"levels\a\bad.toml:1:1")
        assert_paths(self.gridfall("man", "-o", "x/y"))

    def test_a_level_is_found_by_any_spelling_of_its_path(self):
        self.write("levels/Mine/two.toml", TWO_SWAPS)
        self.write("scripts/plain.rhai", script(7))
        whole = wine.path(self.folder / "levels/Mine/two.toml")
        for typed in [r"mine\two", r".\LEVELS\MINE\TWO.TOML", whole, "\\\\?\\" + whole, whole.replace("\\", "/")]:
            self.gridfall("run", typed, "--moves", "2,1-2,0", "--json")
            self.assertEqual(json.loads(self.printed)["score"], 21, typed)

    def test_reserved_names_are_refused(self):
        for arguments in [("level", "con"), ("level", "aux/one"), ("level", "a/COM1"), ("mod", "nul")]:
            self.assertIn("for a device", self.gridfall("new", *arguments, status=2))
        for name in ["nul", "con.toml"]:
            self.assertIn("error", self.gridfall("run", name, status=1))
        self.assertEqual([path.name for path in self.folder.rglob("*")], ["levels"])


class Format1(Case):
    def assert_holds(self, now, frozen, varies):
        if isinstance(frozen, dict):
            for key in frozen:
                self.assertIn(key, now)
                if key not in varies:
                    self.assert_holds(now[key], frozen[key], varies)
        elif isinstance(frozen, list):
            self.assertEqual(len(now), len(frozen))
            for pair in zip(now, frozen):
                self.assert_holds(*pair, varies)
        elif isinstance(frozen, float):
            self.assertAlmostEqual(now, frozen, places=9)
        else:
            self.assertEqual(now, frozen)

    def test_the_outputs_hold_all_that_they_did(self):
        files = sorted(self.frozen("format-1").glob("outputs/*.json"))
        self.assertTrue(files)
        for file in files:
            with self.subTest(file.name):
                frozen = json.loads(file.read_bytes())
                self.gridfall(*frozen["arguments"], "--data", r"format-1\data")
                lines = [json.loads(line) for line in self.printed.splitlines()]
                self.assert_holds(lines, frozen["lines"], frozen["varies"])

    def test_the_files_pass_their_checks_and_the_replays_verify(self):
        for name in ["format-1", "format-1-more", "format-1-actions"]:
            folder = self.frozen(name)
            self.gridfall("check", wine.path(folder / "data"))
            if replays := [wine.path(path) for path in folder.glob("replays/*")]:
                said = self.gridfall("replay", *replays, "--data", wine.path(folder / "data"))
                self.assertEqual(said.count(": verified: "), len(replays))

    def test_an_old_saved_game_is_continued(self):
        home = self.frozen("format-1") / "home"
        self.variables["GRIDFALL_HOME"] = wine.path(home)
        states = lambda: sorted((it["level"], it["moves_used"], it["score"]) for it in self.saved_games(home))
        before = states()
        window = self.window("--data", r"format-1\data")
        window.keys("Return")
        window.line("with seed")
        window.quit()
        self.assertEqual(states(), before)


class Playing(Case):
    def setUp(self):
        super().setUp()
        self.write("levels/two.toml", TWO_SWAPS)
        self.write("scripts/plain.rhai", script(7))

    def test_a_script_is_reloaded(self):
        window = self.window("two")
        window.swap(5, (2, 1), (2, 0))
        self.wait_for_score(1, 21)
        self.write("scripts/plain.rhai", "fn score(wave) { 7 * * }")
        window.line(r"scripts\plain.rhai:1:22")
        self.write("scripts/.new", script(1000))
        (self.folder / "scripts/.new").replace(self.folder / "scripts/plain.rhai")
        window.line("reloaded ")
        window.swap(5, (3, 4), (2, 4))
        self.wait_for_score(2, 3021)
        window.quit()

    def test_a_game_that_is_killed_is_continued_from_the_users_folder(self):
        self.variables = {}
        [roaming] = wine.drive.glob("users/*/AppData/Roaming")
        window = self.window("two")
        window.swap(5, (2, 1), (2, 0))
        self.wait_for_score(1, 21, roaming / "gridfall/data")
        window.kill()
        window = self.window()
        window.keys("Return")
        window.line("playing two")
        window.swap(5, (3, 4), (2, 4))
        self.wait_for_score(2, 42, roaming / "gridfall/data")
        window.quit()

    def test_the_editor_and_a_text_editor_share_a_file(self):
        level = "moves = 9\r\n\r\n# Odd.\r\nboard = '''\r\n? ? ?\r\n? ? ?\r\n? ? ?\r\n'''"
        self.write("levels/odd.toml", level)
        text = lambda: (self.folder / "levels/odd.toml").read_bytes().decode()
        window = self.window("edit", r"levels\odd.toml", doing="editing ")
        window.click(596, 364)
        painted = level.replace("?\r\n? ? ?\r\n? ? ?", "?\r\n? R ?\r\n? ? ?")
        eventually(lambda: text() == painted)
        self.write("levels/odd.toml", painted.replace("9", "12"))
        window.line("reloaded ")
        window.keys("2")
        window.click(596, 364)
        eventually(lambda: text() == painted.replace("9", "12").replace("R", "G"))
        window.keys("F2")
        window.line("playing odd")
        window.quit()

    def test_a_dense_screen_gets_more_pixels(self):
        def set_density(dots):
            wine.run("reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d", dots, "/f")
            wine.stop()
            wine.start()

        set_density("192")
        self.addCleanup(set_density, "96")
        window = self.window("two", "--resolution", "720x405")
        self.assertEqual(window.size(), (1440, 810))
        window.swap(5, (2, 1), (2, 0))
        self.wait_for_score(1, 21)
        window.quit()

    def test_an_exported_game_plays_and_saves_on_its_own(self):
        self.write("levels/mine/two.toml", TWO_SWAPS)
        self.gridfall("export", "mine", "-o", r"out\a game", "--title", "Zephyr")
        self.program, self.variables = wine.path(self.folder / "out/a game/Zephyr.exe"), {}
        [roaming] = wine.drive.glob("users/*/AppData/Roaming")
        shutil.rmtree(self.folder / "scripts")
        window = self.window(title="Zephyr")

        def has_scored():
            # Play on the title leads to the level's card, and from there to the board.
            window.keys("Return")
            window.swap(5, (2, 1), (2, 0))
            return any(game["score"] == 21 for game in self.saved_games(roaming / "gridfall-mine/data"))

        eventually(has_scored)
        window.quit()
        self.gridfall("run", "first-light", status=2)


class Installing(Case):
    def test_a_mod_is_packed_installed_updated_and_uninstalled(self):
        self.gridfall("new", "mod", "glint")
        theirs = ["--data", wine.path(self.folder / "a friend")]
        (self.folder / "a friend").mkdir()
        for version, verb in [("first", "installed"), ("second", "updated")]:
            self.write("scripts/glint/README.txt", version)
            self.gridfall("pack", "scripts\\glint\\", "-o", r"out\glint.gridfall")
            self.assertIn(f"{verb} the mod `glint`", self.gridfall("install", r"out\glint.gridfall", *theirs))
            self.assertEqual((self.folder / "a friend/scripts/glint/README.txt").read_text(), version)
        with zipfile.ZipFile(self.folder / "out/glint.gridfall") as packed:
            self.assertIn("scripts/glint/art/spark.svg", packed.namelist())
        self.gridfall("run", "glint/try-it", *theirs)
        self.gridfall("uninstall", "glint", *theirs)
        self.assertFalse((self.folder / "a friend/scripts/glint").exists())
        self.assertIn("installed", self.gridfall("install", wine.path(self.folder / "scripts/glint"), *theirs))

    def test_a_name_that_windows_cannot_have_is_refused(self):
        for name in [r"..\up.svg", r"C:\up.svg", "m/aux.svg", "m/a.svg:stream", "m/MAIN.rhai", "m/end./a.svg"]:
            with zipfile.ZipFile(self.folder / "m.zip", "w") as archive:
                archive.writestr("m/main.rhai", "")
                archive.writestr(name, "")
            self.assertIn("error", self.gridfall("install", "m.zip", status=1))
        self.assertEqual(sorted(path.name for path in self.folder.rglob("*")), ["levels", "m.zip"])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    ZIP = Path(sys.argv.pop(1)).resolve()
    unittest.main(verbosity=2)
