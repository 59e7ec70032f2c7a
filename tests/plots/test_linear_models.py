import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from lecture_lib import plots
from lecture_lib.classify import NaiveBayes
from lecture_lib.text import BagOfWords


def test_sparsity_puts_the_commonest_column_first():
    figure = plots.sparsity(sparse.csr_array([[0, 0, 1], [2, 0, 1]]), title="Dots")
    assert set(map(tuple, figure.axes[0].lines[0].get_xydata())) == {(0, 0), (0, 1), (1, 1)}


def test_term_weights_skip_words_unfit_for_a_classroom():
    bag = BagOfWords()
    model = NaiveBayes().fit(bag.fit_transform(["crap crap dull", "fine"]), ["no", "yes"])
    figure = plots.term_weights(model, bag, title="Words", n=1)
    assert [axes.get_yticklabels()[0].get_text() for axes in figure.axes] == ["dull", "fine"]


def test_each_class_is_plotted_at_its_own_size():
    sizes, f1 = pd.Series({"b": 9, "a": 2}), pd.Series({"a": 0.0, "b": 1.0})
    figure = plots.f1_by_class_size(sizes, f1, title="Sizes")
    assert figure.axes[0].lines[0].get_xydata().tolist() == [[2, 0], [9, 1]]


def test_weights_that_do_not_fold_into_a_square_are_refused():
    with pytest.raises(ValueError, match="square"):
        plots.pixel_weights(np.ones((2, 5)), np.ones((2, 5)), title="Digits")
