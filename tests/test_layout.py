"""The folders, what each may import, and what gets packaged."""

import ast
import doctest
import importlib
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import ruleshift

ROOT = Path(__file__).resolve().parents[1]
LAYERS = ["kb", "asp", "reasoner", "planners", "ruleshift"]
SOURCES = [
    path for layer in [*LAYERS, "scenarios"] for path in sorted((ROOT / layer).rglob("*.py"))
]


def module_name(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    parts = parts[:-1] if parts[-1] == "__init__" else parts
    return ".".join(parts if parts[0] == "ruleshift" else ("ruleshift", *parts))


def statements(node):
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from statements(child)


def imported_layers(path):
    for node in statements(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for package, _, inner in (name.partition(".") for name in names):
            if package == "ruleshift":
                folder = inner.partition(".")[0]
                yield folder if folder in LAYERS else "ruleshift"


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_go_one_way(layer):
    allowed = set(LAYERS[: LAYERS.index(layer) + 1])
    upward = {
        str(path): found
        for path in (ROOT / layer).rglob("*.py")
        if (found := set(imported_layers(path)) - allowed)
    }
    assert upward == {}


@pytest.mark.parametrize("layer", ["asp", "reasoner", "planners"])
def test_the_engine_names_no_game(layer):
    words = re.compile(r"monopoly|boardwalk|mortgage|railroad|jail|legion|\bpig\b", re.IGNORECASE)
    for path in (ROOT / layer).rglob("*.py"):
        if not words.search(text := path.read_text(encoding="utf-8")):
            continue
        for node in ast.walk(tree := ast.parse(text)):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value = ast.Constant(None)  # A docstring may give an example.
        assert not words.search(ast.unparse(tree)), path


def test_every_package_is_in_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = {module_name(path.with_name("__init__.py")) for path in SOURCES}
    assert set(project["tool"]["setuptools"]["packages"]) == packages


def test_mypy_sees_every_module():
    mirror = ROOT / ".typing"
    unseen = [
        path
        for path in SOURCES
        if not any(
            (mirror / module_name(path).replace(".", "/")).with_suffix(suffix).exists()
            for suffix in ("", ".py")
        )
    ]
    assert unseen == []


@pytest.mark.parametrize(
    "path", [path for path in SOURCES if ">>>" in path.read_text(encoding="utf-8")], ids=module_name
)
def test_docstring_examples(path):
    failed, attempted = doctest.testmod(importlib.import_module(module_name(path)))
    assert (failed, attempted > 0) == (0, True)


def test_every_public_name_resolves():
    assert [name for name in ruleshift.__all__ if not callable(getattr(ruleshift, name))] == []


def test_help_loads_no_heavy_library():
    code = "import sys, ruleshift.cli.app; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert {"numpy", "clingo", "llvmlite", "problog", "pydantic"}.isdisjoint(loaded.stdout.split())
