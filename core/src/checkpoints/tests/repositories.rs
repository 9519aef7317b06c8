//! The user's repositories and git settings: none is changed or run, and none changes what is restored.

use super::*;

const COMMIT: &str = "git add -A; git commit -qm files";

#[test]
fn the_repository_is_untouched_and_nothing_of_its_settings_runs() {
    let desk = Desk::new(&format!(
        r#"git init -q; echo one > a; echo two > b; {COMMIT}; git branch other
        echo stashed > a; git stash -q; echo staged > a; git add a; echo unstaged >> a
        printf '#!/bin/sh\ntouch "%s/outside/ran"\n' "$(dirname "$PWD")" > ../spy; chmod +x ../spy; spy=$(dirname "$PWD")/spy
        mkdir -p .git/hooks ../home/hooks
        for hook in post-checkout post-index-change pre-commit reference-transaction pre-auto-gc; do
            cp ../spy .git/hooks/$hook; cp ../spy ../home/hooks/$hook
        done
        echo '* filter=spy diff=spy' | tee .gitattributes > ../home/attributes
        git config --global core.hooksPath ~/hooks; git config --global core.attributesFile ~/attributes
        git config --global init.templateDir ~
        for scope in --local --global; do
            for key in core.fsmonitor core.pager diff.external diff.spy.textconv filter.spy.clean filter.spy.smudge; do
                git config $scope $key "$spy"
            done
            git config $scope core.untrackedCache true; git config $scope diff.noprefix true
        done"#
    ));
    let times = || desk.sh("ls -lRi .git");
    let (before, times_before) = (desk.tree(), times());
    let turn = desk.turn("echo new > a; rm b; echo new > c");
    assert!(desk.store().diff(CHAT, &desk.work, &turn).unwrap().diff.contains("--- a/a\n+++ b/a\n"));
    assert_eq!(desk.restore(&turn), outcome(&["a", "b", "c"], &[]));
    assert_eq!((desk.tree(), times()), (before, times_before));
    assert_eq!(desk.sh("ls ../outside; git status > /dev/null; echo then; ls ../outside"), "then\nran");
}

#[test]
fn a_commit_that_the_turn_made_stays() {
    let desk = Desk::new(&format!("git init -q; echo old > a; {COMMIT}"));
    let turn = desk.turn(&format!("git checkout -qb work; echo new > a; {COMMIT}"));
    let repository = tree_of(&desk.work.join(".git"));
    assert_eq!(desk.restore(&turn), outcome(&["a"], &[]));
    assert_eq!(tree_of(&desk.work.join(".git")), repository);
    assert_eq!(desk.sh("git status --short --branch"), "## work\n M a");
}

#[test]
fn bytes_come_back_whatever_the_attributes_and_line_ending_settings() {
    let desk = Desk::new(
        r"git init -q; git config --global core.autocrlf true; git config core.safecrlf true; git config core.fileMode false
        git config core.symlinks false; git config core.ignoreCase true
        git config filter.upper.clean 'tr a-z A-Z'; git config filter.upper.smudge false; git config filter.upper.required true
        printf '* text eol=crlf ident\nfiltered filter=upper\nwide working-tree-encoding=UTF-16\n' > .gitattributes
        printf 'a\r\nb\nc\r' > mixed; echo '$Id: kept $' > ident; echo lower > filtered; printf '\377\376a\0' > wide
        echo x > tool; chmod 750 tool; ln -s tool link",
    );
    assert_eq!(desk.round_trip("rm *"), ["filtered", "ident", "link", "mixed", "tool", "wide"]);
}

