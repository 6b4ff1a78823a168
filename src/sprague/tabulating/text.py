"""Tables as text, CSV, JSON and OEIS b-files."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any

from sprague.errors import InputError
from sprague.rules import Outcome
from sprague.search import loopy
from sprague.tabulating.sheet import Entry, Sheet, outcome_of

_MARKS = {Outcome.WIN: ".", Outcome.LOSS: "L", Outcome.DRAW: "D"}


def lines(sheet: Sheet, kind: str) -> Iterator[str]:
    writers = {"text": _text, "csv": _csv, "json": _json, "bfile": _bfile}
    if kind not in writers:
        raise InputError(f"a table's format is one of {', '.join(writers)}")
    return (f"{line}\n" for line in writers[kind](sheet))


def _cell(entry: Entry) -> str:
    return _MARKS[entry] if isinstance(entry, Outcome) else loopy.spell_value(entry)


def _text(sheet: Sheet) -> Iterator[str]:
    yield sheet.title
    if not sheet.keys:
        yield "There is no starting position that small."
        return
    if sheet.signature.one_heap or sheet.is_grid:
        if isinstance(sheet.entries[0], Outcome):
            yield "The player to move: L loses, . wins" + ", D draws" * (
                Outcome.DRAW in sheet.entries
            )
        yield from _grid(sheet) if sheet.is_grid else _row(sheet)
        return
    names = [" ".join(map(str, key)) for key in sheet.keys]
    width = max(map(len, names))
    for name, entry in zip(names, sheet.entries, strict=True):
        yield f"{name:{width}}  {entry.value if isinstance(entry, Outcome) else _cell(entry)}"


def _row(sheet: Sheet) -> Iterator[str]:
    """Twenty heaps a line, or ten if the values are wide."""
    width = max(2, *(len(_cell(entry)) for entry in set(sheet.entries)))
    step = 20 if width == 2 else 10
    name = sheet.signature.names[0]
    margin = max(len(name), len(str(sheet.keys[0])) + 1, len(str(sheet.keys[-1])))
    yield _aligned(name, margin, [f"+{at}" if at < 10 else str(at) for at in range(step)], width)
    cells: list[str] = []
    start = None
    for heap, entry in zip(sheet.keys, sheet.entries, strict=True):
        if start != heap - heap % step:
            if cells:
                yield _aligned(start, margin, cells, width)
            start, cells = heap - heap % step, []
        cells += [""] * (heap % step - len(cells)) + [_cell(entry)]
    yield _aligned(start, margin, cells, width)


def _grid(sheet: Sheet) -> Iterator[str]:
    cells = dict(zip(sheet.keys, map(_cell, sheet.entries), strict=True))
    rows, columns = (sorted({key[axis] for key in cells}) for axis in (0, 1))
    corner = "\\".join(sheet.signature.names)
    margin = max(len(corner), len(str(rows[-1])))
    width = max(map(len, [*cells.values(), *map(str, columns)]))
    yield _aligned(corner, margin, columns, width)
    for row in rows:
        yield _aligned(row, margin, [cells.get((row, column), "") for column in columns], width)


def _aligned(head: object, margin: int, cells: Sequence[object], width: int) -> str:
    return f"{head:>{margin}} | {' '.join(f'{cell:>{width}}' for cell in cells)}".rstrip()


def _rows(sheet: Sheet) -> Iterator[tuple[Any, int | None, str]]:
    for key, entry in zip(sheet.keys, sheet.entries, strict=True):
        arguments = (key,) if sheet.signature.one_heap else key
        yield arguments, entry if isinstance(entry, int) else None, outcome_of(entry).value


def _csv(sheet: Sheet) -> Iterator[str]:
    # Cells are numbers and Python identifiers, so none needs quoting or can be a formula.
    names, rest = sheet.signature.names, sheet.signature.rest
    yield ",".join([*names, *([rest] if rest else []), "value", "outcome"])
    for arguments, value, outcome in _rows(sheet):
        cells = list(map(str, arguments))
        if rest:
            cells[len(names) :] = [" ".join(cells[len(names) :])]
        yield ",".join([*cells, "" if value is None else str(value), outcome])


def _json(sheet: Sheet) -> Iterator[str]:
    yield "["
    for left, (arguments, value, outcome) in enumerate(_rows(sheet), 1 - len(sheet.keys)):
        record = {"position": arguments, "value": value, "outcome": outcome}
        yield json.dumps(record) + "," * (left < 0)
    yield "]"


def _bfile(sheet: Sheet) -> Iterator[str]:
    if not sheet.signature.one_heap and not sheet.is_grid:
        raise InputError("a b-file holds a game of one or two arguments; use csv")
    if any(isinstance(entry, frozenset) or entry is Outcome.DRAW for entry in sheet.entries):
        raise InputError("a b-file holds whole numbers, and some values here are infinite; use csv")
    keys, entries = sheet.keys, sheet.entries
    if sheet.is_grid and keys:  # by complete antidiagonals, as the OEIS reads a square array
        last = max(map(max, keys)) + sheet.signature.least
        order = sorted((sum(key), at) for at, key in enumerate(keys) if sum(key) <= last)
        keys, entries = range(len(order)), [entries[at] for _, at in order]
    for key, entry in zip(keys, entries, strict=True):
        yield f"{key} {int(entry is Outcome.WIN) if isinstance(entry, Outcome) else entry}"
