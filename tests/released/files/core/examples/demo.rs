//! Streams one turn to the terminal: `demo [--json] PROMPT`.
//!
//! It works in the current directory, with the Codex that `CODEX_BIN` and `CODEX_HOME` name, or else your own.

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use codex_surface::*;

type Outcome<T = ()> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: demo [--json] PROMPT";

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let mut words: Vec<String> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    let json = words.first().is_some_and(|word| word == "--json");
    let prompt = words.split_off(usize::from(json)).join(" ");
    if prompt.trim().is_empty() || prompt == "--help" {
        eprintln!("{USAGE}");
        return ExitCode::from(if prompt == "--help" { 0 } else { 2 });
    }
    match demo(&prompt, json).await {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has seen enough.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", printable(&error.to_string()));
            ExitCode::FAILURE
        }
    }
}

async fn demo(prompt: &str, json: bool) -> Outcome {
    let options = SurfaceOptions::new().cwd(std::env::current_dir()?).auto_select_first_conversation(false);
    let surface = Surface::new(options)?;
    let outcome = play(&surface, prompt, json).await;
    surface.close().await?;
    outcome
}

async fn play(surface: &Surface, prompt: &str, json: bool) -> Outcome {
    let conversation = surface.start_conversation(None).await?;
    let mut turn = conversation.stream(prompt, None);
    let mut screen = Screen::new();
    while let Some(event) = turn.next().await {
        let event = event?;
        if json {
            writeln!(io::stdout(), "{}", serde_json::to_string(&event)?)?;
        } else {
            screen.show(&event)?;
        }
        let answered = match &event.payload {
            Payload::ApprovalRequested(requested) => {
                let approval = &requested.approval;
                let yes = agrees(approval.command.as_ref().unwrap_or(&approval.title))?;
                let decision = if yes { ApprovalDecision::Approve } else { ApprovalDecision::Deny };
                surface.resolve_approval(&approval.id, decision, None).await
            }
            Payload::ClientRequestRequested(requested) if !requested.request.is_async() => {
                let response = ClientRequestResponse::new(requested.request.id()).payload(answer(&requested.request)?);
                surface.respond_to_client_request(response).await
            }
            Payload::TurnCompleted(end) if end.status == TurnStatus::Failed => {
                return Err(end.error.as_ref().map_or("the turn failed", |error| &error.message).into());
            }
            _ => Ok(()),
        };
        // The server may withdraw a request while the user thinks.
        answered.or_else(|error| if error.code == ErrorCode::NotFound { Ok(()) } else { Err(error) })?;
    }
    Ok(())
}

fn answer(request: &ClientRequest) -> Outcome<ClientRequestAnswer> {
    let mut answer = ClientRequestAnswer::new();
    match request {
        ClientRequest::ConfirmTool(request) if agrees(&request.payload.confirmation.summary)? => {
            Ok(answer.decision(ToolDecision::Allow))
        }
        ClientRequest::AskUser(request) => {
            for question in &request.payload.request.questions {
                let labels: Vec<_> = question.options.iter().flatten().map(|option| option.label.as_str()).collect();
                match ask(&format!("{} [{}]", question.question, labels.join(" / ")))? {
                    Some(text) => answer = answer.answer(&question.id, text),
                    None => return Ok(ClientRequestAnswer::new().cancelled(true)),
                }
            }
            Ok(answer)
        }
        _ => Ok(answer.cancelled(true)),
    }
}

fn agrees(what: &str) -> io::Result<bool> {
    let reply = ask(&format!("Allow: {what} [y/N]"))?;
    Ok(reply.is_some_and(|reply| matches!(reply.to_lowercase().as_str(), "y" | "yes")))
}

/// Gives `None` for a blank line, and when there is no terminal to ask on.
fn ask(question: &str) -> io::Result<Option<String>> {
    eprint!("  ? {} ", printable(question));
    let mut line = String::new();
    if io::stdin().is_terminal() {
        io::stdin().read_line(&mut line)?;
    } else {
        eprintln!("(refused: stdin is not a terminal)");
    }
    Ok(Some(line.trim().to_owned()).filter(|line| !line.is_empty()))
}

/// Keeps what the model and its commands write from controlling the terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "")
}

const PLAIN: &str = "0";
const BOLD: &str = "1";
const DIM: &str = "2";
const RED: &str = "31";
const GREEN: &str = "32";
const CYAN: &str = "36";

