from lecture_lib import explore
from lecture_lib.explore.engine.recording import Recording


def recorded(controls, presets=None, seconds=0):
    explorer = explore.Explorer.without_picture(
        lambda **values: repr(values), controls=controls, presets=presets, alt="Its values"
    )
    recording = Recording(explorer, seconds=seconds)
    list(recording.to_come)
    frames = recording.frames.values()
    assert explorer.values() == explorer.start
    return [tuple(frame.values.values()) for frame in frames]


def test_a_small_grid_is_recorded_whole_and_once():
    controls = {"a": explore.slider("a", 0.3, 0, 1, step=0.1), "b": explore.checkbox("b")}
    assert sorted(recorded(controls)) == [(a / 10, b) for a in range(11) for b in (False, True)]


def test_a_large_one_has_each_preset_and_each_sweep_from_the_start():
    controls = {name: explore.slider(name, 5, 0, 99) for name in "ab"}
    sweeps = {(n, 5) for n in range(100)} | {(5, n) for n in range(100)}
    assert set(recorded(controls, {"Far": {"a": 70, "b": 80}})) == sweeps | {(70, 80)}


def test_a_long_slider_is_thinned_and_keeps_both_ends():
    found = recorded({"n": explore.slider("n", 0, 0, 100_000)})
    assert found == [(n,) for n in range(0, 100_001, 500)]


def test_a_text_box_has_its_examples_and_the_texts_of_presets():
    box = explore.textbox("text", "first", examples=["second"])
    assert set(recorded({"text": box}, {"Go": {"text": "third"}})) == {
        ("first",),
        ("second",),
        ("third",),
    }


def test_a_button_can_be_pressed_again_and_again():
    presets = {"More": lambda now: {"n": min(now["n"] + 1, 40)}}
    assert recorded({"n": explore.held("n", 0)}, presets, seconds=60) == [(n,) for n in range(41)]
