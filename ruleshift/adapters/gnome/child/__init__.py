"""What runs in the simulator's process. Nothing else in ruleshift touches its objects."""

from typing import Any, TypeAlias

# The simulator's dictionary of everything in a game.
Gameboard: TypeAlias = dict[str, Any]
Data: TypeAlias = dict[str, Any]
