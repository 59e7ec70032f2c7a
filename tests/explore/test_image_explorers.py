import numpy as np
import pytest
from scipy import ndimage

from lecture_lib import classify, datasets, explore
from lecture_lib.explore._pen import as_drawn, as_in_corpus, as_stroke


def arc(x, y, wide, high, start, end):
    """Part of an ellipse. Degrees run clockwise from three o'clock."""
    angles = np.radians(np.linspace(start, end, 20))
    return np.c_[x + wide * np.cos(angles), y + high * np.sin(angles)].tolist()


WRITTEN = [
    ("0", [arc(50, 50, 24, 38, -90, -450)]),
    ("1", [[(52, 10), (48, 90)]]),
    ("2", [[*arc(48, 32, 22, 20, 190, 390), (24, 86), (80, 86)]]),
    ("3", [arc(46, 30, 22, 18, 210, 450) + arc(46, 68, 26, 20, 270, 510)]),
    ("4", [[(32, 12), (24, 55), (78, 55)], [(64, 14), (62, 90)]]),
    ("4", [[(62, 90), (62, 10), (20, 62), (82, 62)]]),
    ("5", [[(34, 12), (30, 48), *arc(46, 66, 26, 22, 235, 510)], [(34, 12), (76, 12)]]),
    ("6", [[(64, 10), (42, 28), *arc(50, 68, 22, 20, 190, -170)]]),
    ("7", [[(22, 16), (78, 16), (44, 90)]]),
    ("8", [arc(50, 29, 18, 18, 90, 450), arc(50, 68, 22, 21, -90, 270)]),
    ("9", [[*arc(48, 31, 21, 19, 0, -360), (62, 90)]]),
]
PLACES = {"large": (1, 0), "small, top left": (0.35, 2), "small, bottom right": (0.45, 52)}


@pytest.fixture(scope="module")
def held_out():
    return datasets.digits().validation


@pytest.fixture(scope="module")
def built():
    return explore.catalogue()["draw_a_digit"]()


@pytest.fixture
def pad(built):
    built.press("Reset")
    return built


def write(pad, lines, scale=1, corner=0):
    for line in lines:
        path = np.array(line) * scale + corner
        pad.set(**pad.handles["pen"].reached(path, pad.controls, pad.values()))


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("digit", "lines"), WRITTEN, ids=[digit for digit, _ in WRITTEN])
def test_a_drawn_digit_is_read_at_any_size_and_place(pad, digit, lines, place):
    write(pad, lines, *PLACES[place])
    assert f"It reads {digit}," in pad.text()


def test_drawn_digits_have_the_size_middle_and_ink_of_the_corpuss(held_out):
    def measured(rows):
        images = np.reshape(rows, (-1, 28, 28))
        sizes = [np.ptp(np.argwhere(image > 0.1), axis=0).max() + 1 for image in images]
        middles = [ndimage.center_of_mass(image) for image in images]
        return np.median(sizes), np.array(middles), images.sum(axis=(1, 2)).mean()

    small = [tuple(as_stroke(0.4 * np.array(line)) for line in lines) for _, lines in WRITTEN]
    size, middles, ink = measured([as_in_corpus(strokes) for strokes in small])
    real_size, real_middles, real_ink = measured(held_out.pixels)
    assert size == real_size
    assert np.abs(np.r_[middles, real_middles] - 14).max() < 0.51
    assert ink == pytest.approx(real_ink, rel=0.2)


def test_a_drawing_that_is_not_prepared_stays_where_it_was_drawn():
    image = as_drawn((((25, 50), (25, 100)),)).reshape(28, 28)
    assert ndimage.center_of_mass(image)[1] == pytest.approx(6.5)
    assert not image[:12].any()


def test_strokes_add_up_until_a_real_digit_is_drawn_over_or_the_pad_is_cleared(pad):
    write(pad, [[(10, 10), (10, 10), (20, 30)], [(50, 50)]])
    assert pad.values()["strokes"] == (((10, 10), (20, 30)), ((50, 50),))
    pad.set(digit=7)
    assert "The true label is 7" in pad.text()
    write(pad, [[(-5, 120)]])
    assert pad.values()["strokes"] == (((0, 100),),)
    pad.press("Clear the pad")
    assert "empty" in pad.text()


def test_the_answer_is_the_models_for_the_shifted_digit(pad, held_out):
    image = classify.shifted(held_out.pixels[held_out.label == 9][:1], right=6)
    P = datasets.pretrained_lenet().predict_proba(image)[0]
    pad.set(digit=9, right=6)
    assert f"It reads {P.argmax()}, with probability {P.max():.2f}" in pad.text()


def test_the_small_four_is_read_only_when_it_is_prepared(pad):
    pad.press("A small 4")
    assert "It reads 4," in pad.text()
    pad.press("The same, as drawn")
    assert "It reads 4," not in pad.text()


def test_the_filters_sum_is_the_one_by_hand():
    image = np.zeros((28, 28))
    image[10:12, 6:12] = 1  # once shrunk: row 4, columns 2 to 4
    explorer = explore.feature_map(image.ravel())
    assert (explorer.values()["row"], explorer.values()["column"]) == (3, 2)
    assert "add up to 3.00" in explorer.text()
    explorer.set(row=4)
    assert "add up to −3.00" in explorer.text()
    assert "holds 0.00" in explorer.text()
    explorer.set(moved=True)
    explorer.press("Best match")
    assert (explorer.values()["row"], explorer.values()["column"]) == (3, 3)


def test_what_cannot_be_drawn_is_refused(held_out):
    with pytest.raises(TypeError, match="LeNet"):
        explore.draw_a_digit(classify.MLP(), held_out.pixels, held_out.label)
    with pytest.raises(ValueError, match="784 pixels"):
        explore.feature_map(held_out.pixels[0, :100])
