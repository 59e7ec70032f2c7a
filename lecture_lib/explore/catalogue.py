"""Every explorer of the course, ready to build on its lesson's data."""

import inspect
from collections.abc import Callable

from lecture_lib import explore
from lecture_lib.explore.engine import Explorer


def catalogue() -> dict[str, Callable[[], Explorer]]:
    """Name → a function of no arguments that builds that explorer on its lesson's data.

    That is the ``example`` in the explorer's file, or the explorer itself if the file has none.
    Several are told apart by their endings: ``example_toy`` in `linking` is ``"linking_toy"``.
    """
    builders = {}
    for name in dir(explore):
        thing = getattr(explore, name)
        if inspect.get_annotations(thing).get("return") is Explorer:
            beside = vars(inspect.getmodule(thing))
            examples = {key: beside[key] for key in sorted(beside) if key.startswith("example")}
            for key, builder in (examples or {"": thing}).items():
                builders[name + key.removeprefix("example")] = builder
    return builders
