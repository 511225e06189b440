"""A solved tree, in words and lines for the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ruleshift.planners.text_tables import aligned
from ruleshift.planners.trees.outline import Twig, label, outline, shortened
from ruleshift.planners.trees.payoffs import number_text, payoffs_text
from ruleshift.planners.trees.tree import ROOT
from ruleshift.reasoner.epistemic.levels import COMMON, level_data

if TYPE_CHECKING:
    from ruleshift.planners.trees.solving import Solution

_MOST_NODES = 40
_DEEPEST = 12
_MOST_ENDINGS = 4


def solution_text(solution: Solution) -> str:
    root = outline(solution.tree, solution.outcomes, _MOST_NODES, _DEEPEST)
    drawing = [*aligned(list(_rows(solution, root, "", ""))), "", _key(solution)]
    parts = [
        "\n".join(filter(None, [solution.tree.note, knowledge_text(solution)])),
        "\n".join(drawing),
        "\n".join(_outcomes(solution)),
        "\n".join(_prospects(solution)),
        str(solution.reason),
        str(solution.counsel or ""),
    ]
    return "\n\n".join(filter(None, parts))


def knowledge_text(solution: Solution) -> str:
    tree, levels = solution.tree, list(map(level_data, solution.knowledge.levels.levels))
    aims = [f"{tree.players[seat]} minimises." for seat in sorted(tree.minimisers)]
    each = ", ".join(map("{} for {}".format, levels, tree.players))
    known = "The evaluations are common knowledge" if COMMON in levels else f"Level {each}"
    count = f"{len(solution.decided):,} of {len(tree.nodes):,} nodes are decided"
    if solution.knowledge.announced:
        count += f", {len(solution.newly_decided):,} of them by announcing"
    return " ".join([*aims, f"{known}.", f"{count}."])


def _key(solution: Solution) -> str:
    new = " + decided by announcing," * bool(solution.newly_decided)
    return f"* decided,{new} < on the path that a search expects"


def _rows(solution: Solution, twig: Twig, lead: str, indent: str) -> Iterator[list[str]]:
    mark = "+" if twig.node in solution.newly_decided else "*" * (twig.node in solution.decided)
    names = [str(solution.outcomes[path].search) for path in twig.paths if twig.depth]
    names = ["all"] if len(names) == len(solution.outcomes) > 2 else names
    action = f"{twig.action}: " if twig.depth else ""
    unopened = " ..." * bool(twig.hidden and not twig.twigs)
    line = f"{lead}{action}{label(solution.tree, twig.node)}{unopened}"
    yield [f"{twig.node}{mark}", line, f"< {' '.join(names)}" if names else ""]
    for place, child in enumerate(twig.twigs, 1):
        fork, below = ("└─ ", "   ") if place == len(twig.twigs) + twig.hidden else ("├─ ", "│  ")
        yield from _rows(solution, child, indent + fork, indent + below)
    if twig.hidden and twig.twigs:
        yield ["", f"{indent}└─ {twig.hidden:,} more", ""]


def _outcomes(solution: Solution) -> Iterator[str]:
    tree, name = solution.tree, solution.tree.players[solution.seat]
    rows = [[f"Search for {name}", "Move", "Expected", "Guaranteed", "Realised"]]
    for each in solution.outcomes:
        figures = payoffs_text(each.expected), number_text(each.guaranteed)
        move = shortened(each.move or "")
        rows.append([str(each.search), move, *figures, payoffs_text(each.realised)])
    if tree.nodes[ROOT].mover != solution.seat:
        rows = [[row[0], *row[2:]] for row in rows]
    yield from aligned(rows)
    yield ""
    yield (
        f"Realised is against {solution.against}. "
        f"Whatever the others do, {name} can make sure of {number_text(solution.security)}."
    )
    sign = -1 if solution.seat in tree.minimisers else 1
    risky = [each for each in solution.outcomes if sign * (solution.security - each.guaranteed) > 0]
    if risky:
        yield f"These may get less than that: {', '.join(str(each.search) for each in risky)}."


def _prospects(solution: Solution) -> Iterator[str]:
    if not solution.prospects:
        return
    rows = [["Move", "Expected value", "Endings"]]
    for each in solution.prospects[:_MOST_NODES]:
        endings = [f"{payoffs_text(end)} {100 * odds:.3g}%" for end, odds in each.endings.items()]
        listed = ", ".join(endings[:_MOST_ENDINGS] + ["..."] * (len(endings) > _MOST_ENDINGS))
        rows.append([shortened(each.move or "(none yet)"), f"{each.value:.6g}", listed])
    yield "By the odds of what the opponent knows:"
    yield from aligned(rows)
