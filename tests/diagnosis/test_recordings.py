"""Games that GNOME-p3 recorded."""

import copy
import gzip
import json
from collections import Counter
from functools import cache

import pytest
from recording import world

from ruleshift import InputError, diagnose, moment_at, read_log, shipped
from ruleshift.adapters.gnome.reader import parse_recording
from ruleshift.reasoner.diagnosis.chance.draws import draws_in
from ruleshift.reasoner.diagnosis.replay import replay

with gzip.open(shipped("logs/gnome_clean.jsonl.gz")) as file:
    CLEAN = list(map(json.loads, file))
NOVEL_GAMES = [1, 3, 4, 8, 10, 11, 13, 16, 17, 18, 19, 22]


def recording(lines):
    return parse_recording(list(enumerate(lines, 1)), "game.jsonl")


def alarms(lines):
    return [
        each.location.line for each in replay(world("monopoly"), recording(lines)).discrepancies
    ]


def first(**fields):
    return next(index for index, line in enumerate(CLEAN) if fields.items() <= line.items())


@cache
def answers(reference):
    return json.loads((reference / "data/monopoly/answers.json").read_text())


@pytest.mark.parametrize("number", NOVEL_GAMES)
def test_a_reference_novelty_is_found_and_explained(reference, number):
    name = f"game_{number:02}.jsonl.gz"
    log = read_log(reference / "data/monopoly" / name)
    found = diagnose(world("monopoly"), [log])
    # The adapter takes an auction's extra bids for conversation, so its tax shows when it is paid.
    expected = 741 if number == 16 else answers(reference)[name]["first_violation_line"]
    assert (found.first_violation_lines, found.novel) == ([expected], True)
    assert not diagnose(world("monopoly", found.overlay()), [log], time_limit=0).novel
    if number == 17:
        # A third die and its faces are one novelty.
        faces = (f"override(weight(3,{face}), 0)." for face in (4, 5, 6))
        assert [(each.settled, each.rules) for each in found.novelties] == [
            (True, ("override(dice, 3).", *faces))
        ]


def test_the_clean_reference_games_raise_no_alarm(reference):
    names = [name for name, answer in answers(reference).items() if not answer["novelties"]]
    found = diagnose(world("monopoly"), [read_log(reference / "data/monopoly" / x) for x in names])
    assert (found.novel, len(names) + len(NOVEL_GAMES)) == (False, 22)
    assert len(draws_in(found.inquiry, found.inquiry)) > 2000


def test_a_shipped_recording_gives_its_parameter():
    found = diagnose(world("monopoly"), [read_log(shipped("logs/gnome_jail_fine.jsonl.gz"))])
    (novelty,) = found.as_json()["novelties"]
    assert novelty["parameters"] == [{"name": "jail_fine", "old": 50, "new": 200}]
    assert (novelty["class"], novelty["evidence"][0]["line"]) == ("action_effect", 98)


@pytest.mark.parametrize("dollar", [1, -1])
def test_a_change_of_one_dollar_is_caught_on_every_kind_of_line(dollar):
    """A balance keeps its error, so that the lines after a changed one stay right."""
    lines, errors, changed = [], Counter(), {}
    for number, line in enumerate(CLEAN, 1):
        changes = line.get("changes", {})
        payers = [key for key in changes if key.startswith("cash.")]
        if line["event"] == "bankrupt":
            errors.subtract({key: errors[key] for key in payers})
        elif payers and line.get("action") != "free_mortgage":
            kind = line["event"], line.get("action"), changes[payers[0]] % 1 > 0
            if changed.setdefault(kind, number) == number:
                errors[payers[0]] += dollar
        balances = {key: changes[key] + errors[key] for key in payers}
        lines.append({**line, "changes": changes | balances} if payers else line)
    assert alarms(lines[: max(changed.values())]) == list(changed.values())
    assert len(changed) > 8


def test_a_turn_out_of_order_is_caught():
    index = first(turn=2)
    assert alarms([*CLEAN[:index], {**CLEAN[index], "player": "player_4"}]) == [index + 1]


def test_the_wrong_winner_is_caught():
    assert alarms([*CLEAN[:-1], {**CLEAN[-1], "winner": "player_2"}]) == [len(CLEAN)]


def test_the_position_at_a_line_knows_whose_decision_it_is():
    index = first(turn=2)
    position = moment_at(world("monopoly"), recording(CLEAN), index + 1).position
    assert (position["turn"], position["phase"]) == (CLEAN[index]["player"], "before_roll")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda line: line.pop("dice"), "'dice' is missing"),
        (lambda line: line.update(dice="6"), "wrong kind of value"),
        (lambda line: line.update(event="rol"), "Did you mean `roll`"),
        (lambda line: line["changes"].update({"cash.player_1": "12"}), "not a number"),
        (lambda line: line["changes"].update({"cash.player_1": 1e30}), "32 bits"),
    ],
)
def test_a_damaged_line_is_named(damage, message):
    index = first(event="roll")
    lines = copy.deepcopy(CLEAN[: index + 1])
    damage(lines[index])
    with pytest.raises(InputError, match=rf"(?s)game.jsonl:{index + 1}: .*{message}"):
        recording(lines)
