"""The fixture `codex_lab`. pytest finds this module through the package's entry point."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import pytest

from .testing import Lab, StartLab, start_lab


@pytest.fixture
def codex_lab(request: pytest.FixtureRequest) -> Iterator[StartLab]:
    """Starts labs as `codex_surface.testing.start_lab` does, and closes them when the test ends."""
    failed_before = request.session.testsfailed
    with ExitStack() as labs:

        def start(*args: Any, **options: Any) -> Lab:
            lab = start_lab(*args, **options)
            # pytest does not raise a test's error inside its fixtures, but it has counted the failure by now.
            labs.callback(lambda: lab._close(is_abandoned=request.session.testsfailed > failed_before))
            return lab

        yield start
