import pytest

from ruleshift.asp.logs.writing import log_text


@pytest.fixture
def logs(banking, write):
    played = banking(lambda state: state["pot"] >= 13, 12)
    return [write(f"my logs/{n}.jsonl", log_text(log)) for n, log in enumerate(played)]


def test_the_saved_policy_replaces_another_and_plays_as_the_exemplar_did(cli, logs, write):
    timid, saved = write("timid.lp", "prefer(P, bank, 900) :- player(P)."), write("ann.lp", "")
    run = cli("imitate", "pig", *logs, logs[0], "--player", "ann", "--save", saved, "--json")
    assert (run.status, run.json["held_out_agreement"]) == (0, 1)
    assert (run.json["training_games"], run.json["held_out_games"]) == (9, 3)
    bank = next(each for each in run.json["kinds"] if each["kind"] == "bank")
    assert bank["baseline"] == run.json["baseline"] == 1 - bank["taken"] / bank["decisions"]
    again = saved.with_name("again")
    laid = ["--with", timid, "--with", saved, "--policy", "prefer"]
    assert cli("simulate", "pig", *laid, "--games", 8, "--record", again).status == 0
    relearned = cli("imitate", "pig", *again.iterdir(), "--json").json
    assert [x["rule"] for x in relearned["rules"]] == ["bank if pot is at least 13", "roll"]
    played = cli("tournament", "pig", "--players", f"{saved},random", "--workers", 1, "--json")
    assert played.json["moved_for"] == {}


def test_it_overwrites_only_its_own_work(cli, logs):
    before = logs[0].read_text()
    run = cli("imitate", "pig", *logs, "--save", logs[0])
    assert (run.status, logs[0].read_text()) == (2, before)
    assert "not ruleshift's own policy" in run.err


def test_a_player_who_never_had_a_choice_is_refused(cli, write):
    log = write("short.jsonl", '{"format": 1, "state": {}}\n{"does": {"ann": "roll"}}\n')
    run = cli("imitate", "pig", log, "--player", "ann")
    assert run.status == 2
    assert "`ann`" in run.err


def test_a_path_that_cannot_be_written_is_refused_before_any_log_is_read(cli, write):
    folder = write("notes.txt", "mine").parent
    for path in (folder, folder / "notes.txt" / "ann.lp"):
        run = cli("imitate", "pig", folder / "missing.jsonl", "--save", path)
        assert (run.status, "cannot write it" in run.err) == (2, True)


def test_a_copy_of_a_game_is_not_held_back(cli, logs, write):
    copies = [write(f"copies/of {x.name}", x.read_text()) for x in logs]
    run = cli("imitate", "pig", *logs, *copies, "--player", "ann", "--json").json
    assert (run["training_games"], run["held_out_games"], run["copies"]) == (9, 3, 12)


def test_a_network_does_not_play_without_the_features_that_it_learned_from(cli, logs, write):
    own = write("own.lp", "feature(P, at_stake, Pot) :- holds(pot, Pot), player(P).")
    saved, options = own.with_name("ann.json"), ["--with", own, "--engine", "clingo"]
    learning = ["--learner", "backprop", "--generations", 1, "--save", saved]
    assert cli("imitate", "pig", *logs[:2], *learning, *options).status == 0
    playing = ["tournament", "pig", "--players", f"{saved},random", "--games", 1, "--workers", 1]
    run = cli(*playing)
    assert (run.status, "reads `at_stake`" in run.err) == (2, True)
    assert cli(*playing, *options).status == 0
