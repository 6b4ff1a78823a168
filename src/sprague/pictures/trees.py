"""Laying out a forest, and the picture of a nesting tree."""

from __future__ import annotations

from collections.abc import Collection

from sprague.forest import Forest
from sprague.pictures import svg
from sprague.pictures.svg import Panel

Point = tuple[float, float]


def layout(forest: Forest, step: float, most: Point) -> tuple[list[Point], Point, float]:
    """A place for each node and the ground, at y = 0; the size; and the least spacing.

    Leaves are evenly spaced, and a node is above the middle of its children.
    """
    outline, children = forest.outline(), forest.children()
    leaves = [node for node, _ in outline if not children[node]]
    levels = max((depth for _, depth in outline), default=0) + 1
    across, down = min(step, most[0] / max(len(leaves), 1)), min(step * 1.2, most[1] / levels)
    xs = {node: across * (at + 0.5) for at, node in enumerate(leaves)}
    places = [(across / 2, 0.0)] * (forest.ground + 1)
    for node, depth in [*reversed(outline), (forest.ground, -1)]:
        if below := children[node]:
            xs[node] = (xs[below[0]] + xs[below[-1]]) / 2
        places[node] = xs.get(node, across / 2), down * (depth + 1)
    return places, (across * max(len(leaves), 1), down * levels), min(across, down)


def nesting(forest: Forest, winning: Collection[int]) -> Panel:
    """Each circle's worth, below the circle that holds it; at the top, the xor of the outermost."""
    places, (width, height), spacing = layout(forest, 44, (560, 440))
    edges = "".join(svg.segment(places[n], places[up]) for n, up in enumerate(forest.parent))
    body = [svg.path(edges, "line" if spacing >= 3 else "line fine")]
    for node, (x, y) in enumerate(places[:-1]):
        kind = "node win" if node in winning else "node"
        if spacing >= 24:
            body += [svg.circle(x, y, 11, kind), svg.text(x, y, forest.worth(node))]
        elif spacing >= 6 or node in winning:
            body.append(svg.circle(x, y, max(spacing / 3, 2), kind))
    body.append(svg.text(places[-1][0], -10, f"xor {forest.value}"))
    width = max(width, 60)
    return Panel(width, height + 34, [svg.moved(Panel(0, 0, body), 0, 20)])
