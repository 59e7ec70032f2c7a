"""From a class list to a running hub, and the clearing up at the end of term."""

import compileall
import os
import secrets
import shutil
import socket
import ssl
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from jupyterhub.app import JupyterHub
from jupyterhub.utils import random_port
from traitlets.config import Config

import lecture_lib
from lecture_lib._storage import replacing
from lecture_lib.course.hub import accounts, machine
from lecture_lib.course.hub.login import ClassLogin
from lecture_lib.course.hub.proxy import BuiltInProxy
from lecture_lib.course.hub.register import Register
from lecture_lib.course.hub.spawner import AccountSpawner
from lecture_lib.datasets.download import cache
from lecture_lib.datasets.download.sources import DataUnavailableError
from lecture_lib.files._notices import Notify, listed


class Address(NamedTuple):
    """Where the class finds the hub."""

    ip: str
    port: int
    certificate: Path | None = None
    key: Path | None = None

    @property
    def url(self) -> str:
        host = f"[{self.ip}]" if ":" in self.ip else self.ip
        return f"{'https' if self.certificate else 'http'}://{host}:{self.port}"


def settings(folder: Path, address: Address) -> Config:
    """The whole of JupyterHub's configuration."""
    c = Config()
    c.JupyterHub.bind_url = address.url
    c.JupyterHub.ssl_cert = str(address.certificate or "")
    c.JupyterHub.ssl_key = str(address.key or "")
    c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{random_port()}"
    c.JupyterHub.proxy_class = BuiltInProxy
    c.JupyterHub.authenticator_class = ClassLogin
    c.JupyterHub.spawner_class = AccountSpawner
    c.ClassLogin.folder = c.AccountSpawner.folder = str(folder)
    students = Register(folder).students()
    c.Authenticator.allowed_users = {name for name in students if students[name].enrolled}
    # No login or token outlives the hub, so whoever has left the list is out when it next starts.
    c.JupyterHub.db_url = "sqlite:///:memory:"
    c.JupyterHub.cookie_secret = secrets.token_bytes(32)
    c.JupyterHub.log_level = "WARN"
    c.Spawner.cmd = [sys.executable, "-P", "-m", "lecture_lib", "hub", "serve"]
    c.Spawner.disable_user_config = True
    c.Spawner.mem_limit = "3G"
    c.Spawner.poll_interval = 5
    c.Spawner.start_timeout = c.Spawner.http_timeout = 600  # a whole class arrives at once
    return c


def run_hub(
    names: Sequence[str], folder: Path, address: Address, config: Path | None, say: Notify
) -> None:
    """Check everything first, so that a refusal leaves nothing behind."""
    machine.check_install()
    machine.check_folder(folder)
    _check_address(address)
    os.umask(0o022)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "private").mkdir(0o700, exist_ok=True)
    with _alone(folder):
        for name, mode in {"private": 0o700, "private/logs": 0o700, "homes": 0o711}.items():
            (folder / name).mkdir(mode, exist_ok=True)
            (folder / name).chmod(mode)
        _enrol(Register(folder), names, say)
        _share_corpora(folder / "data", say)
        # Students cannot write beside the library, so each kernel would compile it again.
        compileall.compile_dir(Path(lecture_lib.__file__).parent, quiet=2)
        for closed in machine.close_answers():
            say(f"Closed {closed} to students, as it holds answers.")
        say(f"Starting the hub at {address.url}. Ctrl-C stops it.")
        os.chdir(folder / "private")
        JupyterHub.instance(config=settings(folder, address))
        JupyterHub.launch_instance([f"--config={config}"] if config else [])


def remove_accounts(folder: Path) -> None:
    """Work and passwords stay, and `run_hub` would make the accounts again."""
    register = Register(folder)
    with _alone(folder):
        for name, student in register.students().items():
            accounts.remove(student, register.home(name))


@contextmanager
def _alone(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / "private" / "hub.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise ValueError(f"A hub is running in {folder}. Stop it first.") from None
    try:
        yield
    finally:
        lock.release()


def _check_address(address: Address) -> None:
    if address.key and not address.certificate:
        raise ValueError("--key needs its --certificate.")
    if not (ip_address(address.ip).is_loopback or address.certificate):
        raise ValueError(
            f"On {address.ip}, passwords and work would cross the network for anyone to read. "
            "Give --certificate and --key, or stay on 127.0.0.1 behind a web server that has them."
        )
    if address.certificate:
        try:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            context.load_cert_chain(address.certificate, address.key)
        except ssl.SSLError as error:
            raise ValueError("--certificate and --key must be a matching pair, in PEM.") from error
        secret = address.key or address.certificate
        if machine.anyone_can_read(secret):
            raise ValueError(f"Students could read the key {secret}. Run chmod 600 on it.")
    family = socket.AF_INET6 if ":" in address.ip else socket.AF_INET
    try:
        socket.create_server((address.ip, address.port), family=family).close()
    except OSError as error:
        raise ValueError(
            f"Cannot listen at {address.url}: {os.strerror(error.errno or 0)}. Stop the hub that "
            "is there, or choose another --ip or --port."
        ) from error


def _enrol(register: Register, names: Sequence[str], say: Notify) -> None:
    newcomers = register.enrol(names, accounts.new_uid)
    students = register.students()
    for name, student in students.items():
        accounts.provide(student, register.home(name))
        accounts.end_processes(student)  # left by a hub that was killed
    say(f"In the class: {len(names)}. New: {listed(newcomers) or 'none'}.")
    if left := [name for name in students if name not in names]:
        say(f"Locked out, with their work kept: {listed(left)}.")
    if register.passwords.exists():
        say(f"Passwords are in {register.passwords}. Give each their own, then delete the file.")


def _share_corpora(shared: Path, say: Notify) -> None:
    """Fill the teacher's own cache, and copy it to where all can read and only root can write."""
    shared.mkdir(exist_ok=True)
    try:
        if absent := cache.absent():
            cache.fetch(*absent)
    except DataUnavailableError as error:
        say(f"Going on without some of the data, which students cannot fetch. {error}")
    for file in filter(Path.is_file, map(cache.cached_file, cache.named([]))):
        copy = shared / file.name
        if not copy.exists() or copy.stat().st_mtime < file.stat().st_mtime:
            with replacing(copy) as scratch:
                shutil.copyfile(file, scratch)
