"""HDU 3537: a head at index n becomes up to two heads at distinct lower indices."""

import sprague


@sprague.game
def mock_turtles(n):
    yield sprague.Split()
    for a in range(n):
        yield a
        for b in range(a):
            yield sprague.Split(a, b)
