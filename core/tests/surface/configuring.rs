//! A configure hook that calls actions on conversations that are being loaded.

use std::sync::{Arc, OnceLock};

use codex_surface::*;

use crate::support::*;

/// A surface that has two stored conversations and has loaded neither. Its hook runs `work` before each load.
fn hooked<F: Future<Output = Result<()>>>(
    work: impl Fn(Conversation, Conversation) -> F + Send + Sync + 'static,
) -> (Rig<Fake>, Conversation) {
    let (fake, chats) = (Fake::start(), Arc::new(OnceLock::<[Conversation; 2]>::new()));
    let known = chats.clone();
    let builder = Surface::builder(options(fake.launch())).configure(move |context| {
        let work = known.get().cloned().map(|[first, second]| {
            if context.conversation_id.as_ref() == Some(first.id()) { work(first, second) } else { work(second, first) }
        });
        async move {
            if let Some(work) = work {
                work.await?;
            }
            Ok::<_, Error>(ConversationConfig::new())
        }
    });
    let rig = Rig::new(builder.build(), fake);
    let other = wait(rig.surface.start_conversation(None)).unwrap();
    for chat in [&rig.chat, &other] {
        wait(chat.run("Hi", None)).unwrap();
        rig.surface.forget_conversation(chat.id()).unwrap();
    }
    chats.set([rig.chat.clone(), other.clone()]).unwrap();
    (rig, other)
}

#[track_caller]
fn assert_refused(error: &Error) {
    assert!(error.message.contains("cannot wait for conversation"), "{error}");
}

#[test]
fn a_hook_that_waits_for_its_own_conversation_is_refused_while_another_caller_waits_on() {
    let (tell, refusals) = inbox();
    let (rig, _) = hooked(move |own, _| {
        let tell = tell.clone();
        async move {
            let (read, run) = tokio::join!(own.read_history(), own.run("Never", None));
            tell([read.unwrap_err(), run.unwrap_err()]);
            Ok(())
        }
    });
    let (load, run) = (begin(rig.chat.load(None)), begin(rig.chat.run("Again", None)));
    for error in refusals.next() {
        assert_eq!(error.code, ErrorCode::InvalidState);
        assert_refused(&error);
    }
    wait(load).unwrap();
    assert_eq!(wait(run).unwrap().text, "OK.");
}

#[test]
fn two_hooks_that_wait_for_each_other_are_refused() {
    let (rig, _) = hooked(async |_, other| other.load(None).await);
    let error = wait(rig.chat.load(None)).unwrap_err();
    assert_eq!(error.code, ErrorCode::CallbackFailed);
    assert_refused(&error);
}

#[test]
fn an_action_that_a_hook_starts_and_does_not_wait_for_runs_after_the_load() {
    let (tell, streams) = inbox();
    let (rig, _) = hooked(move |own, _| {
        tell(own.stream("From the hook", None));
        async { Ok(()) }
    });
    wait(rig.chat.load(None)).unwrap();
    assert_eq!(wait(streams.next().result()).unwrap().text, "OK.");
}
