import asyncio
import inspect

import codex_cli_bin
import pytest
from support import KIT, Lab

from codex_surface import CodexSurface, StdioTransport


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs an `async def` test in a loop of its own."""
    test = pyfuncitem.obj
    if inspect.iscoroutinefunction(test):
        asyncio.run(test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}))
        return True


def pytest_collection_modifyitems(items):
    """Gives the tests that run mypy to one worker, since two mypys at once would lock each other out of their cache."""
    for item in items:
        if "mypy" in item.name:
            item.add_marker(pytest.mark.xdist_group("mypy"))


@pytest.fixture
def lab():
    with Lab() as lab:
        yield lab


@pytest.fixture(params=["pinned", "extra"])
def either_lab(request):
    """Both ends of the supported range: the pinned codex, and the older one that the `codex` extra installs."""
    with Lab(codex=codex_cli_bin.bundled_codex_path() if request.param == "extra" else None) as lab:
        yield lab


@pytest.fixture
def codex(lab):
    with CodexSurface(**lab.options) as codex:
        yield codex


@pytest.fixture
def fake():
    """The options of a surface on the fake server."""
    return {"transport": StdioTransport(command=KIT)}
