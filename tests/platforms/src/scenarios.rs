//! What must hold on every platform.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use codex_surface::*;

use crate::lab;

pub const HELLO: &str = "Hello, wörld 🌍";
const HELD: &str = "scenario:hold:never";
/// Adds `z.txt`, and changes `notes.txt`.
const PATCH: &str = "scenario:patch-many";

pub async fn text() -> Result<()> {
    let (surface, chat) = start(&folder("text"), None).await?;
    let mut turn = chat.stream("scenario:text", None);
    let deltas = through(&mut turn, "turn.completed").await?.into_iter().filter_map(|event| match &event.payload {
        Payload::MessageDelta(delta) => Some(delta.delta.clone()),
        _ => None,
    });
    assert_eq!(deltas.collect::<String>(), format!("Let me look.{HELLO}"));
    surface.close().await
}

pub async fn approval() -> Result<()> {
    let cwd = folder("approval");
    let (surface, chat) = start(&cwd, Some((ApprovalMode::Ask, PermissionMode::ReadOnly))).await?;
    for (decision, is_written) in [(ApprovalDecision::Deny, false), (ApprovalDecision::Approve, true)] {
        let mut turn = chat.stream(PATCH, None);
        through(&mut turn, "approval.requested").await?;
        let approval = chat.snapshot().approvals.remove(0);
        assert_eq!(approval.paths, Some(["notes.txt", "z.txt"].map(|name| spelled(cwd.join(name))).into()));
        chat.resolve_approval(approval.id, decision, None).await?;
        through(&mut turn, "turn.completed").await?;
        assert_eq!(cwd.join("z.txt").exists(), is_written);
    }
    surface.close().await
}

pub async fn interrupt() -> Result<()> {
    let (surface, chat, mut turn) = start_held("interrupt").await?;
    chat.interrupt().await?;
    through(&mut turn, "turn.completed").await?;
    assert_eq!(chat.snapshot().turns[0].status, TurnStatus::Interrupted);
    assert_eq!(chat.run("scenario:text", None).await?.text, HELLO);
    surface.close().await
}

pub async fn reconnect() -> Result<()> {
    let (surface, chat, mut turn) = start_held("reconnect").await?;
    let (mut events, mut replica) = (chat.events(), Replica::new(chat.snapshot())?);
    assert_ne!(lab::kill(), [0; 0]);
    assert_eq!(through(&mut turn, "turn.completed").await.unwrap_err().code, ErrorCode::ConnectionLost);
    let next = chat.run("scenario:text", None).await?;
    assert_eq!(next.text, HELLO);
    let end = chat.snapshot();
    while replica.snapshot().turns != end.turns {
        let event = events.next().await.expect("the surface is open");
        if event.seq > replica.snapshot().seq {
            replica.apply(&event)?;
        }
    }
    assert_eq!(replica.snapshot().messages, end.messages);
    surface.close().await
}

/// Paths come back as the system spells them: on Windows, with a drive letter and backslashes.
pub async fn paths() -> Result<()> {
    let cwd = folder("paths");
    let (image, notes) = (cwd.join("an imäge.png"), cwd.join("notes.txt"));
    fs::copy("pixel.png", &image).unwrap();
    let (surface, chat) = start(&cwd, Some((ApprovalMode::Never, PermissionMode::FullAccess))).await?;
    let options = TurnOptions::new().attachments(vec![Attachment::image(&image), Attachment::file(&notes)]);
    let events = through(&mut chat.stream(PATCH, options), "turn.completed").await?;
    let touched = events.iter().filter_map(|event| match &event.payload {
        Payload::FileActivity(activity) => Some(activity.path.clone()),
        _ => None,
    });
    let touched: BTreeSet<_> = touched.collect();
    assert_eq!(touched, [spelled(&notes), spelled(cwd.join("z.txt"))].into());
    let attached = |chat: &Conversation| {
        let prompt = chat.snapshot().messages.remove(0);
        let paths = prompt.parts.iter().filter_map(|part| match part {
            Part::Attachment(part) => part.attachment.path.clone(),
            _ => None,
        });
        paths.collect::<BTreeSet<_>>()
    };
    assert_eq!(attached(&chat), [spelled(&image), spelled(&notes)].into());
    surface.close().await?;

    let surface = Surface::new(SurfaceOptions::new())?;
    let listed = surface.list_conversations(ListConversationsOptions::new().cwd(vec![cwd.clone()])).await?;
    assert_eq!(listed.iter().map(|summary| summary.cwd.clone()).collect::<Vec<_>>(), [spelled(&cwd)]);
    let stored = surface.conversation(chat.id())?;
    stored.read_history().await?;
    assert_eq!(attached(&stored), [spelled(&image), spelled(&notes)].into());
    surface.close().await
}

