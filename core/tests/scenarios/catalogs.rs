//! Start-up, and the models, skills and plugins that it loads.

use std::fs;

use crate::harness::*;

#[test]
fn connecting_loads_the_account_and_the_catalogs() {
    let scene = Setup::real().connect();
    let log = scene.log();
    let of = |kind: &str| {
        log.iter().filter(|event| event["type"] == kind).map(|event| &event["payload"]).collect::<Vec<_>>()
    };

    assert_like!(log[0], {"seq": 1, "origin": "lifecycle", "payload": {"status": "connecting"}});
    assert_like!(of("surface.statusChanged"), [{"status": "connecting"}, {"status": "ready", "error": null}]);
    assert_like!(of("authentication.changed"), [{"authentication": {"status": "loading"}}, {"authentication": {"status": "loaded"}}]);
    assert_like!(of("catalog.modelsChanged"), [{"status": "loading", "models": []}, {"status": "loaded"}]);
    assert_like!(of("catalog.skillsChanged").last(), {"status": "loaded", "skills": []});
    assert_like!(of("catalog.permissionsChanged"), [{"approvalPresets": ["ask-for-approval", "approve-for-me", "full-access"]}]);
    assert_like!(of("rateLimits.changed"), [{"rateLimits": null}]);
    assert_like!(scene.surface.snapshot(), {
        "status": "ready", "conversations": [], "activeConversationId": null, "pluginCatalogStatus": "loaded",
        "authentication": {"account": null, "requiresOpenaiAuth": false},
        "models": [{"id": "scripted", "isDefault": true, "supportedReasoningEfforts": [{"reasoningEffort": "low"}, {}]}, {}, {}],
    });
    let at_start_up = scene.surface.snapshot().models;
    assert_eq!(scene.surface.list_models(None).done(), at_start_up);
    assert_eq!(scene.sent("model/list").len(), 2);
    assert_eq!(scene.surface.read_config_requirements().done(), Json::Null);
}

#[test]
fn a_new_skill_is_listed_and_can_be_sent() {
    let scene = Scene::real();
    let path = scene.lab().home().join("skills/demo/SKILL.md");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, "---\nname: demo\ndescription: A demo skill\n---\nSay marmalade.\n").unwrap();
    let skills = scene.surface.list_skills(ListSkillsOptions::new().force_reload(true)).done();

    assert_like!(skills, [{"name": "demo", "path": path, "description": "A demo skill", "enabled": true, "scope": "user"}]);
    assert_like!(scene.payloads("catalog.skillsChanged").last(), {"skills": skills});
    assert_like!(scene.payloads("conversation.skillsChanged").last(), {"skills": skills});

    let skill = SkillRef::new("demo", &skills[0].path);
    scene.chat().run("hello", TurnOptions::new().skills([skill.clone(), skill])).done();
    assert_like!(scene.sent("turn/start")[0]["input"], [{"text": "hello"}, {"type": "skill", "name": "demo"}]);
    assert!(scene.lab().requests()[0].to_string().contains("Say marmalade."));
}

#[test]
fn the_server_says_when_skills_change() {
    let scene = Scene::fake();
    let skill = |name, enabled| json!({"name": name, "description": "", "path": "/SKILL.md", "scope": "repo", "enabled": enabled});
    let result = json!({"data": [{"cwd": "/", "errors": [], "skills": [skill("on", true), skill("off", false)]}]});
    scene.replying("skills/list", result, || scene.puppet().notify("skills/changed", json!({})));

    for kind in ["catalog.skillsChanged", "conversation.skillsChanged"] {
        scene.find(kind, |event| event["type"] == kind && event["payload"]["skills"][0]["name"] == "on");
    }
    assert_like!(scene.state(), {"skills": [{"name": "on"}], "skillCatalogStatus": "loaded"});
}

#[test]
fn plugins_load_in_the_background_and_a_failed_catalog_is_not_fatal() {
    let scene = Setup::fake().unconnected();
    scene.puppet().hold("plugin/installed");
    scene.refusing("model/list", || scene.surface.connect().done());
    assert_like!(scene.surface.snapshot(), {"status": "ready", "models": [], "modelCatalogStatus": "error", "plugins": []});
    assert!(scene.diagnostics().contains("model/list: Not now"));

    let interface = json!({"logoUrl": "https://example.com/a.png", "logoUrlDark": "/dark.png", "capabilities": [], "screenshots": [], "screenshotUrls": []});
    let plugin = json!({
        "id": "notes@local", "name": "notes", "source": {"type": "remote"}, "installed": true, "enabled": true,
        "installPolicy": "AVAILABLE", "authPolicy": "ON_USE", "interface": interface,
    });
    let errors = json!([{"marketplacePath": "/broken.json", "message": "not JSON"}]);
    let request = scene.puppet().expect("plugin/installed");
    scene.puppet().reply(
        &request,
        json!({"marketplaces": [{"name": "local", "plugins": [plugin]}], "marketplaceLoadErrors": errors}),
    );

    let loaded = scene.find("the plugins", |event| event["payload"]["plugins"][0].is_object());
    assert_like!(loaded["payload"], {"status": "loaded", "plugins": [
        {"id": "notes@local", "displayName": "notes", "iconUrl": "https://example.com/a.png", "iconUrlDark": null},
    ]});
    assert!(scene.diagnostics().contains("/broken.json: not JSON"));
}

#[test]
fn a_preset_that_is_not_allowed_never_gives_way_to_wider_access() {
    let scene = Setup::fake().unconnected();
    let only_never = json!({"requirements": {"allowedApprovalPolicies": ["never"]}});
    scene.replying("configRequirements/read", only_never, || scene.surface.connect().done());
    assert_like!(scene.surface.snapshot(), {"approvalPresets": ["full-access"]});

    scene.surface.create_conversation(None).done();
    assert_like!(scene.sent("thread/start"), [{"permissions": ":read-only", "approvalPolicy": "never"}]);
    assert_like!(scene.surface.snapshot(), {"approvalPreset": null, "access": {"permissionMode": "read-only"}});
}
