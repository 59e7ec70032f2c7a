"""A name leads to its file, and the file never takes the name's place."""

import inspect
import subprocess
import sys
from pathlib import Path

import pytest

from lecture_lib import datasets

FOLDER = Path(datasets.__file__).parent
LOADER_OF = {
    "Digits": "digits",
    "Document": "corpus",
    "Encoder": "encoder",
    "Images": "digits",
    "Lee": "lee",
    "Letters": "shakespeare_letters",
    "SearchTask": "reuters_search",
    "Shakespeare": "shakespeare",
}
STILL_FUNCTIONS = """
from lecture_lib import datasets
from lecture_lib.datasets import shakespeare
assert callable(shakespeare)
assert [name for name in datasets.__all__ if not callable(getattr(datasets, name))] == []
"""


@pytest.mark.parametrize("name", datasets.__all__)
def test_a_name_is_in_its_own_file_or_its_loaders_or_is_about_downloads(name):
    file = Path(inspect.getfile(getattr(datasets, name))).relative_to(FOLDER)
    if name in ("DataUnavailableError", "cache_folder", "fetch", "status") or "bundle" in name:
        assert file.parent == Path("download")
    else:
        assert file == Path(f"{LOADER_OF.get(name, name.lower())}.py")


@pytest.mark.parametrize(
    "first",
    [
        "import lecture_lib.datasets.shakespeare",
        "from lecture_lib.datasets.shakespeare import Shakespeare",
        "from lecture_lib.datasets import Shakespeare",
        "from lecture_lib.datasets import pretrained_lm",
        "from lecture_lib.datasets.download.sources import sources\n"
        "for source in sources().values():\n"
        "    pkgutil.resolve_name(f'lecture_lib.datasets.{source.parser}')",
        "import pytest\nassert pytest.main(['--collect-only', '-p', 'no:cacheprovider', '.']) == 0",
    ],
    ids=["its module", "from its module", "its result", "a sibling", "the parsers", "doctests"],
)
def test_a_loader_stays_a_function_whatever_is_imported_first(first):
    program = f"import pkgutil\n{first}\n{STILL_FUNCTIONS}"
    run = subprocess.run([sys.executable, "-P", "-c", program], cwd=FOLDER, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
