"""Sums up trials as Markdown tables. Every rate is of the trials whose edits all showed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from statistics import median

from grammar import KINDS
from recording import CLOSING_STEPS, OPENING_STEPS
from trials import Result

from ruleshift.planners.estimates import Sums

SIZES = {1: "singles", 2: "pairs", 3: "triples"}
_RATE_COLUMNS = (
    *("Game", "Trials", "Showed", "Passed", "95% interval", "Passed where tested"),
    *("Clean training logs", "Failures", "Marked as doubtful", "Crashes", "Median s", "Worst s"),
)
_NOTES = (
    "Intervals are Wilson's. A trial is tested if its fresh games break the old rules too. "
    "A failure is marked as doubtful if the diagnosis called a rule not settled or left a line "
    "unexplained. Seconds are CPU time. A failed pair or triple counts against each "
    f"of its kinds. A game of over {OPENING_STEPS + CLOSING_STEPS:,} steps is logged as its first "
    f"{OPENING_STEPS:,} and at most its last {CLOSING_STEPS}."
)


def summary(results: Sequence[Result]) -> str:
    parts = []
    for size, title in SIZES.items():
        if sized := [result for result in results if result.trial.size == size]:
            games = _by_game(sized)
            rates = _table(_RATE_COLUMNS, (_rates(*each) for each in games.items()))
            kinds = _table(["Failed / showed", *games], _failures(games.values()))
            parts += [f"## {title.capitalize()}", rates, kinds]
    redrawn = sum((Counter(result.redrawn) for result in results), Counter[str]())
    causes = "".join(f"; {cause}: {times}" for cause, times in redrawn.most_common())
    return "\n\n".join([*parts, f"Worlds redrawn: {redrawn.total()}{causes}.", _NOTES])


def _by_game(results: Sequence[Result]) -> dict[str, Sequence[Result]]:
    games = sorted({result.trial.game for result in results})
    return {g: [each for each in results if each.trial.game == g] for g in games} | {"all": results}


def _rates(game: str, results: Sequence[Result]) -> list[object]:
    shown = [result for result in results if all(result.showed)]
    if not shown:
        return [game, len(results), 0, *"-" * (len(_RATE_COLUMNS) - 3)]
    failed = [result for result in shown if not result.passed]
    low, high = Sums(len(shown) - len(failed)).share(len(shown)).interval
    seconds = [result.seconds for result in shown]
    return [
        *(game, len(results), len(shown)),
        _share([result.passed for result in shown]),
        f"{low:.0%} to {high:.0%}",
        _share([result.passed for result in shown if result.tested]),
        _share([result.clean for result in shown]),
        len(failed),
        sum(result.doubted for result in failed),
        sum(bool(result.error) for result in failed),
        *(f"{median(seconds):.1f}", f"{max(seconds):.1f}"),
    ]


def _failures(games: Collection[Sequence[Result]]) -> Iterator[list[str]]:
    for kind in KINDS:
        shown = [[r for r in results if kind in r.kinds and all(r.showed)] for results in games]
        yield [kind, *(f"{sum(not r.passed for r in each)} / {len(each)}" for each in shown)]


def _share(flags: Sequence[bool]) -> str:
    return f"{sum(flags) / len(flags):.0%} ({sum(flags)}/{len(flags)})" if flags else "-"


def _table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
