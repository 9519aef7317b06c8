"""What an interrupt ends, on the real codex: commands, tools and handlers."""

import asyncio
import os
import threading

import pytest
from support import DEADLINE, Heard, async_until, call, eventually, unix_only, until

from codex_surface import AsyncCodexSurface, CodexSurface, cancellation


async def forever(started, cancelled):
    try:
        started()
        await asyncio.Event().wait()
    except asyncio.CancelledError:
        cancelled()
        raise


@pytest.mark.parametrize(
    ("kind", "ending"), [("plain", "leave"), ("plain", "kill"), ("async", "interrupt"), ("async", "close")]
)
def test_a_tool_is_cancelled_when_its_turn_ends(lab, kind, ending):
    steps, errors = Heard(), []

    def plain():
        steps("started")
        steps("cancelled" if cancellation().wait(DEADLINE) else "side effect")

    async def waiting():
        await forever(lambda: steps("started"), lambda: steps("cancelled"))

    tool = plain if kind == "plain" else waiting
    with CodexSurface(**lab.options, tools=[tool], on_listener_error=errors.append) as codex:
        conversation = codex.start_conversation()
        stream = conversation.stream(call(tool.__name__))
        assert next(steps) == "started"
        endings = {"interrupt": conversation.interrupt, "leave": stream.close, "close": codex.close}
        endings.get(ending, lambda: lab.ask("POST", "/kill"))()
        assert next(steps) == "cancelled"
    assert errors == []


async def test_on_the_loop_an_async_tool_is_cancelled_and_a_plain_one_is_told(lab):
    steps, errors, loop = asyncio.Queue(), [], asyncio.get_running_loop()

    def step(name):
        return lambda: loop.call_soon_threadsafe(steps.put_nowait, name)

    async def waiting():
        await forever(step("started"), step("cancelled"))

    def wrapped():
        return waiting()

    def plain():
        step("started")()
        step("cancelled" if cancellation().wait(DEADLINE) else "side effect")()

    async with AsyncCodexSurface(
        **lab.options, tools=[waiting, wrapped, plain], on_listener_error=errors.append
    ) as codex:
        conversation = await codex.start_conversation()
        for name in ["waiting", "wrapped", "plain"]:
            run = asyncio.create_task(conversation.run(call(name)))
            assert await steps.get() == "started"
            await conversation.interrupt()
            assert (await steps.get(), (await run).status) == ("cancelled", "interrupted")
    assert errors == []


def test_a_handler_is_told_when_its_request_is_answered_elsewhere(lab):
    told, errors = Heard(), []
    with CodexSurface(**lab.options, on_listener_error=errors.append) as codex:
        conversation = codex.start_conversation()

        def ask(approval):
            assert not cancellation().is_set()
            conversation.resolve_approval(approval.id, "deny")
            told(cancellation().wait(DEADLINE))

        assert conversation.run("scenario:approval", on_approval=ask).status == "completed"
        assert next(told) is True
    assert (errors, (lab.workspace / "approved.txt").exists()) == ([], False)


async def test_waiting_async_handlers_hold_no_thread(lab):
    asked, cancelled = asyncio.Semaphore(0), asyncio.Semaphore(0)

    async def ponder(approval):
        await forever(asked.release, cancelled.release)

    async with AsyncCodexSurface(**lab.options) as codex:
        conversations = [await codex.start_conversation() for _ in range(6)]
        before = set(threading.enumerate())
        runs = asyncio.gather(*(each.run("scenario:approval", on_approval=ponder) for each in conversations))
        for _ in conversations:
            await asked.acquire()
        assert {thread.name for thread in set(threading.enumerate()) - before} <= {"codex-surface-notices"}
        for conversation in conversations:
            await conversation.interrupt()
            await cancelled.acquire()
        assert {result.status for result in await runs} == {"interrupted"}


async def test_a_tool_that_is_cancelled_before_the_loop_reaches_it_never_starts(lab):
    started = []

    async def launch():
        started.append("launch")

    async with AsyncCodexSurface(**lab.options, tools=[launch]) as codex:
        conversation = await codex.start_conversation()
        jobs, events = codex._link.host._jobs, conversation.events()
        # The loop is held up from before the call comes until after its cancellation.
        stream = conversation.stream(call("launch"))
        eventually(lambda: jobs)
        [job] = jobs.values()
        await stream.aclose()
        assert job._cancelled.wait(DEADLINE)
        assert (await async_until(events, "turn.completed"))[-1].payload.status == "interrupted"
    assert (started, jobs) == ([], {})


def test_outside_a_callback_nothing_is_cancelled():
    assert not cancellation().is_set()


@unix_only
@pytest.mark.parametrize("keep_commands", [None, True])
def test_an_interrupt_ends_the_turns_command_unless_it_is_kept(lab, keep_commands):
    os.mkfifo(lab.workspace / "alive")
    with CodexSurface(**lab.options, approval_preset="full-access") as codex:
        conversation = codex.start_conversation()
        stream = conversation.stream("scenario:exec:exec 3>alive; sleep 300")
        with (lab.workspace / "alive").open() as held_by_command:
            part = until(stream, "tool.started")[-1].payload.tool_part
            # The server announces a command before it lists it, and says nothing once it does.
            eventually(conversation.list_background_commands)
            conversation.interrupt(keep_commands=keep_commands)
            running = until(stream, "turn.completed")[-1].payload.running_item_ids
            terminals = codex.request("thread/backgroundTerminals/list", {"threadId": conversation.id})["data"]
            assert (
                (running or [])
                == [terminal["itemId"] for terminal in terminals]
                == ([part.id] if keep_commands else [])
            )
            if not keep_commands:
                assert held_by_command.read() == ""
