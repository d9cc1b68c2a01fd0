"""Draws cycles against message size as SVG: a panel for each core, a line for each suite."""

from __future__ import annotations

from math import log

Point = tuple[float, float]
Curve = dict[int, int]  # Cycles by size.

PANEL, GAP, HEIGHT = 250, 24, 250
LEFT, TOP, BOTTOM = 72, 64, 52
SIZES = (1, 4, 16, 64, 256, 1024)
CYCLES = (2_000, 5_000, 10_000, 20_000, 50_000, 100_000, 200_000)
STROKES = ('stroke="#0b62a4"', 'stroke="#c8500a" stroke-dasharray="6 3"')


def _share(value: int, scale: tuple[int, ...]) -> float:
    return log(value / scale[0]) / log(scale[-1] / scale[0])


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{text}</text>'


def _line(points: list[Point], stroke: str, width: int = 2) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" {stroke} stroke-width="{width}"/>'


def _y(cycles: int) -> float:
    return TOP + HEIGHT * (1 - _share(cycles, CYCLES))


def _panel(left: int, title: str, curves: dict[str, Curve]) -> list[str]:
    def x(size: int) -> float:
        return left + PANEL * _share(size, SIZES)

    grid: list[list[Point]] = [[(x(size), TOP), (x(size), TOP + HEIGHT)] for size in SIZES]
    grid += [[(left, _y(cycles)), (left + PANEL, _y(cycles))] for cycles in CYCLES]
    return [
        _text(left + PANEL / 2, TOP - 10, title),
        *(_line(points, 'stroke="#ddd"', 1) for points in grid),
        *(
            _text(x(size), TOP + HEIGHT + 18, str(size), "end" if size == SIZES[-1] else "middle")
            for size in SIZES
        ),
        *(
            _line([(x(size), _y(cycles)) for size, cycles in curve.items()], stroke)
            for curve, stroke in zip(curves.values(), STROKES, strict=True)
        ),
    ]


def draw(panels: dict[str, dict[str, Curve]]) -> str:
    width, height = LEFT + len(panels) * (PANEL + GAP), TOP + HEIGHT + BOTTOM
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        ' font-family="sans-serif" font-size="13" fill="#222">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        _text(LEFT, 24, "Modelled cycles to encrypt one message", "start"),
        _text((LEFT + width - GAP) / 2, height - 10, "Bytes in the message"),
        *(_text(LEFT - 8, _y(cycles) + 4, f"{cycles:,}", "end") for cycles in CYCLES),
    ]
    for index, (title, curves) in enumerate(panels.items()):
        parts += _panel(LEFT + index * (PANEL + GAP), title, curves)
    for index, suite in enumerate(next(iter(panels.values()))):
        x = width - 370 + 200 * index
        parts += [_line([(x, 20), (x + 30, 20)], STROKES[index]), _text(x + 36, 24, suite, "start")]
    return "\n".join([*parts, "</svg>\n"])
