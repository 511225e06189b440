"""The way from a game's KIF symbols to terms, and back.

>>> spelling = Spelling(["Move", "not-filled", "++", "7", "007", "Zoë"])
>>> print(term := spelling.from_kif("(MOVE not-filled ++ 7 007 zoë)"))
move(not_filled,plus_plus,7,n007,zoe)
>>> spelling.to_kif(term)
'(Move not-filled ++ 7 007 Zoë)'
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

from ruleshift.asp.gdl import kif
from ruleshift.asp.gdl.kif import Form
from ruleshift.asp.language.vocabulary import CHANCE_PLAYER
from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.asp.terms import MAX_INTEGER, Compound, Term, compound

_RESERVED = ("not", CHANCE_PLAYER)
_NUMERAL = re.compile(r"0|-?[1-9][0-9]{0,9}")


class Spelling:
    """Case does not count in KIF, so a symbol is written back as the rules first spelt it."""

    def __init__(self, symbols: Iterable[str]) -> None:
        first: dict[str, str] = {}
        for symbol in symbols:
            first.setdefault(symbol.lower(), symbol)
        self._names: dict[str, str] = {}
        self._symbols: dict[str, str] = {}
        numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
        # A symbol that clingo can read as it stands has the first claim to its name.
        for symbol in sorted(first.values(), key=lambda each: identifier(each) != each):
            wanted = identifier(symbol)
            names = (f"{wanted}_{number}" if number > 1 else wanted for number in numbers[wanted])
            name = next(n for n in names if n not in self._symbols and n not in _RESERVED)
            self._names[symbol.lower()], self._symbols[name] = name, symbol

    def name(self, symbol: str) -> str:
        """What the symbol is called as a relation or a function."""
        if (name := self._names.get(symbol.lower())) is None:
            remedy = did_you_mean(symbol, self._symbols.values())
            raise InputError(Problem(f"the rules have no symbol `{symbol}`", remedy=remedy))
        return name

    def constant(self, symbol: str) -> int | str:
        """A numeral is a number only if that number is written back the same."""
        number = _NUMERAL.fullmatch(symbol) and abs(int(symbol)) <= MAX_INTEGER
        return int(symbol) if number else self.name(symbol)

    def term(self, form: Form) -> Term:
        """Raises InputError unless the form is a ground term in the game's symbols."""
        match form:
            case str(symbol) | (str(symbol),):
                return self.constant(symbol)
            case (str(symbol), *args):
                return compound(self.name(symbol), *map(self.term, args))
        raise InputError(Problem(f"`{kif.text_of(form)}` is not a term"))

    def from_kif(self, text: str) -> Term:
        """The term for a move, a role or a fluent. Raises InputError for any other text."""
        found = kif.sentences(text, "<term>")
        if len(found) != 1:
            raise InputError(Problem(f"expected one term, and found {len(found)}"))
        return self.term(found[0].form)

    def to_kif(self, term: Term) -> str:
        """A name that only an overlay has is written as it is."""
        if isinstance(term, Compound):
            return f"({' '.join(map(self.to_kif, (term.name, *term.args)))})"
        return self._symbols.get(str(term), str(term))


def identifier(symbol: str) -> str:
    """The nearest name that clingo accepts for a constant."""
    letters = (each for each in unicodedata.normalize("NFD", symbol) if not _is_accent(each))
    spelt = re.sub(r"(?<=\w)-(?=\w)", "_", "".join(letters))
    words = re.findall(r"[A-Za-z0-9_]+|.", spelt)
    name = "_".join(word if re.match(r"\w", word, re.ASCII) else _word_for(word) for word in words)
    if not name[:1].isalpha():
        return f"n{name}"
    return name.lower() if name.isupper() else name[0].lower() + name[1:]


def _is_accent(character: str) -> bool:
    return bool(unicodedata.combining(character))


def _word_for(character: str) -> str:
    if character.isalpha():
        return f"u{ord(character):x}"
    name = unicodedata.name(character, "mark").lower().removesuffix(" sign").removeprefix("hyphen-")
    return re.sub(r"\W", "_", name)
