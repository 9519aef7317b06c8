"""Lists that cross as their new items, with `kept` runs that name the rest in the earlier list."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from ._model import KeptRun

_T = TypeVar("_T")


def tail_of(earlier: Sequence[_T], given: Sequence[_T], kept: Sequence[KeptRun]) -> tuple[int, list[_T]]:
    """How many items at the start of the earlier list stay where they are, and the rest of the new list."""
    start = 0
    if kept and kept[0].index == kept[0].source == 0:
        start, kept = kept[0].count, kept[1:]
    tail: list[_T] = []
    taken = 0
    for run in kept:
        gap = run.index - start - len(tail)
        tail += given[taken : taken + gap]
        tail += earlier[run.source : run.source + run.count]
        taken += gap
    tail += given[taken:]
    return start, tail


def restored(earlier: list[_T], given: Sequence[_T], kept: Sequence[KeptRun]) -> list[_T]:
    start, tail = tail_of(earlier, given, kept)
    whole = earlier[:start]
    whole += tail
    return whole


def runs_of(pairs: Iterable[tuple[int, int]]) -> list[KeptRun]:
    """The runs that consecutive pairs of a new place and an earlier place make."""
    runs: list[list[int]] = []
    for index, source in pairs:
        if runs and index - runs[-1][0] == source - runs[-1][1] == runs[-1][2]:
            runs[-1][2] += 1
        else:
            runs.append([index, source, 1])
    return [KeptRun(index=index, source=source, count=count) for index, source, count in runs]


def runs_around(places: Iterable[int], length: int) -> list[KeptRun]:
    """The runs that keep every item of a list where it is, but for those at `places`, which ascend."""
    runs, start = [], 0
    for end in [*places, length]:
        if end > start:
            runs.append(KeptRun(index=start, source=start, count=end - start))
        start = end + 1
    return runs
