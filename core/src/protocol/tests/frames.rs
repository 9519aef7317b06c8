//! Frames in any order, with bad fields, and at the limits of what can be read.

use serde_json::json;

use crate::model::*;
use crate::protocol::*;

fn read<T>(text: &str, take: impl FnOnce(Incoming<'_>) -> T) -> T {
    let mut taken = None;
    Frame::Whole(text.as_bytes()).read(|incoming| taken = Some(take(incoming)));
    taken.unwrap()
}

/// The thread that an `item/completed` names, and the part for its tool item.
fn completed_tool(text: &str) -> (String, ToolPart) {
    read(text, |incoming| {
        let Incoming::Notification { notification, .. } = incoming else { panic!("it is no notification") };
        let News::Turn(TurnNews::ItemCompleted(completed)) = notification.news else { panic!("it has no item") };
        let ItemBody::Known(ItemKind::Tool(tool)) = completed.item.body else { panic!("it is no tool") };
        (notification.thread_id.into(), tool.into_part(completed.item.id, None))
    })
}

fn is_unreadable(text: &str) -> bool {
    read(text, |incoming| matches!(incoming, Incoming::Unreadable(_)))
}

#[test]
fn members_may_come_in_any_order() {
    let members =
        [r#""type":"commandExecution""#, r#""id":"i""#, r#""aggregatedOutput":"a\n\ud800""#, r#""exitCode":3"#];
    for place in 0..members.len() {
        let mut members = members;
        members.rotate_left(place);
        let params = format!(r#""params":{{"item":{{{}}},"threadId":"\u0074"}}"#, members.join(","));
        let method = r#""method":"item/completed""#;
        for text in [format!("{{{method},{params}}}"), format!("{{{params},{method}}}")] {
            let (thread, part) = completed_tool(&text);
            assert_eq!((&*thread, &*part.id, part.body.as_deref()), ("t", "i", Some("a\n\u{fffd}")), "{text}");
            assert_eq!(part.output, Some(json!({"exitCode": 3})));
        }
    }
}

#[test]
fn a_field_of_another_type_costs_only_itself() {
    for bad in [json!(null), json!(true), json!(-1), json!(1.5), json!([{"a": []}]), json!({"a": [1]})] {
        let actions = json!([bad, {"type": "read", "name": bad, "path": "/a"}]);
        let item = json!({"type": "commandExecution", "status": bad, "aggregatedOutput": bad, "commandActions": actions, "id": "i"});
        let frame = json!({"method": "item/completed", "params": {"turnId": bad, "item": item, "threadId": "t"}});
        let (thread, part) = completed_tool(&frame.to_string());
        assert_eq!((&*thread, &*part.id, part.status, part.body), ("t", "i", ToolStatus::Running, None));
        assert!(part.status_text.unwrap().contains(r#""names":["/a"]"#));
        assert_eq!(part.input.unwrap()["commandActions"], actions);
    }
}

#[test]
fn a_request_is_not_ignored_for_beginning_like_an_ignored_notification() {
    let text = r#"{"method":"mcpServer/elicitation/request","params":{"threadId":"t"},"id":0}"#;
    let Some(request) = read(text, |incoming| if let Incoming::Request(it) = incoming { Some(it) } else { None })
    else {
        panic!("it is no request");
    };
    assert!(matches!(request.ask, Some(Ask::Elicitation(_))) && request.conversation.as_deref() == Some("t"));
    assert!(read(&text.replace(r#","id":0"#, ""), |incoming| matches!(incoming, Incoming::Ignored)));
}

#[test]
fn a_result_is_repaired_when_it_is_read() {
    let text = r#"{"id":1,"result":{"goal":"\udc00","data":[{"status":"\ud800","error":"\ud800!","id":"t"}]}}"#;
    let page: ListPage<WireTurn> = read(text, |incoming| match incoming {
        Incoming::Response { id: Some(1), outcome: Ok(result) } => result.read("x").unwrap(),
        _ => panic!("it is no result"),
    });
    let turn = Page::read(page).unwrap().turns[0].turn().unwrap();
    assert_eq!((turn.status, &*turn.error.unwrap().message), (TurnStatus::Failed, "\u{fffd}!"));
}

#[test]
fn depth_is_limited_and_brackets_in_strings_do_not_count() {
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    for start in [r#"{"id":1,"x":"\\","result":"#, r#"{"method":"item/started","x":"\"]]","params":"#] {
        assert!(!is_unreadable(&format!("{start}{}}}", nested(100))));
        assert!(is_unreadable(&format!("{start}{}}}", nested(101))));
        assert!(!is_unreadable(&format!("{start}{}}}", json!(vec![json!({"a": format!("\"{}", nested(200))}); 200]))));
    }
}

#[test]
fn a_text_delta_reads_the_same_however_it_is_spelt() {
    let fields = |text: &str| {
        read(text, |incoming| match incoming {
            Incoming::Notification { notification, .. } => {
                let News::Turn(TurnNews::TextDelta(delta)) = notification.news else { panic!("it is no delta") };
                json!([notification.thread_id, notification.turn_id, delta.item_id, delta.delta])
            }
            _ => Json::Null,
        })
    };
    let frame = |item: &str, delta: &str, end: &str| {
        let params = format!(r#"{{"threadId":"t","turnId":"u","itemId":"{item}","delta":{delta}}}"#);
        format!(r#"{{"method":"item/agentMessage/delta","params":{params}{end}"#)
    };
    let usual = frame("i", r#""é\n12\"}""#, r#","emittedAtMs":17}"#);
    assert!(usual_delta::read(&usual).is_some());
    assert_eq!(fields(&usual), json!(["t", "u", "i", "é\n12\"}"]));
    for item in ["i", "", "é", r#"a\"b"#, r"\u0069"] {
        for delta in
            [r#""a""#, r#""""#, r#""\ud800""#, "null", "7", r#""a","delta":"b""#, r#""a"},"x":{"y":"b""#, r#""a"#]
        {
            for end in ["}", r#","emittedAtMs":17}"#, r#","emittedAtMs":}"#, r#","id":17}"#, "17}", "}}", ""] {
                // The leading space keeps a frame from the reader of usual deltas.
                let text = frame(item, delta, end);
                assert_eq!(fields(&text), fields(&format!(" {text}")), "{text}");
            }
        }
    }
}
