//! Which model a conversation gets, what it is asked for, and what is listed, under the user's own config.

use codex_surface::*;

use crate::access::{User, diagnostics, object, write};
use crate::support::*;

/// The model's request for a turn.
fn request(user: &User, chat: &Conversation, options: impl Into<Option<TurnOptions>>) -> Json {
    wait(chat.run("Hi", options.into())).unwrap();
    user.lab.requests().pop().unwrap()
}

fn edit_config(user: &User, edit: impl Fn(&str) -> Option<String>) {
    write(&user.config_path(), &user.config().lines().filter_map(edit).map(|line| line + "\n").collect::<String>());
}

fn without(user: &User, key: &str) {
    edit_config(user, |line| (!line.starts_with(&format!("{key} "))).then(|| line.into()));
}

/// As with the real catalog, no model gives summaries unless it is asked to.
fn with_silent_models(config: &str) -> User {
    let user = User::with(config);
    let path = user.lab.home().join("models.json");
    let mut catalog: Json = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let models = catalog["models"].as_array_mut().unwrap();
    models.iter_mut().for_each(|model| model["default_reasoning_summary"] = "none".into());
    write(&path, &catalog.to_string());
    user
}

#[test]
fn summaries_are_asked_for_unless_the_user_decides_otherwise() {
    for (config, expected) in [("", json!("auto")), ("concise", json!("concise")), ("none", Json::Null)] {
        let line = if config.is_empty() { String::new() } else { format!("model_reasoning_summary = {config:?}") };
        let user = with_silent_models(&line);
        let surface = user.open(|options| options);
        assert_eq!(request(&user, &surface.start(None), None)["reasoning"]["summary"], expected, "{config}");
    }
}

