import os
import signal
import subprocess
import sys

import pytest

from lecture_lib import datasets
from lecture_lib.datasets import DataUnavailableError
from lecture_lib.datasets.download import background, cache, nltk_data

TOPICS = ["newsgroups.v1.npz", "reuters.v1.npz"]
WHEEL = "fake_topics-1.0-py3-none-any.whl"
RAIN = [["it", "rained", "."]]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or a shell script")

KERNEL = """
import pathlib, signal, sys
from lecture_lib.datasets.download import cache
from lecture_lib.datasets.download import sources
signal.signal(signal.SIGINT, signal.default_int_handler)
sources._LIST = pathlib.Path(sys.argv[1])
build = cache._build
cache._build = lambda *args, **options: (print("building", flush=True), build(*args, **options))
print(len(cache.load("reuters")["text"]))
"""


def start_kernel(world):
    return subprocess.Popen(
        [sys.executable, "-c", KERNEL, str(world.listing)],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,
    )


def install_conda(world, *, works=True):
    """A stand-in for micromamba that lays the data out as conda does, and counts its calls."""
    stock = world.install_nltk(world.folder / "stock")
    (stock / "corpora" / "unwanted").mkdir()
    program, calls = world.folder / "bin" / "micromamba", world.folder / "calls"
    program.parent.mkdir()
    script = program.with_suffix(".py")
    script.write_text(
        "import os, shutil, sys\n"
        f"print(*sys.argv[1:], file=open({str(calls)!r}, 'a'))\n"
        "if 'remove' in sys.argv: sys.exit()\n"
        "os.makedirs(os.environ['CONDA_PKGS_DIRS'])\n"
        f"if not {works}: sys.exit('Download error')\n"
        "prefix = sys.argv[sys.argv.index('--prefix') + 1]\n"
        f"shutil.copytree({str(stock)!r}, prefix + '/lib/nltk_data', copy_function=os.link)\n"
    )
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"\n')
    program.chmod(0o755)
    world.patch.setattr(nltk_data, "_CONDA_GIGABYTES", 0)
    return calls


def test_one_download_caches_every_corpus_in_the_archive_and_a_damaged_one_is_mended(world):
    assert set(datasets.reuters().test.label) == {"earn", "ship"}
    assert len(datasets.newsgroups().test) == 2
    assert (world.leftovers(), len(world.requests)) == (TOPICS, 1)
    file = world.cache / TOPICS[1]
    file.write_bytes(file.read_bytes()[:-9])
    assert datasets.status().state[:3].tolist() == ["cached", "damaged", "missing"]
    assert len(datasets.reuters().test) == 2


@pytest.mark.parametrize(("corpus", "file"), [("reuters", WHEEL), ("encoder", "model.safetensors")])
def test_a_corrupt_download_is_thrown_away(world, corpus, file):
    world.damage(file)
    with pytest.raises(DataUnavailableError, match="hash is wrong"):
        cache.load(corpus)
    assert world.leftovers() == []


def test_the_encoder_comes_from_the_hub_and_is_kept_only_in_our_cache(world):
    assert cache.load("encoder")["P"].tolist() == [[2]]
    assert world.leftovers() == ["encoder.v1.npz"]
    assert not list((world.folder / "hub").rglob("*model*"))


@posix_only
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_download_leaves_no_corpus_and_does_not_block_the_next(world, how):
    world.stall = True
    with start_kernel(world) as kernel:
        reached = world.stalled.wait(120)
        os.killpg(kernel.pid, getattr(signal, how))
    assert reached
    assert world.leftovers() == ([] if how == "SIGINT" else [".building-fake-topics"])
    world.stall = False
    datasets.fetch("reuters")
    assert world.leftovers() == TOPICS


def test_two_kernels_at_once_share_one_download(world):
    world.stall = True
    with start_kernel(world) as first, start_kernel(world) as second:
        both_missed_the_cache = [kernel.stdout.readline() for kernel in (first, second)]
        world.resume.set()
        results = [kernel.stdout.read() for kernel in (first, second)]
    assert (both_missed_the_cache, results) == (["building\n"] * 2, ["4\n"] * 2)
    assert (world.leftovers(), len(world.requests)) == (TOPICS, 1)


def test_a_parser_that_fails_costs_only_its_own_corpus(world):
    world.publish(newsgroups=b"\xff")
    with pytest.raises(DataUnavailableError, match=r"newsgroups.*could not be read"):
        datasets.fetch("newsgroups", "reuters")
    assert (world.leftovers(), len(world.requests)) == (["reuters.v1.npz"], 1)


def test_no_network_and_no_cache_gives_one_clear_message(world):
    world.unplug()
    result = world.lecture("fetch")
    *progress, message = result.stderr.splitlines()
    assert result.exit_code == 2
    assert all(line.startswith("Fetching") for line in progress)
    assert sum("NLTK's server" in line for line in progress) == 1
    for words in ["no network", "lecture data import", "reuters, encoder, brown, word2vec"]:
        assert words in message
    assert world.leftovers() == []


