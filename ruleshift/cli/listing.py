"""`ruleshift list`: the games, novelties and policies that ship with the package."""

from __future__ import annotations

from pathlib import Path

from ruleshift.asp.files import read_text
from ruleshift.cli.options import AsJson
from ruleshift.cli.output import Plain, show


def command(as_json: AsJson = False) -> None:
    """Name the built-in games, their novelties and policies, and the task models."""
    from ruleshift.asp import catalogue
    from ruleshift.documents.naming import shipped_models

    games = {game: catalogue.novelties(game) for game in catalogue.games()}
    policies = {game: catalogue.policies(game) for game in games}
    models = list(shipped_models())
    lines, previous = [], None
    for game, novelties in games.items():
        lines.append(game)
        if novelties and novelties == previous:
            lines.append("  (the same novelties)")
        else:
            lines += [_line(name, path) for name, path in novelties.items()]
        lines += [_line(f"{name} (a policy)", path) for name, path in policies[game].items()]
        previous = novelties
    text = "\n".join([*lines, "", f"Task models: {', '.join(models)}"])
    data: dict[str, object] = {
        "games": {game: list(novelties) for game, novelties in games.items()},
        "policies": {game: list(own) for game, own in policies.items() if own},
        "models": models,
    }
    show(Plain(text, data), as_json=as_json)


def _line(name: str, overlay: Path) -> str:
    """A shipped overlay's first line is a comment that says what it changes."""
    summary = read_text(overlay).partition("\n")[0].lstrip("% ")
    return f"  {name:<28}{summary}"
