//! Gives the engine its thread, its clock and its lock, and carries out what it leaves behind.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread::{self, Thread};
use std::time::{Duration, Instant, SystemTime};

use futures_util::future::BoxFuture;
use tokio::runtime::{Builder, Handle};
use tokio::sync::{Notify, mpsc, watch};
use tokio::task::JoinHandle;

use super::Contents;
use super::notifications::Notifications;
use super::recordings::Recordings;
use super::refreshes::Refreshes;
use super::shared_calls::SharedCalls;
use crate::engine::{Engine, Job, Output};
use crate::host::hooks::Hooks;
use crate::journal::Journal;
use crate::journal::whole::StateOwner;
use crate::lock::lock;
use crate::model::*;

/// Does a job that the engine has left. It is given to the actor, because jobs are written as actions are.
pub(crate) type JobRunner = fn(Arc<Actor>, Job) -> BoxFuture<'static, ()>;

pub(crate) struct Actor {
    pub options: Arc<SurfaceOptions>,
    pub hooks: Hooks,
    /// Connects and loads under way, which concurrent calls share.
    pub shared_calls: SharedCalls,
    pub refreshes: Refreshes,
    pub recordings: Recordings,
    pub notifications: Notifications,
    /// Held while the account and its catalogs are read, so that two readings do not interleave.
    pub account_gate: tokio::sync::Mutex<()>,
    /// Held while a content is fetched, so that the readers of its chunks share that.
    pub contents: tokio::sync::Mutex<Contents>,
    /// Reconnects since the last link that lasted.
    pub reconnects: AtomicU32,
    /// Whether the host has called `connect` itself, and not only actions that connect.
    pub connect_was_called: AtomicBool,
    /// Whether the last server reached works on this machine's files, so that paths can be checked here.
    pub shares_disk: AtomicBool,
    core: Mutex<Core>,
    run_job: JobRunner,
    runtime: Handle,
    thread: OnceLock<Thread>,
    this: Weak<Actor>,
    /// Wakes the thread when a deadline is nearer than the one that it sleeps until, and on close.
    alarm: Notify,
    closed: watch::Sender<Option<Result<()>>>,
}

struct Core {
    engine: Engine,
    journal: Journal,
    /// Dropping it asks the link for an orderly shutdown.
    outgoing: Option<mpsc::UnboundedSender<String>>,
    link_task: Option<JoinHandle<Result<()>>>,
    sleeps_until: Option<Instant>,
}

impl Actor {
    pub fn new(options: SurfaceOptions, hooks: Hooks, journal: Journal, run_job: JobRunner) -> Result<Arc<Self>> {
        let options = Arc::new(options);
        let unavailable =
            |error| Error::new(ErrorCode::Internal, format!("cannot start the surface's thread: {error}"));
        let runtime = Builder::new_current_thread().enable_all().build().map_err(unavailable)?;
        let engine = Engine::new(options.clone(), Instant::now());
        let actor = Arc::new_cyclic(|this| Self {
            options,
            hooks,
            shared_calls: SharedCalls::default(),
            refreshes: Refreshes::default(),
            recordings: Recordings::default(),
            notifications: Notifications::new(journal.max_lag_bytes()),
            account_gate: tokio::sync::Mutex::default(),
            contents: tokio::sync::Mutex::default(),
            reconnects: AtomicU32::new(0),
            connect_was_called: AtomicBool::new(false),
            shares_disk: AtomicBool::new(false),
            core: Mutex::new(Core { engine, journal, outgoing: None, link_task: None, sleeps_until: None }),
            run_job,
            runtime: runtime.handle().clone(),
            thread: OnceLock::new(),
            this: this.clone(),
            alarm: Notify::new(),
            closed: watch::Sender::new(None),
        });
        let own = actor.clone();
        let run = move || {
            let result = catch_unwind(AssertUnwindSafe(|| runtime.block_on(own.run_until_closed())));
            let result =
                result.unwrap_or_else(|_| Err(Error::new(ErrorCode::Internal, "the surface's thread panicked")));
            runtime.shutdown_background();
            own.closed.send_replace(Some(result));
        };
        let running = thread::Builder::new().name("codex-surface".into()).spawn(run).map_err(unavailable)?;
        actor.thread.get_or_init(|| running.thread().clone());
        Ok(actor)
    }

