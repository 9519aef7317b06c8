//! Starts an action, or runs a call that needs no server, by name.

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, OptionFuture};
use serde::Serialize;

use super::Port;
use super::arguments::{Arguments, to_json};
use super::turns::{self, STREAM_CALLS};
use crate::actions;
use crate::model::*;
use crate::runtime::Task;

pub(super) type Call = BoxFuture<'static, Result<String>>;

pub(super) fn start(port: &Port, id: u64, name: &str, conversation: Option<Id>, mut given: Arguments) -> Result<Call> {
    match (name, conversation) {
        ("close", None) => {
            let caller = given.optional("caller")?;
            given.finish()?;
            Ok(encoded(port.surface.close_from(caller)))
        }
        ("caught_up", None) => {
            let cursor = given.required("cursor")?;
            given.finish()?;
            let waiting = OptionFuture::from(port.progress_of(cursor).map(|progress| progress.caught_up()));
            Ok(encoded(waiting.map(|_| Ok(()))))
        }
        ("run", Some(conversation)) => turns::run(port, id, &conversation, given),
        (_, None) if name == "stream_ended" || STREAM_CALLS.contains(&name) => port.streams.call(name, given),
        ("create_conversation" | "start_conversation", None) if port.is_guest => {
            let options = given.optional("options")?;
            given.finish()?;
            Ok(encoded(Task::start(port.actor(), false, actions::create::for_guest(port.actor().clone(), options))))
        }
        ("create_conversation" | "start_conversation", None) if given.has("toolset") => {
            let (tools, options) = (port.own_tools(given.required("toolset")?), given.optional("options")?);
            given.finish()?;
            let start =
                actions::create::with_tools(port.actor().clone(), options, tools, name == "create_conversation");
            Ok(encoded(Task::start(port.actor(), false, start)))
        }
        ("load", Some(id)) if given.has("toolset") => {
            let (tools, options) = (port.own_tools(given.required("toolset")?), given.optional("options")?);
            given.finish()?;
            Ok(encoded(Task::start(
                port.actor(),
                false,
                actions::tools::load(port.actor().clone(), id, options, tools),
            )))
        }
        (_, None) => of_surface(port, name, given),
        (_, Some(conversation)) => of_conversation(port, name, given, conversation),
    }
}

pub(super) fn run_sync(port: &Port, name: &str, conversation: Option<Id>, mut given: Arguments) -> Result<String> {
    if (name, &conversation) == ("remote_input", &None) {
        return to_json(&port.connections.take(given)?);
    }
    if (name, &conversation) == ("end_listener", &None) {
        let cursor = given.required("cursor")?;
        given.finish()?;
        port.listeners.end(cursor);
        return to_json(&());
    }
    given.finish()?;
    match (name, conversation) {
        ("snapshot", id) => to_json(&port.actor().read(|engine, _| engine.store().snapshot(id.as_ref()))),
        ("forget_conversation", Some(id)) => to_json(&port.surface.forget_conversation(id)?),
        ("check_id", Some(id)) => to_json(&id),
        ("next_notice", None) => port.notices.next().map_or_else(|| to_json(&()), Ok),
        (_, id) => Err(unknown(name, id.is_some())),
    }
}

pub(super) fn unknown(name: &str, on_conversation: bool) -> Error {
    let owner = if on_conversation { "a conversation" } else { "the surface" };
    Error::invalid(format!("{owner} has no call named `{name}`"))
}

pub(super) fn encoded<T: Serialize>(outcome: impl Future<Output = Result<T>> + Send + 'static) -> Call {
    outcome.map(|outcome| to_json(&outcome?)).boxed()
}

macro_rules! dispatchers {
    (Surface $surface:tt Conversation $conversation:tt) => {
        dispatchers!(of_surface [] false $surface);
        dispatchers!(of_conversation [conversation] true $conversation);
    };
    ($dispatcher:ident $id:tt $on_conversation:literal $actions:tt) => {
        dispatchers!($dispatcher $id $id $on_conversation $actions);
    };
    ($dispatcher:ident [$($parameter:ident)?] $id:tt $on_conversation:literal {$(
        $(#[doc = $doc:literal])* $(cancellable $([$cancellable:tt])?)?
        fn $name:ident $(as $rust_name:ident)?($($argument:ident $(? $([$optional:tt])?)?: $type:ty),*) -> $result:ty =
            $module:ident::$function:ident;
    )*}) => {
        fn $dispatcher(port: &Port, name: &str, mut given: Arguments $(, $parameter: Id)?) -> Result<Call> {
            match name {
                $(stringify!($name) => {
                    $(let $argument = dispatchers!(@take given $argument $type $(, optional $($optional)?)?);)*
                    given.finish()?;
                    let actor = port.actor();
                    let work = dispatchers!(@call actions::$module::$function, actor $id $($argument)*);
                    Ok(encoded(Task::start(actor, false $(|| true $($cancellable)?)?, work)))
                })*
                _ => Err(unknown(name, $on_conversation)),
            }
        }
    };
    (@take $given:ident $argument:ident $type:ty) => {
        $given.required::<$type>(stringify!($argument))?
    };
    (@take $given:ident $argument:ident $type:ty, optional) => {
        $given.optional::<$type>(stringify!($argument))?
    };
    (@call $function:path, $actor:ident [$($id:ident)?] $($argument:ident)*) => {
        $function($actor.clone(), $($id,)? $($argument),*)
    };
}

with_actions!(dispatchers);
