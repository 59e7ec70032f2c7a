import errno
import os

import numpy as np
import pytest

from lecture_lib import datasets, files, lm, text
from lecture_lib._storage import DamagedFileError, read_record, replacing, write_record

RECORD = {"weights": np.arange(6.0).reshape(2, 3), "words": ["кошка", "😀"], "bias": np.ones(2)}


def plain(record):
    return {
        key: (value.dtype, value.shape, value.tolist()) if isinstance(value, np.ndarray) else value
        for key, value in record.items()
    }


def write(path, record):
    write_record(path, record, kind="model", version=2)


def read(path):
    return plain(read_record(path, kind="model", version=2))


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "modèle 1"
    write(path, RECORD)
    return path


def test_arrays_and_values_come_back_as_they_were(saved):
    record = {
        **RECORD,
        "half": np.ones((2, 3), np.float16).T,
        "nothing": np.zeros((0, 4), np.int32),
        "single": np.array(True),
        "settings": {"order": np.int64(3), "k": None, "rate": 0.1, "lone": "\ud800"},
    }
    write(saved, record)
    assert read(saved) == plain(record)
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize("name", ["kind", "cell.W", "layer/0", "a.npy"])
def test_an_arrays_name_may_look_like_a_path_or_a_header(saved, name):
    record = {name: np.arange(3), "a": np.ones(1)}
    write(saved, record)
    assert read(saved) == plain(record)


def test_numpy_alone_can_open_the_arrays(saved):
    with np.load(saved) as stored:
        assert stored["weights"].tolist() == [[0, 1, 2], [3, 4, 5]]


def test_every_truncation_is_reported(saved):
    whole = saved.read_bytes()
    for length in range(len(whole)):
        saved.write_bytes(whole[:length])
        with pytest.raises(DamagedFileError, match="modèle 1 is damaged"):
            read(saved)


def harmless_or_reported(path, content, record):
    path.write_bytes(content)
    try:
        return read(path) == plain(record)
    except DamagedFileError:
        return True


def flipped(whole, position, mask):
    return whole[:position] + bytes([whole[position] ^ mask]) + whole[position + 1 :]


@pytest.mark.parametrize("mask", [1, 2, 4, 8, 16, 32, 64, 128, 255])
def test_every_flipped_byte_is_reported_or_harmless(saved, mask):
    whole = saved.read_bytes()
    for position in range(len(whole)):
        assert harmless_or_reported(saved, flipped(whole, position, mask), RECORD), position


def test_damage_to_the_shape_of_a_long_array_is_reported(saved, rng):
    # NumPy acts on an array's description long before zip reaches the checksum at its end.
    record = {"noise": rng.integers(0, 256, size=(99, 999), dtype=np.uint8)}
    write(saved, record)
    whole = saved.read_bytes()
    for position in range(250):
        for mask in (1, 8, 64):
            assert harmless_or_reported(saved, flipped(whole, position, mask), record), position


def test_an_older_version_opens_and_a_newer_one_asks_for_an_update(saved):
    assert plain(read_record(saved, kind="model", version=3)) == plain(RECORD)
    with pytest.raises(ValueError, match=r"newer lecture_lib \(format 2.*Update") as caught:
        read_record(saved, kind="model", version=1)
    assert not isinstance(caught.value, DamagedFileError)


def test_the_wrong_kind_is_named(saved):
    with pytest.raises(ValueError, match="holds a saved model, not a corpus"):
        read_record(saved, kind="corpus", version=2)


@pytest.mark.parametrize("array", [np.ones(2), np.array([{}], dtype=object)])
@pytest.mark.parametrize("save", [np.save, np.savez])
def test_other_numpy_files_are_refused(saved, save, array):
    with saved.open("wb") as file:
        save(file, array)
    with pytest.raises(DamagedFileError, match="not a saved model"):
        read(saved)


def test_a_missing_file_or_folder_is_not_called_damage(tmp_path):
    with pytest.raises(FileNotFoundError):
        read(tmp_path / "absent")
    with pytest.raises(FileNotFoundError, match=r"folder .* does not exist"):
        write(tmp_path / "absent" / "model", RECORD)


@pytest.mark.parametrize("value", [np.array([{}], dtype=object), {1, 2}, [np.ones(2)]])
def test_what_cannot_be_stored_leaves_the_old_file(saved, value):
    with pytest.raises(TypeError, match=r"(?i)store"):
        write(saved, {"value": value})
    assert read(saved) == plain(RECORD)


def test_an_interrupted_write_leaves_the_old_file_and_no_litter(saved):
    def interrupted():
        with replacing(saved) as scratch:
            scratch.write_bytes(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert read(saved) == plain(RECORD)
    assert list(saved.parent.iterdir()) == [saved]


def test_a_tilde_means_the_home_folder_as_it_does_for_tables(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    write_record("~/m.npz", {"n": 1}, kind="model", version=1)
    assert (tmp_path / "m.npz").is_file()
    assert read_record("~/m.npz", kind="model", version=1) == {"n": 1}
    with pytest.raises(FileExistsError, match="not a data bundle"):
        datasets.export_bundle("~/m.npz")


def test_a_name_that_merely_starts_with_a_tilde_is_an_ordinary_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_record("~draft.npz", {"n": 1}, kind="model", version=1)
    assert (tmp_path / "~draft.npz").is_file()
    (tmp_path / "~draft.csv").write_text("text,label\ngood,1\n")
    assert files.read_table("~draft.csv").shape == (1, 2)


@pytest.mark.parametrize(
    "save",
    [
        lambda path: text.BagOfWords().fit(["a"]).save(path),
        lambda path: files.write_arpa(lm.NGramModel(1).fit([["a"]]), path),
    ],
)
def test_a_model_replaces_only_a_file_of_its_own_kind(tmp_path, saved, save):
    (data := tmp_path / "reviews.csv").write_text("text,label\n")
    np.savez(arrays := tmp_path / "mine.npz", x=[1])
    for path in (data, arrays, saved):
        before = path.read_bytes()
        with pytest.raises(FileExistsError, match="left alone"):
            save(path)
        assert path.read_bytes() == before
    save(tmp_path / "new")
    save(tmp_path / "new")


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_a_private_file_stays_private_and_a_protected_one_stays_as_it_is(saved):
    saved.chmod(0o600)
    write(saved, RECORD)
    assert saved.stat().st_mode & 0o777 == 0o600
    saved.chmod(0o444)
    with pytest.raises(PermissionError, match="write-protected"):
        write(saved, {})


def test_a_full_disk_is_blamed_on_the_wanted_file_and_leaves_none(tmp_path, monkeypatch):
    def full(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    monkeypatch.setattr(type(tmp_path), "write_bytes", full)
    with pytest.raises(OSError, match=r"No space.*report\.html'$"):
        files.Report("R", {}).save(tmp_path / "report.html")
    assert not list(tmp_path.iterdir())


def test_what_a_killed_writer_left_is_cleared_and_a_live_ones_is_not(saved):
    dead, live = (saved.with_name(f".{saved.name}.{n}-0123abcd.part") for n in (10**8, os.getpid()))
    dead.touch()
    live.touch()
    write(saved, RECORD)
    assert (dead.exists(), live.exists()) == (False, True)
