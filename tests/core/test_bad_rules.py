"""Each kind of mistake in a rule file gives its file, line, cause and remedy."""

from dataclasses import replace

import pytest

from ruleshift.asp import catalogue
from ruleshift.asp.language.reading import read_layer
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import load_rules
from ruleshift.asp.solver import process, program
from ruleshift.asp.solver.messages import Limits

PIG_FILE = catalogue.games()["pig"] / "pig.lp"
PIG = PIG_FILE.read_text(encoding="utf-8").rstrip() + "\n"

# A line of rules, and words that the message must hold. These are found in one file alone.
UNREADABLE = [
    ("bust :- does(_, roll)", "full stop"),
    ("bust :- does(_, roll)).", "syntax error"),
    ("bust <- does(_, roll).", "head :- body"),
    ("// A comment.", "starts with `%`"),
    ("target = 30.", "not a comparison"),
    ("bust :- holds(pot, Pot), Pot =< 3.", "`<=`"),
    ("bust :- holds(turn, Player), Player \\= ann.", "`!=`"),
    ("bust :- \\+ holds(pot, 3).", "Write `not`"),
    ("bust :- holds(pot, Pot), Half is Pot / 2.", "Write `=`"),
    ("bust :- holds(pot, 3) and holds(turn, ann).", "with commas"),
    ("bust :- holds(pot, 3) or holds(pot, 4).", "each alternative"),
    ("override(target, 1e2).", "in full"),
    ("bust :- holds(pot, $5).", "unexpected $"),
    ("%* 50% off *%", "never closed"),
    ("%* never closed", "never closed"),
    ('bust :- holds(turn, "ann).', "not closed"),
    ("bust :- holds(turn, “ann”).", "straight quotes"),
    ("player(zoë).", "'ë'"),
    ("override(target, 2.5).", "not a whole number"),
    ("bust :- holds(pot, Pot), 2.05<Pot.", "not a whole number"),
    ("override(target, 4294967346).", "too large"),
    ("#script (python)\nimport os\n#end.", "run no code"),
    ("override(target, @f(1)).", "run no code"),
    ("#include <incmode>.", "names no file"),
    ('#include "missing.lp".', "cannot include"),
    ('#include "notes.txt".', "cannot include"),
    ("#external bust.", "no meaning"),
    ("#program step(t).", "no meaning"),
    ("#minimize { 1 : bust }.", "no meaning"),
    ("{ bust }.", "single atom"),
    ("bust; turn_over.", "single atom"),
    (":- bust.", "refused/3"),
    ("-bust :- does(_, roll).", "classical negation"),
    ("bust :- &sum { 1 } > 0.", "not supported"),
    ("bust :- holds(pot, " + "f(" * 200 + "1" + ")" * 200 + ").", "nested more than 100"),
    ("override(target, " + "1+" * 150 + "1).", "nested more than 100"),
    ("override(target, " + "1+" * 5000 + "1).", "nested more than 100"),
    ("override(target, " + "-" * 3000 + "1).", "nested more than 100"),
    ("bust :- " + "holds(pot, (1; 2)), " * 40 + "#true.", "more than 10,000 rules"),
]
WRONG_ANYWHERE = [
    ("#const a = b. #const b = a. override(target, a).", "defined by itself"),
    ("#const a = 1. #const a = 2.", "another value"),
    ("#const fee = 3. default(fee, fee).", "both a parameter and a #const"),
    ("refused(chance, face(6), loaded).", "is about players"),
    ('refused("ann", roll, tired) :- holds(pot, 9).', "Did you mean `ann`?"),
    ("override(pot, 3) :- bust.", "only its starting value"),
    ("add(pot, Fee, fee) :- does(_, roll).", "unsafe variable `Fee`"),
    ("player(Cleo).", "starts with a small letter"),
    ("bust :- score(ann, 3).", "`score` is a fluent"),
    ("terminal :- pot > 30.", "compares the name `pot`"),
    ("terminal :- score(ann) = 30.", "It is a fluent"),
    ("terminal :- holds(pot, Pot), Pot >= target.", "It is a parameter"),
    ("bust :- target(3).", "`target` is a parameter"),
    ("chance(face(7), 1/6) :- holds(phase, rolling).", "rounds down to 0"),
    ("prefer(ann, roll, 1/Pot) :- holds(pot, Pot), Pot > 0.", "rounds down to 0"),
    ("bust :- not winner(Player).", "unsafe variable `Player`"),
    ("add(pot, 1, _) :- bust.", "unsafe variable `_`"),
    ("bust :- does(_, roll), not turn_over.", "not stratified"),
    ("terminal :- not legal(_, _).", "not stratified"),
    ("add(pot, N, all) :- N = #count { F : add(F, _, _) }.", "not stratified"),
    ("holds(pot, 3).", "input"),
    ("does(ann, roll).", "input"),
    ("param(target, 3).", "default/2"),
    ("legal(ann, bank).", "option/2"),
    ("next(pot, 0) :- bust.", "set/3"),
    ("_changed(pot, 1).", "reserved"),
    ("_was2_goal(ann, 1).", "reserved"),
    ("init(echo, N) :- holds(pot, N).", "fixed before play"),
    ("player(chance).", "cannot be a player"),
    ("default(target, 30).", "two values"),
    ("init(pot, 5).", "two starting values"),
    ("add(pot, bank + 1, fee) :- bust.", "`bank` is not a number"),
    ("add(pot, 1 / 0, fee) :- bust.", "divides by zero"),
    ("init(half, 8 / (N - 50)) :- param(target, N).", "divides by zero"),
    ("init(edge, N / -1) :- N = -2147483647 - 1.", "32 bits"),
    ("terminal :- winer(_).", "Did you mean `winner/1`?"),
    ("terminal :- winner(_, _).", "Did you mean `winner/1`?"),
    ("terminal :- hold(pot, 9).", "Did you mean `holds/2`?"),
    ("termnal :- holds(pot, 9).", "Did you mean `terminal/0`?"),
    ("refuse(ann, roll, tired) :- holds(pot, 9).", "Did you mean `refused/3`?"),
    ("refused(ann, roll) :- holds(pot, 9).", "Did you mean `refused/3`?"),
    ("set(pot, 1) :- bust.", "Did you mean `set/3`?"),
    ("turn_ovr :- holds(pot, 9).", "Did you mean `turn_over/0`?"),
    ("overide(target, 30).", "Did you mean `override/2`?"),
    ("override(targt, 30).", "Did you mean `target`?"),
    ("override(targt, 30) :- holds(pot, 9).", "Did you mean `target`?"),
    ("override(weight(7), 2).", "unknown parameter `weight(7)`"),
    ("override(weight, 2).", "unknown parameter `weight`"),
    ("override(target, thirty).", "is a number"),
    ('override(target, "30").', "is a number"),
    ("override(pot, zero).", "is a number"),
    ("override(pot, 3) :- holds(turn, bob).", "only its starting value"),
    ("terminal :- param(goal_score, 3).", "`goal_score`"),
    ("terminal :- holds(pott, 9).", "Did you mean `pot`?"),
    ("terminal :- holds(score, 9).", "unknown fluent `score`"),
    ("terminal :- holds(score(bbo), 9).", "`bob`"),
    ("terminal :- holds(score(carol), 9).", "carol"),
    ("terminal :- holds(phase, roling).", "Did you mean `rolling`?"),
    ("add(kitty, 1, fee) :- bust.", "unknown fluent `kitty`"),
    ("bust :- does(_, bnak).", "Did you mean `bank`?"),
    ("bust :- does(chance, face).", "unknown action `face`"),
    ("refused(ann, stop, tired) :- holds(pot, 9).", "unknown action `stop`"),
    ("option(carol, roll) :- holds(pot, 9).", "unknown player `carol`"),
    ("range(targt, 1, 9).", "Did you mean `target`?"),
    ("retract(X) :- player(X).", "not an atom"),
    ("retract(holds(pot, _)).", "cannot retract"),
    ("terminal :- was(winner(ann, 1)).", "unknown predicate"),
    (
        " ".join(f"#const c{i} = c{i + 1}." for i in range(500)) + " override(target, c0).",
        "levels",
    ),
    ("n(z, 0). n(s(X), I + 1) :- n(X, I), I < 400. terminal :- n(_, 3).", "levels of nesting"),
]
WRONG_IN_AN_OVERLAY = [
    ("", "no rules"),
    ("% override(target, 30).", "no rules"),
    ("forbidden(ann, roll).", "nothing reads `forbidden/2`"),
    ("target(30).", "nothing reads `target/1`"),
    ("#const target = 30.", "override/2"),
    ("#const roll = 5. add(pot, roll, gift) :- bust.", "already means something else"),
    ("default(targt, 30).", "Did you mean `target`?"),
    ("default(winning_score, 30).", "no rule reads the parameter"),
    ("init(pott, 5).", "Did you mean `pot`?"),
    ("override(turn, bobb).", "Did you mean `bob`?"),
    ("option(ann, rol) :- holds(pot, 9).", "Did you mean `roll`?"),
    ("set(phase, chosing, early) :- holds(pot, 9).", "Did you mean `choosing`?"),
    ("terminal :- holds(phase, overtime).", "unknown name `overtime`"),
    ("terminal :- holds(phase, roll).", "`phase` is never `roll`"),
    ("bust :- does(chance, face(7)).", "unknown action `face(7)`"),
    ("terminal :- param(weight(9), 1).", "unknown parameter `weight(9)`"),
    ("retract(refused(ann, bank, emty_pot)).", "Did you mean `empty_pot`?"),
    ("retract(refused(ann, roll, _)).", "nothing is retracted"),
    ("retract(refusal(_, _, _)).", "Did you mean `refused/3`?"),
    ("retract(goal(_)).", "Did you mean `goal/2`?"),
    ("retrat(goal(_, _)).", "Did you mean `retract/1`?"),
    ("terminal :- was(set(pot, 7, _)).", "`was` is never true"),
    ("override(target, T + 1) :- param(target, T), T < 60.", "depends on what it changes"),
]


