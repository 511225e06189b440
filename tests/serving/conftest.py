import pytest
from match_manager import serving


@pytest.fixture(scope="session")
def shared_server():
    with serving("--allow-origin", "https://Friend.example/") as server:
        yield server


@pytest.fixture
def server(shared_server):
    yield shared_server
    shared_server.say("(ABORT m.1)")
