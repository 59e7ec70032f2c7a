import json
from importlib import metadata

import pytest
from click.testing import CliRunner

from lecture_lib.cli import main
from lecture_lib.course.doctor import Finding
from lecture_lib.datasets.download.cache import cached_file
from lecture_lib.datasets.download.sources import sources


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURE_LIB_DATA", str(tmp_path))


def test_a_sound_install_with_no_data_passes_with_a_note():
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 0, result.output
    assert [line.split()[0] for line in result.output.splitlines()[:5]] == ["ok"] * 4 + ["note"]
    assert "lecture data fetch" in result.output


def test_each_kind_of_fault_is_named(tmp_path, monkeypatch):
    kernel = tmp_path / "jupyter" / "kernels" / "python3"
    kernel.mkdir(parents=True)
    spec = {"argv": [str(tmp_path / "other-python")], "display_name": "Other", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    version = metadata.version
    monkeypatch.setattr(
        metadata, "version", lambda name: "1.0" if name == "numpy" else version(name)
    )
    monkeypatch.setattr(
        "jupyter_core.paths.jupyter_path",
        lambda *parts: [str(tmp_path.joinpath("jupyter", *parts))],
    )
    cached_file(sources()["sentiment"]).write_bytes(b"half a file")

    result = CliRunner().invoke(main, ["doctor"])
    assert (result.exit_code, result.output.count("PROBLEM")) == (1, 4)
    for cause in ("numpy is 1.0", "other-python", "no widget extension", "damaged: sentiment"):
        assert cause in result.output


def test_a_corpus_that_cannot_be_read_is_a_problem(monkeypatch):
    monkeypatch.setattr("lecture_lib.course.doctor._kernel", lambda: Finding("not started"))
    cached_file(sources()["sentiment"]).mkdir()
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 1
    assert "unreadable: sentiment" in result.output
