"""Serving a surface to the JavaScript client, which `cargo xtask test python` compiles."""

import asyncio
import json
import re
import socket
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest
import uvicorn
from fastapi import FastAPI, WebSocket
from support import HELLO, HOME, ROOT

from codex_surface import AsyncCodexSurface, CodexSurfaceError, serve_codex_surface, serve_codex_websocket

TOKEN = "sixteen-or-more-characters"
[SAMPLE] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/remote.md").read_text("utf-8"), re.DOTALL)


@asynccontextmanager
async def client_of(app, case):
    """Serves an app on loopback, and gives a process that plays a case of remote_client.mjs against it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, ws="websockets-sansio", log_config=None))
        serving = asyncio.create_task(server.serve([listener]))
        url = f"ws://127.0.0.1:{listener.getsockname()[1]}/codex"
        script = HOME / "tests/remote_client.mjs"
        client = await asyncio.create_subprocess_exec("node", script, case, url, TOKEN, stdout=subprocess.PIPE)
        try:
            yield client
            assert await client.wait() == 0
        finally:
            if client.returncode is None:
                client.kill()
                await client.wait()
            server.should_exit = True
            await serving


async def test_the_sample_serves_the_client(lab, monkeypatch, caplog):
    for name, value in {**lab.env, "APP_TOKEN": TOKEN}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(lab.workspace)
    sample = {}
    exec(SAMPLE, sample)
    async with client_of(sample["app"], "sample") as client:
        assert (await client.stdout.read()).decode().strip() == HELLO
    assert (lab.pids(), caplog.messages) == ([], [])


def test_the_sample_passes_strict_mypy(tmp_path):
    (sample := tmp_path / "sample.py").write_text(SAMPLE, "utf-8")
    subprocess.run([sys.executable, "-m", "mypy", "--config-file=pyproject.toml", sample], cwd=HOME, check=True)


async def test_a_hook_decides_and_a_dropped_client_catches_up(lab, caplog):
    asked, errors = {}, []

    async def authorize(request):
        asked[request.operation] = request
        if request.operation == "rename":
            raise LookupError("no database")
        return {"request": "allow", "clear_goal": "deny"}.get(request.operation)

    async with AsyncCodexSurface(**lab.options, on_listener_error=errors.append) as codex:
        app = FastAPI()

        @app.websocket("/codex")
        async def serve(websocket: WebSocket):
            await serve_codex_websocket(codex, websocket, token=TOKEN, authorize=authorize)

        async with client_of(app, "hooks") as client:
            assert await client.stdout.readline() == b"dropped\n"
            lab.ask("POST", "/release/drop")
            assert await client.stdout.read() == b"Working finished.\n"

    assert (lab.workspace / "approved.txt").exists()
    assert asked["resolve_approval"].args == {"decision": "approve", "scope": "once"}
    assert asked["resolve_approval"].conversation_id == asked["run"].conversation_id is not None
    assert asked["request"].restricted == ["request"]
    assert ([str(error) for error in errors], caplog.messages) == (["no database"], [])


class Channel:
    def __init__(self, *frames):
        self.sent = asyncio.Queue()
        self.send = self.sent.put
        self.incoming = asyncio.Queue()
        self.receive = self.incoming.get
        for frame in ('{"type":"hello","version":1}', *frames):
            self.incoming.put_nowait(frame)


@pytest.mark.parametrize("ending", ["channel", "cancel", "surface", "bad text"])
async def test_serving_ends_and_leaves_no_task(fake, ending):
    async with AsyncCodexSurface(**fake) as codex:
        channel = Channel()
        serving = asyncio.create_task(serve_codex_surface(codex, channel))
        assert json.loads(await channel.sent.get())[0]["type"] == "welcome"
        if ending == "cancel":
            serving.cancel()
        elif ending == "surface":
            await codex.close()
        else:
            channel.incoming.put_nowait(None if ending == "channel" else "\ud800")
        await asyncio.wait([serving])
        assert serving.cancelled() if ending == "cancel" else serving.result() is None
        assert asyncio.all_tasks() == {asyncio.current_task()}
        if code := {"surface": "closed", "bad text": "protocol_error"}.get(ending):
            # Events may come first, in any number of messages.
            *_, last = (frame for _ in range(channel.sent.qsize()) for frame in json.loads(channel.sent.get_nowait()))
            assert (last["type"], last["error"]["code"]) == ("closing", code)
        if ending != "surface":
            await codex.connect()


async def test_a_client_that_acknowledges_nothing_is_told_when_the_surface_closes(fake):
    async with AsyncCodexSurface(**fake) as codex:
        conversation = await codex.start_conversation()
        channel = Channel(json.dumps({"type": "watch", "watch": {"id": 1, "conversationId": conversation.id}}))
        serving = asyncio.create_task(serve_codex_surface(codex, channel))
        while not any(frame.get("watches") for frame in json.loads(await channel.sent.get())):
            pass
        await conversation.run("long:100")
        unacknowledged = 0
        while unacknowledged < 1 << 20:
            unacknowledged += len(await channel.sent.get())
        await codex.close()
        await serving
        *_, last = (frame for _ in range(channel.sent.qsize()) for frame in json.loads(channel.sent.get_nowait()))
        assert (last["type"], last["error"]["code"]) == ("closing", "closed")


async def test_bad_options_are_refused(fake):
    async with AsyncCodexSurface(**fake) as codex:
        for surface, options in [(object(), {}), (codex, {"authorize": True}), (codex, {"max_frame_bytes": 1})]:
            with pytest.raises(CodexSurfaceError, match="invalid_argument"):
                await serve_codex_surface(surface, Channel(), **options)
