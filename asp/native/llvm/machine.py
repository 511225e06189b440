"""Turns LLVM's text into machine code for this processor, and loads it."""

from __future__ import annotations

from functools import cache

import llvmlite
from llvmlite import binding as llvm


@cache
def _host() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def identity() -> str:
    """Differs wherever machine code must."""
    return " ".join([llvmlite.__version__, *_host()])


def _machine(level: int) -> llvm.TargetMachine:
    triple, cpu, features = _host()
    target = llvm.Target.from_triple(triple)
    return target.create_target_machine(cpu, features, opt=level, jit=True)


def object_code(text: str, *, optimised: bool) -> bytes:
    machine = _machine(2 if optimised else 0)
    with llvm.parse_assembly(text, llvm.create_context()) as module:
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        if optimised:
            options = llvm.create_pipeline_tuning_options(speed_level=2)
            options.loop_vectorization = options.slp_vectorization = False
            builder = llvm.create_pass_builder(machine, options)
            builder.getModulePassManager().run(module, builder)
        return bytes(machine.emit_object(module))


class Library:
    """Machine code in memory, where it stays for as long as this does."""

    def __init__(self, code: bytes) -> None:
        self._code = code
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine(0))
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()

    def address(self, symbol: str) -> int:
        return int(self._engine.get_function_address(symbol))
