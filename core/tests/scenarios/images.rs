//! Catalog icons, and the images in the agent's Markdown.

use std::fs;

use crate::harness::*;

const PNG: &str = "data:image/png;base64,iVBOR";

fn answers(chat: &Conversation) -> Vec<String> {
    chat.snapshot().messages.iter().filter(|it| it.role == Role::Assistant).map(|it| it.text()).collect()
}

#[test]
fn only_an_image_inside_the_directory_is_shown_live_and_from_history() {
    let scene = Setup::real().surface(|options| options.markdown_images(true)).start().without_reloading();
    let (pixel, outside) = (scene.path("pixel.png"), scene.lab().home().join("outside.png"));
    for copy in [outside.clone(), scene.path("sub/é shot.png").into()] {
        fs::copy(&pixel, copy).unwrap();
    }
    std::os::unix::fs::symlink(&outside, scene.path("link.png")).unwrap();
    std::os::unix::fs::symlink(scene.lab().home(), scene.path("folder")).unwrap();
    fs::write(scene.path("text.png"), "not an image").unwrap();
    let sources = [outside.to_str().unwrap(), "link.png", "folder/outside.png", "text.png", "missing.png"];
    let left = sources.map(|source| format!("![]({source})")).join(" ");
    let text = format!("scenario:echo {left} ![a](sub/%C3%A9%20shot.png \"Title\") ![b]({pixel})");

    assert_eq!(scene.chat().run(&text, None).done().text, text);
    scene.find("the images", |event| event["type"] == "message.updated" && event["origin"] == "lifecycle");
    let shown = answers(scene.chat());
    assert!(shown[0].starts_with(&format!("scenario:echo {left} ![a]({PNG}")), "{shown:?}");
    assert!(shown[0].contains(&format!(" \"Title\") ![b]({PNG}")), "{shown:?}");
    assert_eq!(scene.sent("fs/readFile").len(), 3);

    let seq = scene.chat().snapshot().seq;
    scene.surface.forget_conversation(scene.id()).unwrap();
    scene.chat().load(None).done();
    scene.find("them again", |event| event["type"] == "message.updated" && event["seq"].as_u64() > Some(seq));
    assert_eq!(answers(scene.chat()), shown);
}

fn add_skill(scene: &Scene) -> std::path::PathBuf {
    let folder = scene.lab().home().join("skills/demo");
    ["agents", "assets"].iter().for_each(|name| fs::create_dir_all(folder.join(name)).unwrap());
    fs::write(folder.join("SKILL.md"), "---\nname: demo\ndescription: A demo skill\n---\nSay marmalade.\n").unwrap();
    let interface = "interface:\n  icon_small: ./assets/small.svg\n  icon_large: ./assets/large.png\n";
    fs::write(folder.join("agents/openai.yaml"), interface).unwrap();
    fs::write(folder.join("assets/small.svg"), "\u{feff}<?xml version=\"1.0\"?>\r\n<svg/>").unwrap();
    fs::copy(scene.path("pixel.png"), folder.join("assets/large.png")).unwrap();
    folder
}

fn reloaded_skill(scene: &Scene) -> Skill {
    scene.surface.list_skills(ListSkillsOptions::new().force_reload(true)).done().remove(0)
}

#[test]
fn a_skill_has_its_icons_unless_one_is_too_large() {
    let scene = Setup::real().surface(|options| options.catalog_icons(true)).connect();
    let large = add_skill(&scene).join("assets/large.png");
    let skill = reloaded_skill(&scene);
    assert!(
        skill.icon_small.unwrap().starts_with("data:image/svg+xml;base64,")
            && skill.icon_large.unwrap().starts_with(PNG)
    );

    fs::write(&large, [fs::read(&large).unwrap(), vec![0; 256 << 10]].concat()).unwrap();
    let skill = reloaded_skill(&scene);
    assert!(skill.icon_small.is_some() && skill.icon_large.is_none());
}

#[test]
fn no_file_is_read_unless_the_host_asks() {
    let scene = Scene::real();
    add_skill(&scene);
    assert_eq!(reloaded_skill(&scene).icon_small, None);
    assert_eq!([scene.chat().run("scenario:echo ![](pixel.png)", None).done().text], *answers(scene.chat()));
    assert!(scene.sent("fs/getMetadata").is_empty());
}

#[test]
fn a_plugin_has_the_best_icon_for_each_background() {
    let scene = Setup::fake().surface(|options| options.catalog_icons(true)).unconnected().beyond_the_schema();
    let plugins = json!([
        {"id": "file", "interface": {"logo": "/logo.png", "logoUrlDark": "https://example.com/dark.png"}},
        {"id": "address", "interface": {"logo": "/unread.png", "logoUrl": "https://example.com/a.png"}},
    ]);
    let server = scene.puppet();
    ["fs/getMetadata", "fs/readFile"].iter().for_each(|method| server.hold(method));
    scene.replying("plugin/installed", json!({"marketplaces": [{"plugins": plugins}]}), || {
        scene.surface.connect().done()
    });
    server.reply(&server.expect("fs/getMetadata"), json!({"isFile": true, "sizeBytes": 4}));
    server.reply(&server.expect("fs/readFile"), json!({"dataBase64": "iVBORw=="}));

    let loaded = scene.find("the plugins", |event| {
        event["type"] == "catalog.pluginsChanged" && event["payload"]["status"] == "loaded"
    });
    assert_like!(loaded["payload"]["plugins"], [
        {"iconUrl": "data:image/png;base64,iVBORw==", "iconUrlDark": "https://example.com/dark.png"},
        {"iconUrl": "https://example.com/a.png", "iconUrlDark": "https://example.com/a.png"},
    ]);
}
