"""The whole loop, on a game small enough to play in a moment."""

import io
import re

import pytest

import ruleshift
from ruleshift.asp import catalogue

ORCHARD = """
    player(ann).
    default(yield, 2).
    init((day; coins; ladders; fence), 0).
    option(ann, (pick; buy_ladder; prune(1..3); mend)).
    toll(prune(Tree), 4 - Tree) :- Tree = 1..3.
    init(pruned(1..3), false).
    add(day, 1, passed) :- does(ann, _).
    add(coins, Yield + Extra, picked) :-
        does(ann, pick), param(yield, Yield), Extra = #sum { More, Why : bonus(Why, More) }.
    add(coins, -Toll, paid) :- does(ann, Action), toll(Action, Toll).
    add(ladders, 1, bought) :- does(ann, buy_ladder).
    add(fence, 1, mended) :- does(ann, mend).
    set(pruned(Tree), true, cut) :- does(ann, prune(Tree)).
    refused(ann, prune(Tree), no_ladder) :- option(ann, prune(Tree)), holds(ladders, 0).
    bonus(fence, 1) :- holds(fence, Panels), Panels >= 2.
    terminal :- holds(day, 14).
    goal(ann, Coins) :- holds(coins, Coins).
"""
FARMER = """
    # Mine.
    game: orchard.lp
    constants: {panels: 2}
    tasks:
      farm: {steps: [fence, harvest]}
      fence:
        makes: holds(fence, Panels), Panels >= panels
        loop: [mend]
      harvest:
        makes: holds(coins, Coins), Coins >= 999
        loop:
          - pick  # All summer.
      mend: {do: mend}
      pick: {do: pick}
"""
PRUNING = "bonus(pruning, 5) :- holds(pruned(Tree), true), Tree > 1."


