"""Holds GDL games to another reasoner's results: perft counts, and matches replayed move by move.

FOLDER has NAME.kif for each game, and `expected.json`, which gives for each NAME its `roles`,
`perft` and `matches`. A match has `moves` and `legal_counts` for each step, and its `goals`.
"""

from __future__ import annotations

import argparse
import json
import sys
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ruleshift.asp.circuit.game import CircuitGame
from ruleshift.asp.engines import engine_of, game_for
from ruleshift.asp.game import Game
from ruleshift.asp.gdl.description import Description, read_description
from ruleshift.asp.perft import perft
from ruleshift.asp.position import Position
from ruleshift.asp.rules import load_rules
from ruleshift.asp.solver import process


def departures(game: Game, description: Description, match: Mapping[str, Any]) -> Iterator[str]:
    """Where the game differs from a recorded match. An illegal move raises InputError."""
    position, roles = Position.start(game), description.roles
    for step, (moves, counts) in enumerate(zip(match["moves"], match["legal_counts"], strict=True)):
        legal = position.legal()
        if (found := [len(legal.get(role, ())) for role in roles]) != counts:
            yield f"step {step} has {found} legal moves, not {counts}"
        actions = list(map(description.spelling.from_kif, moves))
        if (spelt := list(map(description.spelling.to_kif, actions))) != moves:
            yield f"step {step} is written {spelt}, not {moves}"
        position = position.after(dict(zip(roles, actions, strict=True)))
    if not position.terminal:
        yield "the match does not end"
    elif (goals := list(map(position.goals().get, roles))) != match["goals"]:
        yield f"the goals are {goals}, not {match['goals']}"


def check(path: Path, expected: Mapping[str, Any], engines: list[str]) -> tuple[str, list[str]]:
    """What ran the game natively, and every difference that was found."""
    description = read_description(path)
    rules, wrong = load_rules(description), []
    if list(map(description.spelling.to_kif, description.roles)) != expected["roles"]:
        wrong.append("the roles differ")
    runner = "clingo"
    for engine in engines:
        game = game_for(rules, "clingo" if engine == "clingo" else "native")
        for match in expected["matches"]:
            wrong += [f"{engine}: {each}" for each in departures(game, description, match)]
        if engine == "native":
            runner = "circuit" if isinstance(game, CircuitGame) else "compiled rules"
            if engine_of(game) != engine:
                wrong.append("it did not compile")
            if (counts := perft(game, len(expected["perft"]) - 1)) != expected["perft"]:
                wrong.append(f"perft gives {counts}")
    return runner, wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", nargs="+", metavar="NAME", help="only these")
    both = ["native", "clingo"]
    parser.add_argument("--engines", nargs="+", choices=both, default=both)
    args = parser.parse_args()
    expected = json.loads((args.folder / "expected.json").read_text(encoding="utf-8"))
    names, agreed = args.games or list(expected), 0
    for name in names:
        before = time.process_time() + process.seconds_used()
        runner, wrong = check(args.folder / f"{name}.kif", expected[name], args.engines)
        seconds = time.process_time() + process.seconds_used() - before
        print(
            f"{name:<26}{runner:<16}{seconds:>6.1f} s  {'; '.join(wrong) or 'agrees'}", flush=True
        )
        agreed += not wrong
    print(f"{agreed} of {len(names)} games agree.")
    sys.exit(agreed < len(names))


if __name__ == "__main__":
    main()
