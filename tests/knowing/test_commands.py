"""`solve` and `follows`, their scenarios, the drawing and the tournament's players."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from ruleshift import shipped
from ruleshift.runner.discovery import is_scenario

SLIDES = shipped("trees/beyond_minimax.yaml")
SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize(
    ("options", "payoffs", "decided"),
    [
        ("--search minimax", [5, 5], [2, 3, 5, 6]),
        ("--search om", [7, 4], [2, 3, 5, 6]),
        ("--search mstar", [7, 4], [2, 3, 5, 6]),
        ("--search mstar --level 0", [5, 5], [2, 3, 5, 6]),
        ("--search hybrid", [5, 5], [2, 3, 5, 6]),
        ("--search hybrid --level 1", [7, 4], [1, 2, 3, 4, 5, 6]),
        ("--search mh --level common", [7, 4], [0, 1, 2, 3, 4, 5, 6]),
    ],
)
def test_the_json_fields(cli, options, payoffs, decided):
    found = cli("solve", SLIDES, *options.split(), "--json").json
    assert (found["payoffs"], found["value"], found["decided"]) == (payoffs, payoffs[0], decided)


def test_a_minimiser_is_advised_in_their_own_terms(cli):
    options = ["--player", "B", "--level", "1", "--announce", "evaluations", "--json"]
    found = cli("solve", SLIDES, *options).json
    assert [found[key] for key in ("value", "security", "move")] == [4, 4, None]
    assert found["newly_decided"] == [0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--search", "minmax"], "Did you mean `minimax`"),
        (["--level", "-1"], "--level: `-1` is not a level"),
        (["--know", "K_A ~E_B"], "--know: `K_A ~E_B` cannot be true"),
        (["--why", "left/up"], "no node `left/up`"),
        (["--suspect", "K_B E_A"], "cannot use"),
        (["--against", "me"], "--against: unknown search"),
        (["--set", "pot=1"], "goes with a game"),
        (["--svg", SLIDES], "would overwrite"),
    ],
)
def test_bad_options(cli, options, message):
    run = cli("solve", SLIDES, *options)
    assert (run.status, message in run.err) == (2, True), run.err


def test_the_searches_for_two_refuse_three(cli, write):
    path = write("three.yaml", "players: [A, B, C]\ntree: A[C[(1,0,0) (2,0,1)] (0,0,0)]")
    assert "for two players" in cli("solve", path, "--search", "om").err
    searches = cli("solve", path, "--level", 1, "--json").json["searches"]
    assert {each["search"]: each["payoffs"][0] for each in searches} == {
        "kop": 2,
        "minimax": 1,
        "mh": 2,
    }


def test_follows_gives_a_countermodel(cli):
    found = cli("follows", "K_Bob p", "--players", "Ann,Bob", "--know", "K_Ann p", "--json").json
    assert (found["follows"], found["countermodel"]["worlds"]) == (False, {"w0": ["p"], "w1": []})
    assert found["countermodel"]["confuses"] == {"Ann": [], "Bob": [["w0", "w1"]]}


def test_the_drawing_marks_nodes_and_paths_and_keeps_text_as_text(cli, write, tmp_path):
    tree = write("tree.yaml", 'tree: {A: {"<script>\\e&": {B: [[2, 1], [0, 0]]}, safe: [1, 1]}}')
    drawing = tmp_path / "tree.svg"
    for _ in range(2):
        run = cli("solve", tree, "--search", "minimax,om", "--level", 1, "--svg", drawing)
        assert (run.status, "\x1b" in run.out) == (0, False)
    root = ElementTree.parse(drawing).getroot()
    assert [each.get("class") for each in root.iter(f"{SVG}g")] == ["undecided", *["decided"] * 4]
    assert "<script> &" in [each.text for each in root.iter(f"{SVG}text")]
    inks = [each.get("stroke") for each in root.iter(f"{SVG}path") if each.get("stroke-width")]
    # Each search has a stroke in the key, and one for each move of its path.
    assert sorted(map(inks.count, set(inks))) == [2, 3]


def test_a_wide_tree_is_shown_by_its_paths(cli, write):
    path = write("wide.yaml", f"tree: A[{' '.join(f'({n},0)' for n in range(500))}]")
    printed = cli("solve", path, "--search", "mh").out
    assert ("500: (499, 0)" in printed, "499 more" in printed) == (True, True)


def test_each_expectation_of_a_scenario_can_fail(cli, write, tmp_path):
    write("tree.yaml", "tree: A[(1,0) B[(2,1) (0,0)]]\nlevel: 1")
    path = write(
        "wrong.yaml",
        """
        tree: tree.yaml
        suspects: {p: 1}
        expect:
          searches:
            mh: {move: 1, expected: (1, 0), guaranteed: 0, realised: [0, 0]}
          security: 2
          decided: root
          undecided: root/2
          missing: {root: K_B E_A}
          announcing: hurts
          values: {2: 0}
          follows: K_A K_B E_A
          does_not_follow: K_A E_B
          levels: {B: 2}
        """,
    )
    run = cli("run", tmp_path, "--json")
    lines = sorted(each["line"] for each in run.json["cases"][0]["failures"])
    assert (run.status, lines) == (1, [5, 5, 5, *range(5, 15)])
    assert run.json["skipped"] == [str(path.with_name("tree.yaml"))]


def test_other_tools_files_are_not_tree_scenarios(write):
    assert not is_scenario(write("other.yaml", "name: walk\ntree: oak\nexpect: {leaves: 3}"))


def test_the_searches_play_in_tournaments(cli):
    game = Path(__file__).parents[1] / "gdl" / "match-sticks.kif"
    options = ["--games", 2, "--workers", 1, "--engine", "clingo", "--json"]
    for players in ("minimax,om", "mstar-3,mh", "hybrid,hybrid-0"):
        results = cli("tournament", game, "--players", players, *options).json["results"]
        # Whoever starts can force a win, and seats rotate.
        assert [each["win_rate"] for each in results] == [0.5, 0.5]


def test_a_tournament_of_three_refuses_the_searches_for_two_before_any_move(cli, write):
    game = write("three.lp", "player(a; b; c). init(n, 0). terminal. goal(P, 0) :- player(P).")
    run = cli("tournament", game, "--players", "om,mh,hybrid-1", "--games", 1, "--json")
    refused = [each["cause"].partition(",")[0] for each in run.json["problems"]]
    assert refused == ["`om` is for two players", "`hybrid-1` is for two players"]


def test_an_agent_samples_the_replies_where_one_step_is_past_the_limit(cli, write):
    rules = """
        player(a; b; c).
        init(bid(Player), 0) :- player(Player).
        option(Player, say(1..500)) :- holds(bid(Player), 0), Player != a.
        option(a, say(1..3)) :- holds(bid(a), 0).
        set(bid(Player), Number, said) :- does(Player, say(Number)).
        terminal :- not holds(bid(a), 0).
        goal(Player, Number) :- holds(bid(Player), Number).
    """
    options = ["--games", 1, "--simulations", 1, "--workers", 1, "--engine", "clingo", "--json"]
    run = cli("tournament", write("bids.lp", rules), "--players", "mh,random,random", *options)
    assert run.json["results"][0]["mean_goal"] == 3
