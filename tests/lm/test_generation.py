from collections import Counter

import pytest

from lecture_lib import lm, text

OWLS = [s.split() for s in ["owls hunt mice", "owls hunt", "cats hunt mice", "cats nap"]]
BIGRAM = lm.NGramModel(2).fit(OWLS)
PROBS = [0.2, 0.45, 0.05, 0.3]


@pytest.mark.parametrize(
    ("probs", "options", "expected"),
    [
        (PROBS, {"top_p": 0.7}, [0, 0.6, 0, 0.4]),
        (PROBS, {"top_p": 1e-20}, [0, 1, 0, 0]),
        (PROBS, {"top_p": 1}, PROBS),
        ([0.6, 0.3, 0.1], {"top_p": 0.9}, [2 / 3, 1 / 3, 0]),
        (PROBS, {"temperature": 0}, [0, 1, 0, 0]),
        (PROBS, {"temperature": 1e-300}, [0, 1, 0, 0]),
        ([0.9, 0.1, 0], {"temperature": 1e300}, [0.5, 0.5, 0]),
        ([0.9, 0.1], {"temperature": 2}, [0.75, 0.25]),
        (PROBS, {"top_k": 2}, [0, 0.6, 0, 0.4]),
        (PROBS, {"top_k": 99}, PROBS),
        ([0.25] * 4, {"top_k": 2}, [0.5, 0.5, 0, 0]),
        (PROBS, {"top_k": 2, "top_p": 0.6}, [0, 1, 0, 0]),
    ],
)
def test_sampling_options_match_hand_arithmetic(probs, options, expected):
    assert lm.sampling_distribution(probs, **options) == pytest.approx(expected)


def test_sentences_are_drawn_as_often_as_the_model_says():
    drawn = Counter(" ".join(lm.generate(BIGRAM, seed=seed)) for seed in range(2000))
    twelfths = {"owls hunt mice": 4, "owls hunt": 2, "cats hunt mice": 2, "cats hunt": 1}
    twelfths["cats nap"] = 3
    assert {s: n / 2000 * 12 for s, n in drawn.items()} == pytest.approx(twelfths, abs=0.4)


def test_a_seed_fixes_the_sentence():
    first, second = ([lm.generate(BIGRAM, seed=seed) for seed in range(9)] for _ in range(2))
    assert first == second


def test_a_greedy_loop_stops_at_max_tokens():
    model = lm.NGramModel(2).fit([["la"] * 9])
    assert lm.generate(model, prompt=["la"], temperature=0, max_tokens=5) == ["la"] * 6


def test_an_unknown_prompt_word_is_kept_as_typed():
    assert lm.generate(BIGRAM, prompt=["voles", "hunt"], top_k=1) == ["voles", "hunt", "mice"]


@pytest.mark.parametrize("smoothing", [lm.MLE(), lm.AddK(1)], ids=repr)
def test_no_symbol_is_ever_written(smoothing):
    model = lm.NGramModel(3, smoothing=smoothing, vocabulary=["hunt"]).fit(OWLS)
    assert {word for seed in range(30) for word in lm.generate(model, seed=seed)} == {"hunt"}


@pytest.mark.parametrize(
    "options",
    [{"temperature": -1}, {"top_k": 0}, {"top_p": 0}, {"top_p": 90}, {"prompt": "owls hunt"}],
)
def test_bad_options_are_refused_by_name(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        lm.generate(BIGRAM, **options)


def test_overlapping_copies_keep_the_longer_whole():
    finder = lm.CopyFinder({"one": [list("abc")], "two": [list("xx"), list("cdefg")]})
    assert finder.spans(list("abcdefg?"), min_length=2) == [
        lm.CopiedSpan(0, 2, "one"),
        lm.CopiedSpan(2, 7, "two"),
    ]
    assert finder.spans(list("xxc"), min_length=3) == finder.spans([]) == []


def test_every_span_is_in_its_source_and_the_longest_copy_is_found(rng):
    def draw(n):
        return "".join(rng.choice(list("abc"), n))

    sources = {name: [draw(12) for _ in range(4)] for name in "XYZ"}
    finder = lm.CopyFinder({name: map(list, lines) for name, lines in sources.items()})
    everything = " ".join(line for lines in sources.values() for line in lines)
    for line in (draw(15) for _ in range(40)):
        spans = finder.spans(list(line), min_length=2)
        assert all(line[s.start : s.end] in " ".join(sources[s.source]) for s in spans)
        longest = max(j - i for j in range(16) for i in range(j) if line[i:j] in everything)
        assert max(map(len, spans)) == longest


@pytest.mark.parametrize(
    "written",
    [
        "'Tis well--but I, o' the instant, saw Rome's star-cross'd heir; did you? No!",
        'She said "it costs $3.50 (or 5%)" twice.',
        "Élise a dit «oui».",
        "今日は、晴れ。",
    ],
)
def test_restoring_undoes_tokenising(written):
    capitals = lm.learn_capitals([written])
    assert lm.restore_text(text.tokenize(written), capitals=capitals) == written


def test_a_capital_that_only_begins_a_line_of_verse_is_not_learned():
    assert lm.learn_capitals(["Go and see Kent, And weep. Weep on"]) == {"kent": "Kent"}


def test_an_unknown_word_is_restored_as_an_ellipsis():
    assert lm.restore_text(["good", "<unk>", "!"]) == "Good …!"
