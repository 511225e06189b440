"""`ruleshift demo`: the whole job, on a game that another program recorded."""

from __future__ import annotations

from ruleshift.cli.options import AsJson
from ruleshift.cli.output import progress_bar, show


def command(as_json: AsJson = False) -> None:
    """Find the changed rule in a recorded game, and the advice that it changes."""
    from ruleshift.cli.demonstration import demonstrate

    with progress_bar() as progress:
        demonstration = demonstrate(progress)
    show(demonstration, as_json=as_json)
