"""The three lists of dependencies say the same thing."""

import re
import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def bounds(lines):
    found = {canonicalize_name(r.name): r.specifier for r in map(Requirement, lines)}
    return {name: bound for name, bound in found.items() if name != PROJECT["name"]}


def required(*extras):
    lists = [PROJECT["dependencies"], *(PROJECT["optional-dependencies"][e] for e in extras)]
    return bounds(line for lines in lists for line in lines)


def test_conda_gets_what_pip_gets():
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    assert pip["pip"].pop() == "--editable ."
    assert re.fullmatch(r"python=3\.\d+", conda.pop(0))  # the only form that Binder reads
    assert bounds(conda + pip["pip"]) == required("test", "site", "onnx", "hub")


def test_dependencies_have_lower_bounds_and_no_pins():
    for name, bound in required(*PROJECT["optional-dependencies"]).items():
        assert [part.operator for part in bound] == [">="], name


def test_the_known_good_set_is_names_and_versions_that_meet_the_bounds():
    lines = [s for s in (ROOT / "constraints.txt").read_text().splitlines() if s[0] != "#"]
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", line) for line in lines)
    versions = {canonicalize_name(name): v for name, v in (line.split("==") for line in lines)}
    for name, bound in required(*PROJECT["optional-dependencies"]).items():
        assert name == "pip" or bound.contains(versions[name]), name
