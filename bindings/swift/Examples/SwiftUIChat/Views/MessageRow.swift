import CodexSurfaceKit
import SwiftUI

/// The only view that reads its row's message, and so the only one that a delta redraws.
struct MessageRow: View {
    let row: MessageModel
    let chat: ChatModel

    var body: some View {
        VStack(alignment: .leading, spacing: 6) {
            ForEach(Array(row.message.parts.enumerated()), id: \.offset) { _, part in
                PartView(part: part, role: row.message.role)
            }
            if let mark = chat.mark(after: row) {
                Label(mark, systemImage: "exclamationmark.circle").foregroundStyle(.orange)
            }
        }
        .textSelection(.enabled)
        .environment(\.openURL, OpenURLAction { Wording.isSafeToOpen($0) ? .systemAction : .discarded })
    }
}

/// A part that a delta leaves equal is not drawn again, so its text stays selected.
struct PartView: View {
    let part: Part
    let role: Role

    var body: some View {
        switch part {
        case .text(let part) where role == .user: Text(part.text).bold()
        case .text(let part): Text(markdown(part.text))
        case .reasoning(let part): Text(part.summary).foregroundStyle(.secondary)
        case .tool(let part):
            if let plan = Wording.plan(in: part) {
                GroupBox("Plan") { Text(markdown(plan)) }
            } else {
                ToolView(part: part)
            }
        case .question(let part):
            if case .askUser(let request) = part.request {
                ForEach(request.payload.request.questions) { Text($0.question).italic() }
            }
        default:
            if let aside = Wording.aside(part) { Text(aside).foregroundStyle(.secondary) }
        }
    }

    private func markdown(_ text: String) -> AttributedString {
        let options = AttributedString.MarkdownParsingOptions(interpretedSyntax: .inlineOnlyPreservingWhitespace)
        return (try? AttributedString(markdown: text, options: options)) ?? AttributedString(text)
    }
}

struct ToolView: View {
    let part: ToolPart

    var body: some View {
        if let answers = Wording.answers(in: part) {
            Text(answers.joined(separator: "\n")).italic()
        } else {
            DisclosureGroup {
                ForEach(part.fileChanges ?? []) { DiffView(diff: $0.diff ?? $0.path) }
                if part.fileChanges == nil, let output = part.body { Text(output).monospaced() }
            } label: {
                Label(part.command?.bareCommand ?? part.title, systemImage: symbol).lineLimit(2)
            }
        }
    }

    private var symbol: String {
        part.status == .running ? "hourglass" : part.status == .failed ? "xmark" : "checkmark"
    }
}

struct DiffView: View {
    let diff: String

    var body: some View {
        Text(coloured).monospaced().frame(maxWidth: .infinity, alignment: .leading)
    }

    private var coloured: AttributedString {
        diff.split(whereSeparator: \.isNewline).reduce(into: AttributedString()) { text, line in
            var piece = AttributedString("\(line)\n")
            piece.foregroundColor = line.hasPrefix("+") ? Color.green : line.hasPrefix("-") ? Color.red : Color.primary
            text += piece
        }
    }
}
