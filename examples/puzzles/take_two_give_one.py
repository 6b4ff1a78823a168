"""AtCoder ARC072 D: take 2i from one heap, and add i to the other."""

import sprague


@sprague.game
def take_two_give_one(x, y):
    for i in range(1, x // 2 + 1):
        yield x - 2 * i, y + i
    for i in range(1, y // 2 + 1):
        yield x + i, y - 2 * i
