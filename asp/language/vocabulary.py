"""The predicates that every game shares. `kb/frame.lp` gives their meaning."""

from ruleshift.asp.terms import Signature

CHANCE_PLAYER = "chance"

# What a game derives.
PLAYER: Signature = ("player", 1)
INIT: Signature = ("init", 2)
DEFAULT: Signature = ("default", 2)
RANGE: Signature = ("range", 3)
PUBLIC_PARAMETER: Signature = ("public_parameter", 1)
OPTION: Signature = ("option", 2)
OPEN: Signature = ("open", 2)
REFUSED: Signature = ("refused", 3)
CHANCE: Signature = ("chance", 2)
SET: Signature = ("set", 3)
ADD: Signature = ("add", 3)
TERMINAL: Signature = ("terminal", 0)
GOAL: Signature = ("goal", 2)
FAULT: Signature = ("fault", 1)
WORTH: Signature = ("worth", 4)
PREFER: Signature = ("prefer", 3)
FEATURE: Signature = ("feature", 3)
LONGEST_GAME: Signature = ("longest_game", 1)
TRANSLATED_FROM: Signature = ("translated_from", 1)

# What a game may tell the planner. docs/advice.md gives their meaning.
UNWISE: Signature = ("unwise", 2)
WORTH_SCALE: Signature = ("worth_scale", 1)
WORTH_HORIZON: Signature = ("worth_horizon", 1)

# What a game may tell those who model its players. docs/agents.md gives their meaning.
RIVAL_HABIT: Signature = ("rival_habit", 2)
RIVAL_CHOICE: Signature = ("rival_choice", 6)

# What a game may tell `advise` and `odds`. docs/advice.md gives their meaning.
WORTH_RIVAL: Signature = ("worth_rival", 2)
WORTH_ASSUMES: Signature = ("worth_assumes", 3)
WORTH_COVERS_CHANCE: Signature = ("worth_covers_chance", 0)
FORECAST_TURN_ENDS: Signature = ("forecast_turn_ends", 1)
FORECAST_KEEPS: Signature = ("forecast_keeps", 2)
FORECAST_SKIPS: Signature = ("forecast_skips", 3)
FORECAST_SCENE: Signature = ("forecast_scene", 3)
FORECAST_QUESTION: Signature = ("forecast_question", 1)

# What a game may tell the learners. docs/imitate.md gives their meaning.
PRACTICE_PARAMETER: Signature = ("practice_parameter", 2)
RESULT_SHARE: Signature = ("result_share", 4)
CONDUCT_APPLIES: Signature = ("conduct_applies", 2)
CONDUCT_BROKEN: Signature = ("conduct_broken", 2)

# What a game may tell reports about its board. docs/reports.md gives their meaning.
BOARD_RING: Signature = ("board_ring", 2)
BOARD_GRID: Signature = ("board_grid", 3)
BOARD_HEX: Signature = ("board_hex", 3)
BOARD_LABEL: Signature = ("board_label", 2)
BOARD_COLOUR: Signature = ("board_colour", 2)
BOARD_PIECE: Signature = ("board_piece", 2)
BOARD_OWNER: Signature = ("board_owner", 2)
BOARD_NOTE: Signature = ("board_note", 2)
BOARD_PLACES = frozenset([BOARD_RING, BOARD_GRID, BOARD_HEX])
BOARD = frozenset([*BOARD_PLACES, BOARD_LABEL, BOARD_COLOUR, BOARD_PIECE, BOARD_OWNER, BOARD_NOTE])

# What the reasoner adds before it values a state.
FORECAST_ANSWER: Signature = ("forecast_answer", 3)

# What an overlay adds.
OVERRIDE: Signature = ("override", 2)
RETRACT: Signature = ("retract", 1)
WAS: Signature = ("was", 1)

# What the engine supplies.
HOLDS: Signature = ("holds", 2)
DOES: Signature = ("does", 2)

# What the frame derives.
PARAM: Signature = ("param", 2)
START: Signature = ("start", 2)
LEGAL: Signature = ("legal", 2)
OUTCOME: Signature = ("outcome", 2)
NEXT: Signature = ("next", 2)
CHANGED: Signature = ("_changed", 2)
SETUP_FAULT: Signature = ("_setup_fault", 1)
STATE_FAULT: Signature = ("_state_fault", 1)
STEP_FAULT: Signature = ("_step_fault", 1)

PREDICATES: frozenset[Signature] = frozenset(
    value for value in list(globals().values()) if isinstance(value, tuple)
)
