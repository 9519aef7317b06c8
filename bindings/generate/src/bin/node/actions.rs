//! The action methods of the surface and the handle, as base classes that forward to the session.

use codex_surface_generate::{Action, Api, Field, Shape};
use heck::ToLowerCamelCase;

use crate::names::{Flow, spell, type_name};
use crate::{doc, import, types};

/// What a twin does while no conversation is selected, in the session's word and in the doc's.
type Fallback = (&'static str, &'static str);

const REJECT: Fallback = ("reject", "rejects");
const CREATE: Fallback = ("create", "creates one");
const SKIP: Fallback = ("skip", "does nothing");

/// The handle actions that the surface also offers, for the selected conversation, and under which name.
const TWINS: [(&str, &str, Fallback); 18] = [
    ("send_message", "sendMessage", CREATE),
    ("steer_message", "steerMessage", REJECT),
    ("interrupt", "interrupt", SKIP),
    ("continue_interrupted_turn", "continueInterruptedTurn", REJECT),
    ("compact", "compactConversation", SKIP),
    ("start_review", "startReview", CREATE),
    ("update_queued_prompt", "updateQueuedPrompt", REJECT),
    ("delete_queued_prompt", "deleteQueuedPrompt", REJECT),
    ("steer_queued_prompt", "steerQueuedPrompt", REJECT),
    ("rename", "renameConversation", REJECT),
    ("set_goal", "setGoal", CREATE),
    ("clear_goal", "clearGoal", SKIP),
    ("read_history", "readConversationHistory", REJECT),
    ("load_older_history", "loadOlderConversationHistory", REJECT),
    ("read_prompt_history", "readConversationPromptHistory", REJECT),
    ("delete_turn", "deleteTurn", REJECT),
    ("edit_turn", "editTurn", REJECT),
    ("retry_turn", "retryTurn", REJECT),
];

const CREATE_OPTIONS: Shape = Shape::Named("CreateOptions");

pub fn file(api: &Api) -> String {
    let mut surface: String = api.surface_actions.iter().map(|action| direct(action, "Surface", "undefined")).collect();
    for (name, twin_name, fallback) in TWINS {
        let action = api.conversation_actions.iter().find(|action| action.name == name);
        surface += &twin(action.expect("a twin has an action"), twin_name, fallback);
    }
    // The handle has its own `startRealtime`, which gives an object with methods.
    let of_handle = api.conversation_actions.iter().filter(|action| action.name != "start_realtime");
    let handle: String = of_handle.map(|action| direct(action, "Conversation", "this.id")).collect();
    let body = format!(
        "
/** The actions of a surface. One that needs the server connects first. */
export abstract class SurfaceActions {{
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {{
    this.#session = session;
  }}
{surface}}}

/** The actions of a conversation handle. They load the conversation if needed, and leave the selection alone. */
export abstract class ConversationActions {{
  /** The conversation's id. */
  readonly id: string;
  readonly #session: Session;

  /** @internal */
  constructor(session: Session, id: string) {{
    this.#session = session;
    this.id = id;
  }}
{handle}}}
"
    );
    format!(
        "import type {{ CodexConversation, CodexConversationFork }} from '../conversation.js';\n{}\
         import type {{ CodexConversationHostOptions, CodexConversationSnapshot }} from '../core/surface.js';\n\
         import {{ merge }} from '../json.js';\nimport type {{ Session }} from '../session.js';\n{body}",
        import(types::public_names(api).map(type_name), &body, "../core/generated/types.js"),
    )
}

fn direct(action: &Action, owner: &str, id: &str) -> String {
    let (via, result) = match &action.result {
        _ if action.name == "revoke_remote_control_client" => ("acknowledge", "Record<string, never>".into()),
        Shape::Conversation if action.name.starts_with("fork") => ("fork", "CodexConversationFork".into()),
        Shape::Conversation => ("start", "CodexConversation".into()),
        result if *result == Shape::Unit || action.name == "create_conversation" => {
            ("act", format!("Codex{owner}Snapshot"))
        }
        result if action.cancellable => ("callAbortable", spell(result, Flow::Out)),
        result => ("call", spell(result, Flow::Out)),
    };
    let docs = match via {
        "act" => format!("{} Resolves with the snapshot.", action.docs.replace(", and returns its id", "")),
        _ => action.docs.clone(),
    };
    let call = format!("{via}('{}', {id}, {})", action.name, arguments(action));
    method(&docs, &action.name.to_lower_camel_case(), &parameters(action), &result, &call)
}

fn twin(action: &Action, name: &str, (fallback, outcome): Fallback) -> String {
    let mut parameters = parameters(action);
    let (action_name, arguments) = (action.name, arguments(action));
    let (subject, result, call) = if action.result == Shape::Unit {
        let call = format!("actOnSelected('{action_name}', '{fallback}', {arguments})");
        ("the selected conversation", "CodexSurfaceSnapshot".into(), call)
    } else {
        parameters.push("conversationId?: string".into());
        let call = format!("callOnSelected('{action_name}', conversationId, {arguments})");
        ("the conversation given, else the selected one", spell(&action.result, Flow::Out), call)
    };
    let docs = format!("{} Acts on {subject}; with none it {outcome}.", action.docs);
    method(&docs, name, &parameters, &result, &call)
}

fn method(docs: &str, name: &str, parameters: &[String], result: &str, call: &str) -> String {
    let parameters = parameters.join(", ");
    format!(
        "\n{}  {name}({parameters}): Promise<{result}> {{\n    return this.#session.{call};\n  }}\n",
        doc("  ", docs)
    )
}

fn parameters(action: &Action) -> Vec<String> {
    let parameter = |Field { key, shape, optional, .. }: &Field| match (optional, shape) {
        (true, Shape::Int) => format!("{key}?: number | null"),
        (true, _) => format!("{key}?: {}", spell(shape, Flow::In)),
        (false, _) => format!("{key}: {}", spell(shape, Flow::In)),
    };
    let creates = action.arguments.iter().any(|argument| argument.shape == CREATE_OPTIONS);
    let host = creates.then(|| "hostOptions?: CodexConversationHostOptions".to_owned());
    action.arguments.iter().map(parameter).chain(host).collect()
}

fn arguments(action: &Action) -> String {
    let entry = |Field { key, shape, .. }: &Field| match *shape == CREATE_OPTIONS {
        true => format!("{key}: merge({key}, hostOptions)"),
        false => key.clone(),
    };
    match action.arguments.iter().map(entry).collect::<Vec<_>>().join(", ").as_str() {
        "" => "{}".into(),
        entries => format!("{{ {entries} }}"),
    }
}
