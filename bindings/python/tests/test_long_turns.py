"""A long turn costs what changed, yet listeners, views and replicas see whole values."""

import json
import tracemalloc
from collections import Counter
from itertools import accumulate, pairwise

import pytest
from msgspec.structs import replace
from support import Heard, async_until, until

from codex_surface import (
    AsyncCodexSurface,
    CodexSurface,
    CodexSurfaceError,
    ConversationReplica,
    _batch,
    _replica,
    event_from_json,
    to_json,
)

SHAPES = ["long:12", "screenshots:4", "patches:4", "plan:2000"]


def of_type(events, kind):
    return [event for event in events if event.type == kind]


def play_queue(conversation, codex, count):
    """Queues prompts behind a turn that waits, and lets them all run."""
    conversation.send_message("wait")
    for number in range(count):
        conversation.send_message(f"{number} " * 2000)
    codex.request("kit/go", {})
    conversation.run("last")


def record(fake, prompt):
    """The snapshot before a turn, its whole events, its compact events and the snapshot after it."""
    whole, compact = [], []
    with CodexSurface(**fake) as codex:
        conversation = codex.start_conversation()
        listeners = [conversation.subscribe(whole.append), conversation.subscribe(compact.append, compact=True)]
        play_queue(conversation, codex, 6) if prompt == "queue" else conversation.run(prompt)
        for listener in listeners:
            listener.caught_up()
        final = conversation.get_snapshot()
    start = max(whole[0].snapshot, compact[0].snapshot, key=lambda snapshot: snapshot.seq)
    return (
        start,
        *([each.event for each in heard[1:] if start.seq < each.event.seq <= final.seq] for heard in [whole, compact]),
        final,
    )


def assert_shared(lists):
    """Each item that equals the one in its place in the list before is that very object."""
    pairs = [pair for earlier, later in pairwise(lists) for pair in zip(earlier, later, strict=False)]
    assert [earlier is later for earlier, later in pairs] == [earlier == later for earlier, later in pairs]
    assert any(earlier is later for earlier, later in pairs)


@pytest.mark.parametrize("prompt", [*SHAPES, "queue"])
def test_a_listeners_json_has_the_whole_values_that_the_compact_events_stand_for(fake, prompt):
    start, whole, compact, _ = record(fake, prompt)
    assert [(event.type, event.seq, event.prev_seq) for event in compact] == [
        (event.type, event.seq, event.prev_seq) for event in whole
    ]
    assert compact != whole
    replica, markdown = ConversationReplica(start), ""
    for event, short in zip(whole, compact, strict=True):
        replica.apply(short)
        payload, state = json.loads(to_json(event))["payload"], json.loads(to_json(replica.get_snapshot()))
        assert not {"kept", "appended"} & set(payload)
        if event.type == "message.updated":
            assert payload in [{"message": message} for message in state["messages"]]
        elif event.type == "conversation.queueChanged":
            assert payload == {"queuedPrompts": state["queuedPrompts"]}
        elif event.type == "plan.delta":
            markdown += payload["delta"]
            assert payload == {"itemId": short.payload.item_id, "delta": short.payload.delta, "markdown": markdown}


@pytest.mark.parametrize("prompt", [*SHAPES, "queue"])
def test_a_replica_reports_the_same_whole_changes_however_its_events_come(fake, prompt):
    start, whole, compact, final = record(fake, prompt)
    reported = []
    for events in [whole, compact, [event_from_json(to_json(event)) for event in whole]]:
        stepwise, at_once = ConversationReplica(start), ConversationReplica(start)
        reported.append([change for event in events for change in stepwise.apply(event)])
        at_once.apply_all(events)
        for replica in [stepwise, at_once]:
            snapshot = replica.get_snapshot()
            assert (snapshot.messages, snapshot.turns, snapshot.turn_git_diff) == (
                final.messages,
                final.turns,
                final.turn_git_diff,
            )
    assert reported[0] == reported[1] == reported[2]
    assert not any(getattr(change, "kept", None) or getattr(change, "keeps_body", None) for change in reported[0])
    queues = [change.value for change in of_type(reported[0], "fieldSet") if change.field == "queuedPrompts"]
    assert queues == [
        json.loads(to_json(event.payload.queued_prompts)) for event in of_type(whole, "conversation.queueChanged")
    ]


