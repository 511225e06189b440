"""A rule that is written for people reads back as one that computes the same."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from ruleshift.asp.language.evaluation import UndefinedError, values
from ruleshift.asp.language.printing import readable, rule_text
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.language.syntax import Atom, Operation, Variable

SUMS = st.recursive(
    st.sampled_from([1, 2, -3, 7, Variable("N")]),
    lambda inner: (
        st.builds(Operation, st.sampled_from([*"+-*/\\&", "**"]), st.tuples(inner, inner))
        | st.builds(Operation, st.sampled_from("-|"), st.tuples(inner))
    ),
    max_leaves=6,
)


def value(expression):
    with suppress(UndefinedError):
        return next(values(expression, {"N": 11}))


@settings(max_examples=150)
@given(SUMS)
def test_arithmetic_keeps_its_value(expression):
    (rule,) = parse_layer(rule_text(Atom("amount", (expression,)), ()), "written").rules
    assert value(rule.head.args[0]) == value(expression)


def test_strings_are_left_as_they_are():
    text = 'said("a,b+(-1)", (X,)) :- not seen(X), 2 < #count { Y, X : link(X, Y) }.'
    (rule,) = parse_layer(text, "written").rules
    assert rule_text(rule.head, rule.body) == text
    assert readable(rule.body[0]) == "not seen(X)"
