"""Slow and literal versions of the logic and the searches, which share no code with the product.

A tree is a leaf's payoffs, or a list of a mover and subtrees. A node is the path to it.
"""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

NAMES = "ABC"
CHANCE = "chance"


def random_tree(random, height, *, ties, mover=0, players=2, irregular=False):
    """Alternating and at least binary, unless irregular. Then it has chance and forced moves."""
    if height == 0:
        return tuple(random.randrange(3 if ties else 10**6) for _ in range(players))
    heights = [height - 1, *(random.randrange(height) for _ in range(random.choice([1, 1, 2])))]
    random.shuffle(heights)
    if irregular:
        mover = random.choice([*range(players)] * 3 + [CHANCE])
        heights = heights[: random.choice([1, 3, 3, 3, 3])]
    after = 0 if irregular else (mover + 1) % players
    kind = {"ties": ties, "mover": after, "players": players, "irregular": irregular}
    return [mover, *(random_tree(random, each, **kind) for each in heights)]


def written(tree):
    if isinstance(tree, tuple):
        return f"({', '.join(map(str, tree))})"
    mover = CHANCE if tree[0] == CHANCE else NAMES[tree[0]]
    return f"{mover}[{' '.join(map(written, tree[1:]))}]"


def nodes(tree, path=()):
    """Each path with its subtree, in the order in which the product numbers them."""
    yield path, tree
    if isinstance(tree, list):
        for place, child in enumerate(tree[1:], 1):
            yield from nodes(child, (*path, place))


def height(tree):
    return 0 if isinstance(tree, tuple) else 1 + max(map(height, tree[1:]))


def mean(vectors):
    return tuple(Fraction(sum(column), len(vectors)) for column in zip(*vectors, strict=True))


def strategies(tree, seat):
    own = [(path, sub) for path, sub in nodes(tree) if isinstance(sub, list) and sub[0] == seat]
    for picks in product(*(range(1, len(sub)) for _, sub in own)):
        yield {path: pick for (path, _), pick in zip(own, picks, strict=True)}


def played(tree, moves, path=()):
    if isinstance(tree, tuple):
        return tree
    if tree[0] == CHANCE:
        return mean([played(tree[n], moves, (*path, n)) for n in range(1, len(tree))])
    return played(tree[moves[path]], moves, (*path, moves[path]))


def security(tree, seat):
    return max(
        min(played(tree, own | other)[seat] for other in strategies(tree, 1 - seat))
        for own in strategies(tree, seat)
    )


def best_reply(tree, seat, others):
    return max(played(tree, others | own)[seat] for own in strategies(tree, seat))


def equilibria(tree, players=2):
    """Every profile of strategies in which no mover gains by another move at any node."""
    choices = [(p, sub) for p, sub in nodes(tree) if isinstance(sub, list) and sub[0] != CHANCE]
    for parts in product(*(strategies(tree, seat) for seat in range(players))):
        moves = {path: pick for part in parts for path, pick in part.items()}
        if all(
            played(sub, moves, path)[sub[0]] >= played(sub[n], moves, (*path, n))[sub[0]]
            for path, sub in reversed(choices)
            for n in range(1, len(sub))
        ):
            yield moves


def knows(chain, tree, holds):
    """Decide, where `holds` judges a chain of players before the last one's evaluation."""
    if isinstance(tree, tuple):
        return True
    if len(tree) == 2 or tree[0] == CHANCE:
        return all(knows(chain, child, holds) for child in tree[1:])
    longer = (*chain, tree[0])
    return holds(longer) and all(knows(longer, child, holds) for child in tree[1:])


class Worlds(NamedTuple):
    """The atoms of each world, and for each player each world's cell. World 0 is actual."""

    atoms: dict
    cells: list

    def true(self, formula, world=0):
        match formula:
            case ("not", inner):
                return not self.true(inner, world)
            case ("&" | "|" | "->" | "<->" as sign, left, right):
                one, other = self.true(left, world), self.true(right, world)
                table = {"&": one & other, "|": one | other, "->": one <= other}
                return table.get(sign, one == other)
            case ("K", seat, inner):
                return all(self.true(inner, each) for each in self.alike(seat, world))
            case ("C", inner):
                return all(self.true(inner, each) for each in self.connected(world))
        return formula in self.atoms[world]

    def alike(self, seat, world):
        return [each for each in self.atoms if self.cells[seat][each] == self.cells[seat][world]]

    def connected(self, world):
        found = {world}
        for _ in self.atoms:
            found |= {w for v in found for p in range(len(self.cells)) for w in self.alike(p, v)}
        return found

    def announced(self, formula):
        kept = {world: atoms for world, atoms in self.atoms.items() if self.true(formula, world)}
        return Worlds(kept, self.cells)

    def chain(self, seats):
        return self.true(chain_formula(seats, seats[-1]))


def chain_formula(seats, owner):
    return ("K", seats[0], chain_formula(seats[1:], owner)) if seats else f"E_{NAMES[owner]}"


def random_worlds(random, count, players=2):
    """Each evaluation is constant in its owner's cells, and the actual world has all atoms."""
    cells = [[random.randrange(count) for _ in range(count)] for _ in range(players)]
    atoms = {
        world: {"p"} if random.random() < 0.6 or not world else set() for world in range(count)
    }
    for seat, own in enumerate(cells):
        lacking = {cell for cell in own if random.random() < 0.3} - {own[0]}
        for world in (each for each in atoms if own[each] not in lacking):
            atoms[world].add(f"E_{NAMES[seat]}")
    return Worlds(atoms, cells)


def random_formula(random, size, players=2):
    if size == 0:
        return random.choice(["p", *(f"E_{name}" for name in NAMES[:players])])
    kind = random.choice(["not", "not", "K", "K", "K", "K", "C", "&", "|", "->", "<->"])
    if kind in ("not", "C", "K"):
        seat = [random.randrange(players)] * (kind == "K")
        return (kind, *seat, random_formula(random, size - 1, players))
    left = random.randrange(size)
    return (kind, *(random_formula(random, each, players) for each in (left, size - 1 - left)))


def spelt(formula):
    match formula:
        case ("K", seat, inner):
            return f"K_{NAMES[seat]} {spelt(inner)}"
        case (sign, inner):
            return f"{sign} {spelt(inner)}"
        case (sign, left, right):
            return f"({spelt(left)} {sign} {spelt(right)})"
    return formula
