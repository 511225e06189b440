"""Fills the templates. Whatever they are given is escaped, unless it is `Markup`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ruleshift.documents.saving import PAGE
from ruleshift.reasoner.explanation.proofs import cited
from ruleshift.reasoner.phrases import counted
from ruleshift.reports.svg import Style, swatch, tag

_TOKENS = re.compile(
    r'(?P<string>"(?:\\.|[^"\\\n])*")|(?P<comment>%.*)|(?P<variable>\b[A-Z]\w*)|(?P<number>\b\d+)'
    r"|(?P<keyword>:-|#[a-z]+|\b(?:not|override|retract|was)\b)"
)


def render(template: str, **values: object) -> str:
    page = PAGE.opening + _environment().get_template(template).render(values)
    # A file's name need not be Unicode.
    return page.encode(errors="replace").decode()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("ruleshift.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"version": version("ruleshift"), "swatch": swatch, "Style": Style}
    environment.filters |= {
        "breakable": lambda text: Markup("<wbr>").join(re.split(r"(?<=[,/])", text)),
        "cited": cited,
        "counted": counted,
        "file_name": lambda file: Path(file).name,
        "highlighted": lambda text: Markup().join(_highlighted(text)),
        "shown": format,
    }
    return environment


def _highlighted(rules: str) -> Iterator[str]:
    done = 0
    for token in _TOKENS.finditer(rules):
        yield rules[done : token.start()]
        yield tag("span", token[0], class_=token.lastgroup)
        done = token.end()
    yield rules[done:]
