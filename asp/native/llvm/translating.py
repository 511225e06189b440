"""Compiles the Python of `native.runtime` to LLVM's text."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple, cast

from ruleshift.asp.native.llvm.text import INLINE, WORKSPACE, Function, Value, signed
from ruleshift.asp.native.runtime.layout import Layout

# An array of a game's `Layout`, for code that serves any game.
LAYOUT = "@layout"

_OPERATIONS: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "sdiv",
    ast.Mod: "srem",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "shl",
    ast.RShift: "ashr",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "slt",
    ast.LtE: "sle",
    ast.Gt: "sgt",
    ast.GtE: "sge",
}
_ELEMENTS = {"Words": "i64", "Bytes": "i8"}
_RARELY_RUN = ("fail", "overflow")


class _Definition(NamedTuple):
    tree: ast.FunctionDef
    module: ModuleType


def definitions(modules: tuple[ModuleType, ...]) -> dict[str, _Definition]:
    """The modules' functions, by name."""
    return {name: each for module in modules for name, each in _defined_in(module).items()}


@cache
def _defined_in(module: ModuleType) -> dict[str, _Definition]:
    body = ast.parse(inspect.getsource(module)).body
    return {at.name: _Definition(at, module) for at in body if isinstance(at, ast.FunctionDef)}


def translate(
    modules: tuple[ModuleType, ...],
    public: Sequence[str],
    private: Iterable[str] = (),
    layout: Layout | None = None,
    questions: Mapping[str, str] | None = None,
) -> list[Function]:
    """The named functions of these modules, and the others of theirs that those call.

    Without a `layout`, the code reads it from LAYOUT. `questions` says what to call for each `ASK`.
    """
    defined, pending = definitions(modules), [*public, *private]
    functions: dict[str, Function] = {}
    for name in pending:
        if name in defined and name not in functions:
            translator = _Translator(defined[name], layout, questions or {}, name in public)
            functions[name] = translator.function
            pending += translator.function.calls
    return list(functions.values())


