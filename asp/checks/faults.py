"""Turns the faults that the frame derives into problems that name the rules behind them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ruleshift.asp import catalogue
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import UndefinedError
from ruleshift.asp.language.model import Model, arithmetic_last
from ruleshift.asp.language.overlays import is_join, renaming
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Rule, Source, expression_of
from ruleshift.asp.problems import Location, Problem, did_you_mean
from ruleshift.asp.terms import Signature, Term, arguments, compound, functor

_EFFECTS = (vocabulary.SET, vocabulary.ADD)
_MOST_QUOTED = 10
EXCLUDE = "Make the rules exclude each other. An overlay can retract the one that it replaces."

# For each fault: its cause, its remedy, and the predicates whose first argument is its subject.
_FAULTS: dict[str, tuple[str, str, tuple[Signature, ...]]] = {
    "no_players": (
        "the game has no players",
        "Name them, as in `player(ann; bob).` If this is a novelty, give it as `GAME --with FILE`.",
        (),
    ),
    "reserved_player": ("`chance` cannot be a player", "Choose another name.", ()),
    "undeclared_override": (
        "unknown parameter `{}`: no default/2 or init/2 declares it",
        "Declare a new parameter with default/2.",
        (vocabulary.OVERRIDE,),
    ),
    "two_values": (
        "the parameter `{}` has two values",
        "Keep one. An overlay changes a parameter with override/2.",
        (vocabulary.OVERRIDE, vocabulary.DEFAULT),
    ),
    "two_starts": (
        "the fluent `{}` has two starting values",
        "Keep one. An overlay changes a starting value with override/2.",
        (vocabulary.OVERRIDE, vocabulary.INIT),
    ),
    "two_weights": ("the outcome `{}` has two weights", "Keep one.", (vocabulary.CHANCE,)),
    "bad_weight": ("the weight of `{}` is not a number", "Make it one.", (vocabulary.CHANCE,)),
    "two_goals": ("`{}` has two payoffs", EXCLUDE, (vocabulary.GOAL,)),
    "bad_goal": ("the payoff of `{}` is not a number", "Make it one.", (vocabulary.GOAL,)),
    "no_goal": ("the game is over and `{}` has no payoff", "Derive goal/2 for every player.", ()),
    "not_a_player": (
        "`{}` has a legal action but is not a player",
        "Declare it with player/1.",
        (vocabulary.OPTION,),
    ),
    "no_move": (
        "nobody can move, yet the game is not over",
        "Give someone an option that is not refused, or derive `terminal` here.",
        (),
    ),
    "set_twice": (
        "conflicting effects: `{}` is set to two values in one step",
        EXCLUDE,
        _EFFECTS,
    ),
    "set_and_added": (
        "conflicting effects: `{}` is both set and added to in one step",
        EXCLUDE,
        _EFFECTS,
    ),
    "undeclared": ("unknown fluent `{}`", "Declare it with init/2.", _EFFECTS),
    "not_a_number": (
        "cannot add to `{}`: its value or the amount is not a number",
        "Use set/3 for values that are not numbers.",
        _EFFECTS,
    ),
    "overflow": ("`{}` overflows 32 bits", "Use smaller numbers, or cap it.", _EFFECTS),
}
# A fault with no rule of its own to blame points at the nearest topic.
_TOPICS = {"no_goal": vocabulary.GOAL, "no_move": vocabulary.OPTION}
_DECLARATIONS = {
    "undeclared_override": (vocabulary.DEFAULT, vocabulary.INIT),
    "undeclared": (vocabulary.HOLDS,),
}


def fault_problems(
    program: Sequence[Rule], model: Model, predicates: Iterable[Signature]
) -> Iterator[Problem]:
    """A problem for each atom of the given fault predicates in a model of the program."""
    for predicate in predicates:
        for (fault,) in model.rows(predicate):
            if predicate == vocabulary.FAULT:
                source = source_of(program, model, predicate, (fault,))
                remedy = source.comment or "Mend the rules that let this happen."
                yield source.problem(f"the game flags `{fault}` as a fault", remedy)
            else:
                yield _frame_fault(program, model, fault)


def source_of(
    program: Sequence[Rule], model: Model, predicate: Signature, args: Sequence[Term]
) -> Source:
    """Where the author derives a true atom."""
    found = (rule.source for _, rule in _derivations(program, model, predicate, args))
    return next(found, Source(_topic(program, predicate)))


def _frame_fault(program: Sequence[Rule], model: Model, fault: Term) -> Problem:
    kind, subjects = functor(fault), arguments(fault)
    cause, remedy, predicates = _FAULTS[kind]
    cause = cause.format(*subjects)
    if kind in _DECLARATIONS:
        known = (row[0] for predicate in _DECLARATIONS[kind] for row in model.rows(predicate))
        remedy = did_you_mean(subjects[0], known) or remedy
    blamed = [
        found for each in predicates for found in _derivations(program, model, each, subjects)
    ]
    if not blamed:
        return Problem(cause, _topic(program, _TOPICS.get(kind, vocabulary.PLAYER)), remedy)
    excerpt = dict.fromkeys(f"{rule.source.location} gives {atom}" for atom, rule in blamed)
    # The latest rule is the likeliest to be new.
    latest = max({rule for _, rule in blamed}, key=program.index)
    return Problem(cause, latest.source.location, remedy, "\n".join([*excerpt][:_MOST_QUOTED]))


def _derivations(
    program: Sequence[Rule], model: Model, predicate: Signature, first: Sequence[Term]
) -> Iterator[tuple[Atom, Rule]]:
    """The true atoms of a predicate that have these first arguments, each with an author's rule."""
    name, arity = predicate
    pattern = Atom(name, (*map(expression_of, first), *[ANONYMOUS] * (arity - len(first))))
    for rule in program:
        role, own_name = renaming(rule.head.name)
        if (own_name, len(rule.head.args)) == predicate and role != "gone" and not is_join(rule):
            # Blame is best effort: a rule that cannot be retraced must not hide the fault.
            with suppress(UndefinedError, ValueError):
                guarded = replace(rule, body=tuple(arithmetic_last(rule.body)))
                for atom, _ in model.instances(guarded, pattern):
                    if compound(name, *arguments(atom)) in model:
                        yield Atom(name, tuple(map(expression_of, arguments(atom)))), rule


def _topic(program: Sequence[Rule], predicate: Signature) -> Location:
    """The authors' last rule for a predicate, or else their last of all."""
    own = [rule for rule in program if rule.source.location.file != str(catalogue.FRAME)]
    on_topic = [rule for rule in own if renaming(rule.head.name)[1] == predicate[0]]
    return (on_topic or own or program)[-1].source.location
