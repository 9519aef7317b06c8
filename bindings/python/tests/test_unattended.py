"""Budgets, retries and tracing at the boundary, the samples of their page, and the example that uses them."""

import importlib.util
import json
import re
import subprocess
import sys
import threading

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from support import DEADLINE, HOME, ROOT, Lab, output_of, unix_only, until

from codex_surface import AsyncCodexSurface, CodexSurface, CodexSurfaceError, RetryOptions
from codex_surface.opentelemetry import trace_codex


def test_an_error_tells_the_usage_and_the_messages_and_a_retry_goes_on(codex):
    chat = codex.start_conversation()
    # Its second response never ends, so it adds no tokens however late the stop comes.
    prompt = "scenario:spend:1"
    with pytest.raises(CodexSurfaceError) as raised:
        chat.run(prompt, max_tokens=1, retry=True)
    error = raised.value
    assert (error.code, error.total_usage.total_tokens, error.messages[0].text) == ("budget_exceeded", 120, prompt)
    assert error.usage.execution == error.total_usage

    events = list(chat.stream("scenario:recover:503", retry=RetryOptions(delay_ms=1)))
    assert until(events, "turn.retryScheduled")[-1].payload.kind == "overloaded"
    assert events[-1].payload.status == "completed"


@pytest.fixture
def tracing():
    provider, exporter = TracerProvider(shutdown_on_exit=False), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    return provider, exporter


def tree(spans, parent=None):
    own = [span for span in spans if (span.parent and span.parent.span_id) == parent]
    return [(span.name, tree(spans, span.context.span_id)) for span in sorted(own, key=lambda span: span.start_time)]


def test_spans_nest_under_the_caller_and_hold_no_content(lab, tracing):
    provider, exporter = tracing
    with CodexSurface(**lab.options) as codex:
        trace_codex(codex, tracer_provider=provider)
        chat = codex.start_conversation()
        with provider.get_tracer("app").start_as_current_span("job"):
            chat.run("scenario:subagent:background")
        list(chat.stream("scenario:exec:echo confidential; exit 1"))
        list(chat.stream("scenario:http:503"))

    spans, turn, shell = exporter.get_finished_spans(), "invoke_agent codex", ("execute_tool shell", [])
    assert tree(spans) == [("job", [(turn, [(turn, [shell])])]), (turn, [shell]), (turn, [])]
    assert [span.attributes.get("error.type") for span in spans[-3:]] == ["tool_error", None, "overloaded"]
    expected = {
        "gen_ai.conversation.id": chat.id,
        "gen_ai.provider.name": "scripted",
        "gen_ai.request.model": "scripted",
        "gen_ai.usage.input_tokens": 200,
        "gen_ai.usage.output_tokens": 40,
    }
    assert expected.items() <= spans[-2].attributes.items()
    assert not re.search("scenario|confidential|Scripted failure", "".join(span.to_json() for span in spans))


async def test_content_is_recorded_on_request_and_a_turn_that_is_cut_off_ends_its_span(lab, tracing):
    provider, exporter = tracing
    async with AsyncCodexSurface(**lab.options) as codex:
        trace_codex(codex, tracer_provider=provider, capture_content=True)
        chat = await codex.start_conversation()
        await chat.run("scenario:exec:echo héllo")
        await chat.send_message("scenario:hold:never")

    tool, turn, cut = (span.attributes for span in exporter.get_finished_spans())
    assert "echo héllo" in tool["gen_ai.tool.call.arguments"] and "héllo" in tool["gen_ai.tool.call.result"]
    assert json.loads(turn["gen_ai.input.messages"])[0]["parts"][0]["content"] == "scenario:exec:echo héllo"
    assert "héllo" in turn["gen_ai.output.messages"] and cut["error.type"] == "cancelled"


def test_the_samples_of_the_manual_run_and_pass_strict_mypy(tmp_path):
    samples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/unattended.md").read_text("utf-8"), re.DOTALL)
    with Lab("--default-scenario", "json") as lab:
        for number, (code, printed) in enumerate(zip(samples, ["120 tokens", "invoke_agent codex"], strict=True)):
            assert printed in output_of(lab.start_code(code))
            (tmp_path / f"unattended_{number}.py").write_text(code, "utf-8")
    subprocess.run([sys.executable, "-m", "mypy", tmp_path], cwd=HOME, check=True)


@unix_only
async def test_the_example_keeps_the_fixes_that_work_and_undoes_the_rest(codex_lab, capsys):
    outcomes = {"fine": "passing", "é asy": "fixed", "flaky": "fixed", "hard": "undone", "endless": "undone"}
    outcomes["vague"] = "undone"
    four_at_once, asked = threading.Barrier(4, timeout=DEADLINE), []

    def model(request):
        name = re.search(r"fails in (.*?)\. Fix", request.prompt)[1]
        asked.append(name)
        if asked.count(name) == 1 and len(set(asked)) <= 4:
            four_at_once.wait()
        if not request.tool_results:
            return {"shell": f"echo {'wrong' if name == 'hard' else 'right'} > state; touch scratch"}
        if name == "endless":
            # The budget's stop may cut this anywhere, so it writes nothing.
            return {"shell": "true"}
        if name == "flaky" and asked.count(name) == 2:
            return {"fail": 503}
        return {"say": "Done, I think." if name == "vague" else {"cause": "A typo", "change": "Corrected it"}}

    lab = codex_lab(model=model)
    for name in outcomes:
        (lab.workspace / name).mkdir()
        (lab.workspace / name / "state").write_text("right\n" if name == "fine" else "broken\n")
    spec = importlib.util.spec_from_file_location("fix_repositories", HOME / "examples/fix_repositories.py")
    example = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(example)
    folders = [str(lab.workspace / name) for name in outcomes]
    assert await example.main([*folders, "--test", "grep right state", "--max-tokens", "300"], **lab.options) == 1

    printed, progress = capsys.readouterr()
    reports = {report["folder"].rsplit("/", 1)[1]: report for report in map(json.loads, printed.splitlines())}
    assert {name: report["outcome"] for name, report in reports.items()} == outcomes
    assert (reports["flaky"]["fix"]["cause"], reports["flaky"]["tokens"]) == ("A typo", 240)
    assert "budget_exceeded" in reports["endless"]["problem"] and reports["vague"]["tokens"] == 240
    for name, outcome in outcomes.items():
        files = ((lab.workspace / name / "state").read_text(), (lab.workspace / name / "scratch").exists())
        assert files == ("broken\n" if outcome == "undone" else "right\n", outcome == "fixed"), name
    assert f"[{'#' * 30}] 6/6" in progress
