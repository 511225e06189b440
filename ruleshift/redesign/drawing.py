"""Draws a model as an SVG file that stands alone: a card for each task that has methods."""

from __future__ import annotations

import textwrap
from pathlib import Path

from ruleshift.planners.tasks.model import Method, State, Step, Task, TaskModel
from ruleshift.planners.trees.tree import printable
from ruleshift.redesign.outline import clauses, exit_lines, heading, method_line, state_line
from ruleshift.redesign.reading import ModelFile, as_file
from ruleshift.reports.svg import INK, PAPER, SOFT, drawing, tag

_LETTERS, _LETTER, _LINE = 50, 7.3, 16
_WIDTH = round(_LETTERS * _LETTER) + 64
_MARGIN, _ACROSS, _DOWN, _PAD = 20, 70, 18, 10
_EDGE, _STATE, _CALL, _NEW = "#8d97a8", "#f1f3f7", "#d9e8f8", "#c4540a"


def model_svg(model: str | Path | ModelFile, before: ModelFile | None = None) -> str:
    """Steps that an earlier version, `before`, does not have are outlined in bold."""
    design = as_file(model).model
    cards: dict[str, _Card] = {}
    bottoms: dict[int, float] = {}

    def place(task: Task, column: int, wished: float) -> None:
        top = max(wished, bottoms.get(column, _MARGIN))
        x = _MARGIN + column * (_WIDTH + _ACROSS)
        cards[task.name] = card = _Card(task, design, before.model if before else None, x, top)
        bottoms[column] = card.bottom + _DOWN

    for start in design.tasks:
        waiting = [(start, 0, 0.0)] if start.methods or start is design.root else []
        for task, column, wished in waiting:
            if task.name not in cards:
                place(task, column, wished)
                calls = cards[task.name].calls
                waiting += [
                    (design.named[name], column + 1, cards[task.name].top) for name, _ in calls
                ]
    width = max(card.x for card in cards.values()) + _WIDTH + _MARGIN + _ACROSS // 2
    height = round(max(bottoms.values()))
    title = printable(f"The tasks and methods of {design.name}")
    edges = (_edge(card, y, cards[name]) for card in cards.values() for name, y in card.calls)
    return drawing(title, width, height, 12, edges, (card.drawing() for card in cards.values()))


class _Card:
    """Laid out from the top down. `calls` has each card that it leads to, and from where."""

    def __init__(
        self, task: Task, model: TaskModel, before: TaskModel | None, x: int, top: float
    ) -> None:
        self._task, self._model, self._before = task, model, before
        self.x, self.top, self.bottom = x, top, top + _PAD
        self.calls: list[tuple[str, float]] = []
        self._parts: list[str] = []
        self._write(heading(task), 0, font_weight="bold", font_size=13)
        self._write(task.about, 0, fill=SOFT, font_style="italic")
        for key, text in clauses(task):
            self._write(f"{key} {text}", 0)
        for method in task.methods:
            self.bottom += _PAD / 2
            self._write(method_line(task, method), 0, font_weight="bold")
            self._machine(method)
        self.bottom += _PAD / 2

    def drawing(self) -> str:
        return tag("g", self._box(0, self.top, PAPER, INK), self._parts, class_="task")

    def _machine(self, method: Method) -> None:
        """Each transition runs from its line to its state, along a lane that is that state's."""
        states = method.written
        exits = (way.to for state in states.values() for way in state.exits)
        lanes = list(dict.fromkeys(name for name in exits if name in states))
        depth = 2 + min(3, len(lanes))
        tops: dict[str, float] = {}
        leaving: list[tuple[float, str]] = []
        for name, state in states.items():
            tops[name] = self.bottom + _LINE
            leaving += self._state(method, name, state, depth)
        x, gap = self.x + _PAD * depth, (_PAD * depth - 8) / (len(lanes) + 1)
        for y, name in (each for each in leaving if each[1] in states):
            reach = 4 + gap * (lanes.index(name) + 1)
            route = f"M{x} {y:g}h-{reach:g}V{tops[name]:g}H{x}m-5-3l5 3l-5 3"
            self._parts.append(tag("path", d=route, fill="none", stroke=INK))

    def _state(
        self, method: Method, name: str, state: State, depth: int
    ) -> list[tuple[float, str]]:
        """Returns the height of each transition's line, and where it leads."""
        top, under, leaving = self.bottom + 4, len(self._parts), []
        self.bottom += 8
        self._write(state_line(method, name, state), depth, fill=SOFT)
        for step in state.steps:
            self._step(step, depth + 1)
        for way, line in zip(state.exits, exit_lines(state), strict=False):
            leaving.append((self.bottom + _LINE / 2, way.to))
            self._write(f"next {line}", depth, fill=SOFT)
        self.bottom += 4
        self._parts.insert(under, self._box(depth, top, _STATE, None))
        self.bottom += 4
        return leaving

    def _step(self, step: Step, depth: int) -> None:
        """A primitive task is spelt out where it is called."""
        called, top, under = self._model.named[step.task], self.bottom + 3, len(self._parts)
        self.bottom += 5
        self._write(str(step), depth, font_weight="bold")
        for key, text in () if called.methods else clauses(called):
            self._write(f"{key} {text}", depth, fill=SOFT)
        self.bottom += 5
        if called.methods:
            self.calls.append((called.name, (top + self.bottom) / 2))
        ink = _NEW if self._is_new(step) else _EDGE
        self._parts.insert(under, self._box(depth, top, _CALL if called.methods else PAPER, ink))
        self.bottom += 2

    def _is_new(self, step: Step) -> bool:
        if self._before is None:
            return False
        caller, called = (self._before.named.get(name) for name in (self._task.name, step.task))
        is_same = called and list(clauses(called)) == list(clauses(self._model.named[step.task]))
        return not (is_same and caller and str(step) in map(str, caller.steps))

    def _write(self, text: str, depth: int, **style: object) -> None:
        x = self.x + (_PAD * depth + 7 if depth else _PAD)
        for line in textwrap.wrap(
            printable(text), _LETTERS + 5 - 2 * depth, subsequent_indent="\xa0\xa0"
        ):
            self.bottom += _LINE
            self._parts.append(
                tag("text", line, x=x, y=self.bottom - 4.0, **{"fill": INK, **style})
            )

    def _box(self, depth: int, top: float, fill: str, ink: str | None) -> str:
        left, right = _PAD * depth, _PAD * depth // 2
        return tag(
            "rect",
            x=self.x + left,
            y=top,
            width=_WIDTH - left - right,
            height=self.bottom - top,
            rx=5,
            fill=fill,
            stroke=ink,
            stroke_width=2.5 if ink == _NEW else None,
        )


def _edge(caller: _Card, y: float, called: _Card) -> str:
    """A call that leads back, as in a recursion, is dashed."""
    start, end, is_back = caller.x + _WIDTH, called.top + 18, called.x <= caller.x
    tip = called.x + _WIDTH * is_back
    bend, head = (_ACROSS // 2, "m6-4l-6 4l6 4") if is_back else (-_ACROSS // 2, "m-6-4l6 4l-6 4")
    route = f"M{start} {y:g}C{start + _ACROSS // 2} {y:g} {tip + bend} {end:g} {tip} {end:g}{head}"
    dashes = "4 3" if is_back else None
    return tag("path", d=route, fill="none", stroke=SOFT, stroke_width=1.3, stroke_dasharray=dashes)
