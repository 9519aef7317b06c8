//! Answers to an approval that do more than decide: stopping the turn, saving a rule, granting a part.

use ApprovalDecision::{Approve, Deny};

use crate::harness::*;

fn next_approval(scene: &Scene) -> Approval {
    serde_json::from_value(scene.next("approval.requested")["payload"]["approval"].take()).unwrap()
}

fn resolve(scene: &Scene, approval: &Approval, decision: ApprovalDecision, options: ApprovalOptions) -> Result<()> {
    scene.chat().resolve_approval_with(&approval.id, decision, None, options).outcome()
}

fn stop() -> ApprovalOptions {
    ApprovalOptions::new().stop_turn(true)
}

fn save() -> ApprovalOptions {
    ApprovalOptions::new().save_rule(true)
}

fn read_only() -> Scene {
    let access = CreateOptions::new().permission_mode(PermissionMode::ReadOnly).approval_mode(ApprovalMode::Ask);
    Setup::real().create(access).start()
}

#[test]
fn a_denial_can_stop_the_turn_whatever_was_asked() {
    let scene = read_only().without_reloading();
    for (count, scenario) in (1..).zip(["approval", "patch", "permissions"]) {
        scene.send(&format!("scenario:{scenario}"));
        resolve(&scene, &next_approval(&scene), Deny, stop()).unwrap();
        assert_like!(scene.next("turn.completed"), {"payload": {"status": "interrupted"}});
        assert_like!(scene.next("approval.resolved"), {"payload": {"decision": "deny", "options": {"stopTurn": true}}});
        assert_eq!(scene.all("approval.requested").len(), count);
    }
    let handlers = RunHandlers::new().on_approval_with(async |_| (Deny, stop()));
    assert_eq!(scene.chat().run_with("scenario:approval", None, handlers).done().status, TurnStatus::Interrupted);

    assert!(!scene.exists("approved.txt") && !scene.exists("new.txt"));
    assert_eq!(scene.chat().run("hello", None).done().text, "OK.");
}

#[test]
fn a_saved_prefix_spares_every_later_conversation_the_question() {
    let scene = Scene::real();
    let rules = scene.lab().home().join("rules/default.rules");
    scene.send("scenario:approval");
    let approval = next_approval(&scene);
    assert_like!(approval.rules, [{"decision": "approve", "commandPrefix": ["touch", "approved.txt"]}]);
    let part = ApprovalOptions::new().permissions(Vec::new());
    for (decision, wrong) in [(Deny, save()), (Approve, stop()), (Approve, part)] {
        assert_eq!(resolve(&scene, &approval, decision, wrong).unwrap_err().code, ErrorCode::InvalidArgument);
    }
    assert!(!rules.exists());
    resolve(&scene, &approval, Approve, save()).unwrap();
    scene.next("turn.completed");
    assert!(std::fs::read_to_string(rules).unwrap().contains("approved.txt"));

    std::fs::remove_file(scene.path("approved.txt")).unwrap();
    scene.surface.start_conversation(None).done().run("scenario:approval", None).done();
    assert!(scene.exists("approved.txt"));
}

#[test]
fn a_rule_for_a_host_allows_or_denies_it() {
    let scene = Scene::fake();
    let [allow, deny] = ["allow", "deny"].map(|action| json!({"host": "example.com", "action": action}));
    let decision = |rule: &Json| json!({"applyNetworkPolicyAmendment": {"network_policy_amendment": rule}});
    let ask = |available: Json| {
        scene.puppet().request("item/commandExecution/requestApproval", json!({
            "threadId": scene.id(), "turnId": TURN, "itemId": "call", "startedAtMs": 0, "availableDecisions": available,
            "proposedNetworkPolicyAmendments": [allow, deny], "proposedExecpolicyAmendment": ["curl"],
        }));
        next_approval(&scene)
    };
    for answer in [Approve, Deny] {
        let approval = ask(json!(["accept", decision(&allow), "cancel"]));
        assert_like!(approval.rules, [{"decision": "approve", "host": "example.com"}, {"decision": "deny"}]);
        resolve(&scene, &approval, answer, save()).unwrap();
    }
    assert_like!(scene.replies(), [{"decision": decision(&allow)}, {"decision": decision(&deny)}]);
    assert_like!(ask(json!(["accept", "cancel"])).rules, [{"decision": "deny"}]);
    assert_like!(ask(Json::Null).rules, [{"commandPrefix": ["curl"]}, {"decision": "deny"}]);
}

#[test]
fn a_part_of_the_permissions_is_all_that_the_agent_gets() {
    let scene = read_only();
    std::fs::create_dir(scene.path("other")).unwrap();
    let wanted = json!({"permissions": {"file_system": {"write": ["sub", "other"]}, "network": {"enabled": true}}});
    scene.send(&format!("scenario:tool:permissions.request_permissions:{wanted}"));
    let approval = next_approval(&scene);
    assert_eq!(approval.requested_permissions.as_ref().unwrap().len(), 3);
    let writing = |name| {
        let permission = json!([{"kind": "filesystem", "access": "write", "path": scene.path(name)}]);
        ApprovalOptions::new().permissions(serde_json::from_value::<Vec<RequestedPermission>>(permission).unwrap())
    };
    assert_eq!(resolve(&scene, &approval, Approve, writing("more")).unwrap_err().code, ErrorCode::InvalidArgument);
    scene.chat().resolve_approval_with(&approval.id, Approve, ApprovalScope::Session, writing("sub")).done();
    scene.next("turn.completed");

    scene.play("scenario:exec:touch sub/a other/a; true");
    assert!(scene.exists("sub/a") && !scene.exists("other/a"));
    assert_like!(scene.replies(), [{"permissions": {"network": null}}]);
}

#[test]
fn granting_a_part_keeps_what_the_request_itself_denies() {
    let scene = Scene::fake();
    let entry = |access, path| json!({"access": access, "path": {"type": "path", "path": path}});
    let entries = [entry("write", "/a"), entry("deny", "/a/keys"), entry("read", "/b")];
    scene.puppet().request(
        "item/permissions/requestApproval",
        json!({
            "threadId": scene.id(), "turnId": TURN, "itemId": "call", "startedAtMs": 0, "cwd": "/",
            "permissions": {"fileSystem": {"entries": entries}},
        }),
    );
    let approval = next_approval(&scene);
    let first = approval.requested_permissions.as_ref().unwrap()[..1].to_vec();
    resolve(&scene, &approval, Approve, ApprovalOptions::new().permissions(first)).unwrap();
    assert_like!(scene.replies(), [{"permissions": {"fileSystem": {"entries": entries[..2]}}}]);
}
