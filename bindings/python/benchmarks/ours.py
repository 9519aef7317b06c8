"""One benchmark case on the fake server, through the public API. It prints one line of JSON for `cargo xtask bench`.

Cases: burst N THREAD K, burst-async N THREAD K, grow BYTES N CONSUMER, paced N RATE, idle SECONDS, soak TURNS, import
"""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from codex_surface import AsyncCodexSurface, CodexSurface, ConversationReplica, Event, StdioTransport

TRANSPORT = StdioTransport(command=os.environ["CODEX_SURFACE_KIT"])
DELTA_BYTES = 5
IMPORT = """
import time
start = time.perf_counter()
from codex_surface import CodexSurface
surface = CodexSurface()
print((time.perf_counter() - start) * 1e6)
"""


class Reader:
    """A listener that reads every delta."""

    def __init__(self, on_end: Callable[[], None]) -> None:
        self.length = 0
        self._on_end = on_end

    def read(self, event: Event) -> None:
        if event.type == "message.delta":
            self.length += len(event.payload.delta)
        elif event.type == "turn.completed":
            self._on_end()


def cpu_us() -> float:
    return time.process_time() * 1e6


def status(field: str) -> int:
    return int(Path("/proc/self/status").read_text().partition(f"{field}:")[2].split()[0])


def expect(actual: int, expected: int) -> None:
    if actual != expected:
        sys.exit(f"expected {expected} but got {actual}")


def burst_report(start: float, readers: list[Reader], deltas: int) -> object:
    used = cpu_us() - start
    expect(sum(reader.length for reader in readers), deltas * DELTA_BYTES)
    # `getrusage` would give the parent's peak where that is higher.
    return {"cpuUs": used, "peakRssKib": status("VmHWM")}


def burst(deltas: str, thread: str, count: str) -> object:
    each, ended = int(deltas) // int(count), threading.Semaphore(0)
    readers = [Reader(ended.release) for _ in range(int(count))]
    with CodexSurface(transport=TRANSPORT) as codex:
        conversations = [codex.start_conversation() if thread == "new" else codex.conversation(thread) for _ in readers]
        for conversation, reader in zip(conversations, readers, strict=True):
            if thread != "new":
                conversation.read_history()
            conversation.on_event(reader.read)
        start = cpu_us()
        for conversation in conversations:
            conversation.send_message(f"burst:{each}:{count}")
        for _ in readers:
            ended.acquire()
        return burst_report(start, readers, each * int(count))


def burst_async(deltas: str, thread: str, count: str) -> object:
    import asyncio

    async def measure() -> object:
        each, ended = int(deltas) // int(count), asyncio.Semaphore(0)
        readers, conversations = [Reader(ended.release) for _ in range(int(count))], []
        async with AsyncCodexSurface(transport=TRANSPORT) as codex:
            for reader in readers:
                conversation = await codex.start_conversation() if thread == "new" else codex.conversation(thread)
                if thread != "new":
                    await conversation.read_history()
                conversation.on_event(reader.read)
                conversations.append(conversation)
            start = cpu_us()
            for conversation in conversations:
                await conversation.send_message(f"burst:{each}:{count}")
            for _ in readers:
                await ended.acquire()
            return burst_report(start, readers, each * int(count))

    return asyncio.run(measure())


def grow(size: str, deltas: str, consumer: str) -> object:
    grown, ended = threading.Event(), threading.Event()
    reader, first = Reader(ended.set), int(size)
    with CodexSurface(transport=TRANSPORT) as codex:
        conversation = codex.start_conversation()
        replica = ConversationReplica(conversation.get_snapshot())

        @conversation.on_event
        def consume(event: Event) -> None:
            if consumer == "replica":
                replica.apply(event)
            reader.read(event)
            if reader.length == first:
                grown.set()

        conversation.send_message(f"grow:{size}:{deltas}:wait")
        grown.wait()
        start = cpu_us()
        codex.request("kit/go", {})
        ended.wait()
        used = cpu_us() - start
    length = len(replica.get_snapshot().messages[-1].text) if consumer == "replica" else reader.length
    expect(length, first + int(deltas) * DELTA_BYTES)
    return {"cpuUs": used}


def paced(deltas: str, rate: str) -> object:
    delays: list[int] = []
    with CodexSurface(transport=TRANSPORT) as codex:

        @codex.on_event
        def note(event: Event) -> None:
            if event.type == "message.delta":
                delays.append(time.time_ns() // 1000 - int(event.payload.delta))

        codex.start_conversation().run(f"paced:{deltas}:{rate}")
    expect(len(delays), int(deltas))
    delays.sort()
    return {"p50Us": delays[len(delays) // 2], "p99Us": delays[len(delays) * 99 // 100]}


def idle(seconds: str) -> object:
    ended = threading.Event()
    with CodexSurface(transport=TRANSPORT) as codex:
        codex.on_event(Reader(ended.set).read)
        codex.start_conversation().run("hi")
        ended.wait()
        start = cpu_us()
        time.sleep(float(seconds))
        return {"cpuUs": cpu_us() - start}


def soak(turns: str) -> object:
    samples, process = [], Path("/proc/self")
    with CodexSurface(transport=TRANSPORT) as codex:
        for turn in range(1, int(turns) + 1):
            conversation = codex.start_conversation()
            expect(len(conversation.run("hi").text), len("OK."))
            codex.forget_conversation(conversation.id)
            if turn % max(1, int(turns) // 10) == 0:
                threads, fds = (len(os.listdir(process / folder)) for folder in ["task", "fd"])
                samples.append({"turns": turn, "rssKib": status("VmRSS"), "threads": threads, "fds": fds})
    return {"samples": samples}


def first_import() -> object:
    return {"wallUs": float(subprocess.check_output([sys.executable, "-c", IMPORT], cwd=Path(__file__).parent))}


CASES: dict[str, Callable[..., object]] = {
    "burst": burst,
    "burst-async": burst_async,
    "grow": grow,
    "paced": paced,
    "idle": idle,
    "soak": soak,
    "import": first_import,
}

if __name__ == "__main__":
    print(json.dumps(CASES[sys.argv[1]](*sys.argv[2:])))
