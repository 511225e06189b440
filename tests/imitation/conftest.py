import random

import numpy as np
import pytest

import ruleshift
from ruleshift.asp.logs.writing import log_of
from ruleshift.asp.terms import order


@pytest.fixture(scope="session")
def pig():
    return ruleshift.load_game("pig")


@pytest.fixture(scope="session")
def scripted():
    """Logs in which the first player follows a script, and the others move at random."""

    def move(game, row, script, luck):
        rows, made = game.legal(row[None]), {}
        state = {str(name): value for name, value in game.decode_state(row).items()}
        for seat in sorted(set(rows[:, 1].tolist())):
            weights = {game.decode(code): n for _, who, code, n in rows.tolist() if who == seat}
            actions = sorted(weights, key=order)
            drawn = luck.choices(actions, list(map(weights.get, actions)))[0]
            made[game.movers[seat]] = drawn if seat or not actions[1:] else script(state, actions)
        return made

    def logs(game, script, count, seed=0):
        luck, found = random.Random(seed), []
        for _ in range(count):
            row, moves = game.start(), []
            while made := move(game, row, script, luck):
                moves.append(game.encode_move(made))
                row = game.step(row[None], moves[-1][None]).after[0]
            found.append(log_of(game, np.array(moves)))
        return found

    return logs


@pytest.fixture(scope="session")
def banking(pig, scripted):
    """Logs of Pig in which ann banks wherever a test of the state holds."""

    def logs(test, count, seed=0):
        return scripted(pig, lambda state, _: "bank" if test(state) else "roll", count, seed)

    return logs
