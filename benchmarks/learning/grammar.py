"""The kinds of edit that a designer might make to a game. Each draws the rules of one overlay."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from ingredients import AT_THE_END, Opening, as_body, read_ingredients, variants
from phrases import Phrases, rule
from survey import survey

from ruleshift.asp.rules import load_rules
from ruleshift.asp.terms import Term, functor

OUT_OF_RANGE_SHARE = 0.25
BONUS_SIZES = (5, 60)
# Other odds break no rule. Finding them is the work of the chance test, which is measured apart.
_ODDS = ("weight", "copies")


def draw_edit(game: str, kind: str, name: str, random: Random) -> str:
    """The text of an overlay. What it adds to the game is called `name`."""
    draw = Phrases(read_ingredients(game), survey(game), name, random)
    rules = changed_parameter(game, random) if kind == PARAMETER else _RULE_EDITS[kind](draw)
    return "\n".join([f"% {kind}", *rules]) + "\n"


def changed_parameter(game: str, random: Random) -> list[str]:
    """A family, such as the rents, counts as one parameter."""
    ranged = _ranged_parameters(game)
    family = random.choice(sorted({functor(name) for name in ranged}))
    name = random.choice([name for name in ranged if functor(name) == family])
    old, low, high = ranged[name]
    if random.random() < OUT_OF_RANGE_SHARE:
        values = range(high + 1, high + high // 2 + 2)
    else:
        reach = max(2, abs(old))
        values = range(max(low, old - reach), min(high, old + 2 * reach) + 1)
    return [f"override({name}, {random.choice([each for each in values if each != old])})."]


@cache
def _ranged_parameters(game: str) -> dict[Term, tuple[int, int, int]]:
    rules = load_rules(game)
    return {
        name: (int(str(rules.parameters[name])), int(str(low)), int(str(high)))
        for name, low, high in rules.setup.rows(("range", 3))
        if functor(name) not in _ODDS
    }


def new_precondition(draw: Phrases) -> list[str]:
    occasion = draw.occasion(draw.pieces.restrictable)
    return [_refusal(draw, occasion, *draw.conditions(occasion, least=1))]


def lifted_precondition(draw: Phrases) -> list[str]:
    occasion = draw.occasion(draw.pieces.refusals)
    return [_retraction(occasion, *draw.conditions(as_body(occasion)))]


def new_effect(draw: Phrases) -> list[str]:
    occasion = draw.occasion(draw.pieces.actions)
    return [draw.effect(occasion, [occasion, *draw.conditions(occasion)])]


def cancelled_effect(draw: Phrases) -> list[str]:
    occasion = draw.occasion(draw.pieces.cancellable)
    return [_retraction(occasion, *draw.conditions(as_body(occasion)))]


def state_trigger(draw: Phrases) -> list[str]:
    occasion = draw.occasion(draw.pieces.events)
    return [draw.effect(occasion, [occasion, *draw.conditions(occasion)])]


def new_action(draw: Phrases) -> list[str]:
    opening = _opening(draw, draw.pieces.new_actions)
    done = f"does(Player, {opening.term})"
    return [
        rule(f"option(Player, {opening.term})", opening.when),
        *(_refusal(draw, done, condition) for condition in draw.conditions(opening.when)),
        *_consequences(draw, opening, done),
    ]


def new_chance_outcome(draw: Phrases) -> list[str]:
    opening = _opening(draw, draw.pieces.new_outcomes)
    return [
        rule(f"chance({opening.term}, {draw.random.randint(1, 2)})", opening.when),
        *_consequences(draw, opening, f"does(chance, {opening.term}), {opening.when}"),
    ]


def new_fluent(draw: Phrases) -> list[str]:
    """A tally, shared or each player's. It is paid out, sets a rising fee or limits an action."""
    fluent = draw.random.choice([draw.name, f"{draw.name}(Player)"])
    start = rule(f"init({fluent}, 0)", "player(Player)" if "Player" in fluent else "")
    tally, use = f"holds({fluent}, Tally)", draw.random.choice(["payout", "fee", "limit"])
    anything = [*draw.pieces.actions, *draw.pieces.events]
    counted = draw.occasion(draw.pieces.restrictable if use == "limit" else anything)
    cleared = draw.occasion([each for each in draw.pieces.events if counted not in variants(each)])
    conditions = draw.conditions(counted, most=1)
    growth, bindings = "1", list[str]()
    if use == "payout":
        growth, bindings = draw.amount(counted, next(filter(None, draw.pieces.effects.values())))
        used = draw.effect(cleared, [cleared, tally], "Tally")
    elif use == "fee":
        used = draw.effect(counted, [counted, tally], "Tally")
    else:
        used = _refusal(draw, counted, tally, f"Tally >= {draw.random.randint(1, 3)}")
    grows = rule(f"add({fluent}, {growth}, {draw.name})", counted, *conditions, *bindings)
    return [start, grows, used, rule(f"set({fluent}, 0, {draw.name})", cleared)]


