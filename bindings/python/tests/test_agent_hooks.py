"""The host's hooks into the agent's work."""

import json

from codex_surface import AgentHooks, CodexSurface, CodexSurfaceError, HookAnswer


def test_hooks_see_the_agent_work_add_to_it_and_block_it(lab):
    seen, errors = [], []

    async def before_tool(call):
        if call.command == "echo raises":
            raise RuntimeError("no database")
        return {"echo refused": HookAnswer(block="Not that."), "echo wrong": False}.get(call.command)

    hooks = AgentHooks(
        before_prompt=lambda asked: HookAnswer(context=f"The user is {asked.extension_context}."),
        before_tool=before_tool,
        after_tool=lambda call: seen.append(call.output),
        before_stop=lambda stop: seen.append(stop.text),
    )
    with CodexSurface(**lab.options, hooks=hooks, on_listener_error=errors.append) as codex:
        conversation = codex.start_conversation(extension_context="Ann")
        text = conversation.run("scenario:exec:echo hi").text
        assert seen == ["hi\n", text]
        assert "The user is Ann." in json.dumps(lab.model_requests())
        for word, told in [("refused", "Not that"), ("raises", "failed: no database"), ("wrong", "returned bool")]:
            assert told in conversation.run(f"scenario:exec:echo {word}").text
    assert [type(error).__name__ for error in errors] == ["RuntimeError", "CodexSurfaceError"]


def test_each_supported_codex_runs_hooks_or_refuses_to_open(either_lab):
    with CodexSurface(
        **either_lab.options, hooks=AgentHooks(before_tool=lambda _: HookAnswer(block="Refused"))
    ) as codex:
        try:
            conversation = codex.start_conversation()
        except CodexSurfaceError as error:
            assert error.code == "invalid_state" and "too old" in error.message
        else:
            assert "Refused" in conversation.run("scenario:exec:echo hi").text
