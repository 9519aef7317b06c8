"""The host's hooks into the agent's work."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Any

from ._errors import invalid
from ._model import HookAnswer, HookedPrompt, HookedStop, HookedTool


class AgentHooks:
    """Functions, plain or async, that watch the agent's work in every conversation.

    One that returns None lets the agent go on. One that raises or times out blocks.

    Args:
        before_tool: Sees each command, patch and tool call before it runs. Blocking shows the model the reason.
        after_tool: Sees each call's result before the model does. Blocking shows the model the reason in its place.
        before_prompt: Sees each prompt before the model does. Blocking fails the turn.
        before_stop: Runs when the agent wants to end its turn. Blocking sends it back to work.
    """

    def __init__(
        self,
        *,
        before_tool: Callable[[HookedTool], HookAnswer | Awaitable[HookAnswer | None] | None] | None = None,
        after_tool: Callable[[HookedTool], HookAnswer | Awaitable[HookAnswer | None] | None] | None = None,
        before_prompt: Callable[[HookedPrompt], HookAnswer | Awaitable[HookAnswer | None] | None] | None = None,
        before_stop: Callable[[HookedStop], HookAnswer | Awaitable[HookAnswer | None] | None] | None = None,
    ) -> None:
        every: dict[str, tuple[Callable[[Any], object] | None, type[Any]]] = {
            "beforeTool": (before_tool, HookedTool),
            "afterTool": (after_tool, HookedTool),
            "beforePrompt": (before_prompt, HookedPrompt),
            "beforeStop": (before_stop, HookedStop),
        }
        self._given = {name: (hook, asked) for name, (hook, asked) in every.items() if hook is not None}


def given_hooks(hooks: AgentHooks | None) -> dict[str, tuple[Callable[[Any], object], type[Any]]]:
    """Each hook under the core's name for it, with the type of what it is asked."""
    if not isinstance(hooks, AgentHooks | None):
        raise invalid(f"hooks: expected an AgentHooks, not {type(hooks).__name__}")
    return hooks._given if hooks else {}


def hook_answer(value: object) -> object:
    if not isinstance(value, HookAnswer | None):
        raise invalid(f"a hook returned {type(value).__name__}, not a HookAnswer or None")
    return value
