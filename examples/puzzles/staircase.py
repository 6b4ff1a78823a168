"""Staircase Nim: move stones one step down, or off the first step."""

import sprague


@sprague.game
def staircase(*steps):
    for at, stones in enumerate(steps):
        for moved in range(1, stones + 1):
            below = (*steps[: at - 1], steps[at - 1] + moved) if at else ()
            yield (*below, stones - moved, *steps[at + 1 :])
