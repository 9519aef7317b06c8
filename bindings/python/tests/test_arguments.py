"""Bad arguments are named, secrets are hidden, and the two clients match."""

import inspect
import pickle
from types import MappingProxyType

import pytest

import codex_surface as cs
from codex_surface import CodexSurface, CodexSurfaceError


def variadic(*values: int): ...


def opaque(value: complex): ...


def twice(): ...


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"approval_preset": "ask"}, "approval_preset"),
        ({"conversation_limit": "10"}, "conversation_limit"),
        ({"request_timeout_ms": -1}, "request_timeout_ms"),
        ({"request_timeout_ms": float("nan")}, "request_timeout_ms"),
        ({"codex_home": "relative"}, "codex_home"),
        ({"cwd": b"/tmp"}, "cwd"),
        ({"cwd": "/tmp/\udcff"}, "cwd"),
        ({"client_info": object()}, "client_info"),
        ({"transport": "stdio"}, "transport"),
        ({"transport": cs.StdioTransport(shutdown_timeout_ms="soon")}, "shutdown_timeout_ms"),
        ({"transport": cs.StdioTransport(config_overrides=[object()])}, "transport.config_overrides.0"),
        ({"on_exit": "print"}, "on_exit"),
        ({"configure_conversation": 3}, "configure_conversation"),
        ({"tools": twice}, "tools"),
        ({"tools": [lambda: 1]}, "name="),
        ({"tools": [variadic]}, "values"),
        ({"tools": [opaque]}, "opaque"),
        ({"tools": [twice, twice]}, "twice"),
    ],
)
def test_a_wrong_option_is_named(options, named):
    with pytest.raises(CodexSurfaceError, match=named) as wrong:
        CodexSurface(**options)
    assert wrong.value.code == "invalid_argument"


def test_a_wrong_argument_is_named_and_changes_nothing(fake):
    with CodexSurface(**fake) as codex:
        conversation = codex.start_conversation()
        for call, named in [
            (lambda: conversation.send_message("  "), "prompt"),
            (lambda: conversation.send_message(b"hi"), "prompt"),
            (lambda: conversation.send_message("hi", plan_mode="yes"), "plan_mode"),
            (lambda: conversation.run("hi", timeout_ms=-1.5), "timeout_ms"),
            (lambda: conversation.run("hi", on_approval="approve"), "on_approval"),
            (lambda: conversation.stream("hi", attachments=[cs.Attachment("movie", "/a")]), "attachments"),
            (lambda: conversation.set_goal("win", "lots"), "token_budget"),
            (lambda: conversation.on_event(None), "listener"),
            (lambda: codex.conversation(" "), "conversation_id"),
            (lambda: codex.conversation(7), "conversation_id"),
        ]:
            with pytest.raises(CodexSurfaceError, match=named) as wrong:
                call()
            assert wrong.value.code == "invalid_argument"
        assert conversation.get_snapshot().messages == []


def test_a_misspelt_option_is_named(fake):
    with pytest.raises(TypeError, match="aproval_preset"):
        CodexSurface(aproval_preset="full-access")
    with CodexSurface(**fake) as codex, pytest.raises(TypeError, match="timeout"):
        codex.conversation("any").run("hi", timeout=5)


def test_paths_tuples_and_mappings_are_accepted(lab, codex):
    folder = lab.workspace / "a földer"
    folder.mkdir()
    conversation = codex.start_conversation(cwd=folder, config=MappingProxyType({"hide_agent_reasoning": True}))
    prompt = conversation.run("hi", attachments=(cs.Attachment("image", lab.workspace / "pixel.png"),)).messages[0]
    assert [part.attachment.name for part in prompt.parts if part.type == "attachment"] == ["pixel.png"]
    assert [summary.cwd for summary in codex.list_conversations(cwd=[folder])] == [str(folder)]
    assert codex.conversation(conversation.id) == conversation
    assert conversation.fork() != conversation


def test_a_time_out_may_be_a_fraction(fake):
    with CodexSurface(**fake, request_timeout_ms=60_000.5) as codex:
        assert codex.start_conversation().run("hi", timeout_ms=60_000.5).text == "OK."
        with pytest.raises(CodexSurfaceError) as late:
            codex.start_conversation().run("mute", timeout_ms=0.25)
    assert late.value.code == "timeout"


def test_an_image_needs_no_words(lab, codex):
    result = codex.start_conversation().run("", attachments=[cs.Attachment("image", lab.workspace / "pixel.png")])
    assert (result.text, [part.type for part in result.messages[0].parts]) == ("OK.", ["attachment"])
    assert "input_image" in [content["type"] for content in lab.model_requests()[-1]["input"][-1]["content"]]


def test_a_literal_prompt_is_no_slash_command(lab, codex):
    conversation = codex.start_conversation()
    assert conversation.run("/goal win", literal=True).text == "OK."
    assert lab.model_requests()[-1]["input"][-1]["content"][-1]["text"] == "/goal win"
    assert list(conversation.stream("/compact", literal=True))[-1].payload.status == "completed"
    assert lab.model_requests()[-1]["input"][-1]["content"][-1]["text"] == "/compact"
    assert conversation.get_snapshot().goal is None


def test_secrets_stay_out_of_reprs_and_errors():
    transport = cs.WebSocketTransport("ws://127.0.0.1:1", bearer_token="hunter2")
    assert repr(transport) == "WebSocketTransport(url='ws://127.0.0.1:1', bearer_token='<secret>')"
    pairing = cs.RemoteControlPairing(pairing_code="hunter2", manual_pairing_code=None, environment_id="", expires_at=0)
    server = cs.McpServer("demo", cs.McpStdio("demo", env={"KEY": "hunter2"}))
    assert "hunter2" not in f"{pairing} {server} {cs.StdioTransport(env={'KEY': 'hunter2'})}"
    for secret in [["hunter2"], b"hunter2", "hunter2\udcff"]:
        with pytest.raises(CodexSurfaceError, match="bearer_token") as wrong:
            CodexSurface(transport=cs.WebSocketTransport("ws://127.0.0.1:1", bearer_token=secret))
        assert "hunter2" not in repr(wrong.value)


def test_an_error_crosses_to_another_process():
    copy = pickle.loads(pickle.dumps(CodexSurfaceError("rejected", "No.", rpc_code=-32600, turn_id="t")))
    assert (copy.code, copy.rpc_code, copy.turn_id, str(copy)) == ("rejected", -32600, "t", "No. [rejected]")


@pytest.mark.parametrize("pair", [(CodexSurface, cs.AsyncCodexSurface), (cs.Conversation, cs.AsyncConversation)])
def test_both_clients_have_the_same_documented_methods(pair):
    def methods(kind):
        public = [(name, member) for name, member in inspect.getmembers(kind, inspect.isfunction) if name[0] != "_"]
        assert all(member.__doc__ for _, member in public)
        return {name: inspect.signature(member).parameters for name, member in public}

    assert methods(pair[0]) == methods(pair[1])


def test_a_message_keeps_the_callers_own_words():
    with pytest.raises(CodexSurfaceError, match="data/conversationId"):
        CodexSurface(codex_home="data/conversationId")
    with pytest.raises(CodexSurfaceError, match=r"`config_overrides`.*`configOverrides`.*A dict takes the JSON names"):
        CodexSurface(transport={"config_overrides": []})


def test_a_decorated_function_is_no_listener(fake):
    with CodexSurface(**fake) as codex, pytest.raises(CodexSurfaceError, match="pass the function itself"):
        codex.on_event(codex.on_event(print))
