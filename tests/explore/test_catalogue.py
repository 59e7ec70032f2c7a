"""Every explorer of the course, with every control pushed as far as it goes."""

import itertools
import re
from xml.etree import ElementTree

import ipywidgets as widgets
import numpy as np
import pytest

from lecture_lib import explore
from lecture_lib.explore.engine import wire
from lecture_lib.explore.engine.controls import Held, check_value, options_of
from tests.explore.looks import faults

MARKUP = "<img src=x onerror=alert(1)> $\\frac{1$ & <s> </s> <unk>"
TEXTS = ["", "  ", MARKUP, "zzyzx qwfp", "кошка 猫 🙂", "the king " * 150, "w" * 80]
MOST_OPTIONS = 24


def extremes(control):
    if isinstance(control, Held):
        return [control.value]
    if isinstance(control, widgets.FloatLogSlider):
        return [control.base**control.min, control.base**control.max]
    if hasattr(control, "max"):
        return [control.min, control.max]
    if hasattr(control, "options"):
        options = options_of(control)
        return options if len(options) <= MOST_OPTIONS else [options[0], options[-1]]
    return [False, True] if isinstance(control.value, bool) else TEXTS


def view(explorer):
    return explorer.svg(), explorer.text()


def uses_of(explorer, name):
    """Places at which to use a handle: its first and last spots, or its panel's corners."""
    handle = explorer.handles[name]
    if isinstance(handle, explore.Words):
        return [(spot, None) for spot in sorted({0, len(handle.sets) - 1}) if handle.sets]
    if isinstance(handle, explore.Spots):
        points = np.reshape(handle.points, (-1, 2)).tolist()
        return points[:1] + points[-1:]
    return handle.axes.viewLim.corners().tolist()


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
    start = explorer.values()
    for name, control in explorer.controls.items():
        for value in extremes(control):
            explorer.set(**{name: value})
            assert not re.search(r"<img|<s>|<unk>|\bnan\b", explorer.text()), (name, value)
            drawn = ElementTree.fromstring(explorer.svg() or "<svg/>")
            assert not [tag for tag in drawn.iter() if tag.tag.endswith(("}img", "}s", "}unk"))]
            assert not faults(explorer), (name, value)
        explorer.set(**{name: start[name]})


def test_extremes_can_be_combined(explorer):
    rng = np.random.default_rng(0)
    choices = {name: extremes(control) for name, control in explorer.controls.items()}
    for pick in [lambda _: 0, lambda n: n - 1, *[rng.integers] * 4]:
        explorer.set(**{name: values[pick(len(values))] for name, values in choices.items()})
        assert not re.search(r"\bnan\b", explorer.text()), explorer.values()
        assert not faults(explorer), explorer.values()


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

    shown = {name: c for name, c in explorer.controls.items() if not isinstance(c, Held)}
    assert [name for name, control in shown.items() if not matters(name, control)] == []


def test_a_control_that_is_greyed_out_makes_no_difference(explorer):
    for label in ["Reset", *explorer.presets]:
        explorer.press(label)
        before, values = view(explorer), explorer.values()
        for name in explorer.now.readout.unused:
            for value in extremes(explorer.controls[name]):
                explorer.set(**{**values, name: value})
                assert view(explorer) == before, (label, name)


def test_every_handle_sets_controls_to_values_that_a_hand_could(explorer):
    for name, handle in explorer.handles.items():
        explorer.press("Reset")
        assert handle.hint
        assert set(handle.controls) <= set(explorer.controls)
        for sets in handle.sets if isinstance(handle, explore.Spots | explore.Words) else []:
            for control, value in sets.items():
                check_value(explorer.controls[control], control, value)
        for x, y in uses_of(explorer, name):
            explorer.press("Reset")
            explorer.drag(name, x, y)
            assert not faults(explorer), (name, x, y)


def test_presets_keep_what_was_typed_unless_they_bring_a_text_of_their_own(explorer):
    boxes = [name for name, c in explorer.controls.items() if wire.kind_of(c) == "text"]
    for name, label in itertools.product(boxes, explorer.presets):
        explorer.press("Reset")
        explorer.set(**{name: "my own words"})
        explorer.press(label)
        assert explorer.values()[name] != explorer.start[name], label


def test_a_frame_depends_on_nothing_but_its_setting(explorer):
    """Or else those that are drawn ahead, or recorded, would be wrong."""
    settings = [{**explorer.start, **explorer.pressed(b, explorer.now)} for b in explorer.buttons()]
    there = [explorer.frame(values) for values in settings]
    back = [explorer.frame(values) for values in reversed(settings)][::-1]
    assert [(f.svg, f.readout.text) for f in there] == [(f.svg, f.readout.text) for f in back]


def test_buttons_change_the_view_and_reset_brings_it_back(explorer):
    first, views = view(explorer), set()
    for label in explorer.buttons():
        explorer.press(label)
        views.add(view(explorer))
        assert not faults(explorer), label
        explorer.press("Reset")
        assert view(explorer) == first, label
    assert len(views) > 1


def test_whatever_moves_is_repainted(explorer):
    # An artist changed by the update but not marked as animated would be stuck in the background.
    figure = explorer._figure
    for label in list(explorer.presets)[-1:]:
        explorer.press(label)
    quick = explorer.svg()
    figure._still = ""
    explorer.set()
    assert explorer.svg() == quick
