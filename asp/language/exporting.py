"""Writes a combined program as one file that stock clingo runs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from ruleshift.asp.catalogue import shown_path
from ruleshift.asp.language.syntax import Rule

_HEADER = """\
% One step of the game. Add the state as holds(Fluent, Value) facts and the moves as
% does(Player, Action) facts. For the first state, give each start/2 atom as a holds/2 fact."""


def program_text(program: Sequence[Rule]) -> str:
    """One rule a line, under the name of the file that it comes from."""
    read = {predicate for rule in program for predicate in rule.reads}
    inputs = sorted(read - {rule.head.signature for rule in program})
    lines = [_HEADER, *(f"#defined {name}/{arity}." for name, arity in inputs)]
    for file, rules in groupby(program, key=lambda rule: rule.source.location.file):
        lines += ["", f"% {shown_path(file)!a}", *map(str, rules)]
    return "\n".join(lines)
