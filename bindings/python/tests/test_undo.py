"""Undoing what turns did to files."""

from pathlib import Path

import pytest
from support import Lab

from codex_surface import AsyncCodexSurface, CheckpointStoreOptions, CodexSurface, CodexSurfaceError


def test_a_restore_stops_at_a_conflict_and_a_forced_one_can_be_undone(lab: Lab) -> None:
    made, paths = Path(lab.workspace, "made.txt"), ["made.txt", "notes.txt"]
    with CodexSurface(**lab.options, checkpoints=True, approval_preset="full-access") as codex:
        chat = codex.start_conversation()
        turn = chat.run("scenario:exec:echo new > made.txt; rm notes.txt").turn_id
        assert "\n+new\n" in chat.read_turn_diff(turn).diff
        assert list(chat.restore_files(turn, dry_run=True).restored) == paths

        made.write_text("mine")
        refused = chat.restore_files(turn)
        assert (list(refused.restored), list(refused.conflicts)) == ([], ["made.txt"])
        with pytest.raises(CodexSurfaceError) as caught:
            chat.retry_turn(turn, restore_files=True)
        assert caught.value.code == "file_conflict"
        assert list(chat.restore_files(turn, force=True).restored) == paths
        assert not made.exists()
        chat.undo_restore()
        assert made.read_text() == "mine"


async def test_deleting_a_turn_restores_its_files_from_a_store_of_the_hosts_choice(lab: Lab, tmp_path: Path) -> None:
    store = CheckpointStoreOptions(directory=tmp_path)
    async with AsyncCodexSurface(**lab.options, checkpoint_store=store, approval_preset="full-access") as codex:
        chat = await codex.start_conversation(checkpoints=True)
        result = await chat.run("scenario:exec:rm notes.txt")
        assert not Path(lab.workspace, "notes.txt").exists()
        await chat.delete_turn(result.turn_id, restore_files=True)
    assert Path(lab.workspace, "notes.txt").exists()
    assert (tmp_path / "codex-surface-checkpoints" / "version").exists()
