"""`ruleshift list`: the games and novelties that ship with the package."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ruleshift.cli.options import AsJson
from ruleshift.cli.output import show


@dataclass(frozen=True)
class _Listing:
    games: dict[str, dict[str, Path]]
    models: list[str]

    def __str__(self) -> str:
        lines: list[str] = []
        previous = None
        for game, novelties in self.games.items():
            lines.append(game)
            if novelties and novelties == previous:
                lines.append("  (the same novelties)")
            else:
                lines += [f"  {name:<28}{_summary(path)}" for name, path in novelties.items()]
            previous = novelties
        return "\n".join([*lines, "", f"Task models: {', '.join(self.models)}"])

    def as_json(self) -> dict[str, object]:
        games = {game: list(novelties) for game, novelties in self.games.items()}
        return {"games": games, "models": self.models}


def _summary(novelty: Path) -> str:
    """A shipped novelty's first line is a comment that says what it changes."""
    return novelty.read_text(encoding="utf-8").partition("\n")[0].lstrip("% ")


def command(as_json: AsJson = False) -> None:
    """Name the built-in games, their novelties and the task models."""
    from ruleshift.asp import catalogue

    games = {game: catalogue.novelties(game) for game in catalogue.games()}
    models = sorted(path.stem for path in (catalogue.KB / "models").glob("*.yaml"))
    show(_Listing(games, models), as_json=as_json)
