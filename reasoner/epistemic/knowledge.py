"""A knowledge base: what is stated about the players' knowledge, and what follows from that.

>>> knowledge = Knowledge(("A", "B")).told("K_A K_B E_A")
>>> knowledge.ask("K_B E_A").follows, knowledge.ask("K_A E_B").follows
(True, False)
>>> knowledge.levels.levels
[0, 1]
"""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ruleshift.asp.language.model import Model
from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.asp.terms import Term, compound, functor
from ruleshift.reasoner.epistemic.answers import answers, numbers
from ruleshift.reasoner.epistemic.entailment import Kinds
from ruleshift.reasoner.epistemic.formulas import (
    MAX_LEVEL,
    atom_text,
    atoms_in,
    conjuncts,
    parse_formula,
    seat_of,
)
from ruleshift.reasoner.epistemic.kripke import Kripke
from ruleshift.reasoner.epistemic.levels import COMMON, Levels, level_data

EVALUATIONS = "evaluations"
STRATEGY = "strategy"
SCHEMES = (EVALUATIONS, STRATEGY)
MAX_MIXED_LEVEL = 50

_ALL_COMMON = compound("c", EVALUATIONS)


@dataclass(frozen=True)
class Verdict:
    """Where the knowledge is a model, the countermodel is that one."""

    formula: str
    countermodel: Kripke | None

    @property
    def follows(self) -> bool:
        return self.countermodel is None

    def __str__(self) -> str:
        if self.countermodel is None:
            return f"{self.formula} follows."
        model = textwrap.indent(str(self.countermodel), "  ")
        return f"{self.formula} does not follow. It is false in this model:\n\n{model}"

    def as_json(self) -> dict[str, object]:
        model = self.countermodel.as_json() if self.countermodel else None
        return {"formula": self.formula, "follows": self.follows, "countermodel": model}


