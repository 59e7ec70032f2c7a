"""How softmax regression learns, one update at a time."""

import numpy as np
from markupsafe import Markup

from lecture_lib._checks import Floats
from lecture_lib.classify.logistic_regression import gradient
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.probability import softmax

_FEATURES = ("drug", "patients", "baseball")
_TOPICS = ("health", "sports", "science")
_STARTS = {
    "zeros": np.zeros((3, 3)),
    "the worked example": np.array([[2.1, 2.3, -5], [-2.1, -3.8, 5.2], [1.1, -1.7, -1.3]]),
}
# One made-up document per topic, in the order of _TOPICS.
_DOCUMENTS = np.array([[1.0, 1, 0], [0, 0, 1], [1, 0, 0]])
_UPDATES = 30


def weight_updates() -> Explorer:
    """Step through SGD on a 3 × 3 table of weights, taking three tiny documents in turn."""

    def draw(figure: Picture) -> Update:
        now, course = figure.subplots(1, 2, width_ratios=[1, 1.7])
        bars = now.bar(_TOPICS, 0, color=palette.CLASSES, animated=True)
        (gold,) = now.plot([], [], "*", color=palette.HANDLE, markersize=15, animated=True)
        now.set(
            ylim=(0, 1.2), yticks=[0, 0.5, 1], ylabel="P(y | x)", title="The next document (★ gold)"
        )
        course.set(xlim=(-0.5, _UPDATES + 0.5), ylim=(0, 1.2), xlabel="updates", ylabel="P(gold)")
        course.set(title="Each document's own topic", yticks=[0, 0.5, 1])
        lines = [
            course.plot([], [], ".-", color=colour, label=topic, animated=True)[0]
            for topic, colour in zip(_TOPICS, palette.CLASSES, strict=True)
        ]
        course.legend(loc="upper right", ncols=3, columnspacing=1, borderaxespad=0, borderpad=0)
        (cursor,) = course.plot([], [], "o-", color=palette.HANDLE, lw=1, ms=10, animated=True)
        cursor.set(markevery=[0], clip_on=False)
        time = handles.Slide("time", "Drag along the updates", course, x="updates")

        def update(updates: int, rate: float, start: str) -> Readout:
            path = [_STARTS[start]]
            for number in range(updates):
                path.append(path[-1] - rate * _gradient(path[-1], number % 3))
            probabilities = softmax(_DOCUMENTS @ np.swapaxes(path, 1, 2))
            turn = updates % 3
            for k, (bar, line) in enumerate(zip(bars, lines, strict=True)):
                bar.set_height(probabilities[-1, turn, k])
                line.set_data(range(len(path)), probabilities[:, k, k])
            gold.set_data([turn], [1.1])
            cursor.set_data([updates, updates], [0, 1])
            words = " ".join(np.array(_FEATURES)[_DOCUMENTS[turn] > 0])
            heading = Markup("Next: <b>“{}”</b>, which is about <b>{}</b>.")
            tables = readouts.paragraph(heading.format(words, _TOPICS[turn])) + readouts.columns(
                _grid("weights W", path[-1], full=3),
                _grid("next step, −η (P − y) x", -rate * _gradient(path[-1], turn), full=1),
            )
            return Readout(tables, handles=[time])

        return update

    return Explorer(
        draw,
        controls={
            "updates": controls.player("updates", _UPDATES, interval=700),
            "rate": controls.slider("η", 1.0, 0.1, 3, step=0.1),
            "start": controls.choice("from", list(_STARTS)),
        },
        presets={
            "One more update": lambda now: {"updates": min(now["updates"] + 1, _UPDATES)},
            "Ten passes": controls.only(updates=_UPDATES),
            "Already sure": controls.only(start="the worked example", updates=0),
        },
        alt="The probabilities of three topics for the next document, and each document's "
        "probability of its own topic after each update",
        height=2.5,
        lines=6,
    )


def _gradient(weights: Floats, turn: int) -> Floats:
    x, y = _DOCUMENTS[[turn]], np.eye(3, dtype=bool)[[turn]]
    return gradient(softmax(x @ weights.T), y, x, 1)[0]


def _grid(name: str, values: Floats, *, full: float) -> Markup:
    rows = (
        [topic, *(readouts.shaded([f"{v:+z.2f}" if v else "0"], [v], full=full) for v in row)]
        for topic, row in zip(_TOPICS, values, strict=True)
    )
    return readouts.table([name, *_FEATURES], rows)