pub async fn close_during_a_turn() -> Result<()> {
    let (surface, _chat, _turn) = start_held("close").await?;
    surface.close().await?;
    assert_eq!(lab::pids(), [0; 0]);
    Ok(())
}

/// Nothing is dropped. xtask checks after each scenario that no server is left.
pub async fn exit_during_a_turn() -> Result<()> {
    let _running = start_held("exit").await?;
    std::process::exit(0)
}

/// Until the sandbox is set up, even a patch in the agent's own directory needs approval, and the host is told.
#[cfg(windows)]
pub async fn windows_sandbox() -> Result<()> {
    let cwd = folder("sandbox");
    let surface = Surface::new(SurfaceOptions::new().cwd(&cwd))?;
    let mut events = surface.events();
    surface.start_conversation(None).await?.run(PATCH, None).await?;
    assert!(!cwd.join("z.txt").exists());
    loop {
        let event = events.next().await.expect("the surface is open");
        if matches!(&event.payload, Payload::SurfaceDiagnostic(notice) if notice.code == "windows_sandbox_missing") {
            break;
        }
    }
    assert_eq!(surface.read_windows_sandbox().await?.status, WindowsSandboxStatus::NotConfigured);

    surface.set_up_windows_sandbox(WindowsSandboxMode::Unelevated, None).await?;
    assert_eq!(surface.read_windows_sandbox().await?.status, WindowsSandboxStatus::Ready);
    surface.start_conversation(None).await?.run(PATCH, None).await?;
    assert!(cwd.join("z.txt").exists());
    surface.close().await
}

/// A new directory with `notes.txt`, and a space and an accent in its name.
fn folder(name: &str) -> PathBuf {
    let path = env::current_dir().unwrap().join(format!("földer of {name}"));
    fs::create_dir(&path).unwrap();
    fs::copy("notes.txt", path.join("notes.txt")).unwrap();
    path
}

fn spelled(path: impl AsRef<Path>) -> String {
    path.as_ref().display().to_string()
}

async fn start(cwd: &Path, modes: Option<(ApprovalMode, PermissionMode)>) -> Result<(Surface, Conversation)> {
    let surface = Surface::new(SurfaceOptions::new().auto_select_first_conversation(false))?;
    let mut options = CreateOptions::new().cwd(cwd);
    (options.approval_mode, options.permission_mode) = modes.unzip();
    let chat = surface.start_conversation(options).await?;
    Ok((surface, chat))
}

/// A turn that has begun to answer, on a server that the lab can see.
async fn start_held(name: &str) -> Result<(Surface, Conversation, TurnStream)> {
    let (surface, chat) = start(&folder(name), None).await?;
    let mut turn = chat.stream(HELD, None);
    through(&mut turn, "message.delta").await?;
    assert_ne!(lab::pids(), [0; 0]);
    Ok((surface, chat, turn))
}

/// The events of a turn through the first of a type.
async fn through(turn: &mut TurnStream, event_type: &str) -> Result<Vec<Arc<Event>>> {
    let mut events: Vec<Arc<Event>> = Vec::new();
    while events.last().is_none_or(|event| event.event_type() != event_type) {
        let Some(event) = turn.next().await else {
            panic!("no {event_type} among {:?}", events.iter().map(|event| event.event_type()).collect::<Vec<_>>());
        };
        events.push(event?);
    }
    Ok(events)
}
