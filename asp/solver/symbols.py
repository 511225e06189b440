"""The one place where clingo's symbols become Python terms."""

from functools import lru_cache

from clingo import Symbol, SymbolType

from ruleshift.asp.terms import INFIMUM, MAX_DEPTH, MAX_PARTS, SUPREMUM, Term, Text, compound


def term_of(symbol: Symbol) -> Term:
    """Raises RecursionError for an atom whose arguments pass MAX_DEPTH or MAX_PARTS."""
    return _measured(symbol)[0]


@lru_cache(maxsize=1 << 16)
def _measured(symbol: Symbol) -> tuple[Term, int, int]:
    """The term, its depth, and how many parts it has when written out."""
    match symbol.type:
        case SymbolType.Number:
            return symbol.number, 0, 1
        case SymbolType.String:
            return Text(symbol.string), 0, 1
        case SymbolType.Function:
            name = "-" + symbol.name if symbol.negative else symbol.name
            args = list(map(_measured, symbol.arguments))
            depth = max((1 + below for _, below, _ in args), default=0)
            parts = 1 + sum(count for _, _, count in args)
            if depth > MAX_DEPTH + 1 or parts > MAX_PARTS:
                raise RecursionError
            return compound(name, *(term for term, _, _ in args)), depth, parts
        case SymbolType.Infimum:
            return INFIMUM, 0, 1
    return SUPREMUM, 0, 1
