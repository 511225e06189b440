import json
from collections import Counter
from pathlib import Path

import pytest

GAMES = Path(__file__).parents[1] / "core" / "games"
QUICK = ["--workers", 1, "--simulations", 24]

BANKER = """
    from ruleshift import Agent, Debriefing

    class Banker(Agent):
        remembers = True

        def act(self, request):
            print("thinking")
            return "bank" if request.state["pot"] >= 15 else "roll"

        def finish(self):
            games = (self.briefing.memory or 0) + 1
            return Debriefing(memory=games, learned=f"% {games} games")
"""


def records(folder):
    return [json.loads(line) for line in (folder / "games.jsonl").read_text().splitlines()]


def test_each_entry_gets_a_result_in_order(cli):
    run = cli("tournament", "pig", "--players", "random,mcts", "--games", 30, *QUICK, "--json")
    weak, strong = run.json["results"]
    assert (run.status, weak["player"], strong["player"]) == (0, "random", "mcts")
    assert weak["win_rate"] + strong["win_rate"] == pytest.approx(1)
    assert strong["win_rate_interval"][0] > 0.5
    assert strong["mean_goal"] == pytest.approx(100 * strong["win_rate"])


def test_seats_rotate(cli, write):
    first_wins = write("first.lp", "override(score(ann), 50).")
    args = ["--players", "random,random", "--games", 6, "--with", first_wins, *QUICK, "--json"]
    assert [x["win_rate"] for x in cli("tournament", "pig", *args).json["results"]] == [0.5, 0.5]


def test_a_novelty_is_injected_found_learned_and_compared(cli, tmp_path):
    args = ["--players", "heuristic,adaptive", "--games", 6, "--series", 3, *QUICK, "--json"]
    run = cli("tournament", "pig", *args, "--novelty", "low_target", "--out", tmp_path)
    (novelty,) = run.json["novelties"]
    adaptive, control = novelty["agents"]
    found = adaptive["detection"]
    assert (found["cdt"]["mean"], found["predicts"]["mean"], found["delay"]["mean"]) == (1, 1, 0)
    assert (found["caught_on_the_step"], found["false_rule_alarms"]) == (3, 0)
    assert (control["agent"], control["detection"]) == ("mcts", None)
    assert adaptive["games_before"] == control["games_before"] > 0
    assert {2 <= series["onset"] <= 4 for series in novelty["series"]} == {True}
    assert run.json["games"] == len(records(tmp_path)) / 2 == 18


def test_agents_that_decide_alike_get_the_same_games(cli, tmp_path):
    args = ["--players", "passive,heuristic", "--games", 4, "--versus", "mcts", *QUICK]
    cli("tournament", "pig", *args, "--record", tmp_path)
    copies = Counter(path.read_text() for path in tmp_path.iterdir())
    assert list(copies.values()) == [2] * 4


def test_recorded_games_are_diagnosed_at_the_line_that_the_referee_marked(
    cli, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)  # The novelty's name is part of the seed.
    args = ["--players", "mcts,heuristic", "--games", 4, "--onset", 2, "--record", "logs"]
    harsh = Path("harsh.lp")
    harsh.write_text("refused(P, bank, small) :- option(P, bank), holds(pot, Pot), Pot < 25.")
    cli("tournament", "pig", *args, "--novelty", harsh, "--out", tmp_path, *QUICK)
    logs = sorted((tmp_path / "logs").iterdir())
    found = cli("diagnose", "pig", *logs, "--seconds", 0, "--json").json["logs"]
    marked = [record["first_break"] for record in records(tmp_path)]
    assert [log["first_violation_line"] for log in found] == marked
    assert (marked[0], any(marked)) == (None, True)
    again = cli("tournament", "pig", *args, "--novelty", harsh, *QUICK)
    assert (again.status, "already exists" in again.err) == (2, True)


def test_players_who_move_at_once(cli, tmp_path, write):
    rash = write(
        "rash.py",
        """
        from ruleshift import Agent
        class Rash(Agent):
            def act(self, request):
                return "bid(1)" if request.refused else "cheat"
        """,
    )
    players = f"adaptive,{rash}:Rash,random"
    args = ["--players", players, "--games", 3, "--record", tmp_path / "logs", *QUICK, "--json"]
    run = cli("tournament", GAMES / "bidding.lp", *args)
    assert run.json["overall"]["agents"][0]["detection"]["false_rule_alarms"] == 0
    logs = sorted((tmp_path / "logs").iterdir())
    assert '"cheat"}, "accepted": false' in logs[0].read_text()
    assert cli("diagnose", GAMES / "bidding.lp", *logs, "--json").json["novel"] is False


def test_an_own_agent_remembers_and_may_print(cli, write, tmp_path):
    players = f"{write('my agents/banker.py', BANKER)}:Banker,random"
    args = ["--players", players, "--games", 3, "--out", tmp_path, *QUICK, "--json"]
    run = cli("tournament", "pig", *args)
    assert (run.json["games"], "thinking" in run.err) == (3, True)
    assert [x["learned"] for x in records(tmp_path)] == ["% 1 games", "% 2 games", "% 3 games"]