@pytest.mark.parametrize("prompt", ["long:40:0", "plan:20000", "queue"])
def test_a_replica_sends_its_reducer_no_piece_again_and_again(fake, prompt, monkeypatch):
    start, whole, _, _ = record(fake, prompt)
    kinds = {"message.updated", "conversation.queueChanged", "plan.delta"}
    repeated = sum(len(to_json(event)) for event in whole if event.type in kinds)
    sent = Counter()

    def counted(events):
        sent.update({event.type: len(to_json(event)) for event in events})
        return to_json(events)

    replicas = ConversationReplica(start), ConversationReplica(start)
    monkeypatch.setattr(_replica, "to_json", counted)
    replicas[0].apply_all(whole)
    assert 0 < sum(sent[kind] for kind in kinds) < repeated / 3
    sent.clear()
    for event in whole:
        replicas[1].apply(event)
    assert 0 < sum(sent[kind] for kind in kinds) < repeated / 3


def test_unchanged_parts_keep_their_identity_to_the_end_of_the_turn(fake):
    events, views, copies, shown = [], [], [], Heard()
    with CodexSurface(**fake) as codex:
        conversation = codex.start_conversation()
        replica = ConversationReplica(conversation.get_snapshot())

        @conversation.on_event
        def listener(event):
            events.append(event)
            replica.apply(event)
            copies.append(replica.get_snapshot())

        @conversation.on_state_change
        def view(snapshot):
            views.append(snapshot)
            shown(len(snapshot.messages[-1].parts) if snapshot.messages else 0)

        # A view that is behind skips states, so the first turn lasts until the view has seen it grow.
        conversation.send_message("long:100000")
        size = next(count for count in shown if count > 6)
        next(count for count in shown if count > size)
        conversation.interrupt()
        conversation.run("long:30")
        listener.caught_up()
        view.caught_up()
    assert_shared([event.payload.message.parts for event in of_type(events, "message.updated")])
    for snapshots in [views, copies]:
        assert snapshots[-1].messages[-1].status == "complete"
        assert_shared([snapshot.messages[-1].parts for snapshot in snapshots if snapshot.messages])


@pytest.mark.parametrize("prompt", ["long:4:0", "long:4:20", "screenshots:4", "patches:1"])
def test_a_finished_tool_part_is_one_object_in_its_own_event_and_in_the_next_message(fake, prompt):
    _, whole, _, _ = record(fake, prompt)
    finished = [id(event.payload.tool_part) for event in of_type(whole, "tool.completed")]
    parts = of_type(whole, "message.updated")[-1].payload.message.parts
    assert finished
    assert finished == [id(part) for part in parts if part.type == "tool"]


def test_queued_prompts_keep_their_identity_as_the_queue_moves(fake):
    start, whole, _, _ = record(fake, "queue")
    replica, copies = ConversationReplica(start), []
    for event in whole:
        replica.apply(event)
        copies.extend(replica.get_snapshot().queued_prompts)
    heard = [prompt for event in of_type(whole, "conversation.queueChanged") for prompt in event.payload.queued_prompts]
    for prompts in [heard, copies]:
        assert len(prompts) > len(set(map(id, prompts))) == len({prompt.id for prompt in prompts}) >= 6


def test_a_listener_that_joins_mid_turn_or_empties_its_lists_gets_whole_messages(fake):
    with CodexSurface(**fake) as codex:
        conversation, sizes = codex.start_conversation(), []

        @conversation.on_event
        def empties(event):
            if event.type == "message.updated":
                sizes.append(len(event.payload.message.parts))
                event.payload.message.parts.clear()

        early = conversation.events()
        conversation.send_message("long:100000")
        before = [event for _ in range(3) for event in until(early, "tool.completed")]
        late = conversation.events()
        joined = [event for _ in range(3) for event in until(late, "message.updated")]
        conversation.interrupt()
        everything = before + until(early, "turn.completed")
        joined += until(late, "turn.completed")
        empties.caught_up()
    assert joined == everything[-len(joined) :]
    assert len(of_type(joined, "message.updated")[0].payload.message.parts) > 6
    updates = of_type(everything, "message.updated")
    assert sizes == [len(event.payload.message.parts) for event in updates]


def test_a_list_that_a_listener_keeps_now_and_then_never_changes(fake):
    with CodexSurface(**fake) as codex:
        conversation, kept, sizes = codex.start_conversation(), [], []

        @conversation.on_event
        def keeps_some(event):
            if event.type == "message.updated":
                parts = event.payload.message.parts
                sizes.append(len(parts))
                if len(sizes) % 3 == 0:
                    kept.append((parts, list(parts)))
                elif len(sizes) % 5 == 0:
                    parts.reverse()

        events = conversation.events()
        conversation.run("long:12")
        keeps_some.caught_up()
        updates = of_type(until(events, "turn.completed"), "message.updated")
    assert len(kept) > 6
    assert [parts for parts, _ in kept] == [then for _, then in kept]
    assert [parts for parts, _ in kept] == [event.payload.message.parts for event in updates[2::3]]


