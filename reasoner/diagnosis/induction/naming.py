"""Names a learned rule's variables as the game's own rules name theirs."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.overlays import recalled_pattern
from ruleshift.asp.language.syntax import (
    Aggregate,
    Atom,
    Condition,
    Function,
    Literal,
    Node,
    Variable,
    atom_of,
    body_atoms,
    walk,
)
from ruleshift.asp.language.vocabulary import DOES, OPTION, RETRACT
from ruleshift.reasoner.diagnosis.induction.clauses import Clause
from ruleshift.reasoner.diagnosis.induction.columns import Column, closure
from ruleshift.reasoner.diagnosis.induction.table import Table

_CHOICES = 3


def variable_names(clause: Clause) -> dict[str, str]:
    """Each takes the name most often used in its place, unless an earlier one has that."""
    table, cases = clause.problem.scope.table, clause.problem.scope.cases
    columns = closure([*cases.columns, *clause.needs])
    conditions = [*cases.trigger, *(column.source for column in columns if column.source)]
    conditions += [c.condition for c in clause.conditions if isinstance(c.condition, Literal)]
    heads = [atom for head in clause.heads for atom in head.atoms]
    atoms = [*(atom for atom, _ in body_atoms(*conditions)), *heads]
    votes = _votes(table, conditions, atoms)
    spares = {column.variable.name: _by_values(table, column) for column in columns}
    names: dict[str, str] = {}
    uses = Counter(node.name for node in walk(*conditions, *heads) if isinstance(node, Variable))
    needed = {*(column.variable for column in clause.needs), *walk(*heads)}
    # Those that will be left blank must not take the best names.
    for variable in sorted(uses, key=lambda name: uses[name] == 1 and Variable(name) not in needed):
        if variable != "_":
            liked = [name for name, _ in votes[variable].most_common(_CHOICES)]
            liked += spares.get(variable, ["Value"])
            liked += (f"{liked[0]}{number}" for number in range(2, 100))
            names[variable] = next(name for name in liked if name not in names.values())
    return names


def _votes(
    table: Table, conditions: Sequence[Condition], atoms: Sequence[Atom]
) -> dict[str, Counter[str]]:
    rules = (rule for layer in table.game.rules.layers[1:] for rule in layer.rules)
    written = [node for node in walk(*rules) if isinstance(node, Atom)]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    offers = [Atom(OPTION[0], atom.args) for atom in atoms if atom.signature == DOES]
    for atom in (recalled_pattern(atom) or _retracted(atom) for atom in [*atoms, *offers]):
        for other in (other for other in written if may_unify(atom, other)):
            for ours, theirs in _aligned(atom, other):
                votes[ours][theirs] += 1
    movers = Counter(
        a.args[0].name for a in written if a.signature == DOES and isinstance(a.args[0], Variable)
    )
    for atom in (atom for atom in atoms[:1] if atom.signature == DOES):
        votes[str(atom.args[0])] = movers - Counter({"_": movers["_"]})
    for condition in conditions:
        if isinstance(condition, Aggregate):
            votes[str(condition.guards[0].term)] = Counter([condition.function[1:].title()])
    return votes


def _by_values(table: Table, column: Column) -> list[str]:
    if column.numeric:
        return ["Value"]
    players = set(map(table.encode, table.game.players))
    return ["Thing"] if players.isdisjoint(column.distinct.tolist()) else ["Player", "Other"]


def _retracted(atom: Atom) -> Atom:
    return (atom.signature == RETRACT and atom_of(atom.args[0])) or atom


def _aligned(ours: Node, theirs: Node) -> Iterator[tuple[str, str]]:
    if isinstance(ours, Variable) and isinstance(theirs, Variable) and theirs.name[0] != "_":
        yield ours.name, theirs.name
    elif isinstance(ours, Atom | Function) and isinstance(theirs, Atom | Function):
        for pair in zip(ours.args, theirs.args, strict=False):
            yield from _aligned(*pair)
