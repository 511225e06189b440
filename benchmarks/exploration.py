"""Measures how much sooner an agent that explores meets a novelty, and what that costs it.

    python benchmarks/exploration.py --series 24
    python benchmarks/exploration.py --series 5 restricted_green house_sale_price

`adaptive` and `passive` play Monopoly against three of `heuristic`, on the same seeds. A series
begins with clean games, which give the cost in wins. It then goes on under each novelty in turn,
from the same memory, and stops at the first alarm. `ruleshift tournament --versus passive`
measures the same, but plays every series to its end.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import mean

from ruleshift.agents.adaptive import Adaptive
from ruleshift.agents.agent import Briefing
from ruleshift.planners.estimates import mean_of, share_of
from ruleshift.tournaments.plan import Plan, Series
from ruleshift.tournaments.stage import Stage, spelled_out

CLASSES = ("action_effect", "action_precondition")
AGENTS = ("adaptive", "passive")
CLEAN_GAMES, MOST_NOVEL_GAMES = 4, 8
PLAN = Plan(game="monopoly", players=("adaptive", *["heuristic"] * 3), simulations=32)


class AlarmRaisedError(Exception):
    pass


class Sentry(Adaptive):
    """Ends the game at its first alarm, which spares the time of working out the novelty."""

    def observe(self, event):
        super().observe(event)
        if self._alarms:
            raise AlarmRaisedError


class PassiveSentry(Sentry):
    explores = False


@cache
def stage():
    return Stage(PLAN)


def play(series, number, memory):
    """Whether the agent won, and what it remembers."""
    table, agents = stage(), {}
    own, *rivals = (table.rules.players[seat] for seat in PLAN.seats(series, number))
    rival = table.entrants["heuristic"]

    def seating(header):
        def briefing(game, player, memory=None):
            seed = PLAN.luck(series, "agent", number, player)
            return Briefing(game, player, header, table.budget, seed, memory)

        sentry = Sentry if series.agent == "adaptive" else PassiveSentry
        agents[own] = sentry(briefing(table.published, own, memory))
        told = table.told_to(rival, series.novelty)
        return agents | {player: rival.agent(briefing(told, player)) for player in rivals}

    played = table.world(series.novelty).play(seating, PLAN.luck(series, "world", number))
    return bool(played.goals and played.goals[own]), agents[own].finish().memory


def clean_games(series):
    wins, memory = [], None
    for number in range(1, CLEAN_GAMES + 1):
        won, memory = play(series, number, memory)
        wins.append(won)
    return wins, memory


def delay(series, memory):
    """A series with no alarm counts to its end."""
    for waited in range(MOST_NOVEL_GAMES):
        try:
            _, memory = play(series, CLEAN_GAMES + 1 + waited, memory)
        except AlarmRaisedError:
            return waited
    return MOST_NOVEL_GAMES


def delays(novelty, memories):
    """For each agent, the delay in each series."""
    return [
        [delay(Series(novelty, number, agent), kept) for number, kept in enumerate(each, 1)]
        for agent, each in zip(AGENTS, memories, strict=True)
    ]


def row(name, measured):
    """Series are independent, and so a series' mean over the novelties is one observation."""
    ours, theirs = (
        [mean(series) for series in zip(*each, strict=True)] for each in zip(*measured, strict=True)
    )
    sooner = [other - own for own, other in zip(ours, theirs, strict=True)]
    missed = (sum(each[side].count(MOST_NOVEL_GAMES) for each in measured) for side in (0, 1))
    figures = (f"{mean_of(values):.2f}" for values in (ours, theirs, sooner))
    print("", name, *figures, ", ".join(map(str, missed)), "", sep=" | ", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("novelties", nargs="*", default=CLASSES, help="names or classes")
    parser.add_argument("--series", type=int, default=24)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    shared = ProcessPoolExecutor(options.workers).map

    numbers = range(1, options.series + 1)
    begun = [
        list(shared(clean_games, [Series(None, number, agent) for number in numbers]))
        for agent in AGENTS
    ]
    ours, theirs = ([100.0 * won for wins, _ in each for won in wins] for each in begun)
    lead = mean_of([own - other for own, other in zip(ours, theirs, strict=True)])
    shares = (f"{share_of([x / 100 for x in wins]):.1%}" for wins in (ours, theirs))
    print(
        f"Wins in {len(ours)} clean games: {' and '.join(shares)}, a lead of {lead:.1f} points",
        flush=True,
    )

    memories = [[memory for _, memory in each] for each in begun]
    print(" | Novelty | Delay | Without exploring | Games sooner | Never met |")
    every = []
    for group in options.novelties:
        names = spelled_out(PLAN.model_copy(update={"novelties": (group,)})).novelties
        found = shared(partial(delays, memories=memories), names)
        for name, measured in zip(names, found, strict=True):
            row(name, [measured])
            every.append(measured)
        if len(names) > 1:
            row(group, every[-len(names) :])
    row("all", every)


if __name__ == "__main__":
    main()
