"""start.py's decisions, with the commands that it would run recorded and not run."""

import ast
import importlib.util
import shutil
import sys
import venv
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

    module.real_make_venv, module.real_works = module.make_venv, module.works
    module.real_compile, module.compile_meanwhile = module.compile_meanwhile, lambda: None
    module.run, module.make_venv, module.works = run, make_venv, lambda *_: module.PYTHON.exists()
    return module


def installs(start):
    return [line for line in start.commands if "--editable" in line]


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


def test_the_lessons_open_without_waiting_for_the_data_and_take_options(start):
    assert start.main(["--port=8890"]) == 0
    assert start.commands[-1] == f"lecture_lib lab {start.ROOT / 'work'} --port=8890"
    assert not any("fetch" in line for line in start.commands)


def test_a_system_with_no_onnx_runtime_still_starts(start):
    start.failing = {"onnxruntime": 1}
    assert start.main([]) == 0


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


def test_an_environment_without_pip_keeps_its_packages_and_gains_pip(start):
    venv.create(start.VENV)
    (mine := next(start.VENV.rglob("site-packages")) / "mine.py").touch()
    start.works = start.real_works
    start.real_make_venv()
    assert start.works("-c", "import mine, pip")
    assert mine.exists()


def test_packages_are_compiled_after_the_install_and_not_during_it(start):
    venv.create(start.VENV)
    (packages := next(start.VENV.rglob("site-packages"))).joinpath("mine.py").touch()
    start.compile_meanwhile = lambda: start.real_compile().wait()
    start.main([])
    assert "--no-compile" in installs(start)[0]
    assert list(packages.glob("__pycache__/mine.*.pyc"))


def test_the_library_is_found_from_any_folder_when_the_pth_file_is_skipped(start):
    venv.create(start.VENV)
    (start.ROOT / "lecture_lib").mkdir()
    (start.ROOT / "lecture_lib" / "__init__.py").write_text("real = True")
    (start.ROOT / "lecture_lib" / "__main__.py").write_text("from lecture_lib import real")
    start.works = start.real_works
    assert not start.works("-I", "-m", "lecture_lib")
    start.make_importable()
    assert start.works("-I", "-m", "lecture_lib")
