"""From clingo's syntax trees to ours. Runs in the solver's process."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from math import prod

from clingo import ast
from clingo.ast import AST, ASTType

from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    MIRRORED,
    Aggregate,
    Atom,
    Comparison,
    Condition,
    Conditional,
    Element,
    Expression,
    Function,
    Guard,
    Literal,
    Operation,
    Rule,
    Simple,
    Source,
    Variable,
    atom_of,
    depth,
    expression_of,
    walk,
)
from ruleshift.asp.problems import Location
from ruleshift.asp.solver.messages import Parsed, Statement, read_message
from ruleshift.asp.solver.symbols import term_of
from ruleshift.asp.terms import MAX_DEPTH, MIN_INTEGER

# In the order of clingo's enumerations.
_UNARY = ("-", "~", "|")
_BINARY = ("^", "?", "&", "+", "-", "*", "/", "\\", "**")
_COMPARISONS = (">", "<", "<=", ">=", "!=", "=")
_AGGREGATES = ("#count", "#sum", "#sum+", "#min", "#max")

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_IGNORED = (ASTType.Comment, ASTType.ShowTerm)
_MOST_RULES_A_STATEMENT = 10_000
_NOWHERE = Source(Location(""))
_ONE_OUTCOME = (
    "Given a state and the moves, rules must have one outcome. "
    "List a player's choices with option/2, and random ones with chance/2."
)


class _UnsupportedError(Exception):
    """Valid clingo that a game may not use. Its arguments are the cause and the remedy."""


def parse(text: str) -> Parsed:
    """The statements of a rule file, or clingo's complaints about it."""
    trees: list[AST] = []
    complaints: list[str] = []
    try:
        ast.parse_string(text, trees.append, logger=lambda _, said: complaints.append(said))
    except RuntimeError:
        return Parsed((), tuple(map(read_message, complaints)))
    return Parsed(tuple(_statement(tree) for tree in trees if tree.ast_type not in _IGNORED), ())


def _statement(tree: AST) -> Statement:
    begin, end = tree.location
    statement = Statement((begin.line, begin.column), (end.line, end.column))
    try:
        match tree.ast_type:
            case ASTType.Rule:
                return replace(statement, rules=_rules(tree))
            case ASTType.Definition:
                return replace(statement, constant=(tree.name, _expression(tree.value)))
            case ASTType.Defined | ASTType.ShowSignature:  # Either says that the name is meant.
                return replace(statement, defined=(tree.name, tree.arity))
            case ASTType.Program if tree.name == "base" and not tree.parameters:
                return statement
        raise _UnsupportedError(
            f"`{str(tree).split()[0]}` has no meaning in a game",
            "Remove it. A game is rules and facts, with #const, #defined and #include.",
        )
    except _UnsupportedError as error:
        return replace(statement, unsupported=(error.args[0], error.args[1]))
    except RecursionError:
        cause = f"an expression is nested more than {MAX_DEPTH} deep"
        return replace(statement, unsupported=(cause, "Split it, or add its parts up with #sum."))


def _rules(tree: AST) -> tuple[Rule, ...]:
    """A rule for each way of choosing from the pools."""
    # Walking a tree is slow, and few pools cannot multiply to many.
    semicolons = str(tree).count(";")
    if 2**semicolons > _MOST_RULES_A_STATEMENT and _ways(tree) > _MOST_RULES_A_STATEMENT:
        raise _UnsupportedError(
            f"the pools (`a; b`) of this rule make more than {_MOST_RULES_A_STATEMENT:,} rules",
            "List each pool as facts, and read those with a variable.",
        )
    rules = tuple(map(_rule, tree.unpool() if semicolons else [tree]))
    if any(depth(rule) > MAX_DEPTH + 2 for rule in rules):
        raise RecursionError
    return rules


def _ways(tree: AST) -> int:
    parts = (getattr(tree, key) for key in tree.child_keys)
    trees = (each for part in parts if part for each in ([part] if isinstance(part, AST) else part))
    adds_up = tree.ast_type in (ASTType.Pool, ASTType.BodyAggregate, ASTType.Aggregate)
    return max(1, sum(map(_ways, trees))) if adds_up else prod(map(_ways, trees))


def _rule(tree: AST) -> Rule:
    head = tree.head
    if head.ast_type != ASTType.Literal or head.sign:
        raise _UnsupportedError("a rule's head must be a single atom", _ONE_OUTCOME)
    if head.atom.ast_type == ASTType.Comparison:
        remedy = "Write `head :- body.` for a rule, and default(name, 5) for a value."
        raise _UnsupportedError("a rule's head must be an atom, not a comparison", remedy)
    if head.atom.ast_type != ASTType.SymbolicAtom:
        raise _UnsupportedError(
            "a constraint would leave a step with no outcome",
            "Forbid an action with refused/3, or flag an impossible state with fault/1.",
        )
    body = tuple(part for literal in tree.body for part in _conditions(literal))
    return Rule(_atom(head.atom), body, _NOWHERE)