    pub fn weak(&self) -> Weak<Self> {
        self.this.clone()
    }

    /// Runs a task on the surface's thread. Tasks start in the order in which they are spawned.
    pub fn spawn<F: Future<Output: Send + 'static> + Send + 'static>(&self, future: F) -> JoinHandle<F::Output> {
        let task = self.runtime.spawn(future);
        self.end_pause();
        task
    }

    /// As [`Self::spawn`], for a task that is no reason to cut a pause short.
    pub(super) fn spawn_after_pause(&self, future: impl Future<Output = ()> + Send + 'static) {
        self.runtime.spawn(future);
    }

    /// Puts the surface's thread to sleep, since under a timer each write of the server would still wake it. A task, a
    /// frame to send or closing ends the pause. If they find none under way, the next is skipped.
    pub(super) fn pause(&self, limit: Duration) {
        thread::park_timeout(limit);
    }

    fn end_pause(&self) {
        self.thread.get().inspect(|thread| thread.unpark());
    }

    /// Runs `work` on the engine. Its events are in the journal, and its frames on their way, before this returns.
    pub fn with<T>(&self, origin: Origin, work: impl FnOnce(&mut Engine) -> T) -> T {
        self.with_journal(origin, |engine, _| work(engine))
    }

    /// As [`Self::with`], for work that also says how the journal takes its events.
    pub(super) fn with_journal<T>(&self, origin: Origin, work: impl FnOnce(&mut Engine, &mut Journal) -> T) -> T {
        let core = &mut *lock(&self.core);
        let wall = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        core.engine.begin(origin, Instant::now(), Timestamp::from_unix_millis(wall as i64));
        let result = work(&mut core.engine, &mut core.journal);
        self.flush(core);
        result
    }

    /// Runs work that no call waits for. A fault of ours in it must not end the surface, nor keep it from closing.
    fn with_caught(&self, what: &str, work: fn(&mut Engine)) {
        self.with(Origin::Lifecycle, |engine| {
            if catch_unwind(AssertUnwindSafe(|| work(engine))).is_err() {
                engine.events().diagnose(DiagnosticLevel::Error, "internal", format!("{what} made the library panic"));
            }
        });
    }

    fn flush(&self, core: &mut Core) {
        let Core { engine, journal, outgoing, sleeps_until, .. } = core;
        let Output { events, frames, jobs } = engine.output();
        journal.append(events);
        for frame in frames.drain(..) {
            outgoing.as_ref().inspect(|outgoing| drop(outgoing.send(frame)));
            self.end_pause();
        }
        if let Some(actor) = self.this.upgrade() {
            jobs.drain(..).for_each(|job| drop(self.spawn((self.run_job)(actor.clone(), job))));
        }
        if engine.next_deadline().is_some_and(|next| sleeps_until.is_none_or(|until| next < until)) {
            *sleeps_until = engine.next_deadline();
            self.alarm.notify_one();
        }
    }

    pub fn read<T>(&self, read: impl FnOnce(&Engine, &mut Journal) -> T) -> T {
        let Core { engine, journal, .. } = &mut *lock(&self.core);
        read(engine, journal)
    }

    /// Makes a link the one that frames go to. `run` drives it until it ends.
    pub fn attach<F>(&self, run: impl FnOnce(mpsc::UnboundedReceiver<String>) -> F) -> Result<()>
    where
        F: Future<Output = Result<()>> + Send + 'static,
    {
        let mut core = lock(&self.core);
        core.engine.gain_link()?;
        let (sender, receiver) = mpsc::unbounded_channel();
        (core.outgoing, core.link_task) = (Some(sender), Some(self.spawn(run(receiver))));
        Ok(())
    }

