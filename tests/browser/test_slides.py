"""`lecture present`, driven as an instructor would, and through all that can go wrong."""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from lecture_lib._shipped_files import NOTEBOOKS
from tests.browser.conftest import PATIENCE
from tests.browser.hands import SOURCE, Hands
from tests.browser.stage import FAULTS, SETTLED

NOTES = """**2 min.** Take a vote.

- Press *Greet*: it says hello.
- Set *colour* to *red*, set *shift* to *−3*: it turns red.
"""
SECOND = """
import pathlib
while pathlib.Path("hold").exists():  # lets a test keep the kernel from getting ready
    time.sleep(0.05)
controls = {"loud": explore.checkbox("loud")}
explore.Explorer.without_picture(lambda loud: f"loud={loud};", controls=controls, alt="Loud")
"""
INTERACT = """
import ipywidgets, matplotlib.pyplot as plt
@ipywidgets.interact(n=(1, 3), sign=ipywidgets.RadioButtons(options=["<plus>", "minus"]))
def square(n=2, sign="<plus>"):
    print(sign, n * n)
    plt.figure(figsize=(1, 1))
    plt.plot([0, n])
"""


def cell(source, kind="-", *tags, code=False):
    metadata = {"slideshow": {"slide_type": kind}, "tags": list(tags)}
    return (new_code_cell if code else new_markdown_cell)(source, metadata=metadata)


CELLS = [
    cell(
        "# Mine\n\n![mine](<my dot.png>) [A lesson](05.ipynb) [Far](https://example.org)", "slide"
    ),
    cell(SOURCE, "skip", "setup", code=True),
    cell("1 / 0", "skip", "exercise", code=True),
    cell("## A line\n\n**Ask:** where is $x^2$?", "slide"),
    cell("make()", "-", "explorer", code=True),
    cell(NOTES, "notes"),
    cell("## Loud", "slide", "optional"),
    cell(SECOND, "-", "explorer", code=True),
    cell("<details><summary>Answer</summary>\n\nVery loud.\n\n</details>"),
    cell("## Squares", "slide"),
    cell(INTERACT, "-", "hide-input", code=True),
]


class Presenter:
    """A folder with a deck in it, and the commands that were started there."""

    def __init__(self, folder):
        self.folder, self.started = folder, []
        self.environment = {**os.environ, "LECTURE_LIB_SLIDES": str(folder / "kept")}
        self.command = [sys.executable, "-m", "lecture_lib", "present"]

    def run(self, *arguments):
        options = {"cwd": self.folder, "env": self.environment, "capture_output": True}
        return subprocess.run([*self.command, *arguments], text=True, **options)

    def start(self, notebook="ma leçon.ipynb"):
        self.log = self.folder / "log.txt"
        with self.log.open("wb") as log:
            options = {"cwd": self.folder, "env": self.environment, "stdout": log, "stderr": log}
            self.started.append(psutil.Popen([*self.command, notebook, "--no-browser"], **options))
        return self.wait_for(r"http\S+")

    def wait_for(self, words):
        until(lambda: re.search(words, self.log.read_text("utf-8")) or self.started[-1].poll())
        return re.search(words, self.log.read_text("utf-8"))[0]

    def kernel(self):
        until(self.started[-1].children)
        (kernel,) = self.started[-1].children()
        return kernel

    def stop(self):
        for server in self.started:
            with suppress(psutil.NoSuchProcess):
                server.terminate()
                server.wait()


def until(condition):
    deadline = time.monotonic() + PATIENCE / 1000
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    presenter = Presenter(tmp_path_factory.mktemp("deck"))
    Image.new("RGB", (7, 7)).save(presenter.folder / "my dot.png")
    nbformat.write(new_notebook(cells=CELLS), presenter.folder / "ma leçon.ipynb")
    done = presenter.run("ma leçon.ipynb", "--record")
    assert done.returncode == 0, done.stderr
    return presenter


@pytest.fixture
def presenter(recorded):
    yield recorded
    recorded.stop()
    for file in (*recorded.folder.glob("kept/*/server.json"), recorded.folder / "hold"):
        file.unlink(missing_ok=True)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def expect_slide(page, number):
    expect(page.locator(".slide-number-a")).to_have_text(str(number))


def hands_on(page, source):
    expect(page.locator(".present [data-explorer]")).to_have_attribute("data-from", source)
    return Hands(page, page.locator(".present"))


def open_deck(page, address):
    page.goto(address)
    expect(page.locator(".reveal.ready")).to_be_attached()