class _Translator:
    def __init__(
        self,
        definition: _Definition,
        layout: Layout | None,
        questions: Mapping[str, str],
        public: bool,
    ) -> None:
        tree = definition.tree
        self._globals: dict[str, Any] = vars(definition.module) | {"HERE": layout}
        self._questions = questions
        self._variables: dict[str, str] = {}
        self._loops: list[tuple[str, str]] = []
        types = {arg.arg: cast(ast.Name, arg.annotation).id for arg in tree.args.args}
        self._pointers = {name: _ELEMENTS[kind] for name, kind in types.items() if kind != "int"}
        parameters = [WORKSPACE if name == "w" else self._typed(name, f"%{name}") for name in types]
        rare = "cold noinline" if tree.name in _RARELY_RUN else ""
        attributes = INLINE if tree.decorator_list else rare
        self.function = Function(tree.name, parameters, attributes, public=public)
        for name in types:
            if name not in self._pointers:
                self._assign(ast.Name(name), f"%{name}")
        self._block(tree.body[bool(ast.get_docstring(tree)) :])
        self.function.give(0)

    def _typed(self, name: str | None, value: Value) -> str:
        return f"{'ptr' if name in self._pointers else 'i64'} {value}"

    def _block(self, statements: list[ast.stmt]) -> None:
        code = self.function
        for statement in statements:
            match statement:
                case ast.Assign([target], value):
                    self._assign(target, self._value(value))
                case ast.AugAssign(target, operator, value):
                    self._assign(target, self._value(ast.BinOp(target, operator, value)))
                case ast.Expr(value):
                    self._value(value)
                case ast.If(test, body, orelse):
                    self._either(test, lambda: self._block(body), lambda: self._block(orelse))
                case ast.While() | ast.For():
                    self._loop(statement)
                case ast.Return(result):
                    code.give(self._value(result) if result else 0)
                    code.start(code.label())
                case ast.Continue() | ast.Break():
                    code.jump(self._loops[-1][isinstance(statement, ast.Break)])
                    code.start(code.label())
                case _:
                    raise NotImplementedError(ast.unparse(statement))

    def _loop(self, loop: ast.While | ast.For) -> None:
        code = self.function
        done = code.label()
        if isinstance(loop, ast.While):
            again, body = code.label(), code.label()
            code.enter(again)
            self._test(loop.test, body, done)
            code.start(body)
        else:
            bounds = list(map(self._value, cast(ast.Call, loop.iter).args))
            first, end, stride = ([0, *bounds, 1] if len(bounds) == 1 else [*bounds, 1])[:3]
            counter, again = code.loop(first, end, stride, done)
            self._assign(loop.target, counter)
        self._loops.append((again, done))
        self._block(loop.body)
        self._loops.pop()
        code.jump(again)
        code.start(done)

    def _either(self, test: ast.expr, *arms: Callable[[], None]) -> None:
        code = self.function
        labels, done = [code.label(), code.label()], code.label()
        self._test(test, *labels)
        for label, arm in zip(labels, arms, strict=True):
            code.start(label)
            arm()
            code.jump(done)
        code.start(done)

    def _test(self, test: ast.expr, if_true: str, if_false: str) -> None:
        code = self.function
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                self._test(operand, if_false, if_true)
            case ast.BoolOp(operator, [*firsts, last]):
                for each in firsts:
                    onward = code.label()
                    both = isinstance(operator, ast.And)
                    self._test(each, *((onward, if_false) if both else (if_true, onward)))
                    code.start(onward)
                self._test(last, if_true, if_false)
            case ast.Compare(left, relations, rights):
                sides = list(map(self._value, [left, *rights]))
                for relation, one, other in zip(relations, sides, sides[1:], strict=False):
                    code.require(_OPERATIONS[type(relation)], one, other, if_false)
                code.jump(if_true)
            case _:
                code.branch(code.compare("ne", self._value(test), 0), if_true, if_false)

    def _assign(self, target: ast.expr, value: Value) -> None:
        code = self.function
        if isinstance(target, ast.Name):
            if target.id not in self._variables:
                self._variables[target.id] = code.variable()
            code.store(self._variables[target.id], value)
            return
        pointer, element = self._element(cast(ast.Subscript, target))
        narrowed = value if element == "i64" else code.value(f"trunc i64 {value} to {element}")
        code.do(f"store {element} {narrowed}, ptr {pointer}")

    def _element(self, node: ast.Subscript) -> tuple[str, str]:
        array = cast(ast.Name, node.value).id
        element = self._pointers[array]
        return self.function.pointer(self._value(node.slice), f"%{array}", element), element

    def _value(self, node: ast.expr) -> Value:
        code = self.function
        match node:
            case ast.Name(name) if name in self._pointers:
                return f"%{name}"
            case ast.Name(name) if name in self._variables:
                return code.load(self._variables[name])
            case ast.Attribute(ast.Name("HERE"), part) if self._globals["HERE"] is None:
                return code.word(Layout._fields.index(part), base=LAYOUT)
            case ast.Constant() | ast.Name() | ast.Attribute():
                return signed(self._constant(node))
            case ast.Subscript():
                return code.load(self._element(node)[0])
            case ast.BinOp(left, operator, right):
                operands = self._value(left), self._value(right)
                return code.binary(_OPERATIONS[type(operator)], *operands)
            case ast.UnaryOp(ast.USub() | ast.Invert() as operator, operand):
                return code.binary("sub", -isinstance(operator, ast.Invert), self._value(operand))
            case ast.Call(callee, args):
                typed = [self._typed(getattr(arg, "id", None), self._value(arg)) for arg in args]
                name = ast.unparse(callee)
                return code.call_typed(self._questions.get(name, name), typed)
            case ast.IfExp(test, body, orelse):
                return self._chosen(test, body, orelse)
            case ast.Compare(left, [relation], [right]):
                sides = self._value(left), self._value(right)
                return code.value(
                    f"zext i1 {code.compare(_OPERATIONS[type(relation)], *sides)} to i64"
                )
        return self._chosen(node, ast.Constant(1), ast.Constant(0))

    def _chosen(self, test: ast.expr, body: ast.expr, orelse: ast.expr) -> Value:
        code = self.function
        result = code.variable()
        self._either(
            test,
            lambda: code.store(result, self._value(body)),
            lambda: code.store(result, self._value(orelse)),
        )
        return code.load(result)

    def _constant(self, node: ast.Constant | ast.Name | ast.Attribute) -> int:
        if isinstance(node, ast.Attribute):
            return int(getattr(self._globals[cast(ast.Name, node.value).id], node.attr))
        return int(self._globals[node.id] if isinstance(node, ast.Name) else cast(int, node.value))
