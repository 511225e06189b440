"""A knowledge system for games whose rules change.

>>> import ruleshift
>>> pig = ruleshift.load_game("pig")
>>> log = ruleshift.read_log(ruleshift.shipped("logs/pig_banking_fee.jsonl"))
>>> ruleshift.diagnose(pig, [log]).first_violation_lines
[12]

Names are imported on first use, which keeps the command line quick to start.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ruleshift.adapters.logs import read_log
    from ruleshift.agents.agent import Agent, Alarm, Debriefing
    from ruleshift.asp.engines import load_game
    from ruleshift.asp.game import Game
    from ruleshift.asp.position import Position
    from ruleshift.asp.problems import InputError
    from ruleshift.asp.terms import parse_term
    from ruleshift.contests.running import compare
    from ruleshift.planners.advice import advise
    from ruleshift.planners.imitation.examples import capture
    from ruleshift.planners.imitation.habits import learn_habits, with_habits
    from ruleshift.planners.imitation.imitating import imitate
    from ruleshift.planners.insight import study
    from ruleshift.planners.mcts.planner import Planner
    from ruleshift.planners.mcts.settings import Budget
    from ruleshift.planners.neural.assessing import assess
    from ruleshift.planners.neural.imitating import network_learner
    from ruleshift.planners.neural.lockstep import scripted_examples
    from ruleshift.planners.neural.model import Network, read_network
    from ruleshift.planners.neural.settings import TrainingSettings
    from ruleshift.planners.neural.training import train
    from ruleshift.planners.puzzles.plans import PuzzlePlan, find_plan
    from ruleshift.planners.tasks.traces import read_trace
    from ruleshift.planners.trees.brackets import parse_tree
    from ruleshift.planners.trees.solving import solve
    from ruleshift.planners.trees.suspicions import Suspicion
    from ruleshift.planners.trees.unrolling import unroll
    from ruleshift.reasoner.analysis.analyze import analyze
    from ruleshift.reasoner.diagnosis.diagnose import diagnose
    from ruleshift.reasoner.diagnosis.moments import moment_at
    from ruleshift.reasoner.epistemic.knowledge import Knowledge
    from ruleshift.reasoner.explanation.explain import explain
    from ruleshift.reasoner.odds.odds import odds
    from ruleshift.redesign.adapting import adapt
    from ruleshift.redesign.drawing import model_svg
    from ruleshift.redesign.generating import model_code
    from ruleshift.redesign.playing import play_model
    from ruleshift.redesign.reading import read_model
    from ruleshift.redesign.recording import write_traces
    from ruleshift.reports.comparison import comparison_page
    from ruleshift.reports.game_tree import tree_svg
    from ruleshift.reports.replay import replay_page
    from ruleshift.reports.training import training_page
    from ruleshift.solving.situation import read_tree
    from ruleshift.tournaments.plan import Plan
    from ruleshift.tournaments.running import read_results, tournament

_HOMES = {
    "Agent": "agents.agent",
    "Alarm": "agents.agent",
    "Budget": "planners.mcts.settings",
    "Debriefing": "agents.agent",
    "Game": "asp.game",
    "InputError": "asp.problems",
    "Knowledge": "reasoner.epistemic.knowledge",
    "Network": "planners.neural.model",
    "Plan": "tournaments.plan",
    "Planner": "planners.mcts.planner",
    "Position": "asp.position",
    "PuzzlePlan": "planners.puzzles.plans",
    "Suspicion": "planners.trees.suspicions",
    "TrainingSettings": "planners.neural.settings",
    "adapt": "redesign.adapting",
    "advise": "planners.advice",
    "analyze": "reasoner.analysis.analyze",
    "assess": "planners.neural.assessing",
    "capture": "planners.imitation.examples",
    "compare": "contests.running",
    "comparison_page": "reports.comparison",
    "diagnose": "reasoner.diagnosis.diagnose",
    "explain": "reasoner.explanation.explain",
    "find_plan": "planners.puzzles.plans",
    "imitate": "planners.imitation.imitating",
    "learn_habits": "planners.imitation.habits",
    "load_game": "asp.engines",
    "model_code": "redesign.generating",
    "model_svg": "redesign.drawing",
    "moment_at": "reasoner.diagnosis.moments",
    "network_learner": "planners.neural.imitating",
    "odds": "reasoner.odds.odds",
    "parse_term": "asp.terms",
    "parse_tree": "planners.trees.brackets",
    "play_model": "redesign.playing",
    "read_log": "adapters.logs",
    "read_model": "redesign.reading",
    "read_network": "planners.neural.model",
    "read_results": "tournaments.running",
    "read_trace": "planners.tasks.traces",
    "read_tree": "solving.situation",
    "replay_page": "reports.replay",
    "scripted_examples": "planners.neural.lockstep",
    "solve": "planners.trees.solving",
    "study": "planners.insight",
    "tournament": "tournaments.running",
    "train": "planners.neural.training",
    "training_page": "reports.training",
    "tree_svg": "reports.game_tree",
    "unroll": "planners.trees.unrolling",
    "with_habits": "planners.imitation.habits",
    "write_traces": "redesign.recording",
}

__all__ = [
    "Agent",
    "Alarm",
    "Budget",
    "Debriefing",
    "Game",
    "InputError",
    "Knowledge",
    "Network",
    "Plan",
    "Planner",
    "Position",
    "PuzzlePlan",
    "Suspicion",
    "TrainingSettings",
    "adapt",
    "advise",
    "analyze",
    "assess",
    "capture",
    "compare",
    "comparison_page",
    "diagnose",
    "explain",
    "find_plan",
    "imitate",
    "learn_habits",
    "load_game",
    "model_code",
    "model_svg",
    "moment_at",
    "network_learner",
    "odds",
    "parse_term",
    "parse_tree",
    "play_model",
    "read_log",
    "read_model",
    "read_network",
    "read_results",
    "read_trace",
    "read_tree",
    "replay_page",
    "scripted_examples",
    "shipped",
    "solve",
    "study",
    "tournament",
    "train",
    "training_page",
    "tree_svg",
    "unroll",
    "with_habits",
    "write_traces",
]


def shipped(name: str) -> Path:
    """The path of a sample log or scenario, such as `logs/pig_clean.jsonl`."""
    from importlib.resources import files

    return Path(str(files("ruleshift.scenarios"))) / name


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'ruleshift' has no attribute {name!r}")
    return getattr(import_module(f"ruleshift.{_HOMES[name]}"), name)
