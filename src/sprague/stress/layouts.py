"""Layouts of circles that are valid by construction.

Each takes a random source, a count, and the bound on |x|, |y| and r, which must be at least the
count and at least 100.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from math import isqrt
from random import Random

Circle = tuple[int, int, int]
Layout = Callable[[Random, int, int], list[Circle]]


def _cells(rng: Random, count: int, extent: int) -> Iterator[Circle]:
    """Discs with gaps between them, at random places of a square grid."""
    side = isqrt(max(count - 1, 0)) + 1
    width = 2 * extent // side
    for cell in rng.sample(range(side * side), count):
        row, column = divmod(cell, side)
        corner = width // 2 - extent
        yield corner + column * width, corner + row * width, width // 2 - 1


def _within(rng: Random, disc: Circle, radius: int) -> Circle:
    """A circle of the given radius somewhere in the disc."""
    x, y, room = disc
    slack = (room - radius) // 2
    return x + rng.randint(-slack, slack), y + rng.randint(-slack, slack), radius


def grid(rng: Random, count: int, extent: int) -> list[Circle]:
    """Scattered, with no nesting."""
    return [_within(rng, cell, rng.randint(1, cell[2])) for cell in _cells(rng, count, extent)]


def concentric(rng: Random, count: int, extent: int) -> list[Circle]:
    x, y = rng.randint(-extent, extent), rng.randint(-extent, extent)
    return [(x, y, radius) for radius in rng.sample(range(1, extent + 1), count)]


def columns(rng: Random, count: int, extent: int) -> list[Circle]:
    """Two columns, so that a vertical line meets half of the circles at once."""
    rows = max((count + 1) // 2, 2)
    step = 2 * extent // rows
    return [
        (
            extent if at % 2 else -extent,
            at // 2 * step + step // 2 - extent,
            rng.randint(1, max((step - 1) // 2, 1)),
        )
        for at in range(count)
    ]


def towers(rng: Random, count: int, extent: int) -> list[Circle]:
    """Scattered nests, each up to eight deep."""
    heights = []
    while count:
        heights.append(rng.randint(1, min(count, 8)))
        count -= heights[-1]
    return [
        (x, y, radius)
        for height, (x, y, room) in zip(heights, _cells(rng, len(heights), extent), strict=True)
        for radius in rng.sample(range(1, room + 1), height)
    ]


def bushy(rng: Random, count: int, extent: int) -> list[Circle]:
    """Each circle holds several others, many levels down."""

    def grow() -> Iterator[Circle]:
        # Each entry is a square to fill: its centre and half its side.
        squares = [(0, 0, extent)]
        for x, y, half in squares:
            side = rng.choice((2, 2, 3))
            cell = half // side
            if cell < 2:
                continue
            for spot in rng.sample(range(side * side), rng.randint(3, side * side)):
                row, column = divmod(spot, side)
                u, v = x + (2 * column + 1 - side) * cell, y + (2 * row + 1 - side) * cell
                squares.append((u, v, (cell - 1) * 7 // 10))
                yield u, v, cell - 1

    while len(circles := list(islice(grow(), count))) < count:
        pass  # an unlucky start left too little room
    return circles


SHAPES: dict[str, Layout] = {
    shape.__name__: shape for shape in (grid, concentric, columns, towers, bushy)
}
