"""KIF as people write it gives the rules that they mean, or an error that says where and why."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ruleshift.asp.engines import load_game
from ruleshift.asp.gdl import fluents, kif
from ruleshift.asp.gdl.description import parse_description
from ruleshift.asp.gdl.spelling import Spelling
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import load_rules
from ruleshift.asp.terms import parse_term

SOLO = "(role me) (goal me 100) (init (at 1))\n"
NUMBERS = "(n 1) (n 2) (n 3) (odd 1) (odd 3)\n"


def moves_of(rules):
    description = parse_description(SOLO + rules, "game.kif")
    legal = Position.start(load_game(description, engine="clingo")).legal()
    return sorted(map(description.spelling.to_kif, legal["me"]))


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ("(<= (legal me ?x) (not (odd ?x)) (distinct ?x 1) (n ?x))", ["2"]),
        ("(<= (legal me ?x) (n ?x) (or (true (at ?x)) (and (odd ?y) (not (odd ?x)))))", ["1", "2"]),
        ("(<= (legal me ?x) (n ?x) (not (or (odd ?x) (true (at ?x)))))", ["2"]),
        ("(<= (legal me ?x) (n ?x) (not (distinct ?x 3)))", ["3"]),
        ("(<= (legal me ?x) (n ?x) (not (not (odd ?x))) (not (never defined)))", ["1", "3"]),
        ("(<= (legal me (go))) (<= (LEGAL Me (stay (here))) (True (AT 1)))", ["(stay here)", "go"]),
        ("(<= (legal me ?n++) (N ?N++) (distinct ?n++ ?n+) (n ?n+) (odd ?n++))", ["1", "3"]),
        ("(legal me 007) (legal me 7) (legal me -1) (legal me -0)", ["-0", "-1", "007", "7"]),
        ("(legal me 99999999999) (legal me (1 2))", ["(1 2)", "99999999999"]),
        ("(legal me a-b) (legal me a_b) (legal me A_B) (legal me +)", ["+", "a-b", "a_b"]),
        ("(legal me not) (legal me chance) (legal me été)", ["chance", "not", "été"]),
        ("(<= (legal me ?f) (true ?f))", ["(at 1)"]),
        ("(<= (init (at ?x)) (odd ?x)) (<= (legal me ?x) (true (at ?x)))", ["1", "3"]),
        ("(n 4 5) (<= (legal me ?x) (n ?x ?y))", ["4"]),
        ("(legal me a) (<= (legal me b) (legal me a) (goal me 100) (not terminal))", ["a", "b"]),
        ("(add 1 2 3) (gdl_add 1 2 4) (fluent 5) (<= (legal me ?z) (add 1 2 ?z))", ["3"]),
        ("(goal you 050) (<= (legal me ?x) (goal you ?x))", ["50"]),
        ("(goal you 50.0) (<= (legal me ?x) (goal you ?x))", ["50"]),
        ("\ufeff(café 1) (<= (legal me ?x) (cafe\u0301 ?x))", ["1"]),
        ("(legal me a) (legal bystander b)", ["a"]),
        ("(and 1 2) (<= (legal me ?x) (and ?x 2))", ["1"]),
        ("(legal me a) ; (legal me b) (\n;(<= (legal me c)", ["a"]),
        ("(base (at 2)) (input me b) (<= (legal me ?x) (base (at ?x)))", ["2"]),
    ],
)
def test_what_published_games_contain(rules, moves):
    assert moves_of(NUMBERS + rules) == moves


@pytest.mark.parametrize(
    ("rules", "line", "cause"),
    [
        ("(n 1)\n(n 2", 3, "never closed"),
        ("(<= a\n (b)\n(<= c d)", 2, "`)` is missing"),
        ("% The terminal states.", 2, "outside any brackets"),
        ("(n 1))", 2, "closes nothing"),
        ("\n(<= (legal me ?x) (not (n ?x)))", 3, "unsafe variable `?x`"),
        ("(<= (p ?x) (or (n ?x) (n 1)))", 2, "unsafe variable `?x`"),
        ("(legal go)", 2, "`legal` takes 2 arguments, not 1"),
        ("(<= p (not a b))", 2, "`not` takes 1 argument, not 2"),
        ("(<= (true p) q)", 2, "`true` cannot be"),
        ("(<= p ())", 2, "does not start with a name"),
        ("(<= p (n ?x) (?x 1))", 2, "does not start with a name"),
        ("(<= p (not q))\n(<= q (not p))", 2, "not stratified"),
        ("(<= moved (does me a))\n(<= (legal me a) (not moved))", 3, "cannot depend on `does`"),
        ("(<= (init p) (true q))", 2, "cannot depend on `true`"),
        ("(<= (role ?x) (n ?x))", 2, "must be a fact"),
        ("(<= (sees me ?x) (true (at ?x)))", 2, "GDL-II"),
        ("(n a\u200bb)", 2, "invisible character U+200B"),
        ("(f " * 60 + ")" * 60, 2, "nested more than 50"),
        ("(<= p " + "(or a b) " * 30 + ")", 2, "over 10,000 cases"),
        ("(<= (next (at (s ?x))) (true (at ?x)))", 1, "limit of 100,000 fluents"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_placed_and_named(rules, line, cause, monkeypatch):
    monkeypatch.setattr(fluents, "_MOST_ATOMS", 1000)
    with pytest.raises(InputError) as raised:
        load_rules(parse_description(SOLO + rules, "game.kif"))
    problem = raised.value.problems[0]
    assert (str(problem.location), cause in problem.cause) == (f"game.kif:{line}", True)


def test_text_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(kif, "MOST_SYMBOLS", 100)
    with pytest.raises(InputError, match="more than 100 symbols"):
        parse_description("(n 1) " * 100, "game.kif")


def test_a_fluent_with_many_arguments_gets_only_the_values_that_play_reaches():
    turning = (
        "(init (r a b c d e f)) (<= (next (r ?f ?a ?b ?c ?d ?e)) (true (r ?a ?b ?c ?d ?e ?f)))"
    )
    assert len(load_rules(parse_description(SOLO + turning, "game.kif")).start) == 1 + 6


@given(st.lists(st.text("aAbB01-_+<'\"%.é中", min_size=1, max_size=4), unique_by=str.lower))
def test_every_symbol_has_a_term_of_its_own_and_a_way_back(symbols):
    spelling = Spelling(symbols)
    for text in [*symbols, *(f"({symbol} {symbol})" for symbol in symbols)]:
        term = spelling.from_kif(text)
        assert (parse_term(str(term)), spelling.to_kif(term)) == (term, text)


@pytest.mark.parametrize("text", ["", "a a", "(a", "((a) a)", "(a ?x)", "b", "()"])
def test_a_move_must_be_one_term_in_the_games_symbols(text):
    with pytest.raises(InputError):
        Spelling(["a"]).from_kif(text)
