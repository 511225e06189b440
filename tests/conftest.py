import gc
import json
import os
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A long run holds many compiled games, which the collector would otherwise walk again and again.
gc.set_threshold(50_000, 20, 20)

REFERENCE = Path(__file__).resolve().parents[2] / "shared"


def pytest_configure(config):
    """Each run starts with an empty cache, which its workers share, and leaves the user's alone."""
    if hasattr(config, "workerinput"):
        return
    folder = tempfile.TemporaryDirectory(prefix="ruleshift-cache-")
    config.add_cleanup(folder.cleanup)
    os.environ["RULESHIFT_CACHE"] = folder.name
    # The workers fill the cores already, so threads of linear algebra would wait for each other.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if sys.dont_write_bytecode:
        # Tests start many processes, each of which would compile every library again.
        os.environ["PYTHONDONTWRITEBYTECODE"] = ""
        sys.dont_write_bytecode = False


def pytest_collection_finish():
    """The modules and tests last for the whole run, so the collector need not walk them."""
    gc.freeze()


def pytest_sessionfinish():
    """pytest ends by walking every object five times, which takes seconds."""
    gc.freeze()


@pytest.fixture
def write(tmp_path):
    """Writes a dedented text file in the test's own folder, and returns its path."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's games and recordings, which the project cannot ship."""
    if not (REFERENCE / "data").is_dir():
        pytest.skip("the reference data is not beside this checkout")
    return REFERENCE


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs the `ruleshift` command in this process, and returns its status and what it printed."""
    from ruleshift.cli.app import main

    def run(*args):
        monkeypatch.setattr("sys.argv", ["ruleshift", *map(str, args)])
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        return Run(stopped.value.code or 0, printed.out, printed.err)

    return run


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)
