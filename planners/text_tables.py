"""Text in columns, for the terminal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


def aligned(rows: Sequence[Sequence[str]], labels: int | None = None, indent: int = 0) -> list[str]:
    """The first `labels` columns, or else all, are set to the left, and the rest to the right.

    >>> aligned([["ann", "5"], ["roberta", "120"]], labels=1)
    ['ann        5', 'roberta  120']
    """
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(
            cell.ljust(width) if labels is None or place < labels else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    )
    return [(" " * indent + line).rstrip() for line in lines]


@dataclass(frozen=True)
class Table:
    """The first row names the columns. The first `labels` of those hold names, and not figures."""

    title: str
    rows: Sequence[Sequence[str]]
    labels: int = 1

    def __str__(self) -> str:
        return "\n".join([self.title, *aligned(self.rows, self.labels, indent=2)])
