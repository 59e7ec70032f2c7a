import gzip

import pytest

from lecture_lib import files

SENTENCES = [
    [("#", "#", "O"), ('"', "Fe", "O"), ("Logroño", "NP", "B-LOC"), ("#", "#", "O")],
    [("#año", "NC", "O"), ("NA", "NP", "B-ORG"), ("10\xa0000", "Z", "O"), ("-", "Fg", "O")],
    [("007", "Z", "O"), ("información", "NC", "O"), ("económica", "AQ", "O")],
]
CONLL_U = """\
# newdoc id = a
# text = Vámonos al mar
1-2|Vámonos|_|_|_|_|_|_|_|_
1|Vamos|ir|VERB|_|Mood=Imp|0|root|_|_
2|nos|yo|PRON|_|_|1|obj|_|_
2.1|va|ir|VERB|_|_|_|_|1:conj|_

# newdoc
# a comment that has as many words as columns
1|#|#|SYM|_|_|0|root|_|_
2|10 000|10 000|NUM|_|_|1|nummod|_|_
""".replace("|", "\t")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", " \n"])
@pytest.mark.parametrize("gap", [" ", "\t", "   ", "\t\t"])
def test_awkward_tokens_survive_every_way_of_saving(gap, ending, encoding):
    blocks = ["".join(gap.join(row) + ending for row in rows) for rows in SENTENCES]
    data, notices = (2 * ending).join(blocks).rstrip().encode(encoding), []
    table = files.read_conll(data, on_notice=notices.append)
    assert list(table) == ["sentence", "token", "pos", "tag"]
    expected = [[number, *row] for number, rows in enumerate(SENTENCES) for row in rows]
    assert table.to_numpy().tolist() == expected
    assert len(notices) == (encoding == "latin-1")


def test_conll_u_keeps_its_words_and_drops_comments_ranges_and_empty_nodes():
    table = files.read_conll(gzip.compress(CONLL_U.encode()), on_notice=pytest.fail)
    assert " ".join(table) == (
        "document sentence id token lemma upos xpos feats head deprel deps misc"
    )
    assert table[["document", "sentence", "id", "token", "head"]].to_numpy().tolist() == [
        [0, 0, 1, "Vamos", 0],
        [0, 0, 2, "nos", 1],
        [1, 1, 1, "#", 0],
        [1, 1, 2, "10 000", 1],
    ]


@pytest.mark.parametrize("marker", ["-DOCSTART- -X- O\n\n", "-DOCSTART-\n", "-DOCSTART- O\n"])
def test_docstart_numbers_the_documents_and_is_no_token(marker):
    table = files.read_conll(f"{marker}a O\n\nb O\n{marker}c O\n{marker}".encode())
    assert table.to_numpy().tolist() == [[0, 0, "a", "O"], [0, 1, "b", "O"], [1, 2, "c", "O"]]


def test_several_files_are_documents_whose_sentences_are_numbered_on():
    table = files.read_conll([b"a\t2\nb\t0", b"c 0"], columns=["token", "head"])
    assert table.to_numpy().tolist() == [[0, 0, "a", 2], [0, 0, "b", 0], [1, 1, "c", 0]]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        (b"a", "token"),
        (b"a b", "token tag"),
        (b"a b c d", "token pos chunk tag"),
        (b"a b c d e", "token column2 column3 column4 tag"),
        (b"1 a b\n2 c d", "id token tag"),
        (b"1 a b\nc d e", "token pos tag"),
    ],
)
def test_the_columns_have_names_by_default(line, names):
    assert list(files.read_conll(line)) == ["sentence", *names.split()]


def test_comments_in_a_plain_file_are_skipped_or_else_noticed():
    data = b"# made by hand in May\n# id = 1\na b c O\n"
    assert files.read_conll(data, on_notice=pytest.fail).token.tolist() == ["a"]
    with pytest.warns(UserWarning, match="line 3 .* as the token '#'"):
        files.read_conll(b"a b O\n\n# second part\nc d O\n")


def test_a_header_is_left_out_with_a_notice():
    with pytest.warns(UserWarning, match="line 1 .* header"):
        assert files.read_conll(b"Word\tTag\nword\tO\n").token.tolist() == ["word"]


@pytest.mark.parametrize(
    ("data", "columns", "message"),
    [
        (b"a O\n\nNew York B\n", None, "line 3 .* 3 columns, but The file, line 1, has 2"),
        (b"a\tO\nNew York\n", None, "line 2 .* 1 column, .* tabs"),
        (b"a O\n\n#tag\n", None, "line 3 "),
        (b"a O\n#\n", None, "line 2 "),
        (CONLL_U.replace("2\tnos", "x\tnos").encode(), None, "line 5 .* an ID"),
        (b"# nothing\n", None, "no tokens"),
        ([], None, "list of files is empty"),
        (b"a b O\n", ["token", "tag"], "2 names, but .* 3 columns"),
        (b"a O\n", ["word", "tag"], "must include 'token'"),
        (b"a O\n", ["token", "sentence"], "cannot repeat"),
    ],
)
def test_what_cannot_be_read_is_named(data, columns, message):
    with pytest.raises(ValueError, match=message):
        files.read_conll(data, columns=columns)
