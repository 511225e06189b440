"""Our side of the table, with no simulator: requests, answers and fair play."""

import gzip
import json

import pytest
from gnome.agents import Scripted
from recording import world

from ruleshift import parse_term, read_log, shipped
from ruleshift.adapters.gnome import terms
from ruleshift.adapters.gnome.seat import MOST_TRIES, Seat
from ruleshift.adapters.gnome.table import Question, Table
from ruleshift.asp.terms import Compound

RECORDING = shipped("logs/gnome_clean.jsonl.gz")
START, *LINES = map(json.loads, gzip.decompress(RECORDING.read_bytes()).splitlines())
HOLDINGS = {
    "owner.Baltic Avenue": "player_1",
    "owner.Mediterranean Avenue": "player_1",
    "owner.B&O Railroad": "player_1",
    "owner.St. James Place": "player_2",
    "cash.player_1": 300.5,
}
ON_BOARDWALK = {"position.player_1": 39, "may_buy.player_1": True}
IN_DEBT = {"cash.player_1": -0.5}
RAISING = ["mortgage_property", "sell_property", "sell_house_hotel"]
MANAGING = ["skip_turn", "make_trade_offer", "improve_property", "free_mortgage", *RAISING]
BEFORE_ROLL = Question("pre_roll", "player_1", 1, MANAGING)
OUT_OF_TURN = Question("out_of_turn", "player_1", 1, MANAGING)
AFTER_ROLL = Question("post_roll", "player_1", 1, ["concluded_actions", *RAISING])
BUYING = Question("post_roll", "player_1", 1, ["concluded_actions", "buy_property", *RAISING])
AUCTION = Question("auction", "player_1", 1, asset="Boardwalk", standing=99.75)
DEBT = Question("debt", "player_1", 1)
SKIP, CONCLUDE = ({"action": name, "args": {}} for name in ("skip_turn", "concluded_actions"))


class Sitting:
    """player_1's seat in the first turn of a game that starts from these values."""

    def __init__(self, *answers, values=()):
        order = sorted(START["order"])
        state = START["state"] | HOLDINGS | dict(values)
        self.table = Table({**START, "order": order, "state": state})
        self.table.catch_up(BEFORE_ROLL)
        self.agent = Scripted(*answers)
        self.seat = Seat(self.agent, self.table)
        self.answer = self.seat.answer

    def sees(self, event, changes=(), **fields):
        for each in self.table.read(
            {"event": event, "turn": 1, "changes": dict(changes), **fields}
        ):
            self.seat.observe(each)

    def does(self, question, code, changes=()):
        answer = self.answer(question)
        self.sees("action", changes, player="player_1", phase=question.phase, code=code, **answer)


@pytest.mark.parametrize(
    "action",
    [
        "mortgage(b_o_railroad)",
        "sell(baltic_avenue)",
        "lift_mortgage(baltic_avenue)",
        "build_house(baltic_avenue)",
        "build_hotel(st_james_place)",
        "sell_house(baltic_avenue)",
        "sell_hotel(baltic_avenue)",
        "offer(player_2,nothing,st_james_place,300,0)",
        "offer(player_2,and(b_o_railroad,and(baltic_avenue,mediterranean_avenue)),nothing,0,900)",
    ],
)
def test_an_answer_reads_back_as_the_action(action):
    answer = Sitting(action).answer(BEFORE_ROLL)
    assert str(terms.action(answer["action"], answer["args"])) == action


