"""The table of lifetime cases that every language runs, on the blocking and on the asyncio client."""

import _thread
import asyncio
import inspect
import signal
import threading
import time
from contextlib import suppress

import pytest
from support import DEADLINE, async_until, fixture, until

from codex_surface import AsyncCodexSurface, CodexSurface, CodexSurfaceError, Tool, ToolCall, cancellation


class Client:
    """Lets one async function drive either client. The blocking one is called on threads, and gets plain callbacks."""

    def __init__(self, is_async, options, given):
        self.is_async, self.options, self.given = is_async, options, given
        self.errors, self.has_exited = [], False
        self.case_is_over = asyncio.Event()
        self.started, self.cancelled = asyncio.Event(), asyncio.Event()

    async def start(self, **options):
        kind = AsyncCodexSurface if self.is_async else CodexSurface
        self.codex = kind(**self.options, **options, on_listener_error=self.errors.append)
        self.conversation = await self.call(self.codex.start_conversation)

    async def call(self, method, *arguments, **options):
        if inspect.iscoroutinefunction(method):
            return await method(*arguments, **options)
        return await asyncio.to_thread(method, *arguments, **options)

    def callback(self, function):
        loop = asyncio.get_running_loop()

        def plain(call: ToolCall):
            return asyncio.run_coroutine_threadsafe(function(call), loop).result()

        async def awaited(call: ToolCall):
            return await function(call)

        return awaited if self.is_async else plain

    def tools(self, function):
        return [Tool(self.callback(function), name=self.given["tool"])]

    def run(self, prompt=None, **options):
        return asyncio.ensure_future(self.call(self.conversation.run, prompt or self.given["prompt"], **options))

    async def close(self):
        await self.call(self.codex.close)

    async def read(self, events):
        return [event async for event in events] if self.is_async else await asyncio.to_thread(list, events)

    async def until(self, events, kind):
        return (await (async_until(events, kind) if self.is_async else asyncio.to_thread(until, events, kind)))[-1]

    async def wait_to_be_cancelled(self, _=None):
        self.started.set()
        if self.is_async:
            with suppress(asyncio.CancelledError):
                await asyncio.Event().wait()
        elif not await asyncio.to_thread(cancellation().wait, DEADLINE):
            return
        self.cancelled.set()

    async def throw(self, _):
        raise RuntimeError(self.given["message"])

    async def reported(self):
        await self.close()
        return sum(self.given.get("message", "") in str(error) for error in self.errors)

    def file_exists(self):
        return (self.options["cwd"] / self.given["file"]).exists()


async def error_of(awaitable):
    try:
        await awaitable
    except CodexSurfaceError as error:
        return error.code
    return None


CASES = {}


def case(function):
    CASES[function.__name__] = function
    return function


@case
async def close_fails_calls_in_flight(client, given):
    await client.start()
    events, run = client.conversation.events(), client.run()
    await client.until(events, "turn.started")
    closes = [await error_of(client.close()) for _ in range(2)]
    return {"runError": await error_of(run), "closeErrors": closes}


@case
async def calls_after_close(client, given):
    async def stream():
        await client.read(client.conversation.stream(given["prompt"]))

    await client.start()
    await client.run()
    await client.close()
    return {
        "connectError": await error_of(client.call(client.codex.connect)),
        "runError": await error_of(client.run()),
        "streamError": await error_of(stream()),
        "snapshotMessages": len(client.conversation.get_snapshot().messages),
    }


@case
async def listening_after_close(client, given):
    heard, events = [], []

    async def listen():
        with client.codex.on_event(heard.append) as subscription:
            await client.call(subscription.caught_up)
        events.extend(await client.read(client.codex.events()))

    await client.start()
    await client.close()
    return {"error": await error_of(listen()), "listenerCalls": len(heard), "events": len(events)}


@case
async def close_waits_for_listeners(client, given):
    seen = {"deltas": 0, "finished": False}

    async def listener(event):
        seen["deltas"] += event.type == "message.delta"
        if event.type == "turn.completed":
            await asyncio.sleep(given["blockMs"] / 1000)
            seen["finished"] = True

    await client.start()
    client.conversation.on_event(client.callback(listener))
    await client.run()
    await client.close()
    return dict(seen)


@case
async def close_gives_up_on_a_stalled_listener(client, given):
    finished = asyncio.Event()

    async def listener(event):
        await client.case_is_over.wait()
        finished.set()

    await client.start()
    with client.conversation.on_event(client.callback(listener)):
        result = await client.run()
        return {"text": result.text, "closeError": await error_of(client.close()), "finished": finished.is_set()}


@case
async def close_inside_a_listener(client, given):
    closed = asyncio.get_running_loop().create_future()

    async def listener(event):
        if event.type == "turn.completed":
            began, error = time.monotonic(), await error_of(client.close())
            closed.set_result({"closeError": error, "wasPrompt": time.monotonic() - began < given["promptMs"] / 1000})

    await client.start()
    client.conversation.on_event(client.callback(listener))
    # The close may overtake the answer to this call.
    await error_of(client.call(client.conversation.send_message, given["prompt"]))
    return {**await closed, "connectError": await error_of(client.call(client.codex.connect))}


