"""Cram: put a domino on two free cells. `sprague solve cram.py 4 5` is the empty 4×5 board.

Bit `row * (columns + 1) + column` of `filled` marks a cell that is taken. The spare bit of each
row keeps dominoes from wrapping round its end.
"""

from functools import cache

import sprague


@cache
def board(rows, columns):
    return sum(((1 << columns) - 1) << row * (columns + 1) for row in range(rows))


def free_cells(rows, columns, filled):
    return (board(rows, columns) & ~filled).bit_count()


@sprague.game(least=1, prune=True, size=free_cells)
def cram(rows, columns, filled=0):
    free, width = board(rows, columns) & ~filled, columns + 1
    for cell in range(rows * width):
        for way, domino in (("across", 3 << cell), ("down", (1 | 1 << width) << cell)):
            if free & domino == domino:
                words = f"{way} from row {cell // width + 1}, column {cell % width + 1}"
                yield sprague.Label(words, sprague.Split(*regions(free ^ domino, width)))


def regions(free, width):
    """The connected regions of more than one cell."""
    while free:
        region, grown = 0, free & -free
        while grown != region:
            region = grown
            grown = free & (region | region << 1 | region >> 1 | region << width | region >> width)
        free ^= region
        if region & region - 1:
            yield position(region, width)


@cache
def position(region, width):
    """A region in its bounding box, turned and flipped to one standard form."""
    bits = f"{region:b}"[::-1]
    rows = [bits[at : at + width].ljust(width, "0") for at in range(0, len(bits), width)]
    forms = []
    for _ in range(2):
        rows = ["".join(column) for column in zip(*rows, strict=True) if "1" in column]
    for grid in (rows, ["".join(column) for column in zip(*rows, strict=True)]):
        for text in ("0".join(grid), "0".join(grid[::-1])):
            for cells in (int(text, 2), int(text[::-1], 2)):
                forms.append((len(grid), len(grid[0]), board(len(grid), len(grid[0])) ^ cells))
    return min(forms)
