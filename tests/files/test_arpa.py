import gzip

import numpy as np
import pytest

from lecture_lib import files, lm
from lecture_lib.files._arpa_lines import LineSpeller

TRAIN = [s.split(" ") for s in ["owls hunt mice", "owls hunt", "chats é\u00a0x \\ 1", "cats nap"]]
TEST = [*TRAIN, ["mice", "hunt", "voles"], ["cats", "hunt", "mice"], []]
ARPA = """\\data\\
ngram 1=4
ngram 2=2
ngram 3=1

\\1-grams:
-99\t<s>\t-0.5
-0.6\tb
-0.3\ta\t-0.25
-0.7\t</s>

\\2-grams:
-0.2\ta b
-0.1\t<s> a\t-0.125

\\3-grams:
-0.05\t<s> a a

\\end\\
"""


@pytest.mark.parametrize("name", ["model.arpa", "model.arpa.gz"])
@pytest.mark.parametrize(
    ("order", "smoothing"),
    [(1, lm.AddK(1)), (3, lm.AddK(0.5)), (3, lm.MLE()), (8, lm.KneserNey(0.75))],
    ids=repr,
)
def test_a_written_model_reads_back_the_same(order, smoothing, name, tmp_path):
    model = lm.NGramModel(order, smoothing=smoothing).fit(TRAIN)
    files.write_arpa(model, tmp_path / name)
    read = files.read_arpa(tmp_path / name)
    assert read.vocabulary_ == model.vocabulary_
    assert read.token_log_probs(TEST) == pytest.approx(model.token_log_probs(TEST), abs=1e-6)
    assert read.next_distribution(["owls"]).sum() == pytest.approx(1)
    assert (tmp_path / name).read_bytes().startswith(b"\x1f\x8b") == name.endswith(".gz")


@pytest.mark.parametrize(
    "content",
    [
        ARPA.encode(),
        ARPA.replace("\n", "\r\n").replace("\t", "  ").encode("utf-8-sig"),
        gzip.compress(f"A note from the toolkit\n\n{ARPA}".encode(), mtime=0),
    ],
    ids=["plain", "windows", "gzipped with a note"],
)
def test_a_pruned_file_backs_off_as_the_format_defines(content, tmp_path):
    (path := tmp_path / "model").write_bytes(content)
    model = files.read_arpa(path)
    log10 = model.token_log_probs([["a", "a"], ["a", "b"], ["b", "z"]]) / np.log(10)
    expected = [-0.1, -0.05, -0.25 - 0.7, -0.1, -0.125 - 0.2, -0.7, -0.5 - 0.6, -np.inf, -0.7]
    assert log10 == pytest.approx(expected)


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("\\data\\", "hello", "line 19: .* not ARPA"),
        ("ngram 2=2", "ngram 2=two", "line 3: expected ngram 2=COUNT"),
        ("ngram 2=2", "ngram 2=3", "line 12: .* promises 3 2-grams, but 2"),
        ("-0.6\tb", "0.6\tb", "line 8: expected a log probability"),
        ("-0.6\tb", "nan\tb", "line 8: expected a log probability"),
        ("-0.6\tb", "-0.6\tb\tinf", "line 8: expected a log probability"),
        ("-0.6\tb", "-0.6\té", "line 8: .* not UTF-8"),
        ("-0.6\tb", "-0.6\ta", "line 9: .* twice"),
        ("</s>", "c", "line 12: .* without </s>"),
        ("-0.2\ta b", "-0.2\ta", "line 13: expected .* 2-gram"),
        ("-0.2\ta b", "-0.2\ta b a", "line 13: expected .* 2-gram"),
        ("-0.2\ta b", "-0.2\ta z", "line 13: 'z' is not among"),
        ("-0.2\ta b", "-0.2\t<s> a", "line 14: .* twice"),
        ("<s> a a", "b a a", "line 17: .* context is not listed"),
        ("\\3-grams:", "\\4-grams:", "line 16: expected .3-grams:"),
        ("\n\\end\\\n", "", "line 17: .* the end of the file"),
    ],
)
def test_a_malformed_file_is_reported_with_its_line(good, bad, message, tmp_path):
    (path := tmp_path / "model.arpa").write_bytes(ARPA.replace(good, bad).encode("latin-1"))
    with pytest.raises(ValueError, match=message):
        files.read_arpa(path)


@pytest.mark.parametrize("missing", [3, 40])
def test_a_gzipped_file_cut_short_is_called_damaged(missing, tmp_path):
    (path := tmp_path / "model.gz").write_bytes(gzip.compress(ARPA.encode())[:-missing])
    with pytest.raises(ValueError, match="cut short"):
        files.read_arpa(path)


@pytest.mark.parametrize("token", [" ", "", "new york", "\n"])
def test_a_token_that_arpa_cannot_hold_leaves_the_old_file_alone(token, tmp_path):
    (path := tmp_path / "model.arpa").write_text("old")
    with pytest.raises(ValueError, match="cannot hold the token"):
        files.write_arpa(lm.NGramModel(2).fit([["a", token]]), path)
    assert path.read_text() == "old"


def test_a_capital_unk_and_a_log_rounded_above_zero_are_read(tmp_path):
    lines = [
        "\\data\\",
        "ngram 1=3",
        "\\1-grams:",
        "-1 <UNK>",
        "1.2e-07 </s>",
        "-99 <s>",
        "\\end\\",
    ]
    (path := tmp_path / "model.arpa").write_text("\n".join(lines))
    model = files.read_arpa(path)
    assert (model.prob("vole"), model.prob("</s>")) == pytest.approx((0.1, 1))


def test_a_mixture_cannot_be_written(tmp_path):
    with pytest.raises(TypeError, match="not a Mixture"):
        files.write_arpa(lm.Mixture([lm.NGramModel(1).fit(TRAIN)]), tmp_path / "model.arpa")


def test_tokens_that_look_like_formats_are_written_as_they_are(tmp_path):
    sentences = [["%s", "100%", "%.8f", "éé", "語" * 300]]
    model = lm.NGramModel(2, smoothing=lm.AddK()).fit(sentences)
    files.write_arpa(model, tmp_path / "model.arpa")
    found = files.read_arpa(tmp_path / "model.arpa").token_log_probs(sentences)
    assert found == pytest.approx(model.token_log_probs(sentences))


def test_lines_spelt_together_are_those_formatted_one_by_one(rng):
    tokens = ["a", "éé", "\0", "%s", "語" * 300]
    edges = [0, -1, -0.999999999, -1e-8, -99, np.log10(5e-324), np.log10(1.7e308), 1.0001]
    first = np.append(edges, rng.normal(size=500) * 10.0 ** rng.integers(-4, 2, size=500))
    last, ngrams = rng.permutation(first), rng.integers(len(tokens), size=(len(first), 3))
    expected = "".join(
        f"{a:.8f}\t{' '.join(tokens[word] for word in words)}\t{b:.8f}\n"
        for a, words, b in zip(first, ngrams, last, strict=True)
    )
    assert LineSpeller(tokens).lines(first, ngrams, last).decode() == expected
