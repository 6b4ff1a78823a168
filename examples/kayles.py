"""Kayles: knock down one pin, or two that stand side by side."""

import sprague


@sprague.game
def kayles(n):
    for take in (1, 2):
        for left in range(n - take + 1):
            yield sprague.Split(left, n - take - left)
