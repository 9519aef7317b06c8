// JavaTest compiles this with the manual's Java sample, and runs both on the real codex.
package consumer;

import codexsurface.*;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;

public class FutureJava {
    public static List<String> play(String codex, Map<String, String> env, Path workspace) {
        var transport = StdioTransport.builder().command(codex).env(env).cwd(workspace).build();
        var options = SurfaceOptions.builder()
            .cwd(workspace).transport(transport).conversationLimit(10).requestTimeout(Duration.ofMinutes(1)).build();
        var schema = CodexJsonKt.getCodexJson().parseToJsonElement("{\"type\": \"object\"}");
        List<String> lines = new CopyOnWriteArrayList<>();
        CompletableFuture<RunResult> cut;
        try (var surface = CodexSurface.create(options, host -> host.blockingTool("sky", "Its colour", schema, call -> "blue"))) {
            var conversation = surface.startConversationAsync().join();
            lines.add(conversation.runAsync("scenario:tool:sky").join().getText());
            lines.add(Assistant.runTests(surface, "scenario:text"));
            conversation.runAsync("scenario:approval", null, approval -> new ApprovalAnswer(ApprovalDecision.APPROVE)).join();
            lines.add("approved: " + workspace.resolve("approved.txt").toFile().exists());

            var ended = new CompletableFuture<TurnStatus>();
            var working = new CompletableFuture<Void>();
            var stream = conversation.streamAsync("scenario:hold:never", event -> {
                if (event instanceof MessageDeltaEvent) working.complete(null);
            });
            working.join();
            try (var subscription = conversation.addEventListener(event -> {
                if (event instanceof TurnCompletedEvent end) ended.complete(end.getPayload().getStatus());
            })) {
                stream.cancel(true);
                lines.add("cancelled: " + ended.join());
                subscription.caughtUpAsync().join();
            }
            lines.add(codeOf(conversation.renameAsync(" ")));
            cut = conversation.runAsync("scenario:hold:never");
        }
        lines.add(codeOf(cut));
        return lines;
    }

    /** Uses the hooks and listeners that are suspending functions in Kotlin. It ends once {@code kill} has been noticed. */
    public static List<String> listen(SurfaceOptions options, String mcpCommand, Runnable kill) {
        var answer = CodexJsonKt.getCodexJson().parseToJsonElement("{\"action\": \"accept\", \"content\": {\"text\": \"x\"}}");
        var demo = McpServer.builder("demo", McpStdio.builder(mcpCommand).args(List.of("mcp")).build()).build();
        List<String> lines = new CopyOnWriteArrayList<>();
        try (var surface = CodexSurface.create(options, host -> {
            host.blockingConfigureConversation(context -> ConversationConfig.builder().developerInstructions("From Java.").build());
            host.blockingServerRequest("mcpServer/elicitation/request", params -> {
                lines.add("asked");
                return answer;
            });
        })) {
            var conversation = surface.startConversationAsync(CreateOptions.builder().mcpServers(List.of(demo)).build()).join();
            var heard = conversation.addNotificationListener(List.of("turn/completed"), told -> lines.add(told.getMethod()));
            conversation.runAsync("scenario:mcp:ask").join();
            heard.caughtUpAsync().join();

            var lost = new CompletableFuture<Void>();
            conversation.addStateListener(state -> {
                if (state.getStatus() == SurfaceStatus.ERROR) lost.complete(null);
            });
            kill.run();
            lost.join();
        }
        return lines;
    }

    private static String codeOf(CompletableFuture<?> failing) {
        try {
            return "no failure but " + failing.join();
        } catch (CompletionException failure) {
            return ((CodexException) failure.getCause()).getCode().getValue();
        }
    }
}
