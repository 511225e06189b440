"""Where in a log a fluent got its value."""

from __future__ import annotations

from dataclasses import replace

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import ground_term
from ruleshift.asp.logs.events import Log
from ruleshift.reasoner.explanation.explain import Explanation


def with_history(explanation: Explanation, log: Log, line: int | None) -> Explanation:
    """An explanation of `holds/2` at a line, with a remark on the line that last changed it.

    There is no remark if the log does not show the fluent with the value that was explained.
    """
    atom = (explanation.proof.instead or explanation.proof).atom
    if atom is None or atom.signature != vocabulary.HOLDS:
        return explanation
    fluent, value = map(ground_term, atom.args)
    if fluent is None or fluent not in log.state:
        return explanation
    seen, remark = log.state[fluent], "The log has not changed it so far."
    for event in log.events:
        for values in (event.given, event.changes) if line is None or event.line < line else ():
            if values.get(fluent, seen) != seen:
                remark = f"Line {event.line} of the log changed it from {seen}."
                seen = values[fluent]
    remarks = (*explanation.remarks, remark) if seen == value else explanation.remarks
    return replace(explanation, remarks=remarks)
