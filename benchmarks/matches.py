"""Matches against OpenSpiel's C++ Monte Carlo tree search, at equal time a move.

It needs the `open_spiel` package, which ruleshift does not depend on. The rival has its solver on
and one random playout for each leaf. Both sides run on one thread, keep nothing from one move to
the next, and start every other game. Each engine follows the game, and must agree on its result.
"""

from __future__ import annotations

import argparse
import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pyspiel

from ruleshift import Budget, Planner, Position, load_game, study
from ruleshift.planners.estimates import Sums
from ruleshift.planners.mcts.settings import Settings

ENDLESS, MEGABYTES = 2**31 - 1, 256


def _squares(name: str) -> str:
    squares = (f"{ord(file) - ord('a') + 1},{rank}" for file, rank in re.findall(r"(.)(\d)", name))
    return f"move({','.join(squares)})"


@dataclass(frozen=True)
class Pairing:
    """OpenSpiel's name for a game, our players in its order, and our text for its actions."""

    name: str
    players: tuple[str, str]
    action: Callable[[str], str]


GAMES = {
    "connect-four": Pairing("connect_four", ("red", "yellow"), lambda x: f"drop({int(x[1]) + 1})"),
    "breakthrough": Pairing("breakthrough", ("black", "white"), _squares),
    "tic-tac-toe": Pairing(
        "tic_tac_toe", ("x", "o"), lambda x: f"mark({int(x[2]) + 1},{int(x[4]) + 1})"
    ),
}


class Match:
    def __init__(self, name: str, settings: Settings, seconds: float, uct: float) -> None:
        game = load_game(name)
        game.expect_playouts("prefer")
        self._pairing, self._seconds, self._uct = GAMES[name], seconds, uct
        self._planner = Planner(game, settings, insight=study(game))
        self._planner.search(Position.start(game), self._pairing.players[0], Budget(20_000))
        self._rules = pyspiel.load_game(self._pairing.name)
        self.used: dict[str, Counter[str]] = {"ruleshift": Counter(), "OpenSpiel": Counter()}

    def play(self, seed: int) -> int:
        """Our goal in one game, in which we have the seat `seed % 2`."""
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        rival = pyspiel.MCTSBot(
            *(self._rules, rollouts, self._uct, ENDLESS, MEGABYTES, True, seed, False),
            max_wall_clock_time=self._seconds,
        )
        us, random = self._pairing.players[seed % 2], np.random.default_rng(seed)
        state, position = self._rules.new_initial_state(), Position.start(self._planner.game)
        while not state.is_terminal():
            player = self._pairing.players[state.current_player()]
            ours = {str(action): action for action in position.legal()[player]}
            actions = {
                number: ours[self._pairing.action(state.action_to_string(number))]
                for number in state.legal_actions()
            }
            started = time.thread_time()
            if player == us:
                budget, luck = Budget(seconds=self._seconds), int(random.integers(2**63))
                decision = self._planner.search(position, us, budget, luck)
                number = next(x for x in actions if actions[x] == decision.action)
                simulations = decision.simulations
            else:
                root = rival.mcts_search(state)
                number, simulations = root.best_child().action, root.explore_count
            spent = {"seconds": time.thread_time() - started, "simulations": simulations}
            self.used["ruleshift" if player == us else "OpenSpiel"].update(spent, moves=1)
            state.apply_action(number)
            position = position.after({player: actions[number]})
        goal = position.goals()[us]
        if goal != 50 + 50 * state.returns()[seed % 2]:
            raise SystemExit(f"The engines disagree on the result of game {seed}.")
        return goal


def _setting(text: str) -> tuple[str, float]:
    name, value = text.split("=")
    return name, float(value) if "." in value else int(value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(GAMES), metavar="GAME")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.05, help="a move")
    parser.add_argument("--uct", type=float, default=2.0, help="the rival's constant")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--set", type=_setting, action="append", default=[], metavar="NAME=VALUE")
    args = parser.parse_args()
    for name in args.names:
        match = Match(name, replace(Settings(), **dict(args.set)), args.seconds, args.uct)
        goals, sums = [match.play(args.seed + number) for number in range(args.games)], Sums()
        sums.add(np.array(goals))
        results = ", ".join(f"{goals.count(goal)} {word}" for goal, word in _RESULTS)
        print(f"{name}: scored {sums.mean(len(goals)):.1f}%, with {results}")
        for side, used in match.used.items():
            each, rate = used["seconds"] / used["moves"], used["simulations"] / used["seconds"]
            print(f"  {side:<10} {each:.4f} CPU seconds a move, {rate:>9,.0f} simulations a second")


_RESULTS = (100, "won"), (50, "drawn"), (0, "lost")

if __name__ == "__main__":
    main()
