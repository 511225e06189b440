"""Asks a person for an action, and answers their questions until they give one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from ruleshift.asp.game import Game
from ruleshift.asp.language import vocabulary
from ruleshift.asp.logs.events import Event
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.asp.rules import Move, State
from ruleshift.asp.terms import Term, compound, functor, parse_term, signature
from ruleshift.planners.advice import advise
from ruleshift.planners.mcts.settings import Budget
from ruleshift.reasoner.explanation.explain import explain
from ruleshift.terminal.views import event_line, is_numbered, menu, number_in, state_lines

HELP = """\
Type an action, its number or its first letters. `mark 1 2` will do for `mark(1,2)`.
  why ACTION    why you may take it, or why not
  why FLUENT    why it last changed
  why ATOM      why it holds, or why not
  advise        rank your actions, and say why
  state [NAME]  every fluent, or those of one name
  actions       every listed action
  quit          stop here
If an action has the name of one of these, put / before the command."""


class Dialogue:
    """For one game, and all the seats that people have in it. Quitting raises EOFError."""

    def __init__(self, game: Game, budget: Budget | None) -> None:
        self._game, self._budget = game, budget
        self._state = dict(game.rules.start)
        self._last_changes: dict[Term, tuple[State, Sequence[Move]]] = {}
        self._known_actions: set[Term] = set()
        self._commands: dict[str, Callable[[Position, Term, str], object]] = {
            "why": self._why,
            "advise": self._advice,
            "advice": self._advice,
            "state": self._whole_state,
            "actions": lambda position, player, _: menu(position.legal()[player], whole=True),
            "help": lambda *_: HELP,
            "?": lambda *_: HELP,
            "quit": _quit,
        }

    def tell(self, event: Event) -> None:
        self._last_changes.update(dict.fromkeys(event.changes, (self._state, event.moves)))
        self._state = {**self._state, **event.changes}
        print(event_line(event) if event.goals is None else self._picture())

    def ask(self, position: Position, player: Term) -> Term:
        """A legal action. Someone who can only wait while another moves is not asked."""
        legal = position.legal()
        actions = legal[player]
        if len(actions) == 1 and len(legal) > 1 and not self._game.rules.derives(vocabulary.OPEN):
            return actions[0]
        refused = (row[1] for row in position.query(vocabulary.REFUSED))
        self._known_actions.update(actions, refused)
        print(f"\n{self._picture()}\n{player} may play:\n{menu(actions)}")
        while True:
            try:
                action = self._hear(position, player, input(f"{player}> ").strip())
            except InputError as error:
                print(error)
                continue
            if action is not None:
                return action

    def _picture(self) -> str:
        return "\n".join(state_lines(self._state, self._game.rules.start))

    def _hear(self, position: Position, player: Term, typed: str) -> Term | None:
        actions = position.legal()[player]
        named = _spelled_out(_term(typed), actions)
        word, _, rest = typed.removeprefix("/").partition(" ")
        if named is not None and position.allows(player, named):
            return named
        if command := self._commands.get(word.lower()):
            print(command(position, player, rest.strip()))
        elif isinstance(named, int) and is_numbered(actions):
            if 1 <= named <= len(actions):
                return actions[named - 1]
            print(f"Choose from 1 to {len(actions)}.")
        elif len(begun := self._completions(typed, actions)) == 1:
            return begun[0]
        elif begun:
            print("Which one?", ", ".join(map(str, begun)) if typed else "")
        elif named is not None and self._is_action(named):
            print(explain(position, f"legal({player},{named})"))
        else:
            hint = did_you_mean(typed, [*actions, *self._commands]) or "Type `help`."
            print(f"That is neither an action nor a command. {hint}")
        return None

    def _completions(self, typed: str, actions: Sequence[Term]) -> list[Term]:
        """The whole of a forbidden action is never taken for the start of another."""
        if isinstance(number := _term(typed), int):
            return [each for each in actions if number_in(each) == number]
        if _term(typed) in self._known_actions:
            return []
        return [each for each in actions if str(each).lower().startswith(typed.lower())]

    def _is_action(self, term: Term) -> bool:
        return isinstance(term, int) or functor(term) in map(functor, self._known_actions)

    def _why(self, position: Position, player: Term, question: str) -> object:
        question = question.removeprefix("not ").rstrip("? ")
        if not question:
            raise InputError(Problem("Ask `why` about an action, a fluent or an atom."))
        named = _term(question)
        if named is not None and self._is_action(named):
            return explain(position, f"legal({player},{named})")
        if named not in self._state:
            return explain(position, question)
        if named not in self._last_changes:
            return f"{named} has been {self._state[named]} since the start."
        before, moves = self._last_changes[named]
        return explain(Position.of(self._game, before), str(named), moves, changed=True)

    def _advice(self, position: Position, player: Term, _: str) -> object:
        return advise(position, player, budget=self._budget)

    def _whole_state(self, _position: Position, _player: Term, name: str) -> str:
        chosen = {key: value for key, value in self._state.items() if name in ("", functor(key))}
        if not chosen:
            remedy = did_you_mean(name, map(functor, self._state))
            raise InputError(Problem(f"No fluent is called `{name}`.", remedy=remedy))
        return "\n".join(state_lines(chosen)) or "  None is true."


def _quit(*_: object) -> None:
    raise EOFError


def _spelled_out(named: Term | None, actions: Sequence[Term]) -> Term | None:
    """A bare 3 is bid(3), listed or not, if no other kind of action is named by a number."""
    match list({signature(each) for each in actions if number_in(each) is not None}):
        case [(kind, 1)] if isinstance(named, int):
            return compound(kind, named)
    return named


def _term(typed: str) -> Term | None:
    """
    >>> str(_term("Mark 1, 2")), _term("mark(")
    ('mark(1,2)', None)
    """
    for text in _readings(typed):
        with suppress(ValueError):
            return parse_term(text)
    return None


def _readings(typed: str) -> Iterator[str]:
    for text in (typed, typed.lower()):
        name, _, rest = text.partition(" ")
        yield from (text, f"{name}({','.join(rest.replace(',', ' ').split())})")