async def test_interleaved_conversations_are_each_restored_from_their_own_values(fake):
    async with AsyncCodexSurface(**fake) as codex:
        conversations = [await codex.start_conversation() for _ in range(2)]
        everything = codex.events()
        streams = [each.stream(f"long:{steps}") for each, steps in zip(conversations, [20, 25], strict=True)]
        turns = [await async_until(stream, "turn.completed") for stream in streams]
        heard = [event for _ in turns for event in await async_until(everything, "turn.completed")]
    for conversation, turn in zip(conversations, turns, strict=True):
        own = [event for event in of_type(heard, "message.updated") if event.conversation_id == conversation.id]
        assert own[-60:] == of_type(turn, "message.updated")[-60:]


def test_a_plan_grows_in_place_for_a_reader_that_keeps_no_event(fake):
    with CodexSurface(**fake) as codex:
        conversation = codex.start_conversation()
        events, lengths, steps = conversation.events(), [], []
        conversation.run("plan:50000")
        tracemalloc.start()
        for event in events:
            if event.type == "plan.delta":
                now, peak = tracemalloc.get_traced_memory()
                lengths.append(len(event.payload.markdown))
                steps.append((len(event.payload.delta), peak - now))
                tracemalloc.reset_peak()
            elif event.type == "turn.completed":
                break
        tracemalloc.stop()
    assert lengths == list(accumulate(length for length, _ in steps)) and lengths[-1] >= 50_000
    # A copy is alive beside the text that it replaces. That may happen with each batch, but not with each delta.
    assert sum(spare > 20_000 for _, spare in steps) < len(steps) / 20


def test_a_failure_after_several_whole_messages_changes_nothing(fake):
    start, whole, _, final = record(fake, "long:5")
    replica = ConversationReplica(start)
    replica.apply_all(whole[:20])
    before = replica.get_snapshot()
    with pytest.raises(CodexSurfaceError) as gap:
        replica.apply_all(whole[20:-3] + whole[-2:])
    assert (gap.value.code, replica.get_snapshot()) == ("sequence_gap", before)
    replica.apply_all(whole)
    assert replica.get_snapshot().messages == final.messages


@pytest.mark.parametrize("step", [0, 38])
def test_a_whole_message_puts_back_a_part_that_another_event_had_changed(fake, step):
    start, whole, _, _ = record(fake, "long:40:0")
    update, output = of_type(whole, "message.updated")[-1], of_type(whole, "tool.updated")[step * 5]
    replica = ConversationReplica(start)
    replica.apply_all(event for event in whole if event.seq <= update.seq)
    for offset, (event, is_as_updated) in enumerate([(update, True), (output, False), (update, True)], start=1):
        replica.apply(replace(event, seq=update.seq + offset, prev_seq=None))
        assert (replica.get_snapshot().messages[-1] == update.payload.message) == is_as_updated


def test_deltas_that_skip_the_reducer_are_judged_as_it_would(fake):
    start, whole, _, final = record(fake, "burst:20")
    place = whole.index(of_type(whole, "message.delta")[10])
    delta, replica, reducer = whole[place], ConversationReplica(start), ConversationReplica(start)
    assert [replica.apply(event) for event in whole[:place]] == [reducer.apply_all([event]) for event in whole[:place]]
    assert replica.apply(whole[place - 1]) == []
    for wrong, code in [
        (whole[place + 1], "sequence_gap"),
        (replace(delta, conversation_id="another"), "invalid_argument"),
        (replace(delta, seq=2**64), "invalid_argument"),
        (replace(delta, payload=replace(delta.payload, delta="\udcff")), "invalid_argument"),
        (replace(delta, payload=replace(delta.payload, delta=5)), "invalid_argument"),
    ]:
        with pytest.raises(CodexSurfaceError) as refused:
            replica.apply(wrong)
        assert refused.value.code == code
    assert replica.get_snapshot() == reducer.get_snapshot()
    assert [replica.apply(event) for event in whole[place:]] == [reducer.apply_all([event]) for event in whole[place:]]
    assert replica.get_snapshot().messages == final.messages


