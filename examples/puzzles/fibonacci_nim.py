"""Fibonacci Nim: take up to the limit, which becomes twice what was taken."""

import sprague


@sprague.game(least=1)
def fibonacci_nim(n, limit):
    for take in range(1, min(n, limit) + 1):
        yield n - take, 2 * take
