"""Listeners and iterators: none harms another, and none misses an event."""

import asyncio
import gc
import logging
import threading

import pytest
from support import DEADLINE, HELLO, Heard, async_until, until

from codex_surface import AsyncCodexSurface, CodexSurface, CodexSurfaceError, Position


def deltas(events):
    return [event for event in events if event.type == "message.delta"]


def test_a_listener_that_raises_blocks_acts_or_leaves_harms_no_other(lab):
    errors, raised, left, late, release = [], [], [], [], threading.Event()
    models, steady = Heard(), Heard()
    with CodexSurface(**lab.options, on_listener_error=errors.append) as codex:
        conversation = codex.start_conversation()

        @conversation.on_event
        def raises(event):
            raised.append(event)
            raise SystemExit(event.seq) if event.type == "turn.started" else ValueError(event.seq)

        @conversation.on_event
        def blocks(event):
            release.wait(DEADLINE)
            late.append(event)

        @conversation.on_event
        def acts(event):
            if event.type == "turn.started":
                models(codex.list_models())

        @conversation.on_event
        def leaves(event):
            if event.type == "message.delta":
                leaves.unsubscribe()
                left.append(event)

        conversation.on_event(steady)
        gc.collect()
        assert conversation.run("scenario:text").text == HELLO
        seen = until(steady, "turn.completed")
        assert "scripted" in [model.id for model in next(models)]
        assert late == []
        release.set()
    assert late[: len(seen)] == raised[: len(seen)] == seen
    assert [error.args[0] for error in errors] == [event.seq for event in raised]
    assert left == deltas(seen)[:1]


async def test_an_async_listener_that_raises_waits_acts_or_leaves_harms_no_other(lab):
    errors, late, left, models, release = [], [], [], [], asyncio.Event()

    async def note_error(error):
        errors.append(error)

    async with AsyncCodexSurface(**lab.options, on_listener_error=note_error) as codex:
        conversation = await codex.start_conversation()

        @conversation.on_event
        async def raises(event):
            if event.type == "message.delta":
                raise ValueError(event.payload.delta)

        @conversation.on_event
        async def waits(event):
            await release.wait()
            if event.type == "turn.started":
                models.extend(await codex.list_models())
            late.append(event)
            if event.type == "turn.completed":
                release.clear()
                waits.unsubscribe()
                caught_up.set()

        @conversation.on_event
        def leaves(event):
            left.append(event)
            leaves()

        caught_up, events = asyncio.Event(), conversation.events()
        await conversation.run("scenario:text")
        seen = await async_until(events, "turn.completed")
        assert late == []
        release.set()
        await caught_up.wait()
    assert (late, left) == (seen, seen[:1])
    assert "".join(map(str, errors)) == f"Let me look.{HELLO}"
    assert models


def test_a_listener_error_is_logged_by_default(fake, caplog):
    with CodexSurface(**fake) as codex:
        codex.on_event(lambda event: 1 / 0)
        codex.connect()
    assert {(record.name, record.exc_info[0]) for record in caplog.records} == {("codex_surface", ZeroDivisionError)}


def test_the_core_logs_through_logging(fake, caplog):
    caplog.set_level(logging.DEBUG, "codex_surface")
    with CodexSurface(**fake) as codex, pytest.raises(CodexSurfaceError):
        codex.start_conversation().run("crash")
    assert {record.name for record in caplog.records} == {"codex_surface.core"}
    assert any("turn started" in record.message for record in caplog.records)


def test_stderr_and_the_exit_reach_their_callbacks(fake):
    stderr, exits = [], []
    options = {"on_stderr": stderr.append, "on_exit": exits.append, "reconnect": False}
    with CodexSurface(**fake, **options) as codex, pytest.raises(CodexSurfaceError, match="fake codex crashed"):
        codex.start_conversation().run("crash")
    assert "fake codex crashed" in "".join(stderr)
    assert [(exit.code, exit.signal) for exit in exits] == [(3, None)]


