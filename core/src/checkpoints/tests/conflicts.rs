//! Work that is not the turn's is never lost.

use super::*;
use crate::checkpoints::objects::MAX_FILE_BYTES;

#[test]
fn any_change_by_somebody_else_is_a_conflict_and_force_can_be_undone() {
    let desk = Desk::new("for name in edited deleted chmodded recreated linked plain; do echo old > $name; done");
    let before = desk.tree();
    let turn = desk.turn("for name in * created; do echo new > $name; done; rm recreated");
    desk.sh("for name in edited created recreated; do echo mine >> $name; done; rm deleted; chmod +x chmodded; ln -sf plain linked");
    desk.assert_conflicts(&turn, &["chmodded", "created", "deleted", "edited", "linked", "recreated"]);
    desk.force(&turn);
    assert_eq!(desk.tree(), before);
}

#[test]
fn an_edit_between_two_turns_is_a_conflict_only_for_the_earlier_one() {
    let desk = Desk::new("echo old > a");
    let first = desk.turn("echo one >> a");
    desk.sh("echo mine >> a");
    let second = desk.turn("echo two >> a");
    desk.assert_conflicts(&first, &["a"]);
    assert_eq!(desk.restore(&second), outcome(&["a"], &[]));
    assert_eq!(desk.sh("cat a"), "old\none\nmine");
}

#[test]
fn undoing_goes_back_through_restores_and_itself_overwrites_nothing() {
    let desk = Desk::new("echo old > a; echo old > b");
    let (first, second) = (desk.turn("echo new > a"), desk.turn("echo new > b"));
    desk.sh("echo mine > a; echo mine > b");
    desk.force(&second);
    desk.force(&first);
    desk.sh("echo newest > a");
    assert_eq!(desk.undo(), outcome(&[], &["a"]));
    assert_eq!(
        desk.try_restore(Target::LatestRestore, RestoreOptions::new().force(true)).unwrap(),
        outcome(&["a"], &["a"])
    );
    assert_eq!(desk.sh("cat a b"), "mine\nold");
    desk.undo();
    assert_eq!(desk.sh("cat a b; echo old > a"), "newest\nold");
    desk.undo();
    desk.undo();
    assert_eq!(desk.sh("cat a b"), "mine\nmine");
}

#[test]
fn a_directory_stays_for_what_others_have_put_in_it() {
    let desk = Desk::new("echo '*.log' > .gitignore; echo file > was-file");
    let turn = desk.turn("mkdir -p new/deep logs; echo n > new/deep/n; echo l > logs/a.log");
    desk.sh("echo mine > new/deep/mine");
    assert_eq!(desk.restore(&turn), outcome(&["new/deep/n"], &[]));
    assert_eq!(desk.sh("cat new/deep/* logs/*"), "mine\nl");

    let turn = desk.turn("rm was-file; mkdir was-file");
    desk.sh("echo mine > was-file/mine");
    desk.assert_conflicts(&turn, &["was-file", "was-file/mine"]);
    // There is no copy of an ignored file, so not even force removes it.
    desk.sh("echo mine > was-file/a.log");
    assert_eq!(desk.force(&turn), outcome(&[], &["was-file"]));
    assert_eq!(desk.sh("cat was-file/*"), "mine\nmine");
}

#[test]
fn a_file_that_the_turn_moved_in_from_an_ignored_or_outside_place_is_not_deleted() {
    let desk = Desk::new(
        "echo data > .gitignore; mkdir data; echo only > data/raw; echo only > ../outside/paper; echo k > known",
    );
    desk.let_files_age();
    let turn = desk.turn("mv data/raw ../outside/paper .; mv known renamed; echo more >> renamed");
    desk.assert_conflicts(&turn, &["paper", "raw"]);
}

#[test]
fn a_file_too_large_to_record_is_named_and_never_touched() {
    let desk = Desk::new("echo old > small; echo old > grows");
    let grow = |name: &str, extra| {
        let file = fs::File::options().append(true).create(true).open(desk.work.join(name)).unwrap();
        file.set_len(MAX_FILE_BYTES + extra).unwrap();
    };
    ["changed", "same"].iter().for_each(|name| grow(name, 1));
    assert_eq!(desk.store().begin("other", &desk.work).unwrap().unrecorded, ["changed", "same"]);
    let turn = desk.turn_of(CHAT, || {
        ["changed", "grows", "made"].iter().for_each(|name| grow(name, 2));
        desk.sh("echo new > small");
    });
    assert_eq!(desk.restore(&turn), outcome(&[], &["changed", "grows", "made"]));
    assert_eq!(desk.force(&turn), outcome(&["small"], &["changed", "grows", "made"]));
    assert_eq!(desk.work.join("grows").metadata().unwrap().len(), MAX_FILE_BYTES + 2);
    assert!(!desk.store().diff(CHAT, &desk.work, &turn).unwrap().diff.contains("grows"));
}

#[test]
fn a_turn_whose_end_was_missed_has_only_conflicts() {
    let desk = Desk::new("echo old > a");
    let (before, turn) = (desk.tree(), Id::from("cut"));
    let recording = desk.store().begin(CHAT, &desk.work).unwrap();
    desk.store().name(&recording, &turn).unwrap();
    desk.sh("echo new > a");
    drop(recording);
    desk.sh("echo mine > b");
    desk.assert_conflicts(&turn, &["a", "b"]);
    desk.force(&turn);
    assert_eq!(desk.tree(), before);
}

#[test]
fn it_refuses_while_a_turn_runs_in_around_or_inside_the_directory() {
    let desk = Desk::new("mkdir inner");
    let turn = desk.turn("echo new > a");
    let code =
        || desk.try_restore(Target::Turn(turn.clone()), RestoreOptions::new().force(true)).map_err(|error| error.code);
    desk.sh("ln -s \"$PWD\" ../link");
    for directory in ["wörk dir", "wörk dir/inner", "", "link"] {
        let _running = desk.store().begin("other", &desk.root.join(directory)).unwrap();
        assert_eq!(code(), Err(ErrorCode::Busy), "{directory}");
    }
    let _elsewhere = desk.store().begin("other", &desk.root.join("outside")).unwrap();
    assert_eq!(code(), Ok(outcome(&["a"], &[])));
}

#[test]
fn turns_that_ran_at_once_cannot_undo_each_others_work_unforced() {
    let desk = Desk::new("");
    let outer = desk.turn_of(CHAT, || drop(desk.turn_of("other", || drop(desk.sh("echo theirs > a")))));
    desk.assert_conflicts(&outer, &["a"]);
    desk.turn_of("other", || {
        desk.turn("echo theirs > b");
    });
    desk.assert_conflicts(&outer, &["a", "b"]);
    assert_eq!(desk.round_trip("echo alone > c"), ["c"]);
}

#[test]
fn what_could_not_be_read_before_the_turn_is_not_taken_for_new() {
    let desk = Desk::new("mkdir closed; echo mine > closed/f; echo mine > secret; chmod 000 closed secret");
    // Root can read them all the same, and so gets their modes back.
    let is_readable = fs::read(desk.work.join("secret")).is_ok();
    let result = desk.force(&desk.turn("chmod 700 closed secret"));
    let names = ["closed", "secret"];
    assert_eq!(result, if is_readable { outcome(&names, &[]) } else { outcome(&[], &names) });
    assert_eq!(desk.sh("cat closed/f secret"), "mine\nmine");
}
