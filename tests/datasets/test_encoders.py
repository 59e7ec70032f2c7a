import subprocess
import sys

import numpy as np
import pytest

from lecture_lib import datasets, metrics

PAIRS = [
    ("The bridge was closed after the storm.", "Officials shut the crossing following the gale."),
    ("A dog bit the postman.", "The postman bit a dog."),
    ("Café prices rose 3.5%, unsurprisingly.", "The committee meets on Tuesday."),
    (  # longer than the 128 tokens at which tokenizer.json would cut it
        "Rain fell on the old town all night long. " * 20 + "Then it stopped.",
        "It rained all night in the town, then stopped.",
    ),
]
# Precision, recall and F1 as printed by bert-score 0.3.13 (transformers 5.27.1, PyTorch) with
# model_type="sentence-transformers/all-MiniLM-L6-v2", num_layers=6, without and with idf.
BERT_SCORE = {
    False: [
        (0.616264, 0.572221, 0.593426),
        (0.949537, 0.949537, 0.949537),
        (0.045427, 0.086235, 0.059507),
        (0.488922, 0.598772, 0.538299),
    ],
    True: [
        (0.568618, 0.498149, 0.531056),
        (0.957884, 0.957884, 0.957884),
        (0.025210, 0.060824, 0.035646),
        (0.469876, 0.620276, 0.534701),
    ],
}
# The start of the vector for "bank" in "the bank of the river", by the same transformers.
BANK = [0.358951, 0.558120, -0.932558, -0.302158]


@pytest.fixture(scope="module")
def encoder():
    return datasets.encoder()


@pytest.mark.parametrize("weighted", [False, True])
def test_bertscore_equals_the_bert_score_package(encoder, weighted):
    idf = metrics.token_idf([text for _, text in PAIRS], encoder=encoder) if weighted else None
    for (hypothesis, reference), expected in zip(PAIRS, BERT_SCORE[weighted], strict=True):
        ours = metrics.bertscore(hypothesis, reference=reference, encoder=encoder, idf=idf)
        assert (ours.precision, ours.recall, ours.f1) == pytest.approx(expected, abs=2e-5)


def test_a_word_has_different_vectors_in_different_contexts(encoder):
    tokens, river = encoder("the bank of the river")
    _, money = encoder("the bank raised its rates")
    assert tokens == ("[CLS]", "the", "bank", "of", "the", "river", "[SEP]")
    assert np.corrcoef(river[2], money[2])[0, 1] < 0.9


def test_a_text_that_fills_the_window_is_read_whole_and_a_longer_one_refused(encoder):
    assert encoder("rain " * 510)[1].shape == (512, 384)
    with pytest.raises(ValueError, match="has 513 tokens, and the encoder reads at most 512"):
        metrics.moverscore("rain " * 511, reference="rain", encoder=encoder)


def test_a_text_is_encoded_once_and_its_vectors_cannot_be_spoilt(encoder):
    vectors = encoder("rain fell")[1]
    assert encoder("rain fell")[1] is vectors
    assert not vectors.flags.writeable


@pytest.mark.parametrize("text", ["", " \n", "\u200b"])
def test_markers_alone_are_an_empty_text(encoder, text):
    assert metrics.bertscore(text, reference="rain", encoder=encoder).f1 == 0


def test_the_encoder_needs_no_onnx_runtime_and_gives_the_vectors_of_transformers():
    script = (
        "import sys; sys.modules['onnxruntime'] = None\n"
        "from lecture_lib import datasets\n"
        "print(*datasets.encoder()('the bank of the river')[1][2, :4])\n"
    )
    printed = subprocess.check_output([sys.executable, "-c", script])
    assert list(map(float, printed.split())) == pytest.approx(BANK, abs=1e-4)
