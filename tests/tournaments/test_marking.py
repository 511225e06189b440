import pytest

from ruleshift import Alarm, load_game
from ruleshift.asp.engines import game_for
from ruleshift.asp.language.reading import parse_layer
from ruleshift.planners.estimates import ratio_of
from ruleshift.tournaments.comparing import predicts_fresh_play
from ruleshift.tournaments.plan import Series
from ruleshift.tournaments.referee import RuleWorld
from ruleshift.tournaments.scores import Scores
from ruleshift.tournaments.trials import Moment, Trial, by_belief

FEE = "add(score(P), -2, fee) :- does(P, bank), holds(pot, Pot), Pot >= 10."


@pytest.fixture(scope="module")
def pig():
    return load_game("pig")


def under(game, text):
    return game_for(game.rules.with_overlays(parse_layer(text, "<novelty>"))) if text else game


def trial(number=1, agent="adaptive", *, wins="0011", broken=None, alarms=(), marked=True):
    """Four games, of which the last two are novel."""
    return Trial(
        Series("novelty", number, agent),
        marked,
        {game: int(win) for game, win in enumerate(wins, 1)},
        onset=3,
        first_break=broken and Moment(*broken),
        alarms=[(Moment(*at), Alarm(at[1], "odd")) for at in alarms],
        last=4,
    )


def test_the_interval_of_a_lead_ends_at_the_whole_win():
    trials = [trial(1, wins="11111"), trial(1, "mcts", wins="00001")]
    _, stand_in = Scores.of("all", trials, ["adaptive", "mcts"]).arms
    assert (stand_in.lead.overall.mean, stand_in.lead.overall.interval[1]) == (0.8, 1)


def test_detection_is_marked_against_the_first_breach():
    trials = [
        trial(1, broken=(3, 9), alarms=[(3, 9)]),
        trial(2, broken=(3, 9), alarms=[(4, 2)]),
        trial(3, broken=(4, 9), alarms=[(3, 5), (4, 9)]),
        trial(4, broken=(3, 9)),
        trial(5),
    ]
    found = Scores.of("all", trials, ["adaptive"]).arms[0].detection
    counts = (found.never_showed, found.broke_a_rule, found.caught_on_the_step)
    assert (*counts, found.false_rule_alarms) == (1, 4, 2, 1)
    shares = (found.cdt.mean, found.recall.mean, found.delay.mean, found.wait.mean)
    assert shares == pytest.approx((2 / 4, 3 / 5, 2 / 3, 6 / 5))


def test_where_the_world_cannot_tell_any_alarm_after_the_onset_is_true():
    trials = [
        trial(n, alarms=alarms, marked=False) for n, alarms in enumerate([[(3, 1)], [(2, 1)]])
    ]
    found = Scores.of("all", trials, ["adaptive"]).arms[0].detection
    assert (found.cdt.mean, found.never_showed, found.false_rule_alarms) == (0.5, 0, 1)


def test_wins_are_split_at_the_onset_and_paired_by_game():
    trials = [trial(wins="1011"), trial(agent="mcts", wins="1101")]
    own, other = Scores.of("all", trials, ["adaptive", "mcts"]).arms
    assert (own.before.mean, own.after.mean, own.nrp.mean, other.nrp.mean) == (0.5, 1, 2, 0.5)
    assert (other.lead.before.mean, other.lead.after.mean) == (-0.5, 0.5)


def test_the_interval_of_a_ratio():
    found = ratio_of([1] * 60 + [0] * 40, [1] * 80 + [0] * 20)
    assert (found.mean, *found.interval) == pytest.approx((0.75, 0.62, 0.90), abs=0.01)
    assert ratio_of([1], [0]) is None


@pytest.mark.parametrize(
    ("novelty", "believed", "verdict"),
    [
        (FEE, FEE.replace(">= 10", "> 9"), True),
        (FEE, FEE.replace("10", "11"), False),
        (FEE, "", False),
        (f"{FEE} add(pot, 1, luck) :- does(chance, face(6)), holds(pot, 6).", FEE, False),
        (FEE.replace("10", "900"), "", None),
        ("override(weight(2), 9).", "override(weight(2), 8).", True),
        ("override(weight(2), 9).", "override(weight(2), 2).", False),
        (
            "refused(ann, bank, no) :- holds(pot, 2).",
            "refused(P, bank, no) :- holds(turn, P), holds(pot, 2).",
            False,
        ),
        ("retract(goal(_, 100)). goal(P, 70) :- winner(P).", "", False),
    ],
)
def test_learned_rules_are_tried_on_fresh_play(pig, novelty, believed, verdict):
    assert predicts_fresh_play(under(pig, novelty), under(pig, believed), pig) is verdict


def test_a_belief_is_tried_beside_various_actions_of_the_others(write):
    rules = """
        player(ann; bob). init(round, 0). init(ties, 0).
        option(Player, bid(1..2)) :- player(Player).
        add(round, 1, played) :- does(_, _).
        terminal :- holds(round, 2).
        goal(Player, 0) :- player(Player).
    """
    published = load_game(write("bids.lp", rules), engine="clingo")
    tie = "add(ties, 1, tie) :- does(ann, bid({0})), does(bob, bid({0}))."
    true, believed = (
        game_for(published.rules.with_overlays(parse_layer(tie.format(bid), "<tie>")), "clingo")
        for bid in ("N", 2)
    )
    assert predicts_fresh_play(true, believed, published) is False


@pytest.mark.parametrize(
    ("novelty", "line", "skewed"),
    [
        ("override(score(bob), 5).", 1, False),
        ("retract(goal(_, 100)). goal(P, 70) :- winner(P).", "last", False),
        ("override(weight(2), 9).", None, True),
        (FEE.replace("10", "900"), None, False),
    ],
)
def test_the_referee_knows_how_a_novelty_showed(pig, novelty, line, skewed):
    played = RuleWorld(under(pig, novelty), pig, 2000).play(lambda header: {}, 1)
    assert (played.first_break, played.skewed) == (played.lines if line == "last" else line, skewed)


def test_series_that_learned_the_same_rules_count_together_and_keep_their_doubt():
    trials = [trial(number) for number in range(4)]
    for each, text in zip(trials, ["b.", "a.", "", "a.\n% Not settled."], strict=True):
        each.learned = text
    found = [(text, len(alike)) for text, alike in by_belief(trials)]
    assert found == [("a.\n% Not settled.", 2), ("b.", 1)]
