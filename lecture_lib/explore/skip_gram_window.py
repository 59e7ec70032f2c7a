"""Skip-gram's game, played on a few made-up sentences."""

from functools import cache

import numpy as np

from lecture_lib import embeddings
from lecture_lib._checks import Floats, Ints
from lecture_lib.explore._number_cells import signed
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FLOW, Box, Drawing
from lecture_lib.probability import sigmoid

SENTENCES = (
    "she drank hot coffee from her cup",
    "she drank hot tea from her cup",
    "he poured some coffee into his mug",
    "he poured some tea into his mug",
    "they drove the truck down the road",
    "they drove the car down the road",
)
WORDS = sorted({word for sentence in SENTENCES for word in sentence.split()})
_IDS = np.array([[WORDS.index(word) for word in sentence.split()] for sentence in SENTENCES])
_LENGTH, _WINDOW, _NOISE, _SIZE, _PASSES, _RATE = _IDS.shape[1], 2, 2, 8, 20, 0.05


def contexts_of(position: int) -> list[int]:
    """The other places in the window round a place in a sentence, counting from 0."""
    return [n for n in range(_LENGTH) if 0 < abs(n - position) <= _WINDOW]


def noise_for(word: int, rng: np.random.Generator) -> Ints:
    """Among so few words chance would often draw a real context, so those are ruled out."""
    often = np.bincount(_IDS.ravel()) ** 0.75
    for row, position in np.argwhere(word == _IDS):
        often[_IDS[row, [position, *contexts_of(position)]]] = 0
    return rng.choice(len(WORDS), _NOISE, replace=False, p=often / often.sum())


@cache
def training_run() -> list[tuple[Floats, Floats]]:
    """The word vectors and the context vectors, after each number of passes."""
    rng = np.random.default_rng(0)
    w, c = rng.normal(0, 0.2, (2, len(WORDS), _SIZE))
    run = []
    for _ in range(_PASSES + 1):
        run.append((w.copy(), c.copy()))
        for (row, position), word in np.ndenumerate(_IDS):
            real, fake = _IDS[row, contexts_of(position)], noise_for(int(word), rng)
            _, d_w, d_c, d_n = embeddings.negative_sampling(w[[word] * len(real)], c[real], c[fake])
            w[word] -= _RATE * d_w.sum(axis=0)
            np.subtract.at(c, np.r_[real, fake], _RATE * np.vstack([d_c, d_n]))
    return run


def skip_gram_window() -> Explorer:
    """Slide the window, and see its real pairs and its noise scored as training goes on."""
    places = Box(260, 92, 504, 30).split(_LENGTH)

    def draw(figure: Picture) -> Update:
        figure.folds = [0.55]
        drawing = Drawing(figure, animated=True)
        centres, sets = [box.centre for box in places], [{"word": n + 1} for n in range(_LENGTH)]
        slide = Spots(
            "word",
            "Drag the window",
            drawing.axes,
            centres,
            sets,
            on="drag",
            grip=(260, 92, 504, 70),
        )

        def update(sentence: str, word: int, passes: int) -> Readout:
            (w, c), row, at = training_run()[passes], SENTENCES.index(sentence), word - 1
            near, centre = contexts_of(at), _IDS[row, at]
            noise = noise_for(centre, np.random.default_rng([row, at]))
            drawing.clear()
            drawing.title("A word and its window")
            drawing.title("Did they stand together?", left=540)
            drawing.band(Box.around(*(places[n] for n in [at, *near]), margin=3), strength=0.3)
            for n, (name, box) in enumerate(zip(sentence.split(), places, strict=True)):
                drawing.chip(box.centre, name, lit=n == at, faint=n != at and n not in near)
            x = places[at].x
            for n in near:
                top = 72 - 13 * abs(n - at)
                drawing.arrow((x, 78), (x, top), (places[n].x, top), (places[n].x, 78))
            drawing.cells(Box(x, 114, 26, 8), 1, colour=palette.HANDLE)
            vector = drawing.strip((260, 190), w[centre], thickness=20, full=1.5)
            drawing.text((vector.x, 214), f"w, for {WORDS[centre]}")
            drawing.arrow((x, 118), (x, 145), (vector.x, 145), vector.north)
            dot = drawing.operation((440, 190), "•")
            drawing.arrow(vector.east, dot.west)
            for top, ids, heading, score, hue in (
                (48, _IDS[row, near], "real contexts c", "σ(w · c), aim 1", palette.POSITIVE),
                (198, noise, "noise words n", "σ(w · n), aim 0", palette.NEGATIVE),
            ):
                drawing.text((680, top), heading)
                drawing.text((765, top), score, align="left")
                for n, other in enumerate(ids, 1):
                    y, chance = top + 29 * n, float(sigmoid(w[centre] @ c[other]))
                    chip = drawing.chip((574, y), WORDS[other])
                    drawing.line(dot.east, (520, y), chip.west, width=1, dashed=top > 48)
                    drawing.strip((680, y), c[other], full=1.5)
                    drawing.cells(Box(835, y, 140, 13), np.nan)
                    drawing.cells(Box(765 + 70 * chance, y, 140 * chance, 13), 1, colour=hue)
                    drawing.text((912, y), f"{chance:.2f}", align="left")
            drawing.text((8, 262), f"{len(SENTENCES)} made-up sentences", colour=FLOW, align="left")
            nearest = embeddings.WordVectors(WORDS, w).neighbours(WORDS[centre], k=3)
            listed = ", ".join(f"{name} {signed(cosine)}" for name, cosine in nearest.items())
            said = readouts.heading(f"Nearest to {WORDS[centre]}, by the cosine of w:", listed)
            return Readout(said, handles=[slide])

        return update

    return Explorer(
        draw,
        controls={
            "sentence": controls.choice("sentence", SENTENCES),
            "word": controls.player("word", _LENGTH, value=4, first=1, interval=900),
            "passes": controls.slider("passes", 0, 0, _PASSES, step=4),
        },
        presets={"Untrained": controls.only(passes=0), "Trained": controls.only(passes=_PASSES)},
        alt="A window round one word of a sentence, that word's vector, and its score with each "
        "real context and each noise word",
        height=2.8,
        lines=1.5,
    )
