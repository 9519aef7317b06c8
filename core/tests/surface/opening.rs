//! What connecting selects, where a loaded conversation works, and whose access a new one gets.

use codex_surface::*;

use crate::stored::*;
use crate::support::*;

/// What `scenario:write` makes.
const WRITTEN: &str = "made.txt";

#[test]
fn connect_selects_the_latest_conversation_unless_another_process_has_it() {
    let lab = Lab::start();
    let id = store(&lab, 1);
    let (first, second) = (Surface::new(lab_options(&lab)).unwrap(), Surface::new(lab_options(&lab)).unwrap());
    wait(first.connect()).unwrap();
    assert_eq!(first.snapshot().active_conversation_id.as_ref(), Some(&id));
    assert_eq!(prompts(&first.snapshot().messages), echoes(0..1));

    wait(second.connect()).unwrap();
    assert_eq!(second.snapshot().active_conversation_id, None);
    let taken = second.conversation(&id).unwrap();
    assert!(wait(taken.load(None)).unwrap_err().message.contains("active writer"));
    assert_eq!(wait(taken.read_prompt_history()).unwrap().prompts, echoes(0..1));
    [first, second].iter().for_each(|surface| wait(surface.close()).unwrap());
}

#[test]
fn a_conversation_that_connect_selected_does_not_lend_its_access_to_a_new_one() {
    let lab = Lab::start();
    let wide = Surface::new(lab_options(&lab).approval_preset(ApprovalPreset::FullAccess)).unwrap();
    wait(wait(wide.start_conversation(None)).unwrap().run("scenario:text", None)).unwrap();
    wait(wide.close()).unwrap();

    let surface = Surface::new(lab_options(&lab)).unwrap();
    wait(surface.connect()).unwrap();
    assert_eq!(surface.snapshot().approval_preset, Some(ApprovalPreset::FullAccess));
    let chat = wait(surface.start_conversation(None)).unwrap();
    assert_eq!(chat.snapshot().approval_preset, Some(ApprovalPreset::AskForApproval));
    wait(surface.close()).unwrap();
}

#[test]
fn an_action_that_connects_leaves_the_latest_conversation_alone_until_connect_is_called() {
    let lab = Lab::start();
    let id = store(&lab, 1);
    let surface = Surface::new(lab_options(&lab)).unwrap();
    assert_eq!(wait(surface.request("thread/loaded/list", None)).unwrap()["data"], json!([]));
    wait(surface.connect()).unwrap();
    assert_eq!(surface.snapshot().active_conversation_id.as_ref(), Some(&id));

    surface.forget_conversation(&id).unwrap();
    wait(surface.connect()).unwrap();
    assert_eq!(surface.snapshot().active_conversation_id, None);
    wait(surface.close()).unwrap();
}

#[test]
fn only_a_conversation_that_the_host_chose_to_select_lends_its_preset() {
    let rig = real();
    let wide = || CreateOptions::new().approval_preset(ApprovalPreset::FullAccess);
    let next = || wait(rig.surface.start_conversation(None)).unwrap().snapshot().approval_preset.unwrap();
    let started = wait(rig.surface.start_conversation(wide())).unwrap();
    assert_eq!(next(), ApprovalPreset::AskForApproval);
    wait(started.select()).unwrap();
    assert_eq!(next(), ApprovalPreset::FullAccess);
    wait(rig.surface.create_conversation(wide())).unwrap();
    assert_eq!(next(), ApprovalPreset::FullAccess);
}

#[test]
fn a_stored_read_only_conversation_does_not_lend_the_preset_that_it_resembles() {
    let lab = Lab::start();
    let narrow = lab_options(&lab).approval_mode(ApprovalMode::Ask).permission_mode(PermissionMode::ReadOnly);
    let [first, second] = [(); 2].map(|()| Surface::new(narrow.clone()).unwrap());
    let stored = wait(first.start_conversation(None)).unwrap();
    wait(stored.run("Hi", None)).unwrap();
    wait(first.close()).unwrap();

    wait(second.select_conversation(stored.id())).unwrap();
    wait(wait(second.start_conversation(None)).unwrap().run("scenario:write", None)).unwrap();
    assert!(!lab.workspace().join(WRITTEN).exists());
    wait(second.close()).unwrap();
}

#[test]
fn loading_with_another_directory_moves_a_conversation_that_is_loaded() {
    for turns in [0, 1] {
        let rig = real();
        (0..turns).for_each(|_| drop(rig.run("Hi")));
        let other = rig.server.workspace().with_file_name("dossier à part");
        std::fs::create_dir(&other).unwrap();
        wait(rig.chat.load(LoadOptions::new().cwd(&*other))).unwrap();
        rig.run("scenario:write");
        assert_eq!([&other, rig.server.workspace()].map(|directory| directory.join(WRITTEN).exists()), [true, false]);
        assert_eq!(rig.chat.snapshot().conversations[0].cwd, other.to_str().unwrap());
    }
}

#[test]
fn a_prompt_keeps_its_preview_when_history_is_read_again() {
    let rig = real();
    let image = Attachment::image(rig.server.workspace().join("pixel.png")).preview_url("data:image/png;base64,AAAA");
    let sent = wait(rig.chat.run("Look", TurnOptions::new().attachments([image]))).unwrap().messages;
    assert_eq!(json!(sent)[0]["parts"][1]["attachment"]["url"], "data:image/png;base64,AAAA");
    assert_eq!(wait(rig.chat.read_history()).unwrap().messages[0], sent[0]);
}
