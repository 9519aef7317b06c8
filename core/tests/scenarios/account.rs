//! Signing in and out, rate limits and remote control.

use crate::harness::*;

fn logins(scene: &Scene) -> Vec<String> {
    let changes = scene.payloads("authentication.changed");
    let mut states: Vec<String> =
        column(&changes, "/authentication/login/status").into_iter().map(String::from).collect();
    states.dedup();
    states
}

#[test]
fn an_api_key_signs_in_and_signing_out_clears_the_accounts_data() {
    let scene = Setup::lab(LabOptions { require_auth: true, ..LabOptions::default() }).connect();
    let mut signed_out = json!({
        "status": "ready", "models": [], "conversations": [], "activeConversationId": null,
        "authentication": {"status": "loaded", "account": null, "requiresOpenaiAuth": true},
    });
    assert_like!(scene.surface.snapshot(), signed_out);

    scene.surface.login_with_api_key("not-a-real-key").done();
    assert_like!(scene.surface.snapshot(), {"authentication": {"account": {"type": "apiKey"}}, "modelCatalogStatus": "loaded"});
    assert_eq!(scene.surface.start_conversation(None).done().run("hello", None).done().text, "OK.");
    assert_eq!(scene.surface.read_rate_limits(None).refused().code, ErrorCode::AuthenticationRequired);

    scene.surface.logout().done();
    // The server also announces the change, which may have started another read by now.
    signed_out["authentication"].as_object_mut().unwrap().remove("status");
    assert_like!(scene.surface.snapshot(), signed_out);
    assert!(!json!(scene.log()).to_string().contains("not-a-real-key"));
}

#[test]
fn a_browser_sign_in_completes_and_loads_the_account() {
    let scene = Setup::fake().connect();
    let result = json!({"type": "chatgpt", "loginId": "login", "authUrl": "https://example.com/login"});
    let login = scene.replying("account/login/start", result, || scene.surface.start_chat_gpt_login().done());
    assert_like!(login, {"loginId": "login", "authUrl": "https://example.com/login"});
    assert_eq!(scene.surface.start_chat_gpt_login().done(), login);

    let account = json!({"type": "chatgpt", "email": "user@example.com", "planType": "plus"});
    scene.replying("account/read", json!({"account": account, "requiresOpenaiAuth": true}), || {
        scene.puppet().notify("account/login/completed", json!({"loginId": "login", "success": true, "error": null}));
    });
    scene.find("the account", |event| event["payload"]["authentication"]["account"] == account);

    assert_eq!(logins(&scene), ["starting", "pending", "completed"]);
    assert_eq!(scene.sent("account/login/start").len(), 1);
}

#[test]
fn a_device_code_sign_in_can_be_cancelled_or_fail() {
    let scene = Setup::fake().connect();
    let start = |id: &str| {
        let result = json!({"type": "chatgptDeviceCode", "loginId": id, "verificationUrl": "https://example.com/device", "userCode": "AB-12"});
        scene.replying("account/login/start", result, || scene.surface.start_chat_gpt_device_code_login().done())
    };
    assert_like!(start("first"), {"loginId": "first", "verificationUrl": "https://example.com/device", "userCode": "AB-12"});
    scene.replying("account/login/cancel", json!({"status": "canceled"}), || scene.surface.cancel_login(None).done());
    assert_like!(scene.sent("account/login/cancel"), [{"loginId": "first"}]);

    start("second");
    scene.feed([frames::notification(
        "account/login/completed",
        json!({"loginId": "second", "success": false, "error": "Lapsed"}),
    )]);

    assert_eq!(logins(&scene), ["starting", "pending", "cancelled", "starting", "pending", "error"]);
    assert_like!(scene.surface.snapshot(), {"authentication": {"login": {"error": "Lapsed"}}});
}

#[test]
fn a_sign_in_page_must_be_on_the_web() {
    let scene = Setup::fake().connect();
    let result = json!({"type": "chatgpt", "loginId": "login", "authUrl": "file:///login.html"});
    let error = scene.replying("account/login/start", result, || scene.surface.start_chat_gpt_login().refused());

    assert_eq!(error.code, ErrorCode::ProtocolError);
    assert_like!(scene.surface.snapshot(), {"authentication": {"login": {"status": "error", "authUrl": null}}});
}

#[test]
fn another_account_denies_what_is_pending_and_starts_afresh() {
    let scene = Scene::fake();
    let become_user = |email: &str| {
        let account =
            json!({"account": {"type": "chatgpt", "email": email, "planType": "plus"}, "requiresOpenaiAuth": true});
        scene.replying("account/read", account, || scene.surface.refresh_account().done());
    };
    become_user("first@example.com");
    let id = scene.surface.create_conversation(None).done();
    scene.ask_approval(json!({"threadId": id}));
    become_user("second@example.com");

    assert_like!(scene.replies(), [{"decision": "decline"}]);
    assert_like!(scene.surface.snapshot(), {"conversations": [], "activeConversationId": null, "approvals": []});
}

