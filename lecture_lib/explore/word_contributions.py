"""What each word adds to a two-class text classifier's score."""

from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from lecture_lib import classify, datasets, text
from lecture_lib.classify._base import Classifier
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings.parts import fitted
from lecture_lib.probability import sigmoid

_REACH = 7.0
_FIRST = "A slow start, but a funny and wonderful film."
_EXAMPLES = (
    "I expected to love it.",
    "The battery died and support was useless.",
    "Good good good.",
    "Dull, stupid, ugly, boring, awful, terrible, the worst mess.",
)
_MOST_WORDS = 80


def word_contributions(model: Classifier, bag: text.BagOfWords) -> Explorer:
    """Type a sentence, and see each word tinted by what it adds to a two-class model's score."""
    classify.explain(model, bag, "")  # refuses a model that is untrained, or has no weights
    if len(model.classes_) != 2:
        raise ValueError(f"The model has {len(model.classes_)} classes. Train one on two.")
    against, label = model.classes_.tolist()
    strongest = classify.strongest_terms(model, bag, n=len(bag.terms_))
    weights = strongest[strongest["label"] == label].set_index("term")["weight"]
    widest = 1.05 * float(weights.abs().max()) or 1.0

    def draw(figure: Picture) -> Update:
        crowd, axes = figure.subplots(1, 2, width_ratios=[1, 1.3])
        counts, edges = np.histogram(weights, 40, (-widest, widest))
        crowd.stairs(np.sqrt(counts[:20]), edges[:21], fill=True, color=palette.NEGATIVE, alpha=0.6)
        crowd.stairs(np.sqrt(counts[20:]), edges[20:], fill=True, color=palette.POSITIVE, alpha=0.6)
        crowd.set(
            title=f"All {len(weights):,} weights",
            xlabel="weight",
            ylabel="words (√ scale)",
            yticks=[],
        )
        tallest = np.sqrt(counts.max())
        crowd.set(xlim=(-widest, widest), ylim=(0, 1.35 * tallest))
        z = np.linspace(-_REACH, _REACH, 200)
        axes.axvspan(-_REACH, 0, color=palette.NEGATIVE, alpha=0.08, lw=0)
        axes.axvspan(0, _REACH, color=palette.POSITIVE, alpha=0.08, lw=0)
        axes.text(-_REACH + 0.2, 0.88, f"predict {against}", color=palette.NEGATIVE)
        axes.text(_REACH - 0.2, 0.08, f"predict {label}", color=palette.POSITIVE, ha="right")
        axes.axhline(0.5, **palette.DASHED)
        axes.plot(z, sigmoid(z), color=palette.MODEL)
        axes.set(xlim=(-_REACH, _REACH), ylim=(0, 1), yticks=[0, 0.5, 1], ylabel=f"P({label})")
        axes.set(xlabel="score z = w·x + b", title="The words add up to z, and z decides")
        look: dict[str, Any] = {
            "color": palette.HANDLE,
            "clip_on": False,
            "animated": True,
            "in_layout": False,
        }
        (guide,) = axes.plot([], [], linewidth=1, **look)
        (without,) = axes.plot([], [], "o", markersize=9, mfc="white", mew=1.5, **look)
        (dot,) = axes.plot([], [], "o", markersize=11, **look)
        (pin,) = crowd.plot([], [], "o-", markevery=[-1], linewidth=1.5, **look)
        tag = crowd.text(0, 1.2 * tallest, "", ha="center", animated=True)

        def update(sentence: str, word: str) -> Readout:
            found = classify.explain(model, bag, sentence, label=label)
            words = found.words
            if len(words) and word not in words["word"].tolist():
                word = words["word"].iloc[int(words["contribution"].abs().argmax())]
            part = float(words["contribution"][words["word"] == word].sum())
            x, rest = np.clip([found.margin, found.margin - part], -_REACH, _REACH)
            p, has_weight = float(sigmoid(found.margin)), len(words) > 0 and word in weights.index
            dot.set(data=([x], [p]), marker="o" if abs(x) < _REACH else "><"[int(x < 0)])
            guide.set_data([x, x], [0, p])
            without.set(data=([rest], [sigmoid(rest)]), visible=has_weight)
            without.set_marker("o" if abs(rest) < _REACH else "><"[int(rest < 0)])
            pin.set(data=([weights.get(word, 0)] * 2, [0, 1.08 * tallest]), visible=has_weight)
            weight = f"has the weight {weights[word]:+.2f}" if has_weight else "has no weight"
            tag.set_text(f"“{fitted(word, 110, 12)}” {weight}" if len(words) else "")
            totals = {
                "words": f"{found.margin - found.bias:+.2f}",
                "bias": f"{found.bias:+.2f}",
                "score z": f"{found.margin:+.2f}",
                f"P({label})": f"{p:.2f}",
            }
            marks = handles.Words("word", "Point at a word", on="hover")
            return Readout(readouts.numbers(totals) + _tiles(words, word, marks), handles=[marks])

        return update

    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", _FIRST, examples=_EXAMPLES),
            "word": controls.held("word", ""),
        },
        presets={
            "Negation": {"sentence": "Not bad at all."},
            "Sarcasm": {"sentence": "Oh great, it broke on the first day."},
            "Repetition": {"sentence": "Good good good good good."},
            "Unknown words": {"sentence": "Utterly frabjous"},
        },
        alt="One word's weight among all the others, beside the sigmoid curve with a dot at the "
        "typed sentence's score",
        height=2.6,
        lines=6,
    )


def _tiles(words: pd.DataFrame, chosen: str, marks: handles.Words) -> Markup:
    """Each word over what it adds. The chosen one is underlined, and unknown ones struck out."""
    tile = Markup(
        '<span style="display:inline-block;text-align:center;border-bottom:2px solid {}">'
        "{}<br><small>{}</small></span>"
    )
    struck, tiles = Markup('<span style="text-decoration:line-through">{}</span>'), []
    for word, part, known in words.head(_MOST_WORDS).itertuples(index=False):
        short = word if len(word) <= 24 else f"{word[:23]}…"
        top = readouts.shaded([short], [part], full=1.5) if known else struck.format(short)
        line = "currentColor" if word == chosen else "transparent"
        shown = tile.format(line, top, f"{part:+.2f}" if known else "unknown")
        tiles.append(marks.mark(shown, word=word))
    more = len(words) - len(tiles)
    return readouts.paragraph(
        *tiles or [Markup("No words.")], f"and {more} more, all counted" * (more > 0)
    )


def example() -> Explorer:
    train, bag = datasets.sentiment(2).train, text.BagOfWords(min_count=2)
    model = classify.LogisticRegression().fit(bag.fit_transform(train.text), train.label)
    return word_contributions(model, bag)
