"""Orders the events of the circle sweep. Circles come flat: x, y, r, x, y, r, ...

Event 2c opens circle c at x - r, and event 2c + 1 closes it at x + r. At one x, openings come
first, so that circles which touch there are open together.
"""

from __future__ import annotations

from array import array


def extent(circles: array[int]) -> int:
    """The largest magnitude among the numbers, or -1 if a radius is negative."""
    largest = 0
    for at in range(0, len(circles), 3):
        if circles[at + 2] < 0:
            return -1
        largest = max(largest, abs(circles[at]), abs(circles[at + 1]), circles[at + 2])
    return largest


def radix_order(circles: array[int], largest: int) -> array[int]:
    """The events in order, for at most 2**24 circles of extent `largest` <= 10**9.

    An entry is a key below 2**33 over an event below 2**25, so it fits in 64 bits.
    """
    total = len(circles) // 3 * 2
    source = array("q", [0]) * total
    target = array("q", [0]) * total
    for circle in range(total // 2):
        middle = circles[3 * circle] + 2 * largest
        radius = circles[3 * circle + 2]
        source[2 * circle] = (middle - radius) << 26 | 2 * circle
        source[2 * circle + 1] = ((middle + radius) * 2 + 1) << 25 | (2 * circle + 1)
    # Few buckets for few events, so that a file of tiny cases stays linear.
    width = 9 if total > 200 else 4
    mask = (1 << width) - 1
    starts = array("q", [0]) * (mask + 2)
    shift = 0
    while (8 * largest + 1) >> shift:
        for digit in range(mask + 2):
            starts[digit] = 0
        for at in range(total):
            starts[(source[at] >> (25 + shift) & mask) + 1] += 1
        for digit in range(mask):
            starts[digit + 1] += starts[digit]
        for at in range(total):
            digit = source[at] >> (25 + shift) & mask
            target[starts[digit]] = source[at]
            starts[digit] += 1
        source, target = target, source
        shift += width
    result = array("i", [0]) * total
    events = result
    for at in range(total):
        events[at] = source[at] & 0x1FFFFFF
    return result
