"""Rules that a game may not have: derived inputs, loops through negation, senseless arithmetic."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.dependencies import Dependencies
from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.overlays import renaming, retracted_pattern
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.syntax import (
    Function,
    Operation,
    Rule,
    body_atoms,
    required_atoms,
    walk,
)
from ruleshift.asp.problems import Problem
from ruleshift.asp.terms import Signature, Text

_NOT_DERIVABLE = {
    vocabulary.HOLDS: "Declare a fluent with init/2, and change it with set/3 or add/3.",
    vocabulary.DOES: "Offer a player an action with option/2, or chance an outcome with chance/2.",
    vocabulary.PARAM: "Declare a parameter with default/2, and change it with override/2.",
    vocabulary.START: "Use init/2 for a starting value, or another name for your own predicate.",
    vocabulary.LEGAL: "Offer an action with option/2, and forbid it with refused/3.",
    vocabulary.OUTCOME: "Use chance/2 for an outcome, or another name for your own predicate.",
    vocabulary.NEXT: "Use set/3 or add/3 for an effect, or another name for your own predicate.",
}
_FIXED_BEFORE_PLAY = (vocabulary.PLAYER, vocabulary.INIT, vocabulary.DEFAULT, vocabulary.RANGE)
_JUDGED_BETWEEN_MOVES = (vocabulary.TERMINAL, vocabulary.GOAL, vocabulary.CHANCE)


def structure_problems(layers: Sequence[Layer]) -> Iterator[Problem]:
    frame, *written = layers
    rules = [rule for layer in written for rule in layer.rules]
    private = {rule.head.signature for rule in frame.rules if rule.head.name.startswith("_")}
    for rule in rules:
        yield from _misplaced_head(rule, private)
        yield from _senseless_arithmetic(rule)
        yield from _fractional_weight(rule)
    # The frame's rule for overrides ties every parameter to every other, so it is left out.
    # A loop that really passes through it shows as more or fewer answer sets than one.
    unranked = [rule for rule in frame.rules if rule.head.signature != vocabulary.PARAM]
    graph = Dependencies([*unranked, *map(_as_derivation, rules)])
    yield from _state_in_setup(graph)
    yield from _move_in_state(graph)
    yield from _negative_loops(graph, {id(rule) for rule in frame.rules})


def _as_derivation(rule: Rule) -> Rule:
    """What a retraction removes depends on the retraction's body."""
    pattern = retracted_pattern(rule)
    return replace(rule, head=pattern) if pattern else rule


def _misplaced_head(rule: Rule, private: set[Signature]) -> Iterator[Problem]:
    pattern = retracted_pattern(rule)
    name, arity = predicate = (pattern or rule.head).signature
    if rule.head.signature == vocabulary.RETRACT and not pattern:
        remedy = "Spell the atom out, as in retract(goal(_, _))."
        yield rule.source.problem(f"`{rule.head.args[0]}` is not an atom to retract", remedy)
    elif predicate in _NOT_DERIVABLE:
        verb = "retract" if pattern else "derive"
        cause = f"`{name}/{arity}` is an input to the rules, so a rule cannot {verb} it"
        yield rule.source.problem(cause, _NOT_DERIVABLE[predicate])
    elif renaming(name)[0] or predicate in private:
        yield rule.source.problem(f"the name `{name}` is reserved by ruleshift", "Rename it.")


def _senseless_arithmetic(rule: Rule) -> Iterator[Problem]:
    for node in walk(rule):
        if not isinstance(node, Operation) or (node.operator, len(node.args)) == ("-", 1):
            continue
        for name in (arg for arg in node.args if isinstance(arg, str | Text | Function)):
            yield rule.source.problem(
                f"`{node}` has no value, because `{name}` is not a number",
                "clingo would drop the rule in silence. Variables start with a capital letter; "
                "read a parameter with param/2 and a fluent with holds/2.",
            )
        if node.operator in ("/", "\\") and node.args[1] == 0:
            yield rule.source.problem(f"`{node}` divides by zero", "Divide by something else.")


def _fractional_weight(rule: Rule) -> Iterator[Problem]:
    """A probability such as `1/6` is 0, and what it weighs would silently never happen."""
    if rule.head.signature in (vocabulary.CHANCE, vocabulary.PREFER):
        match weight := rule.head.args[-1]:
            case Operation("/", (int(part), whole)) if (
                0 < part < whole if isinstance(whole, int) else part == 1
            ):
                yield rule.source.problem(
                    f"the weight `{weight}` rounds down to 0, as numbers are whole",
                    "Weights count against each other, so give each face of a fair die 1.",
                )


def _state_in_setup(graph: Dependencies) -> Iterator[Problem]:
    for predicate in _FIXED_BEFORE_PLAY:
        for rule in graph.rules_for.get(predicate, ()):
            for atom, _ in body_atoms(*rule.body):
                if atom.signature in graph.dynamic:
                    yield rule.source.problem(
                        f"`{rule.head}` is fixed before play, but `{atom}` changes during it",
                        "Make it depend on facts and parameters alone.",
                    )


def _move_in_state(graph: Dependencies) -> Iterator[Problem]:
    """Rules that could never fire. One that only might read a move does no harm."""
    at_rest = graph.given_actions(frozenset())
    for predicate in _JUDGED_BETWEEN_MOVES:
        for rule in graph.rules_for.get(predicate, ()):
            for atom in required_atoms(rule):
                if atom.signature in graph.moving and not at_rest.rules_for.get(atom.signature):
                    yield rule.source.problem(
                        f"`{rule.head}` is judged between moves, but `{atom}` needs a move",
                        "Let the move set a fluent, and read that with holds/2.",
                    )


def _negative_loops(graph: Dependencies, frame_rules: set[int]) -> Iterator[Problem]:
    """Loops are followed rule by rule, so `p(a) :- not p(b)` alone is none."""
    for component in graph.components():
        rules = [rule for rule in graph.rules_of(component) if rule.body]
        edges = _rule_edges(rules, component)
        negative = ((reader, read) for reader in edges for read, strict in edges[reader] if strict)
        for reader, read in negative:
            if path := _path(edges, read, reader):
                loop = [rules[index] for index in path]
                own = next(rule for rule in reversed(loop) if id(rule) not in frame_rules)
                steps = " needs ".join(f"`{rule.head}`" for rule in [loop[-1], *loop])
                yield own.source.problem(
                    f"the rules are not stratified: {steps}, through `not` or an aggregate",
                    "Nothing may depend on its own absence. Break the loop with a fluent or a "
                    "predicate of its own.",
                )
                break


def _rule_edges(
    rules: Sequence[Rule], component: frozenset[Signature]
) -> dict[int, list[tuple[int, bool]]]:
    edges: dict[int, list[tuple[int, bool]]] = defaultdict(list)
    for reader, rule in enumerate(rules):
        for atom, strict in body_atoms(*rule.body):
            if atom.signature in component:
                edges[reader] += [
                    (read, strict)
                    for read, other in enumerate(rules)
                    if may_unify(atom, other.head)
                ]
    return dict(edges)


def _path(edges: dict[int, list[tuple[int, bool]]], start: int, goal: int) -> list[int] | None:
    paths = {start: [start]}
    frontier = [start]
    for node in frontier:
        for neighbour, _ in edges.get(node, ()):
            if neighbour not in paths:
                paths[neighbour] = [*paths[node], neighbour]
                frontier.append(neighbour)
    return paths.get(goal)
