"""Class lists, passwords and refusals. None of these starts a hub or makes an account."""

import asyncio
import json
import os
import re
import shutil
import stat
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import openpyxl
import pytest
from click.testing import CliRunner
from jupyterhub.app import JupyterHub
from traitlets.config import Config

from benchmarks import __main__ as benchmark
from benchmarks.hub import Measured, Step
from lecture_lib.cli import main
from lecture_lib.course.hub import accounts, launch, machine
from lecture_lib.course.hub.class_list import login_name, read_class_list
from lecture_lib.course.hub.register import Register, Student
from tests.hub.sandbox import ROOT, free_port

CANVAS = 'Student,ID,SIS Login ID\n    Points Possible,,\n"One, A",7,a1\n"Two, B",8,b2\n'


def read(tmp_path, content, column=None):
    file = tmp_path / "class.csv"
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_class_list(file, column, print)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("a1\n\n B2 \r\n", ["a1", "b2"]),
        ("a1\nuser\nstudent\n", ["a1", "user", "student"]),
        ("# spring\nname\na1\n", ["a1"]),
        ("007\n0070\n", ["007", "0070"]),
        ("\ufeffName;E-Mail\r\nA;A1@x.org\r\nB;b2@x.org\r\n", ["a1@x.org", "b2@x.org"]),
        ("Last name\tFirst name\nMüller\tA\n李\t四\n".encode("utf-16"), ["a.muller", "四.李"]),
        ("Spring term,\n,\nUsername,Year\na1,1\nb2,2\n", ["a1", "b2"]),
        ("A One <a1@x.org>\nB Two <b2@x.org>\n", ["a1@x.org", "b2@x.org"]),
        (CANVAS, ["a1", "b2"]),
        ("../../etc\n=cmd()\n--help\n", ["etc", "cmd", "help"]),
    ],
)
def test_a_class_list_is_read_as_it_was_saved(tmp_path, content, names):
    assert read(tmp_path, content) == names
    assert list(map(login_name, names)) == names


