"""From someone's table to texts and labels that a classifier can learn from."""

from collections import Counter

import pandas as pd

from lecture_lib.files._notices import Notify, counted, listed, quoted, warn
from lecture_lib.files.columns import (
    find_column,
    label_columns,
    label_key,
    report_mergers,
    text_column,
    whole_number,
)


def labelled_texts(
    table: pd.DataFrame, *, text: str, label: str, exact: bool = False, on_notice: Notify = warn
) -> pd.DataFrame:
    """A table of ``text`` and ``label``.

    A rare spelling of a label, such as one "Spam" among many "spam", is taken for a slip and
    merged, unless ``exact``. Spellings that are each in regular use stay apart.
    Rows that lack either are left out, with a notice. The index is each row's place in ``table``.

    >>> table = pd.DataFrame({"Review": ["Good", "Bad", "Hm"], "Stars": [5, 1, None]})
    >>> labelled_texts(table, text="review", label="stars", on_notice=print).label.tolist()
    Left out 1 row with no text or no label: data row 3.
    [5, 1]
    """
    text, label = find_column(table, text), find_column(table, label)
    if text == label:
        raise ValueError(f"{quoted(text)} is both the text and the label. Choose two columns.")
    texts = pd.Series(text_column(table, text))
    marks = pd.Series(text_column(table, label))
    whole = (texts.str.strip() != "") & (marks.str.strip() != "")
    if not whole.any():
        raise ValueError(f"No row has both {quoted(text)} and {quoted(label)}. Fill some in.")
    if len(missing := whole.index[~whole] + 1):
        rows = ", ".join(map(str, missing[:8])) + (", …" if len(missing) > 8 else "")
        on_notice(
            f"Left out {counted(len(missing), 'row')} with no text or no label: "
            f"data row{'s' * (len(missing) > 1)} {rows}."
        )
    marks = marks[whole].str.strip()
    marks = marks if exact else marks.map(_usual_spellings(marks.tolist(), on_notice))
    (labels,) = label_columns(marks.to_frame(label), label, exact=exact, on_notice=on_notice)
    data = pd.DataFrame({"text": texts[whole], "label": labels})
    _check_classes(data["label"].value_counts(), label, on_notice)
    return data


def _usual_spellings(marks: list[str], notify: Notify) -> dict[str, str]:
    counts, usual, kept = Counter(marks), dict[str, str](), {}
    for mark, count in counts.most_common():
        main = usual.setdefault(label_key(mark), mark)
        is_slip = count <= max(1, counts[main] / 5) or whole_number(mark) == whole_number(main)
        kept[mark] = main if is_slip else mark
    report_mergers(kept, notify)
    return kept


def _check_classes(sizes: "pd.Series[int]", name: str, notify: Notify) -> None:
    if len(sizes) == 1:
        raise ValueError(
            f"Every row has the label {quoted(sizes.index[0])}. A classifier needs at least two."
        )
    if sizes.sum() < 10:
        return
    if 2 * len(sizes) > sizes.sum():
        raise ValueError(
            f"Column {quoted(name)} has {len(sizes):,} different values in {sizes.sum():,} rows "
            f"({listed(sizes.index, most=3)}), so it does not look like labels. Choose another."
        )
    if len(once := sizes.index[sizes == 1]):
        notify(f"Used only once, and perhaps mistyped: {listed(once)}.")
