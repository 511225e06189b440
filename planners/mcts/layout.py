"""Where things lie in a tree's pool: one array of words, in which an address is an index.

A node is a state, and then a seat for each mover who has a choice there. A seat has an edge for
each action. A link is a joint move that has been tried, and leads to a node once it has one.
"""

# A share is an integer out of ONE. A value is an integer in steps of 1 / VALUE_UNIT.
ONE = 1 << 16
VALUE_UNIT = 256
# Counts and totals are halved here, so that totals of 32-bit goals fit in a word.
MOST_VISITS = 1 << 22
# The seats that one simulation may pass, before its last joint move.
LONGEST_PATH = 250

# The header.
FLUENTS = 0
MOVERS = 1
EXPLORATION = 2
GROW_AFTER = 3
PATH_SIZE = 4
FREE = 5
LIMIT = 6
NODES = 7
LOWEST = 8  # of all the values seen
HIGHEST = 9
ROOT_LINK = 10
ROOT = 14

# A node. Its seats follow its state.
NODE_END = 0
STATE = 1

# Seats and edges both start with these.
VISITS = 0
TOTAL = 1  # of the values that the visits had for the mover
WAITING = 2  # the simulations that have passed through, and have no value yet
WEIGHT = 3  # of a chance outcome, or an action's prior. A seat has their sum.

# A seat.
MOVER = 4
SEAT_END = 5
EDGES = 6

# An edge.
ACTION = 4
LINKS = 5  # the newest link whose last mover takes this edge
REGRET = 6
PLAYED = 7  # the sum of the shares that regret matching has given it
EDGE_SIZE = 8

# A link.
KEY = 0
TRIES = 1
CHILD = 2
NEXT = 3
LINK_SIZE = 4

# A path is where it ends, and then a turn for each seat that it passed.
PATH_END = 0
TURNS = 1

# A turn.
SEAT = 0
EDGE = 1
ODDS = 2  # the share with which regret matching drew the edge, or else 0
TURN_SIZE = 3

# A lane is one simulation of a wave.
SEED = 0
OPENING = 1  # the number of the edge to take at the root, or else FREE_OPENING
DRAWS = 2  # the moves that chance made in the tree
RIPE_LINK = 3  # the link that is due to get a node, or else 0
LANE_SIZE = 4

FREE_OPENING = -1

# A row of choices, as in `Game.legal`.
CHOICE_STATE = 0
CHOICE_MOVER = 1
CHOICE_ACTION = 2
CHOICE_WEIGHT = 3
CHOICE_SIZE = 4
