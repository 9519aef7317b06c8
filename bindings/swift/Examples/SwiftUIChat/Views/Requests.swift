import CodexSurfaceKit
import SwiftUI

struct ApprovalView: View {
    let approval: Approval
    let chat: ChatModel

    var body: some View {
        GroupBox {
            VStack(alignment: .leading) {
                if let asker = chat.asker(approval.conversationId) { Text("\(asker) asks") }
                if let reason = approval.description { Text(reason) }
                Text(Wording.details(of: approval).joined(separator: "\n")).monospaced()
                if let diff = approval.diff { DiffView(diff: diff) }
                HStack {
                    Button("Deny") { Task { await chat.decide(approval, .deny) } }.disabled(approval.canDeny == false)
                    Button("Approve") { Task { await chat.decide(approval, .approve) } }
                }
                .disabled(!chat.canDecide(approval.id))
            }
            .textSelection(.enabled)
        } label: {
            Text(approval.title)
        }
        .task { await chat.show(approval.id) }
    }
}

struct RequestView: View {
    let request: ClientRequest
    let chat: ChatModel

    var body: some View {
        GroupBox {
            VStack(alignment: .leading) {
                switch request {
                case .askUser(let request):
                    ForEach(request.payload.request.questions) {
                        QuestionView(question: $0, id: request.id, chat: chat)
                    }
                    Button("Answer") { Task { await chat.answer(request) } }.disabled(!chat.canAnswer(request))
                case .confirmTool(let request):
                    Text(request.payload.confirmation.summary)
                    Text(request.payload.confirmation.argumentsPreview).monospaced()
                    Button("Allow") { Task { await chat.allow(request) } }.disabled(!chat.canDecide(request.id))
                default:
                    Text("This app cannot show the request.")
                }
                Button("Dismiss") { Task { await chat.dismiss(request) } }
            }
        }
        .task { await chat.show(request.id) }
    }
}

struct QuestionView: View {
    let question: AskUserQuestion
    /// The request's id.
    let id: String
    @Bindable var chat: ChatModel

    var body: some View {
        let answer = $chat[request: id, question: question.id]
        Text(question.question)
        if let options = question.options {
            Picker(question.header, selection: answer) {
                ForEach(options) { Text("\($0.label): \($0.description)").tag($0.label) }
            }
            .pickerStyle(.radioGroup)
        }
        if question.isSecret {
            SecureField(question.header, text: answer)
        } else if question.isOther || question.options == nil {
            TextField("Your own answer", text: answer)
        }
    }
}