@pytest.mark.parametrize(
    ("question", "values", "action", "answer"),
    [
        (BEFORE_ROLL, {}, "done", SKIP),
        (
            Question("pre_roll", "player_1", 1, [*RAISING, "concluded_actions"]),
            {},
            "done",
            CONCLUDE,
        ),
        (AFTER_ROLL, {}, "end_turn", CONCLUDE),
        (BUYING, ON_BOARDWALK, "decline(boardwalk)", CONCLUDE),
        (
            BUYING,
            ON_BOARDWALK,
            "buy(boardwalk)",
            {"action": "buy_property", "args": {"asset": "Boardwalk"}},
        ),
        (AUCTION, {}, "bid(100)", {"amount": 100}),
        (AUCTION, {}, "bid(300)", {"amount": 300}),
        (AUCTION, {}, "drop_out", {"amount": 0}),
        (DEBT, IN_DEBT, "go_bankrupt", CONCLUDE),
    ],
)
def test_answers(question, values, action, answer):
    sitting = Sitting(action, values=values)
    assert (sitting.answer(question), len(sitting.agent.requests)) == (answer, 1)


@pytest.mark.parametrize(
    ("question", "values", "action"),
    [
        (BEFORE_ROLL, {}, "buy(boardwalk)"),
        (BEFORE_ROLL, {}, "accept_offer"),
        (OUT_OF_TURN, {"in_jail.player_1": True}, "pay_jail_fine"),
        (AFTER_ROLL, {}, "build_house(baltic_avenue)"),
        (BUYING, ON_BOARDWALK, "buy(park_place)"),
        (BUYING, ON_BOARDWALK, "end_turn"),
        (AFTER_ROLL, {}, "go_bankrupt"),
        (DEBT, IN_DEBT, "offer(player_2,baltic_avenue,nothing,0,50)"),
        (AUCTION, {}, "bid(301)"),
        (AUCTION, {}, "bid(99)"),
        (AUCTION, {}, "bid(lots)"),
        (BEFORE_ROLL, {}, "offer(player_2,nothing,st_james_place,301,0)"),
        (BEFORE_ROLL, IN_DEBT, "offer(player_2,nothing,st_james_place,1,0)"),
        (BEFORE_ROLL, {}, "offer(player_1,baltic_avenue,nothing,0,10)"),
        (BEFORE_ROLL, {}, "offer(bank,baltic_avenue,nothing,0,10)"),
        (BEFORE_ROLL, {}, "offer(player_2,and(baltic_avenue,go),nothing,0,10)"),
        (BEFORE_ROLL, {}, "offer(player_2,nothing)"),
        (BEFORE_ROLL, {}, Compound("offer", ("player_2", "nothing", "nothing", 0, 2**40))),
        (BEFORE_ROLL, {}, "mortgage(go)"),
        (BEFORE_ROLL, {}, "mortgage"),
        (BEFORE_ROLL, {}, "done(quickly)"),
        (BEFORE_ROLL, {}, "take_train(short_line)"),
        (BEFORE_ROLL, {}, 7),
    ],
    ids=str,
)
def test_what_is_unfair_or_meaningless_never_reaches_the_simulator(question, values, action):
    sitting = Sitting(*[action] * 100, values=values)
    assert sitting.answer(question) == Sitting(values=values).answer(question)
    first, second, *_ = requests = sitting.agent.requests
    assert (first.refused, [*map(str, second.refused)]) == ((), [str(action)])
    assert len(requests) == MOST_TRIES


def test_the_same_cash_cannot_be_offered_twice():
    waiting = {"from": "player_1", "give": [], "take": [], "give_cash": 200, "take_cash": 0}
    offers = [f"offer(player_2,nothing,st_james_place,{cash},0)" for cash in (101, 100)]
    answer = Sitting(*offers, values={"offer.player_3": waiting}).answer(BEFORE_ROLL)
    assert answer["args"]["give_cash"] == 100


def test_with_no_action_it_passes_but_leaves_a_debt_to_the_simulator():
    answers = [Sitting(values=IN_DEBT).answer(each) for each in (BEFORE_ROLL, AFTER_ROLL, DEBT)]
    assert answers == [SKIP, CONCLUDE, None]


