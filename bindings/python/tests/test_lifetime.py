"""Cancelling, closing and exiting."""

import asyncio
import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import HELLO, KIT, async_until, eventually, finish, output_of, unix_only, until

from codex_surface import AsyncCodexSurface, CodexSurface, CodexSurfaceError, StdioTransport


def test_leaving_a_stream_interrupts_its_turn(codex):
    conversation = codex.start_conversation()
    events = conversation.events()
    for event in conversation.stream("scenario:hold:never"):
        if event.type == "message.delta":
            break
    assert until(events, "turn.completed")[-1].payload.status == "interrupted"


@pytest.mark.parametrize("method", ["run", "stream"])
async def test_cancelling_a_task_interrupts_its_turn(lab, method):
    async def play():
        if method == "run":
            await conversation.run("scenario:hold:never")
        else:
            await async_until(conversation.stream("scenario:hold:never"), "turn.completed")

    async with AsyncCodexSurface(**lab.options) as codex:
        conversation = await codex.start_conversation()
        events, task = conversation.events(), asyncio.create_task(play())
        await async_until(events, "message.delta")
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        assert (await async_until(events, "turn.completed"))[-1].payload.status == "interrupted"


@pytest.mark.parametrize("method", ["run", "stream"])
def test_a_time_out_ends_a_turn_that_the_server_never_ends(fake, method):
    with CodexSurface(**fake) as codex:
        play = getattr(codex.start_conversation(), method)
        with pytest.raises(CodexSurfaceError) as late:
            list(play("mute", timeout_ms=50))
    assert late.value.code == "timeout"


async def test_a_hundred_quiet_turns_hold_no_thread(fake):
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
    async with AsyncCodexSurface(**fake) as codex:
        conversations = await asyncio.gather(*(codex.start_conversation() for _ in range(100)))
        before = threading.active_count()
        streams = [conversation.stream("quiet") for conversation in conversations]
        await asyncio.gather(*(async_until(stream, "message.delta") for stream in streams))
        endings = [asyncio.create_task(async_until(stream, "turn.completed")) for stream in streams]
        await asyncio.sleep(0)
        assert threading.active_count() <= before
        assert await asyncio.to_thread(lambda: "free") == "free"
        await asyncio.gather(*(conversation.interrupt() for conversation in conversations))
        assert {events[-1].payload.status for events in await asyncio.gather(*endings)} == {"interrupted"}


async def test_the_blocking_client_works_inside_a_running_loop(lab):
    async def lookup(key: str) -> str:
        await asyncio.sleep(0)
        return "found"

    with CodexSurface(**lab.options, tools=[lookup]) as codex:
        assert "found" in codex.start_conversation().run('scenario:tool:lookup:{"key":"a"}').text


def test_many_threads_share_one_surface(fake):
    with CodexSurface(**fake) as codex, ThreadPoolExecutor(16) as pool:
        assert set(pool.map(lambda _: codex.start_conversation().run("hi").text, range(64))) == {"OK."}


def test_a_closed_surface_says_so_and_keeps_no_thread(fake):
    before = set(threading.enumerate())
    with CodexSurface(**fake) as codex:
        conversation = codex.start_conversation()
        codex.on_event(lambda event: None)
    codex.close()
    eventually(lambda: set(threading.enumerate()) <= before)
    for call in [codex.connect, lambda: conversation.run("hi"), lambda: list(conversation.stream("hi"))]:
        with pytest.raises(CodexSurfaceError) as closed:
            call()
        assert closed.value.code == "closed"
    assert list(codex.events()) == []
    assert repr(codex) == "<CodexSurface closed>"


def test_a_handle_keeps_its_surface_and_dropping_both_stops_the_server(lab):
    conversation = CodexSurface(**lab.options).start_conversation()
    gc.collect()
    assert conversation.run("scenario:text").text == HELLO
    assert lab.pids()
    del conversation
    eventually(lambda: lab.pids() == [])


def test_exiting_with_an_open_surface_leaves_no_server(lab):
    process = lab.start_code("""
        from codex_surface import CodexSurface
        stream = CodexSurface().start_conversation().stream("scenario:hold:never")
        print(next(event.payload.delta for event in stream if event.type == "message.delta"))
    """)
    assert output_of(process) == "Working\n"
    eventually(lambda: lab.pids() == [])


BLOCKING_EXIT = """
    import sys
    from codex_surface import CodexSurface
    codex = CodexSurface()
    codex.on_event(lambda event: print(event.seq))
    stream = codex.start_conversation().stream("burst:200000")
    for count, event in enumerate(stream):
        if count == 100:
            sys.exit(7)
"""
ASYNC_EXIT = """
    import asyncio, sys
    from codex_surface import AsyncCodexSurface
    codex = AsyncCodexSurface()
    codex.on_event(lambda event: print(event.seq))
    async def main():
        async for event in (await codex.start_conversation()).stream("burst:200000"):
            if event.seq > 100:
                return 7
    sys.exit(asyncio.run(main()))
"""


@pytest.mark.parametrize("code", [BLOCKING_EXIT, ASYNC_EXIT], ids=["blocking", "asyncio"])
def test_exiting_during_a_flood_does_not_abort(lab, code):
    for _ in range(4):
        status, _, stderr = finish(lab.start_code(code, env={**lab.env, "CODEX_BIN": KIT}))
        assert (status, stderr) == (7, "")


def test_a_blocking_program_imports_neither_asyncio_nor_pydantic(lab):
    process = lab.start_code("""
        import sys
        from codex_surface import CodexSurface
        with CodexSurface() as codex:
            codex.start_conversation().run("hi")
        print({"asyncio", "pydantic"} & set(sys.modules))
    """)
    assert output_of(process) == "set()\n"


def test_a_missing_codex_says_how_to_install_it(tmp_path):
    transport = StdioTransport(command=tmp_path / "no codex")
    with CodexSurface(transport=transport) as codex, pytest.raises(CodexSurfaceError, match=r"(?i)install") as missing:
        codex.connect()
    assert missing.value.code == "codex_not_found"


FORK = """
import os
from codex_surface import CodexSurface, CodexSurfaceError

with CodexSurface() as codex:
    conversation = codex.start_conversation()
    if os.fork() == 0:
        try:
            conversation.run("hi")
        except CodexSurfaceError as error:
            print(error, flush=True)
        codex.close()
        os._exit(0)
    os.wait()
    print(conversation.run("hi").text)
"""


@unix_only
def test_a_forked_child_is_told_and_its_parent_goes_on(lab):
    told, answer = output_of(lab.start_code(FORK)).splitlines()
    assert "does not survive fork" in told and answer == "OK."