def _conditions(tree: AST) -> Iterable[Condition]:
    if tree.ast_type == ASTType.ConditionalLiteral:
        cases = _all_simple(tree.condition)
        literals = _simple(tree.literal)
        return [Conditional(literal, cases) for literal in literals] if cases else literals
    inner = tree.atom
    match inner.ast_type:
        case ASTType.BodyAggregate:
            function = _AGGREGATES[inner.function]
            elements = tuple(
                Element(_expressions(each.terms), _all_simple(each.condition))
                for each in inner.elements
            )
        case ASTType.Aggregate:
            function, elements = "#count", tuple(map(_counted_literal, inner.elements))
        case ASTType.Comparison if tree.sign == ast.Sign.Negation and len(inner.guards) > 1:
            chain = Element((0,), tuple(_simple(tree.update(sign=ast.Sign.NoSign))))
            return [Aggregate("#count", (chain,), (Guard(0, "="),))]
        case _:
            return _simple(tree)
    return [Aggregate(function, elements, tuple(_guards(inner)), int(tree.sign))]


def _counted_literal(tree: AST) -> Element:
    """The element of `#count` that means what `{ literal : condition }` does."""
    literal, *condition = _all_simple([tree.literal, *tree.condition])
    if not isinstance(literal, Literal) or (literal.negations and ANONYMOUS in walk(literal)):
        raise _UnsupportedError("this count is ambiguous", "Write it as #count { X : ... }.")
    fresh = (Variable(f"_Each{number}") for number in count(1))

    def named(part: Expression) -> Expression:
        """The atom is written twice, and both must range over `_` and `1..3` together."""
        if isinstance(part, Function):
            return Function(part.name, tuple(map(named, part.args)))
        if part == ANONYMOUS:
            return next(fresh)
        if any(isinstance(node, Operation) and node.operator == ".." for node in walk(part)):
            condition.append(Comparison(variable := next(fresh), "=", part))
            return variable
        return part

    atom = Atom(literal.atom.name, tuple(map(named, literal.atom.args)))
    spelt = Function(atom.name, atom.args) if atom.args else atom.name
    return Element((literal.negations, spelt), (Literal(atom, literal.negations), *condition))


def _guards(tree: AST) -> Iterator[Guard]:
    if left := tree.left_guard:
        yield Guard(_expression(left.term), _COMPARISONS[left.comparison])
    if right := tree.right_guard:
        yield Guard(_expression(right.term), MIRRORED[_COMPARISONS[right.comparison]])


def _all_simple(trees: Iterable[AST]) -> tuple[Simple, ...]:
    return tuple(part for tree in trees for part in _simple(tree))


def _simple(tree: AST) -> list[Simple]:
    inner, negations = tree.atom, int(tree.sign)
    match inner.ast_type:
        case ASTType.SymbolicAtom:
            return [Literal(_atom(inner), negations)]
        case ASTType.BooleanConstant:
            return [Comparison(0, "=" if bool(inner.value) != (negations == 1) else "!=", 0)]
        case ASTType.Comparison if negations != 1 or len(inner.guards) == 1:
            chain: list[Simple] = []
            left = _expression(inner.term)
            for guard in inner.guards:
                operator, right = _COMPARISONS[guard.comparison], _expression(guard.term)
                chain.append(
                    Comparison(left, _OPPOSITE[operator] if negations == 1 else operator, right)
                )
                left = right
            return chain
    raise _UnsupportedError(f"`{tree}` is not supported", "Derive it in a rule of its own.")


def _atom(tree: AST) -> Atom:
    if atom := atom_of(_expression(tree.symbol)):
        return atom
    raise _UnsupportedError(
        f"classical negation, as in `{tree}`, is not supported",
        "Write `not`, or give the opposite a name of its own.",
    )


def _expressions(trees: Iterable[AST]) -> tuple[Expression, ...]:
    return tuple(map(_expression, trees))


def _expression(tree: AST) -> Expression:
    match tree.ast_type:
        case ASTType.Variable:
            return Variable(tree.name)
        case ASTType.SymbolicTerm:
            return expression_of(term_of(tree.symbol))
        case ASTType.Function if not tree.external:
            name, args = tree.name, _expressions(tree.arguments)
            return Function(name, args) if args or not name else name
        case ASTType.UnaryOperation:
            operator, operand = _UNARY[tree.operator_type], _expression(tree.argument)
            if operator == "-" and isinstance(operand, int) and operand >= 0:
                return -operand
            if (operator, operand) == ("-", MIN_INTEGER):  # clingo has wrapped its digits.
                return MIN_INTEGER
            return Operation(operator, (operand,))
        case ASTType.BinaryOperation:
            return Operation(_BINARY[tree.operator_type], _expressions([tree.left, tree.right]))
        case ASTType.Interval:
            return Operation("..", _expressions([tree.left, tree.right]))
    raise _UnsupportedError(f"`{tree}` would call code", "Rule files run no code. Use a rule.")
