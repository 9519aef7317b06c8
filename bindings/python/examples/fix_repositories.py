"""Has Codex fix the failing tests of several repositories, and undoes its changes wherever they still fail.

Usage: python fix_repositories.py FOLDER... [--test COMMAND] [--max-tokens N] [--jobs N]

It prints one line of JSON for each folder. The test command runs outside the sandbox, on code that the agent has
changed, so run this where you would run a stranger's pull request.
"""

import argparse
import asyncio
import json
import subprocess
import sys
from dataclasses import asdict, dataclass
from itertools import permutations
from pathlib import Path
from typing import Any, Literal

from codex_surface import AsyncCodexSurface, AsyncConversation, CodexSurfaceError, RetryOptions

HOUR_MS = 3_600_000


@dataclass
class Fix:
    """What the agent says of its work."""

    cause: str
    change: str


@dataclass
class Report:
    folder: str
    outcome: Literal["passing", "fixed", "undone", "failed"]
    tokens: int = 0
    fix: Fix | None = None
    problem: str | None = None


class Progress:
    def __init__(self, total: int) -> None:
        self.total, self.done, self.tokens = total, 0, 0

    def add(self, report: Report) -> None:
        self.done, self.tokens = self.done + 1, self.tokens + report.tokens
        self.draw()

    def draw(self) -> None:
        bar = "#" * (30 * self.done // self.total)
        end = "\r" if sys.stderr.isatty() and self.done < self.total else "\n"
        print(f"[{bar:.<30}] {self.done}/{self.total}, {self.tokens:,} tokens", end=end, file=sys.stderr, flush=True)


async def tests_pass(folder: Path, command: str) -> bool:
    quiet = subprocess.DEVNULL
    process = await asyncio.create_subprocess_shell(command, cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet)
    return await process.wait() == 0


async def undo(conversation: AsyncConversation, report: Report) -> Report:
    """Puts back what the conversation changed. A retry is a turn of its own, so this starts from the first."""
    turn_ids = conversation.get_snapshot().turn_ids
    if turn_ids and (conflicts := (await conversation.restore_files(turn_ids[0])).conflicts):
        report.problem = f"{report.problem}; not undone, as these have changed since: {', '.join(conflicts)}"
    elif turn_ids:
        report.outcome = "undone"
    return report


async def fix(codex: AsyncCodexSurface, folder: Path, command: str, max_tokens: int) -> Report:
    if await tests_pass(folder, command):
        return Report(str(folder), "passing")
    report = Report(str(folder), "failed")
    try:
        conversation = await codex.start_conversation(cwd=folder)
        try:
            result = await conversation.run(
                f"`{command}` fails in {folder.name}. Fix the code, and leave the tests as they are.",
                output_type=Fix,
                max_tokens=max_tokens,
                retry=RetryOptions(max_wait_ms=6 * HOUR_MS),
            )
            usage, report.fix = result.total_usage, result.output
            report.problem = None if await tests_pass(folder, command) else "the tests still fail"
        except CodexSurfaceError as error:
            usage, report.problem = error.total_usage, str(error)
        report.tokens = usage.total_tokens if usage else 0
        if report.problem:
            return await undo(conversation, report)
        report.outcome = "fixed"
    except CodexSurfaceError as error:
        report.problem = "; ".join(filter(None, [report.problem, str(error)]))
    return report


async def main(arguments: list[str], **surface_options: Any) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--test", default="python -m pytest", help="the shell command that runs a folder's tests")
    parser.add_argument("--max-tokens", type=int, default=2_000_000, help="the budget of each folder")
    parser.add_argument("--jobs", type=int, default=4, help="how many folders to work on at once")
    args = parser.parse_args(arguments)
    folders = list(dict.fromkeys(folder.resolve() for folder in args.folders))
    if missing := [str(folder) for folder in folders if not folder.is_dir()]:
        parser.error(f"not a folder: {', '.join(missing)}")
    if any(inner.is_relative_to(outer) for inner, outer in permutations(folders, 2)):
        parser.error("one folder is inside another, so their changes could not be undone apart")
    if min(args.jobs, args.max_tokens) < 1:
        parser.error("--jobs and --max-tokens must be at least 1")

    slots, progress = asyncio.Semaphore(args.jobs), Progress(len(folders))

    async def work(codex: AsyncCodexSurface, folder: Path) -> bool:
        async with slots:
            report = await fix(codex, folder, args.test, args.max_tokens)
        print(json.dumps(asdict(report)), flush=True)
        progress.add(report)
        return report.problem is None

    progress.draw()
    async with AsyncCodexSurface(
        permission_mode="workspace-write", checkpoints=True, auto_select_first_conversation=False, **surface_options
    ) as codex:
        done = await asyncio.gather(*(work(codex, folder) for folder in folders))
    return 0 if all(done) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1:])))
