"""AtCoder ABC297 G: take from low to high."""

import sprague


@sprague.game(where=lambda n, low, high: 1 <= low <= high)
def constrained_nim(n, low, high):
    for take in range(low, min(high, n) + 1):
        yield n - take, low, high
