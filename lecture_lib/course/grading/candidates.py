"""The grader's end of a worker: a function to call, with limits on its time and memory."""

import builtins
import importlib
import io
import json
import os
import pickle
import site
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle
import numpy as np
import psutil

from lecture_lib._shipped_files import DATA
from lecture_lib.course.grading.confinement import MOST_MEMORY
from lecture_lib.course.grading.wire import unpacked
from lecture_lib.datasets.download.cache import cache_folder
from lecture_lib.exercises.forbidden import ForbiddenError

SET_UP_SECONDS = 30  # for imports, and whatever else the answer is built from

_LIBRARY = Path(__file__).parents[2]
_BANKS = (_LIBRARY / "exercises" / "bank", _LIBRARY / "exercises" / "assignments")
_LONGEST_REPLY = 10_000_000
_SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share/zoneinfo")
_DEVICES = ("/etc/ld.so.cache", "/etc/localtime", "/dev/urandom", "/proc/cpuinfo")
_START = (
    "import sys; sys.path += sys.argv[2:]; sys.path.insert(0, sys.argv[1]); import lecture_lib; "
    "del sys.path[0]; from lecture_lib.course.grading.worker import serve; serve()"
)


class Stopped(BaseException):
    """The answer can give no more results. No exercise's own code may mistake this for one."""


class Candidate:
    """Call it as you would the student's function.

    Attributes:
        errors: what the answer has raised, in words.
        calls: the other answers that it uses, by their exercises' names.
        seconds: the time that it has used. Waiting counts a third, as the machine may be busy.
    """

    has_own_limits = True

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.errors: list[str] = []
        self.calls: list[str] = []
        self._process, self._why = process, ""
        self.allow(SET_UP_SECONDS)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._call(0, *arguments, **named)

    def plainly_edited(self) -> Any:
        """Copies of the answer with a slip of Python mended, which stay in its process."""
        return self._call(1)

    def allow(self, seconds: float) -> None:
        """Start the clock again, with this limit."""
        self._limit, self._waited, self._since = seconds, 0.0, 0.0
        self._cpu_before = self._usage()[0]

    @property
    def seconds(self) -> float:
        since = self._since
        waited = self._waited + (time.monotonic() - since if since else 0)
        return max(self._usage()[0] - self._cpu_before, waited / 3)

    def watch(self) -> None:
        """End the process once it passes a limit. This runs in a thread of its own."""
        while self._process.poll() is None and not self._why:
            if self.seconds > self._limit:
                self.stop(f"Stopped after {self._limit:.3g} seconds. Is there an endless loop?")
            elif self._usage()[1] > MOST_MEMORY:
                self.stop(f"Stopped for using more than {MOST_MEMORY / 10**9:g} GB of memory.")
            time.sleep(0.05)

    def stop(self, why: str) -> None:
        """End the process and any that it started."""
        self._why = self._why or why
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()

    def ask(self, request: bytes) -> dict[str, Any]:
        """Send a pickle, and wait for the reply."""
        to_it, from_it = self._process.stdin, self._process.stdout
        assert to_it is not None
        assert from_it is not None
        self._since = time.monotonic()
        try:
            to_it.write(request)
            to_it.flush()
            reply = dict(json.loads(from_it.readline(_LONGEST_REPLY)))
        except (OSError, ValueError, TypeError, RecursionError):
            raise Stopped(self._why or "Its process ended, or sent back far too much.") from None
        finally:
            self._waited, self._since = self._waited + time.monotonic() - self._since, 0.0
        if "failure" in reply:
            raise Stopped(str(reply["failure"])[:400])
        return reply

    def _call(self, number: int, /, *arguments: Any, **named: Any) -> Any:
        reply = self.ask(by_value((number, arguments, named)))
        if "raised" in reply:
            name, message, line = (str(part)[:300] for part in reply["raised"])
            if number == 0:
                self.errors.append(f"{name}: {message}" + f" (at: {line})" * bool(line))
            vars(error := _exception(name, message))["own_line"] = line
            raise error
        value, after = unpacked([reply["value"], reply["arguments"]], self._function)
        for argument, changed in zip(arguments, after, strict=True):
            _copy_back(changed, argument)
        return value

    def _function(self, number: int) -> Any:
        return partial(self._call, number)

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            if self._process.returncode is None:
                process = psutil.Process(self._process.pid)
                return [*process.children(recursive=True), process]
        return []

    def _usage(self) -> tuple[float, int]:
        seconds, memory = 0.0, 0
        for process in self._family():
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
        return seconds, memory


