"""Where the notebooks, the manual and ``data/`` are: in a wheel, or beside a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_shipped" if (_PACKAGE / "_shipped").is_dir() else _PACKAGE.parent

NOTEBOOKS = _ROOT / "notebooks"
LECTURES = NOTEBOOKS / "lectures"
ASSIGNMENTS = NOTEBOOKS / "assignments"
DATA = _ROOT / "data"
MANUAL = _ROOT / "docs"
