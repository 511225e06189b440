from pathlib import Path

import pytest

from ruleshift import load_game
from ruleshift.agents.adaptive import Adaptive, Passive

DEARER_POLISH = "override(cost(polish), 3)."


def test_a_cheap_action_is_tried_when_stale_and_a_dear_one_never(career, stall):
    ann = career(Adaptive, stall)
    ann.play()  # It has yet to learn that nobody polishes unprompted.
    polished = []
    for _ in range(4):
        ann.play()
        polished.append(ann.tried("polish").count(True))
        assert ann.tried("feast") == []
    assert polished == [1, 0, 1, 0]


def test_that_finds_what_watching_never_would(career, stall):
    curious, passive = career(Adaptive, stall), career(Passive, stall)
    for ann in (curious, passive):
        ann.play()
    assert "override(cost(polish), 3)." in curious.play(DEARER_POLISH).learned
    assert passive.play(DEARER_POLISH).alarms == []


def test_a_precondition_is_tested_by_trying_what_it_forbids(career, stall):
    ann = career(Adaptive, stall)
    assert (ann.play().alarms, ann.tried("steal")) == ([], [False])
    (alarm,) = ann.play("retract(refused(_, steal, _)).").alarms
    assert "steal by ann is illegal, but was accepted" in alarm.summary


def test_an_action_that_parts_two_hypotheses_is_taken_though_nothing_is_stale(career, stall):
    def after_a_game(rivals):
        claims = ["polish", "feast", "steal despite watched", "polish despite already_done"]
        belief = {"settled": False, "rivals": rivals}
        ann = career(Adaptive, stall, {"belief": belief, "tested": dict.fromkeys(claims, 0)})
        return ann.play(DEARER_POLISH).learned, ann.memory["belief"]["rivals"]

    assert after_a_game([]) == ("", [])
    learned, rivals = after_a_game([[DEARER_POLISH]])
    assert (DEARER_POLISH in learned, rivals) == (True, [])


@pytest.mark.parametrize(
    ("lead", "tried"),
    [(3000, {"dig(west)", "fence(west)", "plant(west)"}), (0, set()), (-3000, set())],
)
def test_a_won_game_is_used_to_work_toward_a_test_on_a_neglected_object(career, lead, tried):
    orchard = load_game(Path(__file__).with_name("orchard.lp")).with_parameters({"lead": lead})
    fresh = ["dig", "fence", "plant", "plant on east", "plant despite hard", "plant despite open"]
    memory = {
        "games": 4,
        "tested": dict.fromkeys(fresh, 4) | {"plant on west": 1},
        "arose": {"plant on east": 4, "plant on west": 2},
    }
    ann = career(Adaptive, orchard, memory)
    alarms = ann.play("refused(Player, plant(west), frost) :- option(Player, plant(west)).").alarms
    assert {line.get("does", {}).get("ann") for line in ann.lines} - {None, "work"} == tried
    assert len(alarms) == bool(tried)
