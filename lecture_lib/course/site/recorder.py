"""Inside a lesson's kernel: writing a recording of each explorer, in place of showing it."""

import itertools
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from markupsafe import Markup

from lecture_lib.course.site.pictures import picture
from lecture_lib.explore.engine import Explorer
from lecture_lib.explore.engine.recording import Recording, embedded
from lecture_lib.explore.engine.stills import stills


def record_explorers(site: str, address: str) -> None:
    """Each goes in a numbered folder at ``address``, under the folder ``site``."""
    numbers = itertools.count(1)

    def record(explorer: Explorer) -> None:
        own = f"{address}/{next(numbers)}"
        Recording(explorer).write(Path(site, own))
        stand_in = Markup().join(
            picture(data["image/png"], explorer.alt, Path(site), f"{own}/still.png")
            if "image/png" in data
            else Markup(data.get("text/html", ""))
            for data, _ in stills(explorer)
        )
        display({"text/html": str(embedded(own, stand_in))}, raw=True)

    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(Explorer, record)
