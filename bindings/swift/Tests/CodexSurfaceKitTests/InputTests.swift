import CodexSurfaceKit
import Foundation
import Testing

@MainActor struct InputTests {
    @Test func anImageIsSentFromDataAndATurnHasAccessOfItsOwn() async throws {
        try await withConversation { lab, _, conversation in
            let pixel = try Data(contentsOf: URL(fileURLWithPath: "\(lab.workspace)/pixel.png"))
            let options = TurnOptions(
                access: AccessOptions(permissionMode: .readOnly), inputs: [.image(ImageInput(data: pixel))])
            let looked = try await conversation.run("scenario:write", options: options)
            let urls = looked.messages[0].parts.compactMap { part -> String? in
                if case .attachment(let part) = part { part.attachment.url } else { nil }
            }
            #expect(urls == ["data:image/png;base64,\(pixel.base64EncodedString())"])
            #expect(!lab.has("made.txt"))

            let written = try await conversation.run("scenario:write")
            let commands = written.messages[1].parts.compactMap { part -> CommandDetails? in
                if case .tool(let tool) = part { tool.command } else { nil }
            }
            #expect(commands.map(\.bareCommand) == ["echo x > made.txt"])
            #expect(lab.has("made.txt"))
        }
    }
}
