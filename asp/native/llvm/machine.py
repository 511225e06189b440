"""Turns LLVM's text into machine code for this processor, and loads it."""

from __future__ import annotations

import pickle
import subprocess
import sys
from functools import cache

import llvmlite
from llvmlite import binding as llvm

from ruleshift.asp.native.llvm.text import PLANNED

# The loader reserves writable memory only for code that has some, yet needs it to link `memcpy`.
_ROOM_TO_LINK = "\n@room_to_link = global [64 x i64] zeroinitializer"
# About how many characters of its text LLVM gets through in a second, optimising or not.
CHARACTERS_A_SECOND = {True: 400_000, False: 4_000_000}
_LONGEST_DEAF_SECONDS = 1


@cache
def _host() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def identity() -> str:
    """Differs wherever machine code must."""
    return " ".join([llvmlite.__version__, *_host()])


def vector_bits() -> int:
    """The width of this processor's widest registers for integers."""
    features = _host()[2].split(",")
    return 512 if "+avx512bw" in features else 256 if "+avx2" in features else 128


def _machine(level: int) -> llvm.TargetMachine:
    triple, cpu, features = _host()
    target = llvm.Target.from_triple(triple)
    # LLVM's quick instruction selector gives up on the large code model, a JIT's default.
    return target.create_target_machine(cpu, features, level, "pic", "small", jit=True)


def object_code(text: str, *, optimised: bool, tidy: bool = False) -> bytes:
    """Text that is `tidy` has nothing to simplify, so only its machine code is optimised.

    LLVM cannot be interrupted, so a long job goes to a process of its own, which Ctrl-C ends.
    """
    if len(text) <= _LONGEST_DEAF_SECONDS * CHARACTERS_A_SECOND[optimised]:
        return _compiled(text, optimised, tidy)
    command, job = [sys.executable, "-P", "-m", __name__], pickle.dumps((text, optimised, tidy))
    return subprocess.run(command, input=job, capture_output=True, check=True).stdout


def _compiled(text: str, optimised: bool, tidy: bool) -> bytes:
    machine = _machine(2 if optimised else 0)
    with llvm.parse_assembly(text + _ROOM_TO_LINK, llvm.create_context()) as module:
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        if optimised and not tidy:
            _optimise(module, machine)
        return bytes(machine.emit_object(module))


def _optimise(module: llvm.ModuleRef, machine: llvm.TargetMachine) -> None:
    """A plan is large and tight already, so only the runtime gets LLVM's standard passes."""
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_simplify_cfg_pass()
    passes.add_always_inliner_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_simplify_cfg_pass()
    passes.add_instruction_combine_pass()
    passes.add_jump_threading_pass()
    passes.add_simplify_cfg_pass()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    builder = llvm.create_pass_builder(machine, options)
    passes.run(module, builder)
    for function in module.functions:
        if not (function.is_declaration or function.name.startswith(PLANNED)):
            builder.getFunctionPassManager().run(function, builder)


class Library:
    """Object files, linked to each other in memory, where they stay for as long as this does."""

    def __init__(self, *objects: bytes) -> None:
        self._objects = objects
        # This memory manager keeps an object's code and data together, for the small code model.
        self._engine = llvm.create_mcjit_compiler(
            llvm.parse_assembly(""), _machine(0), use_lmm=True
        )
        for each in objects:
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(each))
        self._engine.finalize_object()

    def address(self, symbol: str) -> int:
        return int(self._engine.get_function_address(symbol))


if __name__ == "__main__":
    sys.stdout.buffer.write(_compiled(*pickle.load(sys.stdin.buffer)))
