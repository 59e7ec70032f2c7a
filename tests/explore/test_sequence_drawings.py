"""The drawings of the neural language models hold the models' own numbers, and handles work."""

import html
import re
from contextlib import nullcontext

import nbformat
import numpy as np
import pytest

from lecture_lib import datasets, explore, lm, nn
from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.plots.drawings import GRADIENT, Drawing

CORPUS = [s.split() for s in ["owls hunt mice at night", "cats hunt mice", "cats nap at noon"]]
WORDS = ["owls", "hunt", "mice"]


def fitted(model):
    return model.fit(CORPUS, epochs=15, learning_rate=0.03)


@pytest.fixture(scope="module")
def window():
    return fitted(lm.FeedForwardLM(window=2, size=8))


@pytest.fixture(scope="module")
def rnn():
    return fitted(lm.RecurrentLM(cell="rnn", size=8))


@pytest.fixture(scope="module")
def lstm():
    return fitted(lm.RecurrentLM(cell="lstm", size=8))


@pytest.fixture
def drawn(monkeypatch):
    """A function that sets an explorer, and gives the arguments of each call of one part."""

    def calls(explorer, part, **values):
        seen, real = [], getattr(Drawing, part)

        def spy(drawing, *arguments, **options):
            seen.append((*arguments, options))
            return real(drawing, *arguments, **options)

        with monkeypatch.context() as patch:
            patch.setattr(Drawing, part, spy)
            explorer.set(**values)
        return seen

    return calls


def plain(explorer):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", explorer.text())).split())


def labels(explorer):
    return [html.unescape(text) for text in re.findall(">([^<]+)</text>", explorer.svg())]


def use(explorer, name, spot):
    explorer.drag(name, *np.reshape(explorer.handles[name].points, (-1, 2))[spot])


@pytest.mark.parametrize("context", [["cats"], WORDS])
def test_the_feed_forward_drawing_shows_the_models_vectors_and_probabilities(
    window, drawn, context
):
    explorer = explore.feed_forward_stages(window)
    x, first, second, h, _ = drawn(explorer, "strip", context=" ".join(context))
    ids = window.vocabulary_.encode_history(context)[-2:]
    assert np.array([first[1], second[1]]) == pytest.approx(window.network_.E.value[ids])
    assert x[1].ravel() == pytest.approx(np.append(first[1], second[1]))
    assert h[1] == pytest.approx(window.network_.hidden(ids[None]).value[0], abs=1e-5)
    top, shown = window.next_distribution(context).nlargest(8), iter(labels(explorer))
    assert all(text in shown for text in [*top.index, *(f"{p:.2f}" for p in top)])  # in order


def test_pointing_picks_a_stage_and_clicking_adds_a_word(window):
    explorer = explore.feed_forward_stages(window)
    explorer.set(context="owls hunt")
    use(explorer, "stage", 1)
    assert "owls: 1–8 · hunt: 9–16" in plain(explorer)
    use(explorer, "next word", 0)
    assert explorer.values() == {"context": "owls hunt mice", "stage": "concatenate"}


def test_the_unrolled_states_are_the_models_and_stop_where_the_dot_is_dragged(rnn, drawn):
    explorer = explore.unrolled_rnn(rnn)
    explorer.set(sentence="owls hunt mice")
    use(explorer, "token", 2)
    states = np.array([v[:, 0] for box, v, _ in drawn(explorer, "cells") if v.shape == (8, 1)])
    assert not states[0].any()
    assert states[2:4] == pytest.approx(rnn.hidden_states(WORDS[:2]), abs=1e-5)
    assert np.isnan(states[4]).all()
    assert f"next: “mice” {rnn.prob('mice', WORDS[:2]):.2f}" in plain(explorer)


def test_the_gradients_drawn_are_those_of_automatic_differentiation(rnn, drawn):
    explorer = explore.unrolled_rnn(rnn, backward=True)
    cells = drawn(explorer, "cells", sentence="owls hunt mice noon")
    gradients = [v[:, 0] for _, v, look in cells if look.get("colour") == GRADIENT][::-1]
    network, ids = rnn.network_, rnn.vocabulary_.encode_history([*WORDS, "noon"])
    x = network.E.value[ids[:-1, None]]
    assert len(gradients) == len(x)
    for t, gradient in enumerate(gradients, 1):
        h = nn.Tensor(network.cell(x[:t]).value[-1])
        last = network.cell(x[t:], state=h)[-1] if t < len(x) else h
        nn.cross_entropy(last @ network.E.value[:-1].T + network.c.value, ids[-1:]).backward()
        assert gradient == pytest.approx(h.gradient[0], abs=1e-4)
        assert f"{np.linalg.norm(h.gradient):.2f}" in labels(explorer)
    assert f"= {-np.log(rnn.prob('noon', WORDS)):.2f}" in labels(explorer)


def test_the_lstms_doors_are_its_gates_and_lead_to_its_state(lstm, drawn):
    explorer = explore.lstm_cell(lstm, unit=5)
    explorer.set(sentence="owls hunt mice")
    use(explorer, "token", 2)
    cell, states = lstm.network_.cell, lstm.hidden_states(WORDS)
    x = lstm.embeddings_[lstm.vocabulary_.id("hunt")]
    z = x @ cell.W.value + states[0] @ cell.U.value + cell.b.value
    i, f, o, _ = 1 / (1 + np.exp(-z[5::8]))
    assert [share for _, share, _ in drawn(explorer, "gate")] == pytest.approx([f, i, o], abs=1e-5)
    numbers = re.findall(r"-?\d\.\d\d", plain(explorer).replace("−", "-"))
    f, old_m, i, g, m, _, _, h = map(float, numbers)
    assert m == pytest.approx(f * old_m + i * g, abs=0.03)
    assert h == pytest.approx(states[1, 5], abs=0.006)


