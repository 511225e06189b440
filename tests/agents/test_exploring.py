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
