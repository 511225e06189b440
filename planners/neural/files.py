"""How networks are kept in files: as JSON with a format version, and never as code."""

from __future__ import annotations

from pathlib import Path
from typing import TypeVar

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ruleshift.asp.files import MAX_FILE_BYTES, read_text
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.planners.neural.networks import Networks

_Stored = TypeVar("_Stored", bound="Stored")
# Far beyond any that is learned, and small enough that no sum of them overflows.
_LARGEST_WEIGHT = 1e12


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Weights(Stored):
    """One network, as `Networks` describes it."""

    incoming: list[list[float]] = Field(min_length=1)
    outgoing: list[list[float]]
    biases: list[float]

    @classmethod
    def of(cls, networks: Networks) -> list[Weights]:
        arrays = zip(*(each.tolist() for each in networks.arrays), strict=True)
        return [cls.model_construct(incoming=a, outgoing=b, biases=c) for a, b, c in arrays]

    def fit(self, inputs: int, actions: int) -> bool:
        """Whether they suit so many inputs, not counting the constant one, and actions."""
        into, out_of = self.incoming, [*self.outgoing, self.biases]
        return (
            len(into) == len(self.outgoing)
            and set(map(len, into)) == {inputs + 1}
            and set(map(len, out_of)) == {actions}
            and all(max(map(abs, row)) < _LARGEST_WEIGHT for row in (*into, *out_of))
        )

    def network(self) -> Networks:
        parts = self.incoming, self.outgoing, self.biases
        return Networks(*(np.array([each], np.float32) for each in parts))


def read(path: Path, shape: type[_Stored], what: str, limit: int = MAX_FILE_BYTES) -> _Stored:
    try:
        return shape.model_validate_json(read_text(path, limit))
    except ValidationError as error:
        faults = {".".join(map(str, each["loc"])): each["msg"] for each in error.errors()}
    if "kind" in faults:
        raise damaged(path, what, "it is some other JSON")
    if "format" in faults:
        remedy = "Upgrade ruleshift if a later release wrote it."
        raise InputError(Problem(f"this {what} is not in format 1", Location(str(path)), remedy))
    field, fault = next(iter(faults.items()))
    raise damaged(path, what, f"`{field}`: {fault}" if field else fault)


def damaged(path: Path, what: str, detail: str) -> InputError:
    return InputError(Problem(f"cannot read this as a {what}: {detail}", Location(str(path))))
