"""Terms and expressions are read, ordered, printed and computed as clingo does it."""

import clingo
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ruleshift.asp.language.evaluation import UndefinedError, match, values
from ruleshift.asp.language.syntax import Function, Operation, Variable
from ruleshift.asp.solver.symbols import term_of
from ruleshift.asp.terms import (
    MAX_INTEGER,
    MIN_INTEGER,
    Compound,
    Text,
    order,
    parse_term,
    term_from_data,
)

NAMES = st.sampled_from(["a", "b", "ab", "_c'", "aB_1", "-a", "-b"])
TERMS = st.recursive(
    st.integers(-MAX_INTEGER, MAX_INTEGER)
    | NAMES
    | st.sampled_from(["#inf", "#sup", Compound("", ())])
    | st.text('a é"\\\n%\t😀', max_size=3).map(Text),
    lambda inner: st.builds(
        Compound, NAMES | st.just(""), st.lists(inner, min_size=1, max_size=3).map(tuple)
    ),
    max_leaves=5,
)
EXPRESSIONS = st.recursive(
    st.integers(-4, 4) | st.sampled_from([MAX_INTEGER, 65536, "a", "#sup", Text("a")]),
    lambda inner: (
        st.builds(Operation, st.sampled_from("-~|"), st.tuples(inner))
        | st.builds(Operation, st.sampled_from([*"+-*/\\&?^", "**"]), st.tuples(inner, inner))
        | st.builds(Function, st.sampled_from(["f", ""]), st.tuples(inner))
    ),
    max_leaves=4,
)


def derived(program):
    control = clingo.Control(["--warn=none"])
    control.add(program)
    control.ground()
    return {
        term_of(atom.symbol.arguments[0]) for atom in control.symbolic_atoms.by_signature("v", 1)
    }


@settings(max_examples=50)
@given(TERMS)
def test_a_term_prints_as_clingo_prints_it_and_reads_back(term):
    symbol = clingo.parse_term(str(term))
    assert str(symbol) == str(term)
    assert parse_term(str(term)) == term_of(symbol) == term


@settings(max_examples=100)
@given(TERMS, TERMS)
def test_terms_are_ordered_as_in_clingo(one, other):
    assert (order(one) < order(other)) == (
        clingo.parse_term(str(one)) < clingo.parse_term(str(other))
    )


@settings(max_examples=250)
@given(EXPRESSIONS)
def test_arithmetic_is_clingos(expression):
    assume("/" not in str(expression) or str(MAX_INTEGER) not in str(expression))
    try:
        ours = set(values(expression, {}))
    except UndefinedError:
        ours = set()
    assert ours == derived(f"v({expression}).")


@pytest.mark.parametrize(
    "pattern",
    [
        Operation("+", (Operation("*", (3, Variable("X"))), 1)),
        Operation("-", (2, Variable("X"))),
        Operation("-", (Variable("X"),)),
    ],
    ids=str,
)
def test_matching_solves_for_a_variable_as_clingo_does(pattern):
    terms = [*range(-5, 6), "a", "-b", Text("c")]
    bindings = (match([pattern], [term], {}) for term in terms)
    facts = "".join(f"p({term}). " for term in terms)
    assert {each["X"] for each in bindings if each} == derived(f"{facts} v(X) :- p({pattern}).")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Ann",
        "f(",
        "f(a b)",
        "1+1",
        "a. b",
        "@f(1)",
        "not",
        "2147483648",
        "f(1.5)",
        "zoë",
        '"a',
        "(" * 200,
    ],
)
def test_anything_but_one_ground_term_is_refused(text):
    with pytest.raises(ValueError, match=r"\w"):
        parse_term(text)


def test_json_scalars_become_terms():
    data = [5.0, True, " f( 1.0 , a ) ", MIN_INTEGER]
    assert list(map(term_from_data, data)) == [5, "true", Compound("f", (1, "a")), MIN_INTEGER]