def test_a_workbook_and_a_chosen_column(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Name", "Matrikel Nr."), ("A", 1001), ("B", 1002)]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert read_class_list(tmp_path / "class.xlsx", "matrikel nr", print) == ["1001", "1002"]


@pytest.mark.parametrize(
    ("content", "column", "cause"),
    [
        ("José\nb\nJOSE\n", None, "row 1 .* and row 3 .* both log in as jose"),
        ("name,email\nA,\n", None, "row 2 .* no name"),
        ("name\n", None, "lists no students"),
        ("x,y\n1,2\n", None, "no column headed username"),
        ("name\na\n", "login", "no column headed login"),
    ],
)
def test_a_list_that_would_lose_a_student_is_refused(tmp_path, content, column, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, content, column)


@pytest.fixture
def register(tmp_path):
    (tmp_path / "private").mkdir()
    register = Register(tmp_path)
    register.enrol(["a1", "b2"], accounts.new_uid)
    return register


def handed_over(register):
    return dict(line.split(",") for line in register.passwords.read_text().splitlines()[1:])


def test_passwords_differ_and_are_kept_only_as_hashes(register):
    a, b = handed_over(register).values()
    assert a != b
    assert a not in register.file.read_text()
    assert [register.admits("a1", typed) for typed in (a, b, "")] == [True, False, False]
    for file in (register.file, register.passwords):
        assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_one_who_leaves_and_returns_has_the_same_password(register):
    password = handed_over(register)["a1"]
    register.passwords.unlink()
    assert register.enrol(["b2", "c3"], accounts.new_uid) == ["c3"]
    assert list(handed_over(register)) == ["c3"]
    assert not register.admits("a1", password)
    with pytest.raises(ValueError, match="Nobody in the class"):
        register.reset("a1")
    assert register.enrol(["a1"], accounts.new_uid) == []
    assert register.admits("a1", password)


def test_a_newcomer_is_not_given_a_home_that_is_there_already(register):
    register.home("c3").mkdir(parents=True)
    with pytest.raises(ValueError, match="not a known student's"):
        register.enrol(["c3"], accounts.new_uid)


@pytest.mark.parametrize(("content", "cause"), [("{", "damaged"), ('{"version": 2}', "newer")])
def test_a_register_that_cannot_be_read_is_not_replaced(register, content, cause):
    register.file.write_text(content)
    with pytest.raises(ValueError, match=cause):
        register.enrol(["a1"], accounts.new_uid)
    assert register.file.read_text() == content


def test_a_number_that_has_passed_to_another_account_is_not_used(tmp_path):
    with pytest.raises(ValueError, match="is now that of root"):
        accounts.provide(Student("lecture-00000000", 0), tmp_path / "a1")
    assert not (tmp_path / "a1").exists()


def test_without_root_it_refuses(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    (tmp_path / "class.txt").write_text("a1")
    command = ["hub", "start", f"{tmp_path}/class.txt", f"--folder={tmp_path}/hub"]
    result = CliRunner().invoke(main, command)
    assert result.exit_code == 2
    assert "run it with sudo" in result.stderr


def test_a_python_in_a_closed_folder_is_named_as_the_cause(tmp_path, monkeypatch):
    tmp_path.chmod(0o700)
    monkeypatch.setattr(machine.sys, "executable", str(tmp_path / "python"))
    with pytest.raises(ValueError, match=r"could not reach this Python.* has mode 700"):
        machine.check_install()


def test_a_folder_that_holds_other_things_is_refused(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(ValueError, match="holds other things"):
        machine.check_folder(tmp_path)


def test_passwords_never_cross_a_network_in_the_clear(monkeypatch):
    monkeypatch.delattr(launch.socket, "create_server")
    with pytest.raises(ValueError, match="for anyone to read"):
        launch._check_address(launch.Address("0.0.0.0", 8000))


def test_a_port_that_is_taken_is_named():
    with launch.socket.create_server(("127.0.0.1", port := free_port())):  # noqa: SIM117
        with pytest.raises(ValueError, match="already in use"):
            launch._check_address(launch.Address("127.0.0.1", port))


def test_every_setting_of_a_students_server_exists():
    from jupyter_client.manager import KernelManager
    from jupyter_server.serverapp import ServerApp
    from jupyter_server.services.contents.filemanager import FileContentsManager
    from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
    from jupyterlab.labapp import LabApp

    file = Path(launch.__file__).parent / "jupyter" / "jupyter_server_config.json"
    settings = json.loads(file.read_text())
    for kind in (KernelManager, ServerApp, FileContentsManager, MappingKernelManager, LabApp):
        assert settings.pop(kind.__name__).keys() <= kind.class_traits(config=True).keys()
    assert not settings


def test_the_manuals_settings_give_each_student_a_pod_and_a_volume(monkeypatch):
    spawning = pytest.importorskip("kubespawner.spawner")
    for reaching_a_cluster in ("load_config", "shared_client"):
        monkeypatch.setattr(spawning, reaching_a_cluster, Mock())
    page, c = (ROOT / "docs" / "hub.md").read_text(encoding="utf-8"), Config()
    exec(re.search(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)[1], {"c": c})
    assert JupyterHub(config=c).spawner_class is spawning.KubeSpawner
    assert c.KubeSpawner.keys() <= spawning.KubeSpawner.class_traits(config=True).keys()

    claims = set()
    for name in ("a.1", "a-1"):
        user = SimpleNamespace(name=name, id=1, url=f"/user/{name}/")
        spawner = spawning.KubeSpawner(config=c, user=user, _mock=True)
        pod = asyncio.run(spawner.get_pod_manifest()).spec
        (container,), (volume,) = pod.containers, pod.volumes
        assert CliRunner().invoke(main, [*container.args[1:], "--help"]).exit_code == 0
        assert container.security_context["runAsUser"] == 1000
        assert [mount.mount_path for mount in container.volume_mounts] == ["/home/student"]
        assert pod.automount_service_account_token is False
        claim = spawner.get_pvc_manifest().metadata.name
        assert volume.persistent_volume_claim == {"claimName": claim}
        claims.add(claim)
    assert len(claims) == 2


def test_the_benchmark_sizes_larger_classes_in_the_manual(tmp_path, monkeypatch):
    steps = {"Run All": Step([1], 9), "One move": Step([1], 0.025)}
    monkeypatch.setattr(benchmark, "PAGE", tmp_path / "benchmarks.md")
    monkeypatch.setattr(
        benchmark.hub, "measure", lambda size: Measured(size, steps, 2e9 / size, 2e8, 1e8)
    )
    page = Path(shutil.copy(ROOT / "docs" / "hub.md", tmp_path))
    assert CliRunner().invoke(benchmark.main, ["--write", "hub"]).exit_code == 0
    for row in ("9.1 GB | 90.1 GB", "33.1 GB | 330 GB", "minute | 5 | 45", "0.2 s | 4 | 38"):
        assert f" {row} |" in page.read_text(encoding="utf-8")
