"""Drives OpenAI's Codex through ordered, typed events. Start with `CodexSurface` or `AsyncCodexSurface`."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import _library as _library
from ._asyncio import AsyncEventStream as AsyncEventStream
from ._asyncio import AsyncSubscription as AsyncSubscription
from ._asyncio import AsyncTurnStream as AsyncTurnStream
from ._blocking import EventStream as EventStream
from ._blocking import TurnStream as TurnStream
from ._bus import TypedEventBus as TypedEventBus
from ._clients import AsyncCodexSurface as AsyncCodexSurface
from ._clients import AsyncConversation as AsyncConversation
from ._clients import CodexSurface as CodexSurface
from ._clients import Conversation as Conversation
from ._codec import event_from_json as event_from_json
from ._codec import notification_from_json as notification_from_json
from ._codec import snapshot_from_json as snapshot_from_json
from ._codec import to_json as to_json
from ._converters import codex_item_to_media_part as codex_item_to_media_part
from ._converters import codex_item_to_surface_message as codex_item_to_surface_message
from ._converters import codex_item_to_tool_part as codex_item_to_tool_part
from ._converters import codex_thread_to_surface_messages as codex_thread_to_surface_messages
from ._converters import codex_turn_to_surface_messages as codex_turn_to_surface_messages
from ._errors import CodexSurfaceError as CodexSurfaceError
from ._hooks import AgentHooks as AgentHooks
from ._host import ApprovalHandler as ApprovalHandler
from ._host import ClientRequestHandler as ClientRequestHandler
from ._host import Configurer as Configurer
from ._install import __version__ as __version__
from ._install import find_codex as find_codex
from ._job import cancellation as cancellation
from ._model import *  # noqa: F403
from ._record import StrPath as StrPath
from ._remote import AuthorizeRequest as AuthorizeRequest
from ._remote import serve_codex_surface as serve_codex_surface
from ._remote import serve_codex_websocket as serve_codex_websocket
from ._replica import ConversationReplica as ConversationReplica
from ._subscription import Subscription as Subscription
from ._surface_replica import SurfaceReplica as SurfaceReplica
from ._tools import Tool as Tool

# For `help`. A type checker would take a computed list to be empty, and reads the imports instead.
if not _TYPE_CHECKING:
    __all__ = [name for name in dir() if not name.startswith("_")]
