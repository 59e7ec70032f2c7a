"""What the manual shows is what happens."""

import doctest
import os
import re
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner

from lecture_lib.cli import main
from lecture_lib.datasets.download import cache

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)


def test_the_library_examples_print_what_is_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(blocks("library.md", "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, "library.md", None, 0)
    result = doctest.DocTestRunner(verbose=False).run(examples)
    assert result.failed == 0
    assert result.attempted == page("library.md").count(">>> ") > 0


def test_the_homework_example_is_graded_as_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    shutil.copy(ROOT / "docs" / "homework_example.py", "docs")
    (right,) = [code for code in blocks("classroom.md", "python") if "my_specificity" in code]
    returned = re.search(r"`wrong.ipynb` returns `(.+?)`", page("classroom.md"))[1]
    wrong = re.sub("return .*", f"return {returned}", right)
    for name, code in {"right.ipynb": right, "wrong.ipynb": wrong}.items():
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), name)
    command, *shown = blocks("classroom.md", "console")[0].splitlines()
    result = CliRunner().invoke(main, [*command.removeprefix("$ lecture ").split(), "--yes"])
    assert result.stdout.splitlines() == shown


@pytest.mark.skipif(os.name != "posix", reason="Binder builds on Linux")
@pytest.mark.parametrize("status", [0, 2])
def test_binder_fetches_everything_without_conda_and_outlives_a_failure(
    tmp_path, monkeypatch, status
):
    (stand_in := tmp_path / "lecture").write_text(f'#!/bin/sh\necho "$@"\nexit {status}\n')
    stand_in.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    built = subprocess.run(["sh", ROOT / "postBuild"], capture_output=True, text=True, check=True)
    assert bool(built.stderr) == bool(status)

    fetched = []
    monkeypatch.setattr(cache, "fetch", lambda *names, conda: fetched.append((names, conda)))
    assert CliRunner().invoke(main, built.stdout.split()).exit_code == 0
    assert fetched == [((), False)]
