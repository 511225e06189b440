"""Both pages, with awkward text wherever a user can put it, in headless Chromium."""

import re

import pytest
from reports.samples import AWKWARD, diagnosed, invented, write_log

from ruleshift import load_game
from ruleshift.asp.terms import Text
from ruleshift.reports.tournament import tournament_page
from ruleshift.tournaments.plan import Plan
from ruleshift.tournaments.stage import Stage

WORD = str(Text(AWKWARD))
GAME = f"""
player({WORD}; bob).
default(step({WORD}), 1).  % {AWKWARD}
init(at({WORD}), 0).
option({WORD}, walk({WORD})).
% {AWKWARD}
add(at(Player), Step, {WORD}) :- does(Player, walk(_)), param(step(Player), Step).
terminal :- holds(at(_), Square), Square > 30.
goal(Player, 50) :- player(Player).
board_ring(Square, Square) :- Square = 0..23.
board_label(0, {WORD}).  board_colour(0, {WORD}).  board_colour(1, "url(x)").
board_piece(Square, Player) :- holds(at(Player), Square).
board_piece(1, {WORD}).  board_owner(1, {WORD}).  board_note((1; bob), {WORD}).
"""
BACKGROUND = "getComputedStyle(document.body).backgroundColor"


@pytest.fixture(scope="module", params=["diagnosis", "tournament"])
def page(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    game, novelty, agent = (folder / f"{AWKWARD}{end}.lp" for end in ("", "_new", "_agent"))
    game.write_text(GAME, encoding="utf-8")
    overlay = f"% {AWKWARD}\noverride(step({WORD}), 2).\nboard_note(2, {WORD})."
    if request.param == "diagnosis":
        walks = (
            {"does": {WORD: f"walk({WORD})"}, "changes": {f"at({WORD})": 2 * n}} for n in (1, 2, 3)
        )
        log = write_log(folder / f"{AWKWARD}.jsonl", {f"at({WORD})": 0}, *walks)
        html = diagnosed(load_game(game, engine="clingo"), log).html
    else:
        novelty.write_text(overlay, encoding="utf-8")
        agent.write_text(f"prefer({WORD}, walk({WORD}), 1).", encoding="utf-8")
        players = {"players": ("adaptive", str(agent)), "versus": (str(agent),)}
        plan = Plan(game=str(game), novelties=(str(novelty),), series=2, **players)
        beliefs = {1: overlay, 2: AWKWARD}
        results = invented(Stage(plan).heading(), lambda series: beliefs[series.number], AWKWARD)
        html = tournament_page(results)
    # The page must be safe by its escaping alone, so its second line of defence is taken away.
    html, policies = re.subn("<meta [^>]*default-src 'none'[^>]*>", "", html)
    assert policies == 1
    (path := folder / "report.html").write_text(html, encoding="utf-8")
    return path


def test_users_text_stays_text_and_nothing_is_loaded(browser, page):
    browser.open(page)
    assert AWKWARD in browser.value("document.title")
    assert browser.value("document.body.innerText").count(AWKWARD) > 5
    assert browser.value("[typeof ran, document.querySelector('script, img, [onerror]')]") == [
        "undefined",
        None,
    ]
    requests = [each["request"]["url"] for each in browser.reported("Network.requestWillBeSent")]
    assert [url for url in requests if url != "data:,"] == [page.as_uri()]
    assert browser.reported("Log.entryAdded") == []


def test_a_fold_opens_and_closes(browser, page):
    browser.open(page)
    browser.value("fold = [...document.querySelectorAll('.tree details, #novelties > details')]")
    browser.value("fold = fold.findLast(each => each.checkVisibility())")
    seen = []
    for _ in range(2):
        browser.click("fold.firstElementChild")
        seen.append(browser.value("[fold.open, fold.lastElementChild.checkVisibility()]"))
    assert sorted(seen) == [[False, False], [True, True]]


def test_everything_is_drawn_within_a_narrow_window(browser, page):
    browser.open(page, width=360)
    assert browser.value("document.documentElement.scrollWidth") == 360
    boxes = browser.value(
        "[...document.querySelectorAll('.plot .marker path, .board .ground')]"
        ".map(each => each.getBoundingClientRect().width)"
    )
    assert len(boxes) > 24
    assert min(boxes) >= 2


@pytest.mark.parametrize("page", ["diagnosis"], indirect=True)
def test_a_dark_screen_gets_a_dark_page_and_paper_does_not(browser, page):
    def brightness(**conditions):
        browser.open(page, **conditions)
        return max(map(int, re.findall(r"\d+", browser.value(BACKGROUND))))

    assert brightness(scheme="dark") < 50
    assert brightness(scheme="light") == brightness(scheme="dark", media="print") == 255
