import numpy as np
import pytest

from lecture_lib import datasets, lm, nn, text

LINE = "To be, or not to be"
# As printed by transformers 5.27.1 on PyTorch 2.13.0, with <|endoftext|> before the line. The
# logits are those of ",", " the" and <|endoftext|>, at the first, fourth and last positions.
LOGITS = [
    [-29.6964, -29.9769, -32.0607],
    [-60.7978, -54.5263, -62.8302],
    [-27.8392, -32.9002, -35.5344],
]
LOG_PROBS = [-6.2509, -2.9258, -7.0649, -5.7990, -2.2416, -0.4424, -0.0887]
ODD = "Zoë's  café:\n\tIt'll cost £3.50 — 猫 🙂 \u00ad\u00a0x  "
ODD_IDS = """
    57 78 26689 338 220 40304 25 198 197 1026 1183 1575 4248 18 13 1120 851 13328 234 104 32485
    22020 1849 87 220 220
"""


@pytest.fixture(scope="module")
def model():
    return datasets.distilgpt2()


@pytest.fixture
def tiny():
    network = nn.Transformer(257, 8, layers=1, heads=2, window=12)
    return lm.GPT2(network, text.BytePairEncoding.from_merges([]))


def test_the_tokens_are_those_of_the_published_tokeniser(model):
    assert model.encoding.encode(ODD) == list(map(int, ODD_IDS.split()))


def test_logits_and_probabilities_are_those_of_transformers(model):
    z = model.logits([model.end_id, *model.encoding.encode(LINE)])
    assert z[np.ix_([0, 3, 7], [11, 262, 50256])] == pytest.approx(np.array(LOGITS), abs=1e-3)
    assert model.token_log_probs(LINE) == pytest.approx(LOG_PROBS, abs=1e-3)
    last = model.next_distribution("To be, or not to")[" be"]
    assert np.log(last) == pytest.approx(LOG_PROBS[-1], abs=1e-3)


def test_greedy_writing_with_the_cache_is_that_of_transformers(model):
    assert model.generate(LINE, temperature=0, max_tokens=5) == f"{LINE}, a good person."


def test_the_seed_decides_what_is_written(tiny):
    one, same, other = (tiny.generate("a", max_tokens=10, seed=seed) for seed in (1, 1, 2))
    assert one == same != other


def test_the_end_token_ends_the_text_and_is_not_written(tiny):
    tiny.network.norm.bias.value[:] = tiny.network.E.value[-1] = 10
    assert tiny.generate("ab", max_tokens=5) == "ab"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.token_log_probs(""), "empty"),
        (lambda m: m.token_log_probs("a" * 12), "12 tokens, and the model reads at most 11"),
        (lambda m: m.generate("abc", max_tokens=9), "3 tokens, max_tokens adds 9"),
        (lambda m: m.generate(["to", "be"]), "one string"),
        (lambda m: m.generate(max_tokens=1, temperature=-1), "temperature"),
        (lambda m: m.logits([257]), "from 0 to 256"),
        (lambda m: lm.GPT2(m.network, text.BytePairEncoding(1).fit(["ab"])), "needs 258"),
    ],
)
def test_bad_input_is_refused_in_words(tiny, call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(tiny)