    /// Ends a link that failed to start up, without waiting for its server's consent.
    pub fn detach(&self, error: &Error) {
        self.with(Origin::Lifecycle, |engine| engine.lose_link(error));
        let mut core = lock(&self.core);
        if !core.engine.link().is_closed() {
            core.link_task.take().inspect(JoinHandle::abort);
            core.outgoing = None;
        }
    }

    pub fn begin_close(&self) {
        self.with_caught("closing", Engine::close);
        self.notifications.close();
        let mut core = lock(&self.core);
        core.journal.close();
        core.outgoing = None;
        self.alarm.notify_one();
        self.end_pause();
    }

    /// Returns when the server is gone. It may be awaited on any executor.
    pub async fn close(&self) -> Result<()> {
        self.begin_close();
        let mut closed = self.closed.subscribe();
        let outcome = closed.wait_for(Option::is_some).await;
        outcome.ok().and_then(|outcome| outcome.clone()).unwrap_or(Ok(()))
    }

    async fn run_until_closed(&self) -> Result<()> {
        loop {
            let deadline = {
                let mut core = lock(&self.core);
                if core.engine.link().is_closed() {
                    break;
                }
                core.sleeps_until = core.engine.next_deadline();
                core.sleeps_until
            };
            match deadline {
                Some(at) => drop(tokio::time::timeout_at(at.into(), self.alarm.notified()).await),
                None => self.alarm.notified().await,
            }
            self.with_caught("a timer", Engine::tick);
        }
        let link_task = lock(&self.core).link_task.take();
        let result = match link_task {
            Some(task) => task.await.unwrap_or(Ok(())),
            None => Ok(()),
        };
        self.recordings.close(self.options.owns_server()).await;
        result
    }
}

impl StateOwner for Actor {
    fn copy_parts(&self, conversation: &Id, message: &Id) {
        self.read(|engine, _| engine.store().state(conversation).copy_parts(message));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::RawRequest;

    #[test]
    fn a_task_a_frame_to_send_or_closing_ends_a_pause() {
        let journal = Journal::new(1 << 20, 1 << 20);
        let actor = Actor::new(SurfaceOptions::new(), Hooks::default(), journal, |_, _| Box::pin(async {})).unwrap();
        actor.with(Origin::Action, Engine::gain_link).unwrap();
        let causes: [&dyn Fn(); 3] =
            [&|| drop(actor.spawn(async {})), &|| actor.with(Origin::Action, Engine::announce_initialized), &|| {
                actor.begin_close()
            }];
        for cause in causes {
            let ((tell, told), own) = (std::sync::mpsc::channel(), actor.clone());
            actor.spawn_after_pause(async move {
                tell.send("pausing").unwrap();
                own.pause(Duration::from_secs(3600));
                tell.send("paused").unwrap();
            });
            assert_eq!(told.recv(), Ok("pausing"));
            cause();
            assert_eq!(told.recv_timeout(Duration::from_secs(60)), Ok("paused"));
        }
    }

    #[tokio::test]
    async fn a_panic_in_a_timer_or_in_closing_ends_only_its_own_call() {
        let options = SurfaceOptions::new().request_timeout_ms(1_u64);
        let actor =
            Actor::new(options, Hooks::default(), Journal::new(1 << 20, 1 << 20), |_, _| Box::pin(async {})).unwrap();
        let request = |engine: &mut Engine, panics: bool| {
            let request = RawRequest { method: "never/answered".into(), params: Json::Null };
            engine.request(request, move |_, result| if panics { panic!("a fault") } else { result })
        };
        actor.with(Origin::Action, Engine::gain_link).unwrap();
        for (panics, code) in [(true, ErrorCode::Internal), (false, ErrorCode::Timeout)] {
            assert_eq!(actor.with(Origin::Action, |engine| request(engine, panics)).await.unwrap_err().code, code);
        }
        let pending = actor.with(Origin::Action, |engine| request(engine, true));
        actor.close().await.unwrap();
        assert_eq!(pending.await.unwrap_err().code, ErrorCode::Internal);
    }
}
