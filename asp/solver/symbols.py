"""The one place where clingo's symbols become Python terms."""

from functools import lru_cache

from clingo import Symbol, SymbolType

from ruleshift.asp.terms import INFIMUM, MAX_DEPTH, SUPREMUM, Term, Text, compound


def term_of(symbol: Symbol) -> Term:
    """Raises RecursionError for an atom whose arguments are nested more than MAX_DEPTH deep."""
    return _term_and_depth(symbol)[0]


@lru_cache(maxsize=1 << 16)
def _term_and_depth(symbol: Symbol) -> tuple[Term, int]:
    match symbol.type:
        case SymbolType.Number:
            return symbol.number, 0
        case SymbolType.String:
            return Text(symbol.string), 0
        case SymbolType.Function:
            name = "-" + symbol.name if symbol.negative else symbol.name
            parts = list(map(_term_and_depth, symbol.arguments))
            depth = max((1 + below for _, below in parts), default=0)
            if depth > MAX_DEPTH + 1:
                raise RecursionError
            return compound(name, *(term for term, _ in parts)), depth
        case SymbolType.Infimum:
            return INFIMUM, 0
    return SUPREMUM, 0
