"""What a model's agent knows: the rules that it was written for, and all its queries, compiled.

Every query becomes a rule for one predicate, so a single call of the engine answers them all for
a batch of games.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.game import FIRST_CODE, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Condition,
    Expression,
    Literal,
    Rule,
    Source,
    Variable,
    variables,
)
from ruleshift.asp.problems import InputError, refuse
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Signature, Term, order
from ruleshift.planners.tasks.checking import condition_problems
from ruleshift.planners.tasks.conditions import as_layer, binds, bodies, expression
from ruleshift.planners.tasks.model import ME, Query, TaskModel

# For each query that holds, its rows: the action, the rank, and the shared variables, as codes.
Answers: TypeAlias = dict[int, list[list[int]]]
ACTION, _RANK, SHARED = 0, 1, 2

_ANSWER = "_task_answer"
_ME = Variable(ME)
_PLAYS = Literal(Atom(vocabulary.PLAYER[0], (_ME,)))
_TO_MOVE = Literal(Atom("_task_asked", (_ME,)))


def believed(rules: Rules, overlays: Iterable[Layer]) -> Rules:
    """The rules under those of the overlays that they do not have already."""
    present = {layer.text for layer in rules.layers}
    return rules.with_overlays(*(layer for layer in overlays if layer.text not in present))


class Questions:
    """A model's queries as rules. `published` is the game before the model's own overlays.

    Raises InputError if the model does not fit it.
    """

    def __init__(self, model: TaskModel, published: Rules) -> None:
        self.believed = believed(published, model.overlays)
        # Goals and the score are asked of every player, and the rest only of those who are to move.
        standing = [*filter(None, [model.score, *(task.makes for task in model.tasks)])]
        self.numbers = {
            query: at for at, query in enumerate(dict.fromkeys(model.queries + standing))
        }
        self.unlisted: set[Query] = set()
        self._width = max((len(query.shares) for query in self.numbers), default=0)
        self.predicate: Signature = (_ANSWER, 2 + SHARED + self._width)
        legal = Literal(Atom(vocabulary.LEGAL[0], (_ME, ANONYMOUS)))
        asking = [Rule(_TO_MOVE.atom, (_PLAYS, legal), Source(model.root.location))]
        for query in self.numbers:
            asking += self._rules_for(query, _PLAYS if query in standing else _TO_MOVE)
        problems = list(condition_problems(model, self.believed))
        try:
            self.rules = self.believed.with_overlays(as_layer(model, self.believed, asking))
        except InputError as error:
            problems += error.problems
        refuse(problems)

    def _rules_for(self, query: Query, whom: Literal) -> Iterator[Rule]:
        place = query.location
        action, rank = (
            expression(text, place) if text else 0
            for text in (query.action, query.least or query.most)
        )
        shared: list[Expression] = [*map(Variable, query.shares)]
        shared += [0] * (self._width - len(shared))
        head = Atom(_ANSWER, (_ME, self.numbers[query], action, rank, *shared))
        source = Source(place, ", ".join(filter(None, [query.text, query.action])))
        for body in bodies(query.text, place):
            legal: tuple[Condition, ...] = ()
            if query.action and self._is_open(action) and binds(body, variables(head), [ME]):
                self.unlisted.add(query)
            elif query.action:
                legal = (Literal(Atom(vocabulary.LEGAL[0], (_ME, action))),)
            yield Rule(head, (whom, *legal, *body), source)

    def _is_open(self, action: Expression) -> bool:
        opening = self.believed.dependencies.rules_for.get(vocabulary.OPEN, ())
        return any(may_equal(action, rule.head.args[1]) for rule in opening)


class Knowledge:
    """The questions, compiled for the engine that runs the published game."""

    def __init__(self, model: TaskModel, published: Game) -> None:
        from ruleshift.asp.native.game import native_game  # LLVM is slow to import.

        questions = Questions(model, published.rules)
        self.model, self.numbers, self.unlisted = model, questions.numbers, questions.unlisted
        self._predicate, rules = questions.predicate, questions.rules
        # The query without which a step's condition or a task cannot hold, or -1.
        self.gates: dict[Query | str, int] = {
            task.name: self.numbers[task.given] if task.given else -1 for task in model.tasks
        }
        self.gates.update(self.numbers.items())
        self.game = ClingoGame(rules) if isinstance(published, ClingoGame) else native_game(rules)
        self._order = cache(self._order_of)

    def on(self, game: Game) -> Knowledge:
        """The same queries, on `self.game` with another set-up."""
        other = copy(self)
        other.game, other._order = game, cache(other._order_of)
        return other

    def answers(self, states: Integers, players: Sequence[int]) -> list[Answers]:
        """For each state, what holds of the player whose code is at the same place."""
        rows = self.game.query(self._predicate, states)
        rows = rows[rows[:, 1] == np.array(players)[rows[:, 0]]]
        found: list[Answers] = [{} for _ in players]
        for state, number, row in zip(
            rows[:, 0].tolist(), rows[:, 2].tolist(), rows[:, 3:].tolist(), strict=True
        ):
            found[state].setdefault(number, []).append(row)
        return found

    def ranked(self, query: Query, rows: list[list[int]]) -> list[list[int]]:
        """Best first. Ties go by the order of terms, and so not by the engine."""
        rows = sorted(rows, key=lambda row: tuple(map(self._order, row)))
        if query.least or query.most:
            rows.sort(key=lambda row: self._order(row[_RANK]), reverse=bool(query.most))
        return rows

    def allows(self, state: Integers, player: Term, action: Term) -> bool:
        """Judges an action that `legal` does not list, such as any bid."""
        move = self.game.encode_move({player: action})
        steps = self.game.step(state[None], move[None], strict=False)
        return bool(steps.allowed[0, self.game.players.index(player)])

    def _order_of(self, code: int) -> tuple[Any, ...]:
        return order(self.game.decode(code))


class Translator:
    """Shows the states of one game as another sees them. Fluents that it lacks keep their start."""

    def __init__(self, source: Game, target: Game) -> None:
        self._source, self._target = source, target
        self._columns = [source.slots.get(fluent, 0) for fluent in target.fluents]
        self._absent = [at for at, name in enumerate(target.fluents) if name not in source.slots]
        self._start = target.start()
        self._codes = np.zeros(0, np.int64)

    def __call__(self, states: Integers) -> Integers:
        seen = states.take(self._columns, axis=1)
        known = FIRST_CODE + len(self._codes)
        if (highest := int(seen.max(initial=0))) >= known:
            terms = map(self._source.decode, range(known, highest + 1))
            self._codes = np.append(self._codes, list(map(self._target.encode, terms)))
        if len(self._codes):
            seen = np.where(
                seen < FIRST_CODE, seen, self._codes.take(seen - FIRST_CODE, mode="clip")
            )
        seen[:, self._absent] = self._start[self._absent]
        return seen
