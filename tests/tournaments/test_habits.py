"""A rival's place is taken by another agent, and the rules stay as they were."""

from contextlib import chdir
from pathlib import Path

import pytest

from ruleshift import Alarm, Plan, tournament
from ruleshift.reports.tournament import tournament_page
from ruleshift.tournaments.plan import Series
from ruleshift.tournaments.trials import Moment, Trial

BANKER = """
from ruleshift import Agent, Debriefing

class Timid(Agent):
    limit = 8
    remembers = True

    def act(self, request):
        assert self.briefing.memory in (None, self.limit)
        return "bank" if request.state["pot"] >= self.limit else "roll"

    def finish(self):
        return Debriefing(self.limit)

class Bold(Timid):
    limit = 25
"""


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    """The novelty's name is part of the seed, so it has no temporary folder in it."""
    players, novelty = ("banker.py:Timid", "modelling"), "agent:banker.py:Bold"
    with chdir(tmp_path_factory.mktemp("agents")):
        Path("banker.py").write_text(BANKER)
        yield Plan(
            game="pig", players=players, novelties=[novelty], games=10, onset=6, simulations=8
        )


@pytest.fixture(scope="module")
def results(plan):
    return tournament(plan)


def test_a_new_rival_is_noticed_although_the_seats_rotate(results):
    (trial,), (arm,) = results.trials, results.overall.arms
    assert [(alarm.kind, alarm.rival) for _, alarm in trial.alarms] == [("habit", 1)]
    assert (arm.detection.cdt.mean, arm.detection.false_alarms, trial.learned) == (1, 0, "")
    assert "from 25 to" in trial.habits[0]
    assert "rival 1 has changed its habit of banking" in tournament_page(results)


def test_a_run_that_was_stopped_remembers_its_rivals(plan, results, tmp_path, monkeypatch):
    def stop(stage, done, total):
        if done == 6:
            raise KeyboardInterrupt

    monkeypatch.setattr("ruleshift.tournaments.running._job_seconds", lambda started: 0)
    with pytest.raises(KeyboardInterrupt):
        tournament(plan, out=tmp_path / "run", progress=stop)
    assert tournament(plan, out=tmp_path / "run").trials == results.trials


@pytest.mark.parametrize(
    ("changed", "game", "rival", "verdict"),
    [
        (2, 3, 2, (True, False)),
        (2, 2, 2, (False, True)),
        (2, 3, 3, (False, True)),
        (2, 3, None, (False, True)),
        (None, 2, 2, (False, True)),
        (None, 3, 2, (False, False)),
    ],
)
def test_alarms_about_habits_are_marked_apart_from_those_about_rules(changed, game, rival, verdict):
    trial = Trial(Series("novelty", 1, "adaptive"), marked=False, onset=3, changed=changed)
    raised = Moment(game, 9), Alarm(9, "odd", rival=rival)
    assert (trial.is_true(*raised), trial.is_false(*raised)) == verdict
