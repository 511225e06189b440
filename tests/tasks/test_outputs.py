"""Generated code and drawings."""

import ast
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import ruleshift

ROOT = Path(__file__).resolve().parents[2]
HOSTILE = [
    '"""; import os; os.abort #',
    "</text><script>&amp;",
    "class",
    "END",
    "back\\slash\\",
    "größe 'x' \N{SLOT MACHINE}",
]
MODEL = """
    game: pig
    with: banking_fee
    constants: {enough: 12, nobody: '"a\\"b"'}
    knowledge: |
      % A comment with \"\"\" in it.
      rich :- holds(pot, Pot), Pot >= enough, rival(_, Rival), Rival != nobody.
    tasks:
      NAME0:
        about: NAME0
        makes: winner(Me)
        methods:
          NAME1:
            requires: rival(Me, _)
            states:
              NAME4: {loop: NAME2, until: rich, next: NAME5}
              NAME5: {choose: NAME3, next: ["end if holds(score(Me), 999)", NAME4]}
      NAME2: {steps: [try NAME1(roll), repeat NAME4 if holds(pot, 3)]}
      NAME3: {do: bank}
      NAME1: {inputs: Action, given: option(Me, Action), do: Action}
      NAME4: {do: roll}
""".replace("NAME1(roll)", "act(roll)").replace("NAME1: {inputs", "act: {inputs")


@pytest.fixture
def hostile(write):
    text = MODEL.replace("repeat NAME4", "repeat spin").replace("NAME4: {do", "spin: {do")
    for number, name in enumerate(HOSTILE):
        text = text.replace(f"NAME{number}", "'" + name.replace("'", "''") + "'")
    return write('a "model".yaml', text)


def test_generated_code_plays_and_traces_as_its_model_does(hostile, cli, tmp_path):
    code = tmp_path / "agent.py"
    assert cli("tasks", hostile, "--code", code).status == 0
    recorded = []
    for number, player in enumerate([hostile, f"{code}:Player"]):
        folder = tmp_path / f"games_{number}"
        arguments = ["--games", 4, "--workers", 1, "--record", folder, "--with", "banking_fee"]
        assert cli("tournament", "pig", "--players", f"{player},random", *arguments).status == 0
        recorded.append({e.name: e.read_text() for e in sorted(folder.rglob("*.jsonl"))})
    assert len(recorded[0]) == 8
    assert recorded[0] == recorded[1]
    trace = ruleshift.read_trace(next((folder / "traces").glob("*game_1*")))
    log = ruleshift.read_log(next(folder.glob("*game_1.jsonl")))
    made = [str(move[trace.player]) for e in log.events for move in e.moves if trace.player in move]
    assert [entry.detail for entry in trace.entries if entry.kind == "act"] == made
    assert "bank" in made


def test_names_never_become_code(hostile):
    tree = ast.parse(ruleshift.model_code(hostile))
    imported = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    assert all(module.startswith("ruleshift.") for module in imported)
    assert not any(isinstance(node, ast.Import) for node in ast.walk(tree))
    texts = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert set(HOSTILE) <= texts


def test_generated_code_passes_the_projects_linter_and_formatter(hostile, tmp_path):
    pytest.importorskip("ruff")
    paths = [tmp_path / f"agent_{number}.py" for number in range(3)]
    for path, model in zip(paths, ["city", "monopoly", hostile], strict=True):
        path.write_text(ruleshift.model_code(model))
    for command in (["check"], ["format", "--diff"]):
        settings = ["--no-cache", "--config", ROOT / "pyproject.toml"]
        ruff = [sys.executable, "-m", "ruff", *command, *settings, *paths]
        run = subprocess.run(ruff, capture_output=True, text=True, check=False)
        assert run.returncode == 0, run.stdout


def test_edited_code_is_not_replaced(hostile, cli, tmp_path):
    code = tmp_path / "agent.py"
    assert [cli("tasks", hostile, "--code", code).status for _ in range(2)] == [0, 0]
    code.write_text(edited := code.read_text() + "# Mine.\n")
    assert cli("tasks", hostile, "--code", code).status == 2
    assert code.read_text() == edited


@pytest.mark.parametrize(("name", "cause"), [("mine.py", "own module"), ("a.txt", "end in .py")])
def test_code_goes_only_where_it_loses_nothing_and_will_load(hostile, cli, tmp_path, name, cause):
    (tmp_path / "mine.py").write_bytes(b"# caf\xe9")
    run = cli("tasks", hostile, "--code", tmp_path / name)
    assert (run.status, cause in run.err) == (2, True)


def test_a_drawing_holds_names_as_text(hostile):
    drawing = ElementTree.fromstring(ruleshift.model_svg(hostile))
    kinds = {node.tag.rpartition("}")[2] for node in drawing.iter()}
    assert kinds == {"svg", "title", "g", "rect", "path", "text"}
    text = "\n".join(drawing.itertext())
    assert [name for name in HOSTILE if name not in text] == []
