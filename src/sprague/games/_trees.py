"""Rooted trees up to their shape, and the text of a forest; circles and Hackenbush share both."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from sprague.forest import Forest
from sprague.games._nim import nim
from sprague.rules import Part, Rules
from sprague.search.reasons import xor_line

_DEEPEST_INDENT = 16


class Shapes(Rules[str, int]):
    """A state is a tree in brackets, children sorted; a move is the place of a bracket to cut."""

    name = "tree"

    def moves(self, state: str) -> Iterator[int]:
        return (at for at, bracket in enumerate(state) if bracket == "(")

    def play(self, state: str, move: int) -> tuple[str, ...]:
        stack: list[tuple[int, list[str]]] = [(-1, [])]
        for at, bracket in enumerate(state):
            if bracket == "(":
                stack.append((at, []))
            else:
                start, children = stack.pop()
                if start != move:
                    stack[-1][1].append(_tree(children))
        return tuple(stack[0][1])

    def describe(self, state: str, move: int) -> str:
        return f"cut at bracket {move}"

    def words(self, state: str) -> list[str]:
        return [state]


_shapes = Shapes()


def _tree(children: list[str]) -> str:
    return f"({''.join(sorted(children))})"


def shapes(forest: Forest) -> list[Part]:
    """The forest's trees, with no trace of which node was which. A path is a nim heap."""
    parent = forest.parent
    if len({above for above in parent if above != forest.ground}) + parent.count(
        forest.ground
    ) == len(parent):
        return [Part(nim, forest.worth(n)) for n, up in enumerate(parent) if up == forest.ground]
    below: dict[int, list[str]] = {}
    for node in forest.order:
        below.setdefault(parent[node], []).append(_tree(below.pop(node, [])))
    return [Part(_shapes, tree) for tree in below[forest.ground]]


def outline(forest: Forest, name: Callable[[int], str]) -> Iterator[str]:
    """An indented line for each node, with its worth."""
    children = forest.children()
    for node, depth in forest.outline():
        inner = [forest.worth(child) for child in children[node]]
        worth = str(forest.worth(node))
        if inner:
            terms = xor_line(inner).partition(" = ")[0]
            worth = f"1 + {f'({terms})' if len(inner) > 1 else terms} = {worth}"
        indent = "  " * min(depth, _DEEPEST_INDENT) + f"[depth {depth}] " * (
            depth > _DEEPEST_INDENT
        )
        yield f"  {indent}{name(node)}: {worth}"