#[test]
fn variables_that_point_git_elsewhere_are_not_heeded() {
    let mut desk = Desk::new(&format!(
        "echo old > a; cd ../outside; git init -q; echo a > .git/info/exclude; echo o > o; {COMMIT}"
    ));
    let outside = desk.root.join("outside");
    let paths = [
        ("GIT_DIR", ".git"),
        ("GIT_COMMON_DIR", ".git"),
        ("GIT_WORK_TREE", ""),
        ("GIT_INDEX_FILE", ".git/index"),
        ("GIT_OBJECT_DIRECTORY", ".git/objects"),
        ("GIT_ALTERNATE_OBJECT_DIRECTORIES", ".git/objects"),
        ("GIT_TRACE", "trace"),
        ("GIT_EXEC_PATH", "none"),
    ];
    desk.env.extend(paths.map(|(name, path)| (name.into(), outside.join(path).to_str().unwrap().into())));
    let others =
        [("GIT_CONFIG_COUNT", "9"), ("GIT_DEFAULT_HASH", "none"), ("GIT_LITERAL_PATHSPECS", "1"), ("LANG", "de_DE")];
    desk.env.extend(others.map(|(name, value)| (name.into(), value.into())));
    let before = tree_of(&outside);
    assert_eq!(desk.round_trip("echo new > a; mkdir empty"), ["a", "empty"]);
    assert_eq!(tree_of(&outside), before);
}

#[test]
fn what_is_ignored_is_what_the_users_git_ignores() {
    let mut desk = Desk::new(&format!(
        r"git init -q; mkdir -p app/dist; printf 'top\ndist/\n*.tmp\n!kept.tmp\n' > .gitignore; echo private > .git/info/exclude
        echo global > ~/ignore; git config --global core.excludesFile ~/ignore; cd app; echo old > dist/tracked; echo old > assumed
        git add -f dist/tracked; {COMMIT}; git update-index --assume-unchanged assumed"
    ));
    desk.work.push("app");
    let turn = desk.turn("for name in top private global a.tmp kept.tmp dist/tracked dist/built assumed ../above; do echo new > $name; done");
    assert_eq!(desk.restore(&turn), outcome(&["assumed", "dist/tracked", "kept.tmp"], &[]));
    assert_eq!(desk.sh("cat top private global a.tmp dist/built ../above | uniq -c").trim(), "6 new");

    // The repository has no say in a directory that it ignores as a whole.
    desk.work.push("dist");
    assert_eq!(desk.round_trip("rm built"), ["built"]);
}

#[test]
fn files_in_nested_repositories_submodules_and_worktrees_are_restored() {
    let mut desk = Desk::new(&format!(
        "(cd ../outside; git init -q; echo old > f; {COMMIT})
        git init -q; echo old > f; git -c protocol.file.allow=always submodule -q add ../outside module; {COMMIT}
        git worktree add -q linked; git clone -q ../outside nested; echo own > nested/.git/info/exclude
        git init -q unborn; git init -q --separate-git-dir elsewhere separate; git init -q --bare bare
        mkdir -p hollow/.git broken; echo 'gitdir: /nowhere' > broken/.git
        for name in unborn separate hollow broken; do echo old > $name/f; done"
    ));
    let names = [
        "broken/f",
        "f",
        "hollow/f",
        "linked/f",
        "linked/module/new",
        "module/f",
        "nested/f",
        "separate/f",
        "unborn/f",
    ];
    assert_eq!(desk.round_trip(&format!("for name in {}; do echo new > $name; done", names.join(" "))), names);

    let turn = desk
        .turn("echo new > nested/own; git -C separate add f; git -C bare config a.b c; git -C module checkout -qb new");
    assert_eq!(desk.restore(&turn), outcome(&[], &[]));

    for inner in ["linked", "module", "hollow", "broken"] {
        desk.work.push(inner);
        assert_eq!(desk.round_trip("rm f"), ["f"], "{inner}");
        desk.work.pop();
    }
    desk.work.push("bare");
    assert_eq!(desk.store().begin(CHAT, &desk.work).err().unwrap().code, ErrorCode::CheckpointFailed);
}

#[test]
fn a_damaged_repository_fails_the_checkpoint_rather_than_lose_its_rules() {
    let desk = Desk::new(&format!("git init -q; echo a > a; {COMMIT}; echo rubbish > .git/index"));
    let error = desk.store().begin(CHAT, &desk.work).err().unwrap();
    assert!(error.code == ErrorCode::CheckpointFailed && error.message.contains("index"), "{error}");
}
