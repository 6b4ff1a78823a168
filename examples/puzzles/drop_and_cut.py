"""SDOI2009 E&D: drop one heap, and cut the other into a new pair."""

import sprague


@sprague.game(least=1)
def drop_and_cut(a, b):
    for kept in (a, b):
        for part in range(1, kept):
            yield part, kept - part