@case
async def close_waits_for_the_exit_hook(client, given):
    exits = []

    async def on_exit(exit):
        await asyncio.sleep(given["blockMs"] / 1000)
        exits.append(exit)

    await client.start(on_exit=client.callback(on_exit))
    await client.close()
    return {"exits": len(exits)}


@case
async def close_cancels_a_tool(client, given):
    await client.start(tools=client.tools(client.wait_to_be_cancelled))
    run = client.run()
    await client.started.wait()
    await client.close()
    cancelled = await client.cancelled.wait()
    return {"runError": await error_of(run), "cancelled": cancelled, "reported": await client.reported()}


@case
async def interrupt_cancels_a_tool(client, given):
    await client.start(tools=client.tools(client.wait_to_be_cancelled))
    run = client.run()
    await client.started.wait()
    await client.call(client.conversation.interrupt)
    cancelled = await client.cancelled.wait()
    return {"status": (await run).status, "cancelled": cancelled, "reported": await client.reported()}


def cancel_with_ctrl_c(client, calls):
    """Ctrl-C is how a blocking run is cancelled, and it comes to the main thread. Says if the handler was told."""
    told = threading.Event()

    def handler(approval):
        calls.append(approval)
        _thread.interrupt_main()
        if cancellation().wait(DEADLINE):
            told.set()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            client.conversation.run(client.given["prompt"], on_approval=handler)
    finally:
        signal.signal(signal.SIGINT, before)
    return told.wait(DEADLINE)


@case
async def cancelling_a_run_cancels_its_handler(client, given):
    calls = []

    async def handler(approval):
        calls.append(approval)
        await client.wait_to_be_cancelled()

    await client.start()
    events = client.conversation.events()
    if client.is_async:
        run = client.run(on_approval=handler)
        await client.started.wait()
        run.cancel()
        cancelled = await client.cancelled.wait()
    else:
        cancelled = cancel_with_ctrl_c(client, calls)
    status = (await client.until(events, "turn.completed")).payload.status
    seen = {"status": status, "cancelled": cancelled, "reported": await client.reported()}
    return {**seen, "handlerCalls": len(calls), "fileExists": client.file_exists()}


@case
async def a_late_answer_is_ignored(client, given):
    ended, returned = asyncio.Event(), asyncio.Event()

    async def handler(approval):
        await client.wait_to_be_cancelled()
        await ended.wait()
        returned.set()
        return "approve"

    await client.start()
    run = client.run(on_approval=client.callback(handler))
    await client.started.wait()
    await client.call(client.conversation.interrupt)
    status = (await run).status
    ended.set()
    await returned.wait()
    text = (await client.run(given["nextPrompt"])).text
    return {"status": status, "nextText": text, "fileExists": client.file_exists(), "reported": await client.reported()}


@case
async def a_throwing_handler_denies(client, given):
    await client.start()
    result = await client.run(on_approval=client.callback(client.throw))
    return {"status": result.status, "fileExists": client.file_exists(), "reported": await client.reported()}


@case
async def a_throwing_tool_fails_its_call(client, given):
    await client.start(tools=client.tools(client.throw))
    result = await client.run()
    [part] = [part for part in result.messages[-1].parts if part.type == "tool"]
    return {"status": result.status, "toolStatus": part.status, "reported": await client.reported()}


@case
async def a_throwing_listener_goes_on(client, given):
    deltas = []

    async def listener(event):
        if event.type == "message.delta":
            deltas.append(event)
            await client.throw(event)

    await client.start()
    client.conversation.on_event(client.callback(listener))
    result = await client.run()
    return {"status": result.status, "reported": await client.reported(), "deltas": len(deltas)}


async def crash(client, on_stderr, after_crash=lambda: None):
    """Runs a prompt at which the server exits, and gives what the exit hook heard."""
    exited = asyncio.get_running_loop().create_future()

    async def on_exit(exit):
        client.has_exited = True
        exited.set_result(exit)

    await client.start(reconnect=False, on_stderr=client.callback(on_stderr), on_exit=client.callback(on_exit))
    assert await error_of(client.run()) == "connection_lost"
    after_crash()
    return await exited


@case
async def a_throwing_hook_goes_on(client, given):
    return {"exitCode": (await crash(client, client.throw)).code, "reported": await client.reported()}


@case
async def a_stalled_hook_misses_notices_but_not_the_exit(client, given):
    crashed, sizes, late = asyncio.Event(), [], []

    async def on_stderr(text):
        await crashed.wait()
        (late if client.has_exited else sizes).append(len(text))

    code = (await crash(client, on_stderr, crashed.set)).code
    await client.close()
    heard = {"heardSome": sum(sizes) > 0, "heardAll": sum(sizes) >= given["writtenBytes"]}
    return {"exitCode": code, **heard, "stderrCallsAfterExit": len(late)}


@pytest.mark.parametrize("is_async", [False, True], ids=["blocking", "asyncio"])
@pytest.mark.parametrize("row", fixture("lifetime.json"), ids=lambda row: row["name"])
async def test_a_lifetime_case(row, is_async, request):
    server = request.getfixturevalue(row["server"])
    client = Client(is_async, server.options if row["server"] == "lab" else server, row["given"])
    try:
        assert await CASES[row["name"]](client, row["given"]) == row["expect"]
    finally:
        client.case_is_over.set()
        await client.close()
