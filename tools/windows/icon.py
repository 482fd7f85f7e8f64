#!/usr/bin/env python3
"""Writes the Windows program's icon again from assets/icon.svg. Needs rsvg-convert and ImageMagick.

Every size is stored uncompressed, so that `gridfall export` can paint another icon in its place.
"""

import struct
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SIDES = [16, 24, 32, 48, 64, 256]


def output(command, given=None):
    return subprocess.run(command, input=given, check=True, stdout=subprocess.PIPE).stdout


def bitmap(side):
    png = output(["rsvg-convert", "-w", str(side), "-h", str(side), ROOT / "assets/icon.svg"])
    pixels = output(["convert", "png:-", "-flip", "-depth", "8", "bgra:-"], png)
    mask = bytes((side + 31) // 32 * 4 * side)
    return struct.pack("<IiiHH24x", 40, side, 2 * side, 1, 32) + pixels + mask


index, images = struct.pack("<HHH", 0, 1, len(SIDES)), b""
for side in SIDES:
    image, start = bitmap(side), 6 + 16 * len(SIDES) + len(images)
    index += struct.pack("<BBxxHHII", side % 256, side % 256, 1, 32, len(image), start)
    images += image
(ROOT / "crates/gridfall/windows/icon.ico").write_bytes(index + images)
