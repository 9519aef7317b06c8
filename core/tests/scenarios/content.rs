//! Large content by reference, and reading it.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use crate::harness::*;

fn content_id(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn read_chunks(chat: &Conversation, content_id: &str) -> String {
    let (mut bytes, mut offset) = (Vec::new(), Some(0));
    while let Some(at) = offset {
        let chunk = chat.read_content(content_id, at).done();
        bytes.extend(BASE64_STANDARD.decode(&chunk.data).unwrap());
        offset = chunk.next_offset;
        assert_eq!(bytes.len() as u64, chunk.total_bytes.min(at + (64 << 10)));
    }
    String::from_utf8(bytes).unwrap()
}

fn by_reference() -> LoadOptions {
    LoadOptions::new().content_by_reference(true)
}

#[test]
fn stored_images_diffs_and_outputs_become_references_that_read_back_exactly() {
    let setup = Setup::real().host(|host| {
        let definition = ToolDefinition::new("lookup", "Looks up a key", json!({"type": "object"}));
        host.tool(definition, |_| Ok::<_, String>("é".repeat(40_000)))
    });
    let scene = setup.start().without_reloading();
    let mut image = std::fs::read(scene.path("pixel.png")).unwrap();
    image.resize(200_000, 0);
    std::fs::write(scene.path("notes.txt"), "línea ".repeat(12_000) + "\n").unwrap();
    let options = TurnOptions::new().inputs([ImageInput::new().data(image)]);
    let turn = scene.chat().run("scenario:dynamic-tool", options).done().turn_id;
    scene.chat().run("scenario:patch-many", None).done();
    let (live, tools) = (scene.state(), scene.parts("tool"));
    let url = text(&live["messages"][0]["parts"][1]["attachment"]["url"]);
    let (body, diff, raw_diff) = (
        text(&tools[0]["body"]),
        text(&tools[1]["fileChanges"][0]["diff"]),
        text(&tools[1]["input"]["changes"][0]["diff"]),
    );
    for held in [url, diff, raw_diff, url] {
        assert_eq!(read_chunks(scene.chat(), &content_id(held)), held);
    }
    assert!(scene.sent("thread/items/list").is_empty());

    scene.surface.forget_conversation(scene.id()).unwrap();
    assert_eq!(scene.chat().read_content(content_id(url), 0_u64).refused().code, ErrorCode::NotFound);
    scene.chat().load(by_reference()).done();
    let (stored, references) = (scene.state()["messages"].take(), scene.parts("tool"));
    assert!(stored.to_string().len() < 16_000, "{stored}");
    let address = format!("conversation-image:{}:{}", scene.id(), content_id(url));
    assert_like!(stored[0]["parts"][1]["attachment"], {"url": address, "width": 1, "height": 1});
    let output = tools[0]["output"].to_string();
    let reference = |text: &str| json!({"contentId": content_id(text), "byteLength": text.len()});
    assert_like!(references, [
        {"body": body[..4096], "bodyContent": reference(body), "outputContent": reference(&output)},
        {"fileChanges": [{"diffContent": reference(diff)}, {"diffContent": null}], "input": {"changes": [{"diff": "", "diffContent": reference(raw_diff)}, {"diff": "z\n"}]}},
    ]);
    for original in [url, body, &output, diff, raw_diff] {
        assert_eq!(read_chunks(scene.chat(), &content_id(original)), original);
    }
    // Each content was asked for once, whatever the number of its chunks.
    assert_eq!(["thread/items/list", "thread/items/read"].map(|method| scene.sent(method).len()), [1, 4]);
    assert_eq!(scene.chat().resolve_content(&address).done(), url);

    scene.chat().edit_turn(turn, "again", None).done();
    assert_like!(scene.sent("turn/start").pop().unwrap()["input"], [{"text": "again"}, {"type": "image", "url": url}]);
    assert_eq!(scene.chat().resolve_content(content_id(diff)).refused().code, ErrorCode::NotFound);
}

#[test]
fn a_page_by_reference_is_asked_for_in_small_parts_and_a_bad_read_is_refused() {
    let scene = Setup::fake().connect();
    let chat = scene.surface.conversation("history-40").unwrap();
    chat.load(by_reference()).done();
    let page = chat.load_older_history().done();
    assert_eq!((page.messages[0].text(), page.messages.len(), page.has_older), ("Prompt 10".into(), 50, true));
    assert_eq!(chat.read_prompt_history().done().prompts, Vec::from_iter((0..40).map(|turn| format!("Prompt {turn}"))));
    assert_eq!(Vec::from_iter(scene.sent("thread/turns/list").into_iter().map(|mut it| it["limit"].take())), [5; 13]);

    let chat = scene.surface.conversation("pictured-1").unwrap();
    chat.load(by_reference().history_items_view(HistoryItemsView::Summary)).done();
    let attachment = scene.state_of(chat.id())["messages"][0]["parts"][1]["attachment"].take();
    assert_like!(attachment, {"width": 640, "height": 480});
    let id = text(&attachment["url"]).rsplit(':').next().unwrap();
    let total = chat.read_content(id, 0_u64).done().total_bytes;
    assert_eq!(chat.read_content(id, total - 1).done().next_offset, None);
    for (id, offset, code) in [
        (id.to_owned(), total, ErrorCode::InvalidArgument),
        (id.to_owned(), u64::MAX, ErrorCode::InvalidArgument),
        (id.to_uppercase(), 0, ErrorCode::InvalidArgument),
        (String::new(), 0, ErrorCode::InvalidArgument),
        (content_id("other"), 0, ErrorCode::NotFound),
    ] {
        assert_eq!(chat.read_content(id, offset).refused().code, code);
    }
    let other = scene.surface.conversation("history-40").unwrap();
    assert_eq!(other.read_content(id, 0_u64).refused().code, ErrorCode::NotFound);
}