@contextmanager
def candidate(
    job: dict[str, Any], *, hidden: Sequence[Path] | None, with_data: bool = True
) -> Iterator[Candidate]:
    """A worker in a new, empty folder. It is confined unless ``hidden`` is None."""
    packages = [p for p in sys.path if Path(p).name in ("site-packages", "dist-packages")]
    command = [sys.executable, "-I", "-B", "-X", "utf8", "-c", _START, str(_LIBRARY.parent)]
    cache = cache_folder() if with_data else None
    with (
        tempfile.TemporaryDirectory(prefix="lecture-grade-", ignore_cleanup_errors=True) as folder,
        subprocess.Popen(
            [*command, *packages],
            cwd=folder,
            env=_environment(folder, cache),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as process,
    ):
        one = Candidate(process)
        threading.Thread(target=one.watch, daemon=True).start()
        ours = (file for bank in _BANKS for file in bank.iterdir() if file.name != "__init__.py")
        readable = hidden is not None and _readable(packages, cache)
        place = {"readable": readable, "hidden": [*(hidden or ()), *ours]}
        try:
            reply = one.ask(pickle.dumps(job | place))
            errors, calls = reply.get("errors"), reply.get("calls")
            one.calls += map(str, calls) if isinstance(calls, list) else []
            one.errors += [str(error)[:400] for error in errors] if isinstance(errors, list) else []
            yield one
        finally:
            one.stop("It was no longer needed.")
            with suppress(OSError):
                process.communicate()


def by_value(value: object) -> bytes:
    """A pickle that carries the code of a function from the bank or from the teacher's files."""

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, thing: Any) -> Any:
            if isinstance(thing, ModuleType) and type(thing) is not ModuleType:  # a lazy package
                return importlib.import_module, (thing.__name__,)
            module = sys.modules.get(str(getattr(thing, "__module__", "")))
            if module and callable(thing) and _is_private(module):
                cloudpickle.register_pickle_by_value(module)
            return super().reducer_override(thing)

    Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


def _is_private(module: Any) -> bool:
    file = Path(getattr(module, "__file__", None) or sys.prefix)
    installed = (Path(sys.prefix), Path(sys.base_prefix), Path(site.getuserbase()), _LIBRARY)
    return file.parent in _BANKS or not any(map(file.is_relative_to, installed))


def _readable(packages: list[str], cache: Path | None) -> list[str]:
    python = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib")]
    python += [str(Path(prefix, "lib")) for prefix in (sys.prefix, sys.base_prefix)]
    course = [_LIBRARY, DATA, *(cache.glob("*.v*.npz") if cache else ())]
    return [*_SYSTEM, *_DEVICES, *python, *packages, *map(str, course)]


def _environment(folder: str, cache: Path | None) -> dict[str, str]:
    """None of the teacher's variables, but for the few that Python needs to start."""
    needed = {name: os.environ.get(name, "") for name in ("SYSTEMROOT", "LD_LIBRARY_PATH")}
    homes = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR", "MPLCONFIGDIR")
    return {
        **{name: value for name, value in needed.items() if value},
        **dict.fromkeys(homes, folder),
        **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "LECTURE_LIB_OFFLINE"), "1"),
        "LECTURE_LIB_DATA": str(cache or folder),
        "MPLBACKEND": "agg",
    }


def _exception(name: str, message: str) -> Exception:
    """The built-in error of that name, since a known mistake may be told by what it raises."""
    kind = ForbiddenError if name == "ForbiddenError" else getattr(builtins, name, None)
    if isinstance(kind, type) and issubclass(kind, Exception):
        with suppress(TypeError):
            return kind(message)
    return RuntimeError(f"{name}: {message}")


def _copy_back(changed: Any, argument: Any) -> None:
    """Do to an argument what the student's function did to its copy."""
    if isinstance(argument, np.random.Generator):
        argument.bit_generator.state = changed
    elif isinstance(argument, np.ndarray) and argument.flags.writeable:
        if argument.dtype.kind in "biuf" and np.shape(changed) == argument.shape:
            argument[...] = changed
    elif type(argument) is list and _is_plain(argument):
        argument[:] = changed
    elif isinstance(argument, dict | set) and _is_plain(argument):
        argument.clear()
        argument.update(changed)
    elif isinstance(argument, dict) and isinstance(changed, dict):
        for key in argument.keys() & changed.keys():
            _copy_back(changed[key], argument[key])
    elif isinstance(argument, list | tuple) and isinstance(changed, list | tuple):
        for new, old in zip(changed, argument, strict=False):
            _copy_back(new, old)


def _is_plain(value: Any) -> bool:
    """Whether a value survives the trip unchanged, so that only the student can have changed it."""
    if isinstance(value, dict):
        return all(map(_is_plain, value.items()))
    if type(value) in (list, tuple, set):
        return all(map(_is_plain, value))
    return value is None or isinstance(value, int | float | str)
