import pytest

from codex_surface import TypedEventBus


def test_listeners_hear_their_own_class_in_order_until_removed():
    bus, heard = TypedEventBus(), []
    stop = bus.on(int, lambda number: heard.append(-number))
    bus.on(int, heard.append)
    bus.once(str, heard.append)
    for event in [1, "a", "b", 2.5]:
        bus.emit(event)
    stop()
    stop()
    bus.emit(2)
    bus.off(int, heard.append)
    bus.emit(3)
    assert heard == [-1, 1, "a", 2]


def test_changes_count_from_the_next_emit():
    bus, heard = TypedEventBus(), []
    bus.on(int, lambda _: (bus.clear(int), bus.on(int, lambda number: heard.append(-number))))
    bus.on(int, heard.append)
    bus.emit(1)
    bus.emit(2)
    assert (heard, bus.listener_count(int)) == ([1, -2], 1)
    bus.clear()
    assert bus.listener_count(int) == 0


def test_a_once_listener_runs_once_under_a_nested_emit():
    bus, heard = TypedEventBus(), []
    bus.once(int, lambda _: bus.emit(2))
    bus.once(int, heard.append)
    bus.emit(1)
    assert heard == [2]


def test_every_listener_runs_and_the_first_error_is_raised():
    bus, heard = TypedEventBus(), []
    for listener in [lambda number: 1 / number, lambda number: [][number], heard.append]:
        bus.on(int, listener)
    with pytest.raises(ZeroDivisionError):
        bus.emit(0)
    assert heard == [0]
