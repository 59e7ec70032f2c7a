"""Files that users have saved must open for ever, and any other file must be refused in words.

The samples in ``stored_formats/`` are never rewritten. For a new kind of file or a new version of
one, add an entry and run ``python tests/test_stored_formats.py``, which writes only what is absent.
"""

import json
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np
import pytest

from lecture_lib import classify, datasets, embeddings, lm, structure, text, translation
from lecture_lib._storage import DamagedFileError, read_record, write_record
from lecture_lib.course.copies import copy_lessons
from lecture_lib.datasets.download import cache
from lecture_lib.datasets.download.sources import NltkFolders, Source

FOLDER = Path(__file__).parent / "stored_formats"
ANSWERS = FOLDER / "answers.json"

TEXTS = ["Owls hunt mice.", "Cats don't hunt owls!", "Très bien, 3.5 owls", "Cats nap, cats purr"]
LABELS = ["bird", "cat", "other", "cat"]
SENTENCES = [text.tokenize(one) for one in TEXTS]
CHUNKS = [["B", *["I"] * (len(one) - 2), "O"] for one in SENTENCES[:2]]
X = [[2, 0, 1], [0, 3, 1], [1, 1, 4], [0, 2, 0]]
KNOWLEDGE = text.KnowledgeBase(
    [
        text.Entry("shore", ("bank",), "place", "the land beside a river"),
        text.Entry("lender", ("bank",), "group", "a firm that lends money"),
    ]
)
MENTIONS = ["a river [bank]", "money in the [bank]"]
CHOICES = [{"a": {"overlap": 2, "first": 1}, "b": {"overlap": 0}}, {"a": ["first"], "b": ["rare"]}]


class Sample(NamedTuple):
    kind: type
    make: Callable
    ask: Callable

    def load(self, path):
        return self.kind.load(path, *([KNOWLEDGE] if self.kind is classify.Linker else []))

    def answer(self, model):
        labels = [str(label) for label in getattr(model, "classes_", [])]
        return {"labels": labels, "numbers": np.ravel(self.ask(model)).astype(float).tolist()}


def classifier(kind, y=LABELS, **options):
    return Sample(kind, lambda: kind(**options).fit(X, y), lambda model: model.predict_proba(X))


def reader(model):
    return Sample(type(model), partial(model.fit, TEXTS, LABELS), lambda m: m.predict_proba(TEXTS))


def language_model(model, **training):
    make = partial(model.fit, SENTENCES, **training)
    return Sample(type(model), make, lambda m: np.exp(m.token_log_probs([SENTENCES[1], ["nap"]])))


def parser(model):
    words, tags = ["Owls", "hunt", "mice"], ["N", "V", "N"]
    make = partial(model.fit, [words] * 2, [tags] * 2, [[2, 0, 2]] * 2)
    return Sample(type(model), make, lambda m: [P for _, P, _ in m.explain(words[::-1], tags)])


def chances(rows):
    return [list(row.values()) for row in rows]


