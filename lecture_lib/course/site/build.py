"""Gathering the site's pages, and running Sphinx on them."""

import importlib.util
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import lecture_lib
from lecture_lib._shipped_files import LECTURES
from lecture_lib.course.site.lectures import write_lectures
from lecture_lib.course.site.lessons import write_lessons
from lecture_lib.course.site.manual import write_manual
from lecture_lib.course.site.reference import reference_page
from lecture_lib.explore.engine.recording import player

_TITLE = "Text classification, evaluation and language modelling"
_MARK = ".lecture-site"
_NEEDED = ("sphinx", "myst_nb", "furo")
_CONFIGURATION = f"""
project = html_title = {_TITLE!r}
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
extensions += ["lecture_lib.course.site.mathml"]
html_theme = "furo"
html_static_path = ["_static"]
html_extra_path = ["_extra"]
html_css_files = ["explorers.css", "site.css"]
html_js_files = ["explorers.js"]
exclude_patterns = ["_extra"]
html_math_renderer = "mathml"
html_show_copyright = html_copy_source = False
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 4
myst_dmath_double_inline = True
nb_execution_mode = "off"
nb_render_markdown_format = "myst"
default_role = "code"
autodoc_default_options = {{"members": True}}
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_preserve_defaults = napoleon_use_ivar = True
"""
_FRONT_PAGE = f"""# {_TITLE}

These are the course's lessons as they look after a run. Their explorers play from recordings of the
real models, so you can move them here. To type your own text and do the exercises, open the
notebooks, as [Getting started](README.md) says.

The two lectures are slides. Step with the arrow keys, and press S for the speaker's notes.

LECTURES

```{{toctree}}
:caption: Lessons
:glob:
:maxdepth: 1

[0-9]*
primer
practice
```

```{{toctree}}
:caption: Manual
:glob:
:maxdepth: 1

Getting started <README>
docs/*
CHANGELOG
```

```{{toctree}}
:caption: Library reference
:glob:
:maxdepth: 1

reference/*
```
"""


def build_site(folder: Path, recorded: Sequence[Path], report: Callable[[int], None]) -> list[str]:
    """Build into a new or empty folder, or over an earlier site. A warning counts as a failure.

    The ``recorded`` notebooks are run, and ``report`` is told how many are done. Returns a sentence
    for each that could not be, whose page has stills as the other lessons' do.
    """
    if missing := [name for name in _NEEDED if importlib.util.find_spec(name) is None]:
        raise ValueError(
            f"Building the site needs {missing[0]}. Run `python start.py site DIR`, or install "
            'the course with `pip install ".[site]"`.'
        )
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the site.")
    if folder.exists() and not (folder / _MARK).exists() and any(folder.glob("[!.]*")):
        raise ValueError(f"{folder} already holds other files. Name a new or empty folder.")
    with tempfile.TemporaryDirectory(prefix="lecture-site-") as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "html")
        notes = _write_source(source, recorded, report)
        sphinx = [sys.executable, "-m", "sphinx", "-q", "-W", "--keep-going", "-b", "html"]
        sphinx += ["-d", str(Path(scratch, "doctrees")), str(source), str(built)]
        result = subprocess.run(sphinx, capture_output=True, text=True, errors="replace")
        if result.returncode != 0:
            complaints = result.stderr.replace(str(source), "").strip()
            raise ValueError(f"The site was not built, as Sphinx reported: {complaints}")
        for name in (_MARK, ".nojekyll"):  # GitHub Pages would otherwise hide _static
            (built / name).touch()
        shutil.copytree(built, folder, dirs_exist_ok=True)
    return notes


def _write_source(
    source: Path, recorded: Sequence[Path], report: Callable[[int], None]
) -> list[str]:
    style = (Path(__file__).parent / "site.css").read_text(encoding="utf-8")
    links, notes = write_lectures(source / "_extra", recorded)
    front = _FRONT_PAGE.replace("LECTURES", links)
    pages = {"conf.py": _CONFIGURATION, "index.md": front, "_static/site.css": style}
    pages |= {f"_static/{name}": content for name, content in player().items()}
    pages |= {f"reference/{name}.rst": reference_page(name) for name in dir(lecture_lib)}
    for name, content in pages.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(content, encoding="utf-8")
    write_manual(source)
    lessons = [path for path in recorded if path.parent != LECTURES]
    decks = len(recorded) - len(lessons)
    return notes + write_lessons(source, lessons, lambda done: report(decks + done))
