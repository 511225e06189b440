"""Chains of influence in words."""

from __future__ import annotations

from dataclasses import dataclass

from ruleshift.asp.catalogue import shown_path
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.printing import readable
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Comparison, Expression, Source, Variable
from ruleshift.reasoner.explanation.summary import heading
from ruleshift.reasoner.influences.chains import Chain, Hop
from ruleshift.reasoner.influences.unifying import MARK, NAMELESS, map_atom

_AMOUNTS = {1: "more {}", -1: "less {}", 0: "a change in {}"}
_TRUTHS = {1: "{}", -1: "{} less often", 0: "a change in {}"}
_BEARINGS = {1: "helps", -1: "works against", 0: "bears on"}
# These show in the hop that follows them.
_PASSED_OVER = (vocabulary.ADD, vocabulary.SET, vocabulary.OUTCOME)


@dataclass(frozen=True)
class Reason:
    """Sentences, and the chain that they tell of."""

    lines: tuple[str, ...]
    chain: Chain = ()

    def hops(self) -> list[dict[str, object]]:
        return [
            {
                "quantity": _subject(hop),
                "sign": hop.sign,
                "file": hop.source and shown_path(hop.source.location.file),
                "line": hop.source and hop.source.location.line,
            }
            for hop in self.chain
            if not hop.quantity.atom.name.startswith("_")
        ]


def cited(source: Source | None) -> str:
    """A rule in its author's words, with its place."""
    return heading(source) if source else ""


def told(chain: Chain) -> str:
    shown = [
        hop
        for at, hop in enumerate(chain)
        if not hop.quantity.atom.name.startswith("_")
        and (hop.quantity.atom.signature not in _PASSED_OVER or at == len(chain) - 1)
    ]
    first, *rest = [_phrase(hop) for hop in shown] or ["it"]
    listed = ", ".join(rest[:-1]) + " and " * (len(rest) > 1) + "".join(rest[-1:])
    return first[0].upper() + first[1:] + (f" means {listed}" if rest else "")


def to_a_goal(chain: Chain, task: str) -> Reason:
    """The chain starts with a change, or with an action, and its last hop is the goal."""
    origin = [f"The rules have changed: {cited(chain[0].source)}"] if chain[0].source else []
    bearing = f"{told(chain)}, which {_BEARINGS[chain[-1].sign]} the goal of `{task}`."
    return Reason((*origin, bearing), chain)


def _phrase(hop: Hop) -> str:
    phrases = _TRUTHS if hop.quantity.place is None else _AMOUNTS
    return phrases[hop.sign].format(f"`{_subject(hop)}`")


def _subject(hop: Hop) -> str:
    atom, place = hop.quantity
    atom = map_atom(atom, _plain)
    if atom.signature in (vocabulary.HOLDS, vocabulary.PARAM, *_PASSED_OVER[:2]):
        name, value = atom.args[:2]
        return readable(name if place else Comparison(name, "=", value))
    if atom.signature == vocabulary.DOES:
        return readable(atom.args[1])
    return readable(Atom(atom.name, tuple(e for at, e in enumerate(atom.args) if at != place)))


def _plain(leaf: Expression) -> Expression:
    if not isinstance(leaf, Variable):
        return leaf
    name = leaf.name.partition(MARK)[0].rstrip("'")
    return ANONYMOUS if name == NAMELESS or name.startswith("_") else Variable(name)
