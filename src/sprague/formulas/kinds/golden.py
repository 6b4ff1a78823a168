"""The golden ratio and Zeckendorf digits, in exact integers."""

from __future__ import annotations

from collections.abc import Iterator

from sprague.formulas.formula import Formula
from sprague.formulas.kinds.arithmetic import basics
from sprague.formulas.task import Task
from sprague.formulas.terms import Bank, call, combine


def propose(task: Task) -> Iterator[Formula]:
    if not task.names.rest:
        yield from task.tree(_stock)


def _stock(bank: Bank) -> None:
    simple = basics(bank)
    near = [combine(v, "+", step) for v in bank.variables for step in (1, -1)]
    for source in simple + near:
        scaled, least = call("times_phi", source), call("least_zeckendorf", source)
        sizes = bank.add([scaled, combine(scaled, "-", source), least])
        bank.add([call("zeckendorf_terms", source), call("fibonacci_rank", least)], (2, 3))
        bank.compare(sizes, simple + near)
