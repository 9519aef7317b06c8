"""`codex_surface.testing`. The Rust tests have the lab's own rules; the kit's lab stands in for a real provider."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import nullcontext
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from support import HOME, unix_only

from codex_surface import AsyncCodexSurface, CodexSurface, CodexSurfaceError
from codex_surface.testing import LabError, start_lab


def test_labs_run_side_by_side_and_leave_nothing(codex_lab):
    labs = [codex_lab([{"patch": f"*** Add File: a.txt\n+{word}"}, {"say": word}]) for word in ("ü\u2028n", "deux")]
    for lab, word in zip(labs, ("ü\u2028n", "deux"), strict=True):
        with CodexSurface(**lab.options) as codex:
            assert codex.start_conversation().run(f"Write {word}").text == word
        assert (lab.workspace / "a.txt").read_text("utf-8") == f"{word}\n"
        lab.close()
        assert [f"Write {word}" in json.dumps(body, ensure_ascii=False) for body in lab.requests()] == [True, True]
        assert not lab.workspace.parent.exists()


async def test_an_async_function_runs_on_the_tests_loop_and_may_never_return():
    asked = asyncio.Event()

    async def model(request):
        if request.prompt == "Wait":
            asked.set()
            await asyncio.Event().wait()
        return {"say": request.tool_results[0]} if request.tool_results else {"shell": "echo hi"}

    with start_lab(model) as lab:
        async with AsyncCodexSurface(**lab.options) as codex:
            chat = await codex.start_conversation()
            waiting = asyncio.create_task(chat.run("Wait"))
            await asked.wait()
            await chat.interrupt()
            assert (await waiting).status == "interrupted"
            assert (await chat.run("Go")).text.endswith("hi\n")


def test_what_a_function_raises_fails_the_turn_and_the_close():
    lab = start_lab(lambda request: pytest.fail("wröng prompt"))
    with CodexSurface(**lab.options) as codex, pytest.raises(CodexSurfaceError, match="wröng prompt"):
        codex.start_conversation().run("Go")
    with pytest.raises(LabError, match='the script failed for the prompt "Go"') as caught:
        lab.close()
    assert isinstance(caught.value.__cause__, pytest.fail.Exception)
    lab.close()


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"model": [{"sya": "Hi"}]}, "step 1 of the script"),
        ({"model": [{"say": object()}]}, "say"),
        ({"model": {"say": "Hi"}}, "a list of steps or a function"),
        ({"recording": Path("missing.json")}, "could not read the recording missing.json"),
    ],
)
def test_wrong_options_are_named(options, fault):
    with pytest.raises(LabError, match=fault):
        start_lab(**options)


@unix_only
def test_a_test_process_that_is_killed_leaves_nothing():
    code = """if True:
        from codex_surface import CodexSurface
        from codex_surface.testing import start_lab
        lab = start_lab()
        codex = CodexSurface(**lab.options)
        print(codex.start_conversation().run("Hi").text, lab.workspace.parent, flush=True)
        input()"""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    env = {**os.environ, "PYTHONPATH": str(HOME / "src")}
    with subprocess.Popen([sys.executable, "-c", code], env=env, text=True, start_new_session=True, **pipes) as host:
        answer, root = host.stdout.readline().strip().split(" ", 1)
        assert answer == "OK." and Path(root).exists()
        os.killpg(host.pid, signal.SIGKILL)
        # The lab shares the host's stderr, so that ends when the lab does.
        host.stderr.read()
    assert not Path(root).exists()


def played(start, prompts, **options):
    """The kind, status and text of each part that a conversation of these prompts has."""
    with start as lab, CodexSurface(**lab.options) as codex:
        (lab.workspace / "notes.txt").write_text("one\n")
        chat = codex.start_conversation(**options)
        parts = [part for prompt in prompts for message in chat.run(prompt).messages for part in message.parts]
        files = sorted(file.name for file in lab.workspace.iterdir())
        return [(part.type, getattr(part, "status", None), getattr(part, "text", None)) for part in parts], files


@unix_only
@pytest.mark.parametrize(
    ("model", "scenarios", "sent"),
    [
        ("scripted", ["reasoning", "web-search", "stdin", "subagent"], "hello you"),
        ("scripted-code-mode", ["code-mode"], "Script completed"),
    ],
)
def test_the_users_own_provider_is_recorded_and_then_replayed_without_it(
    lab, monkeypatch, tmp_path, model, scenarios, sent
):
    file, prompts = tmp_path / "run.json", [f"scenario:{name}" for name in scenarios]
    home = Path(lab.env["CODEX_HOME"])
    files = {path: path.read_bytes() for path in home.iterdir()}
    monkeypatch.setenv("CODEX_HOME", str(home))
    recorded = played(start_lab(record=file), prompts, model=model)
    asked = len(lab.model_requests())
    assert {path: path.read_bytes() for path in home.iterdir()} == files
    assert "codex-surface/labs" not in file.read_text("utf-8")

    replay = start_lab(recording=file)
    assert played(replay, prompts, model=model) == recorded
    assert (len(replay.requests()), len(lab.model_requests())) == (asked, asked)
    assert sent in json.dumps(replay.requests()[-1]) and "not_found" not in json.dumps(replay.requests()[-1])


def test_an_interrupted_answer_is_replayed_up_to_its_interrupt(lab, monkeypatch, tmp_path):
    monkeypatch.setenv("CODEX_HOME", lab.env["CODEX_HOME"])
    for option in ("record", "recording"):
        with start_lab(**{option: tmp_path / "run.json"}) as own, CodexSurface(**own.options) as codex:
            chat, said = codex.start_conversation(), []
            for event in chat.stream("scenario:hold:never"):
                if event.type == "message.delta":
                    said.append(event.payload.delta)
                    chat.interrupt()
            assert (said, chat.run("Next").text) == (["Working"], "OK.")


def test_the_providers_key_reaches_only_the_provider(monkeypatch, tmp_path):
    seen = []

    class Provider(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            seen.append((self.path, self.headers["authorization"]))
            self.send_response(403)
            self.end_headers()
            self.wfile.write(f"No access for {self.headers['authorization']}".encode())

    with HTTPServer(("127.0.0.1", 0), Provider) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        provider = f"base_url = 'http://127.0.0.1:{server.server_port}/v1', env_key = 'PASS', query_params.v = '1'"
        (tmp_path / "config.toml").write_text(f"model_provider = 'own'\nmodel_providers.own = {{ {provider} }}")
        monkeypatch.setenv("CODEX_HOME", str(tmp_path))
        monkeypatch.setenv("PASS", "open-sesame")
        with pytest.raises(CodexSurfaceError, match="No access"):
            played(start_lab(record=tmp_path / "run.json"), ["Go"])
        assert not (tmp_path / "run.json").exists()
        threading.Thread(target=server.handle_request, daemon=True).start()
        with start_lab(record=tmp_path / "run.json") as lab, pytest.raises(CodexSurfaceError, match="No access"):
            played(nullcontext(lab), ["Go"])
    assert seen == [("/v1/responses?v=1", "Bearer open-sesame")] * 2
    assert "No access for Bearer {{lab:secret}}" in (tmp_path / "run.json").read_text()
