"""The reasoner's own logic programs, which are in `kb/`."""

from functools import cache

from ruleshift.asp.catalogue import KB
from ruleshift.asp.files import read_text


@cache
def encoding(name: str) -> str:
    """The text of one, such as `reasoner/fit.lp`."""
    return read_text(KB / name)
