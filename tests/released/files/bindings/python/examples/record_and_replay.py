"""Records a conversation as JSON Lines, a snapshot and then its events, and replays one with no server.

Usage: python record_and_replay.py record FILE PROMPT...
       python record_and_replay.py replay FILE
"""

import argparse
import io
import sys
from pathlib import Path

from codex_surface import (
    CodexSurface,
    CodexSurfaceError,
    ConversationReplica,
    Notification,
    event_from_json,
    snapshot_from_json,
    to_json,
)


def record(path: Path, prompts: list[str]) -> None:
    # The surface closes first, and waits for its listeners, so the file gets every event.
    with path.open("x", encoding="utf-8") as file, CodexSurface() as codex:
        conversation = codex.start_conversation()

        @conversation.subscribe
        def write(notification: Notification) -> None:
            value = notification.snapshot if notification.type == "snapshot" else notification.event
            print(to_json(value), file=file, flush=True)

        for prompt in prompts:
            conversation.run(prompt)


def replay(path: Path) -> None:
    replica = None
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(file, start=1):
            if not line.strip():
                continue
            try:
                if replica is None:
                    replica = ConversationReplica(snapshot_from_json(line))
                else:
                    replica.apply(event_from_json(line))
            except CodexSurfaceError as error:
                sys.exit(f"{path}, line {number}: {error}")
    if replica is None:
        sys.exit(f"{path} is empty")
    for message in replica.get_snapshot().messages:
        print(f"{message.role}: {message.text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    recording, replaying = commands.add_parser("record"), commands.add_parser("replay")
    recording.add_argument("file", type=Path, help="a file that does not exist yet")
    recording.add_argument("prompts", nargs="+")
    replaying.add_argument("file", type=Path)
    args = parser.parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if args.command == "record":
            record(args.file, args.prompts)
        else:
            replay(args.file)
    except UnicodeDecodeError:
        sys.exit(f"{args.file} is not UTF-8 text; save it as UTF-8")
    except (OSError, CodexSurfaceError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