#[test]
fn a_stored_conversation_follows_a_user_who_has_since_turned_summaries_off() {
    let user = with_silent_models("");
    let first = user.open(|options| options);
    let chat = first.start(None);
    request(&user, &chat, None);
    drop(first);
    user.add(r#"model_reasoning_summary = "none""#);
    let surface = user.open(|options| options);
    assert_eq!(request(&user, &surface.conversation(chat.id()).unwrap(), None)["reasoning"]["summary"], Json::Null);
}

#[test]
fn the_nearest_summary_option_wins_and_a_prompts_holds_for_that_prompt_alone() {
    let user = with_silent_models(r#"model_reasoning_summary = "none""#);
    let defaults = ConversationDefaults::new().reasoning_summary(ReasoningSummary::Auto);
    let surface = user.open(|options| options.conversation_defaults(defaults));
    let summary = |chat: &Conversation, options: Option<TurnOptions>| {
        request(&user, chat, options)["reasoning"]["summary"].take()
    };
    assert_eq!(summary(&surface.start(None), None), "auto");

    let chat = surface.start(CreateOptions::new().reasoning_summary(ReasoningSummary::Concise));
    assert_eq!(summary(&chat, Some(TurnOptions::new().reasoning_summary(ReasoningSummary::Detailed))), "detailed");
    assert_eq!(summary(&chat, None), "concise");
    user.crash(&surface);
    assert_eq!([summary(&chat, None), summary(&wait(chat.fork(None)).unwrap(), None)], ["concise"; 2]);
}

#[test]
fn a_custom_provider_takes_any_model_wherever_one_is_named() {
    let user = User::with("");
    without(&user, "model_catalog_json");
    let surface = user.open(|options| options.conversation_defaults(ConversationDefaults::new().model("local-1b")));
    wait(surface.generate_text("Hi", GenerateTextOptions::new().model("local-2b"))).unwrap();
    request(&user, &surface.start(None), None);
    let chat = surface.start(CreateOptions::new().model("local-3b"));
    request(&user, &chat, None);
    request(&user, &chat, TurnOptions::new().model("local-4b"));
    wait(chat.update_settings(ConversationSettings::new().model_id("local-5b"))).unwrap();
    request(&user, &chat, None);
    wait(surface.update_default_settings(ConversationSettings::new().model_id("local-6b"))).unwrap();

    let models: Vec<Json> = user.lab.requests().iter().map(|request| request["model"].clone()).collect();
    assert_eq!(models, ["local-2b", "local-1b", "local-3b", "local-4b", "local-5b"]);
}

#[test]
fn a_catalog_of_the_users_own_is_complete_but_for_the_model_in_their_config() {
    let user = User::with("");
    without(&user, "model");
    user.add(r#"model = "local-8b""#);
    let surface = user.open(|options| options);
    let chat = surface.start(CreateOptions::new().model("local-8b"));
    assert_eq!(request(&user, &chat, TurnOptions::new().model("local-8b"))["model"], "local-8b");
    let refused = wait(surface.start_conversation(CreateOptions::new().model("local-9b"))).unwrap_err();
    assert_eq!(refused.code, ErrorCode::InvalidArgument);
}

#[test]
fn only_a_model_that_the_host_named_follows_the_selection_into_another_directory() {
    let user = User::with("");
    let project = user.trusted_project("project", "model = \"scripted-code-mode\"\nmodel_reasoning_effort = \"low\"");
    let surface = user.open(|options| options);
    let there = || CreateOptions::new().cwd(&*project);
    let settings = |chat: &Conversation| {
        let Snapshot { selected_model_id, selected_reasoning_effort, .. } = chat.snapshot();
        (selected_model_id.unwrap(), selected_reasoning_effort)
    };
    for _ in 0..2 {
        assert_eq!(settings(&surface.start(there())), ("scripted-code-mode".into(), Some("low".into())));
    }
    assert_eq!(settings(&surface.start(None)), ("scripted".into(), None));
    let chat = surface.start(there());
    assert_eq!(settings(&chat).0, "scripted-code-mode");

    wait(chat.update_settings(ConversationSettings::new().model_id("scripted-agents-v2"))).unwrap();
    assert_eq!(settings(&surface.start(None)), ("scripted-agents-v2".into(), None));
    assert_eq!(settings(&surface.start(there())).0, "scripted-agents-v2");
}

#[test]
fn the_list_outlasts_a_change_of_provider_whose_model_does_not_pass_on() {
    let user = User::with("");
    let first = user.open(|options| options);
    let old = first.start(CreateOptions::new().model("scripted-code-mode"));
    request(&user, &old, None);
    drop(first);
    edit_config(&user, |line| {
        let copy =
            line.strip_prefix("model_providers.scripted").map(|rest| format!("{line}\nmodel_providers.new{rest}"));
        copy.or_else(|| Some(line.replace(r#"model_provider = "scripted""#, r#"model_provider = "new""#)))
    });

    let surface = user.open(|options| options);
    wait(surface.connect()).unwrap();
    assert_eq!(surface.snapshot().conversations[0].id, *old.id());
    assert_eq!(wait(surface.list_conversations(None)).unwrap().len(), 1);
    assert_eq!(request(&user, &surface.start(None), None)["model"], "scripted");
}

#[test]
fn only_features_that_the_user_turned_on_are_warned_of() {
    const OURS: &str = "default_mode_request_user_input";
    let warnings = |config: &str, options: CreateOptions| {
        let user = User::with("");
        without(&user, "suppress_unstable_features_warning");
        without(&user, "features.request_permissions_tool");
        user.add(config);
        let surface = user.open(|options| options);
        let events = Heard::of_surface(&surface);
        request(&user, &surface.start(options), None);
        let mut warnings = diagnostics(&events, "server_warning");
        warnings.retain(|warning| warning.contains("Under-development"));
        warnings.concat()
    };
    assert_eq!(warnings("", CreateOptions::new()), "");
    let other = warnings("features.request_permissions_tool = true", CreateOptions::new());
    assert!(other.contains("enabled: request_permissions_tool. ") && !other.contains(OURS), "{other}");
    assert!(warnings(&format!("features.{OURS} = true"), CreateOptions::new()).contains(OURS));
    assert!(warnings("", CreateOptions::new().config(object(json!({"features": {OURS: true}})))).contains(OURS));
}

#[test]
fn a_skill_that_cannot_be_loaded_is_named() {
    let user = User::with("");
    write(&user.lab.home().join("skills/broken/SKILL.md"), "No front matter.");
    let surface = user.open(|options| options);
    let events = Heard::of_surface(&surface);
    assert!(wait(surface.list_skills(None)).unwrap().is_empty());
    assert!(diagnostics(&events, "catalog_failed")[0].contains("skills/broken/SKILL.md"));
}
