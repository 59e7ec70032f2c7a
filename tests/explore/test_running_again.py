"""In a real kernel, since it is IPython and ipywidgets that hold on to things."""

import nbformat

from lecture_lib.course.refresh import run
from lecture_lib.course.saving import strip_widgets
from tests.browser.hands import SOURCE

COUNT = """
import gc, ipywidgets
gc.collect()
figures = [thing for thing in gc.get_objects() if type(thing).__name__ == "Layers"]
print(len(figures), len(ipywidgets.widgets.widget._instances))
del figures
"""


def outputs_of(sources, folder):
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    run(notebook, folder)
    strip_widgets(notebook)
    return [cell.outputs for cell in notebook.cells]


def test_running_a_cell_again_frees_its_old_explorer(tmp_path):
    outputs = outputs_of([SOURCE, *["make()"] * 6, COUNT, *["make()"] * 6, COUNT], tmp_path)
    assert outputs[7][0].text == outputs[-1][0].text
    assert int(outputs[7][0].text.split()[0]) <= 3  # IPython's _, __ and ___


def test_one_that_is_kept_in_a_variable_goes_on_working_and_its_still_follows(tmp_path):
    cells = [SOURCE, "kept = make()", "kept", "kept", "kept.set(cut=0.25, words='mine')"]
    _, words = outputs_of(cells, tmp_path)[3]
    assert "cut <b>0.25</b>" in words.data["text/html"]
    assert "words=mine;" in words.data["text/html"]
