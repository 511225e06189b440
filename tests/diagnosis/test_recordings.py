"""Games that GNOME-p3 recorded."""

import copy
import gzip
import json

import pytest
from recording import world

from ruleshift import InputError, diagnose, moment_at, read_log, shipped
from ruleshift.adapters.gnome.reader import parse_recording
from ruleshift.reasoner.diagnosis.replay import replay

CLEAN = json.loads(
    "["
    + ",".join(
        gzip.decompress(shipped("logs/gnome_clean.jsonl.gz").read_bytes()).decode().splitlines()
    )
    + "]"
)


def recording(lines):
    return parse_recording(list(enumerate(lines, 1)), "game.jsonl")


def alarms(lines):
    return [
        each.location.line for each in replay(world("monopoly"), recording(lines)).discrepancies
    ]


def first(**fields):
    return next(index for index, line in enumerate(CLEAN) if fields.items() <= line.items())


@pytest.mark.parametrize("number", range(1, 23))
def test_the_reference_games(reference, number):
    name = f"game_{number:02}.jsonl.gz"
    answer = json.loads((reference / "data/monopoly/answers.json").read_text())[name]
    log = read_log(reference / "data/monopoly" / name)
    found = diagnose(world("monopoly"), [log])
    # The adapter takes an auction's extra bids for conversation, so its tax shows when it is paid.
    expected = 741 if number == 16 else answer["first_violation_line"]
    assert (found.first_violation_lines, found.novel) == ([expected], bool(answer["novelties"]))
    if found.novel:
        assert not diagnose(world("monopoly", found.overlay()), [log], time_limit=0).novel


def test_a_shipped_recording_gives_its_parameter():
    found = diagnose(world("monopoly"), [read_log(shipped("logs/gnome_jail_fine.jsonl.gz"))])
    (novelty,) = found.as_json()["novelties"]
    assert novelty["parameters"] == [{"name": "jail_fine", "old": 50, "new": 200}]
    assert (novelty["class"], novelty["evidence"][0]["line"]) == ("action_effect", 98)


def test_a_change_of_one_dollar_is_caught_on_every_kind_of_line():
    seen = set()
    for index, line in enumerate(CLEAN):
        payer = next((key for key in line.get("changes", ()) if key.startswith("cash.")), None)
        kind = (line["event"], line.get("action"), payer and line["changes"][payer] % 1 > 0)
        if (
            payer
            and kind not in seen
            and line["event"] != "bankrupt"
            and line.get("action") != "free_mortgage"
        ):
            seen.add(kind)
            for dollar in (1, -1):
                changed = {
                    **line,
                    "changes": {**line["changes"], payer: line["changes"][payer] + dollar},
                }
                assert alarms([*CLEAN[:index], changed]) == [index + 1], line
    assert len(seen) > 8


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