def problems_in(*paths):
    with pytest.raises(InputError) as caught:
        load_rules(paths[0], paths[1:])
    return caught.value.problems


def assert_reported(problems, path, line, words):
    here = [each for each in problems if each.location and each.location.file == str(path)]
    assert any(each.location.line == line and words in str(each) for each in here), problems
    assert all(each.cause and each.remedy for each in problems)


def short(value):
    return value[:40]


@pytest.mark.parametrize(("text", "words"), WRONG_ANYWHERE, ids=short)
def test_a_mistake_in_a_game(text, words, write):
    layer = read_layer(path := write("my game.lp", text))
    game = replace(layer, rules=read_layer(PIG_FILE).rules + layer.rules)
    assert_reported(problems_in(game), path, 1, words)


@pytest.mark.parametrize(
    ("text", "words"), UNREADABLE + WRONG_ANYWHERE + WRONG_IN_AN_OVERLAY, ids=short
)
def test_a_mistake_in_an_overlay(text, words, write):
    path = write("my overlay.lp", text)
    assert_reported(problems_in("pig", path), path, 1, words)


def test_an_overlay_may_say_that_it_is_empty_on_purpose(write):
    path = write("overlay.lp", "% Learned by `ruleshift diagnose`: no rule.")
    assert load_rules("pig", [path]).program == load_rules("pig").program


