//! What a restore puts back, and what it leaves.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::checkpoints::failed;

const FILES: &str = r"echo one > edited; echo two > deleted; echo three > renamed; echo s > secret; chmod 600 secret
    printf '\0\377\r\n' > binary; echo run > tool; ln -s edited link; ln -s nowhere dangling
    mkdir -p empty private/deep becomes-file; chmod 700 private; echo p > private/deep/p; echo f > becomes-file/f
    echo d > becomes-directory; echo k > kept";
const MESS: &str = r"echo more >> edited; rm deleted secret dangling; mv renamed moved; printf '\0\1' > binary
    chmod +x tool; ln -sf kept link; rm -r empty private becomes-file becomes-directory; echo f > becomes-file
    mkdir -p becomes-directory new/inner new-empty; echo n > new/inner/n; echo i > becomes-directory/i; chmod 555 new/inner";

#[test]
fn every_kind_of_change_is_put_back_with_or_without_a_repository() {
    for repository in ["", "git init -q", "git init -q; git add .; git commit -qm first"] {
        let restored = Desk::new(&format!("{FILES}\n{repository}")).round_trip(MESS);
        let expected = "becomes-directory becomes-directory/i becomes-file becomes-file/f binary dangling deleted edited \
                        empty link moved new-empty new/inner/n private/deep/p renamed secret tool";
        assert_eq!(restored.join(" "), expected);
    }
}

#[test]
fn later_turns_are_undone_too_and_earlier_ones_and_the_users_other_work_stay() {
    let desk = Desk::new("echo 0 > a");
    let first = desk.turn("echo 1 > a");
    desk.sh("echo mine > b");
    let second = desk.turn("echo 2 > a; echo 2 >> b");
    desk.turn("echo 3 > a; echo 3 > c");
    desk.sh("echo later > d");
    assert_eq!(desk.restore(&second), outcome(&["a", "b", "c"], &[]));
    assert_eq!(desk.sh("cat *"), "1\nmine\nlater");
    assert_eq!(desk.restore(&second), outcome(&[], &[]));
    desk.turn("echo 4 > a");
    assert_eq!(desk.restore(&first), outcome(&["a"], &[]));
    assert_eq!(desk.sh("cat *"), "0\nmine\nlater");
}

#[test]
fn a_dry_run_gives_the_same_result_and_changes_nothing() {
    let desk = Desk::new(FILES);
    let turn = desk.turn(MESS);
    desk.sh("echo mine > edited");
    let before = desk.tree();
    let dry =
        |force| desk.try_restore(Target::Turn(turn.clone()), RestoreOptions::new().dry_run(true).force(force)).unwrap();
    let (plain, forced) = (dry(false), dry(true));
    assert_eq!(desk.tree(), before);
    assert_eq!(desk.try_restore(Target::LatestRestore, RestoreOptions::new()).unwrap_err().code, ErrorCode::NotFound);
    assert_eq!((plain, forced), (desk.restore(&turn), desk.force(&turn)));
}

#[test]
fn odd_names_are_restored_and_shown() {
    let mut names: Vec<&[u8]> =
        vec![b"-rf", b":(top)x", b":!y", b"*", b"[a]", b"a\nb", b"\"q\"", b"back\\slash", b" x ", b"git~1"];
    names.push("naïve 🌍".as_bytes());
    // Other systems refuse a name that is not UTF-8.
    names.extend(cfg!(target_os = "linux").then_some(&b"\xff\xfe"[..]));
    for repository in ["", "git init -q"] {
        let desk = Desk::new(repository);
        let paths: Vec<PathBuf> = names.iter().map(|name| desk.work.join(OsStr::from_bytes(name))).collect();
        for path in &paths {
            fs::create_dir_all(path.join(path.file_name().unwrap())).unwrap();
            fs::write(path.join("file"), "old\n").unwrap();
        }
        let before = desk.tree();
        let turn = desk.turn_of(CHAT, || paths.iter().for_each(|path| fs::remove_dir_all(path).unwrap()));
        let diff = desk.store().diff(CHAT, &desk.work, &turn).unwrap().diff;
        assert_eq!(diff.matches("\n-old\n").count(), names.len());
        assert!(diff.contains("naïve 🌍/file"));
        assert_eq!(desk.restore(&turn).restored.len(), names.len() * 2);
        assert_eq!(desk.tree(), before);
    }
}

#[test]
fn an_edit_that_keeps_the_size_and_the_time_is_seen() {
    let desk = Desk::new("echo old > a; touch -t 202001010000 a");
    desk.let_files_age();
    assert_eq!(desk.round_trip("echo new > a; touch -t 202001010000 a"), ["a"]);
}

#[test]
fn a_turns_diff_is_whole_and_git_can_reverse_it() {
    let desk = Desk::new("seq 20 > renamed; echo one > edited; echo two > deleted; echo run > tool; ln -s edited link");
    let before = desk.tree();
    let turn =
        desk.turn("mv renamed moved; echo more >> edited; rm deleted; chmod +x tool; ln -sf tool link; echo n > new");
    let TurnDiff { paths, diff } = desk.store().diff(CHAT, &desk.work, &turn).unwrap();
    assert_eq!(paths, ["deleted", "edited", "link", "moved", "new", "renamed", "tool"]);
    assert!(diff.contains("rename from renamed\nrename to moved\n"), "{diff}");
    fs::write(desk.root.join("outside/diff"), diff).unwrap();
    desk.sh("git apply -R ../outside/diff");
    assert_eq!(desk.tree(), before);

    let diff_of = |script| desk.store().diff(CHAT, &desk.work, &desk.turn(script)).unwrap();
    assert_eq!(diff_of(""), TurnDiff { paths: Vec::new(), diff: String::new() });
    assert!(diff_of(r"printf '\0' > binary").diff.contains("Binary files /dev/null and b/binary differ"));
    assert_eq!(desk.store().diff(CHAT, &desk.work, &turn).unwrap().paths, paths);
}