def fail_to_decode(monkeypatch, module, marker):
    """Makes one read fail, as it would if memory ran out: the first whose JSON holds `marker`."""
    decode = module.decode

    def failing(text, shape):
        if marker in (text if isinstance(text, str) else str(text, "utf-8")):
            monkeypatch.setattr(module, "decode", decode)
            raise MemoryError
        return decode(text, shape)

    monkeypatch.setattr(module, "decode", failing)


def test_a_view_recovers_from_a_failed_read(fake, monkeypatch):
    errors, views = [], []
    with CodexSurface(**fake, on_listener_error=errors.append) as codex:
        conversation = codex.start_conversation()
        view = conversation.on_state_change(views.append)
        fail_to_decode(monkeypatch, _batch, "module_3")
        conversation.run("long:8")
        view.caught_up()
        assert (views[-1].messages, views[-1].busy) == (conversation.get_snapshot().messages, False)
    assert [(error.code, type(error.__cause__)) for error in errors] == [("internal", MemoryError)]


async def test_an_async_view_recovers_from_a_failed_read_and_a_listener_is_ended_by_one(fake, monkeypatch):
    errors, views = [], []
    async with AsyncCodexSurface(**fake, on_listener_error=errors.append) as codex:
        conversation = await codex.start_conversation()
        for listen, state in [(conversation.on_state_change, "active"), (conversation.on_event, "ended")]:
            with listen(views.append) as subscription:
                fail_to_decode(monkeypatch, _batch, "module_3")
                await conversation.run("long:8")
                await subscription.caught_up()
                assert repr(subscription) == f"<Subscription {state}>"
                assert state == "ended" or views[-1].messages == conversation.get_snapshot().messages
    assert [error.code for error in errors] == ["internal", "internal"]


def test_a_replica_recovers_from_a_failed_read(fake, monkeypatch):
    start, whole, _, final = record(fake, "long:8")
    replica = ConversationReplica(start)
    fail_to_decode(monkeypatch, _replica, "module_3")
    with pytest.raises(MemoryError):
        for event in whole:
            replica.apply(event)
    for event in whole:
        replica.apply(event)
    assert replica.get_snapshot().messages == final.messages


class Watchers:
    """A listener, a view and two replicas of one conversation."""

    def __init__(self, conversation):
        self.conversation, self.types, self.views = conversation, Counter(), []
        self.replicas = [ConversationReplica(conversation.get_snapshot()) for _ in range(2)]
        start = self.replicas[0].get_snapshot()
        self.subscriptions = [
            conversation.subscribe(self.hear, since=start),
            conversation.subscribe(lambda each: self.replicas[1].apply(each.event), since=start, compact=True),
            conversation.on_state_change(self.views.append),
        ]

    def hear(self, notification):
        event = notification.event
        self.types[event.type] += 1
        self.replicas[0].apply(event)
        if event.type == "message.updated":
            self.updated = event.payload.message

    def check(self, result):
        final = self.conversation.get_snapshot()
        assert (result.text, result.messages) == ("Finished 300 steps.", final.messages)
        for copy in [self.views[-1], *(replica.get_snapshot() for replica in self.replicas)]:
            assert (copy.messages, copy.turns, copy.turn_git_diff) == (final.messages, final.turns, final.turn_git_diff)
        assert (self.types["conversation.resynchronized"], self.types["tool.completed"]) == (0, 300)
        parts = final.messages[-1].parts
        assert (
            self.updated.parts[:-1] == parts[: len(self.updated.parts) - 1]
            and len(self.updated.parts) >= len(parts) - 1
        )
        kinds = Counter(part.type for part in parts)
        assert (kinds["reasoning"], kinds["text"], kinds["tool"]) == (300, 301, 300)


def test_300_steps_on_the_real_codex(lab):
    errors = []
    with CodexSurface(**lab.options, approval_preset="full-access", on_listener_error=errors.append) as codex:
        watchers = Watchers(codex.start_conversation())
        result = watchers.conversation.run("scenario:long:300")
        for subscription in watchers.subscriptions:
            subscription.caught_up()
        watchers.check(result)
    assert errors == []


async def test_300_steps_on_the_real_codex_with_asyncio(lab):
    errors = []
    async with AsyncCodexSurface(
        **lab.options, approval_preset="full-access", on_listener_error=errors.append
    ) as codex:
        watchers = Watchers(await codex.start_conversation())
        result = await watchers.conversation.run("scenario:long:300")
        for subscription in watchers.subscriptions:
            await subscription.caught_up()
        watchers.check(result)
    assert errors == []
