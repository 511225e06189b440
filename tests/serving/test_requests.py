"""Requests that are odd, malformed, too large, slow or from a web page."""

import socket

import pytest
from match_manager import AVAILABLE, eventually, receive

from ruleshift.serving import protocol
from ruleshift.serving.server import MOST_LONG_MESSAGES


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("", AVAILABLE),
        ("\ufeff ( Info )\r\n", AVAILABLE),
        ("(ping)", "ready"),
        ("(PREVIEW ((role a)) 5)", "ready"),
        ("(PLAY nobody NIL)", "busy"),
        ("(stop nobody ((mark 1 1) noop))", "busy"),
    ],
)
def test_messages_outside_a_match(server, message, reply):
    assert server.say(message) == reply


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("hello", "starts with a keyword"),
        (b"(\xff\xfe)", "not UTF-8"),
        ("(DANCE m)", "`dance` is not a message"),
        ("(PLAY m)", "expected (PLAY MATCH"),
        ("(PLAY m (noop)", "never closed"),
        ("(ABORT m))", "text after"),
        ("(ABORT (m))", "one symbol"),
        ("(START \x1b[2J a ((role a)) 5 5)", "one symbol"),
        ("(START m a rules 5 5)", "expected (START MATCH"),
        ("(START m a ((role a)) 5 -5)", "a clock is a number"),
        ("(START m a ((role a)) nan 5)", "a clock is a number"),
        pytest.param("(PLAY m (" + "a " * 10_000 + "))", "10,000 characters", id="long"),
        pytest.param("(START m a " + "(" * 1_100_000, "500,000 symbols", id="deep"),
    ],
)
def test_garbage_is_refused_with_its_cause(server, message, cause):
    reply = server.request(message)
    assert (reply.status, cause in reply.text) == (400, True), reply.text
    assert server.say("(INFO)") == AVAILABLE


def test_what_is_not_http(server):
    with server.connect() as connection:
        connection.sendall(b"\x16\x03\x01 nonsense\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 400")
    assert server.request("", Content_Length="many").status == 400
    assert server.say("(INFO)") == AVAILABLE


def test_an_oversized_body_is_refused_before_it_is_sent(server):
    reply = server.request("", Content_Length=10**12)
    assert (reply.status, "10 MB" in reply.text) == (413, True)


def test_slow_clients_hold_up_nobody_and_only_so_much_memory(server):
    message = "(INFO)".ljust(protocol.SHORT_MESSAGE + 1)
    slow = [server.send(message, Content_Length=10**6) for _ in range(MOST_LONG_MESSAGES)]
    assert server.say("(INFO)") == AVAILABLE
    eventually(lambda: server.request(message).status == 503)
    for connection in slow:
        connection.close()
    eventually(lambda: server.request(message).status == 200)


def test_a_message_may_come_in_pieces(server):
    connection = server.send("(IN", Content_Length=6)
    assert server.say("(ping)") == "ready"
    connection.sendall(b"FO)")
    assert receive(connection).text == AVAILABLE


@pytest.mark.parametrize("origin", ["https://stranger.example", "null", "http://127.0.0.1:9147"])
@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
def test_a_web_page_is_refused(server, method, origin):
    reply = server.request("(ping)", method=method, Origin=origin, Content_Type="text/plain")
    assert (reply.status, "Access-Control-Allow-Origin" in reply.headers) == (403, False)


def test_so_is_a_link_or_an_image(server):
    assert server.request("", method="GET", path="/(ping)").status == 405


@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
def test_a_site_that_is_named_is_let_in(server, method):
    reply = server.request("", method=method, Origin="https://friend.example")
    assert reply.status == 200
    assert reply.headers["Access-Control-Allow-Origin"] == "https://friend.example"


def test_only_this_machine_can_connect_by_default(server):
    assert server.address[0] == "127.0.0.1"


def test_an_address_that_cannot_be_had(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("serve", "--port", taken.getsockname()[1])
    assert (run.status, "cannot listen on 127.0.0.1" in run.err) == (2, True)


def test_comments_and_extra_arguments_in_a_start():
    start = protocol.read_start("(start m a ((role a) ; :-)\r(b)\n) 10 2.5 (more (things)) x)")
    assert start == protocol.Start("m", "a", "(role a) ; :-)\r(b)\n", 10, 2.5)
