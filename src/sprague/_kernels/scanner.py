"""Cuts ASCII text into words and reads those that are plain integers."""

from __future__ import annotations

from array import array

# Stands in the values for a word that is not a plain integer. No integer of 18 digits equals it.
OTHER = -(2**63)


def scan(
    data: bytes,
    line: int,
    values: array[int],
    lines: array[int],
    others: list[tuple[int, int, int]],
) -> tuple[int, int]:
    """Store each word's value and line; return how many words there are and the next line.

    `data` ends in white space, and both arrays hold len(data) // 2 entries. A plain integer has at
    most 18 digits and is spelled as str() spells it. Any other word goes to `others` as (index,
    start, end).
    """
    count = 0
    at = 0
    end = len(data)
    while at < end:
        byte = data[at]
        if byte == 32 or 9 <= byte <= 13:
            line += byte == 10
            at += 1
            continue
        start = at
        negative = byte == 45
        at += negative
        first = at
        value = 0
        byte = data[at]
        while 48 <= byte <= 57 and at - first < 18:
            value = value * 10 + (byte - 48)
            at += 1
            byte = data[at]
        padded = (data[first] == 48) & (at - start > 1)
        if (byte == 32 or 9 <= byte <= 13) and at > first and not padded:
            values[count] = value * (1 - 2 * negative)
        else:
            while not (byte == 32 or 9 <= byte <= 13):
                at += 1
                byte = data[at]
            values[count] = OTHER
            others.append((count, start, at))
        lines[count] = line
        count += 1
        line += byte == 10
        at += 1
    return count, line
