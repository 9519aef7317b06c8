"""Turns, tool calls and token usage as OpenTelemetry spans, with the names of the GenAI conventions."""

from __future__ import annotations

import json
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from opentelemetry import context, trace

from . import _model as model
from ._callers import caller_watchers
from ._clients import AsyncCodexSurface, CodexSurface

__all__ = ["trace_codex"]

# The built-in tools have titles that hold what they work on, so their spans get these names instead.
_TOOL_NAMES = {"command": "shell", "fileChange": "apply_patch", "webSearch": "web_search"}
_CONVERSATIONS_KEPT = 10_000
_MAX_CONTENT_LENGTH = 65_536
_MILLISECOND = 1_000_000


def trace_codex(
    surface: CodexSurface | AsyncCodexSurface,
    *,
    tracer_provider: trace.TracerProvider | None = None,
    capture_content: bool = False,
) -> Callable[[], None]:
    """Records each later turn as an `invoke_agent` span, with an `execute_tool` span for each tool call.

    Call it before conversations are opened. It returns a function that ends the open spans and stops. Every span has
    ended once the surface has closed.

    Args:
        surface: The surface to trace.
        tracer_provider: Where the spans go. By default the provider that the host has registered.
        capture_content: Also record prompts, answers, error messages, and the arguments and results of tools.
    """
    spans = _Spans(trace.get_tracer("codex-surface", tracer_provider=tracer_provider), capture_content)
    subscription = surface.on_event(spans.take)
    caller_watchers.append(spans.note_caller)

    def stop() -> None:
        subscription.unsubscribe()
        spans.stop(time.time_ns())

    return stop


@dataclass
class _Turn:
    id: str
    started_at: int
    caller: context.Context
    # It starts as late as it can, because a sub-agent's turn begins before anything says whose sub-agent it is.
    span: trace.Span | None = None
    usage: model.TokenUsage | None = None
    answer_item: str | None = None
    answer: list[str] = field(default_factory=list)
    tools: dict[str, tuple[model.ToolPart, int]] = field(default_factory=dict)


@dataclass
class _Conversation:
    summary: model.ConversationSummary | None = None
    model_id: str | None = None
    parent_id: str | None = None
    # Who asked for a turn, and when. The listener may be several turns behind them.
    callers: deque[tuple[int, context.Context]] = field(default_factory=lambda: deque(maxlen=16))
    prompt: str | None = None
    turn: _Turn | None = None


