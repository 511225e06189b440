import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def checkout():
    if not (folder := os.environ.get("RULESHIFT_GNOME")):
        pytest.skip("GNOME-p3 cannot be shipped: set RULESHIFT_GNOME to a clone of it")
    return Path(folder)