SAMPLES = {
    "bag_of_words.v1": Sample(
        text.BagOfWords,
        lambda: text.BagOfWords(ngrams=2, weighting="tfidf").fit(TEXTS),
        lambda bag: bag.transform(TEXTS[1:3]).toarray(),
    ),
    "majority.v1": classifier(classify.MajorityBaseline),
    "naive_bayes.v1": classifier(classify.NaiveBayes, alpha=0.5),
    "logistic_binary.v1": classifier(classify.LogisticRegression, [0, 1, 0, 1]),
    "logistic_softmax.v1": classifier(classify.LogisticRegression, optimizer="adagrad"),
    "one_vs_all.v1": classifier(classify.OneVsAll, l2=0.1),
    "mlp.v1": classifier(classify.MLP, hidden=(3, 2), activation="tanh", epochs=9),
    "lenet.v1": Sample(
        classify.LeNet,
        lambda: classify.LeNet(epochs=2).fit(np.tri(4, 256, 99), LABELS),
        lambda model: model.predict_proba(np.tri(2, 256, 150)),
    ),
    "text_classifier.v1": reader(classify.TextClassifier(text.BagOfWords(), classify.NaiveBayes())),
    "sentence_cnn.v1": reader(classify.SentenceCNN(size=3, filters=4, epochs=9)),
    "joint.v1": Sample(
        classify.JointModel,
        lambda: classify.JointModel().fit(CHOICES, ["a", "b"]),
        lambda model: chances(model.predict_proba(CHOICES)),
    ),
    "tagger.v1": Sample(
        classify.Tagger,
        lambda: classify.Tagger().fit([["Owls", "hunted"], ["a", "co-op"]], [["N", "V"]] * 2),
        lambda tagger: tagger.predict_proba([["Owls", "hooted", "a", "co-op"]]),
    ),
    "tagger.v2": Sample(
        classify.Tagger,
        lambda: classify.Tagger(decoding="viterbi").fit(SENTENCES[:2], CHUNKS),
        lambda tagger: tagger.predict_proba(SENTENCES[3:]),
    ),
    "window_tagger.v1": Sample(
        structure.WindowTagger,
        lambda: structure.WindowTagger(size=3, hidden=4).fit(SENTENCES[:2], CHUNKS),
        lambda tagger: tagger.predict_proba(SENTENCES[3:]),
    ),
    "linker.v1": Sample(
        classify.Linker,
        lambda: classify.Linker(KNOWLEDGE).fit(MENTIONS, ["shore", "lender"]),
        lambda linker: chances(linker.predict_proba(MENTIONS)),
    ),
    "ngram_mle.v1": language_model(lm.NGramModel(2)),
    "ngram_add_k.v1": language_model(lm.NGramModel(2, smoothing=lm.AddK(0.5))),
    "ngram_interpolated.v1": language_model(
        lm.NGramModel(2, smoothing=lm.Interpolated([0.3, 0.7]))
    ),
    "ngram_discounted.v1": language_model(lm.NGramModel(2, smoothing=lm.AbsoluteDiscounting())),
    "ngram_kneser_ney.v1": language_model(lm.NGramModel(3, smoothing=lm.KneserNey())),
    "linear_parser.v1": parser(structure.LinearParser(conjoined=["s2.tag s1.word"])),
    "neural_parser.v1": parser(structure.NeuralParser(size=2, hidden=3)),
    "feedforward.v1": language_model(lm.FeedForwardLM(window=2, size=4)),
    "rnn.v1": language_model(lm.RecurrentLM(cell="rnn", size=4)),
    "lstm.v1": language_model(lm.RecurrentLM(size=4)),
    "feedforward.v2": language_model(lm.FeedForwardLM(window=2, size=4)),
    "lstm.v2": language_model(lm.RecurrentLM(size=4)),
    "tree_network.v1": Sample(
        structure.TreeNetwork,
        lambda: structure.TreeNetwork(size=3).fit([("Owls", "hunt")], [["N", None, "S"]]),
        lambda model: model.predict_proba([("hunt", ("owls", "hunt"))]),
    ),
    "transformer.v2": language_model(lm.TransformerLM(size=4, layers=1, heads=2, window=12)),
    "byte_pair_encoding.v1": Sample(
        text.BytePairEncoding,
        lambda: text.BytePairEncoding(9).fit(TEXTS),
        lambda encoding: encoding.encode(TEXTS[2]),
    ),
    "word_by_word.v1": Sample(
        translation.WordByWord,
        lambda: translation.WordByWord().fit([["du", "thé"]], [["of", "the"]], [[(0, 0), (0, 1)]]),
        lambda model: [len(word) for word in model.predict([["du", "thé", "vert"]])[0]],
    ),
    "translator.v1": Sample(
        translation.Translator,
        lambda: translation.Translator(size=4).fit(SENTENCES, SENTENCES[::-1]),
        lambda model: model.workings(SENTENCES[1], ["cats", "nap"]).P,
    ),
    "word_vectors.v1": Sample(
        embeddings.WordVectors,
        lambda: embeddings.WordVectors(["owl", "Très"], [[3, 4], [0, -1]]),
        lambda vectors: [vectors["owl"], vectors["très"]],
    ),
}
every_sample = pytest.mark.parametrize("name", SAMPLES)

CORPUS = Source(
    name="sample",
    about="",
    origin=NltkFolders(folders=[]),
    megabytes=0,
    parser="",
    format=1,
    credit="",
    terms="",
)


def file_of(name):
    return FOLDER / f"{name}.npz"


def contents(name):
    with np.load(file_of(name)) as stored:
        header = json.loads(stored["__header__"].tobytes())
    form = {"kind": header["kind"], "version": header["version"]}
    return read_record(file_of(name), **form), form


def write_lesson(folder, source):
    folder.mkdir(exist_ok=True)
    cell = {"cell_type": "code", "source": source, "metadata": {}}
    (folder / "01.ipynb").write_text(json.dumps({"cells": [cell], "metadata": {}}))


def assert_answers_as_it_did(name, model):
    then, now = json.loads(ANSWERS.read_bytes())[name], SAMPLES[name].answer(model)
    assert now["labels"] == then["labels"]
    assert now["numbers"] == pytest.approx(then["numbers"], abs=1e-5)


