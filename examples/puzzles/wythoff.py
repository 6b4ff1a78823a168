"""Wythoff's game: take from one heap, or equally from both."""

import sprague


@sprague.game
def wythoff(a, b):
    for take in range(1, max(a, b) + 1):
        if take <= a:
            yield a - take, b
        if take <= b:
            yield a, b - take
        if take <= min(a, b):
            yield a - take, b - take
