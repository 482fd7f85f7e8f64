"""Interface icons: white, with one stroke weight and round ends."""

from draw.color import WHITE
from draw.geometry import CENTER, polar, star
from draw.svg import drawn, polygon


def _circle(x, y, radius):
    arc = f"A{radius} {radius} 0 1 0"
    return f"M{x - radius} {y}{arc} {x + radius} {y}{arc} {x - radius} {y}Z"


def _square(x, y, side):
    return f"M{x} {y}h{side}v{side}h-{side}Z"


def _gear():
    tooth = ((36, -15), (49, -9), (49, 9), (36, 15))
    rim = [CENTER + polar(r, turn + side) for turn in range(0, 360, 45) for r, side in tooth]
    return polygon(rim) + _circle(64, 64, 20)


ICONS = {
    "pause": ("", "M33 24H51V104H33ZM77 24H95V104H77Z"),
    "play": ("", "M38 22L106 64L38 106Z"),
    "undo": ("M40 48H78A27 27 0 0 1 78 102H48", "M16 48L44 24V72Z"),
    "redo": ("M88 48H50A27 27 0 0 0 50 102H80", "M112 48L84 24V72Z"),
    "restart": ("M101 80A40 40 0 1 1 92 37", "M108 20V55H73Z"),
    "hint": ("M53 110H75", "M51 90C51 74 33 70 33 47A31 31 0 0 1 95 47C95 70 77 74 77 90Z"),
    "home": ("", "M64 18L112 62H98V106H78V76H50V106H30V62H16Z"),
    "settings": ("", _gear()),
    "back": ("M58 26L20 64L58 102M22 64H108", ""),
    "next": ("M70 26L108 64L70 102M106 64H20", ""),
    "check": ("M20 68L50 98L108 32", ""),
    "cross": ("M28 28L100 100M100 28L28 100", ""),
    "lock": ("M43 56V41A21 21 0 0 1 85 41V56", "M28 60H100V110H28Z" + _circle(64, 84, 13)),
    "clock": (_circle(64, 64, 46) + "M64 40V66L81 76", ""),
    "moves": ("M22 40H88M106 88H40", "M110 40L86 20V60ZM18 88L42 68V108Z"),
    "score": ("", "M64 16L79 48L113 52L88 76L94 110L64 93L34 110L40 76L15 52L49 48Z"),
    "eye": ("M12 64C38 18 90 18 116 64C90 110 38 110 12 64Z", _circle(64, 64, 13)),
    "numbers": ("M20 42L36 30V98M64 46C66 22 106 24 106 49C106 66 76 78 66 98H108", ""),
    "auto": ("", "M18 30L60 64L18 98ZM70 30L112 64L70 98Z"),
    "help": ("M39 43C39 10 90 10 90 43C90 62 64 60 64 80", _circle(64, 106, 5)),
    "replay": ("M24 42A46 46 0 1 1 19 74", "M54 46L84 64L54 82ZM14 20V50H44Z"),
    "calendar": (
        "M20 30H108V108H20ZM42 16V30M86 16V30",
        "M20 30H108V48H20Z" + _square(72, 76, 14) + _square(42, 70, 4) + _square(42, 87, 4),
    ),
    "infinity": ("M64 64C44 30 12 38 12 64S44 98 64 64S116 38 116 64S84 98 64 64Z", ""),
    "trophy": (
        "M36 31H17Q17 60 42 62M92 31H111Q111 60 86 62M64 78V102",
        "M38 18H90V48A26 28 0 0 1 38 48ZM42 102H86V110H42Z",
    ),
    "flame": (
        "",
        "M60 12C84 24 84 42 82 54Q92 50 95 41C116 76 102 114 64 114C26 114 16 80 34 54C44 40 62 32 60 12Z"
        "M64 60C52 74 43 80 44 91C46 110 82 110 84 91C85 79 72 74 64 60Z",
    ),
    "medal": ("", "M28 14H46L58 37L42 43ZM100 14H82L70 37L86 43Z" + _circle(64, 83, 31) + polygon(star(64 + 84j, 29, 15))),
    "chart": ("", "M18 72H36V108H18ZM55 20H73V108H55ZM92 48H110V108H92Z"),
    "gift": (
        "M64 40C52 6 22 20 40 38M64 40C76 6 106 20 88 38",
        "M16 44H55V59H16ZM73 44H112V59H73ZM24 74H55V112H24ZM73 74H104V112H73Z",
    ),
    "keyboard": (
        "",
        "M10 30H118V100H10ZM31 77H97V94H31Z" + "".join(_square(x, y, 18) for x in (17, 36, 55, 74, 93) for y in (37, 57)),
    ),
    # The level editor's tools and brushes.
    "edit": ("M72 110H110", "M18 110L24 84L84 24L104 44L44 104Z"),
    "brush": ("", "M108 16L112 20L72 74L54 58ZM44 72L58 86C56 108 36 114 14 108C28 100 22 76 44 72Z"),
    "eraser": ("M16 78L72 22L110 60L64 106H44ZM64 106H112", "M46 48L72 22L110 60L84 86Z"),
    "picker": ("M66 44L24 86L18 110L42 104L84 62M58 34L94 70", "M72 40L90 20A12 12 0 0 1 108 38L88 56Z"),
    "fill": ("M36 14L88 66L52 102L14 64L50 28", "M18 66H84L52 98Z" + "M106 78Q124 108 106 110Q88 108 106 78Z"),
    "rectangle": ("", "M22 30H106V98H22Z"),
    "select": ("M18 38V18H38M90 18H110V38M110 90V110H90M38 110H18V90M59 18H69M59 110H69M18 59V69M110 59V69", ""),
    "mirror-x": ("M64 12V24M64 43V55M64 73V85M64 104V116", "M40 36V92H12ZM88 36V92H116Z"),
    "mirror-y": ("M12 64H24M43 64H55M73 64H85M104 64H116", "M36 40H92V12ZM36 88H92V116Z"),
    "flip-x": ("M36 64H92", "M10 64L38 38V90ZM118 64L90 38V90Z"),
    "flip-y": ("M64 36V92", "M64 10L38 38H90ZM64 118L38 90H90Z"),
    "copy": ("M18 84V18H84", _square(44, 44, 66)),
    "cut": (_circle(34, 96, 17) + _circle(94, 96, 17) + "M44 80L92 14M84 80L36 14", ""),
    "paste": ("M40 26H22V112H106V26H88M46 68H82M46 88H70", "M46 14H82V38H46Z"),
    "warning": ("", "M64 14L118 110H10ZM53 42H75L73 80H55ZM54 84H74V104H54Z"),
    "hole": ("M18 38V18H38M90 18H110V38M110 90V110H90M38 110H18V90M48 48L80 80M80 48L48 80", ""),
    "flow": ("M20 30H62A26 26 0 0 1 88 56V88", "M88 114L62 84H114Z"),
    "wall": ("", "M12 26H54V46H12ZM70 26H116V46H70ZM12 62H26V82H12ZM42 62H86V82H42ZM102 62H116V82H102ZM12 98H54V110H12ZM70 98H116V110H70Z"),
    "belt": ("M36 64H92A22 22 0 0 1 92 108H36A22 22 0 0 1 36 64ZM34 30H78", "M102 30L78 14V46Z" + _circle(38, 86, 3) + _circle(64, 86, 3) + _circle(90, 86, 3)),
    "pipe": ("M28 14V50A50 50 0 0 0 78 100H114M70 14V42A16 16 0 0 0 86 58H114", ""),
    "portal": ("M64 64A9 9 0 0 1 82 64A20 20 0 0 1 42 64A31 31 0 0 1 104 64A43 43 0 0 1 18 64Q18 28 50 18", ""),
    "spawner": ("M64 56V88", "M16 16H112L92 42H36ZM64 116L40 88H88Z"),
    "exit": ("M64 12V52M18 78V110H110V78", "M64 84L38 54H90Z"),
    "picture": ("M16 24H112V104H16Z", "M20 100L48 62L68 86L82 72L108 100Z" + _circle(86, 48, 5)),
    "grid": ("", "".join(_square(x, y, 34) for x in (22, 72) for y in (22, 72))),
    "folder": ("", "M16 28H50L61 41H112V102H16Z"),
    "plus": ("M64 24V104M24 64H104", ""),
    "minus": ("M24 64H104", ""),
}
"""Each icon's strokes, then its solid shapes."""


def icon(canvas, strokes, solids):
    if strokes:
        canvas.line(strokes, WHITE, 13)
    if solids:
        canvas.path(solids, WHITE, WHITE, 8, fill_rule="evenodd")


def sprites():
    return {f"icon-{name}": drawn(icon, *shapes) for name, shapes in ICONS.items()}
