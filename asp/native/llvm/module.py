"""Writes a plan as one module of LLVM's text, and lays out the workspace that it needs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ruleshift.asp.native.analysis.clauses import NO_SITE
from ruleshift.asp.native.analysis.facts import Selection
from ruleshift.asp.native.analysis.program import Program
from ruleshift.asp.native.llvm import text
from ruleshift.asp.native.llvm.indexes import Index
from ruleshift.asp.native.llvm.linking import PlanCode
from ruleshift.asp.native.llvm.lowering import Lowering
from ruleshift.asp.native.llvm.text import INLINE, Function, Value, calls_of, signed, typed
from ruleshift.asp.native.planning import steps
from ruleshift.asp.native.planning.steps import Plan, Procedure, Table
from ruleshift.asp.native.runtime.layout import (
    COLUMNS,
    DESCRIPTOR_SIZE,
    END,
    HEADER_SIZE,
    START,
    Layout,
)

# A row of inputs is followed by the START and END of the rows that were found for them.
_RANGE = 2
_MOST_EFFORT_TO_INLINE = 10


@dataclass(frozen=True)
class Blueprint:
    """What is needed to run a module, apart from its code.

    strides  the size of a row of each table, starting with the buffer of answers
    presets  the words that a new workspace starts with, by address
    """

    layout: Layout
    strides: tuple[int, ...]
    presets: Mapping[int, list[int]]


class Module:
    def __init__(self, program: Program, plan: Plan) -> None:
        self.codebook = program.codebook
        self.numeric = program.facts.numeric
        self._program = program
        self._procedures = steps.procedures_of(plan)
        self.names = {
            each: f"{text.PLANNED}{at}:{_plain(each.title)}"
            for at, each in enumerate(self._procedures)
        }
        remembering = (each for each in self._procedures if each.tables)
        self._remembering = {procedure: bit for bit, procedure in enumerate(remembering)}
        self._inputs = {
            each: Table("", len(each.inputs)) for each in self._remembering if each.inputs
        }
        self._strides = self._table_strides()
        self.layout = self._layout()
        self.descriptors = {
            table: self.layout.answers + at * DESCRIPTOR_SIZE
            for at, table in enumerate(self._strides, 1)
        }
        self._parts: list[Function] = []
        self._questions = {f"ASK.{name}": self._asking(name, each) for name, each in plan.items()}
        self._stagers: set[str] = set()
        self._indexes: dict[Selection, Index] = {}

    def code(self, entries: tuple[str, ...]) -> PlanCode:
        for procedure in self._procedures:
            if procedure.tables:
                self._parts += [self._recalling(procedure), self._filling(procedure)]
            else:
                self._parts.append(self._testing(procedure))
        written = "\n".join(map(str, [*self._parts, *self._indexes.values()]))
        return PlanCode(written, calls_of(self._parts), self._questions, entries, self.layout)

    def blueprint(self) -> Blueprint:
        layout, facts = self.layout, self._program.facts
        readers = [0] * (1 + layout.trusted - layout.slots)
        alike: dict[int, int] = defaultdict(int)
        for procedure, bit in self._remembering.items():
            alike[procedure.reads] |= 1 << bit
        for reads, bits in alike.items():
            for source, digit in enumerate(reversed(f"{reads:b}")):
                if digit == "1":
                    readers[source] |= bits
        words = range(layout.stale_words)
        presets = {
            layout.readers: [signed(mask >> 64 * word) for mask in readers for word in words],
            layout.trusted: [facts.trusted >> slot & 1 for slot in range(layout.fluents)],
            layout.mover_codes: list(map(self.codebook.encode, facts.movers)),
        }
        return Blueprint(layout, (1, *self._strides.values()), presets)

    def index(self, selection: Selection) -> Index:
        if selection not in self._indexes:
            rows = [list(map(self.codebook.encode, row)) for row in selection.rows]
            self._indexes[selection] = Index(f"facts{len(self._indexes)}", rows, selection.keys)
        return self._indexes[selection]

    def insert(self, code: Function, table: Table, row: Sequence[Value], site: int) -> str:
        spare = self._strides[table] - COLUMNS - len(row)
        return self.staged(code, "insert", [self.descriptors[table], spare, site], row)

    def staged(self, code: Function, name: str, args: Sequence[Value], row: Sequence[Value]) -> str:
        """Calls a function of the runtime on a row, through a copy of it made for that width."""
        symbol = f"{name}{len(row)}"
        if symbol not in self._stagers:
            self._stagers.add(symbol)
            names = text.inputs(len(args) + len(row))
            copy = Function(symbol, typed(names), "noinline")
            for address, column in enumerate(names[len(args) :], self.layout.stage):
                copy.store(copy.pointer(address), column)
            copy.give(copy.call(name, *names[: len(args)], len(row)))
            self._parts.append(copy)
        return code.call(symbol, *args, *row)

    def _asking(self, question: str, asked: Procedure | list[Procedure]) -> str:
        if isinstance(asked, Procedure):
            return self.names[asked]
        code = Function(f"ask.{question}", typed(["%number"]))
        for number, procedure in enumerate(asked):
            code.require("eq", "%number", number, later := code.label())
            code.give(code.call(self.names[procedure]))
            code.start(later)
        code.give(0)
        self._parts.append(code)
        return f"ask.{question}"

    def _table_strides(self) -> dict[Table, int]:
        strides = {table: COLUMNS + table.width + _RANGE for table in self._inputs.values()}
        for procedure in self._procedures:
            # Each row says which inputs it was found for.
            extra = bool(procedure.inputs)
            strides |= {table: COLUMNS + extra + table.width for table in procedure.tables}
            for step in procedure.steps:
                if isinstance(step, steps.Fold) and step.seen:
                    strides[step.seen] = COLUMNS + step.seen.width
        return strides

    def _layout(self) -> Layout:
        residue = self._program.residue
        fluents, movers = len(residue.fluents), len(self._program.facts.movers)
        slots, stale_words = fluents + len(residue.parameters), len(self._remembering) // 64 + 1
        built = (step for each in self._procedures for step in each.steps)
        arities = [len(step.operands) for step in built if isinstance(step, steps.Build)]
        sizes = {
            "stage": max(0, *self._strides.values(), *arities),
            "stale": stale_words,
            "readers": (1 + slots) * stale_words,
            "slots": slots,
            "trusted": fluents,
            "mover_codes": movers,
            "move": movers,
            "made": 2 * movers,
            "marks": fluents,
            "pending": fluents,
            "changed": fluents,
            "answers": 0,
        }
        addresses = dict(zip(sizes, accumulate(sizes.values(), initial=HEADER_SIZE), strict=False))
        return Layout(fluents, movers, stale_words, **addresses)

    def _testing(self, procedure: Procedure) -> Function:
        inputs = text.inputs(len(procedure.inputs))
        small = procedure.effort <= _MOST_EFFORT_TO_INLINE
        code = Function(self.names[procedure], typed(inputs), INLINE if small else "")
        found = code.label()

        def finish(last: steps.Yield, row: list[Value], after: str) -> str:
            if procedure.sink:
                code.call(procedure.sink, *row)
            return after if procedure.sink else found

        Lowering(self, code, procedure.inputs).paths(procedure.paths, finish)
        code.give(0)
        code.start(found)
        code.give(1)
        return code

    def _recalling(self, procedure: Procedure) -> Function:
        """Returns the address of the START and END of the rows, which it finds if it must."""
        name, inputs = self.names[procedure], text.inputs(len(procedure.inputs))
        code = Function(name, typed(inputs), "" if inputs else INLINE)
        rows, current = self.descriptors[procedure.tables[0]], code.label()
        word, bit = divmod(self._remembering[procedure], 64)
        code.require("ne", code.call("was_stale", word, signed(1 << bit)), 0, current)
        if not inputs:
            code.call(f"{name}.fill")
            code.enter(current)
            code.give(rows)
            return code
        for table in (procedure.tables[0], self._inputs[procedure]):
            code.call("clear", self.descriptors[table])
        code.enter(current)
        site = max((step.site for step in procedure.steps), default=NO_SITE)
        row, known = self.insert(code, self._inputs[procedure], inputs, site), code.label()
        code.require("sgt", row, 0, known)
        extent = code.add(row, COLUMNS + len(inputs))
        code.store(code.pointer(code.add(extent, START)), code.word(rows, END))
        code.call(f"{name}.fill", row, *inputs)
        code.store(code.pointer(code.add(extent, END)), code.word(rows, END))
        code.give(extent)
        code.start(known)
        code.give(code.binary("sub", COLUMNS + len(inputs), row))
        return code

    def _filling(self, procedure: Procedure) -> Function:
        inputs = text.inputs(len(procedure.inputs))
        owner = ["%owner"] if inputs else []
        code = Function(f"{self.names[procedure]}.fill", typed(owner + inputs), "noinline")
        tables, done = [self.descriptors[each] for each in procedure.tables], code.label()

        def keep(last: steps.Yield, row: list[Value], after: str) -> str:
            self.insert(code, last.table or procedure.tables[0], [*owner, *row], last.site)
            return after if row or len(tables) > 1 else done

        for table in () if inputs else tables:
            code.call("clear", table)
        lowering = Lowering(self, code, procedure.inputs)
        lowering.paths(procedure.paths, keep)
        if procedure.rounds:
            for table in tables:
                code.call("start_rounds", table)
            code.enter(again := code.label())
            fresh: Value = 0
            for table in tables:
                fresh = code.binary("or", fresh, code.call("next_round", table))
            code.require("ne", fresh, 0, done)
            lowering.paths(procedure.rounds, keep)
            code.jump(again)
        else:
            code.jump(done)
        code.start(done)
        code.give(0)
        return code


def _plain(title: str) -> str:
    """A title that is safe in a symbol, where it helps whoever reads a profile."""
    return "".join(each if each.isascii() and each.isalnum() else "_" for each in title[:60])
