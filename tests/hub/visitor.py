"""What a student's browser says to a hub, without the browser."""

import json
import time
import uuid
from urllib.parse import quote

import requests
import websocket

PATIENCE = 900


class Visitor:
    def __init__(self, port, name, certificate=None):
        self.hub = f"{'https' if certificate else 'http'}://127.0.0.1:{port}"
        self.name, self.path = name, f"/user/{quote(name, safe='@')}/"
        self.web, self.certificate = requests.Session(), certificate
        self.web.trust_env, self.web.verify = False, certificate or True

    def get(self, path, **options):
        return self.web.get(self.hub + path, timeout=PATIENCE, **options)

    def log_in(self, password, *, typed=None):
        """Whether the hub lets them in. No server is started."""
        while (form := self.get("/hub/login")).status_code != 200:  # the hub is still starting
            assert form.status_code in (404, 503), form.text
            time.sleep(0.1)
        answers = {"username": typed or self.name, "password": password}
        answers["_xsrf"] = form.cookies["_xsrf"]
        answer = self.web.post(form.url, data=answers, allow_redirects=False)
        assert answer.status_code in (302, 403), answer.text
        return answer.status_code == 302

    def open_lab(self):
        page = self.get("/hub/spawn")
        while "/hub/spawn-pending/" in page.url:
            assert page.ok, page.text
            time.sleep(0.5)
            page = self.web.get(page.url)
        assert "jupyter-config-data" in page.text, page.text
        return page

    def api(self, method, path, body=None):
        headers = {"X-XSRFToken": self.web.cookies.get("_xsrf", path=self.path)}
        url = f"{self.hub}{self.path}api/{path}"
        answer = self.web.request(method, url, json=body, headers=headers, timeout=PATIENCE)
        assert answer.ok, answer.text
        return answer.json()

    def start_kernel(self, notebook):
        session = {"path": notebook, "type": "notebook", "kernel": {"name": "python3"}}
        self.kernel = self.api("POST", "sessions", session)["kernel"]["id"]
        self.socket = self.connect(f"{self.path}api/kernels/{self.kernel}/channels")

    def connect(self, path):
        cookies = requests.cookies.get_cookie_header(
            self.web.cookies, requests.Request("GET", self.hub + path).prepare()
        )
        return websocket.create_connection(
            self.hub.replace("http", "ws") + path,
            cookie=cookies,
            timeout=PATIENCE,
            sslopt={"ca_certs": self.certificate},
            http_no_proxy=["127.0.0.1"],
            skip_utf8_validation=True,
        )

    def ask(self, kind, content):
        """Send the kernel a message, and gather what it says until it is at rest."""
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "s", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        self.socket.send(json.dumps(message | {"channel": "shell"}))
        said = []
        while not said or said[-1]["content"].get("execution_state") != "idle":
            reply = _unpacked(self.socket.recv())
            if reply["parent_header"].get("msg_id") == header["msg_id"]:
                said.append(reply)
        return said

    def execute(self, code):
        said = self.ask("execute_request", {"code": code, "silent": False})
        errors = [one["content"] for one in said if one["header"]["msg_type"] == "error"]
        assert not errors, errors
        return said

    def printed(self, code):
        return "".join(one["content"].get("text", "") for one in self.execute(code)).strip()

    def show_explorer(self, code):
        """Run a cell, and give the name by which the kernel knows its explorer's view."""
        contents = [one["content"] for one in self.execute(code)]
        views = [c["comm_id"] for c in contents if "frame" in c.get("data", {}).get("state", {})]
        return views[-1]

    def move(self, view, **values):
        """The frame that comes back when a control is moved."""
        request = {"method": "custom", "content": {"move": values, "view": "v", "turn": 1}}
        said = self.ask("comm_msg", {"comm_id": view, "data": request})
        states = [one["content"].get("data", {}).get("state", {}) for one in said]
        (frame,) = [state["frame"] for state in states if "frame" in state]
        return frame


def _unpacked(message):
    """A message with buffers starts with a count of its parts, and where each begins."""
    if isinstance(message, bytes):
        start, end = (int.from_bytes(message[at : at + 4]) for at in (4, 8))
        message = message[start:end]
    return json.loads(message)
