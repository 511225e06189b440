"""Where things lie in a tree's pool: one array of words, in which an address is an index.

A node is a state, and then a seat for each mover there. A seat has an edge for each action. A link
is a joint move that has been tried, and leads to a node once it has one.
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
OUTCOME = 10  # where in a node each player's value lies: the proved one, or else its playouts'
SEATS = 11  # where in a node its seats begin
BUCKETS = 12  # how many lists of nodes there are, by key, at the end of the pool. 0 merges none.
MIRRORED = 13  # how many states were merged with another that is only symmetric to them
PROVING = 14
SEARCHER = 15
WORST = 16  # of all the values possible
BEST = 17
MOST_HINTS = 18  # that an edge remembers
ROOT_LINK = 19
ROOT = 23

# A node.
NODE_END = 0
CHOOSER = 1  # the one seat that has a choice, or else the first. 0 if several have.
NODE_KEY = 2
SAME_BUCKET = 3
TO_END = 4  # 0 until it is proved, and then 1 more than the moves of the proof's main line
STATE = 5

# Seats and edges both start with these.
VISITS = 0
TOTAL = 1  # of the values that the visits had for the mover
WAITING = 2  # the simulations that have passed through, and have no value yet
WEIGHT = 3  # of a chance outcome, or an action's prior. A seat has their sum.

# A seat.
MOVER = 4
SEAT_END = 5
NODE = 6
UNPROVED = 7  # how many of its edges are
SUREST = 8  # the best of the edges that are proved
EDGES = 9

# An edge. Those who move together keep regrets, and a lone mover keeps hints in the same words.
ACTION = 4
LINKS = 5  # the newest link that this edge ends. A chooser's edge has only one.
REGRET = HINTS = 6
PLAYED = HINT_TOTAL = 7  # the sum of the shares that regret matching gave it, or of hints' values
PROOF = 8  # the node that it leads to, once that is proved
EDGE_SIZE = 9

# A link.
KEY = 0
TRIES = 1
CHILD = 2
NEXT = 3
VALUES = 4  # with the solver on, each player's latest value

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
DEPTH = 3  # all the joint moves made in the tree
LINK = 4  # the last one's link, or 0 if there was no room for it
RIPE = 5  # that link is due to get a node
LANE_SIZE = 6

FREE_OPENING = -1

# A row of choices, as in `Game.legal`.
CHOICE_STATE = 0
CHOICE_MOVER = 1
CHOICE_ACTION = 2
CHOICE_WEIGHT = 3
CHOICE_SIZE = 4
