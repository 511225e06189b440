"""Sets a learner up for a game: what its networks see, and what they learn and are tested on."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Flags
from ruleshift.asp.problems import InputError, Problem
from ruleshift.planners.imitation.examples import Examples
from ruleshift.planners.neural.arena import Arena
from ruleshift.planners.neural.backprop import Backpropagation
from ruleshift.planners.neural.esp import Evolution
from ruleshift.planners.neural.lockstep import Fixtures
from ruleshift.planners.neural.measures import Measure
from ruleshift.planners.neural.methods import Method
from ruleshift.planners.neural.networks import Lessons
from ruleshift.planners.neural.settings import TrainingSettings
from ruleshift.planners.neural.wiring import Wiring

MOST_WEIGHTS = 5_000_000
_VALIDATION_CHOICES = 30_000
_ONE_IN = 6


@dataclass(frozen=True)
class Course:
    """`measure` is what merit stands for, or None for agreement. `digest` is of all it is given."""

    method: Method
    wiring: Wiring
    measure: Measure | None
    digest: str


def prepared(
    arena: Arena, settings: TrainingSettings, examples: Examples | None, training: Flags | None
) -> Course:
    if (examples is None) != (settings.learner == "esp"):
        needs = "needs examples" if examples is None else "learns from no examples"
        remedy = "esp learns by playing alone, and backprop and lamarck from examples."
        raise InputError(Problem(f"`{settings.learner}` {needs}", remedy=remedy))
    random = np.random.default_rng([settings.seed, 0, 1])
    if examples is None:
        return _evolution(arena, settings, Wiring.fitted(arena.practice.sample), None, random)
    training = np.ones(len(examples), np.bool_) if training is None else training
    if settings.learner == "lamarck":
        sample = arena.practice.sample
        both = Examples([*examples.decisions, *sample.decisions])
        wiring = Wiring.fitted(both, np.append(training, np.ones(len(sample), np.bool_)))
        return _evolution(arena, settings, wiring, _lessons(wiring, examples, training)[0], random)
    wiring = Wiring.fitted(examples, training)
    lessons, usable = _lessons(wiring, examples, training)
    games = examples.games[usable]
    if len(distinct := np.unique(games)) > 1:
        apart = np.isin(games, random.permutation(distinct)[: max(1, len(distinct) // _ONE_IN)])
    else:
        apart = np.arange(len(games))[::-1] <= len(games) // _ONE_IN
    method = Backpropagation(settings, lessons if apart.all() else lessons[~apart], lessons[apart])
    return Course(method, wiring, None, _digest(arena, wiring, lessons))


def _evolution(
    arena: Arena,
    settings: TrainingSettings,
    wiring: Wiring,
    lessons: Lessons | None,
    random: np.random.Generator,
) -> Course:
    weights = settings.population * settings.hidden * (len(wiring.centre) + len(wiring.actions))
    if weights > MOST_WEIGHTS:
        cause = f"the population would have {weights:,} weights, and the limit is {MOST_WEIGHTS:,}"
        raise InputError(Problem(cause, remedy="Use fewer genomes, hidden units or features."))
    validation = Fixtures.drawn(arena.game, arena.games_for(_VALIDATION_CHOICES), random)
    method = Evolution(settings, wiring, arena, validation, lessons)
    return Course(method, wiring, arena.measure, _digest(arena, wiring, lessons))


def _lessons(wiring: Wiring, examples: Examples, training: Flags) -> tuple[Lessons, Flags]:
    lessons = wiring.lessons(examples)
    if not (usable := training & (lessons.taken >= 0)).any():
        cause = "no example shows an action that the game lists, and a network can take no other"
        raise InputError(Problem(cause, remedy="List the actions that matter with option/2."))
    return lessons[usable], usable


def _digest(arena: Arena, wiring: Wiring, lessons: Lessons | None) -> str:
    rules = arena.game.rules
    texts = [type(arena.game).__name__, *(layer.text for layer in rules.layers)]
    digest = hashlib.sha256(ascii([*texts, *sorted(map(repr, rules.parameters.items()))]).encode())
    digest.update(wiring.centre.tobytes())
    if lessons:
        digest.update(lessons.inputs.tobytes() + lessons.taken.tobytes())
    return digest.hexdigest()
