"""Pages to test, and a way to read them."""

import json
import random
from html.parser import HTMLParser

import ruleshift
from ruleshift.agents.agent import Alarm
from ruleshift.reports.diagnosis import diagnosis_page
from ruleshift.tournaments.records import Record
from ruleshift.tournaments.results import Results

# It would leave an element, an attribute or a comment, and holds no slash, so it can name a file.
AWKWARD = """"'--><img src=x onerror=window.ran=1><script>window.ran=1<!--é&amp;"""


class Page(HTMLParser):
    """`text` is what a reader sees, with the spaces evened out."""

    def __init__(self, html, after="</style>"):
        super().__init__()
        self.html, self.elements, self._parts = html, [], []
        self.feed(html.partition(after)[2])
        self.text = " ".join("".join(self._parts).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        self._parts.append("" if tag in ("span", "wbr") else " ")

    def handle_data(self, data):
        self._parts.append(data)

    def having(self, *classes):
        found = (attributes for _, attributes in self.elements)
        return [each for each in found if {*classes} <= {*each.get("class", "").split()}]


def diagnosed(game, *logs, **options):
    played = [ruleshift.read_log(log) for log in logs]
    return Page(diagnosis_page(ruleshift.diagnose(game, played, **options)))


def write_log(path, state, *lines):
    entries = [{"format": 1, "state": state}, *lines]
    path.write_text("".join(json.dumps(entry) + "\n" for entry in entries), encoding="utf-8")
    return path


def invented(heading, learned=lambda series: "", alarm="other effects"):
    """Results with no play. The subject catches each novelty at once, and errs in series 2."""
    plan, luck, records = heading.plan, random.Random(0), []
    for series in plan.every_series():
        watching = series.agent == plan.arms[0]
        for game in range(1, plan.games + 1):
            novel = plan.is_novel(series, game)
            first = novel and not (game > 1 and plan.is_novel(series, game - 1))
            alarmed = watching and (first or (series.number, game) == (2, 1))
            winner = luck.randrange(len(plan.players))
            records.append(
                Record(
                    novelty=series.novelty,
                    series=series.number,
                    agent=series.agent,
                    game=game,
                    novel=novel,
                    goals=[100 * (seat == winner) for seat in range(len(plan.players))],
                    lines=50,
                    first_break=7 if first and not plan.gnome else None,
                    skewed=False,
                    alarms=[Alarm(7, alarm)] if alarmed else [],
                    learned=learned(series) if watching else "",
                    predicts=True if watching and novel else None,
                    cpu_seconds=0.1,
                )
            )
    return Results.of(heading, records)
