"""Puts back the tool output that came after a batch's JSON, or that this cursor has been given before."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import force_setattr

from ._model import KnownEvent

Step = tuple[int, Literal["keep", "append", "use"], int]


class LastBody:
    def __init__(self) -> None:
        # Ctrl-C can make a cursor read a batch again, so the pieces from before the last batch are kept too. A list of
        # pieces only grows, and a count says how many of them there were.
        self._before: tuple[list[str], int] = ([], 0)
        self._after = self._before
        self._first_seq = -1

    def put_back(self, events: Sequence[KnownEvent], steps: Sequence[Step], output: memoryview) -> None:
        """Changes the events in place. Nobody else has seen them yet. `output` has the text of each step but `use`."""
        first_seq = events[steps[0][0]].seq
        if first_seq != self._first_seq:
            self._before, self._first_seq = self._after, first_seq
        pieces, count = self._before
        del pieces[count:]
        start = 0
        for place, step, number in steps:
            event: Any = events[place]
            if step == "use":
                pieces = ["".join(pieces)]
            else:
                pieces = [] if step == "keep" else pieces
                pieces.append(str(output[start : (start := start + number)], "utf-8"))
            if event.type == "tool.updated":
                force_setattr(event.payload.update, "body_delta", pieces[-1])
            elif event.type == "tool.completed":
                force_setattr(event.payload.tool_part, "body", pieces[0])
            else:
                force_setattr(event.payload.message.parts[number], "body", pieces[0])
        self._after = (pieces, len(pieces))
