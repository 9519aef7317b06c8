"""What is installed: this package's version, and the codex that it would run."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from ._codec import decode, native, to_json
from ._model import StdioTransport
from ._native import codex_surface_ffi as ffi

__version__: str = decode(ffi.native_call_static("version", "{}"), str)


def with_package_binary(options: Mapping[str, object]) -> dict[str, Any]:
    """Offers the binary of `openai-codex-cli-bin` to a child transport. Bad options are left for the core to name."""
    plain: dict[str, Any] = msgspec.json.decode(to_json(options))
    transport = plain.setdefault("transport", {})
    if isinstance(transport, dict) and transport.get("type", "stdio") == "stdio":
        with suppress(ImportError, FileNotFoundError):
            from codex_cli_bin import bundled_codex_path

            if isinstance(discovery := transport.setdefault("executableDiscovery", {}), dict):
                discovery.setdefault("packageBinary", str(bundled_codex_path()))
    return plain


def find_codex(transport: StdioTransport | None = None) -> Path:
    """The codex that a surface with this transport would run. Raises `codex_not_found` if there is none."""
    arguments = with_package_binary({"transport": transport or {}})
    return Path(decode(native(ffi.native_call_static, "find_codex", to_json(arguments)), str))
