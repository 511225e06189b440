"""Loads a user's own agent class, and reports its mistakes at their lines."""

from __future__ import annotations

import hashlib
import inspect
import json
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic import TypeAdapter

from ruleshift.agents.agent import Agent, Briefing, Debriefing, Request
from ruleshift.asp.files import read_text
from ruleshift.asp.logs.events import Event
from ruleshift.asp.problems import InputError, Location, Problem, did_you_mean
from ruleshift.asp.terms import Term, parse_term

_DEBRIEFING = TypeAdapter(Debriefing)


class _ByName(dict[Term, Term]):
    """An agent's own copy, in which the text of a term will do as a key: `state["score(ann)"]`."""

    def __missing__(self, key: Term) -> Term:
        if isinstance(key, str) and (term := parse_term(key)) != key:
            return self[term]
        raise KeyError(str(key))

    def __contains__(self, key: object) -> bool:
        return super().__contains__(parse_term(key) if isinstance(key, str) else key)

    def get(self, key: Term, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401


def plugged_in(name: str, folder: Path) -> tuple[type[Agent], Path]:
    """The class that `file.py:Class` or `module:Class` names, guarded, and its file."""
    home, _, class_name = name.rpartition(":")
    # As for a script, the modules beside it can be imported.
    beside = str(((folder / home).parent if home.endswith(".py") else folder).absolute())
    sys.path += [beside] if beside not in sys.path else []
    with _blaming(f"loading `{home}`", folder / home):
        module = _from_file(folder / home) if home.endswith(".py") else import_module(home)
    found, source = getattr(module, class_name, None), Path(module.__file__ or home)
    if not (inspect.isclass(found) and issubclass(found, Agent)) or inspect.isabstract(found):
        remedy = "" if found else did_you_mean(class_name, vars(module))
        remedy = remedy or "Subclass ruleshift.Agent, and give it an `act` method."
        cause = f"there is no agent class `{class_name}`"
        raise InputError(Problem(cause, Location(str(source)), remedy))
    return _guarded(found, source), source


def _guarded(own: type[Agent], source: Path) -> type[Agent]:
    class Guarded(Agent):
        remembers = own.remembers
        __wrapped__ = own

        def __init__(self, briefing: Briefing) -> None:
            super().__init__(briefing)
            with _blaming(f"making a {own.__name__}", source):
                self._own = own(briefing)

        def act(self, request: Request) -> Term | None:
            with _blaming(f"{own.__name__}.act", source):
                action = self._own.act(replace(request, state=_ByName(request.state)))
                return None if action is None else parse_term(str(action))

        def observe(self, event: Event) -> None:
            with _blaming(f"{own.__name__}.observe", source):
                moves, changes = tuple(map(_ByName, event.moves)), _ByName(event.changes)
                goals = None if event.goals is None else _ByName(event.goals)
                self._own.observe(replace(event, moves=moves, changes=changes, goals=goals))

        def finish(self) -> Debriefing:
            with _blaming(f"{own.__name__}.finish", source):
                debriefing = _DEBRIEFING.validate_python(vars(self._own.finish()))
                json.dumps(debriefing.memory)
                if debriefing.memory is not None and not own.remembers:
                    raise ValueError("it hands on a memory, so it must set `remembers = True`")
                return debriefing

    return Guarded


def _from_file(path: Path) -> ModuleType:
    """The module is named for its text, so a file that has been edited is run again."""
    text = read_text(path)
    name = f"_agent_{hashlib.sha256(f'{path.resolve()}{text}'.encode()).hexdigest()[:16]}"
    if name not in sys.modules:
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = str(path)
        try:
            exec(compile(text, path, "exec"), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


@contextmanager
def _blaming(doing: str, source: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(source)]
        lines += [error.lineno] if isinstance(error, SyntaxError) else []
        place = Location(str(source), lines[-1] if lines else None) if source.is_file() else None
        cause = f"{doing} failed with {type(error).__name__}: {error}"
        raise InputError(Problem(cause, place)) from error
