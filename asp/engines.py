"""Chooses the engine that runs a game."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, TypeAlias

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.game import Game, Policy
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.rules import Overlay, Rules, load_rules

Engine: TypeAlias = Literal["clingo", "native"]


def game_for(rules: Rules, engine: Engine | None = None) -> Game:
    """The rules on the named engine, or on the fastest that can run them.

    Rules that cannot be compiled run on clingo, and a line on standard error says why.
    """
    if engine == "clingo":
        return ClingoGame(rules)
    from ruleshift.asp.circuit.game import circuit_game  # LLVM is slow to import.
    from ruleshift.asp.native.game import native_game

    return circuit_game(rules) or native_game(rules)


def engine_of(game: Game, policy: Policy | None = None) -> Engine:
    """What runs the game's playouts under a policy, or else its legal moves and steps.

    A compiled game leaves to clingo any part that turns out to be beyond the compiler.
    """
    if isinstance(game, ClingoGame):
        return "clingo"
    from ruleshift.asp.native.game import NativeGame

    return "native" if isinstance(game, NativeGame) and game.compiles(policy) else "clingo"


def load_game(
    game: str | Path | Layer, overlays: Iterable[Overlay] = (), engine: Engine | None = None
) -> Game:
    """Read and check a game, as `load_rules` does, and make it ready to play."""
    return game_for(load_rules(game, overlays), engine)
