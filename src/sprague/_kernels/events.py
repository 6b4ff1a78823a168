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
    count = len(circles) // 3
    upward = array("q", [0]) * count
    for circle in range(count):
        upward[circle] = (circles[3 * circle + 1] + largest) << 25 | circle
    # Circles that open together are placed fastest from the bottom up.
    if _many_ties(circles):
        upward = _sorted(upward, 2 * largest)
    entries = array("q", [0]) * (2 * count)
    for at in range(count):
        circle = upward[at] & 0x1FFFFFF
        middle = circles[3 * circle] + 2 * largest
        radius = circles[3 * circle + 2]
        entries[2 * at] = (middle - radius) << 26 | 2 * circle
        entries[2 * at + 1] = ((middle + radius) * 2 + 1) << 25 | (2 * circle + 1)
    entries = _sorted(entries, 8 * largest + 1)
    result = array("i", [0]) * (2 * count)
    events = result
    for at in range(2 * count):
        events[at] = entries[at] & 0x1FFFFFF
    return result


def _many_ties(circles: array[int]) -> bool:
    """Whether many of the first circles share their left ends."""
    ties = 0
    for one in range(0, min(len(circles), 3 * 32), 3):
        for two in range(0, one, 3):
            ties += circles[one] - circles[one + 2] == circles[two] - circles[two + 2]
    return ties >= 16


def _sorted(source: array[int], largest_key: int) -> array[int]:
    """A stable radix sort by the bits above the lowest 25. It overwrites `source`."""
    total = len(source)
    target = array("q", [0]) * total
    # Few buckets for few entries, so that a file of tiny cases stays linear.
    width = 9 if total > 200 else 4
    mask = (1 << width) - 1
    starts = array("q", [0]) * (mask + 2)
    shift = 0
    while largest_key >> shift:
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
    return source