#[test]
fn rate_limits_outlast_updates_that_leave_them_out() {
    let scene = Scene::real();
    let limit = json!({
        "limitId": "codex", "primary": {"usedPercent": 13.0, "windowDurationMins": 300, "resetsAt": 2_000_000_000},
        "secondary": {"usedPercent": 40.0}, "credits": {"hasCredits": true, "balance": "7.50"},
    });
    let limits = json!({"rateLimits": {"rateLimits": limit, "rateLimitsByLimitId": {"codex": limit}}});
    scene.play("scenario:rate-limits");
    assert_like!(scene.next("rateLimits.changed")["payload"], limits);

    scene.play("hello");
    assert_like!(scene.state(), limits);
    scene.play("scenario:usage-limit");
    assert_like!(scene.state()["turns"][2], {"status": "failed", "error": {"codexErrorInfo": "usageLimitExceeded"}});
}

#[test]
fn an_update_changes_only_the_limit_that_it_names() {
    let scene = Setup::fake().connect();
    let update = |id: Json, percent: u8| {
        let limit = json!({"limitId": id, "primary": {"usedPercent": percent}});
        scene.feed([frames::notification("account/rateLimits/updated", json!({"rateLimits": limit}))]);
        scene.surface.snapshot().rate_limits
    };
    let used = |percent: f64| json!({"primary": {"usedPercent": percent}});
    assert_like!(update(json!("other"), 90), {"rateLimits": {"limitId": null, "primary": null}});
    update(json!("codex"), 10);
    assert_like!(update(json!("other"), 95), {"rateLimits": used(10.0), "rateLimitsByLimitId": {"codex": used(10.0), "other": used(95.0)}});
    assert_like!(update(Json::Null, 20), {"rateLimits": used(20.0), "rateLimitsByLimitId": {"codex": used(20.0), "other": used(95.0)}});
}

#[test]
fn a_failed_read_keeps_the_rate_limits() {
    let scene = Setup::fake().connect();
    let result = json!({"rateLimits": {"primary": {"usedPercent": 5}}, "rateLimitResetCredits": {"availableCount": 2}});
    let limits = scene.replying("account/rateLimits/read", result, || scene.surface.read_rate_limits(None).done());
    assert_like!(limits, {"rateLimits": {"primary": {"usedPercent": 5.0}}, "rateLimitResetCredits": {"availableCount": "2"}});

    scene.surface.read_rate_limits(None).refused();
    assert_like!(scene.payloads("rateLimits.changed"), [{"rateLimits": limits}]);
    assert_eq!(scene.surface.snapshot().rate_limits, Some(limits));
}

#[test]
fn remote_control_fails_while_signed_out() {
    let scene = Setup::real().connect();
    let options = RemoteControlOptions::new().ephemeral(true);
    assert_like!(scene.surface.read_remote_control_status().done(), {"status": "disabled"});
    scene.surface.enable_remote_control(options.clone()).done();
    // The server reports only its latest status, so `connecting` may never be sent.
    let failure = scene.find("the failure", |event| event["payload"]["status"]["status"] == "errored");
    assert_like!(failure, {"type": "remoteControl.statusChanged", "origin": "notification"});
    assert_like!(scene.surface.disable_remote_control(options).done(), {"status": "disabled"});
}

#[test]
fn a_device_is_paired_listed_and_revoked() {
    let scene = Setup::fake().connect();
    let surface = &scene.surface;
    let status = json!({"status": "connected", "serverName": "laptop", "installationId": "i", "environmentId": "e"});
    scene.feed([frames::notification("remoteControl/status/changed", status.clone())]);
    assert_like!(scene.all("remoteControl.statusChanged"), [{"origin": "notification", "payload": {"status": status}}]);

    let invitation =
        json!({"pairingCode": "scan-me", "manualPairingCode": "type-me", "environmentId": "e", "expiresAt": 9});
    let options = RemoteControlPairingOptions::new().manual_code(true);
    let pairing = scene.replying("remoteControl/pairing/start", invitation.clone(), || {
        surface.start_remote_control_pairing(options).done()
    });
    assert_eq!(json!(pairing), invitation);
    assert!(!format!("{pairing:?}").contains("-me"));

    let codes = RemoteControlPairingCodes::new().pairing_code(pairing.pairing_code);
    let read = || surface.read_remote_control_pairing_status(codes).done();
    assert!(scene.replying("remoteControl/pairing/status", json!({"claimed": true}), read).claimed);
    assert_like!(scene.sent("remoteControl/pairing/status"), [{"pairingCode": "scan-me"}]);

    let page = json!({"data": [{"clientId": "phone", "platform": "ios"}], "nextCursor": "more"});
    let list =
        || surface.list_remote_control_clients(RemoteControlClientsQuery::new("e").order(SortOrder::Desc)).done();
    assert_like!(scene.replying("remoteControl/client/list", page.clone(), list), page);

    let revoke = || surface.revoke_remote_control_client(RemoteControlClientRef::new("e", "phone")).done();
    scene.replying("remoteControl/client/revoke", json!({}), revoke);
    assert_like!(scene.sent("remoteControl/client/revoke"), [{"environmentId": "e", "clientId": "phone"}]);
}
