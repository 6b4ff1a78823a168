"""The table that a guess is fitted to and checked against."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, product
from random import Random
from typing import Any

from sprague.errors import BudgetError, RulesError
from sprague.formulas.formula import Arguments
from sprague.limits import Meter, budget, report
from sprague.position import Game
from sprague.rules import Outcome, Signature
from sprague.tabulating import starts
from sprague.tabulating.sheet import Entry, outcome_of
from sprague.tabulating.tables import entry_at

Rows = dict[Arguments, int]

_PROBES = 300
_PROBE_WORK = 20_000
# An error in the rules this far out is taken for the end of their range, not for a mistake.
_ENOUGH = 60


def size(signature: Signature, arguments: Arguments) -> int:
    """The largest named argument, or a list's total and length together."""
    named = len(signature.names)
    return max(*arguments[:named], sum(arguments[named:]) + len(arguments) - named, 0)


def _shells(signature: Signature) -> Iterator[Arguments]:
    """Every position, by size, before `where` has its say."""
    arity, least = len(signature.names), signature.least
    for edge in count(least):
        if signature.rest:
            for named in product(range(least, edge + 1), repeat=arity):
                for weight in range(1, edge + 1) if edge in named else [edge]:
                    for length in range(1, weight // (least + 1) + 1):
                        for rest in starts.lists(signature, weight - length, length):
                            yield named + rest
            continue
        for first in range(arity - 1 if signature.unordered else 0, arity):
            inner, outer = range(least, edge + signature.unordered), range(least, edge + 1)
            for others in product(*[inner] * first, [edge], *[outer] * (arity - first - 1)):
                if not signature.unordered or list(others) == sorted(others):
                    yield others


def random_position(signature: Signature, rng: Random, scale: int, length: int) -> Arguments | None:
    """Uneven on purpose: ties, tiny heaps and round numbers are where formulas go wrong."""
    least = signature.least
    for _ in range(20):
        top = scale if rng.random() < 0.5 else round(scale ** rng.random())
        tiny, tied = rng.choice((0, 0, 0.3, 0.9)), rng.choice((0, 0.3))
        found: list[int] = []
        for _ in range(len(signature.names) + (rng.randint(1, length) if signature.rest else 0)):
            if signature.one_heap:
                heap = rng.randint(scale // 3, scale)
            elif found and rng.random() < tied:
                heap = rng.choice(found) + rng.choice((-1, 0, 0, 0, 1))
            elif rng.random() < tiny:
                heap = least + (rng.random() < 0.2)
            else:
                heap = least + rng.randint(
                    0, top if rng.random() < 0.6 else round(top ** rng.random())
                )
            if heap > 8 and rng.random() < 0.2:
                heap = _round_number(rng, heap)
            found.append(max(heap, least))
        orders = (
            [sorted(found)] if signature.unordered else [found, sorted(found), sorted(found)[::-1]]
        )
        for order in orders:
            if signature.allows(order):
                return tuple(order)
    return None


def _round_number(rng: Random, near: int) -> int:
    """Next to a power, a multiple of one, or a Fibonacci number."""
    base = rng.choice((0, 2, 2, 2, 3))
    number, following = rng.choice((1, 1, 1, 3, 5)) if base else 1, 2
    while (number * base or following) <= near:
        number, following = number * base or following, number + following
    return number + rng.choice((-1, 0, 0, 0, 1))


class Survey:
    """Exact results: of all positions up to a size, and of random ones beyond."""

    def __init__(self, game: Game[Any, Any], outcome: bool, misere: bool, rng: Random) -> None:
        signature = starts.signature_of(game, "a guess")
        self.game, self.outcome, self.misere, self.rng = game, outcome, misere, rng
        self.signature = signature._replace(least=max(signature.least, 0))
        self.shell: dict[Arguments, Entry] = {}
        self.probes: dict[Arguments, Entry] = {}
        self.ended: str | None = None  # why the table cannot grow
        self._pending = _shells(self.signature)
        self._next = next(self._pending)
        self._meter = Meter()

    def entry(self, arguments: Arguments, meter: Meter) -> Entry:
        return entry_at(self.game, arguments, self.misere, self.outcome, meter)

    def grow(self, positions: int, seconds: float) -> None:
        """Up to a number of positions in all, or for as long as allowed."""
        start = time.monotonic()
        share = seconds if self.signature.one_heap else seconds * 0.7
        self._extend(positions, start + share)
        if self.shell and not self.signature.one_heap:
            self._probe(min(start + seconds, time.monotonic() + share / 2))
        report(f"{len(self.shell) + len(self.probes):,} positions tabulated")

    def _extend(self, positions: int, deadline: float) -> None:
        meter = self._meter
        meter.limits = meter.limits._replace(deadline=deadline)
        try:
            while len(self.shell) < positions and not self.ended and time.monotonic() < deadline:
                if self.signature.allows(self._next):
                    self.shell[self._next] = self.entry(self._next, meter)
                self._next = next(self._pending)
        except (BudgetError, RulesError) as error:
            if isinstance(error, BudgetError) and time.monotonic() > deadline:
                return
            if len(self.shell) < (_ENOUGH if isinstance(error, RulesError) else 1):
                raise
            self.ended = str(error).splitlines()[0]

    def _probe(self, deadline: float) -> None:
        edge = size(self.signature, self._next)
        # Counted in work, so that a busy machine makes the same table as an idle one.
        allowance = self._meter.work
        for _ in range(_PROBES):
            if (left := deadline - time.monotonic()) <= 0 or allowance <= 0:
                return
            length = self.rng.choice((3, 5, 8, edge))
            scale = max(2 * edge // length, 2) if self.signature.rest else 3 * edge
            arguments = random_position(self.signature, self.rng, scale, max(length, 1))
            if arguments and size(self.signature, arguments) > edge:
                with budget(work=_PROBE_WORK, seconds=left), suppress(BudgetError, RulesError):
                    meter = Meter()
                    self.probes[arguments] = self.entry(arguments, meter)
                allowance -= meter.work

    def entries(self) -> list[Entry]:
        return [*self.shell.values(), *self.probes.values()]

    def split(self, boolean: bool) -> tuple[Rows, Rows]:
        """The smaller positions, to fit to, and the larger, which stay unseen."""
        probes = sorted(self.probes.keys() - self.shell.keys(), key=lambda p: (sum(p), p))
        shell = list(self.shell)
        cut, middle = len(shell) // 3, len(probes) // 2
        known = self.shell | self.probes
        fitted, unseen = (
            {position: as_number(known[position], boolean) for position in positions}
            for positions in (shell[:cut] + probes[:middle], shell[cut:] + probes[middle:])
        )
        return fitted, unseen


def as_number(entry: Entry, boolean: bool) -> int:
    """1 for a win, or the value; -1 for what no formula gives."""
    if boolean:
        return {Outcome.WIN: 1, Outcome.LOSS: 0, Outcome.DRAW: -1}[outcome_of(entry)]
    return entry if isinstance(entry, int) else -1
