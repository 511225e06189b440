"""Follows each page of the manual as a reader would, in an empty folder beside `scenarios/`.

- A block marked `title="NAME"` is added to the end of the file NAME.
- A `python` block is run.
- In a `console` block, a `ruleshift` command that has output beneath it must print that.
  There `...` stands for any text, and line numbers in the built-in rule files may differ.
"""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (?:uv run )?ruleshift ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)+)", re.MULTILINE)


def arguments(command):
    for word in shlex.split(command.replace("\\\n", " ")):
        yield from sorted(Path().glob(word)) if "*" in word else [word]


def steady(text, own_files):
    def place(found):
        return found[0] if found[1] in own_files else found[1]

    return re.sub(r"\(line \d+\)", "(line)", re.sub(r"(\w+\.lp):\d+", place, text))


def fits(printed, shown):
    parts = re.split(r"^ *\.\.\.\n|\.\.\.", shown, flags=re.MULTILINE)
    return re.fullmatch(".*".join(map(re.escape, parts)), printed, re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_manual_shows_what_happens(page, cli, capsys, tmp_path, monkeypatch):
    (tmp_path / "scenarios").symlink_to(ROOT / "scenarios")
    monkeypatch.chdir(tmp_path)
    files, namespace = set(), {}
    for language, name, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            with Path(name).open("a", encoding="utf-8") as file:
                file.write("\n" * (name in files) + text)
            files.add(name)
        elif language == "python":
            exec(text, namespace)
            capsys.readouterr()
        elif language == "console":
            for command, shown in COMMAND.findall(text):
                run = cli(*arguments(command))
                printed, shown = steady(run.out + run.err, files), steady(shown, files)
                assert fits(printed, shown), f"{command}\n{printed}"


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
