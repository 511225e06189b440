"""A copy of a game in which any rule of play can be switched off, with no recompile.

Each such rule gets one more condition, that a parameter of its own is 1. A parameter that the
engine cannot vary, such as a name, gets a switch that hides it from the rules of play.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ruleshift.asp.engines import game_for
from ruleshift.asp.game import Game
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal
from ruleshift.asp.language.overlays import as_written, retracted_pattern
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.rewriting import map_atoms
from ruleshift.asp.language.syntax import (
    Atom,
    Expression,
    Literal,
    Rule,
    Source,
    Variable,
    atom_of,
    body_atoms,
    expression_of,
    fact,
)
from ruleshift.asp.logs.writing import public_parameters
from ruleshift.asp.problems import Location
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Signature, Term, signature

# What a log can show. Strategy is whatever none of these depends on.
_OBSERVABLE = (
    *(vocabulary.SET, vocabulary.ADD, vocabulary.LEGAL, vocabulary.OUTCOME),
    *(vocabulary.TERMINAL, vocabulary.GOAL),
)
_SHOWN = "_shown_param"
_SOURCE = Source(Location("<coverage>"))


@dataclass(frozen=True)
class Switchboard:
    """The switches are parameters of `game`, and 0 is off.

    rules   the switch of each rule of play, by its source; `heads` has what that rule derives
    hidden  the switch of each parameter that has one
    """

    game: Game
    rules: Mapping[Source, Term]
    heads: Mapping[Source, Signature]
    hidden: Mapping[Term, Term]


def switchboard(game: Game) -> Switchboard:
    frame, *layers = game.rules.layers
    graph = game.rules.dependencies
    of_play = {as_written(each) for each in graph.needed_for(_OBSERVABLE) & graph.dynamic}
    playing = [rule for layer in layers for rule in layer.rules if _derived(rule) in of_play]
    heads = {rule.source: _derived(rule) for rule in playing}
    switches: dict[Source, Term] = {source: f"_rule_{n}" for n, source in enumerate(heads)}
    reads = _matching(_parameters_read(playing), game.rules)
    # A log shows the public parameters outright.
    fixed = game.rules.parameters.keys() - game.tunable - public_parameters(game.rules).keys()
    patterns = [pattern for pattern, names in reads.items() if not fixed.isdisjoint(names)]
    hidable = dict.fromkeys(name for pattern in patterns for name in reads[pattern])
    hidden: dict[Term, Term] = {name: f"_name_{n}" for n, name in enumerate(hidable)}

    def shown(atom: Atom) -> Atom:
        hides = atom.signature == vocabulary.PARAM and atom.args[0] in patterns
        return replace(atom, name=_SHOWN) if hides else atom

    def switched(rule: Rule) -> Rule:
        if _derived(rule) not in of_play:
            return rule
        body = (map_atoms(condition, shown) for condition in rule.body)
        return replace(rule, body=(*body, _is_on(switches[rule.source])))

    added = [
        *(
            fact("default", each, 1, source=_SOURCE)
            for each in [*switches.values(), *hidden.values()]
        ),
        *(_showing(expression_of(name), switch) for name, switch in hidden.items()),
    ]
    rewritten = (replace(layer, rules=tuple(map(switched, layer.rules))) for layer in layers)
    rules = Rules([frame, *rewritten, Layer("switches", tuple(added))])
    return Switchboard(game_for(rules), switches, heads, hidden)


def parameters_behind(rules: Rules, goals: Sequence[Signature] = _OBSERVABLE) -> set[Term]:
    """The parameters that some predicates may read, however indirectly."""
    graph = rules.dependencies
    needed, pending = set(goals), list(goals)
    while pending:
        new = graph.reads.get(pending.pop(), set()) - needed - {vocabulary.PARAM}
        needed |= new
        pending += new
    reads = _matching(_parameters_read(graph.rules_of(frozenset(needed))), rules)
    return {name for names in reads.values() for name in names}


def _matching(patterns: Iterable[Expression], rules: Rules) -> dict[Expression, list[Term]]:
    """The parameters that each pattern may name."""
    alike: dict[Signature, list[Term]] = {}
    for name in rules.parameters:
        alike.setdefault(signature(name), []).append(name)
    return {
        pattern: [
            name
            for name in (alike.get(atom.signature, ()) if atom else rules.parameters)
            if may_equal(pattern, expression_of(name))
        ]
        for pattern in dict.fromkeys(patterns)
        for atom in [atom_of(pattern)]
    }


def _parameters_read(rules: Sequence[Rule]) -> Iterator[Expression]:
    for rule in rules:
        for atom, _ in body_atoms(*rule.body):
            if atom.signature == vocabulary.PARAM:
                yield atom.args[0]


def _derived(rule: Rule) -> Signature:
    return (retracted_pattern(rule) or rule.head).signature


def _is_on(switch: Term) -> Literal:
    return Literal(Atom("param", (expression_of(switch), 1)))


def _showing(name: Expression, switch: Term) -> Rule:
    args = (name, Variable("Value"))
    return Rule(Atom(_SHOWN, args), (Literal(Atom("param", args)), _is_on(switch)), _SOURCE)
