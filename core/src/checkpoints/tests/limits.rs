//! The store itself: its version, its size, its faults, and what it frees.

use super::*;
use crate::checkpoints::prune::size_of;

const KIB: u64 = 1024;
const NOISE: &str = "head -c 102400 /dev/urandom > noise";

#[track_caller]
fn assert_cannot_begin(desk: &Desk, cause: &str) {
    let error = desk.store().begin(CHAT, &desk.work).err().expect("the checkpoint fails");
    assert!(error.code == ErrorCode::CheckpointFailed && error.message.contains(cause), "{error}");
}

#[test]
fn a_checkpoint_that_cannot_be_taken_says_why() {
    let mut desk = Desk::new(NOISE);
    desk.env.push(("PATH".into(), desk.root.join("outside").to_str().unwrap().into()));
    assert_cannot_begin(&desk, "checkpoints need git, and it is not on PATH");
    desk.env.pop();

    desk.options = CheckpointStoreOptions::new().max_bytes(50 * KIB);
    assert_cannot_begin(&desk, "more than 51200 bytes");
    desk.options = CheckpointStoreOptions::new().directory(desk.work.join("noise"));
    assert_cannot_begin(&desk, "noise");
    desk.options = CheckpointStoreOptions::new();

    let version = desk.store().root.join("version");
    assert_eq!(fs::read_to_string(&version).unwrap(), "1\n");
    assert_eq!(desk.store().root.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    fs::write(&version, "2\n").unwrap();
    assert_cannot_begin(&desk, "has version 2, and this release reads only version 1");
    fs::write(&version, "1\r\n").unwrap();

    desk.work = desk.root.join("home");
    assert_cannot_begin(&desk, "Codex's own state");
    desk.work = desk.root.join("gone");
    assert_cannot_begin(&desk, "gone");
}

#[test]
fn the_store_and_the_codex_home_are_never_part_of_a_checkpoint() {
    let mut desk = Desk::new("");
    (desk.work, desk.options) = (desk.root.clone(), CheckpointStoreOptions::new().directory(desk.root.join("outside")));
    let turn = desk.turn("echo stored > home/conversation; echo new > a");
    assert_eq!(desk.restore(&turn), outcome(&["a"], &[]));
}

#[test]
fn a_store_that_has_lost_contents_touches_nothing() {
    let desk = Desk::new("echo old > a");
    let turn = desk.turn("echo new > a; echo new > b");
    desk.sh("rm -f ../home/*/directories/*/contents/objects/pack/*");
    let before = desk.tree();
    let error = desk.try_restore(Target::Turn(turn), RestoreOptions::new().force(true)).unwrap_err();
    assert!(error.code == ErrorCode::CheckpointFailed && error.message.contains("damaged"), "{error}");
    assert_eq!(desk.tree(), before);
}

#[test]
fn past_its_limit_the_store_drops_the_oldest_turns() {
    let mut desk = Desk::new(NOISE);
    desk.options = CheckpointStoreOptions::new().max_bytes(500 * KIB);
    let turns: Vec<(Tree, Id)> = (0..8).map(|_| (desk.tree(), desk.turn(NOISE))).collect();
    assert!(size_of(&desk.store().root) <= 500 * KIB);
    let oldest = desk.try_restore(Target::Turn(turns[0].1.clone()), RestoreOptions::new()).unwrap_err();
    assert!(oldest.code == ErrorCode::NotFound && oldest.message.contains("pruned"), "{oldest}");
    desk.restore(&turns[6].1);
    assert_eq!(desk.tree(), turns[6].0);
}

#[test]
fn deleting_a_conversation_frees_its_share_and_no_other() {
    let desk = Desk::new("echo old > a");
    let (store, size) = (desk.store(), || size_of(&desk.store().root));
    store.forget(CHAT, None).unwrap();
    assert!(!store.root.exists());

    let (before, turn) = (desk.tree(), desk.turn("echo new > a"));
    for script in [NOISE, "rm noise"] {
        desk.turn_of("other", || drop(desk.sh(script)));
    }
    assert!(size() > 100 * KIB);
    store.forget("other", None).unwrap();
    assert!(size() < 10 * KIB);
    desk.restore(&turn);
    assert_eq!(desk.tree(), before);
    store.forget(CHAT, None).unwrap();
    assert_eq!(fs::read_dir(store.shelves_path()).unwrap().count(), 0);
}

#[test]
fn many_turns_do_not_leave_many_packs() {
    let desk = Desk::new("echo old > a");
    let before = desk.tree();
    let turns: Vec<Id> =
        (0..52).map(|n| desk.turn_of(CHAT, || fs::write(desk.work.join("a"), n.to_string()).unwrap())).collect();
    assert!(desk.sh("ls ../home/*/directories/*/contents/objects/pack/*.pack").lines().count() < 25);
    desk.restore(&turns[0]);
    assert_eq!(desk.tree(), before);
}
