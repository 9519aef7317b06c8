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

    private static String codeOf(CompletableFuture<?> failing) {
        try {
            return "no failure but " + failing.join();
        } catch (CompletionException failure) {
            return ((CodexException) failure.getCause()).getCode().getValue();
        }
    }
}
