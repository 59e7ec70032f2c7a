"""How much the readers accept. Each limit is checked before the work that it guards against."""

FILE_BYTES = 200_000_000
UNPACKED_BYTES = 300_000_000
ROWS = 2_000_000
COLUMNS = 20_000
XLSX_COLUMNS = 16_384
CELLS = 20_000_000


def check_size(name: str, found: int, limit: int, unit: str) -> None:
    """Refuse a file that has more than ``limit`` of something."""
    if found > limit:
        raise ValueError(
            f"{name} is too large: it has more than {limit:,} {unit}. "
            "Save a sample of it, or only the columns that you need."
        )


def check_shape(name: str, *, rows: int, columns: int) -> None:
    """Refuse a table that is too long, too wide, or both at once."""
    check_size(name, rows, ROWS, "rows")
    check_size(name, columns, COLUMNS, "columns")
    check_size(name, rows * columns, CELLS, "cells")
