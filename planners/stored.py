"""What ruleshift keeps in files for its own use: JSON with a format version, and never code."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, FailFast, TypeAdapter, ValidationError

from ruleshift.asp.files import MAX_FILE_BYTES, read_text
from ruleshift.asp.problems import InputError, Location, Problem

T = TypeVar("T")
# A fault for each of a million items would take more memory than the file.
Listed: TypeAlias = Annotated[list[T], FailFast()]

_reader: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def read(path: Path, shape: type[T], what: str, limit: int = MAX_FILE_BYTES) -> T:
    return parsed(read_text(path, limit), shape, what, Location(str(path)))


def parsed(text: str, shape: type[T], what: str, place: Location, remedy: str = "") -> T:
    """Raises InputError unless the JSON has that shape. `what` names it in the message."""
    try:
        found: T = _reader(shape).validate_json(text)
    except ValidationError as error:
        faults = {".".join(map(str, each["loc"])): each for each in error.errors()}
    else:
        return found
    if "kind" in faults and place.line is None:
        raise damaged(place, what, "it is some other JSON", remedy)
    if "format" in faults and faults["format"]["type"] != "missing":
        upgrade = "Upgrade ruleshift if a later release wrote it."
        raise InputError(Problem(f"this {what} is not in format 1", place, upgrade))
    field, fault = next(iter(faults.items()))
    raise damaged(place, what, f"`{field}`: " * bool(field) + fault["msg"], remedy)


def damaged(place: Location, what: str, detail: str, remedy: str = "") -> InputError:
    return InputError(Problem(f"cannot read this as a {what}: {detail}", place, remedy))


def check_same(new: BaseModel, old: BaseModel, what: str, place: Location) -> None:
    """Raises InputError unless work that is resumed has the settings with which it began."""
    remedy = "Give the same options to go on with it, or another path to start anew."
    for (name, now), (_, then) in zip(new, old, strict=True):
        if now != then:
            cause = f"this is a {what} whose `{name}` is {then}, and not {now}"
            raise InputError(Problem(cause, place, remedy))
