"""What every explorer is made of: `Explorer` itself, its controls and its readouts."""

from lecture_lib.explore.engine.explorer import Explorer, Preset, Readout, Update, Values

__all__ = ["Explorer", "Preset", "Readout", "Update", "Values"]
