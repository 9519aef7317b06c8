"""The last release's programs and stored JSON, on today's package."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from support import HELLO, HOME, ROOT, Lab, output_of

from codex_surface import ConversationReplica, UnknownEvent, event_from_json, snapshot_from_json, to_json

RELEASE = ROOT / "tests/released/files"
PACKAGE = RELEASE / "bindings/python"
PAGES = [RELEASE / "README.md", PACKAGE / "README.md", RELEASE / "docs/python.md"]
SAMPLES = re.findall(r"```python\n(.*?)```", "".join(page.read_text("utf-8") for page in PAGES), re.DOTALL)
ANSWER = '{"answer":42}'
PRINTED = [*[ANSWER] * 3, "42", f"{ANSWER} (completed)", f"completed {ANSWER}", *[ANSWER] * 3, "codex"]


def stored(name: str) -> Any:
    return json.loads((RELEASE / f"tests/fixtures/{name}.json").read_bytes())


def test_stored_json_opens_whole_and_replays() -> None:
    recording = stored("recording")
    for value in stored("events") + recording["events"]:
        event = event_from_json(json.dumps(value))
        assert not isinstance(event, UnknownEvent)
        assert json.loads(to_json(event)) == value
    assert json.loads(to_json(snapshot_from_json(json.dumps(stored("snapshot"))))) == stored("snapshot")

    replica = ConversationReplica(snapshot_from_json(json.dumps(recording["snapshot"])))
    replica.apply_all([event_from_json(json.dumps(value)) for value in recording["events"]])
    assert json.loads(to_json(replica.get_snapshot())) == recording["final"]


def test_the_programs_pass_strict_mypy(tmp_path: Path) -> None:
    for number, code in enumerate(SAMPLES):
        (tmp_path / f"released_{number}.py").write_text(code, "utf-8")
    programs = [tmp_path, PACKAGE / "examples", PACKAGE / "tests/typing_samples.py"]
    mypy = subprocess.run([sys.executable, "-m", "mypy", *programs], cwd=HOME, capture_output=True, encoding="utf-8")
    assert mypy.returncode == 0, mypy.stdout + mypy.stderr


@pytest.mark.parametrize(("code", "printed"), list(zip(SAMPLES, PRINTED, strict=True)), ids=range(len(SAMPLES)))
def test_a_sample_of_the_manual_runs(code: str, printed: str) -> None:
    with Lab("--default-scenario", "json") as lab:
        assert output_of(lab.start_code(code)).strip() == printed


def test_the_examples_run(lab: Lab) -> None:
    report = {"summary": "Notes.", "languages": ["English"], "tests": "none"}
    survey = lab.start(PACKAGE / "examples/survey_folders.py", ".", "--question", f"scenario:json:{json.dumps(report)}")
    assert json.loads(output_of(survey)) == {"folder": ".", **report}

    recorder = PACKAGE / "examples/record_and_replay.py"
    output_of(lab.start(recorder, "record", "turn.jsonl", "scenario:text"))
    assert HELLO in output_of(lab.start(recorder, "replay", "turn.jsonl"))
