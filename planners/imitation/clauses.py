"""Says one learned rule, both in clingo and in words."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ruleshift.asp.language.printing import laid_out
from ruleshift.asp.language.vocabulary import FEATURE
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import MAX_INTEGER, Compound, Term, arguments, functor, substituted
from ruleshift.planners.imitation.conditions import (
    ANY,
    PLAYER,
    Able,
    Bound,
    Condition,
    Extreme,
    Fact,
    Formula,
    is_fixing,
    is_variable,
    seat_variables,
    variables,
)
from ruleshift.planners.imitation.decision_lists import Learned
from ruleshift.reasoner.phrases import counted, wrapped


class Clause:
    """One rule, as literals and as phrases."""

    def __init__(self, rules: Rules, learned: Learned) -> None:
        self._learned, self._kind = learned, learned.table.action
        self._fixed = {x.quantity: x.value for x in learned.conditions if is_fixing(x)}
        self._action = substituted(self._kind, self._fixed)
        self._of_features = rules.derives(FEATURE)
        seats = seat_variables(len(rules.players))
        # Each quantity that has been read, and the variable that holds it.
        self._holders: dict[Term, str] = {x: str(x) for x in (*seats, *variables(self._kind))}
        self._holders |= {name: str(value) for name, value in self._fixed.items()}
        self._literals: list[str] = []
        self._phrases = [self._add(x) for x in learned.conditions if not is_fixing(x)]
        used = set(re.findall(r"\w+", " ".join([str(self._action), *self._literals])))
        self.rivals = {name: gap for gap, name in enumerate(seats) if gap and name in used}
        self._literals[:0] = [
            self._legal(self._action),
            *(
                f"sits_after({PLAYER}, {gap}, {name})"
                if len(seats) > 2
                else f"player({name}), {name} != {PLAYER}"
                for name, gap in self.rivals.items()
            ),
        ]

    def words(self) -> str:
        said = f"{self._action}{' if ' * bool(self._phrases)}{' and '.join(self._phrases)}"
        return re.sub(r"\w+", lambda word: str(self._fixed.get(word[0], word[0])), said)

    def text(self, rank: int) -> str:
        decides, agreement = self._learned.decides, self._learned.agreement
        record = f"Right in {agreement:.1%} of the {counted(decides, 'decision')} that fell to it."
        comment = commented(f"{'Otherwise play' if rank > 1 else 'Play'} {self.words()}. {record}")
        rule = laid_out(f"would_play({PLAYER}, {self._action}, {rank})", self._literals)
        return f"{comment}\n{rule}"

    def intention(self) -> str:
        """The action that the conditions make, legal or not."""
        literals = [f"player({PLAYER})", *self._literals[1:]]
        return laid_out(f"might_play({PLAYER}, {self._action})", literals)

    def _legal(self, action: Term) -> str:
        """A bare variable would fit any action, and all but numbers sort after the largest."""
        is_bare = self._kind == self._learned.table.amount and is_variable(action)
        return f"legal({PLAYER}, {action})" + f", {action} <= {MAX_INTEGER}" * is_bare

    def _add(self, condition: Condition) -> str:
        """Adds the condition's literals, and returns its phrase."""
        match condition:
            case Able(action, holds):
                self._literals.append(f"{'not ' * (not holds)}legal({PLAYER}, {action})")
                return f"{action} is {'not ' * (not holds)}legal"
            case Fact():
                return self._add_fact(condition)
            case Extreme():
                return self._add_extreme(condition)
            case Formula(variable):
                amount = condition.written(self._holder)
                self._literals.append(f"{self._holder(variable)} = {amount}")
                return f"{variable} is {condition.written()}"
            case Bound(added, taken_off, at_least, limit):
                held = [[self._holder(each) for each in side] for side in (added, taken_off)]
                self._literals.append(f"{_sum(*held)} {'>=' if at_least else '<'} {limit}")
                return f"{_sum(added, taken_off)} is {'at least' if at_least else 'below'} {limit}"

    def _add_fact(self, fact: Fact) -> str:
        name, value, no = fact.quantity, fact.value, "not " * (not fact.holds)
        if is_variable(name):
            self._literals.append(f"{self._holder(name)} != {value}")
        else:
            self._literals.append(no + self._reading(name, value))
        if value == ANY:
            return f"there is {'some' if fact.holds else 'no'} {name}"
        return f"{no}{name}" if value == "true" else f"{name} is {no}{value}"

    def _add_extreme(self, extreme: Extreme) -> str:
        quantity = extreme.quantity
        others: dict[Term, Term] = dict.fromkeys(variables(self._kind), ANY)
        others |= {name: f"Other{name}" for name in variables(quantity) if name in others}
        legal = self._legal(substituted(self._kind, others))
        other = substituted(quantity, others)
        if is_variable(quantity) or _is_arguments(quantity, self._kind):
            own, among = str(substituted(quantity, self._fixed)), f"{other} : {legal}"
        else:
            blanks = (f", Any != {each}" for each in self._learned.table.blanks(quantity))
            reading = self._reading(other, "Any") + "".join(blanks)
            own, among = self._holder(quantity), f"Any : {legal}, {reading}"
        self._literals.append(f"{own} = {'#max' if extreme.highest else '#min'} {{ {among} }}")
        return f"{quantity} is the {'highest' if extreme.highest else 'lowest'} on offer"

    def _holder(self, quantity: Term) -> str:
        if quantity not in self._holders:
            name = _capitalised(quantity)
            while name in self._holders.values() or name == "Any" or name.startswith("Other"):
                name = f"The{name}"
            self._holders[quantity] = name
            self._literals.append(self._reading(quantity, name))
            self._literals += [f"{name} != {x}" for x in self._learned.table.blanks(quantity)]
        return self._holders[quantity]

    def _reading(self, name: Term, value: Term) -> str:
        name, value = substituted(name, self._fixed), substituted(value, self._fixed)
        if isinstance(name, Compound) and name.args[-1:] == (ANY,):
            name, value = Compound(name.name, (*name.args[:-1], value)), "true"
        return (
            f"feature({PLAYER}, {name}, {value})"
            if self._of_features
            else f"holds({name}, {value})"
        )


def _is_arguments(quantity: Term, action: Term) -> bool:
    return quantity == Compound("", arguments(action))


def _sum(added: Sequence[Term], taken_off: Sequence[Term]) -> str:
    return " - ".join([" + ".join(map(str, added)), *map(str, taken_off)])


def _capitalised(quantity: Term) -> str:
    """A variable's name for a quantity.

    >>> _capitalised(Compound("score", ("Rival",))), _capitalised("cash_left"), _capitalised(3)
    ('ScoreRival', 'CashLeft', 'Value3')
    """
    parts = [functor(quantity), *(str(x) for x in arguments(quantity) if x != PLAYER)]
    name = "".join(word.capitalize() for word in re.findall("[A-Za-z0-9]+", " ".join(parts)))
    return name if name[:1].isalpha() else f"Value{name}"


def commented(text: str) -> str:
    return wrapped(text, "% ", "% ")
