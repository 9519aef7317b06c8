"""`burst N`, `burst-async N`, `shape long|slow N MODE` and `import` through the PyPI package openai-codex."""

import json
import os
import sys
import time
from pathlib import Path

began = time.perf_counter()
from openai_codex import AsyncCodex, Codex, CodexConfig  # noqa: E402

import_micros = (time.perf_counter() - began) * 1e6
CONFIG = CodexConfig(codex_bin=os.environ["CODEX_SURFACE_KIT"])
DELTA = "item/agentMessage/delta"


def report(start: float, size: int, deltas: int) -> None:
    cpu = (time.process_time() - start) * 1e6
    if size != deltas * 5:
        sys.exit("deltas are missing")
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    print(json.dumps({"cpuUs": cpu, "peakRssKib": peak}))


def burst(deltas: int) -> None:
    with Codex(CONFIG) as codex:
        thread = codex.thread_start()
        start, size = time.process_time(), 0
        for event in thread.turn(f"burst:{deltas}").stream():
            if event.method == DELTA:
                size += len(event.payload.delta)
        report(start, size, deltas)


async def burst_async(deltas: int) -> None:
    async with AsyncCodex(CONFIG) as codex:
        thread = await codex.thread_start()
        start, size = time.process_time(), 0
        async for event in (await thread.turn(f"burst:{deltas}")).stream():
            if event.method == DELTA:
                size += len(event.payload.delta)
        report(start, size, deltas)


def long_turn(shape: str, steps: int, mode: str) -> None:
    prompt = f"long:{steps}:20" if shape == "slow" else f"long:{steps}"
    with Codex(CONFIG) as codex:
        thread = codex.thread_start()
        start = time.process_time()
        if mode == "run":
            items = len(thread.run(prompt).items)
        else:
            items = sum(event.method == "item/completed" for event in thread.turn(prompt).stream())
        cpu = (time.process_time() - start) * 1e6
    # Each step has three items, and the prompt and the answer are items too.
    if items != steps * 3 + 2:
        sys.exit("items are missing")
    print(json.dumps({"cpuUs": cpu}))


if sys.argv[1] == "import":
    print(json.dumps({"wallUs": import_micros}))
elif sys.argv[1] == "shape":
    long_turn(sys.argv[2], int(sys.argv[3]), sys.argv[4])
elif sys.argv[1] == "burst":
    burst(int(sys.argv[2]))
else:
    import asyncio

    asyncio.run(burst_async(int(sys.argv[2])))
