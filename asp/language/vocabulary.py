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
