"""Kneser-Ney language models, beside nltk.lm and KenLM."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.races import MissingPeerError, Race, Races, agree, release
from lecture_lib import datasets, files, lm

_SAMPLED_TOKENS = 30


def trigram() -> Races:
    from nltk.lm import KneserNeyInterpolated
    from nltk.util import everygrams

    plays, fitted = datasets.shakespeare(), dict[str, Any]()

    def fit_ours() -> Any:
        fitted["ours"] = lm.NGramModel(3, smoothing=lm.KneserNey(0.75)).fit(plays.train)
        return fitted["ours"]

    def fit_theirs() -> Any:
        padded = [[lm.START, *tokens, lm.END] for tokens in plays.train]
        fitted["theirs"] = model = KneserNeyInterpolated(3, discount=0.75)
        model.fit((everygrams(s, max_len=3) for s in padded), (w for s in padded for w in s))
        return model

    def same_counts(ours: lm.NGramModel, theirs: Any) -> None:
        counts = ours.ngram_counts(3)
        agree(counts.sum(), theirs.counts[3].N())
        agree(counts, [theirs.counts[3][u, v][w] for u, v, w in counts.index])

    work, peer = "Kneser-Ney trigram, fit on Shakespeare", release("nltk")
    yield Race(work, peer, fit_ours, fit_theirs, same_counts)

    # nltk treats a sentence's start and unknown words in its own way, so the sample has neither.
    known = {word for tokens in plays.train for word in tokens}
    stream = [token for tokens in plays.test for token in (*tokens, lm.END)]
    usable = [at for at in range(2, len(stream)) if known.issuperset(stream[at - 2 : at + 1])]
    sample = np.random.default_rng(0).choice(usable, _SAMPLED_TOKENS, replace=False)
    yield Race(
        "The same, scoring a token",
        peer,
        lambda: fitted["ours"].token_log_probs(plays.test),
        lambda: [fitted["theirs"].score(stream[at], stream[at - 2 : at]) for at in sample],
        lambda ours, theirs: agree(ours[sample], np.log(theirs), within=1e-3),
        units=(len(stream), len(sample)),
    )


def fivegram() -> Races:
    if (lmplz := shutil.which("lmplz")) is None:
        raise MissingPeerError("KenLM's lmplz is not on PATH")
    plays = datasets.shakespeare()
    with tempfile.TemporaryDirectory() as folder:
        text, our_file, their_file = (Path(folder, name) for name in ("text", "ours", "theirs"))
        text.write_text("".join(" ".join(s) + "\n" for s in plays.train), encoding="utf-8")
        expected = []

        def fit() -> lm.NGramModel:
            return lm.NGramModel(5, smoothing=lm.KneserNey()).fit(plays.train)

        def fit_and_write() -> lm.NGramModel:
            files.write_arpa(model := fit(), our_file)
            return model

        def theirs() -> None:
            options = ["-o", "5", "-S", "500M", "-T", folder, "--text", text, "--arpa", their_file]
            subprocess.run([lmplz, *map(str, options)], check=True, capture_output=True)

        def check(ours: lm.NGramModel, _: None) -> None:
            if not expected:  # reading takes longer than everything that is timed
                expected.append(files.read_arpa(their_file).token_log_probs(plays.test))
            agree(ours.token_log_probs(plays.test), expected[0], within=1e-3)

        peer = "KenLM's `lmplz`, which also writes ARPA"
        yield Race("Kneser-Ney 5-gram, fit", peer, fit, theirs, check)
        yield Race("The same, and write ARPA", peer, fit_and_write, theirs, check)
