"""Chomp: eat a square with all above it and to its right. The first square is poison.

A position is the length of each row, from the bottom: `sprague solve chomp.py 4 4 4`.
"""

import sprague


@sprague.game(least=1, where=lambda *rows: list(rows) == sorted(rows, reverse=True))
def chomp(*rows):
    for row, length in enumerate(rows):
        for column in range(row == 0, length):
            above = tuple(min(other, column) for other in rows[row:] if column)
            yield sprague.Label(f"eat row {row + 1}, column {column + 1}", rows[:row] + above)