def test_a_game_needs_players(write):
    path = write("game.lp", "init(pot, 0).")
    assert_reported(problems_in(path), path, 1, "no players")


def test_every_problem_is_reported_together(write):
    path = write("overlay.lp", "terminal :- winer(_).\nholds(pot, 1).\nbust :- not winner(P).")
    assert {each.location.line for each in problems_in("pig", path)} == {1, 2, 3}


def test_a_flood_of_problems_is_cut_short(write):
    path = write("overlay.lp", "".join(f"terminal :- q{n}." for n in range(30)))
    assert len(problems_in("pig", path)) == 20


def test_a_missing_full_stop_is_blamed_on_its_own_line(write):
    path = write("overlay.lp", "override(target, 9)\n\n% Next.\noverride(pot, 1).")
    assert_reported(problems_in("pig", path), path, 1, "full stop")


@pytest.mark.parametrize(
    "rule",
    [
        "init(cell(A, B, C), 0) :- A = 1..9999, B = 1..9999, C = 1..9999.",
        "n(0). n(N + 1) :- n(N). terminal :- n(-1).",
    ],
)
def test_an_exploding_grounding_names_its_rule(rule, write, monkeypatch):
    monkeypatch.setattr(process, "DEFAULT_LIMITS", Limits(seconds=0.2))
    monkeypatch.setattr(program, "_BLAME_LIMITS", Limits(seconds=0.1))
    path = write("overlay.lp", "override(target, 9).\n" + rule)
    assert_reported(problems_in("pig", path), path, 2, "passed the limit")
    assert load_rules("pig").players == ("ann", "bob")


