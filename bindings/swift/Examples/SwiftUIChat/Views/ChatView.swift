import CodexSurfaceKit
import SwiftUI

struct ChatView: View {
    @Bindable var chat: ChatModel
    @FocusState private var isTyping: Bool

    private var state: ConversationModel { chat.state }

    var body: some View {
        VStack(alignment: .leading) {
            ScrollView {
                LazyVStack(alignment: .leading, spacing: 12) {
                    if state.historyState.hasOlder {
                        Button("Load older") { Task { await chat.loadOlder() } }
                            .disabled(state.historyState.loadingOlder)
                    }
                    ForEach(state.messages) { MessageRow(row: $0, chat: chat) }
                    if let approval = chat.approval { ApprovalView(approval: approval, chat: chat).id(approval.id) }
                    ForEach(chat.requests) { RequestView(request: $0, chat: chat) }
                    ForEach(state.queuedPrompts) { queued(prompt: $0) }
                }
            }
            .defaultScrollAnchor(.bottom)
            // What can grow is in the scroll view, so that nothing pushes Stop off the screen.
            ForEach(chat.problems, id: \.self) { Text($0).foregroundStyle(.red).lineLimit(3) }
            composer
        }
        .padding()
        .toolbar { settings }
        .onAppear { isTyping = true }
    }

    private func queued(prompt: QueuedPrompt) -> some View {
        HStack {
            Text("Queued: \(prompt.text)").lineLimit(1).foregroundStyle(.secondary)
            Button("Remove") { Task { await chat.unqueue(prompt) } }
        }
    }

    private var composer: some View {
        HStack {
            TextField(
                state.planMode ? "Plan mode: Codex plans and does not act" : "Message", text: $chat.draft,
                axis: .vertical
            )
            .lineLimit(1...6)
            .focused($isTyping)
            .onSubmit { Task { await chat.send() } }
            Button(state.busy ? "Queue" : "Send") { Task { await chat.send() } }.disabled(!chat.canSend)
            Button("Stop") { Task { await chat.stop() } }.disabled(!state.busy).keyboardShortcut(".")
        }
    }

    @ViewBuilder private var settings: some View {
        Picker("Model", selection: setting(state.selectedModelId) { ConversationSettings(modelId: $0) }) {
            ForEach(state.models) { Text($0.displayName).tag(Optional($0.id)) }
        }
        Toggle("Plan mode", isOn: setting(state.planMode) { ConversationSettings(planMode: $0) })
    }

    private func setting<Value: Sendable>(
        _ value: Value, _ settings: @escaping @Sendable (Value) -> ConversationSettings
    ) -> Binding<Value> {
        Binding(get: { value }, set: { [chat] new in Task { await chat.change(settings(new)) } })
    }
}
