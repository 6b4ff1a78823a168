"""The picture of a layout of circles."""

from __future__ import annotations

from sprague.games._circles import Layout
from sprague.pictures import svg, trees
from sprague.pictures.svg import Marks, Panel

_SIDE = 560
_MARGIN = 18
_FEW = 300  # with more circles, labels beside the small ones could not be told apart


def panel(layout: Layout, marks: Marks) -> Panel:
    circles, forest, winning = layout.circles, layout.forest, set(marks.winning)
    if not circles:
        return svg.caption(["no circles"])
    left, right = min(x - r for x, _, r in circles), max(x + r for x, _, r in circles)
    bottom, top = min(y - r for _, y, r in circles), max(y + r for _, y, r in circles)
    span = max(right - left, top - bottom) or 1
    side = _SIDE if len(circles) > 4 else _SIDE // 2
    body, labels = [], svg.Labels()
    holders = set(forest.parent)
    # Scaled before they become floats, so that size and distance from the origin do no harm.
    discs = [
        (
            _MARGIN + float((x - left) * side / span),
            _MARGIN + float((top - y) * side / span),
            float(r * side / span),
        )
        for x, y, r in circles
    ]
    smallest = 2.5 if len(circles) <= _FEW else 0.4
    # Many tinted discs inside one another would add up to solid colour.
    plain = "disc" if forest.value < 64 and max(forest.inside) < 12 else "line"
    for node in reversed(forest.order):
        x, y, radius = discs[node]
        kind = f"{plain} win" if node in winning and radius >= 4 else plain
        kind += " fine" * (radius < 4 and len(circles) > _FEW)
        body.append(svg.circle(x, y, max(radius, smallest), kind))
    for node in sorted(range(len(circles)), key=lambda node: node not in winning):
        x, y, radius = discs[node]
        words = "★" * (node in winning) + str(forest.worth(node)) * marks.values
        kind = "star" * (node in winning)
        if radius >= svg.CHARACTER * len(words) / 2 + 4 and words:
            labels.add(x, y - radius + 10 if node in holders else y, words, kind)
        elif words and (len(circles) <= _FEW or node in winning):
            labels.add(x, y - max(radius, smallest) - 8, words, kind)
    width, height = (
        float(size * side / span) + 2 * _MARGIN for size in (right - left, top - bottom)
    )
    picture = Panel(width, height, body + labels.body)
    return svg.beside([picture, trees.nesting(forest, winning)], 24) if marks.tree else picture
