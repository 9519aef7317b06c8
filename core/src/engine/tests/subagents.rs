//! Sub-agents' requests in their root's state, in the orders that a real server gives only by chance.

use super::rig::*;

fn ask(rig: &mut Rig, agent: &str, wire_id: u64) {
    let mut request = approval_request(&json!(wire_id));
    request["params"]["threadId"] = agent.into();
    rig.feed([request]);
}

fn describe(rig: &mut Rig, agent: &str, parent: &str) {
    let mut thread = frames::thread(agent, "/w");
    thread["parentThreadId"] = parent.into();
    rig.reply("thread/read", json!({ "thread": thread }));
}

fn askers(rig: &Rig) -> Vec<String> {
    let requests = rig.engine.view(THREAD).subagent_requests.iter().flat_map(|requests| &requests.approvals);
    requests.map(|approval| approval.conversation_id.to_string()).collect()
}

#[test]
fn a_request_reaches_the_root_once_each_parent_is_known_and_stays_behind_earlier_ones() {
    let mut rig = Rig::new();
    ask(&mut rig, "b-grandchild", 1);
    describe(&mut rig, "b-grandchild", "c-child");
    assert!(askers(&rig).is_empty());
    ask(&mut rig, "c-child", 2);
    describe(&mut rig, "c-child", THREAD);
    ask(&mut rig, "a-child", 3);
    describe(&mut rig, "a-child", THREAD);
    assert_eq!(askers(&rig), ["b-grandchild", "c-child", "a-child"]);
    assert_eq!(rig.engine.view("c-child").subagent_requests, None);

    rig.step(Origin::Lifecycle, |engine| engine.lose_link(&Error::new(ErrorCode::ConnectionLost, "gone")));
    assert_eq!(rig.engine.view(THREAD).subagent_requests, None);
}

#[test]
fn a_loop_of_parents_ends() {
    let mut rig = Rig::new();
    for (wire_id, agent, parent) in [(1, "a", "b"), (2, "b", "a")] {
        ask(&mut rig, agent, wire_id);
        describe(&mut rig, agent, parent);
    }
    assert!(rig.payloads("conversation.subagentRequestsChanged").len() < 4 && askers(&rig).is_empty());
}
