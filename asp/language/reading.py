"""Reads rule files into layers, keeping each rule's file, line, text and comment."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

from ruleshift.asp import cache
from ruleshift.asp.files import read_text
from ruleshift.asp.language.screening import Screened, screen
from ruleshift.asp.language.syntax import Expression, Rule, Source
from ruleshift.asp.language.vocabulary import TRANSLATED_FROM
from ruleshift.asp.problems import InputError, Location, Problem, refuse
from ruleshift.asp.solver import process
from ruleshift.asp.solver.messages import Complaint, Statement
from ruleshift.asp.terms import Signature

# What people bring from Prolog and other languages.
_HABITS = {
    r"//|/\*|#\s": "A comment starts with `%`.",
    r"=<|=>|\\=|=:=": "The comparisons are `=`, `!=`, `<`, `<=`, `>` and `>=`.",
    r"\\\+|!\s*[a-z]": "Write `not` for a condition that must fail.",
    r"\sis\s": "Write `=` to give a variable a value.",
    r"\s(and|&&)\s": "Separate conditions with commas.",
    r"\s(or|\|\|)\s": "Write one rule for each alternative.",
    r"\b[0-9]+[eE][-+]?[0-9]": "Write a number in full, as in 1000.",
}


@dataclass(frozen=True)
class Constant:
    """A `#const` definition."""

    name: str
    value: Expression
    source: Source = field(compare=False)


@dataclass(frozen=True)
class Layer:
    """The frame, a game or an overlay, as written. `defined` lists its `#defined` predicates."""

    name: str
    rules: tuple[Rule, ...]
    constants: tuple[Constant, ...] = ()
    defined: frozenset[Signature] = frozenset()

    @cached_property
    def is_translated(self) -> bool:
        """Whether it comes from a language in which a name may lead nowhere."""
        return any(rule.head.signature == TRANSLATED_FROM for rule in self.rules)

    @cached_property
    def text(self) -> str:
        """All that the layer means, without its comments or the places of its rules."""
        constants = (f"#const {each.name} = {each.value}." for each in self.constants)
        defined = (f"#defined {name}/{arity}." for name, arity in sorted(self.defined))
        return "\n".join([*constants, *defined, *map(str, self.rules)])


def rule_files(path: Path) -> list[Path]:
    """The `.lp` files directly inside a folder, but for editors' own, or else the path itself."""
    return sorted(path.glob("[!.~]*.[lL][pP]")) if path.is_dir() else [path]


def read_layer(path: Path) -> Layer:
    """Read an `.lp` file, or every one directly inside a folder, with the files they include."""
    pending = rule_files(path)
    if not pending:
        remedy = "Name a rule file, or a folder that holds some."
        raise InputError(Problem("the folder has no .lp files", Location(str(path)), remedy))
    files: dict[str, Layer | None] = {}
    problems: list[Problem] = []
    for file in pending:
        if (real := os.path.realpath(file)) in files:
            continue
        files[real] = None
        try:
            screened = screen(read_text(file), str(file))
            pending.extend(_included(file, screened))
            files[real] = _parse_file(screened, str(file))
        except InputError as error:
            problems.extend(error.problems)
    refuse(problems)
    return _merged(layer_name(path), [layer for layer in files.values() if layer])


def layer_name(path: Path) -> str:
    named = path.resolve() if path.name in ("", "..") else path
    return named.name if path.is_dir() else named.stem


def parse_layer(text: str, name: str) -> Layer:
    """Read rules from a string. `name` stands for the file in messages and explanations."""
    screened = screen(text, name)
    refuse(
        Problem("only a file can #include another", Location(name, line), "Save the rules first.")
        for line, _ in screened.includes
    )
    return _parse(screened, name)


def _merged(name: str, files: Sequence[Layer]) -> Layer:
    return Layer(
        name,
        tuple(rule for file in files for rule in file.rules),
        tuple(constant for file in files for constant in file.constants),
        frozenset(signature for file in files for signature in file.defined),
    )


def _included(file: Path, screened: Screened) -> Iterator[Path]:
    for line, name in screened.includes:
        target = file.parent / name.replace("\\", "/")
        if target.suffix.lower() != ".lp" or not os.access(target, os.R_OK):
            remedy = "Name an .lp file, by its path from the file that includes it."
            raise InputError(Problem(f"cannot include `{name}`", Location(str(file), line), remedy))
        # Explanations and reports cite this path, and should not give away more than the user did.
        real = target.resolve()
        is_local = not file.is_absolute() and real.is_relative_to(Path.cwd())
        yield real.relative_to(Path.cwd()) if is_local else real


@lru_cache(maxsize=256)
def _parse_file(screened: Screened, file: str) -> Layer:
    key = cache.key("parsed", screened.code, repr(screened.comments), file)
    return cache.remembered(key, lambda: _parse(screened, file))


@lru_cache(maxsize=256)
def _parse(screened: Screened, file: str) -> Layer:
    try:
        parsed = process.parse(screened.code)
    except process.SolverStoppedError as stopped:
        cause = f"reading it passed the limit of {stopped.limit or 'what clingo can parse'}"
        remedy = "Look for a rule with many pools (`a; b`) or a very long expression."
        raise InputError(Problem(cause, Location(file), remedy)) from None
    refuse(_syntax_problem(error, screened, file) for error in parsed.errors[:1])
    statements = [(each, _source(each, screened, file)) for each in parsed.statements]
    refuse(source.problem(*each.unsupported) for each, source in statements if each.unsupported)
    return Layer(
        file,
        tuple(replace(rule, source=source) for each, source in statements for rule in each.rules),
        tuple(Constant(*each.constant, source) for each, source in statements if each.constant),
        frozenset(each.defined for each, _ in statements if each.defined),
    )


def _source(statement: Statement, screened: Screened, file: str) -> Source:
    first, last = statement.begin[0], statement.end[0]
    lines = screened.between(statement.begin, statement.end).split("\n")
    text = "\n".join(line.rstrip() for line in lines if line.strip())
    return Source(Location(file, first), text, screened.comment_for(first, last))


def _syntax_problem(error: Complaint, screened: Screened, file: str) -> Problem:
    """clingo notices a missing full stop only at the next rule, so look back for one."""
    lines = screened.code_lines
    line = min(error.line, len(lines))
    before = "\n".join([*lines[: line - 1], lines[line - 1][: error.column - 1]])
    at_end = "EOF" in error.text
    written = (screened.code if at_end else before).rstrip()
    starts_line = at_end or not before.rpartition("\n")[2].strip()
    if starts_line and re.search(r"[\w)}\"]\Z", written):
        line = written.count("\n") + 1
        remedy = "End a rule with a full stop, and separate its conditions with commas."
    else:
        habits = (advice for habit, advice in _HABITS.items() if re.search(habit, lines[line - 1]))
        usual = "Check the brackets, commas and full stops on this line and the one above."
        remedy = next(habits, usual)
    cause = error.text.splitlines()[0].replace("EOF", "end of file")
    return Problem(cause, Location(file, line), remedy, lines[line - 1].strip())
