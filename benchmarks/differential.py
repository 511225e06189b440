"""Compares the native engine with clingo, step by step, in every shipped game and novelty.

Whole games are played natively, at random and by `prefer` in turn. For each step that is checked,
both engines list the legal moves and make the move, and the playout must have had that effect.
Exits with status 1 at the end if anything differed.
"""

from __future__ import annotations

import argparse
import random
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from math import ceil

from ruleshift.asp import catalogue
from ruleshift.asp.engines import load_game
from ruleshift.asp.game import Game, Policy
from ruleshift.asp.native.game import NativeGame
from ruleshift.asp.native.verifying import Played, Verifier, play, varied_sample
from ruleshift.asp.problems import InputError

_MOST_STEPS_A_GAME = 3000
_CHECKED_A_GAME = 50
_LARGE = 100  # fluents
_POLICIES: tuple[Policy, ...] = ("random", "prefer")
_INAPPLICABLE = {("monopoly-classic", "sell_percentage")}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000, help="how many to check in all")
    parser.add_argument("--games", nargs="+", choices=catalogue.games(), help="only their shares")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    checked = mismatches = 0
    for name, overlays, steps in _shares(options.steps):
        if options.games and name not in options.games:
            continue
        game = load_game(name, overlays)
        assert isinstance(game, NativeGame), f"{name} {overlays} did not compile"
        for policy in () if overlays else _POLICIES:  # So both tiers of code are tested.
            game.expect_playouts(policy)
        verifier = Verifier(game)
        for played in islice(_steps(game, random.Random(f"{options.seed} {overlays}")), steps):
            checked += 1
            for mismatch in verifier.played(played):
                mismatches += 1
                print(mismatch)
        print(" ".join([name, *overlays]), f"{steps:,} steps", sep=": ", flush=True)
    print(f"{checked:,} steps, {mismatches:,} mismatches")
    return int(mismatches > 0)


def _shares(steps: int) -> Iterator[tuple[str, list[str], int]]:
    """Each variant gets a thousandth. The rest goes to the small games, where clingo is quick."""
    variants = [
        (name, overlays, 1 / size if size < _LARGE else 0)
        for name in catalogue.games()
        for size in [len(load_game(name).fluents)]
        for overlays in [[], *([novelty] for novelty in catalogue.novelties(name))]
        if (name, *overlays) not in _INAPPLICABLE
    ]
    least, total = steps // 1000, sum(weight for *_, weight in variants)
    for name, overlays, weight in variants:
        yield name, overlays, least + ceil((steps - least * len(variants)) * weight / total)


def _steps(game: Game, chooser: random.Random) -> Iterator[Played]:
    for policy in cycle(_POLICIES):
        seed = chooser.getrandbits(32)
        try:
            whole = play(game, seed, _MOST_STEPS_A_GAME, policy)
        except InputError as error:
            print(f"The rules are at fault in the {policy} game with seed {seed}: {error}")
            continue
        yield from varied_sample(whole, _CHECKED_A_GAME, chooser)


if __name__ == "__main__":
    sys.exit(main())
