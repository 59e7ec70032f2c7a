"""The course installed away from its checkout. Dependencies are borrowed from this Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]


def run(*command, **options):
    result = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def built_wheel(folder):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(_):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("This is not a git checkout.")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_course_hands_out_lessons_that_run(tmp_path, source):
    site, work = tmp_path / "site é", tmp_path / "my work"
    run(*PIP, "install", *OFFLINE, "--target", site, source(tmp_path))
    elsewhere = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    run(sys.executable, "-m", "lecture_lib", "lab", work, "--copy-only", **elsewhere)
    handed_out = {path.name for path in work.glob("*.ipynb")}
    assert handed_out == {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert (work / "assignments" / "1_sentiment_classifier.ipynb").is_file()
    assert not [file for file in site.rglob("*.py") if b"reference solution" in file.read_bytes()]
    assert not [*site.rglob("instructor")]

    (lesson,) = work.glob("00_*.ipynb")
    notebook = nbformat.read(lesson, 4)
    proof = f"assert datasets.__file__.startswith({str(site)!r}); datasets.pretrained_lm('lstm')"
    notebook.cells.append(nbformat.v4.new_code_cell(f"from lecture_lib import datasets\n{proof}"))
    nbformat.write(notebook, lesson)
    run(sys.executable, "-m", "lecture_lib", "refresh", lesson, **elsewhere)
    for shipped in (ROOT / "data").rglob("*.*"):
        assert (site / "lecture_lib" / "_shipped" / shipped.relative_to(ROOT)).is_file()
