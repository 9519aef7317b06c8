"""The examples, and every sample in the README and the manual."""

import json
import re
import subprocess
import sys

import pytest
from support import HELLO, HOME, ROOT, Lab, finish, output_of, unix_only

SURVEY, RECORDER = HOME / "examples/survey_folders.py", HOME / "examples/record_and_replay.py"
PAGES = {
    "project": ROOT / "README.md",
    "README": HOME / "README.md",
    "python": ROOT / "docs/python.md",
    "tools": ROOT / "docs/tools.md",
    "chat": ROOT / "docs/chat-app.md",
    "safety": ROOT / "docs/safety.md",
}
SAMPLES = {
    f"{name}_{number}": code
    for name, page in PAGES.items()
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL), start=1)
}
ANSWER = '{"answer":42}'
PRINTED = {
    "project_1": ANSWER,
    "README_1": ANSWER,
    "README_2": ANSWER,
    "README_3": "42",
    "tools_1": "42",
    "tools_2": "completed",
    "chat_1": "4 messages",
    "safety_1": "completed",
    "python_1": f"{ANSWER} (completed)",
    "python_2": f"completed {ANSWER}",
    "python_3": ANSWER,
    "python_4": ANSWER,
    "python_5": ANSWER,
    "python_6": ANSWER,
    "python_7": "codex",
}


@pytest.mark.parametrize("name", sorted({*SAMPLES, *PRINTED}))
def test_a_sample_runs(name):
    with Lab("--default-scenario", "json") as lab:
        assert output_of(lab.start_code(SAMPLES[name])).strip() == PRINTED[name]


@unix_only
@pytest.mark.parametrize(("command", "is_approved"), [("npm test", True), ("npm test; rm x", False)])
def test_the_approval_sample_approves_the_tests_and_nothing_chained_to_them(lab, command, is_approved):
    (lab.workspace / "package.json").write_text(json.dumps({"scripts": {"test": "echo passed > tested.txt"}}))
    (lab.workspace / "x").touch()
    [sample] = [code for code in SAMPLES.values() if "npm test" in code]
    code = sample.replace("Run the tests.", f"scenario:ask:{command}")
    assert output_of(lab.start_code(code, env={**lab.env, "npm_config_update_notifier": "false"})).startswith(
        "completed"
    )
    assert ((lab.workspace / "tested.txt").exists(), (lab.workspace / "x").exists()) == (is_approved, True)


def test_the_samples_pass_strict_mypy(tmp_path):
    for name, code in SAMPLES.items():
        (tmp_path / f"{name}.py").write_text(code, "utf-8")
    tests = re.findall(r"```python\n(.*?)```", (ROOT / "docs/testing.md").read_text("utf-8"), re.DOTALL)
    for number, code in enumerate(tests):
        (tmp_path / f"testing_{number}.py").write_text(code, "utf-8")
    subprocess.run([sys.executable, "-m", "mypy", tmp_path], cwd=HOME, check=True)


def test_the_survey_reports_on_each_folder(lab):
    folders = ["sub", "dossier à part", "."]
    (lab.workspace / folders[1]).mkdir()
    report = {"summary": "Notes.", "languages": ["English"], "tests": "none"}
    printed = output_of(lab.start(SURVEY, *folders, "--question", f"scenario:json:{json.dumps(report)}"))
    reports = {line.pop("folder"): line for line in map(json.loads, printed.splitlines())}
    assert reports == dict.fromkeys(folders, report)
    assert "dossier à part" in json.dumps(lab.model_requests(), ensure_ascii=False)

    status, _, stderr = finish(lab.start(SURVEY, "sub", "--question", "scenario:text"))
    assert status == 1 and re.fullmatch(r"sub: .*\[invalid_output\]\n", stderr)


def test_a_recording_replays_however_it_was_saved(lab):
    file = lab.workspace / "a récording.jsonl"
    output_of(lab.start(RECORDER, "record", file, "scenario:text", "one\u2028two"))
    transcript = f"user: scenario:text\nassistant: Let me look.\n\n{HELLO}\nuser: one\u2028two\nassistant: OK.\n"
    assert output_of(lab.start(RECORDER, "replay", file)) == transcript
    in_ascii = output_of(lab.start(RECORDER, "replay", file, env={**lab.env, "PYTHONIOENCODING": "ascii"}))
    assert r"Hello, w\xf6rld" in in_ascii

    lines = file.read_bytes().splitlines()
    assert finish(lab.start(RECORDER, "record", file, "again"))[0] == 1
    assert file.read_bytes().splitlines() == lines
    file.write_bytes(b"\xef\xbb\xbf" + b"\r\n\r\n".join(lines))
    assert output_of(lab.start(RECORDER, "replay", file)) == transcript

    file.write_bytes(b"\n".join(lines[:3] + lines[4:]))
    status, _, stderr = finish(lab.start(RECORDER, "replay", file))
    assert status == 1 and re.search(r"line 4: .*\[sequence_gap\]", stderr)


@pytest.mark.parametrize("case", ["burst 100 history-5 1", "burst-async 100 new 2", "grow 1000 10 replica"])
def test_a_benchmark_case_finds_every_delta(lab, case):
    assert json.loads(output_of(lab.start(HOME / "benchmarks/ours.py", *case.split())))["cpuUs"] > 0


@pytest.mark.parametrize(
    "case",
    [
        "long 5 replica",
        "screenshots 2 view",
        "plan 500 listener",
        "runs 3 run",
        "queue 3 view",
        "history 3 view",
        "prompt 50 run",
    ],
)
def test_a_benchmark_shape_ends_with_the_conversations_messages(lab, case):
    figures = json.loads(output_of(lab.start(HOME / "benchmarks/ours.py", "shape", *case.split())))
    assert figures["cpuUs"] > 0 and figures["serverBytes"] > 0
