"""Builds the native library and the lab for the wheel. The Python side is committed, so no generator is compiled.

CODEX_SURFACE_LIBRARY names a library to take instead, and CODEX_SURFACE_WHEEL_PLATFORM the platform that it is for.
The lab's executable is taken from beside the library.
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
LIBRARY = "codex_surface_ffi"


class NativeLibrary(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        library = Path(os.environ.get("CODEX_SURFACE_LIBRARY") or self.build_library())
        platform = os.environ.get("CODEX_SURFACE_WHEEL_PLATFORM") or next(iter(platform_tags()))
        build_data.update(tag=f"py3-none-{platform}", pure_python=False)
        files = [library, library.with_name("codex-surface-lab" + ".exe" * (library.suffix == ".dll"))]
        if version == "editable":
            for file in files:
                placed = Path(self.root, "src", NATIVE, file.name)
                # Writing over a library would crash any process that has it loaded.
                placed.unlink(missing_ok=True)
                shutil.copy(file, placed)
        else:
            build_data["force_include"].update({str(file): f"{NATIVE}/{file.name}" for file in files})
            build_data["force_include"][str(Path(self.root, "../../LICENSE").resolve())] = "codex_surface/LICENSE"

    def build_library(self) -> str:
        if not shutil.which("cargo"):
            raise RuntimeError("Building codex-surface from source needs Rust, and cargo is not on PATH.")
        command = ["cargo", "build", "--release", "--package=codex-surface-uniffi", "--package=codex-surface-lab"]
        command.append("--message-format=json-render-diagnostics")
        printed = subprocess.run(command, cwd=self.root, stdout=subprocess.PIPE, check=True).stdout
        built = next(it for it in map(json.loads, printed.splitlines()) if it.get("target", {}).get("name") == LIBRARY)
        return next(file for file in built["filenames"] if file.endswith((".so", ".dylib", ".dll")))
