"""Primes and factors."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from sprague.formulas.formula import Formula
from sprague.formulas.kinds.arithmetic import basics
from sprague.formulas.task import Task
from sprague.formulas.terms import Bank, call, combine

_COUNTS = ("prime_factors", "distinct_primes", "divisors", "exponent_xor")


def propose(task: Task) -> Iterator[Formula]:
    if not task.names.rest:
        yield from task.tree(_stock)


def _stock(bank: Bank) -> None:
    basics(bank)
    columns = []
    for n in bank.variables:
        odd, twos = call("without_zeros", n, 2), call("trailing_zeros", n, 2)
        counts = [call(name, source) for source in (n, odd) for name in _COUNTS]
        bank.add([*counts, odd, twos], (2, 3))
        primes = bank.add([call("least_prime", n), call("greatest_prime", n)], (4,))
        bank.add([call("primes_up_to", term) for term in (n, *primes)])
        bank.add([combine(counts[len(_COUNTS)], sign, twos) for sign in "+^"])
        bank.compare(primes, bank.variables)
        columns.append(counts)
    for one, two in combinations(columns, 2):
        for a, b in zip(one, two, strict=True):
            bank.add([combine(a, sign, b) for sign in "+^"])
            bank.compare([a], [b])
