"""AtCoder ARC091 F: take from 1 to n // k."""

import sprague


@sprague.game(where=lambda n, k: k >= 1)
def strange_nim(n, k):
    for take in range(1, n // k + 1):
        yield n - take, k
