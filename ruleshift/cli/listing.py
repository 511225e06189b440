"""`ruleshift list`: the games, novelties and policies that ship with the package."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ruleshift.asp.files import read_text
from ruleshift.cli.options import AsJson
from ruleshift.cli.output import show


@dataclass(frozen=True)
class _Listing:
    games: dict[str, dict[str, Path]]
    policies: dict[str, dict[str, Path]]
    models: list[str]

    def __str__(self) -> str:
        lines: list[str] = []
        previous = None
        for game, novelties in self.games.items():
            lines.append(game)
            if novelties and novelties == previous:
                lines.append("  (the same novelties)")
            else:
                lines += [_line(name, path) for name, path in novelties.items()]
            lines += [_line(f"{name} (a policy)", x) for name, x in self.policies[game].items()]
            previous = novelties
        return "\n".join([*lines, "", f"Task models: {', '.join(self.models)}"])

    def as_json(self) -> dict[str, object]:
        games = {game: list(novelties) for game, novelties in self.games.items()}
        policies = {game: list(own) for game, own in self.policies.items() if own}
        return {"games": games, "policies": policies, "models": self.models}


def _line(name: str, overlay: Path) -> str:
    """A shipped overlay's first line is a comment that says what it changes."""
    summary = read_text(overlay).partition("\n")[0].lstrip("% ")
    return f"  {name:<28}{summary}"


def command(as_json: AsJson = False) -> None:
    """Name the built-in games, their novelties and policies, and the task models."""
    from ruleshift.asp import catalogue
    from ruleshift.documents.naming import shipped_models

    games = {game: catalogue.novelties(game) for game in catalogue.games()}
    policies = {game: catalogue.policies(game) for game in games}
    show(_Listing(games, policies, list(shipped_models())), as_json=as_json)
