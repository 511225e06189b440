"""What ships in `kb/` has scenarios, and the novelties are fit to play against."""

import re
from collections import Counter

import numpy as np
import pytest

from ruleshift.asp import catalogue
from ruleshift.asp.engines import load_game
from ruleshift.asp.position import Position
from ruleshift.asp.terms import functor
from ruleshift.runner.schema import read_cases

SCENARIOS = catalogue.KB.parent / "scenarios"
STRATEGY = ("worth", "forecasts", "policy")
TOPICS = [
    path
    for folder in catalogue.games().values()
    for path in sorted(folder.glob("*.lp"))
    if not path.stem.endswith(STRATEGY)
]
NOVELTIES = sorted((catalogue.KB / "novelties").rglob("*.lp"))


def short(path):
    return f"{path.parent.name}/{path.stem}"


@pytest.mark.parametrize("topic", TOPICS, ids=short)
def test_every_topic_has_a_scenario(topic):
    cases = read_cases(SCENARIOS / "rules" / f"{short(topic)}.yaml")
    assert {case.setting.game.value for case in cases} == {topic.parent.name}


@pytest.mark.parametrize("novelty", NOVELTIES, ids=short)
def test_every_novelty_has_a_summary_and_a_scenario_with_and_without_it(novelty):
    summary = novelty.read_text(encoding="utf-8").partition("\n")[0]
    assert summary.startswith("% ")
    assert len(summary.removeprefix("% ")) < 70
    cases = read_cases(SCENARIOS / novelty.relative_to(catalogue.KB).with_suffix(".yaml"))
    overlays = ([name.value for each in case.settings for name in each.overlays] for case in cases)
    assert {novelty.stem in names for names in overlays} == {True, False}


def test_monopoly_has_novelties_of_every_class():
    classes = Counter(path.parent.name for path in catalogue.novelties("monopoly").values())
    assert set(classes) == {"action_effect", "action_precondition", "state_trigger", "new_entity"}
    assert min(classes.values()) >= 7
    assert len({path.stem for path in NOVELTIES}) == len(NOVELTIES)


# The two Monopolies have the same novelties, and each policy takes seconds to compile.
@pytest.mark.parametrize(
    ("name", "policy"), [("monopoly", "prefer"), ("monopoly-classic", "random"), ("pig", "random")]
)
def test_a_games_novelties_stack_and_play_without_a_fault(name, policy):
    # The classic bank buys no land.
    absent = {"sell_percentage"} if name == "monopoly-classic" else set()
    game = load_game(name, [each for each in catalogue.novelties(name) if each not in absent])
    starts = np.repeat(Position.start(game).row[None], 20, axis=0)
    assert game.playout(starts, np.arange(20), max_steps=5000, policy=policy).finished.any()


def test_the_manual_names_every_fluent_and_its_overlay_works(write):
    manual = (catalogue.KB.parent / "docs" / "monopoly.md").read_text(encoding="utf-8")
    (overlay,) = re.findall(r"```prolog\n(.*?)```", manual, re.DOTALL)
    for name in ("monopoly", "monopoly-classic"):
        start = Position.start(load_game(name, [write("trespass.lp", overlay)], "clingo"))
        assert set(map(functor, start.state)) <= set(re.findall(r"`(\w+)", manual))
        rolling = start.changed({"phase": "rolling", "mortgaged(baltic_avenue)": "true"})
        landed = rolling.after({"chance": "die(1, 1)"}).after({"chance": "die(2, 2)"})
        assert landed["cash(player_1)"] == 1480
