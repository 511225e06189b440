"""Games in a real checkout."""

import gzip
import json
import re
import subprocess
import sys

import psutil
import pytest
from gnome.agents import Restless, Scripted, lines_of, log_of
from joblib import Parallel, delayed
from recording import world

from ruleshift import InputError, diagnose, parse_term
from ruleshift.adapters.gnome.world import SEED_STRIDE, SEEDS, GnomeWorld, expand
from ruleshift.asp.terms import compound

PLAYERS = [f"player_{seat}" for seat in range(1, 5)]


def unattended(gnome, seed):
    return gnome.play(lambda header: {}, seed).recording()


def test_background_agents_play_as_in_the_bare_simulator(checkout, reference):
    answers = json.loads((reference / "data/monopoly/answers.json").read_text())
    for name in [name for name in answers if not answers[name]["novelties"]][:3]:
        text = gzip.decompress((reference / "data/monopoly" / name).read_bytes()).decode()
        seats = dict(zip(json.loads(text.splitlines()[0])["order"], PLAYERS, strict=True))
        renamed = re.sub(r"player_\d", lambda found, seats=seats: seats[found[0]], text)
        seed = answers[name]["seed"] * pow(SEED_STRIDE, -1, SEEDS)
        played = GnomeWorld(checkout).play(lambda header: {}, seed)
        assert lines_of(played) == [json.loads(line) for line in renamed.splitlines()]


@pytest.mark.parametrize("ours", [1, 2, 4])
def test_our_agents_see_everything_and_raise_no_alarm(checkout, ours):
    agents = {player: Restless(seat) for seat, player in enumerate(PLAYERS[-ours:])}
    played = GnomeWorld(checkout, most_turns=200).play(lambda header: agents, ours)
    log = log_of(played)
    assert any(not event.accepted for event in log.events)
    assert [(each.events, each.surprises) for each in agents.values()] == [(log.events, [])] * ours
    assert not diagnose(world("monopoly"), [log]).novel


def test_the_header_is_that_of_the_published_game(checkout):
    headers = []
    played = GnomeWorld(checkout).play(lambda header: headers.append(header) or {}, 2**63 + 5)
    assert headers[0].setup == {compound("seat", each): i for i, each in enumerate(PLAYERS, 1)}
    assert not headers[0].events
    assert (sorted(played.goals.values()), played.seconds > 0) == ([0, 0, 0, 100], True)


def test_neighbouring_seeds_deal_unrelated_cards(checkout):
    gnome = GnomeWorld(checkout, most_turns=100)
    logs = [log_of(gnome.play(lambda header: {}, seed)) for seed in range(30)]
    assert not diagnose(world("monopoly"), logs).novel


def test_a_long_game_is_cut_short(checkout):
    played = GnomeWorld(checkout, most_turns=7).play(lambda header: {}, 0)
    lines = lines_of(played)
    assert (played.goals, played.lines, lines[-1]["turn"]) == (None, len(lines), 7)


def test_a_purchase_that_is_passed_over_is_never_free(checkout):
    played = GnomeWorld(checkout).play(lambda header: {"player_1": Scripted()}, 0)
    ours = [line for line in lines_of(played) if line.get("player") == "player_1"]
    assert {line["buy"] for line in ours if line["event"] == "buy_decision"} == {False}


def test_the_seed_is_nowhere_in_what_an_agent_is_told(checkout):
    agent, headers = Scripted(), []
    gnome = GnomeWorld(checkout, most_turns=30)
    played = gnome.play(lambda header: headers.append(header) or {"player_1": agent}, 918273645)
    assert agent.requests
    told = repr((headers, agent.events, agent.requests, played.recording()))
    assert not re.search(f"9182736|{918273645 * SEED_STRIDE % SEEDS // 100}", told)
    assert "monopoly_simulator" not in sys.modules


@pytest.mark.parametrize("preset", expand("phase1"))
def test_every_preset_plays_to_the_end(checkout, preset):
    agent = Restless(0, often=0.1)
    played = GnomeWorld(checkout, preset).play(lambda header: {"player_4": agent}, 0)
    assert played.goals is not None
    assert agent.events == log_of(played).events


def test_dummy_opponents_are_shown_in_requests_only(checkout):
    agent = Scripted()
    gnome = GnomeWorld(checkout, "dummy_player", most_turns=40)
    played = gnome.play(lambda header: {"player_1": agent}, 0)
    managing = [each.state for each in agent.requests if each.state["phase"] != "auction"]
    assert {state[parse_term("cash(player_2)")] for state in managing} == {1500}
    assert not diagnose(world("monopoly"), [log_of(played)]).novel


def test_false_names_stay_out_of_the_recording(checkout):
    renamed = GnomeWorld(checkout, "property_name_change", most_turns=60)
    assert "Property_" not in unattended(renamed, 1)


def test_a_users_novelty_is_learned_and_does_not_outlive_its_game(checkout, tmp_path):
    path = tmp_path / "salary.py"
    text = """
from monopoly_simulator import bank
def inject_novelty(gameboard):
    gameboard["go_increment"] = 150
    bank.Bank.improvement_possible = lambda *args, **more: False
"""
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    clean = unattended(GnomeWorld(checkout), 3)
    played = GnomeWorld(checkout, str(path), most_turns=40).play(lambda header: {}, 3)
    assert "go_salary, 150" in diagnose(world("monopoly"), [log_of(played)]).overlay()
    assert unattended(GnomeWorld(checkout), 3) == clean


def test_a_crash_names_the_users_line(checkout, write):
    path = write("typo.py", "def inject_novelty(gameboard):\n    gameboard['bnak'].jail_fine = 9\n")
    with pytest.raises(InputError, match=r"typo.py:2: GNOME-p3 crashed under .*KeyError: 'bnak'"):
        unattended(GnomeWorld(checkout, str(path)), 0)


def test_an_interrupted_game_does_not_spoil_the_next(checkout):
    class Interrupted(Scripted):
        def act(self, request):
            raise KeyboardInterrupt

    gnome = GnomeWorld(checkout)
    before = unattended(gnome, 1)
    with pytest.raises(KeyboardInterrupt):
        gnome.play(lambda header: {"player_1": Interrupted()}, 1)
    assert unattended(gnome, 1) == before


def test_workers_play_the_same_games(checkout):
    gnomes = [GnomeWorld(checkout, name) for name in ("M6_L2_E1", "incorrect_property_colors")]
    elsewhere = Parallel(2)(delayed(gnome.play)(lambda header: {}, 5) for gnome in gnomes)
    assert [each.recording() for each in elsewhere] == [unattended(each, 5) for each in gnomes]


def test_the_simulator_dies_quietly_with_its_parent(checkout):
    code = (
        "import sys; from ruleshift.adapters.gnome.world import GnomeWorld\n"
        "GnomeWorld(sys.argv[1]).play(lambda header: input('seated\\n'), 0)"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", code, checkout], **pipes) as parent:
        assert parent.stdout.readline() == b"seated\n"
        assert len(psutil.Process(parent.pid).children(recursive=True)) == 2
        parent.kill()
        # They share its standard error, which ends only when they have gone.
        assert parent.communicate(timeout=30) == (b"", b"")
