//! `generateText`.

use std::sync::Arc;
use std::time::Duration;

use super::checks::{check_directory, check_files, checked_cwd};
use super::connection::ready;
use super::{agent_hooks, config};
use crate::engine::{Choice, ModelChoice, check_attachments};
use crate::model::*;
use crate::protocol::{self, HookPoint, ModelSettings, StartThread, StartTurn, ThreadOptions};
use crate::runtime::Actor;

pub(crate) async fn generate_text(
    actor: Arc<Actor>,
    prompt: String,
    options: Option<GenerateTextOptions>,
) -> Result<GeneratedText> {
    /// Interrupts the turn however the wait for it ends.
    struct Sweep<'a>(&'a Actor);

    impl Drop for Sweep<'_> {
        fn drop(&mut self) {
            self.0.act(|engine| engine.generations().interrupt_abandoned());
        }
    }

    let options = options.unwrap_or_default();
    let millis = options.timeout_ms.unwrap_or(120_000);
    let _sweep = Sweep(&actor);
    let generated = tokio::time::timeout(Duration::from_millis(millis), generate(&actor, prompt, options)).await;
    generated.unwrap_or_else(|_| Err(Error::new(ErrorCode::Timeout, format!("no text came within {millis} ms"))))
}

async fn generate(actor: &Arc<Actor>, prompt: String, options: GenerateTextOptions) -> Result<GeneratedText> {
    let content = SendOptions { attachments: options.attachments, inputs: options.inputs, ..SendOptions::new() };
    let attachments = content.attachments.as_deref().unwrap_or_default();
    let text = super::prompts::checked_prompt(&prompt, &content)?;
    check_attachments(attachments)?;
    protocol::check_inputs(content.inputs.as_deref().unwrap_or_default())?;
    if attachments.iter().any(|attachment| attachment.kind != AttachmentKind::Image) {
        return Err(Error::invalid("attachments: generateText takes images only"));
    }
    let cwd =
        checked_cwd(&actor.options, options.cwd.as_deref())?.or_else(|| actor.look(|engine| engine.defaults().cwd()));
    ready(actor).await?;
    check_directory(actor, "cwd", cwd.as_deref())?;
    check_files(actor, &content)?;
    let config = config::read(actor, cwd.as_deref(), &JsonObject::new()).await?;
    // It is no conversation, so only the hooks that guard its tools apply.
    let guards = |point| options.tools.is_some() && matches!(point, HookPoint::BeforeTool | HookPoint::AfterTool);
    let hooks = agent_hooks::settings(actor, guards, &JsonObject::new(), cwd.as_deref(), &config).await?;
    let pending = actor.act(|engine| {
        let choice =
            ModelChoice { model: &options.model, effort: &options.reasoning_effort, tier: &options.service_tier };
        let (settings, _) = engine.defaults().opening_settings(None, choice, cwd.as_deref(), &config)?;
        let mut params = ThreadOptions {
            cwd,
            model: engine.models().server_name(&settings),
            service_tier: settings.selected_service_tier,
            base_instructions: options.base_instructions,
            developer_instructions: options.developer_instructions,
            ..ThreadOptions::default()
        };
        let access = Choice::modes(Some(ApprovalMode::Never), Some(PermissionMode::ReadOnly)).access(&config);
        access.add_to_opening(&mut params, None);
        params.add_profiles(&config);
        params.config.extend(hooks);
        let thread = StartThread {
            ephemeral: Some(true),
            environments: options.tools.is_none().then(Vec::new),
            ..StartThread::new(params)
        };
        let turn = StartTurn {
            input: protocol::prompt_input(&text, &content),
            model: ModelSettings { effort: settings.selected_reasoning_effort, ..ModelSettings::default() },
            output_schema: options.output_schema.filter(|schema| !schema.is_null()),
            ..StartTurn::default()
        };
        Ok::<_, Error>(engine.generations().start(thread, turn))
    });
    pending?.await
}
