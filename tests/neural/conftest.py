from pathlib import Path

import pytest

import ruleshift


@pytest.fixture(scope="session")
def catch_file():
    return Path(__file__).with_name("catch.lp")


@pytest.fixture(scope="session")
def catch(catch_file):
    return ruleshift.load_game(catch_file)


@pytest.fixture(scope="session")
def lazy_play(catch):
    return ruleshift.scripted_examples(catch, 60)


@pytest.fixture(scope="session")
def evolved(catch):
    return ruleshift.train(catch, generations=12)