def changed_ending(draw: Phrases) -> list[str]:
    head, _, occasion = draw.random.choice(draw.pieces.endings).partition(" :- ")
    return [rule(head, occasion, draw.extreme(occasion), *draw.conditions(occasion, most=1))]


def changed_payoff(draw: Phrases) -> list[str]:
    """Another prize, a payoff by some quantity, or a bonus or penalty for some players."""
    form, old = draw.random.choice(["prize", "quantity", "bonus"]), "_"
    if form == "prize":
        old, body = draw.random.choice(["0", "100"]), []
        new = str(draw.random.choice([-50, -10, 10, 25, 50, 150, 200]))
    elif form == "quantity":
        new, binding = draw.bound(draw.quantity(AT_THE_END))
        body = [binding]
    else:
        bonus, bindings = draw.amount(AT_THE_END, BONUS_SIZES)
        old, new = "Old", f"Old {draw.random.choice('+-')} {bonus}"
        body = [*draw.conditions(AT_THE_END), *bindings]
    return [
        rule(f"retract(goal(Player, {old}))", *body),
        rule(f"goal(Player, {new})", f"was(goal(Player, {old}))", *body),
    ]


def _refusal(draw: Phrases, occasion: str, *conditions: str) -> str:
    done, context = _first_literal(occasion)
    arguments = done.removeprefix("does(").removesuffix(")")
    return rule(f"refused({arguments}, {draw.name})", f"option({arguments})", context, *conditions)


def _retraction(occasion: str, *conditions: str) -> str:
    pattern, context = _first_literal(as_body(occasion))
    return rule(f"retract({pattern})", context, *conditions)


def _first_literal(body: str) -> tuple[str, str]:
    """A body's first literal, and the rest."""
    for comma in re.finditer(", ", body):
        first = body[: comma.start()]
        if first.count("(") == first.count(")"):
            return first, body[comma.end() :]
    return body, ""


def _opening(draw: Phrases, openings: Sequence[Opening]) -> Opening:
    usable = [each for each in openings if draw.seen.keys() & set(variants(each.when))]
    opening = draw.random.choice(usable)
    return Opening(
        term=draw.random.choice(variants(opening.term)).replace("Name", draw.name),
        when=draw.occasion([opening.when]),
        then=[head.replace("Name", draw.name) for head in opening.then],
        effects=draw.random.choice([1, 1, 2]) * opening.effects,
    )


def _consequences(draw: Phrases, opening: Opening, happens: str) -> list[str]:
    drawn = [draw.effect(opening.when, [happens]) for _ in range(opening.effects)]
    return [*(rule(head, happens) for head in opening.then), *drawn]


PARAMETER = "changed parameter"
_RULE_EDITS: dict[str, Callable[[Phrases], list[str]]] = {
    edit.__name__.replace("_", " "): edit
    for edit in (
        new_precondition,
        lifted_precondition,
        new_effect,
        cancelled_effect,
        state_trigger,
        new_action,
        new_chance_outcome,
        new_fluent,
        changed_ending,
        changed_payoff,
    )
}
KINDS = (PARAMETER, *_RULE_EDITS)
