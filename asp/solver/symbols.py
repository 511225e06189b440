"""The one place where clingo's symbols become Python terms."""

from functools import lru_cache

from clingo import Symbol, SymbolType

from ruleshift.asp.terms import INFIMUM, SUPREMUM, Term, Text, compound


@lru_cache(maxsize=1 << 16)
def term_of(symbol: Symbol) -> Term:
    match symbol.type:
        case SymbolType.Number:
            return symbol.number
        case SymbolType.String:
            return Text(symbol.string)
        case SymbolType.Function:
            name = "-" + symbol.name if symbol.negative else symbol.name
            return compound(name, *map(term_of, symbol.arguments))
        case SymbolType.Infimum:
            return INFIMUM
    return SUPREMUM
