"""Games in ordinary clingo load with no false alarm, and mean what plain clingo says."""

import random
from pathlib import Path

import clingo
import pytest

from ruleshift.asp import catalogue
from ruleshift.asp.checks.foreseeable import foreseeable_problems
from ruleshift.asp.engines import game_for
from ruleshift.asp.language.exporting import program_text
from ruleshift.asp.language.model import arithmetic_last
from ruleshift.asp.language.syntax import Rule
from ruleshift.asp.position import Position
from ruleshift.asp.rules import input_facts, load_rules
from ruleshift.asp.terms import arguments, compound, parse_term

GAMES = Path(__file__).parent / "games"
PIG = catalogue.games()["pig"] / "pig.lp"

CASES = [(path, "") for path in sorted(GAMES.glob("*.lp"))] + [
    (GAMES / "bidding.lp", "override(mode, hard). override(prize(1), 5)."),
    (GAMES / "heaps.lp", "heap(d, 2). refused(first, take(d, 2), house_rule)."),
    (GAMES / "race.lp", "override(tolls, 4). override(colour(5), gold). override(turn, blue)."),
    (GAMES / "race.lp", "override(stride, 2 * B) :- param(bonus, B)."),
    (GAMES / "race.lp", "override(stride, 3) :- holds(coins(red), C), C > 1."),
    (GAMES / "flood.lp", "door(1, 4). override(limit, #sup). terminal :- holds(clock, 9..10)."),
    (GAMES / "stack.lp", "word(never). init(pops, 0). add(pops, 1, one) :- does(_, pop)."),
    (PIG, "override(target, 8). player(cid). option(cid, cheer) :- holds(pot, 4)."),
    (
        PIG,
        "default(weight(7), 2). option(ann, tank). done :- does(_, tank). #show done/0.",
    ),
]


def solve(text, names, state=None, move=None):
    control = clingo.Control(["--models=0", "--warn=none"])
    control.add(text + "\n" + "".join(f"{fact}. " for fact in input_facts(state or {}, move or {})))
    control.ground()
    atoms = control.symbolic_atoms
    with control.solve(yield_=True) as models:
        (answer,) = [
            {
                name: {
                    arguments(parse_term(str(atom.symbol)))
                    for atom in atoms.by_signature(name, 2)
                    if model.is_true(atom.literal)
                }
                for name in names
            }
            for model in models
        ]
    return answer.get


def assert_plays_like(rules, text, engine=None, steps=20):
    position, dice = Position.start(game_for(rules, engine)), random.Random(1)
    assert solve(text, ["start"])("start") == set(rules.start.items())
    for _ in range(steps):
        expected = solve(text, ["legal", "outcome", "goal"], position.state)
        legal = position.legal()
        assert expected("legal") == {(p, action) for p in legal for action in legal[p]}
        assert expected("outcome") == set(position.outcomes().items())
        if position.terminal:
            assert expected("goal") == set(position.goals().items())
            break
        choices = legal or {"chance": list(position.outcomes())}
        move = {mover: dice.choice(actions) for mover, actions in choices.items()}
        expected = solve(text, ["next"], position.state, move)
        position = position.after(move)
        assert expected("next") == set(position.state.items())


def load(path, overlay, write):
    return load_rules(path, [write("overlay.lp", overlay)] if overlay else [])


def case_name(value):
    return value.stem if isinstance(value, Path) else value[:30]


@pytest.mark.parametrize(("path", "overlay"), CASES, ids=case_name)
def test_a_game_means_what_its_text_means_to_clingo(path, overlay, write):
    rules = load(path, overlay, write)
    texts = [file.read_text(encoding="utf-8") for file in (catalogue.FRAME, path)]
    assert_plays_like(rules, "\n".join([*texts, overlay]), "clingo")
    assert list(foreseeable_problems(rules)) == []


@pytest.mark.parametrize(("path", "overlay"), CASES, ids=case_name)
def test_the_frame_means_what_the_published_one_does(path, overlay, write, reference):
    texts = [file.read_text(encoding="utf-8") for file in (reference / "example/frame.lp", path)]
    assert_plays_like(load(path, overlay, write), "\n".join([*texts, overlay]))


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.lp")), ids=case_name)
def test_the_printed_program_runs_in_plain_clingo(path):
    rules = load_rules(path)
    assert_plays_like(rules, program_text(rules.program), "clingo", steps=4)


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.lp")), ids=case_name)
def test_a_model_retraces_exactly_the_atoms_that_clingo_derived(path):
    rules = load_rules(path)
    start = Position.start(game_for(rules, "clingo"))
    move = {player: actions[-1] for player, actions in start.legal().items()}
    model = rules.model(start.state, move)
    guarded = (Rule(r.head, tuple(arithmetic_last(r.body)), r.source) for r in rules.program)
    derived = {atom for rule in guarded for atom, _ in model.instances(rule)}
    assert derived | set(input_facts(start.state, move)) == model.atoms
    assert compound("player", rules.players[0]) in derived
