"""A GDL game as a layer of rules, each of which keeps its line of the KIF text.

>>> from ruleshift.asp.rules import load_rules
>>> game = parse_description('''
...     (role Robot) (legal Robot (go-to 1))
...     (<= (next (at ?x)) (does Robot (go-to ?x)))
...     (<= terminal (true (at 1))) (goal Robot 100)''', "walk")
>>> print(*load_rules(game).start, game.spelling.from_kif("(GO-TO 1)"))
at(1) go_to(1)
>>> [game.spelling.to_kif(role) for role in game.roles]
['Robot']
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from ruleshift.asp import catalogue
from ruleshift.asp.files import read_text
from ruleshift.asp.gdl import kif
from ruleshift.asp.gdl.fluents import BASE, Family, infer_fluents
from ruleshift.asp.gdl.spelling import Spelling
from ruleshift.asp.gdl.translating import FLUENT, INITIALLY, translate
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.dependencies import Dependencies
from ruleshift.asp.language.evaluation import ground_term
from ruleshift.asp.language.reading import Layer, read_layer
from ruleshift.asp.language.syntax import Rule, fact
from ruleshift.asp.problems import MOST_PROBLEMS, Location, Problem, refuse
from ruleshift.asp.terms import Signature, Term

BRIDGE = catalogue.KB / "gdl.lp"

_DECLARATIONS = {BASE, ("input", 2)}
_SEES: Signature = ("sees", 2)
# What GDL forbids each keyword to depend on.
_SETTLED: dict[Signature, tuple[str, *tuple[Signature, ...]]] = {
    vocabulary.PLAYER: ("role", vocabulary.HOLDS, vocabulary.DOES),
    INITIALLY: ("init", vocabulary.HOLDS, vocabulary.DOES),
    vocabulary.OPTION: ("legal", vocabulary.DOES),
    vocabulary.TERMINAL: ("terminal", vocabulary.DOES),
    vocabulary.GOAL: ("goal", vocabulary.DOES),
}


@dataclass(frozen=True, kw_only=True)
class Description(Layer):
    """`rules` holds the translated ones, then a fact for each fluent, then `kb/gdl.lp`.

    `roles` is in the text's order, which is that of a joint move in GDL. `Game.players` is not.
    """

    roles: tuple[Term, ...]
    spelling: Spelling = field(compare=False)
    translated: tuple[Rule, ...]
    families: tuple[Family, ...]


def read_description(path: Path) -> Description:
    return parse_description(read_text(path), str(path), path.stem)


def parse_description(text: str, file: str, name: str | None = None) -> Description:
    """Read KIF from a string. `file` stands for it in messages and explanations."""
    sentences = kif.sentences(text, file)
    refuse(islice(_stray_remarks(sentences), MOST_PROBLEMS))
    symbols = (symbol for each in sentences for symbol in kif.symbols(each.form))
    spelling = Spelling(symbol for symbol in symbols if not kif.is_variable(symbol))
    written = translate(sentences, spelling)
    graph = Dependencies(written)
    refuse(_misuses(graph, file))
    # Their tables can be huge, and play does not need them.
    idle = {each for each in _DECLARATIONS if graph.read_by[each] <= _DECLARATIONS}
    idle -= graph.needed_for(_DECLARATIONS - idle)
    rules = [rule for rule in written if rule.head.signature not in idle]
    families = infer_fluents(written)
    fluents = (
        fact(FLUENT[0], each, source=family.source) for family in families for each in family
    )
    return Description(
        name or file,
        (*rules, *fluents, *read_layer(BRIDGE).rules),
        roles=_roles(graph.rules_for[vocabulary.PLAYER]),
        spelling=spelling,
        translated=tuple(rules),
        families=tuple(families),
    )


def _stray_remarks(sentences: Sequence[kif.Sentence]) -> Iterator[Problem]:
    """Each word of another language's comment would be a fact, and one may be `terminal`."""
    for each in sentences:
        if isinstance(each.form, str) and each.form.startswith(("#", "%", "//", "/*")):
            cause = f"`{each.form[:60]}` stands outside any brackets"
            yield each.source.problem(cause, "A comment starts with `;`.")


def _roles(rules: Sequence[Rule]) -> tuple[Term, ...]:
    named = (ground_term(rule.head.args[0]) for rule in rules)
    return tuple(dict.fromkeys(role for role in named if role is not None))


def _misuses(graph: Dependencies, file: str) -> Iterator[Problem]:
    if not graph.rules_for[vocabulary.PLAYER]:
        yield Problem("the game has no roles", Location(file, 1), "Name each, as in (role white).")
    for rule in graph.rules_for[vocabulary.PLAYER]:
        if rule.body:
            yield rule.source.problem("a role must be a fact", "Name each, as in (role white).")
    if (percepts := graph.rules_for[_SEES]) and not graph.read_by[_SEES]:
        cause = "`sees` belongs to GDL-II, which is not supported"
        yield percepts[0].source.problem(cause, "Remove it, if every role may see everything.")
    for predicate, (keyword, *forbidden) in _SETTLED.items():
        changing = graph.affected_by(forbidden)
        for rule in graph.rules_for[predicate]:
            if not changing.isdisjoint(rule.reads):
                words = "`true` or `does`" if vocabulary.HOLDS in forbidden else "`does`"
                cause = f"`{keyword}` cannot depend on {words}"
                yield rule.source.problem(cause, "Follow the conditions of this rule to find it.")
