"""Holding NumPy to one thread in a notebook, whichever editor started it."""

import os
import sys

_SETTINGS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def one_thread_in_notebooks() -> None:
    """Limit BLAS in IPython, unless the user has set a number. A script is left alone.

    Lessons make many small matrix products, which gain little from threads. When another program
    takes a core, every product waits for the thread that lost it, and a lesson crawls.
    """
    ipython = sys.modules.get("IPython")
    if ipython is None or ipython.get_ipython() is None or any(map(os.environ.get, _SETTINGS)):
        return
    import threadpoolctl

    threadpoolctl.threadpool_limits(1, user_api="blas")
    # SciPy brings a BLAS of its own, which may not be loaded yet.
    os.environ.update(OPENBLAS_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1", MKL_NUM_THREADS="1")
