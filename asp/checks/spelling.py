"""Names that nothing declares. In clingo a misspelling is no error: the rule just never fires."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.model import Model
from ruleshift.asp.language.overlays import recalled_pattern, retracted_pattern
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.syntax import (
    Atom,
    Comparison,
    Element,
    Expression,
    Function,
    Node,
    Rule,
    Variable,
    body_atoms,
    expression_of,
    walk,
)
from ruleshift.asp.problems import Problem, did_you_mean
from ruleshift.asp.terms import Signature, functor

_SHARED = {value for value in vars(vocabulary).values() if isinstance(value, tuple)}
_NEAR_MISS = 0.85
_FIRST_OVERLAY = 2
_OLD = Variable("_Old")

# What each kind of name is declared by, and where it is used: a predicate and an argument.
_DECLARED_BY = {
    "fluent": [(vocabulary.INIT, 0)],
    "parameter": [(vocabulary.DEFAULT, 0)],
    "action": [(vocabulary.OPTION, 1), (vocabulary.OPEN, 1), (vocabulary.CHANCE, 0)],
    "player": [(vocabulary.PLAYER, 0)],
}
_USES = {
    vocabulary.HOLDS: [("fluent", 0)],
    vocabulary.SET: [("fluent", 0)],
    vocabulary.ADD: [("fluent", 0)],
    vocabulary.NEXT: [("fluent", 0)],
    vocabulary.PARAM: [("parameter", 0)],
    vocabulary.RANGE: [("parameter", 0)],
    vocabulary.DOES: [("player", 0), ("action", 1)],
    vocabulary.REFUSED: [("player", 0), ("action", 1)],
    vocabulary.LEGAL: [("player", 0), ("action", 1)],
    vocabulary.PREFER: [("player", 0), ("action", 1)],
    vocabulary.OPTION: [("player", 0)],
    vocabulary.GOAL: [("player", 0)],
}


def spelling_problems(layers: Sequence[Layer]) -> Iterator[Problem]:
    """Predicates and constants that are read but never derived, or derived in vain."""
    everything = [rule for layer in layers for rule in layer.rules]
    declared = _SHARED.union(*(layer.defined for layer in layers))
    derived = declared | {rule.head.signature for rule in everything}
    read = declared | {atom.signature for rule in everything for atom in _atoms_read(rule)}
    produced = {name for rule in everything for name in _names(*_producers(rule))}
    for level, layer in enumerate(layers[1:], 1):
        below = [rule for each in layers[:level] for rule in each.rules]
        overlay = level >= _FIRST_OVERLAY
        in_use = read | {rule.head.signature for rule in below}
        for rule in layer.rules:
            problems = [
                *_unknown_predicates(rule, derived),
                *_unread_head(rule, in_use, overlay=overlay),
            ]
            yield from problems or _unknown_names(rule, produced, overlay=overlay)
            yield from _vain_retraction(rule, below) if not problems else ()


def declaration_problems(layers: Sequence[Layer], setup: Model) -> Iterator[Problem]:
    """Fluents, parameters, actions and players that are used but never declared."""
    rules = [rule for layer in layers[1:] for rule in layer.rules]
    declared = {kind: _declarations(rules, places, setup) for kind, places in _DECLARED_BY.items()}
    declared["player"][vocabulary.CHANCE_PLAYER].append(vocabulary.CHANCE_PLAYER)
    for rule in rules:
        for atom in (rule.head, *_atoms_read(rule)):
            for kind, index in _USES.get(atom.signature, ()):
                if not _is_declared(atom.args[index], declared[kind]):
                    yield _undeclared(rule, kind, atom.args[index], declared[kind])
    for rule in rules:
        if rule.head.signature == vocabulary.OVERRIDE:
            yield from _changed_type(rule, setup)


def _atoms_read(rule: Rule) -> Iterator[Atom]:
    if pattern := retracted_pattern(rule):
        yield pattern
    for atom, _ in body_atoms(*rule.body):
        yield atom
        if pattern := recalled_pattern(atom):
            yield pattern


def _unknown_predicates(rule: Rule, derived: set[Signature]) -> Iterator[Problem]:
    for atom in _atoms_read(rule):
        if atom.signature not in derived:
            name = _written(atom.signature)
            advice = f"If an overlay is meant to supply it, declare it with `#defined {name}.`"
            remedy = did_you_mean(name, map(_written, derived)) or advice
            yield rule.source.problem(f"unknown predicate `{name}`: no rule derives it", remedy)


def _unread_head(rule: Rule, read: set[Signature], *, overlay: bool) -> Iterator[Problem]:
    """A game may offer views that only queries use, so there only a near miss counts."""
    name, arity = rule.head.signature
    if (name, arity) in read:
        return
    close = [
        _written(other)
        for other in sorted(read)
        if (other[0] == name and other in _SHARED)
        or (other[1] == arity and _near_miss(name, [other[0]]))
    ]
    if close or overlay:
        guess = did_you_mean(f"{name}/{arity}", close or map(_written, read))
        yield rule.source.problem(
            f"nothing reads `{name}/{arity}`, so this rule has no effect",
            f"{guess} To keep it as it is, add `#defined {name}/{arity}.`".strip(),
        )


def _producers(rule: Rule) -> Iterator[Node]:
    """The parts of a rule that can bring a name into play."""
    if not retracted_pattern(rule):
        yield rule.head
    for node in walk(*rule.body):
        if isinstance(node, Comparison) and node.operator == "=":
            yield node
        elif isinstance(node, Element):
            yield from node.terms


def _names(*nodes: Node) -> set[str]:
    named = (node for node in walk(*nodes) if isinstance(node, str | Function))
    return {node if isinstance(node, str) else node.name for node in named}


def _unknown_names(rule: Rule, produced: set[str], *, overlay: bool) -> Iterator[Problem]:
    """An open action can bring in any name, so in a game only a near miss counts."""
    patterns = [atom for atom in _atoms_read(rule) if not recalled_pattern(atom)]
    tests = [node for node in rule.body if isinstance(node, Comparison)]
    for name in sorted(_names(*patterns, *tests) - produced - {vocabulary.CHANCE_PLAYER, ""}):
        if name[0] != "#" and (overlay or _near_miss(name, produced)):
            remedy = did_you_mean(name, produced) or "Check its spelling against the game's rules."
            yield rule.source.problem(f"unknown name `{name}`: no rule produces it", remedy)


def _vain_retraction(rule: Rule, below: Sequence[Rule]) -> Iterator[Problem]:
    pattern = retracted_pattern(rule)
    if pattern and not any(may_unify(pattern, other.head) for other in below):
        heads = [other.head for other in below if other.head.name == pattern.name]
        remedy = (
            did_you_mean(pattern, heads) or "Only an overlay can retract, from the rules below."
        )
        yield rule.source.problem(
            f"no rule below derives `{pattern}`, so nothing is retracted", remedy
        )


def _declarations(
    rules: Sequence[Rule], places: Sequence[tuple[Signature, int]], setup: Model
) -> dict[str | None, list[Expression]]:
    """The declared names by functor. None stands for a declaration that could be anything."""
    found: list[Expression] = []
    for predicate, index in places:
        heads = [rule.head.args[index] for rule in rules if rule.head.signature == predicate]
        if predicate in (vocabulary.INIT, vocabulary.DEFAULT, vocabulary.PLAYER):
            # Ground instances are exact, but a retraction may have removed some that rules name.
            removed = [retracted_pattern(rule) for rule in rules]
            if not any(pattern and pattern.signature == predicate for pattern in removed):
                instances = [expression_of(row[index]) for row in setup.rows(predicate)]
                present = set(map(_functor, instances))
                heads = instances + [
                    head for head in heads if _functor(head) not in {*present, None}
                ]
        found += heads
    by_functor: dict[str | None, list[Expression]] = defaultdict(list)
    for expression in found:
        by_functor[_functor(expression)].append(expression)
    return by_functor


def _functor(expression: Expression) -> str | None:
    if isinstance(expression, Function):
        return expression.name
    return functor(expression) if isinstance(expression, str) else None


def _is_declared(used: Expression, declared: dict[str | None, list[Expression]]) -> bool:
    name = _functor(used)
    candidates = [*declared.get(name, ()), *declared.get(None, ())]
    return name is None or any(
        may_unify(Atom("", (used,)), Atom("", (each,))) for each in candidates
    )


def _undeclared(
    rule: Rule, kind: str, used: Expression, declared: dict[str | None, list[Expression]]
) -> Problem:
    ways = " or ".join(_written(predicate) for predicate, _ in _DECLARED_BY[kind])
    known = (each for group in declared.values() for each in group)
    remedy = did_you_mean(used, known) or f"Declare it with {ways}."
    return rule.source.problem(f"unknown {kind} `{used}`", remedy)


def _changed_type(rule: Rule, setup: Model) -> Iterator[Problem]:
    name, value = rule.head.args
    for _, binding in setup.matching(Atom("default", (name, _OLD)), {}):
        old = binding[_OLD.name]
        if isinstance(old, int) and isinstance(value, str | Function):
            cause = f"`{name}` is a number, now {old}, and `{value}` is not"
            yield rule.source.problem(cause, "Give a whole number.")
            return


def _near_miss(name: str, known: Iterable[str]) -> bool:
    """Numbered names, such as `row1` and `row2`, differ on purpose."""
    stem = name.rstrip("0123456789")
    others = [other for other in known if other.rstrip("0123456789") != stem]
    return bool(get_close_matches(name, others, n=1, cutoff=_NEAR_MISS))


def _written(predicate: Signature) -> str:
    return "{}/{}".format(*predicate)
