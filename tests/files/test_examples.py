import pytest

from lecture_lib import classify, files, text


def test_the_example_predictions_are_what_their_readme_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    desk = files.read_table(files.example_path("help_desk.csv"))
    saved = files.read_table(files.example_path("predictions.csv"))
    assert saved.gold.tolist() == desk.team[180:].tolist()
    for name, size in {"large": 180, "small": 60}.items():
        model = classify.TextClassifier(text.BagOfWords(), classify.NaiveBayes())
        model.fit(desk.message[:size], desk.team[:size])
        # An exact tie between two classes may round either way on another machine.
        assert (model.predict(desk.message[180:]) == saved[name]).mean() > 0.97


def test_an_unknown_example_lists_the_real_ones():
    with pytest.raises(ValueError, match=r"help_desk\.csv"):
        files.example_path("nothing.csv")
