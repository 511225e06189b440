"""Whatever is done to a term, a rule file, a log or KIF, it is read or refused with its place.

RULESHIFT_FUZZING multiplies the number of tries.
"""

import gzip
import json
import os
import re
from pathlib import Path
from random import Random

import pytest

from ruleshift import shipped
from ruleshift.adapters.logs import read_log
from ruleshift.asp import catalogue
from ruleshift.asp.gdl.description import parse_description
from ruleshift.asp.gdl.writing import rule_file
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import load_rules
from ruleshift.asp.terms import parse_term

ROUNDS = int(os.environ.get("RULESHIFT_FUZZING", "1"))
TESTS = Path(__file__).parents[1]
CHARACTERS = [*"()[]{}\"\\,.:;%*#?-_' \t\r\n\0", *"é“\u0301\u00a0\u2028\ufeff²٣😀"]
NUMBERS = ["0", "-0", "007", "5.0", "0.5", "1e3", "0x", "2147483648", "9" * 5000]
WORDS = ["not", "#inf", "#sup", "()", "chance", "X", '"\\n"', *CHARACTERS, *NUMBERS]
ODD_VALUES = [None, True, -1, 0.5, 1e300, "", "é", "\ud800", "f(", [], [[]], {}, {"": {}}]


def spoilt(text, words, count):
    """Copies of the text with a few tokens dropped, replaced, added or moved."""
    tokens = re.findall(r"\w+|\W", text)
    for random in map(Random, range(count * ROUNDS)):
        copy = list(tokens)
        for _ in range(random.randint(1, 2)):
            at, new = random.randrange(len(copy)), random.choice(random.choice([words, tokens]))
            copy[at : at + random.randint(0, 1)] = [new] * random.randint(0, 1)
        yield "".join(copy)


def attempt(read, text):
    """What `read` gives, or None if it refuses the text in the proper way."""
    try:
        return read(text)
    except InputError as error:
        for problem in error.problems:
            assert problem.location.line <= len(re.split(r"[\r\n]", text)), (text, problem)
            assert 0 < len(problem.cause) < 400, (text, problem)
        return None


def test_a_term_is_refused_or_reads_back_from_what_it_prints():
    terms, reasons = [], []
    for text in spoilt('f(a, -1, "x y", (b,), -g(#sup, ()), -(1, 2))', WORDS, 3000):
        try:
            terms.append(parse_term(text))
        except ValueError as error:
            reasons.append(str(error))
    assert [each for each in reasons if len(each) > 200 or "sys." in each] == []
    assert 100 < len(terms) < 2900 * ROUNDS
    assert [parse_term(str(term)) for term in terms] == terms


def test_a_rule_file_is_refused_or_reads_back_from_what_it_prints():
    text = (catalogue.games()["pig"] / "pig.lp").read_text(encoding="utf-8")
    text = "% A comment.\n#const n = 2.\n" + "\n".join(re.findall(r"^\w.*\.$", text, re.M)[-4:])
    words = [*WORDS, "%*", "*%", '#include "', ":-", "..", "#count", "@"]
    layers = [attempt(lambda text: parse_layer(text, "f"), x) for x in spoilt(text, words, 150)]
    assert None in layers
    for layer in list(filter(None, layers))[:20]:
        assert parse_layer(layer.text, "f").rules == layer.rules


def test_kif_is_refused_or_converts_to_the_same_game():
    text = re.sub(r";.*", "", (TESTS / "gdl" / "match-sticks.kif").read_text(encoding="utf-8"))
    words = [*WORDS, "<=", "or", "and", "distinct", "true", "does", "?x", "(or)", "(not (or))"]
    games = [attempt(lambda x: parse_description(x, "f"), x) for x in spoilt(text, words, 100)]
    assert None in games
    for game in list(filter(None, games))[::5]:
        if rules := attempt(lambda _, game=game: load_rules(game), text + "\n" * 9):
            assert load_rules(parse_layer(rule_file(game), "f")).start == rules.start


def with_odd_field(value, random):
    if not (isinstance(value, dict | list) and value) or random.random() < 0.1:
        return random.choice(ODD_VALUES)
    copy = value.copy()
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if random.random() < 0.15:
        del copy[key]
    else:
        copy[key] = with_odd_field(value[key], random)
    return copy


@pytest.mark.parametrize("name", ["pig_clean.jsonl", "gnome_clean.jsonl.gz"])
def test_a_log_is_read_or_refused_at_a_line(name, tmp_path):
    def read(text):
        (path := tmp_path / "game.jsonl").write_bytes(text.encode())
        return read_log(path)

    data = shipped(f"logs/{name}").read_bytes()
    header, *rest = (gzip.decompress(data) if name.endswith(".gz") else data).decode().splitlines()
    kinds = {(tuple(each), each.get("action")): each for each in map(json.loads, rest)}
    lines = [json.loads(header), *kinds.values()]
    texts = list(spoilt("\n".join(map(json.dumps, lines)), WORDS, 50))
    for random in map(Random, range(100 * ROUNDS)):
        at = random.randrange(len(lines))
        odd = [*lines[:at], with_odd_field(lines[at], random), *lines[at + 1 :]]
        texts.append("\n".join(map(json.dumps, odd)))
    logs = [attempt(read, text) for text in texts]
    assert None in logs
    assert any(logs)
