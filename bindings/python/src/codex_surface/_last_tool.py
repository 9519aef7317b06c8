"""Puts back the tool output that came after a batch's JSON, and what this cursor has been given before."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import force_setattr

from ._model import KnownEvent, ToolPart

Step = tuple[int, Literal["keep", "append", "use", "note", "share"], int]
_State = tuple[list[str], int, ToolPart | None]


class LastTool:
    """The last tool output, in pieces, and the last finished tool part."""

    def __init__(self) -> None:
        # Ctrl-C can make a cursor read a batch again, so the state from before the last batch is kept too. A list of
        # pieces only grows, and a count says how many of them there were.
        self._before: _State = ([], 0, None)
        self._after: _State = self._before
        self._first_seq = -1

    def put_back(self, events: Sequence[KnownEvent], steps: Sequence[Step], output: memoryview) -> None:
        """Changes the events in place. Nobody else has seen them yet. `output` has each `keep` and `append` text."""
        first_seq = events[steps[0][0]].seq
        if first_seq != self._first_seq:
            self._before, self._first_seq = self._after, first_seq
        pieces, count, part = self._before
        del pieces[count:]
        start = 0
        for place, step, number in steps:
            event: Any = events[place]
            if step in {"append", "keep"}:
                pieces = [] if step == "keep" else pieces
                pieces.append(str(output[start : (start := start + number)], "utf-8"))
            elif step == "use":
                pieces = ["".join(pieces)]
            if event.type == "tool.updated":
                force_setattr(event.payload.update, "body_delta", pieces[-1])
            elif event.type == "tool.completed":
                part = event.payload.tool_part
                if step != "note":
                    force_setattr(event.payload.tool_part, "body", pieces[0])
            elif step == "share":
                event.payload.message.parts[number], part = part, None
            else:
                force_setattr(event.payload.message.parts[number], "body", pieces[0])
        self._after = (pieces, len(pieces), part)
