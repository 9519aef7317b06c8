"""Installs `CODEX_SURFACE_PACKAGE`, a wheel or a git URL, into an empty environment outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import HELLO, ROOT, output_of

from codex_surface.testing import start_lab

PROGRAM = """
    import asyncio, importlib.metadata, importlib.resources, sys
    import codex_surface
    from codex_surface import AsyncCodexSurface, CodexSurface, find_codex

    assert codex_surface.__file__.startswith(sys.prefix)
    assert codex_surface.__version__ == importlib.metadata.version("codex-surface")
    assert importlib.resources.files("codex_surface").joinpath("py.typed").is_file()
    assert "codex_surface.testing" not in sys.modules
    print("codex_cli_bin" in find_codex().parts)

    def show(event):
        if event.type == "message.delta" and event.payload.phase == "final_answer":
            print(event.payload.delta, end="")

    async def main():
        async with AsyncCodexSurface() as codex:
            codex.on_event(show)
            await (await codex.start_conversation()).run("scenario:text")

    with CodexSurface() as codex:
        codex.on_event(show)
        codex.start_conversation().run("scenario:text")
    asyncio.run(main())
"""

HIDDEN_FAILURE = """
import contextlib, codex_surface

def test_an_app_that_hides_errors(codex_lab):
    with codex_surface.CodexSurface(**codex_lab([]).options) as codex, contextlib.suppress(Exception):
        codex.start_conversation().run("Go")
"""


def test_the_installed_package_runs_a_turn_with_no_rust(lab, tmp_path):
    package, uv = os.environ["CODEX_SURFACE_PACKAGE"], [sys.executable, "-m", "uv"]
    venv = tmp_path / "an énvironment"
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    path = os.pathsep.join(folder for folder in os.get_exec_path() if not shutil.which("cargo", path=folder))
    subprocess.run([*uv, "venv", "--python", sys.executable, venv], cwd=tmp_path, check=True)
    if package.startswith("git+"):
        # Older pips refuse `name[extra] @ git+file:///`, so the extra is added to what is already installed.
        for requirement in (package, "codex-surface[codex]"):
            install = [sys.executable, "-m", "pip", "--python", python, "install", requirement]
            subprocess.run(install, cwd=tmp_path, check=True)
    else:
        install = [*uv, "pip", "install", "--python", python, f"codex-surface[codex] @ {Path(package).as_uri()}"]
        subprocess.run(install, cwd=tmp_path, env={**os.environ, "PATH": path}, check=True)

    env = {name: value for name, value in {**lab.env, "PATH": path}.items() if name != "PYTHONPATH"}
    assert output_of(lab.start_code(PROGRAM, python=python, env=env)) == f"False\n{HELLO}{HELLO}"
    del env["CODEX_BIN"]
    assert output_of(lab.start_code(PROGRAM, python=python, env=env)) == f"True\n{HELLO}{HELLO}"
    assert lab.pids() == []

    subprocess.run([*uv, "pip", "install", "--python", python, f"pytest=={pytest.__version__}"], check=True)
    assert_the_manuals_tests_pass(python, tmp_path, {**env, "HOME": str(Path.home())})


def assert_the_manuals_tests_pass(python, project, env):
    """The fixture comes from the package's entry point, and codex from its extra."""
    samples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/testing.md").read_text("utf-8"), re.DOTALL)
    for number, code in enumerate([*samples, HIDDEN_FAILURE]):
        (project / f"test_{number}.py").write_text(code, "utf-8")

    def run(*arguments, **variables):
        command = [python, "-m", "pytest", "-q", *arguments]
        return subprocess.run(command, cwd=project, env=env | variables, capture_output=True, text=True).stdout

    # This lab is the provider of the user's own Codex.
    with start_lab([{"shell": "echo Hello > notes.md"}, {"say": "Fixed."}]) as provider:
        assert "1 passed" in run("test_1.py", RECORD="1", CODEX_HOME=provider.options["codex_home"])
    printed = run("test_0.py", "test_1.py", "test_2.py")
    assert "3 passed, 1 error" in printed and "LabError: the script ran out" in printed, printed
