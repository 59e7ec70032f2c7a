"""Every explorer of the course, with every control pushed as far as it goes."""

import io
import re

import ipywidgets as widgets
import numpy as np
import pytest
from PIL import Image

from lecture_lib import explore
from lecture_lib.explore.engine.controls import options_of

MARKUP = "<img src=x onerror=alert(1)> $\\frac{1$ & <s> </s> <unk>"
TEXTS = ["", "  ", MARKUP, "zzyzx qwfp", "кошка 猫 🙂", "the king " * 150]
MOST_OPTIONS = 24


def extremes(control):
    if isinstance(control, widgets.FloatLogSlider):
        return [control.base**control.min, control.base**control.max]
    if hasattr(control, "max"):
        return [control.min, control.max]
    if hasattr(control, "options"):
        options = options_of(control)
        return options if len(options) <= MOST_OPTIONS else [options[0], options[-1]]
    return [False, True] if isinstance(control.value, bool) else TEXTS


def view(explorer):
    return explorer.png(), explorer.text()


def size(explorer):
    return explorer.png() and Image.open(io.BytesIO(explorer.png())).size


@pytest.fixture(scope="module", params=list(explore.catalogue()))
def built(request):
    return explore.catalogue()[request.param]()


@pytest.fixture
def explorer(built):
    built.press("Reset")
    return built


def test_it_has_labels_a_description_and_presets(explorer):
    assert explorer.alt
    assert explorer.presets
    for control in explorer.controls.values():
        assert control.description or control.layout.display == "none"


def test_every_control_reaches_its_extremes_and_typed_text_stays_text(explorer):
    start, shape = explorer.values(), size(explorer)
    for name, control in explorer.controls.items():
        for value in extremes(control):
            explorer.set(**{name: value})
            assert size(explorer) == shape
            assert not re.search(r"<img|<s>|<unk>|\bnan\b", explorer.text()), (name, value)
        explorer.set(**{name: start[name]})


def test_extremes_can_be_combined(explorer):
    rng = np.random.default_rng(0)
    choices = {name: extremes(control) for name, control in explorer.controls.items()}
    for pick in [lambda _: 0, lambda n: n - 1, *[rng.integers] * 4]:
        explorer.set(**{name: values[pick(len(values))] for name, values in choices.items()})
        assert not re.search(r"\bnan\b", explorer.text()), explorer.values()


def test_every_control_does_something(explorer):
    def matters(name, control):
        for label in ["Reset", *explorer.presets]:
            explorer.press(label)
            before = view(explorer)
            for value in extremes(control):
                explorer.set(**{name: value})
                if view(explorer) != before:
                    return True
        return False

    assert [name for name, c in explorer.controls.items() if not matters(name, c)] == []


def test_buttons_change_the_view_and_reset_brings_it_back(explorer):
    first, views = view(explorer), set()
    for label in explorer.buttons():
        explorer.press(label)
        views.add(view(explorer))
        explorer.press("Reset")
        assert view(explorer) == first, label
    assert len(views) > 1


def test_whatever_moves_is_repainted(explorer):
    # An artist changed by the update but not marked as animated would be stuck in the background.
    figure = explorer._figure
    for label in list(explorer.presets)[-1:]:
        explorer.press(label)
    quick = explorer.png()
    figure._background = None
    explorer.set()
    assert explorer.png() == quick
