import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleshift.asp.problems import InputError
from ruleshift.documents.fields import read_term
from ruleshift.documents.yaml_reader import parse_yaml


def problem_in(text):
    with pytest.raises(InputError) as raised:
        parse_yaml(text, "file.yaml")
    (problem,) = raised.value.problems
    assert problem.remedy
    return problem


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("[no, on, yes, null, 010, 1:30]", ["no", "on", "yes", "null", "010", "1:30"]),
        ("[die(1, 3), die(2,4)]", ["die(1, 3)", "die(2,4)"]),
        ("[chance: die(1, 3), ann: roll]", [{"chance": "die(1, 3)"}, {"ann": "roll"}]),
        ("{a(x, f(y, -1)): b(1, 2), c: d}", {"a(x, f(y, -1))": "b(1, 2)", "c": "d"}),
        ('[say("a,b"), (1, 2)]', ['say("a,b")', "(1, 2)"]),
        ("[die(1,\r\n  3)]", ["die(1,\r\n  3)"]),
        ("[die(1, 3]", ["die(1, 3"]),
        ("a:\tb\t# c\n\t\nd: ['e\tf',\tg]\t", {"a": "b", "d": ["e\tf", "g"]}),
        ("a:\xa0\n\xa0\xa0b:\xa0[c,\u202f'd\xa0e']", {"a": {"b": ["c", "d\xa0e"]}}),
        (r'"\ud83c\udfb2"', "\N{GAME DIE}"),
        ("---\na: b\n...\n---\n", {"a": "b"}),
        (
            "a: &x {p(1,2): 1, q: 2}\nb: {<<: *x, q: 3}",
            {"a": {"p(1,2)": "1", "q": "2"}, "b": {"p(1,2)": "1", "q": "3"}},
        ),
    ],
)
def test_text_stays_text_and_terms_stay_whole(text, data):
    assert parse_yaml(text, "file.yaml") == data


WORDS = st.text("ab1:#,'\"-[{ é\n", min_size=1, max_size=6)
TREES = st.recursive(
    WORDS,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from("xyz"), inner),
    max_leaves=8,
)


@given(TREES, st.booleans())
def test_it_reads_what_pyyaml_writes(tree, flow):
    assert parse_yaml(yaml.safe_dump(tree, default_flow_style=flow), "file.yaml") == tree


PIECES = [*"\"'\\{}[](),:-?|>%!#&* \t\r\n\x85\u2028aé", "<<: ", "---", "\\U", "\\x", "9" * 8]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_read_or_refused_at_one_of_its_lines(text):
    try:
        line = parse_yaml(text, "file.yaml").location.line
    except InputError as error:
        line = error.problems[0].location.line
    assert 1 <= line <= len(text.splitlines()) + 2


def test_values_know_their_lines():
    data = parse_yaml("# note\nmoves:\n  - roll\n  - bank\nrules: |\n  a.\n", "file.yaml")
    assert [move.location.line for move in data["moves"]] == [3, 4]
    assert data["rules"].location.line == 6


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a: 1\nb: 2\na: 3", 3, "duplicate key `a`: line 1"),
        ("f(a,b): 1\nf(a, b): 2", 2, "duplicate key"),
        ("a: 1\nb: [1, 2\nc: 3\nd: 4", 2, "not valid YAML"),
        ("a:\n\tb: 1", 2, "not valid YAML"),
        ("a: 1\n---\nb: 2", 3, "second YAML document"),
        ("a: 1\nb: \x07", 2, "U+0007"),
        ("a: &self [*self]", 1, "unknown alias"),
        ("a: {<<: 1}", 1, "can only merge mappings"),
        ('a: 1\nb: "C:\\Users\\ann"', 2, "escape"),
        ('a: 1\nb: "\\U99999999"', 2, "bad escape"),
        (r'"\ud800"', 1, "bad escape"),
        (r'"\0"', 1, "bad escape"),
        ("[a]: 1", 1, "key must be text"),
        ("[" * 100_000, 1, "nested deeper"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_yaml_names_its_line(text, line, cause):
    problem = problem_in(text)
    assert (problem.location.line, cause in problem.cause) == (line, True)


def test_a_tag_runs_no_code(tmp_path):
    made = tmp_path / "made"
    assert "tag" in problem_in(f"a: !!python/object/apply:os.mkdir ['{made}']").cause
    assert not made.exists()


def test_aliases_count_as_what_they_stand_for():
    wide = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(30))
    assert "limit of 20,000 values" in problem_in("\n".join(["a0: &a0 x", *wide])).cause
    deep = (f"a{n + 1}: &a{n + 1} [*a{n}]" for n in range(100))
    assert "nested deeper" in problem_in("\n".join(["a0: &a0 x", *deep])).cause


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("5.0", 5),
        ("1e3", 1000),
        ("010", 10),
        ("+7", 7),
        ("-2.50e1", -25),
        ("TRUE", "true"),
        ("no", "no"),
    ],
)
def test_a_number_is_read_however_it_is_spelt(text, term):
    assert read_term(text) == term


@pytest.mark.parametrize(
    "text", ["5.5", "1.0000000000000000001", "1e99", "1e999999999", "1,000", "0x10"]
)
def test_what_is_no_whole_number_is_refused(text):
    with pytest.raises(ValueError, match=r"whole|32 bits|unexpected"):
        read_term(text)
