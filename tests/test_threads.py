import os
import subprocess
import sys

import pytest

LOOK = (
    "import numpy, threadpoolctl; threadpoolctl.threadpool_limits(2); import lecture_lib; "
    "import scipy.linalg; print(max(p['num_threads'] for p in threadpoolctl.threadpool_info()))"
)


@pytest.mark.skipif(sys.platform == "darwin", reason="Accelerate does not report its threads")
@pytest.mark.parametrize(
    ("program", "settings", "is_limited"),
    [
        (["-m", "IPython"], {}, True),
        (["-m", "IPython"], {"OMP_NUM_THREADS": "2"}, False),
        ([], {}, False),
    ],
)
def test_ipython_gets_one_thread_unless_the_user_has_chosen(
    program, settings, is_limited, tmp_path
):
    plain = {name: value for name, value in os.environ.items() if "_THREADS" not in name}
    settings = plain | settings | {"IPYTHONDIR": str(tmp_path)}
    shown = subprocess.check_output([sys.executable, *program, "-c", LOOK], env=settings, text=True)
    assert shown.strip().endswith("1") == is_limited
