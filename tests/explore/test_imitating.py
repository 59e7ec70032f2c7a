from lecture_lib import explore


def test_a_model_of_one_sentence_can_only_copy_it_and_shows_it_as_text():
    explorer = explore.imitation([["<b>", "a", "c", "d", "e", "f"]])
    assert "100% copied" in explorer.text()
    assert explorer.text().lower().count("&lt;b&gt; a c d e f") == 6
