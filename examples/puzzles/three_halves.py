"""Codeforces 603C with k = 3: take one, or turn 2x into three heaps of x."""

import sprague


@sprague.game(least=1)
def three_halves(n):
    if n > 0:
        yield n - 1
        if n % 2 == 0:
            yield sprague.Split(n // 2, n // 2, n // 2)
