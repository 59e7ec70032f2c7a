"""A deck to carry: a folder or one file that needs no Python, or a PDF."""

import asyncio
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from lecture_lib._storage import check_replaceable, replacing
from lecture_lib.course.slides import first_run
from lecture_lib.course.slides.deck import Deck
from lecture_lib.course.slides.page import MARK, page
from lecture_lib.course.slides.runner import EXPLORER, Runner

BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "microsoft-edge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
"""Those that can print a page from the command line."""

_BY_US = "Handout of the slides"


def record(deck: Deck, say: Callable[[str], None], *, explorers: bool = True) -> None:
    """Run the deck, and record its explorers. A cell that fails is an error."""
    runner = Runner(deck, say)
    asyncio.run(runner.run(until="recorded" if explorers else "ready"))
    if failures := runner.failures_that_matter():
        raise ValueError(f"{deck.path.name} does not run. {next(iter(failures.values()))}")


def record_first_run(deck: Deck) -> None:
    """Renew the short recordings that ship with one of the course's lectures."""
    recordings = asyncio.run(Runner(deck, print).in_brief())
    first_run.write(deck.path, {deck.keys[number]: one for number, one in recordings.items()})


def export(deck: Deck, target: Path, theme: str, say: Callable[[str], None]) -> None:
    """By ``target``'s ending: ``.pdf``, ``.html``, or none for a folder."""
    ending = target.suffix.lower()
    if ending not in ("", ".html", ".htm", ".pdf") and not target.is_dir():
        raise ValueError(f"Export to a .html file, a .pdf file or a folder, not to {target.name}.")
    if not target.parent.is_dir():
        raise ValueError(f"There is no folder {target.parent}.")
    if ending == ".pdf":
        check_replaceable(target, "a deck's handout", lambda f: _BY_US.encode() in f.read_bytes())
        browser = _browser()
        record(deck, say, explorers=False)
        title = f"{_BY_US}: {deck.path.stem.encode('ascii', 'ignore').decode()}"
        _print(page(deck, theme, handout=title), target, browser)
        return
    is_folder = ending not in (".html", ".htm")
    is_taken = is_folder and (target.is_file() or any(target.glob("[!.]*")))
    if is_taken and not (target / "index.html").exists():
        raise ValueError(f"{target} holds something else. Name a new or empty folder.")
    check_replaceable(target / "index.html" if is_folder else target, "a deck", _is_deck)
    record(deck, say)
    (write_folder if is_folder else _write_file)(deck, target, theme)


def write_folder(deck: Deck, folder: Path, theme: str = "light") -> None:
    """``index.html``, with whatever has been recorded beside it."""
    folder.mkdir(parents=True, exist_ok=True)
    for address in _recordings(deck):
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(deck.folder / address, folder / address)
    with replacing(folder / "index.html") as scratch:
        scratch.write_text(page(deck, theme), encoding="utf-8")


def _write_file(deck: Deck, file: Path, theme: str) -> None:
    held = {a: (deck.folder / a).read_text().split('"')[1] for a in _recordings(deck)}
    with replacing(file) as scratch:
        scratch.write_text(page(deck, theme, held=held), encoding="utf-8")


def _recordings(deck: Deck) -> list[str]:
    names = EXPLORER.findall("".join(deck.results.values()))
    files = (file for name in names for file in deck.folder.glob(f"recordings/{name}/*.js"))
    return sorted(file.relative_to(deck.folder).as_posix() for file in files)


def _is_deck(file: Path) -> bool:
    with file.open("rb") as opened:
        return MARK in opened.read(1000)


def _browser() -> str:
    if browser := next(filter(None, map(shutil.which, BROWSERS)), None):
        return browser
    raise ValueError(
        "A PDF needs Chrome, Chromium or Edge, and none was found. Export to a .html file, open "
        "it with ?print-pdf after its address, and print that."
    )


def _print(html: str, target: Path, browser: str) -> None:
    # Beside the target, as a browser from a snap cannot read the usual temporary folder.
    with tempfile.TemporaryDirectory(dir=target.parent, ignore_cleanup_errors=True) as folder:
        source, printed = (Path(folder, name).resolve() for name in ("deck.html", "deck.pdf"))
        source.write_text(html, encoding="utf-8")
        command = [browser, "--headless", "--disable-gpu", "--disable-background-networking"]
        command += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        command += [f"--user-data-dir={source.with_name('profile')}", "--no-pdf-header-footer"]
        command += ["--virtual-time-budget=20000", f"--print-to-pdf={printed}"]
        result = subprocess.run([*command, f"{source.as_uri()}?print-pdf"], capture_output=True)
        if not printed.exists():
            complaint = result.stderr.decode(errors="replace").strip()[-300:]
            raise ValueError(f"{browser} printed nothing. {complaint}")
        with replacing(target) as scratch:
            shutil.copyfile(printed, scratch)
