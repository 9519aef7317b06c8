//! Seeded sequences of changes to files. Few names are used, so that the changes run into each other.

use std::os::unix::fs::symlink;

use fastrand::Rng;

use super::*;

const SEEDS: u64 = 16;

fn any_path(rng: &mut Rng, directory: &Path) -> PathBuf {
    (0..rng.usize(1..4)).fold(directory.into(), |path: PathBuf, _| path.join(["a", "b c", "é"][rng.usize(..3)]))
}

fn remove(path: &Path) {
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

/// Makes real directories lead to a path, whatever was in their way.
fn clear_way(directory: &Path, path: &Path) {
    let parents: Vec<&Path> = path.ancestors().skip(1).take_while(|parent| *parent != directory).collect();
    for parent in parents.into_iter().rev().filter(|it| !it.symlink_metadata().is_ok_and(|found| found.is_dir())) {
        remove(parent);
        fs::create_dir(parent).unwrap();
    }
}

fn change_files(rng: &mut Rng, desk: &Desk, count: usize) {
    for _ in 0..count {
        let path = any_path(rng, &desk.work);
        clear_way(&desk.work, &path);
        let kind = path.symlink_metadata().ok().map(|found| found.file_type());
        match rng.u8(..8) {
            0 => remove(&path),
            1 => {
                remove(&path);
                fs::create_dir(&path).unwrap();
            }
            2 => {
                remove(&path);
                symlink([desk.root.join("outside"), "a".into(), "nowhere".into()][rng.usize(..3)].clone(), &path)
                    .unwrap();
            }
            3 if kind.is_some_and(|kind| !kind.is_symlink()) => {
                let modes = if path.is_dir() { [0o700, 0o755, 0o770] } else { [0o600, 0o664, 0o755] };
                fs::set_permissions(&path, fs::Permissions::from_mode(modes[rng.usize(..3)])).unwrap();
            }
            4 => {
                let target = any_path(rng, &desk.work);
                if !target.starts_with(&path) && !path.starts_with(&target) {
                    clear_way(&desk.work, &target);
                    // There may be nothing to move, or a directory in the way.
                    let _ = fs::rename(&path, &target);
                }
            }
            _ => {
                if kind.is_some_and(|kind| !kind.is_file()) {
                    remove(&path);
                }
                let contents: Vec<u8> = (0..rng.usize(..4)).map(|_| b"a\r\n\0\xff"[rng.usize(..5)]).collect();
                fs::write(&path, contents).unwrap();
            }
        }
    }
}

/// A desk with some files and four turns, each with the tree before it.
fn played(rng: &mut Rng) -> (Desk, Vec<(Tree, Id)>) {
    let desk = Desk::new(if rng.bool() { "git init -q --template=" } else { "" });
    change_files(rng, &desk, 12);
    let turn = |_| (desk.tree(), desk.turn_of(CHAT, || change_files(rng, &desk, 6)));
    let turns = (0..4).map(turn).collect();
    (desk, turns)
}

#[test]
fn any_sequence_of_changes_restored_gives_back_the_same_tree() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let (desk, turns) = played(rng);
        for (before, turn) in [&turns[rng.usize(1..4)], &turns[0]] {
            assert_eq!(desk.restore(turn).conflicts, [""; 0], "seed {seed}");
            assert_eq!(desk.tree(), *before, "seed {seed}");
        }
        assert_eq!(tree_of(&desk.root.join("outside")), Tree::new(), "seed {seed}");
    }
}

#[test]
fn whatever_the_user_does_next_is_kept_or_can_be_brought_back() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let (desk, turns) = played(rng);
        change_files(rng, &desk, 3);
        let own = any_path(rng, &desk.work);
        clear_way(&desk.work, &own);
        remove(&own);
        fs::write(&own, "the user's").unwrap();
        let (mine, turn) = (desk.tree(), &turns[rng.usize(..4)].1);

        let mut result = desk.restore(turn);
        assert_eq!(fs::read(&own).unwrap(), b"the user's", "seed {seed}");
        if !result.conflicts.is_empty() {
            assert_eq!(desk.tree(), mine, "seed {seed}");
            result = desk.force(turn);
        }
        if !result.restored.is_empty() {
            assert_eq!(desk.undo().conflicts, [""; 0], "seed {seed}");
        }
        assert_eq!((desk.tree(), tree_of(&desk.root.join("outside"))), (mine, Tree::new()), "seed {seed}");
    }
}
