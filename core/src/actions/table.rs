//! Every action, declared once. `with_actions!(consumer)` hands the table to the macro that makes the Rust methods,
//! the one that dispatches calls from other languages, and the one that describes it for their generators.
//!
//! A row reads `fn name(required: T, optional?: T) -> Result = function;`. The function lives in `crate::actions` and
//! takes the surface, for a conversation its id, and the arguments. It runs to its end even if its caller stops
//! waiting, unless the row starts with `cancellable`. Rust has no optional arguments, so a released action that gains one
//! is written `fn name as rust_name`, and `surface/handles.rs` keeps the released method.

macro_rules! with_actions {
    ($consumer:ident) => {
        $consumer! {
            Surface {
                /// Starts or reaches the server, and loads the account, catalogs and conversation list. Every
                /// action that needs the server does this first; concurrent calls share one attempt. Only this action
                /// goes on to select the latest conversation.
                fn connect() -> () = connection::connect;
                /// Sends any app-server request and returns its result, untouched.
                fn request(method: String, params?: Json) -> Json = connection::request;

                /// Reads the account again, and then the catalogs and the conversation list.
                fn refresh_account() -> () = account::refresh;
                /// Signs in with an OpenAI API key.
                fn login_with_api_key(api_key: Secret) -> () = account::login_with_api_key;
                /// Starts a sign-in that the user finishes in a browser. `authentication.changed` tells the outcome.
                fn start_chat_gpt_login() -> ChatgptLogin = account::start_browser_login;
                /// Starts a sign-in that the user finishes on any device, with a code.
                fn start_chat_gpt_device_code_login() -> DeviceCodeLogin = account::start_device_code_login;
                /// Cancels a sign-in, by default the current one.
                fn cancel_login(login_id?: String) -> () = account::cancel_login;
                /// Signs out, and clears what belongs to the account.
                fn logout() -> () = account::logout;
                /// Reads the account's usage limits.
                fn read_rate_limits(options?: ReadRateLimitsOptions) -> RateLimits = account::read_rate_limits;
                /// Reads the tokens that a ChatGPT account has used, in all and by day.
                fn read_account_usage() -> AccountUsage = account_usage::read;
                /// Spends one of the account's credits to reset its usage limits. Read the limits again afterwards.
                fn consume_rate_limit_reset_credit(request: ResetCreditRequest) -> ResetCreditResult =
                    account_usage::consume_credit;

                /// Reads the limits that an administrator has put on this installation, or null.
                fn read_config_requirements() -> Json = catalog::read_config_requirements;
                /// Lists the models on offer.
                fn list_models(options?: ListModelsOptions) -> Vec<Model> = catalog::list_models;
                /// Lists the enabled skills of a directory.
                fn list_skills(options?: ListSkillsOptions) -> Vec<Skill> = catalog::list_skills;

                /// Reads whether the sandbox of a server on Windows is set up.
                fn read_windows_sandbox() -> WindowsSandbox = windows_sandbox::read;
                /// Sets up the sandbox of a server on Windows, and waits for that to end. Codex records the mode in
                /// the user's config, for conversations that it loads from then on.
                fn set_up_windows_sandbox(mode: WindowsSandboxMode, options?: WindowsSandboxOptions) -> () =
                    windows_sandbox::set_up;

                /// Reads the Codex settings that hold in a directory, and where each comes from.
                fn read_config(options?: ReadConfigOptions) -> EffectiveConfig = codex_config::read;
                /// Sets a dotted key in the user's `config.toml`, for every Codex client. A conversation gets the change
                /// when the server next loads it.
                fn write_config(key: String, value: Json, options?: WriteConfigOptions) -> ConfigWritten =
                    codex_config::write;
                /// Takes a dotted key out of the user's `config.toml`.
                fn remove_config(key: String) -> ConfigWritten = codex_config::remove;

                /// Lists the MCP servers of the user's settings, with their tools. Codex starts each to ask it.
                fn list_mcp_servers() -> Vec<McpServerInfo> = mcp::list_configured;
                /// Starts a sign-in to an MCP server of the user's settings. `mcpServer.loginCompleted` tells the outcome.
                fn start_mcp_login(name: String, options?: McpLoginOptions) -> McpLogin = mcp::log_in_to_configured;

                /// Reads the state of the remote-control link.
                fn read_remote_control_status() -> RemoteControlStatus = remote_control::read_status;
                /// Lets the user's other devices reach this server.
                fn enable_remote_control(options?: RemoteControlOptions) -> RemoteControlStatus =
                    remote_control::enable;
                /// Cuts the remote-control link.
                fn disable_remote_control(options?: RemoteControlOptions) -> RemoteControlStatus =
                    remote_control::disable;
                /// Invites another device.
                fn start_remote_control_pairing(options?: RemoteControlPairingOptions) -> RemoteControlPairing =
                    remote_control::start_pairing;
                /// Reads whether an invitation was taken.
                fn read_remote_control_pairing_status(codes?: RemoteControlPairingCodes)
                    -> RemoteControlPairingStatus = remote_control::read_pairing_status;
                /// Lists a page of paired devices.
                fn list_remote_control_clients(query: RemoteControlClientsQuery) -> RemoteControlClients =
                    remote_control::list_clients;
                /// Unpairs a device.
                fn revoke_remote_control_client(client: RemoteControlClientRef) -> () = remote_control::revoke_client;

                /// Asks the server for conversations of every provider, latest first. The snapshot's list does not change.
                fn list_conversations(options?: ListConversationsOptions) -> Vec<ConversationSummary> = list::list;
                /// Asks the server for one page of conversations, and the cursor of the next.
                fn list_conversation_page(options?: ListConversationsOptions) -> ConversationPage = list::page;
                /// Reads the snapshot's conversation list again.
                fn refresh_conversations() -> () = list::refresh;
                /// Reads one conversation's summary without loading it.
                fn read_conversation_summary(conversation_id: Id) -> ConversationSummary = list::read_summary;
                /// Archives a conversation. Its pending requests resolve, and it leaves the list.
                fn archive_conversation(conversation_id: Id) -> () = list::archive;
                /// Brings an archived conversation back to the list.
                fn unarchive_conversation(conversation_id: Id) -> () = list::unarchive;
                /// Deletes a conversation for good.
                fn delete_conversation(conversation_id: Id) -> () = list::delete;

                /// Creates and selects a conversation, and returns its id.
                fn create_conversation(options?: CreateOptions) -> Id = create::create;
                /// Creates and selects a conversation, and returns its handle. Later ones do not inherit its access.
                fn start_conversation(options?: CreateOptions) -> Conversation = create::start;
                /// Selects a conversation and loads its latest turns.
                fn select_conversation(conversation_id: Id) -> () = open::select;
                /// Copies an idle conversation. The copy is loaded but not selected.
                fn fork_conversation(conversation_id: Id, options?: CreateOptions) -> Conversation = create::fork;
                /// Copies a conversation up to and including a finished turn.
                fn fork_conversation_at_turn(conversation_id: Id, turn_id: Id, options?: CreateOptions)
                    -> Conversation = create::fork_turn;
                /// Changes the settings that the next conversation starts with while none is selected.
                fn update_default_settings(settings: ConversationSettings) -> () = settings::update_defaults;

                /// Answers a pending approval of any conversation, a sub-agent's included. The scope defaults to once.
                fn resolve_approval as resolve_approval_with(
                    approval_id: Id, decision: ApprovalDecision, scope?: ApprovalScope, options?: ApprovalOptions
                ) -> () = requests::resolve_any_approval;
                /// Answers a pending question or confirmation of any conversation, a sub-agent's included.
                fn respond_to_client_request(response: ClientRequestResponse) -> () = requests::respond_to_any;

                /// Experimental. Starts a spoken session over WebRTC, and returns the provider's answer to the offer.
                fn start_live_chat(conversation_id: Id, options: LiveChatOptions) -> RealtimeSdp =
                    realtime::start_live_chat;
                /// Experimental. Ends a conversation's realtime session, whoever started it. It loads nothing.
                fn stop_live_chat(conversation_id: Id) -> () = realtime::stop_live_chat;

                /// Answers one prompt outside any conversation, with no events and no history. Cancelling
                /// interrupts it.
                cancellable fn generate_text(prompt: String, options?: GenerateTextOptions) -> GeneratedText =
                    generate::generate_text;
            }
            Conversation {
                /// Loads the latest turns and follows the conversation live. Other actions do this when needed.
                fn load(options?: LoadOptions) -> () = open::load;
                /// Makes this the selected conversation, and loads it.
                fn select() -> () = open::select;
                /// Copies this conversation, which must be idle. The copy is loaded but not selected.
                fn fork(options?: CreateOptions) -> Conversation = create::fork;
                /// Copies this conversation up to and including a finished turn.
                fn fork_turn(turn_id: Id, options?: CreateOptions) -> Conversation = create::fork_turn;

                /// Runs a slash command, or sends a prompt or while busy queues it. It returns when the turn is
                /// accepted or the prompt is queued, not when the turn ends.
                fn send_message(prompt: String, options?: SendOptions) -> () = prompts::send;
                /// Sends a prompt into the running turn.
                fn steer_message(prompt: String, options?: SendOptions) -> () = prompts::steer;
                /// Stops the running or starting turn, if there is one, with its commands, sub-agents and host tools.
                /// `turn.completed` follows from the server.
                fn interrupt as interrupt_with(options?: InterruptOptions) -> () = prompts::interrupt;
                /// Lets the agent go on after its latest turn was interrupted, with no new prompt.
                fn continue_interrupted_turn() -> () = prompts::continue_interrupted;
                /// Goes on with the correction that a safety review proposed, once a person has read its findings.
                fn continue_after_safety_review(review: SafetyReview) -> () = prompts::continue_after_review;
                /// Starts a turn that compacts the context.
                fn compact() -> () = prompts::compact;
                /// Starts a turn that reviews code, by default the uncommitted changes.
                fn start_review(options?: ReviewOptions) -> () = prompts::start_review;
                /// Lists the commands that still run, of this turn and of earlier ones, but not those of sub-agents.
                fn list_background_commands() -> Vec<BackgroundCommand> = stop::list_background;
                /// Kills the commands with these item ids, by default all. One that has ended already is passed over.
                fn end_background_commands(item_ids?: Vec<Id>) -> () = stop::end_background;

                /// Rewrites a queued prompt in its place; the options are laid over its own.
                fn update_queued_prompt(queued_id: Id, prompt: String, options?: SendOptions) -> () =
                    prompts::update_queued;
                /// Takes a prompt off the queue.
                fn delete_queued_prompt(queued_id: Id) -> () = prompts::delete_queued;
                /// Sends a queued prompt now, into the running turn if there is one. A failure puts it back.
                fn steer_queued_prompt(queued_id: Id, prompt?: String, options?: SendOptions) -> () =
                    prompts::steer_queued;

                /// Answers a pending approval of this conversation or, for a root, of a sub-agent under it.
                /// The scope defaults to once.
                fn resolve_approval as resolve_approval_with(
                    approval_id: Id, decision: ApprovalDecision, scope?: ApprovalScope, options?: ApprovalOptions
                ) -> () = requests::resolve_approval;
                /// Answers a pending question or confirmation of this conversation or, for a root, of a sub-agent.
                fn respond_to_client_request(response: ClientRequestResponse) -> () = requests::respond;

                /// Changes the model, effort, tier, access or plan mode. A running turn keeps its access.
                fn update_settings(settings: ConversationSettings) -> () = settings::update;
                /// Gives the conversation a title.
                fn rename(title: String) -> () = settings::rename;
                /// Sets an objective that the agent keeps starting turns for, until it is met or the budget is spent.
                fn set_goal(objective: String, token_budget?: u64) -> () = settings::set_goal;
                /// Removes the goal.
                fn clear_goal() -> () = settings::clear_goal;

                /// Experimental. Starts a realtime voice session. `realtime.started` or `realtime.error` follows.
                fn start_realtime(options: RealtimeOptions) -> RealtimeSession = realtime::start;
                /// Experimental. Sends a piece of the user's speech into the realtime session.
                fn append_realtime_audio(audio: RealtimeAudioInput) -> () = realtime::append_audio;
                /// Experimental. Adds a text to the realtime session, by default as the user's.
                fn append_realtime_text(text: String, role?: RealtimeRole) -> () = realtime::append_text;
                /// Experimental. Gives the realtime model a text to say.
                fn append_realtime_speech(text: String) -> () = realtime::append_speech;
                /// Experimental. Ends the realtime session, if there is one.
                fn stop_realtime() -> () = realtime::stop;

                /// Lists this conversation's MCP servers, the host's included, with their state and tools.
                fn list_mcp_servers() -> Vec<McpServerInfo> = mcp::list;
                /// Starts a sign-in to one of those servers. `mcpServer.loginCompleted` tells the surface the outcome.
                fn start_mcp_login(name: String, options?: McpLoginOptions) -> McpLogin = mcp::log_in;

                /// Loads every page and returns the whole transcript, also during a turn, and also of a conversation that
                /// is archived or that another process has open.
                fn read_history() -> History = history::read;
                /// Loads one older page. Concurrent calls share it, and a failed page can be asked for again.
                fn load_older_history() -> HistoryPage = history::load_older;
                /// Loads all of a turn that is held as a summary. Concurrent calls for one turn share the read.
                fn load_turn_history(turn_id: Id) -> () = details::load_turn;
                /// Reads up to 64 KiB of an image, a diff or a tool's output that a loaded message holds or refers to.
                fn read_content(content_id: String, offset: u64) -> ContentChunk = content::read;
                /// Gives the whole text that a content id or a `conversation-image:` URL names. An image's is its data URL.
                fn resolve_content(reference: String) -> String = content::resolve;
                /// Reads the prompts of the last 100 turns without loading the conversation.
                fn read_prompt_history() -> PromptHistory = history::read_prompts;
                /// Deletes a turn and all later ones. Files on disk stay as they are, unless `restoreFiles` is given.
                fn delete_turn as delete_turn_with(turn_id: Id, options?: RewindOptions) -> () = history::delete_turn;
                /// Deletes a turn and all later ones, and sends a new text with that turn's attachments, skills and inputs.
                /// A mention stays if its label is still in the text.
                fn edit_turn(turn_id: Id, prompt: String, options?: SendOptions) -> () = history::edit_turn;
                /// Deletes a turn and all later ones, and sends its prompt again.
                fn retry_turn as retry_turn_with(turn_id: Id, options?: RewindOptions) -> () = history::retry_turn;

                /// Undoes what a turn and all later ones did to files. The turns need checkpoints, and stay in the
                /// conversation. If there are conflicts, nothing is touched without `force`.
                fn restore_files(turn_id: Id, options?: RestoreOptions) -> RestoreResult = checkpoints::restore_files;
                /// Takes back the latest restore, and so brings back whatever a forced one overwrote.
                fn undo_restore(options?: RestoreOptions) -> RestoreResult = checkpoints::undo_restore;
                /// Reads all that changed in files during a finished turn that has checkpoints.
                fn read_turn_diff(turn_id: Id) -> TurnDiff = checkpoints::read_turn_diff;
            }
        }
    };
}
