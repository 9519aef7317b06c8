//! Choices and unions, in forms that can gain a value without breaking a host's `switch`.

use codex_surface_generate::Variant;

use crate::names::{docs, member, type_name};

/// A case that hosts cannot name, so that the compiler makes each of their switches have a `default`.
pub const RESERVED: &str =
    "    /// Never made. It keeps a `default` in every `switch`, for the cases of later releases.
    @_spi(Reserved) case reserved
";

/// A struct of constants, which also holds a value from a later release.
pub fn choice(name: &str, values: &[Variant]) -> String {
    let constant = |value: &Variant| {
        let (docs, name, value) = (docs(1, &value.docs), member(value.name), value.value);
        format!("{docs}    public static var {name}: Self {{ Self(rawValue: {value:?}) }}\n")
    };
    let all: Vec<_> = values.iter().map(|value| format!(".{}", member(value.name))).collect();
    format!(
        "public struct {}: RawRepresentable, CaseIterable, Codable, CustomStringConvertible, Hashable, Identifiable, Sendable {{
    public let rawValue: String
    public var id: Self {{ self }}
    /// The values that this release knows.
    public static var allCases: [Self] {{ [{}] }}
    public var description: String {{ rawValue }}
    public init(rawValue: String) {{ self.rawValue = rawValue }}

{}}}
",
        type_name(name),
        all.join(", "),
        values.iter().map(constant).collect::<String>()
    )
}

/// An enum. Its records are boxed, so that the largest does not set the size of all.
pub fn union(name: &str, tag: &str, default: Option<&str>, variants: &[Variant]) -> String {
    let (mut cases, mut reads, mut writes) = (String::new(), String::new(), String::new());
    for variant in variants {
        let (case, value) = (member(variant.name), variant.value);
        cases += &docs(1, &variant.docs);
        if let Some(record) = variant.record.map(type_name) {
            // Each delta takes a text part out of its case and puts it back, which must not allocate.
            let boxed = if record == "TextPart" { "" } else { "indirect " };
            cases += &format!("    {boxed}case {case}({record})\n");
            reads += &format!("        case {value:?}: self = .{case}(try {record}(from: decoder))\n");
            writes += &format!("        case .{case}(let record): try record.encode(to: encoder)\n");
        } else {
            cases += &format!("    case {case}\n");
            reads += &format!("        case {value:?}: self = .{case}\n");
            writes += &format!("        case .{case}: try [{tag:?}: {value:?}].encode(to: encoder)\n");
        }
    }
    let read_tag = default.map_or(format!("required({tag:?})"), |value| format!("optional({tag:?}) ?? {value:?}"));
    let name = type_name(name);
    format!(
        "public enum {name}: Hashable, Sendable {{
{cases}    /// A `{tag}` from a later release, as it was read.
    case unknown(JSONValue)
{RESERVED}}}

extension {name}: Codable {{
    public init(from decoder: any Decoder) throws {{
        let tag: String = try FieldReader(decoder).{read_tag}
        switch tag {{
{reads}        default: self = .unknown(try JSONValue(from: decoder))
        }}
    }}

    public func encode(to encoder: any Encoder) throws {{
        switch self {{
{writes}        case .unknown(let value): try value.encode(to: encoder)
        case .reserved: break
        }}
    }}
}}
"
    )
}