def test_unknown_games_and_novelties_are_guessed_at():
    assert "Did you mean `pig`?" in str(problems_in("pigg")[0])
    assert "Did you mean `banking_fee`?" in str(problems_in("pig", "bankng_fee")[0])
    assert "neither a file" in str(problems_in("x" * 5000)[0])


def test_a_folder_needs_rule_files(tmp_path):
    assert "no .lp files" in problems_in(tmp_path)[0].cause


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_as_the_cause(encoding, tmp_path):
    (path := tmp_path / "game.lp").write_text("% Café\n" + PIG, encoding=encoding)
    assert_reported(problems_in(path), path, 1, "UTF-8")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + PIG,
        PIG.replace("\n", "\r\n"),
        PIG.replace("\n", "\r"),
        PIG.rstrip(),
        PIG + "% “Café” without a final newline",
        PIG.replace(" ", "\t"),
        PIG.replace(" :- ", "\xa0:-\u202f") + "\f\ufeff",
        PIG.replace(", 0)", ", 0.0)").replace("1..6", "1.0..6.00").replace("50", "050"),
        PIG + '% #script and #include "x.lp". are only mentioned\nnote("#script % 1.5").',
    ],
    ids=range(9),
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(saved, tmp_path):
    (path := tmp_path / "mön jeu [1].lp").write_bytes(saved.encode())
    clean, read = load_rules(PIG_FILE).layers[1].rules, load_rules(path).layers[1].rules
    assert read[: len(clean)] == clean
    lines = [[rule.source.location.line for rule in each] for each in (clean, read)]
    assert lines[1][: len(clean)] == lines[0]


def test_a_folder_as_windows_and_editors_leave_it(write):
    write("my game/more/REST.LP", "override(target, 9).")
    write("my game/HOUSE.LP", '#include "more\\REST.LP".')
    for litter in ("._pig.lp", "~$pig.lp", "pig.lp~"):
        write(f"my game/{litter}", "\0")
    assert load_rules(write("my game/pig.lp", PIG).parent).parameters["target"] == 9


def test_files_that_include_each_other_are_read_once(write):
    write("parts/rest.lp", '#include "../main.lp".\n' + PIG)
    rules = load_rules(write("main.lp", '#include "parts/rest.lp".\n#include "parts/rest.lp".'))
    assert rules.layers[1].rules == load_rules(PIG_FILE).layers[1].rules


def test_a_folder_and_its_includes_keep_the_names_that_the_user_gave(write, tmp_path, monkeypatch):
    write("parts/rest.lp", PIG)
    write("pig 1.5/main.lp", '#include "../parts/rest.lp".')
    monkeypatch.chdir(tmp_path)
    layer = load_rules("pig 1.5").layers[1]
    assert (layer.name, layer.rules[0].source.location.file) == ("pig 1.5", "parts/rest.lp")


def test_a_very_long_body_is_read_and_retraced(write):
    body = ", ".join(f"Target != {-number}" for number in range(1, 1100))
    path = write("overlay.lp", f"init(pot, 1) :- param(target, Target), {body}.")
    assert_reported(problems_in("pig", path), path, 1, "two starting values")
