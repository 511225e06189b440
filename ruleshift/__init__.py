"""A knowledge system for games whose rules change.

>>> import ruleshift
>>> ruleshift.diagnose("pig", ruleshift.shipped("logs/pig_banking_fee.jsonl")).first_violation_lines
[12]

The imports below are the public names. Each is carried out on first use, which keeps the command
line quick to start.
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ruleshift.adapters.logs import read_log as read_log
    from ruleshift.adapters.logs import read_logs as read_logs
    from ruleshift.agents.agent import Agent as Agent
    from ruleshift.agents.agent import Alarm as Alarm
    from ruleshift.agents.agent import Debriefing as Debriefing
    from ruleshift.asp.engines import load_game as load_game
    from ruleshift.asp.game import Game as Game
    from ruleshift.asp.gdl.description import parse_description as parse_description
    from ruleshift.asp.perft import perft as perft
    from ruleshift.asp.position import Position as Position
    from ruleshift.asp.problems import InputError as InputError
    from ruleshift.asp.terms import parse_term as parse_term
    from ruleshift.checking import check as check
    from ruleshift.contests.running import compare as compare
    from ruleshift.documents.saving import save_page as save_page
    from ruleshift.planners.advice import advise as advise
    from ruleshift.planners.imitation.examples import capture as capture
    from ruleshift.planners.imitation.habits import learn_habits as learn_habits
    from ruleshift.planners.imitation.habits import with_habits as with_habits
    from ruleshift.planners.imitation.imitating import imitate as imitate
    from ruleshift.planners.insight import study as study
    from ruleshift.planners.mcts.planner import Planner as Planner
    from ruleshift.planners.mcts.settings import Budget as Budget
    from ruleshift.planners.neural.assessing import assess as assess
    from ruleshift.planners.neural.imitating import network_learner as network_learner
    from ruleshift.planners.neural.lockstep import scripted_examples as scripted_examples
    from ruleshift.planners.neural.model import Network as Network
    from ruleshift.planners.neural.model import read_network as read_network
    from ruleshift.planners.neural.settings import TrainingSettings as TrainingSettings
    from ruleshift.planners.neural.training import train as train
    from ruleshift.planners.puzzles.plans import PuzzlePlan as PuzzlePlan
    from ruleshift.planners.puzzles.plans import find_plan as find_plan
    from ruleshift.planners.tasks.traces import read_trace as read_trace
    from ruleshift.planners.trees.brackets import parse_tree as parse_tree
    from ruleshift.planners.trees.solving import solve as solve
    from ruleshift.planners.trees.suspicions import Suspicion as Suspicion
    from ruleshift.planners.trees.unrolling import unroll as unroll
    from ruleshift.reasoner.analysis.analyze import analyze as analyze
    from ruleshift.reasoner.diagnosis.diagnose import diagnose as diagnose
    from ruleshift.reasoner.diagnosis.moments import moment_at as moment_at
    from ruleshift.reasoner.epistemic.knowledge import Knowledge as Knowledge
    from ruleshift.reasoner.explanation.contrast import contrast as contrast
    from ruleshift.reasoner.explanation.explain import explain as explain
    from ruleshift.reasoner.odds.odds import odds as odds
    from ruleshift.redesign.adapting import adapt as adapt
    from ruleshift.redesign.drawing import model_svg as model_svg
    from ruleshift.redesign.generating import model_code as model_code
    from ruleshift.redesign.playing import play_model as play_model
    from ruleshift.redesign.reading import read_model as read_model
    from ruleshift.reports.comparison import comparison_page as comparison_page
    from ruleshift.reports.diagnosis import diagnosis_page as diagnosis_page
    from ruleshift.reports.game_tree import tree_svg as tree_svg
    from ruleshift.reports.replay import replay_page as replay_page
    from ruleshift.reports.tournament import tournament_page as tournament_page
    from ruleshift.reports.training import training_page as training_page
    from ruleshift.runner.running import run_scenarios as run_scenarios
    from ruleshift.simulating import simulate as simulate
    from ruleshift.solving.situation import read_tree as read_tree
    from ruleshift.tournaments.plan import Plan as Plan
    from ruleshift.tournaments.running import read_results as read_results
    from ruleshift.tournaments.running import tournament as tournament


def shipped(name: str) -> Path:
    """The path of a sample log or scenario, such as `logs/pig_clean.jsonl`."""
    from importlib.resources import files

    return Path(str(files("ruleshift.scenarios"))) / name


@cache
def _homes() -> dict[str, str]:
    """The module of each public name, read from the imports that type checkers see."""
    import ast

    nodes = ast.walk(ast.parse(Path(__file__).read_bytes()))
    imports = (node for node in nodes if isinstance(node, ast.ImportFrom))
    return {each.name: str(node.module) for node in imports for each in node.names if each.asname}


def __dir__() -> list[str]:
    return [*_homes(), "shipped"]


if not TYPE_CHECKING:  # A type checker would let any misspelt name pass.

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return __dir__()
        if name not in _homes():
            raise AttributeError(f"module 'ruleshift' has no attribute {name!r}")
        from ruleshift.arguments import accepting_names

        found = getattr(import_module(_homes()[name]), name)
        return found if isinstance(found, type) else accepting_names(found)
