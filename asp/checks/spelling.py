"""Names that lead nowhere. In clingo a misspelling is no error: the rule just never fires.

A game may hold views that nothing reads and rules that wait for an overlay, so there only a
likely slip counts. Every line of an overlay is meant to change something, so it is held to more.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ruleshift.asp.checks.names import assigning, atoms_read, names, slips_for, written
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.overlays import FIRST_OVERLAY, recalled_pattern, retracted_pattern
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.syntax import Atom, Comparison, Rule, atom_of, body_atoms, walk
from ruleshift.asp.problems import Problem, did_you_mean
from ruleshift.asp.terms import Signature

# The arguments in which any new name is welcome: reasons, labels and new players.
_FREE_ARGUMENTS = {
    vocabulary.SET: (2,),
    vocabulary.ADD: (2,),
    vocabulary.REFUSED: (2,),
    vocabulary.WORTH: (1, 2),
    vocabulary.FEATURE: (1,),
    vocabulary.RIVAL_HABIT: (0, 1),
    vocabulary.RIVAL_CHOICE: (2,),
    vocabulary.RESULT_SHARE: (1,),
    vocabulary.CONDUCT_APPLIES: (1,),
    vocabulary.CONDUCT_BROKEN: (1,),
    vocabulary.FAULT: (0,),
    vocabulary.PLAYER: (0,),
}
_READINGS = {
    vocabulary.DEFAULT: "a parameter. Read it with param(Name, Value)",
    vocabulary.INIT: "a fluent. Read it with holds(Fluent, Value)",
}


def spelling_problems(layers: Sequence[Layer]) -> Iterator[Problem]:
    """Predicates and constants that are read but never derived, or derived in vain."""
    index = _Index(layers)
    for level, layer in enumerate(layers[1:], 1):
        if layer.is_translated:
            continue
        below = [rule for each in layers[:level] for rule in each.rules]
        overlay = level >= FIRST_OVERLAY
        for rule in layer.rules:
            yield from (
                [*index.unknown_predicates(rule), *index.unread_head(rule, level)]
                or [*index.names_for_values(rule), *index.unknown_names(rule, overlay=overlay)]
                or index.vain_patterns(rule, below, layer)
            )
        if overlay:
            yield from index.stray_names(layer, below)


class _Index:
    """What all the layers together read and derive."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        rules = [rule for layer in layers for rule in layer.rules]
        defined = frozenset().union(*(layer.defined for layer in layers))
        self.first_derived = {
            rule.head.signature: level
            for level, layer in reversed(list(enumerate(layers)))
            for rule in layer.rules
        }
        self.recalls = vocabulary.WAS not in self.first_derived  # A game may have its own was/1.
        self.derived = vocabulary.PREDICATES | defined | self.first_derived.keys()
        self.read = {atom.signature for rule in rules for atom in atoms_read(rule)}
        self.read |= vocabulary.PREDICATES | defined
        self.readings = {
            name: reading
            for by, reading in _READINGS.items()
            for name in _declared_names(rules, by)
        }
        self.vouched = {name for name, _ in defined} | {vocabulary.CHANCE_PLAYER}
        self.produced = self.vouched | names(
            *(rule.head for rule in rules if not retracted_pattern(rule)),
            *(node for rule in rules for node in assigning(rule)),
        )

    def unknown_predicates(self, rule: Rule) -> Iterator[Problem]:
        own = {atom for atom, _ in body_atoms(*rule.body)} | {retracted_pattern(rule)}
        for atom in atoms_read(rule):
            if atom.signature not in self.derived and (self.recalls or atom in own):
                cause = f"unknown predicate `{written(atom.signature)}`: no rule derives it"
                yield rule.source.problem(cause, self._instead_of(atom))

    def _instead_of(self, atom: Atom) -> str:
        if atom.name in self.readings and all(name != atom.name for name, _ in self.derived):
            return f"`{atom.name}` is {self.readings[atom.name]}."
        name = written(atom.signature)
        advice = f"If an overlay is meant to supply it, declare it with `#defined {name}.`"
        return did_you_mean(name, map(written, self.derived)) or advice

    def names_for_values(self, rule: Rule) -> Iterator[Problem]:
        """To clingo any name is above any number, so `round > 12` always holds."""
        for test in (node for node in walk(*rule.body) if isinstance(node, Comparison)):
            sides = (test.left, test.right)
            if test.operator in ("=", "!=") and not any(isinstance(each, int) for each in sides):
                continue
            for name in (each.name for each in map(atom_of, sides) if each):
                if name in self.readings and name not in self.vouched:
                    yield rule.source.problem(
                        f"`{test}` compares the name `{name}`, and not its value",
                        _respell(name, f"It is {self.readings[name]}."),
                    )

    def unread_head(self, rule: Rule, level: int) -> Iterator[Problem]:
        name, arity = head = rule.head.signature
        if head in self.read or self.first_derived[head] < level:
            return
        # `players(N) :- N = #count { P : player(P) }` is about `player`, and no slip for it.
        others = self.read - {atom.signature for atom in atoms_read(rule)}
        close = [
            *((each, arity) for each in slips_for(name, (n for n, a in others if a == arity))),
            *(other for other in others & vocabulary.PREDICATES if other[0] == name),
        ]
        if close or level >= FIRST_OVERLAY:
            guess = did_you_mean(written(head), map(written, close or self.read))
            yield rule.source.problem(
                f"nothing reads `{written(head)}`, so this rule has no effect",
                f"{guess} To keep it as it is, add `#defined {written(head)}.`".strip(),
            )

    def unknown_names(self, rule: Rule, *, overlay: bool) -> Iterator[Problem]:
        patterns = [atom for atom in atoms_read(rule) if not recalled_pattern(atom)]
        tests = [node for node in rule.body if isinstance(node, Comparison)]
        for name in sorted(names(*patterns, *tests) - self.produced):
            close = slips_for(name, self.produced)
            if close or overlay:
                remedy = _respell(name, did_you_mean(name, close or self.produced))
                yield rule.source.problem(f"unknown name `{name}`: no rule produces it", remedy)

    def vain_patterns(self, rule: Rule, below: Sequence[Rule], layer: Layer) -> Iterator[Problem]:
        """A retraction or a `was` that no lower rule can fit. `#defined` excuses a retraction."""
        if (pattern := retracted_pattern(rule)) and pattern.signature not in layer.defined:
            yield from _underived(rule, pattern, below, "nothing is retracted")
        for atom, _ in body_atoms(*rule.body):
            if self.recalls and (pattern := recalled_pattern(atom)):
                yield from _underived(rule, pattern, below, "`was` is never true")

    def stray_names(self, overlay: Layer, below: Sequence[Rule]) -> Iterator[Problem]:
        """A new name that the overlay produces and never reads, one slip from an old name."""
        old = names(*below)
        meant = self.vouched | old | names(*(part for each in overlay.rules for part in each.body))
        used = []
        for rule in overlay.rules:
            free = _FREE_ARGUMENTS.get(rule.head.signature, ())
            meant |= names(*(rule.head.args[index] for index in free))
            used += [] if retracted_pattern(rule) else [(rule, names(rule.head))]
        # A new fluent may well be named after something else, as `rolls` is after `roll`.
        fluents = _declared_names(below)
        new_fluents = _declared_names(overlay.rules)
        for rule, found in used:
            for name in sorted(found - meant):
                if close := slips_for(name, fluents if name in new_fluents else old):
                    remedy = _respell(name, did_you_mean(name, close))
                    yield rule.source.problem(f"unknown name `{name}`: no rule reads it", remedy)


def _declared_names(rules: Sequence[Rule], by: Signature = vocabulary.INIT) -> set[str]:
    declared = (atom_of(rule.head.args[0]) for rule in rules if rule.head.signature == by)
    return {each.name for each in declared if each}


def _underived(rule: Rule, pattern: Atom, below: Sequence[Rule], result: str) -> Iterator[Problem]:
    if not any(may_unify(pattern, other.head) for other in below):
        heads = [other.head for other in below if other.head.name == pattern.name]
        remedy = did_you_mean(pattern, heads) or "Only an overlay has rules below it to name."
        yield rule.source.problem(f"no rule below derives `{pattern}`, so {result}", remedy)


def _respell(name: str, guess: str) -> str:
    return f"{guess or 'Check its spelling.'} If the name is meant, add `#defined {name}/0.`"
