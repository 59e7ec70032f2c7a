"""The process in which one answer runs. It knows the student's code, and nothing of the verdict.

It reads pickles from the grader, and answers each with one line of JSON.
"""

import builtins
import json
import linecache
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lecture_lib.course.grading import confinement, excerpts

_CELL = "<notebook "


class _NoShell:
    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *_, **__: None

    def run_cell_magic(self, magic: str, line: str, body: str) -> None:
        if magic == "writefile":
            *options, name = line.split()
            with Path(name).open("a" if options else "w", encoding="utf-8") as file:
                file.write(body)

    def run_line_magic(self, magic: str, line: str) -> None:
        if magic == "run":
            exec(Path(line.split()[-1]).read_text(encoding="utf-8"), vars(sys.modules["__main__"]))


def serve() -> None:
    """Define the answer, and call it whenever asked."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    for stream in (0, 1, 2):  # print() and input() must not reach the grader
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def reply(**message: Any) -> None:
        print(json.dumps(message), file=replies, flush=True)

    job = pickle.load(requests)
    confinement.limit_resources(job["seconds"])
    if job["readable"]:
        confinement.confine(job["readable"], job["hidden"])
    sys.path.insert(0, os.curdir)
    try:
        statements = [] if "solution" in job else excerpts.excerpt(*job["notebook"])
    except excerpts.NoAnswerError as cause:
        reply(failure=str(cause))
        return
    from lecture_lib.course.grading.wire import packed
    from lecture_lib.exercises.forbidden import exempt, without
    from lecture_lib.exercises.slips.repairs import plainly_edited

    read = {name for statement in statements for name in statement.reads}
    stand_ins = {
        step: one for step, one in job.get("stand_ins", {}).items() if f"my_{step}" in read
    }
    if "corpora" in job:
        _prepare_for_a_step(job["corpora"])
    given = {f"my_{step}": exempt(pickle.loads(one)) for step, one in stand_ins.items()}
    names, errors = _run(statements, given)
    answer = pickle.loads(job["solution"]) if "solution" in job else names.get(job["name"])
    if not callable(answer):
        errors = [one for one in errors if f"'{job['name']}' is not defined" not in one] or errors
        reply(failure=f"Its cell failed with {errors[-1]}." if errors else "It is not a function.")
        return
    functions: list[Callable[..., Any]] = [without(job["forbidden"], answer)]
    functions.append(lambda: plainly_edited(answer))

    def keep(function: Callable[..., Any]) -> int:
        functions.append(function)
        return len(functions) - 1

    reply(errors=errors, calls=[name[3:] for name in read if name.startswith("my_")])
    while requests.peek(1):
        number, arguments, named = pickle.load(requests)
        try:
            value = packed(functions[number](*arguments, **named), keep)
            reply(value=value, arguments=[packed(argument, keep) for argument in arguments])
        except BaseException as error:
            reply(raised=[type(error).__name__, str(error)[:300], _line_of(error)])


def _prepare_for_a_step(corpora: dict[str, bytes]) -> None:
    """Let the cells that wait for a step run, and have these loaders give what the grader sent."""
    from lecture_lib import datasets, exercises

    vars(exercises)["ready"] = lambda *_: True
    for loader, corpus in {name: pickle.loads(one) for name, one in corpora.items()}.items():
        vars(datasets)[loader] = lambda *_, corpus=corpus, **__: corpus


def _run(
    statements: list[excerpts.Statement], given: dict[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    """Run each statement, going on past any that fail, as Run All would from cell to cell."""
    names, errors = vars(sys.modules["__main__"]), []
    names.clear()
    names.update(given)
    # Of IPython's magics, only those that may define an answer do anything.
    names.update(__name__="__main__", __builtins__=builtins, display=print, get_ipython=_NoShell)
    for number, statement in enumerate(statements):
        file = f"{_CELL}{number}>"
        linecache.cache[file] = (0, None, statement.text.splitlines(keepends=True), file)
        try:
            exec(compile(statement.text, file, "exec"), names)
        except BaseException as error:
            errors.append(f"{type(error).__name__}: {str(error)[:300]}")
    return names, errors


def _line_of(error: BaseException) -> str:
    """The last line of the student's own that was running."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(_CELL)]
    return (frames[-1].line or "")[:200] if frames else ""
