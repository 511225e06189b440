"""Fluents, parameters, actions and players that are used but never declared."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property

from ruleshift.asp.checks.names import assigning, atoms_read, names, written
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.dependencies import Dependencies
from ruleshift.asp.language.evaluation import may_equal, may_unify
from ruleshift.asp.language.model import Model, has_arithmetic
from ruleshift.asp.language.overlays import FIRST_OVERLAY, retracted_pattern
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Expression,
    Function,
    Literal,
    Operation,
    Rule,
    Variable,
    atom_of,
    expression_of,
)
from ruleshift.asp.problems import Problem, did_you_mean
from ruleshift.asp.terms import Signature, Text

# What each kind of name is declared by, and where it is used: a predicate and an argument.
_DECLARED_BY = {
    "fluent": [(vocabulary.INIT, 0)],
    "parameter": [(vocabulary.DEFAULT, 0)],
    "parameter or fluent": [(vocabulary.DEFAULT, 0), (vocabulary.INIT, 0)],
    "action": [(vocabulary.OPTION, 1), (vocabulary.OPEN, 1), (vocabulary.CHANCE, 0)],
    "player": [(vocabulary.PLAYER, 0)],
}
USES: dict[Signature, tuple[str, ...]] = {
    **dict.fromkeys(
        [vocabulary.HOLDS, vocabulary.SET, vocabulary.ADD, vocabulary.NEXT, vocabulary.START],
        ("fluent",),
    ),
    **dict.fromkeys([vocabulary.PARAM, vocabulary.RANGE], ("parameter",)),
    vocabulary.OVERRIDE: ("parameter or fluent",),
    **dict.fromkeys(
        [
            vocabulary.DOES,
            vocabulary.REFUSED,
            vocabulary.LEGAL,
            vocabulary.PREFER,
            vocabulary.UNWISE,
        ],
        ("player", "action"),
    ),
    **dict.fromkeys([vocabulary.OPTION, vocabulary.OPEN, vocabulary.GOAL], ("player",)),
}
_PLAYERS_ONLY = {each for each, kinds in USES.items() if kinds[0] == "player"} - {vocabulary.DOES}
_OLD = Variable("_Old")


def declaration_problems(
    layers: Sequence[Layer], setup: Model, dynamic: Set[Signature]
) -> Iterator[Problem]:
    """`setup` holds the static atoms, and `dynamic` names the predicates that change in play."""
    game = _Declarations([rule for layer in layers[1:] for rule in layer.rules], setup, dynamic)
    overlays = layers[FIRST_OVERLAY:]
    for rule in () if layers[1].is_translated else layers[1].rules:
        yield from game.undeclared(rule, exact=False)
    for overlay in overlays:
        # What another overlay takes away may leave a sound rule idle.
        others = (rule for other in overlays if other is not overlay for rule in other.rules)
        alone = {vocabulary.OVERRIDE, vocabulary.RETRACT}.isdisjoint(
            rule.head.signature for rule in others
        )
        for rule in overlay.rules:
            yield from [*game.undeclared(rule, exact=alone)] or game.impossible_values(rule)
            yield from game.unread_parameter(rule)
    for rule in game.rules:
        if rule.head.signature == vocabulary.OVERRIDE:
            yield from game.vain_override(rule)


class _Declarations:
    def __init__(self, rules: Sequence[Rule], setup: Model, dynamic: Set[Signature]) -> None:
        self.rules, self.setup, self.dynamic = rules, setup, dynamic
        self.rules_for: dict[Signature, list[Rule]] = defaultdict(list)
        for rule in rules:
            self.rules_for[rule.head.signature].append(rule)
        self.retracted = {each.signature for each in map(retracted_pattern, rules) if each}
        self._domains: dict[int, dict[str, set[Expression]]] = {}
        self._ground: dict[str, list[Expression]] = {}
        self._verdicts: dict[tuple[str, Expression, bool], bool] = {}

    def undeclared(self, rule: Rule, *, exact: bool) -> Iterator[Problem]:
        """Unless `exact`, `cell(9)` passes on a board of four, which an overlay may enlarge."""
        for atom in (rule.head, *atoms_read(rule)):
            if atom.signature in _PLAYERS_ONLY and atom.args[0] == vocabulary.CHANCE_PLAYER:
                yield rule.source.problem(
                    f"`{written(atom.signature)}` is about players, and `chance` is none",
                    "Give an outcome its weight with chance/2, which an overlay can retract.",
                )
            for kind, used in zip(USES.get(atom.signature, ()), atom.args, strict=False):
                if (question := (kind, used, exact)) not in self._verdicts:
                    self._verdicts[question] = self._is_declared(*question)
                if not self._verdicts[question]:
                    ways = " or ".join(written(each) for each, _ in _DECLARED_BY[kind])
                    remedy = did_you_mean(used, self._examples(kind)) or f"Declare it with {ways}."
                    yield rule.source.problem(f"unknown {kind} `{used}`", remedy)

    def _is_declared(self, kind: str, used: Expression, exact: bool) -> bool:
        if not isinstance(used, str | Function | Text) or (kind, used) == ("player", "chance"):
            return True
        fitting = [(rule, head) for rule, head in self._heads(kind) if may_equal(used, head)]
        if kind == "action":  # Only play shows exactly which there are.
            found = any(_fits(used, head, self._domains_of(rule)) for rule, head in fitting)
        else:
            found = any(may_equal(used, each) for each in self._instances(kind))
        if found:
            return True
        if not fitting or names(used) - self._vouched or self._has_other_arity(kind, used):
            return False
        return not exact or any(each in self.retracted for each, _ in _DECLARED_BY[kind])

    def _heads(self, kind: str) -> Iterator[tuple[Rule, Expression]]:
        for predicate, index in _DECLARED_BY[kind]:
            yield from ((rule, rule.head.args[index]) for rule in self.rules_for[predicate])

    def _examples(self, kind: str) -> Iterator[Expression]:
        for rule, head in self._heads(kind):
            bare = isinstance(head, Variable)
            yield from self._domains_of(rule).get(str(head), ()) if bare else [head]
        yield from self._instances(kind)

    def _instances(self, kind: str) -> list[Expression]:
        if kind not in self._ground:
            rows = ((row, at) for each, at in _DECLARED_BY[kind] for row in self.setup.rows(each))
            self._ground[kind] = [expression_of(row[at]) for row, at in rows]
        return self._ground[kind]

    def _has_other_arity(self, kind: str, used: Expression) -> bool:
        name, arity = (atom_of(used) or Atom("")).signature
        spelt = filter(None, map(atom_of, self._examples(kind)))
        arities = {len(each.args) for each in spelt if each.name == name}
        return bool(arities) and arity not in arities

    def _domains_of(self, rule: Rule) -> dict[str, set[Expression]]:
        """The values that static conditions allow each variable. Some variables have no entry."""
        if id(rule) not in self._domains:
            domains = self._domains[id(rule)] = {}
            for part in rule.body:
                if self._is_static_fact(part) and isinstance(part, Literal):
                    found: dict[str, set[Expression]] = defaultdict(set)
                    for _, binding in self.setup.matching(part.atom, {}):
                        for name, value in binding.items():
                            found[name].add(expression_of(value))
                    domains |= {
                        name: each & domains.get(name, each) for name, each in found.items()
                    }
        return self._domains[id(rule)]

    def _is_static_fact(self, part: object) -> bool:
        return (
            isinstance(part, Literal)
            and not (part.negations or has_arithmetic(part))
            and part.atom.signature not in self.dynamic
        )

    @cached_property
    def _vouched(self) -> set[str]:
        """The names that some rule produces, other than where a declared one is expected."""
        heads = [rule.head for rule in self.rules if not retracted_pattern(rule)]
        return names(
            *(arg for head in heads for arg in head.args[len(USES.get(head.signature, ())) :]),
            *(node for rule in self.rules for node in assigning(rule)),
        )

    def impossible_values(self, rule: Rule) -> Iterator[Problem]:
        """A test for a value that the fluent can never have, such as an action's name."""
        givers = (vocabulary.INIT, vocabulary.SET, vocabulary.OVERRIDE)
        for atom in atoms_read(rule):
            if atom.signature == vocabulary.HOLDS and isinstance(atom.args[1], str | Function):
                fluent, value = atom.args
                heads = (each.head for giver in givers for each in self.rules_for[giver])
                given = [head.args[1] for head in heads if may_equal(fluent, head.args[0])]
                if not any(may_equal(value, each) for each in given):
                    remedy = did_you_mean(value, given) or "Give it that value with set/3."
                    yield rule.source.problem(f"`{fluent}` is never `{value}`", remedy)

    def unread_parameter(self, rule: Rule) -> Iterator[Problem]:
        if rule.head.signature == vocabulary.DEFAULT:
            name = rule.head.args[0]
            if not any(may_equal(name, each) for each in self._parameters_read):
                guess = did_you_mean(name, self._parameters_read)
                yield rule.source.problem(
                    f"no rule reads the parameter `{name}`",
                    f"{guess} To change one of the game's parameters, use override/2.".strip(),
                )

    @cached_property
    def _parameters_read(self) -> set[Expression]:
        atoms = [atom for rule in self.rules for atom in atoms_read(rule)]
        atoms += [rule.head for rule in self.rules_for[vocabulary.PUBLIC_PARAMETER]]
        readers = (vocabulary.PARAM, vocabulary.DEFAULT, vocabulary.PUBLIC_PARAMETER)
        return {atom.args[0] for atom in atoms if atom.signature in readers}

    def vain_override(self, rule: Rule) -> Iterator[Problem]:
        name, value = rule.head.args
        if isinstance(name, Variable) or has_arithmetic(name):
            return
        if isinstance(value, str | Function | Text) and not self._is_tested(value):
            for declaring in (vocabulary.DEFAULT, vocabulary.INIT):
                found = self.setup.matching(Atom(declaring[0], (name, _OLD)), {})
                olds = [binding[_OLD.name] for _, binding in found]
                if olds and all(isinstance(old, int) for old in olds):
                    cause = f"`{name}` is a number, now {olds[0]}, and `{value}` is not"
                    yield rule.source.problem(cause, "Give a whole number.")
        in_play = any(atom.signature in self._changing for atom in atoms_read(rule))
        parameter = Atom(vocabulary.DEFAULT[0], (name, ANONYMOUS))
        if in_play and not any(
            may_unify(parameter, each.head) for each in self.rules_for[vocabulary.DEFAULT]
        ):
            cause = f"`{name}` is a fluent, and override/2 changes only its starting value"
            yield rule.source.problem(cause, "Change it during play with set/3.")

    @cached_property
    def _changing(self) -> frozenset[Signature]:
        """Unlike `dynamic`, not what changes only because an override reads the state."""
        return Dependencies(self.rules).dynamic

    def _is_tested(self, value: Expression) -> bool:
        """Whether rules expect the value, as they may `none` or `#sup` for no limit."""
        bodies = names(*(part for rule in self.rules for part in rule.body))
        effects = names(*(rule.head.args[1] for rule in self.rules_for[vocabulary.SET]))
        return not isinstance(value, Text) and names(value) <= bodies | effects


def _fits(used: Expression, head: Expression, domains: Mapping[str, Set[Expression]]) -> bool:
    """Given that the two may be equal, whether the head's variables can take the values needed."""
    if isinstance(head, Variable) and head.name in domains:
        domain = domains[head.name]
        return used in domain or any(may_equal(used, value) for value in domain)
    match head, used:
        case Function(_, args), Function(_, needed):
            return all(_fits(*pair, domains) for pair in zip(needed, args, strict=True))
        case Operation("..", (int(low), int(high))), int(number):
            return low <= number <= high
    return True
