"""Replays, played in headless Chromium."""

import time
from pathlib import Path

import pytest
from reports.samples import AWKWARD, write_log

from ruleshift import shipped
from ruleshift.asp.terms import Text

WORD = str(Text(AWKWARD + "</script>"))
TITLES = "[...document.querySelectorAll('.board .cell title')].map(each => each.textContent)"
SLOTS = "[...document.querySelectorAll('.slot')].map(each => each.textContent)"


def seek(browser, frame):
    browser.value(f"slider.value = {frame}; slider.dispatchEvent(new Event('input'))")
    return browser.value("caption.textContent")


@pytest.fixture
def page(cli, tmp_path):
    start = {"at": 3, "ball": 0, "thrown": 0, "missed": 0}
    log = write_log(
        tmp_path / "game.jsonl",
        start,
        {"does": {"chance": "drop(4)"}, "changes": {"ball": 4}},
        {"does": {"keeper": WORD}, "accepted": False},
        {"does": {"keeper": "step(-1)"}, "changes": {"at": 2, "ball": 0, "thrown": 1, "missed": 1}},
        {"does": {"chance": "drop(5)"}, "changes": {"ball": 5}},
    )
    game, path = Path(__file__).parents[1] / "neural/catch.lp", tmp_path / "game.html"
    run = cli("replay", game, log, "--report", path, "--engine", "clingo")
    assert run.status == 0, run.err
    return path


def test_the_board_follows_the_log_forwards_and_back(browser, page):
    browser.open(page, width=360)
    start = browser.value(TITLES)
    assert start == ["1: ", "2: ", "3: keeper is here", "4: ", "5: "]
    assert browser.value("document.querySelectorAll('.board polygon.ground').length") == 5
    browser.click("forth")
    assert browser.value(TITLES)[3] == "4: gold"
    assert seek(browser, 2) == f"Line 3. keeper: {WORD} (turned down)"
    assert seek(browser, 4) == "Line 5. chance: drop(5) (against the rules)"
    assert browser.value(TITLES) == ["1: ", "2: keeper is here", "3: ", "4: ", "5: gold"]
    assert browser.value(SLOTS) == ["missed 1"]
    seek(browser, 0)
    assert (browser.value(TITLES), browser.value(SLOTS)) == (start, ["missed 0"])
    assert browser.value("[typeof ran, document.documentElement.scrollWidth]") == ["undefined", 360]
    assert browser.reported("Log.entryAdded") == []


def test_it_plays_to_the_end_and_stops(browser, page):
    browser.open(page)
    browser.value("speed.selectedIndex = speed.length - 1")
    browser.click("play")
    for _ in range(300):
        if browser.value("play.textContent") == "Play":
            break
        time.sleep(0.1)
    assert browser.value("slider.value") == "4"


def test_a_game_with_no_board_shows_its_fluents(browser, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved = cli("replay", "pig", shipped("logs/pig_clean.jsonl"), "--json").json["page"]
    browser.open(tmp_path / saved)
    assert (saved, browser.value(SLOTS)) == ("pig_clean.html", ["choosing", "0", "ann", "0", "0"])
    seek(browser, 1000)
    assert max(map(int, browser.value(SLOTS)[3:])) >= 50