@dataclass(frozen=True)
class Knowledge:
    """Never changed in place. Each method raises InputError for what is false or inconsistent.

    Without a `model`, a formula counts as known only if it follows from those that are `given`.
    These speak of the time before any announcement.
    """

    players: tuple[str, ...]
    model: Kripke | None = None
    given: tuple[Term, ...] = ()
    announced: tuple[Term, ...] = ()

    @classmethod
    def of_model(cls, model: Kripke) -> Knowledge:
        knowledge = cls(model.players, model)
        for atom, *places in sorted(knowledge._in_model().rows(("self_doubt", 3)), key=str):
            one, other = (model.worlds[int(str(place))].name for place in places)
            text = atom_text(atom, model.players)
            cause = f"{text} holds in `{one}` and not in `{other}`, yet its owner confuses the two"
            raise InputError(Problem(cause, remedy="Players know their own E and S in any world."))
        return knowledge

    def at_level(self, level: int | str) -> Knowledge:
        """Everyone also has f(P, level), or with "common" the evaluations are common knowledge."""
        if level == COMMON:
            return self._with("the common knowledge", _ALL_COMMON)
        if not (isinstance(level, int) and 0 <= level <= MAX_LEVEL):
            remedy = f"Write a whole number from 0 to {MAX_LEVEL:,}, or `{COMMON}`."
            raise InputError(Problem(f"`{level}` is not a level", remedy=remedy))
        everyone = (compound("f", seat, level) for seat in range(len(self.players)))
        return self._with(f"level {level}", *everyone)

    def told(self, formula: str) -> Knowledge:
        return self._with(f"`{formula}`", *conjuncts(self._parsed(formula)))

    def announcing(self, what: str, speaker: str | None = None) -> Knowledge:
        """After a public announcement of a formula, `evaluations` or `strategy`.

        A speaker must know what they say. That of a scheme is by default the first player.
        """
        seat = seat_of(speaker, self.players) if speaker else 0
        if what in SCHEMES:
            if refusal := self.obstacle(what, seat):
                raise InputError(Problem(refusal, remedy="State more knowledge first."))
            formula = what if what == EVALUATIONS else compound(STRATEGY, seat)
        else:
            if close := what.isalpha() and len(what) > 6 and did_you_mean(what, SCHEMES):
                raise InputError(Problem(f"unknown scheme `{what}`", remedy=close))
            formula = self._parsed(what)
            if speaker and self._countermodel(compound("k", seat, formula)):
                cause = f"{self.players[seat]} cannot announce `{what}` without knowing it"
                raise InputError(Problem(cause, remedy="State that they do, or name no speaker."))
        after = replace(self, announced=(*self.announced, formula))
        if not after._possible():
            cause = f"the announcement `{what}` is false"
            raise InputError(Problem(cause, remedy="Only what is true can be announced."))
        return after

    def obstacle(self, scheme: str, seat: int) -> str | None:
        """Why a player cannot use a scheme of communication, if they cannot."""
        if (seat, scheme) in self.levels.permitted:
            return None
        if scheme not in self.levels.takes:
            return f"announcing the {scheme} takes a game of two players"
        has, takes = level_data(self.levels.levels[seat]), self.levels.takes[scheme]
        return f"announcing the {scheme} takes level {takes}, and {self.players[seat]} has {has}"

    def ask(self, formula: str) -> Verdict:
        """Whether a formula follows, after the announcements."""
        return Verdict(formula, self._countermodel(self._parsed(formula)))

    @property
    def stated(self) -> bool:
        return bool(self.model or self.given or self.announced)

    @property
    def committed(self) -> bool:
        """Whether someone has announced that they play M^h."""
        return STRATEGY in map(functor, self.announced)

    @cached_property
    def levels(self) -> Levels:
        if self._whole_levels:
            return Levels.stated(self.facts())
        if self.model:
            answer = self._in_model(f"given({EVALUATIONS})")
            if answer.rows(("untrue", 2)):
                cause = "the model's actual world lacks an evaluation, so it is false"
                raise InputError(Problem(cause, remedy="List every player's E in that world."))
            return Levels.in_model(self.model, numbers(answer, "remains"), [self.model.actual])
        kinds = self._kinds(f"given({EVALUATIONS})")
        largest = kinds.largest()
        assert largest is not None
        return Levels.of_largest(kinds.model, largest)

    def facts(self) -> list[str]:
        return [
            f"player(0..{len(self.players) - 1})",
            *(f"given({formula})" for formula in self.given),
            *(f"announced({stage},{each})" for stage, each in enumerate(self.announced, 1)),
        ]

    @property
    def _whole_levels(self) -> bool:
        """Such knowledge is always consistent, and needs no model to be built."""
        levels = all(functor(each) == "f" or each == _ALL_COMMON for each in self.given)
        return levels and not self.model and set(map(functor, self.announced)) <= set(SCHEMES)

    def _with(self, subject: str, *formulas: Term) -> Knowledge:
        more = replace(self, given=(*self.given, *formulas))
        if more._possible():
            return more
        if self.model:
            cause, remedy = "is false in the model", "`ruleshift follows` checks its parts."
        elif Knowledge(self.players, None, formulas)._possible():
            cause, remedy = "contradicts what is stated before it", "Remove the one or the other."
        else:
            cause = "cannot be true"
            remedy = "What is known is true, each E and S is true, and its owner knows it."
        raise InputError(Problem(f"{subject} {cause}", remedy=remedy))

    def _possible(self) -> bool:
        if self.model:
            return not self._in_model().rows(("untrue", 2))
        return self._whole_levels or self._kinds().largest() is not None

    def _countermodel(self, question: Term) -> Kripke | None:
        if self.model is None:
            return self._kinds(question=question).countermodel()
        answer = self._in_model(question=question)
        if self.model.actual in numbers(answer, "refutes"):
            deleted = set(range(len(self.model.worlds))) - set(numbers(answer, "remains"))
            return replace(self.model, deleted=deleted)
        if answer.rows(("untrue", 2)):
            cause = "the formula speaks of an E or S that the model's actual world lacks"
            raise InputError(Problem(cause, remedy="List it in that world."))
        return None

    def _kinds(self, *more: str, question: Term | None = None) -> Kinds:
        return Kinds(self.players, [*self._spelt_out(question), *more])

    def _in_model(self, *more: str, question: Term | None = None) -> Model:
        assert self.model
        worlds = [f"world(0..{len(self.model.worlds) - 1})", f"actual({self.model.actual})"]
        facts = [*self._spelt_out(question), *more, *worlds, *self.model.facts()]
        return answers("formulas kripke checking", facts)[0]

    def _spelt_out(self, question: Term | None) -> list[str]:
        """The facts for `formulas.lp`, which unfolds each level into all those below it."""
        questions = [] if question is None else [question]
        if _highest_level([*self.given, *self.announced, *questions]) > MAX_MIXED_LEVEL:
            cause = f"beside formulas or a model, a level is limited to {MAX_MIXED_LEVEL}"
            raise InputError(Problem(cause, remedy=f"Use a lower one, or `{COMMON}`."))
        return [*self.facts(), *(f"question({each})" for each in questions)]

    def _parsed(self, text: str) -> Term:
        formula = parse_formula(text, self.players)
        if self.model:
            listed = {atom for world in self.model.worlds for atom in world.atoms}
            for atom in (each for each in atoms_in(formula) if each not in listed):
                name, known = atom_text(atom, self.players), self._names(listed)
                remedy = did_you_mean(name, known) or "List it where it is true."
                raise InputError(Problem(f"no world of the model has `{name}`", remedy=remedy))
        return formula

    def _names(self, atoms: set[Term]) -> list[str]:
        return [atom_text(atom, self.players) for atom in atoms]


def _highest_level(formulas: Sequence[Term]) -> int:
    inner = (each for each in formulas if isinstance(each, tuple))
    levels = (each.args[1] if each.name == "f" else _highest_level(each.args) for each in inner)
    return max((level for level in levels if isinstance(level, int)), default=0)
