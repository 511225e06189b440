"""Checkouts and novelties that cannot be played, and the names of those that can."""

from collections import Counter

import pytest

from ruleshift import InputError
from ruleshift.adapters.gnome.world import GnomeWorld, describe, expand


@pytest.fixture
def hollow(write, tmp_path, monkeypatch):
    """A folder that looks like a checkout."""
    monkeypatch.setenv("RULESHIFT_CACHE", str(tmp_path / "cache"))
    write("gnome/monopoly_simulator/gameplay.py", "\n\nprint('hello')\nimport lost_module\n")
    write("gnome/monopoly_simulator/background_agent_v3_1.py", "")
    return write("gnome/monopoly_game_schema_v1-2.json", "{}").parent


def test_the_presets_have_levels():
    levels = Counter(describe(name)[1] for name in expand("phase1"))
    assert levels == {"class": 19, "attribute": 17, "representation": 19}


def test_a_folder_that_is_no_checkout(tmp_path):
    with pytest.raises(InputError, match=r"(?s)not a checkout of GNOME-p3.*git clone"):
        GnomeWorld(tmp_path)


def test_a_checkout_on_another_branch(hollow, write):
    write("gnome/monopoly_simulator/gameplay_socket.py", "")
    with pytest.raises(InputError, match="git switch master"):
        GnomeWorld(hollow)


def test_a_missing_library(hollow, monkeypatch):
    monkeypatch.setattr("ruleshift.adapters.gnome.checkout.find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"(?s)needs xlsxwriter.*`gnome` extra"):
        GnomeWorld(hollow)


@pytest.mark.parametrize(
    ("novelty", "message"),
    [
        ("tax.lp", "tax.lp: .*a rule file cannot change it"),
        ("luxury_hotels", "Did you mean `luxury_hotel`"),
        ("absent.py", "absent.py: cannot read it"),
        ("luxury_hotel", "cannot find the presets.*`package`"),
    ],
)
def test_a_novelty_that_cannot_be_had(hollow, novelty, message):
    with pytest.raises(InputError, match=f"(?s){message}"):
        GnomeWorld(hollow, novelty)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\ndef inject_novelty(:\n", r"mine.py:2: this is not Python"),
        ("def inject(gameboard): pass\n", r"mine.py: it has no function `inject_novelty`"),
    ],
)
def test_a_file_that_is_no_novelty(hollow, write, text, message):
    with pytest.raises(InputError, match=message):
        GnomeWorld(hollow, str(write("mine.py", text)))


def test_a_simulator_that_cannot_start_is_reported_and_left_untouched(hollow):
    before = sorted(hollow.rglob("*"))
    with pytest.raises(InputError, match=r"gameplay.py:2: GNOME-p3 crashed: .*lost_module"):
        GnomeWorld(hollow).play(lambda header: {}, 0)
    assert sorted(hollow.rglob("*")) == before


def test_a_simulator_that_dies_is_reported(hollow, write):
    write("gnome/monopoly_simulator/gameplay.py", "import os\nos._exit(3)\n")
    with pytest.raises(InputError, match="process died"):
        GnomeWorld(hollow).play(lambda header: {}, 0)
