"""What every explorer is made of: `Explorer` itself, its controls, handles and readouts."""

from lecture_lib.explore.engine.controls import Values
from lecture_lib.explore.engine.explorer import Explorer, Preset, Update
from lecture_lib.explore.engine.frames import Readout

__all__ = ["Explorer", "Preset", "Readout", "Update", "Values"]
