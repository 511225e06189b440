"""Hands a model of `brute_force` to the product."""

from brute_force import NAMES

from ruleshift import Knowledge
from ruleshift.reasoner.epistemic.formulas import parse_formula
from ruleshift.reasoner.epistemic.kripke import Kripke, World


def modelled(worlds):
    players = tuple(NAMES[: len(worlds.cells)])
    listed = [
        World(
            str(world),
            frozenset(parse_formula(atom, players) for atom in atoms),
            tuple(cells[world] for cells in worlds.cells),
        )
        for world, atoms in worlds.atoms.items()
    ]
    return Knowledge.of_model(Kripke(players, listed))
