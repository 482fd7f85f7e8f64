"""Runs the Windows package under Wine, on a virtual display of its own."""

import os
import queue
import subprocess
import threading
import time
from pathlib import Path

# Far longer than anything takes, even on a loaded machine.
PATIENCE = 180

# Rust's standard library asks Windows for random bytes through a library that Wine 8 lacks.
RANDOM_BYTES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID bytes, ULONG count);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return SystemFunction036(bytes, count);
}
"""


def eventually(look):
    """The first answer of `look` that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Wine:
    """A Windows system in the folder `prefix`, which is made once and kept."""

    def __init__(self, prefix):
        self.drive = prefix / "drive_c"
        options = "-displayfd 1 -screen 0 1600x1200x24 -nolisten tcp -noreset".split()
        self.xvfb = subprocess.Popen(["Xvfb", *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(prefix),
            "LC_ALL": "C.UTF-8",
            "DISPLAY": ":" + self.xvfb.stdout.readline().decode().strip(),
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # Wine would ask for Mono and Gecko, and add to the desktop's menus.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=",
            "SDL_AUDIODRIVER": "dummy",
        }
        prefix.mkdir(parents=True, exist_ok=True)
        self.start()
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        if not library.exists():
            compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-x", "c", "-", "-o", library]
            subprocess.run(compiler, input=RANDOM_BYTES, text=True, check=True)

    def start(self):
        """Boots it, and keeps it up. Its services would hold on to the pipes of a later program."""
        quiet = {"env": self.variables, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["wineserver", "--persistent"], **quiet)
        subprocess.run(["wine", "wineboot"], check=True, **quiet)
        subprocess.run(["wine", "winecfg", "/v", "win10"], check=True, **quiet)

    def stop(self):
        """Ends every program in this prefix."""
        for option in ["--kill", "--wait"]:
            subprocess.run(["wineserver", option], env=self.variables)

    def close(self):
        self.stop()
        self.xvfb.terminate()
        self.xvfb.communicate()

    def path(self, path):
        """What Windows calls a path on its drive."""
        return "C:\\" + "\\".join(Path(path).relative_to(self.drive).parts)

    def run(self, *command, cwd=None, **variables):
        return subprocess.run(
            ["wine", *command], cwd=cwd, env=self.variables | variables, timeout=PATIENCE,
            stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
        )  # fmt: skip

    def double_click(self, program):
        """Starts a program as Explorer does: in its own folder, with no terminal and no pipes."""
        quiet = {name: subprocess.DEVNULL for name in ["stdin", "stdout", "stderr"]}
        subprocess.run(["wine", "start", self.path(program)], cwd=program.parent, env=self.variables, **quiet)

    def xdotool(self, script):
        """Runs xdotool's commands, one to a line, and returns what they print."""
        return subprocess.run(
            ["xdotool", "-"], input=script + "\n", env=self.variables, timeout=PATIENCE,
            stdout=subprocess.PIPE, encoding="utf-8", check=True,
        ).stdout  # fmt: skip


class Window:
    """The program in a window, once it has said that it is `doing` something."""

    def __init__(self, wine, command, cwd, variables, doing, title):
        self.wine, self.log, self.lines = wine, [], queue.Queue()
        self.process = subprocess.Popen(
            ["wine", *command], cwd=cwd, env=wine.variables | variables,
            stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, encoding="utf-8",
        )  # fmt: skip
        threading.Thread(target=self.listen, daemon=True).start()
        self.line(doing)
        self.id = wine.xdotool(f"search --sync --onlyvisible --name {title}").split()[0]
        wine.xdotool(f"windowfocus --sync {self.id}")

    def listen(self):
        with self.process.stderr as lines:
            for line in lines:
                self.lines.put(line)

    def line(self, words):
        """Waits for a line on standard error that holds `words`."""
        while True:
            try:
                self.log.append(self.lines.get(timeout=PATIENCE))
            except queue.Empty:
                raise AssertionError(f"no `{words}` after:\n{''.join(self.log)}") from None
            if words in self.log[-1]:
                return self.log[-1]

    def size(self):
        shape = self.wine.xdotool(f"getwindowgeometry {self.id}").split()[-1]
        return tuple(map(int, shape.split("x")))

    def keys(self, keys):
        self.wine.xdotool(f"key {keys}")

    def click(self, x, y):
        self.wine.xdotool(f"mousemove --window {self.id} {x} {y}\nsleep 0.2\nclick 1")

    def swap(self, side, first, second):
        """Clicks two cells of a square board that has no lesson under it."""
        width, height = self.size()
        for x, y in first, second:
            along = [(cell - (side - 1) / 2) * height * 0.925 / side for cell in (x, y)]
            self.click(round(width / 2 + along[0]), round(height / 2 + along[1]))

    def quit(self):
        self.keys("ctrl+q")
        assert self.process.wait(PATIENCE) == 0, "".join(self.log)

    def kill(self):
        self.process.kill()
        self.process.wait()
