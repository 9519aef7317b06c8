"""Builds the native library and puts it in the wheel. Its Python side is committed, so no generator is compiled.

CODEX_SURFACE_LIBRARY names a library to take instead, and CODEX_SURFACE_WHEEL_PLATFORM the platform that it is for.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

NATIVE = "codex_surface/_native"


class NativeLibrary(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        library = Path(os.environ.get("CODEX_SURFACE_LIBRARY") or self.build_library())
        platform = os.environ.get("CODEX_SURFACE_WHEEL_PLATFORM") or next(iter(platform_tags()))
        build_data.update(tag=f"py3-none-{platform}", pure_python=False)
        if version == "editable":
            placed = Path(self.root, "src", NATIVE, library.name)
            # Writing over a library would crash any process that has it loaded.
            placed.unlink(missing_ok=True)
            shutil.copy(library, placed)
        else:
            build_data["force_include"][str(library)] = f"{NATIVE}/{library.name}"
            build_data["force_include"][str(Path(self.root, "../../LICENSE").resolve())] = "codex_surface/LICENSE"

    def build_library(self) -> str:
        if not shutil.which("cargo"):
            raise RuntimeError("Building codex-surface from source needs Rust, and cargo is not on PATH.")
        command = ["cargo", "rustc", "--release", "--package=codex-surface-uniffi", "--crate-type=cdylib"]
        command.append("--message-format=json-render-diagnostics")
        printed = subprocess.run(command, cwd=self.root, stdout=subprocess.PIPE, check=True).stdout
        built = [message for message in map(json.loads, printed.splitlines()) if "filenames" in message][-1]
        return next(file for file in built["filenames"] if file.endswith((".so", ".dylib", ".dll")))
