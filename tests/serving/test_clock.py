"""The server answers whatever becomes of its workers, and leaves none behind."""

import asyncio
import signal
import time

import psutil
from match_manager import AVAILABLE, BUSY, LONG, STICKS, Match, eventually, receive, serving

from ruleshift.serving.settings import Settings
from ruleshift.serving.wire import Brief
from ruleshift.serving.workers import Worker


def gone(*processes):
    def alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return eventually(lambda: not any(map(alive, processes)))


def test_a_legal_move_is_played_while_the_search_is_still_loading(server):
    search = server.worker("search")
    search.suspend()
    assert server.say(f"(START m.1 White ({STICKS}) 0 1)") == "ready"
    # However long the reserve takes to load, it has done so once it turns a move down.
    eventually(lambda: server.request("(PLAY m.1 (noop noop))").status == 400)
    began = time.monotonic()
    assert server.say("(PLAY m.1 NIL)") in ("(take 1)", "(take 2)")
    assert time.monotonic() - began < 10
    assert "the search gave no move in time" in server.log
    assert server.say("(PLAY m.1 ((take 1) noop))") == "noop"
    search.resume()
    server.worker("reserve").suspend()
    server.say("(PLAY m.1 (noop (take 2)))")
    eventually(lambda: server.say("(PLAY m.1 NIL)") == "(take 2)")


def test_workers_that_die_are_replaced_and_catch_up(server):
    Match(server, STICKS.replace("(to-move White)", "(to-move Black)"), "Black", play_clock=LONG)
    assert server.say("(PLAY m.1 (noop (take 2)))") == "noop"
    workers = [server.worker("search"), server.worker("reserve")]
    for worker in workers:
        worker.kill()
    assert gone(*workers)
    assert server.say("(PLAY m.1 ((take 2) noop))") == "(take 1)"


def test_an_abort_ends_a_search_at_once(server):
    Match(server, STICKS, "White", play_clock=10 * LONG)
    workers = [server.worker("search"), server.worker("reserve")]
    thinking = server.send("(PLAY m.1 NIL)")
    assert server.say("(INFO)") == BUSY
    assert server.say("(ABORT m.1)") == "aborted"
    assert receive(thinking).status == 200
    assert gone(*workers)
    assert server.say("(INFO)") == AVAILABLE


def test_an_abort_during_the_start_clock(server):
    reserve = server.worker("reserve")
    reserve.suspend()
    starting = server.send(f"(START m.1 White ({STICKS}) {10 * LONG} 1)")
    eventually(lambda: server.say("(INFO)") == BUSY)
    assert server.say("(ABORT m.1)") == "aborted"
    assert receive(starting).status == 200
    assert gone(reserve)


def test_hung_workers_silent_managers_and_slow_clients_are_given_up():
    with serving(patience=0.3, read_time=0.5) as server:
        workers = [server.worker("search"), server.worker("reserve")]
        for worker in workers:
            worker.suspend()
        silent, unfinished = server.connect(), server.send("(IN", Content_Length=6)
        assert server.say(f"(START m.1 White ({STICKS}) 0 0)") == "ready"
        assert server.say("(PLAY m.1 NIL)") == "nil"
        assert gone(*workers)
        eventually(lambda: server.say("(INFO)") == AVAILABLE)
        assert server.say(f"(START m.2 White ({STICKS}) 0 0)") == "ready"
        assert server.say("(PLAY m.1 NIL)") == "busy"
        for connection in (silent, unfinished):
            with connection:
                assert connection.recv(1) == b""
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(LONG) in (0, 130)  # The second, if it was too slow.


def test_a_worker_is_killed_past_its_memory():
    async def overrun():
        worker = Worker("reserve", Settings(megabytes=1))
        hearing = worker.ask(Brief(STICKS, "White", time.monotonic()), [])
        await hearing.over
        await worker.close()
        return hearing

    assert "passed the limit of 1 MB of memory" in asyncio.run(overrun()).failure


def test_no_process_outlives_a_server_that_is_killed():
    with serving() as server:
        assert server.say(f"(START m.1 White ({STICKS}) 0 1)") == "ready"
        workers = [server.worker("search"), server.worker("reserve")]
        server.process.kill()
        assert gone(*workers)