@pytest.mark.parametrize(
    ("question", "values"),
    [
        (Question("post_roll", "player_1", 1, ["concluded_actions"]), {}),
        (AUCTION, {"cash.player_1": 99.9}),
        (DEBT, {"cash.player_1": 0}),
        (Question("debt", "player_3", 1), {"cash.player_3": -5}),
        (
            Question("pre_roll", "player_1", 1, ["skip_turn", "make_trade_offer"]),
            {key: "bank" for key in HOLDINGS if key.startswith("owner")},
        ),
    ],
)
def test_nobody_is_asked_who_can_only_pass(question, values):
    sitting = Sitting(values=values)
    assert sitting.answer(question) in (SKIP, CONCLUDE, {"amount": 0})
    assert sitting.agent.requests == []


def test_bankruptcy_is_asked_about_once():
    sitting = Sitting("go_bankrupt", values=IN_DEBT)
    assert [sitting.answer(AFTER_ROLL), sitting.answer(DEBT)] == [CONCLUDE, CONCLUDE]
    assert len(sitting.agent.requests) == 1


def test_the_mover_is_asked_out_of_turn_only_if_something_has_changed():
    sitting = Sitting("done", "done")
    sitting.does(BEFORE_ROLL, 2)
    sitting.does(OUT_OF_TURN, 2)
    assert len(sitting.agent.requests) == 1
    fields = {"action": "mortgage_property", "args": {"asset": "St. James Place"}, "code": 1}
    changes = {"mortgaged.St. James Place": True}
    sitting.sees("action", changes, player="player_2", phase="out_of_turn", **fields)
    sitting.does(OUT_OF_TURN, 2)
    assert "done" in sitting.agent.requests[1].position(world("monopoly")).legal()["player_1"]


@pytest.mark.parametrize("failure", [-1, -3])
def test_a_refusal_stands_until_the_state_changes(failure):
    offer = "offer(player_2,and(boardwalk,baltic_avenue),nothing,0,0)"
    sitting = Sitting(offer, "mortgage(baltic_avenue)")
    sitting.does(BEFORE_ROLL, failure)
    sitting.does(BEFORE_ROLL, 1, {"mortgaged.Baltic Avenue": True})
    sitting.answer(BEFORE_ROLL)
    assert [each.refused for each in sitting.agent.requests] == [(), (parse_term(offer),), ()]


def test_an_auction_is_seen_whole():
    sitting = Sitting(values={"bankrupt.player_4": True, "cash.player_1": 148.99})
    sitting.sees("bid", player="player_2", asset="Boardwalk", standing=0, amount=99.75)
    sitting.sees("bid", player="player_3", asset="Boardwalk", standing=99.75, amount=0)
    sitting.answer(AUCTION)
    position = sitting.agent.requests[0].position(world("monopoly"))
    assert [*map(str, position.legal()["player_1"])] == ["drop_out", "bid(109)"]
    assert (position["lot"], position["high_bidder"]) == ("boardwalk", "player_2")
    bidding = [position[f"bidding(player_{seat})"] for seat in range(1, 5)]
    assert bidding == ["true", "true", "false", "false"]


def test_nobody_is_asked_to_outbid_themselves():
    sitting = Sitting("bid(200)")
    sitting.sees("bid", player="player_1", asset="Boardwalk", standing=0, amount=99.75)
    assert sitting.answer(AUCTION) == {"amount": 0}


def test_a_disguise_shows_in_the_request():
    sitting = Sitting()
    sitting.answer(Question("pre_roll", "player_1", 1, MANAGING, {"cash.player_2": 7}))
    assert sitting.agent.requests[0].state[parse_term("cash(player_2)")] == 7


def test_a_game_followed_live_gives_the_events_of_its_recording():
    table, events = Table(START), []
    for line in LINES:
        if line["event"] == "action":
            events += table.catch_up(Question(line["phase"], line["player"], line["turn"]))
        events += table.read(line)
    assert events == read_log(RECORDING).events
