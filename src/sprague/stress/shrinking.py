"""Shrinking a failing test to one from which nothing more can be taken."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import TypeVar

from sprague.stress.statement import Case, Statement, Test

Item = TypeVar("Item")


class Shrinker:
    """`test` always obeys the statement and fails. `minimal` is False if time ran out."""

    def __init__(
        self, statement: Statement, test: Test, fails: Callable[[Test], bool], seconds: float
    ) -> None:
        self.statement, self.test, self.fails = statement, test, fails
        self.deadline = time.monotonic() + seconds
        self.minimal = False
        self._tried = {hash(tuple(test))}

    def run(self, suspect: int | None) -> None:
        """`suspect` is the first case whose answer was wrong."""
        try:
            if suspect is not None:  # alone, after the case before it, or after all before it
                starts = (suspect, max(suspect - 1, 0), 0)
                self._first(self.test[start : suspect + 1] for start in starts)
            before = None
            while before != self.test:
                before = self.test
                while self._first(_without(self.test)):
                    pass
                for at in range(len(self.test)):
                    self._simplify(at)
            self.minimal = True
        except TimeoutError:
            pass

    def _first(self, candidates: Iterator[Test]) -> bool:
        """Move to the first candidate that fails."""
        for test in candidates:
            if time.monotonic() > self.deadline:
                raise TimeoutError
            if hash(tuple(test)) not in self._tried:
                self._tried.add(hash(tuple(test)))
                if self.fails(test):
                    self.test = test
                    return True
        return False

    def _simplify(self, at: int) -> None:
        def attempt(cases: Iterator[Sequence[object]]) -> bool:
            allowed = filter(self.statement.allows, map(tuple, cases))
            return self._first([*self.test[:at], case, *self.test[at + 1 :]] for case in allowed)

        while attempt(_without(self.test[at])):
            pass
        width = self.statement.width
        if len(self.test[at]) <= 60:
            for place in range(len(self.test[at]) * width):
                while attempt(self._lowered(self.test[at], place)):
                    pass

    def _lowered(self, case: Case, place: int) -> Iterator[Case]:
        """One number nearer to 0. Even steps come first, since parity often decides."""
        numbers, width = self.statement.numbers(case), self.statement.width
        size = abs(numbers[place])
        sign = 1 if numbers[place] > 0 else -1
        steps = [size, size - 1, size - 2, size - 3]
        steps += [size >> shift << 1 for shift in range(2, size.bit_length())]
        for step in (step for step in [*steps, 2, 1] if 0 < step <= size):
            numbers[place] = sign * (size - step)
            # Radius 0 is allowed, but a counterexample should not lean on it.
            if width == 1:
                yield tuple(numbers)
            elif place % width < width - 1 or numbers[place]:
                yield tuple(zip(*[iter(numbers)] * width, strict=True))


def _without(items: Sequence[Item]) -> Iterator[list[Item]]:
    """Shorter lists, never empty: less a run of items, long runs first, then less any two."""
    run = len(items) // 2
    while run:
        for start in range(0, len(items), run):
            yield [*items[:start], *items[start + run :]]
        run //= 2
    if 2 < len(items) <= 10:
        yield from map(list, combinations(items, len(items) - 2))
