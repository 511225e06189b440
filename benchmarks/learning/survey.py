"""Watches a game under its own rules, to see what values its ingredients take on each occasion."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TypeAlias

import numpy as np
from ingredients import Ingredients, read_ingredients, variants
from recording import plain_policy, play

from ruleshift.asp.engines import load_game
from ruleshift.asp.game import NO_MOVE

# For an occasion that occurs and a quantity, how often each value was seen. A fact is 1 or 0.
Survey: TypeAlias = dict[str, dict[str, Counter[int]]]

GAMES_WATCHED = 8
_SEEN = ("seen", 3)


@cache
def survey(name: str) -> Survey:
    """The same on every run, so that a trial depends on its own seed alone."""
    pieces = read_ingredients(name)
    occasions = pieces.occasions()
    measures = variants(*pieces.facts, *pieces.quantities, *pieces.counts)
    with TemporaryDirectory() as folder:
        probes = Path(folder) / "probes.lp"
        probes.write_text("\n".join(_probes(pieces, occasions, measures)))
        game = load_game(name, [*plain_policy(name), probes])
    random, seen = Random(name), Counter[tuple[int, ...]]()
    for _ in range(GAMES_WATCHED):
        for stretch in play(game, pieces.random_share, random):
            moves = np.vstack([stretch.moves, np.full(len(game.movers), NO_MOVE)])
            seen.update(map(tuple, game.query(_SEEN, stretch.states, moves)[:, 1:].tolist()))
    found: Survey = defaultdict(lambda: defaultdict(Counter))
    for (occasion, measure, value), times in sorted(seen.items()):
        if pieces.fits(measures[measure], occasions[occasion]):
            found[occasions[occasion]][measures[measure]][value] = times
    return {occasion: dict(values) for occasion, values in found.items()}


def denial(fact: str) -> str:
    return fact.replace(" = ", " != ") if " = " in fact else f"not {fact}"


def _probes(
    pieces: Ingredients, occasions: Sequence[str], measures: Sequence[str]
) -> Iterator[str]:
    yield "#defined seen/3."
    for number, occasion in enumerate(occasions):
        yield f"occasion({number}, Player, {pieces.subject(occasion) or 'none'}) :- {occasion}."
    for number, measure in enumerate(measures):
        occasion = f"occasion(Which, Player, {pieces.subject(measure) or '_'})"
        if "Value" in measure:
            yield f"seen(Which, {number}, Value) :- {occasion}, {measure}."
        else:
            yield f"seen(Which, {number}, 1) :- {occasion}, {measure}."
            yield f"seen(Which, {number}, 0) :- {occasion}, {denial(measure)}."
