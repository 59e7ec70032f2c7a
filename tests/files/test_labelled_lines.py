import pytest

from lecture_lib import files

EXPECTED = {"text": ['Who is "Zoë" ?', "# of legs, roughly"], "label": ["HUM:ind", "007"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n\n"])
@pytest.mark.parametrize(
    "form", ["{1} {0}", "{1}\t{0}", " {1}   {0}", "__label__{1} {0}", "{0}\t__label__{1}"]
)
def test_every_form_of_line_gives_the_same_table(form, ending, encoding):
    text = "".join(form.format(*row) + ending for row in zip(*EXPECTED.values(), strict=True))
    table = files.read_labelled_lines(text.encode(encoding), on_notice=pytest.fail)
    assert table.to_dict("list") == EXPECTED


def test_a_label_holds_spaces_only_if_every_line_has_a_tab():
    assert files.read_labelled_lines(b"very good\ta\nbad\tb").label.tolist() == ["very good", "bad"]
    assert files.read_labelled_lines(b"good a\tb\nbad c").text.tolist() == ["a\tb", "c"]


def test_a_header_is_left_out_with_a_notice():
    with pytest.warns(UserWarning, match="line 1 .* header"):
        assert files.read_labelled_lines(b"Label\tText\na\tb\n").label.tolist() == ["a"]


def test_labels_that_seem_to_be_texts_get_a_notice():
    with pytest.warns(UserWarning, match="does not come first"):
        files.read_labelled_lines("".join(f"Text {n}\tpos\n" for n in range(20)).encode())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a x\n\nb\n", "line 3 .* no text"),
        (b"a\tx\n\ty z\n", "line 2 .* no label"),
        (b"__label__a x\ngoes on\n", "line 2 .* no label"),
        (b"__label__a x\n__label__a __label__b y\n", "line 2 .* several labels"),
        (b"a some text\n" * 20_000 + b"\nb", "line 20002 "),
    ],
    ids=range(5),
)
def test_a_bad_line_is_named_by_its_number(data, message):
    with pytest.raises(ValueError, match=message):
        files.read_labelled_lines(data)
