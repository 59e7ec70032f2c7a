import pandas as pd
import pytest

from lecture_lib import files


def test_copies_stay_together_and_the_order_of_rows_does_not_matter():
    texts = [f"day {n}" for n in range(50)]
    data = pd.DataFrame({"text": texts + [t.upper() for t in texts], "label": ["a", "b"] * 50})
    parts = [set(part.text.str.lower()) for part in files.split_texts(data)]
    assert [len(part) for part in parts] == [30, 10, 10]
    assert parts == [set(part.text.str.lower()) for part in files.split_texts(data[::-1])]


def test_too_few_different_texts_are_refused():
    with pytest.raises(ValueError, match="Too few different texts"):
        files.split_texts(pd.DataFrame({"text": ["yes", "no"] * 50, "label": ["a", "b"] * 50}))
