"""The lessons and the library reference as a static, searchable site, built by Sphinx."""

import importlib
import importlib.util
import inspect
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import lecture_lib
from lecture_lib._shipped_files import NOTEBOOKS

_TITLE = "Text classification, evaluation and language modelling"
_MARK = ".lecture-site"
_NEEDED = ("sphinx", "myst_nb", "furo", "latex2mathml")
_GENERATED = re.compile(r"set|set_\w+_request")
_CONFIGURATION = f"""
project = html_title = {_TITLE!r}
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "lecture_lib.course.mathml"]
html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["lessons.css"]
html_math_renderer = "mathml"
html_show_copyright = html_copy_source = False
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
nb_execution_mode = "off"
nb_render_markdown_format = "myst"
default_role = "code"
autodoc_default_options = {{"members": True}}
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_preserve_defaults = napoleon_use_ivar = True
"""
_STYLE = """
.content { width: 62em; }
@media (max-width: 97em) { .main, .content { width: auto; flex: 1; min-width: 0; } }
.cell_output .output.text_html { overflow-x: auto; }
body div.cell_output table, body div.cell_output thead { color: inherit; }
table.dataframe { border: none; border-collapse: collapse; font-size: 0.9em; }
table.dataframe :is(th, td) { border: none; padding: 0.2em 0.7em; text-align: right; }
math { font-family: "STIX Two Math", "Cambria Math", "DejaVu Math TeX Gyre", math; }
body div.cell_output tbody tr:nth-child(odd) { background: var(--color-background-secondary); }
math[display="block"] { margin: 1em 0; font-size: 1.15em; overflow-x: auto; padding: 0.2em 0; }
summary { cursor: pointer; font-weight: bold; }
"""
_FRONT_PAGE = f"""# {_TITLE}

These are the course's lessons as they look after a run. The explorers here are still pictures:
to move them and do the exercises, open the notebooks with `python start.py`.

```{{toctree}}
:caption: Lessons
:glob:
:maxdepth: 1

[0-9]*
primer
```

```{{toctree}}
:caption: Library reference
:glob:
:maxdepth: 1

reference/*
```
"""


def build_site(folder: Path) -> None:
    """Build into a new or empty folder, or over an earlier site. A warning counts as a failure."""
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
        _write_source(source)
        sphinx = [sys.executable, "-m", "sphinx", "-q", "-W", "--keep-going", "-b", "html"]
        sphinx += ["-d", str(Path(scratch, "doctrees")), str(source), str(built)]
        result = subprocess.run(sphinx, capture_output=True, text=True, errors="replace")
        if result.returncode != 0:
            complaints = result.stderr.replace(str(source), "").strip()
            raise ValueError(f"The site was not built, as Sphinx reported: {complaints}")
        for name in (_MARK, ".nojekyll"):  # GitHub Pages would otherwise hide _static
            (built / name).touch()
        shutil.copytree(built, folder, dirs_exist_ok=True)


def _write_source(source: Path) -> None:
    pages = {"conf.py": _CONFIGURATION, "index.md": _FRONT_PAGE, "_static/lessons.css": _STYLE}
    pages |= {f"reference/{name}.rst": _reference_page(name) for name in dir(lecture_lib)}
    for name, content in pages.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(content, encoding="utf-8")
    for lesson in NOTEBOOKS.glob("*.ipynb"):
        shutil.copyfile(lesson, source / lesson.name)


def _reference_page(name: str) -> str:
    module = importlib.import_module(f"lecture_lib.{name}")
    parts = [f"{name}\n{'=' * len(name)}", f".. automodule:: {module.__name__}\n   :no-members:"]
    for public in sorted(module.__all__, key=str.lower):
        thing, path = getattr(module, public), f"{module.__name__}.{public}"
        if inspect.isclass(thing):
            parts.append(f".. autoclass:: {path}\n   {_class_options(thing)}")
        elif inspect.ismodule(thing):
            parts.append(f".. automodule:: {path}")
        elif callable(thing):
            parts.append(f".. autofunction:: {path}")
        else:
            parts.append(f".. py:data:: {public}\n   :value: {thing!r}")
    return "\n\n".join(parts) + "\n"


def _class_options(cls: type) -> str:
    """Show the methods inherited from the library's own classes, and nobody else's."""
    bases = [base for base in cls.__mro__ if base.__module__.startswith("lecture_lib")]
    # matplotlib writes set, and scikit-learn set_fit_request and its like, into each subclass.
    own = {name for base in bases for name in vars(base) if not _GENERATED.fullmatch(name)}
    return f":inherited-members:\n   :exclude-members: {', '.join(sorted({*dir(cls)} - own))}"