struct Screen {
    colour: bool,
    at_line_start: bool,
    /// The item being written; a blank line sets the next one apart.
    item: String,
    /// The reasoning summaries and tool calls whose text is on the screen.
    shown: HashSet<String>,
}

impl Screen {
    fn new() -> Self {
        let colour = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        Self { colour, at_line_start: true, item: String::new(), shown: HashSet::new() }
    }

    fn show(&mut self, event: &Event) -> io::Result<()> {
        match &event.payload {
            Payload::MessageAppended(new) if new.message.role == Role::User => {
                self.line("prompt", BOLD, &format!("> {}", new.message.text()))
            }
            Payload::MessageAppended(new) => self.reasoning(&new.message),
            Payload::MessageUpdated(updated) => self.reasoning(&updated.message),
            Payload::MessageDelta(delta) => self.write(&delta.item_id, PLAIN, "", &delta.delta),
            Payload::PlanDelta(delta) => self.write(&delta.item_id, CYAN, "", &delta.delta),
            Payload::PlanUpdated(plan) => plan.steps.iter().try_for_each(|step| {
                let (style, mark) = match step.status {
                    PlanStepStatus::Completed => (GREEN, "[x]"),
                    PlanStepStatus::InProgress => (CYAN, "[>]"),
                    _ => (DIM, "[ ]"),
                };
                self.line(&event.seq.to_string(), style, &format!("{mark} {}", step.step))
            }),
            Payload::ToolStarted(started) => {
                self.line(&started.tool_part.id, CYAN, &format!("• {}", started.tool_part.title))
            }
            Payload::ToolUpdated(updated) => updated.update.body_delta.iter().try_for_each(|output| {
                self.shown.insert(updated.update.item_id.to_string());
                self.write(&updated.update.item_id, DIM, "  │ ", output)
            }),
            Payload::ToolCompleted(completed) => self.tool_end(&completed.tool_part),
            Payload::TurnError(failure) if failure.will_retry => {
                self.line("retry", RED, &format!("{} (trying again)", failure.error.message))
            }
            Payload::TurnCompleted(end) => {
                let seconds = end.duration_ms.unwrap_or_default() as f64 / 1000.0;
                let usage = end.execution_usage.as_ref().and_then(|usage| usage.execution);
                let tokens = usage.map(|usage| format!(", {} tokens", usage.total_tokens)).unwrap_or_default();
                self.line("end", DIM, &format!("{} in {seconds:.1} s{tokens}", end.status))
            }
            _ => Ok(()),
        }
    }

    fn reasoning(&mut self, message: &Message) -> io::Result<()> {
        for part in &message.parts {
            if let Part::Reasoning(part) = part
                && !part.summary.is_empty()
                && self.shown.insert(format!("{} {}", part.item_id, part.summary_index))
            {
                self.line(&part.item_id, DIM, &format!("Thinking: {}", part.summary.replace("**", "")))?;
            }
        }
        Ok(())
    }

    fn tool_end(&mut self, tool: &ToolPart) -> io::Result<()> {
        if self.shown.insert(tool.id.to_string()) {
            let body = tool.body.as_deref().unwrap_or_default();
            body.lines().take(10).try_for_each(|line| self.line(&tool.id, DIM, &format!("  │ {line}")))?;
        }
        let (style, end) =
            if tool.status == ToolStatus::Failed { (RED, "  ✗ failed") } else { (GREEN, "  ✓ done") };
        self.line(&tool.id, style, end)
    }

    fn line(&mut self, item: &str, style: &str, text: &str) -> io::Result<()> {
        let start = if self.item == item && !self.at_line_start { "\n" } else { "" };
        self.write(item, style, "", &format!("{start}{text}\n"))
    }

    fn write(&mut self, item: &str, style: &str, margin: &str, text: &str) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if self.item != item && !std::mem::replace(&mut self.item, item.to_owned()).is_empty() {
            out.write_all(if self.at_line_start { b"\n" } else { b"\n\n" })?;
            self.at_line_start = true;
        }
        for line in printable(text).split_inclusive('\n') {
            let margin = if self.at_line_start { margin } else { "" };
            if self.colour {
                write!(out, "\x1b[{style}m{margin}{line}\x1b[0m")?;
            } else {
                write!(out, "{margin}{line}")?;
            }
            self.at_line_start = line.ends_with('\n');
        }
        out.flush()
    }
}
