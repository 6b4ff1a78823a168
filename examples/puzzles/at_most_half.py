"""LightOJ 1296: take at most half."""

import sprague


@sprague.game(least=1)
def at_most_half(n):
    for take in range(1, n // 2 + 1):
        yield n - take
