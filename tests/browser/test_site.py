"""The built site, from a plain web server."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.cli import main
from tests.browser.hands import Hands

EVERY_LESSON = pytest.param([], marks=pytest.mark.slow, id="all")
MOST_BYTES = 1_500_000


@pytest.fixture(scope="module", params=[pytest.param(["--lesson", "05"], id="05"), EVERY_LESSON])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    result = CliRunner().invoke(main, ["site", str(folder / "course"), *request.param])
    assert result.exit_code == 0, result.output
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course"
        server.shutdown()


def test_a_reader_drags_the_threshold(page, site):
    page.goto(f"{site}/05_precision_recall_roc.html")
    hands = Hands(page, page.locator("[data-recording]", has=page.locator("[data-handle=roc]")))
    before = hands.readout.inner_text()
    hands.drag("line", (0.5, 0.5), (0.2, 0.5))
    expect(hands.view.get_by_role("slider")).to_have_value("0.2")
    expect(hands.readout).not_to_have_text(before, use_inner_text=True)
    hands.drag("roc", (0.5, 0.5), (1, 1))
    expect(hands.readout).to_contain_text("FN 0")
    assert not page.outside


def test_every_lesson_is_light_and_fits_a_phone(page, site):
    page.set_viewport_size({"width": 390, "height": 800})
    for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
        page.goto(f"{site}/{lesson.stem}.html")
        page.evaluate("document.querySelectorAll('img').forEach(image => image.loading = 'eager')")
        page.wait_for_function("[...document.images].every(image => image.complete)")
        recorded = page.locator("[data-recording]").count()
        expect(page.locator(".lecture-explorer")).to_have_count(recorded)
        sizes = page.evaluate("performance.getEntries().map(file => file.decodedBodySize ?? 0)")
        assert 100_000 < sum(sizes) < MOST_BYTES, lesson.name
        assert page.evaluate("document.documentElement.scrollWidth") == 390, lesson.name


def test_a_search_for_a_term_leads_first_to_the_lesson_that_defines_it(page, site):
    page.goto(f"{site}/search.html?q=p-value")
    expect(page.locator("ul.search li").first).to_contain_text("07 · ")
