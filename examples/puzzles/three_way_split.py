"""HDU 5795: shrink a heap, or cut it into three that are not empty."""

import sprague


@sprague.game
def three_way_split(n):
    yield from range(n)
    for a in range(1, n // 3 + 1):
        for b in range(a, (n - a) // 2 + 1):
            yield sprague.Split(a, b, n - a - b)
