"""Nim, to be played misère: shrink one heap."""

import sprague


@sprague.game(unordered=True)
def nim(*heaps):
    for at, heap in enumerate(heaps):
        for left in range(heap):
            yield (*heaps[:at], left, *heaps[at + 1 :])
