"""Ground, cliffs and water seen obliquely from above, and the placing of things on them."""

from draw.color import darker, lighter, shade
from draw.geometry import anywhere, blob, edges, moved, points, polar, ridge, spline
from draw.svg import lens, polygon, polyline, smooth, xy
from scenes.nature import ground


def disc(center, rx, ry=None):
    """Path data for an ellipse, so that many can share one path."""
    arc = f"a{rx:.1f} {ry or rx:.1f} 0 1 0"
    return f"M{xy(center - rx)}{arc} {2 * rx:.1f} 0{arc} {-2 * rx:.1f} 0"


def rounded(knots, steps=4):
    """A closed, curving outline through the points in a string."""
    knots = points(knots)
    return spline(knots[-1:] + knots + knots[:2], steps)[steps : steps * (len(knots) + 1)]


def hill(canvas, knots, top, low, bottom=900, rim=None):
    """Ground under a curving skyline, which is returned."""
    skyline = spline(points(knots), 8)
    canvas.path(ground(skyline, bottom), canvas.linear(top, low))
    if rim:
        canvas.line(skyline, rim, 3, alpha=0.6)
    return skyline


def plateau(canvas, random, knots, height, top, rock):
    """Raised ground with a cliff on its near side. The outline runs clockwise; `top` is two colours."""
    rim = [point + polar(3, random.uniform(0, 360)) for point in rounded(knots)]
    foot = [point + height * random.uniform(0.88, 1.1) * 1j for point in rim]
    canvas.path(smooth(moved(foot, 10 + 12j)), rock[0], alpha=0.25)
    for (a, b), (c, d) in sorted(zip(edges(rim), edges(foot)), key=lambda face: face[0][0].imag):
        if b.real < a.real:
            level = round(0.52 - 0.26 * (b - a).imag / abs(b - a) + random.uniform(-0.12, 0.12), 1)
            face = canvas.linear(shade(rock, level + 0.08), shade(rock, level - 0.2))
            canvas.path([a, b, d, c], face, shade(rock, level - 0.2), 1)
            depth = random.uniform(0.35, 0.7) * height * 1j
            canvas.line([a + depth, (a + 2 * b) / 3 + depth + 2j], rock[1], 2, alpha=0.4)
    lip = [point + random.uniform(6, 15) * 1j for point in rim]
    canvas.path(smooth(lip), darker(top[1], 0.2), darker(top[1], 0.2), 4)
    canvas.path(smooth(rim), canvas.linear(*top), lighter(top[0], 0.15), 3)


def pond(canvas, random, knots, water, bank, shore):
    """Water sunk into the ground, so that its far bank shows."""
    rim = rounded(knots)
    canvas.path(smooth(rim), bank, shore, 16)
    canvas.path(smooth(rim), bank)
    middle = sum(rim) / len(rim)
    surface = [point + (14j if point.imag < middle.imag else 0) for point in rim]
    canvas.path(smooth(surface), canvas.linear(*water), lighter(water[0], 0.55), 3)
    spots = [middle + (random.choice(rim) - middle) * random.uniform(0.1, 0.7) + 6j for _ in range(16)]
    canvas.path("".join(lens(p - 16, p + random.uniform(8, 26), 0.08) for p in spots), "#fff", alpha=0.45)


def waterfall(canvas, random, top, width, height, color="#7fdcf0"):
    sheet = canvas.linear(color, lighter(color, 0.8))
    canvas.rect(top.real - width / 2, top.imag, width, height, sheet, rx=6)
    for tone in ("#fff", darker(color, 0.12)):
        starts = [top + complex(random.uniform(-0.42, 0.42) * width, random.uniform(0, 0.6) * height) for _ in range(9)]
        canvas.path("".join(lens(p, p + height * 0.4j, 4 / height * 2.5) for p in starts), tone, alpha=0.7)
    foot = top + height * 1j
    canvas.glow(foot, width * 1.3, "#fff", 0.6, 0.5)
    foam = (disc(foot + width * (i / 5 - 0.6), width * random.uniform(0.11, 0.2)) for i in range(7))
    canvas.path("".join(foam), "#f4fdff")


