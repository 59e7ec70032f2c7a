"""An explorer with every kind of control and handle, and a hand to use it with."""

from playwright.sync_api import expect

SOURCE = """
import time
from lecture_lib import explore
DELAY, CALLS = 0, []

def make():
    def draw(figure):
        left, right = figure.subplots(1, 2, subplot_kw={"xlim": (0, 1), "ylim": (0, 1)})
        line = left.axvline(0, animated=True)
        label = left.text(0, 0.9, "", animated=True)
        trace = lambda path, _: {"pen": "→".join(f"{x:.1f},{y:.1f}" for x, y in path[[0, -1]])}
        grips = [
            explore.Slide("line", "Drag the line", left, x="cut"),
            explore.Trace("pen", "Draw", right, trace, ["pen"]),
            explore.Spots("tin", "Click a tin", right, [(0.3, 0.8), (0.7, 0.8)],
                          [{"colour": "green"}, {"colour": "red"}], size=(0.4, 0.2)),
        ]
        def update(**values):
            CALLS.append(values)
            time.sleep(DELAY)
            line.set(xdata=[values["cut"]] * 2, color=values["colour"])
            label.set_text(values["words"])
            steps = explore.Words("step", "Hover over a step", on="hover")
            marks = [steps.mark(f"step {n}", step=n) for n in range(3)]
            shown = explore.paragraph(*(f"{name}={value};" for name, value in values.items()))
            unused = ["size"] * (values["colour"] == "green")
            html = shown + explore.paragraph(*marks)
            return explore.Readout(html, handles=[*grips, steps], unused=unused)
        return update

    controls = {
        "cut": explore.slider("cut", 0.5, 0, 1, step=0.01),
        "shift": explore.slider("shift", 0, -5, 5),
        "size": explore.log_slider("size", 700, 100, 1e6),
        "step": explore.player("step", 200),
        "colour": explore.choice("colour", ["blue", "green", "red"]),
        "words": explore.textbox("words", "", examples=["an example"]),
        "pen": explore.held("pen", ""),
    }
    presets = {"Odd": {"size": 2345}, "Greet": {"words": "hello"}}
    return explore.Explorer(draw, controls=controls, presets=presets, alt="A line")
"""


class Hands:
    def __init__(self, page, within=None):
        self.page = page
        self.view = (within or page).locator(".lecture-explorer").first
        self.readout = self.view.locator(".lecture-readout")
        self.notice = self.view.get_by_role("status")

    def expect(self, **values):
        for name, value in values.items():
            expect(self.readout).to_contain_text(f"{name}={value};")

    def pad(self, handle):
        return self.view.locator(f".lecture-sheet [data-handle='{handle}']").first

    def at(self, handle, x, y):
        """On the screen, from shares of the handle's width and height."""
        self.pad(handle).scroll_into_view_if_needed()
        box = self.pad(handle).bounding_box()
        return box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]

    def drag(self, handle, start, end):
        self.page.mouse.move(*self.at(handle, *start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(handle, *end), steps=8)
        self.page.mouse.up()

    def press(self, label):
        self.view.get_by_role("button", name=label, exact=True).click()
