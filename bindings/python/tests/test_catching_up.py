"""`caught_up` waits for a listener or view, and never hangs."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from support import DEADLINE, Heard

from codex_surface import AsyncCodexSurface, CodexSurface


def test_a_log_has_the_end_of_every_run_before_it_unsubscribes(codex):
    conversation = codex.start_conversation()
    for _ in range(20):
        log, views = [], []
        subscriptions = conversation.on_event(log.append), conversation.on_state_change(views.append)
        result = conversation.run("scenario:text")
        for subscription in subscriptions:
            subscription.caught_up()
            subscription.unsubscribe()
        assert [event.turn_id for event in log if event.type == "turn.completed"] == [result.turn_id]
        assert (views[-1].turns[-1].id, views[-1].turns[-1].status) == (result.turn_id, "completed")


def test_it_waits_for_a_listener_that_is_still_in_its_call(fake):
    order, in_call, release = [], threading.Event(), threading.Event()
    with CodexSurface(**fake) as codex, ThreadPoolExecutor(1) as pool:
        conversation = codex.start_conversation()

        @conversation.on_event
        def slow(event):
            if event.type == "turn.completed":
                in_call.set()
                release.wait(DEADLINE)
                order.append("listener")

        conversation.run("hi")
        in_call.wait(DEADLINE)
        waiting = pool.submit(lambda: (slow.caught_up(), order.append("caught up")))
        codex.start_conversation().run("hi")
        release.set()
        waiting.result(DEADLINE)
    assert order == ["listener", "caught up"]


async def test_a_slow_async_listener_has_heard_everything(fake):
    async with AsyncCodexSurface(**fake) as codex:
        conversation, types = await codex.start_conversation(), []

        @conversation.on_event
        async def slow(event):
            await codex.request("kit/written", {})
            types.append(event.type)

        await conversation.run("burst:50")
        await slow.caught_up()
        slow.unsubscribe()
        assert (types.count("message.delta"), types.count("turn.completed")) == (50, 1)


def test_it_returns_inside_the_listener_and_once_the_subscription_has_ended(fake):
    returned, release = Heard(), threading.Event()
    with CodexSurface(**fake) as codex, ThreadPoolExecutor(1) as pool:
        conversation = codex.start_conversation()

        @conversation.on_event
        def stuck(event):
            if event.type == "turn.completed":
                returned(stuck.caught_up())
                release.wait(DEADLINE)

        other = conversation.on_state_change(lambda snapshot: None)
        conversation.run("hi")
        assert next(returned) is None
        waiting = pool.submit(stuck.caught_up)
        stuck.unsubscribe()
        waiting.result(DEADLINE / 2)
        stuck.caught_up()
        release.set()
    other.caught_up()
    assert repr(other) == "<Subscription ended>"


async def test_an_async_listener_does_not_wait_for_itself_but_a_task_that_it_leaves_does(fake):
    order, tasks, left = [], [], asyncio.Event()
    async with AsyncCodexSurface(**fake) as codex:
        conversation = await codex.start_conversation()

        async def wait_for_listener():
            await left.wait()
            await listener.caught_up()
            order.append("caught up")

        @conversation.on_event
        async def listener(event):
            await asyncio.gather(listener.caught_up())
            if event.type == "turn.started":
                tasks.append(asyncio.create_task(wait_for_listener()))
            elif event.type == "turn.completed":
                left.set()
                await codex.request("kit/written", {})
                order.append("listener")

        await conversation.run("hi")
        await listener.caught_up()
        await asyncio.gather(*tasks)
    await listener.caught_up()
    assert order == ["listener", "caught up"]


def test_it_starts_a_listener_that_was_added_outside_the_loop(fake):
    codex, notifications = AsyncCodexSurface(**fake), []
    subscription = codex.subscribe(notifications.append)

    async def main():
        await subscription.caught_up()
        assert [notification.type for notification in notifications] == ["snapshot"]
        await codex.close()

    asyncio.run(main())
