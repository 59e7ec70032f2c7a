"""The view with no kernel, on a page that is opened from the disk."""

import pytest
from markupsafe import Markup
from playwright.sync_api import expect

from lecture_lib.explore.engine.recording import Recording, embedded, player
from tests.browser.hands import SOURCE, Hands

PAGE = Markup(
    '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    '<link rel="stylesheet" href="explorers.css"><script src="explorers.js"></script>{}'
)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder, names = tmp_path_factory.mktemp("recorded"), {}
    exec(SOURCE, names)
    Recording(names["make"](), seconds=0).write(folder / "line")
    for name, content in {
        **player(),
        "index.html": PAGE.format(embedded("line", Markup())),
    }.items():
        (folder / name).write_text(content, encoding="utf-8")
    return (folder / "index.html").as_uri()


@pytest.fixture
def hands(page, address):
    page.goto(address)
    return Hands(page)


def type_in(hands, name, text):
    hands.view.get_by_label(f"{name}, typed").fill(text)
    hands.page.keyboard.press("Enter")


def test_by_mouse(hands):
    hands.drag("line", (0.5, 0.5), (0.8, 0.1))
    hands.expect(cut=0.8)
    hands.press("Reset")
    hands.view.get_by_text("step 2").hover()
    hands.expect(step=2, cut=0.5)
    hands.press("Reset")
    hands.page.mouse.click(*hands.at("tin", 0.2, 0.5))
    hands.expect(colour="green", step=0)
    expect(hands.view.get_by_role("slider", name="size")).to_be_disabled()
    expect(hands.pad("pen")).to_have_count(0)  # it needs a kernel


def test_by_keyboard(hands):
    hands.pad("line").press("ArrowLeft")
    hands.expect(cut=0.49)
    hands.press("Reset")
    hands.pad("tin").press("ArrowRight")
    hands.pad("tin").press("Enter")
    hands.expect(colour="red")
    hands.press("Reset")
    hands.view.get_by_text("step 0").press("ArrowRight")
    hands.expect(step=1)
    expect(hands.view.get_by_text("step 1")).to_be_focused()


def test_by_finger_on_a_phone_where_the_panels_are_stacked(browser, address):
    size = {"width": 390, "height": 1400}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True) as context:
        hands = Hands(page := context.new_page())
        page.goto(address)
        expect(hands.view.locator(".lecture-pane")).to_have_count(2)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        screen = context.new_cdp_session(page)
        for kind, share in [("Start", 0.5), ("Move", 0.4), ("Move", 0.3), ("Move", 0.2)]:
            finger = [dict(zip("xy", hands.at("line", share, 0.5), strict=True))]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": finger})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        hands.expect(cut=0.2)
        page.touchscreen.tap(*hands.at("tin", 0.8, 0.5))
        hands.expect(colour="red")


def test_numbers_are_read_as_people_type_them(hands):
    for name, text, value in [
        ("cut", "0,3", "0.3"),
        ("cut", "25%", "0.25"),
        ("cut", " .7 ", "0.7"),
        ("shift", "−3", "-3"),
        ("size", "10,000", "10000.0"),
        ("size", "100.000,0", "100000.0"),
        ("size", "1 000", "1000.0"),
        ("size", "1e6", "1000000.0"),
    ]:
        type_in(hands, name, text)
        hands.expect(**{name: value})


@pytest.mark.parametrize(("text", "why"), [("half", "not a number"), ("25", "from 0.00 to 1.00")])
def test_a_number_that_cannot_be_used_is_refused_with_the_reason(hands, text, why):
    type_in(hands, "cut", text)
    expect(hands.notice).to_contain_text(why)
    hands.expect(cut=0.5)
    expect(hands.view.get_by_label("cut, typed")).to_have_value("0.50")


def test_a_mix_that_is_not_recorded_moves_the_controls_to_match_the_picture(hands):
    type_in(hands, "cut", "0.3")
    type_in(hands, "shift", "2")
    hands.expect(shift=2, cut=0.5)
    expect(hands.view.get_by_role("slider", name="cut")).to_have_value("0.5")
    expect(hands.notice).to_contain_text("“cut” moved too")


def test_a_text_box_is_a_menu_of_examples(hands):
    hands.view.get_by_label("words").select_option("an example")
    hands.expect(words="an example")
    expect(hands.view).to_contain_text("Your own text needs the notebook")


def test_a_button_stops_play(hands):
    hands.press("Play")
    expect(hands.readout).not_to_contain_text("step=0;")
    hands.press("Reset")
    hands.page.wait_for_timeout(500)
    assert "step=0;" in hands.readout.inner_text()
