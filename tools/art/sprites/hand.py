"""The gloved hand that points in tutorials. Its fingertip is at 40,10."""

from draw.color import WHITE

INK = "#2a1458"
CREASE = "#8f80c4"
GLOVE = (
    "M-10 10A10 10 0 0 1 10 10V37C13 29 26 30 27 40C32 33 43 36 43 46C49 41 58 45 57 55"
    "C57 72 54 82 44 91H3C-7 84 -18 73 -28 60C-35 50 -23 41 -16 50L-10 57Z"
)
CUFF = "M3 88Q23 93 45 88Q50 88 50 93V99Q50 103 45 104Q23 109 3 104Q-2 103 -2 99V93Q-2 88 3 88Z"


def paint(canvas):
    with canvas.at(42 + 16j, 0.98, -17, pivot=3.5j):
        with canvas.at(1 + 3.5j):
            canvas.path(GLOVE + CUFF, "#05020f", "#05020f", 9, alpha=0.25)
        canvas.line(GLOVE + CUFF, INK, 7)
        canvas.path(GLOVE, canvas.linear(WHITE, (WHITE, 1, 0.45), "#cfc6f2", start=0.1 + 0.1j, end=0.9 + 1j))
        canvas.path("M57 55C57 72 54 82 44 91H3Q-8 83 -15 75Q8 88 34 82Q52 76 57 55Z", "#a99be0", alpha=0.45)
        canvas.path("M6 2Q10 5 10 10V50Q4 30 6 2Z", "#b9aeea", alpha=0.5)
        canvas.line("M10 37V52M27 40V54M43 46V57M-10 57Q-8 63 -4 67", INK, 2.8)
        canvas.line("M14 66L16 78M26 66V79M38 67L36 78", CREASE, 2.6)
        canvas.path(CUFF, canvas.linear("#ffec9a", "#ffc93c", "#dd8614", end=0.5 + 1j), INK, 3)
        canvas.line("M4 93Q12 95 20 95", WHITE, 2.2, alpha=0.85)
