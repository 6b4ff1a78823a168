"""A game with draws: take 2 or 5 stones, or add 2 to a heap that is a positive multiple of 4."""

import sprague


@sprague.game
def refill(n):
    for take in (2, 5):
        if take <= n:
            yield n - take
    if n and n % 4 == 0:
        yield n + 2
