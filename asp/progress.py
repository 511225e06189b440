"""How long work reports on itself."""

from collections.abc import Callable
from typing import TypeAlias

# Called with what is being done, how much of it is done, and how much there is in all.
Progress: TypeAlias = Callable[[str, int, int], None]


def silent(task: str, done: int, total: int) -> None:
    """Reports nothing."""
