"""The `ruleshift` command. Only the subcommand that is named is imported, so it starts quickly."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.cli.interrupts import stopping_promptly
from ruleshift.cli.output import BAD_INPUT

# Each is the function `command` of the module that has its name.
COMMANDS = {
    "Getting started": {
        "demo": "Find the changed rule in a recorded game of Monopoly.",
        "list": "Name the built-in games, novelties and task models.",
        "play": "Take a seat in the terminal.",
    },
    "Writing a game": {
        "check": "Find mistakes in rule files and logs.",
        "run": "Run scenarios, which are tests in YAML.",
        "simulate": "Play many games, and report on their balance.",
        "perft": "Count the sequences of moves up to a depth.",
        "analyze": "Find symmetries, subgames, boards and heuristics.",
        "convert": "Translate a game in GDL into a rule file.",
    },
    "Asking about play": {
        "diagnose": "Find where logs break the rules, and the new rule.",
        "explain": "Say why an atom holds or does not.",
        "advise": "Rank the legal actions, and say why.",
        "odds": "Give the chance of a value within a few turns.",
        "replay": "Write a logged game as a web page that plays it back.",
    },
    "Agents": {
        "tournament": "Play agents against each other as the rules change.",
        "serve": "Play GDL games for a game manager.",
        "tasks": "Check, play, draw or compile a task model.",
        "adapt": "Edit a task model for a new rule, or after a failure.",
        "imitate": "Learn a player's policy from logs.",
        "train": "Train a neural network to play.",
        "compare": "Compare the three neural learners.",
    },
    "What players know": {
        "solve": "Search a game tree by what its players know.",
        "follows": "Say whether a formula about knowledge follows.",
    },
}
_MODULES = {"list": "listing"}
# A negative VALUE would otherwise be taken for an option.
_PARSING = {"odds": {"ignore_unknown_options": True}}


class _Grouped(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for topic, summaries in COMMANDS.items():
            with formatter.section(topic):
                formatter.write_dl([(name.ljust(width), text) for name, text in summaries.items()])

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as error:
            # A wrong option, which typer goes on to report. Its class differs between releases.
            if hasattr(error, "format_message"):
                _tell_programs([Problem(error.format_message())])
            raise


def _tell_programs(problems: Sequence[Problem]) -> None:
    if "--json" in sys.argv:
        print(json.dumps({"problems": [problem.as_json() for problem in problems]}))


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"ruleshift {version('ruleshift')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Write a game's rules once. Find out when play breaks them, why, and what to play now."""


def _app_for(arguments: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        cls=_Grouped,
        callback=_options,
        epilog="`ruleshift COMMAND --help` describes one command.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in (name for topic in COMMANDS.values() for name in topic):
        module = f"ruleshift.cli.{_MODULES.get(name, name)}"
        command = import_module(module).command if name in arguments else lambda: None
        app.command(name, context_settings=_PARSING.get(name))(command)
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, redirected output would be in a code page that lacks most characters.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with stopping_promptly():
            _app_for(sys.argv[1:])()
    except InputError as error:
        _report(error)
    except OSError as error:  # Even to ask whether a path is a folder may be denied.
        if error.filename is None:
            raise
        problem = Problem(f"cannot use it: {error.strerror}", Location(str(error.filename)))
        _report(InputError(problem))


def _report(error: InputError) -> NoReturn:
    print(error, file=sys.stderr)
    _tell_programs(error.problems)
    sys.exit(BAD_INPUT)