def test_a_class_from_the_first_slide_to_the_last(page, presenter):
    open_deck(page, presenter.start())
    expect_slide(page, 1)
    assert "token" not in page.url
    expect(page.get_by_alt_text("mine")).to_have_js_property("naturalWidth", 7)
    assert page.locator(".slides").get_by_text("A lesson").get_attribute("href") is None
    assert page.locator(".slides").get_by_text("Far").get_attribute("target") == "_blank"
    assert "import time" not in page.locator(".slides").text_content()

    press(page, "PageDown")
    hands = hands_on(page, "kernel")
    expect(page.locator(".present math msup")).to_be_visible()
    hands.drag("line", (0.5, 0.5), (0.8, 0.5))
    hands.expect(cut=0.8)
    hands.drag("pen", (0.1, 0.1), (0.9, 0.2))
    hands.expect(pen="0.1,0.1→0.9,0.2")
    hands.view.get_by_label("words").click()
    page.keyboard.type("r s<i>")  # none of them is a shortcut here
    hands.expect(words="r s<i>", cut=0.8)
    hands.view.get_by_role("slider", name="shift").focus()
    press(page, "ArrowRight")
    hands.expect(shift=1)
    press(page, "PageDown")  # the clicker takes the notes' steps, whatever has the focus
    hands.expect(words="hello", cut=0.5)
    expect(page.locator(".lecture-pressed")).to_have_text("Greet")
    press(page, "PageDown")
    hands.expect(colour="red", shift=-3)
    press(page, "PageUp", "PageUp")
    hands.expect(colour="blue", words="")
    hands.press("Greet")
    hands.expect(words="hello")
    press(page, "Space")  # neither presses the button again, nor repeats its step
    hands.expect(colour="red")

    press(page, "ArrowRight")
    expect_slide(page, 3)
    hands, answer = hands_on(page, "kernel"), page.locator(".lecture-answer")
    hands.view.get_by_role("checkbox").click()
    hands.expect(loud=True)
    expect(answer).to_be_hidden()
    press(page, "ArrowRight")
    expect(answer).to_be_visible()
    assert page.evaluate(FAULTS) == []
    press(page, "r")
    expect(answer).to_be_hidden()
    hands.expect(loud=False)

    press(page, "End")
    hands = hands_on(page, "kernel")
    hands.view.get_by_role("slider").fill("3")
    expect(hands.readout).to_have_text("<plus> 9")
    hands.view.get_by_role("combobox").select_option("minus")
    expect(hands.readout).to_have_text("minus 9")
    expect(hands.readout.locator("img")).to_have_count(1)
    page.get_by_label("previous slide").click()
    expect_slide(page, 3)
    press(page, "o")
    expect(page.locator(".reveal.overview")).to_be_attached()
    assert page.outside == []


def test_the_speaker_sees_the_notes_and_a_clock_and_can_step(page, presenter):
    open_deck(page, presenter.start() + "#/2")
    with page.expect_popup() as opened:
        press(page, "s")
    speaker = opened.value
    expect(speaker.locator(".speaker-controls-notes")).to_contain_text("Take a vote.")
    expect(speaker.locator(".speaker-controls-time .timer")).to_be_visible()
    expect(speaker.frame_locator("#current-slide iframe").locator(".present h2")).to_have_text(
        "A line"
    )
    expect_slide(page, 2)
    opened_at = speaker.locator("#current-slide iframe").get_attribute("src")
    open_deck(late := page.context.new_page(), opened_at)  # a frame that missed the first message
    expect_slide(late, 2)
    for _ in range(3):
        speaker.keyboard.press("PageDown")
    expect_slide(page, 3)
    expect(speaker.locator(".speaker-controls-notes")).to_contain_text("Skip this slide")


