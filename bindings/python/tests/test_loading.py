"""A package whose native library is missing, or was built for another platform."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import codex_surface


@pytest.mark.parametrize("contents", [None, b"for another platform"])
def test_the_import_error_names_the_platform_and_the_remedy(tmp_path, contents):
    source, copy = Path(codex_surface.__file__).parent, tmp_path / "codex_surface"
    (library,) = (path.name for path in (source / "_native").iterdir() if path.suffix in (".so", ".dylib", ".dll"))
    # Another test may be writing bytecode, through a file that is gone a moment later.
    shutil.copytree(source, copy, ignore=shutil.ignore_patterns(library, "__pycache__"))
    if contents:
        (copy / "_native" / library).write_bytes(contents)
    program = subprocess.run([sys.executable, "-c", "import codex_surface"], cwd=tmp_path, capture_output=True)
    error = program.stderr.decode(errors="replace").splitlines()[-1]
    assert error.startswith("ImportError: ")
    assert f"for {sysconfig.get_platform()}. Install the wheel" in error
    assert library in error
