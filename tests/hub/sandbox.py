"""A real hub on loopback, which leaves nothing on the machine.

It runs in mount and process namespaces of its own. There /etc has a scratch layer on top, so the
accounts that it makes are seen nowhere else, and end with it. If Python lies under a closed folder
such as /root, then in there that folder shows Python and the course, and nothing else.
"""

import csv
import os
import shlex
import shutil
import signal
import socket
import stat
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from lecture_lib.course.hub.machine import ANSWERS
from lecture_lib.datasets.download import cache

ROOT = Path(__file__).resolve().parents[2]
UNSHARE = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
# The first process adopts orphans, and lives until its input closes.
FIRST = "import signal; signal.signal(signal.SIGCHLD, signal.SIG_IGN); print(flush=True); input()"


def why_not():
    if os.geteuid() != 0:
        return "A hub makes accounts, which needs root."
    trial = subprocess.run([*UNSHARE, "true"], capture_output=True, text=True)
    return trial.stderr if trial.returncode else ""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        return held.getsockname()[1]


def mounts(scratch):
    layer = scratch / "layer"
    yield ["mkdir", layer]
    yield ["mount", "-t", "tmpfs", "tmpfs", layer]
    yield ["mkdir", layer / "upper", layer / "work"]
    layers = f"lowerdir=/etc,upperdir={layer}/upper,workdir={layer}/work"
    yield ["mount", "-t", "overlay", "-o", layers, "overlay", "/etc"]
    for answers in filter(Path.is_dir, (ROOT / name for name in ANSWERS)):  # the hub closes these
        yield ["mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", answers]
    needed = [Path(sys.base_prefix), Path(sys.prefix)]
    needed += [ROOT / name for name in ("lecture_lib", "notebooks", "data", "docs", "instructor")]
    views = {}
    for path in map(Path.resolve, needed):
        if closed := [up for up in path.parents if not up.stat().st_mode & stat.S_IXOTH]:
            view = views.setdefault(closed[-1], layer / f"view{len(views)}")
            yield ["mkdir", "-p", view / path.relative_to(closed[-1])]
            yield ["mount", "--bind", path, view / path.relative_to(closed[-1])]
    for closed, view in views.items():
        yield ["mount", "--rbind", view, closed]


class Sandbox:
    def __init__(self, scratch, first):
        self.scratch, self.folder, self.first = scratch, scratch / "class", first
        self.running = []
        self.environment = {
            "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin:/usr/sbin",
            "PYTHONPATH": str(ROOT),
            "LANG": "C.UTF-8",
            "LECTURE_LIB_DATA": str(scratch / "cache"),
            "LECTURE_LIB_OFFLINE": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }

    def inside(self, *command):
        return ["nsenter", f"--target={self.first.pid}", "--mount", "--pid", *map(str, command)]

    def run(self, *command):
        options = {"env": self.environment, "capture_output": True, "text": True}
        return subprocess.run(self.inside(*command), **options)

    def lecture(self, *arguments):
        return [sys.executable, "-m", "lecture_lib", "hub", *arguments, "--folder", self.folder]

    def passwords(self):
        with (self.folder / "private" / "passwords.csv").open(encoding="utf-8-sig") as file:
            return {row["name"]: row["password"] for row in csv.DictReader(file)}

    @contextmanager
    def hub(self, names, *options):
        """Yields the port. What the hub printed is in hub.log."""
        listing, log, port = self.scratch / "class.txt", self.scratch / "hub.log", free_port()
        listing.write_text("\n".join(["name", *names]), encoding="utf-8")
        command = self.inside(*self.lecture("start", listing, "--port", port, *options))
        with (
            log.open("w") as output,
            subprocess.Popen(command, env=self.environment, stdout=output, stderr=output) as outer,
        ):
            self.running = [psutil.Process(outer.pid)]
            try:
                while not is_open(port):
                    assert outer.poll() is None, log.read_text()
                    time.sleep(0.1)
                yield port
            finally:
                self.running = []
                if outer.poll() is None:
                    psutil.Process(outer.pid).children()[0].send_signal(signal.SIGTERM)

    def processes(self):
        """The hub with all that it started, and any orphans."""
        heads = [self.first, *self.running]
        return [process for head in heads for process in head.children(recursive=True)]


def is_open(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def sandbox(*corpora):
    with tempfile.TemporaryDirectory(prefix="lecture-test-hub-", dir="/tmp") as name:
        scratch = Path(name)
        scratch.chmod(0o755)
        (scratch / "cache").mkdir()
        cache.fetch(*corpora)
        for corpus in cache.named(corpora):
            shutil.copy(cache.cached_file(corpus), scratch / "cache")
        steps = [*mounts(scratch), ["exec", sys.executable, "-c", FIRST]]
        script = "\n".join(["umask 022", *(shlex.join(map(str, step)) for step in steps)])
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([*UNSHARE, "sh", "-ec", script], **pipes) as outer:
            assert outer.stdout.readline(), outer.stderr.read()
            yield Sandbox(scratch, psutil.Process(outer.pid).children()[0])
