"""Codeforces 2004E: take an amount coprime to the heap."""

from math import gcd

import sprague


@sprague.game
def coprime(n):
    for take in range(1, n + 1):
        if gcd(take, n) == 1:
            yield n - take
