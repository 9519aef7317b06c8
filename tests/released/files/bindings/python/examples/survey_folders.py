"""Asks Codex about several folders at once, and prints a typed report on each as JSON Lines.

Usage: python survey_folders.py FOLDER... [--question TEXT] [--jobs N]
"""

import argparse
import asyncio
import json
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from codex_surface import AsyncCodexSurface, CodexSurfaceError


@dataclass
class Report:
    summary: str
    languages: list[str]
    tests: Literal["none", "some", "thorough"]


async def survey(codex: AsyncCodexSurface, folder: Path, question: str, slots: asyncio.Semaphore) -> bool:
    """Prints one folder's report, or why there is none. A failure leaves the other folders running."""
    try:
        async with slots:
            conversation = await codex.start_conversation(cwd=folder.resolve())
            result = await conversation.run(question, output_type=Report, timeout_ms=600_000)
    except CodexSurfaceError as error:
        print(f"{folder}: {error}", file=sys.stderr)
        return False
    codex.forget_conversation(conversation.id)
    print(json.dumps({"folder": str(folder), **asdict(result.output)}), flush=True)
    return True


async def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--question", default="Look through this folder. What is it, and how well is it tested?")
    parser.add_argument("--jobs", type=int, default=4, help="how many folders to work on at once")
    args = parser.parse_args()
    if missing := [str(folder) for folder in args.folders if not folder.is_dir()]:
        parser.error(f"not a folder: {', '.join(missing)}")
    if args.jobs < 1:
        parser.error("--jobs must be at least 1")

    slots = asyncio.Semaphore(args.jobs)
    async with AsyncCodexSurface(permission_mode="read-only", auto_select_first_conversation=False) as codex:
        done = await asyncio.gather(*(survey(codex, folder, args.question, slots) for folder in args.folders))
    return 0 if all(done) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
