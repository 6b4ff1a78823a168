"""Bacterial Tactics (Code Jam 2019): fill a whole row or column that has no # in it.

The judge asks how many (cell, direction) openings win: `python bacteria.py < input`.
"""

import sys

import sprague


@sprague.game
def dish(*rows: str):
    for i, row in enumerate(rows):
        if row and "#" not in row:
            yield sprague.Label(f"row {i + 1}", sprague.Split(rows[:i], rows[i + 1 :]))
    for j, column in enumerate(zip(*rows, strict=True)):
        if "#" not in column:
            left, right = tuple(row[:j] for row in rows), tuple(row[j + 1 :] for row in rows)
            yield sprague.Label(f"column {j + 1}", sprague.Split(left, right))


if __name__ == "__main__":
    words = iter(sys.stdin.read().split())
    for case in range(1, int(next(words)) + 1):
        height, width = int(next(words)), int(next(words))
        moves = dish(*(next(words) for _ in range(height))).winning_moves()
        print(f"Case #{case}: {sum(width if 'row' in str(move) else height for move in moves)}")
