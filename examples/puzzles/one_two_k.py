"""Codeforces 1194D: take 1, 2 or k."""

import sprague


@sprague.game(where=lambda n, k: k >= 3)
def one_two_k(n, k):
    for take in (1, 2, k):
        if take <= n:
            yield n - take, k
