"""Notifications and requests as the server sent them, MCP forms, and the options of an approval."""

import asyncio

import pytest
from support import DEADLINE, KIT, call

from codex_surface import (
    ApprovalOptions,
    AsyncCodexSurface,
    ClientRequestAnswer,
    CodexSurface,
    CodexSurfaceError,
    McpServer,
    McpStdio,
    ServerNotification,
)

DEMO = [McpServer("demo", McpStdio(KIT, args=["mcp"]))]
ELICITATION = "mcpServer/elicitation/request"


def tool_output(result):
    return next(part.body for message in result.messages for part in message.parts if part.type == "tool")


def test_a_listener_hears_its_methods_and_its_conversation(codex):
    everything, own = [], []
    subscriptions = [codex.on_notification(everything.append)]
    chat, other = codex.start_conversation(), codex.start_conversation()
    subscriptions.append(chat.on_notification(own.append, methods=["item/agentMessage/delta"]))
    other.run("hello")
    chat.run("scenario:stream:3", extra_params={"turnTrigger": "test"})
    for subscription in subscriptions:
        subscription.caught_up()

    assert isinstance(own[0], ServerNotification)
    assert [heard.params["delta"] for heard in own] == ["0 ", "1 ", "2 "]
    assert [heard.params["threadId"] for heard in everything if heard.method == "turn/completed"] == [other.id, chat.id]
    with pytest.raises(CodexSurfaceError, match="methods"):
        codex.on_notification(own.append, methods="turn/started")


def test_a_handler_answers_a_request_and_its_exception_refuses_one(lab):
    errors = []
    answers = iter([{"action": "accept", "content": {"text": "möre"}}])

    def answer(params):
        assert params["serverName"] == "demo"
        return next(answers, None) or 1 / 0

    host = {"server_requests": {ELICITATION: answer}, "on_listener_error": errors.append}
    with CodexSurface(**lab.options, mcp_servers=DEMO, **host) as codex:
        chat = codex.start_conversation()
        assert "möre" in tool_output(chat.run("scenario:mcp:ask"))
        assert "decline" in tool_output(chat.run("scenario:mcp:ask"))
    assert [type(error) for error in errors] == [ZeroDivisionError]
    with pytest.raises(CodexSurfaceError, match="server_requests"):
        CodexSurface(server_requests={ELICITATION: "no function"})


async def test_an_async_handler_is_cancelled_with_its_turn_and_close_waits_for_a_listener(lab):
    asked, cancelled, methods = asyncio.Event(), asyncio.Event(), []

    async def wait(params):
        asked.set()
        try:
            await asyncio.Future()
        finally:
            cancelled.set()

    async def hear(notification):
        methods.append(notification.method)

    async with AsyncCodexSurface(**lab.options, mcp_servers=DEMO, server_requests={ELICITATION: wait}) as codex:
        codex.on_notification(hear)
        chat = await codex.start_conversation()
        turn = asyncio.create_task(chat.run("scenario:mcp:ask"))
        await asyncio.wait_for(asked.wait(), DEADLINE)
        await chat.interrupt()
        await asyncio.wait_for(cancelled.wait(), DEADLINE)
        assert (await turn).status == "interrupted"
    assert "turn/completed" in methods


def test_the_handlers_of_run_fill_in_a_form_and_give_an_approval_options(lab):
    def fill(request):
        assert (request.kind, request.payload.mode) == ("elicitation", "form")
        with pytest.raises(AttributeError, match="a branch of its own"):
            _ = request.payload.request
        return ClientRequestAnswer(action="accept", content={"text": request.payload.message})

    def grant_one(approval):
        return "approve", "once", ApprovalOptions(permissions=approval.requested_permissions[-1:])

    with CodexSurface(**lab.options, mcp_servers=DEMO, mcp_elicitation=True) as codex:
        chat = codex.start_conversation(permission_mode="read-only", approval_mode="ask")
        assert "Say more." in tool_output(chat.run("scenario:mcp:ask", on_client_request=fill))
        assert [(server.name, server.state) for server in chat.list_mcp_servers()] == [("demo", "ready")]

        wanted = {"network": {"enabled": True}, "file_system": {"write": ["sub"]}}
        granted = chat.run(call("permissions.request_permissions", permissions=wanted), on_approval=grant_one).text
        assert "/sub" in granted
        assert '"enabled":true' not in granted

        for event in chat.stream("scenario:approval"):
            if event.type == "approval.requested":
                chat.resolve_approval(event.payload.approval.id, "deny", stop_turn=True)
        assert event.payload.status == "interrupted"


def test_a_setting_is_written_and_read(codex):
    written = codex.write_config("model_verbosity", "high")
    settings = codex.read_config()
    assert (settings.config["model_verbosity"], settings.origins["model_verbosity"].path) == ("high", written.path)