def test_a_rule_file_plays_by_its_preferences(cli, write):
    reckless = write("reckless.lp", "prefer(Player, roll, 1) :- player(Player).")
    run = cli(
        "tournament", "pig", "--players", f"{reckless},random", "--games", 4, *QUICK, "--json"
    )
    assert run.json["results"][0]["win_rate"] == 0


def test_a_game_that_is_cut_short_is_nobodys_win(cli):
    args = ["--players", "random,random", "--games", 2, "--max-steps", 3, *QUICK, "--json"]
    found = cli("tournament", "pig", *args).json
    assert (found["cut_short"], [x["win_rate"] for x in found["results"]]) == (2, [0, 0])


def test_an_agent_that_only_tries_nonsense_is_moved_for(cli, write):
    stuck = write("stuck.py", BANKER.replace('"roll"', '"fly"'))
    run = cli("tournament", "pig", "--players", f"{stuck}:Banker,random", "--games", 1, *QUICK)
    assert (run.status, "Cut short" in run.out) == (0, False)
    assert "Banker named no legal action" in run.out


def test_an_own_agent_may_use_text_keys_a_helper_and_its_copy_of_an_event(cli, write, tmp_path):
    write("own/enough_points.py", "ENOUGH = 12")
    agent = write(
        "own/agent.py",
        """
        from enough_points import ENOUGH
        from ruleshift import Agent
        class Own(Agent):
            def act(self, request):
                assert request.state.get("score( ann )") == request.state["score(ann)"] >= 0
                return "bank" if request.state["pot"] >= ENOUGH else "roll"
            def observe(self, event):
                event.changes.clear()
        """,
    )
    logs = tmp_path / "logs"
    args = ["--players", f"{agent}:Own,random", "--games", 1, "--record", logs, *QUICK]
    assert cli("tournament", "pig", *args).status == 0
    assert cli("diagnose", "pig", *logs.iterdir(), "--json").json["novel"] is False


@pytest.mark.parametrize(
    ("goals", "won"),
    [
        ("goal(me, 1).", 1),
        ("goal(me, 40) :- holds(n, 1). goal(me, 80) :- holds(n, 2).", 0.5),
        ("goal(me, 40 * N) :- holds(n, N).", 0.4),
    ],
)
def test_a_lone_player_wins_as_much_as_their_goal(cli, write, goals, won):
    game = write(
        "solo.lp",
        "player(me). init(n, 0). option(me, go). add(n, 1, go) :- does(me, go). "
        f"terminal :- holds(n, 1). {goals}",
    )
    run = cli("tournament", game, "--players", "random", "--games", 2, *QUICK, "--json")
    assert run.json["results"][0]["win_rate"] == won


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["pot"]', '["kitty"]', "banker.py:8: Banker.act failed with KeyError: 'kitty'"),
        ('"roll"', '"Roll it"', "banker.py: Banker.act failed with ValueError: unexpected `R`"),
        ("= True", "= = True", "banker.py:4: loading"),
        ("= True", "= False", "must set `remembers = True`"),
        ("memory=games", "memory={games}", "not JSON serializable"),
        ("memory=games", "alarms=['odd']", "Banker.finish failed with ValidationError"),
        ('print("thinking")', "raise SystemExit(0)", "This was in game 1 of series 1."),
        ("def act", "def move", "give it an `act` method"),
        ("class Banker", "class Bankier", "Did you mean `Bankier`?"),
    ],
)
def test_a_mistake_in_an_own_agent_is_shown_at_its_line(cli, write, old, new, message):
    agent = write("banker.py", BANKER.replace(old, new))
    run = cli("tournament", "pig", "--players", f"{agent}:Banker,random", "--games", 1, *QUICK)
    assert (run.status, message in run.err) == (2, True), run.err


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--players", "mcts"], "seats 2, but --players names 1"),
        (["--players", "mcts,,random"], "an empty name"),
        (["--players", "adaptve,mcts"], "Did you mean `adaptive`?"),
        (["--players", "mcts,background"], "Give --gnome DIR"),
        (["--players", "mcts,no.such.module:Agent"], "No module named"),
        (["--players", "mcts,absent.lp"], "`absent.lp` is neither a file"),
        (["--players", "mcts,mcts", "--novelty", "bankin_fee"], "Did you mean `banking_fee`?"),
        (["--players", "mcts,mcts", "--novelty", "new_entity"], "stands for no novelty"),
        (["--players", "mcts,mcts", "--novelty", ""], "neither a file nor a built-in novelty"),
        (["--players", "mcts,mcts", "--gnome", "."], "GNOME-p3 plays `monopoly`"),
        (["--players", "mcts,mcts", "--onset", 2], "needs a --novelty"),
        (["--players", "mcts,mcts", "--games", 10**9], "the limit is 10,000,000"),
    ],
)
def test_a_bad_plan_is_refused_before_any_game(cli, args, message):
    run = cli("tournament", "pig", *args)
    assert (run.status, message in run.err) == (2, True), run.err
