"""A public name leads to its file, and the file never takes the name's place."""

import inspect
import subprocess
import sys
from pathlib import Path

import pytest

from lecture_lib import explore, plots

ROOT = Path(__file__).parents[2]
NO_MODULES = """
import inspect
from lecture_lib import explore, plots
public = [(package, name) for package in (explore, plots) for name in package.__all__]
print([name for package, name in public if inspect.ismodule(getattr(package, name))])
"""
DOCTESTS = """
import pytest
files = ["lecture_lib/explore", "lecture_lib/plots"]
assert pytest.main(["--collect-only", "-p", "no:cacheprovider", *files]) == 0
"""


@pytest.mark.parametrize("name", explore.__all__)
def test_a_name_in_explore_is_in_its_own_file_or_in_the_engine(name):
    home = getattr(explore, name).__module__.removeprefix("lecture_lib.explore.")
    assert home == name or home.startswith("engine.")


@pytest.mark.parametrize("name", plots.__all__)
def test_a_name_in_plots_is_in_its_own_file(name):
    home = inspect.getmodule(getattr(plots, name)).__name__.removeprefix("lecture_lib.plots.")
    assert home == {"Picture": "canvas"}.get(name, name)


@pytest.mark.parametrize(
    "first",
    [
        "import lecture_lib.explore.threshold, lecture_lib.plots.line_chart",
        "from lecture_lib import explore; explore.catalogue()",
        "from lecture_lib import explore; explore.samples_in_training",  # imports from live_loss
        DOCTESTS,
    ],
    ids=["the file", "the catalogue", "a sibling", "doctests"],
)
def test_a_function_is_not_hidden_by_its_file_whatever_is_imported_first(first):
    command = [sys.executable, "-c", f"{first}\n{NO_MODULES}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "['palette']"
