"""A term in the life of a real hub. The tests share it, and run in order."""

import json
import pwd
import re
import stat
import subprocess
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import nbformat
import pytest
import requests
import websocket

from lecture_lib._shipped_files import NOTEBOOKS
from tests.hub.sandbox import sandbox, why_not
from tests.hub.visitor import Visitor

pytestmark = pytest.mark.skipif(bool(why_not()), reason=why_not())
EXPLORER = "from lecture_lib import explore\nexplore.threshold([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])"


@pytest.fixture(scope="module")
def term():
    """Two students at work. One of them is called root."""
    with sandbox("sentiment") as box, ExitStack() as running:
        port = running.enter_context(box.hub(["Zoë Åш", "root", "leaver"]))
        passwords = box.passwords()
        zoe, other = Visitor(port, "zoe.aш"), Visitor(port, "root")
        assert zoe.log_in(f" {passwords[zoe.name].upper()}", typed="ZOË åш")
        assert other.log_in(passwords["root"])
        for student in (zoe, other):
            student.get("/hub/spawn")  # so that the two servers start side by side
        for student in (zoe, other):
            student.landed = student.open_lab().url
            student.start_kernel("00_start_here.ipynb")
        zoe.execute("open('essay.png', 'w').write('my own work')")
        yield SimpleNamespace(**locals())


def attempt(student, code):
    """The name of the error that the student's code meets."""
    return student.printed(f"try: {code}\nexcept Exception as e: print(type(e).__name__)")


def test_a_student_lands_in_their_own_copies(term):
    assert "/lab/tree/00_start_here.ipynb" in term.zoe.landed
    owner = int(term.zoe.printed("import os; print(os.getuid())"))
    work = term.box.folder / "homes" / term.zoe.name / "work"
    for lesson in NOTEBOOKS.glob("*.ipynb"):
        assert (work / lesson.name).read_bytes() == lesson.read_bytes()
    assert {path.lstat().st_uid for path in work.parent.rglob("*")} == {owner}


def test_a_name_in_the_list_never_becomes_an_account_that_exists(term):
    code = "import os; print(os.getuid(), os.getgid(), *os.getgroups())"
    ids = [set(map(int, student.printed(code).split())) for student in (term.zoe, term.other)]
    assert not ids[0] & ids[1]
    assert not (ids[0] | ids[1]) & {entry.pw_uid for entry in pwd.getpwall()}


def test_the_corpora_can_be_read_and_not_changed(term):
    term.zoe.execute("from lecture_lib.datasets.download import cache; cache.load('sentiment');")
    assert term.zoe.printed("print(cache.cache_folder())") == str(term.box.folder / "data")
    for code in (
        "(cache.cache_folder() / 'x').touch()",
        "open(*cache.cache_folder().glob('s*'), 'a')",
    ):
        assert attempt(term.zoe, code) == "PermissionError"


def test_the_key_and_the_solutions_are_closed(term):
    listing = "import os; os.listdir({!r})"
    for folder, error in [(NOTEBOOKS, ""), (NOTEBOOKS.with_name("instructor"), "PermissionError")]:
        assert attempt(term.zoe, listing.format(str(folder))) == error


def test_an_explorer_moves_with_one_thread_and_is_saved_as_a_still(term):
    view = term.zoe.show_explorer(EXPLORER)
    assert "TP 2" in re.sub(r"<.*?>|\\n", "", json.dumps(term.zoe.move(view, threshold=0.3)))
    pools = "import threadpoolctl as t; print({p['num_threads'] for p in t.threadpool_info()})"
    assert term.zoe.printed(pools) == "{1}"

    shown = [one for one in term.zoe.execute(EXPLORER) if one["msg_type"] == "display_data"]
    cell = nbformat.v4.new_code_cell(outputs=list(map(nbformat.v4.output_from_msg, shown)))
    sent = {"type": "notebook", "content": nbformat.v4.new_notebook(cells=[cell])}
    term.zoe.api("PUT", "contents/mine.ipynb", sent)
    saved = json.dumps(term.zoe.api("GET", "contents/mine.ipynb"))
    assert "widget-view" in json.dumps(sent)
    assert "widget-view" not in saved
    assert "image/" in saved


def test_a_cell_that_wants_too_much_memory_fails_alone(term):
    ask = "import numpy; numpy.empty({} * 2**30, 'u1').size"
    assert [attempt(term.zoe, f"exec({ask.format(n)!r})") for n in (1, 4)] == ["", "MemoryError"]


def test_a_large_message_passes_both_ways(term):
    code = "from IPython.display import Pretty\nPretty('x' * 11_000_000)"
    said = term.zoe.ask("execute_request", {"code": code, "silent": False, "_": "x" * 11_000_000})
    assert max(len(one["content"].get("data", {}).get("text/plain", "")) for one in said) == 11e6


def test_nobody_gets_in_without_their_own_password(term):
    stranger = Visitor(term.port, term.zoe.name)
    for name, password in [(term.zoe.name, ""), (term.zoe.name, term.passwords["root"]), ("x", "")]:
        assert not stranger.log_in(password, typed=name)
    assert "/hub/login" in stranger.get(f"{stranger.path}lab").url