@pytest.mark.parametrize("corpus", ["reuters", "encoder", "brown"])
def test_offline_forbids_every_download_and_starts_no_program(world, corpus):
    world.patch.setenv("LECTURE_LIB_OFFLINE", "1")
    world.patch.delattr(subprocess, "run")
    with pytest.raises(DataUnavailableError, match=r"LECTURE_LIB_OFFLINE.*lecture data fetch"):
        datasets.fetch(corpus, conda=True)


@pytest.mark.parametrize("zipped", [False, True])
def test_a_copy_on_nltks_path_is_used_even_offline(world, zipped):
    world.patch.setenv("LECTURE_LIB_OFFLINE", "1")
    world.install_nltk(world.folder / "nltk_data", zipped=zipped)
    assert datasets.brown() == RAIN
    assert datasets.word2vec().loc["rain"].tolist() == pytest.approx([0.6, 0.8])


def test_nltks_downloader_is_used_when_the_local_copy_is_broken(world):
    (world.install_nltk(world.folder / "nltk_data") / "corpora" / "brown" / "ca01").unlink()
    world.open_nltk_index()
    assert datasets.brown() == RAIN
    assert world.leftovers() == ["brown.v1.npz"]


def test_a_corrupt_nltk_download_costs_only_its_own_corpus(world):
    file = world.open_nltk_index() / "corpora" / "brown.zip"
    file.write_bytes(file.read_bytes().replace(b"rained", b"snowed"))
    with pytest.raises(DataUnavailableError, match=r"brown.*nltk\.download failed"):
        datasets.fetch("brown", "word2vec")
    assert world.leftovers() == ["word2vec.v1.npz"]


@posix_only
def test_the_terminal_takes_everything_from_conda_forge_in_one_announced_go(world):
    calls = install_conda(world)
    result = world.lecture("fetch", "brown")
    assert result.exit_code == 0
    assert "450 MB" in result.stderr
    assert calls.read_text().count("--channel conda-forge") == 1
    assert calls.read_text().splitlines()[-1].startswith("env remove")
    assert world.leftovers() == ["brown.v1.npz", "word2vec.v1.npz"]
    assert datasets.brown() == RAIN


@posix_only
def test_conda_is_tried_once_however_many_corpora_are_missing(world):
    calls = install_conda(world, works=False)
    result = world.lecture("fetch", "brown", "word2vec")
    assert result.exit_code == 2
    assert "Download error" in result.stderr
    assert (calls.read_text().count("create"), world.leftovers()) == (1, [])


@posix_only
def test_a_notebook_never_starts_conda_and_is_told_every_way(world):
    calls = install_conda(world)
    world.patch.setattr(cache, "in_notebook", lambda: True)
    for attempt in (datasets.brown, lambda: datasets.fetch("brown", conda=True)):
        with pytest.raises(DataUnavailableError) as caught:
            attempt()
        for way in ["data path", "nltk.download", "conda-forge", "lecture data import"]:
            assert way in str(caught.value)
    assert not calls.exists()


def test_a_cache_that_cannot_be_made_is_named_with_the_cure(world):
    world.cache.write_text("a file in the way")
    with pytest.raises(DataUnavailableError, match=r"cannot be written.*LECTURE_LIB_DATA"):
        datasets.reuters()


def test_listing_downloads_nothing_and_an_unknown_name_is_a_mistake(world):
    listing = world.lecture("list", "--credit").stdout
    assert (listing.count("missing"), listing.count("Terms:")) == (5, 5)
    result = world.lecture("fetch", "reuters", "router")
    assert result.exit_code == 2
    assert "'router'" in result.stderr
    assert not world.cache.exists()


def test_if_absent_fetches_only_what_has_no_file(world):
    world.install_nltk(world.folder / "nltk_data")
    world.cache.mkdir()
    (world.cache / "brown.v1.npz").write_bytes(b"unchecked")
    assert world.lecture("fetch", "--if-absent", "brown", "word2vec").exit_code == 0
    assert datasets.status().state[-2:].tolist() == ["damaged", "cached"]
    assert world.lecture("fetch", "--if-absent", "brown", "word2vec").output == ""


def test_what_is_on_request_comes_with_a_fetch_but_not_in_the_background_or_an_export(world):
    listed = world.listing.read_text()
    world.listing.write_text(listed.replace("[encoder]", "[encoder]\non_request=true"))
    world.install_nltk(world.folder / "nltk_data")
    for _ in range(2):  # the second time, nothing else is missing
        background._fetch_the_rest()
    assert not background.start()
    assert "Left out: encoder" in world.lecture("export", world.folder / "all.zip").stdout
    assert cache.absent() == ["encoder"]
    assert world.lecture("fetch", "--if-absent").exit_code == 0  # as before the tests
    assert "encoder" in datasets.export_bundle(world.folder / "all.zip")
