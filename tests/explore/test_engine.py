import gc
import io
import weakref
from xml.etree import ElementTree

import ipywidgets as widgets
import matplotlib
import numpy as np
import pytest
from markupsafe import Markup
from PIL import Image

from lecture_lib import explore, metrics
from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.explore.engine.session import Session
from lecture_lib.explore.engine.stills import stills
from tests.explore.looks import faults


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


def texts(explorer):
    return [t.text for t in ElementTree.fromstring(explorer.svg()).iterfind(".//{*}text")]


def test_the_picture_follows_the_widget_and_leaves_no_trail():
    explorer = line_explorer()

    def red_rows():
        return np.flatnonzero((abs(pixels(explorer) - (255, 0, 0)) < 20).all(axis=2).any(axis=1))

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


@pytest.mark.parametrize("request_", [{"press": "Steep"}, {"move": {"slope": 3}}])
def test_an_error_under_the_hand_is_a_sentence_that_clears(request_):
    explorer = line_explorer(presets={"Steep": {"slope": 3}})
    session = Session(explorer)
    session.answer({**request_, "view": "a", "turn": 7})
    frame = session.view.frame
    assert "Three is &lt;too&gt; steep." in frame["html"]
    assert (frame["svg"], frame["turn"]) == ("", 7)  # and not the line of another slope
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
    presets = {"Greet": {"words": "hi"}, "Less": lambda now: {"slope": now["slope"] - 1}}
    explorer = line_explorer(presets=presets)
    explorer.set(words="kept")
    explorer.press("Less")
    assert explorer.values() == {"slope": 0, "words": "kept"}
    explorer.press("Greet")
    assert explorer.values() == {"slope": 1, "words": "hi"}


def test_a_preset_keeps_typed_text_but_not_another_presets():
    explorer = line_explorer(presets={"Flat": {"slope": 0}, "Greet": {"words": "hi"}})
    explorer.set(words="mine")
    explorer.press("Flat")
    assert explorer.values() == {"slope": 0, "words": "mine"}
    explorer.press("Greet")
    explorer.press("Flat")
    assert explorer.values() == {"slope": 0, "words": ""}


def test_offered_buttons_follow_the_state():
    def update(n):
        return explore.Readout(str(n), {f"go to {m}": {"n": m} for m in range(n)})

    controls = {"n": explore.slider("n", 3, 0, 3)}
    explorer = explore.Explorer.without_picture(update, controls=controls, alt="Counting down")
    explorer.press("go to 1")
    assert (explorer.svg(), explorer.png(), explorer.text()) == (None, None, "1")
    assert explorer.buttons() == ["Reset", "go to 0"]


@pytest.mark.parametrize(
    "words", ["</text><script>x</script>", '" id="a" href="#b" url(#c) d="1.23456"', "]]>&amp; $x$"]
)
def test_typed_text_stays_text_in_svg(words):
    explorer = line_explorer()
    explorer.set(words=words)
    assert texts(explorer)[-1] == words


def test_characters_that_xml_forbids_leave_a_file_that_opens():
    explorer = line_explorer()
    explorer.set(words="a\x00b\ufffec")
    assert texts(explorer)[-1] == "a b c"


def test_the_svg_styles_nothing_else_on_a_page_and_defines_each_id_once():
    root = ElementTree.fromstring(line_explorer().svg())
    ids = [tag.get("id") for tag in root.iter() if tag.get("id")]
    assert ids
    assert len(ids) == len(set(ids))
    assert root.find(".//{*}style") is None


def test_a_cloud_of_points_is_sent_as_pixels():
    def draw(figure):
        axes = figure.subplots()
        axes.plot(*np.random.default_rng(0).normal(size=(2, 20_000)), ",", animated=True)
        return lambda: None

    moving = explore.Explorer(draw, controls={}, alt="A cloud").now.svg
    assert moving.count("<image") == 1
    assert len(moving) < 200_000


