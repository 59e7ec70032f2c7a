"""start.py's decisions, with the commands that it would run recorded and not run."""

import ast
import importlib.util
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def start(tmp_path):
    folder = tmp_path / "mon cours é"
    folder.mkdir()
    for name in ("start.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.commands, module.failing = [], {}

    def run(command, **_):
        line = " ".join(command[2:])
        module.commands.append(line)
        return next((code for words, code in module.failing.items() if words in line), 0)

    def make_venv():
        module.PYTHON.parent.mkdir(parents=True)
        module.PYTHON.touch()

    module.real_make_venv = module.make_venv
    module.run, module.make_venv, module.works = run, make_venv, lambda *_: module.PYTHON.exists()
    return module


def installs(start):
    return [line for line in start.commands if line.startswith("pip install")]


def test_it_needs_only_the_standard_library():
    for node in ast.walk(ast.parse((ROOT / "start.py").read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert getattr(node, "module", node.names[0].name) in sys.stdlib_module_names


def test_it_installs_once_and_again_only_when_more_is_needed(start):
    for arguments, total in [([], 1), ([], 1), (["test"], 2), (["doctor"], 2), (["test"], 2)]:
        assert start.main(arguments) == 0
        assert len(installs(start)) == total
    (start.ROOT / "constraints.txt").write_text("numpy==2.0.0\n")
    start.main([])
    assert ".[test] --constraint" in installs(start)[2]


@pytest.mark.parametrize("code", [2, 130])
def test_a_failed_or_interrupted_fetch_still_opens_the_lessons(start, code):
    start.failing = {"data fetch": code}
    assert start.main([]) == 0
    assert start.commands[-1] == f"lecture_lib lab {start.ROOT / 'work'}"


def test_other_arguments_go_to_lecture_with_its_exit_code(start):
    start.failing = {"compare": 2}
    assert start.main(["compare", "a.csv"]) == 2
    assert start.commands[-1] == "lecture_lib compare a.csv"


def test_where_the_tested_versions_do_not_fit_the_newest_are_used(start):
    start.failing = {"--constraint": 1}
    assert start.main(["doctor"]) == 0
    assert "--constraint" not in installs(start)[1]


def test_a_failed_install_is_tried_again_next_time(start):
    start.failing = {"pip install": 1}
    with pytest.raises(start.SetUpError, match="could not install"):
        start.main([])
    start.failing = {}
    start.main([])
    assert len(installs(start)) == 3


def test_with_no_network_a_stale_install_that_works_is_used(start):
    start.main([])
    (start.ROOT / "constraints.txt").write_text("numpy==2.0.0\n")
    start.failing = {"pip install": 1}
    assert start.main([]) == 0


def test_a_folder_that_is_no_environment_is_not_cleared(start):
    start.VENV.mkdir()
    (start.VENV / "notes.txt").write_text("mine")
    with pytest.raises(start.SetUpError, match="not a virtual environment"):
        start.real_make_venv()
    assert (start.VENV / "notes.txt").exists()
