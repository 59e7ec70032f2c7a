import html
import inspect
import re

import numpy as np
import pytest

from lecture_lib import explore, lm
from lecture_lib.explore.live_loss import LossCurve
from lecture_lib.optim import Step

CORPUS = [s.split() for s in ["owls hunt mice", "owls hunt", "cats hunt mice", "cats nap"]]


def plain(explorer):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", explorer.text())).split())


@pytest.fixture
def models():
    return {"pairs": lm.NGramModel(2).fit(CORPUS), "<i>words": lm.NGramModel(1).fit(CORPUS)}


def test_next_words_come_with_how_often_each_ending_was_seen(models):
    explorer = explore.compare_next_word(models, training=CORPUS)
    explorer.set(context="Owls")
    explorer.press("+ hunt")
    assert "pairs mice 0.667 </s> 0.333" in plain(explorer)
    assert "“hunt” 3 · “owls hunt” 2 · “<s> owls hunt” 2" in plain(explorer)
    assert "<i>" not in explorer.text()


def test_surprise_is_in_bits_and_may_be_infinite(models):
    explorer = explore.compare_surprise(models)
    explorer.set(sentence="cats nap")
    assert "cats 1.0 2.8 1.8 nap 1.0 3.8 2.8" in plain(explorer)  # 1/2, 2/14; 1/2, 1/14
    explorer.set(sentence="voles")
    assert "<unk> inf inf 0.0" in plain(explorer)


def test_models_with_different_vocabularies_are_not_compared(models):
    with pytest.raises(ValueError, match="vocabularies differ"):
        explore.compare_surprise({**models, "other": lm.NGramModel(1).fit([["voles"]])})


def test_each_stage_shows_its_own_snapshot_and_loss():
    snapshots = {
        n: lm.NGramModel(3).fit([list(word)]) for n, word in [(1, "an owl"), (3, "my cat")]
    }
    explorer = explore.samples_in_training(snapshots, np.log([8, 4, 2]))
    assert plain(explorer) == "Step 3: 1.0 bits per character. It writes: my cat my cat my cat"
    explorer.press("First step")
    assert plain(explorer) == "Step 1: 3.0 bits per character. It writes: an owl an owl an owl"


def test_the_state_starts_afresh_at_each_sentence_and_a_unit_button_keeps_the_text():
    explorer = explore.hidden_units(lm.RecurrentLM(size=4).fit(CORPUS), units={"A": 1, "B": 3})
    explorer.set(text="Owls hunt. Owls hunt.")
    explorer.press("B")
    heading, first, second, _ = re.sub(r'data-spot="\d+"', "", explorer.text()).split("</div>")
    assert "Unit 3" in heading
    assert "owls" in first
    assert first == second


@pytest.mark.parametrize(
    ("preset", "cell", "low", "high"),
    [
        ("Vanishing", "RNN", -20, -10),
        ("Balanced", "RNN", -1, 1),
        ("Exploding", "RNN", 4, 9),
        ("Gate held open", "LSTM", -1, 1),
    ],
)
def test_each_gradient_preset_shows_what_it_is_called(preset, cell, low, high):
    explorer = explore.gradient_flow()
    explorer.press(preset)
    power = re.search(rf"≈ 10?(\S*) {cell}", plain(explorer))[1]
    assert low <= int(power.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")) or 0) <= high


@pytest.mark.parametrize("losses", [[9, 5, 0.01], [0, 0, 0], [1, np.nan, 1e6], [-1, -5, -90]])
def test_the_live_curve_keeps_every_finite_loss_in_view(losses):
    curve = LossCurve("Training")
    for number, loss in enumerate(losses, 1):
        curve.add(Step(number, 3, loss, 1, 7.0 if number == 3 else None))
    curve.draw()
    finite, (bottom, top) = [loss for loss in losses if np.isfinite(loss)], curve.axes.get_ylim()
    assert curve.axes.lines[0].get_ydata() == pytest.approx(finite)
    assert curve.axes.lines[1].get_xydata().tolist() == [[3, 7]]
    assert bottom <= min(finite) <= max(*finite, 7) <= top


def test_the_live_curve_shows_the_last_step_and_leaves_nothing_to_save(monkeypatch):
    shown = []
    monkeypatch.setattr(inspect.getmodule(LossCurve), "in_notebook", lambda: True)
    monkeypatch.setattr(
        "lecture_lib.explore.engine.view.show_live", lambda *bundle: shown.append(bundle)
    )
    with explore.live_loss() as curve:
        curve(Step(1, 2, 2.0))
        ((view,),) = shown  # a widget, and no still
        first = view.frame["svg"]
        curve(Step(2, 2, 1.0))
    assert view.frame["svg"] != first


def test_the_live_curve_is_described_for_those_who_cannot_see_it():
    curve = LossCurve("Skip-gram")
    curve.add(Step(1, 2, 2.0))
    assert curve.view.get_state()["page"]["alt"] == "Skip-gram: the loss at each step"


def test_training_that_is_stopped_says_what_to_do_next():
    with pytest.raises(KeyboardInterrupt, match="run this cell again"), explore.live_loss():
        raise KeyboardInterrupt
