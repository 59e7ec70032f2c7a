"""A fetch that fails or waits says why, and runs nothing that it downloads."""

import errno
import hashlib
import io
import subprocess
import tarfile
import threading
import time

import pytest

from lecture_lib import datasets
from lecture_lib.datasets.download import cache, package_archives
from lecture_lib.datasets.download.sources import PackageRelease, RouteError


def test_a_refusal_by_the_hub_is_not_blamed_on_the_network(world):
    world.status = 403
    with pytest.raises(datasets.DataUnavailableError, match="HTTP 403"):
        datasets.fetch("encoder")


def test_offline_the_users_own_hub_cache_is_used_or_the_setting_named(world, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(datasets.DataUnavailableError, match="HF_HUB_OFFLINE is set"):
        datasets.fetch("encoder")
    snapshot = world.folder / "hub" / "hub" / "models--fake--model" / "snapshots" / "abc"
    snapshot.mkdir(parents=True)
    for name in ("tokenizer.json", "model.safetensors"):
        (snapshot / name).write_bytes(world.files[name])
    datasets.fetch("encoder")
    assert (cache.absent("encoder"), world.requests) == ([], [])


@pytest.mark.parametrize("where", ["download", "cache"])
def test_a_full_disk_is_named(world, monkeypatch, where):
    def full(*_, **__):
        if where == "cache":
            raise OSError(errno.ENOSPC, "No space left on device")
        return subprocess.CompletedProcess([], 1, "", "OSError: No space left on device")

    monkeypatch.setattr(
        *((cache, "write_record") if where == "cache" else (subprocess, "run")), full
    )
    with pytest.raises(datasets.DataUnavailableError, match="the disk is full"):
        datasets.fetch("reuters")


def test_offline_a_damaged_corpus_is_called_damaged(world, monkeypatch):
    monkeypatch.setenv("LECTURE_LIB_OFFLINE", "1")
    world.cache.mkdir()
    (world.cache / "brown.v1.npz").write_text("junk")
    with pytest.raises(datasets.DataUnavailableError, match="brown data is damaged"):
        datasets.brown()


@pytest.mark.parametrize("job", ["nltk", cache.BACKGROUND])
def test_a_cell_that_waits_for_another_process_says_so_and_then_goes_on(world, capsys, job):
    world.cache.mkdir()
    holding = threading.Event()

    def other():
        with cache.lock(job):
            holding.set()
            while "Waiting to fetch brown" not in capsys.readouterr().err:
                time.sleep(0.05)
            record = {"types": ["rain"], "tokens": [0], "starts": [0, 1]}
            cache.write_record(world.cache / "brown.v1.npz", record, kind="brown corpus", version=1)

    threading.Thread(target=other, daemon=True).start()
    holding.wait()
    assert cache.load("brown")["types"] == ["rain"]


def test_a_source_archive_is_fetched_without_running_its_build_script(world, monkeypatch, tmp_path):
    script = f"open({str(tmp_path / 'ran')!r}, 'w')".encode()
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("fake-1.0/setup.py")
        member.size = len(script)
        archive.addfile(member, io.BytesIO(script))
    world.files["fake-1.0.tar.gz"] = content = file.getvalue()
    monkeypatch.setenv("PIP_FIND_LINKS", f"{world.address}/fake-1.0.tar.gz")
    digest = hashlib.sha256(content).hexdigest()
    release = PackageRelease(name="fake", version="1.0", sha256=digest, sdist=True)
    (first := tmp_path / "first").mkdir()
    assert package_archives.download(release, first).read_bytes() == content
    assert not (tmp_path / "ran").exists()
    world.damage("fake-1.0.tar.gz")
    (second := tmp_path / "second").mkdir()
    with pytest.raises(RouteError, match="hash is wrong"):
        package_archives.download(release, second)
