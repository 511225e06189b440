"""An answer set that looks atoms up by their most telling argument, and does not read them all."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from ruleshift.asp.language.evaluation import Binding, ground_term, match, substitute
from ruleshift.asp.language.model import Model
from ruleshift.asp.language.syntax import Atom, Expression, Function
from ruleshift.asp.terms import Signature, Term, compound, signature


class IndexedModel(Model):
    def __init__(self, atoms: Iterable[Term]) -> None:
        super().__init__(atoms)
        self._tables = cache(self._table)

    def matching(self, pattern: Atom, binding: Binding) -> Iterator[tuple[Term, Binding]]:
        args = (substitute(each, binding) for each in pattern.args)
        for row in self.candidates(pattern.signature, args):
            if (extended := match(pattern.args, row, binding)) is not None:
                yield compound(pattern.name, *row), extended

    def candidates(
        self, predicate: Signature, args: Iterable[Expression]
    ) -> list[tuple[Term, ...]]:
        """The rows that might fit these arguments, in order."""
        choices = [self.rows(predicate)]
        for place, arg in enumerate(args):
            key: object = ground_term(arg)
            if key is None and isinstance(arg, Function):
                key = arg.name, len(arg.args)
            if key is not None:
                choices.append(self._tables(predicate, place).get(key, []))
        return min(choices, key=len)

    def _table(self, predicate: Signature, place: int) -> dict[object, list[tuple[Term, ...]]]:
        table: dict[object, list[tuple[Term, ...]]] = defaultdict(list)
        for row in self.rows(predicate):
            table[row[place]].append(row)
            table[signature(row[place])].append(row)
        return dict(table)
