"""A small stand-in for the outside world, so that no test of downloading needs a network."""

import contextlib
import hashlib
import os
import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nltk.data
import numpy as np
import pytest
from click.testing import CliRunner
from huggingface_hub import constants
from safetensors.numpy import save

from lecture_lib.cli import main
from lecture_lib.datasets.download import sources

WHEEL = "fake_topics-1.0-py3-none-any.whl"
TABLE = "Category\tText\nd\tstring\nclass\t\n\nearn\tprofits rise\nship\tport closed\n"
WEIGHTS = {
    f"embeddings.{kind}_embeddings.weight": np.ones((1, 1)) for kind in ("position", "token_type")
}
MODEL = {"tokenizer.json": b"{}", "model.safetensors": save(WEIGHTS)}
NLTK = {
    "corpora/brown": {"cats.txt": "ca01 news\n", "ca01": "\n\tIt/pps rained/vbd ./.\n"},
    "models/word2vec_sample": {"pruned.word2vec.txt": "1 2\nrain 0.6 0.8\n"},
}


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def write_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path.read_bytes()


class World:
    """Five tiny corpora, read by the real parsers, and local servers that offer them."""

    def __init__(self, folder, patch):
        self.folder, self.patch = folder, patch
        self.cache, self.listing = folder / "my café cache", folder / "corpora.toml"
        self.files, self.requests, self.status = {}, [], None
        self.stall, self.stalled, self.resume = False, threading.Event(), threading.Event()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.address = f"http://127.0.0.1:{self.server.server_port}"
        self.deaf = socket.socket()  # holds a port, and never answers on it
        self.deaf.bind(("127.0.0.1", 0))
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        self._set_environment()
        self.publish()

    def publish(self, *, newsgroups=TABLE):
        """Offer the wheel and the model, and list them with their hashes."""
        contents = {
            f"orangecontrib/text/datasets/{stem}-{part}.tab": table
            for stem, table in {"20newsgroups": newsgroups, "reuters-r52": TABLE}.items()
            for part in ("train", "test")
        }
        about = "fake_topics-1.0.dist-info"
        contents[f"{about}/METADATA"] = "Metadata-Version: 2.1\nName: fake-topics\nVersion: 1.0\n"
        contents[f"{about}/WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n"
        self.files = {WHEEL: write_zip(self.folder / WHEEL, contents), **MODEL}
        pip = f'pip = {{name="fake-topics", version="1.0", sha256="{sha256(self.files[WHEEL])}"}}'
        hashes = ", ".join(f'"{name}"="{sha256(content)}"' for name, content in MODEL.items())
        model = f'name="fake/model", revision="{"0" * 40}"'
        entries = {
            "newsgroups": ("newsgroups:parse", pip),
            "reuters": ("reuters:parse", pip),
            "encoder": ("encoder:parse", f"hub = {{{model}, sha256={{{hashes}}}}}"),
            "brown": ("brown:parse", 'nltk.folders = ["corpora/brown"]'),
            "word2vec": ("word2vec:parse", 'nltk.folders = ["models/word2vec_sample"]'),
        }
        same = 'about="Small"\nmegabytes=1\nformat=1\ncredit="Model-written"\nterms="None"'
        listed = (f'[{n}]\nparser="{p}"\n{origin}\n{same}\n' for n, (p, origin) in entries.items())
        self.listing.write_text("".join(listed))

    def damage(self, name):
        self.files[name] += b"!"

    def unplug(self):
        nowhere = f"http://127.0.0.1:{self.deaf.getsockname()[1]}"
        self.patch.setenv("PIP_FIND_LINKS", nowhere)
        self.patch.setenv("HF_ENDPOINT", nowhere)

    def install_nltk(self, root, *, zipped=False):
        for name, files in NLTK.items():
            inside = {f"{Path(name).name}/{file}": text for file, text in files.items()}
            write_zip(root / f"{name}.zip", inside)
            if not zipped:
                with zipfile.ZipFile(root / f"{name}.zip") as archive:
                    archive.extractall((root / name).parent)
                (root / f"{name}.zip").unlink()
        return root

    def open_nltk_index(self):
        """NLTK accepts an index of local files, if they are on its data path."""
        mirror = self.install_nltk(self.folder / "mirror", zipped=True)
        packages = ""
        for name, files in NLTK.items():
            path = mirror / f"{name}.zip"
            content = path.read_bytes()
            packages += (
                f'<package id="{path.stem}" subdir="{path.parent.name}" url="{path.as_uri()}" '
                f'size="{len(content)}" unzipped_size="{sum(map(len, files.values()))}" unzip="0" '
                f'checksum="{hashlib.md5(content).hexdigest()}" '
                f'sha256_checksum="{sha256(content)}"/>'
            )
        index = f"<nltk_data><packages>{packages}</packages><collections/></nltk_data>"
        (mirror / "index.xml").write_text(index)
        return mirror

    def leftovers(self):
        """What is in the cache, apart from the empty lock files."""
        return sorted(path.name for path in self.cache.glob("*") if path.suffix != ".lock")

    def lecture(self, *words):
        return CliRunner().invoke(main, ["data", *map(str, words)])

    def close(self):
        self.resume.set()
        self.server.shutdown()
        self.server.server_close()
        self.deaf.close()

    def _set_environment(self):
        for name in list(os.environ):
            if name.startswith(("PIP_", "HF_", "LECTURE_LIB_")):
                self.patch.delenv(name)
        settings = {
            "LECTURE_LIB_DATA": self.cache,
            "LECTURE_LIB_NLTK_INDEX": (self.folder / "mirror" / "index.xml").as_uri(),
            "NLTK_DATA": self.folder / "mirror",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": 1,
            "PIP_RETRIES": 0,
            "PIP_TIMEOUT": 120,
            "PIP_FIND_LINKS": f"{self.address}/{WHEEL}",
            "HF_ENDPOINT": self.address,
            "HF_HOME": self.folder / "hub",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
            "PATH": self.folder / "bin",
        }
        for name, value in settings.items():
            self.patch.setenv(name, str(value))
        self.patch.setattr(constants, "HF_HUB_CACHE", str(self.folder / "hub" / "hub"))
        self.patch.setattr(sources, "_LIST", self.listing)
        self.patch.setattr(nltk.data, "path", [str(self.folder / "nltk_data")])

    def _handler(self):
        world = self

        class Handler(BaseHTTPRequestHandler):
            def do_HEAD(self):
                found = [body for name, body in world.files.items() if self.path.endswith(name)]
                body = found[0] if found else b""
                self.send_response(world.status or (200 if found else 404))
                self.send_header("Content-Length", str(len(body)))
                self.send_header("Content-Type", "application/octet-stream")
                self.send_header("ETag", f'"{sha256(body)}"')
                self.send_header("X-Repo-Commit", "0" * 40)
                self.end_headers()
                return body

            def do_GET(self):
                body = self.do_HEAD()
                world.requests.append(self.path)
                self.wfile.write(body[: len(body) // 2])
                if world.stall:
                    world.stalled.set()
                    world.resume.wait(120)
                with contextlib.suppress(ConnectionError):
                    self.wfile.write(body[len(body) // 2 :])

            def log_message(self, *_):
                pass

        return Handler


@pytest.fixture
def world(tmp_path, monkeypatch):
    made = World(tmp_path, monkeypatch)
    yield made
    made.close()