def dapple(canvas, random, box, count, radius, color, alpha):
    """Soft-edged patches that keep flat ground from looking bare."""
    for _ in range(count):
        patch = blob(random, anywhere(random, *box), radius * random.uniform(0.4, 1.2), 9, 0.3, 0.36)
        canvas.path(smooth(patch), color, alpha=alpha)


def knolls(canvas, random, light, dark):
    """Low rises across the middle of a map. Each fades out at its foot, so that a path can cross it."""
    for foot in points("930,365 520,410 1170,470 770,520 410,590 1050,640 650,690"):
        with canvas.at(foot, random.uniform(0.85, 1.15), flip=random.random() < 0.5):
            canvas.glow(20 - 44j, 190, dark, 0.3, 0.26)
            crest = "M-180 10C-110 0 -90 -56 -20 -56C40 -56 50 -30 90 -28S150 2 190 10"
            canvas.path(crest + "Z", canvas.linear((light, 0.85), (light, 0.3), (light, 0)))


def tufts(canvas, spots, color, alpha=0.6):
    canvas.line("".join(f"M{p.real:.0f} {p.imag:.0f}l-4-7m8 7v-10m4 10l4-7" for p in spots), color, 2.2, alpha=alpha)


def pebbles(canvas, random, spots, size, light, dark):
    sized = [(spot, size * random.uniform(0.5, 1.2)) for spot in spots]
    canvas.path("".join(disc(p + 1 + 2j, r * 1.1, r * 0.62) for p, r in sized), dark)
    canvas.path("".join(disc(p, r, r * 0.55) for p, r in sized), light)


def waves(canvas, spots, color="#fff", alpha=0.45):
    canvas.line("".join(f"M{p.real:.0f} {p.imag:.0f}q8 6 16 0q8 6 16 0" for p in spots), color, 2.4, alpha=alpha)


def scatter(random, box, count, gap=0, allowed=lambda point: True):
    """Up to `count` random points in a box, at least `gap` apart."""
    spots = []
    for _ in range(count * 20):
        spot = anywhere(random, *box)
        if len(spots) < count and allowed(spot) and all(abs(spot - other) >= gap for other in spots):
            spots.append(spot)
    return spots


def each(spots, scale, painter, *arguments):
    """Things for `stand`: one at each of the spots, which may be written as a string."""
    return [(spot, scale, painter, arguments) for spot in (points(spots) if isinstance(spots, str) else spots)]


def stand(canvas, random, *groups):
    """Paints things from the farthest to the nearest. A negative scale mirrors, and a pair is a range."""
    for spot, scale, painter, arguments in sorted(sum(groups, []), key=lambda thing: thing[0].imag):
        scale = random.uniform(*scale) if isinstance(scale, tuple) else scale
        with canvas.at(spot, abs(scale), flip=scale < 0):
            painter(canvas, random, *arguments)


def shadow(canvas, width):
    canvas.ellipse(width * 0.2 + 1j, width, width * 0.27, "#140a38", alpha=0.22)


def motes(canvas, random, box, count, color):
    """Fireflies, or specks that catch the light."""
    for spot in scatter(random, box, count):
        size = random.uniform(0.6, 1.3)
        canvas.glow(spot, 12 * size, color, 0.6)
        canvas.circle(spot, 1.8 * size, lighter(color, 0.7))


def shafts(canvas, source, angles, length, color, alpha):
    """Beams of light that fan out from `source` and fade."""
    fade = canvas.linear((color, 1), (color, 0))
    for angle, spread in angles:
        beam = [source, source + polar(length, angle), source + polar(length, angle + spread)]
        canvas.path(beam, fade, alpha=alpha)


def crag(canvas, random, knots, closing, fill, edge):
    """A rough rock face along `knots`, closed off through the points `closing`, with a lit edge."""
    line = ridge(random, points(knots), 0.12, 2)
    canvas.path(polygon(line + points(closing)), fill)
    canvas.line(polyline(line), edge, 2.5, alpha=0.55)
    return line
