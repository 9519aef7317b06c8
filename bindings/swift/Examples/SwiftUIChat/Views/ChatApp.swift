// A Codex client for macOS. Make an app in Xcode, add the package, turn App Sandbox off, and add these two folders.

import CodexSurfaceKit
import SwiftUI

@main
struct ChatApp: App {
    @State private var app = Result { try AppModel() }

    var body: some Scene {
        Window("Codex", id: "chat") {
            switch app {
            case .success(let app): MainView(app: app)
            case .failure(let error): Text(error.localizedDescription).padding()
            }
        }
    }
}

struct MainView: View {
    let app: AppModel
    @AppStorage("conversation") private var selection: String?
    @State private var isPickingFolder = false

    var body: some View {
        NavigationSplitView {
            List(app.rows, selection: $selection) { SummaryRow(row: $0) }
                .toolbar {
                    Button("New conversation", systemImage: "plus") { isPickingFolder = true }.keyboardShortcut("n")
                }
        } detail: {
            VStack(spacing: 0) {
                Banner(app: app)
                if let chat = app.chat {
                    ChatView(chat: chat).id(chat.state.conversation.id)
                } else {
                    ContentUnavailableView("Choose a conversation, or start one in a folder", systemImage: "folder")
                }
            }
        }
        .fileImporter(isPresented: $isPickingFolder, allowedContentTypes: [.folder]) { result in
            guard let folder = try? result.get() else { return }
            Task {
                await app.startConversation(in: folder)
                selection = app.selection
            }
        }
        .task { await app.connect() }
        .onChange(of: selection, initial: true) { Task { await app.open(selection) } }
    }
}

struct SummaryRow: View {
    let row: SummaryModel

    var body: some View {
        VStack(alignment: .leading) {
            Text(row.summary.title).lineLimit(1)
            Text(row.summary.cwdURL.lastPathComponent).font(.caption).foregroundStyle(.secondary)
        }
        .badge(Wording.badge(row.activity).map { Text($0) })
    }
}

struct Banner: View {
    let app: AppModel
    @Environment(\.openURL) private var openURL

    var body: some View {
        VStack(alignment: .leading) {
            if app.state.status == .connecting { Text("Connecting to Codex…") }
            if app.state.status == .error {
                HStack {
                    Text("Codex is not running.")
                    Button("Try again") { Task { await app.connect() } }
                }
                DisclosureGroup("Details") { Text(app.linkError ?? "").textSelection(.enabled) }
            }
            if app.needsSignIn {
                Button("Sign in with ChatGPT") {
                    Task { if let page = await app.startSignIn() { openURL(page) } }
                }
            }
            if let problem = app.problem { Text(problem).foregroundStyle(.red) }
        }
        .padding(.horizontal)
    }
}
