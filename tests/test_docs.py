"""Every example in the manual runs, and prints what the page shows."""

import doctest
import os
import re
import shlex
import shutil

import pytest
from helpers import DATA, ROOT, command

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def output_of(line, folder):
    program, *arguments = shlex.split(line)
    done = command(*arguments, launcher=(), cwd=folder, env={**os.environ, "PYTHONPATH": str(ROOT)})
    assert (program, done.returncode) == ("python3", 0) and re.fullmatch(r"(Scored .*\n)?", done.stderr)
    return done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, tmp_path, monkeypatch):
    shutil.copytree(DATA, tmp_path / "data")
    (tmp_path / "build_zipapp.py").symlink_to(ROOT / "build_zipapp.py")
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
            names = test.globs
        elif kind == "console":
            line, shown = block.removeprefix("$ ").split("\n", 1)
            assert output_of(line, tmp_path).startswith(shown.removesuffix("...\n"))
        elif kind == "sh":
            assert all(output_of(line, tmp_path) for line in block.splitlines())
    for link in re.findall(r"\](?:\(|: )(?!http)([\w./-]+)", text):
        assert (page.parent / link).exists(), link


def test_the_readmes_picture_is_the_products_own(tmp_path):
    command(DATA / "salary.csv", "--output", tmp_path / "page.html")
    drawing = (ROOT / "docs/salary.svg").read_text().strip().partition(" viewBox")[2]
    assert drawing and drawing in (tmp_path / "page.html").read_text(encoding="utf-8")
