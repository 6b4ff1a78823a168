"""Dawson's chess: mark a cell of a run, which also blocks its neighbours."""

import sprague


@sprague.game
def dawsons_chess(n):
    for cell in range(n):
        yield sprague.Split(max(cell - 1, 0), max(n - cell - 2, 0))