def test_a_phone_cuts_the_picture_between_its_panels():
    def draw(figure):
        figure.subplots(1, 2)
        return lambda: None

    (fold,) = explore.Explorer(draw, controls={}, alt="Two").described()["picture"]["folds"]
    assert fold == pytest.approx(0.5, abs=0.01)


def test_drawing_ahead_moves_no_control_and_leaves_the_picture_as_it_was(monkeypatch):
    monkeypatch.setattr("lecture_lib.explore.engine.session.AHEAD_SECONDS", 60)
    explorer = line_explorer()
    before, session, sent = (explorer.svg(), explorer.png()), Session(explorer), []
    session.view.send = sent.append
    session.answer({"ahead": [{"slope": -2}, {"slope": 2}], "view": "a"})
    assert (explorer.svg(), explorer.png()) == before
    explorer.set(slope=2)
    assert sent[0]["frames"][1] == explorer.now.described(explorer.controls)


def test_frames_that_are_slow_to_draw_are_not_drawn_ahead(monkeypatch):
    monkeypatch.setattr("lecture_lib.explore.engine.session.AHEAD_SECONDS", 1e-9)
    calls, sent = [], []
    session = Session(line_explorer(calls))
    session.view.send = sent.append
    session.answer({"ahead": [{"slope": 2}], "view": "a"})
    assert (calls, sent[0]["frames"]) == ([1], [])


def test_a_still_holds_the_inputs():
    explorer = line_explorer()
    explorer.set(slope=-2, words="<mine>")
    (picture, _), (words, _) = stills(explorer)
    assert picture["image/png"] == explorer.png()
    assert "slope <b>-2</b> · words <b>“&lt;mine&gt;”</b>" in words["text/html"]


def test_any_widget_with_a_value_is_a_control():
    controls = {"ink": widgets.ColorPicker(value="red"), "n": widgets.Dropdown(options=[(1, 2.5)])}
    explorer = explore.Explorer.without_picture(
        lambda ink, n: f"{ink} {n}", controls=controls, alt="Ink"
    )
    session = Session(explorer)
    controls["ink"].value = "blue"
    session.answer({"move": {"ink": "red", "n": 0}})  # Jupyter draws the picker, and not the view
    assert explorer.text() == "blue 2.5"


def test_an_explorer_that_nothing_refers_to_is_freed_with_its_controls():
    explorer = line_explorer()
    gone, slider = weakref.ref(explorer), explorer.controls["slope"]
    del explorer
    gc.collect()
    assert (gone(), slider.comm) == (None, None)


def test_the_search_for_visible_faults_finds_each_kind():
    def draw(figure):
        axes = figure.subplots(subplot_kw={"xlim": (0, 1), "ylim": (0, 1)})
        axes.text(0.5, 0.5, "under")
        axes.text(0.5, 0.5, "over", animated=True)
        axes.text(0.99, 0.2, "off the edge", animated=True, in_layout=False)
        axes.plot([0.5, 2], [0.5, 0.5], "o", animated=True)
        return lambda: None

    assert faults(explore.Explorer(draw, controls={}, alt="A mess")) == [
        "1 markers are outside their axes",
        "'off the edge' is cut off",
        "'under' lies on 'over'",
    ]


def test_a_students_own_plots_keep_their_style():
    before = dict(matplotlib.rcParams)
    line_explorer().set(slope=2)
    assert dict(matplotlib.rcParams) == before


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


def test_the_explorer_in_the_manual_runs():
    guide = (NOTEBOOKS.parent / "docs" / "explorers.md").read_text(encoding="utf-8")
    *setup, last = guide.split("```python\n")[1].split("```")[0].rpartition("explore.Explorer")
    names = {}
    exec(f"{setup[0]}explorer = {setup[1]}{last}", names)
    names["explorer"].set(weight=2)
    names["explorer"].drag("midpoint", x=2.8)
    assert names["explorer"].text() == "The slope at 3 is 0.50."
