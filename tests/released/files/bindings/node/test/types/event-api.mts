// The published samples of the event API, with only their imports changed.

import { type CodexSubagentEvent, type CodexSurfaceSubagentToolCall, createCodexSurface } from 'codex-surface';
import { TypedEventBus } from 'codex-surface/core/events';

await using surface = createCodexSurface();

surface.onEvent((event) => {
  switch (event.type) {
    case 'conversation.historyReplaced':
      console.log(event.conversationId, event.payload.messages);
      break;
    case 'conversation.historyPrepended':
      console.log(event.conversationId, event.payload.messages);
      break;
    case 'tool.completed':
      console.log(event.conversationId, event.payload.toolPart);
      break;
    case 'file.activity':
      console.log(event.payload.action, event.payload.path);
      break;
    case 'remoteControl.statusChanged':
      console.log(event.payload.status.status);
      break;
  }
});

function updateAgentTree(toolCall: CodexSurfaceSubagentToolCall, lifecycle: 'started' | 'completed') {
  console.log(toolCall.tool, lifecycle);
}

const handleSubagentEvent = (event: CodexSubagentEvent) => {
  if (event.type === 'subagent.toolCallChanged') {
    updateAgentTree(event.payload.toolCall, event.payload.lifecycle);
  }
};

type AppEvents = {
  refreshed: { source: string };
};

const bus = new TypedEventBus<AppEvents>();
const stop = bus.on('refreshed', ({ source }) => console.log(source));

bus.emit('refreshed', { source: 'codex' });
stop();

const conversation = await surface.startConversation();
conversation.onEvent((event) => {
  if (event.type === 'subagent.toolCallChanged' || event.type === 'subagent.activity') handleSubagentEvent(event);
});
await conversation.run('scenario:patch');
await conversation.run('scenario:subagent');
