"""Encoders in ONNX files: a user's own, and the one in caches and bundles of format 1."""

import hashlib
import inspect
import json
import os
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from lecture_lib import datasets
from lecture_lib._storage import write_record
from lecture_lib.datasets.download import cache

WORDS = {"type": "WordLevel", "vocab": {"?": 0, "rain": 1, "fell": 2}, "unk_token": "?"}
TOKENIZER = json.dumps(
    {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"}, "model": WORDS}
).encode()
TABLE = np.arange(6, dtype="<f4").reshape(3, 2)


def message(*fields):
    """Protocol buffers, for numbers and lengths under 128²."""

    def number(n):
        return bytes([n]) if n < 128 else bytes([128 | n % 128, n // 128])

    return b"".join(
        number(8 * key) + number(value)
        if isinstance(value, int)
        else number(8 * key + 2) + number(len(value)) + value
        for key, value in fields
    )


def look_up():
    """An ONNX model that gives each token its row of TABLE."""

    def port(name, kind):
        return message((1, name), (2, message((1, message((1, kind))))))

    node = message((1, b"table"), (1, b"input_ids"), (2, b"vectors"), (4, b"Gather"))
    table = message((1, 3), (1, 2), (2, 1), (8, b"table"), (9, TABLE.tobytes()))
    ports = (11, port(b"input_ids", 7)), (12, port(b"vectors", 1))
    graph = message((1, node), (2, b"look up"), (5, table), *ports)
    return message((1, 8), (7, graph), (8, message((2, 13))))


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "mon modèle"
    folder.mkdir()
    (folder / "model.onnx").write_bytes(look_up())
    (folder / "tokenizer.json").write_bytes(TOKENIZER)
    return folder


@pytest.fixture
def older(tmp_path, monkeypatch):
    """A cache with an encoder of format 1, in a room with no network."""
    monkeypatch.setenv("LECTURE_LIB_DATA", str(tmp_path))
    monkeypatch.setenv("LECTURE_LIB_OFFLINE", "1")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    contents = {"model": look_up(), "tokenizer": TOKENIZER}
    record = {name: np.frombuffer(content, np.uint8) for name, content in contents.items()}
    write_record(tmp_path / "encoder.v1.npz", record, kind="encoder corpus", version=1)
    return tmp_path / "encoder.v1.npz"


def hide_onnxruntime(monkeypatch):
    for module in (cache, inspect.getmodule(datasets.encoder)):
        monkeypatch.setattr(module, "find_spec", lambda _: None)


def test_a_named_folder_gives_its_models_vectors_and_its_own_window(folder):
    (folder / "config.json").write_text(json.dumps({"max_position_embeddings": 8}))
    (folder / "tokenizer_config.json").write_text(json.dumps({"model_max_length": 10**30}))
    own = datasets.encoder(folder)
    tokens, vectors = own("fell rain")
    assert (own.window, tokens, vectors.tolist()) == (8, ("fell", "rain"), [[4, 5], [2, 3]])


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json", "config.json"])
def test_a_damaged_file_is_named(folder, name, capfd):
    (folder / name).write_text("<html>Sign in</html>")
    with pytest.raises(ValueError, match=f"{name} is damaged"):
        datasets.encoder(folder)
    assert capfd.readouterr() == ("", "")


def test_a_folder_without_a_model_says_what_it_should_hold(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"tokenizer\.json, and model\.onnx"):
        datasets.encoder(tmp_path)


def test_onnxruntime_prints_nothing_and_loads_with_telemetry_off(folder, tmp_path):
    script = (
        "import os, sys\n"
        "def watch(event, arguments):\n"
        "    if event == 'import' and arguments[0] == 'onnxruntime':\n"
        "        assert os.environ['ORT_DISABLE_TELEMETRY'] == '1'\n"
        "sys.addaudithook(watch)\n"
        "from lecture_lib import datasets\n"
        "datasets.encoder(sys.argv[1])('rain')\n"
    )
    (home := tmp_path / "home").mkdir()
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    environment |= {"HOME": str(home), "XDG_CACHE_HOME": str(home)}
    command = [sys.executable, "-c", script, str(folder)]
    done = subprocess.run(command, env=environment, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert not list(home.rglob("*"))  # telemetry keeps a device identifier there


@pytest.mark.usefixtures("older")
def test_an_older_cache_counts_as_filled_and_its_encoder_works():
    datasets.fetch("encoder")
    assert (cache.absent("encoder"), datasets.status().state["encoder"]) == ([], "cached")
    assert datasets.encoder()("rain")[1].tolist() == [[2, 3]]


def test_an_older_bundle_is_imported_works_and_can_be_exported_again(older, tmp_path):
    hashes = {older.name: hashlib.sha256(older.read_bytes()).hexdigest()}
    manifest = {"kind": "lecture_lib data bundle", "version": 1, "sha256": hashes}
    with zipfile.ZipFile(bundle := tmp_path / "bundle.zip", "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.write(older, older.name)
    older.unlink()
    assert datasets.import_bundle(bundle) == ["encoder"]
    assert datasets.encoder()("rain")[1].tolist() == [[2, 3]]
    assert datasets.export_bundle(bundle, "encoder") == datasets.import_bundle(bundle)


@pytest.mark.usefixtures("older")
def test_without_onnxruntime_an_older_encoder_is_to_be_fetched_and_fails_only_in_use(monkeypatch):
    hide_onnxruntime(monkeypatch)
    assert cache.absent("encoder") == ["encoder"]
    encoder = datasets.encoder()
    with pytest.raises(ValueError, match=r"pip install onnxruntime.*lecture data fetch encoder"):
        encoder("rain")


def test_a_damaged_older_file_gives_way_to_the_latest_format(world):
    listed = world.listing.read_text().replace(
        "[encoder]", '[encoder]\nolder_format=1\nolder_needs="onnxruntime"'
    )
    world.listing.write_text(listed.replace("format=1\ncredit", "format=2\ncredit"))
    world.cache.mkdir()
    (world.cache / "encoder.v1.npz").write_text("junk")
    assert "P" in cache.load("encoder")
    assert world.leftovers() == ["encoder.v1.npz", "encoder.v2.npz"]
