import numpy as np
import pytest

from lecture_lib import explore
from tests.browser.hands import SOURCE


@pytest.fixture
def explorer():
    names = {}
    exec(SOURCE, names)
    return names["make"]()


def test_each_handle_names_the_controls_that_it_sets(explorer):
    found = {name: handle.controls for name, handle in explorer.handles.items()}
    assert found == {"line": ["cut"], "pen": ["pen"], "tin": ["colour"], "step": ["step"]}


@pytest.mark.parametrize(("x", "cut"), [(0.3, 0.3), (0.306, 0.31), (-4, 0), (9, 1)])
def test_a_drag_comes_to_rest_on_a_step_of_its_slider(explorer, x, cut):
    explorer.drag("line", x=x, y=0)
    assert explorer.values()["cut"] == cut


def test_a_click_takes_the_box_that_it_is_in_and_a_part_of_the_readout_by_number(explorer):
    explorer.click("tin", x=0.55, y=0.75)
    explorer.click("step", x=2)
    assert "step=2; colour=red;" in explorer.text()


def test_a_trace_stays_inside_its_axes(explorer):
    explorer.drag("pen", x=7, y=0.5)
    assert explorer.values()["pen"] == "1.0,0.5→1.0,0.5"


@pytest.mark.parametrize(
    ("name", "place", "complaint"),
    [
        ("lime", {"x": 0}, "'line'"),
        ("line", {}, "x, y or both"),
        ("line", {"x": float("nan")}, "finite"),
        ("line", {"y": 0.5}, "along x"),
        ("tin", {"x": 0.5, "y": 0.1}, "nothing at"),
        ("step", {"x": 3}, "3 parts"),
        ("pen", {"x": 0.5}, "both x and y"),
    ],
)
def test_what_no_hand_could_do_is_refused(explorer, name, place, complaint):
    with pytest.raises(ValueError, match=complaint):
        explorer.drag(name, **place)
    assert explorer.values() == explorer.start


def test_a_handle_for_a_control_that_is_not_there_is_named():
    def draw(figure):
        handle = explore.Slide("line", "Drag", figure.subplots(), x="slop")
        return lambda slope: explore.Readout("", handles=[handle])

    with pytest.raises(ValueError, match=r"'slope'.*'slop'"):
        explore.Explorer(draw, controls={"slope": explore.slider("slope", 0, 0, 1)}, alt="A line")


@pytest.mark.parametrize(
    ("parts", "complaint"),
    [
        (lambda axes: {"handles": [explore.Slide("a", "Drag", axes)]}, "x= or y="),
        (lambda axes: {"handles": explore.Slide("a", "Drag", axes, x="n")}, "a list"),
        (lambda axes: {"handles": [explore.Slide("a", "Drag", axes, x="n")] * 2}, "Two handles"),
        (lambda axes: {"handles": [explore.Spots("a", "", axes, np.eye(2, 3), [{}] * 3)]}, "a row"),
        (lambda axes: {"handles": [explore.Spots("a", "", axes, [(0, 0)], [1])]}, "a dict"),
        (lambda axes: {"unused": ["m"]}, "unused control"),
    ],
)
def test_an_authors_slip_is_named(parts, complaint):
    def draw(figure):
        axes = figure.subplots()
        return lambda n: explore.Readout("", **parts(axes))

    with pytest.raises((TypeError, ValueError), match=complaint):
        explore.Explorer(draw, controls={"n": explore.slider("n", 0, 0, 1)}, alt="A slip")
