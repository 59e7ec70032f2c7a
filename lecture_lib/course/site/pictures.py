"""A still figure on a page."""

import io
from pathlib import Path

from markupsafe import Markup
from PIL import Image

_LINKED = Markup(
    '<a class="lecture-figure" href="{0}">'
    '<img src="{0}" alt="{1}" width="{2}" height="{3}" loading="lazy"></a>'
)


def picture(png: bytes, alt: str, site: Path, address: str, width: int | None = None) -> Markup:
    """Write the file, and give its HTML. It links to itself, so that a phone can enlarge it."""
    (site / address).parent.mkdir(parents=True, exist_ok=True)
    (site / address).write_bytes(png)
    across, down = Image.open(io.BytesIO(png)).size
    width = width or across
    return _LINKED.format(address, alt, width, round(down * width / across))
