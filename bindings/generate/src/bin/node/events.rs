//! One interface for each event type, and their union.

use codex_surface_generate::{Api, EventType, Identity};

use crate::names::type_name;
use crate::{doc, import, types};

const ENVELOPE: &str = "
/** What every event carries. */
export interface CodexSurfaceEventEnvelope {
  /** Counts a surface's events from 1, across reconnects. One conversation's events skip numbers. */
  seq: number;
  /** When it was emitted, as ISO 8601 in UTC. */
  occurredAt: string;
  /** What caused it. */
  origin: CodexSurfaceEventOrigin;
}

/** What every event of a conversation carries. */
export interface CodexConversationEventEnvelope extends CodexSurfaceEventEnvelope {
  /** The conversation that it belongs to. */
  conversationId: string;
  /** The `seq` of that conversation's previous event, or 0. A recording may lack it. */
  prevSeq?: number;
}
";

pub fn file(api: &Api) -> String {
    let mut body = ENVELOPE.to_owned();
    body.extend(api.events.iter().map(|event| interface(api, event)));
    let union = |name: &str, docs: &str, belongs: fn(&EventType) -> bool| {
        let events = api.events.iter().filter(|event| belongs(event));
        let variants: String = events.map(|event| format!("\n  | Codex{}Event", event.name)).collect();
        format!("\n{}export type {name} ={variants};\n", doc("", docs))
    };
    body += &union("CodexSurfaceEvent", "Any event, told apart by `type`. Later releases add types.", |_| true);
    body += &union("CodexConversationEvent", "The events that have a `conversationId`.", |event| {
        event.identity != Identity::Surface
    });
    body += &union("CodexSubagentEvent", "The events about sub-agents.", |event| event.value.starts_with("subagent."));
    body += &union("CodexRealtimeEvent", "The events of realtime voice.", |event| event.value.starts_with("realtime."));
    import(types::public_names(api).map(type_name), &body, "./types.js") + &body
}

fn interface(api: &Api, event: &EventType) -> String {
    let (scope, turn) = match event.identity {
        Identity::Surface => ("Surface", ""),
        Identity::Conversation => ("Conversation", ""),
        Identity::MaybeTurn => ("Conversation", "  /** Its turn, when that is known. */\n  turnId?: string;\n"),
        Identity::Turn => ("Conversation", "  /** Its turn. */\n  turnId: string;\n"),
    };
    let EventType { name, value, docs, payload, .. } = event;
    let mut payload = types::members(api, payload, "    ");
    if event.identity != Identity::Surface {
        payload = payload.replace("CodexSurfaceSnapshot;", "CodexSurfaceSnapshot & { activeConversationId: string };");
    }
    format!(
        "\n{}export interface Codex{name}Event extends Codex{scope}EventEnvelope {{\n  type: '{value}';\n{turn}  \
         payload: {{\n{payload}  }};\n}}\n",
        doc("", docs),
    )
}
