"""Codeforces 1147C: shrink exactly half of an even number of heaps."""

from itertools import combinations, product

import sprague


@sprague.game(unordered=True, where=lambda *heaps: len(heaps) % 2 == 0)
def shrink_half(*heaps):
    for chosen in combinations(range(len(heaps)), len(heaps) // 2):
        sizes = [range(heap) if at in chosen else [heap] for at, heap in enumerate(heaps)]
        yield from product(*sizes)
