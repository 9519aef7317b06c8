//! Filtering, sorting and paging the list of conversations, and the facts on a summary.

use std::process::Command;

use crate::harness::*;

fn previews(summaries: &[ConversationSummary]) -> Vec<&str> {
    summaries.iter().map(|summary| summary.preview.as_str()).collect()
}

#[test]
fn pages_follow_each_other_in_the_order_asked_for() {
    let scene = Setup::real().connect().without_reloading();
    let chats = ["one", "two", "three"].map(|prompt| {
        let chat = scene.surface.start_conversation(None).done();
        chat.run(prompt, None).done();
        chat
    });
    chats[0].run("again", None).done();
    let by_creation = ListConversationsOptions::new().sort_by(ConversationSortKey::CreatedAt);
    for (options, expected) in [
        (by_creation.clone(), ["three", "two", "one"]),
        (by_creation.oldest_first(true), ["one", "two", "three"]),
        (ListConversationsOptions::new(), ["one", "three", "two"]),
    ] {
        assert_eq!(previews(&scene.surface.list_conversations(options.clone()).done()), expected);
        let first = scene.surface.list_conversation_page(options.clone().limit(2_usize)).done();
        assert_eq!(previews(&first.conversations), expected[..2]);

        let rest = options.cursor(first.next_cursor.unwrap());
        let last = scene.surface.list_conversation_page(rest.clone()).done();
        assert_eq!((previews(&last.conversations), &last.next_cursor), (vec![expected[2]], &None));
        assert_eq!(scene.surface.list_conversations(rest).done(), last.conversations);
    }
    let refused = |options| scene.surface.list_conversation_page(options).refused();
    assert_eq!(refused(ListConversationsOptions::new().limit(0_usize)).code, ErrorCode::InvalidArgument);
    assert!(refused(ListConversationsOptions::new().cursor("junk")).message.contains("invalid cursor"));
}

#[test]
fn the_list_is_filtered_by_provider_source_and_parent() {
    let scene = Scene::real().without_reloading();
    scene.play("scenario:subagent");
    let listed = |options: ListConversationsOptions| scene.surface.list_conversations(options).done();
    let all = ListConversationsOptions::new;

    assert_like!(listed(all().model_providers(["scripted"])), [{"id": scene.id(), "modelProvider": "scripted"}]);
    assert_like!(listed(all().model_providers(["openai"])), []);
    assert_like!(listed(all().sources([ConversationSource::Vscode])), [{"id": scene.id()}]);
    assert_like!(listed(all().sources([ConversationSource::Cli, ConversationSource::Exec])), []);
    assert_like!(listed(all().sources([ConversationSource::SubAgent])), [{"parentConversationId": scene.id()}]);
    assert_like!(listed(all().parent_conversation_id(scene.id())), [{"parentConversationId": scene.id()}]);
}

#[test]
fn a_summary_says_where_in_git_its_conversation_began_without_the_remotes_password() {
    let scene = Setup::real().connect();
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]);
        let output = git.args(arguments.split(' ')).current_dir(scene.lab().workspace()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    let origin = format!("{}/project.git", scene.lab().url());
    git("init -q -b topic");
    git("commit -q --allow-empty -m Begin");
    git(&format!("remote add origin {}", origin.replace("://", "://user:swordfish@")));
    scene.surface.start_conversation(None).done().run("hello", None).done();

    scene.surface.refresh_conversations().done();
    let facts = json!({"branch": "topic", "sha": git("rev-parse HEAD"), "originUrl": origin});
    assert_like!(scene.surface.snapshot().conversations, [{"git": facts, "ephemeral": null}]);
}
