"""An analysis in words, and as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ruleshift.asp.terms import Term, signature, term_to_data
from ruleshift.reasoner.analysis.boards import NUMBERS, Board
from ruleshift.reasoner.analysis.factors import Factor, Factoring
from ruleshift.reasoner.analysis.goals import Join

if TYPE_CHECKING:
    from ruleshift.reasoner.analysis.analyze import Analysis

_MOST_SHOWN = 8
_COMBINATIONS = {
    "append": "one after another",
    "interleave": "by interleaving",
    "parallel": "in parallel",
}


def text(analysis: Analysis) -> str:
    lines = [*_symmetry_lines(analysis), *_factor_lines(analysis.factoring)]
    for successor in analysis.successors:
        runs = [_some(chain) for chain in successor.chains]
        runs += [f"{_some(ring)} and round again" for ring in successor.rings]
        lines.append(f"Successor relation {successor.name}/2: {_some(runs, '; ')}")
    for order in analysis.orders:
        kind = "Total" if order.total else "Partial"
        lines.append(f"{kind} order {order.name}/2: {_some(order.elements)}")
    for board in analysis.boards:
        lines += _board_lines(board)
    return "\n".join([*lines, *analysis.gaps])


def data(analysis: Analysis) -> dict[str, object]:
    factoring = analysis.factoring
    return {
        "symmetries": analysis.symmetries.order,
        "symmetries_at_start": analysis.symmetries.order_at_start,
        "generators": list(analysis.symmetries.generators()),
        "factors": list(map(_factor_data, factoring.factors)),
        "behavioural_factors": list(map(_factor_data, factoring.behavioural)),
        "shared": _terms(factoring.shared),
        "combination": factoring.combination,
        "ending": factoring.ending and factoring.ending.kind,
        "payoffs": [
            {"player": term_to_data(player), "value": term_to_data(value), "join": join.kind}
            for (player, value), join in factoring.payoffs.items()
        ],
        "successors": [
            {
                "name": each.name,
                "chains": list(map(_terms, each.chains)),
                "rings": list(map(_terms, each.rings)),
            }
            for each in analysis.successors
        ],
        "orders": [vars(each) | {"elements": _terms(each.elements)} for each in analysis.orders],
        "boards": list(map(_board_data, analysis.boards)),
        "gaps": list(analysis.gaps),
    }


def _symmetry_lines(analysis: Analysis) -> Iterator[str]:
    symmetries = analysis.symmetries
    if symmetries.order == 1:
        yield "Symmetries: 1, the identity"
        return
    yield f"Symmetries: {symmetries.order:,}, of which the start has {symmetries.order_at_start:,}"


def _factor_lines(factoring: Factoring) -> Iterator[str]:
    if not factoring.combination or not factoring.ending:
        yield "Factors: 1, the whole game"
        if (parts := len(factoring.behavioural)) > 1:
            yield f"  {parts} parts move independently, but the goals fail the lossless-join test."
        return
    shared = f"only {_families(factoring.shared)}" if factoring.shared else "nothing"
    yield f"Factors: {len(factoring.factors)}, which share {shared}"
    for number, factor in enumerate(factoring.factors[:_MOST_SHOWN], 1):
        actions = _families(dict.fromkeys(action for _, action in factor.moves))
        remark = "" if factor.matters else "; no goal reads it"
        yield f"  {number}. fluents {_families(factor.fluents)}; actions {actions}{remark}"
    if len(factoring.factors) > _MOST_SHOWN:
        yield f"  and {len(factoring.factors) - _MOST_SHOWN} more"
    yield f"  Plans combine {_COMBINATIONS[factoring.combination]}."
    yield f"  The ending {_needs(factoring.ending)}."
    for player in factoring.game.players:
        if best := factoring.best(player):
            yield f"  The best payoff of {player} {_needs(best)}."


def _needs(join: Join) -> str:
    read = [number for number, piece in enumerate(join.pieces, 1) if any(piece)]
    if not read:
        return "reads only shared fluents" if join.timed else "never varies"
    also = ", and reads shared fluents" if join.timed else ""
    if len(read) == 1:
        return f"reads only factor {read[0]}{also}"
    if join.kind == "any":
        return f"needs a condition in any one of factors {_some(read)}{also}"
    return f"needs a condition in each of factors {_some(read)} (a lossless join){also}"


def _board_lines(board: Board) -> Iterator[str]:
    size = " by ".join(str(len(axis.values)) for axis in board.axes)
    names = dict.fromkeys(name for axis in board.axes for name in axis.successors)
    orders = " and ".join("number" if name == NUMBERS else f"{name}/2" for name in names)
    yield f"Board {board.name}/{board.arity}: {size}" + (f", ordered by {orders}" if orders else "")
    yield f"  markers: {_some(board.markers)}"
    if board.pieces:
        yield f"  pieces: {_some(board.pieces)}"


def _families(terms: Iterable[Term]) -> str:
    """Of many terms, one of each name and how many more there are."""
    listed = list(terms)
    if len(listed) <= 4:
        return _some(listed)
    counts = Counter(map(signature, listed))
    firsts = {signature(term): term for term in reversed(listed)}
    return _some([f"{firsts[each]}" + f" and {n - 1} more" * (n > 1) for each, n in counts.items()])


def _some(items: Sequence[object], separator: str = ", ") -> str:
    shown = items if len(items) <= _MOST_SHOWN else [*items[: _MOST_SHOWN - 2], "...", items[-1]]
    return separator.join(map(str, shown))


def _terms(terms: Iterable[Term]) -> list[int | str]:
    return list(map(term_to_data, terms))


def _factor_data(factor: Factor) -> dict[str, object]:
    actions = dict.fromkeys(action for _, action in factor.moves)
    return {
        "fluents": _terms(factor.fluents),
        "actions": _terms(actions),
        "matters": factor.matters,
    }


def _board_data(board: Board) -> dict[str, object]:
    axes = [vars(axis) | {"values": _terms(axis.values)} for axis in board.axes]
    lists = {"axes": axes, "markers": _terms(board.markers), "pieces": _terms(board.pieces)}
    return vars(board) | lists