@pytest.mark.filterwarnings("ignore:.*too few small counts")
@every_sample
def test_a_file_saved_by_an_earlier_release_gives_the_answers_it_gave(name, tmp_path):
    model = SAMPLES[name].load(file_of(name))
    assert_answers_as_it_did(name, model)
    model.save(tmp_path / "again.npz")
    assert_answers_as_it_did(name, SAMPLES[name].load(tmp_path / "again.npz"))


def test_words_that_are_now_tokenised_differently_are_still_found():
    model = classify.TextClassifier.load(FOLDER / "other_scripts.v1.npz")
    found = model.predict_proba(["อร่อย", "แย่มาก", "İyi", "ﬁne"])[:, 0]
    assert found == pytest.approx([20 / 31, 5 / 16, 20 / 31, 20 / 31])


def test_everything_that_can_be_loaded_has_a_sample():
    packages = (classify, embeddings, lm, structure, text, translation)
    public = [getattr(package, name) for package in packages for name in package.__all__]
    loadable = {thing for thing in public if hasattr(thing, "load")}
    assert loadable == {sample.kind for sample in SAMPLES.values()}


@every_sample
def test_a_file_of_any_other_kind_is_refused_with_what_it_holds(name):
    for other, sample in SAMPLES.items():
        if sample.kind is not SAMPLES[name].kind:
            with pytest.raises(ValueError, match=f"{other}.npz holds a saved"):
                SAMPLES[name].load(file_of(other))


@every_sample
def test_a_newer_file_is_refused_with_advice_to_update(name, tmp_path):
    record, form = contents(name)
    write_record(tmp_path / "new.npz", record, kind=form["kind"], version=99)
    with pytest.raises(ValueError, match="Update lecture_lib"):
        SAMPLES[name].load(tmp_path / "new.npz")


@every_sample
def test_a_file_cut_short_or_from_another_program_is_refused(name, tmp_path):
    (tmp_path / "short.npz").write_bytes(file_of(name).read_bytes()[:-30])
    np.savez(tmp_path / "plain.npz", weights=np.ones(3))
    for file in ("short.npz", "plain.npz"):
        with pytest.raises(DamagedFileError, match=f"{file} is damaged"):
            SAMPLES[name].load(tmp_path / file)


@every_sample
def test_a_file_that_lacks_any_one_entry_is_refused(name, tmp_path):
    record, form = contents(name)
    for lost in record:
        write_record(tmp_path / "part.npz", {k: record[k] for k in record if k != lost}, **form)
        with pytest.raises(DamagedFileError, match=r"part\.npz is damaged"):
            SAMPLES[name].load(tmp_path / "part.npz")


def test_a_bundle_exported_by_an_earlier_release_is_imported(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURE_LIB_DATA", str(tmp_path))
    monkeypatch.setattr(cache, "sources", lambda: {"sample": CORPUS})
    assert datasets.import_bundle(FOLDER / "bundle.v1.zip") == ["sample"]
    assert cache.read(CORPUS, cache.cached_file(CORPUS)) == {"texts": TEXTS}


def test_an_untouched_lesson_handed_out_by_an_earlier_release_is_updated(tmp_path):
    write_lesson(tmp_path / "mine", "old")
    write_lesson(tmp_path / "lessons", "new")
    shutil.copy(FOLDER / "copies.v1.json", tmp_path / "mine" / ".lecture-copies.json")
    assert copy_lessons(tmp_path / "mine", source=tmp_path / "lessons") == {"01.ipynb": "updated"}


def write_absent_samples(scratch):
    answers = json.loads(ANSWERS.read_bytes()) if ANSWERS.exists() else {}
    for name, sample in SAMPLES.items():
        if not file_of(name).exists():
            model = sample.make()
            model.save(file_of(name))
            answers[name] = sample.answer(model)
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(one)}" for name, one in answers.items())
    ANSWERS.write_text(f"{{\n{lines}\n}}\n")
    if not (bundle := FOLDER / "bundle.v1.zip").exists():
        os.environ["LECTURE_LIB_DATA"] = str(scratch)
        write_record(cache.cached_file(CORPUS), {"texts": TEXTS}, kind="sample corpus", version=1)
        with mock.patch.object(cache, "sources", return_value={"sample": CORPUS}):
            datasets.export_bundle(bundle)
    if not (copies := FOLDER / "copies.v1.json").exists():
        write_lesson(scratch / "lessons", "old")
        copy_lessons(scratch / "mine", source=scratch / "lessons")
        shutil.copy(scratch / "mine" / ".lecture-copies.json", copies)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_absent_samples(Path(folder))
