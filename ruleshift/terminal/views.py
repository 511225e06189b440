"""Shows any game's state, moves and actions as a few lines of text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ruleshift.asp.logs.events import Event
from ruleshift.asp.rules import State
from ruleshift.asp.terms import Signature, Term, arguments, order, signature
from ruleshift.planners.text_tables import aligned
from ruleshift.reasoner.phrases import listed, wrapped

# A larger family of fluents shows only what has changed since the start.
_MOST_MEMBERS = 8
_MOST_CHANGES, _MOST_ACTIONS = 6, 60
_WIDEST_GRID = 30


def state_lines(state: State, start: State | None = None) -> Iterator[str]:
    """Fluents with two coordinates make a grid. Without `start`, nothing is left out."""
    families: dict[Signature, dict[Term, Term]] = defaultdict(dict)
    for fluent in sorted(state, key=order):
        families[signature(fluent)][fluent] = state[fluent]
    single = [f"{name}={state[name]}" for name, arity in families if not arity]
    yield from [_flowing(single)] if single else ()
    for (name, arity), family in families.items():
        if grid := _grid(_cells(family)):
            yield from (f"  {name}:", *grid)
        elif arity and (members := _members(family, start)):
            yield _flowing([f"{name}:", *members])


def event_line(event: Event) -> str:
    """
    >>> event_line(Event(2, ({"ann": "bank"},), {"pot": 0}))
    'ann: bank  ->  pot=0'
    """
    moves = ", ".join(f"{who}: {action}" for move in event.moves for who, action in move.items())
    if not event.accepted:
        return f"{moves}  ->  refused"
    changes = [f"{fluent}={value}" for fluent, value in event.changes.items()]
    return f"{moves}  ->  {listed(changes, _MOST_CHANGES, ' ')}" if changes else moves


def menu(actions: Sequence[Term], *, whole: bool = False) -> str:
    """Numbered from 1, unless a number could be taken for the name of an action."""
    shown = actions if whole else actions[:_MOST_ACTIONS]
    entries = [f"[{number}] {action}" for number, action in enumerate(shown, 1)]
    hidden = len(actions) - len(shown)
    more = [f"and {hidden:,} more, which `actions` lists"] if hidden else []
    return _flowing([*(entries if is_numbered(actions) else map(str, shown)), *more])


def is_numbered(actions: Iterable[Term]) -> bool:
    return all(number_in(action) is None for action in actions)


def number_in(action: Term) -> int | None:
    """The number that names an action, if one does.

    >>> from ruleshift.asp.terms import compound
    >>> number_in(12), number_in(compound("bid", 3)), number_in(compound("mark", 1, 2))
    (12, 3, None)
    """
    match action if isinstance(action, int) else arguments(action):
        case int(number) | (int(number),):
            return number
    return None


def _is_boolean(family: State) -> bool:
    return set(family.values()) <= {"true", "false"}


def _members(family: State, start: State | None) -> list[str]:
    def label(fluent: Term) -> str:
        return ",".join(map(str, arguments(fluent)))

    if _is_boolean(family):
        return [label(fluent) for fluent, value in family.items() if value == "true"]
    usual = start if start and len(family) > _MOST_MEMBERS else {}
    return [f"{label(name)}={value}" for name, value in family.items() if usual.get(name) != value]


def _cells(family: State) -> dict[tuple[Term, Term], str]:
    """What is at each row and column. In GDL that is a third argument of what is true."""
    cells: dict[tuple[Term, Term], str] = {}
    boolean = _is_boolean(family)
    for fluent, value in family.items():
        match arguments(fluent):
            case (row, column) if not boolean:
                cells[row, column] = str(value)
            case (row, column, content) if boolean:
                here = [cells.get((row, column)), str(content) if value == "true" else ""]
                cells[row, column] = "+".join(filter(None, here))
    return cells


def _grid(cells: Mapping[tuple[Term, Term], str]) -> list[str]:
    rows, columns = (sorted({place[axis] for place in cells}, key=order) for axis in (0, 1))
    if not (1 < len(rows) <= _WIDEST_GRID and 1 < len(columns) <= _WIDEST_GRID):
        return []
    table = [["", *map(str, columns)]]
    table += [[str(row), *(cells.get((row, each)) or "." for each in columns)] for row in rows]
    return aligned(table, labels=0, indent=4)


def _flowing(entries: Iterable[str]) -> str:
    """Lines break between entries, and never inside one."""
    text = "  ".join(entry.replace(" ", "\0") for entry in entries)
    return wrapped(text, "  ", "    ").replace("\0", " ")