def test_nothing_stops_the_class_and_no_kernel_is_left(page, presenter):
    hold = presenter.folder / "hold"
    hold.touch()
    address = presenter.start()
    open_deck(page, address)
    press(page, "PageDown", "PageDown")
    hands_on(page, "recording").expect(words="hello")  # before the kernel is ready
    hold.unlink()
    hands_on(page, "kernel").expect(words="hello")
    kernel = presenter.kernel()

    page.reload()
    hands_on(page, "kernel").expect(words="hello")
    context = page.context
    page.close()
    open_deck(page := context.new_page(), address)
    hands_on(page, "kernel").expect(words="hello")
    assert presenter.kernel() == kernel
    assert address in presenter.run("ma leçon.ipynb", "--no-browser").stdout  # and starts no other

    kernel.suspend()
    hands_on(page, "kernel").press("Odd")
    hands_on(page, "recording").expect(size=2345.0)
    hold.touch()
    kernel.kill()
    expect(page.locator("#lecture-status")).to_contain_text("The kernel is starting.")
    hands_on(page, "recording").press("Reset")
    hold.unlink()
    hands_on(page, "kernel").expect(size=700.0)

    kernel = presenter.kernel()
    presenter.started[-1].kill()
    until(lambda: has_ended(kernel))
    expect(page.locator("#lecture-status")).to_contain_text("The server has stopped.")
    hands_on(page, "recording").drag("line", (0.5, 0.5), (0.3, 0.5))
    hands_on(page, "recording").expect(cut=0.3)
    press(page, "PageDown", "PageDown")
    hands_on(page, "recording").view.get_by_role("checkbox").click()

    assert presenter.start() == address
    hands_on(page, "kernel").expect(loud=True)
    open_deck(other := context.new_page(), address)
    expect_slide(other, 3)
    kernel = presenter.kernel()
    presenter.stop()
    assert has_ended(kernel)
    assert "Traceback" not in presenter.log.read_text("utf-8")


def test_it_listens_on_loopback_and_serves_nothing_without_the_token(page, presenter):
    address = presenter.start()
    listening = [
        c.laddr.ip for c in presenter.started[-1].net_connections() if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]
    recording = next(presenter.folder.glob("kept/*/recordings/*")).name
    root = address.partition("?")[0]
    paths = ["", "?token=", "?token=é", "my dot.png", "news", f"recordings/{recording}/0.js"]
    for path in (*paths, f"frames/{recording}"):
        assert page.request.get(root + path).status == 403
        assert page.request.post(root + path, data="{}").status == 403
    assert page.request.get(address).ok
    assert page.request.get(root + paths[-1]).ok
    assert page.request.get(root + paths[-1], headers={"Sec-Fetch-Site": "same-site"}).status == 403
    assert page.request.get(root + "ma leçon.ipynb").status == 404


def test_a_lectures_explorers_move_on_the_very_first_run_with_no_kernel(page, presenter):
    open_deck(page, presenter.start("A") + "#/1")
    presenter.started[-1].kill()
    page.evaluate("""() => {
        const first = document.querySelector("[data-explorer]").closest("section");
        Reveal.slide(Reveal.getIndices(first).h);
    }""")
    view = hands_on(page, "recording").view
    before = view.inner_html()
    press(page, "PageDown")
    until(lambda: view.inner_html() != before)
    expect(view).not_to_contain_text("recorded")


@pytest.mark.parametrize("name", ["carried.html", "carried"])
def test_an_exported_deck_moves_with_no_server(page, presenter, name):
    assert presenter.run("ma leçon.ipynb", "--export", name).returncode == 0
    target = presenter.folder / name
    open_deck(page, (target / "index.html" if target.is_dir() else target).as_uri())
    press(page, "PageDown")
    hands_on(page, "recording").drag("line", (0.5, 0.5), (0.7, 0.5))
    hands_on(page, "recording").expect(cut=0.7)
    press(page, "PageDown", "PageDown")
    hands_on(page, "recording").expect(colour="red", shift=-3, words="hello")
    assert page.outside == []


def test_a_handout_has_a_page_for_each_slide_and_replaces_only_its_own_kind(browser, presenter):
    for _ in range(2):
        assert presenter.run("ma leçon.ipynb", "--export", "handout.pdf").returncode == 0
    assert len(re.findall(rb"/Type /Page\b", (presenter.folder / "handout.pdf").read_bytes())) == 4


@pytest.mark.slow
@pytest.mark.parametrize("deck", sorted(NOTEBOOKS.glob("lectures/*.ipynb")), ids=lambda p: p.stem)
def test_a_clicker_gets_through_a_lecture_and_nothing_is_cut_off_or_small(page, presenter, deck):
    address = presenter.start(deck.name[0])
    presenter.wait_for("Every explorer is live")
    faults = {}
    for width, height in ((1280, 720), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        open_deck(page, f"{address}#/1")
        places = []
        while page.url not in places:
            places.append(page.url)
            page.wait_for_function(SETTLED)
            page.wait_for_timeout(150)
            if found := page.evaluate(FAULTS):
                faults[width, page.url] = found
            press(page, "PageDown")
        assert page.evaluate("Reveal.isLastSlide()")
    assert faults == {}
    assert page.outside == []
