"""Ctrl-C, wherever it lands."""

import _thread
import gc
import inspect
import itertools
import signal
import sys
from contextlib import contextmanager

import pytest
from support import HELLO, output_of, unix_only, until

from codex_surface import CodexSurface


@unix_only
@pytest.mark.parametrize("wait", ["conversation.run(prompt)", "list(conversation.stream(prompt))"])
def test_ctrl_c_interrupts_the_turn_and_the_surface_goes_on(lab, wait):
    process = lab.start_code(f"""
        import signal
        from codex_surface import CodexSurface
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with CodexSurface() as codex:
            conversation, prompt = codex.start_conversation(), "scenario:hold:never"
            events = conversation.events()
            try:
                with conversation.on_event(lambda event: event.type == "message.delta" and print(flush=True)):
                    {wait}
            except KeyboardInterrupt:
                print(next(event.payload.status for event in events if event.type == "turn.completed"))
            print(conversation.run("scenario:text").text)
    """)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert output_of(process) == f"interrupted\n{HELLO}\n"


@contextmanager
def ctrl_c_at(step):
    """Raises at one of the points where Python runs signal handlers: entering a function, or leaving one in C."""
    steps = itertools.count()

    def profile(frame, kind, _):
        is_point = kind == "c_return" or (kind == "call" and not frame.f_code.co_flags & inspect.CO_GENERATOR)
        if is_point and frame.f_globals["__name__"].startswith("codex_surface.") and next(steps) == step:
            raise KeyboardInterrupt

    # A collection would run the finalizers of older streams here, and Python ignores what a finalizer raises.
    gc.disable()
    sys.setprofile(profile)
    try:
        yield
    finally:
        sys.setprofile(None)
        gc.enable()


def test_at_any_point_of_a_stream_it_interrupts_the_turn(fake):
    with CodexSurface(**fake) as codex:
        for step in itertools.count():
            conversation = codex.start_conversation()
            events, stream = conversation.events(), conversation.stream("quiet")
            until(events, "message.delta")
            try:
                with ctrl_c_at(step):
                    until(stream, "message.delta")
                break
            except KeyboardInterrupt:
                assert until(events, "turn.completed")[-1].payload.status == "interrupted"
    assert step > 10


@pytest.mark.parametrize("prompt", ["burst:3", "long:1:0", "plan:20"])
def test_at_any_point_of_events_it_loses_and_repeats_none(fake, prompt):
    with CodexSurface(**fake) as codex:
        for step in itertools.count():
            conversation = codex.start_conversation()
            events, untouched, seen = conversation.events(), conversation.events(), []
            conversation.run(prompt)
            expected = until(untouched, "turn.completed")
            try:
                with ctrl_c_at(step):
                    seen.extend(itertools.islice(events, len(expected)))
                break
            except KeyboardInterrupt:
                conversation.run(prompt)
                expected += until(untouched, "turn.completed")
                seen.extend(itertools.islice(events, len(expected) - len(seen)))
                assert seen == expected
    assert step > 10


def test_a_signal_that_does_not_wake_the_wait_is_seen_all_the_same(fake):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with CodexSurface(**fake) as codex:
        conversation = codex.start_conversation()
        events = conversation.events()
        conversation.on_event(lambda event: event.type == "message.delta" and _thread.interrupt_main())
        with pytest.raises(KeyboardInterrupt):
            conversation.run("quiet")
        assert until(events, "turn.completed")[-1].payload.status == "interrupted"
    signal.signal(signal.SIGINT, before)