class _Spans:
    def __init__(self, tracer: trace.Tracer, captures_content: bool) -> None:
        self._tracer = tracer
        self._captures_content = captures_content
        self._conversations: dict[str, _Conversation] = {}
        self._lock = threading.RLock()

    def note_caller(self, conversation_id: str) -> None:
        with self._lock:
            self._of(conversation_id).callers.append((time.time_ns(), context.get_current()))

    def stop(self, at: int) -> None:
        with suppress(ValueError):
            caller_watchers.remove(self.note_caller)
        self._end_all(at, "cancelled")

    def take(self, event: model.Event) -> None:
        if isinstance(event, model.MessageDeltaEvent) and not self._captures_content:
            return
        at = _nanoseconds(event.occurred_at)
        if isinstance(event, model.SurfaceStatusChangedEvent):
            if event.payload.status == "error":
                self._end_all(at, "connection_lost")
            # A surface is idle again only once it has closed.
            elif event.payload.status == "idle":
                self.stop(at)
        elif conversation_id := getattr(event, "conversation_id", None):
            with self._lock:
                self._take(conversation_id, event, at)

    def _of(self, conversation_id: str) -> _Conversation:
        known = self._conversations
        if conversation_id not in known:
            if len(known) >= _CONVERSATIONS_KEPT:
                known.pop(next((other for other, own in known.items() if own.turn is None), ""), None)
            known[conversation_id] = _Conversation()
        return known[conversation_id]

    def _take(self, conversation_id: str, event: model.Event, at: int) -> None:
        own = self._of(conversation_id)
        turn = own.turn if own.turn and own.turn.id == getattr(event, "turn_id", None) else None
        match event:
            case model.ConversationSummaryUpsertedEvent():
                own.summary = event.payload.summary
                own.parent_id = own.parent_id or own.summary.parent_conversation_id
            case model.ConversationSettingsChangedEvent():
                own.model_id = event.payload.selected_model_id
            case model.ConversationSummaryRemovedEvent():
                self._end(conversation_id, at, "cancelled")
                del self._conversations[conversation_id]
            case model.SubagentToolCallChangedEvent() if event.payload.tool_call.tool == "spawnAgent":
                for agent in event.payload.tool_call.receiver_conversation_ids:
                    self._of(agent).parent_id = conversation_id
            case model.SubagentActivityEvent() if event.payload.activity.kind == "started":
                self._of(event.payload.activity.agent_conversation_id).parent_id = conversation_id
            case model.MessageAppendedEvent() if self._captures_content and event.payload.message.role == "user":
                own.prompt = own.prompt or event.payload.message.text
            case model.TurnStartedEvent():
                self._end(conversation_id, at, "cancelled")
                earlier = (caller for when, caller in reversed(own.callers) if when < at + _MILLISECOND)
                own.turn = _Turn(event.turn_id, at, next(earlier, context.Context()))
            case model.MessageDeltaEvent() if turn:
                if turn.answer_item != event.payload.item_id:
                    turn.answer_item, turn.answer = event.payload.item_id, []
                turn.answer.append(event.payload.delta)
            case model.ConversationExecutionUsageChangedEvent() if turn:
                turn.usage = event.payload.usage.execution
            case model.ToolStartedEvent() if turn:
                turn.tools[event.payload.tool_part.id] = (event.payload.tool_part, at)
            case model.ToolCompletedEvent() if turn:
                self._end_tool(conversation_id, turn, event.payload.tool_part, at)
            case model.TurnCompletedEvent() if turn:
                status, error = event.payload.status, event.payload.error
                self._span_of(conversation_id, turn).set_attribute("codex.turn.status", status)
                kind = (error.kind if error else None) or "other"
                self._end(conversation_id, at, kind if status == "failed" else None, error.message if error else None)

    def _span_of(self, conversation_id: str, turn: _Turn, depth: int = 0) -> trace.Span:
        if turn.span is None:
            own, parent = self._of(conversation_id), turn.caller
            above = self._conversations.get(own.parent_id or "")
            # The bound guards against a loop of parents.
            if own.parent_id and above and above.turn and depth <= 16:
                parent = _under(self._span_of(own.parent_id, above.turn, depth + 1))
            agent = (own.summary.agent_role if own.summary else None) or "codex"
            attributes = {
                "gen_ai.operation.name": "invoke_agent",
                "gen_ai.agent.name": agent,
                "gen_ai.provider.name": (own.summary.model_provider if own.summary else None) or "openai",
                "gen_ai.conversation.id": conversation_id,
                "codex.turn.id": turn.id,
            }
            turn.span = self._tracer.start_span(
                f"invoke_agent {agent}", parent, trace.SpanKind.CLIENT, attributes, start_time=turn.started_at
            )
        return turn.span

    def _end_tool(self, conversation_id: str, turn: _Turn, part: model.ToolPart, at: int) -> None:
        name = _TOOL_NAMES.get(part.kind or "", part.title)
        attributes = {
            "gen_ai.operation.name": "execute_tool",
            "gen_ai.tool.name": name,
            "gen_ai.tool.call.id": part.id,
            "gen_ai.tool.type": "function" if part.kind == "dynamic" else "extension",
        }
        for key, value in {"arguments": part.input, "result": part.output if part.body is None else part.body}.items():
            if self._captures_content and value is not None:
                text = value if isinstance(value, str) else _json(value)
                attributes[f"gen_ai.tool.call.{key}"] = text[:_MAX_CONTENT_LENGTH]
        _, started_at = turn.tools.pop(part.id, (part, at))
        parent = _under(self._span_of(conversation_id, turn))
        span = self._tracer.start_span(f"execute_tool {name}", parent, attributes=attributes, start_time=started_at)
        self._finish(span, at, "tool_error" if part.status == "failed" else None)

    def _end_all(self, at: int, error_type: str) -> None:
        with self._lock:
            for conversation_id in list(self._conversations):
                self._end(conversation_id, at, error_type)

    def _end(self, conversation_id: str, at: int, error_type: str | None, message: str | None = None) -> None:
        own = self._conversations.get(conversation_id)
        if own is None or (turn := own.turn) is None:
            return
        span = self._span_of(conversation_id, turn)
        for part, _ in list(turn.tools.values()):
            self._end_tool(conversation_id, turn, part, at)
        finish_reason = "error" if error_type else "stop"
        attributes: dict[str, str | int | None] = {
            "gen_ai.request.model": own.model_id,
            "gen_ai.input.messages": _said("user", own.prompt),
            "gen_ai.output.messages": _said("assistant", "".join(turn.answer), finish_reason=finish_reason),
        }
        if usage := turn.usage:
            attributes |= {
                "gen_ai.usage.input_tokens": usage.input_tokens,
                "gen_ai.usage.output_tokens": usage.output_tokens,
                "gen_ai.usage.cache_read.input_tokens": usage.cached_input_tokens,
                "gen_ai.usage.cache_creation.input_tokens": usage.cache_write_input_tokens,
                "gen_ai.usage.reasoning.output_tokens": usage.reasoning_output_tokens,
            }
        span.set_attributes({key: value for key, value in attributes.items() if value is not None})
        own.turn = own.prompt = None
        self._finish(span, at, error_type, message)

    def _finish(self, span: trace.Span, at: int, error_type: str | None, message: str | None = None) -> None:
        if error_type is not None:
            # A provider's message may quote the prompt.
            span.set_status(trace.StatusCode.ERROR, message if self._captures_content and message else error_type)
            span.set_attribute("error.type", error_type)
        span.end(at)


def _under(span: trace.Span) -> context.Context:
    return trace.set_span_in_context(span, context.Context())


def _nanoseconds(at: datetime) -> int:
    return round(at.timestamp() * 1000) * _MILLISECOND


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _said(role: str, text: str | None, **more: str) -> str | None:
    if not text:
        return None
    return _json([{"role": role, "parts": [{"type": "text", "content": text[:_MAX_CONTENT_LENGTH]}], **more}])
