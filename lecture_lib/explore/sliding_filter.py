"""A convolutional classifier's filters, sliding along a sentence."""

import numpy as np

from lecture_lib import classify, datasets, text
from lecture_lib._checks import brief, shortened
from lecture_lib.explore._number_cells import signed
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FLOW, WEIGHTS, Box, Drawing

_START, _FIRST_WINDOW = "A dull story, but wonderful acting.", 3
_ROWS, _ROW, _TOP = 14, 24, 54
_MOST_FILTERS, _MOST_WIDTH, _MOST_CLASSES = 6, 4, 5
_VECTORS, _FILTER, _MATCHES, _ANSWER = 212, 378, 640, 872  # the middle of each column


def sliding_filter(model: classify.SentenceCNN) -> Explorer:
    """Drag a filter along a short sentence, for a `SentenceCNN` small enough to draw whole."""
    if not isinstance(model, classify.SentenceCNN):
        raise TypeError(f"This explorer needs a classify.SentenceCNN, but got {brief(model)}.")
    model.embedded("")  # refuses an untrained model
    width, n_filters = model.width, model.filters
    if n_filters > _MOST_FILTERS or width > _MOST_WIDTH or len(model.classes_) > _MOST_CLASSES:
        raise ValueError(
            f"There is room for {_MOST_FILTERS} filters of width {_MOST_WIDTH}, and "
            f"{_MOST_CLASSES} classes. Train a smaller model to draw."
        )
    W, b = (model.weights_[f"convolution.filters.{part}"] for part in ("weights", "bias"))
    longest, known = _ROWS - 2 * (width - 1), set(model.terms_)

    def draw(figure: Picture) -> Update:
        figure.folds = [0.48]
        drawing = Drawing(figure, animated=True)

        def update(sentence: str, window: int, filter: int) -> Readout:
            tokens = text.tokenize(sentence)
            drawing.clear()
            if not tokens:
                return Readout("Type a sentence.", unused=["window", "filter"])
            read = model.embedded(" ".join(tokens[:longest])).head(_ROWS)
            words, e = list(read.index), read.to_numpy()
            count, k = len(e) - width + 1, filter - 1
            t = min(window, count) - 1
            sums = np.array([e[n : n + width].ravel() for n in range(count)]) @ W + b
            matches = np.maximum(sums, 0)

            drawing.title("The same weights at every position")
            table = Box(_VECTORS, _TOP + _ROW * len(e) / 2, 128, _ROW * len(e))
            rows = table.split(len(e), vertical=True)
            drawing.cells(table, e, full=0.7 * np.abs(e).max())
            drawing.text((_VECTORS, _TOP - 12), "embeddings e")
            for word, row in zip(words, rows, strict=True):
                drawing.chip((80, row.y), word or "blank", faint=not word, room=120, size=9)
            seen = drawing.outline(Box.around(*rows[t : t + width]))
            drawing.band(Box(233, seen.y, 450, seen.height + 4))
            drawing.line((12, _TOP), (12, table.bottom), width=1)
            drawing.cells(Box(12, seen.y, 10, 26), 1, colour=palette.HANDLE)
            w = Box(_FILTER + 8, seen.y, *seen.size)
            drawing.cells(w, W[:, k].reshape(width, -1), full=np.abs(W[:, k]).max())
            drawing.outline(w, colour=WEIGHTS)
            drawing.text((w.x, w.top - 12), f"w, of filter {filter}")
            drawing.operation(((seen.right + w.left) / 2, seen.y), "•")

            found = Box(_MATCHES, table.y, 240, _ROW * count)
            cells = [row.split(n_filters) for row in found.split(count, vertical=True)]
            full = 1.7 * matches.max()
            drawing.cells(found, matches, full=full)
            drawing.arrow(w.east, (found.left, w.y))
            drawing.text((488, w.y - 12), "ReLU", size=9.5)
            drawing.title("Each filter keeps its best match", left=found.left)
            h = drawing.strip(
                (found.x, found.bottom + 38),
                matches.max(axis=0),
                length=240,
                thickness=_ROW,
                full=full,
            )
            for j, best in enumerate(h.split(n_filters)):
                drawing.text((best.x, found.top - 11), str(j + 1), bold=j == k)
                drawing.arrow((best.x, found.bottom), best.north)
                drawing.text(best.centre, f"{matches[:, j].max():.2f}", size=9.5, bold=True)
                for n in np.flatnonzero(matches[:, j]):
                    won = bool(n == matches[:, j].argmax())
                    drawing.text(cells[n][j].centre, f"{matches[n, j]:.2f}", size=9.5, bold=won)
            drawing.text((found.right + 8, found.top - 11), "filter", align="left", colour=FLOW)
            drawing.text((h.left - 8, h.y), "h", align="right")
            drawing.text((h.left - 2, h.y - 25), "max", size=9.5, align="right")
            drawing.outline(cells[t][k])

            P = model.predict_proba([" ".join(tokens[:longest])])[0]
            top = drawing.operation((_ANSWER, h.y), "softmax(hW + b)")
            answer = Box(_ANSWER, top.top - 24 - 11 * len(P), 170, 22 * len(P))
            drawing.arrow(h.east, top.west)
            drawing.arrow(top.north, answer.south)
            drawing.bars(answer, dict(zip(map(str, model.classes_), P, strict=True)), names=76)

            phrase = shortened(" ".join(words[t : t + width]).strip(), 60)
            said = [
                f"The dot product with w, plus b, is {signed(sums[t, k])}, so the match is",
                f"{matches[t, k]:.2f}. This filter's best is {matches[:, k].max():.2f}.",
            ]
            if window > count:
                said.append(f"The sentence has only {count} windows.")
            if len(tokens) > longest:
                said.append(f"Only the first {longest} of {len(tokens)} tokens are read here.")
            if unknown := [word for word in dict.fromkeys(words) if word and word not in known]:
                said.append(f"Not seen enough in training: {shortened(' '.join(unknown), 120)}.")
            places = [(n, j) for n in range(count) for j in range(n_filters)]
            handles = [
                Spots(
                    "window",
                    "Drag the window",
                    drawing.axes,
                    [(233, row[0].y) for row in cells],
                    [{"window": n + 1} for n in range(count)],
                    on="drag",
                    grip=(233, seen.y, 450, seen.height),
                ),
                Spots(
                    "match",
                    "Click a match",
                    drawing.axes,
                    [cells[n][j].centre for n, j in places],
                    [{"window": n + 1, "filter": j + 1} for n, j in places],
                    size=cells[0][0].size,
                ),
            ]
            return Readout(readouts.heading(f"“{phrase}”", *said), handles=handles)

        return update

    opening = model.embedded(_START).to_numpy()[_FIRST_WINDOW - 1 :][:width]
    keenest = (opening.ravel() @ W + b).argmax()
    examples = [
        "The film is not good.",
        "Great fun, and very moving.",
        "The worst film of the year.",
    ]
    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", _START, examples=examples),
            "window": controls.player(
                "window", _ROWS - width + 1, value=_FIRST_WINDOW, first=1, interval=700
            ),
            "filter": controls.slider("filter", int(keenest) + 1, 1, n_filters),
        },
        presets={
            "Rewind": controls.only(window=1),
            "Put “I think” first": lambda values: {
                "sentence": "I think " + values["sentence"].removeprefix("I think ")
            },
        },
        alt="A window over a sentence's embeddings, one filter's weights beside it, every "
        "filter's match at every position, and the best of each going into a softmax",
        height=4.2,
        lines=2,
    )


def example() -> Explorer:
    train = datasets.sentiment(classes=2).train.head(5000)
    model = classify.SentenceCNN(size=8, filters=6, dropout=0, learning_rate=0.01, epochs=2)
    return sliding_filter(model.fit(train["text"], train["label"]))
