"""Loads the native library before any other module needs it, so that a failure names its remedy."""

import importlib
import sysconfig

try:
    importlib.import_module("._native.codex_surface_ffi", __package__)
except (ImportError, OSError) as cause:
    raise ImportError(
        f"codex-surface cannot load its native library for {sysconfig.get_platform()}. Install the wheel for this "
        f"platform and its C library, or install from source, which needs Rust. ({cause})"
    ) from cause
