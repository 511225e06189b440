"""Plain words for the vocabulary that all games share. Any other atom stands as it is."""

from __future__ import annotations

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal
from ruleshift.asp.language.syntax import Atom, Variable
from ruleshift.asp.rules import Move
from ruleshift.reasoner.explanation.proofs import Proof
from ruleshift.reasoner.explanation.scene import term_of

# What to say when the atom is true, and when it is false.
_PHRASES = {
    vocabulary.HOLDS: ("{0} is {1}", "{0} is not {1}"),
    vocabulary.PARAM: ("{0} is {1}", "{0} is not {1}"),
    vocabulary.START: ("{0} starts at {1}", "{0} does not start at {1}"),
    vocabulary.NEXT: ("{0} will be {1}", "{0} will not be {1}"),
    vocabulary.DOES: ("{0} plays {1}", "{0} does not play {1}"),
    vocabulary.OPTION: ("{1} is an option for {0}", "{1} is no option for {0}"),
    vocabulary.LEGAL: ("{0} may play {1}", "{0} may not play {1}"),
    vocabulary.REFUSED: ("{1} is refused to {0} for {2}", "{1} is not refused to {0} for {2}"),
    vocabulary.OUTCOME: ("chance may pick {0}, with weight {1}", ""),
    vocabulary.SET: ("{0} becomes {1}", ""),
    vocabulary.TERMINAL: ("the game is over", "the game is not over"),
    vocabulary.GOAL: ("the payoff of {0} is {1}", "the payoff of {0} is not {1}"),
}
# For a false atom whose leading argument alone is known.
_NOTHING = {
    vocabulary.DOES: "{0} makes no move",
    vocabulary.LEGAL: "{0} has no legal action",
    vocabulary.OPTION: "{0} has no option",
    vocabulary.OUTCOME: "chance cannot pick {0}",
    vocabulary.SET: "nothing sets {0}",
    vocabulary.ADD: "nothing adds to {0}",
    vocabulary.GOAL: "{0} has no payoff",
}


def affirmed(atom: Atom) -> str:
    """
    >>> affirmed(Atom("add", ("pot", 4, "pips"))), affirmed(Atom("winner", ("ann",)))
    ('pot +4', 'winner(ann)')
    """
    if atom.signature == vocabulary.ADD and isinstance(atom.args[1], int):
        return f"{atom.args[0]} {atom.args[1]:+}"
    if atom.signature == vocabulary.DOES and atom.args[0] == vocabulary.CHANCE_PLAYER:
        return f"chance picks {atom.args[1]}"
    phrase, _ = _PHRASES.get(atom.signature, ("", ""))
    return phrase.format(*atom.args) or str(atom)


def denied(atom: Atom, instead: Proof | None = None) -> str:
    """
    >>> denied(Atom("legal", ("ann", "bank"))), denied(Atom("winner", (Variable("_"),)))
    ('ann may not play bank', 'there is no winner(_)')
    """
    if instead and instead.atom:
        pairs = zip(atom.args, instead.atom.args, strict=True)
        if atom.signature not in _PHRASES:
            return f"{instead.atom} holds, not {atom}"
        asked = next((one for one, other in pairs if not may_equal(one, other)), atom.args[-1])
        return f"{affirmed(instead.atom)}, not {asked}"
    unknown = [isinstance(arg, Variable) for arg in atom.args]
    if atom.signature in _NOTHING and not unknown[0] and all(unknown[1:]):
        return _NOTHING[atom.signature].format(*atom.args)
    if atom.signature == vocabulary.DOES and unknown[0]:
        return f"nobody plays {'anything' if unknown[1] else atom.args[1]}"
    if atom.signature == vocabulary.REFUSED and unknown == [False, False, True]:
        return f"no rule refuses {atom.args[1]} to {atom.args[0]}"
    if term_of(atom) is None:
        return f"there is no {atom}"
    _, phrase = _PHRASES.get(atom.signature, ("", ""))
    return phrase.format(*atom.args) or f"{atom} does not hold"


def played(move: Move) -> str:
    return " and ".join(
        f"{mover} {'picks' if mover == vocabulary.CHANCE_PLAYER else 'plays'} {action}"
        for mover, action in move.items()
    )
