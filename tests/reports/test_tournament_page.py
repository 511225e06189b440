import pytest
from reports.samples import Page, invented

from ruleshift import Alarm
from ruleshift.reports.series import MOST_LANES, timelines
from ruleshift.reports.tournament import tournament_page
from ruleshift.tournaments.plan import Plan, Series
from ruleshift.tournaments.records import Heading, Label
from ruleshift.tournaments.results import Results
from ruleshift.tournaments.stage import Stage
from ruleshift.tournaments.tables import tables
from ruleshift.tournaments.trials import Moment, Trial


def heading(**options):
    return Stage(Plan(game="pig", players=("adaptive", "random"), **options)).heading()


def page_of(results):
    return Page(tournament_page(results))


def test_each_distinct_overlay_stands_beside_the_old_rule_and_the_truth():
    def learned(series):
        return f"override(target, {31 if series.number == 3 else 30})."

    page = page_of(invented(heading(novelties=("low_target",), series=3), learned))
    lessons = page.text.split("Old rules ")[1:]
    assert len(lessons) == 2
    for lesson, seen in zip(lessons, ["2 of 3 series", "1 of 3 series"], strict=True):
        assert lesson.startswith("overridden kb/games/pig/pig.lp:7")
        assert seen in lesson
        assert "kb/novelties/pig/low_target.lp % The first to 30 points wins" in lesson
    assert "override(target, 31)." in lessons[1]


def test_overlays_that_differ_only_in_comments_are_one_and_none_is_left_out():
    def learned(series):
        return f"% Seen {series.number} times.\noverride(target, 30)."

    page = page_of(invented(heading(novelties=("low_target",), series=3), learned))
    assert "3 of 3 series" in page.text
    assert "Left out" not in page.text


def test_the_plots_and_tables_hold_the_scores():
    results = invented(heading(novelties=("low_target", "banking_fee"), series=3))
    page = page_of(results)
    bars = [(float(bar["x1"][:-1]), float(bar["x2"][:-1])) for bar in page.having("bar")]
    arms = [arm for scores in results.by_novelty.values() for arm in scores.arms]
    shares = [each.win_rate for each in results.standings]
    for share in [*shares, *(arm.before for arm in arms), *(arm.after for arm in arms)]:
        assert pytest.approx([100 * end for end in share.interval], abs=0.01) in map(list, bars)
    assert all(" ".join(row) in page.text for table in tables(results) for row in table.rows)


def test_a_timeline_places_the_onset_the_breach_and_both_kinds_of_alarm():
    plan = heading(novelties=("low_target",), games=10, series=2, onset=6, versus=())
    page = Page(tournament_page(invented(plan)), after='<section id="novelties">')

    def places(*classes):
        return [each["x"] for each in page.having(*classes) if each["x"].endswith("%")]

    assert places("shade") == ["50%", "50%"]
    assert places("frame") == places("circle") == ["55%", "55%"]
    assert places("cross") == ["5%"]
    assert "caught on the step, 1 false alarm" in page.text


def test_of_too_many_series_those_with_a_false_alarm_are_shown():
    results = invented(heading(games=1, series=MOST_LANES + 5))
    last = results.trials[-1]
    last.alarms = results.trials[1].alarms
    page = page_of(results)
    assert "Left out: 5 series." in page.text
    assert f"adaptive {last.series.number} game 1, line 7: other effects" in page.text


@pytest.mark.parametrize("novelties", [(), ("low_target",)])
def test_one_game_or_none_makes_a_page(novelties):
    plan = heading(games=1, novelties=novelties)
    assert "1 series of 1 game" in page_of(invented(plan)).text
    assert "The tournament is unfinished" in page_of(Results.of(plan, [])).text


def test_another_programs_novelties_have_no_rule_file(tmp_path):
    labels = {f"preset_{n}": Label(name=f"preset_{n}", group=f"level_{n % 3}") for n in range(55)}
    options = {"novelties": tuple(labels), "gnome": str(tmp_path), "games": 4}
    plan = Plan(game="pig", players=("adaptive", "background"), **options)
    results = invented(
        Heading(plan=plan, novelties=labels, fingerprint="", release=""), lambda _: "no rules"
    )
    page = page_of(results)
    assert page.text.count("does not read as rules") == 55
    assert "The true novelty" not in page.text
    assert "level_2, by novelty 18" in page.text


def test_rules_that_changed_after_play_are_flagged(write):
    novelty = write("mine.lp", "override(target, 30).")
    results = invented(heading(novelties=(str(novelty),)))
    assert "outdated" not in page_of(results).text
    write("mine.lp", "override(target, 40).")
    assert "outdated" in page_of(results).text


def test_an_alarm_about_habits_under_new_rules_is_drawn_as_neither_true_nor_false():
    trial = Trial(Series("low_target", 1, "adaptive"), marked=True, onset=2, last=4)
    trial.alarms.append((Moment(3, 9), Alarm(9, "odd", statistical=True, rival=2)))
    (meaning,) = timelines([trial], 4, ["adaptive"]).legend.values()
    assert "neither way" in meaning