@pytest.fixture
def farmer(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("my models/orchard.lp", ORCHARD)
    write("pruning.lp", PRUNING)
    return write("my models/farmer.yaml", FARMER)


def quickly(model, overlays=(), **options):
    return ruleshift.adapt(model, overlays, **{"games": 4, "most_edits": 1, **options})


def test_yes_saves_a_new_model_that_plays_from_anywhere(farmer, cli, tmp_path):
    original = farmer.read_text().replace("\n", "\r\n").encode()
    farmer.write_bytes(original)
    arguments = ["adapt", farmer, "--with", "pruning.lp", "--most-edits", 1, "--games", 4, "--json"]
    told = cli(*arguments, "--yes", "--save", "out/new.yaml").json
    (edit,) = told["edits"]
    assert (edit["pattern"], edit["task"], told["score_before"]) == ("insert_action", "harvest", 36)
    assert re.search(r"- buy_ladder\n\+ +- prune\n +- pick  # All summer", edit["diff"])
    assert (edit["chain"][0]["quantity"], edit["chain"][-1]["quantity"]) == ("prune(Tree)", "coins")
    assert farmer.read_bytes() == original
    assert (tmp_path / "out/new.yaml").read_bytes().startswith(b"# Mine.\r\n")
    assert ruleshift.play_model("out/new.yaml").as_json()["score"] == told["score_after"] > 70

    unasked = cli(*arguments).json
    assert (unasked["edits"], unasked["accepted"], unasked["saved"]) == ([edit], False, None)
    assert sorted(path.name for path in farmer.parent.iterdir()) == ["farmer.yaml", "orchard.lp"]
    assert cli(*arguments, "--yes", "--save", farmer).status == 2


def test_the_edits_are_shown_even_if_they_cannot_be_saved(farmer, cli):
    longest = farmer.rename(farmer.with_stem("f" * 235))
    run = cli("adapt", longest, "--with", "pruning.lp", "--most-edits", 1, "--games", 4, "--yes")
    assert (run.status, "Edit 1" in run.out, "cannot write it" in run.err) == (2, True, True)


def test_a_model_with_an_alias_is_refused(farmer, cli):
    shared = "mend: &work {do: mend}\n  pick: {<<: *work, do: pick}"
    farmer.write_text(farmer.read_text().replace("mend: {do: mend}\n  pick: {do: pick}", shared))
    run = cli("adapt", farmer)
    assert (run.status, "farmer.yaml:14: a model with an alias" in run.err) == (2, True)


def test_a_rejection_undoes_the_edit_and_tries_the_next(farmer, cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("no\nwhat?\ny\n"))
    run = cli("adapt", farmer, "--with", "pruning.lp", "--ask", "--games", 4, "--json")
    assert "Add `prune(Tree)` to `harvest`" in run.err
    assert [edit["task"] for edit in run.json["edits"]] == ["fence"]
    adapted = ruleshift.read_model(run.json["saved"]).model
    assert [step.task for step in adapted.named["harvest"].steps] == ["pick"]


@pytest.mark.parametrize(
    ("overlay", "title"),
    [
        ("retract(bonus(fence, _)).", "Remove `fence` from `farm`"),
        (
            "retract(bonus(fence, _)). bonus(wall, 4) :- holds(fence, Panels), Panels > 2.",
            "Change `panels` from 2 to 3",
        ),
        (
            "refused(ann, pick, high) :- holds(ladders, Ladders), Ladders < 1.",
            "Add `buy_ladder` to `harvest`, before `pick`",
        ),
    ],
    ids=["remove", "retune", "unblock"],
)
def test_each_kind_of_change_finds_its_pattern(farmer, write, overlay, title):
    result = quickly(farmer, [write("change.lp", overlay)])
    assert [offer.proposal.title for offer in result.edits] == [title]
    assert result.score_after > result.score_before


def test_an_edit_that_would_have_helped_anyway_is_no_adaptation(farmer, write):
    farmer.write_text(farmer.read_text().replace("panels: 2", "panels: 4"))
    result = quickly(farmer, [write("change.lp", "override(coins, 1).")], seconds=4)
    assert not result.edits
    assert "not due to the change" in [offer.verdict for offer in result.tried]


def test_a_change_that_is_too_wide_to_follow_says_so(farmer, write):
    change = write(
        "change.lp", " ".join(f"bonus(gift({n}), 1) :- holds(day, {n})." for n in range(18))
    )
    result = quickly(farmer, [change], most_edits=0)
    assert "Changed rules left unfollowed: 2." in " ".join(result.notes)


def test_a_stored_trace_leads_to_the_task_at_fault(farmer, cli):
    farmer.write_text(farmer.read_text().replace("panels: 2", "panels: 50"))
    assert cli("tasks", farmer, "--trace", "lost.jsonl").status == 0
    result = quickly(farmer, traces=["lost.jsonl"])
    assert result.fault.task == "fence"
    assert result.edits[0].proposal.title.startswith("Change `panels` from 50")
    assert result.score_after > result.score_before == 0
    other = cli("adapt", "city", "--trace", "lost.jsonl")
    assert (other.status, "lost.jsonl:2: the model has no task `farm`" in other.err) == (2, True)


def test_a_users_pattern_can_replace_the_shipped_ones(farmer, write):
    mine = """
        retract(proposal(_, _, _)).
        proposal(skip(Step), Task, 1) :- affects(Task, -1, _, _), step(Step, _, 1, _), root(Task).
        edit(skip(Step), 1, remove(Step)) :- step(Step, _, 1, _).
        title(skip(Step), ("Skip", Called, ".")) :- step(Step, _, 1, Called).
    """
    change = write("change.lp", "retract(bonus(fence, _)).")
    result = quickly(farmer, [change], patterns=[write("mine.lp", mine)])
    assert [(e.proposal.pattern, e.proposal.title) for e in result.edits] == [
        ("skip", "Skip `fence`.")
    ]


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("proposal(p, Task, 1) :- afects(Task, _, _, _).", "Did you mean `affects/4`?"),
        ("proposal(p, Task) :- root(Task).", "nothing reads `proposal/2`"),
        ("proposal(p, Task, 1) :- root(Task). edit(p, 1, remove(3)).", "`3` is not a step"),
    ],
)
def test_a_mistake_in_a_pattern_is_named_at_its_line(farmer, write, cli, pattern, cause):
    run = cli("adapt", farmer, "--with", "pruning.lp", "--patterns", write("mine.lp", pattern))
    assert (run.status, "mine.lp:1: " in run.err, cause in run.err) == (2, True, True)


def test_no_pattern_names_a_games_predicate():
    def derived(folder):
        text = "\n".join(path.read_text() for path in folder.rglob("*.lp"))
        return set(re.findall(r"^(\w+)\(", text, re.MULTILINE)), text

    own, text = derived(catalogue.KB / "patterns")
    used = set(re.findall(r"(\w+)\(", re.sub("%.*", "", text))) - own
    games, _ = derived(catalogue.KB / "games" / "city")
    assert used & (games | derived(catalogue.KB / "games" / "monopoly")[0]) <= {"set"}


def test_a_lucky_lead_in_the_first_games_is_not_put_down_to_the_change(write):
    # Over 1,000 games, larger batches gain ten points with the glaze and without it.
    cheap = write("cheap.lp", "override(glaze_premium, 3).")
    only_numbers = write(
        "numbers.lp",
        "retract(proposal(Name, _, _)) :- was(proposal(Name, _, _)), not edit(Name, _, set(_, _)).",
    )
    result = ruleshift.adapt("kiln", ["glazing", cheap], patterns=[only_numbers], games=24)
    assert not result.edits
    assert "not due to the change" in [offer.verdict for offer in result.tried]
