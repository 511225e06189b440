"""Plays games in a changed world and logs them, as another program would."""

import json
import random
from functools import cache

from ruleshift.asp.engines import load_game
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.logs.reading import parse_log
from ruleshift.asp.position import Position
from ruleshift.asp.terms import term_to_data


@cache
def world(game, overlay="", engine=None):
    return load_game(game, [parse_layer(overlay, "novelty.lp")] if overlay else [], engine)


def data(terms, only=None):
    return {str(k): term_to_data(v) for k, v in terms.items() if only is None or str(k) in only}


def played(game, seed, *, tries=(), observed=None, start=None, most_steps=400):
    """The lines of one game. Players attempt each of `tries` that is illegal, now and then."""
    chooser = random.Random(seed)
    position = Position.of(game, start or {})
    lines = [{"format": 1, "state": data(position.state, observed)}]
    while not position.terminal and len(lines) < most_steps:
        outcomes = position.outcomes()
        move = {player: chooser.choice(actions) for player, actions in position.legal().items()}
        if outcomes:
            move = {"chance": chooser.choices(list(outcomes), list(outcomes.values()))[0]}
        for player, action in ((player, action) for player in position.legal() for action in tries):
            if len(move) == 1 and chooser.random() < 0.7 and not position.allows(player, action):
                lines.append({"does": data({player: action}), "accepted": False})
        before, position = position, position.after(move)
        changes = {k: v for k, v in position.state.items() if before.state[k] != v}
        lines.append({"does": data(move), "changes": data(changes, observed)})
    if position.terminal:
        lines.append({"end": True, "goals": data(position.goals())})
    return lines


def as_log(lines, name="game.jsonl"):
    return parse_log(list(enumerate(json.loads(json.dumps(lines)), 1)), name)


def logs(game, seeds, **options):
    return [as_log(played(game, seed, **options), f"game_{seed}.jsonl") for seed in seeds]
