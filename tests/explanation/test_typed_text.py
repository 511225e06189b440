"""Whatever is typed as a query or a formula gets an answer, or a short refusal."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ruleshift import InputError, Knowledge, explain
from ruleshift.asp.terms import Text, arguments, functor
from ruleshift.reasoner.epistemic.formulas import parse_formula

PLAYERS = ("A", "B")
STRAYS = [" ", "\n", "\r\n", "\0", "\ufeff", "\udc80", "é", "“", '"', "\\", "%", "{", "}", "9" * 30]
QUERY_PARTS = ["holds(", "legal(", "pot", "ann", "X", "_", "1", "not ", "#show", *"(),;.:-|"]
FORMULA_PARTS = ["K_", "E_", "A", "C", "f(", "p", "2", "not ", "->", "<->", *"(),&|~"]


def jumbles(parts):
    return st.lists(st.sampled_from([*parts, *STRAYS]), max_size=8).map("".join)


TERMS = st.recursive(
    st.sampled_from(
        ["pot", "turn", "ann", "chance", "roll", "X", "_", "0", "-2147483648", '"é"', '"\udc80"']
    ),
    lambda terms: st.builds(
        str.format,
        st.sampled_from(["score({})", "face({})", "({},{})", "-{}", "{}/{}", "{}..{}", "{}**{}"]),
        terms,
        terms,
    ),
    max_leaves=3,
)
SHAPES = ["holds({},{})", "legal({},{})", "next({},{})", "goal({},{})", "add({},{},_)", "score({})"]
QUERIES = st.builds(str.format, st.sampled_from(SHAPES), TERMS, TERMS)

OPERATORS = {"and": "&", "or": "or", "implies": "→", "iff": "<->"}
FORMULAS = st.recursive(
    st.sampled_from(["E_A", "S_B", "f(B, 3)", "rain", "été"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            ["not {}", "K_A {}", "C{}", *(f"{{}} {o} {{}}" for o in OPERATORS.values())]
        ),
        inner.map("({})".format),
        inner,
    ),
)


def written(formula):
    name, args = functor(formula), arguments(formula)
    match name, args:
        case "p", (Text(word),):
            return word
        case "e" | "s", (seat,):
            return f"{name.upper()}_{PLAYERS[seat]}"
        case "f", (seat, level):
            return f"f({PLAYERS[seat]}, {level})"
        case "k", (seat, known):
            return f"K_{PLAYERS[seat]} {written(known)}"
        case "neg" | "c", (inner,):
            return f"{'~' if name == 'neg' else 'C'} {written(inner)}"
    return f"({written(args[0])} {OPERATORS[name]} {written(args[1])})"


def refusal(attempt):
    """The message, or nothing if the attempt succeeds."""
    try:
        attempt()
    except InputError as error:
        return str(error)
    return ""


@settings(max_examples=100)
@given(QUERIES | jumbles(QUERY_PARTS))
@example('holds(pot, "\udc80")')
def test_any_query_is_answered_or_refused(pig, query):
    assert len(refusal(lambda: explain(pig, query, [{"ann": "roll"}]).as_json())) < 400


@settings(max_examples=200)
@given(jumbles(FORMULA_PARTS))
def test_any_formula_is_read_or_refused(text):
    assert len(refusal(lambda: parse_formula(text, PLAYERS))) < 400


@settings(max_examples=50)
@given(FORMULAS)
def test_a_formula_reads_the_same_with_all_its_brackets(text):
    formula = parse_formula(text, PLAYERS)
    assert parse_formula(written(formula), PLAYERS) == formula


@pytest.mark.parametrize(
    ("query", "words"),
    [
        pytest.param("f(" * 1000 + ")" * 1000, "nested more than 100", id="brackets"),
        pytest.param(f"holds(pot, {'1+' * 4000}1)", "nested more than 100", id="sum"),
        pytest.param(f"holds(pot, {'-' * 4000}1)", "nested more than 100", id="signs"),
        pytest.param(f"holds(pot, ({'(1;2),' * 40}))", "pools", id="pools"),
        pytest.param("a" * 10**7, "limit of 10,000 characters", id="long"),
        pytest.param("holds(pot, (1..2000000000) + 1)", "interval", id="interval"),
    ],
)
def test_a_query_past_a_limit_is_refused(pig, query, words):
    message = refusal(lambda: explain(pig, query))
    assert words in message
    assert len(message) < 400


@pytest.mark.parametrize(
    ("text", "words"),
    [
        pytest.param("(" * 9000, "limit of 60", id="brackets"),
        pytest.param("K_A" * 3000, "limit of 60", id="knowing"),
        pytest.param("p & " * 2000 + "p", "limit of 60", id="conjuncts"),
        pytest.param("p" * 10**7, "limit of 10,000 characters", id="long"),
        pytest.param(f"f(A, {'9' * 5000})", "limited to 1,000,000,000", id="level"),
    ],
)
def test_a_formula_past_a_limit_is_refused(text, words):
    message = refusal(lambda: Knowledge(PLAYERS).ask(text))
    assert words in message
    assert len(message) < 400


def test_nesting_within_the_limits_is_answered(pig):
    assert "pot is 0, not" in str(explain(pig, f"holds(pot, {'face(' * 90}1{')' * 90})"))
    assert Knowledge(PLAYERS).ask("K_A " * 58 + "E_A").follows
