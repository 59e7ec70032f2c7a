import re
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest
from click.testing import CliRunner

import lecture_lib
from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.cli import main
from lecture_lib.course.site.lessons import write_lessons


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.loads, self.ids = [], [], {""}
        self.html = path.read_text(encoding="utf-8")
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.ids.add(found.get("id"))
        if target := found.get("href") or found.get("src"):
            (self.links if tag == "a" else self.loads).append(urlsplit(target))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web").resolve() / "le site é"
    result = CliRunner().invoke(main, ["site", str(folder), "--stills"])
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return {path: Page(path) for path in site.rglob("*.html") if "lectures" not in path.parts}


def test_each_lesson_has_a_page_with_all_its_pictures(site, pages):
    for lesson in NOTEBOOKS.glob("*.ipynb"):
        pictures = len(re.findall(r'"image/png": "', lesson.read_text(encoding="utf-8")))
        assert pages[site / f"{lesson.stem}.html"].html.count('<img src="outputs/') == pictures


def test_each_picture_is_described_and_each_lesson_links_to_its_notebook(site, pages):
    for lesson in NOTEBOOKS.glob("*.ipynb"):
        html = pages[site / f"{lesson.stem}.html"].html
        assert all(" " in alt for alt in re.findall(r'<img[^>]* alt="([^"]*)"', html))
        assert f'href="notebooks/{lesson.name}"' in html
        assert (site / "notebooks" / lesson.name).read_bytes() == lesson.read_bytes()


def test_both_lectures_are_there_with_explorers_that_move(site, pages):
    for letter in "AB":
        assert f'href="lectures/{letter}/index.html"' in pages[site / "index.html"].html
        deck = Page(site / "lectures" / letter / "index.html")
        assert sum(str(name).startswith("shipped/") for name in deck.ids) >= 10
        assert {url.scheme for url in deck.loads} == {"data"}


def test_the_manual_is_there(site, pages):
    for page in (NOTEBOOKS.parent / "docs").glob("*.md"):
        assert site / "docs" / f"{page.stem}.html" in pages
    assert 'href="05_precision_recall_roc.html"' in pages[site / "README.html"].html


def test_a_lesson_that_cannot_run_keeps_its_stills_and_says_why(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURE_LIB_DATA", str(tmp_path / "empty"))
    monkeypatch.setenv("LECTURE_LIB_OFFLINE", "1")
    lesson = NOTEBOOKS / "05_precision_recall_roc.ipynb"
    (note,) = write_lessons(tmp_path, [lesson], lambda _: None)
    assert note.startswith(f"{lesson.name} has stills for explorers, as a cell failed")
    assert "lecture-still" in (tmp_path / lesson.name).read_text(encoding="utf-8")


def test_maths_is_rendered(site, pages):
    assert "<mfrac>" in pages[site / "05_precision_recall_roc.html"].html
    for path, page in pages.items():
        assert "$$" not in page.html, path.name
        assert not re.findall(r"<m[io]>\\\w+", page.html), path.name  # a command it does not know


def test_no_link_is_broken_and_nothing_loads_from_elsewhere(pages):
    for path, page in pages.items():
        assert not [url for url in page.loads if url.netloc]
        for url in (url for url in page.links + page.loads if not url.scheme):
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            assert target.exists(), (path.name, url)
            assert target not in pages or url.fragment in pages[target].ids, (path.name, url)


def test_every_public_name_is_in_the_reference_and_can_be_searched_for(site, pages):
    index = (site / "searchindex.js").read_text(encoding="utf-8")
    assert "kneser" in index
    for package in lecture_lib.__all__:
        ids = pages[site / "reference" / f"{package}.html"].ids
        for name in getattr(lecture_lib, package).__all__:
            path = f"lecture_lib.{package}.{name}"
            assert {path, f"module-{path}"} & ids, path
            assert name in index


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = CliRunner().invoke(main, ["site", str(tmp_path)])
    assert (result.exit_code, (tmp_path / "index.html").read_text()) == (2, "mine")


def test_a_class_shows_what_it_inherits_from_the_library_and_from_nobody_else(site):
    page = (site / "reference" / "classify.html").read_text(encoding="utf-8")
    shown = set(re.findall(r'id="lecture_lib\.classify\.NaiveBayes\.(\w+)"', page))
    assert {"fit", "predict", "save", "load"} <= shown
    assert not shown & {"get_params", "get_metadata_routing", "set_score_request"}
