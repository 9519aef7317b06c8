"""What `cargo xtask test-platforms` runs with another platform's Python, on the installed wheel and in a lab."""

import asyncio

from codex_surface import AsyncCodexSurface, CodexSurface

asked = []


def deny(approval):
    asked.append(approval.bare_command)
    return "deny"


with CodexSurface() as codex:
    conversation = codex.start_conversation()
    assert conversation.run("scenario:text").text == "Hello, wörld 🌍"
    conversation.run("scenario:approval", on_approval=deny)
    assert asked == ["touch approved.txt"], asked


async def interrupt():
    async with AsyncCodexSurface() as codex:
        conversation = await codex.start_conversation()
        async for event in conversation.stream("scenario:hold:never"):
            if event.type == "message.delta":
                await conversation.interrupt()
    assert event.payload.status == "interrupted", event


asyncio.run(interrupt())
