"""One benchmark case on the fake server, through the public API. It prints one line of JSON for `cargo xtask bench`.

Cases: shape SHAPE SIZE MODE, burst N THREAD K, burst-async N THREAD K, grow BYTES N CONSUMER, paced N RATE,
idle SECONDS, open THREAD TURNS VIEW, soak TURNS ENDING, import
"""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from codex_surface import (
    AsyncCodexSurface,
    CodexSurface,
    Conversation,
    ConversationReplica,
    Event,
    HistoryItemsView,
    Snapshot,
    StdioTransport,
    Subscription,
)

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


def expect(actual: object, expected: object) -> None:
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


class Consumer:
    """Follows a conversation as a `listener`, `stream`, `replica` or `view`, or for `run` not at all."""

    def __init__(self, conversation: Conversation, mode: str) -> None:
        self._conversation, self._mode = conversation, mode
        self._replica = ConversationReplica(conversation.get_snapshot()) if mode == "replica" else None
        self._shown: Snapshot | None = None
        self._progress = threading.Condition()
        self._turns_ended = self._length = self._resynchronizations = 0
        self._subscription: Subscription | None = None
        if mode == "view":
            self._subscription = conversation.on_state_change(self._show)
        elif mode in ("listener", "replica"):
            self._subscription = conversation.on_event(self._hear)

    def _hear(self, event: Event) -> None:
        if self._replica is not None:
            self._replica.apply(event)
        if event.type == "message.delta" or event.type == "plan.delta":
            self._length += len(event.payload.delta)
        elif event.type == "message.updated":
            parts = event.payload.message.parts
            self._length += len(parts) + len(parts[-1].type if parts else "")
        elif event.type == "conversation.queueChanged":
            self._length += len(event.payload.queued_prompts)
        elif event.type == "conversation.resynchronized":
            self._resynchronizations += 1
            self._reach(self._turns_ended)
        elif event.type == "turn.completed":
            self._reach(self._turns_ended + 1)

    def _show(self, snapshot: Snapshot) -> None:
        self._shown = snapshot
        self._length += len(snapshot.messages[-1].parts) if snapshot.messages else 0
        if snapshot.turns and snapshot.turns[-1].status != "inProgress":
            self._reach(len(snapshot.turns))

    def _reach(self, turns: int) -> None:
        with self._progress:
            self._turns_ended = turns
            self._progress.notify()

    def play(self, prompt: str, turn: int, stored: int = 0) -> None:
        """Sends the prompt of this turn, counted from 1 after those that were stored, and waits to see it end."""
        if self._mode == "run":
            expect(self._conversation.run(prompt).text, "OK.")
            return
        if self._mode == "stream":
            for event in self._conversation.stream(prompt):
                self._hear(event)
            expect(self._turns_ended, turn)
            return
        self._conversation.send_message(prompt)
        awaited = turn + (stored if self._mode == "view" else 0)
        with self._progress:
            self._progress.wait_for(lambda: self._turns_ended >= awaited or self._resynchronizations)

    def check(self) -> None:
        if self._subscription:
            self._subscription.caught_up()
        if self._resynchronizations:
            sys.exit("the listener was resynchronized")
        copy = self._replica.get_snapshot() if self._replica else self._shown
        if copy is not None and copy.messages != self._conversation.get_snapshot().messages:
            sys.exit(f"the {self._mode}'s messages differ from the conversation's")


def shape(name: str, size: str, mode: str) -> object:
    count, history = int(size), None
    words = {"prompt": count // 5, "queue": 10_000}.get(name, 0)
    prompt = "word " * words or (f"long:{size}:20" if name == "slow" else f"{name}:{size}")
    with CodexSurface(transport=TRANSPORT) as codex:
        codex.connect()
        conversation = codex.conversation(f"worked-{size}") if name == "history" else codex.start_conversation()
        consumer = Consumer(conversation, mode)
        written, resident, start = codex.request("kit/written", {})["bytes"], status("VmRSS"), cpu_us()
        if name == "runs":
            for turn in range(1, count + 1):
                consumer.play("hi", turn)
        elif name == "queue":
            for queued in ["wait", *[prompt] * (count - 1)]:
                conversation.send_message(queued)
            codex.request("kit/go", {})
            consumer.play(prompt, count + 1)
        elif name == "history":
            history = conversation.read_history()
            consumer.play("hi", 1, stored=count)
        else:
            consumer.play(prompt, 1)
        used, grown = cpu_us() - start, status("VmHWM") - resident
        written = codex.request("kit/written", {})["bytes"] - written
        del history
        consumer.check()
    return {"cpuUs": used, "grownKib": grown, "serverBytes": written}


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


def open_by_reference(thread: str, turns: str, view: HistoryItemsView) -> object:
    with CodexSurface(transport=TRANSPORT, history_items_view=view, content_by_reference=True) as codex:
        conversation = codex.conversation(f"{thread}-{turns}")
        while conversation.load_older_history().has_older:
            pass
        expect(len(conversation.get_snapshot().turns), int(turns))
        return {"peakRssKib": status("VmHWM")}


def soak(turns: str, ending: str) -> object:
    samples, process = [], Path("/proc/self")
    with CodexSurface(transport=TRANSPORT, release_idle_after_ms=50 if ending == "released" else None) as codex:
        first = codex.start_conversation()
        for turn in range(1, int(turns) + 1):
            conversation = codex.start_conversation()
            expect(len(conversation.run("hi").text), len("OK."))
            if ending == "forgotten":
                codex.forget_conversation(conversation.id)
            if turn % max(1, int(turns) // 10) == 0:
                threads, fds = (len(os.listdir(process / folder)) for folder in ["task", "fd"])
                memory, loaded = status("VmRSS"), len(codex.request("thread/loaded/list")["data"])
                samples.append({"turns": turn, "rssKib": memory, "threads": threads, "fds": fds, "loaded": loaded})
        expect(first.run("hi").text, "OK.")
    return {"samples": samples}


def first_import() -> object:
    return {"wallUs": float(subprocess.check_output([sys.executable, "-c", IMPORT], cwd=Path(__file__).parent))}


CASES: dict[str, Callable[..., object]] = {
    "shape": shape,
    "burst": burst,
    "burst-async": burst_async,
    "grow": grow,
    "paced": paced,
    "idle": idle,
    "open": open_by_reference,
    "soak": soak,
    "import": first_import,
}

if __name__ == "__main__":
    print(json.dumps(CASES[sys.argv[1]](*sys.argv[2:])))
