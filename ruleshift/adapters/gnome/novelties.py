"""The novelties that GNOME-p3 can be given: one of its phase 1 presets, or a user's Python file."""

from __future__ import annotations

import ast
from pathlib import Path

from ruleshift.asp.files import read_text
from ruleshift.asp.problems import InputError, Location, Problem, did_you_mean

ALL_PRESETS = "phase1"

_HOOK = "inject_novelty"
_GRADES = ("T1", "T2", "E1", "E2", "M1", "M2", "H1", "H2")
_NAMED = {
    "class": (
        "avenue_differential_treatment",
        "color_taxation",
        "compound_interest_on_cash_when_passing_go",
        "compound_interest_on_mortgage_when_passing_go",
        "jail_times_limited",
        "jail_visitation_fee",
        "luxury_hotel",
        "multiple_asset_types_not_permissible",
        "new_class_of_railroads",
        "ownership_based_tax",
        "tax_reduces_wealth_inequality",
    ),
    "attribute": (
        "bank_zero_sum",
        "change_monopolized_property_rent_factor",
        "change_monopolized_property_rent_factor_2",
        "dynamic_bank_attribute_inflation",
        "dynamic_mortgage",
        "dynamic_rent_change",
        "increase_hotel_limit",
        "increase_house_limit_per_property",
        "reduce_house_limit",
    ),
    "representation": (
        "black_white_properties",
        "change_game_termination_die_roll_limit",
        "change_game_termination_time_limit",
        "dummy_player",
        "fork_at_free_parking",
        "hide_other_player_assets",
        "hide_player_color_sets",
        "incorrect_property_colors",
        "move_all_players_after_die_roll",
        "pay_tax_when_passing_tax_locations",
        "property_name_change",
    ),
}
# Each preset's level.
PRESETS = {
    name: level
    for number, (level, named) in enumerate(_NAMED.items(), 1)
    for name in (*(f"M6_L{number}_{grade}" for grade in _GRADES), *named)
}


def read_novelty(novelty: str) -> dict[str, str]:
    """What the simulator's process needs to apply the novelty."""
    if novelty in PRESETS:
        return {"preset": novelty}
    path = Path(novelty)
    if path.suffix.lower() == ".py":
        return {"file": novelty, "source": _source(path)}
    choices = f"Give a phase 1 preset, or a Python file that defines `{_HOOK}(gameboard)`."
    if path.suffix.lower() == ".lp":
        cause = "GNOME-p3 plays by its own code, so a rule file cannot change it"
        raise InputError(Problem(cause, Location(novelty), choices))
    guess = did_you_mean(novelty, PRESETS)
    cause = f"GNOME-p3 has no preset called `{novelty}`"
    raise InputError(Problem(cause, remedy=f"{guess} {choices}".strip()))


def _source(path: Path) -> str:
    source = read_text(path)
    try:
        module = ast.parse(source)
    except (SyntaxError, ValueError) as error:
        where = Location(str(path), getattr(error, "lineno", None))
        raise InputError(Problem(f"this is not Python: {error.args[0]}", where)) from None
    if not any(isinstance(node, ast.FunctionDef) and node.name == _HOOK for node in module.body):
        remedy = f"Define `{_HOOK}(gameboard)`, which changes the gameboard before each game."
        raise InputError(Problem(f"it has no function `{_HOOK}`", Location(str(path)), remedy))
    return source
