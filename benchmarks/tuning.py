"""Tunes the weights of Monopoly's policy, by paired games against common strategy.

    python benchmarks/tuning.py --rounds 0
    python benchmarks/tuning.py --rounds 200 --games 100 cash_reserve savings

One player follows the policy, with no search, and takes each seat in turn. Each round nudges all
the named weights at once, at random, plays the same dice with the nudge and with its opposite, and
moves towards the better (SPSA: Spall, 1992). It prints an overlay, and tests it on fresh seeds.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from ruleshift import load_game
from ruleshift.asp.catalogue import KB
from ruleshift.asp.game import Pairing
from ruleshift.asp.terms import parse_term
from ruleshift.planners.estimates import Sums
from ruleshift.reasoner.odds.forecasts import with_forecasts

# Lower seeds are kept for reporting.
FIRST_SEED = 1_000_000
MOST_MOVES = 6_000
# A nudge multiplies or divides a weight by this.
NUDGE = 1.35
# How far a weight moves, in nudges, for a gain of every game.
PACE = 0.8

PUPIL = """
    retract(by_custom(player_1)).
    prefer(player_1, Action, 100000000) :- overture(player_1, Action).
    override(temptation, 0).
    override(custom_whim, 0).
"""
# The rivals: as shipped, and willing to sell at list price.
FIELDS = {
    "wary": {},
    "easy": {"custom_ask_percent": 100, "custom_key_ask_percent": 100, "custom_offer_weight": 1},
}


def table(overlays):
    with tempfile.TemporaryDirectory() as folder:
        pupil = Path(folder, "pupil.lp")
        pupil.write_text(PUPIL, encoding="utf-8")
        game = load_game("monopoly", [KB / "heuristics" / "monopoly.lp", pupil, *overlays])
    game = with_forecasts(game)
    game.expect_playouts("prefer")
    return game


def wins(game, parameters, seeds):
    """1 for each game that the pupil wins. A game that does not end is lost."""
    game = game.with_parameters(parameters)
    starts = np.array(
        [
            game.encode_state({**game.rules.start, "turn": first, "deciding": first})
            for first in game.players
        ]
    )
    played = game.playout(
        starts[seeds % len(starts)],
        seeds,
        max_steps=MOST_MOVES,
        policy="prefer",
        pairing=Pairing(np.zeros(len(seeds), np.int64)),
    )
    return (played.goals[:, 0] > 0).astype(float)


def tuned(game, weights, fields, rounds, games, first_seed):
    """The mean of the second half of the walk, which is steadier than its end."""
    random = np.random.default_rng(first_seed)
    start = np.array(list(weights.values()))

    def at(nudges):
        return dict(zip(weights, np.rint(start * NUDGE**nudges).astype(int).tolist(), strict=True))

    walk = [np.zeros(len(weights))]
    for index in range(rounds):
        seeds = first_seed + index * games + np.arange(games)
        field, nudge = fields[index % len(fields)], random.choice([-1, 1], len(weights))
        up, down = (wins(game, field | at(walk[-1] + each), seeds) for each in (nudge, -nudge))
        walk.append(walk[-1] + PACE * (up - down).mean() * nudge)
    return at(np.mean(walk[len(walk) // 2 :], axis=0))


def sums(sample):
    found = Sums()
    found.add(sample)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("weights", nargs="*", type=parse_term, help="parameters, each above 0")
    parser.add_argument("--with", dest="overlays", action="append", default=[])
    parser.add_argument("--fields", nargs="+", choices=FIELDS, default=list(FIELDS))
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--games", type=int, default=100, help="pairs of games in a round")
    parser.add_argument("--trials", type=int, default=2000, help="games in the final test")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    args = parser.parse_args()

    game = table(args.overlays)
    for name in args.weights:
        if name not in game.tunable or game.rules.parameters[name] <= 0:
            parser.error(f"{name} is not a parameter with a number above 0")
    before = {name: game.rules.parameters[name] for name in args.weights}
    rounds, fields = args.rounds if before else 0, [FIELDS[name] for name in args.fields]
    after = tuned(game, before, fields, rounds, args.games, args.first_seed)
    for name, value in after.items():
        print(f"override({name}, {value}).  % was {before[name]}")

    seeds = args.first_seed + rounds * args.games + np.arange(args.trials)
    for name in args.fields:
        won = wins(game, FIELDS[name] | after, seeds)
        line = f"% Against three {name} rivals it wins {sums(won).share(args.trials):.1%}"
        if after != before:
            gain = won - wins(game, FIELDS[name], seeds)
            line += f", a gain of {sums(gain).mean(args.trials):.1%}"
        print(line)


if __name__ == "__main__":
    main()
