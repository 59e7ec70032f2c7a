"""Lessons are tested with the network off, so passing shows that a filled cache is enough."""

import sys
from pathlib import Path

import pytest

NO_NETWORK = Path(__file__).parent / "tests" / "notebooks" / "no_network.py"
collect_ignore = [] if sys.platform == "linux" else ["lecture_lib/course/hub", "tests/hub"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    # nbval starts a notebook's kernel while the first of its cells is being set up.
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb":
            patch.setenv("PYTHONSTARTUP", str(NO_NETWORK))
            patch.setenv("LECTURE_LIB_OFFLINE", "1")
        return (yield)
