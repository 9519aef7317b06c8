# Generated from the Rust model by `cargo xtask generate`. Do not edit.
"""The surface and the conversation handle, blocking and for asyncio."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, overload

from . import _model
from ._asyncio import AsyncConversationBase, AsyncSurfaceBase, AsyncTurnStream
from ._blocking import ConversationBase, SurfaceBase, TurnStream
from ._codec import decode, given
from ._hooks import AgentHooks
from ._host import ApprovalHandler, ClientRequestHandler, Configurer, Host
from ._record import StrPath
from ._run import Run
from ._schema import as_output_schema
from ._tools import Tool

_Output = TypeVar("_Output")


class CodexSurface(SurfaceBase):
    """Drives Codex with blocking calls, from any thread. Use it in a `with` block, or call `close`."""

    def __init__(
        self,
        *,
        cwd: StrPath | None = None,
        codex_home: StrPath | None = None,
        client_info: _model.ClientInfo | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        conversation_defaults: _model.ConversationDefaults | None = None,
        conversation_limit: int | None = None,
        auto_select_first_conversation: bool | None = None,
        loading_strategy: _model.LoadingStrategy | None = None,
        use_configured_model_provider: bool | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        transport: _model.TransportOptions | None = None,
        request_timeout_ms: int | float | None = None,
        reconnect: bool | None = None,
        reconnect_delay_ms: int | float | None = None,
        reconnect_attempts: int | None = None,
        replay_bytes: int | None = None,
        max_lag_bytes: int | None = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        stream_reasoning: bool | None = None,
        mcp_elicitation: bool | None = None,
        capabilities: Mapping[str, Any] | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        content_by_reference: bool | None = None,
        release_idle_after_ms: int | float | None = None,
        catalog_icons: bool | None = None,
        markdown_images: bool | None = None,
        checkpoints: bool | None = None,
        checkpoint_store: _model.CheckpointStoreOptions | None = None,
        hook_timeout_ms: int | float | None = None,
        hooks: AgentHooks | None = None,
        tools: Sequence[Tool | Callable[..., object]] | None = None,
        configure_conversation: Configurer | Sequence[Configurer] | None = None,
        on_listener_error: Callable[[BaseException], object] | None = None,
        on_stderr: Callable[[str], object] | None = None,
        on_exit: Callable[[_model.ServerExit], object] | None = None,
        on_unknown_notification: Callable[[_model.UnknownNotification], object] | None = None,
        server_requests: Mapping[str, Callable[[Any], object]] | None = None,
    ) -> None:
        """Checks the options and starts nothing; the first action connects.

        Args:
            cwd: The directory of new conversations and of the skill and permission catalogs.
            codex_home: The server's `CODEX_HOME`, an absolute path. By default it is inherited.
            client_info: How the host introduces itself to the server.
            approval_preset: The access of new conversations, and the most that a stored one gets. By default at
                most `ask-for-approval`.
            approval_mode: In place of a preset. Default `never` once `permission_mode` is given.
            permission_mode: In place of a preset. Default `read-only` once `approval_mode` is given.
            conversation_defaults: The model settings of new conversations.
            conversation_limit: The most conversations in a snapshot's list. Default 1,000.
            auto_select_first_conversation: Whether a call of `connect` selects and loads the latest conversation,
                which resumes its goal. Default True.
            loading_strategy: When older history loads. Default `lazy`.
            use_configured_model_provider: Load and fork with the provider now configured, not the one that the
                conversation began with.
            mcp_servers: MCP servers for every conversation.
            transport: The way to the server. By default a child process.
            request_timeout_ms: How long the server has to answer a request. Default 15,000, and 120,000 to delete
                turns.
            reconnect: Whether to reconnect unasked after losing the server. Default True.
            reconnect_delay_ms: The wait before the first attempt, doubled for each next one up to 10 s. Default
                250.
            reconnect_attempts: How many attempts may fail, or end within 30 s, before the surface gives up. Default
                8.
            replay_bytes: How many bytes of recent events are kept for `since`. Default 8 MiB.
            max_lag_bytes: How many bytes a subscriber may fall behind before it is resynchronized. Default 64 MiB.
            trust_project: Record each directory that the host names as trusted in the user's config, so that its
                own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            stream_reasoning: Publish `reasoning.delta` as the model sums up its reasoning. By default a summary
                comes only when it is whole.
            mcp_elicitation: Put the forms and links of MCP servers to the host, as client requests. By default they
                are refused.
            capabilities: Laid over the capabilities that `initialize` declares, in the server's own words.
            history_items_view: How much of each stored turn is loaded. Default `full`.
            content_by_reference: Keep only references to the images, large diffs and large tool outputs of stored
                turns.
            release_idle_after_ms: Free a conversation, here and in the server, once nothing has used it for this
                long. By default none is freed.
            catalog_icons: Read the icon files of skills and plugins, and give them as data URLs.
            markdown_images: Turn each Markdown image that the agent takes from the conversation's directory into a
                data URL.
            checkpoints: Record each conversation's directory before and after every turn, for `restore_files`. It
                needs git.
            checkpoint_store: Where checkpoints are kept, and how much of them.
            hook_timeout_ms: How long one of the host's hooks may take before it counts as having blocked. Default
                60,000.
            hooks: Functions that watch the agent's work, and may block it or add to it.
            tools: Typed functions, plain or async, that the model may call.
            configure_conversation: Runs before a conversation is created, forked or loaded, and may add
                instructions and settings.
            on_listener_error: Gets whatever a listener or handler raises. By default it is logged.
            on_stderr: Gets what the child process writes to stderr.
            on_exit: Is told how the child process ended.
            on_unknown_notification: Gets each notification that this release does not know.
            server_requests: Answers the server's requests that the surface does not serve, by method: from
                parameters to result.
        """
        options = given(
            cwd=cwd,
            codexHome=codex_home,
            clientInfo=client_info,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            conversationDefaults=conversation_defaults,
            conversationLimit=conversation_limit,
            autoSelectFirstConversation=auto_select_first_conversation,
            loadingStrategy=loading_strategy,
            useConfiguredModelProvider=use_configured_model_provider,
            mcpServers=mcp_servers,
            transport=transport,
            requestTimeoutMs=request_timeout_ms,
            reconnect=reconnect,
            reconnectDelayMs=reconnect_delay_ms,
            reconnectAttempts=reconnect_attempts,
            replayBytes=replay_bytes,
            maxLagBytes=max_lag_bytes,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            streamReasoning=stream_reasoning,
            mcpElicitation=mcp_elicitation,
            capabilities=capabilities,
            historyItemsView=history_items_view,
            contentByReference=content_by_reference,
            releaseIdleAfterMs=release_idle_after_ms,
            catalogIcons=catalog_icons,
            markdownImages=markdown_images,
            checkpoints=checkpoints,
            checkpointStore=checkpoint_store,
            hookTimeoutMs=hook_timeout_ms,
        )
        host = Host(
            hooks=hooks,
            tools=tools,
            configure_conversation=configure_conversation,
            on_listener_error=on_listener_error,
            on_stderr=on_stderr,
            on_exit=on_exit,
            on_unknown_notification=on_unknown_notification,
            server_requests=server_requests,
        )
        super().__init__(options, host)

    def conversation(self, conversation_id: str) -> Conversation:
        """The handle of a conversation. Nothing is loaded until one of its actions needs it."""
        return Conversation(self, self._check_id(conversation_id))

    def connect(self) -> None:
        """Starts or reaches the server, and loads the account, catalogs and conversation list. Every action that needs
        the server does this first; concurrent calls share one attempt. Only this action goes on to select the latest
        conversation.
        """
        self._call("connect", {})

    def request(self, method: str, params: Any = None) -> Any:
        """Sends any app-server request and returns its result, untouched."""
        arguments = {"method": method, "params": params}
        json = self._call("request", arguments)
        result: Any = decode(json, Any)
        return result

    def refresh_account(self) -> None:
        """Reads the account again, and then the catalogs and the conversation list."""
        self._call("refresh_account", {})

    def login_with_api_key(self, api_key: str) -> None:
        """Signs in with an OpenAI API key."""
        arguments = {"apiKey": api_key}
        self._call("login_with_api_key", arguments)

    def start_chat_gpt_login(self) -> _model.ChatgptLogin:
        """Starts a sign-in that the user finishes in a browser. `authentication.changed` tells the outcome."""
        json = self._call("start_chat_gpt_login", {})
        result: _model.ChatgptLogin = decode(json, _model.ChatgptLogin)
        return result

    def start_chat_gpt_device_code_login(self) -> _model.DeviceCodeLogin:
        """Starts a sign-in that the user finishes on any device, with a code."""
        json = self._call("start_chat_gpt_device_code_login", {})
        result: _model.DeviceCodeLogin = decode(json, _model.DeviceCodeLogin)
        return result

    def cancel_login(self, login_id: str | None = None) -> None:
        """Cancels a sign-in, by default the current one."""
        arguments = {"loginId": login_id}
        self._call("cancel_login", arguments)

    def logout(self) -> None:
        """Signs out, and clears what belongs to the account."""
        self._call("logout", {})

    def read_rate_limits(self, *, exclude_reset_credit_details: bool | None = None) -> _model.RateLimits:
        """Reads the account's usage limits.

        Args:
            exclude_reset_credit_details: Count reset credits without listing them.
        """
        options = given(excludeResetCreditDetails=exclude_reset_credit_details)
        arguments = {"options": options}
        json = self._call("read_rate_limits", arguments)
        result: _model.RateLimits = decode(json, _model.RateLimits)
        return result

    def read_account_usage(self) -> _model.AccountUsage:
        """Reads the tokens that a ChatGPT account has used, in all and by day."""
        json = self._call("read_account_usage", {})
        result: _model.AccountUsage = decode(json, _model.AccountUsage)
        return result

    def consume_rate_limit_reset_credit(
        self,
        idempotency_key: str,
        *,
        credit_id: str | None = None,
    ) -> _model.ResetCreditResult:
        """Spends one of the account's credits to reset its usage limits. Read the limits again afterwards.

        Args:
            idempotency_key: Names the attempt, for example by a UUID. Repeating it with the same key spends no
                second credit.
            credit_id: The credit. By default the server picks one.
        """
        request = given(idempotencyKey=idempotency_key, creditId=credit_id)
        arguments = {"request": request}
        json = self._call("consume_rate_limit_reset_credit", arguments)
        result: _model.ResetCreditResult = decode(json, _model.ResetCreditResult)
        return result

    def read_config_requirements(self) -> Any:
        """Reads the limits that an administrator has put on this installation, or None."""
        json = self._call("read_config_requirements", {})
        result: Any = decode(json, Any)
        return result

    def list_models(
        self,
        *,
        include_hidden: bool | None = None,
        force_reload: bool | None = None,
    ) -> list[_model.Model]:
        """Lists the models on offer.

        Args:
            include_hidden: Also list hidden models.
            force_reload: Ask the server even if the catalog is loaded. Default True.
        """
        options = given(includeHidden=include_hidden, forceReload=force_reload)
        arguments = {"options": options}
        json = self._call("list_models", arguments)
        result: list[_model.Model] = decode(json, list[_model.Model])
        return result

    def list_skills(self, *, cwd: StrPath | None = None, force_reload: bool | None = None) -> list[_model.Skill]:
        """Lists the enabled skills of a directory.

        Args:
            cwd: The directory whose skills to list. By default the surface's.
            force_reload: Make the server scan its disk again.
        """
        options = given(cwd=cwd, forceReload=force_reload)
        arguments = {"options": options}
        json = self._call("list_skills", arguments)
        result: list[_model.Skill] = decode(json, list[_model.Skill])
        return result

    def read_windows_sandbox(self) -> _model.WindowsSandbox:
        """Reads whether the sandbox of a server on Windows is set up."""
        json = self._call("read_windows_sandbox", {})
        result: _model.WindowsSandbox = decode(json, _model.WindowsSandbox)
        return result

    def set_up_windows_sandbox(self, mode: _model.WindowsSandboxMode, *, cwd: StrPath | None = None) -> None:
        """Sets up the sandbox of a server on Windows, and waits for that to end. Codex records the mode in the user's
        config, for conversations that it loads from then on.

        Args:
            cwd: The directory that the agent will work in. By default that of a new conversation.
        """
        options = given(cwd=cwd)
        arguments = {"mode": mode, "options": options}
        self._call("set_up_windows_sandbox", arguments)

    def read_config(self, *, cwd: StrPath | None = None) -> _model.EffectiveConfig:
        """Reads the Codex settings that hold in a directory, and where each comes from.

        Args:
            cwd: The directory, whose own settings count if it is trusted. By default the surface's.
        """
        options = given(cwd=cwd)
        arguments = {"options": options}
        json = self._call("read_config", arguments)
        result: _model.EffectiveConfig = decode(json, _model.EffectiveConfig)
        return result

    def write_config(self, key: str, value: Any, *, merge: bool | None = None) -> _model.ConfigWritten:
        """Sets a dotted key in the user's `config.toml`, for every Codex client. A conversation gets the change when
        the server next loads it.

        Args:
            merge: Add a table's keys to the table that is there, instead of replacing it.
        """
        options = given(merge=merge)
        arguments = {"key": key, "value": value, "options": options}
        json = self._call("write_config", arguments)
        result: _model.ConfigWritten = decode(json, _model.ConfigWritten)
        return result

    def remove_config(self, key: str) -> _model.ConfigWritten:
        """Takes a dotted key out of the user's `config.toml`."""
        arguments = {"key": key}
        json = self._call("remove_config", arguments)
        result: _model.ConfigWritten = decode(json, _model.ConfigWritten)
        return result

    def list_mcp_servers(self) -> list[_model.McpServerInfo]:
        """Lists the MCP servers of the user's settings, with their tools. Codex starts each to ask it."""
        json = self._call("list_mcp_servers", {})
        result: list[_model.McpServerInfo] = decode(json, list[_model.McpServerInfo])
        return result

    def start_mcp_login(
        self,
        name: str,
        *,
        scopes: Sequence[str] | None = None,
        timeout_ms: int | float | None = None,
    ) -> _model.McpLogin:
        """Starts a sign-in to an MCP server of the user's settings. `mcpServer.loginCompleted` tells the outcome.

        Args:
            scopes: The OAuth scopes to ask for. By default the server's.
            timeout_ms: How long the user has to finish.
        """
        options = given(scopes=scopes, timeoutMs=timeout_ms)
        arguments = {"name": name, "options": options}
        json = self._call("start_mcp_login", arguments)
        result: _model.McpLogin = decode(json, _model.McpLogin)
        return result

    def read_remote_control_status(self) -> _model.RemoteControlStatus:
        """Reads the state of the remote-control link."""
        json = self._call("read_remote_control_status", {})
        result: _model.RemoteControlStatus = decode(json, _model.RemoteControlStatus)
        return result

    def enable_remote_control(self, *, ephemeral: bool | None = None) -> _model.RemoteControlStatus:
        """Lets the user's other devices reach this server.

        Args:
            ephemeral: Change the running server only, not its saved setting.
        """
        options = given(ephemeral=ephemeral)
        arguments = {"options": options}
        json = self._call("enable_remote_control", arguments)
        result: _model.RemoteControlStatus = decode(json, _model.RemoteControlStatus)
        return result

    def disable_remote_control(self, *, ephemeral: bool | None = None) -> _model.RemoteControlStatus:
        """Cuts the remote-control link.

        Args:
            ephemeral: Change the running server only, not its saved setting.
        """
        options = given(ephemeral=ephemeral)
        arguments = {"options": options}
        json = self._call("disable_remote_control", arguments)
        result: _model.RemoteControlStatus = decode(json, _model.RemoteControlStatus)
        return result

    def start_remote_control_pairing(self, *, manual_code: bool | None = None) -> _model.RemoteControlPairing:
        """Invites another device.

        Args:
            manual_code: Also make a code that can be typed.
        """
        options = given(manualCode=manual_code)
        arguments = {"options": options}
        json = self._call("start_remote_control_pairing", arguments)
        result: _model.RemoteControlPairing = decode(json, _model.RemoteControlPairing)
        return result

    def read_remote_control_pairing_status(
        self,
        *,
        pairing_code: str | None = None,
        manual_pairing_code: str | None = None,
    ) -> _model.RemoteControlPairingStatus:
        """Reads whether an invitation was taken.

        Args:
            pairing_code: The code shown as a QR code.
            manual_pairing_code: The code to type.
        """
        codes = given(pairingCode=pairing_code, manualPairingCode=manual_pairing_code)
        arguments = {"codes": codes}
        json = self._call("read_remote_control_pairing_status", arguments)
        result: _model.RemoteControlPairingStatus = decode(json, _model.RemoteControlPairingStatus)
        return result

    def list_remote_control_clients(
        self,
        environment_id: str,
        *,
        cursor: str | None = None,
        limit: int | None = None,
        order: _model.SortOrder | None = None,
    ) -> _model.RemoteControlClients:
        """Lists a page of paired devices.

        Args:
            environment_id: The id that they paired with.
            cursor: The `next_cursor` of the page before.
            limit: The most to return.
            order: Their order.
        """
        query = given(environmentId=environment_id, cursor=cursor, limit=limit, order=order)
        arguments = {"query": query}
        json = self._call("list_remote_control_clients", arguments)
        result: _model.RemoteControlClients = decode(json, _model.RemoteControlClients)
        return result

    def revoke_remote_control_client(self, environment_id: str, client_id: str) -> None:
        """Unpairs a device.

        Args:
            environment_id: The id that it paired with.
            client_id: Its id.
        """
        client = given(environmentId=environment_id, clientId=client_id)
        arguments = {"client": client}
        self._call("revoke_remote_control_client", arguments)

    def list_conversations(
        self,
        *,
        archived: bool | None = None,
        cwd: Sequence[StrPath] | None = None,
        limit: int | None = None,
        search_term: str | None = None,
        model_providers: Sequence[str] | None = None,
        sources: Sequence[_model.ConversationSource] | None = None,
        parent_conversation_id: str | None = None,
        sort_by: _model.ConversationSortKey | None = None,
        oldest_first: bool | None = None,
        cursor: str | None = None,
    ) -> list[_model.ConversationSummary]:
        """Asks the server for conversations of every provider, latest first. The snapshot's list does not change.

        Args:
            archived: List the archived ones instead.
            cwd: Only those in one of these directories.
            limit: The most to return. By default all, or for one page 25; a page holds at most 100.
            search_term: Only those whose title holds this text.
            model_providers: Only those that began with one of these model providers. By default all.
            sources: Only those that were started in one of these ways. By default those that a person works in.
            parent_conversation_id: Only the sub-agents that this conversation started.
            sort_by: The time to sort by. Default `updated_at`.
            oldest_first: Put the oldest first.
            cursor: Go on from a page's `next_cursor`. Give the other options as for that page.
        """
        options = given(
            archived=archived,
            cwd=cwd,
            limit=limit,
            searchTerm=search_term,
            modelProviders=model_providers,
            sources=sources,
            parentConversationId=parent_conversation_id,
            sortBy=sort_by,
            oldestFirst=oldest_first,
            cursor=cursor,
        )
        arguments = {"options": options}
        json = self._call("list_conversations", arguments)
        result: list[_model.ConversationSummary] = decode(json, list[_model.ConversationSummary])
        return result

    def list_conversation_page(
        self,
        *,
        archived: bool | None = None,
        cwd: Sequence[StrPath] | None = None,
        limit: int | None = None,
        search_term: str | None = None,
        model_providers: Sequence[str] | None = None,
        sources: Sequence[_model.ConversationSource] | None = None,
        parent_conversation_id: str | None = None,
        sort_by: _model.ConversationSortKey | None = None,
        oldest_first: bool | None = None,
        cursor: str | None = None,
    ) -> _model.ConversationPage:
        """Asks the server for one page of conversations, and the cursor of the next.

        Args:
            archived: List the archived ones instead.
            cwd: Only those in one of these directories.
            limit: The most to return. By default all, or for one page 25; a page holds at most 100.
            search_term: Only those whose title holds this text.
            model_providers: Only those that began with one of these model providers. By default all.
            sources: Only those that were started in one of these ways. By default those that a person works in.
            parent_conversation_id: Only the sub-agents that this conversation started.
            sort_by: The time to sort by. Default `updated_at`.
            oldest_first: Put the oldest first.
            cursor: Go on from a page's `next_cursor`. Give the other options as for that page.
        """
        options = given(
            archived=archived,
            cwd=cwd,
            limit=limit,
            searchTerm=search_term,
            modelProviders=model_providers,
            sources=sources,
            parentConversationId=parent_conversation_id,
            sortBy=sort_by,
            oldestFirst=oldest_first,
            cursor=cursor,
        )
        arguments = {"options": options}
        json = self._call("list_conversation_page", arguments)
        result: _model.ConversationPage = decode(json, _model.ConversationPage)
        return result

    def refresh_conversations(self) -> None:
        """Reads the snapshot's conversation list again."""
        self._call("refresh_conversations", {})

    def read_conversation_summary(self, conversation_id: str) -> _model.ConversationSummary:
        """Reads one conversation's summary without loading it."""
        arguments = {"conversationId": conversation_id}
        json = self._call("read_conversation_summary", arguments)
        result: _model.ConversationSummary = decode(json, _model.ConversationSummary)
        return result

    def archive_conversation(self, conversation_id: str) -> None:
        """Archives a conversation. Its pending requests resolve, and it leaves the list."""
        arguments = {"conversationId": conversation_id}
        self._call("archive_conversation", arguments)

    def unarchive_conversation(self, conversation_id: str) -> None:
        """Brings an archived conversation back to the list."""
        arguments = {"conversationId": conversation_id}
        self._call("unarchive_conversation", arguments)

    def delete_conversation(self, conversation_id: str) -> None:
        """Deletes a conversation for good."""
        arguments = {"conversationId": conversation_id}
        self._call("delete_conversation", arguments)

    def create_conversation(
        self,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        config: Mapping[str, Any] | None = None,
        thread_source: str | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        ephemeral: bool | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        checkpoints: bool | None = None,
        tools: Sequence[Tool | Callable[..., object]] | None = None,
    ) -> str:
        """Creates and selects a conversation, and returns its id.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            approval_preset: Its access.
            approval_mode: In place of a preset.
            permission_mode: In place of a preset.
            cwd: Its working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            config: Codex settings for this conversation, by dotted key.
            thread_source: A label that the server stores with it.
            mcp_servers: Replaces the surface's MCP servers.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            reasoning_summary: How much of its reasoning the model sums up. By default as the user's config says, or
                else `auto`.
            extra_params: More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or
                have an option.
            access: Changes to the access that it would otherwise get.
            ephemeral: Store nothing. It ends with its connection to the server, and cannot be forked or have turns
                deleted.
            history_items_view: How much of each stored turn is loaded. By default as a fork's source or the surface
                says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
            tools: Tools that only this conversation and its forks have. The model sees the definitions that it was
                started with.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            config=config,
            threadSource=thread_source,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            ephemeral=ephemeral,
            historyItemsView=history_items_view,
            checkpoints=checkpoints,
        )
        arguments = {"options": options, **self._link.host.add_toolset(tools)}
        json = self._call("create_conversation", arguments)
        result: str = decode(json, str)
        return result

    def start_conversation(
        self,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        config: Mapping[str, Any] | None = None,
        thread_source: str | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        ephemeral: bool | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        checkpoints: bool | None = None,
        tools: Sequence[Tool | Callable[..., object]] | None = None,
    ) -> Conversation:
        """Creates and selects a conversation, and returns its handle. Later ones do not inherit its access.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            approval_preset: Its access.
            approval_mode: In place of a preset.
            permission_mode: In place of a preset.
            cwd: Its working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            config: Codex settings for this conversation, by dotted key.
            thread_source: A label that the server stores with it.
            mcp_servers: Replaces the surface's MCP servers.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            reasoning_summary: How much of its reasoning the model sums up. By default as the user's config says, or
                else `auto`.
            extra_params: More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or
                have an option.
            access: Changes to the access that it would otherwise get.
            ephemeral: Store nothing. It ends with its connection to the server, and cannot be forked or have turns
                deleted.
            history_items_view: How much of each stored turn is loaded. By default as a fork's source or the surface
                says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
            tools: Tools that only this conversation and its forks have. The model sees the definitions that it was
                started with.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            config=config,
            threadSource=thread_source,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            ephemeral=ephemeral,
            historyItemsView=history_items_view,
            checkpoints=checkpoints,
        )
        arguments = {"options": options, **self._link.host.add_toolset(tools)}
        return Conversation(self, decode(self._call("start_conversation", arguments), str))

    def select_conversation(self, conversation_id: str) -> None:
        """Selects a conversation and loads its latest turns."""
        arguments = {"conversationId": conversation_id}
        self._call("select_conversation", arguments)

    def fork_conversation(
        self,
        conversation_id: str,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        config: Mapping[str, Any] | None = None,
        thread_source: str | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        ephemeral: bool | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        checkpoints: bool | None = None,
    ) -> Conversation:
        """Copies an idle conversation. The copy is loaded but not selected.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            approval_preset: Its access.
            approval_mode: In place of a preset.
            permission_mode: In place of a preset.
            cwd: Its working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            config: Codex settings for this conversation, by dotted key.
            thread_source: A label that the server stores with it.
            mcp_servers: Replaces the surface's MCP servers.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            reasoning_summary: How much of its reasoning the model sums up. By default as the user's config says, or
                else `auto`.
            extra_params: More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or
                have an option.
            access: Changes to the access that it would otherwise get.
            ephemeral: Store nothing. It ends with its connection to the server, and cannot be forked or have turns
                deleted.
            history_items_view: How much of each stored turn is loaded. By default as a fork's source or the surface
                says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            config=config,
            threadSource=thread_source,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            ephemeral=ephemeral,
            historyItemsView=history_items_view,
            checkpoints=checkpoints,
        )
        arguments = {"conversationId": conversation_id, "options": options}
        return Conversation(self, decode(self._call("fork_conversation", arguments), str))

    def fork_conversation_at_turn(
        self,
        conversation_id: str,
        turn_id: str,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        config: Mapping[str, Any] | None = None,
        thread_source: str | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        ephemeral: bool | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        checkpoints: bool | None = None,
    ) -> Conversation:
        """Copies a conversation up to and including a finished turn.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            approval_preset: Its access.
            approval_mode: In place of a preset.
            permission_mode: In place of a preset.
            cwd: Its working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            config: Codex settings for this conversation, by dotted key.
            thread_source: A label that the server stores with it.
            mcp_servers: Replaces the surface's MCP servers.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            reasoning_summary: How much of its reasoning the model sums up. By default as the user's config says, or
                else `auto`.
            extra_params: More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or
                have an option.
            access: Changes to the access that it would otherwise get.
            ephemeral: Store nothing. It ends with its connection to the server, and cannot be forked or have turns
                deleted.
            history_items_view: How much of each stored turn is loaded. By default as a fork's source or the surface
                says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            config=config,
            threadSource=thread_source,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            ephemeral=ephemeral,
            historyItemsView=history_items_view,
            checkpoints=checkpoints,
        )
        arguments = {"conversationId": conversation_id, "turnId": turn_id, "options": options}
        return Conversation(self, decode(self._call("fork_conversation_at_turn", arguments), str))

    def update_default_settings(
        self,
        *,
        model_id: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        plan_mode: bool | None = None,
        access: _model.AccessOptions | None = None,
    ) -> None:
        """Changes the settings that the next conversation starts with while none is selected.

        Args:
            model_id: A model's id. An effort or tier that it lacks goes back to its default.
            reasoning_effort: One of the model's efforts.
            service_tier: One of the model's tiers, or `default`.
            approval_preset: The access.
            plan_mode: Whether to plan instead of acting.
            access: Changes to a conversation's access, made after those of `approval_preset`.
        """
        settings = given(
            modelId=model_id,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            planMode=plan_mode,
            access=access,
        )
        arguments = {"settings": settings}
        self._call("update_default_settings", arguments)

    def resolve_approval(
        self,
        approval_id: str,
        decision: _model.ApprovalDecision,
        scope: _model.ApprovalScope | None = None,
        *,
        stop_turn: bool | None = None,
        save_rule: bool | None = None,
        permissions: Sequence[_model.RequestedPermission] | None = None,
    ) -> None:
        """Answers a pending approval of any conversation, a sub-agent's included. The scope defaults to once.

        Args:
            stop_turn: With `deny`: also stop the turn that asks, as `interrupt` does.
            save_rule: Save the one of the approval's `rules` that has this decision. Codex writes it to the user's
                rules file.
            permissions: With `approve`, for an approval of kind `permissions`: grant only these of its
                `requested_permissions`.
        """
        options = given(stopTurn=stop_turn, saveRule=save_rule, permissions=permissions)
        arguments = {"approvalId": approval_id, "decision": decision, "scope": scope, "options": options}
        self._call("resolve_approval", arguments)

    def respond_to_client_request(
        self,
        id: str,
        *,
        answers: Mapping[str, _model.QuestionAnswer] | None = None,
        cancelled: bool | None = None,
        decision: _model.ToolDecision | None = None,
        action: _model.ElicitationAction | None = None,
        content: Mapping[str, Any] | None = None,
    ) -> None:
        """Answers a pending question or confirmation of any conversation, a sub-agent's included.

        Args:
            id: The request's id.
            answers: For questions: the answer to each, by question id.
            cancelled: True dismisses the request.
            decision: For a confirmation: the user's choice.
            action: For an elicitation: the user's choice.
            content: For a form that is accepted: the value of each field.
        """
        payload = given(answers=answers, cancelled=cancelled, decision=decision, action=action, content=content)
        response = given(id=id, payload=payload)
        arguments = {"response": response}
        self._call("respond_to_client_request", arguments)

    def start_live_chat(
        self,
        conversation_id: str,
        sdp: str,
        *,
        model: str | None = None,
        version: _model.RealtimeVersion | None = None,
        voice: str | None = None,
        prompt: str | None = None,
        include_startup_context: bool | None = None,
        flush_transcript_tail_on_session_end: bool | None = None,
    ) -> _model.RealtimeSdp:
        """Experimental. Starts a spoken session over WebRTC, and returns the provider's answer to the offer.

        Args:
            sdp: The WebRTC offer. It needs an audio track and a data channel named `oai-events`.
            model: The realtime model, in place of the configured one.
            version: The version of the provider's protocol. Default `v3`.
            voice: The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice.
            prompt: Replaces the realtime model's instructions. Null gives it none.
            include_startup_context: Whether the model is told of the conversation and its directory. Default True.
            flush_transcript_tail_on_session_end: Whether the agent is given what was said last when the session
                ends. Default False.
        """
        options = given(
            sdp=sdp,
            model=model,
            version=version,
            voice=voice,
            prompt=prompt,
            includeStartupContext=include_startup_context,
            flushTranscriptTailOnSessionEnd=flush_transcript_tail_on_session_end,
        )
        arguments = {"conversationId": conversation_id, "options": options}
        json = self._call("start_live_chat", arguments)
        result: _model.RealtimeSdp = decode(json, _model.RealtimeSdp)
        return result

    def stop_live_chat(self, conversation_id: str) -> None:
        """Experimental. Ends a conversation's realtime session, whoever started it. It loads nothing."""
        arguments = {"conversationId": conversation_id}
        self._call("stop_live_chat", arguments)

    def generate_text(
        self,
        prompt: str,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        output_schema: Any = None,
        attachments: Sequence[_model.Attachment] | None = None,
        tools: _model.GenerateTextTools | None = None,
        timeout_ms: int | float | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
    ) -> _model.GeneratedText:
        """Answers one prompt outside any conversation, with no events and no history. Cancelling interrupts it.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            cwd: The working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            output_schema: A JSON Schema that the answer must fit.
            attachments: Images; other files are refused.
            tools: Lets the model read files. Either way it has the MCP servers and web search of the user's
                configuration.
            timeout_ms: Interrupt and fail with `timeout` after this long. Default 120,000.
            inputs: Images and audio that are not attached files.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            outputSchema=as_output_schema(output_schema),
            attachments=attachments,
            tools=tools,
            timeoutMs=timeout_ms,
            inputs=inputs,
        )
        arguments = {"prompt": prompt, "options": options}
        json = self._call("generate_text", arguments)
        result: _model.GeneratedText = decode(json, _model.GeneratedText)
        return result


class Conversation(ConversationBase):
    """One conversation. Its actions load it if needed, and leave the selection alone."""

    @overload
    def run(
        self,
        prompt: str,
        *,
        output_type: type[_Output],
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        timeout_ms: int | float | None = None,
        requests: _model.RequestPolicy | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        max_tokens: int | None = None,
        retry: _model.RetryOptions | bool | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        on_approval: ApprovalHandler | None = None,
        on_client_request: ClientRequestHandler | None = None,
    ) -> _model.RunResult[_Output]: ...

    @overload
    def run(
        self,
        prompt: str,
        *,
        output_type: None = None,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        timeout_ms: int | float | None = None,
        requests: _model.RequestPolicy | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        max_tokens: int | None = None,
        retry: _model.RetryOptions | bool | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        on_approval: ApprovalHandler | None = None,
        on_client_request: ClientRequestHandler | None = None,
    ) -> _model.RunResult[Any]: ...

    def run(
        self,
        prompt: str,
        *,
        output_type: type[Any] | None = None,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        timeout_ms: int | float | None = None,
        requests: _model.RequestPolicy | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        max_tokens: int | None = None,
        retry: _model.RetryOptions | bool | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        on_approval: ApprovalHandler | None = None,
        on_client_request: ClientRequestHandler | None = None,
    ) -> _model.RunResult[Any]:
        """Sends a prompt and waits for its turn to end. A failed turn raises `turn_failed`. Requests that no handler
        takes are denied, unless `requests` is `host`. Ctrl-C or cancelling the task interrupts the turn.

        Args:
            output_type: A dataclass, msgspec Struct or pydantic model; `output` is then an instance of it.
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            timeout_ms: Interrupt the turn and fail with `timeout` after this long. By default there is no limit.
            requests: Who answers the requests that no handler takes. Default `deny` for `run` and `host` for
                `stream`.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            max_tokens: Stop the turn and fail with `budget_exceeded` once it has used more tokens than this, with
                its sub-agents.
            retry: Wait and go on after a usage limit, an overload or a lost server. A prompt is never repeated.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            on_approval: Returns `approve`, `deny`, or a decision with its scope and any `ApprovalOptions`. An
                exception denies.
            on_client_request: Answers a question, confirmation or elicitation. An exception refuses it.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            timeoutMs=timeout_ms,
            requests=requests,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            maxTokens=max_tokens,
            retry=retry,
            content=content,
        )
        run = Run(prompt, options, output_type, on_approval, on_client_request)
        return run.result(self._call("run", run.arguments, run.handlers))

    @overload
    def stream(
        self,
        prompt: str,
        *,
        output_type: type[_Output],
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        timeout_ms: int | float | None = None,
        requests: _model.RequestPolicy | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        max_tokens: int | None = None,
        retry: _model.RetryOptions | bool | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        on_approval: ApprovalHandler | None = None,
        on_client_request: ClientRequestHandler | None = None,
    ) -> TurnStream[_Output]: ...

    @overload
    def stream(
        self,
        prompt: str,
        *,
        output_type: None = None,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        timeout_ms: int | float | None = None,
        requests: _model.RequestPolicy | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        max_tokens: int | None = None,
        retry: _model.RetryOptions | bool | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        on_approval: ApprovalHandler | None = None,
        on_client_request: ClientRequestHandler | None = None,
    ) -> TurnStream[Any]: ...

    def stream(
        self,
        prompt: str,
        *,
        output_type: type[Any] | None = None,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        timeout_ms: int | float | None = None,
        requests: _model.RequestPolicy | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        max_tokens: int | None = None,
        retry: _model.RetryOptions | bool | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        on_approval: ApprovalHandler | None = None,
        on_client_request: ClientRequestHandler | None = None,
    ) -> TurnStream[Any]:
        """Sends a prompt and yields its turn's events, through `turn.completed`. Answer the requests that no handler
        takes yourself. Leaving early interrupts the turn, or takes the prompt off the queue.

        Args:
            output_type: A dataclass, msgspec Struct or pydantic model; `output` is then an instance of it.
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            timeout_ms: Interrupt the turn and fail with `timeout` after this long. By default there is no limit.
            requests: Who answers the requests that no handler takes. Default `deny` for `run` and `host` for
                `stream`.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            max_tokens: Stop the turn and fail with `budget_exceeded` once it has used more tokens than this, with
                its sub-agents.
            retry: Wait and go on after a usage limit, an overload or a lost server. A prompt is never repeated.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            on_approval: Returns `approve`, `deny`, or a decision with its scope and any `ApprovalOptions`. An
                exception denies.
            on_client_request: Answers a question, confirmation or elicitation. An exception refuses it.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            timeoutMs=timeout_ms,
            requests=requests,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            maxTokens=max_tokens,
            retry=retry,
            content=content,
        )
        run = Run(prompt, options, output_type, on_approval, on_client_request)
        return self._stream(run)

    def load(
        self,
        *,
        cwd: StrPath | None = None,
        loading_strategy: _model.LoadingStrategy | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        extra_params: Mapping[str, Any] | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        content_by_reference: bool | None = None,
        checkpoints: bool | None = None,
        tools: Sequence[Tool | Callable[..., object]] | None = None,
    ) -> None:
        """Loads the latest turns and follows the conversation live. Other actions do this when needed.

        Args:
            cwd: A new working directory.
            loading_strategy: When older history loads. By default as the surface says.
            mcp_servers: Replaces the surface's MCP servers. A server that already runs the conversation keeps those
                that it has.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            extra_params: More parameters for this call's `thread/resume`, untouched. None may bear on access or
                have an option.
            history_items_view: How much of each stored turn is loaded. By default as the surface says. `full` also
                fills the turns held.
            content_by_reference: Keep only references to the large content of the turns that load from now on. By
                default as the surface says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
            tools: Tools that only this conversation and its forks have. The model sees the definitions that it was
                started with.
        """
        options = given(
            cwd=cwd,
            loadingStrategy=loading_strategy,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            extraParams=extra_params,
            historyItemsView=history_items_view,
            contentByReference=content_by_reference,
            checkpoints=checkpoints,
        )
        arguments = {"options": options, **self._link.host.add_toolset(tools)}
        self._call("load", arguments)

    def select(self) -> None:
        """Makes this the selected conversation, and loads it."""
        self._call("select", {})

    def fork(
        self,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        config: Mapping[str, Any] | None = None,
        thread_source: str | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        ephemeral: bool | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        checkpoints: bool | None = None,
    ) -> Conversation:
        """Copies this conversation, which must be idle. The copy is loaded but not selected.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            approval_preset: Its access.
            approval_mode: In place of a preset.
            permission_mode: In place of a preset.
            cwd: Its working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            config: Codex settings for this conversation, by dotted key.
            thread_source: A label that the server stores with it.
            mcp_servers: Replaces the surface's MCP servers.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            reasoning_summary: How much of its reasoning the model sums up. By default as the user's config says, or
                else `auto`.
            extra_params: More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or
                have an option.
            access: Changes to the access that it would otherwise get.
            ephemeral: Store nothing. It ends with its connection to the server, and cannot be forked or have turns
                deleted.
            history_items_view: How much of each stored turn is loaded. By default as a fork's source or the surface
                says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            config=config,
            threadSource=thread_source,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            ephemeral=ephemeral,
            historyItemsView=history_items_view,
            checkpoints=checkpoints,
        )
        arguments = {"options": options}
        return Conversation(self._surface, decode(self._call("fork", arguments), str))

    def fork_turn(
        self,
        turn_id: str,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        config: Mapping[str, Any] | None = None,
        thread_source: str | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        ephemeral: bool | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        checkpoints: bool | None = None,
    ) -> Conversation:
        """Copies this conversation up to and including a finished turn.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            approval_preset: Its access.
            approval_mode: In place of a preset.
            permission_mode: In place of a preset.
            cwd: Its working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            config: Codex settings for this conversation, by dotted key.
            thread_source: A label that the server stores with it.
            mcp_servers: Replaces the surface's MCP servers.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            reasoning_summary: How much of its reasoning the model sums up. By default as the user's config says, or
                else `auto`.
            extra_params: More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or
                have an option.
            access: Changes to the access that it would otherwise get.
            ephemeral: Store nothing. It ends with its connection to the server, and cannot be forked or have turns
                deleted.
            history_items_view: How much of each stored turn is loaded. By default as a fork's source or the surface
                says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            config=config,
            threadSource=thread_source,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            ephemeral=ephemeral,
            historyItemsView=history_items_view,
            checkpoints=checkpoints,
        )
        arguments = {"turnId": turn_id, "options": options}
        return Conversation(self._surface, decode(self._call("fork_turn", arguments), str))

    def send_message(
        self,
        prompt: str,
        *,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        restore_files: bool | None = None,
    ) -> None:
        """Runs a slash command, or sends a prompt or while busy queues it. It returns when the turn is accepted or the
        prompt is queued, not when the turn ends.

        Args:
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            restore_files: For `edit_turn` alone: first undo what the deleted turns did to files, as the other
                rewinding actions can.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            content=content,
            restoreFiles=restore_files,
        )
        arguments = {"prompt": prompt, "options": options}
        self._call("send_message", arguments)

    def steer_message(
        self,
        prompt: str,
        *,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        restore_files: bool | None = None,
    ) -> None:
        """Sends a prompt into the running turn.

        Args:
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            restore_files: For `edit_turn` alone: first undo what the deleted turns did to files, as the other
                rewinding actions can.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            content=content,
            restoreFiles=restore_files,
        )
        arguments = {"prompt": prompt, "options": options}
        self._call("steer_message", arguments)

    def interrupt(self, *, keep_commands: bool | None = None) -> None:
        """Stops the running or starting turn, if there is one, with its commands, sub-agents and host tools.
        `turn.completed` follows from the server.

        Args:
            keep_commands: Leave the turn's commands and sub-agents running.
        """
        options = given(keepCommands=keep_commands)
        arguments = {"options": options}
        self._call("interrupt", arguments)

    def continue_interrupted_turn(self) -> None:
        """Lets the agent go on after its latest turn was interrupted, with no new prompt."""
        self._call("continue_interrupted_turn", {})

    def continue_after_safety_review(self, turn_id: str, findings: _model.MisalignmentErrorDetails) -> None:
        """Goes on with the correction that a safety review proposed, once a person has read its findings.

        Args:
            turn_id: The turn that the review stopped.
            findings: The `misalignment` of that turn's error.
        """
        review = given(turnId=turn_id, findings=findings)
        arguments = {"review": review}
        self._call("continue_after_safety_review", arguments)

    def compact(self) -> None:
        """Starts a turn that compacts the context."""
        self._call("compact", {})

    def start_review(self, *, target: _model.ReviewTarget | None = None) -> None:
        """Starts a turn that reviews code, by default the uncommitted changes.

        Args:
            target: What to review. By default the uncommitted changes.
        """
        options = given(target=target)
        arguments = {"options": options}
        self._call("start_review", arguments)

    def list_background_commands(self) -> list[_model.BackgroundCommand]:
        """Lists the commands that still run, of this turn and of earlier ones, but not those of sub-agents."""
        json = self._call("list_background_commands", {})
        result: list[_model.BackgroundCommand] = decode(json, list[_model.BackgroundCommand])
        return result

    def end_background_commands(self, item_ids: Sequence[str] | None = None) -> None:
        """Kills the commands with these item ids, by default all. One that has ended already is passed over."""
        arguments = {"itemIds": item_ids}
        self._call("end_background_commands", arguments)

    def update_queued_prompt(
        self,
        queued_id: str,
        prompt: str,
        *,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        restore_files: bool | None = None,
    ) -> None:
        """Rewrites a queued prompt in its place; the options are laid over its own.

        Args:
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            restore_files: For `edit_turn` alone: first undo what the deleted turns did to files, as the other
                rewinding actions can.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            content=content,
            restoreFiles=restore_files,
        )
        arguments = {"queuedId": queued_id, "prompt": prompt, "options": options}
        self._call("update_queued_prompt", arguments)

    def delete_queued_prompt(self, queued_id: str) -> None:
        """Takes a prompt off the queue."""
        arguments = {"queuedId": queued_id}
        self._call("delete_queued_prompt", arguments)

    def steer_queued_prompt(
        self,
        queued_id: str,
        prompt: str | None = None,
        *,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        restore_files: bool | None = None,
    ) -> None:
        """Sends a queued prompt now, into the running turn if there is one. A failure puts it back.

        Args:
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            restore_files: For `edit_turn` alone: first undo what the deleted turns did to files, as the other
                rewinding actions can.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            content=content,
            restoreFiles=restore_files,
        )
        arguments = {"queuedId": queued_id, "prompt": prompt, "options": options}
        self._call("steer_queued_prompt", arguments)

    def resolve_approval(
        self,
        approval_id: str,
        decision: _model.ApprovalDecision,
        scope: _model.ApprovalScope | None = None,
        *,
        stop_turn: bool | None = None,
        save_rule: bool | None = None,
        permissions: Sequence[_model.RequestedPermission] | None = None,
    ) -> None:
        """Answers a pending approval of this conversation or, for a root, of a sub-agent under it. The scope defaults
        to once.

        Args:
            stop_turn: With `deny`: also stop the turn that asks, as `interrupt` does.
            save_rule: Save the one of the approval's `rules` that has this decision. Codex writes it to the user's
                rules file.
            permissions: With `approve`, for an approval of kind `permissions`: grant only these of its
                `requested_permissions`.
        """
        options = given(stopTurn=stop_turn, saveRule=save_rule, permissions=permissions)
        arguments = {"approvalId": approval_id, "decision": decision, "scope": scope, "options": options}
        self._call("resolve_approval", arguments)

    def respond_to_client_request(
        self,
        id: str,
        *,
        answers: Mapping[str, _model.QuestionAnswer] | None = None,
        cancelled: bool | None = None,
        decision: _model.ToolDecision | None = None,
        action: _model.ElicitationAction | None = None,
        content: Mapping[str, Any] | None = None,
    ) -> None:
        """Answers a pending question or confirmation of this conversation or, for a root, of a sub-agent.

        Args:
            id: The request's id.
            answers: For questions: the answer to each, by question id.
            cancelled: True dismisses the request.
            decision: For a confirmation: the user's choice.
            action: For an elicitation: the user's choice.
            content: For a form that is accepted: the value of each field.
        """
        payload = given(answers=answers, cancelled=cancelled, decision=decision, action=action, content=content)
        response = given(id=id, payload=payload)
        arguments = {"response": response}
        self._call("respond_to_client_request", arguments)

    def update_settings(
        self,
        *,
        model_id: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        plan_mode: bool | None = None,
        access: _model.AccessOptions | None = None,
    ) -> None:
        """Changes the model, effort, tier, access or plan mode. A running turn keeps its access.

        Args:
            model_id: A model's id. An effort or tier that it lacks goes back to its default.
            reasoning_effort: One of the model's efforts.
            service_tier: One of the model's tiers, or `default`.
            approval_preset: The access.
            plan_mode: Whether to plan instead of acting.
            access: Changes to a conversation's access, made after those of `approval_preset`.
        """
        settings = given(
            modelId=model_id,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            planMode=plan_mode,
            access=access,
        )
        arguments = {"settings": settings}
        self._call("update_settings", arguments)

    def rename(self, title: str) -> None:
        """Gives the conversation a title."""
        arguments = {"title": title}
        self._call("rename", arguments)

    def set_goal(self, objective: str, token_budget: int | None = None) -> None:
        """Sets an objective that the agent keeps starting turns for, until it is met or the budget is spent."""
        arguments = {"objective": objective, "tokenBudget": token_budget}
        self._call("set_goal", arguments)

    def clear_goal(self) -> None:
        """Removes the goal."""
        self._call("clear_goal", {})

    def start_realtime(
        self,
        output_modality: _model.RealtimeModality,
        *,
        transport: _model.RealtimeTransport | None = None,
        model: str | None = None,
        version: _model.RealtimeVersion | None = None,
        voice: str | None = None,
        prompt: str | None = None,
        include_startup_context: bool | None = None,
        flush_transcript_tail_on_session_end: bool | None = None,
    ) -> _model.RealtimeSession:
        """Experimental. Starts a realtime voice session. `realtime.started` or `realtime.error` follows.

        Args:
            output_modality: Whether the model answers in speech or in text.
            transport: How the audio travels. By default through the server's own WebSocket.
            model: The realtime model, in place of the configured one.
            version: The version of the provider's protocol, in place of the configured one.
            voice: The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice.
            prompt: Replaces the realtime model's instructions. Null gives it none.
            include_startup_context: Whether the model is told of the conversation and its directory. Default True.
            flush_transcript_tail_on_session_end: Whether the agent is given what was said last when the session
                ends. Default False.
        """
        options = given(
            outputModality=output_modality,
            transport=transport,
            model=model,
            version=version,
            voice=voice,
            prompt=prompt,
            includeStartupContext=include_startup_context,
            flushTranscriptTailOnSessionEnd=flush_transcript_tail_on_session_end,
        )
        arguments = {"options": options}
        json = self._call("start_realtime", arguments)
        result: _model.RealtimeSession = decode(json, _model.RealtimeSession)
        return result

    def append_realtime_audio(self, audio: _model.RealtimeAudioInput) -> None:
        """Experimental. Sends a piece of the user's speech into the realtime session."""
        arguments = {"audio": audio}
        self._call("append_realtime_audio", arguments)

    def append_realtime_text(self, text: str, role: _model.RealtimeRole | None = None) -> None:
        """Experimental. Adds a text to the realtime session, by default as the user's."""
        arguments = {"text": text, "role": role}
        self._call("append_realtime_text", arguments)

    def append_realtime_speech(self, text: str) -> None:
        """Experimental. Gives the realtime model a text to say."""
        arguments = {"text": text}
        self._call("append_realtime_speech", arguments)

    def stop_realtime(self) -> None:
        """Experimental. Ends the realtime session, if there is one."""
        self._call("stop_realtime", {})

    def list_mcp_servers(self) -> list[_model.McpServerInfo]:
        """Lists this conversation's MCP servers, the host's included, with their state and tools."""
        json = self._call("list_mcp_servers", {})
        result: list[_model.McpServerInfo] = decode(json, list[_model.McpServerInfo])
        return result

    def start_mcp_login(
        self,
        name: str,
        *,
        scopes: Sequence[str] | None = None,
        timeout_ms: int | float | None = None,
    ) -> _model.McpLogin:
        """Starts a sign-in to one of those servers. `mcpServer.loginCompleted` tells the surface the outcome.

        Args:
            scopes: The OAuth scopes to ask for. By default the server's.
            timeout_ms: How long the user has to finish.
        """
        options = given(scopes=scopes, timeoutMs=timeout_ms)
        arguments = {"name": name, "options": options}
        json = self._call("start_mcp_login", arguments)
        result: _model.McpLogin = decode(json, _model.McpLogin)
        return result

    def read_history(self) -> _model.History:
        """Loads every page and returns the whole transcript, also during a turn, and also of a conversation that is
        archived or that another process has open.
        """
        json = self._call("read_history", {})
        result: _model.History = decode(json, _model.History)
        return result

    def load_older_history(self) -> _model.HistoryPage:
        """Loads one older page. Concurrent calls share it, and a failed page can be asked for again."""
        json = self._call("load_older_history", {})
        result: _model.HistoryPage = decode(json, _model.HistoryPage)
        return result

    def load_turn_history(self, turn_id: str) -> None:
        """Loads all of a turn that is held as a summary. Concurrent calls for one turn share the read."""
        arguments = {"turnId": turn_id}
        self._call("load_turn_history", arguments)

    def read_content(self, content_id: str, offset: int) -> _model.ContentChunk:
        """Reads up to 64 KiB of an image, a diff or a tool's output that a loaded message holds or refers to."""
        arguments = {"contentId": content_id, "offset": offset}
        json = self._call("read_content", arguments)
        result: _model.ContentChunk = decode(json, _model.ContentChunk)
        return result

    def resolve_content(self, reference: str) -> str:
        """Gives the whole text that a content id or a `conversation-image:` URL names. An image's is its data URL."""
        arguments = {"reference": reference}
        json = self._call("resolve_content", arguments)
        result: str = decode(json, str)
        return result

    def read_prompt_history(self) -> _model.PromptHistory:
        """Reads the prompts of the last 100 turns without loading the conversation."""
        json = self._call("read_prompt_history", {})
        result: _model.PromptHistory = decode(json, _model.PromptHistory)
        return result

    def delete_turn(self, turn_id: str, *, restore_files: bool | None = None) -> None:
        """Deletes a turn and all later ones. Files on disk stay as they are, unless `restore_files` is given.

        Args:
            restore_files: First undo what the deleted turns did to files. A conflict fails with `file_conflict` and
                changes nothing.
        """
        options = given(restoreFiles=restore_files)
        arguments = {"turnId": turn_id, "options": options}
        self._call("delete_turn", arguments)

    def edit_turn(
        self,
        turn_id: str,
        prompt: str,
        *,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        restore_files: bool | None = None,
    ) -> None:
        """Deletes a turn and all later ones, and sends a new text with that turn's attachments, skills and inputs. A
        mention stays if its label is still in the text.

        Args:
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            restore_files: For `edit_turn` alone: first undo what the deleted turns did to files, as the other
                rewinding actions can.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            content=content,
            restoreFiles=restore_files,
        )
        arguments = {"turnId": turn_id, "prompt": prompt, "options": options}
        self._call("edit_turn", arguments)

    def retry_turn(self, turn_id: str, *, restore_files: bool | None = None) -> None:
        """Deletes a turn and all later ones, and sends its prompt again.

        Args:
            restore_files: First undo what the deleted turns did to files. A conflict fails with `file_conflict` and
                changes nothing.
        """
        options = given(restoreFiles=restore_files)
        arguments = {"turnId": turn_id, "options": options}
        self._call("retry_turn", arguments)

    def restore_files(
        self,
        turn_id: str,
        *,
        dry_run: bool | None = None,
        force: bool | None = None,
    ) -> _model.RestoreResult:
        """Undoes what a turn and all later ones did to files. The turns need checkpoints, and stay in the conversation.
        If there are conflicts, nothing is touched without `force`.

        Args:
            dry_run: Give the result that the call would give, and change no file.
            force: Go on despite conflicts. `undo_restore` brings back what that overwrites.
        """
        options = given(dryRun=dry_run, force=force)
        arguments = {"turnId": turn_id, "options": options}
        json = self._call("restore_files", arguments)
        result: _model.RestoreResult = decode(json, _model.RestoreResult)
        return result

    def undo_restore(self, *, dry_run: bool | None = None, force: bool | None = None) -> _model.RestoreResult:
        """Takes back the latest restore, and so brings back whatever a forced one overwrote.

        Args:
            dry_run: Give the result that the call would give, and change no file.
            force: Go on despite conflicts. `undo_restore` brings back what that overwrites.
        """
        options = given(dryRun=dry_run, force=force)
        arguments = {"options": options}
        json = self._call("undo_restore", arguments)
        result: _model.RestoreResult = decode(json, _model.RestoreResult)
        return result

    def read_turn_diff(self, turn_id: str) -> _model.TurnDiff:
        """Reads all that changed in files during a finished turn that has checkpoints."""
        arguments = {"turnId": turn_id}
        json = self._call("read_turn_diff", arguments)
        result: _model.TurnDiff = decode(json, _model.TurnDiff)
        return result


class AsyncCodexSurface(AsyncSurfaceBase):
    """Drives Codex from one asyncio loop. Use it in an `async with` block, or await `close`."""

    def __init__(
        self,
        *,
        cwd: StrPath | None = None,
        codex_home: StrPath | None = None,
        client_info: _model.ClientInfo | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        conversation_defaults: _model.ConversationDefaults | None = None,
        conversation_limit: int | None = None,
        auto_select_first_conversation: bool | None = None,
        loading_strategy: _model.LoadingStrategy | None = None,
        use_configured_model_provider: bool | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        transport: _model.TransportOptions | None = None,
        request_timeout_ms: int | float | None = None,
        reconnect: bool | None = None,
        reconnect_delay_ms: int | float | None = None,
        reconnect_attempts: int | None = None,
        replay_bytes: int | None = None,
        max_lag_bytes: int | None = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        stream_reasoning: bool | None = None,
        mcp_elicitation: bool | None = None,
        capabilities: Mapping[str, Any] | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        content_by_reference: bool | None = None,
        release_idle_after_ms: int | float | None = None,
        catalog_icons: bool | None = None,
        markdown_images: bool | None = None,
        checkpoints: bool | None = None,
        checkpoint_store: _model.CheckpointStoreOptions | None = None,
        hook_timeout_ms: int | float | None = None,
        hooks: AgentHooks | None = None,
        tools: Sequence[Tool | Callable[..., object]] | None = None,
        configure_conversation: Configurer | Sequence[Configurer] | None = None,
        on_listener_error: Callable[[BaseException], object] | None = None,
        on_stderr: Callable[[str], object] | None = None,
        on_exit: Callable[[_model.ServerExit], object] | None = None,
        on_unknown_notification: Callable[[_model.UnknownNotification], object] | None = None,
        server_requests: Mapping[str, Callable[[Any], object]] | None = None,
    ) -> None:
        """Checks the options and starts nothing; the first action connects.

        Args:
            cwd: The directory of new conversations and of the skill and permission catalogs.
            codex_home: The server's `CODEX_HOME`, an absolute path. By default it is inherited.
            client_info: How the host introduces itself to the server.
            approval_preset: The access of new conversations, and the most that a stored one gets. By default at
                most `ask-for-approval`.
            approval_mode: In place of a preset. Default `never` once `permission_mode` is given.
            permission_mode: In place of a preset. Default `read-only` once `approval_mode` is given.
            conversation_defaults: The model settings of new conversations.
            conversation_limit: The most conversations in a snapshot's list. Default 1,000.
            auto_select_first_conversation: Whether a call of `connect` selects and loads the latest conversation,
                which resumes its goal. Default True.
            loading_strategy: When older history loads. Default `lazy`.
            use_configured_model_provider: Load and fork with the provider now configured, not the one that the
                conversation began with.
            mcp_servers: MCP servers for every conversation.
            transport: The way to the server. By default a child process.
            request_timeout_ms: How long the server has to answer a request. Default 15,000, and 120,000 to delete
                turns.
            reconnect: Whether to reconnect unasked after losing the server. Default True.
            reconnect_delay_ms: The wait before the first attempt, doubled for each next one up to 10 s. Default
                250.
            reconnect_attempts: How many attempts may fail, or end within 30 s, before the surface gives up. Default
                8.
            replay_bytes: How many bytes of recent events are kept for `since`. Default 8 MiB.
            max_lag_bytes: How many bytes a subscriber may fall behind before it is resynchronized. Default 64 MiB.
            trust_project: Record each directory that the host names as trusted in the user's config, so that its
                own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            stream_reasoning: Publish `reasoning.delta` as the model sums up its reasoning. By default a summary
                comes only when it is whole.
            mcp_elicitation: Put the forms and links of MCP servers to the host, as client requests. By default they
                are refused.
            capabilities: Laid over the capabilities that `initialize` declares, in the server's own words.
            history_items_view: How much of each stored turn is loaded. Default `full`.
            content_by_reference: Keep only references to the images, large diffs and large tool outputs of stored
                turns.
            release_idle_after_ms: Free a conversation, here and in the server, once nothing has used it for this
                long. By default none is freed.
            catalog_icons: Read the icon files of skills and plugins, and give them as data URLs.
            markdown_images: Turn each Markdown image that the agent takes from the conversation's directory into a
                data URL.
            checkpoints: Record each conversation's directory before and after every turn, for `restore_files`. It
                needs git.
            checkpoint_store: Where checkpoints are kept, and how much of them.
            hook_timeout_ms: How long one of the host's hooks may take before it counts as having blocked. Default
                60,000.
            hooks: Functions that watch the agent's work, and may block it or add to it.
            tools: Typed functions, plain or async, that the model may call.
            configure_conversation: Runs before a conversation is created, forked or loaded, and may add
                instructions and settings.
            on_listener_error: Gets whatever a listener or handler raises. By default it is logged.
            on_stderr: Gets what the child process writes to stderr.
            on_exit: Is told how the child process ended.
            on_unknown_notification: Gets each notification that this release does not know.
            server_requests: Answers the server's requests that the surface does not serve, by method: from
                parameters to result.
        """
        options = given(
            cwd=cwd,
            codexHome=codex_home,
            clientInfo=client_info,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            conversationDefaults=conversation_defaults,
            conversationLimit=conversation_limit,
            autoSelectFirstConversation=auto_select_first_conversation,
            loadingStrategy=loading_strategy,
            useConfiguredModelProvider=use_configured_model_provider,
            mcpServers=mcp_servers,
            transport=transport,
            requestTimeoutMs=request_timeout_ms,
            reconnect=reconnect,
            reconnectDelayMs=reconnect_delay_ms,
            reconnectAttempts=reconnect_attempts,
            replayBytes=replay_bytes,
            maxLagBytes=max_lag_bytes,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            streamReasoning=stream_reasoning,
            mcpElicitation=mcp_elicitation,
            capabilities=capabilities,
            historyItemsView=history_items_view,
            contentByReference=content_by_reference,
            releaseIdleAfterMs=release_idle_after_ms,
            catalogIcons=catalog_icons,
            markdownImages=markdown_images,
            checkpoints=checkpoints,
            checkpointStore=checkpoint_store,
            hookTimeoutMs=hook_timeout_ms,
        )
        host = Host(
            hooks=hooks,
            tools=tools,
            configure_conversation=configure_conversation,
            on_listener_error=on_listener_error,
            on_stderr=on_stderr,
            on_exit=on_exit,
            on_unknown_notification=on_unknown_notification,
            server_requests=server_requests,
        )
        super().__init__(options, host)

    def conversation(self, conversation_id: str) -> AsyncConversation:
        """The handle of a conversation. Nothing is loaded until one of its actions needs it."""
        return AsyncConversation(self, self._check_id(conversation_id))

    async def connect(self) -> None:
        """Starts or reaches the server, and loads the account, catalogs and conversation list. Every action that needs
        the server does this first; concurrent calls share one attempt. Only this action goes on to select the latest
        conversation.
        """
        await self._call("connect", {})

    async def request(self, method: str, params: Any = None) -> Any:
        """Sends any app-server request and returns its result, untouched."""
        arguments = {"method": method, "params": params}
        json = await self._call("request", arguments)
        result: Any = decode(json, Any)
        return result

    async def refresh_account(self) -> None:
        """Reads the account again, and then the catalogs and the conversation list."""
        await self._call("refresh_account", {})

    async def login_with_api_key(self, api_key: str) -> None:
        """Signs in with an OpenAI API key."""
        arguments = {"apiKey": api_key}
        await self._call("login_with_api_key", arguments)

    async def start_chat_gpt_login(self) -> _model.ChatgptLogin:
        """Starts a sign-in that the user finishes in a browser. `authentication.changed` tells the outcome."""
        json = await self._call("start_chat_gpt_login", {})
        result: _model.ChatgptLogin = decode(json, _model.ChatgptLogin)
        return result

    async def start_chat_gpt_device_code_login(self) -> _model.DeviceCodeLogin:
        """Starts a sign-in that the user finishes on any device, with a code."""
        json = await self._call("start_chat_gpt_device_code_login", {})
        result: _model.DeviceCodeLogin = decode(json, _model.DeviceCodeLogin)
        return result

    async def cancel_login(self, login_id: str | None = None) -> None:
        """Cancels a sign-in, by default the current one."""
        arguments = {"loginId": login_id}
        await self._call("cancel_login", arguments)

    async def logout(self) -> None:
        """Signs out, and clears what belongs to the account."""
        await self._call("logout", {})

    async def read_rate_limits(self, *, exclude_reset_credit_details: bool | None = None) -> _model.RateLimits:
        """Reads the account's usage limits.

        Args:
            exclude_reset_credit_details: Count reset credits without listing them.
        """
        options = given(excludeResetCreditDetails=exclude_reset_credit_details)
        arguments = {"options": options}
        json = await self._call("read_rate_limits", arguments)
        result: _model.RateLimits = decode(json, _model.RateLimits)
        return result

    async def read_account_usage(self) -> _model.AccountUsage:
        """Reads the tokens that a ChatGPT account has used, in all and by day."""
        json = await self._call("read_account_usage", {})
        result: _model.AccountUsage = decode(json, _model.AccountUsage)
        return result

    async def consume_rate_limit_reset_credit(
        self,
        idempotency_key: str,
        *,
        credit_id: str | None = None,
    ) -> _model.ResetCreditResult:
        """Spends one of the account's credits to reset its usage limits. Read the limits again afterwards.

        Args:
            idempotency_key: Names the attempt, for example by a UUID. Repeating it with the same key spends no
                second credit.
            credit_id: The credit. By default the server picks one.
        """
        request = given(idempotencyKey=idempotency_key, creditId=credit_id)
        arguments = {"request": request}
        json = await self._call("consume_rate_limit_reset_credit", arguments)
        result: _model.ResetCreditResult = decode(json, _model.ResetCreditResult)
        return result

    async def read_config_requirements(self) -> Any:
        """Reads the limits that an administrator has put on this installation, or None."""
        json = await self._call("read_config_requirements", {})
        result: Any = decode(json, Any)
        return result

    async def list_models(
        self,
        *,
        include_hidden: bool | None = None,
        force_reload: bool | None = None,
    ) -> list[_model.Model]:
        """Lists the models on offer.

        Args:
            include_hidden: Also list hidden models.
            force_reload: Ask the server even if the catalog is loaded. Default True.
        """
        options = given(includeHidden=include_hidden, forceReload=force_reload)
        arguments = {"options": options}
        json = await self._call("list_models", arguments)
        result: list[_model.Model] = decode(json, list[_model.Model])
        return result

    async def list_skills(self, *, cwd: StrPath | None = None, force_reload: bool | None = None) -> list[_model.Skill]:
        """Lists the enabled skills of a directory.

        Args:
            cwd: The directory whose skills to list. By default the surface's.
            force_reload: Make the server scan its disk again.
        """
        options = given(cwd=cwd, forceReload=force_reload)
        arguments = {"options": options}
        json = await self._call("list_skills", arguments)
        result: list[_model.Skill] = decode(json, list[_model.Skill])
        return result

    async def read_windows_sandbox(self) -> _model.WindowsSandbox:
        """Reads whether the sandbox of a server on Windows is set up."""
        json = await self._call("read_windows_sandbox", {})
        result: _model.WindowsSandbox = decode(json, _model.WindowsSandbox)
        return result

    async def set_up_windows_sandbox(self, mode: _model.WindowsSandboxMode, *, cwd: StrPath | None = None) -> None:
        """Sets up the sandbox of a server on Windows, and waits for that to end. Codex records the mode in the user's
        config, for conversations that it loads from then on.

        Args:
            cwd: The directory that the agent will work in. By default that of a new conversation.
        """
        options = given(cwd=cwd)
        arguments = {"mode": mode, "options": options}
        await self._call("set_up_windows_sandbox", arguments)

    async def read_config(self, *, cwd: StrPath | None = None) -> _model.EffectiveConfig:
        """Reads the Codex settings that hold in a directory, and where each comes from.

        Args:
            cwd: The directory, whose own settings count if it is trusted. By default the surface's.
        """
        options = given(cwd=cwd)
        arguments = {"options": options}
        json = await self._call("read_config", arguments)
        result: _model.EffectiveConfig = decode(json, _model.EffectiveConfig)
        return result

    async def write_config(self, key: str, value: Any, *, merge: bool | None = None) -> _model.ConfigWritten:
        """Sets a dotted key in the user's `config.toml`, for every Codex client. A conversation gets the change when
        the server next loads it.

        Args:
            merge: Add a table's keys to the table that is there, instead of replacing it.
        """
        options = given(merge=merge)
        arguments = {"key": key, "value": value, "options": options}
        json = await self._call("write_config", arguments)
        result: _model.ConfigWritten = decode(json, _model.ConfigWritten)
        return result

    async def remove_config(self, key: str) -> _model.ConfigWritten:
        """Takes a dotted key out of the user's `config.toml`."""
        arguments = {"key": key}
        json = await self._call("remove_config", arguments)
        result: _model.ConfigWritten = decode(json, _model.ConfigWritten)
        return result

    async def list_mcp_servers(self) -> list[_model.McpServerInfo]:
        """Lists the MCP servers of the user's settings, with their tools. Codex starts each to ask it."""
        json = await self._call("list_mcp_servers", {})
        result: list[_model.McpServerInfo] = decode(json, list[_model.McpServerInfo])
        return result

    async def start_mcp_login(
        self,
        name: str,
        *,
        scopes: Sequence[str] | None = None,
        timeout_ms: int | float | None = None,
    ) -> _model.McpLogin:
        """Starts a sign-in to an MCP server of the user's settings. `mcpServer.loginCompleted` tells the outcome.

        Args:
            scopes: The OAuth scopes to ask for. By default the server's.
            timeout_ms: How long the user has to finish.
        """
        options = given(scopes=scopes, timeoutMs=timeout_ms)
        arguments = {"name": name, "options": options}
        json = await self._call("start_mcp_login", arguments)
        result: _model.McpLogin = decode(json, _model.McpLogin)
        return result

    async def read_remote_control_status(self) -> _model.RemoteControlStatus:
        """Reads the state of the remote-control link."""
        json = await self._call("read_remote_control_status", {})
        result: _model.RemoteControlStatus = decode(json, _model.RemoteControlStatus)
        return result

    async def enable_remote_control(self, *, ephemeral: bool | None = None) -> _model.RemoteControlStatus:
        """Lets the user's other devices reach this server.

        Args:
            ephemeral: Change the running server only, not its saved setting.
        """
        options = given(ephemeral=ephemeral)
        arguments = {"options": options}
        json = await self._call("enable_remote_control", arguments)
        result: _model.RemoteControlStatus = decode(json, _model.RemoteControlStatus)
        return result

    async def disable_remote_control(self, *, ephemeral: bool | None = None) -> _model.RemoteControlStatus:
        """Cuts the remote-control link.

        Args:
            ephemeral: Change the running server only, not its saved setting.
        """
        options = given(ephemeral=ephemeral)
        arguments = {"options": options}
        json = await self._call("disable_remote_control", arguments)
        result: _model.RemoteControlStatus = decode(json, _model.RemoteControlStatus)
        return result

    async def start_remote_control_pairing(self, *, manual_code: bool | None = None) -> _model.RemoteControlPairing:
        """Invites another device.

        Args:
            manual_code: Also make a code that can be typed.
        """
        options = given(manualCode=manual_code)
        arguments = {"options": options}
        json = await self._call("start_remote_control_pairing", arguments)
        result: _model.RemoteControlPairing = decode(json, _model.RemoteControlPairing)
        return result

    async def read_remote_control_pairing_status(
        self,
        *,
        pairing_code: str | None = None,
        manual_pairing_code: str | None = None,
    ) -> _model.RemoteControlPairingStatus:
        """Reads whether an invitation was taken.

        Args:
            pairing_code: The code shown as a QR code.
            manual_pairing_code: The code to type.
        """
        codes = given(pairingCode=pairing_code, manualPairingCode=manual_pairing_code)
        arguments = {"codes": codes}
        json = await self._call("read_remote_control_pairing_status", arguments)
        result: _model.RemoteControlPairingStatus = decode(json, _model.RemoteControlPairingStatus)
        return result

    async def list_remote_control_clients(
        self,
        environment_id: str,
        *,
        cursor: str | None = None,
        limit: int | None = None,
        order: _model.SortOrder | None = None,
    ) -> _model.RemoteControlClients:
        """Lists a page of paired devices.

        Args:
            environment_id: The id that they paired with.
            cursor: The `next_cursor` of the page before.
            limit: The most to return.
            order: Their order.
        """
        query = given(environmentId=environment_id, cursor=cursor, limit=limit, order=order)
        arguments = {"query": query}
        json = await self._call("list_remote_control_clients", arguments)
        result: _model.RemoteControlClients = decode(json, _model.RemoteControlClients)
        return result

    async def revoke_remote_control_client(self, environment_id: str, client_id: str) -> None:
        """Unpairs a device.

        Args:
            environment_id: The id that it paired with.
            client_id: Its id.
        """
        client = given(environmentId=environment_id, clientId=client_id)
        arguments = {"client": client}
        await self._call("revoke_remote_control_client", arguments)

    async def list_conversations(
        self,
        *,
        archived: bool | None = None,
        cwd: Sequence[StrPath] | None = None,
        limit: int | None = None,
        search_term: str | None = None,
        model_providers: Sequence[str] | None = None,
        sources: Sequence[_model.ConversationSource] | None = None,
        parent_conversation_id: str | None = None,
        sort_by: _model.ConversationSortKey | None = None,
        oldest_first: bool | None = None,
        cursor: str | None = None,
    ) -> list[_model.ConversationSummary]:
        """Asks the server for conversations of every provider, latest first. The snapshot's list does not change.

        Args:
            archived: List the archived ones instead.
            cwd: Only those in one of these directories.
            limit: The most to return. By default all, or for one page 25; a page holds at most 100.
            search_term: Only those whose title holds this text.
            model_providers: Only those that began with one of these model providers. By default all.
            sources: Only those that were started in one of these ways. By default those that a person works in.
            parent_conversation_id: Only the sub-agents that this conversation started.
            sort_by: The time to sort by. Default `updated_at`.
            oldest_first: Put the oldest first.
            cursor: Go on from a page's `next_cursor`. Give the other options as for that page.
        """
        options = given(
            archived=archived,
            cwd=cwd,
            limit=limit,
            searchTerm=search_term,
            modelProviders=model_providers,
            sources=sources,
            parentConversationId=parent_conversation_id,
            sortBy=sort_by,
            oldestFirst=oldest_first,
            cursor=cursor,
        )
        arguments = {"options": options}
        json = await self._call("list_conversations", arguments)
        result: list[_model.ConversationSummary] = decode(json, list[_model.ConversationSummary])
        return result

    async def list_conversation_page(
        self,
        *,
        archived: bool | None = None,
        cwd: Sequence[StrPath] | None = None,
        limit: int | None = None,
        search_term: str | None = None,
        model_providers: Sequence[str] | None = None,
        sources: Sequence[_model.ConversationSource] | None = None,
        parent_conversation_id: str | None = None,
        sort_by: _model.ConversationSortKey | None = None,
        oldest_first: bool | None = None,
        cursor: str | None = None,
    ) -> _model.ConversationPage:
        """Asks the server for one page of conversations, and the cursor of the next.

        Args:
            archived: List the archived ones instead.
            cwd: Only those in one of these directories.
            limit: The most to return. By default all, or for one page 25; a page holds at most 100.
            search_term: Only those whose title holds this text.
            model_providers: Only those that began with one of these model providers. By default all.
            sources: Only those that were started in one of these ways. By default those that a person works in.
            parent_conversation_id: Only the sub-agents that this conversation started.
            sort_by: The time to sort by. Default `updated_at`.
            oldest_first: Put the oldest first.
            cursor: Go on from a page's `next_cursor`. Give the other options as for that page.
        """
        options = given(
            archived=archived,
            cwd=cwd,
            limit=limit,
            searchTerm=search_term,
            modelProviders=model_providers,
            sources=sources,
            parentConversationId=parent_conversation_id,
            sortBy=sort_by,
            oldestFirst=oldest_first,
            cursor=cursor,
        )
        arguments = {"options": options}
        json = await self._call("list_conversation_page", arguments)
        result: _model.ConversationPage = decode(json, _model.ConversationPage)
        return result

    async def refresh_conversations(self) -> None:
        """Reads the snapshot's conversation list again."""
        await self._call("refresh_conversations", {})

    async def read_conversation_summary(self, conversation_id: str) -> _model.ConversationSummary:
        """Reads one conversation's summary without loading it."""
        arguments = {"conversationId": conversation_id}
        json = await self._call("read_conversation_summary", arguments)
        result: _model.ConversationSummary = decode(json, _model.ConversationSummary)
        return result

    async def archive_conversation(self, conversation_id: str) -> None:
        """Archives a conversation. Its pending requests resolve, and it leaves the list."""
        arguments = {"conversationId": conversation_id}
        await self._call("archive_conversation", arguments)

    async def unarchive_conversation(self, conversation_id: str) -> None:
        """Brings an archived conversation back to the list."""
        arguments = {"conversationId": conversation_id}
        await self._call("unarchive_conversation", arguments)

    async def delete_conversation(self, conversation_id: str) -> None:
        """Deletes a conversation for good."""
        arguments = {"conversationId": conversation_id}
        await self._call("delete_conversation", arguments)

    async def create_conversation(
        self,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        config: Mapping[str, Any] | None = None,
        thread_source: str | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        ephemeral: bool | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        checkpoints: bool | None = None,
        tools: Sequence[Tool | Callable[..., object]] | None = None,
    ) -> str:
        """Creates and selects a conversation, and returns its id.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            approval_preset: Its access.
            approval_mode: In place of a preset.
            permission_mode: In place of a preset.
            cwd: Its working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            config: Codex settings for this conversation, by dotted key.
            thread_source: A label that the server stores with it.
            mcp_servers: Replaces the surface's MCP servers.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            reasoning_summary: How much of its reasoning the model sums up. By default as the user's config says, or
                else `auto`.
            extra_params: More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or
                have an option.
            access: Changes to the access that it would otherwise get.
            ephemeral: Store nothing. It ends with its connection to the server, and cannot be forked or have turns
                deleted.
            history_items_view: How much of each stored turn is loaded. By default as a fork's source or the surface
                says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
            tools: Tools that only this conversation and its forks have. The model sees the definitions that it was
                started with.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            config=config,
            threadSource=thread_source,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            ephemeral=ephemeral,
            historyItemsView=history_items_view,
            checkpoints=checkpoints,
        )
        arguments = {"options": options, **self._link.host.add_toolset(tools)}
        json = await self._call("create_conversation", arguments)
        result: str = decode(json, str)
        return result

    async def start_conversation(
        self,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        config: Mapping[str, Any] | None = None,
        thread_source: str | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        ephemeral: bool | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        checkpoints: bool | None = None,
        tools: Sequence[Tool | Callable[..., object]] | None = None,
    ) -> AsyncConversation:
        """Creates and selects a conversation, and returns its handle. Later ones do not inherit its access.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            approval_preset: Its access.
            approval_mode: In place of a preset.
            permission_mode: In place of a preset.
            cwd: Its working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            config: Codex settings for this conversation, by dotted key.
            thread_source: A label that the server stores with it.
            mcp_servers: Replaces the surface's MCP servers.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            reasoning_summary: How much of its reasoning the model sums up. By default as the user's config says, or
                else `auto`.
            extra_params: More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or
                have an option.
            access: Changes to the access that it would otherwise get.
            ephemeral: Store nothing. It ends with its connection to the server, and cannot be forked or have turns
                deleted.
            history_items_view: How much of each stored turn is loaded. By default as a fork's source or the surface
                says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
            tools: Tools that only this conversation and its forks have. The model sees the definitions that it was
                started with.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            config=config,
            threadSource=thread_source,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            ephemeral=ephemeral,
            historyItemsView=history_items_view,
            checkpoints=checkpoints,
        )
        arguments = {"options": options, **self._link.host.add_toolset(tools)}
        return AsyncConversation(self, decode(await self._call("start_conversation", arguments), str))

    async def select_conversation(self, conversation_id: str) -> None:
        """Selects a conversation and loads its latest turns."""
        arguments = {"conversationId": conversation_id}
        await self._call("select_conversation", arguments)

    async def fork_conversation(
        self,
        conversation_id: str,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        config: Mapping[str, Any] | None = None,
        thread_source: str | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        ephemeral: bool | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        checkpoints: bool | None = None,
    ) -> AsyncConversation:
        """Copies an idle conversation. The copy is loaded but not selected.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            approval_preset: Its access.
            approval_mode: In place of a preset.
            permission_mode: In place of a preset.
            cwd: Its working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            config: Codex settings for this conversation, by dotted key.
            thread_source: A label that the server stores with it.
            mcp_servers: Replaces the surface's MCP servers.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            reasoning_summary: How much of its reasoning the model sums up. By default as the user's config says, or
                else `auto`.
            extra_params: More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or
                have an option.
            access: Changes to the access that it would otherwise get.
            ephemeral: Store nothing. It ends with its connection to the server, and cannot be forked or have turns
                deleted.
            history_items_view: How much of each stored turn is loaded. By default as a fork's source or the surface
                says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            config=config,
            threadSource=thread_source,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            ephemeral=ephemeral,
            historyItemsView=history_items_view,
            checkpoints=checkpoints,
        )
        arguments = {"conversationId": conversation_id, "options": options}
        return AsyncConversation(self, decode(await self._call("fork_conversation", arguments), str))

    async def fork_conversation_at_turn(
        self,
        conversation_id: str,
        turn_id: str,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        config: Mapping[str, Any] | None = None,
        thread_source: str | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        ephemeral: bool | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        checkpoints: bool | None = None,
    ) -> AsyncConversation:
        """Copies a conversation up to and including a finished turn.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            approval_preset: Its access.
            approval_mode: In place of a preset.
            permission_mode: In place of a preset.
            cwd: Its working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            config: Codex settings for this conversation, by dotted key.
            thread_source: A label that the server stores with it.
            mcp_servers: Replaces the surface's MCP servers.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            reasoning_summary: How much of its reasoning the model sums up. By default as the user's config says, or
                else `auto`.
            extra_params: More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or
                have an option.
            access: Changes to the access that it would otherwise get.
            ephemeral: Store nothing. It ends with its connection to the server, and cannot be forked or have turns
                deleted.
            history_items_view: How much of each stored turn is loaded. By default as a fork's source or the surface
                says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            config=config,
            threadSource=thread_source,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            ephemeral=ephemeral,
            historyItemsView=history_items_view,
            checkpoints=checkpoints,
        )
        arguments = {"conversationId": conversation_id, "turnId": turn_id, "options": options}
        return AsyncConversation(self, decode(await self._call("fork_conversation_at_turn", arguments), str))

    async def update_default_settings(
        self,
        *,
        model_id: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        plan_mode: bool | None = None,
        access: _model.AccessOptions | None = None,
    ) -> None:
        """Changes the settings that the next conversation starts with while none is selected.

        Args:
            model_id: A model's id. An effort or tier that it lacks goes back to its default.
            reasoning_effort: One of the model's efforts.
            service_tier: One of the model's tiers, or `default`.
            approval_preset: The access.
            plan_mode: Whether to plan instead of acting.
            access: Changes to a conversation's access, made after those of `approval_preset`.
        """
        settings = given(
            modelId=model_id,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            planMode=plan_mode,
            access=access,
        )
        arguments = {"settings": settings}
        await self._call("update_default_settings", arguments)

    async def resolve_approval(
        self,
        approval_id: str,
        decision: _model.ApprovalDecision,
        scope: _model.ApprovalScope | None = None,
        *,
        stop_turn: bool | None = None,
        save_rule: bool | None = None,
        permissions: Sequence[_model.RequestedPermission] | None = None,
    ) -> None:
        """Answers a pending approval of any conversation, a sub-agent's included. The scope defaults to once.

        Args:
            stop_turn: With `deny`: also stop the turn that asks, as `interrupt` does.
            save_rule: Save the one of the approval's `rules` that has this decision. Codex writes it to the user's
                rules file.
            permissions: With `approve`, for an approval of kind `permissions`: grant only these of its
                `requested_permissions`.
        """
        options = given(stopTurn=stop_turn, saveRule=save_rule, permissions=permissions)
        arguments = {"approvalId": approval_id, "decision": decision, "scope": scope, "options": options}
        await self._call("resolve_approval", arguments)

    async def respond_to_client_request(
        self,
        id: str,
        *,
        answers: Mapping[str, _model.QuestionAnswer] | None = None,
        cancelled: bool | None = None,
        decision: _model.ToolDecision | None = None,
        action: _model.ElicitationAction | None = None,
        content: Mapping[str, Any] | None = None,
    ) -> None:
        """Answers a pending question or confirmation of any conversation, a sub-agent's included.

        Args:
            id: The request's id.
            answers: For questions: the answer to each, by question id.
            cancelled: True dismisses the request.
            decision: For a confirmation: the user's choice.
            action: For an elicitation: the user's choice.
            content: For a form that is accepted: the value of each field.
        """
        payload = given(answers=answers, cancelled=cancelled, decision=decision, action=action, content=content)
        response = given(id=id, payload=payload)
        arguments = {"response": response}
        await self._call("respond_to_client_request", arguments)

    async def start_live_chat(
        self,
        conversation_id: str,
        sdp: str,
        *,
        model: str | None = None,
        version: _model.RealtimeVersion | None = None,
        voice: str | None = None,
        prompt: str | None = None,
        include_startup_context: bool | None = None,
        flush_transcript_tail_on_session_end: bool | None = None,
    ) -> _model.RealtimeSdp:
        """Experimental. Starts a spoken session over WebRTC, and returns the provider's answer to the offer.

        Args:
            sdp: The WebRTC offer. It needs an audio track and a data channel named `oai-events`.
            model: The realtime model, in place of the configured one.
            version: The version of the provider's protocol. Default `v3`.
            voice: The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice.
            prompt: Replaces the realtime model's instructions. Null gives it none.
            include_startup_context: Whether the model is told of the conversation and its directory. Default True.
            flush_transcript_tail_on_session_end: Whether the agent is given what was said last when the session
                ends. Default False.
        """
        options = given(
            sdp=sdp,
            model=model,
            version=version,
            voice=voice,
            prompt=prompt,
            includeStartupContext=include_startup_context,
            flushTranscriptTailOnSessionEnd=flush_transcript_tail_on_session_end,
        )
        arguments = {"conversationId": conversation_id, "options": options}
        json = await self._call("start_live_chat", arguments)
        result: _model.RealtimeSdp = decode(json, _model.RealtimeSdp)
        return result

    async def stop_live_chat(self, conversation_id: str) -> None:
        """Experimental. Ends a conversation's realtime session, whoever started it. It loads nothing."""
        arguments = {"conversationId": conversation_id}
        await self._call("stop_live_chat", arguments)

    async def generate_text(
        self,
        prompt: str,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        output_schema: Any = None,
        attachments: Sequence[_model.Attachment] | None = None,
        tools: _model.GenerateTextTools | None = None,
        timeout_ms: int | float | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
    ) -> _model.GeneratedText:
        """Answers one prompt outside any conversation, with no events and no history. Cancelling interrupts it.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            cwd: The working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            output_schema: A JSON Schema that the answer must fit.
            attachments: Images; other files are refused.
            tools: Lets the model read files. Either way it has the MCP servers and web search of the user's
                configuration.
            timeout_ms: Interrupt and fail with `timeout` after this long. Default 120,000.
            inputs: Images and audio that are not attached files.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            outputSchema=as_output_schema(output_schema),
            attachments=attachments,
            tools=tools,
            timeoutMs=timeout_ms,
            inputs=inputs,
        )
        arguments = {"prompt": prompt, "options": options}
        json = await self._call("generate_text", arguments)
        result: _model.GeneratedText = decode(json, _model.GeneratedText)
        return result


class AsyncConversation(AsyncConversationBase):
    """One conversation. Its actions load it if needed, and leave the selection alone."""

    @overload
    async def run(
        self,
        prompt: str,
        *,
        output_type: type[_Output],
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        timeout_ms: int | float | None = None,
        requests: _model.RequestPolicy | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        max_tokens: int | None = None,
        retry: _model.RetryOptions | bool | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        on_approval: ApprovalHandler | None = None,
        on_client_request: ClientRequestHandler | None = None,
    ) -> _model.RunResult[_Output]: ...

    @overload
    async def run(
        self,
        prompt: str,
        *,
        output_type: None = None,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        timeout_ms: int | float | None = None,
        requests: _model.RequestPolicy | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        max_tokens: int | None = None,
        retry: _model.RetryOptions | bool | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        on_approval: ApprovalHandler | None = None,
        on_client_request: ClientRequestHandler | None = None,
    ) -> _model.RunResult[Any]: ...

    async def run(
        self,
        prompt: str,
        *,
        output_type: type[Any] | None = None,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        timeout_ms: int | float | None = None,
        requests: _model.RequestPolicy | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        max_tokens: int | None = None,
        retry: _model.RetryOptions | bool | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        on_approval: ApprovalHandler | None = None,
        on_client_request: ClientRequestHandler | None = None,
    ) -> _model.RunResult[Any]:
        """Sends a prompt and waits for its turn to end. A failed turn raises `turn_failed`. Requests that no handler
        takes are denied, unless `requests` is `host`. Ctrl-C or cancelling the task interrupts the turn.

        Args:
            output_type: A dataclass, msgspec Struct or pydantic model; `output` is then an instance of it.
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            timeout_ms: Interrupt the turn and fail with `timeout` after this long. By default there is no limit.
            requests: Who answers the requests that no handler takes. Default `deny` for `run` and `host` for
                `stream`.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            max_tokens: Stop the turn and fail with `budget_exceeded` once it has used more tokens than this, with
                its sub-agents.
            retry: Wait and go on after a usage limit, an overload or a lost server. A prompt is never repeated.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            on_approval: Returns `approve`, `deny`, or a decision with its scope and any `ApprovalOptions`. An
                exception denies.
            on_client_request: Answers a question, confirmation or elicitation. An exception refuses it.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            timeoutMs=timeout_ms,
            requests=requests,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            maxTokens=max_tokens,
            retry=retry,
            content=content,
        )
        run = Run(prompt, options, output_type, on_approval, on_client_request)
        return run.result(await self._call("run", run.arguments, run.handlers))

    @overload
    def stream(
        self,
        prompt: str,
        *,
        output_type: type[_Output],
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        timeout_ms: int | float | None = None,
        requests: _model.RequestPolicy | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        max_tokens: int | None = None,
        retry: _model.RetryOptions | bool | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        on_approval: ApprovalHandler | None = None,
        on_client_request: ClientRequestHandler | None = None,
    ) -> AsyncTurnStream[_Output]: ...

    @overload
    def stream(
        self,
        prompt: str,
        *,
        output_type: None = None,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        timeout_ms: int | float | None = None,
        requests: _model.RequestPolicy | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        max_tokens: int | None = None,
        retry: _model.RetryOptions | bool | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        on_approval: ApprovalHandler | None = None,
        on_client_request: ClientRequestHandler | None = None,
    ) -> AsyncTurnStream[Any]: ...

    def stream(
        self,
        prompt: str,
        *,
        output_type: type[Any] | None = None,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        timeout_ms: int | float | None = None,
        requests: _model.RequestPolicy | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        max_tokens: int | None = None,
        retry: _model.RetryOptions | bool | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        on_approval: ApprovalHandler | None = None,
        on_client_request: ClientRequestHandler | None = None,
    ) -> AsyncTurnStream[Any]:
        """Sends a prompt and yields its turn's events, through `turn.completed`. Answer the requests that no handler
        takes yourself. Leaving early interrupts the turn, or takes the prompt off the queue.

        Args:
            output_type: A dataclass, msgspec Struct or pydantic model; `output` is then an instance of it.
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            timeout_ms: Interrupt the turn and fail with `timeout` after this long. By default there is no limit.
            requests: Who answers the requests that no handler takes. Default `deny` for `run` and `host` for
                `stream`.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            max_tokens: Stop the turn and fail with `budget_exceeded` once it has used more tokens than this, with
                its sub-agents.
            retry: Wait and go on after a usage limit, an overload or a lost server. A prompt is never repeated.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            on_approval: Returns `approve`, `deny`, or a decision with its scope and any `ApprovalOptions`. An
                exception denies.
            on_client_request: Answers a question, confirmation or elicitation. An exception refuses it.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            timeoutMs=timeout_ms,
            requests=requests,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            maxTokens=max_tokens,
            retry=retry,
            content=content,
        )
        run = Run(prompt, options, output_type, on_approval, on_client_request)
        return self._stream(run)

    async def load(
        self,
        *,
        cwd: StrPath | None = None,
        loading_strategy: _model.LoadingStrategy | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        extra_params: Mapping[str, Any] | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        content_by_reference: bool | None = None,
        checkpoints: bool | None = None,
        tools: Sequence[Tool | Callable[..., object]] | None = None,
    ) -> None:
        """Loads the latest turns and follows the conversation live. Other actions do this when needed.

        Args:
            cwd: A new working directory.
            loading_strategy: When older history loads. By default as the surface says.
            mcp_servers: Replaces the surface's MCP servers. A server that already runs the conversation keeps those
                that it has.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            extra_params: More parameters for this call's `thread/resume`, untouched. None may bear on access or
                have an option.
            history_items_view: How much of each stored turn is loaded. By default as the surface says. `full` also
                fills the turns held.
            content_by_reference: Keep only references to the large content of the turns that load from now on. By
                default as the surface says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
            tools: Tools that only this conversation and its forks have. The model sees the definitions that it was
                started with.
        """
        options = given(
            cwd=cwd,
            loadingStrategy=loading_strategy,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            extraParams=extra_params,
            historyItemsView=history_items_view,
            contentByReference=content_by_reference,
            checkpoints=checkpoints,
        )
        arguments = {"options": options, **self._link.host.add_toolset(tools)}
        await self._call("load", arguments)

    async def select(self) -> None:
        """Makes this the selected conversation, and loads it."""
        await self._call("select", {})

    async def fork(
        self,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        config: Mapping[str, Any] | None = None,
        thread_source: str | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        ephemeral: bool | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        checkpoints: bool | None = None,
    ) -> AsyncConversation:
        """Copies this conversation, which must be idle. The copy is loaded but not selected.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            approval_preset: Its access.
            approval_mode: In place of a preset.
            permission_mode: In place of a preset.
            cwd: Its working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            config: Codex settings for this conversation, by dotted key.
            thread_source: A label that the server stores with it.
            mcp_servers: Replaces the surface's MCP servers.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            reasoning_summary: How much of its reasoning the model sums up. By default as the user's config says, or
                else `auto`.
            extra_params: More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or
                have an option.
            access: Changes to the access that it would otherwise get.
            ephemeral: Store nothing. It ends with its connection to the server, and cannot be forked or have turns
                deleted.
            history_items_view: How much of each stored turn is loaded. By default as a fork's source or the surface
                says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            config=config,
            threadSource=thread_source,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            ephemeral=ephemeral,
            historyItemsView=history_items_view,
            checkpoints=checkpoints,
        )
        arguments = {"options": options}
        return AsyncConversation(self._surface, decode(await self._call("fork", arguments), str))

    async def fork_turn(
        self,
        turn_id: str,
        *,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        approval_mode: _model.ApprovalMode | None = None,
        permission_mode: _model.PermissionMode | None = None,
        cwd: StrPath | None = None,
        base_instructions: str | None = None,
        developer_instructions: str | None = None,
        config: Mapping[str, Any] | None = None,
        thread_source: str | None = None,
        mcp_servers: Sequence[_model.McpServer] | None = None,
        extension_context: Any = None,
        trust_project: bool | None = None,
        use_configured_access: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        ephemeral: bool | None = None,
        history_items_view: _model.HistoryItemsView | None = None,
        checkpoints: bool | None = None,
    ) -> AsyncConversation:
        """Copies this conversation up to and including a finished turn.

        Args:
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            approval_preset: Its access.
            approval_mode: In place of a preset.
            permission_mode: In place of a preset.
            cwd: Its working directory.
            base_instructions: Replaces the server's system prompt.
            developer_instructions: Adds to the system prompt.
            config: Codex settings for this conversation, by dotted key.
            thread_source: A label that the server stores with it.
            mcp_servers: Replaces the surface's MCP servers.
            extension_context: Handed back to the host's tools and `configure_conversation`; never sent to the
                server.
            trust_project: Record the directory as trusted in the user's config, so that its own config loads.
            use_configured_access: Take exactly the access that the user's own Codex settings give. Refused beside a
                preset or a mode.
            reasoning_summary: How much of its reasoning the model sums up. By default as the user's config says, or
                else `auto`.
            extra_params: More parameters for `thread/start` or `thread/fork`, untouched. None may bear on access or
                have an option.
            access: Changes to the access that it would otherwise get.
            ephemeral: Store nothing. It ends with its connection to the server, and cannot be forked or have turns
                deleted.
            history_items_view: How much of each stored turn is loaded. By default as a fork's source or the surface
                says.
            checkpoints: Record its directory before and after every turn, for `restore_files`. By default as the
                surface says.
        """
        options = given(
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            approvalMode=approval_mode,
            permissionMode=permission_mode,
            cwd=cwd,
            baseInstructions=base_instructions,
            developerInstructions=developer_instructions,
            config=config,
            threadSource=thread_source,
            mcpServers=mcp_servers,
            extensionContext=extension_context,
            trustProject=trust_project,
            useConfiguredAccess=use_configured_access,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            ephemeral=ephemeral,
            historyItemsView=history_items_view,
            checkpoints=checkpoints,
        )
        arguments = {"turnId": turn_id, "options": options}
        return AsyncConversation(self._surface, decode(await self._call("fork_turn", arguments), str))

    async def send_message(
        self,
        prompt: str,
        *,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        restore_files: bool | None = None,
    ) -> None:
        """Runs a slash command, or sends a prompt or while busy queues it. It returns when the turn is accepted or the
        prompt is queued, not when the turn ends.

        Args:
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            restore_files: For `edit_turn` alone: first undo what the deleted turns did to files, as the other
                rewinding actions can.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            content=content,
            restoreFiles=restore_files,
        )
        arguments = {"prompt": prompt, "options": options}
        await self._call("send_message", arguments)

    async def steer_message(
        self,
        prompt: str,
        *,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        restore_files: bool | None = None,
    ) -> None:
        """Sends a prompt into the running turn.

        Args:
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            restore_files: For `edit_turn` alone: first undo what the deleted turns did to files, as the other
                rewinding actions can.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            content=content,
            restoreFiles=restore_files,
        )
        arguments = {"prompt": prompt, "options": options}
        await self._call("steer_message", arguments)

    async def interrupt(self, *, keep_commands: bool | None = None) -> None:
        """Stops the running or starting turn, if there is one, with its commands, sub-agents and host tools.
        `turn.completed` follows from the server.

        Args:
            keep_commands: Leave the turn's commands and sub-agents running.
        """
        options = given(keepCommands=keep_commands)
        arguments = {"options": options}
        await self._call("interrupt", arguments)

    async def continue_interrupted_turn(self) -> None:
        """Lets the agent go on after its latest turn was interrupted, with no new prompt."""
        await self._call("continue_interrupted_turn", {})

    async def continue_after_safety_review(self, turn_id: str, findings: _model.MisalignmentErrorDetails) -> None:
        """Goes on with the correction that a safety review proposed, once a person has read its findings.

        Args:
            turn_id: The turn that the review stopped.
            findings: The `misalignment` of that turn's error.
        """
        review = given(turnId=turn_id, findings=findings)
        arguments = {"review": review}
        await self._call("continue_after_safety_review", arguments)

    async def compact(self) -> None:
        """Starts a turn that compacts the context."""
        await self._call("compact", {})

    async def start_review(self, *, target: _model.ReviewTarget | None = None) -> None:
        """Starts a turn that reviews code, by default the uncommitted changes.

        Args:
            target: What to review. By default the uncommitted changes.
        """
        options = given(target=target)
        arguments = {"options": options}
        await self._call("start_review", arguments)

    async def list_background_commands(self) -> list[_model.BackgroundCommand]:
        """Lists the commands that still run, of this turn and of earlier ones, but not those of sub-agents."""
        json = await self._call("list_background_commands", {})
        result: list[_model.BackgroundCommand] = decode(json, list[_model.BackgroundCommand])
        return result

    async def end_background_commands(self, item_ids: Sequence[str] | None = None) -> None:
        """Kills the commands with these item ids, by default all. One that has ended already is passed over."""
        arguments = {"itemIds": item_ids}
        await self._call("end_background_commands", arguments)

    async def update_queued_prompt(
        self,
        queued_id: str,
        prompt: str,
        *,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        restore_files: bool | None = None,
    ) -> None:
        """Rewrites a queued prompt in its place; the options are laid over its own.

        Args:
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            restore_files: For `edit_turn` alone: first undo what the deleted turns did to files, as the other
                rewinding actions can.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            content=content,
            restoreFiles=restore_files,
        )
        arguments = {"queuedId": queued_id, "prompt": prompt, "options": options}
        await self._call("update_queued_prompt", arguments)

    async def delete_queued_prompt(self, queued_id: str) -> None:
        """Takes a prompt off the queue."""
        arguments = {"queuedId": queued_id}
        await self._call("delete_queued_prompt", arguments)

    async def steer_queued_prompt(
        self,
        queued_id: str,
        prompt: str | None = None,
        *,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        restore_files: bool | None = None,
    ) -> None:
        """Sends a queued prompt now, into the running turn if there is one. A failure puts it back.

        Args:
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            restore_files: For `edit_turn` alone: first undo what the deleted turns did to files, as the other
                rewinding actions can.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            content=content,
            restoreFiles=restore_files,
        )
        arguments = {"queuedId": queued_id, "prompt": prompt, "options": options}
        await self._call("steer_queued_prompt", arguments)

    async def resolve_approval(
        self,
        approval_id: str,
        decision: _model.ApprovalDecision,
        scope: _model.ApprovalScope | None = None,
        *,
        stop_turn: bool | None = None,
        save_rule: bool | None = None,
        permissions: Sequence[_model.RequestedPermission] | None = None,
    ) -> None:
        """Answers a pending approval of this conversation or, for a root, of a sub-agent under it. The scope defaults
        to once.

        Args:
            stop_turn: With `deny`: also stop the turn that asks, as `interrupt` does.
            save_rule: Save the one of the approval's `rules` that has this decision. Codex writes it to the user's
                rules file.
            permissions: With `approve`, for an approval of kind `permissions`: grant only these of its
                `requested_permissions`.
        """
        options = given(stopTurn=stop_turn, saveRule=save_rule, permissions=permissions)
        arguments = {"approvalId": approval_id, "decision": decision, "scope": scope, "options": options}
        await self._call("resolve_approval", arguments)

    async def respond_to_client_request(
        self,
        id: str,
        *,
        answers: Mapping[str, _model.QuestionAnswer] | None = None,
        cancelled: bool | None = None,
        decision: _model.ToolDecision | None = None,
        action: _model.ElicitationAction | None = None,
        content: Mapping[str, Any] | None = None,
    ) -> None:
        """Answers a pending question or confirmation of this conversation or, for a root, of a sub-agent.

        Args:
            id: The request's id.
            answers: For questions: the answer to each, by question id.
            cancelled: True dismisses the request.
            decision: For a confirmation: the user's choice.
            action: For an elicitation: the user's choice.
            content: For a form that is accepted: the value of each field.
        """
        payload = given(answers=answers, cancelled=cancelled, decision=decision, action=action, content=content)
        response = given(id=id, payload=payload)
        arguments = {"response": response}
        await self._call("respond_to_client_request", arguments)

    async def update_settings(
        self,
        *,
        model_id: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        approval_preset: _model.ApprovalPreset | None = None,
        plan_mode: bool | None = None,
        access: _model.AccessOptions | None = None,
    ) -> None:
        """Changes the model, effort, tier, access or plan mode. A running turn keeps its access.

        Args:
            model_id: A model's id. An effort or tier that it lacks goes back to its default.
            reasoning_effort: One of the model's efforts.
            service_tier: One of the model's tiers, or `default`.
            approval_preset: The access.
            plan_mode: Whether to plan instead of acting.
            access: Changes to a conversation's access, made after those of `approval_preset`.
        """
        settings = given(
            modelId=model_id,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            approvalPreset=approval_preset,
            planMode=plan_mode,
            access=access,
        )
        arguments = {"settings": settings}
        await self._call("update_settings", arguments)

    async def rename(self, title: str) -> None:
        """Gives the conversation a title."""
        arguments = {"title": title}
        await self._call("rename", arguments)

    async def set_goal(self, objective: str, token_budget: int | None = None) -> None:
        """Sets an objective that the agent keeps starting turns for, until it is met or the budget is spent."""
        arguments = {"objective": objective, "tokenBudget": token_budget}
        await self._call("set_goal", arguments)

    async def clear_goal(self) -> None:
        """Removes the goal."""
        await self._call("clear_goal", {})

    async def start_realtime(
        self,
        output_modality: _model.RealtimeModality,
        *,
        transport: _model.RealtimeTransport | None = None,
        model: str | None = None,
        version: _model.RealtimeVersion | None = None,
        voice: str | None = None,
        prompt: str | None = None,
        include_startup_context: bool | None = None,
        flush_transcript_tail_on_session_end: bool | None = None,
    ) -> _model.RealtimeSession:
        """Experimental. Starts a realtime voice session. `realtime.started` or `realtime.error` follows.

        Args:
            output_modality: Whether the model answers in speech or in text.
            transport: How the audio travels. By default through the server's own WebSocket.
            model: The realtime model, in place of the configured one.
            version: The version of the provider's protocol, in place of the configured one.
            voice: The voice, for a server that takes one here. Codex 0.177 does not, and uses the configured voice.
            prompt: Replaces the realtime model's instructions. Null gives it none.
            include_startup_context: Whether the model is told of the conversation and its directory. Default True.
            flush_transcript_tail_on_session_end: Whether the agent is given what was said last when the session
                ends. Default False.
        """
        options = given(
            outputModality=output_modality,
            transport=transport,
            model=model,
            version=version,
            voice=voice,
            prompt=prompt,
            includeStartupContext=include_startup_context,
            flushTranscriptTailOnSessionEnd=flush_transcript_tail_on_session_end,
        )
        arguments = {"options": options}
        json = await self._call("start_realtime", arguments)
        result: _model.RealtimeSession = decode(json, _model.RealtimeSession)
        return result

    async def append_realtime_audio(self, audio: _model.RealtimeAudioInput) -> None:
        """Experimental. Sends a piece of the user's speech into the realtime session."""
        arguments = {"audio": audio}
        await self._call("append_realtime_audio", arguments)

    async def append_realtime_text(self, text: str, role: _model.RealtimeRole | None = None) -> None:
        """Experimental. Adds a text to the realtime session, by default as the user's."""
        arguments = {"text": text, "role": role}
        await self._call("append_realtime_text", arguments)

    async def append_realtime_speech(self, text: str) -> None:
        """Experimental. Gives the realtime model a text to say."""
        arguments = {"text": text}
        await self._call("append_realtime_speech", arguments)

    async def stop_realtime(self) -> None:
        """Experimental. Ends the realtime session, if there is one."""
        await self._call("stop_realtime", {})

    async def list_mcp_servers(self) -> list[_model.McpServerInfo]:
        """Lists this conversation's MCP servers, the host's included, with their state and tools."""
        json = await self._call("list_mcp_servers", {})
        result: list[_model.McpServerInfo] = decode(json, list[_model.McpServerInfo])
        return result

    async def start_mcp_login(
        self,
        name: str,
        *,
        scopes: Sequence[str] | None = None,
        timeout_ms: int | float | None = None,
    ) -> _model.McpLogin:
        """Starts a sign-in to one of those servers. `mcpServer.loginCompleted` tells the surface the outcome.

        Args:
            scopes: The OAuth scopes to ask for. By default the server's.
            timeout_ms: How long the user has to finish.
        """
        options = given(scopes=scopes, timeoutMs=timeout_ms)
        arguments = {"name": name, "options": options}
        json = await self._call("start_mcp_login", arguments)
        result: _model.McpLogin = decode(json, _model.McpLogin)
        return result

    async def read_history(self) -> _model.History:
        """Loads every page and returns the whole transcript, also during a turn, and also of a conversation that is
        archived or that another process has open.
        """
        json = await self._call("read_history", {})
        result: _model.History = decode(json, _model.History)
        return result

    async def load_older_history(self) -> _model.HistoryPage:
        """Loads one older page. Concurrent calls share it, and a failed page can be asked for again."""
        json = await self._call("load_older_history", {})
        result: _model.HistoryPage = decode(json, _model.HistoryPage)
        return result

    async def load_turn_history(self, turn_id: str) -> None:
        """Loads all of a turn that is held as a summary. Concurrent calls for one turn share the read."""
        arguments = {"turnId": turn_id}
        await self._call("load_turn_history", arguments)

    async def read_content(self, content_id: str, offset: int) -> _model.ContentChunk:
        """Reads up to 64 KiB of an image, a diff or a tool's output that a loaded message holds or refers to."""
        arguments = {"contentId": content_id, "offset": offset}
        json = await self._call("read_content", arguments)
        result: _model.ContentChunk = decode(json, _model.ContentChunk)
        return result

    async def resolve_content(self, reference: str) -> str:
        """Gives the whole text that a content id or a `conversation-image:` URL names. An image's is its data URL."""
        arguments = {"reference": reference}
        json = await self._call("resolve_content", arguments)
        result: str = decode(json, str)
        return result

    async def read_prompt_history(self) -> _model.PromptHistory:
        """Reads the prompts of the last 100 turns without loading the conversation."""
        json = await self._call("read_prompt_history", {})
        result: _model.PromptHistory = decode(json, _model.PromptHistory)
        return result

    async def delete_turn(self, turn_id: str, *, restore_files: bool | None = None) -> None:
        """Deletes a turn and all later ones. Files on disk stay as they are, unless `restore_files` is given.

        Args:
            restore_files: First undo what the deleted turns did to files. A conflict fails with `file_conflict` and
                changes nothing.
        """
        options = given(restoreFiles=restore_files)
        arguments = {"turnId": turn_id, "options": options}
        await self._call("delete_turn", arguments)

    async def edit_turn(
        self,
        turn_id: str,
        prompt: str,
        *,
        attachments: Sequence[_model.Attachment] | None = None,
        skills: Sequence[_model.SkillRef] | None = None,
        model: str | None = None,
        reasoning_effort: str | None = None,
        service_tier: str | None = None,
        plan_mode: bool | None = None,
        output_schema: Any = None,
        input_method: _model.InputMethod | None = None,
        literal: bool | None = None,
        reasoning_summary: _model.ReasoningSummary | None = None,
        extra_params: Mapping[str, Any] | None = None,
        access: _model.AccessOptions | None = None,
        inputs: Sequence[_model.PromptInput] | None = None,
        content: Sequence[_model.PromptPart] | None = None,
        restore_files: bool | None = None,
    ) -> None:
        """Deletes a turn and all later ones, and sends a new text with that turn's attachments, skills and inputs. A
        mention stays if its label is still in the text.

        Args:
            attachments: Files and images.
            skills: Skills to use.
            model: A model's id or name.
            reasoning_effort: One of that model's efforts.
            service_tier: One of that model's tiers, or `default`.
            plan_mode: Whether to plan instead of acting.
            output_schema: A JSON Schema that the answer must fit.
            input_method: How the user entered the prompt; not sent to the server.
            literal: Send the prompt as it is, even if it reads as a slash command.
            reasoning_summary: How much of its reasoning the model is asked to sum up.
            extra_params: More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or
                have an option.
            access: Changes to the conversation's access, for this turn alone. A steer cannot have any.
            inputs: Images and audio that are not attached files, and mentions of apps.
            content: The prompt as text and mentions. The prompt itself is then their visible text.
            restore_files: For `edit_turn` alone: first undo what the deleted turns did to files, as the other
                rewinding actions can.
        """
        options = given(
            attachments=attachments,
            skills=skills,
            model=model,
            reasoningEffort=reasoning_effort,
            serviceTier=service_tier,
            planMode=plan_mode,
            outputSchema=as_output_schema(output_schema),
            inputMethod=input_method,
            literal=literal,
            reasoningSummary=reasoning_summary,
            extraParams=extra_params,
            access=access,
            inputs=inputs,
            content=content,
            restoreFiles=restore_files,
        )
        arguments = {"turnId": turn_id, "prompt": prompt, "options": options}
        await self._call("edit_turn", arguments)

    async def retry_turn(self, turn_id: str, *, restore_files: bool | None = None) -> None:
        """Deletes a turn and all later ones, and sends its prompt again.

        Args:
            restore_files: First undo what the deleted turns did to files. A conflict fails with `file_conflict` and
                changes nothing.
        """
        options = given(restoreFiles=restore_files)
        arguments = {"turnId": turn_id, "options": options}
        await self._call("retry_turn", arguments)

    async def restore_files(
        self,
        turn_id: str,
        *,
        dry_run: bool | None = None,
        force: bool | None = None,
    ) -> _model.RestoreResult:
        """Undoes what a turn and all later ones did to files. The turns need checkpoints, and stay in the conversation.
        If there are conflicts, nothing is touched without `force`.

        Args:
            dry_run: Give the result that the call would give, and change no file.
            force: Go on despite conflicts. `undo_restore` brings back what that overwrites.
        """
        options = given(dryRun=dry_run, force=force)
        arguments = {"turnId": turn_id, "options": options}
        json = await self._call("restore_files", arguments)
        result: _model.RestoreResult = decode(json, _model.RestoreResult)
        return result

    async def undo_restore(self, *, dry_run: bool | None = None, force: bool | None = None) -> _model.RestoreResult:
        """Takes back the latest restore, and so brings back whatever a forced one overwrote.

        Args:
            dry_run: Give the result that the call would give, and change no file.
            force: Go on despite conflicts. `undo_restore` brings back what that overwrites.
        """
        options = given(dryRun=dry_run, force=force)
        arguments = {"options": options}
        json = await self._call("undo_restore", arguments)
        result: _model.RestoreResult = decode(json, _model.RestoreResult)
        return result

    async def read_turn_diff(self, turn_id: str) -> _model.TurnDiff:
        """Reads all that changed in files during a finished turn that has checkpoints."""
        arguments = {"turnId": turn_id}
        json = await self._call("read_turn_diff", arguments)
        result: _model.TurnDiff = decode(json, _model.TurnDiff)
        return result
