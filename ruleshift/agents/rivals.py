"""What an agent remembers of each rival's answers, wherever that rival sits."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from pydantic import BaseModel

from ruleshift.agents.agent import Alarm, Briefing
from ruleshift.asp.terms import Term
from ruleshift.planners.imitation.answers import Answers, answers_in
from ruleshift.planners.imitation.habit_changes import FALSE_ALARM_RATE
from ruleshift.planners.imitation.habits import Habits, measures_of
from ruleshift.reasoner.diagnosis.watch import Watch

_FEWEST_GAMES, _MOST_GAMES, _MOST_ANSWERS = 6, 60, 1500


class Rivals(BaseModel):
    """`heard` has the latest games' answers, by each rival's number in `Briefing.entries`."""

    heard: dict[int, list[Answers]] = {}

    def habits(self, briefing: Briefing) -> dict[Term, Habits]:
        """By the player whose seat each rival has in this game."""
        measures = measures_of(briefing.game)
        return {
            player: Habits(measures, self.heard.get(entry, []))
            for player, entry in _entries(briefing).items()
        }

    def hear(self, briefing: Briefing, watch: Watch) -> None:
        answers = answers_in(watch.game, *watch.choices())
        for player, entry in _entries(briefing).items():
            games = self.heard.setdefault(entry, [])
            games.append(answers.get(player, {}))
            while len(games) > _FEWEST_GAMES and (
                len(games) > _MOST_GAMES
                or sum(len(each) for game in games for each in game.values()) > _MOST_ANSWERS
            ):
                del games[0]

    def changes(self, briefing: Briefing, line: int) -> Iterator[Alarm]:
        """An alarm for each rival who has changed, whose earlier answers are then forgotten."""
        entries = _entries(briefing)
        for player, habits in self.habits(briefing).items():
            if change := habits.change(FALSE_ALARM_RATE / len(entries)):
                entry = entries[player]
                del self.heard[entry][: change.game]
                summary = f"rival {entry} has changed its habit of {change.summary}"
                yield Alarm(line, summary, statistical=True, rival=entry)

    def lines(self, briefing: Briefing) -> list[str]:
        habits = self.habits(briefing)
        seated = sorted(_entries(briefing).items(), key=lambda each: each[1])
        return [f"rival {n}, {line}" for player, n in seated for line in habits[player].lines()]


def _entries(briefing: Briefing) -> Mapping[Term, int]:
    """Where the briefing does not say who is who, everyone is taken to keep their seat."""
    entries = briefing.entries or {x: n for n, x in enumerate(briefing.game.players, 1)}
    return {player: entry for player, entry in entries.items() if player != briefing.player}
