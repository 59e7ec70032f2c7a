import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lecture_lib.course.refresh import UNSTEADY, refresh

LIVE = """
from lecture_lib import explore
with explore.progress():
    print("one")
print("two")
explore.three_means()
"""


def test_a_refreshed_notebook_has_stills_and_then_changes_only_with_its_code(tmp_path):
    path = tmp_path / "lesson.ipynb"
    clock = new_code_cell(
        "import time; time.time()", metadata={"tags": [UNSTEADY], "nbgrader": {"points": 2}}
    )
    own = {"authors": [{"name": "me"}], "jupytext": {"formats": "ipynb,py"}}
    nbformat.write(new_notebook(cells=[new_code_cell(LIVE), clock], metadata=own), path)
    assert refresh(path)
    first = nbformat.read(path, 4)
    kinds = [sorted(output.get("data", ["stream"])) for output in first.cells[0].outputs]
    assert kinds == [["stream"], ["image/png", "text/plain"], ["text/html"]]
    assert first.cells[1].metadata == {"tags": [UNSTEADY], "nbgrader": {"points": 2}}
    assert first.metadata.items() >= own.items()

    saved = path.read_bytes()
    assert not refresh(path)
    assert path.read_bytes() == saved

    first.cells[0].source = "pass"
    nbformat.write(first, path)
    assert refresh(path)
    assert nbformat.read(path, 4).cells[1].outputs != first.cells[1].outputs


def test_a_notebook_that_fails_is_left_as_it_was(tmp_path):
    path = tmp_path / "lesson.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=r"left unchanged.*ZeroDivisionError"):
        refresh(path)
    assert path.read_bytes() == before
