"""What holds for every lesson's file. nbval runs them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from lecture_lib import exercises, explore
from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.course.refresh import KERNEL_METADATA, UNSTEADY

PATHS = sorted(NOTEBOOKS.glob("*.ipynb"))
LESSONS = [path for path in PATHS if path.stem not in ("practice", "primer")]
ROOT = NOTEBOOKS.parent


@pytest.fixture(scope="module", params=PATHS, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture(scope="module")
def cells(path):
    return nbformat.read(path, 4).cells


def tags(cell):
    return set(cell.metadata.get("tags", []))


def test_the_lessons_are_numbered_from_00_to_28():
    assert [int(path.name[:2]) for path in LESSONS] == list(range(29))


def test_it_was_saved_by_refresh_and_is_small(path, cells):
    assert path.stat().st_size < 1_000_000
    assert nbformat.read(path, 4).metadata.kernelspec == KERNEL_METADATA["kernelspec"]
    counts = [cell.execution_count for cell in cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    for output in (output for cell in cells for output in cell.get("outputs", [])):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        assert not re.search("widget-view|This cannot be shown", str(output.get("data")))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_has_a_numbered_title_and_an_explorer(lesson):
    cells = nbformat.read(lesson, 4).cells
    assert cells[0].source.startswith(f"# {lesson.name[:2]} · ")
    assert any("explorer" in tags(cell) for cell in cells)


def test_every_cell_has_its_place_in_the_slides(cells):
    for cell in cells:
        kind = cell.metadata.slideshow.slide_type
        assert kind == "skip" or not tags(cell) & {"setup", "exercise"}, cell.source
        assert tags(cell) <= {"setup", "exercise", "explorer", UNSTEADY}


def test_only_lessons_that_train_networks_have_outputs_that_nbval_ignores(path, cells):
    trains_networks = path.name[:2] in {
        "15",
        "16",
        "17",
        "18",
        "21",
        "22",
        "23",
        "24",
        "25",
        "26",
        "27",
        "28",
    }
    assert trains_networks or not any(UNSTEADY in tags(cell) for cell in cells)
    assert not any("NBVAL" in cell.source for cell in cells)


def test_its_links_lead_to_lessons(cells):
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    targets = set(re.findall(r"\]\((?!https?:|#)([^)#]+)", prose))
    assert targets <= {path.name for path in PATHS}


def test_every_exercise_is_set_in_a_lesson():
    code = "\n".join(cell.source for path in PATHS for cell in nbformat.read(path, 4).cells)
    assert set(re.findall(r'exercises\.check\("(\w+)"', code)) == set(exercises.names())


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("d*/**/*.md")], ids=lambda p: p.name
)
def test_links_in_the_manual_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_nbval_runs_lessons_with_the_network_off(tmp_path):
    # The event is only announced, so nothing is looked up even if the guard is missing.
    source = "import sys; sys.audit('socket.getaddrinfo', 'corpus.invalid', 443, 0, 0, 0)"
    lesson = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source, execution_count=1)])
    nbformat.write(lesson, tmp_path / "online.ipynb")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "conftest", "--nbval", "--nbval-current-env"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert "tried to reach corpus.invalid" in result.stdout


def test_the_map_gives_each_lessons_own_time():
    (shown,) = (cell for cell in nbformat.read(PATHS[0], 4).cells if "course_map" in cell.source)
    stops = shown.outputs[0].data["text/html"]
    listed = dict(re.findall(r'href="(\w+\.ipynb)".*?>(\d+) min<', stops))
    openings = {path.name: nbformat.read(path, 4).cells[0].source for path in LESSONS[1:]}
    assert listed == {name: re.search(r"(\d+) minutes", s)[1] for name, s in openings.items()}


def test_the_saved_map_is_up_to_date():
    (shown,) = (cell for cell in nbformat.read(PATHS[0], 4).cells if "course_map" in cell.source)
    is_current = shown.outputs[0].data["text/html"] == explore.course_map().html
    assert is_current, "Run `lecture refresh notebooks/00_start_here.ipynb`."
