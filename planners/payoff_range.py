"""The range of a game's payoffs, as far as its rules state it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ruleshift.asp.language.vocabulary import GOAL, TRANSLATED_FROM, WORTH
from ruleshift.asp.rules import Rules

USUAL_PAYOFFS = 0, 100

_CUT_OFF = 0


def stated_payoffs(variants: Iterable[Rules]) -> tuple[int, int] | None:
    """The least and the most that any of these games can pay, or None if a rule computes it.

    The payoffs that were seen cannot stand in for it, as a few games seldom show the extremes.

    >>> from ruleshift.asp.rules import load_rules
    >>> stated_payoffs([load_rules("pig")]), stated_payoffs([load_rules("city")])
    ((0, 100), None)
    """
    heads = (rule.head for rules in variants for layer in rules.layers for rule in layer.rules)
    payoffs = {_CUT_OFF, *(head.args[1] for head in heads if head.signature == GOAL)}
    numbers = [each for each in payoffs if isinstance(each, int)]
    return (min(numbers), max(numbers)) if len(numbers) == len(payoffs) else None


def loss_and_win_among(stated: tuple[int, int] | None) -> tuple[int, int]:
    """The ends of the `stated_payoffs`, or the usual ones if those give no range."""
    return stated if stated and stated[0] < stated[1] else USUAL_PAYOFFS


@lru_cache(maxsize=8)  # It reads every rule, and an agent asks at each decision.
def loss_and_win(rules: Rules) -> tuple[int, int] | None:
    """The payoffs that stand for each. A lone player whose payoff is computed has only a score."""
    stated = stated_payoffs([rules])
    is_a_score = not stated and len(rules.players) == 1 and not rules.derives(TRANSLATED_FROM)
    return None if is_a_score else loss_and_win_among(stated)


def shared_win(rules: Rules) -> tuple[int, int] | None:
    """`loss_and_win`, in a game whose worth/4 is turned into shares of the win."""
    return loss_and_win(rules) if rules.derives(WORTH) else None
