"""The environment variables under which the course's commands run a lesson."""

import os

_THREAD_SETTINGS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS")


def lesson_environment() -> dict[str, str]:
    """This process's variables, with NumPy held to one thread unless the user has chosen.

    Lessons make many small matrix products, which gain little from threads. When another program
    takes a core, every product waits for the thread that lost it, and a lesson crawls.
    """
    environment = dict(os.environ)
    if not any(map(environment.get, _THREAD_SETTINGS)):
        environment["OPENBLAS_NUM_THREADS"] = "1"
    return environment
