//! The enum of event types.

use codex_surface_generate::EventType;

use crate::names::{docs, member, type_name};
use crate::variants::RESERVED;

pub fn payload(events: &[EventType]) -> String {
    let [mut cases, mut types, mut reads, mut contents] = [const { String::new() }; 4];
    for event in events {
        let (case, value) = (member(event.name), event.value);
        // All but the delta are boxed, so that the common event is small and takes no allocation.
        let boxed = if value == "message.delta" { "" } else { "indirect " };
        cases += &docs(1, &format!("`{value}`. {}", event.docs));
        cases += &format!("    {boxed}case {case}({})\n", type_name(event.payload));
        types += &format!("        case .{case}: {value:?}\n");
        reads += &format!("        case {value:?}: self = .{case}(try fields.required(\"payload\"))\n");
        contents += &format!("        case .{case}(let content): content\n");
    }
    format!(
        "
/// An event's type and content.
public enum EventPayload: Hashable, Sendable {{
{cases}    /// A type from a later release, read from a recording or a relay.
    indirect case unknown(type: String, payload: JSONValue)
{RESERVED}}}

extension EventPayload {{
    init(type: String, in fields: FieldReader) throws {{
        switch type {{
{reads}        default: self = .unknown(type: type, payload: try fields.optional(\"payload\") ?? .null)
        }}
    }}

    var type: String {{
        switch self {{
{types}        case .unknown(let type, _): type
        case .reserved: \"\"
        }}
    }}

    var content: any Encodable {{
        switch self {{
{contents}        case .unknown(_, let content): content
        case .reserved: JSONValue.null
        }}
    }}
}}
"
    )
}
