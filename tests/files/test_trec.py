import gzip
import math

import pytest
import pytrec_eval

from lecture_lib import files

QRELS = "007 0 d1 2\n007 0 NA 0\nq2 0 d1 1\n"
RUN = "007 Q0 d1 1 2.5 mine\n007 Q0 NA 2 -1e-3 mine\nq2 Q0 d3 1 7 mine\n"


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace(" ", "\t").replace("\n", " \r\n\r\n").encode("utf-16"),
        lambda text: ("# notes\n" + text.replace("2.5", "2,5")).encode("utf-8-sig"),
    ],
)
def test_qrels_and_runs_are_read_as_pytrec_eval_reads_the_clean_files(saved):
    assert files.read_qrels(saved(QRELS)) == pytrec_eval.parse_qrel(QRELS.splitlines())
    assert files.read_run(saved(RUN)) == pytrec_eval.parse_run(RUN.splitlines())


def test_a_run_may_be_gzipped_rule_a_document_out_and_have_words_after_its_tag():
    run = gzip.compress(b"q Q0 d1 1 2.5 my first run\nq Q0 d2 2 -inf my first run\n")
    assert files.read_run(run) == {"q": {"d1": 2.5, "d2": -math.inf}}


def test_three_columns_under_a_header_are_qrels():
    assert files.read_qrels(b"query-id\tcorpus-id\tscore\nq\td\t1.0\n") == {"q": {"d": 1}}


def test_a_negative_grade_is_not_relevant_and_is_reported():
    with pytest.warns(UserWarning, match="negative"):
        assert files.read_qrels(b"q 0 spam -2\n") == {"q": {"spam": 0}}


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (files.read_qrels, RUN, "line 1 .* query iteration document grade"),
        (files.read_run, QRELS, "line 1 .* query Q0 document rank score tag"),
        (files.read_qrels, QRELS + "q3 0 7\n", "line 4"),
        (files.read_qrels, QRELS + "q2 0 d1 2\n", "line 4: .* already has another grade"),
        (files.read_qrels, "q 0 d 0.5\n", "whole number"),
        (files.read_run, "q Q0 d 1 nan mine\n", "must be a number"),
        (files.read_run, RUN + "q2 Q0 d9 1 7 theirs\n", "line 4: the run 'theirs' follows"),
        (files.read_run, "# nothing\n", "no lines"),
    ],
)
def test_a_bad_line_is_named(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text.encode())
