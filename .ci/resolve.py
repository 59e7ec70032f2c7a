"""Check that every system and every Python can install the course from wheels alone."""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)

failures = 0
for system, python in product(SYSTEMS, PYTHONS):
    if (system, python) == ("aarch64-pc-windows-msvc", "3.11"):
        continue  # Jupyter needs PyYAML, which has no such wheel. start.py says so.
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary=:all:"]
    command += [f"--python-platform={system}", f"--python-version={python}", "pyproject.toml"]
    settings = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"}
    result = subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, text=True)
    print(system, python, result.stderr if result.returncode else "resolves", flush=True)
    failures += result.returncode != 0
sys.exit(failures)
