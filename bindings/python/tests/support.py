"""The lab (a real codex with a scripted model), and small tools that several test files use."""

import json
import os
import queue
import subprocess
import sys
import textwrap
import time
import urllib.request
from pathlib import Path

import pytest

from codex_surface import StdioTransport

HOME = Path(__file__).parents[1]
ROOT = HOME.parents[1]
KIT = os.environ["CODEX_SURFACE_KIT"]
HELLO = "Hello, wörld 🌍"
DEADLINE = 60

unix_only = pytest.mark.skipif(os.name == "nt", reason="it needs fork, signals or a POSIX shell")


def fixture(name):
    return json.loads((ROOT / "tests/fixtures" / name).read_bytes())


def call(name, **arguments):
    """The prompt that makes the scripted model call a tool and repeat its result."""
    return f"scenario:tool:{name}:{json.dumps(arguments)}"


def eventually(condition):
    """For what happens in another process, where there is no event to wait on."""
    deadline = time.monotonic() + DEADLINE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def until(items, kind):
    """The events up to and including the first of this type."""
    seen = []
    for item in items:
        seen.append(item)
        if item.type == kind:
            return seen
    raise AssertionError(f"no {kind} among {[item.type for item in seen]}")


async def async_until(items, kind):
    seen = []
    async for item in items:
        seen.append(item)
        if item.type == kind:
            return seen
    raise AssertionError(f"no {kind} among {[item.type for item in seen]}")


class Heard:
    """A listener whose items another thread iterates over."""

    def __init__(self):
        self.items = queue.SimpleQueue()

    def __call__(self, item):
        self.items.put(item)

    def __iter__(self):
        return self

    def __next__(self):
        return self.items.get(timeout=DEADLINE)


class Lab:
    def __init__(self, *arguments, codex=None):
        env = {**os.environ, "CODEX_BIN": str(codex or os.environ["CODEX_BIN"])}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen([KIT, "lab", *arguments], env=env, **pipes)
        self._info = json.loads(self._process.stdout.readline())
        self.workspace = Path(self._info["workspace"])
        transport = StdioTransport(command=Path(self._info["codex"]), env=self._info["env"], cwd=self.workspace)
        self.options = {"transport": transport, "cwd": self.workspace}
        # What a program needs to reach this lab with no options.
        self.env = {**env, **self._info["env"], "PYTHONPATH": str(HOME / "src"), "PYTHONUTF8": "1"}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate()

    def ask(self, method, path):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(urllib.request.Request(self._info["url"] + path, method=method)) as response:
            return json.loads(response.read() or "null")

    def pids(self):
        return self.ask("GET", "/pids")

    def model_requests(self):
        return self.ask("GET", "/requests")

    def start(self, *arguments, python=sys.executable, env=None):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.Popen([python, *map(str, arguments)], env=env or self.env, cwd=self.workspace, **pipes)

    def start_code(self, code, **options):
        return self.start("-W", "error", "-c", textwrap.dedent(code), **options)


def finish(process):
    """A program's exit code, stdout and stderr."""
    with process:
        try:
            stdout, stderr = process.communicate(timeout=DEADLINE)
        finally:
            process.kill()
    return process.returncode, stdout, stderr


def output_of(process):
    code, stdout, stderr = finish(process)
    assert (code, stderr) == (0, "")
    return stdout
