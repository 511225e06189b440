"""Finds the agent that a name in `--players` stands for."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ruleshift.agents.adaptive import Adaptive, Modelling, Passive
from ruleshift.agents.agent import Agent
from ruleshift.agents.networked import network_agent
from ruleshift.agents.plugins import plugged_in
from ruleshift.agents.searching import Searcher
from ruleshift.agents.tasked import agent_for
from ruleshift.agents.unplanned import PolicyAgent, RandomAgent
from ruleshift.agents.unrolling import PLAYERS, tree_agent
from ruleshift.asp.catalogue import KB
from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.documents.naming import located, shipped_models
from ruleshift.planners.tasks.model import TaskModel
from ruleshift.planners.trees.searches import FOR_TWO
from ruleshift.redesign.reading import read_model

BACKGROUND = "background"

_OWN_CLASS = (
    "Name your own as file.py:Class or module:Class, a policy as file.lp or file.json, "
    "or a task model as file.yaml."
)
_BUILT_IN: dict[str, type[Agent]] = {
    "adaptive": Adaptive,
    "modelling": Modelling,
    "passive": Passive,
    "mcts": Searcher,
}


@dataclass(frozen=True)
class Entrant:
    """With no `agent`, the world itself plays.

    told      it is given the rules with the novelty, and not just the published ones
    strategy  an overlay with its prefer/3 rules
    source    the file of the user's own class or network
    for_two   it cannot play against more than one opponent
    """

    agent: type[Agent] | None
    told: bool = False
    strategy: Path | None = None
    source: Path | None = None
    for_two: bool = False

    @property
    def remembers(self) -> bool:
        return self.agent is not None and self.agent.remembers

    @property
    def model(self) -> TaskModel | None:
        """The task model that it plays by, if it does."""
        found = getattr(getattr(self.agent, "__wrapped__", self.agent), "model", None)
        return found if isinstance(found, TaskModel) else None


def entrant(name: str, game: str, folder: Path) -> Entrant:
    """Raises InputError if there is no such agent. A Python file is run, as an import would be."""
    if name in _BUILT_IN:
        return Entrant(_BUILT_IN[name])
    if name == "random":
        return Entrant(RandomAgent, told=True)
    if name == "heuristic":
        shipped = KB / "heuristics" / f"{game.partition('-')[0]}.lp"
        return Entrant(PolicyAgent, told=True, strategy=shipped if shipped.is_file() else None)
    if searcher := tree_agent(name):
        return Entrant(searcher, told=True, for_two=searcher.search.kind in FOR_TWO)
    if name == BACKGROUND:
        return Entrant(None)
    if name.lower().endswith(".lp"):
        return Entrant(PolicyAgent, told=True, strategy=folder / name)
    if name.lower().endswith(".json"):
        return Entrant(network_agent(folder / name), told=True, source=folder / name)
    if name in shipped_models() or name.lower().endswith((".yaml", ".yml")):
        file = read_model(located(name, "model", folder))
        return Entrant(agent_for(file.model), source=file.path)
    if ":" not in name:
        known = [*_BUILT_IN, *PLAYERS, "heuristic", "random", BACKGROUND]
        remedy = did_you_mean(name, known) or f"The agents are {', '.join(known)}. {_OWN_CLASS}"
        raise InputError(Problem(f"unknown agent `{name}`", remedy=remedy))
    agent, source = plugged_in(name, folder)
    return Entrant(agent, source=source)
