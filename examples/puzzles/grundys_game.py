"""Grundy's game: cut a heap into two unequal heaps."""

import sprague


@sprague.game
def grundys_game(n):
    for part in range(1, (n + 1) // 2):
        yield sprague.Split(part, n - part)
