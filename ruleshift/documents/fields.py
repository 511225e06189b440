"""The types that a YAML file's schema is made of, and its errors as problems with a line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Generic, TypeAlias, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    PlainValidator,
    ValidationError,
    model_validator,
)
from pydantic_core import CoreSchema, ErrorDetails, core_schema

from ruleshift.asp.language.rewriting import map_leaves
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Expression, atom_of, expression_of
from ruleshift.asp.problems import InputError, Location, Problem, did_you_mean
from ruleshift.asp.terms import Term, parse_term, term_from_data
from ruleshift.documents.naming import Kind, located
from ruleshift.documents.yaml_reader import Data, Items, Pairs, Scalar, placed

T = TypeVar("T")
_Value = TypeVar("_Value", covariant=True)
_Model = TypeVar("_Model", bound=BaseModel)

_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")
_FRACTION = re.compile(r"[0-9]{1,20}/0*[1-9][0-9]{0,20}")
_STRING_OR_BLANK = re.compile(r'("(?:[^"\\]|\\.)*")|\b_\b')
_BLANK = "_anything"
_JOINED_COMMENT = re.compile(r"^[^%\n]*+%.*+(?<!\\)\n[ \t]*+\S", re.MULTILINE)
_SHAPES = {
    "dict_type": ("must be a mapping", "Write `name: value`, with a space after the colon."),
    "list_type": ("must be a list", "Write `[one, two]`, or start each line with `- `."),
    "string_type": ("must be text", "Put it in quotes."),
    "bool": ("must be true or false", "Write one of the two."),
    "too_short": ("is empty, so it checks nothing", "Fill it in, or remove it."),
}


class Written(Generic[_Value]):
    """A value, and where the file states it."""

    # Not a dataclass, or pydantic would read it as a mapping of these two.
    def __init__(self, value: _Value, location: Location) -> None:
        self.value = value
        self.location = location

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_wrap_validator_function(
            lambda data, read: cls(read(data), data.location),
            handler.generate_schema(get_args(source)[0]),
        )


class SchemaError(ValueError):
    """Carries problems through pydantic, which gathers only ValueErrors."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = problems


class Section(BaseModel):
    """A mapping with fixed keys."""

    model_config = ConfigDict(frozen=True)

    @classmethod
    def known_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @model_validator(mode="before")
    @classmethod
    def _has_known_keys(cls, data: Data) -> Pairs:
        known = cls.known_keys()
        listing = f"The keys here are {', '.join(known)}."
        if not isinstance(data, Pairs) or not data:
            found = f"`{data:.60}`" if data and isinstance(data, Scalar) else "none"
            cause = f"expected `key: value` pairs, and found {found}"
            raise SchemaError(Problem(cause, data.location, listing))
        problems = [
            Problem(f"unknown key `{key}`", key.location, did_you_mean(key, known) or listing)
            for key in data
            if key not in known
        ]
        if problems:
            raise SchemaError(*problems)
        return data


def validated(model: type[_Model], data: Data) -> _Model:
    """The data as the model. Raises InputError with everything that does not fit."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = (each for details in error.errors() for each in _problems(details, data))
        raise InputError(*problems) from None


def merged(layers: Sequence[_Model]) -> _Model:
    """The last layer's keys, from all layers. One that is empty by default adds; others replace."""
    stated: dict[str, Any] = {}
    for key, field in type(layers[-1]).model_fields.items():
        for value in (getattr(layer, key, field.default) for layer in layers):
            if field.default == []:
                stated[key] = stated.get(key, []) + value
            elif field.default == {}:
                stated[key] = stated.get(key, {}) | value
            elif value is not None:
                stated[key] = value
    return layers[-1].model_copy(update=stated)


@contextmanager
def blaming(location: Location) -> Iterator[None]:
    """Gives this place to problems that have none of their own."""
    try:
        yield
    except InputError as error:
        problems = (replace(each, location=each.location or location) for each in error.problems)
        raise InputError(*problems) from None


def named_by(name: Words, kind: Kind) -> str:
    """`located` from the folder of the file that has the name."""
    with blaming(name.location):
        return located(name.value, kind, Path(name.location.file).parent)


@contextmanager
def gathering(problems: list[Problem]) -> Iterator[None]:
    """Adds any problems to the list and goes on, so that all can be reported together."""
    try:
        yield
    except InputError as error:
        problems += error.problems


def _problems(details: ErrorDetails, root: Data) -> Iterator[Problem]:
    if isinstance(error := details.get("ctx", {}).get("error"), SchemaError):
        yield from error.problems
        return
    location = getattr(details["input"], "location", root.location)
    key = next((part for part in reversed(details["loc"]) if part != "_" and part != 0), "")
    if details["type"] == "missing":
        yield Problem(f"`{key}` is missing", location, "Add it here.")
        return
    if details["type"] in ("literal_error", "enum"):
        known = re.findall(r"'(.*?)'", details["ctx"]["expected"])
        remedy = did_you_mean(details["input"], known) or f"Write one of {', '.join(known)}."
        yield Problem(f"`{key}` cannot be `{details['input']}`", location, remedy)
        return
    shapes = (shape for kind, shape in _SHAPES.items() if kind in details["type"])
    fault, remedy = next(shapes, (f"is wrong: {details['msg']}", "Correct it."))
    subject = "this item" if isinstance(key, int) else f"`{key}`"
    yield Problem(f"{subject} {fault}", location, remedy)


