import pytest

from ruleshift import read_log, shipped
from ruleshift.agents import knowledge
from ruleshift.agents.adaptive import Adaptive, Passive
from ruleshift.agents.packing import packed, unpacked
from ruleshift.agents.searching import Searcher
from ruleshift.asp.engines import load_game
from ruleshift.asp.problems import InputError

FEE = "add(score(Player), -2, fee) :- does(Player, bank)."

SHORT = """
    terminal :- holds(day, 4).
    default(odds(1..3), 1).
    retract(chance(_, _)).
    chance(customers(Count), Odds) :- holds(working, true), param(odds(Count), Odds).
"""


@pytest.fixture
def jobs(write):
    game = write(
        "jobs.lp",
        """
        player(ann; bob).
        default(pay(dig), 5). default(pay(sweep), 3).
        init(cash, 0). init(day, 0).
        option(ann, (dig; sweep)).
        add(cash, Pay, paid) :- does(ann, Job), param(pay(Job), Pay).
        add(day, 1, night) :- does(ann, _).
        terminal :- holds(day, 4).
        goal(ann, Cash) :- holds(cash, Cash).
        goal(bob, 0).
        """,
    )
    return load_game(game)


def rules(told):
    return [line for line in told.learned.splitlines() if not line.startswith("%")]


def test_clean_play_raises_no_alarm_and_teaches_nothing(career, pig):
    ann = career(Adaptive, pig)
    assert [(told.alarms, told.learned) for told in (ann.play(), ann.play())] == [([], "")] * 2


def test_a_lesson_is_kept_revised_and_given_up(career, stall):
    ann = career(Passive, stall)
    told = ann.play("override(wage, 25).")
    assert [alarm.line for alarm in told.alarms] == [ann.played.first_break]
    assert rules(told) == ["override(wage, 25)."]
    assert "Not settled" not in told.learned

    told = ann.play("override(wage, 25).")
    assert (told.alarms, rules(told)) == ([], ["override(wage, 25)."])
    assert rules(ann.play("override(wage, 7).")) == ["override(wage, 7)."]
    told = ann.play()
    assert (len(told.alarms), told.learned) == (1, "")
    assert ann.play().alarms == []


def test_a_number_that_is_only_bounded_is_said_to_be(career, pig):
    told = career(Passive, pig).play("override(target, 4).")
    assert "the evidence showed only that target is between" in told.learned


def test_a_rule_that_comes_back_is_recalled_without_a_search(career, pig, monkeypatch):
    ann = career(Passive, pig)
    lesson = rules(ann.play(FEE))
    assert "-2" in lesson[0]
    assert ann.play(FEE).alarms == []
    assert ann.play().learned == ""
    monkeypatch.setattr(knowledge, "diagnose", None)
    assert rules(ann.play(FEE)) == lesson


def test_a_parameter_changes_play_in_the_game_that_shows_it(career, jobs):
    adaptive, stubborn = (career(agent, jobs) for agent in (Passive, Searcher))
    for ann in (adaptive, stubborn):
        ann.play("override(pay(dig), 1).")
    assert (len(adaptive.tried("dig")), len(stubborn.tried("dig"))) == (1, 4)


def test_loaded_dice_raise_a_statistical_alarm_and_are_learned(career, pig):
    ann = career(Passive, pig)
    told = [ann.play("override(weight(2), 12).") for _ in range(3)]
    assert {alarm.statistical for each in told for alarm in each.alarms} == {True}
    assert "weight(2)" in told[-1].learned


def test_a_die_that_is_thrown_a_few_times_a_game_is_learned_in_the_end(career, stall, write):
    short = load_game(
        stall.rules.layers[1].rules[0].source.location.file, [write("short.lp", SHORT)]
    )
    ann = career(Passive, short)
    told = [ann.play("override(odds(3), 5).") for _ in range(40)]
    assert "override(odds(3)," in told[-1].learned


def test_it_stops_insisting_while_a_refusal_is_unexplained(career, jobs, monkeypatch):
    monkeypatch.setattr(knowledge, "EFFORT", 0)
    monkeypatch.setattr(knowledge, "QUICK_EFFORT", 0)
    puzzled, stubborn = career(Passive, jobs), career(Searcher, jobs)
    told = puzzled.play("refused(ann, dig, frost).")
    stubborn.play("refused(ann, dig, frost).")
    assert (len(told.alarms), told.learned) == (1, "")
    assert puzzled.played.goals == stubborn.played.goals == {"ann": 12, "bob": 0}
    assert (puzzled.tried("dig"), stubborn.tried("dig")) == ([False], [False] * 4)


def test_with_every_wise_action_refused_it_takes_the_least_unwise(career, stall):
    ann = career(Searcher, stall)
    ann.play("refused(ann, work, dusty) :- holds(polished, false).")
    assert (ann.tried("polish"), ann.tried("feast")) == ([True] * 6, [])


def test_a_hopeless_search_is_tried_ever_more_rarely():
    memory = knowledge.Knowledge()
    assert [game for game in range(16) if memory.may_think_hard()] == [0, 1, 3, 7, 15]


def test_a_fault_in_the_strategy_is_reported_unless_the_world_has_moved_on(career, write):
    faulty = load_game("pig", [write("bad.lp", "worth_scale(0).")])
    with pytest.raises(InputError, match="worth_scale"):
        career(Searcher, faulty).play()
    ann = career(Searcher, faulty)
    ann.play("override(score(bob), 3).")
    assert ann.played.goals is not None


@pytest.mark.parametrize("name", ["gnome_jail_fine.jsonl.gz", "pig_banking_fee.jsonl"])
def test_a_remembered_log_is_the_log(name):
    log = read_log(shipped(f"logs/{name}"))
    assert unpacked(packed(log)) == log
