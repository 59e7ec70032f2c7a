import string
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecture_lib.text import ngrams, tokenize

# Pieces that meet the special rules far more often than random characters would.
PIECES = [*"'''.,-_ \t\n\x00\x1c\x7f<>/1aoiT", "tis", "em", "th", "TWAS", "...", "42", " "]
ascii_text = st.text(st.characters(max_codepoint=127)) | st.lists(st.sampled_from(PIECES)).map(
    "".join
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don't stop, it's 3.5 or 1,000.", "don't stop , it's 3.5 or 1,000 ."),
        ("Wait... no--yes, well-made!!", "wait ... no -- yes , well - made ! !"),
        ("'Tis top o' the morn", "'tis top o' the morn"),
        ("'the end'", "' the end '"),
        ("It’s co\N{SOFT HYPHEN}operative", "it's cooperative"),
        ("Кошка спит, дома.", "кошка спит , дома ."),
        ("Καλή μέρα", "καλή μέρα"),
        ("हिन्दी भाषा।", "हिन्दी भाषा ।"),
        ("தமிழ் மொழி", "தமிழ் மொழி"),
        ("مَرْحَبًا، بكم", "مَرْحَبًا ، بكم"),
        ("שָׁלוֹם עולם", "שָׁלוֹם עולם"),
        ("می\u200cروم خانه", "می\u200cروم خانه"),
        ("한국어 문장", "한국어 문장"),
        ("น้ำ ดี", "น้ำ ดี"),
        ("我爱NLP。", "我 爱 nlp 。"),
        ("コーヒーがすき", "コ ー ヒ ー が す き"),
        ("\ufeffone\u00a0two\u200bthree\u3000four", "one two three four"),
    ],
)
def test_text_in_many_scripts_splits_into_words_and_marks(text, expected):
    assert tokenize(text) == expected.split(" ")


@pytest.mark.parametrize("emoji", ["😀", "👍🏽", "👩‍👩‍👧", "🇳🇿", "❤️"])
def test_an_emoji_is_one_token(emoji):
    assert tokenize(f"so{emoji}{emoji}good") == ["so", emoji, emoji, "good"]


@pytest.mark.parametrize("word", ["café", "việt", "한글", "が", "q\u0323\u0307"])
def test_combining_marks_stay_attached_however_they_are_encoded(word):
    assert tokenize(unicodedata.normalize("NFD", word)) == tokenize(word) == [word]


@settings(max_examples=500)
@given(ascii_text, st.booleans())
def test_the_ascii_fast_path_equals_the_general_one(text, lower):
    # The last character forces the general path and joins with nothing before it.
    assert tokenize(text + " §", lower=lower) == [*tokenize(text, lower=lower), "§"]


@given(st.text(string.ascii_letters + string.digits + string.punctuation + " \n"))
def test_only_spaces_are_dropped(text):
    assert "".join(tokenize(text, lower=False)) == "".join(text.split())


@settings(max_examples=300)
@given(st.text(st.characters() | st.sampled_from(" \u0301\u0600\u0d4e\u200d'a")))
def test_no_token_is_empty_or_holds_a_space(text):
    assert all(token.split() == [token] for token in tokenize(text))


def test_a_letter_that_binds_to_what_follows_does_not_swallow_a_space():
    assert tokenize("\U000111c2 a \u0600 b \U00011a3a c")[-2:] == ["\U00011a3a", "c"]


@pytest.mark.parametrize("text", ["", " \n\t", "\u00a0\u200b"])
def test_blank_text_has_no_tokens(text):
    assert tokenize(text) == []


def test_the_symbols_of_a_language_model_are_never_made():
    assert not {"<s>", "</s>", "<unk>"} & set(tokenize("<s> a </s> <unk>"))


@pytest.mark.parametrize("value", [None, b"bytes", ["a", "list"], float("nan")])
def test_only_a_string_is_tokenised(value):
    with pytest.raises(TypeError, match="one string"):
        tokenize(value)


@given(st.lists(st.sampled_from("abc")), st.integers(1, 5))
def test_ngrams_are_every_window(tokens, n):
    assert ngrams(tokens, n) == [tuple(tokens[i : i + n]) for i in range(len(tokens) - n + 1)]


def test_ngrams_need_tokens_and_a_positive_order():
    with pytest.raises(TypeError, match="Tokenize it first"):
        ngrams("not tokens", 2)
    with pytest.raises(ValueError, match="n must be at least 1"):
        ngrams(["a"], 0)
