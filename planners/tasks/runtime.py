"""Runs a task model through one game, for models that are read and for generated code alike."""

from __future__ import annotations

from ruleshift.asp.game import Integers
from ruleshift.asp.terms import Term
from ruleshift.planners.tasks.frames import ExhaustedError, Frame, Work
from ruleshift.planners.tasks.knowledge import Answers, Knowledge
from ruleshift.planners.tasks.model import ME
from ruleshift.planners.tasks.traces import Entry, Tally, Trace


class Run:
    """One agent in one game. Call `decide` for each decision, and `verdict` after each action."""

    def __init__(self, knowledge: Knowledge, player: Term, *, tracing: bool = False) -> None:
        self.knowledge, self.player = knowledge, player
        self.tally = Tally()
        self.trace: list[Entry] | None = [] if tracing else None
        self.answers: Answers = {}
        self.barred: list[Term] = []
        self.stack: list[Frame] = []
        self.decision = self.moves = self.attempts = self.work = 0
        self.me = knowledge.game.encode(player)
        self._root: Work | None = None
        self._accepted = True

    def decide(self, state: Integers, answers: Answers) -> Term | None:
        """The next action. The root starts again whenever it ends, and None means it found none."""
        self.state, self.answers, self.work = state, answers, 0
        self.decision += not self.barred
        for fresh in (False, True):
            try:
                if fresh:
                    self._root = self._at_the_root().perform()
                    return next(self._root)
                if self._root:
                    return self._root.send(self._accepted)
            except StopIteration:
                continue
            except ExhaustedError:
                deepest = self.stack[-1] if self.stack else self._at_the_root()
                deepest.note("failed", "it went on and on without acting")
                self.stack.clear()
                self.work = 0
        self._root = None
        self.tally.stalls += 1
        self._at_the_root().note("stalled")
        return None

    def verdict(self, action: Term, *, accepted: bool) -> None:
        self._accepted = accepted
        if accepted:
            self.barred.clear()
            self.moves += 1
        else:
            self.barred.append(action)
            self.tally.refused[self.stack[-1].task.name] += 1
            self.stack[-1].note("refused", action)

    def traced(self) -> Trace:
        return Trace(self.knowledge.model.name, str(self.player), self.trace or [])

    def overruled(self) -> None:
        """The world has moved for the agent, which had no action or too many refused ones."""
        self.barred.clear()

    def finish(self, answers: Answers) -> None:
        """The game is over, so each task at work is judged by its goal."""
        self.answers, self._root = answers, None
        while self.stack:
            frame = self.stack.pop()
            if frame.task.makes and not frame.holds(frame.task.makes, "makes"):
                self.tally.missed[frame.task.name] += 1
                frame.note("failed", "the game ended before its goal was met")
            else:
                frame.note("done")

    def _at_the_root(self) -> Frame:
        return Frame(self, self.knowledge.model.root, {ME: self.me})