def test_close_waits_for_a_listener_that_has_unsubscribed_itself(fake):
    left, exited, finished = threading.Event(), threading.Event(), []
    with CodexSurface(**fake, on_exit=lambda exit: exited.set()) as codex:

        @codex.on_event
        def leaves(event):
            leaves.unsubscribe()
            left.set()
            exited.wait(DEADLINE)
            finished.append(len([codex.get_snapshot() for _ in range(100)]))

        codex.connect()
        left.wait(DEADLINE)
    assert finished == [100]


def test_a_listener_added_outside_the_loop_misses_nothing(fake):
    codex, events = AsyncCodexSurface(**fake), []
    codex.on_event(events.append)

    async def main():
        async with codex:
            await codex.connect()

    asyncio.run(main())
    statuses = [event.payload.status for event in events if event.type == "surface.statusChanged"]
    assert statuses == ["connecting", "ready", "idle"]


def test_a_burst_arrives_whole_and_chained(fake):
    with CodexSurface(**fake) as codex:
        conversation = codex.start_conversation()
        everything = conversation.events()
        streamed = deltas(conversation.stream("burst:20000"))
        text = conversation.get_snapshot().messages[-1].text
    events = list(everything)
    assert len(streamed) == 20_000
    assert deltas(events) == streamed
    assert "".join(event.payload.delta for event in streamed) == text
    assert [event.prev_seq for event in events[1:]] == [event.seq for event in events[:-1]]


def test_subscribe_starts_with_a_snapshot_or_replays_since(codex):
    conversation, first = codex.start_conversation(), Heard()
    with conversation.subscribe(first) as subscription:
        start = next(first)
        conversation.run("scenario:text")
        events = until((notification.event for notification in first), "turn.completed")
    assert (start.type, start.conversation_id, start.snapshot.messages) == ("snapshot", conversation.id, [])
    assert repr(subscription) == "<Subscription ended>"

    for since, expected in [(start.snapshot, events), (Position(start.snapshot.stream_id, events[2].seq), events[3:])]:
        again = Heard()
        conversation.subscribe(again, since=since)
        assert [next(again).event for _ in expected] == expected
    stranger = Heard()
    conversation.subscribe(stranger, since=Position("another surface", 1))
    assert next(stranger).snapshot.messages[-1].text.endswith(HELLO)


def test_a_stalled_iterator_is_resynchronized(fake):
    with CodexSurface(**fake, replay_bytes=4096, max_lag_bytes=1 << 20) as codex:
        conversation = codex.start_conversation()
        stalled = conversation.events()
        text = conversation.run("burst:50000").text
        missed = until(stalled, "conversation.resynchronized")[-1].payload
    assert missed.missed_from < missed.missed_to
    assert missed.snapshot.messages[-1].text.strip() == text.strip()


def test_on_state_change_ends_at_the_real_state(lab):
    states, statuses = [], []
    with CodexSurface(**lab.options, approval_preset="full-access") as codex:
        codex.on_state_change(lambda snapshot: statuses.append(snapshot.status))
        conversation = codex.start_conversation()
        conversation.on_state_change(states.append)
        for scenario in ["text", "patch", "update-plan", "reasoning", "stream:50"]:
            result = conversation.run(f"scenario:{scenario}")
        conversation.delete_turn(result.turn_id)
    final = conversation.get_snapshot()
    for field in ["messages", "turns", "turn_ids", "execution_plan", "context_usage", "turn_git_diff", "busy"]:
        assert getattr(states[-1], field) == getattr(final, field), field
    assert any(state.busy for state in states)
    assert "ready" in statuses and statuses[-1] == "idle"


async def test_a_timed_out_wait_for_an_event_loses_nothing(fake):
    async with AsyncCodexSurface(**fake) as codex, codex.events() as events:
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(anext(events), 0.01)
        await codex.connect()
        assert (await anext(events)).seq == 1


def test_closing_an_iterator_wakes_its_reader(fake):
    with CodexSurface(**fake) as codex:
        events, read = codex.events(), Heard()
        threading.Thread(target=lambda: read(list(events))).start()
        events.close()
        assert next(read) == []


def test_listeners_that_ended_with_their_loop_are_reported(fake, caplog):
    codex = AsyncCodexSurface(**fake)
    codex.on_event(lambda event: None)
    asyncio.run(codex.connect())
    asyncio.run(codex.close())
    assert "add them again" in caplog.text