def test_the_shipped_lstm_overwrites_on_why_and_then_holds_as_the_lesson_says(drawn):
    explorer = explore.catalogue()["lstm_cell"]()
    for label, word, (forget, write) in [
        ("Overwriting", "why", (0, 1)),
        ("Holding", "the", (1, 0)),
    ]:
        explorer.press(label)
        f, i, _ = (share for _, share, _ in drawn(explorer, "gate"))
        assert f"“{word}”" in plain(explorer)
        assert (f, i) == pytest.approx((forget, write), abs=0.11)
    assert re.search(r"= 2\.\d\d and", plain(explorer))
    explorer.press("A statement")
    assert re.search(r"= −0\.\d\d and", plain(explorer))


def test_a_long_line_is_read_whole_and_the_drawing_says_what_it_leaves_out(rnn, lstm, drawn):
    explorer, words = explore.unrolled_rnn(rnn), WORDS * 5
    first = drawn(explorer, "cells", sentence=" ".join(words))[0][1]
    assert first[:, 0] == pytest.approx(rnn.hidden_states(words)[-11], abs=1e-5)
    assert "the last 10 are drawn" in plain(explorer)
    explorer = explore.lstm_cell(lstm)
    explorer.set(sentence=" ".join(words))
    assert "the last 12 are drawn" in plain(explorer)


def test_every_explorer_names_a_word_that_its_model_does_not_know(window, rnn, lstm):
    both = {"a": rnn, "b": window}
    for explorer, box in [
        (explore.feed_forward_stages(window), "context"),
        (explore.unrolled_rnn(rnn), "sentence"),
        (explore.lstm_cell(lstm), "sentence"),
        (explore.hidden_units(lstm), "text"),
        (explore.compare_surprise(both), "sentence"),
        (explore.compare_next_word(both, training=CORPUS), "context"),
    ]:
        explorer.set(**{box: "owls hunt voles"})
        assert "does not know “voles”," in plain(explorer)


def test_a_drawing_refuses_another_kind_of_model(window, rnn, lstm):
    for draw, model in [
        (explore.feed_forward_stages, rnn),
        (explore.unrolled_rnn, lstm),
        (explore.lstm_cell, window),
    ]:
        with pytest.raises(TypeError, match="This draws an lm"):
            draw(model)


def test_a_clicked_word_is_added_or_shows_what_was_expected_in_its_place():
    models = {"pairs": lm.NGramModel(2).fit(CORPUS), "words": lm.NGramModel(1).fit(CORPUS)}
    explorer = explore.compare_next_word(models, training=CORPUS)
    explorer.set(context="Owls")
    explorer.click("next word", 0)
    assert explorer.values()["context"] == "Owls hunt"
    explorer = explore.compare_surprise(models)
    explorer.set(sentence="owls hunt mice")
    explorer.click("word", 0)
    assert "In place of “owls”, pairs expects cats 0.667 owls 0.333" in plain(explorer)


def test_a_clicked_word_picks_the_unit_that_changes_most_and_a_cut_text_says_so(lstm):
    explorer = explore.hidden_units(lstm)
    explorer.set(text="owls hunt mice")
    explorer.click("word", 2)
    _, before, after = lstm.hidden_states(WORDS)
    assert explorer.values()["unit"] == np.abs(after - before).argmax()
    explorer.set(text="owls " * 201)
    assert "Only the first 200" in plain(explorer)


def test_the_dot_is_dragged_to_a_snapshot_and_a_button_leaves_the_other_slider():
    endless = lm.NGramModel(1).fit([list("a " * 5000)])
    explorer = explore.samples_in_training({1: endless, 2: endless, 4: endless}, [4, 3, 2, 1])
    explorer.drag("stage", 2.1)
    explorer.press("Cautious")
    assert explorer.values() == {"stage": 2, "temperature": 0.3}
    assert plain(explorer).count("…") == 3


def test_each_dot_bends_its_own_line_and_a_line_that_leaves_the_chart_is_marked():
    explorer = explore.gradient_flow()
    _, line, mark, _ = explorer.handles["RNN"].axes.lines
    assert not len(mark.get_xdata())
    explorer.drag("LSTM", y=5)
    explorer.drag("RNN", y=-15)
    assert explorer.values()["scale"] == 0.2
    assert explorer.values()["forget_bias"] >= 3
    ((x, y),) = mark.get_xydata()
    assert line.get_ydata()[int(x)] < y == -15 <= line.get_ydata()[int(x) - 1]


@pytest.mark.parametrize(
    ("lesson", "said"), [("17", "Stopped early, it is"), ("18", "stopped early")]
)
def test_a_lesson_goes_on_after_its_training_is_stopped(lesson, said, monkeypatch, capsys):
    def stop(step):
        if step.number == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(explore, "live_loss", lambda: nullcontext(stop))
    notebook = nbformat.read(next(NOTEBOOKS.glob(f"{lesson}_*.ipynb")), 4)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    first = next(n for n, source in enumerate(code) if "live_loss" in source)
    names = {"plays": datasets.shakespeare()}
    exec(code[0], names)
    with pytest.raises(KeyboardInterrupt):
        exec(code[first], names)
    for source in code[first + 1 : first + 3]:
        exec(source, names)
    assert said in capsys.readouterr().out
