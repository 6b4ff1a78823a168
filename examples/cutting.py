"""Cutting Game (POJ 2311): cut a sheet along a grid line; whoever cuts out a 1×1 wins.

Leaving a strip of width 1 loses at once, so those cuts are not counted as moves.

    sprague judge cutting.py --until-eof --words WIN,LOSE
"""

import sprague


@sprague.game(unordered=True, least=2)
def cutting(width, height):
    for cut in range(2, width // 2 + 1):
        yield sprague.Split((cut, height), (width - cut, height))
    for cut in range(2, height // 2 + 1):
        yield sprague.Split((width, cut), (width, height - cut))
