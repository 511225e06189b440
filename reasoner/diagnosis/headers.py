"""Reads a changed layout, a changed start and new fluents straight off the logs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.logs.events import Log
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Term, compound, functor
from ruleshift.reasoner.diagnosis.discrepancies import Difference, Discrepancy, Kind
from ruleshift.reasoner.diagnosis.hypotheses import Hypothesis, parameter_change
from ruleshift.reasoner.diagnosis.inquiry import Inquiry
from ruleshift.reasoner.diagnosis.members import memberships
from ruleshift.reasoner.diagnosis.setting import layout_rules
from ruleshift.reasoner.diagnosis.suspects import question, read_by
from ruleshift.reasoner.phrases import listed

_MOST_NAMED = 3


def read_off(inquiry: Inquiry, kind: Kind) -> tuple[Hypothesis, list[Discrepancy]] | None:
    """The change of this kind on which all the logs agree, with its evidence."""
    evidence = [each for each in inquiry.opening if each.kind == kind]
    differences = list(dict.fromkeys(one for each in evidence for one in each.differences))
    if kind == Kind.UNKNOWN_FLUENT:
        return (_new_fluents(inquiry, differences), evidence) if evidence else None
    agreed = [each for each in differences if all(_agrees(log, each, kind) for log in inquiry.logs)]
    if not agreed:
        return None
    return (_layout(agreed) if kind == Kind.LAYOUT else _start(inquiry, agreed)), evidence


def _agrees(log: Log, difference: Difference, kind: Kind) -> bool:
    """A layout is stated whole or not at all, while a start may leave any fluent out."""
    name, value = difference.name, difference.observed
    if kind == Kind.LAYOUT:
        return log.public is None or log.public.get(name) == value
    return log.resumed or log.state.get(name, value) == value


def _layout(differences: Sequence[Difference]) -> Hypothesis:
    changes = {each.name: (each.expected, each.observed) for each in differences}
    return Hypothesis(
        f"the layout differs in {_listed(differences)}", tuple(layout_rules(changes)), 0
    )


def _start(inquiry: Inquiry, differences: Sequence[Difference]) -> Hypothesis:
    if hypothesis := next(_starting_parameters(inquiry, differences), None):
        return hypothesis
    changes = {
        each.name: (each.expected, each.observed)
        for each in differences
        if each.expected is not None and each.observed is not None
    }
    rules = tuple(f"override({name}, {new})." for name, (_, new) in changes.items())
    return Hypothesis(f"the game starts with {_listed(differences)}", rules, 0, changes)


def _starting_parameters(
    inquiry: Inquiry, differences: Sequence[Difference]
) -> Iterator[Hypothesis]:
    """The parameters that, alone, give the start as far as it was seen."""
    rules, first = inquiry.theory.game.rules, differences[0]
    wanted = {**rules.start, **{each.name: each.observed for each in differences}}
    seen = {name for log in inquiry.logs if not log.resumed for name in log.state}
    for name in read_by(rules, rules.setup, [question("start", first.name, None)]).parameters:
        if rules.parameters[name] == first.expected and first.observed is not None:
            with suppress(InputError):
                start = rules.with_parameters({name: first.observed}).start
                if start.keys() == wanted.keys() and all(
                    start[each] == wanted[each] for each in seen & start.keys()
                ):
                    yield parameter_change(name, first.expected, first.observed, 0)


def _new_fluents(inquiry: Inquiry, differences: Sequence[Difference]) -> Hypothesis:
    """One that first shows in mid-game is taken to start at zero, or at `none`."""
    starts: dict[Term, Term] = {}
    for each in differences:
        blank: Term = 0 if isinstance(each.observed, int) else "none"
        first_values = (
            seen.log.state[each.name] for seen in inquiry.replays if each.name in seen.log.state
        )
        starts[each.name] = next(first_values, blank)
    rules = inquiry.theory.game.rules
    for membership in memberships(rules, starts, 0):
        with suppress(InputError):
            layer = parse_layer("\n".join(membership.rules), "<learned>")
            if rules.with_overlays(layer).start == {**rules.start, **starts}:
                return membership
    kinds = ", ".join(dict.fromkeys(map(functor, starts)))
    declarations = tuple(_declarations(starts, rules.players))
    return Hypothesis(f"the state has something new: {kinds}", declarations, 0)


def _declarations(starts: Mapping[Term, Term], players: Sequence[Term]) -> Iterator[str]:
    """A fluent that each player has alike takes one rule."""
    for kind in dict.fromkeys(map(functor, starts)):
        own = {name: value for name, value in starts.items() if functor(name) == kind}
        first = next(iter(own.values()))
        if own == {compound(kind, player): first for player in players}:
            yield f"init({kind}(Player), {first}) :- player(Player)."
        else:
            yield from (f"init({name}, {value})." for name, value in own.items())


def _listed(differences: Sequence[Difference]) -> str:
    named = (
        f"{each.name} gone" if each.observed is None else f"{each.name} = {each.observed}"
        for each in differences
    )
    return listed(named, _MOST_NAMED)