@pytest.mark.parametrize("route", ["files", "api/contents", "nbconvert/html"])
def test_work_is_served_only_to_its_owner(term, route):
    path = f"{term.zoe.path}{route}/essay.png"
    assert term.zoe.get(f"{term.zoe.path}files/essay.png").text == "my own work"
    token = term.other.printed("import os; print(os.environ['JUPYTERHUB_API_TOKEN'])")
    answers = [Visitor(term.port, "").get(path), term.other.get(path)]
    for port in (term.port, own_port(term.zoe)):
        direct = Visitor(port, "")
        for headers in ({}, {"Authorization": f"token {token}"}):
            answers.append(direct.get(path, headers=headers, allow_redirects=False))
    for answer in answers:
        assert answer.status_code in (302, 403, 404) or "/hub/login" in answer.url


def own_port(student):
    url = urlsplit(student.printed("import os; print(os.environ['JUPYTERHUB_SERVICE_URL'])"))
    assert url.hostname == "127.0.0.1"
    return url.port


def test_anothers_kernel_cannot_be_reached(term):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        term.other.connect(f"{term.zoe.path}api/kernels/{term.zoe.kernel}/channels")
    about = json.loads(term.zoe.printed("import ipykernel; print(ipykernel.get_connection_info())"))
    assert about["transport"] == "ipc"
    address = f"{about['ip']}-{about['iopub_port']}"
    code = f"import socket; socket.socket(socket.AF_UNIX).connect({address!r})"
    assert (attempt(term.zoe, code), attempt(term.other, code)) == ("", "PermissionError")


def test_a_terminal_has_the_lecture_command_and_opens_only_to_its_owner(term):
    """A login shell, which Jupyter starts by default, would reset PATH."""
    path = f"{term.zoe.path}terminals/websocket/{term.zoe.api('POST', 'terminals')['name']}"
    for stranger in (term.other, Visitor(term.port, "")):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            stranger.connect(path)
    terminal, shown = term.zoe.connect(path), ""
    terminal.send(json.dumps(["stdin", "type lecture; echo status=$?\r"]))
    while not (status := re.search(r"status=(\d)", shown)):
        shown += str(json.loads(terminal.recv())[1])
    assert status[1] == "0", shown


def test_anothers_files_and_the_hubs_own_are_closed(term):
    theirs = term.zoe.printed(
        "import os, tempfile\n"
        "print(os.path.abspath('essay.png'), f'/proc/{os.getpid()}/environ', tempfile.mkstemp()[1])"
    ).split()
    private = [path for path in (term.box.folder / "private").rglob("*") if path.is_file()]
    for path in theirs:
        assert attempt(term.zoe, f"open({path!r}).close()") == ""
    for path in (*theirs, *map(str, private)):
        assert attempt(term.other, f"open({path!r})") == "PermissionError"
    assert stat.S_IMODE((term.box.folder / "private/passwords.csv").stat().st_mode) == 0o600
    token = term.other.printed("import os; print(os.environ['JUPYTERHUB_API_TOKEN'])")
    headers = {"Authorization": f"token {token}"}
    assert Visitor(term.port, "").get("/hub/api/users/leaver", headers=headers).status_code == 404


def test_a_password_is_reset_while_the_hub_runs(term):
    assert term.box.run(*term.box.lecture("reset", "Root")).returncode == 0
    assert not Visitor(term.port, "root").log_in(term.passwords["root"])
    assert Visitor(term.port, "root").log_in(term.box.passwords()["root"])


def test_the_next_start_keeps_work_and_passwords_and_follows_the_list(term):
    box = term.box
    scratch = Path(term.zoe.printed("import os; print(os.environ['TMPDIR'])"))
    term.zoe.execute("open('../random.py', 'w').write('1 / 0')")
    term.running.close()
    assert box.processes() == []
    assert not scratch.exists()
    assert box.run("grep", "-c", ":lecture hub:", "/etc/passwd").stdout == "3\n"
    assert box.run(*box.lecture("remove")).returncode == 0
    assert box.run("grep", "lecture-", "/etc/passwd", "/etc/group").stdout == ""
    assert {home.stat().st_uid for home in (box.folder / "homes").iterdir()} == {0}

    certificate, key, config = (box.scratch / name for name in ("c.pem", "k.pem", "config.py"))
    signing = ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=hub"]
    signing += ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run(signing, check=True, capture_output=True)
    config.write_text(
        'c.Spawner.environment = {"LECTURE_LIB_DATA": "/srv/lecture-data"}\n'
        'c.Spawner.mem_limit = "2G"\n'
    )
    options = ["--certificate", certificate, "--key", key, "--config", config]
    with box.hub(["Zoë Åш", "newcomer"], *options) as port:
        zoe, newcomer, old = (
            Visitor(port, n, str(certificate)) for n in (term.zoe.name, "newcomer", "root")
        )
        assert newcomer.log_in(box.passwords()["newcomer"])
        assert not old.log_in(box.passwords()["root"])
        old.web.cookies.update(term.other.web.cookies)
        assert "/hub/login" in old.get("/hub/home").url
        assert zoe.log_in(term.passwords[zoe.name])
        zoe.open_lab()
        assert zoe.get(f"{zoe.path}files/essay.png").text == "my own work"
        (server,) = [process for process in box.processes() if process.uids().real]
        assert server.environ()["LECTURE_LIB_DATA"] == "/srv/lecture-data"
        assert server.environ()["MEM_LIMIT"] == str(2 * 2**30)
        with pytest.raises(requests.ConnectionError):
            Visitor(port, "").get("/hub/login")
