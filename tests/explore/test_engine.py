import io

import ipywidgets as widgets
import matplotlib
import numpy as np
import pytest
from markupsafe import Markup
from PIL import Image

from lecture_lib import explore, metrics
from lecture_lib._shipped_files import NOTEBOOKS


def line_explorer(calls=None, **options):
    def draw(figure):
        axes = figure.subplots(subplot_kw={"xlim": (0, 1), "ylim": (-3, 3)})
        (line,) = axes.plot([], [], color="red", animated=True)
        label = axes.text(0, 0, "", animated=True)

        def update(slope, words):
            if calls is not None:
                calls.append(slope)
            if slope == 3:
                raise ValueError("Three is <too> steep.")
            line.set_data([0, 1], [0, slope])
            label.set_text(words)
            return words

        return update

    controls = {"slope": explore.slider("slope", 1, -3, 3), "words": explore.textbox("words", "")}
    return explore.Explorer(draw, controls=controls, alt="A line", **options)


def pixels(explorer):
    return np.asarray(Image.open(io.BytesIO(explorer.png())).convert("RGB"))


def button(explorer, label):
    rows = [*explorer._top.children[1].children, *explorer._offer_row.children]
    return next(widget for widget in rows if widget.description == label)


def test_the_picture_follows_the_widget_and_leaves_no_trail():
    explorer = line_explorer()

    def red_rows():
        return np.flatnonzero((pixels(explorer) == (255, 0, 0)).all(axis=2).any(axis=1))

    rising = red_rows()
    explorer.controls["slope"].value = -2
    assert red_rows().min() >= rising.max() - 4


def test_several_controls_set_together_cost_one_update():
    calls = []
    line_explorer(calls).set(slope=2, words="two")
    assert calls == [1, 2]


def test_typed_text_is_neither_html_nor_maths():
    explorer = line_explorer()
    explorer.set(words=r"<b>$\nosuchcommand$")
    assert explorer.text() == r"&lt;b&gt;$\nosuchcommand$"


def test_set_raises_what_the_update_raises():
    with pytest.raises(ValueError, match="steep"):
        line_explorer().set(slope=3)


def test_an_error_under_the_hand_is_a_sentence_that_clears():
    explorer = line_explorer(presets={"Steep": {"slope": 3}})
    for fail in (
        button(explorer, "Steep").click,
        lambda: explorer.controls["slope"].set_trait("value", 3),
    ):
        fail()
        assert "Three is &lt;too&gt; steep." in explorer.text()
        explorer.controls["slope"].value = 0
        assert (explorer.text(), explorer.error) == ("", None)


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"slope": 4}, "at most 3"),
        ({"slope": float("nan")}, "finite"),
        ({"slope": 1.5}, "whole number"),
        ({"slop": 1}, "'slope', 'words'"),
        ({"slope": 2, "words": 7}, "must be a str"),
    ],
)
def test_what_no_hand_could_set_is_refused_and_changes_nothing(values, complaint):
    explorer = line_explorer()
    with pytest.raises((TypeError, ValueError), match=complaint):
        explorer.set(**values)
    assert explorer.values() == {"slope": 1, "words": ""}


def test_a_preset_starts_afresh_but_a_function_builds_on_the_present():
    presets = {"Flat": {"slope": 0}, "Less": lambda now: {"slope": now["slope"] - 1}}
    explorer = line_explorer(presets=presets)
    explorer.set(words="kept")
    explorer.press("Less")
    assert explorer.values() == {"slope": 0, "words": "kept"}
    explorer.press("Flat")
    assert explorer.values() == {"slope": 0, "words": ""}


def test_offered_buttons_follow_the_state_and_are_reused():
    def update(n):
        return explore.Readout(str(n), {f"go to {m}": {"n": m} for m in range(n)})

    controls = {"n": explore.slider("n", 3, 0, 3)}
    explorer = explore.Explorer.without_picture(update, controls=controls, alt="Counting down")
    button(explorer, "go to 1").click()
    assert (explorer.png(), explorer.text()) == (None, "1")
    assert explorer.buttons() == ["Reset", "go to 0"]
    assert len(explorer._offer_row.children) == 3


def test_high_density_screens_can_have_twice_the_pixels(monkeypatch):
    monkeypatch.setenv("LECTURE_LIB_SCALE", "2")
    assert pixels(line_explorer(height=2)).shape == (400, 1920, 3)


def test_a_students_own_plots_keep_their_style():
    before = dict(matplotlib.rcParams)
    line_explorer().set(slope=2)
    assert dict(matplotlib.rcParams) == before


def test_a_player_moves_its_slider_in_the_browser():
    control = explore.player("step", 9)
    assert isinstance(control.play_button, widgets.Play)
    assert (control.play_button.max, control.max) == (9, 9)


@pytest.mark.parametrize(
    "make",
    [
        lambda s: explore.paragraph(s),
        lambda s: explore.numbers({s: s}),
        lambda s: explore.table([s], [[s]]),
        lambda s: explore.listing([s]),
        lambda s: explore.listing([], empty=s),
        lambda s: explore.tinted(s, "red"),
        lambda s: explore.shaded([s], [1], full=1),
        lambda s: explore.bars({s: 0.5}),
        lambda s: explore.columns(s, s),
    ],
)
def test_readouts_escape_strings_and_keep_markup(make):
    assert "<x>" not in make("<x>")
    assert "&lt;x&gt;" in make("<x>")
    assert "<x>" in make(Markup("<x>"))


def test_source_is_shown_as_fenced_python():
    shown = explore.source(metrics.f1, docstring=False)
    assert shown._repr_markdown_().startswith(
        "```python\n# lecture_lib/metrics/classification.py\n"
    )
    assert ">>>" not in shown
    assert ">>>" in explore.source(metrics.f1)
    with pytest.raises(ValueError, match="no Python source"):
        explore.source(len)


def test_the_explorer_in_the_contributing_guide_runs():
    guide = (NOTEBOOKS.parent / "docs" / "contributing.md").read_text(encoding="utf-8")
    *setup, last = guide.split("```python\n")[1].split("```")[0].rpartition("explore.Explorer")
    names = {}
    exec(f"{setup[0]}explorer = {setup[1]}{last}", names)
    names["explorer"].set(weight=2)
    assert names["explorer"].text() == "The slope at 0 is 0.50."
