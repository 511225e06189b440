"""Draws a solved tree as an SVG file that stands alone, with the root on the left."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate

from ruleshift.planners.trees.outline import Twig, label, outline, shortened
from ruleshift.planners.trees.payoffs import number_text, payoffs_text
from ruleshift.planners.trees.printing import knowledge_text
from ruleshift.planners.trees.solving import Solution
from ruleshift.planners.trees.tree import CHANCE
from ruleshift.reports.svg import INK, PAPER, SOFT, drawing, tag

_MOST_NODES = 250
_DEEPEST = 40
_MARGIN = 20
_LINE = 22
_LETTER = 7.9
_BOX = 24
_LANE = 3.5
_EDGE, _DECIDED, _ANNOUNCED = "#b4bcc9", "#cdeed9", "#fde9b8"
# Paths differ in dashes as well as colour.
_PATHS = [
    ("#0b66b3", None),
    ("#c4540a", "7 3"),
    ("#0a7d5c", "2 2"),
    ("#9a3f9e", "10 2 2 2"),
    ("#826a00", "4 4"),
    ("#4b5563", "12 4"),
]


def tree_svg(solution: Solution) -> str:
    """The top of a large tree is drawn, and below that only the searches' paths."""
    heading = list(filter(None, [solution.tree.note, knowledge_text(solution)]))
    paths, fills = _path_keys(solution), _fill_keys(solution)
    top = _MARGIN + _LINE * (len(heading) + len(paths) + len(fills) + 1)
    plan = _Plan(solution, top)
    longest = max(map(len, [*heading, *(f"     {each}" for each in paths)]))
    width = round(max(plan.right, _MARGIN + _LETTER * longest) + _MARGIN)
    height = round(plan.bottom + _MARGIN)
    title = "A game tree, with its decided nodes and each search's path"
    legend = _legend(heading, paths, fills)
    return drawing(title, width, height, 13, legend, plan.edges(), plan.boxes())


class _Plan:
    """Where each node goes: a column for each depth, and a row for each end of a branch."""

    def __init__(self, solution: Solution, top: float) -> None:
        self._solution = solution
        root = outline(solution.tree, solution.outcomes, _MOST_NODES, _DEEPEST)
        self._twigs = list(root.walk())
        self._bundle = _LANE * len(solution.outcomes)
        columns = range(1 + max(twig.depth for twig in self._twigs))
        rows = [[twig for twig in self._twigs if twig.depth == depth] for depth in columns]
        self._widths = [max(map(self._width, row)) for row in rows]
        gaps = [self._bundle + 36 + _LETTER * max(len(t.action) for t in row) for row in rows[1:]]
        steps = map(sum, zip(self._widths, gaps, strict=False))
        self._xs = list(accumulate(steps, initial=float(_MARGIN)))
        self.right = self._xs[-1] + self._widths[-1]
        self._ys: dict[int, float] = {}
        self.bottom = top
        self._place(root)

    def edges(self) -> Iterator[str]:
        pairs = [(twig, child) for twig in self._twigs for child in twig.twigs]
        for twig, child in pairs:
            if not child.paths:
                yield tag("path", d=self._route(twig, child, 0), fill="none", stroke=_EDGE)
        for twig, child in pairs:
            for path in child.paths:
                lane = _LANE * (path - (len(self._solution.outcomes) - 1) / 2)
                yield _stroke(path, self._route(twig, child, lane))
            above = self._ys[id(child)] - 4 - self._bundle / 2 * bool(child.paths)
            x = self._xs[child.depth] - 6
            yield tag("text", child.action, x=x, y=above, text_anchor="end", fill=SOFT)

    def boxes(self) -> Iterator[str]:
        solution = self._solution
        for twig in self._twigs:
            x, y, node = self._xs[twig.depth], self._ys[id(twig)], solution.tree.nodes[twig.node]
            decided = twig.node in solution.decided
            fill = _ANNOUNCED if twig.node in solution.newly_decided else _DECIDED
            box = _box(x, y, self._width(twig), fill if decided else None, node.mover)
            hint = tag("title", f"node {twig.node}, {'decided' if decided else 'not decided'}")
            number = tag("tspan", f"{twig.node} ", fill=SOFT, font_size=10)
            text = tag("text", number, self._text(twig), x=x + 8, y=y + 4.5, fill=INK)
            yield tag("g", hint, box, text, class_="decided" if decided else "undecided")

    def _place(self, twig: Twig) -> float:
        if twig.twigs:
            ys = [self._place(child) for child in twig.twigs]
            self._ys[id(twig)] = (ys[0] + ys[-1]) / 2
        else:
            spacing = _BOX + 8 + self._bundle * bool(twig.paths)
            self._ys[id(twig)] = self.bottom + spacing / 2 + 4 * bool(twig.paths)
            self.bottom += spacing + 4 * bool(twig.paths)
        return self._ys[id(twig)]

    def _route(self, twig: Twig, child: Twig, lane: float) -> str:
        start, end = self._ys[id(twig)], self._ys[id(child)]
        left = self._xs[twig.depth]
        bend = left + self._widths[twig.depth] + 10 + self._bundle / 2
        bend += lane if end < start else -lane
        corner = f"H{bend:g}V{end + lane:g}H{self._xs[child.depth]:g}"
        return f"M{left + self._width(twig):g} {start + lane:g}{corner}"

    def _text(self, twig: Twig) -> str:
        return label(self._solution.tree, twig.node) + f" +{twig.hidden:,} more" * bool(twig.hidden)

    def _width(self, twig: Twig) -> float:
        return 16 + _LETTER * (len(self._text(twig)) + 0.8 * len(f"{twig.node} "))


def _path_keys(solution: Solution) -> list[str]:
    name = shortened(solution.tree.players[solution.seat])
    return [
        f"{each.search} for {name}: expects {payoffs_text(each.expected)}, "
        f"is sure of {number_text(each.guaranteed)}, gets {payoffs_text(each.realised)}"
        for each in solution.outcomes
    ]


def _fill_keys(solution: Solution) -> dict[str, str | None]:
    announced = {"decided by announcing": _ANNOUNCED} if solution.newly_decided else {}
    return {"decided": _DECIDED, **announced, "not decided": None}


def _legend(heading: list[str], paths: list[str], fills: dict[str, str | None]) -> Iterator[str]:
    for row, line in enumerate([*heading, *paths, *fills]):
        y, path = _MARGIN + _LINE * (row + 0.5), row - len(heading)
        if path >= len(paths):
            yield _box(_MARGIN, y, 28, fills[line], 0, 14)
        elif path >= 0:
            yield _stroke(path, f"M{_MARGIN} {y:g}h28")
        yield tag("text", line, x=_MARGIN + 38 * (path >= 0), y=y + 4.5, fill=INK)


def _stroke(path: int, route: str) -> str:
    ink, dashes = _PATHS[path % len(_PATHS)]
    return tag("path", d=route, fill="none", stroke=ink, stroke_width=2.2, stroke_dasharray=dashes)


def _box(x: float, y: float, width: float, fill: str | None, mover: int, height: int = _BOX) -> str:
    """An undecided node is hollow and dashed. A player's node is round."""
    return tag(
        "rect",
        x=x,
        y=y - height / 2,
        width=width,
        height=height,
        rx=height / 2 if mover > CHANCE else 3,
        fill=fill or PAPER,
        stroke=SOFT,
        stroke_dasharray=None if fill else "3 2",
    )
