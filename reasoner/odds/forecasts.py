"""Answers the questions that a game's value function asks about imagined states.

forecast_scene(Scene, Fluent, Value) describes a scene, as changes to the start. To each
forecast_question(Question) the answers are facts forecast_answer(Question, What, Odds), with odds
in ten thousandths:

    legal(Scene, Player)      each listed action that is legal for the player there
    next_turn(Scene, Fluent)  each value that the fluent may have after one turn
    long_run(Scene, Fluent)   each value, with the share of all later turns that end on it
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.engines import game_for
from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.syntax import Source, expression_of, fact
from ruleshift.asp.problems import InputError, Location, Problem, did_you_mean
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.rules import PARAMETERS_LAYER, Rules
from ruleshift.asp.terms import Signature, Term, arguments, compound, order, signature
from ruleshift.reasoner.odds.chain import Chain, TooManyWaysError
from ruleshift.reasoner.odds.memory import remembered
from ruleshift.reasoner.odds.turns import Turns, slot_of

CERTAIN = 10_000
MAX_STEPS = 500_000

_LEGAL: Signature = ("legal", 2)
_NEXT_TURN: Signature = ("next_turn", 2)
_LONG_RUN: Signature = ("long_run", 2)
_LAYER = "forecasts"
_DECLARATIONS = (vocabulary.FORECAST_QUESTION, vocabulary.FORECAST_SCENE, vocabulary.FORECAST_KEEPS)
_PLAY = (vocabulary.LEGAL, vocabulary.NEXT, vocabulary.GOAL, vocabulary.PARAM, *_DECLARATIONS)

_answered: WeakKeyDictionary[Game, Game] = WeakKeyDictionary()


def with_forecasts(game: Game, progress: Progress = silent) -> Game:
    """The game with the answers laid over it. It plays the same, but has codes of its own.

    The answers hold for these rules alone: to change a rule or a parameter, go back to `game`.
    """
    if not _unanswered(game.rules):
        return game
    if game not in _answered:
        rules = _with_answers(game.rules, lambda: _answers(game, progress))
        # Games that differ only in parameters, such as the seating, mostly get the same answers.
        own = _without_parameters(game.rules)
        shared = _game_of((*own, rules.layers[-1]), isinstance(game, ClingoGame))
        overrides = (rule for layer in game.rules.layers[len(own) :] for rule in layer.rules)
        values = {**game.rules.parameters, **game.rules.start}
        names = {rule.head.args[0] for rule in overrides}
        _answered[game] = shared.with_parameters(
            {name: value for name, value in values.items() if expression_of(name) in names}
        )
    return _answered[game]


@lru_cache(maxsize=8)
def _game_of(layers: tuple[Layer, ...], on_clingo: bool) -> Game:
    return game_for(Rules(layers), "clingo" if on_clingo else None)


def _without_parameters(rules: Rules) -> tuple[Layer, ...]:
    """All the layers but those that `with_parameters` has put on top."""
    layers = rules.layers
    while layers[-1].name == PARAMETERS_LAYER:
        layers = layers[:-1]
    return layers


def ready_for(predicate: Signature, rules: Rules) -> Rules:
    """The rules, with the answers laid over them only if the predicate depends on those."""
    needed = vocabulary.FORECAST_ANSWER in rules.dependencies.needed_for([predicate])
    if not (needed and _unanswered(rules)):
        return rules
    return _with_own_answers(rules)


@lru_cache(maxsize=8)
def _with_own_answers(rules: Rules) -> Rules:
    return _with_answers(rules, lambda: _answers(game_for(rules), silent))


def _unanswered(rules: Rules) -> bool:
    answered = _without_parameters(rules)[-1].name == _LAYER
    return not answered and rules.derives(vocabulary.FORECAST_QUESTION)


def _with_answers(rules: Rules, find: Callable[[], Iterable[tuple[Term, Term, int]]]) -> Rules:
    answers = remembered(rules.program, lambda: list(find()))
    facts = tuple(
        fact("forecast_answer", *answer, source=_source(answer))
        for answer in sorted(answers, key=lambda answer: tuple(map(order, answer)))
    )
    return Rules([*rules.layers, Layer(_LAYER, facts)])


def _source(answer: tuple[Term, ...]) -> Source:
    return Source(Location(f"<{_LAYER}>"), f"{compound('forecast_answer', *answer)}.")


def _answers(game: Game, progress: Progress) -> Iterator[tuple[Term, Term, int]]:
    _check(game.rules)
    questions = [question for (question,) in game.rules.setup.rows(vocabulary.FORECAST_QUESTION)]
    scenes = _scenes(game)
    followed: dict[Term, dict[Term, Integers]] = {}
    judged: dict[Term, Integers] = {}
    for question in questions:
        if signature(question) not in (_LEGAL, _NEXT_TURN, _LONG_RUN):
            remedy = (
                "Ask legal(Scene, Player), next_turn(Scene, Fluent) or long_run(Scene, Fluent)."
            )
            raise _refusal(game.rules, f"`{question}` is not a question", remedy)
        scene, subject = arguments(question)
        if scene not in scenes:
            remedy = did_you_mean(scene, scenes) or "Describe it with forecast_scene/3."
            raise _refusal(game.rules, f"unknown scene `{scene}`", remedy)
        asked = judged if signature(question) == _LEGAL else followed.setdefault(subject, {})
        asked[question] = scenes[scene]
    yield from _legal_actions(game, judged) if judged else ()
    for fluent, states in followed.items():
        try:
            yield from _odds(game, fluent, states, progress)
        except TooManyWaysError:
            cause = f"the turns can go too many ways to forecast `{fluent}`"
            remedy = "Say what it turns on, with forecast_keeps/2 and forecast_skips/3."
            raise _refusal(game.rules, cause, remedy) from None


def _scenes(game: Game) -> dict[Term, Integers]:
    start = game.start()
    scenes: dict[Term, Integers] = {"start": start.copy()}
    for scene, fluent, value in game.rules.setup.rows(vocabulary.FORECAST_SCENE):
        scenes.setdefault(scene, start.copy())[slot_of(game, fluent)] = game.encode(value)
    return scenes


def _legal_actions(game: Game, scenes: Mapping[Term, Integers]) -> Iterator[tuple[Term, Term, int]]:
    questions = list(scenes)
    for index, mover, action, _ in game.legal(np.array(list(scenes.values()))).tolist():
        if game.movers[mover] == arguments(questions[index])[1]:
            yield questions[index], game.decode(action), CERTAIN


def _odds(
    game: Game, fluent: Term, scenes: Mapping[Term, Integers], progress: Progress
) -> Iterator[tuple[Term, Term, int]]:
    turns = Turns(game, fluent, game.start())
    chain = Chain(turns, MAX_STEPS, progress)
    starts = [chain.number(state) for state in turns.opening(np.array(list(scenes.values())))]
    chain.explore(starts, 1)
    for question, start in zip(scenes, starts, strict=True):
        ask = chain.in_the_long_run if signature(question) == _LONG_RUN else chain.after_a_turn
        for code, odds in ask(start).items():
            if share := round(odds * CERTAIN):
                yield question, game.decode(code), share


def _check(rules: Rules) -> None:
    graph = rules.dependencies
    if vocabulary.FORECAST_ANSWER in graph.needed_for(_PLAY):
        cause = "the rules of play, or the questions themselves, depend on forecast_answer/3"
        raise _refusal(rules, cause, "Read the answers only for worth/4, prefer/3 and feature/3.")
    for name, arity in graph.dynamic.intersection(_DECLARATIONS):
        cause = f"{name}/{arity} is settled before play, but its rules read the state"
        raise _refusal(rules, cause, "Make it depend on facts and parameters alone.")


def _refusal(rules: Rules, cause: str, remedy: str) -> InputError:
    """It points at the last rule that asks a question."""
    asking = rules.dependencies.rules_for[vocabulary.FORECAST_QUESTION][-1]
    return InputError(Problem(cause, asking.source.location, remedy))
