from lecture_lib import explore


def test_a_model_of_one_sentence_can_only_copy_it_and_shows_it_as_text():
    explorer = explore.imitation([["<b>", "a", "c", "d", "e", "f"]])
    assert "100% copied" in explorer.text()
    assert explorer.text().lower().count("&lt;b&gt; a c d e f") == 6


def test_only_a_sample_that_was_cut_is_marked():
    whole, longer = (explore.imitation([[f"w{n}" for n in range(size)]]) for size in (30, 31))
    assert "cut at" not in whole.text()
    assert longer.text().count("cut at 30 tokens") == 6
    assert "w30" not in longer.text()
