import subprocess
import sys

import pytest

from ruleshift.runner.discovery import is_scenario

pytest_plugins = ["pytester"]

CASES = """
game: pig
cases:
  right: {expect: {state: {pot: 0}}}
  wrong: {expect: {state: {pot: 1}}}
  misspelt: {expect: {illegal: bnak}}
"""
EXPECT = "expect:\n  state: {pot: 0}\n"


def test_each_case_is_a_test_in_a_users_repository(pytester):
    pytester.makefile(".yaml", pig=CASES, compose="services: {game: {image: nginx}}")
    pytester.makefile(".yml", typo=f"gmae: pig\n{EXPECT}")
    options = ["-v", "--continue-on-collection-errors", "-p", "no:hypothesispytest"]
    result = pytester.runpytest_subprocess(*options)
    result.assert_outcomes(passed=1, failed=2, errors=1)
    result.stdout.fnmatch_lines(["*typo.yml:1: unknown key `gmae`", "Did you mean `game`?"])
    result.stdout.fnmatch_lines(
        ["pig.yaml::right PASSED*", "*pig.yaml:4: pot", "*expected  1", "*Did you mean `bank`?"]
    )
    result.stdout.no_fnmatch_line("*Traceback*")


@pytest.mark.parametrize(
    "text",
    [
        f"Game: pig\n{EXPECT}",
        f"game pig\n{EXPECT}",
        f"game:pig\n{EXPECT}",
        f"game = pig\n{EXPECT}",
        f"# game: pig\n{EXPECT}",
        f"name: pig\n{EXPECT}",
        "gme: pig\ncases:\n  one: {expect: {legal: roll}}",
        "game: pig\nexpct: {legal: roll}",
        "game: pig\nexpected: {legal: roll}",
        "game: pig\ncases:\n  one: {expected: {legal: roll}}",
        "game: pig\nmoves: [roll]",
        "game: [pig\nexpect: {",
        '{"game": "pig", "expect": {"legal": "roll"}}',
    ],
)
def test_a_broken_scenario_is_still_claimed(write, text):
    assert is_scenario(write("file.yaml", text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "on: [push]\njobs:\n  test:\n    steps:\n      - uses: x\n        with: {game: pig}",
        "services:\n  game:\n    image: nginx",
        "game: pig\nepisodes: 100\nlearning_rate: 0.1",
        "game: pig\nlog: training.txt",
        "name: nginx is installed\nexpect:\n  state: present",
        "cases:\n  - input: 1\n    expect: 2",
        "- hosts: all\n  tasks:\n    - expect: {command: passwd}\n    - apt: {state: present}",
        "{{ if .Values.enabled }}\nkind: Pod\n{{ end }}",
    ],
)
def test_other_yaml_is_left_alone(write, text):
    assert not is_scenario(write("file.yaml", text))


def test_the_plugin_imports_nothing_heavy():
    script = "import sys, ruleshift.runner.plugin; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "ruleshift.runner.plugin" in modules
    assert not {"clingo", "numpy", "pydantic", "yaml"} & set(modules)