def scalar(read: Callable[[str], object], remedy: str) -> PlainValidator:
    """Reads one piece of text with a function that raises ValueError if it cannot."""

    def validate(data: Data) -> object:
        if not isinstance(data, Scalar) or not data.strip():
            found = "nothing" if isinstance(data, Scalar) else "a list or a mapping"
            raise SchemaError(
                Problem(f"expected a value, and found {found}", data.location, remedy)
            )
        try:
            return read(str(data).strip())
        except ValueError as error:
            cause = f"cannot read `{data:.60}`: {error}"
            raise SchemaError(Problem(cause, data.location, remedy)) from None

    return PlainValidator(validate)


def read_term(text: str) -> Term:
    """A term, or a whole number however it is spelt.

    >>> [read_term(text) for text in ("5.0", "1e3", "010", "no", "True")]
    [5, 1000, 10, 'no', 'true']
    """
    if not _NUMBER.fullmatch(text):
        return parse_term(text.lower() if text.lower() in ("true", "false") else text)
    if (number := Decimal(text)) != number.to_integral_value():
        raise ValueError("rules compute with whole numbers")
    return term_from_data(int(number))


def _read_count(text: str) -> int:
    if not isinstance(count := read_term(text), int) or count < 0:
        raise ValueError("it is not a whole number from 0 up")
    return count


def _read_level(text: str) -> int | str:
    return _read_count(text) if _NUMBER.fullmatch(text) and not text.startswith("-") else text


def _read_number(text: str) -> Fraction:
    if not (_NUMBER.fullmatch(text) or _FRACTION.fullmatch(text)):
        raise ValueError("it is not a number")
    return Fraction(text)


def _read_pattern(text: str) -> Expression:
    term = read_term(_STRING_OR_BLANK.sub(lambda found: found[1] or _BLANK, text))
    return map_leaves(expression_of(term), lambda leaf: ANONYMOUS if leaf == _BLANK else leaf)


def _read_atom(text: str) -> Atom:
    if (atom := atom_of(_read_pattern(text.removesuffix(".")))) is None:
        raise ValueError("it is not an atom")
    return atom


def _listed(data: Data) -> Data:
    return data if isinstance(data, Items) else placed(Items([data]), data.location)


def _unfolded(data: Data) -> Data:
    """Only under `|` do lines stay apart. Elsewhere a comment would hide the rules after it."""
    if isinstance(data, Scalar) and data.span.style != "|" and _JOINED_COMMENT.search(data.source):
        cause = "YAML joins these lines, so a `%` comment would hide the rules after it"
        remedy = "Put `|` after the key's colon, and the rules below it without quotes."
        raise SchemaError(Problem(cause, data.location, remedy))
    return data


def for_anyone(data: Data) -> Pairs:
    """What a scenario says without naming a player, as if it said it of the player `_`."""
    return placed(Pairs({placed(Scalar("_"), data.location): data}), data.location)


_TERM = "Write a whole number, or a term such as `ann` or `face(4)`."
_PATTERN = "Write a term such as `score(ann)`, with `_` for any argument."

Filled = Field(min_length=1)
OneOrMore = BeforeValidator(_listed)
Many: TypeAlias = Annotated[list[T], Filled, OneOrMore]

Words: TypeAlias = Written[Annotated[str, scalar(str, "Write some text.")]]
RuleText: TypeAlias = Annotated[Written[str], BeforeValidator(_unfolded)]
Lines: TypeAlias = Annotated[list[Words], OneOrMore]
Count: TypeAlias = Written[Annotated[int, scalar(_read_count, "Write a number such as 12.")]]
# A count, or a word such as `common`.
Level: TypeAlias = Written[Annotated[int | str, scalar(_read_level, "Write 2, or `common`.")]]
Number: TypeAlias = Written[Annotated[Fraction, scalar(_read_number, "Write 3, 0.5 or 1/6.")]]
Ground: TypeAlias = Written[Annotated[Term, scalar(read_term, _TERM)]]
Pattern: TypeAlias = Written[Annotated[Expression, scalar(_read_pattern, _PATTERN)]]
AtomPattern: TypeAlias = Written[Annotated[Atom, scalar(_read_atom, _PATTERN)]]
# A player, or None for `_`.
Who: TypeAlias = Written[
    Annotated[Term | None, scalar(lambda text: None if text == "_" else read_term(text), _TERM)]
]
Values: TypeAlias = Annotated[dict[Ground, Ground], Filled]
