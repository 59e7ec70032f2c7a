import hashlib
import json
import shutil
import zipfile

import pytest

from lecture_lib import datasets
from lecture_lib.datasets.download import cache

NAMES = ["brown", "word2vec"]


@pytest.fixture
def bundle(world):
    """A bundle of two corpora, in a room with no network and an empty cache."""
    world.patch.setenv("LECTURE_LIB_OFFLINE", "1")
    root = world.install_nltk(world.folder / "nltk_data")
    path = world.folder / "room 101.zip"
    assert world.lecture("export", path, *NAMES).exit_code == 0
    shutil.rmtree(world.cache)
    shutil.rmtree(root)
    return path


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: path.read_bytes() for path in files}


def rewrite(path, changes, *, rehash=False, **settings):
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()} | changes
    manifest = json.loads(entries.pop("manifest.json")) | settings
    entries = {name: content for name, content in entries.items() if content is not None}
    if rehash:
        manifest["sha256"] = {n: hashlib.sha256(c).hexdigest() for n, c in entries.items()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in {"manifest.json": json.dumps(manifest), **entries}.items():
            archive.writestr(name, content)


def test_an_imported_bundle_needs_no_network_and_says_what_it_lacked(world, bundle):
    result = world.lecture("import", bundle)
    assert result.exit_code == 0
    assert "newsgroups, reuters, encoder" in result.stdout
    assert datasets.brown() == [["it", "rained", "."]]
    assert world.leftovers() == ["brown.v1.npz", "word2vec.v1.npz"]


def test_by_default_a_bundle_holds_every_corpus_and_the_encoder(world):
    world.install_nltk(world.folder / "nltk_data")
    path = world.folder / "all.zip"
    exported = datasets.export_bundle(path)
    before = snapshot(world.cache)
    shutil.rmtree(world.cache)
    assert datasets.import_bundle(path) == exported == list(datasets.status().index)
    assert snapshot(world.cache) == before


def test_a_bundle_with_any_wrong_byte_changes_nothing_or_imports_intact(world, bundle):
    good = bundle.read_bytes()
    datasets.import_bundle(bundle)
    intact = snapshot(world.cache)
    refused = 0
    for position in range(0, len(good), 11):
        for bad in (good[:position], good[:position] + b"\xa5" + good[position + 1 :]):
            shutil.rmtree(world.cache, ignore_errors=True)
            bundle.write_bytes(bad)
            try:
                datasets.import_bundle(bundle)
            except ValueError:
                refused += 1
                assert world.leftovers() == []
            else:
                assert snapshot(world.cache) == intact
    assert refused > len(good) / 11


@pytest.mark.parametrize(
    ("changes", "rehash"),
    [
        ({"word2vec.v1.npz": b"not a record"}, False),
        ({"word2vec.v1.npz": b"not a record"}, True),
        ({"word2vec.v1.npz": None}, False),
        ({"unlisted.txt": b""}, False),
    ],
)
def test_one_bad_entry_keeps_the_whole_cache_as_it_was(world, bundle, changes, rehash):
    world.cache.mkdir()
    (world.cache / "brown.v1.npz").write_bytes(b"what was there")
    rewrite(bundle, changes, rehash=rehash)
    result = world.lecture("import", bundle)
    assert result.exit_code == 2
    assert "nothing was imported" in result.stderr
    assert list(snapshot(world.cache).values()) == [b"what was there"]


def test_a_whole_record_with_the_wrong_hash_is_refused(world, bundle):
    rewrite(bundle, {}, sha256={f"{name}.v1.npz": "0" * 64 for name in NAMES})
    with pytest.raises(ValueError, match="damaged"):
        datasets.import_bundle(bundle)


def test_no_entry_lands_outside_the_cache(world, bundle):
    strays = ["../stray", "../../stray", "..\\stray", str(world.folder / "stray"), "x/brown.v1.npz"]
    world.patch.setenv("LECTURE_LIB_DATA", str(inner := world.folder / "deep" / "cache"))
    rewrite(bundle, dict.fromkeys(strays, b"x"), rehash=True)
    before = snapshot(world.folder)
    world.lecture("import", bundle)
    assert snapshot(world.folder).keys() - before.keys() <= {inner / f"{n}.v1.npz" for n in NAMES}


def test_a_newer_bundle_asks_for_an_update(world, bundle):
    rewrite(bundle, {}, version=2, sha256=None)
    with pytest.raises(ValueError, match="Update lecture_lib"):
        datasets.import_bundle(bundle)


def test_records_of_another_format_are_left_out(world, bundle):
    rewrite(bundle, {"brown.v1.npz": None, "brown.v9.npz": b"later"}, rehash=True)
    assert datasets.import_bundle(bundle) == ["word2vec"]


def test_an_export_that_cannot_finish_keeps_the_old_bundle(world, bundle):
    before = snapshot(world.folder)
    assert world.lecture("export", bundle).exit_code == 2
    assert snapshot(world.folder) == before


def test_export_replaces_a_bundle_but_no_other_file(world, bundle):
    datasets.import_bundle(bundle)
    assert datasets.export_bundle(bundle, "brown") == datasets.import_bundle(bundle) == ["brown"]
    notes = world.folder / "notes.txt"
    notes.write_text("my notes")
    assert world.lecture("export", notes, "brown").exit_code == 2
    assert notes.read_text() == "my notes"


def test_a_read_only_cache_is_loaded_listed_and_exported_without_a_write(world, bundle):
    datasets.import_bundle(bundle)
    # Permissions do not bind the superuser, so the only door to writing is removed as well.
    world.patch.delattr(cache, "workshop")
    world.cache.chmod(0o555)
    try:
        before = world.cache.stat().st_mtime_ns, snapshot(world.cache)
        assert len(datasets.brown()) == 1
        for words in (["list"], ["fetch", *NAMES], ["export", bundle, *NAMES]):
            assert world.lecture(*words).exit_code == 0
        assert (world.cache.stat().st_mtime_ns, snapshot(world.cache)) == before
    finally:
        world.cache.chmod(0o755)
