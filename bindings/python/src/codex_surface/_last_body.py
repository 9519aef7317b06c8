"""Puts back the tool output that a batch left out, because this cursor has been given it before."""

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

    def put_back(self, events: Sequence[KnownEvent], steps: Sequence[Step]) -> None:
        """Changes the events in place. Nobody else has seen them yet."""
        first_seq = events[steps[0][0]].seq
        if first_seq != self._first_seq:
            self._before, self._first_seq = self._after, first_seq
        pieces, count = self._before
        del pieces[count:]
        for place, step, index in steps:
            event = events[place]
            payload: Any = event.payload
            if step == "append":
                pieces.append(payload.update.body_delta)
            elif step == "keep":
                pieces = [payload.update.body_delta if event.type == "tool.updated" else payload.tool_part.body]
            else:
                pieces = ["".join(pieces)]
                part = payload.tool_part if event.type == "tool.completed" else payload.message.parts[index]
                force_setattr(part, "body", pieces[0])
        self._after = (pieces, len(pieces))