#[test]
fn ignored_files_are_left_alone_even_when_the_turn_changes_the_rules() {
    for repository in ["", "git init -q"] {
        let desk = Desk::new(&format!(
            r"printf '\357\273\277.env\r\nbuild/\r\n*.log\r\n' > .gitignore; mkdir build logs; {repository}
            echo key > .env; echo old > build/out; echo old > logs/a.log; echo code > code"
        ));
        let turn =
            desk.turn("echo new > build/out; echo new > b.log; rm logs/a.log; echo new > logs/note; mkfifo pipe");
        assert_eq!(desk.restore(&turn), outcome(&["logs/note"], &[]));
        assert_eq!(desk.sh("cat build/out b.log; ls logs; ls pipe"), "new\nnew\npipe");

        // They are not new files just because the turn stopped ignoring them.
        assert_eq!(desk.round_trip("rm .gitignore"), [".gitignore"]);
        assert_eq!(desk.round_trip("echo '*' > .gitignore; echo broken > code"), [".gitignore", "code"]);

        let turn = desk.turn("echo new > code");
        desk.sh("echo code >> .gitignore");
        assert_eq!(desk.force(&turn), outcome(&[], &[]));
    }
}

#[test]
fn nothing_is_written_through_a_link() {
    let desk = Desk::new(
        "echo theirs > ../outside/f; echo old > f; mkdir d; echo old > d/f; ln ../outside/f hard; ln -s ../outside out",
    );
    let outside = || tree_of(&desk.root.join("outside"));
    let before = outside();
    assert_eq!(desk.round_trip("rm -r d f; ln -s ../outside d; ln -s ../outside/f f"), ["d", "d/f", "f"]);
    assert_eq!(outside(), before);

    // What the turn itself did outside stays done.
    let turn = desk.turn("echo new > hard; chmod 600 hard; echo new > out/g");
    let before = outside();
    assert_eq!(desk.restore(&turn), outcome(&["hard"], &[]));
    assert_eq!((desk.sh("cat hard"), outside()), ("theirs".into(), before));

    let turn = desk.turn("echo new > d/f");
    desk.sh("rm -r d; ln -s ../outside d");
    desk.assert_conflicts(&turn, &["d", "d/f"]);
}

#[test]
fn what_changes_during_a_restore_stops_it() {
    for interference in ["echo mine >> d/a", "mv d ../outside/d; ln -s ../outside/d d"] {
        let desk = Desk::new("mkdir d; echo old > d/a");
        let (turn, work) = (desk.turn("echo new > d/a"), &desk.work);
        let interfere = || {
            assert!(Command::new("sh").args(["-ec", interference]).current_dir(work).status().unwrap().success());
            Ok(())
        };
        let stopped =
            desk.store().restore(CHAT, work, &Target::Turn(turn), &RestoreOptions::new().force(true), &interfere);
        assert_eq!(stopped.unwrap_err().code, ErrorCode::FileConflict);
        assert!(desk.sh("cat d/a").starts_with("new"));
    }
}

#[test]
fn a_restore_cut_short_at_any_write_leaves_whole_files_and_can_be_repeated_and_undone() {
    let desk =
        Desk::new("echo 1 > a; echo 2 > b; mkdir -p c ro; echo 3 > c/f; echo 4 > d; echo 5 > ro/f; chmod 555 ro");
    let before = desk.tree();
    let turn = desk.turn("echo x > a; chmod 755 ro; rm -r b c d ro; echo x > c; mkdir d; echo x > d/f");
    for is_forced in [false, true] {
        if is_forced {
            desk.sh("echo mine > a");
        }
        let (messed, options) = (desk.tree(), RestoreOptions::new().force(is_forced));
        for allowed in 0.. {
            // The panic skips all tidying up, as a crash does.
            let (store, work, target, writes) =
                (desk.store(), &desk.work, Target::Turn(turn.clone()), AtomicUsize::new(0));
            let crash = || match writes.fetch_add(1, Ordering::Relaxed) {
                count if count == allowed => std::panic::resume_unwind(Box::new(failed("crashed"))),
                _ => Ok(()),
            };
            let has_crashed =
                std::panic::catch_unwind(|| store.restore(CHAT, work, &target, &options, &crash).unwrap()).is_err();
            for (path, (_, contents)) in
                desk.tree().iter().filter(|(path, _)| !path.to_string_lossy().contains("-restore-"))
            {
                assert!(
                    [&before, &messed].iter().any(|tree| tree.get(path).is_some_and(|old| old.1 == *contents)),
                    "{path:?}"
                );
            }
            desk.try_restore(target, options.clone()).unwrap();
            assert_eq!(desk.tree(), before, "after {allowed} writes");
            assert_eq!(desk.undo().conflicts, [""; 0]);
            assert_eq!(desk.tree(), messed, "after {allowed} writes");
            if !has_crashed {
                assert_eq!(allowed, 10);
                break;
            }
        }
    }
}
